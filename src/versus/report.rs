//! A match's figures, from the first seat's point of view.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Forfeit, Seat};
use crate::text::{grouped, printable};

/// The standard normal distribution's 97.5th percentile.
const Z_95: f64 = 1.96;

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Tally {
    fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with half a point for a draw.
    fn score(self) -> f64 {
        (f64::from(self.wins) + f64::from(self.draws) / 2.0) / f64::from(self.games())
    }

    /// Wilson's interval, which holds for few games and lopsided scores. Draws vary less than it
    /// assumes, so it errs on the wide side.
    fn interval(self) -> (f64, f64) {
        let (score, weight) = (self.score(), Z_95 * Z_95 / f64::from(self.games()));
        let centre = score + weight / 2.0;
        let reach = (weight * (score * (1.0 - score) + weight / 4.0)).sqrt();
        let bound = |value: f64| (value / (1.0 + weight)).clamp(0.0, 1.0);
        (bound(centre - reach), bound(centre + reach))
    }
}

/// How many moves took each number of microseconds, rounded up.
#[derive(Default)]
struct Times(BTreeMap<u64, u64>);

impl Times {
    fn add(&mut self, time: Duration) {
        *self
            .0
            .entry(time.as_nanos().div_ceil(1000) as u64)
            .or_default() += 1;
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

/// Why a side forfeited, the first time and how often.
struct Forfeits {
    first_game: u32,
    count: u32,
}

/// What one side did in one game.
#[derive(Default)]
pub(crate) struct MoveLog {
    times: Vec<Duration>,
    forfeit: Option<Forfeit>,
}

impl MoveLog {
    /// Times a move, and notes a forfeit.
    pub(crate) fn time<T>(
        &mut self,
        decide: impl FnOnce() -> Result<T, Forfeit>,
    ) -> Result<T, Forfeit> {
        let began = Instant::now();
        let decision = decide();
        self.times.push(began.elapsed());
        decision.inspect_err(|forfeit| self.forfeit = Some(forfeit.clone()))
    }
}

pub(super) struct Report<'a> {
    seats: [Seat; 2],
    seed: u64,
    think: Option<Duration>,
    fixture_noun: &'a str,
    total: Tally,
    by_fixture: Vec<(&'a str, Tally)>,
    times: [Times; 2],
    /// By seat and reason.
    forfeits: BTreeMap<(usize, String), Forfeits>,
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
            by_fixture: fixtures.map(|name| (name, Tally::default())).collect(),
            times: Default::default(),
            forfeits: BTreeMap::new(),
        }
    }

    /// `has_p1_won` is `None` for a draw.
    pub(super) fn add_game(
        &mut self,
        fixture: usize,
        has_p1_won: Option<bool>,
        moves: [MoveLog; 2],
    ) {
        for tally in [&mut self.total, &mut self.by_fixture[fixture].1] {
            match has_p1_won {
                None => tally.draws += 1,
                Some(true) => tally.wins += 1,
                Some(false) => tally.losses += 1,
            }
        }
        for (side, MoveLog { times, forfeit }) in moves.into_iter().enumerate() {
            for time in times {
                self.times[side].add(time);
            }
            if let Some(forfeit) = forfeit {
                let first_game = self.total.games();
                let forfeits = self.forfeits.entry((side, forfeit.to_string()));
                forfeits
                    .or_insert(Forfeits {
                        first_game,
                        count: 0,
                    })
                    .count += 1;
            }
        }
    }

    pub(super) fn standing(&self) -> String {
        let Tally {
            wins,
            draws,
            losses,
        } = self.total;
        format!("wins {wins}, draws {draws}, losses {losses}")
    }

    pub(super) fn to_json(&self) -> Value {
        let fixtures = self.by_fixture.iter().map(|(name, tally)| {
            json!({"name": name, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses})
        });
        json!({
            "p1": self.seat_to_json(0),
            "p2": self.seat_to_json(1),
            "games": self.total.games(),
            "seed": self.seed,
            "wins": self.total.wins,
            "draws": self.total.draws,
            "losses": self.total.losses,
            "score": self.total.score(),
            "interval": self.total.interval(),
            format!("{}s", self.fixture_noun): fixtures.collect::<Value>(),
        })
    }

    fn seat_to_json(&self, side: usize) -> Value {
        let forfeits = self
            .forfeits
            .iter()
            .filter(|((loser, _), _)| *loser == side);
        let forfeits = forfeits.map(|((_, reason), Forfeits { first_game, count })| {
            json!({"reason": reason, "count": count, "first_game": first_game})
        });
        let times = &self.times[side];
        json!({
            "who": self.seats[side].to_string(),
            "moves": times.count(),
            "moves_within_think": self.think.map(|think| times.count_within(think)),
            "mean_ms": times.mean_ms(),
            "p95_ms": times.percentile_ms(95),
            "longest_ms": times.percentile_ms(100),
            "forfeits": forfeits.collect::<Value>(),
        })
    }

    fn write_fixtures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n  wins  draws  losses  {}", self.fixture_noun)?;
        for (name, tally) in &self.by_fixture {
            let (wins, draws, losses) = (tally.wins, tally.draws, tally.losses);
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
            let (moves, think) = (grouped(times.count()), think.as_millis());
            write!(f, "; {share:.1}% of {moves} within {think} ms")?;
        }
        writeln!(f)
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([p1, p2], games, seed) = (self.seats, self.total.games(), self.seed);
        writeln!(f, "p1: {p1}\np2: {p2}")?;
        writeln!(f, "games: {games}, seats swapped, seed {seed}")?;
        writeln!(f, "p1 result: {}", self.standing())?;
        let (low, high) = self.total.interval();
        let [score, low, high] = [self.total.score(), low, high].map(|share| share * 100.0);
        writeln!(
            f,
            "p1 score: {score:.1}%, 95% confidence interval {low:.1}% to {high:.1}%"
        )?;
        for side in 0..2 {
            self.write_times(f, side)?;
        }
        for ((side, reason), Forfeits { first_game, count }) in &self.forfeits {
            let side = side + 1;
            writeln!(
                f,
                "p{side} forfeits: {count}, first in game {first_game}: it {reason}"
            )?;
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
            let (low, high) = Tally {
                wins,
                draws,
                losses,
            }
            .interval();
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
            times.add(Duration::from_millis(millis));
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
