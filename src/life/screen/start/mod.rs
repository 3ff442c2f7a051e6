//! What a board starts from. Describing it is quick; the simulation worker builds it.

use std::sync::Arc;

use rand::Rng as _;
use ratatui::layout::Rect;

use super::view::{View, Zoom};
use crate::console::Source;
use crate::life::catalog::soups::{self, SoupRecipe};
use crate::life::catalog::{self, LibraryPattern};
use crate::life::engine::Budget;
use crate::life::rules::{Board, Rule, Topology};
use crate::life::{Comments, Pattern, Size};
use crate::rng::Rng;
use crate::text::{InputError, printable};

/// A pattern with a longer side is taken to spread, without a trial.
const LONGEST_TRIED: usize = 200;
const TRIAL_GENERATIONS: u64 = 240;
/// The most lines of notes that are shown, and the most characters of each.
const MAX_NOTES: usize = 500;
/// Seeds below this fit in the panel's title.
const SHORT_SEEDS: u64 = 1_000_000;

#[derive(Debug, Clone)]
enum Contents {
    Soup(Option<SoupRecipe>, u64),
    Pattern(Arc<Pattern>),
}

#[derive(Debug, Clone)]
pub(super) struct Start {
    pub(super) name: String,
    pub(super) topology: Topology,
    pub(super) rule: Rule,
    contents: Contents,
    /// A later generation of the same board, at which to open.
    pub(super) present: Option<Arc<Pattern>>,
    /// Whether it is something that the user has drawn.
    pub(super) is_drawn: bool,
}

impl Start {
    fn new(
        name: &str,
        topology: Topology,
        rule: Rule,
        contents: Contents,
    ) -> Result<Self, InputError> {
        Budget::COPIED_TORUS.check(topology, rule)?;
        Ok(Self {
            name: name.to_owned(),
            topology,
            rule,
            contents,
            present: None,
            is_drawn: false,
        })
    }

    /// With no `sowing`, it is the one that suits the rule.
    pub(super) fn soup(
        sowing: Option<SoupRecipe>,
        seed: u64,
        topology: Topology,
        rule: Rule,
    ) -> Result<Self, InputError> {
        let name = match sowing {
            Some(sowing) if sowing.percent <= 0.0 => "Drawing".to_owned(),
            _ if seed < SHORT_SEEDS => format!("Soup, seed {seed}"),
            _ => "Soup".to_owned(),
        };
        Self::new(&name, topology, rule, Contents::Soup(sowing, seed))
    }

    /// With no `topology` here or in the file, it is on the plane.
    pub(super) fn pattern(
        name: &str,
        pattern: Arc<Pattern>,
        topology: Option<Topology>,
        rule: Option<Rule>,
    ) -> Result<Self, InputError> {
        let (topology, rule) = pattern.setting(topology, rule)?;
        Self::new(name, topology, rule, Contents::Pattern(pattern))
    }

    /// The same, but what keeps its size goes round a torus that fills `area`.
    pub(super) fn library(
        entry: LibraryPattern,
        topology: Option<Topology>,
        rule: Option<Rule>,
        area: Rect,
    ) -> Result<Self, InputError> {
        let pattern = entry.pattern()?;
        let keeps_size = matches!(
            entry.behaviour().0,
            "Spaceship" | "Oscillator" | "Still life"
        );
        let home = || {
            let (width, height) =
                greatest_extent(&pattern, rule.or(pattern.rule()).unwrap_or_default())?;
            Some(Topology::Torus(snug(width + 6, height + 6, area)))
        };
        let topology = if keeps_size {
            topology.or_else(home)
        } else {
            topology
        };
        Self::pattern(entry.name(), Arc::new(pattern), topology, rule)
    }

    /// A pattern that has been read from `source`.
    pub(super) fn read_from(
        source: &Source,
        pattern: Pattern,
        topology: Option<Topology>,
        rule: Option<Rule>,
        area: Rect,
    ) -> Result<Self, InputError> {
        match catalog::in_library(source) {
            Some(entry) => Self::library(entry, topology, rule, area),
            None => Self::pattern(&catalog::name(source), Arc::new(pattern), topology, rule),
        }
    }

    fn source(&self) -> Option<&Arc<Pattern>> {
        match &self.contents {
            Contents::Pattern(pattern) => Some(pattern),
            Contents::Soup(..) => None,
        }
    }

    pub(super) fn warning(&self) -> Option<String> {
        self.source()?.warnings_under(self.rule).next()
    }

    pub(super) fn comments(&self) -> Comments {
        self.source()
            .map(|pattern| pattern.comments().clone())
            .unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.contents, Contents::Soup(Some(sowing), _) if sowing.percent <= 0.0)
    }

    pub(super) fn is_soup(&self) -> bool {
        self.source().is_none() && !self.is_empty()
    }

    /// The sowing that the user chose, for further soups and random fills.
    pub(super) fn sowing(&self) -> Option<SoupRecipe> {
        match self.contents {
            Contents::Soup(sowing, _) if self.is_soup() => sowing,
            _ => None,
        }
    }

    /// What the file says of the pattern, or else what to look for under `rule`.
    pub(super) fn notes(&self, rule: Rule) -> Vec<String> {
        let comments = self.source().map(|pattern| pattern.comments());
        let own = comments
            .into_iter()
            .flat_map(|comments| comments.name().into_iter().chain(comments.notes()));
        let shown =
            |note: &str| printable(&note.trim().chars().take(MAX_NOTES).collect::<String>());
        let notes: Vec<String> = own.take(MAX_NOTES).map(shown).collect();
        if notes.is_empty() {
            soups::what_to_look_for(rule)
                .into_iter()
                .map(str::to_owned)
                .collect()
        } else {
            notes
        }
    }

    pub(super) fn build(&self) -> Result<Board, InputError> {
        match &self.contents {
            Contents::Soup(sowing, seed) => {
                let sowing = sowing.unwrap_or(soups::recipe_for(self.rule));
                Ok(sowing.board(self.topology, self.rule, *seed)?)
            }
            Contents::Pattern(pattern) => pattern.place_on(Some(self.topology), Some(self.rule)),
        }
    }

    /// `None` also if a changed file has made it no later generation of `origin`.
    pub(super) fn build_present(&self, origin: &Board) -> Option<Board> {
        let present = self
            .present
            .as_ref()?
            .lay_out(self.topology, self.rule)
            .ok()?;
        (present.generation() > origin.generation()).then_some(present)
    }

    /// The first view, and whether it should follow the pattern. A torus is shown whole, unless
    /// that would make its cells too small to see.
    pub(super) fn first_view(&self, area: Rect) -> (View, bool) {
        let mut view = View::new(self.topology, area, Zoom::HALF_BLOCKS);
        let is_soup = self.is_soup();
        let smallest = if is_soup {
            Zoom::BRAILLE
        } else {
            Zoom::HALF_BLOCKS
        };
        if let Some(whole) = view
            .whole()
            .filter(|whole| !smallest.is_closer_than(whole.zoom))
        {
            return (whole, false);
        }
        if let Some(pattern) = self.present.as_ref().or(self.source()) {
            view.fit(pattern.region(self.topology));
        }
        (view, !is_soup || self.topology == Topology::Plane)
    }
}

pub(super) fn short_seed(rng: &mut Rng) -> u64 {
    rng.next_u64() % SHORT_SEEDS
}

/// The torus that looks best as a donut in `area`.
pub(super) fn donut_size(area: Rect) -> Size {
    let height = usize::from(area.height.min(area.width / 2).saturating_sub(3)).clamp(16, 60);
    Size::nearest(height * 12 / 5, height)
}

/// The torus that fills `area` at `zoom`.
pub(super) fn filling(area: Rect, zoom: Zoom) -> Size {
    let (width, height) = zoom.cells_in(area);
    Size::nearest(width as usize, height as usize)
}

/// A torus of at least this size that fills `area` with cells as large as possible.
pub(super) fn snug(width: usize, height: usize, area: Rect) -> Size {
    let zoom = Zoom::fitting(width as u64, height as u64, area).at_most(Zoom::BLOCKS);
    let size = filling(area, zoom);
    Size::nearest(size.width().max(width), size.height().max(height))
}

/// How large the pattern gets in a short trial, if it stays near its first size.
pub(super) fn greatest_extent(pattern: &Pattern, rule: Rule) -> Option<(usize, usize)> {
    const SLACK: usize = 24;
    let (width, height) = pattern.extent();
    if width.max(height) > LONGEST_TRIED {
        return None;
    }
    let size = Size::nearest(width + 3 * SLACK, height + 3 * SLACK);
    let (mut torus, mut greatest) = (pattern.lay_on_torus(size, rule), (width, height));
    // 11 is coprime to most periods, so the samples cover most of an oscillator's phases.
    for _ in (0..TRIAL_GENERATIONS).step_by(11) {
        torus.advance(11);
        if let Some(bounds) = torus.cells.tightest_bounds() {
            greatest = (
                greatest.0.max(bounds.width as usize),
                greatest.1.max(bounds.height as usize),
            );
        }
        if greatest.0 > width + SLACK || greatest.1 > height + SLACK {
            return None;
        }
    }
    Some(greatest)
}

#[cfg(test)]
mod tests;
