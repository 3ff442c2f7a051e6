//! Pattern files: reading any of them, placing what they hold on a board, and writing a board.

pub(super) mod apgcode;
pub(super) mod board;
mod coordinates;
mod detect;
mod file_type;
mod hensel;
mod macrocell;
pub(super) mod picture;
mod placement;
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
use std::ops::Range;
use std::str::FromStr;

use super::rules::quadtree::Quadtree;
use super::rules::{Automaton, Region, Rule, Size, Topology, bits};
use crate::text::{Decoder, InputError, InputErrorKind, Lines, printable, read_pasted};
use detect::Format;
pub(super) use file_type::FileType;
use placement::Placement;
use rows::Rows;
use rule::RuleSpec;
pub(super) use unpack::check_length;
pub use write::Notation;
pub(super) use write::{BoardFormat, push_row};

/// The longest side of a pattern for the plane.
const MAX_PLANE_SIDE: usize = 1 << (usize::BITS - 2);

/// The most lines of comments that are kept, and the most characters of each.
const MAX_NOTES: usize = 500;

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
    /// The live cells, and under a Generations rule the bits of the dying cells' countdowns.
    layers: Vec<Rows>,
    /// The same for a macrocell file, which has these in place of rows.
    trees: Vec<Quadtree>,
    /// The width and height that the cells need.
    needed: (usize, usize),
    /// Whether it is for the public API, which knows only a [`Rule`] and a torus.
    is_public: bool,
    placement: Placement,
    spec: Option<RuleSpec>,
    generation: u64,
    /// The width and height that the file states or draws, which may be more than the cells need.
    stated: (usize, usize),
    warnings: Vec<String>,
    name: Option<String>,
    notes: Vec<String>,
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, macrocell or a batch board, gzipped or not, in
    /// UTF-8 or UTF-16. The content tells which it is. A title, a code fence, quoting or an indent
    /// is ignored.
    ///
    /// # Errors
    /// If the source fails, or holds something malformed, cut short or unsupported, a rule that is
    /// not a [`Rule`], or a pattern that is larger than any torus.
    pub fn read(source: impl BufRead) -> Result<Self, InputError> {
        Self {
            is_public: true,
            ..Self::default()
        }
        .read_from(source)
    }

    /// The same for any rule that we run, and any size that the plane holds.
    pub(crate) fn read_any(source: impl BufRead) -> Result<Self, InputError> {
        Self::default().read_from(source)
    }

    fn read_from(self, source: impl BufRead) -> Result<Self, InputError> {
        let mut unpacked = unpack::Unpacked::open(source)?;
        let text = Decoder::new(&mut unpacked);
        let pattern = read_pasted(text, detect::SHAPE, |text| self.read_bare(text))?;
        unpacked.finish()?;
        Ok(pattern)
    }

    fn read_bare(self, text: &mut dyn BufRead) -> Result<Self, InputError> {
        let mut head: Vec<u8> = Vec::new();
        let mut start = text.take(detect::HEAD_BYTES as u64);
        start.read_to_end(&mut head).map_err(unpack::read_error)?;
        let text = head.as_slice().chain(text);
        match Format::of(&head)? {
            Format::Rle => rle::read(text, self),
            Format::Plaintext => plaintext::read(Lines::decoded(text), self),
            Format::Life105 => coordinates::read_blocks(Lines::decoded(text), self),
            Format::Life106 => coordinates::read_cells(Lines::decoded(text), self),
            Format::Macrocell => macrocell::read(Lines::decoded(text), self),
            Format::Board => board::read(Lines::decoded(text), &head, self),
        }
    }

    /// What the file holds that was not used.
    pub(super) fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What the file calls the pattern.
    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file's comments for people, line by line. They are safe to show.
    pub(super) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Keeps what a comment, with its `#` or `!`, says to people.
    fn add_comment(&mut self, comment: &str) {
        let comment = comment.trim();
        let is_tagged = |tag: &str| {
            let rest = comment
                .get(tag.len()..)
                .filter(|_| comment[..tag.len()].eq_ignore_ascii_case(tag));
            rest.filter(|rest| {
                tag.starts_with('!') || rest.is_empty() || rest.starts_with([' ', '\t'])
            })
        };
        let text = |rest: &str| printable(&rest.trim().chars().take(MAX_NOTES).collect::<String>());
        if let Some(name) = ["#N", "!Name:"].into_iter().find_map(is_tagged) {
            self.name = self
                .name
                .take()
                .or(Some(text(name)).filter(|name| !name.is_empty()));
        } else if let Some(note) = ["#C", "#D", "#O", "#", "!"].into_iter().find_map(is_tagged)
            && self.notes.len() < MAX_NOTES
        {
            self.notes.push(text(note));
        }
    }

    /// The rule that the file names.
    pub fn rule(&self) -> Option<Rule> {
        self.automaton()?.as_rule()
    }

    /// The rule that the file names, of whatever family.
    pub(super) fn automaton(&self) -> Option<Automaton> {
        self.spec.map(|spec| spec.rule)
    }

    /// The torus that the file names, or 23×23 for a batch board that fits it.
    pub fn size(&self) -> Option<Size> {
        match self.placement {
            Placement::TopLeft(size) => Some(size),
            _ => self.spec?.size,
        }
    }

    /// The torus that the file names; or the plane, for macrocell and for what no torus holds.
    pub(super) fn topology(&self) -> Option<Topology> {
        let (width, height) = self.extent();
        let needs_plane = !self.trees.is_empty() || width.max(height) > Size::MAX_SIDE;
        (self.size().map(Topology::Torus)).or(needs_plane.then_some(Topology::Plane))
    }

    /// The pattern's own width and height.
    pub(super) fn extent(&self) -> (usize, usize) {
        (
            self.needed.0.max(self.stated.0),
            self.needed.1.max(self.stated.1),
        )
    }

    fn set_rule(&mut self, written: &str) -> Result<(), InputError> {
        let spec: RuleSpec = written.parse()?;
        if self.is_public {
            spec.rule.to_rule()?;
        }
        self.spec = Some(spec);
        Ok(())
    }

    fn max_side(&self) -> usize {
        if self.is_public {
            Size::MAX_SIDE
        } else {
            MAX_PLANE_SIDE
        }
    }

    #[inline]
    fn check_sides(&self, (width, height): (usize, usize)) -> Result<(), InputError> {
        let limit = self.max_side();
        if width.max(height) > limit {
            return Err(too_large(width > limit, limit));
        }
        Ok(())
    }

    /// Sets `cells` in row `y` of a layer. The row is not above any that was filled before.
    #[inline]
    fn fill(&mut self, layer: usize, y: usize, cells: Range<usize>) -> Result<(), InputError> {
        self.layer(layer, (cells.end, y + 1))?.fill(y, cells)
    }

    /// Sets the live `cells` of a word that starts at `x` in row `y`, within the largest torus.
    fn fill_word(&mut self, y: usize, x: usize, cells: u64) -> Result<(), InputError> {
        if let Some(extent) = bits::extent(&[cells]) {
            let width = x + extent.end;
            let row = self.layer(0, (width, y + 1))?.row(y, width)?;
            bits::overlay(row, x, &[cells], 0..extent.end);
        }
        Ok(())
    }

    /// A layer in which cells are about to be set, as far as `reach` from the corner.
    #[inline]
    fn layer(&mut self, layer: usize, reach: (usize, usize)) -> Result<&mut Rows, InputError> {
        self.needed = (self.needed.0.max(reach.0), self.needed.1.max(reach.1));
        self.check_sides(self.needed)?;
        if layer >= self.layers.len() {
            self.layers.resize_with(layer + 1, Rows::default);
        }
        Ok(&mut self.layers[layer])
    }

    fn set_trees(&mut self, trees: Vec<Quadtree>) -> Result<(), InputError> {
        let bounds = trees
            .iter()
            .filter_map(Quadtree::bounds)
            .reduce(Region::union);
        let bounds = bounds.unwrap_or_default();
        let side = |cells: u64| usize::try_from(cells).unwrap_or(usize::MAX);
        self.needed = (side(bounds.width), side(bounds.height));
        (self.trees, self.placement) = (trees, Placement::At(bounds.x, bounds.y));
        self.check_sides(self.needed)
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

#[cold]
fn too_large(is_too_wide: bool, limit: usize) -> InputError {
    let way = if is_too_wide { "wider" } else { "taller" };
    over_limit(format!(
        "the pattern is {way} than the limit of {limit} cells"
    ))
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
