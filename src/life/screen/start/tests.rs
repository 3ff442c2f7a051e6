//! Runs every library pattern on the board that the screen opens it on, to see that it does what
//! its file says.

use super::*;
use crate::life::engine::Stepper;

fn opened(entry: LibraryPattern) -> Board {
    let start = Start::library(entry, None, None, Rect::new(0, 0, 56, 23));
    start.unwrap().build().unwrap()
}

fn after(board: &Board, generations: u64) -> Board {
    let mut stepper = Stepper::new(board.clone());
    stepper.advance(generations).unwrap();
    stepper.into_board()
}

/// How soon the part of the board that `part` picks looks the same again, and how it has moved.
fn recurrence(start: &Board, part: impl Fn(&Board) -> Region) -> Option<String> {
    let (from, mut stepper) = (part(start), Stepper::new(start.clone()));
    let shortest = |distance: u64, side: Option<usize>| {
        side.map_or(distance, |side| distance.min(side as u64 - distance))
    };
    let size = start.topology().size();
    (1..=300).find_map(|period| {
        stepper.advance(1).unwrap();
        let to = part(stepper.board());
        let across = shortest(to.x.abs_diff(from.x), size.map(Size::width));
        let down = shortest(to.y.abs_diff(from.y), size.map(Size::height));
        (stepper.board().copy(to) == start.copy(from)).then(|| in_words(period, across, down))
    })
}

fn in_words(period: u64, across: u64, down: u64) -> String {
    let (far, near) = (across.max(down), across.min(down));
    let speed = match far {
        0 => return format!("period {period}"),
        _ if near != 0 && near != far => format!("({far},{near})c/{period}"),
        _ if far == period => "c".to_owned(),
        _ if period.is_multiple_of(far) => format!("c/{}", period / far),
        _ => format!("{far}c/{period}"),
    };
    let direction = if near == far { " diagonal" } else { "" };
    format!("period {period}, speed {speed}{direction}")
}

/// Long after any torus would have wrecked it, the gun's own box repeats and cells are added.
fn gun(board: &Board) -> Option<String> {
    let (home, old) = (board.bounds()?, after(board, 24_000));
    let words = recurrence(&old, |_| home)?;
    let period: u64 = words.strip_prefix("period ")?.parse().ok()?;
    (after(&old, period).population() > old.population()).then_some(words)
}

/// A strip that follows the front repeats, while the whole keeps growing.
fn puffer(young: &Board) -> Option<String> {
    const DEPTH: u64 = 24;
    let old = after(young, 400);
    let (first, later) = (young.bounds()?, old.bounds()?);
    let leads = [
        first.x - later.x,
        later.right() - first.right(),
        first.y - later.y,
        later.bottom() - first.bottom(),
    ];
    let furthest = leads.into_iter().max()?;
    let side = leads.iter().position(|lead| lead + 8 >= furthest)?;
    let front = |board: &Board| {
        let bounds = board.bounds().unwrap();
        match side {
            0 => Region::new(bounds.x, -500, DEPTH, 1000),
            1 => Region::new(bounds.right() - DEPTH as i64, -500, DEPTH, 1000),
            2 => Region::new(-500, bounds.y, 1000, DEPTH),
            _ => Region::new(-500, bounds.bottom() - DEPTH as i64, 1000, DEPTH),
        }
    };
    recurrence(&old, front).filter(|_| old.population() > young.population() + 30)
}

/// Settled, all that is left repeats within six steps or flies away, so the population repeats.
fn methuselah(board: &Board, lifespan: u64) -> Option<String> {
    let mut stepper = Stepper::new(after(board, lifespan - 1));
    let mut populations: Vec<u64> = Vec::new();
    for _ in 0..30 {
        populations.push(stepper.board().population());
        stepper.advance(1).unwrap();
    }
    let last_change = populations
        .windows(7)
        .rposition(|span| span[0] != span[6])?;
    let end = lifespan + last_change as u64;
    Some(match populations[1] {
        0 => format!("vanishes after {end} generations"),
        cells => format!("settles after {end} generations, with {cells} cells"),
    })
}

#[test]
fn every_pattern_does_what_its_file_says() {
    for entry in catalog::library() {
        let ((kind, claim), board) = (entry.behaviour(), opened(entry));
        let observed = match kind {
            "Still life" | "Oscillator" | "Spaceship" => {
                assert!(board.torus().is_some(), "{}", entry.key());
                recurrence(&board, |board| board.bounds().unwrap())
            }
            "Gun" => gun(&board),
            "Puffer" => puffer(&board),
            "Methuselah" => methuselah(&board, claim.split(' ').nth(2).unwrap().parse().unwrap()),
            _ => None,
        };
        assert_eq!(observed.as_deref(), Some(claim), "{}", entry.key());
    }
}
