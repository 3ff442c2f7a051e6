//! The work that could not be written, to be told of once more as the program ends.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The cause for each draft whose last write failed, by the draft's name. Threads share it.
#[derive(Debug, Clone, Default)]
pub(super) struct Unkept(Arc<Mutex<BTreeMap<String, String>>>);

impl Unkept {
    /// Notes how the last write of a draft went.
    pub(super) fn note(&self, draft: &str, outcome: &color_eyre::Result<()>) {
        let mut causes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome {
            Ok(()) => causes.remove(draft),
            Err(report) => causes.insert(draft.to_owned(), format!("{report:#}")),
        };
    }

    /// Why some work is not kept, if any is not.
    pub(super) fn cause(&self) -> Option<String> {
        let causes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        causes.values().next().cloned()
    }
}
