//! `gangsters bot`: our computer behind the Universal Game Interface.
//!
//! A search runs on a thread of its own, so that `stop` and `isready` are heard meanwhile.

use std::cell::Cell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, eyre};

use crate::console::{self, Output, Source};
use crate::gangsters::engine;
use crate::gangsters::formats::ugi::{Request, SearchLimits};
use crate::gangsters::players::{DEFAULT_THINK, turn_rng};
use crate::gangsters::rules::{Game, Position, Side};
use crate::text::{Lines, quote};
use crate::versus::{Level, POLL_INTERVAL, within};

/// The share of its clock that the engine spends on a turn.
const TURNS_TO_GO: u32 = 20;

#[derive(Debug, Clone, Copy)]
pub(super) struct Engine {
    pub(super) level: Level,
    /// The most time for a turn, whatever `go` allows.
    pub(super) think: Option<Duration>,
    pub(super) seed: u64,
}

struct Search {
    is_stopped: Arc<AtomicBool>,
    is_infinite: bool,
    thread: JoinHandle<io::Result<()>>,
}

impl Search {
    /// Returns once `bestmove` is printed. A search with a limit gets its time unless `is_urgent`.
    fn finish(self, is_urgent: bool) -> Result<()> {
        self.is_stopped
            .store(is_urgent || self.is_infinite, Ordering::Relaxed);
        self.thread.thread().unpark();
        Ok(self
            .thread
            .join()
            .map_err(|_| eyre!("the search failed"))??)
    }
}

impl Engine {
    /// Answers the commands on standard input, until `quit` or its end.
    pub(super) fn serve(self) -> Result<()> {
        let mut lines = Lines::new(Source::Stdin.open()?);
        let is_typed = Source::Stdin.is_terminal();
        if is_typed {
            console::tell("type UGI commands, such as `position startpos` and `go`; `quit` ends");
        }
        let mut game = Game::new(Position::classic());
        let mut search: Option<Search> = None;
        loop {
            let request = console::ask(&mut lines, is_typed, |line| {
                let request =
                    Request::read(&line.text).map_err(|error| error.at_line(line.number))?;
                if request == Request::Unknown {
                    let number = line.number;
                    let found = quote(&line.text);
                    console::tell(&format!(
                        "line {number}: {found} is no UGI command, and is ignored"
                    ));
                }
                Ok(Some(request))
            });
            // Answers keep the order of their commands, but for those that may come mid-search.
            let ended = search.take_if(|search| match request {
                Ok(Some(Request::IsReady | Request::Nothing | Request::Unknown)) => false,
                Ok(Some(Request::Query(_))) => !search.is_infinite,
                _ => true,
            });
            let is_urgent = matches!(request, Err(_) | Ok(Some(Request::Stop | Request::Quit)));
            ended.map(|search| search.finish(is_urgent)).transpose()?;
            match request? {
                None | Some(Request::Quit) => return Ok(()),
                Some(Request::Ugi) => {
                    let version = env!("CARGO_PKG_VERSION");
                    let level = self.level;
                    say(&format!(
                        "id name trojka {version} {level}\nid author the trojka project\nugiok"
                    ))?;
                }
                Some(Request::IsReady) => say("readyok")?,
                Some(Request::NewGame) => game = Game::new(Position::classic()),
                Some(Request::Position(given)) => {
                    game = *given;
                    game.draw_if_endless();
                }
                Some(Request::Query(query)) => say(&format!("response {}", query.answer(&game)))?,
                Some(Request::Go(limits)) => search = Some(self.start(game.clone(), limits)?),
                Some(Request::Stop | Request::Nothing | Request::Unknown) => {}
            }
        }
    }

    fn start(self, game: Game, limits: SearchLimits) -> io::Result<Search> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopped);
        let thread = thread::Builder::new().spawn(move || {
            let time = self.time_for(&limits, game.position().mover());
            let is_late = time.map(|time| within(time, Instant::now, || false));
            let nodes = Cell::new(0);
            let should_stop = || {
                nodes.set(nodes.get() + POLL_INTERVAL);
                flag.load(Ordering::Relaxed)
                    || limits.nodes.is_some_and(|limit| nodes.get() >= limit)
                    || is_late.as_ref().is_some_and(|is_late| is_late())
            };
            let depth = limits
                .depth
                .and_then(|depth| depth.try_into().ok())
                .unwrap_or(u8::MAX);
            let mut rng = turn_rng(self.seed, &game);
            let turn = engine::choose_to_depth(&game, self.level, depth, &mut rng, &should_stop);
            while limits.is_infinite && !flag.load(Ordering::Relaxed) {
                thread::park();
            }
            say(&turn.map_or_else(
                || "bestmove none".to_owned(),
                |turn| format!("bestmove {turn}"),
            ))
        })?;
        Ok(Search {
            is_stopped,
            is_infinite: limits.is_infinite,
            thread,
        })
    }

    /// `None` if only `stop`, a depth or a count of nodes ends the search.
    fn time_for(self, limits: &SearchLimits, mover: Side) -> Option<Duration> {
        if limits.is_infinite {
            return None;
        }
        let share =
            |clock: Duration| (clock / TURNS_TO_GO + limits.increments[mover] / 2).min(clock / 2);
        let times = [
            limits.move_time,
            limits.clocks[mover].map(share),
            self.think,
        ];
        let default = limits
            .depth
            .or(limits.nodes)
            .is_none()
            .then_some(DEFAULT_THINK);
        times.into_iter().flatten().min().or(default)
    }
}

/// Prints whole lines with one write, so that two threads cannot mix theirs.
fn say(lines: &str) -> io::Result<()> {
    Output::stdout()?.show(format_args!("{lines}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_is_the_least_that_any_limit_allows() {
        for (go, think, expected) in [
            ("go", None, Some(1000)),
            ("go movetime 5000", None, Some(5000)),
            ("go movetime 5000", Some(70), Some(70)),
            ("go p1time 9 p2time 2000 p1inc 9 p2inc 100", None, Some(150)),
            ("go p2time 10 p2inc 1000", None, Some(5)),
            ("go depth 4", None, None),
            ("go infinite", Some(70), None),
        ] {
            let Ok(Request::Go(limits)) = Request::read(go) else {
                panic!("{go}")
            };
            let engine = Engine {
                level: Level::Expert,
                think: think.map(Duration::from_millis),
                seed: 0,
            };
            assert_eq!(
                engine.time_for(&limits, Side::Green),
                expected.map(Duration::from_millis),
                "{go}"
            );
        }
    }
}
