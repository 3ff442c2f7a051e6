//! Every rule that we run: outer-totalistic or isotropic non-totalistic, with two states or as a
//! Generations rule.

use super::Rule;
use crate::text::{InputError, InputErrorKind};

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

/// A rule of any family.
///
/// State 0 is empty and state 1 alive. With more than two states, a cell that does not survive
/// goes through the others, one a step, before it is empty. It is nobody's live neighbour meanwhile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    pub(crate) birth: Neighbourhoods,
    pub(crate) survival: Neighbourhoods,
    states: u16,
}

impl Automaton {
    pub(crate) const LIFE: Self = Self::totalistic(Rule::LIFE);
    pub(crate) const MAX_STATES: u16 = 256;

    /// `None` unless there are from 2 to 256 states.
    pub(crate) fn new(
        birth: Neighbourhoods,
        survival: Neighbourhoods,
        states: u16,
    ) -> Option<Self> {
        (2..=Self::MAX_STATES).contains(&states).then_some(Self {
            birth,
            survival,
            states,
        })
    }

    const fn totalistic(rule: Rule) -> Self {
        let (mut birth, mut survival) = (Neighbourhoods::NONE, Neighbourhoods::NONE);
        let mut count = 0;
        while count <= 8 {
            if rule.lives(false, count) {
                birth = birth.union(Neighbourhoods::OF_COUNT[count]);
            }
            if rule.lives(true, count) {
                survival = survival.union(Neighbourhoods::OF_COUNT[count]);
            }
            count += 1;
        }
        Self {
            birth,
            survival,
            states: 2,
        }
    }

    pub(crate) fn states(self) -> u16 {
        self.states
    }

    /// Whether an empty or a live cell is alive in the next generation.
    pub(crate) fn lives(&self, is_alive: bool, neighbours: Neighbourhood) -> bool {
        let wanted = if is_alive {
            &self.survival
        } else {
            &self.birth
        };
        wanted.contains(neighbours)
    }

    /// Whether cells are born in empty space: B0.
    pub(crate) fn has_b0(self) -> bool {
        self.birth.contains(0)
    }

    /// The counts at which a cell lives however its neighbours are arranged.
    pub(crate) fn counts(self) -> Rule {
        let whole =
            |set: Neighbourhoods| move |count| set.includes(Neighbourhoods::OF_COUNT[count]);
        Rule::from_fn(whole(self.birth), whole(self.survival))
    }

    /// Whether only the number of live neighbours matters.
    pub(crate) fn is_totalistic(self) -> bool {
        let counted = Self::from(self.counts());
        (counted.birth, counted.survival) == (self.birth, self.survival)
    }

    /// The same rule as a [`Rule`], if it is two-state and totalistic.
    pub(crate) fn as_rule(self) -> Option<Rule> {
        (self.states == 2 && self.is_totalistic()).then(|| self.counts())
    }

    /// A dying cell counts its remaining steps down from this, and is empty at 0.
    pub(crate) fn countdown_start(self) -> u8 {
        (self.states - 2) as u8
    }

    /// The bits of that countdown.
    pub(crate) fn countdown_bits(self) -> usize {
        (u8::BITS - self.countdown_start().leading_zeros()) as usize
    }

    /// A cell as a board stores it: bit 0 if it is alive, and its countdown in the bits above.
    pub(crate) fn encode(self, state: u8) -> u16 {
        match u16::from(state) {
            state @ (0 | 1) => state,
            state => self.states.saturating_sub(state) << 1,
        }
    }

    /// The state of a cell that is stored as `bits`.
    pub(crate) fn decode(self, bits: u16) -> u8 {
        match bits >> 1 {
            0 => bits as u8,
            countdown => (self.states - countdown) as u8,
        }
    }

    /// Refuses a rule that cannot run on the plane.
    pub(crate) fn check_plane(self) -> Result<(), InputError> {
        let flaw = match self.states {
            2 if !self.has_b0() => return Ok(()),
            2 => "B0".to_owned(),
            states => format!("{states} states"),
        };
        let cause = format!(
            "the infinite plane takes two-state rules without B0, and this rule has {flaw}; \
             it needs a torus"
        );
        Err(InputError::new(cause).with_kind(InputErrorKind::Unsupported))
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        Self::totalistic(rule)
    }
}

impl Default for Automaton {
    fn default() -> Self {
        Self::LIFE
    }
}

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
        let (a, b) = (self.0, other.0);
        Self([a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]])
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
