//! `--batch`, which may stand before a game's name or after it.

use super::UsageError;

#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct BatchFlag {
    /// Play through standard input and output, without a screen
    #[arg(long)]
    pub(crate) batch: bool,
}

impl BatchFlag {
    /// Whether it stands in either place. A game's subcommands do not take it.
    pub(crate) fn or(self, before: Self, has_subcommand: bool) -> Result<bool, UsageError> {
        let is_set = self.batch || before.batch;
        if is_set && has_subcommand {
            let cause = "--batch is for playing a game, not for its subcommands";
            return Err(UsageError(cause.to_owned()));
        }
        Ok(is_set)
    }
}
