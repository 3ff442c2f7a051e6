//! Splits a pseudo-object: islands that keep a place between them empty together, yet also work
//! apart.
//!
//! Where three islands meet at an empty place, two may need each other and the third neither. So
//! the islands are coloured, by backtracking, such that no colour alone gives birth at any such gap.
//! Some pseudo-objects come apart only into three or four pieces at once, and none needs more.

use rustc_hash::FxHashMap;

use super::recurrence::Recurrence;
use super::sparse::{Groups, Point, Share, Space};
use crate::life::rules::Neighbourhood;

const MAX_COLOURS: usize = 4;

/// The search gives up after colouring so many islands, and the object stays whole.
const MAX_TRIES: usize = 100_000;

/// An empty place between islands, in a generation with the background of `space`.
struct Gap {
    space: Space,
    shares: Vec<Share>,
}

/// The cells of each part, or no parts if it is one object. A part may be split further.
pub(super) fn parts(recurrence: &Recurrence, board: Space) -> Vec<Vec<Point>> {
    let cells = recurrence.cells();
    let (mut groups, gaps) = run_a_period(recurrence, board);
    let numbers: Vec<u32> = (0..cells.len() as u32).collect();
    let islands: Vec<Vec<u32>> = groups.collect(&numbers);
    let places: FxHashMap<u32, u32> = islands.iter().map(|island| island[0]).zip(0..).collect();
    // Each gap is checked once the last of its islands has a colour.
    let mut gaps_of: Vec<Vec<Gap>> = islands.iter().map(|_| Vec::new()).collect();
    for mut gap in gaps {
        for (island, _) in &mut gap.shares {
            *island = places[&groups.find(*island)];
        }
        let last = gap.shares.iter().map(|&(island, _)| island).max();
        gaps_of[last.unwrap_or(0) as usize].push(gap);
    }
    let Some(colours) = (2..=MAX_COLOURS).find_map(|count| colour(&gaps_of, count)) else {
        return Vec::new();
    };
    let mut parts: Vec<Vec<Point>> = vec![Vec::new(); MAX_COLOURS];
    for (island, colour) in islands.iter().zip(colours) {
        parts[colour].extend(island.iter().map(|&number| cells[number as usize]));
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// The islands of an object, as sets of its cells' numbers, and the gaps between them.
fn run_a_period(recurrence: &Recurrence, board: Space) -> (Groups, Vec<Gap>) {
    let mut space = Space {
        torus: None,
        ..board
    };
    let period = recurrence.object.period;
    let mut islands = Groups::new(recurrence.cells().len());
    let mut gaps: Vec<Gap> = Vec::new();
    let mut now: FxHashMap<Point, u32> = recurrence.cells().iter().copied().zip(0..).collect();
    for _ in 0..period {
        let before = space;
        now = space.step_islands(&now, &mut islands, |shares| {
            gaps.push(Gap {
                space: before,
                shares: shares.to_vec(),
            });
        });
    }
    // A spark that touches nothing now belongs to the island that makes it again.
    for (number, cell) in (0..).zip(recurrence.cells_after(period as i64)) {
        islands.join(number, now[&cell]);
    }
    (islands, gaps)
}

/// A colour for each island, of at most `count` and at least two, that leaves every gap empty.
fn colour(gaps_of: &[Vec<Gap>], count: usize) -> Option<Vec<usize>> {
    let mut colours: Vec<usize> = vec![0];
    for _ in 0..MAX_TRIES {
        let is_sound = gaps_of[colours.len() - 1]
            .iter()
            .all(|gap| stays_empty(gap, &colours));
        if is_sound && colours.len() < gaps_of.len() {
            colours.push(0);
            continue;
        } else if is_sound && colours.contains(&1) {
            return Some(colours);
        }
        // Colours are first used in order, so that no colouring is tried under other names.
        loop {
            let next = colours.pop()? + 1;
            if next < count && colours.contains(&(next - 1)) {
                colours.push(next);
                break;
            }
        }
    }
    None
}

fn stays_empty(gap: &Gap, colours: &[usize]) -> bool {
    let mut by_colour: [Neighbourhood; MAX_COLOURS] = [0; MAX_COLOURS];
    for &(island, neighbours) in &gap.shares {
        by_colour[colours[island as usize]] |= neighbours;
    }
    !by_colour
        .into_iter()
        .any(|neighbours| gap.space.is_listed_next(false, neighbours))
}
