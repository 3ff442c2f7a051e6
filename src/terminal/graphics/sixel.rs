//! Sixels: an image in bands of six rows, each band colour by colour, run-length encoded.

use std::io::{self, Write};
use std::ops::Range;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use ratatui::layout::{Rect, Size};

use super::Image;

const BAND: usize = 6;
/// xterm cuts off a larger image, so a picture is sent in tiles.
const MAX_SIDE: usize = 1000;

/// `image` has `character` pixels for each character of `area`.
pub(super) fn write(
    bytes: &mut Vec<u8>,
    image: &Image,
    area: Rect,
    character: Size,
) -> io::Result<()> {
    let width = usize::from(character.width);
    let height = usize::from(character.height);
    let tile_columns = (MAX_SIDE / width).max(1);
    let tile_rows = (MAX_SIDE / height).max(1);
    for row in (0..usize::from(area.height)).step_by(tile_rows) {
        for column in (0..usize::from(area.width)).step_by(tile_columns) {
            let across = column * width..image.width.min((column + tile_columns) * width);
            let down = row * height..image.height.min((row + tile_rows) * height);
            queue!(bytes, MoveTo(area.x + column as u16, area.y + row as u16))?;
            write_tile(bytes, image, across, down)?;
        }
    }
    Ok(())
}

fn write_tile(
    bytes: &mut Vec<u8>,
    image: &Image,
    across: Range<usize>,
    down: Range<usize>,
) -> io::Result<()> {
    let mut passes: Vec<Pass> = vec![Pass::default(); 256];
    let mut is_used = [false; 256];
    let mut columns: Vec<u64> = vec![0; across.len()];
    let mut bands: Vec<u8> = Vec::new();
    for top in down.clone().step_by(BAND) {
        // Each column's pixels, a byte each, so that a run of like columns is found at once.
        columns.fill(u64::MAX);
        for y in (top..down.end.min(top + BAND)).rev() {
            let row = &image.pixels[y * image.width..][across.clone()];
            for (column, &pixel) in columns.iter_mut().zip(row) {
                *column = *column << 8 | u64::from(pixel);
            }
        }
        split_by_color(&columns, &mut passes);
        if top > down.start {
            bands.push(b'-');
        }
        for (color, pass) in passes
            .iter_mut()
            .enumerate()
            .filter(|(_, pass)| pass.end > 0)
        {
            is_used[color] = true;
            bands.push(b'#');
            push_number(&mut bands, color);
            pass.finish(&mut bands);
            bands.push(b'$');
        }
    }
    // The second parameter leaves the pixels that are not set as they are.
    write!(bytes, "\x1bP0;1q\"1;1;{};{}", across.len(), down.len())?;
    for (index, color) in image
        .palette
        .iter()
        .enumerate()
        .filter(|&(index, _)| is_used[index])
    {
        let [red, green, blue] = color.map(|level| (u32::from(level) * 100 + 127) / 255);
        write!(bytes, "#{index};2;{red};{green};{blue}")?;
    }
    bytes.append(&mut bands);
    bytes.extend_from_slice(b"\x1b\\");
    Ok(())
}

fn split_by_color(columns: &[u64], passes: &mut [Pass]) {
    let mut x: usize = 0;
    for run in columns.chunk_by(|one, next| one == next) {
        let pixels = run[0].to_le_bytes();
        let mut left: u8 = (1 << BAND) - 1;
        while left != 0 {
            let color = pixels[left.trailing_zeros() as usize];
            let rows = (0..BAND).fold(0, |rows, row| rows | u8::from(pixels[row] == color) << row);
            left &= !rows;
            if color != Image::TRANSPARENT {
                passes[usize::from(color)].add(x, run.len(), rows);
            }
        }
        x += run.len();
    }
}

/// One colour's way across a band.
#[derive(Clone, Default)]
struct Pass {
    text: Vec<u8>,
    /// The run that is not yet in `text`: its rows as bits, and its length.
    rows: u8,
    length: usize,
    /// The column after that run.
    end: usize,
}

impl Pass {
    fn add(&mut self, x: usize, length: usize, rows: u8) {
        if x > self.end || rows != self.rows {
            push_run(&mut self.text, self.rows, self.length);
            push_run(&mut self.text, 0, x - self.end);
            self.rows = rows;
            self.length = 0;
        }
        self.length += length;
        self.end = x + length;
    }

    fn finish(&mut self, bytes: &mut Vec<u8>) {
        bytes.append(&mut self.text);
        push_run(bytes, self.rows, self.length);
        self.length = 0;
        self.end = 0;
    }
}

fn push_run(bytes: &mut Vec<u8>, rows: u8, length: usize) {
    let sixel = b'?' + rows;
    if length > 3 {
        bytes.push(b'!');
        push_number(bytes, length);
        bytes.push(sixel);
    } else {
        bytes.extend(std::iter::repeat_n(sixel, length));
    }
}

/// A frame has tens of thousands of numbers, which `write!` would take milliseconds over.
fn push_number(bytes: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(bytes, number / 10);
    }
    bytes.push(b'0' + (number % 10) as u8);
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use rand::RngExt;

    use super::*;

    /// The pixels that a terminal would set, as places in the palette.
    fn decode(tile: &str, width: usize, height: usize) -> Vec<u8> {
        let mut pixels = vec![Image::TRANSPARENT; width * height];
        let (mut x, mut top, mut color, mut repeat) = (0, 0, 0, 1);
        let mut rest = tile
            .split_once('q')
            .unwrap()
            .1
            .split_once('\x1b')
            .unwrap()
            .0;
        while let Some(mark) = rest.chars().next() {
            let after = rest[1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
            let number = rest[1..rest.len() - after.len()]
                .split(';')
                .next()
                .unwrap()
                .parse::<usize>();
            match mark {
                '"' => {}
                '#' => color = number.unwrap() as u8,
                '!' => repeat = number.unwrap(),
                '$' => x = 0,
                '-' => (x, top) = (0, top + 6),
                sixel => {
                    for row in (0..6).filter(|row| (sixel as u8 - b'?') >> row & 1 == 1) {
                        pixels[(top + row) * width + x..][..repeat].fill(color);
                    }
                    x += std::mem::replace(&mut repeat, 1);
                }
            }
            rest = after;
        }
        pixels
    }

    #[test]
    fn every_pixel_comes_back_from_its_tile() {
        let rng = &mut crate::rng::seeded(1);
        let mut pixels = Vec::new();
        while pixels.len() < 1100 * 19 {
            let color = [0, 0, 1, 200, Image::TRANSPARENT][rng.random_range(0..5)];
            pixels.extend(vec![color; rng.random_range(1..30)]);
        }
        pixels.truncate(1100 * 19);
        let image = Image {
            width: 1100,
            height: 19,
            pixels: Arc::new(pixels),
            palette: vec![[255, 0, 51]; 201],
        };
        let mut bytes = Vec::new();
        write(
            &mut bytes,
            &image,
            Rect::new(0, 2, 110, 1),
            Size::new(10, 19),
        )
        .unwrap();

        let text = String::from_utf8(bytes).unwrap();
        let (left, right) = text.split_once("\x1b[3;101H").unwrap();
        assert!(left.contains("#200;2;100;0;20") && !left.contains("#7;"));
        let (left, right) = (decode(left, 1000, 19), decode(right, 100, 19));
        let rows = left.chunks(1000).zip(right.chunks(100));
        assert!(
            rows.flat_map(|(left, right)| left.iter().chain(right))
                .eq(image.pixels.iter())
        );
    }
}
