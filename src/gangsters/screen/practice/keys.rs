//! The keys of a task that is being tried, and of one that has been marked.

use crate::gangsters::screen::controls::{BoardAction, sliding_keys};
use crate::shell::{KeyTable, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Board(BoardAction),
    Retry,
    Hint,
    Next,
    Previous,
    Browse,
    NewPuzzle,
    GoOn,
}

#[rustfmt::skip]
pub(crate) const TRYING: KeyTable<Action> = sliding_keys!("gangsters-practice", Action::Board, [
    bind(Action::Retry, "undo", "u backspace", "Take back the slide, or start again").footer("undo"),
    bind(Action::Hint, "hint", "h", "Show the turn to make").footer("hint"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one"),
    bind(Action::NewPuzzle, "new", "g", "Make a new puzzle as hard as this").footer("new puzzle"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);

#[rustfmt::skip]
pub(crate) const MARKED: KeyTable<Action> = KeyTable::new("gangsters-marked", &[
    bind(Action::GoOn, "go-on", "enter space", "Go on, or after a miss try again").footer("go on"),
    bind(Action::Retry, "undo", "u backspace", "Try it again").footer("again"),
    bind(Action::Next, "next", "n pagedown", "Go to the next one").footer("next"),
    bind(Action::Previous, "previous", "p pageup", "Go to the previous one"),
    bind(Action::NewPuzzle, "new", "g", "Make a new puzzle as hard as this").footer("new puzzle"),
    bind(Action::Browse, "list", "o", "Choose from the list").footer("list"),
]);
