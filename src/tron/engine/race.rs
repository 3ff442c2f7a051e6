//! The rest of a game once the riders are separated: whoever can ride longer wins.

use super::endgame::PathFinder;
use super::position::SearchPosition;
use crate::rng;
use crate::tron::{Game, Player, Step, Turn};
use crate::versus::{Budget, BySide};

/// The work for each step of a path that is planned in one go.
const NODES_PER_STEP: u64 = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tron) struct Race {
    /// The most steps that each can still make. It counts no dead end twice, and may be a few too high.
    pub(in crate::tron) room: BySide<u32>,
    /// Whether each will ever have two ways to choose from.
    pub(in crate::tron) has_choice: BySide<bool>,
}

impl Race {
    /// `None` while the riders can meet, after the end, and at the start, where one may turn back.
    pub(in crate::tron) fn of(game: &Game) -> Option<Self> {
        if game.steps().is_empty() || game.outcome().is_some() || can_meet(game) {
            return None;
        }
        let mut finder = PathFinder::new();
        let positions = BySide::from_fn(|player| SearchPosition::of_game(game, player));
        Some(Self {
            room: positions
                .as_ref()
                .map(|position| finder.bound(&position.free, position.me) as u32),
            has_choice: positions.map(has_choice),
        })
    }

    /// Who has less room.
    pub(in crate::tron) fn trailing(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.room[player] < self.room[!player])
    }
}

fn can_meet(game: &Game) -> bool {
    let arena = game.arena();
    let reached = arena.distances(game.head(Player::One), |point| game.is_empty(point));
    let exits = game.head(Player::Two).neighbours().into_iter();
    exits
        .filter(|&point| game.is_empty(point))
        .filter_map(|point| arena.index(point))
        .any(|index| reached[index].is_some())
}

fn has_choice(mut position: SearchPosition) -> bool {
    loop {
        let mut exits = position.free.exits(position.me);
        match (exits.next(), exits.next()) {
            (None, _) => return false,
            (Some(_), Some(_)) => return true,
            (Some(only), None) => {
                position.me = position.me.towards(only);
                position.free.toggle(position.me);
            }
        }
    }
}

/// The steps that end a race, if `winner` has a path that outlasts any of its rival's. The rival
/// rides the longest path that is found for it.
pub(in crate::tron) fn winning_steps(
    game: &Game,
    winner: Player,
    should_stop: &dyn Fn() -> bool,
) -> Option<Vec<Step>> {
    let needed = Race::of(game)?.room[!winner] as usize + 1;
    let winners_turns = plan(game, winner, needed, should_stop)?;
    if winners_turns.len() < needed {
        return None;
    }
    let mut losers_turns = plan(game, !winner, needed, should_stop)?;
    // It is shut in by then, so any turn crashes.
    losers_turns.push(Turn::Straight);
    let step = |(winners, losers)| match winner {
        Player::One => Step::Ride([winners, losers]),
        Player::Two => Step::Ride([losers, winners]),
    };
    Some(
        winners_turns
            .into_iter()
            .zip(losers_turns)
            .map(step)
            .collect(),
    )
}

/// The turns of a separated rider, until it is shut in or has made `most`. `None` if it is stopped.
fn plan(
    game: &Game,
    player: Player,
    most: usize,
    should_stop: &dyn Fn() -> bool,
) -> Option<Vec<Turn>> {
    let mut position = SearchPosition::of_game(game, player);
    let mut facing = game.heading(player);
    let mut finder = PathFinder::new();
    let mut rng = rng::seeded(0);
    let mut turns: Vec<Turn> = Vec::new();
    while turns.len() < most {
        if should_stop() {
            return None;
        }
        let mut budget = Budget::new(NODES_PER_STEP, should_stop);
        let Some(heading) = finder.choose(&position, &mut budget, &mut rng) else {
            break;
        };
        turns.push(facing.turn_to(heading));
        facing = heading;
        position.me = position.me.towards(heading);
        position.free.toggle(position.me);
    }
    Some(turns)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::tron::catalog::ArenaSource;

    /// A game on this drawing, after one step straight on.
    fn after_a_step(rows: &[&str]) -> Game {
        let mut game: Game = rows.join("\n").parse().unwrap();
        game.play(Step::Ride([Turn::Straight; 2])).unwrap();
        game
    }

    #[test]
    fn room_is_what_one_path_can_use() {
        // Player 1 has four free cells, in two dead ends. Player 2 has four in a corridor.
        let game = after_a_step(&[
            "############",
            "## #########",
            "## ###    ##",
            "#1   #### 2#",
            "############",
        ]);
        assert_eq!(
            Race::of(&game),
            Some(Race {
                room: BySide([2, 4]),
                has_choice: BySide([true, false])
            })
        );
    }

    #[test]
    fn riders_who_share_a_cell_are_in_no_race() {
        let walls = "#########";
        assert_eq!(
            Race::of(&after_a_step(&[walls, walls, "#1     2#", walls, walls])),
            None
        );
    }

    /// The most steps that can be made, by trying every path.
    fn longest(position: &mut SearchPosition) -> usize {
        let head = position.me;
        let mut most = 0;
        for heading in position.free.exits(head) {
            let next = head.towards(heading);
            position.free.toggle(next);
            position.me = next;
            most = most.max(1 + longest(position));
            position.free.toggle(next);
        }
        position.me = head;
        most
    }

    #[test]
    fn winning_steps_are_legal_and_outlast_every_path_of_the_rival() {
        let mut finished = 0;
        for seed in 0..200 {
            let rng = &mut rng::seeded(seed);
            let mut game = Game::new(ArenaSource::Random(None).arena((7, 5), rng));
            while game.outcome().is_none() && Race::of(&game).is_none() {
                let turns = Player::BOTH.map(|player| {
                    let mut safe = Turn::FORWARD.to_vec();
                    safe.retain(|&turn| game.is_safe(player, turn));
                    safe.choose(rng).copied().unwrap_or(Turn::Straight)
                });
                game.play(Step::Ride(turns)).unwrap();
            }
            for winner in Player::BOTH {
                let Some(steps) = winning_steps(&game, winner, &|| false) else {
                    continue;
                };
                let [ours, theirs] = [winner, !winner]
                    .map(|player| longest(&mut SearchPosition::of_game(&game, player)));
                assert!(ours > theirs, "{game}");
                let mut rest = game.clone();
                for step in steps {
                    rest.play(step).unwrap();
                }
                assert_eq!(rest.winner(), Some(winner), "{game}");
                finished += 1;
            }
        }
        assert!(finished > 100, "{finished}");
    }
}
