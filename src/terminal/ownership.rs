//! Whether the terminal is ours to draw on. A signal handler may ask too.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_OURS: AtomicBool = AtomicBool::new(false);

pub(super) fn is_ours() -> bool {
    IS_OURS.load(Ordering::SeqCst)
}

/// Gives `true` to the one caller that is to set the terminal up.
pub(super) fn take() -> bool {
    !IS_OURS.swap(true, Ordering::SeqCst)
}

/// Gives `true` to the one caller that is to restore the terminal.
pub(super) fn release() -> bool {
    IS_OURS.swap(false, Ordering::SeqCst)
}
