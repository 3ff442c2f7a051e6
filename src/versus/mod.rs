//! What two-player games share: sides, seats, search budgets, bots, contests, results.

mod agent;
mod budget;
pub(crate) mod contest;
pub(crate) mod flags;
pub(crate) mod history;
mod journal;
mod level;
pub(crate) mod match_page;
pub(crate) mod matches;
mod process;
mod report;
pub(crate) mod round_robin;
mod seat;
mod seating;
mod series;
mod side;
pub(crate) mod standings;
pub(crate) mod tournament;

pub(crate) use agent::{Agent, Agents, Chooser, Clock, Decision, Playable, SystemClock};
pub(crate) use budget::{Budget, POLL_INTERVAL, Stopped, within};
pub(crate) use level::Level;
pub(crate) use match_page::{AfterMatch, MatchPage};
pub(crate) use process::{Fault, Forfeit, Process};
pub(crate) use seat::{Limits, Seat};
pub(crate) use seating::{Participant, Seating};
pub(crate) use series::{Ending, Records, Series, beaten_in_words};
pub(crate) use side::{AnySide, BySide, Side};
