//! What every screen stands on. It knows no game.

/// What is left to do once a command has run.
pub(crate) enum Launch {
    /// Nothing: the command has done its work.
    Done,
}
