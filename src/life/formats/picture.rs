//! Pictures: PNG and animated GIF from indexed pixels, and a plain drawing of a board in those.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use crate::life::rules::{Board, DotArea, Region};

/// Red, green and blue.
pub(crate) type Color = [u8; 3];

/// A place in a palette for each pixel, row by row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Picture {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<u8>,
}

/// The palette has at most 256 colours.
pub(crate) fn write_png(
    output: impl Write,
    picture: &Picture,
    palette: &[Color],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    let mut writer = encoder.write_header().map_err(png_error)?;
    writer
        .write_image_data(&picture.pixels)
        .map_err(png_error)?;
    writer.finish().map_err(png_error)
}

fn png_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

/// An animation that loops for ever. Each frame is written as it comes.
pub(crate) struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    sides: (u16, u16),
}

impl<W: Write> Gif<W> {
    pub(crate) fn new(
        output: W,
        width: usize,
        height: usize,
        palette: &[Color],
    ) -> io::Result<Self> {
        let side = |pixels: usize| u16::try_from(pixels).map_err(io::Error::other);
        let sides = (side(width)?, side(height)?);
        let mut encoder = gif::Encoder::new(output, sides.0, sides.1, palette.as_flattened())
            .map_err(gif_error)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(gif_error)?;
        Ok(Self { encoder, sides })
    }

    /// Browsers slow down a frame that is shown for under 20 ms, so none is.
    pub(crate) fn frame(&mut self, pixels: &[u8], delay: Duration) -> io::Result<()> {
        let frame = gif::Frame {
            width: self.sides.0,
            height: self.sides.1,
            delay: (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16,
            buffer: Cow::Borrowed(pixels),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_error)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(gif_error)
    }
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// How a region of a board becomes pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Framing {
    viewport: DotArea,
    /// The side of a dot, in pixels.
    zoom: usize,
}

impl Framing {
    const MAX_ZOOM: u64 = 8;
    const EMPTY: Color = [0x11, 0x14, 0x1B];
    const ALIVE: Color = [0x7E, 0xE7, 0x87];
    const DYING: Color = [0xFF, 0x9E, 0x4A];
    const NEARLY_GONE: Color = [0x4A, 0x24, 0x5E];

    /// The largest cells at which `region` has at most `max_side` pixels each way.
    pub(crate) fn new(region: Region, max_side: usize) -> Self {
        let (longest, max_side) = (region.width.max(region.height).max(1), max_side as u64);
        // Dots start at multiples of the scale, so a region may touch one more than it would fill.
        let scale = if longest <= max_side {
            1
        } else {
            longest.div_ceil(max_side - 1)
        };
        let dot = |cell: i64| cell.div_euclid(scale as i64);
        let count = |first: i64, end: i64| (dot(end - 1) - dot(first) + 1).max(1) as usize;
        Self {
            viewport: DotArea {
                first: (dot(region.x), dot(region.y)),
                columns: count(region.x, region.right()),
                rows: count(region.y, region.bottom()),
                scale,
            },
            zoom: (max_side / longest).clamp(1, Self::MAX_ZOOM) as usize,
        }
    }

    /// The picture's width and height.
    pub(crate) fn sides(self) -> (usize, usize) {
        (
            self.viewport.columns * self.zoom,
            self.viewport.rows * self.zoom,
        )
    }

    /// A colour for each of so many `states`, or for each density if a pixel is many cells.
    pub(crate) fn palette(self, states: u16) -> Vec<Color> {
        let blend = |from: Color, to: Color, part: f64| -> Color {
            std::array::from_fn(|index| {
                (f64::from(from[index]) * (1.0 - part) + f64::from(to[index]) * part) as u8
            })
        };
        if self.viewport.scale > 1 {
            // Even the thinnest dot must stand out from an empty one.
            let shade = |share: u8| {
                blend(
                    Self::EMPTY,
                    Self::ALIVE,
                    (0.4 + f64::from(share) / 128.0).min(1.0),
                )
            };
            return std::iter::once(Self::EMPTY)
                .chain((1..=u8::MAX).map(shade))
                .collect();
        }
        let last = f64::from(states.saturating_sub(3).max(1));
        let dying =
            (0..states - 2).map(|age| blend(Self::DYING, Self::NEARLY_GONE, f64::from(age) / last));
        [Self::EMPTY, Self::ALIVE]
            .into_iter()
            .chain(dying)
            .collect()
    }

    pub(crate) fn draw(self, board: &Board) -> Picture {
        let (width, height) = self.sides();
        let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
        for dots in board.sample(self.viewport).chunks(self.viewport.columns) {
            let start = pixels.len();
            pixels.extend(
                dots.iter()
                    .flat_map(|&dot| std::iter::repeat_n(dot, self.zoom)),
            );
            (1..self.zoom).for_each(|_| pixels.extend_from_within(start..start + width));
        }
        Picture {
            width,
            height,
            pixels,
        }
    }
}
