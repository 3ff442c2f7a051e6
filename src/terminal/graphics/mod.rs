//! Pictures in the terminal's own pixels, by kitty's graphics protocol or as sixels.
//!
//! A screen leaves [`PLACEHOLDER`]s where its picture goes. Whatever is then drawn over them is cut
//! out of the picture, so text and dialogs are in front under either protocol.

mod image;
mod kitty;
mod pacing;
mod pictures;
mod query;
mod sixel;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

pub(crate) use image::{Image, Rgb};
pub(super) use kitty::delete_if_sent;
pub(super) use pictures::Pictures;
pub(crate) use query::Answer;

/// The symbol of a character through which the picture shows. It is sent as a blank.
pub(crate) const PLACEHOLDER: &str = "\u{10eeee}";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum GraphicsMode {
    /// What the terminal says that it has
    #[default]
    Auto,
    Off,
    Kitty,
    Sixel,
}

/// What a screen needs to know to draw a picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Graphics {
    /// The pixels that a picture has for each character.
    pub(crate) character: Size,
    /// The rows that a picture may cover. A sixel in the last row would scroll the screen.
    pub(crate) rows: u16,
}

/// An image that fills an area of characters.
#[derive(Debug, Clone)]
pub(crate) struct Picture {
    pub(crate) area: Rect,
    pub(crate) image: Image,
}

/// A picture in a finished frame.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Placement {
    area: Rect,
    /// For each character of the area, row by row, whether something is in front of the picture.
    covered: Vec<bool>,
    image: Image,
}

impl Picture {
    pub(super) fn placed_in(self, buffer: &Buffer) -> Placement {
        let is_covered = |place| {
            buffer
                .cell(place)
                .is_none_or(|cell| cell.symbol() != PLACEHOLDER)
        };
        Placement {
            covered: self.area.positions().map(is_covered).collect(),
            area: self.area,
            image: self.image,
        }
    }
}

impl Placement {
    /// The image, transparent wherever it is covered.
    fn visible_image(&self) -> Image {
        let mut image = self.image.clone();
        let columns = usize::from(self.area.width);
        let width = image.width / columns.max(1);
        let height = image.height / usize::from(self.area.height).max(1);
        for (index, _) in self
            .covered
            .iter()
            .enumerate()
            .filter(|(_, covered)| **covered)
        {
            image.erase(
                index % columns * width,
                index / columns * height,
                width,
                height,
            );
        }
        image
    }
}
