//! Ctrl-C as a request to stop, for a command that has something to print or to tidy up first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on Ctrl-C only sets [`is_requested`].
pub(crate) fn catch() -> io::Result<()> {
    signal_hook::flag::register(SIGINT, Arc::clone(&IS_REQUESTED)).map(drop)
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// Dies of a Ctrl-C that was caught, so that a script does not take a part for the whole.
pub(crate) fn exit_if_requested() -> io::Result<()> {
    if is_requested() {
        signal_hook::low_level::emulate_default_handler(SIGINT)?;
    }
    Ok(())
}
