//! How well a computer player plays, and for how long it may think.

use std::fmt::{self, Display};
use std::time::Duration;

/// A week: beyond any use, and far short of what a clock cannot add.
const LONGEST_THINK_MS: u64 = 7 * 24 * 60 * 60 * 1000;

/// Reads the value of `--think`, or of another flag that counts milliseconds.
pub(crate) fn milliseconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(count @ 1..=LONGEST_THINK_MS) => Ok(Duration::from_millis(count)),
        _ => Err(format!(
            "expected a whole number of milliseconds, from 1 to {LONGEST_THINK_MS}"
        )),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub(crate) enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
