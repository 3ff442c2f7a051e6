//! An animation that loops for ever. Each frame is written as it comes.

use std::borrow::Cow;
use std::io::{self, Write};

use super::GIF_FRAME_TIME;
use crate::terminal::graphics::Image;

pub(crate) struct Gif<W: Write>(gif::Encoder<W>);

impl<W: Write> Gif<W> {
    /// Every later frame has the size and the palette of the first.
    pub(crate) fn starting_with(first: &Image, output: W) -> io::Result<Self> {
        let palette = first.palette.as_flattened();
        let mut encoder =
            gif::Encoder::new(output, side(first.width)?, side(first.height)?, palette)
                .map_err(gif_error)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(gif_error)?;
        let mut gif = Self(encoder);
        gif.add(first)?;
        Ok(gif)
    }

    pub(crate) fn add(&mut self, image: &Image) -> io::Result<()> {
        let frame = gif::Frame {
            width: side(image.width)?,
            height: side(image.height)?,
            delay: (GIF_FRAME_TIME.as_millis() / 10) as u16,
            buffer: Cow::Borrowed(&image.pixels),
            ..gif::Frame::default()
        };
        self.0.write_frame(&frame).map_err(gif_error)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.0.into_inner().map(drop).map_err(gif_error)
    }
}

fn side(pixels: usize) -> io::Result<u16> {
    u16::try_from(pixels).map_err(io::Error::other)
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
