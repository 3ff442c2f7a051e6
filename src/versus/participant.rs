//! Who takes part in a game.

use serde::{Deserialize, Serialize};

use super::AnySide::{First, Second};
use super::people::is_same;
use super::{BySide, Level, Seat};
use crate::shell::settings::check_name;

const BOT_NAME: &str = "Your bot";

/// A seat, and what it is called on screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Participant {
    pub(crate) seat: Seat,
    pub(crate) name: String,
}

impl Participant {
    pub(crate) fn person(name: impl Into<String>) -> Self {
        Self {
            seat: Seat::Human,
            name: name.into(),
        }
    }

    /// A computer or a bot. A person gets no name here.
    pub(crate) fn of(seat: Seat) -> Self {
        let name = match seat {
            Seat::Human => String::new(),
            Seat::Computer(level) => Identity::Computer(level).name(),
            Seat::Bot(_) => Identity::Bot.name(),
        };
        Self { seat, name }
    }

    /// Reads what was typed in a seat: a level, or a person's name.
    pub(crate) fn typed(text: &str) -> Result<Self, String> {
        let name = text.split_whitespace().collect::<Vec<&str>>().join(" ");
        let is_meant = |seat: &Seat| {
            [seat.name(), &Self::of(*seat).name]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&name))
        };
        match Seat::BUILT_IN.into_iter().find(is_meant) {
            Some(seat) => Ok(Self::of(seat)),
            None => check_name(&name).map(Self::person),
        }
    }

    pub(crate) fn identity(&self) -> Identity {
        match self.seat {
            Seat::Human => Identity::Person(self.name.clone()),
            Seat::Computer(level) => Identity::Computer(level),
            Seat::Bot(_) => Identity::Bot,
        }
    }

    /// Numbers the second of two who have the same name.
    pub(super) fn told_apart(mut both: BySide<Self>) -> BySide<Self> {
        if is_same(&both[First].name, &both[Second].name) {
            both[Second].name.push_str(" 2");
        }
        both
    }
}

/// A participant as the history stores one. A file never names a bot's command.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Identity {
    Person(String),
    Computer(Level),
    Bot,
}

impl Identity {
    /// Reads a level, or a name, which takes its spelling from `known`. `None` for neither.
    pub(crate) fn typed(text: &str, known: &[String]) -> Result<Option<Self>, String> {
        Ok(match Participant::typed(text)?.identity() {
            Self::Person(name) if name.is_empty() => None,
            Self::Person(name) => {
                let spelling = known.iter().find(|other| is_same(other, &name));
                Some(Self::Person(spelling.cloned().unwrap_or(name)))
            }
            computer => Some(computer),
        })
    }

    pub(crate) fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    /// For a crowded line, where a computer goes by its level.
    pub(crate) fn short_name(&self) -> String {
        match self {
            Self::Computer(level) => level.to_string(),
            _ => self.name(),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Self::Person(name) => crate::text::printable(name),
            Self::Computer(level) => format!("Computer ({level})"),
            Self::Bot => BOT_NAME.to_owned(),
        }
    }

    /// A person takes a bot's seat.
    pub(crate) fn participants(both: &BySide<Self>) -> BySide<Participant> {
        Participant::told_apart(both.as_ref().map(|identity| match identity {
            Self::Computer(level) => Participant::of(Seat::Computer(*level)),
            Self::Person(_) | Self::Bot => Participant::person(identity.name()),
        }))
    }
}
