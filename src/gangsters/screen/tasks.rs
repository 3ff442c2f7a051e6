//! What a learner is asked to do: the steps of the lesson, and the puzzles.

use std::time::Duration;

use crate::gangsters::catalog::puzzles::{Blunder, Puzzle};
use crate::gangsters::engine::{self, Value};
use crate::gangsters::rules::{Position, Slide, Turn};
use crate::gangsters::screen::panel;

/// A turn in place of a blunder must hold out for at least this many turns of both sides.
const MIN_HOLD_OUT: u8 = 6;

/// What the learner must achieve.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    AnyTurn,
    /// Not to lose on this turn or the next.
    Survive,
    /// To win within this many turns of both sides.
    Win(u8),
    /// To hold out for `turns` turns of both sides, where `played` lost and `better` does not.
    Improve {
        played: Turn,
        better: Turn,
        turns: u8,
    },
}

impl Goal {
    /// Whether `turn` meets the goal, and the opponent's answer if it should be shown.
    pub(super) fn check(
        self,
        position: &Position,
        turn: Turn,
        should_stop: &dyn Fn() -> bool,
    ) -> (bool, Option<Turn>) {
        if matches!(self, Self::Improve { better, .. } if better == turn) {
            return (true, None);
        }
        let next = position.after(turn);
        let solution = engine::prove(&next, self.depth() - 1, should_stop);
        let value = solution.value.before_turn(position.mover(), &next);
        match self {
            Self::AnyTurn => (true, None),
            Self::Survive if value > Value::Loss(2) => (true, None),
            Self::Improve { played, turns, .. } if turn != played && value > Value::Loss(turns) => {
                (true, None)
            }
            Self::Survive | Self::Improve { .. } => (false, solution.best),
            Self::Win(turns) => (value >= Value::Win(turns), solution.best),
        }
    }

    /// How long a check may take. Only a blunder on a large board ever comes to its limit.
    pub(super) fn check_time(self) -> Duration {
        match self {
            Self::Improve { .. } => Duration::from_secs(3),
            _ => Duration::from_secs(3600),
        }
    }

    /// A turn that meets the goal, and begins with `first_half` if any such turn does.
    pub(super) fn solution(
        self,
        position: &Position,
        first_half: Option<Slide>,
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Turn> {
        if let Self::Improve { better, .. } = self {
            return Some(better);
        }
        let mut begun = position
            .turns()
            .into_iter()
            .filter(|turn| Some(turn.box_slide) == first_half);
        let passes = |turn: &Turn| self.check(position, *turn, should_stop).0;
        (begun.find(passes)).or_else(|| engine::prove(position, self.depth(), should_stop).best)
    }

    /// How many of the learner's turns it allows, which is how a puzzle counts.
    pub(super) fn own_turns(self) -> u8 {
        self.depth().div_ceil(2)
    }

    /// The goal that remains after a turn of each side.
    pub(super) fn later(self) -> Self {
        match self {
            Self::Win(turns) => Self::Win(turns.saturating_sub(2).max(1)),
            goal => goal,
        }
    }

    /// How many turns of both sides decide it.
    fn depth(self) -> u8 {
        match self {
            Self::Win(turns) | Self::Improve { turns, .. } => turns,
            Self::AnyTurn | Self::Survive => 2,
        }
    }
}

pub(crate) struct Task {
    pub(super) title: String,
    pub(crate) start: Position,
    pub(super) goal: Goal,
    /// What to do in each half of the turn.
    pub(super) instructions: [String; 2],
    pub(super) praise: &'static str,
    /// The turns of both sides that a puzzle's fastest win takes. A step of the lesson has none.
    pub(super) length: Option<u8>,
}

/// Each step is a drawing under five comments: its title, its goal, the instructions for both
/// halves of the turn, and the praise.
const LESSON: &str = include_str!("../../../assets/gangsters/lesson.txt");

pub(crate) fn lesson() -> Vec<Task> {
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
            length: None,
        })
    };
    LESSON.split("\n\n").filter_map(task).collect()
}

impl From<&Puzzle> for Task {
    /// Any win in as many of red's turns counts, also one that green's last turn completes.
    fn from(puzzle: &Puzzle) -> Self {
        let goal = Goal::Win(puzzle.length.next_multiple_of(2));
        let turns = panel::turns(goal.own_turns());
        let instruction = format!("You are red. Win with *{turns}* of yours, whatever green does.");
        Self {
            title: format!("Win in {}", goal.own_turns()),
            start: puzzle.start,
            goal,
            instructions: [instruction.clone(), instruction],
            praise: "No win is faster.",
            length: Some(puzzle.length),
        }
    }
}

impl From<&Blunder> for Task {
    fn from(blunder: &Blunder) -> Self {
        let Blunder {
            start,
            played,
            loses_in,
            better,
        } = *blunder;
        let car = match played.car_slide {
            Some(slide) => format!(" and the car on {} {}", slide.from, panel::way(slide)),
            None => String::new(),
        };
        let instruction = format!(
            "As {}, you slid the box {}{car}, which loses. *Find a better turn.*",
            start.mover(),
            panel::way(played.box_slide)
        );
        Self {
            title: "Your mistake".to_owned(),
            start,
            goal: Goal::Improve {
                played,
                better,
                turns: loses_in.clamp(MIN_HOLD_OUT, engine::MAX_PROOF_DEPTH),
            },
            instructions: [instruction.clone(), instruction],
            praise: "That keeps you in the game.",
            length: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::catalog::puzzles;

    #[test]
    fn each_step_of_the_lesson_can_be_passed_and_all_but_the_first_failed() {
        assert_eq!(lesson().len(), 6);
        for task in lesson() {
            let passes = |turn: &Turn| task.goal.check(&task.start, *turn, &|| false).0;
            assert!(passes(
                &task.goal.solution(&task.start, None, &|| false).unwrap()
            ));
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
    fn a_puzzle_accepts_every_win_in_as_few_own_turns_and_no_other_turn() {
        for puzzle in puzzles::all().iter().filter(|puzzle| puzzle.length <= 3) {
            let goal = Task::from(puzzle).goal;
            assert_eq!(goal.own_turns(), [1, 1, 2][usize::from(puzzle.length) - 1]);
            for (turn, value) in engine::analyse(&puzzle.start, 5, &|| false, &mut |_| {}).turns {
                let is_fast =
                    matches!(value, Value::Win(turns) if turns.div_ceil(2) <= goal.own_turns());
                assert_eq!(goal.check(&puzzle.start, turn, &|| false).0, is_fast);
            }
        }
    }
}
