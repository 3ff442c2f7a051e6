//! What the screen and the simulation say to each other.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use crate::life::engine::cycle::Cycle;
use crate::life::picture::{Point, Raster, View};
use crate::life::rules::edit::Edit;
use crate::life::rules::grid::Grid;
use crate::life::rules::{Board, Patch, Region, Rule};
use crate::life::screen::graph::Graph;
use crate::life::screen::start::Start;
use crate::life::{Comments, Pattern};
use crate::text::InputError;

/// What reports are to show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::life::screen) struct ViewRequest {
    pub(in crate::life::screen) view: View,
    pub(in crate::life::screen) wants_focus: bool,
}

#[derive(Debug)]
pub(in crate::life::screen) enum Command {
    /// Asks only for a report.
    Report,
    View(ViewRequest),
    /// Moves the goal by so many generations.
    Step(i64),
    /// The same, but ignored until the last goal is reached, so that no backlog builds up.
    Play(i64),
    GoTo(u64),
    RunFlatOut,
    Halt,
    /// The cycle of the timeline with this origin.
    SetCycle(Arc<Board>, Cycle),
    Snapshot(Sender<(Arc<Board>, Arc<Comments>)>),
    /// Reads text, and holds its pattern.
    Paste(String),
    Change(Change),
}

/// A change to the board, or to what is held.
#[derive(Debug)]
pub(in crate::life::screen) enum Change {
    Edit(Edit),
    /// An edit that is undone together with the one before it.
    EditFurther(Edit),
    /// Moves from a torus to the plane, or back to one that has room.
    SwitchTopology,
    Undo,
    Redo,
    Replace(Start),
    /// The same, but there is no way back.
    Show(Start),
    /// Asks for the whole pattern as text.
    CopyAll,
    /// Moves what is held so many generations on, or back.
    StepHeld(i64),
    Copy(Region),
    Cut(Region),
    /// Cuts, but leaves the system's clipboard alone.
    Lift(Region),
    /// Copies cells that are not taken from the board.
    CopyCells(Patch),
    Hold(Arc<Pattern>),
    TurnHeld(fn(&Grid) -> Grid),
    /// Puts down what is held. If this ends a move, it is undone together with the lifting.
    Stamp {
        centre: Point,
        ends_a_move: bool,
    },
}

#[derive(Debug)]
pub(in crate::life::screen) enum Response {
    Report(Box<Report>),
    /// A pattern has been taken up.
    Holding {
        width: u64,
        height: u64,
    },
    /// A pasted pattern has not, since it is made for this rule and the board has another.
    OtherRule(Arc<Pattern>, Rule),
    NothingLifted,
    /// What was copied, as RLE.
    Copied(String),
    Notice(String),
    Error(String),
    /// The board cannot go on.
    Stopped(String),
    /// The first board cannot be built.
    Failed(InputError),
}

/// A board with the edits that are made to it at one generation. An edit at a later generation
/// begins another version, so that what was drawn is not replaced by what has become of it.
#[derive(Debug, Clone)]
pub(in crate::life::screen) struct Version {
    pub(in crate::life::screen) id: u64,
    /// Whether the user has changed its cells.
    pub(in crate::life::screen) is_drawn: bool,
    pub(in crate::life::screen) name: String,
    pub(in crate::life::screen) comments: Arc<Comments>,
}

impl Version {
    pub(in crate::life::screen) const FIRST_ID: u64 = 0;

    pub(super) fn of(start: &Start, id: u64) -> Self {
        Self {
            id,
            is_drawn: start.is_drawn,
            name: start.name.clone(),
            comments: Arc::new(start.comments()),
        }
    }
}

#[derive(Debug, Clone)]
pub(in crate::life::screen) struct Report {
    pub(in crate::life::screen) version: Version,
    /// How often the origin has changed.
    pub(in crate::life::screen) changes: u64,
    /// The board as it was last edited. Its topology and rule are still the board's.
    pub(in crate::life::screen) origin: Arc<Board>,
    pub(in crate::life::screen) origin_population: u64,
    /// The board on screen, unless it is a large torus.
    pub(in crate::life::screen) present: Option<Arc<Board>>,
    pub(in crate::life::screen) generation: u64,
    pub(in crate::life::screen) population: u64,
    pub(in crate::life::screen) raster: Arc<Raster>,
    pub(in crate::life::screen) graph: Graph,
    /// What the camera should show, if it was asked for and the board is not empty.
    pub(in crate::life::screen) focus: Option<Region>,
    /// Whether the board has not come from the last report's by ordinary play.
    pub(in crate::life::screen) is_jump: bool,
    /// The generation that the board is on its way to.
    pub(in crate::life::screen) goal: Option<u64>,
    /// What was last copied or chosen.
    pub(in crate::life::screen) held: Option<Arc<Patch>>,
}
