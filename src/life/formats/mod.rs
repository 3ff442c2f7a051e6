//! Pattern files: reading any of them, placing what they hold on a board, and writing a board.

pub(super) mod apgcode;
pub(super) mod board;
mod comments;
mod coordinates;
mod detect;
mod file_type;
mod hensel;
mod losses;
mod macrocell;
mod placement;
mod plaintext;
mod post;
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
use super::rules::{BoardError, Region, Rule, Size, States, Topology, bits};
use crate::text::{Decoder, Excerpt, Head, InputError, InputErrorKind, Lines};
use apgcode::Claim;
pub use comments::Comments;
use detect::Format;
pub(super) use file_type::FileType;
use losses::Extra;
use placement::Placement;
use post::Post;
use rows::Rows;
pub(super) use unpack::check_length;
pub use write::Notation;
pub(super) use write::push_row;

/// The longest side of a pattern.
const MAX_SIDE: usize = 1 << (usize::BITS - 2);

const MAX_WARNINGS: usize = 10;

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
/// torus.advance(4)?;
/// assert!(start.is_alive(10, 9) && torus.is_alive(11, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Pattern {
    /// The cells, in the layers that [`States`] describes.
    layers: Vec<Rows>,
    /// The same for a macrocell file, which has these in place of rows.
    trees: Vec<Quadtree>,
    /// The width and height that the cells need.
    needed: (usize, usize),
    /// The width and height that the file states or draws, which may be more than the cells need.
    stated: (usize, usize),
    placement: Placement,
    /// The rule and the board that the file names. A refusal waits, since either may be replaced.
    rule: Option<Result<Rule, InputError>>,
    topology: Option<Result<Topology, InputError>>,
    /// Whether the rule ends in `History` or `Super`, whose further states only mark cells.
    has_marks: bool,
    /// Whether the file has literal states under B0, as version 0.1 wrote them.
    is_literal: bool,
    /// Of the cells that are dying.
    highest_state: usize,
    generation: u64,
    /// What an apgcode says of its cells.
    claim: Option<Claim>,
    comments: Comments,
    extras: Vec<Extra>,
    warnings: Vec<InputError>,
}

impl Pattern {
    /// Reads RLE, plaintext, Life 1.05, Life 1.06, macrocell, a batch board or an apgcode, gzipped or
    /// not, in UTF-8 or UTF-16. The content tells which it is. The pattern may be anywhere in a post.
    ///
    /// # Errors
    /// If the source fails, or holds something malformed, cut short or in another format. A rule or
    /// a board that we do not run is refused only by [`Pattern::place`], which can replace it.
    pub fn read(source: impl BufRead) -> Result<Self, InputError> {
        let mut unpacked = unpack::Unpacked::open(source)?;
        let mut text = Decoder::new(&mut unpacked);
        let pattern = match Head::read(&mut text)? {
            Head::Whole(post) => Self::read_post(&post)?,
            Head::Part(head) => Self::default().read_bare(&mut head.as_slice().chain(text))?,
        };
        unpacked.finish()?;
        Ok(pattern)
    }

    fn read_post(text: &str) -> Result<Self, InputError> {
        let Post {
            pattern: bytes,
            prose: [before, after],
            other_patterns,
        } = Post::read(text);
        let mut pattern = Self::default();
        for line in before {
            pattern.comments.add(line);
        }
        // In a batch board, a space is the empty cell.
        let excerpt = Excerpt::new(text, bytes, |text| {
            memchr::memchr(b'*', text.as_bytes()).is_none() || text.contains('.')
        });
        let locate = |error: InputError| excerpt.locate(error);
        let mut pattern = pattern
            .read_bare(&mut excerpt.text.as_bytes())
            .map_err(locate)?;
        pattern.warnings = pattern.warnings.into_iter().map(locate).collect();
        pattern.rule = pattern.rule.map(|rule| rule.map_err(locate));
        pattern.topology = pattern.topology.map(|topology| topology.map_err(locate));
        for line in after {
            pattern.comments.add(line);
        }
        for line in other_patterns {
            pattern.pass_over_pattern(line);
        }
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
            Format::Apgcode => apgcode::read(Lines::decoded(text), self),
        }
    }

    /// What the file holds that was not used, or lacks.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// The warnings, and one more if `rule` lacks a state that some cells have.
    pub(super) fn warnings_under(&self, rule: Rule) -> impl Iterator<Item = String> {
        let last = rule.states() - 1;
        let emptied = (self.highest_state > usize::from(last)).then(|| {
            format!("the last state of {rule} is {last}, so cells in later states are empty")
        });
        self.warnings.iter().map(ToString::to_string).chain(emptied)
    }

    /// What the file says to people.
    pub fn comments(&self) -> &Comments {
        &self.comments
    }

    /// The rule that the file names, if it is one that we run.
    pub fn rule(&self) -> Option<Rule> {
        self.rule.clone()?.ok()
    }

    /// The torus that the file names, or that it draws whole.
    pub fn size(&self) -> Option<Size> {
        self.topology.clone()?.ok()?.size()
    }

    /// The generation that the file names, or else 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The file's rule, or else Life.
    pub(super) fn own_rule(&self) -> Result<Rule, InputError> {
        self.rule.clone().unwrap_or(Ok(Rule::LIFE))
    }

    /// The file's board, or else the plane.
    pub(super) fn own_topology(&self) -> Result<Topology, InputError> {
        self.topology.clone().unwrap_or(Ok(Topology::Plane))
    }

    pub(super) fn claim(&self) -> Option<Claim> {
        self.claim
    }

    /// The pattern's own width and height.
    pub(super) fn extent(&self) -> (usize, usize) {
        (
            self.needed.0.max(self.stated.0),
            self.needed.1.max(self.stated.1),
        )
    }

    fn warn(&mut self, line: usize, cause: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(InputError::new(cause).at_line(line));
        }
    }

    fn note_extra(&mut self, extra: Extra) {
        if !self.extras.contains(&extra) {
            self.extras.push(extra);
        }
    }

    fn pass_over_pattern(&mut self, line: usize) {
        self.note_extra(Extra::OtherPatterns);
        self.warn(line, "another pattern begins here; only one is read");
    }

    /// Takes a rule as Golly writes it, which may name a board too.
    fn set_rule(&mut self, written: &str, line: usize) {
        let (rule, topology) = rule::split(written);
        let rule = rule::read_marked(rule).map_err(|error| error.at_line(line));
        self.has_marks = matches!(rule, Ok((_, true)));
        self.rule = Some(rule.map(|(rule, _)| rule));
        let read = |written: &str| rule::read_board(written).map_err(|error| error.at_line(line));
        self.topology = topology.map(read);
    }

    /// The states that the layers are for. Under a rule that we do not know, a cell may have any.
    fn states(&self) -> States {
        match &self.rule {
            Some(Ok(rule)) => rule.states,
            Some(Err(_)) if !self.has_marks => States::MOST,
            _ => States::TWO,
        }
    }

    /// Whether the file writes states as capital letters.
    fn is_multistate(&self) -> bool {
        self.has_marks || self.states() != States::TWO
    }

    /// A state of the file as the layers hold it. `locate` gives a refusal its place.
    fn encode(
        &mut self,
        state: usize,
        locate: impl Fn(InputError) -> InputError,
    ) -> Result<u16, InputError> {
        /// The last state that a marked rule has. Odd ones are alive.
        const LAST_MARK: usize = 25;
        /// A marked cell in this state kills the live cells round it.
        const BOUNDARY_MARK: usize = 6;
        let last = if self.has_marks {
            LAST_MARK
        } else {
            usize::from(self.states().count()) - 1
        };
        if state > last {
            let cause = format!("found state {state}, but the rule's last is {last}");
            return Err(InputError::new(cause));
        } else if !self.has_marks || state < 2 {
            self.highest_state = self.highest_state.max(state);
            return Ok(self.states().encode(state as u8));
        }
        self.note_extra(Extra::Marks);
        if state == BOUNDARY_MARK && matches!(self.rule, Some(Ok(_))) {
            self.rule = Some(Err(locate(unsupported(
                "found state 6 of a History or Super rule, a boundary cell that kills its \
                 neighbours, which is not supported",
            ))));
        }
        Ok(state as u16 % 2)
    }

    /// Sets `cells` in row `y` of a layer. The row is not above any that was filled before.
    #[inline]
    fn fill(&mut self, layer: usize, y: usize, cells: Range<usize>) -> Result<(), InputError> {
        self.layer(layer, (cells.end, y + 1))?.fill(y, cells)
    }

    /// Sets the `cells` of a word that starts at `x` in row `y`, within the largest torus.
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
        check_sides(self.needed)?;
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
        self.trees = trees;
        self.placement = Placement::At(bounds.x, bounds.y);
        check_sides(self.needed)
    }
}

impl From<BoardError> for InputError {
    fn from(error: BoardError) -> Self {
        Self::new(error).with_kind(match error {
            BoardError::Side | BoardError::NoRoom { .. } => InputErrorKind::InvalidBoard,
            _ => InputErrorKind::Limit,
        })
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

#[inline]
fn check_sides((width, height): (usize, usize)) -> Result<(), InputError> {
    #[cold]
    fn too_large(way: &str) -> InputError {
        over_limit(format!(
            "the pattern is {way} than the limit of {MAX_SIDE} cells"
        ))
    }
    match (width, height) {
        (..=MAX_SIDE, ..=MAX_SIDE) => Ok(()),
        (..=MAX_SIDE, _) => Err(too_large("taller")),
        _ => Err(too_large("wider")),
    }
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
