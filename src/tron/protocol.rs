//! The bot protocol of the 2010 Google AI Challenge: a board in, a digit out.

use std::fmt::{self, Display};

use color_eyre::Result;

use super::bot::Field;
use super::drawing::{self, Reading};
use super::driver::Thinker;
use super::{Game, Heading, Player};
use crate::console::{self, Output, Source};
use crate::text::Lines;

/// A game as it is sent to the bot that plays one side: trails are walls, and the bot is `1`.
pub(super) struct View<'a>(pub(super) &'a Game, pub(super) Player);

impl Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(game, player) = *self;
        drawing::write_size(f, game.arena())?;
        drawing::write_rows(f, game.arena(), |point| match point {
            _ if point == game.head(player) => '1',
            _ if point == game.head(player.other()) => '2',
            _ if game.is_empty(point) => ' ',
            _ => '#',
        })
    }
}

fn answer(heading: Heading) -> &'static str {
    match heading {
        Heading::North => "1",
        Heading::East => "2",
        Heading::South => "3",
        Heading::West => "4",
    }
}

pub(super) fn read_answer(line: &str) -> Option<Heading> {
    let is_meant = |&heading: &Heading| answer(heading) == line.trim();
    Heading::ALL.into_iter().find(is_meant)
}

/// Answers each board on standard input, until that is closed.
pub(super) fn serve(mut thinker: Thinker) -> Result<()> {
    let (mut lines, mut output) = (Lines::new(Source::Stdin.open()?), Output::stdout()?);
    if Source::Stdin.is_terminal() {
        console::tell("type `WIDTH HEIGHT` and then a board, frame included; Ctrl-D ends");
    }
    while let Some(board) = drawing::read_next(&mut lines, Reading::InStep)? {
        let heading = thinker.choose(|| Field::of_arena(&board), &|| false);
        // The protocol wants an answer even from a rider who is shut in.
        let heading = heading.unwrap_or(Heading::North);
        output.show(format_args!("{}\n", answer(heading)))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_sees_itself_as_1_and_trails_as_walls() {
        let game = Game::from_record("#####\n#   #\n#1 2#\n#   #\n#####\nll").unwrap();
        assert_eq!(
            View(&game, Player::Two).to_string(),
            "5 5\n#####\n#2  #\n## ##\n#  1#\n#####\n"
        );
    }
}
