//! The donut on screen.

mod glyphs;
mod preview;
#[cfg(test)]
mod tests;

pub(super) use glyphs::DonutGlyphs;
pub(super) use preview::for_menu;
