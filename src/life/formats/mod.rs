//! Pattern files: reading any of them, placing what they hold on a torus, and writing a board.

pub(super) mod board;
mod coordinates;
mod detect;
mod file_type;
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
use crate::text::{Decoder, InputError, InputErrorKind, Lines, read_pasted};
use detect::Format;
pub(super) use file_type::FileType;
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
    /// The width and height that the file states or draws, which may be more than the cells need.
    stated: (usize, usize),
    warnings: Vec<String>,
}

/// Where a pattern's top-left cell goes.
#[derive(Debug, Clone, Copy, Default)]
enum Placement {
    #[default]
    Centred,
    /// In Golly's coordinates, which count from the torus's centre.
    At(i64, i64),
    /// On the torus of this size, unless another is asked for.
    TopLeft(Size),
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06 or a batch board, gzipped or not, in UTF-8 or
    /// UTF-16. The content tells which it is. A title, a code fence, quoting or an indent is ignored.
    ///
    /// # Errors
    /// If the source fails, or holds something malformed, cut short, too large or unsupported.
    pub fn read(source: impl BufRead) -> Result<Self, InputError> {
        let mut unpacked = unpack::Unpacked::open(source)?;
        let pattern = read_pasted(Decoder::new(&mut unpacked), detect::SHAPE, Self::read_bare)?;
        unpacked.finish()?;
        Ok(pattern)
    }

    fn read_bare(text: &mut dyn BufRead) -> Result<Self, InputError> {
        let mut head: Vec<u8> = Vec::new();
        let mut start = text.take(detect::HEAD_BYTES as u64);
        start.read_to_end(&mut head).map_err(unpack::read_error)?;
        let text = head.as_slice().chain(text);
        match Format::of(&head)? {
            Format::Rle => rle::read(text),
            Format::Plaintext => plaintext::read(Lines::decoded(text)),
            Format::Life105 => coordinates::read_blocks(Lines::decoded(text)),
            Format::Life106 => coordinates::read_cells(Lines::decoded(text)),
            Format::Board => board::read(Lines::decoded(text), &head),
        }
    }

    /// Puts the pattern on a torus as Golly would. A `size` or a `rule` overrides the file's own.
    /// With no size from either, the pattern is centred, with 100 empty cells on every side.
    ///
    /// # Errors
    /// If the pattern is larger than the torus, or the torus larger than memory.
    pub fn place(&self, size: Option<Size>, rule: Option<Rule>) -> Result<Torus, InputError> {
        let (width, height) = self.extent();
        let roomy = Size::nearest(width + 2 * MARGIN, height + 2 * MARGIN);
        let given = size.or(self.size());
        let size = given.unwrap_or(roomy);
        self.check_room(size)?;
        size.check_memory()?;
        let placement = given.map_or(Placement::Centred, |_| self.placement);
        Ok(self.place_as(placement, size, rule.or(self.rule()).unwrap_or_default()))
    }

    /// Only the cells count: a header may overstate their size.
    pub(super) fn check_room(&self, size: Size) -> Result<(), InputError> {
        Torus::check_room(self.rows.width(), self.rows.height(), size)
    }

    /// Without its coordinates, which mean nothing on a torus that we choose.
    pub(super) fn centred(self) -> Self {
        Self {
            placement: Placement::Centred,
            ..self
        }
    }

    /// What the file holds that was not used.
    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Places the pattern on a torus that is known to have room for it.
    pub(super) fn place_unchecked(&self, size: Size, rule: Rule) -> Torus {
        self.place_as(self.placement, size, rule)
    }

    fn place_as(&self, placement: Placement, size: Size, rule: Rule) -> Torus {
        let Area { x, y, .. } = self.area_as(placement, size);
        let mut torus = Torus::new(size, rule);
        torus.generation = self.generation;
        torus.cells.overlay(x, y, self.rows.iter());
        torus
    }

    /// The rule that the file names.
    pub fn rule(&self) -> Option<Rule> {
        self.spec.map(|spec| spec.rule)
    }

    /// The torus that the file names, or 23×23 for a batch board that fits it.
    pub fn size(&self) -> Option<Size> {
        match self.placement {
            Placement::TopLeft(size) => Some(size),
            _ => self.spec?.size,
        }
    }

    /// The pattern's own width and height.
    pub(super) fn extent(&self) -> (usize, usize) {
        let (width, height) = self.stated;
        (self.rows.width().max(width), self.rows.height().max(height))
    }

    /// The cells that the pattern covers on a torus of `size`.
    pub(super) fn area_on(&self, size: Size) -> Area {
        self.area_as(self.placement, size)
    }

    fn area_as(&self, placement: Placement, size: Size) -> Area {
        let (width, height) = self.extent();
        let is_overstated = width > size.width() || height > size.height();
        let centre = Area::from(size).centre(size);
        let (x, y) = match placement {
            // As in Golly.
            Placement::Centred if is_overstated => (0, 0),
            Placement::Centred => return Area::around(centre, width, height, size),
            Placement::At(x, y) => {
                let (x, y) = size.wrap(x, y);
                size.wrap((x + centre.0) as i64, (y + centre.1) as i64)
            }
            Placement::TopLeft(_) => (0, 0),
        };
        Area::new(x, y, width, height).within(size)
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
