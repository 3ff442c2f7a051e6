//! An image in up to 255 colours, and its PNG.

use std::io::{self, Write};
use std::sync::Arc;

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// A clone shares the pixels.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Image {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// A place in the palette for each pixel, row by row.
    pub(crate) pixels: Arc<Vec<u8>>,
    pub(crate) palette: Vec<Rgb>,
}

impl Image {
    /// The pixel that has no colour.
    pub(super) const TRANSPARENT: u8 = u8::MAX;

    pub(super) fn erase(&mut self, left: usize, top: usize, width: usize, height: usize) {
        let rows = Arc::make_mut(&mut self.pixels).chunks_mut(self.width.max(1));
        for row in rows.skip(top).take(height) {
            row[left..left + width].fill(Self::TRANSPARENT);
        }
    }

    /// The same picture in another size, by its nearest pixels.
    pub(super) fn resized(self, width: usize, height: usize) -> Self {
        if (width, height) == (self.width, self.height) {
            return self;
        }
        let columns: Vec<usize> = (0..width).map(|x| x * self.width / width).collect();
        let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
        for y in 0..height {
            let row = &self.pixels[y * self.height / height * self.width..];
            pixels.extend(columns.iter().map(|&x| row[x]));
        }
        Self {
            width,
            height,
            pixels: Arc::new(pixels),
            palette: self.palette,
        }
    }

    pub(crate) fn write_png(
        &self,
        output: impl Write,
        compression: png::Compression,
    ) -> io::Result<()> {
        let mut encoder = png::Encoder::new(output, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_compression(compression);
        encoder.set_filter(png::Filter::Up);
        let mut palette = self.palette.clone();
        if memchr::memchr(Self::TRANSPARENT, &self.pixels).is_some() {
            palette.resize(256, [0; 3]);
            let mut opacity: Vec<u8> = vec![u8::MAX; 256];
            opacity[usize::from(Self::TRANSPARENT)] = 0;
            encoder.set_trns(opacity);
        }
        encoder.set_palette(palette.into_flattened());
        let mut writer = encoder.write_header().map_err(png_error)?;
        writer.write_image_data(&self.pixels).map_err(png_error)?;
        writer.finish().map_err(png_error)
    }
}

fn png_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
