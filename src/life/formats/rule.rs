//! Rule strings and rule names.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::unsupported;
use crate::life::{Rule, Size};
use crate::text::{self, InputError, quote};

/// The rules that go by a name. Where two names share a rule, the first is the one shown.
pub(crate) const NAMED_RULES: [(&str, Rule); 20] = [
    ("Life", Rule::LIFE),
    ("HighLife", Rule::of(b"36", b"23")),
    ("Day & Night", Rule::of(b"3678", b"34678")),
    ("Seeds", Rule::of(b"2", b"")),
    ("Life without Death", Rule::of(b"3", b"012345678")),
    ("Maze", Rule::of(b"3", b"12345")),
    ("Mazectric", Rule::of(b"3", b"1234")),
    ("Coral", Rule::of(b"3", b"45678")),
    ("Diamoeba", Rule::of(b"35678", b"5678")),
    ("Anneal", Rule::of(b"4678", b"35678")),
    ("Morley", Rule::of(b"368", b"245")),
    ("2x2", Rule::of(b"36", b"125")),
    ("34 Life", Rule::of(b"34", b"34")),
    ("Replicator", Rule::of(b"1357", b"1357")),
    ("Amoeba", Rule::of(b"357", b"1358")),
    ("Gnarl", Rule::of(b"1", b"1")),
    ("DryLife", Rule::of(b"37", b"23")),
    ("Pedestrian Life", Rule::of(b"38", b"23")),
    ("Walled Cities", Rule::of(b"45678", b"2345")),
    ("AntiLife", Rule::of(b"0123478", b"01234678")),
];

const OTHER_NAMES: [(&str, Rule); 5] = [
    ("Conway", Rule::LIFE),
    ("Conway's Life", Rule::LIFE),
    ("LifeHistory", Rule::LIFE),
    ("Day and Night", Rule::of(b"3678", b"34678")),
    ("Move", Rule::of(b"368", b"245")),
];

impl Rule {
    pub(crate) fn name(self) -> Option<&'static str> {
        let (name, _) = NAMED_RULES.into_iter().find(|(_, rule)| *rule == self)?;
        Some(name)
    }

    fn named(written: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            let kept = name.chars().filter(|letter| !" -_'&".contains(*letter));
            kept.map(|letter| letter.to_ascii_lowercase())
        }
        let mut known = NAMED_RULES.into_iter().chain(OTHER_NAMES);
        let (_, rule) = known.find(|(name, _)| letters(name).eq(letters(written)))?;
        Some(rule)
    }

    /// Reads `b3/s23`, `b3s23`, `s23/b3` or `23/3`.
    fn from_lists(lower_case: &str) -> Option<Self> {
        let (birth, survival) = if let Some(rest) = lower_case.strip_prefix('b') {
            let lists = rest.split_once('s').or_else(|| rest.split_once('/'));
            lists.or((!rest.is_empty()).then_some((rest, "")))?
        } else {
            let rest = lower_case.strip_prefix('s').unwrap_or(lower_case);
            let (survival, birth) = rest.split_once('b').or_else(|| rest.split_once('/'))?;
            (birth, survival)
        };
        // `B2/S/` is a cut-off rule of three lists, so only the first list may end in a divider.
        let is_birth_first = lower_case.starts_with('b');
        let list = |digits: &str, is_first: bool| {
            let undivided = digits.strip_suffix(['/', '_', ',']).filter(|_| is_first);
            let digits = undivided.unwrap_or(digits).bytes();
            digits
                .map(|digit| matches!(digit, b'0'..=b'8').then_some(digit))
                .collect::<Option<Vec<u8>>>()
        };
        Some(Self::of(
            &list(birth, is_birth_first)?,
            &list(survival, !is_birth_first)?,
        ))
    }
}

impl FromStr for Rule {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let lower_case = written.replace([' ', '\t'], "").to_ascii_lowercase();
        let rule = Self::named(&lower_case).or_else(|| Self::from_lists(&lower_case));
        rule.ok_or_else(|| {
            let found = quote(written.trim());
            let refusal = match other_family(&lower_case) {
                Some(family) => format!("{found} is {family} rule, which is not supported"),
                None => format!("the rule {found} is not supported"),
            };
            unsupported(format!(
                "{refusal}; expected neighbour counts from 0 to 8, as in `B3/S23`, \
                 or a name such as `HighLife`"
            ))
        })
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (list, is_alive) in [("B", false), ("/S", true)] {
            f.write_str(list)?;
            let mut counts = (0..=8).filter(|&count| self.lives(is_alive, count));
            counts.try_for_each(|count| write!(f, "{count}"))?;
        }
        Ok(())
    }
}

/// Recognises the notations of the families that we do not run, in order to name them.
fn other_family(lower_case: &str) -> Option<&'static str> {
    let has_lists = lower_case.contains('/');
    let mut letters = lower_case.chars().filter(char::is_ascii_alphabetic);
    match lower_case.as_bytes() {
        [b'm', b'a', b'p', ..] => Some("a MAP"),
        [b'r', b'0'..=b'9', ..] => Some("a Larger than Life"),
        [b'w', b'0'..=b'9', ..] => Some("a one-dimensional"),
        _ if lower_case.matches('/').count() == 2 => Some("a Generations"),
        [.., b'h'] if has_lists => Some("a hexagonal"),
        [.., b'v'] if has_lists => Some("a von Neumann"),
        _ if has_lists && letters.any(|letter| "cekainyqjrtwz".contains(letter)) => {
            Some("a non-totalistic")
        }
        _ => None,
    }
}

/// A rule as Golly writes it, which may name a torus too: `B3/S23:T80,50`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) size: Option<Size>,
    pub(crate) has_history_states: bool,
}

impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self {
            rule,
            size: None,
            has_history_states: false,
        }
    }
}

impl FromStr for RuleSpec {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let (rule, topology) = written.split_once(':').unwrap_or((written, ""));
        let topology = Some(topology.trim()).filter(|topology| !topology.is_empty());
        // Golly's `History` and `Super` rules add states that only mark cells. The odd ones are alive.
        let lower_case = rule.trim_end().to_ascii_lowercase();
        let plain = ["history", "super"]
            .into_iter()
            .find_map(|suffix| lower_case.strip_suffix(suffix));
        Ok(Self {
            rule: plain.map_or(rule, |plain| &rule[..plain.len()]).parse()?,
            size: topology.map(read_torus).transpose()?,
            has_history_states: plain.is_some(),
        })
    }
}

impl FromStr for Size {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let (width, height) = text::dimensions(written).ok_or_else(|| {
            let found = text::quote(written);
            InputError::new(format!("found {found}, expected a size such as `80x50`"))
        })?;
        Self::new(width, height)
    }
}

/// Reads `T80,50`, or `T80` for a square. A side of 0 would be endless, and one with `+` twisted.
fn read_torus(topology: &str) -> Result<Size, InputError> {
    let sides = topology.strip_prefix(['T', 't']).and_then(|sides| {
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        text::dimensions(&format!("{width}x{height}"))
    });
    match sides {
        Some((width @ 1.., height @ 1..)) => Size::new(width, height),
        _ => Err(unsupported(format!(
            "found the topology {}, but only a torus is supported, as in `:T80,50`",
            quote(topology)
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(written: &str) -> String {
        written.parse::<RuleSpec>().unwrap_err().to_string()
    }

    #[test]
    fn the_usual_spellings_are_one_rule() {
        let spellings = "B3/S23 b3s23 S23/B3 s32b3 23/3 B3_S23 B3/23 life CONWAY LifeHistory";
        for written in spellings.split(' ').chain([" B3 / S23 ", "Conway's Life"]) {
            assert_eq!(written.parse(), Ok(Rule::LIFE), "{written}");
        }
    }

    #[test]
    fn either_list_may_be_empty() {
        for (written, usual) in [("/2", "B2/S"), ("B/S0", "B/S0"), ("8/", "B/S8")] {
            assert_eq!(written.parse::<Rule>().unwrap().to_string(), usual);
        }
    }

    #[test]
    fn every_name_reads_as_its_rule() {
        for (name, rule) in NAMED_RULES {
            assert_eq!(name.parse(), Ok(rule));
            assert_eq!(rule.name(), Some(name));
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (written, family) in [
            ("345/2/4", "Generations"),
            ("23/3/", "Generations"),
            ("B2/S/C3", "Generations"),
            ("B2-a/S12", "non-totalistic"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "`WireWorld`"),
            ("B9/S23", "from 0 to 8"),
            ("", "not supported"),
        ] {
            assert!(refusal(written).contains(family), "{written}");
        }
    }

    #[test]
    fn only_a_plain_torus_is_a_topology() {
        let size = |written: &str| written.parse::<RuleSpec>().unwrap().size;
        assert_eq!(size("Life:T30,20"), Size::new(30, 20).ok());
        assert_eq!(size("Life:t30"), Size::new(30, 30).ok());
        for topology in ["P30,20", "K30*,20", "T0,20", "T30+1,20", "S30"] {
            assert!(refusal(&format!("Life:{topology}")).contains("only a torus is supported"));
        }
        assert!(refusal("Life:T40000,20").contains("32768"));
    }
}
