//! Messages from the workers and the dialogs.

use std::sync::Arc;

use crate::life::Pattern;
use crate::life::catalog::LibraryPattern;
use crate::life::engine::census::Census;
use crate::life::rules::{Object, Rule, Topology};
use crate::life::screen::lookahead::Finding;
use crate::life::screen::simulation::Response;
use crate::life::screen::start::Start;
use crate::text::InputError;

pub(in crate::life::screen) enum Message {
    Simulation(Response),
    Found(Finding),
    Counted(Result<Census, String>),
    Identified(Arc<Object>),
    GoTo(u64),
    Chose(LibraryPattern),
    Hold(Arc<Pattern>),
    Topology(Topology),
    Rule(Rule),
    Opened(Result<Start, InputError>),
    Saved,
    Leave,
}
