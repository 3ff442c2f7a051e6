//! Rules as logic on vectors of cells: bit-sliced adders for those that count neighbours, and a
//! table in byte shuffles for those that look at where the neighbours are.

use super::{BitSum, Vectors};
use crate::life::rules::{NEIGHBOURS, Rule};

/// For each number of live neighbours, whether a cell is born and whether it survives.
type CountTable = [[bool; 2]; 9];

/// The fastest way to decide which cells are alive next, for some rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::life::engine) enum Logic {
    Conway,
    Totalistic(CountTable),
    Isotropic(NeighbourhoodTable),
}

impl Logic {
    pub(in crate::life::engine) fn of(rule: Rule) -> Self {
        if (rule.birth, rule.survival) == (Rule::LIFE.birth, Rule::LIFE.survival) {
            Self::Conway
        } else if rule.is_totalistic() {
            let answers = |count: usize| [rule.lives(false, count), rule.lives(true, count)];
            Self::Totalistic(std::array::from_fn(answers))
        } else {
            Self::Isotropic(NeighbourhoodTable::new(rule))
        }
    }

    /// About how many times as long as Conway's rule it takes.
    pub(in crate::life::engine) fn cost(&self) -> usize {
        match self {
            Self::Conway => 1,
            Self::Totalistic(_) => 2,
            Self::Isotropic(_) => 6,
        }
    }
}

/// Evaluates `$body` with `$circuit` bound to the circuit of `$logic`. It is a macro because each
/// kind of circuit gets its own copy of the body, inlined into the instruction set's entry point.
macro_rules! with_circuit {
    ($vectors:expr, $logic:expr, |$circuit:ident| $body:expr) => {{
        use $crate::life::engine::kernel::circuit::{Conway, Logic, TruthTable};
        match $logic {
            Logic::Conway => {
                let $circuit = &Conway;
                $body
            }
            Logic::Totalistic(table) => {
                let $circuit = &TruthTable::new($vectors, table);
                $body
            }
            Logic::Isotropic($circuit) => $body,
        }
    }};
}
pub(super) use with_circuit;

/// A vector of cells, with what it shows to its own row and to those above and below. The compiler
/// leaves out whatever a circuit does not use.
#[derive(Clone, Copy)]
pub(super) struct RowSums<V: Vectors> {
    west: V::Vector,
    cells: V::Vector,
    east: V::Vector,
    beside: BitSum<V>,
    all_three: BitSum<V>,
}

impl<V: Vectors> RowSums<V> {
    #[inline(always)]
    pub(super) fn new(v: V, west: V::Vector, cells: V::Vector, east: V::Vector) -> Self {
        Self {
            west,
            cells,
            east,
            beside: BitSum {
                low: v.xor(west, east),
                high: v.and(west, east),
            },
            all_three: v.add(west, east, cells),
        }
    }

    /// Where each word is a whole row, with nothing beyond its ends.
    #[inline(always)]
    pub(super) fn whole(v: V, cells: V::Vector) -> Self {
        Self::new(v, v.shift_left(cells, 1), cells, v.shift_right(cells, 1))
    }

    /// With `change` made to each of its vectors.
    #[inline(always)]
    pub(super) fn map(&self, change: impl Fn(V::Vector) -> V::Vector) -> Self {
        Self {
            west: change(self.west),
            cells: change(self.cells),
            east: change(self.east),
            beside: BitSum {
                low: change(self.beside.low),
                high: change(self.beside.high),
            },
            all_three: BitSum {
                low: change(self.all_three.low),
                high: change(self.all_three.high),
            },
        }
    }

    /// In bits 0 to 2 of each byte: the three cells round the one in bit `bit` of that byte.
    #[inline(always)]
    fn three_round(&self, v: V, bit: u32) -> V::Vector {
        let shifted = match bit {
            0 => self.west,
            7 => v.shift_right(self.east, 5),
            _ => v.shift_right(self.cells, bit - 1),
        };
        v.and(shifted, v.splat(7 * EVERY_BYTE))
    }
}

const EVERY_BYTE: u64 = u64::MAX / 0xFF;

/// A rule as a Boolean circuit.
pub(super) trait Circuit<V: Vectors> {
    /// The next generation of `row`.
    fn next(
        &self,
        vectors: V,
        above: &RowSums<V>,
        row: &RowSums<V>,
        below: &RowSums<V>,
    ) -> V::Vector;
}

/// Each cell's live neighbours: `ones.low + 2 * (ones.high + twos.low) + 4 * twos.high`.
struct Neighbours<V: Vectors> {
    ones: BitSum<V>,
    twos: BitSum<V>,
}

impl<V: Vectors> Neighbours<V> {
    #[inline(always)]
    fn count(v: V, above: &RowSums<V>, row: &RowSums<V>, below: &RowSums<V>) -> Self {
        let above = above.all_three;
        let below = below.all_three;
        Self {
            ones: v.add(above.low, row.beside.low, below.low),
            twos: v.add(above.high, row.beside.high, below.high),
        }
    }
}

/// B3/S23 by itself, which takes far fewer operations than looking it up.
pub(super) struct Conway;

impl Conway {
    /// With logic of three inputs it is shorter to count the cell along with its neighbours. It
    /// then lives if the count is 3, or if that is 4 and it is alive. The three tables come
    /// from an exhaustive search.
    #[inline(always)]
    fn by_ternary_logic<V: Vectors>(v: V, rows: [&RowSums<V>; 3]) -> Option<V::Vector> {
        let [above, row, below] = rows;
        let ones = v.add(above.all_three.low, row.all_three.low, below.all_three.low);
        let twos = v.add(
            above.all_three.high,
            row.all_three.high,
            below.all_three.high,
        );
        let just_one = v.ternary::<0b0001_0110>(ones.low, ones.high, twos.high)?;
        let not_three_or_four = v.ternary::<0b1101_0110>(twos.low, twos.high, just_one)?;
        v.ternary::<0b0101_0100>(ones.low, row.cells, not_three_or_four)
    }
}

impl<V: Vectors> Circuit<V> for Conway {
    #[inline(always)]
    fn next(&self, v: V, above: &RowSums<V>, row: &RowSums<V>, below: &RowSums<V>) -> V::Vector {
        if let Some(next) = Self::by_ternary_logic(v, [above, row, below]) {
            return next;
        }
        let cells = row.cells;
        let Neighbours { ones, twos } = Neighbours::count(v, above, row, below);
        let two_or_three = v.and_not(v.xor(ones.high, twos.low), twos.high);
        v.and(two_or_three, v.or(ones.low, cells))
    }
}

/// Any totalistic rule, as a multiplexer tree over the next state by neighbour count and own state.
pub(super) struct TruthTable<V: Vectors>([[V::Vector; 2]; 9]);

impl<V: Vectors> TruthTable<V> {
    #[inline(always)]
    pub(super) fn new(vectors: V, table: &CountTable) -> Self {
        let answers = [vectors.splat(0), vectors.splat(u64::MAX)];
        Self(std::array::from_fn(|count| {
            table[count].map(|lives| answers[usize::from(lives)])
        }))
    }

    /// The answer if the count is `even` or, where `is_odd`, one more.
    #[inline(always)]
    fn pair(&self, v: V, even: usize, is_odd: V::Vector, cells: V::Vector) -> V::Vector {
        let [born, survives] = self.0[even];
        let [odd_born, odd_survives] = self.0[even + 1];
        let one_more = v.select(cells, odd_survives, odd_born);
        v.select(is_odd, one_more, v.select(cells, survives, born))
    }
}

impl<V: Vectors> Circuit<V> for TruthTable<V> {
    #[inline(always)]
    fn next(&self, v: V, above: &RowSums<V>, row: &RowSums<V>, below: &RowSums<V>) -> V::Vector {
        let cells = row.cells;
        let Neighbours { ones, twos } = Neighbours::count(v, above, row, below);
        let is_odd = ones.low;
        let has_two = v.xor(ones.high, twos.low);
        let carry = v.and(ones.high, twos.low);
        let has_four = v.xor(carry, twos.high);
        let has_eight = v.and(carry, twos.high);
        let zero = self.pair(v, 0, is_odd, cells);
        let four = self.pair(v, 4, is_odd, cells);
        let below_four = v.select(has_two, self.pair(v, 2, is_odd, cells), zero);
        let from_four = v.select(has_two, self.pair(v, 6, is_odd, cells), four);
        let below_eight = v.select(has_four, from_four, below_four);
        let [born, survives] = self.0[8];
        v.select(has_eight, v.select(cells, survives, born), below_eight)
    }
}

/// Any rule, as its answers for all 512 squares of 3×3. The cells above are the low three bits of an
/// entry's number, the middle row is its high three, and the cells below choose a bit of the entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::life::engine) struct NeighbourhoodTable([u8; 64]);

impl NeighbourhoodTable {
    fn new(rule: Rule) -> Self {
        let mut table = [0; 64];
        for square in 0..512 {
            let is_alive = |x: i64, y: i64| square >> (3 * y + x + 4) & 1 == 1;
            let places = NEIGHBOURS.iter().enumerate();
            let neighbours = places.map(|(bit, &(x, y))| u8::from(is_alive(x, y)) << bit);
            let lives = rule.lives_among(is_alive(0, 0), neighbours.sum());
            table[square % 64] |= u8::from(lives) << (square / 64);
        }
        Self(table)
    }

    /// The answer for one cell of each byte, in its place.
    #[inline(always)]
    fn answer<V: Vectors>(
        &self,
        v: V,
        [above, row, below]: [&RowSums<V>; 3],
        bit: u32,
    ) -> V::Vector {
        let middle = v.shift_left(row.three_round(v, bit), 3);
        let entry = v.or(above.three_round(v, bit), middle);
        let lives = v.look_up(&self.0, entry, below.three_round(v, bit));
        v.and(lives, v.splat(EVERY_BYTE << bit))
    }
}

impl<V: Vectors> Circuit<V> for NeighbourhoodTable {
    #[inline(always)]
    fn next(&self, v: V, above: &RowSums<V>, row: &RowSums<V>, below: &RowSums<V>) -> V::Vector {
        let rows = [above, row, below];
        // Written out, so that every shift is by a constant.
        macro_rules! answers {
            ($bit:literal) => { self.answer(v, rows, $bit) };
            ($bit:literal $($later:literal)+) => { v.or(answers!($bit), answers!($($later)+)) };
        }
        answers!(0 1 2 3 4 5 6 7)
    }
}
