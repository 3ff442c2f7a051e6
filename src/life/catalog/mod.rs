//! The well-known patterns that come with the program.
//!
//! Each is an ordinary RLE file in `assets/life/patterns`. `#N` is its name and `#O` its
//! discoverer; the first `#C` says how it behaves, which a test checks, and the second describes it.

pub(super) mod finds;
mod objects;
mod placing;
pub(super) mod soups;
mod source;
#[cfg(test)]
mod tests;

pub(super) use objects::{code_name, object_name};
pub(super) use source::{in_library, name, read};

use super::Pattern;
use crate::assets::{Asset, embed};
use crate::text::InputError;

/// In the order in which they are offered: what moves, what grows, what repeats, what stays,
/// and what needs another rule.
const ASSETS: &[Asset] = embed!(
    "life/patterns",
    "rle",
    [
        "glider",
        "lwss",
        "mwss",
        "hwss",
        "loafer",
        "copperhead",
        "weekender",
        "dart",
        "turtle",
        "spider",
        "canada-goose",
        "schick-engine",
        "coe-ship",
        "sir-robin",
        "cordership",
        "gosper-glider-gun",
        "simkin-glider-gun",
        "puffer-train",
        "blinker-puffer",
        "space-rake",
        "spacefiller",
        "switch-engine",
        "breeder",
        "snark",
        "gun-synthesis",
        "r-pentomino",
        "acorn",
        "rabbits",
        "diehard",
        "b-heptomino",
        "pi-heptomino",
        "blinker",
        "toad",
        "beacon",
        "clock",
        "phoenix",
        "pulsar",
        "caterer",
        "mold",
        "pinwheel",
        "octagon-2",
        "fumarole",
        "unix",
        "figure-eight",
        "koks-galaxy",
        "tumbler",
        "pentadecathlon",
        "queen-bee-shuttle",
        "twin-bees-shuttle",
        "block",
        "beehive",
        "loaf",
        "boat",
        "eater",
        "spiral",
        "highlife-replicator",
        "tlife-t",
        "just-friends-glider",
        "brain-oscillator",
        "steeplechase",
    ]
);

pub(crate) fn library() -> impl Iterator<Item = LibraryPattern> {
    ASSETS.iter().copied().map(LibraryPattern)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LibraryPattern(Asset);

impl LibraryPattern {
    /// Finds a pattern by its key or its name, whatever the case, spaces and hyphens.
    pub(crate) fn named(wanted: &str) -> Option<Self> {
        let matches = |name: &str| letters(name) == letters(wanted);
        library().find(|entry| matches(entry.key()) || matches(entry.name()))
    }

    /// The first pattern whose name contains `wanted`.
    pub(crate) fn resembling(wanted: &str) -> Option<Self> {
        let wanted = Some(letters(wanted)).filter(|wanted| wanted.len() >= 3)?;
        library().find(|entry| letters(entry.name()).contains(&wanted))
    }

    /// The file's stem.
    pub(crate) fn key(self) -> &'static str {
        self.0.name
    }

    pub(crate) fn pattern(self) -> Result<Pattern, InputError> {
        Pattern::read(self.0.text.as_bytes())
    }

    pub(crate) fn name(self) -> &'static str {
        self.comments("#N ").next().unwrap_or(self.key())
    }

    pub(crate) fn discoverer(self) -> Option<&'static str> {
        self.comments("#O ").next()
    }

    /// The kind of pattern, and what it does: `Gun` and `period 30`.
    pub(crate) fn behaviour(self) -> (&'static str, &'static str) {
        let first = self.comments("#C ").next();
        first
            .and_then(|line| line.split_once(": "))
            .unwrap_or_default()
    }

    pub(crate) fn description(self) -> &'static str {
        self.comments("#C ").nth(1).unwrap_or_default()
    }

    fn comments(self, tag: &str) -> impl Iterator<Item = &'static str> {
        self.0
            .text
            .lines()
            .filter_map(move |line| line.strip_prefix(tag))
    }
}

fn letters(name: &str) -> String {
    name.replace([' ', '-', '_', '\''], "").to_lowercase()
}
