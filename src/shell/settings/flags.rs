//! The flags that outrank the settings for one run.

use crate::shell::theme::Palette;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "On screen")]
pub(crate) struct DisplayFlags {
    /// The colours to draw in: auto, dark, light, high-contrast or color-blind
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true)]
    pub(crate) theme: Option<Palette>,
    /// Draw with ASCII only, for fonts without blocks or braille
    #[arg(long, global = true)]
    pub(crate) ascii: bool,
    /// Leave out animations that the games do not need
    #[arg(long, global = true)]
    pub(crate) less_motion: bool,
}
