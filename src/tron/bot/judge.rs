//! The worth of a position, without looking ahead.

use fearless_simd::{Level, dispatch};

use super::bitboard::Shape;
use super::chambers::Chambers;
use super::field::{Cell, CellSet, Field, scramble};
use super::network::NETWORK;
use super::territory::{self, Survey};

/// A hundred times the natural logarithm of our odds: 0 is even, and 100 about 73%.
pub(super) type Score = i32;

/// No judgement is surer than this.
pub(super) const SUREST: Score = 20_000;

/// The regions whose bounds are remembered are 2 to this power.
const REMEMBERED_BITS: u32 = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The riders can still meet.
    Open(Score),
    /// They are apart, so looking ahead tells no more. 0 is a draw.
    Apart(Score),
}

pub(super) struct Judge {
    processor: Level,
    regions: [CellSet; 2],
    chambers: Chambers,
    /// Keys and bounds. One rider's region often stays as it is while the other's moves are tried.
    remembered: Vec<(u32, i32)>,
}

impl Judge {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            processor: Level::new(),
            regions: [CellSet::empty(shape), CellSet::empty(shape)],
            chambers: Chambers::new(),
            remembered: vec![(0, 0); 1 << REMEMBERED_BITS],
        }
    }

    pub(super) fn survey(&mut self, field: &Field) -> Survey {
        macro_rules! survey {
            ($shape:path) => {
                self.survey_as::<{ $shape.vectors() }, { $shape.height() }>(field)
            };
        }
        match field.free.shape {
            Shape::Small => survey!(Shape::Small),
            Shape::Medium => survey!(Shape::Medium),
            Shape::Large => survey!(Shape::Large),
            Shape::Huge => survey!(Shape::Huge),
        }
    }

    /// Not inlined, so that a small shape does not pay for a huge one's stack frame.
    #[inline(never)]
    fn survey_as<const VECTORS: usize, const HEIGHT: usize>(&mut self, field: &Field) -> Survey {
        let regions = &mut self.regions;
        dispatch!(self.processor, simd => territory::survey::<_, VECTORS, HEIGHT>(simd, field, regions))
    }

    pub(super) fn judge(&mut self, field: &Field) -> Verdict {
        let score = |log_odds: f32| ((100.0 * log_odds) as Score).clamp(-SUREST, SUREST);
        match self.survey(field) {
            Survey::Contested(standoff) => {
                let colours_differ = field.me.colour() != field.rival.colour();
                let log_odds = dispatch!(self.processor, simd => NETWORK.log_odds(simd, &standoff, colours_differ));
                Verdict::Open(score(log_odds))
            }
            Survey::Apart { doors } => {
                let lead = self.longest_path(0, field.me) - self.longest_path(1, field.rival);
                // The more doors, the further a bound may be from the truth.
                let doubt = (0.3 + 0.01 * doors as f32).min(10.0);
                Verdict::Apart(score(lead as f32 / doubt))
            }
        }
    }

    fn longest_path(&mut self, side: usize, head: Cell) -> i32 {
        let region = &self.regions[side];
        let (pairs, _) = region.words.as_chunks::<2>();
        let key = pairs.iter().fold(head.key(), |key, &[upper, lower]| {
            scramble(key.rotate_left(23) ^ (u64::from(upper) << 32 | u64::from(lower)))
        });
        let slot = &mut self.remembered[(key >> (u64::BITS - REMEMBERED_BITS)) as usize];
        if slot.0 != key as u32 {
            *slot = (key as u32, self.chambers.longest_path(region, head));
        }
        slot.1
    }
}
