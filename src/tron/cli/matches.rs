//! Tron in matches and tournaments.

use color_eyre::Result;
use rand::seq::IndexedRandom;

use crate::rng::Rng;
use crate::tron::catalog::ArenaSource;
use crate::tron::players;
use crate::tron::{Game, Player, Step, Turn};
use crate::versus::contest::{Fixture, MoveLog};
use crate::versus::{Agents, BySide};

/// Enough for hundreds of openings, and too few to spoil much room.
const OPENING_STEPS: usize = 3;

impl Fixture for ArenaSource {
    type Game = Game;
    const NOUN: &'static str = "arena";

    fn start(&self, rng: &mut Rng) -> Game {
        Game::new(self.arena_off_screen(rng))
    }

    /// After each step, both riders still have a choice.
    fn open(game: &mut Game, rng: &mut Rng) {
        for _ in 0..OPENING_STEPS {
            let pairs = Turn::FORWARD.map(|first| Turn::FORWARD.map(|second| [first, second]));
            let after = pairs.as_flattened().iter().filter_map(|&turns| {
                let mut next = game.clone();
                next.play(Step::Ride(turns)).ok()?;
                is_open(&next).then_some(next)
            });
            match after.collect::<Vec<Game>>().choose(rng) {
                Some(next) => game.clone_from(next),
                None => return,
            }
        }
    }

    fn play(
        game: &mut Game,
        agents: &Agents<Game>,
        logs: &mut BySide<MoveLog>,
    ) -> Result<Option<Player>> {
        while game.outcome().is_none() {
            let decisions = Player::BOTH.map(|player| logs[player].decide(agents, game, player));
            let [Some(first), Some(second)] = decisions else {
                break;
            };
            game.play(players::step_of(&BySide([first, second])))?;
        }
        Ok(game.winner())
    }

    fn record(game: &Game) -> String {
        game.to_record()
    }

    fn name(player: Player) -> String {
        format!("player {}", player.digit())
    }
}

fn is_open(game: &Game) -> bool {
    let has_choice = |player| {
        let safe = Turn::FORWARD
            .into_iter()
            .filter(|&turn| game.is_safe(player, turn));
        safe.count() > 1
    };
    game.outcome().is_none() && Player::BOTH.into_iter().all(has_choice)
}
