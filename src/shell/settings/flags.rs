//! The flags that outrank the settings for one run.

use crate::shell::theme::Palette;
use crate::terminal::graphics::GraphicsMode;

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "On screen")]
pub(crate) struct DisplayFlags {
    /// The colours to draw in: auto, dark, light, high-contrast or color-blind
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true)]
    pub(crate) theme: Option<Palette>,
    /// How Life is drawn in the terminal's own pixels: auto, off, kitty or sixel
    #[arg(
        long,
        global = true,
        ignore_case = true,
        hide_possible_values = true,
        value_name = "HOW"
    )]
    pub(crate) graphics: Option<GraphicsMode>,
    /// Draw with ASCII only, for fonts without blocks or braille
    #[arg(long, global = true)]
    pub(crate) ascii: bool,
    /// Leave out animations that the games do not need
    #[arg(long, global = true)]
    pub(crate) less_motion: bool,
}
