//! Tron on the match runner.

use color_eyre::Result;

use crate::rng::Rng;
use crate::tron::catalog::ArenaSource;
use crate::tron::players::{self, Agent};
use crate::tron::{Arena, Game, Player, Turn};
use crate::versus::matches::{Fixture, MoveLog};
use crate::versus::{BySide, Limits, Seat};

impl Fixture for ArenaSource {
    type Side = Player;
    type Start = Arena;
    const NOUN: &'static str = "arena";

    fn start(&self, rng: &mut Rng) -> Arena {
        self.arena_off_screen(rng)
    }

    fn play(
        arena: &Arena,
        seats: BySide<(Seat, u64)>,
        limits: Limits,
        moves: &mut BySide<MoveLog>,
    ) -> Result<(Option<Player>, String)> {
        let mut game = Game::new(arena.clone());
        let mut agents = seats.map(|(seat, seed)| Agent::seat(seat, limits, seed));
        while game.outcome().is_none() {
            let decisions = Player::BOTH.map(|player| {
                let agent = agents[player].as_mut();
                moves[player].time(|| {
                    agent.map_or(Ok(Turn::Straight), |agent| {
                        agent.decide(&game, player, &|| false)
                    })
                })
            });
            game.play(players::step_of(&decisions))?;
        }
        Ok((game.winner(), game.to_record()))
    }
}
