//! Pattern files: reading any of them, placing what they hold on a torus, and writing a board.

pub(super) mod board;
mod coordinates;
mod detect;
mod plaintext;
mod rle;
mod rows;
pub(super) mod rule;
#[cfg(test)]
mod tests;
mod unpack;
mod write;

use std::fmt::Display;
use std::io::{BufRead, Read};
use std::str::FromStr;

use super::formats::rule::RuleSpec;
use super::rules::grid::{Area, Grid};
use super::{Rule, Size, Torus};
use crate::text::{Decoder, InputError, InputErrorKind, Lines};
use detect::Format;
use rows::Rows;
pub(super) use unpack::check_length;
pub use write::Notation;
pub(super) use write::push_row;

/// The empty cells on every side of a pattern that has no torus of its own.
const MARGIN: usize = 100;

/// The most lines of a drawn board, or of comments before RLE.
const MAX_LINES: usize = 1_000_000;

/// Cells as a file gives them, with whatever it says of their rule, their torus and their place.
///
/// ```
/// use trojka::life::Pattern;
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let mut torus = glider.place(Some("20x20".parse()?), None)?;
/// let start = torus.clone();
/// torus.advance(4);
/// assert!(start.is_alive(10, 9) && torus.is_alive(11, 10));
/// # Ok::<(), trojka::InputError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    rows: Rows,
    placement: Placement,
    spec: Option<RuleSpec>,
    generation: u64,
}

/// Where a pattern's top-left cell goes.
#[derive(Debug, Clone, Copy, Default)]
enum Placement {
    #[default]
    Centred,
    /// In Golly's coordinates, which count from the torus's centre.
    At(i64, i64),
    TopLeft,
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06 or a batch board, gzipped or not, in UTF-8 or
    /// UTF-16. The content tells which it is.
    ///
    /// # Errors
    /// If the source fails, or holds something malformed, cut short, too large or unsupported.
    pub fn read(source: impl BufRead) -> Result<Self, InputError> {
        let mut unpacked = unpack::Unpacked::open(source)?;
        let mut text = Decoder::new(&mut unpacked);
        let mut head: Vec<u8> = Vec::new();
        let mut start = (&mut text).take(detect::HEAD_BYTES as u64);
        start.read_to_end(&mut head).map_err(unpack::read_error)?;

        let text = head.as_slice().chain(text);
        let pattern = match Format::of(&head)? {
            Format::Rle => rle::read(text),
            Format::Plaintext => plaintext::read(Lines::decoded(text)),
            Format::Life105 => coordinates::read_blocks(Lines::decoded(text)),
            Format::Life106 => coordinates::read_cells(Lines::decoded(text)),
            Format::Board => board::read(Lines::decoded(text)),
        }?;
        unpacked.finish()?;
        Ok(pattern)
    }

    /// Puts the pattern on a torus as Golly would. A `size` or a `rule` overrides the file's own.
    /// With no size from either, the torus has 100 empty cells on every side of the pattern.
    ///
    /// # Errors
    /// If the pattern is larger than the torus, or the torus larger than memory.
    pub fn place(&self, size: Option<Size>, rule: Option<Rule>) -> Result<Torus, InputError> {
        let (width, height) = self.extent();
        let roomy = Size::nearest(width + 2 * MARGIN, height + 2 * MARGIN);
        let size = size.or(self.size()).unwrap_or(roomy);
        Torus::check_room(width, height, size)?;
        size.check_memory()?;
        Ok(self.place_unchecked(size, rule.or(self.rule()).unwrap_or_default()))
    }

    /// Places the pattern on a torus that is known to have room for it.
    pub(super) fn place_unchecked(&self, size: Size, rule: Rule) -> Torus {
        let Area { x, y, .. } = self.area_on(size);
        let mut torus = Torus::new(size, rule);
        torus.generation = self.generation;
        torus.cells.overlay(x, y, self.rows.iter());
        torus
    }

    /// The rule that the file names.
    pub fn rule(&self) -> Option<Rule> {
        self.spec.map(|spec| spec.rule)
    }

    /// The torus that the file names, or 23×23 for a batch board.
    pub fn size(&self) -> Option<Size> {
        match self.placement {
            Placement::TopLeft => Some(Size::CLASSIC),
            _ => self.spec?.size,
        }
    }

    /// The pattern's own width and height.
    pub(super) fn extent(&self) -> (usize, usize) {
        (self.rows.width(), self.rows.height())
    }

    /// The cells that the pattern covers on a torus of `size`.
    pub(super) fn area_on(&self, size: Size) -> Area {
        let (width, height) = self.extent();
        let centre = Area::from(size).centre(size);
        let (x, y) = match self.placement {
            Placement::Centred => return Area::around(centre, width, height, size),
            Placement::At(x, y) => {
                let (x, y) = size.wrap(x, y);
                size.wrap((x + centre.0) as i64, (y + centre.1) as i64)
            }
            Placement::TopLeft => (0, 0),
        };
        Area::new(x, y, width, height)
    }

    /// The cells alone.
    pub(super) fn to_grid(&self) -> Grid {
        let mut grid = Grid::new(self.rows.width(), self.rows.height());
        grid.overlay(0, 0, self.rows.iter());
        grid
    }
}

impl FromStr for Pattern {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::read(text.as_bytes())
    }
}

/// Refuses endless empty lines or comments, which would be long in reaching the limit on bytes.
pub(super) fn check_line_number(number: usize) -> Result<(), InputError> {
    if number > MAX_LINES {
        let cause = "the input has more than the limit of 1,000,000 lines";
        return Err(over_limit(cause).at_line(number));
    }
    Ok(())
}

/// Reads a whole number of any format, naming `what` was expected if it is not one.
fn number<T: FromStr>(written: &str, what: &str) -> Result<T, InputError> {
    written.trim().parse().map_err(|_| {
        let found = crate::text::quote(written.trim());
        InputError::new(format!("found {found}, expected {what}"))
    })
}

fn over_limit(cause: impl Display) -> InputError {
    InputError::new(cause).with_kind(InputErrorKind::Limit)
}

fn unsupported(cause: impl Display) -> InputError {
    InputError::new(cause).with_kind(InputErrorKind::Unsupported)
}

fn cut_short(sign: &str) -> InputError {
    InputError::new(format!("the pattern is cut short: {sign}"))
        .with_kind(InputErrorKind::UnexpectedEnd)
}
