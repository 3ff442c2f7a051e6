//! `tron bot`: our computer behind the bot protocol.

use color_eyre::Result;

use crate::console::{self, Output, Source};
use crate::text::Lines;

use crate::tron::formats::drawing::{self, ReadMode};
use crate::tron::formats::protocol;
use crate::tron::players::Agent;
use crate::tron::{Game, Heading, Player};

/// Answers each board on standard input, until that is closed.
pub(super) fn serve(mut computer: Agent) -> Result<()> {
    let (mut lines, mut output) = (Lines::new(Source::Stdin.open()?), Output::stdout()?);
    if Source::Stdin.is_terminal() {
        console::tell(&format!(
            "type `WIDTH HEIGHT` and then a board, frame included; {} ends",
            console::END_OF_INPUT
        ));
    }
    while let Some(board) = drawing::read_next(&mut lines, ReadMode::Interactive)? {
        // The protocol draws every position as a start, with the bot as player 1.
        let game = Game::new(board);
        let turn = computer.decide(&game, Player::One, &|| false)?;
        // It wants an answer even from a rider who is shut in.
        let heading = if game.is_safe(Player::One, turn) {
            game.heading(Player::One).after(turn)
        } else {
            Heading::North
        };
        output.show(format_args!("{}\n", protocol::answer(heading)))?;
    }
    Ok(())
}
