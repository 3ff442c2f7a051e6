//! Reading and writing: boards, turns and records.

pub(super) mod drawing;
mod notation;
pub(super) mod record;
