//! The arenas that a user can name.

pub(super) mod random;
pub(super) mod tour;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use color_eyre::Result;
use rand::RngExt;

use super::Arena;
use super::formats::drawing;
use crate::assets::{Asset, embed};
use crate::console::Source;
use crate::rng::Rng;
use crate::text;
use random::USUAL_SIDES;

pub(super) const BUILT_IN: &[Asset] = embed!("tron/arenas", "txt", [
    "classic": "The original: small, bare and quick",
    "grid": "Wide open, with room to run",
    "pillars": "Slalom between the columns",
    "cross": "Four quarters that meet in the middle",
    "ring": "Hold the inner court, or go round it",
    "lanes": "Long straights with few ways across",
    "rooms": "Six rooms with narrow doors",
    "diamond": "No corner to hide in",
    "spiral": "Two arms that wind to one centre",
    "duel": "A tight square for close combat",
]);

/// What `--arena` and the set-up page name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ArenaChoice {
    BuiltIn(Asset),
    Empty(Arena),
    /// A new one each time, as large as this floor or of a size left to chance.
    Random(Option<Arena>),
    /// Empty, and as large as the screen.
    Fit,
    /// See [`tour`].
    Tour,
    File(Source),
}

impl ArenaChoice {
    /// A built-in name hides a file of that name, which `./name` still opens.
    pub(super) fn parse(name: &str) -> Result<Self, String> {
        let lowercase = name.to_ascii_lowercase();
        let floor = |size: &str| {
            let (width, height) = text::dimensions(size)?;
            Some(Arena::empty(width, height).map_err(|error| error.to_string()))
        };
        if let Some(built_in) = BUILT_IN.iter().find(|arena| arena.name == lowercase) {
            return Ok(Self::BuiltIn(*built_in));
        }
        if let Some(floor) = floor(&lowercase) {
            return Ok(Self::Empty(floor?));
        }
        if let Some(floor) = lowercase.strip_prefix("random:").and_then(floor) {
            return Ok(Self::Random(Some(floor?)));
        }
        let looks_like_file = name.contains(['.', '/', '\\']) || Path::new(name).exists();
        match lowercase.as_str() {
            "random" => Ok(Self::Random(None)),
            "fit" => Ok(Self::Fit),
            "tour" => Ok(Self::Tour),
            "-" => Ok(Self::File(Source::Stdin)),
            _ if looks_like_file => Ok(Self::File(Source::File(PathBuf::from(name)))),
            _ => {
                let names: Vec<&str> = BUILT_IN.iter().map(|arena| arena.name).collect();
                Err(format!(
                    "no such arena or file; expected {}, tour, random, random:WxH, fit, WxH or a file",
                    names.join(", ")
                ))
            }
        }
    }

    /// Reads the file, if one is named, so that nothing can fail later.
    pub(super) fn load(&self) -> Result<ArenaSource> {
        Ok(match self {
            Self::BuiltIn(built_in) => ArenaSource::Fixed(built_in.text.parse()?),
            Self::Empty(arena) => ArenaSource::Fixed(arena.clone()),
            Self::Random(floor) => ArenaSource::Random(floor.clone()),
            Self::Fit => ArenaSource::Fit,
            Self::Tour => ArenaSource::Tour,
            Self::File(source) => ArenaSource::Fixed(source.read(drawing::read_file)?),
        })
    }
}

/// The name that [`ArenaChoice::parse`] reads.
impl Display for ArenaChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(built_in) => f.write_str(built_in.name),
            Self::Empty(arena) => write!(f, "{}x{}", arena.width(), arena.height()),
            Self::Random(None) => f.write_str("random"),
            Self::Random(Some(floor)) => write!(f, "random:{}x{}", floor.width(), floor.height()),
            Self::Fit => f.write_str("fit"),
            Self::Tour => f.write_str("tour"),
            Self::File(source) => source.fmt(f),
        }
    }
}

/// Where each round's arena comes from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum ArenaSource {
    Fixed(Arena),
    Random(Option<Arena>),
    Fit,
    Tour,
}

impl ArenaSource {
    /// A match's first arena, or any of a source without an order. `room` is the width and height
    /// of the largest that can be shown.
    pub(super) fn arena(&self, room: (usize, usize), rng: &mut Rng) -> Arena {
        match self {
            Self::Fixed(arena) => arena.clone(),
            Self::Random(Some(floor)) => random::generate(floor, rng),
            Self::Random(None) => {
                let width = rng.random_range(USUAL_SIDES).min(room.0);
                let height = rng.random_range(USUAL_SIDES).min(room.1);
                random::generate(&Arena::empty_within_limits(width, height), rng)
            }
            Self::Fit => Arena::empty_within_limits(room.0, room.1),
            Self::Tour => Arena::classic(),
        }
    }

    /// The next arena where there is no screen to fit.
    pub(super) fn arena_off_screen(&self, rng: &mut Rng) -> Arena {
        self.arena((usize::MAX, usize::MAX), rng)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::seeded;
    use crate::tron::Player;

    fn arena(name: &str, seed: u64) -> Arena {
        let choice = ArenaChoice::parse(name).unwrap();
        assert_eq!(choice.to_string(), name);
        choice.load().unwrap().arena_off_screen(&mut seeded(seed))
    }

    fn assert_fair_and_connected(arena: &Arena) {
        assert!(arena.is_symmetric(), "{arena}");
        let first = arena.start(Player::One);
        let distances = arena.distances(first, |point| !arena.is_wall(point));
        for (point, distance) in arena.points().zip(distances) {
            assert_eq!(arena.is_wall(point), distance.is_none(), "{arena}");
        }
    }

    #[test]
    fn built_in_arenas_are_fair_and_connected() {
        assert_eq!(arena("classic", 0), Arena::classic());
        for built_in in BUILT_IN {
            assert_fair_and_connected(&arena(built_in.name, 0));
        }
    }

    #[test]
    fn random_arenas_are_fair_connected_and_repeatable() {
        for name in [
            "random",
            "random:3x3",
            "random:14x7",
            "random:3x250",
            "random:250x3",
        ] {
            for seed in 0..40 {
                assert_fair_and_connected(&arena(name, seed));
            }
        }
        assert_eq!(arena("random", 1), arena("random", 1));
        assert_ne!(arena("random", 1), arena("random", 2));
    }

    #[test]
    fn an_arena_that_favours_a_rider_is_not_symmetric() {
        for (row, is_symmetric) in [("#1 # 2#", true), ("#1#  2#", false), ("# 1  2#", false)] {
            let drawing = ["#######", row, "#     #", "#     #", "#######"].join("\n");
            assert_eq!(
                drawing.parse::<Arena>().unwrap().is_symmetric(),
                is_symmetric,
                "{row}"
            );
        }
    }

    #[test]
    fn a_bad_name_says_what_would_do() {
        for (name, advice) in [
            ("251x9", "3 to 250"),
            ("random:2x9", "3 to 250"),
            ("clasic", "classic"),
        ] {
            assert!(ArenaChoice::parse(name).unwrap_err().contains(advice));
        }
    }
}
