//! An upper bound on how far a rider can go in a region that it has to itself.
//!
//! Two facts keep a path shorter than its region. A cell whose loss would split the region is a
//! door that shuts behind the rider, so of the chambers behind doors only one chain can be used.
//! And a path alternates the colours of a chessboard, so within a chamber the scarcer colour runs
//! out first. Chambers are the biconnected components, found by Hopcroft and Tarjan's search.

use super::field::{Cell, CellSet, Exits};

/// A cell on the search's stack, with what is known of the cells found through it.
#[derive(Default)]
struct Visit {
    cell: Cell,
    untried: Exits,
    /// The earliest visit that those cells touch.
    earliest: u32,
    /// How many of them, by colour, share this cell's chamber.
    cells: [i32; 2],
    /// The longest way on through a door of that chamber, by the door's colour; 0 without one.
    beyond: [i32; 2],
}

/// Scratch space for [`Self::longest_path`].
pub(super) struct Chambers {
    /// When each cell was last visited. The clock runs on between calls, which saves clearing.
    visited_at: Box<[u32]>,
    clock: u32,
    stack: Vec<Visit>,
}

impl Chambers {
    pub(super) fn new() -> Self {
        Self {
            visited_at: vec![0; Cell::COUNT].into(),
            clock: 0,
            stack: Vec::new(),
        }
    }

    /// No path from `head` through `region`, which must not hold `head`, has more steps than this.
    pub(super) fn longest_path(&mut self, region: &CellSet, head: Cell) -> i32 {
        if self.clock > u32::MAX / 2 {
            *self = Self::new();
        }
        // A path never comes back to the head, so each way out is a search of its own.
        let from = |heading| self.longest_from(region, head.towards(heading));
        region.exits(head).map(from).max().unwrap_or(0)
    }

    /// The most cells of a path that begins on `first`.
    fn longest_from(&mut self, region: &CellSet, first: Cell) -> i32 {
        let began = self.clock;
        let mut visit = self.visit(region, first);
        loop {
            if let Some(heading) = visit.untried.next() {
                let next = visit.cell.towards(heading);
                let seen = self.visited_at[next.index()];
                if seen > began {
                    visit.earliest = visit.earliest.min(seen);
                } else {
                    let deeper = self.visit(region, next);
                    self.stack.push(std::mem::replace(&mut visit, deeper));
                }
            } else if let Some(mut parent) = self.stack.pop() {
                let is_door = visit.earliest >= self.visited_at[parent.cell.index()];
                parent.absorb(&visit, is_door);
                visit = parent;
            } else {
                return 1 + visit.beyond[first.colour()];
            }
        }
    }

    fn visit(&mut self, region: &CellSet, cell: Cell) -> Visit {
        self.clock += 1;
        self.visited_at[cell.index()] = self.clock;
        let colour = cell.colour() as i32;
        Visit {
            cell,
            untried: region.exits(cell),
            earliest: self.clock,
            cells: [1 - colour, colour],
            beyond: [0; 2],
        }
    }
}

impl Visit {
    fn absorb(&mut self, child: &Self, is_door: bool) {
        if is_door {
            let (same, other) = (self.cell.colour(), child.cell.colour());
            let (sames, others) = (child.cells[same], child.cells[other]);
            let ending_on_same = 2 * sames.min(others) + child.beyond[same];
            let ending_on_other = 2 * others.min(sames + 1) - 1 + child.beyond[other];
            self.beyond[same] = self.beyond[same].max(ending_on_same).max(ending_on_other);
        } else {
            self.earliest = self.earliest.min(child.earliest);
            for colour in 0..2 {
                self.cells[colour] += child.cells[colour];
                self.beyond[colour] = self.beyond[colour].max(child.beyond[colour]);
            }
        }
    }
}
