//! The built-in boards. Each is a drawing under one comment line that describes it.

use std::sync::LazyLock;

use crate::assets::{Asset, embed};
use crate::gangsters::rules::Position;

/// The one to start with, then the rest from small to large.
#[rustfmt::skip]
const FILES: &[Asset] = embed!("gangsters/boards", "txt", [
    "crossroads", "classic", "alley", "yard", "backstreet", "pinwheel", "vault", "docks",
    "roundabout", "boulevard", "warehouse", "downtown"
]);

pub(crate) struct Board {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) start: Position,
}

pub(crate) fn all() -> &'static [Board] {
    static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
        let board = |&Asset { name, text, .. }: &Asset| {
            Some(Board {
                name,
                description: text.lines().next()?.strip_prefix("# ")?,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::engine::{self, Value};

    #[test]
    fn every_file_is_a_board() {
        assert_eq!(all().len(), FILES.len());
        assert_eq!(named("Classic").unwrap().start, Position::classic());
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
