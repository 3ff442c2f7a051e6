//! Steps a list of cells. Unlike the fast engines it can tell which cells act on which.

use rustc_hash::FxHashMap;

use super::CensusError;
use crate::life::rules::{Board, NEIGHBOURS, Neighbourhood, Rule, Size};

pub(crate) type Point = (i64, i64);

/// A group, and those neighbours of some place that are in it.
pub(super) type Share = (u32, Neighbourhood);

/// Where listed cells live. A listed cell is one that differs from the background.
#[derive(Debug, Clone, Copy)]
pub(super) struct Space {
    pub(super) rule: Rule,
    pub(super) torus: Option<Size>,
    /// Under B0 the background may be alive, or flash.
    pub(super) background: bool,
}

/// What a place has in its square of 3×3.
#[derive(Debug, Clone, Copy)]
struct Surroundings {
    is_listed: bool,
    neighbours: Neighbourhood,
    /// The group of one of those cells, and whether there are others too.
    group: u32,
    is_mixed: bool,
}

impl Space {
    /// That of `board`, at one of its generations.
    pub(super) fn of(board: &Board, generation: u64) -> Result<Self, CensusError> {
        let rule = board.rule();
        if rule.states() > 2 {
            return Err(CensusError::States(rule.states()));
        }
        Ok(Self {
            torus: board.topology().size(),
            ..Self::plane(rule, generation)
        })
    }

    pub(super) fn plane(rule: Rule, generation: u64) -> Self {
        Self {
            rule,
            torus: None,
            background: rule.background(generation) == 1,
        }
    }

    pub(super) fn wrap(&self, (x, y): Point) -> Point {
        match self.torus {
            Some(size) if x as u64 >= size.width() as u64 || y as u64 >= size.height() as u64 => {
                let (x, y) = size.wrap(x, y);
                (x as i64, y as i64)
            }
            _ => (x, y),
        }
    }

    /// The squares of `side` cells, by column and row, that have a place within `reach` of `cell`.
    /// The reach is less than half a side.
    pub(super) fn tiles_near(&self, (x, y): Point, reach: i64, side: i64) -> Vec<Point> {
        let lines = |line: i64, ring: Option<usize>| {
            let ends = [line - reach, line, line + reach];
            // The last tile of a torus may be thin, and lie between two of those places.
            let last = ring.map(|ring| ring as i64 - 1);
            let last = last.filter(|last| last - line <= reach || line < reach);
            let wrap = move |line: i64| ring.map_or(line, |ring| line.rem_euclid(ring as i64));
            ends.into_iter()
                .chain(last)
                .map(move |line| wrap(line).div_euclid(side))
        };
        let mut tiles: Vec<Point> = Vec::new();
        for column in lines(x, self.torus.map(Size::width)) {
            for row in lines(y, self.torus.map(Size::height)) {
                if !tiles.contains(&(column, row)) {
                    tiles.push((column, row));
                }
            }
        }
        tiles
    }

    fn around(&self, (x, y): Point) -> impl Iterator<Item = (usize, Point)> {
        let places = NEIGHBOURS
            .iter()
            .map(move |(across, down)| self.wrap((x + across, y + down)));
        places.enumerate()
    }

    fn next_background(&self) -> bool {
        self.rule.lives_among(
            self.background,
            if self.background {
                Neighbourhood::MAX
            } else {
                0
            },
        )
    }

    pub(super) fn is_listed_next(&self, is_listed: bool, neighbours: Neighbourhood) -> bool {
        let neighbours = if self.background {
            !neighbours
        } else {
            neighbours
        };
        self.rule
            .lives_among(is_listed != self.background, neighbours)
            != self.next_background()
    }

    fn survey(&self, cells: impl Iterator<Item = (Point, u32)>) -> FxHashMap<Point, Surroundings> {
        let mut places: FxHashMap<Point, Surroundings> = FxHashMap::default();
        places.reserve(4 * cells.size_hint().0);
        for (cell, group) in cells {
            let mut meet = |place: Point, is_listed: bool, neighbours: Neighbourhood| {
                let seen = places.entry(place).or_insert(Surroundings {
                    is_listed,
                    neighbours,
                    group,
                    is_mixed: false,
                });
                seen.is_listed |= is_listed;
                seen.neighbours |= neighbours;
                seen.is_mixed |= seen.group != group;
            };
            meet(cell, true, 0);
            // From there, the cell lies in the opposite direction.
            self.around(cell)
                .for_each(|(bit, place)| meet(place, false, 1 << (bit ^ 4)));
        }
        places
    }

    /// The next generation of `cells`, in no order.
    pub(super) fn step(&mut self, cells: &[Point]) -> Vec<Point> {
        let places = self.survey(cells.iter().map(|&cell| (cell, 0))).into_iter();
        let next = places.filter(|(_, seen)| self.is_listed_next(seen.is_listed, seen.neighbours));
        let next = next.map(|(cell, _)| cell).collect();
        self.background = self.next_background();
        next
    }

    /// The neighbours that each group gives to `place`.
    fn shares(
        &self,
        place: Point,
        cells: &FxHashMap<Point, u32>,
        groups: &mut Groups,
        shares: &mut Vec<Share>,
    ) {
        shares.clear();
        for (bit, cell) in self.around(place) {
            let Some(group) = cells.get(&cell).map(|&group| groups.find(group)) else {
                continue;
            };
            match shares.iter_mut().find(|(known, _)| *known == group) {
                Some((_, neighbours)) => *neighbours |= 1 << bit,
                None => shares.push((group, 1 << bit)),
            }
        }
    }

    /// The next generation of `cells`, each in its island. Islands are joined only where they touch.
    /// `gap` gets each place between islands that stays empty.
    pub(super) fn step_islands(
        &mut self,
        cells: &FxHashMap<Point, u32>,
        islands: &mut Groups,
        mut gap: impl FnMut(&[Share]),
    ) -> FxHashMap<Point, u32> {
        let mut next: FxHashMap<Point, u32> = FxHashMap::default();
        let mut shares: Vec<Share> = Vec::new();
        for (place, seen) in self.survey(cells.iter().map(|(&cell, &island)| (cell, island))) {
            let is_listed = self.is_listed_next(seen.is_listed, seen.neighbours);
            self.shares(place, cells, islands, &mut shares);
            if let Some(&own) = cells.get(&place) {
                shares.push((own, 0));
            }
            if is_listed || seen.is_listed {
                for &(island, _) in &shares {
                    islands.join(seen.group, island);
                }
            } else if shares.len() > 1 {
                gap(&shares);
            }
            if is_listed {
                next.insert(place, seen.group);
            }
        }
        self.background = self.next_background();
        next
    }

    /// The next generation of `cells`, each in the group that made it. Groups are joined where they
    /// touch, and where a place does not do what it would with each of them alone.
    pub(super) fn step_groups(
        &mut self,
        cells: &FxHashMap<Point, u32>,
        groups: &mut Groups,
    ) -> FxHashMap<Point, u32> {
        let places = self.survey(
            cells
                .iter()
                .map(|(&cell, &group)| (cell, groups.find(group))),
        );
        let groups_around = |place: Point| {
            self.around(place)
                .filter_map(|(bit, cell)| Some((bit, *cells.get(&cell)?)))
        };
        for (&place, _) in places
            .iter()
            .filter(|(_, seen)| seen.is_listed && seen.is_mixed)
        {
            groups_around(place).for_each(|(_, group)| groups.join(cells[&place], group));
        }
        let mut next: FxHashMap<Point, u32> = FxHashMap::default();
        next.reserve(cells.len());
        let mut shares: Vec<Share> = Vec::new();
        for (&place, seen) in &places {
            let is_listed = self.is_listed_next(seen.is_listed, seen.neighbours);
            let mut maker = seen.group;
            if seen.is_mixed && !seen.is_listed {
                self.shares(place, cells, groups, &mut shares);
                if shares.len() > 2 {
                    groups
                        .crowds
                        .push(shares.iter().map(|&(group, _)| group).collect());
                }
                let mut makers = shares
                    .iter()
                    .filter(|(_, share)| self.is_listed_next(false, *share));
                match (is_listed, makers.next(), makers.next()) {
                    (false, None, _) => {}
                    (true, Some(&(only, _)), None) => maker = only,
                    _ => shares
                        .iter()
                        .for_each(|&(group, _)| groups.join(maker, group)),
                }
            }
            if is_listed {
                next.insert(place, maker);
            }
        }
        self.background = self.next_background();
        next
    }
}

/// Disjoint sets, by union-find with path halving.
#[derive(Debug)]
pub(super) struct Groups {
    parents: Vec<u32>,
    /// Sets that have met at one place, three or more at a time.
    crowds: Vec<Vec<u32>>,
}

impl Groups {
    pub(super) fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
            crowds: Vec::new(),
        }
    }

    pub(super) fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub(super) fn join(&mut self, one: u32, other: u32) {
        let one = self.find(one);
        let other = self.find(other);
        self.parents[one.max(other) as usize] = one.min(other);
    }

    /// Whether some sets of a crowd have since been joined, but not all. The joined ones may then act
    /// on the others where they did not apart. The crowds are forgotten.
    pub(super) fn needs_another_run(&mut self) -> bool {
        std::mem::take(&mut self.crowds).into_iter().any(|crowd| {
            let mut sets: Vec<u32> = crowd.iter().map(|&member| self.find(member)).collect();
            sets.sort_unstable();
            sets.dedup();
            (2..crowd.len()).contains(&sets.len())
        })
    }

    /// `members`, which are in the order of their numbers, set by set.
    pub(super) fn collect<T: Copy>(&mut self, members: &[T]) -> Vec<Vec<T>> {
        let mut sets: Vec<Vec<T>> = vec![Vec::new(); members.len()];
        for (number, &member) in (0..).zip(members) {
            sets[self.find(number) as usize].push(member);
        }
        sets.retain(|set| !set.is_empty());
        sets
    }
}
