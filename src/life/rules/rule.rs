//! Outer-totalistic rules: which cells are born and which survive.

/// The numbers of live neighbours at which an empty cell is born and a live one survives.
///
/// ```
/// use trojka::life::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life, "HighLife".parse()?);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert!(high_life.lives(false, 6) && !Rule::LIFE.lives(false, 6));
/// # Ok::<(), trojka::InputError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: Counts,
    survival: Counts,
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self {
        birth: Counts(1 << 3),
        survival: Counts(1 << 2 | 1 << 3),
    };

    /// From what is said of each count from 0 to 8.
    pub(super) fn from_fn(
        is_born: impl Fn(usize) -> bool,
        survives: impl Fn(usize) -> bool,
    ) -> Self {
        Self {
            birth: Counts::from_fn(is_born),
            survival: Counts::from_fn(survives),
        }
    }

    /// Whether a cell is alive in the next generation.
    pub const fn lives(self, is_alive: bool, neighbours: usize) -> bool {
        let counts = if is_alive { self.survival } else { self.birth };
        counts.contains(neighbours)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// A set of neighbour counts, a bit for each of 0 to 8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Counts(u16);

impl Counts {
    fn from_fn(has: impl Fn(usize) -> bool) -> Self {
        Self((0..=8).map(|count| u16::from(has(count)) << count).sum())
    }

    const fn contains(self, count: usize) -> bool {
        count <= 8 && self.0 >> count & 1 == 1
    }
}
