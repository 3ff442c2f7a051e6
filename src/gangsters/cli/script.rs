//! A game as a test case gives it to a program.

use std::fmt::{self, Display};

use crate::gangsters::rules::{Direction, Game, Piece, Position, Slide, Turn};

/// A finished game, as a case gives it.
#[derive(Clone)]
pub(crate) struct Script(pub(super) Game);

impl Script {
    /// Plays `turns` for as long as they are legal. If the game goes on, the players agree a draw.
    pub(super) fn new(start: Position, turns: &[Turn]) -> Self {
        let mut game = Game::new(start);
        let _ = turns.iter().try_for_each(|&turn| game.play(turn));
        game.agree_draw();
        Self(game)
    }
}

/// The text leaves all the rules to the program. A slide names a direction and not its end, every
/// turn has both halves, and the last line offers a draw even if the game is over by then.
impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(game) = self;
        let aim = |slide: Slide| Some(format!("{}-{}", slide.from, slide.direction()?));
        game.start().fmt(f)?;
        for (position, turn) in game.positions().zip(game.turns()) {
            let midway = position.after_slide(turn.box_slide);
            let blocked = || {
                let car = midway
                    .layout()
                    .cells_of(Piece::Car(midway.mover()))
                    .next()?;
                Some(format!("{car}-{}", Direction::East))
            };
            let car_slide = turn.car_slide.or_else(|| midway.slides().next());
            let first = aim(turn.box_slide).ok_or(fmt::Error)?;
            let second = car_slide.map_or_else(blocked, aim).ok_or(fmt::Error)?;
            writeln!(f, "{first},{second}")?;
        }
        f.write_str(".\n")
    }
}
