//! Gangsters in matches and tournaments.

use color_eyre::Result;
use rand::seq::SliceRandom;

use crate::gangsters::rules::{Game, Position, Side, Turn};
use crate::rng::Rng;
use crate::versus::contest::{Fixture, MoveLog};
use crate::versus::{Agents, BySide};

/// One for each side.
const OPENING_TURNS: usize = 2;

impl Fixture for Position {
    type Game = Game;
    const NOUN: &'static str = "board";

    fn start(&self, _: &mut Rng) -> Game {
        Game::new(*self)
    }

    fn open(game: &mut Game, rng: &mut Rng) {
        for _ in 0..OPENING_TURNS {
            let mut turns: Vec<Turn> = game.position().turns();
            turns.shuffle(rng);
            let quiet = (turns.into_iter()).find(|&turn| is_quiet(&game.position().after(turn)));
            if quiet.is_none_or(|turn| game.play(turn).is_err()) {
                return;
            }
        }
    }

    fn play(
        game: &mut Game,
        agents: &Agents<Game>,
        logs: &mut BySide<MoveLog>,
    ) -> Result<Option<Side>> {
        while game.outcome().is_none() {
            let side = game.position().mover();
            match logs[side].decide(agents, game, side) {
                Some(Ok(turn)) => {
                    game.play(turn)?;
                    game.draw_if_endless();
                }
                Some(Err(_)) => game.resign(side),
                None => break,
            }
        }
        Ok(game.winner())
    }

    fn record(game: &Game) -> String {
        game.to_string()
    }

    fn name(side: Side) -> String {
        side.to_string()
    }
}

/// Whether the game goes on, and the mover cannot win it at once.
fn is_quiet(position: &Position) -> bool {
    let wins = |turn: Turn| position.after(turn).winner() == Some(position.mover());
    position.outcome().is_none() && !position.turns().into_iter().any(wins)
}
