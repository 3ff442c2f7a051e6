//! The four levels: how deeply each searches, and how much noise is added to its scores.

use rand::RngExt;

use super::{MAX_PROOF_DEPTH, MAX_SEARCH_DEPTH, Params};
use crate::gangsters::rules::{Game, Outcome, Position, Slide, Turn};
use crate::rng::Rng;
use crate::versus::Level;

/// How often `easy` forgets, for one turn, that the opponent may park the box along a diagonal,
/// and how often it does not look at the opponent's chances at all.
const OVERLOOKS_DIAGONALS: f64 = 0.4;
const OVERLOOKS_EVERYTHING: f64 = 0.08;

/// The turn that a player of this level makes. `None` if the game is over.
///
/// Below `expert` the depth is fixed, so the same seed gives the same turn on any machine,
/// unless `should_stop` cuts the search short.
pub(crate) fn choose(
    game: &Game,
    level: Level,
    rng: &mut Rng,
    should_stop: &dyn Fn() -> bool,
) -> Option<Turn> {
    choose_to_depth(game, level, u8::MAX, rng, should_stop)
}

/// As [`choose`], looking at most `depth` turns ahead.
pub(crate) fn choose_to_depth(
    game: &Game,
    level: Level,
    depth: u8,
    rng: &mut Rng,
    should_stop: &dyn Fn() -> bool,
) -> Option<Turn> {
    let (proof_depth, search_depth, noise) = match level {
        Level::Easy => (0, 1, 3.0),
        Level::Medium => (2, 1, 0.5),
        Level::Hard => (4, 2, 0.3),
        Level::Expert => (MAX_PROOF_DEPTH, MAX_SEARCH_DEPTH, 0.02),
    };
    let position = game.position();
    let mut params = Params::new(
        position.turns(),
        proof_depth.min(depth),
        search_depth.min(depth.max(1)),
    );
    if level == Level::Easy {
        drop_noticed_blunders(&mut params, position, rng);
    }
    let repeating = game.repeating_turns();
    for candidate in &mut params.candidates {
        candidate.is_draw = repeating.contains(&candidate.turn);
    }
    params.add_noise(noise, rng);
    params.solve(position, should_stop, &mut |_| {}).best
}

/// Like a beginner, notices threats along a column more often than diagonal ones.
fn drop_noticed_blunders(params: &mut Params, position: &Position, rng: &mut Rng) {
    let sees_diagonals = !rng.random_bool(OVERLOOKS_DIAGONALS);
    if rng.random_bool(OVERLOOKS_EVERYTHING) {
        return;
    }
    let opponent_parks = Some(Outcome::Parked(!position.mover()));
    let looks_safe = |turn: Turn| {
        let next = position.after(turn);
        let is_noticed_threat = |slide: Slide| {
            (sees_diagonals || slide.from.column() == slide.to.column())
                && next.after_slide(slide).outcome() == opponent_parks
        };
        match next.outcome() {
            Some(outcome) => outcome.winner() == Some(position.mover()),
            None => !next.slides().any(is_noticed_threat),
        }
    };
    if params
        .candidates
        .iter()
        .any(|candidate| looks_safe(candidate.turn))
    {
        params
            .candidates
            .retain(|candidate| looks_safe(candidate.turn));
    }
}
