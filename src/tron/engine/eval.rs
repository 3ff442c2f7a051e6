//! Static evaluation: the network while the riders can meet, path lengths once they cannot.

use fearless_simd::{Level, dispatch};

use super::bitboard::Shape;
use super::features::{self, Analysis, Features};
use super::network::{Inputs, NETWORK};
use super::path_cache::PathCache;
use super::position::SearchPosition;
use crate::versus::{Budget, Stopped};

/// Our log-odds of winning, times 100: 0 is even, and 100 about 73%.
pub(super) type Score = i32;

pub(super) const MAX_EVAL: Score = 20_000;

/// The network was trained on no larger arena. Beyond this, a linear evaluation is safer.
const MAX_NETWORK_CELLS: i32 = 720;

/// What a cell is worth to a judgement that only counts cells.
const LOG_ODDS_PER_CELL: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Eval {
    /// The riders can still meet.
    Contested(Score),
    /// They cannot, so a deeper search tells no more. 0 is a draw.
    Separated(Score),
}

/// How a position in which the riders can meet is scored.
#[derive(Debug, Clone, Copy)]
pub(super) enum Judgement {
    /// By the territory within six steps of each head.
    Nearby,
    /// By the plain sizes of the territories, whatever their shape.
    Voronoi,
    Network,
}

pub(super) struct Evaluator {
    judgement: Judgement,
    simd_level: Level,
    paths: PathCache,
}

impl Evaluator {
    pub(super) fn new(judgement: Judgement) -> Self {
        Self {
            judgement,
            simd_level: Level::new(),
            paths: PathCache::new(),
        }
    }

    pub(super) fn analyse(&self, position: &SearchPosition) -> Analysis {
        macro_rules! analyse {
            ($shape:path) => {
                self.analyse_as::<{ $shape.vectors() }, { $shape.height() }>(position)
            };
        }
        match position.free.shape {
            Shape::Tiny => analyse!(Shape::Tiny),
            Shape::Small => analyse!(Shape::Small),
            Shape::Medium => analyse!(Shape::Medium),
            Shape::Large => analyse!(Shape::Large),
            Shape::Huge => analyse!(Shape::Huge),
        }
    }

    /// Not inlined, so that a small shape does not pay for a huge one's stack frame.
    #[inline(never)]
    fn analyse_as<const N: usize, const H: usize>(&self, position: &SearchPosition) -> Analysis {
        dispatch!(self.simd_level, simd => features::analyse::<_, N, H>(simd, position))
    }

    /// If the riders are separated, rollouts of up to `rollout_limit` steps may spend the `budget`.
    pub(super) fn evaluate(
        &mut self,
        position: &SearchPosition,
        rollout_limit: i32,
        budget: &mut Budget,
    ) -> Result<Eval, Stopped> {
        let score = |log_odds: f32| ((100.0 * log_odds) as Score).clamp(-MAX_EVAL, MAX_EVAL);
        Ok(match &self.analyse(position) {
            Analysis::Contested(features) => Eval::Contested(score(self.log_odds(features))),
            Analysis::Separated {
                region_hashes,
                cuts,
            } => {
                let lead = self
                    .paths
                    .lead(position, *region_hashes, rollout_limit, budget)?;
                // The more articulation points, the further a length may be from the truth.
                let uncertainty = (0.3 + 0.01 * *cuts as f32).min(10.0);
                Eval::Separated(score(lead as f32 / uncertainty))
            }
        })
    }

    fn log_odds(&self, features: &Features) -> f32 {
        let [ours, theirs] = &features.sides;
        match self.judgement {
            Judgement::Nearby => LOG_ODDS_PER_CELL * (ours.nearby() - theirs.nearby()) as f32,
            Judgement::Voronoi => LOG_ODDS_PER_CELL * (ours.cells() - theirs.cells()) as f32,
            Judgement::Network if features.cells() > MAX_NETWORK_CELLS => {
                (ours.linear_score() - theirs.linear_score()) / features.uncertainty()
            }
            Judgement::Network => {
                let network = &*NETWORK;
                dispatch!(self.simd_level, _ => network.log_odds(&network.forward(&Inputs::of(features))))
            }
        }
    }
}
