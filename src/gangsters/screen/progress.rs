//! Which tasks are solved, and whether with help.

use crate::gangsters::catalog::puzzles;
use crate::shell::Session;

const MEMORY: &str = "gangsters-puzzles";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    Unsolved,
    SolvedWithHelp,
    Solved,
}

impl Progress {
    /// The words that the memory keeps.
    const STORED: [(Self, &str); 2] = [(Self::SolvedWithHelp, "helped"), (Self::Solved, "solved")];

    pub(super) fn of_puzzle(index: usize, session: &Session) -> Self {
        let stored = session.recall(MEMORY, &(index + 1).to_string());
        let found = Self::STORED
            .into_iter()
            .find(|(_, word)| stored == Some(word));
        found.map_or(Self::Unsolved, |(progress, _)| progress)
    }

    pub(super) fn remember(self, index: usize, session: &mut Session) {
        let stored = Self::STORED.into_iter().find(|stored| stored.0 == self);
        if let Some((_, word)) = stored.filter(|_| index < puzzles::all().len()) {
            session.remember(MEMORY, &(index + 1).to_string(), word);
        }
    }

    pub(super) fn is_solved(self) -> bool {
        self != Self::Unsolved
    }

    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::Unsolved => "",
            Self::SolvedWithHelp => "✓ with help",
            Self::Solved => "✓ solved",
        }
    }
}

/// The best level beaten and the puzzles solved, for the menu.
pub(super) fn in_words(session: &Session) -> Vec<String> {
    let count = puzzles::all().len();
    let is_solved = |&index: &usize| Progress::of_puzzle(index, session).is_solved();
    let solved = (0..count).filter(is_solved).count();
    let puzzles = (solved > 0).then(|| format!("{solved} of {count} puzzles"));
    let level = crate::versus::beaten_in_words(&super::GAME, session);
    level.into_iter().chain(puzzles).collect()
}
