//! The opening book of the classic arena: the top of a proof that its start is not lost.
//!
//! A line is an opening as player 1 sees it. Each word is a step, our heading and then the rival's,
//! and the last has ours alone: `EW EN N`. Every move of ours in it is proved to draw or win.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::bitboard::Shape;
use super::position::{Exits, SearchPosition};
use crate::tron::{Arena, Game, Heading, Player, Turn};

const CLASSIC: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tron/book.txt"));

/// The moves that the book has for `position`, if any.
pub(super) fn moves(position: &SearchPosition) -> Exits {
    static BOOK: LazyLock<Book> = LazyLock::new(|| Book::read(CLASSIC, &Arena::classic()));
    // A larger arena has no time to spare for reading it.
    match position.free.shape {
        Shape::Tiny => BOOK.moves(position),
        _ => Exits::default(),
    }
}

pub(super) fn letter(heading: Heading) -> char {
    ['N', 'E', 'S', 'W'][heading as usize]
}

/// Moves by their position's hash, so that a transposition finds them too.
pub(super) struct Book(FxHashMap<u64, Exits>);

impl Book {
    /// Each line also serves upside down, and for player 2. `arena` must have those symmetries.
    pub(super) fn read(text: &str, arena: &Arena) -> Self {
        let game = Game::new(arena.clone());
        let mut book = Self(FxHashMap::default());
        for (player, is_upside_down) in Player::BOTH
            .into_iter()
            .flat_map(|p| [(p, false), (p, true)])
        {
            let start = SearchPosition::of_game(&game, player);
            let reflect = |heading: Heading| match heading {
                Heading::East | Heading::West if player == Player::Two => heading.after(Turn::Back),
                Heading::North | Heading::South if is_upside_down => heading.after(Turn::Back),
                _ => heading,
            };
            let named = |name: char| Heading::ALL.into_iter().find(|&it| letter(it) == name);
            for line in text.lines() {
                book.add(start.clone(), line.chars().filter_map(named).map(reflect));
            }
        }
        book
    }

    fn add(&mut self, mut position: SearchPosition, mut headings: impl Iterator<Item = Heading>) {
        while let Some(ours) = headings.next() {
            self.0.entry(position.hash()).or_default().insert(ours);
            if let Some(reply) = headings.next() {
                let heads = [position.me.towards(ours), position.rival.towards(reply)];
                position.toggle(heads, heads);
            }
        }
    }

    pub(super) fn moves(&self, position: &SearchPosition) -> Exits {
        self.0.get(&position.hash()).cloned().unwrap_or_default()
    }
}
