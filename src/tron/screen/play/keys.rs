//! The keys of a match.

use crate::shell::{KeyTable, Session, bind};
use crate::tron::Heading::{self, East, North, South, West};
use crate::tron::Player::{self, One, Two};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tron::screen) enum Action {
    /// One of a player's four keys.
    Steer(Player, Heading),
    Pause,
    /// Makes one step while paused, or lets two computers make one turn by turn.
    Advance,
    ChangeSpeed(isize),
    OfferDraw,
    Concede,
    Skip,
    NextRound,
    Rematch,
    NextLevel,
    Replay,
    Save,
}

const FIRST: &str = "Steer player 1, or the only person";
const SECOND: &str = "Steer player 2, or the only person";

#[rustfmt::skip]
pub(in crate::tron::screen) const RIDING: KeyTable<Action> = KeyTable::new("tron", &[
    bind(Action::Steer(One, North), "p1-up", "w", FIRST).by_position(),
    bind(Action::Steer(One, West), "p1-left", "a", FIRST).by_position(),
    bind(Action::Steer(One, South), "p1-down", "s", FIRST).by_position(),
    bind(Action::Steer(One, East), "p1-right", "d", FIRST).by_position(),
    bind(Action::Steer(Two, North), "p2-up", "up", SECOND),
    bind(Action::Steer(Two, West), "p2-left", "left", SECOND),
    bind(Action::Steer(Two, South), "p2-down", "down", SECOND),
    bind(Action::Steer(Two, East), "p2-right", "right", SECOND),
    bind(Action::Pause, "pause", "space p", "Pause, or ride on").footer("pause"),
    bind(Action::Advance, "step", "enter", "One step, paused or between computers").footer("step"),
    bind(Action::ChangeSpeed(-1), "slower", "-", "Slower, faster").footer("speed"),
    bind(Action::ChangeSpeed(1), "faster", "+ =", "Slower, faster").footer("speed"),
    bind(Action::OfferDraw, "draw", ".", "Agree a draw, turn by turn"),
    bind(Action::Concede, "concede", "g", "Give up, when walled off with less room"),
    bind(Action::Skip, "skip", "tab", "Skip to the end of a round that is surely won"),
    bind(Action::Save, "save", "ctrl-s", "Save the round so far"),
]);

#[rustfmt::skip]
pub(in crate::tron::screen) const RESULT: KeyTable<Action> = KeyTable::new("tron-result", &[
    bind(Action::NextRound, "next-round", "enter space", "Ride the next round").footer("next round"),
    bind(Action::Replay, "replay", "r", "Replay the round").footer("replay"),
    bind(Action::Save, "save", "ctrl-s", "Save the round").footer("save"),
]);

#[rustfmt::skip]
pub(in crate::tron::screen) const FINAL: KeyTable<Action> = KeyTable::new("tron-final", &[
    bind(Action::Rematch, "rematch", "enter space", "Ride the match again").footer("rematch"),
    bind(Action::NextLevel, "next-level", "n", "Play the next level").footer("next level"),
    bind(Action::Replay, "replay", "r", "Replay the round").footer("replay"),
    bind(Action::Save, "save", "ctrl-s", "Save the round").footer("save"),
]);

/// A player's four keys as the user has them, such as `wasd`.
pub(in crate::tron::screen) fn steering_keys(player: Player, session: &Session) -> String {
    let actions = [North, West, South, East].map(|heading| Action::Steer(player, heading));
    session.settings.keymap.name(&RIDING, &actions)
}
