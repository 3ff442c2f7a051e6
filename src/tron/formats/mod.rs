//! Reading and writing: arenas, records and the bot protocol.

pub(super) mod drawing;
pub(super) mod protocol;
pub(super) mod record;
