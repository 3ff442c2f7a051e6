//! What a board starts from. Describing it is quick; the simulation worker builds it.

use std::sync::Arc;

use rand::Rng as _;
use ratatui::layout::Rect;

use super::view::{View, Zoom};
use crate::console::Source;
use crate::life::catalog::soups::{self, Sowing};
use crate::life::catalog::{self, LibraryPattern};
use crate::life::rules::{Automaton, Board, Region, Topology};
use crate::life::{Pattern, Size};
use crate::rng::Rng;
use crate::text::InputError;

/// The origin, the stepper's two buffers, and room for an edit.
const OPENING_BOARDS: usize = 6;
/// The least side of the torus for a pattern that spreads, under a rule that the plane refuses.
const OPEN_SIDE: usize = 1024;
/// A pattern with a longer side is taken to spread, without a trial.
const LONGEST_TRIED: usize = 200;
const TRIAL_GENERATIONS: u64 = 240;
/// Seeds below this fit in the panel's title.
const SHORT_SEEDS: u64 = 1_000_000;

#[derive(Debug, Clone)]
enum Contents {
    Soup(Option<Sowing>, u64),
    Pattern(Arc<Pattern>),
}

#[derive(Debug, Clone)]
pub(super) struct Start {
    pub(super) name: String,
    pub(super) topology: Topology,
    pub(super) rule: Automaton,
    contents: Contents,
    /// A later generation of the same board, at which to open.
    pub(super) present: Option<Arc<Pattern>>,
}

impl Start {
    fn new(
        name: &str,
        topology: Topology,
        rule: Automaton,
        contents: Contents,
    ) -> Result<Self, InputError> {
        topology.check(rule)?;
        check_memory(topology, rule, OPENING_BOARDS)?;
        Ok(Self {
            name: name.to_owned(),
            topology,
            rule,
            contents,
            present: None,
        })
    }

    /// With no `sowing`, it is the one that suits the rule.
    pub(super) fn soup(
        sowing: Option<Sowing>,
        seed: u64,
        topology: Topology,
        rule: Automaton,
    ) -> Result<Self, InputError> {
        let name = match sowing {
            Some(sowing) if sowing.percent <= 0.0 => "Drawing".to_owned(),
            _ if seed < SHORT_SEEDS => format!("Soup, seed {seed}"),
            _ => "Soup".to_owned(),
        };
        Self::new(&name, topology, rule, Contents::Soup(sowing, seed))
    }

    /// With no `topology` here or in the file it is on the plane, if the rule allows. If not, it
    /// gets a torus that shows it well in `area`.
    pub(super) fn pattern(
        name: &str,
        mut pattern: Arc<Pattern>,
        topology: Option<Topology>,
        rule: Option<Automaton>,
        area: Rect,
    ) -> Result<Self, InputError> {
        let rule = rule.or(pattern.automaton()).unwrap_or_default();
        let plane = rule.check_plane().ok().map(|()| Topology::Plane);
        let topology = topology
            .or(pattern.size().map(Topology::Torus))
            .or(plane)
            .unwrap_or_else(|| {
                pattern = Arc::new(Pattern::clone(&pattern).centred());
                Topology::Torus(best_size(&pattern, rule, area))
            });
        topology
            .size()
            .map(|size| pattern.check_room(size))
            .transpose()?;
        Self::new(name, topology, rule, Contents::Pattern(pattern))
    }

    /// The same, but what keeps its size goes round a torus that fills `area`.
    pub(super) fn library(
        entry: LibraryPattern,
        topology: Option<Topology>,
        rule: Option<Automaton>,
        area: Rect,
    ) -> Result<Self, InputError> {
        let pattern = entry.pattern()?;
        let keeps_size = matches!(
            entry.behaviour().0,
            "Spaceship" | "Oscillator" | "Still life"
        );
        let own_rule = pattern.automaton().unwrap_or_default();
        let home = || keeps_size.then(|| Topology::Torus(best_size(&pattern, own_rule, area)));
        let topology = topology.or_else(home);
        Self::pattern(entry.name(), Arc::new(pattern), topology, rule, area)
    }

    /// A pattern that has been read from `source`.
    pub(super) fn read_from(
        source: &Source,
        pattern: Pattern,
        topology: Option<Topology>,
        rule: Option<Automaton>,
        area: Rect,
    ) -> Result<Self, InputError> {
        match catalog::in_library(source) {
            Some(entry) => Self::library(entry, topology, rule, area),
            None => Self::pattern(
                &catalog::name(source),
                Arc::new(pattern),
                topology,
                rule,
                area,
            ),
        }
    }

    fn source(&self) -> Option<&Arc<Pattern>> {
        match &self.contents {
            Contents::Pattern(pattern) => Some(pattern),
            Contents::Soup(..) => None,
        }
    }

    pub(super) fn warning(&self) -> Option<&String> {
        self.source()?.warnings().first()
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.contents, Contents::Soup(Some(sowing), _) if sowing.percent <= 0.0)
    }

    pub(super) fn is_soup(&self) -> bool {
        self.source().is_none() && !self.is_empty()
    }

    /// The sowing that the user chose, for further soups and random fills.
    pub(super) fn sowing(&self) -> Option<Sowing> {
        match self.contents {
            Contents::Soup(sowing, _) if self.is_soup() => sowing,
            _ => None,
        }
    }

    /// What the file says of the pattern, or else what to look for under `rule`.
    pub(super) fn notes(&self, rule: Automaton) -> Vec<String> {
        let own = self.source().into_iter().flat_map(|pattern| {
            pattern
                .name()
                .into_iter()
                .chain(pattern.notes().iter().map(String::as_str))
        });
        let notes: Vec<String> = own.map(crate::text::printable).collect();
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
            Contents::Soup(sowing, seed) => sowing.unwrap_or(soups::sowing_for(self.rule)).board(
                self.topology,
                self.rule,
                *seed,
            ),
            Contents::Pattern(pattern) => pattern.board(self.topology, Some(self.rule)),
        }
    }

    /// `None` also if a changed file has made it no later generation of `origin`.
    pub(super) fn build_present(&self, origin: &Board) -> Option<Board> {
        let present = self
            .present
            .as_ref()?
            .board(self.topology, Some(self.rule))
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
            view.fit(
                self.topology
                    .size()
                    .map_or(pattern.region(), |size| Region::from(pattern.area_on(size))),
            );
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

/// Checks that there is memory for so many more boards of a torus.
pub(super) fn check_memory(
    topology: Topology,
    rule: Automaton,
    boards: usize,
) -> Result<(), InputError> {
    let layers = boards * (1 + rule.countdown_bits());
    topology
        .size()
        .map_or(Ok(()), |size| size.check_memory_for(layers))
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

/// What keeps its size gets a torus that fills the screen, and what spreads gets room.
fn best_size(pattern: &Pattern, rule: Automaton, area: Rect) -> Size {
    let (width, height) = pattern.extent();
    if let Some((width, height)) = greatest_extent(pattern, rule) {
        return snug(width + 6, height + 6, area);
    }
    let roomy = |side: usize| OPEN_SIDE.max(side + side / 4 + 400);
    Size::nearest(roomy(width), roomy(height))
}

/// How large the pattern gets in a short trial, if it stays near its first size.
pub(super) fn greatest_extent(pattern: &Pattern, rule: Automaton) -> Option<(usize, usize)> {
    const SLACK: usize = 24;
    let (width, height) = pattern.extent();
    if width.max(height) > LONGEST_TRIED {
        return None;
    }
    let size = Size::nearest(width + 3 * SLACK, height + 3 * SLACK);
    let (mut torus, mut greatest) = (pattern.place_unchecked(size, rule), (width, height));
    // 11 is coprime to most periods, so the samples cover most of an oscillator's phases.
    for _ in (0..TRIAL_GENERATIONS).step_by(11) {
        torus.advance(11);
        if let Some(bounds) = torus.occupied().tightest_bounds() {
            greatest = (greatest.0.max(bounds.width), greatest.1.max(bounds.height));
        }
        if greatest.0 > width + SLACK || greatest.1 > height + SLACK {
            return None;
        }
    }
    Some(greatest)
}

#[cfg(test)]
mod tests;
