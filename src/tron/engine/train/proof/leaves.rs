//! Where a proof ends: the riders are separated, or we can wall the rival off whatever it does.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::cells::{self, Cells, flood, neighbours};
use crate::tron::engine::biconnected::PathBound;
use crate::tron::engine::position::CellSet;

/// The steps that one attempt at a wall may try.
const WALL_NODES: u32 = 30;

/// A wall is not pursued if it leaves our territory smaller than the rival's by more than this.
const MAX_DEFICIT: i32 = 2;

/// In ordering a wall's steps, a cell of front that is still open costs this many of territory.
const FRONT_COST: i32 = 3;

pub(super) struct Leaves {
    bound: PathBound,
    /// The same cells in both forms. Changing a few is faster than building a set.
    scratch: (Cells, CellSet),
    /// The least and the most steps of the longest path, by region and head.
    lengths: FxHashMap<u128, (u32, u32)>,
    nodes_left: u32,
}

impl Leaves {
    pub(super) fn new() -> Self {
        let (width, height) = cells::MAX_SIZE;
        Self {
            bound: PathBound::new(),
            scratch: (0, CellSet::empty(width, height)),
            lengths: FxHashMap::default(),
            nodes_left: 0,
        }
    }

    /// `free`, in the engine's form.
    pub(super) fn cell_set(&mut self, free: Cells) -> &CellSet {
        let (held, set) = &mut self.scratch;
        cells::each(free ^ *held).for_each(|one| set.toggle(cells::cell(one)));
        *held = free;
        set
    }

    /// Whether our longest path, after a `lead` of steps, is as long as the rival's. Each rider is
    /// given as its region and its head.
    pub(super) fn outlasts(
        &mut self,
        ours: (Cells, Cells),
        theirs: (Cells, Cells),
        lead: u32,
    ) -> bool {
        let mut most = self.limits(theirs).1;
        while !self.can_ride(ours, most.saturating_sub(lead)) {
            if self.can_ride(theirs, most) {
                return false;
            }
            most -= 1;
        }
        true
    }

    /// Whether a short search finds one path of ours that draws or wins against all of the rival's.
    pub(super) fn walls_off(&mut self, free: Cells, me: Cells, rival: Cells) -> bool {
        self.nodes_left = WALL_NODES;
        self.extend_wall(free, me, rival, 0, 0)
    }

    /// The rival moves every way at once: `reach` is each cell that it can have entered in `steps`.
    /// We keep out of those. To enter a cell together with it is a draw, which is enough.
    fn extend_wall(
        &mut self,
        free: Cells,
        me: Cells,
        rival: Cells,
        reach: Cells,
        steps: u32,
    ) -> bool {
        let mut moves: Vec<(i32, Cells, Cells)> = cells::each(neighbours(me) & free & !reach)
            .filter_map(|next| {
                let reach = reach | neighbours(reach | rival) & free & !next;
                Some((promise(free, next, reach, steps)?, next, reach))
            })
            .collect();
        moves.sort_by_key(|&(promise, ..)| Reverse(promise));
        moves.into_iter().any(|(_, next, reach)| {
            if self.nodes_left == 0 {
                return false;
            }
            self.nodes_left -= 1;
            let free = free ^ next;
            let ours = flood(next, free & !reach);
            if neighbours(reach) & ours == 0 {
                self.outlasts((ours, next), (flood(rival, free & !ours), rival), steps + 1)
            } else {
                self.extend_wall(free, next, rival, reach, steps + 1)
            }
        })
    }

    fn limits(&mut self, (region, head): (Cells, Cells)) -> (u32, u32) {
        if let Some(&known) = self.lengths.get(&cells::key(region, [head; 2])) {
            return known;
        }
        self.cell_set(region);
        let most = self.bound.upper_bound(&self.scratch.1, cells::cell(head));
        (0, most as u32)
    }

    /// Whether there is a path of this many steps, by an exhaustive search.
    fn can_ride(&mut self, (free, head): (Cells, Cells), steps: u32) -> bool {
        let region = flood(head, free);
        let (least, most) = self.limits((region, head));
        if steps <= least || steps > most {
            return steps <= least;
        }
        let mut moves: Vec<Cells> = cells::each(neighbours(head) & region).collect();
        moves.sort_by_key(|&next| (neighbours(next) & region).count_ones());
        let rides_on = |next: Cells| self.can_ride((region ^ next, next), steps - 1);
        let can = moves.into_iter().any(rides_on);
        let limits = if can {
            (steps, most)
        } else {
            (least, steps - 1)
        };
        self.lengths.insert(cells::key(region, [head; 2]), limits);
        can
    }
}

/// How good a wall's next step looks by the Voronoi partition, or `None` if it looks hopeless.
fn promise(free: Cells, next: Cells, reach: Cells, steps: u32) -> Option<i32> {
    let mut ours = next;
    let mut theirs = reach;
    let mut before = 0;
    while ours | theirs != before {
        before = ours | theirs;
        ours |= neighbours(ours) & free & !theirs;
        theirs |= neighbours(theirs) & free & !ours;
    }
    let lead = (steps + ours.count_ones()) as i32 - theirs.count_ones() as i32;
    let front = (neighbours(ours ^ next) & theirs).count_ones() as i32;
    (lead >= -MAX_DEFICIT).then_some(lead - FRONT_COST * front)
}
