//! The built-in boards. Each is a drawing under one comment line that describes it.

use std::sync::LazyLock;

use super::rules::Position;

macro_rules! board_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/gangsters/boards/", $name, ".txt")))),*]
    };
}

/// The one to start with, then the rest from small to large.
const FILES: [(&str, &str); 12] = board_files![
    "crossroads",
    "classic",
    "alley",
    "yard",
    "backstreet",
    "pinwheel",
    "vault",
    "docks",
    "roundabout",
    "boulevard",
    "warehouse",
    "downtown"
];

pub(super) struct Board {
    pub(super) name: &'static str,
    pub(super) description: &'static str,
    pub(super) start: Position,
}

pub(super) fn all() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        let board = |(name, text): (&'static str, &'static str)| {
            Some(Board {
                name,
                description: text.lines().next()?.strip_prefix("# ")?,
                start: text.parse().ok()?,
            })
        };
        FILES.into_iter().filter_map(board).collect()
    });
    &BOARDS
}

pub(super) fn named(name: &str) -> Option<&'static Board> {
    all()
        .iter()
        .find(|board| board.name.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::search::{self, Value};

    #[test]
    fn every_file_is_a_board() {
        assert_eq!(all().len(), FILES.len());
        assert_eq!(named("Classic").unwrap().start, Position::classic());
    }

    #[test]
    fn only_the_classic_board_has_a_forced_win_within_nine_turns() {
        for board in all() {
            let solution = search::prove(&board.start, 9, &|| false);
            let is_quick = matches!(solution.value, Value::Win(..=9) | Value::Loss(..=9));
            assert_eq!(is_quick, board.name == "classic", "{}", board.name);
        }
    }
}
