//! `match`: many games between two seats, each start once from each side.

use color_eyre::eyre::Result;

use super::Seat;
use super::contest::{Contest, ContestFlags, Fixture};
use super::report::Report;

/// The settings of a match. `p1` has the first side in the first game of each two.
#[derive(Debug, clap::Args)]
pub(crate) struct MatchSettings {
    /// The side whose results are counted: easy, medium, hard, expert or exec:COMMAND
    #[arg(long, value_name = "WHO", value_parser = Seat::parse_contestant)]
    p1: Seat,
    /// Its opponent, likewise
    #[arg(long, value_name = "WHO", value_parser = Seat::parse_contestant)]
    p2: Seat,
    #[command(flatten)]
    flags: ContestFlags,
}

impl MatchSettings {
    pub(crate) fn run<F: Fixture>(&self, fixtures: &[(String, F)]) -> Result<()> {
        let seats = [self.p1, self.p2];
        let contest = Contest::new("match", seats.into(), fixtures, &self.flags)?;
        let names = fixtures.iter().map(|(name, _)| name.as_str());
        let report = Report::new(seats, contest.seed, contest.limits.think, F::NOUN, names);
        contest.run(report)
    }
}
