//! Gangsters on the match runner.

use std::time::Instant;

use color_eyre::eyre::{OptionExt, Result};

use crate::gangsters::players::{DEFAULT_THINK, Players};
use crate::gangsters::rules::{Game, Position, Side};
use crate::rng::Rng;
use crate::versus::matches::{Fixture, MoveLog};
use crate::versus::{BySide, Limits, Seat};

impl Fixture for Position {
    type Side = Side;
    type Start = Self;
    const NOUN: &'static str = "board";

    fn start(&self, _: &mut Rng) -> Self {
        *self
    }

    fn play(
        start: &Self,
        BySide([(red, seed), (green, _)]): BySide<(Seat, u64)>,
        limits: Limits,
        moves: &mut BySide<MoveLog>,
    ) -> Result<(Option<Side>, String)> {
        let think = limits.think.unwrap_or(DEFAULT_THINK);
        let players = Players {
            seats: BySide([red, green]),
            think,
            seed,
        };
        let mut game = Game::new(*start);
        while game.outcome().is_none() {
            let log = &mut moves[game.position().mover()];
            let turn = log.time(|| Ok(players.computer_turn(&game, Instant::now, &|| false)))?;
            players.play(
                &mut game,
                turn.ok_or_eyre("only our levels can play Gangsters")?,
            )?;
        }
        Ok((game.winner(), game.to_string()))
    }
}
