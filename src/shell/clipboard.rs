//! Copies to the system's clipboard through the terminal (OSC 52), which works over ssh too.

use color_eyre::eyre::{Result, ensure};

use super::Session;

/// Terminals drop longer sequences without a word. In Base64 this is just under 1 MB.
const MAX_BYTES: usize = 700_000;

impl Session {
    /// Sends `text` with the next frame. No terminal says whether it has taken it.
    pub(crate) fn copy(&mut self, text: String) -> Result<()> {
        ensure!(
            text.len() <= MAX_BYTES,
            "this is over 700 kB, too large for the clipboard; save it to a file"
        );
        self.clipboard = Some(text);
        Ok(())
    }
}
