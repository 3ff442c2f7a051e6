//! An upper bound on the longest path, from biconnected components and chessboard parity.
//!
//! A path cannot come back through an articulation point, so it uses only one chain of components.
//! It also alternates colours, so within a component the scarcer colour runs out first. The
//! components are found by Hopcroft and Tarjan's depth-first search.

use super::position::{CellId, CellSet, Exits};

/// A cell on the search's stack, with what is known of the cells found through it.
#[derive(Default)]
struct Visit {
    cell: CellId,
    untried: Exits,
    /// The earliest discovery time that those cells touch.
    lowpoint: u32,
    /// How many of them, by colour, are in this cell's component.
    cells: [i32; 2],
    /// The longest way on through an articulation point of that component, by the point's colour.
    beyond: [i32; 2],
}

/// Scratch space for [`Self::upper_bound`].
pub(super) struct PathBound {
    /// Each cell's discovery time. The clock runs on between calls, which saves clearing.
    discovered: Box<[u32]>,
    clock: u32,
    stack: Vec<Visit>,
}

impl PathBound {
    pub(super) fn new() -> Self {
        Self {
            discovered: vec![0; CellId::COUNT].into(),
            clock: 0,
            stack: Vec::new(),
        }
    }

    /// No path from `head` through `region`, which must not hold `head`, has more steps than this.
    pub(super) fn upper_bound(&mut self, region: &CellSet, head: CellId) -> i32 {
        // A path never comes back to the head, so each way out is a search of its own.
        let from = |heading| self.longest_from(region, head.towards(heading));
        region.exits(head).map(from).max().unwrap_or(0)
    }

    /// No path that begins on `first`, a cell of `region`, has more cells than this.
    pub(super) fn longest_from(&mut self, region: &CellSet, first: CellId) -> i32 {
        if self.clock > u32::MAX / 2 {
            *self = Self::new();
        }
        let began = self.clock;
        let mut visit = self.visit(region, first);
        loop {
            if let Some(heading) = visit.untried.next() {
                let next = visit.cell.towards(heading);
                let seen = self.discovered[next.index()];
                if seen > began {
                    visit.lowpoint = visit.lowpoint.min(seen);
                } else {
                    let deeper = self.visit(region, next);
                    self.stack.push(std::mem::replace(&mut visit, deeper));
                }
            } else if let Some(mut parent) = self.stack.pop() {
                let is_articulation = visit.lowpoint >= self.discovered[parent.cell.index()];
                parent.absorb(&visit, is_articulation);
                visit = parent;
            } else {
                return 1 + visit.beyond[first.colour()];
            }
        }
    }

    fn visit(&mut self, region: &CellSet, cell: CellId) -> Visit {
        self.clock += 1;
        self.discovered[cell.index()] = self.clock;
        let colour = cell.colour() as i32;
        Visit {
            cell,
            untried: region.exits(cell),
            lowpoint: self.clock,
            cells: [1 - colour, colour],
            beyond: [0; 2],
        }
    }
}

impl Visit {
    fn absorb(&mut self, child: &Self, is_articulation: bool) {
        if is_articulation {
            let same = self.cell.colour();
            let other = child.cell.colour();
            let same_colour = child.cells[same];
            let other_colour = child.cells[other];
            let ending_on_same = 2 * same_colour.min(other_colour) + child.beyond[same];
            let ending_on_other = 2 * other_colour.min(same_colour + 1) - 1 + child.beyond[other];
            self.beyond[same] = self.beyond[same].max(ending_on_same).max(ending_on_other);
        } else {
            self.lowpoint = self.lowpoint.min(child.lowpoint);
            for colour in 0..2 {
                self.cells[colour] += child.cells[colour];
                self.beyond[colour] = self.beyond[colour].max(child.beyond[colour]);
            }
        }
    }
}
