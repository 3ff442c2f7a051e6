//! Runs every pattern, to see that it does what its file says.

use super::*;
use crate::life::engine::TorusStepper;
use crate::life::rules::grid::{Area, Grid};
use crate::life::{Size, Torus};

const GLIDER_CELLS: u64 = 5;

/// The pattern in the middle of a square torus, after `generations`.
fn run(entry: LibraryPattern, side: usize, generations: u64) -> Torus {
    let square = Size::new(side, side).ok();
    let mut torus = entry.pattern().unwrap().place(square, None).unwrap();
    torus.advance(generations);
    torus
}

/// How soon the part of the board that `part` picks looks the same again, and how it has moved.
fn recurrence(start: &Torus, part: impl Fn(&Grid) -> Area) -> Option<String> {
    let (from, mut stepper) = (part(&start.cells), TorusStepper::new(start.clone()));
    (1..=150).find_map(|period| {
        stepper.advance(1);
        let to = part(&stepper.torus().cells);
        let is_same = stepper.torus().cells.copy(to) == start.cells.copy(from);
        is_same.then(|| in_words(period, to.x.abs_diff(from.x), to.y.abs_diff(from.y)))
    })
}

fn in_words(period: usize, across: usize, down: usize) -> String {
    let (far, near) = (across.max(down), across.min(down));
    let speed = match far {
        0 => return format!("period {period}"),
        _ if near != 0 && near != far => format!("({far},{near})c/{period}"),
        _ if period.is_multiple_of(far) => format!("c/{}", period / far),
        _ => format!("{far}c/{period}"),
    };
    let direction = if near == far { " diagonal" } else { "" };
    format!("period {period}, speed {speed}{direction}")
}

/// The gun's own box repeats, and gliders have been added outside it.
fn gun(entry: LibraryPattern) -> Option<String> {
    let home = run(entry, 400, 0).cells.bounds()?;
    let words = recurrence(&run(entry, 400, 240), |_| home)?;
    let period: u64 = words.strip_prefix("period ")?.parse().ok()?;
    let [before, after] = [240, 240 + period].map(|age| run(entry, 400, age).population());
    (after > before && (after - before).is_multiple_of(GLIDER_CELLS)).then_some(words)
}

/// A strip that follows the front repeats, while the whole keeps growing.
fn puffer(entry: LibraryPattern) -> Option<String> {
    const DEPTH: usize = 24;
    let (young, mut old) = (run(entry, 600, 0), run(entry, 600, 200));
    let western_lead = |torus: &Torus| torus.cells.bounds().unwrap().x;
    let mut turned = young.clone();
    while western_lead(&turned) < western_lead(&old) + 90 {
        (turned.cells, old.cells) = (turned.cells.turned(), old.cells.turned());
    }
    let has_grown = old.population() > young.population() + 30;
    let front = |cells: &Grid| Area {
        x: cells.bounds().unwrap().x,
        width: DEPTH,
        ..young.size().into()
    };
    recurrence(&old, front).filter(|_| has_grown)
}

/// Settled, all that is left repeats within six steps or flies away, so the population repeats.
fn methuselah(entry: LibraryPattern, lifespan: u64) -> Option<String> {
    // Gliders go a cell in four steps, and must not meet round the back.
    let mut stepper = TorusStepper::new(run(entry, lifespan as usize / 2 + 300, lifespan - 1));
    let mut populations: Vec<u64> = Vec::new();
    for _ in 0..30 {
        populations.push(stepper.torus().population());
        stepper.advance(1);
    }
    let last_change = populations
        .windows(7)
        .rposition(|span| span[0] != span[6])?;
    let fate = if populations.last() == Some(&0) {
        "vanishes"
    } else {
        "settles"
    };
    Some(format!(
        "{fate} after {} generations",
        lifespan + last_change as u64
    ))
}

#[test]
fn every_pattern_does_what_its_file_says() {
    for entry in library() {
        let (kind, claim) = entry.behaviour();
        let observed = match kind {
            "Still life" | "Oscillator" | "Spaceship" => {
                recurrence(&run(entry, 120, 0), |cells| cells.bounds().unwrap())
            }
            "Gun" => gun(entry),
            "Puffer" => puffer(entry),
            "Methuselah" => methuselah(entry, claim.split(' ').nth(2).unwrap().parse().unwrap()),
            _ => None,
        };
        assert_eq!(observed.as_deref(), Some(claim), "{}", entry.key());
    }
}

#[test]
fn every_file_is_in_the_library_and_found_by_both_its_names() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/life/patterns");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), ASSETS.len());
    for entry in library() {
        assert_eq!(
            LibraryPattern::named(&entry.key().to_uppercase()),
            Some(entry)
        );
        assert_eq!(LibraryPattern::named(entry.name()), Some(entry));
        assert!(entry.description().ends_with('.'), "{}", entry.key());
    }
}
