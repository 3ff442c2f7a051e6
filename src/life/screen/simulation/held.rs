//! The pattern on the cursor, and the clipboard.

use std::sync::Arc;

use super::editing::GROWTH_MARGIN;
use super::{Response, Simulation};
use crate::life::rules::edit::Edit;
use crate::life::rules::{Patch, Region, Topology};
use crate::life::{Pattern, Size, Torus};
use crate::text::InputError;

/// More cells than this are over the clipboard's limit, as RLE.
const MAX_COPIED_CELLS: u64 = 500_000;
/// Each step of a held pattern runs it from the start, so both are limited.
const MAX_HELD_STEPS: u64 = 1000;
const MAX_STEPPED_SIDE: usize = 2048;

impl Simulation<'_> {
    pub(super) fn set_held(&mut self, patch: Option<Patch>) {
        self.held = patch.map(Arc::new);
        self.unstepped = None;
    }

    pub(super) fn copy(&mut self, region: Region) -> Result<(), InputError> {
        // A failed copy must not leave an older one to be put down in its place.
        self.set_held(None);
        self.set_held(Some(self.timeline.present().copy(region)?));
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<(), InputError> {
        let pattern = Pattern::read(text.as_bytes())?;
        let board = self.timeline.present();
        match pattern.rule() {
            Some(rule) if rule != board.rule() && board.bounds().is_some() => {
                (self.respond)(Response::OtherRule(Arc::new(pattern), rule));
                Ok(())
            }
            _ => self.hold(&pattern),
        }
    }

    /// Holds a pattern. A torus grows if it must, and an empty board takes the pattern's rule.
    pub(super) fn hold(&mut self, pattern: &Pattern) -> Result<(), InputError> {
        let board = self.timeline.present();
        pattern.check_claim(board.rule())?;
        let patch = pattern.to_patch()?;
        if let Some(warning) = pattern.warnings().first() {
            (self.respond)(Response::Error(warning.to_string()));
        }
        let width = patch.cells.width();
        let height = patch.cells.height();
        let topology = board.topology();
        match pattern.rule().filter(|&rule| rule != board.rule()) {
            Some(rule) if board.bounds().is_none() => {
                self.edit(Edit::Rule(rule), true)?;
                self.notify(format!("The rule is now {rule}, the pattern's own"));
            }
            Some(rule) => self.notify(format!("This pattern is made for {rule}")),
            None => {}
        }
        if let Some(size) = topology
            .size()
            .filter(|&size| size.check_room(width, height).is_err())
        {
            let roomy = |side: usize, needed: usize| side.max(needed + 2 * GROWTH_MARGIN);
            let size = Size::nearest(roomy(size.width(), width), roomy(size.height(), height));
            self.edit(Edit::Topology(Topology::Torus(size)), true)?;
            self.notify(format!("The torus is now {size}, to make room"));
        }
        self.set_held(Some(patch));
        // The screen learns of a new size first, since that moves its view.
        self.report();
        (self.respond)(Response::Holding {
            width: width as u64,
            height: height as u64,
        });
        Ok(())
    }

    /// The pattern's middle stays where it was, so a ship is seen to move under the cursor.
    pub(super) fn step_held(&mut self, by: i64) {
        let Some(held) = self.held.clone() else {
            return;
        };
        let (first, steps) = self.unstepped.get_or_insert((held, 0));
        let width = first.cells.width();
        let height = first.cells.height();
        if width.max(height) > MAX_STEPPED_SIDE {
            return self.notify("What is held is too large to step".to_owned());
        }
        *steps = steps.saturating_add_signed(by).min(MAX_HELD_STEPS);
        let steps = *steps;
        let margin = steps as usize + 1;
        let mut torus = Torus::new(
            Size::nearest(width + 2 * margin, height + 2 * margin),
            self.timeline.origin().rule(),
        );
        torus.generation = self.timeline.generation();
        torus.stamp(margin as i64, margin as i64, first);
        torus.advance(steps);
        let whole = torus.size().region();
        let unmoved = Region::new(margin as i64, margin as i64, width as u64, height as u64);
        let bounds = torus.cells.bounds().unwrap_or(unmoved);
        let x = bounds.x.min(whole.right() - bounds.right());
        let y = bounds.y.min(whole.bottom() - bounds.bottom());
        let centred = Region::new(
            x,
            y,
            whole.width - 2 * x as u64,
            whole.height - 2 * y as u64,
        );
        self.held = Some(Arc::new(torus.copy(centred)));
        self.notify(format!("What is held is at generation {steps}"));
    }

    pub(super) fn export_all(&self) {
        let board = self.timeline.present();
        let Some(bounds) = board.bounds() else {
            return self.notify("The board is empty".to_owned());
        };
        let patch = (board.population() <= MAX_COPIED_CELLS).then(|| board.copy(bounds));
        match patch {
            Some(Ok(patch)) => self.export(&patch),
            _ => self.refuse_export(),
        }
    }

    pub(super) fn export(&self, patch: &Patch) {
        if patch.cells.population() > MAX_COPIED_CELLS {
            return self.refuse_export();
        }
        (self.respond)(Response::Copied(
            patch.to_rle(self.timeline.origin().rule()),
        ));
    }

    fn refuse_export(&self) {
        let cause = "This is too large for the system's clipboard; save it to a file";
        (self.respond)(Response::Error(cause.to_owned()));
    }
}
