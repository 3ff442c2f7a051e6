//! The `life` command line.

use color_eyre::eyre::{Result, bail};

use crate::shell::Launch;

#[derive(Debug, clap::Args)]
pub(crate) struct Command {}

impl Command {
    /// `batch` says that `--batch` stood before the game's name.
    pub(crate) fn run(self, _batch: bool) -> Result<Launch> {
        bail!("not written yet")
    }
}
