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
mod participant;
pub(crate) mod people;
mod process;
mod records;
mod report;
pub(crate) mod round_robin;
mod seat;
mod seating;
mod series;
mod side;
pub(crate) mod standings;
pub(crate) mod stars;
pub(crate) mod tournament;

pub(crate) use agent::{Agent, Agents, Chooser, Clock, Decision, Playable, SystemClock};
pub(crate) use budget::{Budget, POLL_INTERVAL, Stopped, within};
pub(crate) use level::Level;
pub(crate) use match_page::{AfterMatch, MatchPage};
pub(crate) use participant::{Identity, Participant};
pub(crate) use process::{Fault, Forfeit, Process};
pub(crate) use records::{Records, resume_match};
pub(crate) use seat::{Limits, Seat};
pub(crate) use seating::Seating;
pub(crate) use series::{Ending, Round, Series};
pub(crate) use side::{AnySide, BySide, Side};
pub(crate) use stars::beaten_in_words;
