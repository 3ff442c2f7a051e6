//! `tron bot`: our computer behind the bot protocol.

use color_eyre::Result;

use crate::console::{self, Output, Source};
use crate::text::Lines;
use crate::tron::engine::SearchPosition;
use crate::tron::formats::drawing::{self, ReadMode};
use crate::tron::formats::protocol;
use crate::tron::players::Computer;
use crate::tron::{Game, Heading, Player};
use crate::versus::SystemClock;

/// Answers each board on standard input, until that is closed.
pub(super) fn serve(mut computer: Computer) -> Result<()> {
    let mut lines = Lines::new(Source::Stdin.open()?);
    let mut output = Output::stdout()?;
    if Source::Stdin.is_terminal() {
        console::tell(&format!(
            "type `WIDTH HEIGHT` and then a board, frame included; {} ends",
            console::END_OF_INPUT
        ));
    }
    while let Some(board) = drawing::read_next(&mut lines, ReadMode::Interactive)? {
        // The protocol draws every position as a start, with the bot as player 1.
        let game = Game::new(board);
        let position = SearchPosition::of_game(&game, Player::One);
        // It wants an answer even from a rider who is shut in.
        let heading = computer
            .heading(&position, &SystemClock::NEVER_STOPS)
            .unwrap_or(Heading::North);
        output.show(format_args!("{}\n", protocol::answer(heading)))?;
    }
    Ok(())
}
