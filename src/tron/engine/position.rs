//! A position as the engine sees it: which cells are free, and where the two heads are.

use super::bitboard::{Shape, WORD_BITS, mix};
use crate::tron::{Game, Heading, Player, Point, Turn};

/// A cell of the arena or its frame: the row in the high byte, the column in the low one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellId(u16);

impl CellId {
    /// More than any [`Self::index`].
    pub(super) const COUNT: usize = 1 << u16::BITS;

    pub(super) fn at(point: Point) -> Self {
        Self(u16::from_be_bytes([point.y as u8 + 1, point.x as u8 + 1]))
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn column(self) -> usize {
        self.index() % 256
    }

    pub(super) fn row(self) -> usize {
        self.index() / 256
    }

    /// 0 or 1, as on a chessboard. Every step changes it.
    pub(super) fn colour(self) -> usize {
        (self.column() + self.row()) % 2
    }

    /// Its Zobrist key.
    pub(super) fn hash(self) -> u64 {
        mix(self.0.into())
    }

    pub(super) fn towards(self, heading: Heading) -> Self {
        const OFFSETS: [i16; 4] = [-256, 1, 256, -1];
        Self(self.0.wrapping_add_signed(OFFSETS[heading as usize]))
    }
}

/// A set of cells, kept twice: as a bitboard for flood fills, and as exits for move generation.
#[derive(Debug, Clone)]
pub(super) struct CellSet {
    pub(super) shape: Shape,
    /// Laid out as the bitboards of the shape are.
    pub(super) words: Vec<u32>,
    /// For each row, where its leftmost word is.
    row_words: Vec<u8>,
    /// By [`CellId::index`], the headings that lead into the set.
    exits: Vec<Exits>,
    hash: u64,
}

impl CellSet {
    pub(super) fn empty(width: usize, height: usize) -> Self {
        let shape = Shape::holding(width, height);
        Self {
            shape,
            words: vec![0; shape.words()],
            row_words: (0..height + 2)
                .map(|row| shape.word_of_row(row) as u8)
                .collect(),
            exits: vec![Exits::default(); 256 * (height + 2)],
            hash: 0,
        }
    }

    pub(super) fn contains(&self, cell: CellId) -> bool {
        self.words[self.word_of(cell)] >> (cell.column() % WORD_BITS) & 1 != 0
    }

    /// Adds `cell` if it is missing, and removes it if it is there.
    #[inline]
    pub(super) fn toggle(&mut self, cell: CellId) {
        let word = self.word_of(cell);
        self.words[word] ^= 1 << (cell.column() % WORD_BITS);
        self.hash ^= cell.hash();
        for heading in Heading::ALL {
            let way_back = heading.after(Turn::Back);
            self.exits[cell.towards(heading).index()].0 ^= 1 << way_back as u8;
        }
    }

    /// Its Zobrist hash.
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    /// The headings that lead from `cell` into the set.
    #[inline]
    pub(super) fn exits(&self, cell: CellId) -> Exits {
        self.exits[cell.index()].clone()
    }

    #[inline]
    fn word_of(&self, cell: CellId) -> usize {
        cell.column() / WORD_BITS * self.shape.strip_words()
            + usize::from(self.row_words[cell.row()])
    }
}

/// A set of headings, which iterates clockwise from the north.
#[derive(Debug, Clone, Default)]
pub(super) struct Exits(u8);

impl Exits {
    pub(super) fn insert(&mut self, heading: Heading) {
        self.0 |= 1 << heading as u8;
    }

    /// Removes `heading`, and says whether it was there.
    pub(super) fn remove(&mut self, heading: Heading) -> bool {
        let before = self.0;
        self.0 &= !(1 << heading as u8);
        self.0 != before
    }
}

impl Iterator for Exits {
    type Item = Heading;

    fn next(&mut self) -> Option<Heading> {
        let heading = *Heading::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(heading)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Exits {}

/// All that the computer knows when it chooses. The other player's pending move is no part of it.
#[derive(Debug, Clone)]
pub(in crate::tron) struct SearchPosition {
    pub(super) free: CellSet,
    pub(super) me: CellId,
    pub(super) rival: CellId,
}

impl SearchPosition {
    /// The game as `player` sees it.
    pub(in crate::tron) fn of_game(game: &Game, player: Player) -> Self {
        let arena = game.arena();
        let mut free = CellSet::empty(arena.width(), arena.height());
        for point in arena.points().filter(|&point| game.is_empty(point)) {
            free.toggle(CellId::at(point));
        }
        let [me, rival] = [player, !player].map(|player| CellId::at(game.head(player)));
        Self { free, me, rival }
    }

    /// Its Zobrist hash.
    pub(super) fn hash(&self) -> u64 {
        self.free.hash() ^ mix((self.me.index() as u64) << 32 | (self.rival.index() as u64) << 16)
    }

    /// Makes or unmakes a step: takes or frees two cells, and sets the heads.
    pub(super) fn toggle(&mut self, cells: [CellId; 2], heads: [CellId; 2]) {
        for cell in cells {
            self.free.toggle(cell);
        }
        let [me, rival] = heads;
        self.me = me;
        self.rival = rival;
    }

    /// Rules out one move of ours, at the root only.
    pub(crate) fn forbid(&mut self, heading: Heading) {
        self.free.exits[self.me.index()].remove(heading);
    }

    /// The start of a game, as player 1 sees it.
    #[cfg(any(test, feature = "train"))]
    pub(super) fn of_arena(arena: &crate::tron::Arena) -> Self {
        Self::of_game(&Game::new(arena.clone()), Player::One)
    }
}
