//! `tron bot`: our computer behind the bot protocol.

use color_eyre::Result;

use crate::console::{self, Output, Source};
use crate::text::Lines;
use crate::tron::Heading;
use crate::tron::engine::Field;
use crate::tron::formats::drawing::{self, ReadMode};
use crate::tron::formats::protocol;
use crate::tron::players::TimedComputer;

/// Answers each board on standard input, until that is closed.
pub(super) fn serve(mut computer: TimedComputer) -> Result<()> {
    let (mut lines, mut output) = (Lines::new(Source::Stdin.open()?), Output::stdout()?);
    if Source::Stdin.is_terminal() {
        console::tell("type `WIDTH HEIGHT` and then a board, frame included; Ctrl-D ends");
    }
    while let Some(board) = drawing::read_next(&mut lines, ReadMode::Interactive)? {
        let heading = computer.choose(|| Field::of_arena(&board), &|| false);
        // The protocol wants an answer even from a rider who is shut in.
        let heading = heading.unwrap_or(Heading::North);
        output.show(format_args!("{}\n", protocol::answer(heading)))?;
    }
    Ok(())
}
