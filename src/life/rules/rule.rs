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
    pub const LIFE: Self = Self::of(b"3", b"23");

    /// From two lists of the digits 0 to 8.
    pub(crate) const fn of(birth: &[u8], survival: &[u8]) -> Self {
        Self {
            birth: Counts::of(birth),
            survival: Counts::of(survival),
        }
    }

    /// Whether a cell is alive in the next generation.
    pub fn lives(self, is_alive: bool, neighbours: usize) -> bool {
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
    const fn of(digits: &[u8]) -> Self {
        let (mut bits, mut rest) = (0, digits);
        while let [digit, later @ ..] = rest {
            bits |= 1 << (*digit - b'0');
            rest = later;
        }
        Self(bits)
    }

    fn contains(self, count: usize) -> bool {
        count <= 8 && self.0 >> count & 1 == 1
    }
}
