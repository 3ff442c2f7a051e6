//! A round robin's pairings and standings. Players are numbers from 0, whoever or whatever they are.

use std::cmp::Reverse;

/// One game between two players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// The lower number first.
    pub(crate) players: [usize; 2],
    /// The higher number has the first side.
    pub(crate) is_swapped: bool,
}

impl Pairing {
    /// Who has the first side, and who the second.
    pub(crate) fn seats(self) -> [usize; 2] {
        let [low, high] = self.players;
        if self.is_swapped {
            [high, low]
        } else {
            [low, high]
        }
    }
}

/// Every pair of `count` players once, in rounds in which nobody plays twice (the circle method).
/// Each `leg`, counted from 0, swaps the seats of the one before it.
pub(crate) fn pairings(count: usize, leg: u32) -> Vec<Pairing> {
    // With an odd count, whoever meets the extra place rests.
    let mut circle: Vec<usize> = (0..count.next_multiple_of(2)).collect();
    let mut pairings: Vec<Pairing> = Vec::new();
    for _ in 1..circle.len() {
        for (&one, &other) in circle.iter().zip(circle.iter().rev()) {
            if one < other && other < count {
                // By the parity of the pair, each player has either side equally often, within one.
                let is_swapped = (one + other) % 2 == leg as usize % 2;
                let players = [one, other];
                pairings.push(Pairing {
                    players,
                    is_swapped,
                });
            }
        }
        circle[1..].rotate_right(1);
    }
    pairings
}

/// How a game went for one of its players.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win,
    Draw,
    Loss,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl Tally {
    pub(crate) fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Loss => self.losses += 1,
        }
    }

    pub(crate) fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and half for a draw.
    pub(crate) fn points(self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    /// The share of the points.
    pub(crate) fn score(self) -> f64 {
        self.points() / f64::from(self.games())
    }

    fn half_points(self) -> u64 {
        2 * u64::from(self.wins) + u64::from(self.draws)
    }
}

/// A line of the standings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rank {
    /// From 1. Players with equal points share one.
    pub(crate) place: usize,
    pub(crate) player: usize,
    pub(crate) total: Tally,
}

/// Each player's results against each other one.
#[derive(Debug, Clone)]
pub(crate) struct Crosstable {
    rows: Vec<Vec<Tally>>,
}

impl Crosstable {
    pub(crate) fn new(count: usize) -> Self {
        Self {
            rows: vec![vec![Tally::default(); count]; count],
        }
    }

    /// `outcomes` are those of the two `players`. Both may lose, as after two forfeits.
    pub(crate) fn add(&mut self, [one, other]: [usize; 2], outcomes: [Outcome; 2]) {
        self.rows[one][other].add(outcomes[0]);
        self.rows[other][one].add(outcomes[1]);
    }

    /// Makes a loss of each of a player's games. The rivals' results stand.
    pub(crate) fn disqualify(&mut self, player: usize) {
        for tally in &mut self.rows[player] {
            *tally = Tally {
                losses: tally.games(),
                ..Tally::default()
            };
        }
    }

    pub(crate) fn between(&self, player: usize, rival: usize) -> Tally {
        self.rows[player][rival]
    }

    /// The best first, and equals in the order of their numbers.
    pub(crate) fn standings(&self) -> Vec<Rank> {
        let total = |row: &Vec<Tally>| Tally {
            wins: row.iter().map(|tally| tally.wins).sum(),
            draws: row.iter().map(|tally| tally.draws).sum(),
            losses: row.iter().map(|tally| tally.losses).sum(),
        };
        let totals: Vec<Tally> = self.rows.iter().map(total).collect();
        let rank = |(player, &total): (usize, &Tally)| {
            let better = totals
                .iter()
                .filter(|other| other.half_points() > total.half_points());
            Rank {
                place: 1 + better.count(),
                player,
                total,
            }
        };
        let mut standings: Vec<Rank> = totals.iter().enumerate().map(rank).collect();
        standings.sort_by_key(|rank| Reverse(rank.total.half_points()));
        standings
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_pair_meets_once_a_leg_and_from_each_side_in_two() {
        for count in 2..10 {
            let first = pairings(count, 0);
            let both = [first.clone(), pairings(count, 1)].concat();
            let seatings: HashSet<[usize; 2]> = both.iter().map(|game| game.seats()).collect();
            assert_eq!([both.len(), seatings.len()], [count * (count - 1); 2]);
            for round in first.chunks(count / 2) {
                let busy: HashSet<usize> = round.iter().flat_map(|game| game.players).collect();
                assert_eq!(busy.len(), count / 2 * 2);
            }
            for player in 0..count {
                let begun = first.iter().filter(|game| game.seats()[0] == player);
                assert!((2 * begun.count()).abs_diff(count - 1) <= 1, "{count}");
            }
        }
        assert_eq!(pairings(2, 0)[0].seats(), [0, 1]);
    }

    #[test]
    fn the_best_comes_first_and_equals_share_a_place() {
        let mut table = Crosstable::new(4);
        table.add([0, 2], [Outcome::Loss, Outcome::Win]);
        table.add([1, 3], [Outcome::Draw; 2]);
        let lines = |table: &Crosstable| -> Vec<(usize, usize)> {
            let standings = table.standings().into_iter();
            standings.map(|rank| (rank.place, rank.player)).collect()
        };
        assert_eq!(lines(&table), [(1, 2), (2, 1), (2, 3), (4, 0)]);
        table.disqualify(2);
        assert_eq!(lines(&table), [(1, 1), (1, 3), (3, 0), (3, 2)]);
    }
}
