//! A cell's neighbours, and sets of their arrangements.

/// A cell's live neighbours, a bit each, clockwise from the north.
pub(crate) type Neighbourhood = u8;

/// Where the neighbour of each bit of a [`Neighbourhood`] lies.
pub(crate) const NEIGHBOURS: [(i64, i64); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];

/// A set of neighbourhoods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Neighbourhoods([u64; 4]);

impl Neighbourhoods {
    pub(crate) const NONE: Self = Self([0; 4]);

    /// Those with each number of live neighbours.
    pub(crate) const OF_COUNT: [Self; 9] = {
        let mut sets = [Self::NONE; 9];
        let mut cells: usize = 0;
        while cells < 256 {
            sets[cells.count_ones() as usize].0[cells / 64] |= 1 << (cells % 64);
            cells += 1;
        }
        sets
    };

    /// `example` with all its rotations and reflections.
    pub(crate) fn like(example: Neighbourhood) -> Self {
        let mut set = Self::NONE;
        for image in [example, example.reverse_bits().rotate_left(1)] {
            for quarter_turns in 0..4 {
                let cells = usize::from(image.rotate_left(2 * quarter_turns));
                set.0[cells / 64] |= 1 << (cells % 64);
            }
        }
        set
    }

    pub(crate) fn contains(&self, cells: Neighbourhood) -> bool {
        self.0[usize::from(cells / 64)] >> (cells % 64) & 1 == 1
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub(crate) const fn union(self, other: Self) -> Self {
        let a = self.0;
        let b = other.0;
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
