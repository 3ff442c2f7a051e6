//! The keys of a game in progress, and of one that has ended.

use crate::gangsters::screen::controls::{BoardAction, sliding_keys};
use crate::shell::{KeyTable, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Board(BoardAction),
    Pause,
    Undo,
    Redo,
    Hint,
    Analyse,
    AllowHints,
    Review,
    Resign,
    Draw,
    Save,
    GoOn,
    NextLevel,
}

#[rustfmt::skip]
pub(crate) const PLAYING: KeyTable<Action> = sliding_keys!("gangsters", Action::Board, [
    bind(Action::Pause, "pause", "space p", "Pause or resume two computers").footer("pause"),
    bind(Action::Undo, "undo", "u backspace", "Take back a slide or a turn").footer("undo"),
    bind(Action::Redo, "redo", "y ctrl-y", "Play it again").footer("redo"),
    bind(Action::Hint, "hint", "h", "Ask for a hint").footer("hint"),
    bind(Action::Analyse, "analysis", "v", "Show which slides win and lose").footer("analysis"),
    bind(Action::AllowHints, "allow-hints", "t", "Turn hints and analysis on or off"),
    bind(Action::Review, "review", "r m", "Review the game so far"),
    bind(Action::Draw, "draw", ". o", "Offer a draw").footer("draw"),
    bind(Action::Resign, "resign", "g", "Give up").footer("resign"),
    bind(Action::Save, "save", "ctrl-s", "Save the record to a file"),
]);

#[rustfmt::skip]
pub(crate) const OVER: KeyTable<Action> = KeyTable::new("gangsters-over", &[
    bind(Action::GoOn, "again", "enter space", "Go on to the next game, or to the result").footer("next game"),
    bind(Action::NextLevel, "next-level", "n", "Play the next level").footer("next level"),
    bind(Action::Review, "review", "r m", "Review the game").footer("review"),
    bind(Action::Undo, "undo", "u backspace", "Take back the ending").footer("undo"),
    bind(Action::Save, "save", "ctrl-s", "Save the record to a file").footer("save"),
]);
