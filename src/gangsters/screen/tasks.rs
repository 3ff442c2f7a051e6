//! What a learner is asked to do: the steps of the lesson, and the puzzles.

use super::panel;
use crate::gangsters::catalog::puzzles::{self, Puzzle};
use crate::gangsters::engine::{self, Value};
use crate::gangsters::rules::{Position, Side, Turn};

/// What red must achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    AnyTurn,
    /// Not to lose on this turn or the next.
    Survive,
    /// To win within this many turns of both sides.
    Win(u8),
}

impl Goal {
    /// Whether the turn that led to `next` meets the goal, and green's answer if it should be shown.
    pub(super) fn check(
        self,
        next: &Position,
        should_stop: &dyn Fn() -> bool,
    ) -> (bool, Option<Turn>) {
        let solution = engine::prove(next, self.depth() - 1, should_stop);
        let value = solution.value.before_turn(Side::Red, next);
        match self {
            Self::AnyTurn => (true, None),
            Self::Survive if value > Value::Loss(2) => (true, None),
            Self::Survive => (false, solution.best),
            Self::Win(turns) => (value >= Value::Win(turns), solution.best),
        }
    }

    /// A turn that meets the goal.
    pub(super) fn solution(
        self,
        position: &Position,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Turn> {
        engine::prove(position, self.depth(), should_stop).best
    }

    /// The goal that remains after a turn of each side.
    pub(super) fn later(self) -> Self {
        match self {
            Self::Win(turns) => Self::Win(turns.saturating_sub(2).max(1)),
            goal => goal,
        }
    }

    /// How many turns of both sides decide it.
    pub(super) fn depth(self) -> u8 {
        match self {
            Self::Win(turns) => turns,
            Self::AnyTurn | Self::Survive => 2,
        }
    }
}

pub(super) struct Task {
    pub(super) title: String,
    pub(super) start: Position,
    pub(super) goal: Goal,
    /// What to do in each half of the turn.
    pub(super) instructions: [String; 2],
    pub(super) praise: &'static str,
}

/// Each step is a drawing under five comments: its title, its goal, the instructions for both
/// halves of the turn, and the praise.
const LESSON: &str = include_str!("../../../assets/gangsters/lesson.txt");

pub(super) fn lesson() -> Vec<Task> {
    let task = |text: &'static str| {
        let mut comments = text.lines().filter_map(|line| line.strip_prefix("# "));
        Some(Task {
            title: comments.next()?.to_owned(),
            goal: match comments.next()? {
                "any turn" => Goal::AnyTurn,
                "survive" => Goal::Survive,
                win => Goal::Win(win.strip_prefix("win in ")?.parse().ok()?),
            },
            instructions: [comments.next()?, comments.next()?].map(str::to_owned),
            praise: comments.next()?,
            start: text.parse().ok()?,
        })
    };
    LESSON.split("\n\n").filter_map(task).collect()
}

pub(super) fn puzzles() -> Vec<Task> {
    let task = |puzzle: &Puzzle| {
        let counting = match (puzzle.length, puzzle.length.div_ceil(2)) {
            (1, _) => String::new(),
            (length, own) => format!(": {own} of yours and {} of green's", length - own),
        };
        let length = panel::turns(puzzle.length);
        let instruction = format!("You are red. Win in *{length}*{counting}.");
        Task {
            title: format!("Win in {}", puzzle.length),
            start: puzzle.start,
            goal: Goal::Win(puzzle.length),
            instructions: [instruction.clone(), instruction],
            praise: "No win is faster.",
        }
    };
    puzzles::all().iter().map(task).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_of_the_lesson_can_be_passed_and_all_but_the_first_failed() {
        assert_eq!(lesson().len(), 6);
        for task in lesson() {
            let passes = |turn: &Turn| task.goal.check(&task.start.after(*turn), &|| false).0;
            assert!(passes(&task.goal.solution(&task.start, &|| false).unwrap()));
            assert_eq!(
                task.start.turns().iter().all(passes),
                task.goal == Goal::AnyTurn
            );
            if let Goal::Win(turns) = task.goal {
                let value = engine::prove(&task.start, turns, &|| false).value;
                assert_eq!(value, Value::Win(turns), "{}", task.title);
            }
        }
    }

    #[test]
    fn a_puzzle_accepts_every_fastest_win_and_no_other_turn() {
        for puzzle in puzzles::all().iter().filter(|puzzle| puzzle.length <= 5) {
            let values = engine::analyse(&puzzle.start, puzzle.length, &|| false, &mut |_| {});
            for (turn, value) in values.turns {
                let (passes, _) =
                    Goal::Win(puzzle.length).check(&puzzle.start.after(turn), &|| false);
                assert_eq!(passes, value == Value::Win(puzzle.length));
            }
        }
    }
}
