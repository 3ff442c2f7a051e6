//! The keys of a replay.

use crate::shell::{KeyTable, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tron::screen) enum Action {
    PlayOrPause,
    Seek(isize),
    ChangeSpeed(isize),
    ShowTerritory,
    TakeOver,
    Save,
    Open,
}

#[rustfmt::skip]
pub(in crate::tron::screen) const KEYS: KeyTable<Action> = KeyTable::new("tron-replay", &[
    bind(Action::PlayOrPause, "play", "space p", "Play, or pause").footer("play"),
    bind(Action::Seek(-1), "back", "left", "One step back, or on").footer("step"),
    bind(Action::Seek(1), "on", "right", "One step back, or on").footer("step"),
    bind(Action::Seek(-10), "far-back", "pageup", "Ten steps back, or on"),
    bind(Action::Seek(10), "far-on", "pagedown", "Ten steps back, or on"),
    bind(Action::Seek(isize::MIN), "start", "home", "To the start, or the end"),
    bind(Action::Seek(isize::MAX), "end", "end", "To the start, or the end"),
    bind(Action::ShowTerritory, "territory", "t", "Show who reaches each cell first").footer("territory"),
    bind(Action::TakeOver, "take-over", "enter", "Ride on from this step").footer("take over"),
    bind(Action::ChangeSpeed(-1), "slower", "- down", "Slower, faster"),
    bind(Action::ChangeSpeed(1), "faster", "+ = up", "Slower, faster"),
    bind(Action::Save, "save", "ctrl-s", "Save the round").footer("save"),
    bind(Action::Open, "open", "ctrl-o", "Open a record"),
]);
