//! What the players have settled before a match.

use std::time::Duration;

use crate::gangsters::players::DEFAULT_THINK;

/// How a match is played.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// The wins that take the match.
    pub(crate) first_to: u32,
    /// The time that each person has for a game.
    pub(crate) clock: Option<Duration>,
    /// The most time that the computer takes for a turn.
    pub(crate) think: Duration,
    /// The time after which a bot forfeits, if the user has set one.
    pub(crate) timeout: Option<Duration>,
}

impl Terms {
    pub(crate) const ONE_GAME: Self = Self {
        first_to: 1,
        clock: None,
        think: DEFAULT_THINK,
        timeout: None,
    };
}

/// What help is given. Only two people can do without these.
pub(super) struct Aids {
    /// Slides that end the game are marked.
    pub(super) marks: bool,
    pub(super) hints: bool,
}
