//! Who is ahead, today and overall, for each pair of players and each game.

use std::collections::HashMap;

use jiff::Timestamp;

use super::AnySide::First;
use super::result::GameResult;
use super::round_robin::{Outcome, Tally};
use super::{BySide, Identity};

/// One pair's matches in one game, whichever sides they took.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) game: String,
    pub(crate) players: BySide<Identity>,
    /// As the first of the players sees it.
    pub(crate) today: Tally,
    pub(crate) overall: Tally,
}

impl Standing {
    /// With `who` as the first player, if they are one of the two.
    pub(crate) fn seen_by(&self, who: &Identity) -> Option<Self> {
        let turned = |tally: Tally| Tally {
            wins: tally.losses,
            draws: tally.draws,
            losses: tally.wins,
        };
        if self.players[First] == *who {
            return Some(self.clone());
        }
        self.players.contains(who).then(|| Self {
            game: self.game.clone(),
            players: self.players.clone().swapped(),
            today: turned(self.today),
            overall: turned(self.overall),
        })
    }
}

/// In the order of each pair's first result. Pairs without a person or without a win are left out.
pub(crate) fn standings(results: &[GameResult], midnight: Timestamp) -> Vec<Standing> {
    let mut all: Vec<Standing> = Vec::new();
    let mut places: HashMap<(&str, [&Identity; 2]), usize> = HashMap::new();
    for result in results {
        if !result.ends_match || !result.players.iter().any(Identity::is_person) {
            continue;
        }
        let mut pair = result.players.as_ref().0;
        pair.sort();
        let place = *places.entry((&result.game, pair)).or_insert(all.len());
        if place == all.len() {
            all.push(Standing {
                game: result.game.clone(),
                players: result.players.clone(),
                today: Tally::default(),
                overall: Tally::default(),
            });
        }
        let standing = &mut all[place];
        let outcome = match result.winner {
            Some(winner) if result.players[winner] == standing.players[First] => Outcome::Win,
            Some(_) => Outcome::Loss,
            None => Outcome::Draw,
        };
        standing.overall.add(outcome);
        if result.time >= Some(midnight) {
            standing.today.add(outcome);
        }
    }
    all.retain(|standing| standing.overall.wins + standing.overall.losses > 0);
    all
}
