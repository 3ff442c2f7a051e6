//! The levels that each person has beaten.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Level;
use super::people::{self, Personal};
use crate::shell::{Game, Session};

/// The highest level beaten, by the game's id.
#[derive(Default, Serialize, Deserialize)]
struct Stars(BTreeMap<String, Level>);

impl Personal for Stars {
    const KEY: &str = "stars";
}

pub(crate) fn best_beaten(name: &str, game: &Game, session: &Session) -> Option<Level> {
    let Stars(stars) = people::progress(name, session);
    stars.get(game.id).copied()
}

pub(super) fn award(name: &str, game: &'static Game, level: Level, session: &mut Session) {
    people::record_progress(name, session, move |Stars(stars)| {
        let best = stars.entry(game.id.to_owned()).or_insert(level);
        *best = level.max(*best);
    });
}

/// A star for each level up to `best`, and a dot for each above it.
pub(crate) fn row(best: Option<Level>) -> String {
    let mark = |level: Level| if Some(level) <= best { '★' } else { '·' };
    String::from_iter(Level::ALL.map(mark))
}

/// The stars of whoever plays alone, for the menu.
pub(crate) fn beaten_in_words(game: &Game, session: &Session) -> Option<String> {
    let best = best_beaten(&people::solo(session), game, session)?;
    Some(format!("{} {best} beaten", row(Some(best))))
}
