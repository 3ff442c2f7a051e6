//! Evidence for the usual mistakes whose whole output cannot be predicted.

use super::script::{BOARD_LINES, Script, VERDICTS};
use crate::check::Weight;
use crate::tron::{Arena, Game, Heading, Player, Step, Turn};

/// A wrong way to take the two characters of each step from the input.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// `scanf(" %c %c")`, or `cin >> a >> b`.
    NoBlanks,
    /// `scanf(" %c%c")`.
    FromNextMark,
    /// `scanf("%c%c\n")`.
    FromNextMarkAfterFirstLine,
    /// Each line without its outer spaces.
    Trimmed,
    /// `scanf("%c%c")`, with nothing to take the line end.
    Raw,
}

impl Reading {
    /// The characters that the program gets, two for each step.
    fn apply(self, input: &str) -> String {
        let from_marks = |lines: std::str::Lines| -> String {
            let marked = lines.map(str::trim_start).filter(|line| !line.is_empty());
            marked.flat_map(pair).collect()
        };
        match self {
            Self::NoBlanks => input.split_whitespace().collect(),
            Self::FromNextMark => from_marks(input.lines()),
            Self::FromNextMarkAfterFirstLine => {
                let mut lines = input.lines();
                let first: String = lines.next().into_iter().flat_map(pair).collect();
                first + &from_marks(lines)
            }
            Self::Trimmed => input.lines().map(str::trim).flat_map(pair).collect(),
            Self::Raw => input.to_owned(),
        }
    }
}

fn pair(line: &str) -> impl Iterator<Item = char> {
    line.chars().chain([' '; 2]).take(2)
}

/// The lines of the boards and the verdict, without whatever else is printed.
fn content(output: &str) -> Vec<&str> {
    let lines = output.lines().map(str::trim);
    lines
        .filter_map(|line| match line.find('#') {
            Some(frame) => Some(&line[frame..]),
            None => VERDICTS.contains(&line).then_some(line),
        })
        .collect()
}

/// Whether the output follows the misread steps for as long as they make sense.
pub(super) fn misreads(reading: Reading, script: &Script, got: &str) -> Weight {
    let turn = |command| match command {
        b'l' => Turn::Left,
        b'p' => Turn::Right,
        _ => Turn::Straight,
    };
    let commands = reading.apply(&script.to_string());
    let mut game = Game::new(Arena::classic());
    let mut predicted = game.to_string();
    for pair in commands.as_bytes().chunks(2) {
        let step = match *pair {
            [b'.', ..] => Step::AgreeDraw,
            [first, second] if second != b'.' => Step::Ride([turn(first), turn(second)]),
            _ => break,
        };
        if game.play(step).is_err() {
            break;
        }
        predicted += &match game.outcome() {
            Some(outcome) => outcome.to_string(),
            None => game.to_string(),
        };
    }
    if script.output().starts_with(&predicted) {
        return Weight::Neutral;
    }
    Weight::of(content(got).starts_with(&content(&predicted)))
}

/// Whether the output first goes wrong just where a rider first makes `turn` from `heading`.
pub(super) fn fails_at(heading: Heading, turn: Turn, script: &Script, got: &str) -> Weight {
    let mut game = Game::new(Arena::classic());
    let mut suspect: Option<usize> = None;
    for (number, &step) in (1..).zip(&script.steps) {
        let makes_it = |player: Player| {
            let is_turn = matches!(step, Step::Ride(turns) if turns[player.index()] == turn);
            is_turn && game.heading(player) == heading
        };
        if Player::BOTH.into_iter().any(makes_it) {
            suspect = Some(number);
            break;
        }
        if game.play(step).is_err() {
            break;
        }
    }
    let expected = script.output();
    let got = content(got);
    let lines = content(&expected).into_iter().enumerate();
    let mut wrong = lines.filter(|(index, line)| got.get(*index) != Some(line));
    match (wrong.next(), suspect) {
        (Some((line, _)), _) => Weight::of(suspect == Some(line / BOARD_LINES)),
        // A turn into a crash may crash when it goes wrong too.
        (None, Some(step)) if step < script.steps.len() => Weight::Against,
        (None, _) => Weight::Neutral,
    }
}
