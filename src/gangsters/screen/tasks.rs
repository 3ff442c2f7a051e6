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

/// Each step is a title, a goal, the instructions for both halves, the praise, and a board.
const LESSON: [(&str, Goal, [&str; 3], &str); 6] = [
    (
        "Sliding",
        Goal::AnyTurn,
        [
            "You are red. A turn has two halves, and first you slide *the box*. It goes *as far as it can*. Press one of the keys shown on the board, or click there.",
            "Then you slide *one of your cars*, in the same way. Select a car with the left and right keys, and press a key shown on the board.",
            "That is a whole turn: the box, then a car. Green slides *the same box*, then a green car.",
        ],
        "|SZ|SZ|SZ|SZ|SZ|
         |  |  |  |  |  |
         |  |  |K |  |XX|
         |  |  |  |  |  |
         |SC|SC|SC|SC|SC|",
    ),
    (
        "Parking the box",
        Goal::Win(1),
        [
            "You win when the box stops on *your parking row*, at the bottom. One of your cars has left a gap. Slide the box into it.",
            "The box did not reach your row. Take the slide back, and look for the empty *P*.",
            "The diamonds are yours. Your own cars block your row, so *drive them out* to open it.",
        ],
        "|SZ|SZ|  |SZ|SZ|
         |  |  |  |  |  |
         |  |SZ|  |K |  |
         |SC|  |  |  |  |
         |SC|  |SC|SC|SC|",
    ),
    (
        "Guarding their row",
        Goal::Survive,
        [
            "The box on the top row wins for green, *whoever slid it*. Play a turn that neither parks it there nor lets green do so next.",
            "Could green now slide the box to an empty *P* at the top? If so, *block the way* with a car, or take the slide back.",
            "Safe. Before each turn, look where green could slide the box next.",
        ],
        "|SZ|  |  |  |SZ|
         |SZ|  |  |  |  |
         |  |  |K |  |SZ|
         |  |  |  |  |SZ|
         |SC|SC|SC|SC|SC|",
    ),
    (
        "Shutting the box in",
        Goal::Win(1),
        [
            "Whoever *cannot slide the box* loses. Slide it into the dead end behind the posts.",
            "Now close the only way out with a car.",
            "Green cannot slide the box, and has lost. Take care that it never happens to you.",
        ],
        "|SZ|SZ|SZ|SZ|SZ|
         |  |XX|  |  |  |
         |  |XX|  |  |  |
         |K |  |  |  |  |
         |SC|SC|SC|SC|SC|",
    ),
    (
        "Making them deliver",
        Goal::Win(2),
        [
            "Green *must* slide the box. Leave it just one way to go, and let that be to your row. Slide the box left.",
            "The way down ends on your row. Close the other way, to the right of the box: the car on *e1* can get there.",
            "Green had to bring you the box. Many games are won like this.",
        ],
        "|SZ|SZ|SZ|SZ|SZ|
         |  |  |K |  |  |
         |  |XX|  |  |  |
         |  |  |  |  |SC|
         |  |SC|SC|SC|SC|",
    ),
    (
        "Jamming their cars",
        Goal::Win(2),
        [
            "Whoever slides the box and then *cannot slide a car* loses too. Green's cars have one way out. Slide the box first, as always.",
            "Now plug the gap between the posts with a car.",
            "Green is stuck, and you know all the rules. Next, try the puzzles or play the computer.",
        ],
        "|SZ|SZ|SZ|SZ|SZ|
         |XX|XX|  |XX|XX|
         |  |  |  |  |  |
         |K |  |  |  |  |
         |SC|SC|SC|SC|SC|",
    ),
];

pub(super) fn lesson() -> Vec<Task> {
    let task =
        |(title, goal, [on_box, on_car, praise], drawing): (&str, _, [&'static str; 3], &str)| {
            Some(Task {
                title: title.to_owned(),
                start: drawing.parse().ok()?,
                goal,
                instructions: [on_box, on_car].map(str::to_owned),
                praise,
            })
        };
    LESSON.into_iter().filter_map(task).collect()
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
        assert_eq!(lesson().len(), LESSON.len());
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
