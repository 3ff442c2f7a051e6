//! The keys for watching and for drawing.

use crate::shell::{KeyTable, bind};

/// How many times further an arrow goes with Shift.
const FAR: i64 = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Time(Time),
    View(ViewAction),
    Board(BoardAction),
    Tool(Tool),
    GoTo,
    /// Into the editor.
    Draw,
    Notes,
    List(ListAction),
    /// The tour's next scene.
    NextScene,
    /// Ends the tour on the present scene.
    TakeOver {
        keeps_playing: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListAction {
    /// Opens or closes the list of objects.
    Toggle,
    Select(isize),
    /// Goes to the next copy of the selected object.
    Visit,
    Copy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Time {
    Play,
    Rewind,
    Step(i64),
    Speed(i32),
    Restart,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ViewAction {
    Pan(i64, i64),
    ZoomIn,
    ZoomOut,
    FitPattern,
    FitTorus,
    Colors,
    Panel,
    Donut,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardAction {
    Library,
    NewSoup,
    Reseed,
    Copy,
    Size,
    Plane,
    Rule,
    Undo,
    Redo,
    Open,
    Save,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Cursor(i64, i64),
    /// Stamps what is held, or else flips the cursor's cell.
    Apply,
    /// Puts down, or lifts, the pen that makes cells alive or the one that empties them.
    Pen(bool),
    Select,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Move,
    Turn,
    Mirror,
    Flip,
    Clear,
    RandomFill,
}

use Action::{Board as OnBoard, Time as OnTime, Tool as OnTool, View as OnView};

#[rustfmt::skip]
pub(super) const WATCHING: KeyTable<Action> = KeyTable::new("life", &[
    bind(OnTime(Time::Play), "play", "space p", "Play or pause").footer("play/pause"),
    bind(OnTime(Time::Step(-1)), "step-back", ",", "Step back, step on").footer("step"),
    bind(OnTime(Time::Step(1)), "step", ".", "Step back, step on").footer("step"),
    bind(OnTime(Time::Speed(-1)), "slower", "- _", "Slower, faster").footer("speed"),
    bind(OnTime(Time::Speed(1)), "faster", "+ =", "Slower, faster").footer("speed"),
    bind(Action::Draw, "draw", "d enter", "Draw on the board").footer("draw"),
    bind(OnBoard(BoardAction::Library), "library", "a", "Add a pattern from the library").footer("add"),
    bind(OnView(ViewAction::Donut), "donut", "v", "Roll the torus up into a donut, or flatten it").footer("donut"),
    bind(OnView(ViewAction::ZoomIn), "zoom-in", "i pageup", "Zoom in, zoom out"),
    bind(OnView(ViewAction::ZoomOut), "zoom-out", "o pagedown", "Zoom in, zoom out"),
    bind(OnView(ViewAction::Pan(0, -1)), "up", "up", "Pan"),
    bind(OnView(ViewAction::Pan(0, 1)), "down", "down", "Pan"),
    bind(OnView(ViewAction::Pan(-1, 0)), "left", "left", "Pan"),
    bind(OnView(ViewAction::Pan(1, 0)), "right", "right", "Pan"),
    bind(OnView(ViewAction::Pan(0, -FAR)), "far-up", "shift-up", "Pan far"),
    bind(OnView(ViewAction::Pan(0, FAR)), "far-down", "shift-down", "Pan far"),
    bind(OnView(ViewAction::Pan(-FAR, 0)), "far-left", "shift-left", "Pan far"),
    bind(OnView(ViewAction::Pan(FAR, 0)), "far-right", "shift-right", "Pan far"),
    bind(OnView(ViewAction::FitPattern), "fit", "f", "Fit the view to the pattern, and follow it"),
    bind(OnView(ViewAction::FitTorus), "whole", "w", "Show the whole board"),
    bind(OnTime(Time::Rewind), "rewind", "b", "Play backwards"),
    bind(OnTime(Time::Restart), "restart", "0 home", "Restart from the last edit"),
    bind(Action::GoTo, "go-to", "g", "Go to a generation"),
    bind(OnBoard(BoardAction::NewSoup), "new-soup", "n", "Start a new soup"),
    bind(OnBoard(BoardAction::Reseed), "reseed", "k", "Keep starting new soups as they settle"),
    bind(Action::List(ListAction::Toggle), "ash", "l", "List the objects on the board"),
    bind(Action::Notes, "notes", "m", "Read the pattern's notes"),
    bind(OnBoard(BoardAction::Copy), "copy", "x", "Copy the board to the clipboard, as RLE"),
    bind(OnBoard(BoardAction::Size), "size", "s", "Change the torus's size"),
    bind(OnBoard(BoardAction::Plane), "plane", "t", "Change between torus and infinite plane"),
    bind(OnBoard(BoardAction::Rule), "rule", "e", "Change the rule"),
    bind(OnBoard(BoardAction::Undo), "undo", "u", "Undo, redo"),
    bind(OnBoard(BoardAction::Redo), "redo", "r", "Undo, redo"),
    bind(OnView(ViewAction::Colors), "colors", "c", "Colour by age, or plain"),
    bind(OnView(ViewAction::Panel), "panel", "tab", "Full screen"),
    bind(OnBoard(BoardAction::Open), "open", "ctrl-o", "Open a pattern file"),
    bind(OnBoard(BoardAction::Save), "save", "ctrl-s", "Save the board, or a PNG or GIF of it"),
]);

#[rustfmt::skip]
pub(super) const DRAWING: KeyTable<Action> = KeyTable::new("life-drawing", &[
    bind(OnTool(Tool::Apply), "apply", "space enter", "Flip a cell, or stamp what is held").footer("put"),
    bind(OnTool(Tool::Copy), "copy", "c", "Copy the selection").footer("copy"),
    bind(OnTool(Tool::Move), "move", "m", "Move the selection").footer("move"),
    bind(OnTool(Tool::Turn), "turn", "t", "Turn what is held or selected").footer("turn"),
    bind(OnTool(Tool::Mirror), "mirror", "f", "Flip it sideways, upside down").footer("flip"),
    bind(OnTool(Tool::Flip), "flip", "g", "Flip it sideways, upside down").footer("flip"),
    bind(OnTool(Tool::Cut), "cut", "x", "Cut the selection").footer("cut"),
    bind(OnTool(Tool::Pen(true)), "pen", "d", "Draw as the cursor moves, or stop").footer("pen"),
    bind(OnTool(Tool::Select), "select", "s", "Start selecting, or stop").footer("select"),
    bind(OnTool(Tool::Paste), "paste", "v", "Take up what was last copied or held").footer("paste"),
    bind(OnBoard(BoardAction::Library), "library", "a", "Add a pattern from the library").footer("add"),
    bind(OnTime(Time::Play), "play", "p", "Stop drawing, and play").footer("play"),
    bind(OnBoard(BoardAction::Undo), "undo", "u", "Undo, redo").footer("undo"),
    bind(OnBoard(BoardAction::Redo), "redo", "r", "Undo, redo"),
    bind(OnTool(Tool::Pen(false)), "eraser", "e", "Erase as the cursor moves, or stop").footer("erase"),
    bind(OnTool(Tool::SelectAll), "select-all", "ctrl-a", "Select the whole board"),
    bind(OnTool(Tool::Clear), "clear", "delete backspace", "Clear the selection, or all").footer("clear"),
    bind(OnTool(Tool::RandomFill), "random", "n", "Fill the selection, or all, at random").footer("random"),
    bind(OnTool(Tool::Cursor(0, -1)), "up", "up", "Move the cursor"),
    bind(OnTool(Tool::Cursor(0, 1)), "down", "down", "Move the cursor"),
    bind(OnTool(Tool::Cursor(-1, 0)), "left", "left", "Move the cursor"),
    bind(OnTool(Tool::Cursor(1, 0)), "right", "right", "Move the cursor"),
    bind(OnTool(Tool::Cursor(0, -FAR)), "far-up", "shift-up", "Move it far"),
    bind(OnTool(Tool::Cursor(0, FAR)), "far-down", "shift-down", "Move it far"),
    bind(OnTool(Tool::Cursor(-FAR, 0)), "far-left", "shift-left", "Move it far"),
    bind(OnTool(Tool::Cursor(FAR, 0)), "far-right", "shift-right", "Move it far"),
    bind(OnView(ViewAction::ZoomIn), "zoom-in", "i pageup", "Zoom in, zoom out").footer("zoom"),
    bind(OnView(ViewAction::ZoomOut), "zoom-out", "o pagedown", "Zoom in, zoom out").footer("zoom"),
    bind(OnView(ViewAction::FitTorus), "whole", "w", "Show the whole board"),
    bind(OnTime(Time::Step(-1)), "step-back", ",", "Step back, step on").footer("step"),
    bind(OnTime(Time::Step(1)), "step", ".", "Step back, step on").footer("step"),
    bind(OnView(ViewAction::Panel), "panel", "tab", "Full screen"),
    bind(OnBoard(BoardAction::Open), "open", "ctrl-o", "Open a pattern file"),
    bind(OnBoard(BoardAction::Save), "save", "ctrl-s", "Save the board, or a PNG or GIF of it").footer("save"),
]);

#[rustfmt::skip]
pub(super) const OBJECTS: KeyTable<Action> = KeyTable::new("life-ash", &[
    bind(Action::List(ListAction::Select(-1)), "up", "up", "Light up another kind of object").footer("select"),
    bind(Action::List(ListAction::Select(1)), "down", "down", "Light up another kind of object").footer("select"),
    bind(Action::List(ListAction::Visit), "visit", "enter", "Go to the next of them").footer("go to one"),
    bind(Action::List(ListAction::Copy), "copy", "x", "Copy the object to the clipboard, as RLE").footer("copy"),
    bind(OnView(ViewAction::ZoomIn), "zoom-in", "i pageup", "Zoom in, zoom out").footer("zoom"),
    bind(OnView(ViewAction::ZoomOut), "zoom-out", "o pagedown", "Zoom in, zoom out").footer("zoom"),
    bind(OnView(ViewAction::FitTorus), "whole", "w", "Show the whole board"),
    bind(Action::List(ListAction::Toggle), "close", "l", "Close the list"),
]);

#[rustfmt::skip]
pub(super) const TOURING: KeyTable<Action> = KeyTable::new("life-tour", &[
    bind(Action::TakeOver { keeps_playing: true }, "take-over", "enter tab", "Take this scene over"),
    bind(Action::TakeOver { keeps_playing: false }, "stop", "space p", "Stop this scene, and take it over"),
    bind(Action::NextScene, "next", "right n", "Go on to the next scene"),
]);
