//! Who plays a side, and how long they may take.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use super::Level;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Seat {
    #[default]
    Human,
    Computer(Level),
    /// A shell command. Only the command line may give one, since seating it runs it.
    Bot(&'static str),
}

impl Seat {
    /// The seats that need no command.
    pub(crate) const BUILT_IN: [Self; 5] = [
        Self::Human,
        Self::Computer(Level::Easy),
        Self::Computer(Level::Medium),
        Self::Computer(Level::Hard),
        Self::Computer(Level::Expert),
    ];

    /// Reads a flag's value.
    pub(crate) fn parse(name: &str) -> Result<Self, &'static str> {
        match name.split_once(':') {
            Some((prefix, command)) if prefix.eq_ignore_ascii_case("exec") => {
                if command.trim().is_empty() {
                    return Err("expected a command after `exec:`");
                }
                // It is needed until the program ends, and leaking it keeps seats `Copy`.
                Ok(Self::Bot(command.to_owned().leak()))
            }
            _ => name.parse().or(Err(
                "expected human, easy, medium, hard, expert or exec:COMMAND",
            )),
        }
    }

    /// Reads one that needs no person.
    pub(super) fn parse_contestant(name: &str) -> Result<Self, &'static str> {
        match Self::parse(name) {
            Ok(Self::Human) | Err(_) => Err("expected easy, medium, hard, expert or exec:COMMAND"),
            contestant => contestant,
        }
    }

    /// Its word in a file. A file never names a command to run, so a person takes a bot's seat.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Human | Self::Bot(_) => "human",
            Self::Computer(level) => level.name(),
        }
    }

    /// The seat in a word or two.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
            Self::Bot(_) => "your bot",
        }
    }
}

/// Reads only the seats that need no command, so it is safe for what a file says.
impl FromStr for Seat {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_meant = |seat: &Self| seat.name().eq_ignore_ascii_case(name);
        let seat = Self::BUILT_IN.into_iter().find(is_meant);
        seat.ok_or("expected human, easy, medium, hard or expert")
    }
}

impl serde::Serialize for Seat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> serde::Deserialize<'de> for Seat {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let id = String::deserialize(source)?;
        id.parse().map_err(serde::de::Error::custom)
    }
}

/// What [`Seat::parse`] reads.
impl Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(command) => write!(f, "exec:{}", crate::text::printable(command)),
            _ => f.pad(self.name()),
        }
    }
}

/// The time for a move. Each game has its own defaults.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    /// For our computer.
    pub(crate) think: Option<Duration>,
    /// For a bot, which forfeits after it.
    pub(crate) timeout: Option<Duration>,
}
