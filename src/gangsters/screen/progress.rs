//! What each person has done in the lesson and the puzzles, and the mistakes that await them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::gangsters::catalog::puzzles::{self, Blunder};
use crate::shell::Session;
use crate::versus::people::{self, Personal};

const MAX_BLUNDERS: usize = 20;

/// What one person has achieved in practice.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Achievements {
    /// The numbers of puzzles, from 1.
    solved: BTreeSet<usize>,
    solved_with_help: BTreeSet<usize>,
    /// The step at which the lesson opens, from 0.
    pub(super) lesson_step: usize,
    /// The most puzzles solved in one run.
    pub(super) best_run: usize,
    /// Not yet put right among the puzzles; the latest first.
    pub(super) blunders: Vec<Blunder>,
}

impl Personal for Achievements {
    const KEY: &str = "gangsters";
}

impl Achievements {
    /// Those of whoever plays alone.
    pub(super) fn recall(session: &Session) -> Self {
        people::progress(&people::solo(session), session)
    }

    pub(super) fn record(session: &mut Session, change: impl Fn(&mut Self) + Send + 'static) {
        people::record_progress(&people::solo(session), session, change);
    }

    /// Keeps a blunder for whoever made it, who need not be the one who plays alone.
    pub(super) fn record_blunder(name: &str, blunder: &Blunder, session: &mut Session) {
        let blunder = *blunder;
        people::record_progress(name, session, move |own: &mut Self| {
            own.blunders.retain(|other| other.start != blunder.start);
            own.blunders.insert(0, blunder);
            own.blunders.truncate(MAX_BLUNDERS);
        });
    }

    pub(super) fn puzzle(&self, index: usize) -> Progress {
        if self.solved.contains(&(index + 1)) {
            Progress::Solved
        } else if self.solved_with_help.contains(&(index + 1)) {
            Progress::SolvedWithHelp
        } else {
            Progress::Unsolved
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Progress {
    Unsolved,
    SolvedWithHelp,
    Solved,
}

impl Progress {
    pub(super) fn remember(self, index: usize, session: &mut Session) {
        if index >= puzzles::all().len() {
            return;
        }
        Achievements::record(session, move |achievements| match self {
            Self::Solved => _ = achievements.solved.insert(index + 1),
            Self::SolvedWithHelp => _ = achievements.solved_with_help.insert(index + 1),
            Self::Unsolved => {}
        });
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

/// The best level beaten, the puzzles solved and the best run, for the menu.
pub(super) fn in_words(session: &Session) -> Vec<String> {
    let count = puzzles::all().len();
    let achievements = Achievements::recall(session);
    let is_solved = |&index: &usize| achievements.puzzle(index).is_solved();
    let solved = (0..count).filter(is_solved).count();
    let puzzles = (solved > 0).then(|| format!("{solved} of {count} puzzles"));
    let level = crate::versus::beaten_in_words(&super::GAME, session);
    let run = (achievements.best_run > 0).then(|| format!("best run {}", achievements.best_run));
    level.into_iter().chain(puzzles).chain(run).collect()
}
