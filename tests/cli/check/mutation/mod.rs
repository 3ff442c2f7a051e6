//! Mutation testing of the named cases: every small change to a plain solution must fail one.
//!
//! The solutions pass each number of their rules through [`number`] and each condition through
//! [`holds`], so a mutant is switched on at run time and needs no compiling (mutant schemata).
//! `holds(true)` stands for a clause that may be forgotten.

#![expect(
    clippy::match_same_arms,
    clippy::if_same_then_else,
    reason = "each is a mutant of its own"
)]

mod gangsters;
mod life;
mod tron;

use std::cell::{Cell, RefCell};
use std::fs;
use std::panic::Location;

use crate::support::trojka;

/// From the input to the output. `None` for a crash or a hang.
type Solution = fn(&str) -> Option<String>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Change {
    Less,
    More,
    Negated,
    True,
    False,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Mutant {
    line: u32,
    column: u32,
    change: Change,
}

thread_local! {
    static ACTIVE: Cell<Option<Mutant>> = const { Cell::new(None) };
    /// Filled while no mutant is active.
    static POSSIBLE: RefCell<Vec<Mutant>> = const { RefCell::new(Vec::new()) };
}

/// The change that is active at the caller's place, which allows `changes`.
#[track_caller]
fn change_here(changes: &[Change]) -> Option<Change> {
    let line = Location::caller().line();
    let column = Location::caller().column();
    let here = |&change: &Change| Mutant {
        line,
        column,
        change,
    };
    if let Some(active) = ACTIVE.get() {
        return (active == here(&active.change)).then_some(active.change);
    }
    POSSIBLE.with_borrow_mut(|possible| {
        if !possible.contains(&here(&changes[0])) {
            possible.extend(changes.iter().map(here));
        }
    });
    None
}

#[track_caller]
fn number(value: i32) -> i32 {
    match change_here(&[Change::Less, Change::More]) {
        Some(Change::Less) => value - 1,
        Some(_) => value + 1,
        None => value,
    }
}

#[track_caller]
fn holds(condition: bool) -> bool {
    match change_here(&[Change::Negated, Change::True, Change::False]) {
        Some(Change::Negated) => !condition,
        Some(change) => change == Change::True,
        None => condition,
    }
}

/// Reads a table as C would, with the fault caught.
fn at<T>(table: &mut [Vec<T>], x: i32, y: i32) -> Option<&mut T> {
    table
        .get_mut(usize::try_from(y).ok()?)?
        .get_mut(usize::try_from(x).ok()?)
}

/// Gives the number of mutants. Only the `equivalent` ones, which no valid input exposes, may pass
/// every named case. Each is given by its change and the rest of its line; they are model-labelled.
fn count_mutants(
    game: &str,
    solution: Solution,
    source: &str,
    equivalent: &[(Change, &str)],
) -> usize {
    let folder = tempfile::tempdir().unwrap();
    trojka(&format!("cases {game} . --random 0"))
        .current_dir(&folder)
        .assert()
        .success();
    let mut cases: Vec<[String; 2]> = Vec::new();
    for entry in fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "in" {
            cases.push(
                ["in", "out"].map(|end| fs::read_to_string(path.with_extension(end)).unwrap()),
            );
        }
    }
    cases.sort_by_key(|[_, output]| output.len());
    let passes = || (cases.iter()).all(|[input, output]| solution(input).as_ref() == Some(output));
    assert!(passes(), "the solution itself fails");

    let text_of = |mutant: &Mutant| {
        &source.lines().nth(mutant.line as usize - 1).unwrap()[mutant.column as usize - 1..]
    };
    let mut mutants = POSSIBLE.take();
    // Of a constant, only the negation is a change.
    mutants.retain(|mutant| {
        let text = text_of(mutant);
        let is_constant = text.starts_with("holds(true)") || text.starts_with("holds(false)");
        !is_constant || mutant.change == Change::Negated
    });
    let mut mislabelled: Vec<String> = Vec::new();
    for mutant in &mutants {
        ACTIVE.set(Some(*mutant));
        let text = text_of(mutant);
        if passes() != equivalent.contains(&(mutant.change, text)) {
            mislabelled.push(format!(
                "{:?} in line {}: {text}",
                mutant.change, mutant.line
            ));
        }
    }
    ACTIVE.set(None);
    assert!(mislabelled.is_empty(), "{mislabelled:#?}");
    mutants.len()
}

/// The counts are those that `docs/checking.md` gives.
#[test]
fn the_named_cases_catch_every_mutant() {
    let counts = [
        count_mutants(
            "tron",
            tron::solve,
            include_str!("tron.rs"),
            tron::EQUIVALENT,
        ),
        count_mutants(
            "gangsters",
            gangsters::solve,
            include_str!("gangsters.rs"),
            gangsters::EQUIVALENT,
        ),
        count_mutants("life", life::solve, include_str!("life.rs"), &[]),
    ];
    assert_eq!(counts, [121, 191, 92]);
}
