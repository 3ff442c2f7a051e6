//! Reading and writing: boards, turns, records and saves.

pub(super) mod drawing;
mod messages;
pub(super) mod notation;
pub(super) mod record;
pub(super) mod save;
pub(super) mod ugi;
