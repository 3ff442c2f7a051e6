//! The built-in boards, each a drawing under three comments that describe it, and the user's own.

use std::io::BufRead;
use std::path::Path;
use std::sync::LazyLock;

use crate::assets::{Asset, embed};
use crate::gangsters::formats::drawing;
use crate::gangsters::rules::{BoardLayout, Position};
use crate::text::{InputError, file_name};

/// The one to start with, then the rest from small to large.
#[rustfmt::skip]
const FILES: &[Asset] = embed!("gangsters/boards", "txt", [
    "vault", "classic", "alley", "yard", "backstreet", "pinwheel", "crossroads", "docks",
    "roundabout", "boulevard", "warehouse", "downtown"
]);

pub(crate) struct Board {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    /// What the solver has proved, as a sentence.
    pub(crate) known: &'static str,
    /// The percentage of the points that red takes when `hard` plays itself.
    pub(crate) red_share: u8,
    pub(crate) start: Position,
}

impl Board {
    pub(crate) fn is_even(&self) -> bool {
        (40..=60).contains(&self.red_share)
    }

    /// Even, and without a forced win that could be learnt by heart.
    pub(crate) fn is_fair(&self) -> bool {
        self.is_even() && self.known.starts_with("Unsolved")
    }

    /// How even it is in play, in a word or two.
    pub(crate) fn balance(&self) -> &'static str {
        match self.red_share {
            _ if self.is_even() => "even",
            ..50 => "leans green",
            50..=70 => "leans red",
            _ => "favours red",
        }
    }
}

pub(crate) fn all() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        let board = |&Asset { name, text, .. }: &Asset| {
            let mut comments = text.lines().map_while(|line| line.strip_prefix("# "));
            Some(Board {
                name,
                description: comments.next()?,
                known: comments.next()?,
                red_share: comments
                    .next()?
                    .trim_matches(|c: char| !c.is_ascii_digit())
                    .parse()
                    .ok()?,
                start: text.parse().ok()?,
            })
        };
        FILES.iter().filter_map(board).collect()
    });
    &BOARDS
}

pub(crate) fn named(name: &str) -> Option<&'static Board> {
    all()
        .iter()
        .find(|board| board.name.eq_ignore_ascii_case(name))
}

/// The built-in board that starts so, whichever side begins.
pub(crate) fn starting_as(start: &Position) -> Option<&'static Board> {
    let starts = [*start, start.with_sides_exchanged()];
    all().iter().find(|board| starts.contains(&board.start))
}

/// The name of the built-in board that starts so, or else its size.
pub(crate) fn name_of(start: &Position) -> String {
    match starting_as(start) {
        Some(board) => board.name.to_owned(),
        None => format!("{}×{}", start.width(), start.height()),
    }
}

/// A drawing in the user's folder of boards. One from the editor may not be playable yet.
pub(crate) struct OwnBoard {
    pub(crate) name: String,
    pub(crate) layout: BoardLayout,
    /// Only such a file is changed by the editor; one that the user has named is copied.
    pub(crate) is_from_editor: bool,
}

impl OwnBoard {
    pub(crate) fn read(path: &Path, input: impl BufRead) -> Result<Self, InputError> {
        let stem = file_name(&path.with_extension(""));
        let is_from_editor = stem.starts_with("draft-");
        let layout = drawing::read_unchecked(input)?;
        Ok(Self {
            name: if is_from_editor {
                Self::name_for(&layout)
            } else {
                stem
            },
            layout,
            is_from_editor,
        })
    }

    pub(crate) fn name_for(layout: &BoardLayout) -> String {
        format!("my {}×{}", layout.width(), layout.height())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::engine::{self, Value};

    #[test]
    fn every_file_is_a_board() {
        assert_eq!(all().len(), FILES.len());
        assert!(all()[0].is_fair());
        assert_eq!(named("Classic").unwrap().start, Position::classic());
    }

    #[test]
    fn the_wins_that_the_small_boards_claim_are_exact() {
        for board in ["classic", "yard", "alley"].map(|name| named(name).unwrap()) {
            let Value::Win(turns) = engine::prove(&board.start, 13, &|| false).value else {
                panic!("{} is not won", board.name);
            };
            assert!(board.known.starts_with(&format!("Red wins in {turns} ")));
        }
    }

    #[test]
    fn only_the_classic_board_has_a_forced_win_within_nine_turns() {
        for board in all() {
            let solution = engine::prove(&board.start, 9, &|| false);
            let is_quick = matches!(solution.value, Value::Win(..=9) | Value::Loss(..=9));
            assert_eq!(is_quick, board.name == "classic", "{}", board.name);
        }
    }
}
