//! Runs every library pattern on the board that the screen opens it on, to see that it does what
//! its file says.

use super::*;
use crate::life::engine::Stepper;
use crate::life::engine::census::{Census, Group};
use crate::life::{Region, Size};

fn opened(entry: LibraryPattern) -> Board {
    let start = Start::library(entry, None, None, Window::of_glyphs((56, 23).into()));
    start.unwrap().build().unwrap()
}

fn after(board: &Board, generations: u64) -> Board {
    let mut stepper = Stepper::new(board.clone());
    stepper.advance(generations).unwrap();
    stepper.board()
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
        let to = part(&stepper.board());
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

/// The engine is in the north-west corner, which repeats while the whole keeps growing.
fn switch_engine(young: &Board) -> Option<String> {
    let old = after(young, 3000);
    let corner = |board: &Board| Region {
        width: 100,
        height: 100,
        ..board.bounds().unwrap()
    };
    recurrence(&old, corner).filter(|_| after(&old, 2880).population() > old.population() + 200)
}

/// In twice the time, the population grows about fourfold.
fn breeder(board: &Board) -> Option<String> {
    let [before, later] = [1 << 13, 1 << 14].map(|age| after(board, age).population());
    (10 * later > 35 * before).then(|| "quadratic growth".to_owned())
}

/// The board's objects, and the cells of its gliders.
fn objects(board: &Board) -> (Census, Vec<Vec<(i64, i64)>>) {
    let mut census = Census::take(board, || true).unwrap();
    let is_glider = |group: &mut Group| catalog::object_name(&group.object) == Some("glider");
    let gliders = census
        .groups
        .extract_if(.., is_glider)
        .flat_map(|group| group.places)
        .collect();
    (census, gliders)
}

/// All else is as it was, and the one glider has a new heading.
fn reflector(board: &Board) -> Option<String> {
    let heading = |board: &Board| {
        let corner = |board: &Board| objects(board).1.concat().into_iter().min();
        let (from, to) = (corner(board)?, corner(&after(board, 4))?);
        Some((to.0 - from.0, to.1 - from.1))
    };
    let later = after(board, 200);
    let (before, now) = (heading(board)?, heading(&later)?);
    let is_whole =
        objects(board).0 == objects(&later).0 && board.population() == later.population();
    (is_whole && before.0 * now.0 + before.1 * now.1 == 0)
        .then(|| "turns a glider through a right angle".to_owned())
}

fn synthesis(board: &Board) -> Option<String> {
    let (others, gliders) = objects(board);
    let made = gun(board).filter(|_| others.groups.is_empty() && others.unsettled == 0)?;
    Some(format!("{} gliders make a gun of {made}", gliders.len()))
}

/// The copies lie in opposite corners, and there is nothing else.
fn replicator(board: &Board) -> Option<String> {
    let start = board.bounds()?;
    let has_doubled = |&generations: &u64| {
        let later = after(board, generations);
        let bounds = later.bounds().unwrap();
        let (x, y) = (
            bounds.right() - start.width as i64,
            bounds.bottom() - start.height as i64,
        );
        let is_copy =
            |(x, y): (i64, i64)| later.copy(Region { x, y, ..start }) == board.copy(start);
        later.population() == 2 * board.population()
            && is_copy((bounds.x, bounds.y))
            && is_copy((x, y))
    };
    Some(format!(
        "two copies after {} generations",
        (1..100).find(has_doubled)?
    ))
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
            "Switch engine" => switch_engine(&board),
            "Breeder" => breeder(&board),
            "Reflector" => reflector(&board),
            "Synthesis" => synthesis(&board),
            "Replicator" => replicator(&board),
            _ => None,
        };
        assert_eq!(observed.as_deref(), Some(claim), "{}", entry.key());
    }
}
