//! Finds where a finished game was lost.

use super::eval::{Eval, Evaluator, Judgement, Score};
use super::position::SearchPosition;
use super::race::Race;
use super::search::Searcher;
use crate::rng;
use crate::tron::{Game, Player, Step, Turn};
use crate::versus::Budget;

/// Below this score, about 18%, a contested position counts as lost.
const LOST: Score = -150;

/// A position that looks worse than this is not searched.
const HOPELESS: Score = -600;

/// The search of each position.
const DEPTH: i32 = 8;
const NODES: u64 = 8_000;

/// Close races of up to this many steps are measured, and longer ones are judged by their bounds.
const ROLLOUT_STEPS: i32 = 100;

/// How many steps come before the one that lost the game: the last at which the loser had a better
/// move that would have held it. `None` if nobody has lost, if there is no such step, or if stopped.
pub(in crate::tron) fn losing_step(game: &Game, should_stop: &dyn Fn() -> bool) -> Option<usize> {
    let loser = !game.winner()?;
    if is_needless_crash(game, loser) {
        return Some(game.steps().len() - 1);
    }
    let mut game = game.clone();
    let mut evaluator = Evaluator::new(Judgement::Network);
    let mut searcher = Searcher::new(DEPTH, Judgement::Network);
    let mut rng = rng::seeded(0);
    while !should_stop() {
        let step = game.undo()?;
        let facing = game.heading(loser);
        let played = match step {
            Step::Ride(turns) => Some(facing.after(turns[loser.index()])),
            Step::AgreeDraw | Step::Forfeit(_) => None,
        };
        let mut position = SearchPosition::of_game(&game, loser);
        position.forbid(facing.after(Turn::Back));
        let mut budget = Budget::new(NODES, should_stop);
        let could_hold = match evaluator.evaluate(&position, ROLLOUT_STEPS, &mut budget) {
            Ok(Eval::Separated(score)) => score >= 0,
            Ok(Eval::Contested(score)) if score < HOPELESS => false,
            Ok(Eval::Contested(_)) => searcher
                .choose(&position, played, &mut budget, &mut rng)
                .is_some_and(|(best, score)| score >= LOST && Some(best) != played),
            Err(_) => false,
        };
        if could_hold {
            return Some(game.steps().len());
        }
    }
    None
}

/// Whether `loser` crashed with a way out, in a game that was still open. The search would often
/// blame an earlier move, which only a far better rival could have punished.
fn is_needless_crash(game: &Game, loser: Player) -> bool {
    let mut before = game.clone();
    before.undo();
    let has_way_out = Turn::FORWARD
        .into_iter()
        .any(|turn| before.is_safe(loser, turn));
    let territory = before.territory();
    let cells = |player| {
        territory
            .iter()
            .filter(|&&owner| owner == Some(player))
            .count()
    };
    has_way_out && Race::of(&before).is_none() && 3 * cells(loser) >= cells(!loser)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn losing_step_of(record: &str) -> Option<usize> {
        losing_step(&record.parse().unwrap(), &|| false)
    }

    #[test]
    fn a_needless_crash_is_the_losing_step() {
        assert_eq!(losing_step_of("l\n\n\n\n"), Some(3));
    }

    #[test]
    fn a_turn_into_a_dead_end_loses_long_before_the_crash() {
        let arena = [
            "####################",
            "#       ############",
            "#       ############",
            "#1  ####          2#",
            "### ################",
            "###    #############",
            "####################",
        ];
        // At its third step player 1 could ride north, and turns south into a corridor.
        let steps = ["  ", "  ", "p ", "  ", "l ", "  ", "  ", "  "];
        let record = format!("{}\n{}\n", arena.join("\n"), steps.join("\n"));
        let game: Game = record.parse().unwrap();
        assert_eq!(game.winner(), Some(Player::Two), "{game}");
        assert_eq!(losing_step_of(&record), Some(2));
    }

    #[test]
    fn a_draw_and_an_unfinished_game_have_none() {
        assert_eq!(losing_step_of("\n\n\n\n"), None);
        assert_eq!(losing_step_of("lp\n"), None);
    }
}
