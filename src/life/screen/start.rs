//! What a board starts from. Describing it is quick; the simulation worker builds it.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::view::{View, Zoom};
use crate::life::{Pattern, Rule, Size, Torus};
use crate::text::InputError;

/// The share of live cells at which soups last longest, near enough.
pub(super) const DEFAULT_DENSITY: f64 = 35.0;

/// The origin, the stepper's two buffers, and room for an edit.
pub(super) const OPENING_BOARDS: usize = 6;

/// The least side of the torus for a pattern that spreads.
const OPEN_SIDE: usize = 1024;
/// A pattern with a longer side is taken to spread, without a trial.
const LONGEST_TRIED: usize = 200;
const TRIAL_GENERATIONS: u64 = 240;

#[derive(Debug, Clone)]
enum Contents {
    Soup { percent: f64, seed: u64 },
    Pattern(Arc<Pattern>),
}

#[derive(Debug, Clone)]
pub(super) struct Start {
    pub(super) name: String,
    pub(super) size: Size,
    pub(super) rule: Rule,
    contents: Contents,
    /// A later generation of the same board, at which to open.
    pub(super) present: Option<Arc<Pattern>>,
}

impl Start {
    pub(super) fn soup(percent: f64, seed: u64, size: Size, rule: Rule) -> Self {
        let name = if percent > 0.0 {
            "Random soup"
        } else {
            "Drawing"
        };
        Self {
            name: name.to_owned(),
            size,
            rule,
            contents: Contents::Soup { percent, seed },
            present: None,
        }
    }

    /// With no `size` here or in the file, it picks one that shows the pattern well in `area`.
    pub(super) fn pattern(
        name: &str,
        pattern: Arc<Pattern>,
        size: Option<Size>,
        rule: Option<Rule>,
        area: Rect,
    ) -> Result<Self, InputError> {
        let rule = rule.or(pattern.rule()).unwrap_or_default();
        let given = size.or(pattern.size());
        let pattern = if given.is_some() {
            pattern
        } else {
            Arc::new(Arc::unwrap_or_clone(pattern).centred())
        };
        let size = given.unwrap_or_else(|| best_size(&pattern, rule, area));
        pattern.check_room(size)?;
        size.check_memory_for(OPENING_BOARDS)?;
        Ok(Self {
            name: name.to_owned(),
            size,
            rule,
            contents: Contents::Pattern(pattern),
            present: None,
        })
    }

    pub(super) fn warning(&self) -> Option<&String> {
        match &self.contents {
            Contents::Pattern(pattern) => pattern.warnings().first(),
            Contents::Soup { .. } => None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self.contents, Contents::Soup { percent, .. } if percent <= 0.0)
    }

    /// How densely random fills are to be made on this board.
    pub(super) fn soup_percent(&self) -> f64 {
        match self.contents {
            Contents::Soup { percent, .. } if percent > 0.0 => percent,
            _ => DEFAULT_DENSITY,
        }
    }

    pub(super) fn build(&self) -> Torus {
        match &self.contents {
            Contents::Soup { percent, seed } => Torus::soup(self.size, self.rule, *percent, *seed),
            Contents::Pattern(pattern) => pattern.place_unchecked(self.size, self.rule),
        }
    }

    /// `None` also if a changed file has made it no later generation of `origin`.
    pub(super) fn build_present(&self, origin: &Torus) -> Option<Torus> {
        let present = self.present.as_ref()?.place(None, None).ok()?;
        let is_alike = present.size() == origin.size() && present.rule == origin.rule;
        (is_alike && present.generation > origin.generation).then_some(present)
    }

    /// The whole torus, unless that would make a pattern too small to see.
    pub(super) fn first_view(&self, area: Rect) -> View {
        let mut view = View::of_whole(self.size, area);
        if let Contents::Pattern(pattern) = &self.contents {
            let cells = self.present.as_ref().unwrap_or(pattern).area_on(self.size);
            let close_up =
                Zoom::fitting(cells.width, cells.height, area).at_most(Zoom::HALF_BLOCKS);
            if close_up.is_closer_than(view.zoom) {
                view.zoom = close_up;
                view.centre_on(cells.centre(self.size));
            }
        }
        view
    }
}

/// The torus that fills `area` at `zoom`.
pub(super) fn filling(area: Rect, zoom: Zoom) -> Size {
    let (width, height) = zoom.cells_in(area);
    Size::nearest(width, height)
}

/// A torus of at least this size that fills `area` with cells as large as possible.
pub(super) fn snug(width: usize, height: usize, area: Rect) -> Size {
    let zoom = Zoom::fitting(width, height, area).at_most(Zoom::BLOCKS);
    let size = filling(area, zoom);
    Size::nearest(size.width().max(width), size.height().max(height))
}

/// What keeps its size gets a torus that fills the screen, and what spreads gets room.
fn best_size(pattern: &Pattern, rule: Rule, area: Rect) -> Size {
    let (width, height) = pattern.extent();
    if let Some((width, height)) = greatest_extent(pattern, rule) {
        return snug(width + 6, height + 6, area);
    }
    let roomy = |side: usize| OPEN_SIDE.max(side + side / 4 + 400);
    Size::nearest(roomy(width), roomy(height))
}

/// How large the pattern gets in a short trial, if it stays near its first size.
pub(super) fn greatest_extent(pattern: &Pattern, rule: Rule) -> Option<(usize, usize)> {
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
        if let Some(bounds) = torus.cells.tightest_bounds() {
            greatest = (greatest.0.max(bounds.width), greatest.1.max(bounds.height));
        }
        if greatest.0 > width + SLACK || greatest.1 > height + SLACK {
            return None;
        }
    }
    Some(greatest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::catalog::library;

    #[test]
    fn only_what_spreads_gets_a_torus_larger_than_the_screen() {
        for entry in library().filter(|entry| entry.key() != "diehard") {
            let pattern = Arc::new(entry.pattern().unwrap());
            let start = Start::pattern("", pattern, None, None, Rect::new(0, 0, 56, 23)).unwrap();
            let spreads = matches!(entry.behaviour().0, "Gun" | "Puffer" | "Methuselah");
            assert_eq!(start.size.width() >= OPEN_SIDE, spreads, "{}", entry.key());
        }
    }
}
