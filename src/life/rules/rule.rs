//! Every rule that we run: outer-totalistic or isotropic non-totalistic, with two states or as a
//! Generations rule.

use super::{Neighbourhood, Neighbourhoods, States};

/// Which cells are born and which survive, and how many states a cell has.
///
/// State 0 is empty and state 1 alive. With more than two states, a cell that does not survive
/// goes through the others, one a step, before it is empty. It is nobody's live neighbour meanwhile.
///
/// Under B0 empty space itself comes alive. As in Golly, a board then holds the cells that differ
/// from that [background](Self::background).
///
/// ```
/// use trojka::life::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, "HighLife".parse()?);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert!(high_life.lives(false, 6) && !Rule::LIFE.lives(false, 6));
/// assert_eq!("Star Wars".parse::<Rule>()?.states(), 4);
/// assert!(!"B2-a/S12".parse::<Rule>()?.is_totalistic());
/// # Ok::<(), trojka::InputError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) birth: Neighbourhoods,
    pub(crate) survival: Neighbourhoods,
    pub(crate) states: States,
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self {
        birth: Neighbourhoods::OF_COUNT[3],
        survival: Neighbourhoods::OF_COUNT[2].union(Neighbourhoods::OF_COUNT[3]),
        states: States::TWO,
    };

    /// How many states a cell has, from 2 to 256.
    pub fn states(self) -> u16 {
        self.states.count()
    }

    /// Whether an empty or a live cell is alive in the next generation with so many live
    /// `neighbours`, however they are arranged.
    pub fn lives(self, is_alive: bool, neighbours: usize) -> bool {
        let arrangements = Neighbourhoods::OF_COUNT.get(neighbours);
        arrangements.is_some_and(|&all| self.wanted(is_alive).includes(all))
    }

    /// The same for one arrangement: a bit for each live neighbour, clockwise from the north in
    /// bit 0.
    pub fn lives_among(&self, is_alive: bool, neighbours: Neighbourhood) -> bool {
        self.wanted(is_alive).contains(neighbours)
    }

    fn wanted(&self, is_alive: bool) -> &Neighbourhoods {
        if is_alive {
            &self.survival
        } else {
            &self.birth
        }
    }

    /// Whether only the number of live neighbours matters.
    pub fn is_totalistic(self) -> bool {
        let is_all_or_none = |set: Neighbourhoods| {
            let mut counts = Neighbourhoods::OF_COUNT.into_iter();
            counts.all(|all| set.includes(all) || set.without(all) == set)
        };
        is_all_or_none(self.birth) && is_all_or_none(self.survival)
    }

    /// Whether cells are born in empty space.
    pub(crate) fn has_b0(&self) -> bool {
        self.birth.contains(0)
    }

    /// The state of empty space at `generation`. A board holds 0 for a cell in this state, and
    /// this state for a cell that is literally empty.
    ///
    /// Without B0 it is 0. With B0 and S8 it is 1. With B0 alone it goes through every state in
    /// turn, from 0 at generation 0.
    pub fn background(&self, generation: u64) -> u8 {
        if !self.has_b0() {
            0
        } else if self.survival.contains(Neighbourhood::MAX) {
            1
        } else {
            (generation % u64::from(self.states())) as u8
        }
    }

    /// Whether a board is one layer of literally live cells.
    pub(crate) fn is_plain(&self) -> bool {
        self.states == States::TWO && !self.has_b0()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
