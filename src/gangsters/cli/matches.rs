//! Gangsters on the match runner.

use std::time::Instant;

use color_eyre::eyre::{Result, bail};

use crate::gangsters::players::{Bots, DEFAULT_THINK, Players};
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
        let bots = Bots::new(limits.timeout);
        while game.outcome().is_none() {
            let side = game.position().mover();
            let decide = || {
                players
                    .decide(&game, &bots, Instant::now, &|| false)
                    .transpose()
            };
            match moves[side].time(decide) {
                Ok(Some(turn)) => players.play(&mut game, turn)?,
                Ok(None) => bail!("a person cannot play in a match"),
                Err(_) => game.resign(side),
            }
        }
        Ok((game.winner(), game.to_string()))
    }
}
