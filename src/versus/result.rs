//! What the history holds of a finished round, and of the match that it belongs to.

use std::fmt::{self, Display};
use std::io::Read;
use std::path::PathBuf;
use std::str::FromStr;

use color_eyre::eyre::{OptionExt, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{AnySide, BySide, Identity};
use crate::console::Source;
use crate::shell::Session;
use crate::store::Store;
use crate::text::Decoder;

/// Far more than the longest game takes.
const MAX_RECORD_BYTES: u64 = 4 << 20;
const PARTY_PREFIX: &str = "party-";

/// Names a result, a match or a party. It may become part of a path that is removed, so it is a plain word.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Id(String);

impl Id {
    pub(super) fn new(session: &Session) -> Self {
        let time = session.time().timestamp().strftime("%Y%m%d-%H%M%S");
        Self(time.to_string()).new_child()
    }

    pub(crate) fn of_party(session: &Session) -> Self {
        Self(format!("{PARTY_PREFIX}{}", Self::new(session)))
    }

    /// With one more part, which has only letters and digits.
    pub(super) fn child(&self, part: impl Display) -> Self {
        Self(format!("{self}-{part}"))
    }

    pub(crate) fn new_child(&self) -> Self {
        // Not the session's generator, whose seed two runs may share.
        self.child(format_args!("{:08x}", crate::rng::fresh_seed() as u32))
    }

    pub(super) fn is_of_party(&self) -> bool {
        self.0.starts_with(PARTY_PREFIX)
    }

    /// Without its last part.
    pub(super) fn parent(&self) -> Option<Self> {
        let (parent, _) = self.0.rsplit_once('-')?;
        Some(Self(parent.to_owned()))
    }
}

fn is_plain_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if is_plain_word(&text) {
            Ok(Self(text))
        } else {
            Err("an id has only letters, digits and `-`")
        }
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// How one game or round ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    /// The stem of its record's file.
    pub(crate) id: Id,
    /// The game's own id.
    pub(crate) game: String,
    /// A result without a time has no record either.
    pub(crate) time: Option<Timestamp>,
    pub(crate) players: BySide<Identity>,
    /// `None` for a draw.
    pub(crate) winner: Option<AnySide>,
    /// The arena or the board.
    #[serde(default)]
    pub(crate) place: String,
    /// A person won against a computer with hints or undo.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) helped: bool,
    #[serde(rename = "match")]
    pub(crate) match_id: Id,
    /// The rounds won in its match, this one included.
    #[serde(default)]
    pub(crate) score: BySide<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ends_match: bool,
}

impl GameResult {
    /// Whether one that was read from a file can be used.
    pub(super) fn is_sound(&self) -> bool {
        is_plain_word(&self.game)
    }

    /// It reads the disk, so it is for a worker.
    pub(crate) fn read_record(&self, store: Option<&Store>) -> Result<String> {
        let store = self.time.and(store).ok_or_eyre("No record was kept")?;
        Source::File(record_path(store, &self.game, &self.id))
            .read(|input| std::io::read_to_string(Decoder::new(input).take(MAX_RECORD_BYTES)))
    }
}

pub(super) fn record_path(store: &Store, game: &str, id: &Id) -> PathBuf {
    store.data_path(&format!("history/{game}/{id}.txt"))
}

/// The rounds of one match, finished or not.
#[derive(Debug, Clone)]
pub(crate) struct Match {
    /// The oldest first.
    pub(super) earlier: Vec<GameResult>,
    pub(crate) last: GameResult,
}

impl Match {
    pub(super) fn rounds(&self) -> impl Iterator<Item = &GameResult> {
        self.earlier.iter().chain([&self.last])
    }

    pub(crate) fn winner(&self) -> Option<AnySide> {
        if self.last.ends_match {
            self.last.winner
        } else {
            None
        }
    }

    /// Empty for most.
    pub(crate) fn remark(&self) -> &'static str {
        if !self.last.ends_match {
            "Not finished"
        } else if self.last.helped {
            "Won with hints or undo"
        } else {
            ""
        }
    }
}
