//! The flags that every two-player game takes.

use std::time::Duration;

use super::Limits;
use crate::console::milliseconds;
use crate::rng;

#[derive(Debug, clap::Args)]
pub(crate) struct ComputerFlags {
    /// The computer's time for a move [default: in Tron a fixed amount of work, in Gangsters 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub(crate) think: Option<Duration>,
    /// Make chance repeatable
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl ComputerFlags {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rng::fresh_seed)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct SeatFlags {
    #[command(flatten)]
    pub(crate) computer: ComputerFlags,
    /// The time for a move after which a bot forfeits; it gets 2000 more to start
    /// [default: in Tron 2000, in Gangsters 1000 more than --think]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    timeout: Option<Duration>,
}

impl SeatFlags {
    pub(crate) fn limits(&self) -> Limits {
        Limits {
            think: self.computer.think,
            timeout: self.timeout,
        }
    }
}
