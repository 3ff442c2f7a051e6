//! Who is ahead, today and overall, for each pair of players and each game.

use std::collections::HashMap;

use jiff::Timestamp;

use super::BySide;
use super::history::GameResult;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: BySide<u32>,
    pub(crate) draws: u32,
}

impl Tally {
    fn add(&mut self, other: Self, is_swapped: bool) {
        let added = if is_swapped {
            other.wins.swapped()
        } else {
            other.wins
        };
        for (wins, more) in self.wins.iter_mut().zip(added) {
            *wins = wins.saturating_add(more);
        }
        self.draws = self.draws.saturating_add(other.draws);
    }
}

/// One pair in one game, whichever sides they took.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) game: String,
    pub(crate) players: BySide<String>,
    /// In games, or in matches where a game has rounds.
    pub(crate) today: Tally,
    pub(crate) overall: Tally,
    /// Indices of their results, the newest first.
    pub(crate) results: Vec<usize>,
}

/// The pair who played last comes first.
pub(crate) fn standings(results: &[GameResult], midnight: Timestamp) -> Vec<Standing> {
    let mut all: Vec<Standing> = Vec::new();
    let mut places: HashMap<[String; 3], usize> = HashMap::new();
    let mut place_of = |all: &mut Vec<Standing>, game: &str, players: &BySide<String>| {
        let BySide([one, other]) = players.clone();
        let key = [
            game.to_owned(),
            one.clone().min(other.clone()),
            one.max(other),
        ];
        *places.entry(key).or_insert_with(|| {
            all.push(Standing {
                game: game.to_owned(),
                players: players.clone(),
                ..Standing::default()
            });
            all.len() - 1
        })
    };
    for (index, result) in results.iter().enumerate() {
        let place = place_of(&mut all, &result.game, &result.names());
        let standing = &mut all[place];
        standing.results.push(index);
        if result.ends_match {
            let wins = BySide::from_fn(|side| u32::from(result.winner == Some(side)));
            let tally = Tally {
                wins,
                draws: u32::from(result.winner.is_none()),
            };
            let is_swapped = standing.players != result.names();
            standing.overall.add(tally, is_swapped);
            if result.time >= Some(midnight) {
                standing.today.add(tally, is_swapped);
            }
        }
    }
    all
}
