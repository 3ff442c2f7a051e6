//! A match's figures, from the first seat's point of view.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};
use std::time::Duration;

use color_eyre::eyre::{Result, bail};
use serde_json::{Value, json};

use super::contest::{Finished, MoveLog, Scorer};
use super::journal::Conduct;
use super::round_robin::{Outcome, Pairing, Tally};
use super::{BySide, Fault, Seat};
use crate::console::UsageError;
use crate::text::{grouped, printable};

/// The standard normal distribution's 97.5th percentile.
const Z_95: f64 = 1.96;

/// How many of a player's reasons for forfeits are told to people.
const REASONS_SHOWN: usize = 3;

/// Wilson's interval, which holds for few games and lopsided scores. Draws vary less than it
/// assumes, so it errs on the wide side.
fn interval(tally: Tally) -> (f64, f64) {
    let score = tally.score();
    let weight = Z_95 * Z_95 / f64::from(tally.games());
    let centre = score + weight / 2.0;
    let reach = (weight * (score * (1.0 - score) + weight / 4.0)).sqrt();
    let bound = |value: f64| (value / (1.0 + weight)).clamp(0.0, 1.0);
    (bound(centre - reach), bound(centre + reach))
}

/// How many moves took each number of microseconds, rounded up.
#[derive(Default)]
struct Times(BTreeMap<u64, u64>);

impl Times {
    fn add(&mut self, micros: u64) {
        *self.0.entry(micros).or_default() += 1;
    }

    fn count_within(&self, limit: Duration) -> u64 {
        let limit = u64::try_from(limit.as_micros()).unwrap_or(u64::MAX);
        self.0.range(..=limit).map(|(_, count)| count).sum()
    }

    fn count(&self) -> u64 {
        self.0.values().sum()
    }

    fn mean_ms(&self) -> f64 {
        let total: u64 = self.0.iter().map(|(micros, count)| micros * count).sum();
        total as f64 / self.count().max(1) as f64 / 1000.0
    }

    /// The least time that `percent` of the moves kept to.
    fn percentile_ms(&self, percent: u64) -> f64 {
        let mut wanted = (self.count() * percent).div_ceil(100);
        let reached = self.0.iter().find(|&(_, &count)| {
            wanted = wanted.saturating_sub(count);
            wanted == 0
        });
        reached.map_or(0.0, |(&micros, _)| micros as f64 / 1000.0)
    }
}

/// How often a player forfeited for one reason.
struct Count {
    first_game: u32,
    count: u32,
}

/// One player's forfeits, by their reasons.
#[derive(Default)]
pub(super) struct Forfeits(BTreeMap<String, Count>);

impl Forfeits {
    pub(super) fn add(&mut self, game: u32, conduct: &Conduct) {
        if let Some(reason) = &conduct.forfeit {
            let first = Count {
                first_game: game,
                count: 0,
            };
            self.0.entry(reason.clone()).or_insert(first).count += 1;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn to_json(&self) -> Value {
        let reasons = self.0.iter().map(|(reason, Count { first_game, count })| {
            json!({"reason": reason, "count": count, "first_game": first_game})
        });
        reasons.collect()
    }

    /// A line for each reason, the commonest first.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, player: &str) -> fmt::Result {
        let mut reasons: Vec<(&String, &Count)> = self.0.iter().collect();
        reasons.sort_by_key(|(_, count)| (Reverse(count.count), count.first_game));
        let rest = reasons.split_off(reasons.len().min(REASONS_SHOWN));
        for (reason, Count { first_game, count }) in reasons {
            let reason = printable(reason);
            writeln!(
                f,
                "{player} forfeits: {count}, first in game {first_game}: it {reason}"
            )?;
        }
        match rest.iter().map(|(_, count)| count.count).sum::<u32>() {
            0 => Ok(()),
            count => writeln!(f, "{player} forfeits: {count} more, which --json lists"),
        }
    }
}

pub(super) struct Report<'a> {
    seats: [Seat; 2],
    seed: u64,
    think: Option<Duration>,
    fixture_noun: &'a str,
    total: Tally,
    /// Counts each distinct game once.
    distinct: Tally,
    /// Whether p1 had the second side, and the moves' hash.
    seen: HashSet<(bool, u64)>,
    by_fixture: Vec<(&'a str, Tally)>,
    times: [Times; 2],
    forfeits: [Forfeits; 2],
    /// Whether either side has given a legal move in this run.
    has_moved: bool,
    /// How each side's bot last exited in this run, if it has.
    exits: [Option<String>; 2],
}

impl<'a> Report<'a> {
    pub(super) fn new(
        seats: [Seat; 2],
        seed: u64,
        think: Option<Duration>,
        fixture_noun: &'a str,
        fixtures: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self {
            seats,
            seed,
            think,
            fixture_noun,
            total: Tally::default(),
            distinct: Tally::default(),
            seen: HashSet::new(),
            by_fixture: fixtures.map(|name| (name, Tally::default())).collect(),
            times: Default::default(),
            forfeits: Default::default(),
            has_moved: false,
            exits: [None, None],
        }
    }
}

impl Scorer for Report<'_> {
    const HAS_OPENINGS: bool = false;

    /// A score would mean nothing if a bot is not there, or if neither does anything but exit.
    fn accept(&mut self, pairing: Pairing, logs: &BySide<MoveLog>) -> Result<()> {
        for (player, log) in pairing.seats().into_iter().zip(&logs.0) {
            self.has_moved |= log.has_moved();
            let told = |fault| format!("--p{} {} {fault}", player + 1, self.seats[player]);
            match log.forfeit.as_ref().map(|forfeit| &forfeit.fault) {
                Some(fault @ Fault::NoStart(_)) => bail!(UsageError(told(fault))),
                Some(fault @ Fault::Gone(_)) => self.exits[player] = Some(told(fault)),
                _ => {}
            }
        }
        match &self.exits {
            [Some(first), Some(second)] if !self.has_moved => {
                bail!(UsageError(format!(
                    "neither bot made a move: {first}; {second}"
                )))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, game: &Finished) {
        let is_swapped = game.pairing.is_swapped;
        let outcome = match game.result.winner {
            None => Outcome::Draw,
            Some(side) if side == usize::from(is_swapped) => Outcome::Win,
            Some(_) => Outcome::Loss,
        };
        self.total.add(outcome);
        self.by_fixture[game.fixture].1.add(outcome);
        if self.seen.insert((is_swapped, game.result.moves_hash)) {
            self.distinct.add(outcome);
        }
        for (player, conduct) in game.pairing.seats().into_iter().zip(&game.result.sides) {
            for &micros in &conduct.micros {
                self.times[player].add(micros);
            }
            self.forfeits[player].add(game.result.game, conduct);
        }
    }

    fn standing(&self) -> String {
        let Tally {
            wins,
            draws,
            losses,
        } = self.total;
        format!("wins {wins}, draws {draws}, losses {losses}")
    }

    fn to_json(&self) -> Value {
        let fixtures = self.by_fixture.iter().map(|(name, tally)| {
            json!({"name": name, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses})
        });
        json!({
            "p1": self.seat_to_json(0),
            "p2": self.seat_to_json(1),
            "games": self.total.games(),
            "distinct_games": self.distinct.games(),
            "seed": self.seed,
            "wins": self.total.wins,
            "draws": self.total.draws,
            "losses": self.total.losses,
            "score": self.total.score(),
            "interval": interval(self.distinct),
            format!("{}s", self.fixture_noun): fixtures.collect::<Value>(),
        })
    }
}

impl Report<'_> {
    fn seat_to_json(&self, side: usize) -> Value {
        let times = &self.times[side];
        json!({
            "who": self.seats[side].to_string(),
            "moves": times.count(),
            "moves_within_think": self.think.map(|think| times.count_within(think)),
            "mean_ms": times.mean_ms(),
            "p95_ms": times.percentile_ms(95),
            "longest_ms": times.percentile_ms(100),
            "forfeits": self.forfeits[side].to_json(),
        })
    }

    fn write_fixtures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n  wins  draws  losses  {}", self.fixture_noun)?;
        for (name, tally) in &self.by_fixture {
            let Tally {
                wins,
                draws,
                losses,
            } = tally;
            writeln!(f, "{wins:>6} {draws:>6} {losses:>7}  {}", printable(name))?;
        }
        Ok(())
    }

    fn write_times(&self, f: &mut fmt::Formatter<'_>, side: usize) -> fmt::Result {
        let times = &self.times[side];
        write!(
            f,
            "p{} time a move: mean {:.2} ms, 95th percentile {:.2} ms, longest {:.2} ms",
            side + 1,
            times.mean_ms(),
            times.percentile_ms(95),
            times.percentile_ms(100),
        )?;
        if let Some(think) = self.think {
            // Rounded down, so that 100% means every move.
            let share = (times.count_within(think) * 1000 / times.count().max(1)) as f64 / 10.0;
            let moves = grouped(times.count());
            let think = think.as_millis();
            write!(f, "; {share:.1}% of {moves} within {think} ms")?;
        }
        writeln!(f)
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p1, p2] = self.seats;
        let games = self.total.games();
        let distinct = self.distinct.games();
        writeln!(f, "p1: {p1}\np2: {p2}")?;
        writeln!(
            f,
            "games: {games}, {distinct} distinct, seats swapped, seed {}",
            self.seed
        )?;
        if games == 0 {
            return Ok(());
        }
        writeln!(f, "p1 result: {}", self.standing())?;
        let (low, high) = interval(self.distinct);
        let [score, low, high] = [self.total.score(), low, high].map(|share| share * 100.0);
        write!(
            f,
            "p1 score: {score:.1}%, 95% confidence interval {low:.1}% to {high:.1}%"
        )?;
        if distinct < games {
            write!(f, ", counting each distinct game once")?;
        }
        writeln!(f)?;
        for side in 0..2 {
            self.write_times(f, side)?;
        }
        for (forfeits, player) in self.forfeits.iter().zip(["p1", "p2"]) {
            forfeits.write(f, player)?;
        }
        if self.by_fixture.len() > 1 {
            self.write_fixtures(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let interval = |wins, draws, losses| {
            let (low, high) = interval(Tally {
                wins,
                draws,
                losses,
            });
            format!("{low:.3} {high:.3}")
        };
        assert_eq!(interval(40, 20, 40), "0.404 0.596");
        assert_eq!(interval(10, 0, 0), "0.722 1.000");
        assert_eq!(interval(0, 0, 10), "0.000 0.278");
    }

    #[test]
    fn times_are_summed_up_exactly() {
        let mut times = Times::default();
        for millis in 1..=20 {
            times.add(millis * 1000);
        }
        let figures = [
            times.mean_ms(),
            times.percentile_ms(95),
            times.percentile_ms(100),
        ];
        assert_eq!(format!("{figures:?}"), "[10.5, 19.0, 20.0]");
        assert_eq!(times.count_within(Duration::from_millis(5)), 5);
    }
}
