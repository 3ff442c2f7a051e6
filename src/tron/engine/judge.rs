//! The worth of a position, without looking ahead.

use fearless_simd::{Level, dispatch};

use super::bitboard::Shape;
use super::field::Field;
use super::lengths::Lengths;
use super::network::{Inputs, NETWORK};
use super::territory::{self, Standoff, Survey};
use crate::versus::{Budget, Stopped};

/// A hundred times the natural logarithm of our odds: 0 is even, and 100 about 73%.
pub(super) type Score = i32;

/// No judgement is surer than this.
pub(super) const SUREST: Score = 20_000;

/// The network has seen no arena much larger than this. Beyond it, a plain lead in ground is safer.
const MOST_CELLS: i32 = 720;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The riders can still meet.
    Open(Score),
    /// They are apart, so looking ahead tells no more. 0 is a draw.
    Apart(Score),
}

pub(super) struct Judge {
    processor: Level,
    lengths: Lengths,
}

impl Judge {
    pub(super) fn new() -> Self {
        Self {
            processor: Level::new(),
            lengths: Lengths::new(),
        }
    }

    pub(super) fn survey(&self, field: &Field) -> Survey {
        macro_rules! survey {
            ($shape:path) => {
                self.survey_as::<{ $shape.vectors() }, { $shape.height() }>(field)
            };
        }
        match field.free.shape {
            Shape::Tiny => survey!(Shape::Tiny),
            Shape::Small => survey!(Shape::Small),
            Shape::Medium => survey!(Shape::Medium),
            Shape::Large => survey!(Shape::Large),
            Shape::Huge => survey!(Shape::Huge),
        }
    }

    /// Not inlined, so that a small shape does not pay for a huge one's stack frame.
    #[inline(never)]
    fn survey_as<const VECTORS: usize, const HEIGHT: usize>(&self, field: &Field) -> Survey {
        dispatch!(self.processor, simd => territory::survey::<_, VECTORS, HEIGHT>(simd, field))
    }

    /// If the riders are apart, paths of up to `worth_riding` steps may be ridden out, at the cost of
    /// the `budget`.
    pub(super) fn judge(
        &mut self,
        field: &Field,
        worth_riding: i32,
        budget: &mut Budget,
    ) -> Result<Verdict, Stopped> {
        let score = |log_odds: f32| ((100.0 * log_odds) as Score).clamp(-SUREST, SUREST);
        Ok(match &self.survey(field) {
            Survey::Contested(standoff) => Verdict::Open(score(self.log_odds(standoff))),
            Survey::Apart { region_keys, doors } => {
                let lead = self
                    .lengths
                    .lead(field, *region_keys, worth_riding, budget)?;
                // The more doors, the further a length may be from the truth.
                let doubt = (0.3 + 0.01 * *doors as f32).min(10.0);
                Verdict::Apart(score(lead as f32 / doubt))
            }
        })
    }

    fn log_odds(&self, standoff: &Standoff) -> f32 {
        if standoff.cells() > MOST_CELLS {
            let [ours, theirs] = &standoff.holdings;
            return (ours.worth() - theirs.worth()) / standoff.doubt();
        }
        let network = &*NETWORK;
        dispatch!(self.processor, _ => network.log_odds(&network.views(&Inputs::of(standoff))))
    }
}
