//! Rule strings and rule names.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use super::{hensel, unsupported};
use crate::life::rules::{Rule, Size, States, Topology};
use crate::text::{self, InputError, quote};

/// The rules that go by a name. Where two names share a rule, the first is the one shown.
#[expect(clippy::expect_used, reason = "the list is fixed")]
pub(crate) static NAMED_RULES: LazyLock<[(&str, Rule); NAMES.len()]> = LazyLock::new(|| {
    NAMES.map(|(name, written)| {
        let rule = Rule::from_lists(&written.to_ascii_lowercase());
        (name, rule.expect("a test reads every name"))
    })
});

const NAMES: [(&str, &str); 28] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Replicator", "B1357/S1357"),
    ("Amoeba", "B357/S1358"),
    ("Gnarl", "B1/S1"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("Walled Cities", "B45678/S2345"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("LeapLife", "B2n3/S23-q"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Fireworks", "2/13/21"),
    ("Bloomerang", "234/34678/24"),
    ("Lava", "12345/45678/8"),
];

/// Other names for some of them.
const ALIASES: [(&str, &str); 4] = [
    ("Conway", "Life"),
    ("Conway's Life", "Life"),
    ("Day and Night", "Day & Night"),
    ("Move", "Morley"),
];

/// After a rule, Golly's words for that rule with states that only mark cells. Odd ones are alive.
const MARKING_SUFFIXES: [&str; 2] = ["history", "super"];

impl Rule {
    /// What the rule is called, if it has a name such as `HighLife`.
    pub fn name(self) -> Option<&'static str> {
        let (name, _) = NAMED_RULES.iter().find(|(_, rule)| *rule == self)?;
        Some(name)
    }

    fn named(written: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            let kept = name.chars().filter(|letter| !" -_'’&".contains(*letter));
            kept.map(|letter| letter.to_ascii_lowercase())
        }
        let is_same = |one: &str, other: &str| letters(one).eq(letters(other));
        let alias = ALIASES.iter().find(|(alias, _)| is_same(alias, written));
        let wanted = alias.map_or(written, |(_, name)| name);
        let index = NAMES.iter().position(|(name, _)| is_same(name, wanted))?;
        Some(NAMED_RULES[index].1)
    }

    /// Reads `b3/s23`, `b3s23`, `s23/b3` or `23/3`, with Hensel's letters or without. A number of
    /// states may follow, as `/4` or `/c4`, or lead, as in Catagolue's `g4b2s345`.
    fn from_lists(lower_case: &str) -> Option<Self> {
        let written = lower_case.replace(['_', ','], "/");
        let (lists, states) = if let Some(rest) = written.strip_prefix('g') {
            let (states, lists) = rest.split_at(rest.find('b')?);
            (lists, states)
        } else if written.matches('/').count() == 2 {
            let (lists, states) = written.rsplit_once('/')?;
            (lists, states.strip_prefix(['c', 'g']).unwrap_or(states))
        } else {
            (written.as_str(), "2")
        };
        let (birth, survival) = births_and_survivals(lists)?;
        let is_number = states.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(Self {
            birth: hensel::read(birth)?,
            survival: hensel::read(survival)?,
            states: States::new(states.parse().ok()?)?,
        })
    }
}

/// Tells the two lists apart as Golly does: by a `b` or an `s`, and otherwise survival comes first.
fn births_and_survivals(lists: &str) -> Option<(&str, &str)> {
    let second_letter = lists.rfind(['b', 's']).filter(|&at| at > 0);
    let (first, second) = match (lists.split_once('/'), second_letter) {
        (Some(both), _) => both,
        (None, Some(at)) => lists.split_at(at),
        (None, None) if lists.starts_with(['b', 's']) => (lists, ""),
        (None, None) => return None,
    };
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    Some((
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ))
}

/// A rule without its board, and whether a suffix says that its cells have marks.
pub(super) fn read_marked(written: &str) -> Result<(Rule, bool), InputError> {
    let lower_case = written.replace([' ', '\t'], "").to_ascii_lowercase();
    let mut suffixes = MARKING_SUFFIXES.iter();
    let unmarked = suffixes.find_map(|suffix| lower_case.strip_suffix(suffix));
    let plain = match unmarked {
        Some("") => "life",
        plain => plain.unwrap_or(&lower_case),
    };
    let rule = Rule::named(plain).or_else(|| Rule::from_lists(plain));
    if let Some(rule) = rule.filter(|rule| unmarked.is_none() || rule.states() == 2) {
        return Ok((rule, unmarked.is_some()));
    }
    let found = quote(written.trim());
    let refusal = match other_family(plain) {
        Some(family) => format!("{found} is {family} rule, which is not supported"),
        None => format!("the rule {found} is not supported"),
    };
    let expected = if plain.matches('/').count() == 2 {
        "a Generations rule of 2 to 256 states, as in `345/2/4`"
    } else {
        "neighbour counts from 0 to 8, as in `B3/S23` or `B2-a/S12`, or a name such as `HighLife`"
    };
    Err(unsupported(format!("{refusal}; expected {expected}")))
}

impl FromStr for Rule {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        Ok(read_marked(written)?.0)
    }
}

/// As Golly writes it.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let birth = hensel::write(self.birth);
        let survival = hensel::write(self.survival);
        match self.states() {
            2 => write!(f, "B{birth}/S{survival}"),
            states => write!(f, "{survival}/{birth}/{states}"),
        }
    }
}

/// Recognises the notations of the families that we do not run, in order to name them.
fn other_family(lower_case: &str) -> Option<&'static str> {
    let has_lists = lower_case.contains('/');
    match lower_case.as_bytes() {
        [b'm', b'a', b'p', ..] | [.., b'=', b'='] => Some("a MAP"),
        [b'r', b'0'..=b'9', ..] => Some("a Larger than Life"),
        [b'w', b'0'..=b'9', ..] => Some("a one-dimensional"),
        [.., b'h'] if has_lists => Some("a hexagonal"),
        [.., b'v'] if has_lists => Some("a von Neumann"),
        _ => None,
    }
}

/// A rule as Golly writes it, which may name a board too: `B3/S23:T80,50`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub(crate) rule: Rule,
    pub(crate) topology: Option<Topology>,
}

impl RuleSpec {
    pub(super) fn of(rule: Rule, topology: Topology) -> Self {
        let topology = Some(topology);
        Self { rule, topology }
    }
}

/// The rule and the board of a [`RuleSpec`].
pub(super) fn split(written: &str) -> (&str, Option<&str>) {
    match written.split_once(':') {
        Some((rule, board)) => (rule, Some(board.trim())),
        None => (written, None),
    }
}

impl FromStr for RuleSpec {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let (rule, board) = split(written);
        Ok(Self {
            rule: rule.parse()?,
            topology: board.map(read_board).transpose()?,
        })
    }
}

impl Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology.and_then(Topology::size) {
            Some(size) => write!(f, "{}:T{},{}", self.rule, size.width(), size.height()),
            None => self.rule.fmt(f),
        }
    }
}

impl FromStr for Topology {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        if written.trim().eq_ignore_ascii_case("infinite") {
            return Ok(Self::Plane);
        } else if text::dimensions(written).is_none() {
            let found = quote(written);
            let cause = format!("found {found}, expected a size such as `80x50`, or `infinite`");
            return Err(InputError::new(cause));
        }
        written.parse().map(Self::Torus)
    }
}

impl Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Torus(size) => size.fmt(f),
            Self::Plane => f.write_str("infinite"),
        }
    }
}

impl FromStr for Size {
    type Err = InputError;

    fn from_str(written: &str) -> Result<Self, InputError> {
        let (width, height) = text::dimensions(written).ok_or_else(|| {
            let found = text::quote(written);
            InputError::new(format!("found {found}, expected a size such as `80x50`"))
        })?;
        Ok(Self::new(width, height)?)
    }
}

/// Reads `T80,50`, or `T80` for a square. A side of 0 is endless, so `T0,0` and `P0,0` are the plane.
pub(super) fn read_board(topology: &str) -> Result<Topology, InputError> {
    let lower_case = topology.to_ascii_lowercase();
    let (kind, sides) = lower_case.split_at_checked(1).unwrap_or((&lower_case, ""));
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (
        kind,
        text::dimensions(&format!("0{}x0{}", width.trim(), height.trim())),
    ) {
        ("" | "t" | "p", Some((0, 0))) => Ok(Topology::Plane),
        ("t", Some((width @ 1.., height @ 1..))) => Ok(Topology::Torus(Size::new(width, height)?)),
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
    fn the_newer_families_are_written_as_golly_writes_them() {
        for (spellings, usual) in [
            (
                "345/2/4 B2/S345/C4 b2_s345_4 S345/B2/G4 g4b2s345 starwars",
                "345/2/4",
            ),
            ("B2-a/S12 b2ceikns12 12/2-a JustFriendsSuper", "B2-a/S12"),
            ("B3/S2-i34q tlife B3/S2-i34qHistory", "B3/S2-i34q"),
            ("B3/S23/C2 B3aceijknqry/S2aceikn3 LifeSuper", "B3/S23"),
            ("B2ec/S4-aceijk/C256", "4nqrtwyz/2ce/256"),
        ] {
            for written in spellings.split(' ') {
                assert_eq!(written.parse::<Rule>().unwrap().to_string(), usual);
            }
        }
    }

    #[test]
    fn repeated_counts_and_lone_lists_read_as_in_golly() {
        for (written, usual) in [
            ("B22-a/S", "B2-a/S"),
            ("B2-a2-c/S", "B2-ac/S"),
            ("B2-a2/S", "B2-a/S"),
            ("B2a2c/S", "B2ac/S"),
            ("B2-/S", "B2/S"),
            ("S23", "B/S23"),
            ("3S23", "B3/S23"),
            ("23B3", "B3/S23"),
            ("3/S23", "B3/S23"),
            ("History", "B3/S23"),
        ] {
            assert_eq!(
                written.parse::<Rule>().unwrap().to_string(),
                usual,
                "{written}"
            );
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
        for (name, rule) in *NAMED_RULES {
            assert_eq!(name.parse(), Ok(rule));
            assert_eq!(rule.name(), Some(name));
        }
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (written, family) in [
            ("23/3/", "Generations"),
            ("23/3/1", "2 to 256 states"),
            ("23/3/257", "2 to 256 states"),
            ("23/3/+4", "2 to 256 states"),
            ("345/2/4History", "not supported"),
            ("345/2/4H", "hexagonal"),
            ("B2-a2c/S12", "`B2-a/S12`"),
            ("B1a/S12", "`B2-a/S12`"),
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
        let size = |written: &str| {
            written
                .parse::<RuleSpec>()
                .unwrap()
                .topology
                .unwrap()
                .size()
        };
        assert_eq!(size("Life:T30,20"), Size::new(30, 20).ok());
        assert_eq!(size("Life:t30"), Size::new(30, 30).ok());
        assert_eq!(["Life:T0,0", "Life:P0", "Life:"].map(size), [None; 3]);
        for topology in ["P30,20", "K30*,20", "T0,20", "T30+1,20", "S30"] {
            assert!(refusal(&format!("Life:{topology}")).contains("only a torus is supported"));
        }
        assert!(refusal("Life:T40000,20").contains("32768"));
    }
}
