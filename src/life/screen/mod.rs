//! Life on screen.
//!
//! [`live`] is the screen proper. The board lives in the [`lab`], on a worker's thread, and reaches
//! the screen only as a [`picture`] of the part in [`view`]. A [`scout`] looks ahead for its cycle.

mod editor;
mod graph;
mod illustrations;
mod inks;
mod keys;
mod lab;
mod last_board;
mod live;
mod pace;
mod pickers;
mod picture;
mod plan;
mod preview;
mod scene;
mod scout;
mod setup;
mod view;

use std::io::BufRead;
use std::sync::Arc;

use color_eyre::Result;
use rand::Rng as _;

use super::Pattern;
use super::start::{self, BoardArgs};
use crate::console::tell;
use crate::rng;
use crate::shell::{self, Game, Launch, Page};
use live::Live;
use plan::Plan;
use view::Zoom;

pub(crate) static GAME: Game = Game {
    id: "life",
    name: "Life",
    tagline: "Watch it grow, draw in it",
    about: "Conway's cells live and die by their neighbours, on a board with no edges. \
            Stir up a soup, or build with gliders and guns.",
    color: |theme| theme.green,
    rules: include_str!("../../../assets/life/rules.md"),
    illustrate: illustrations::draw,
    preview: preview::Demo::for_menu,
    open: setup::open,
    entries: last_board::entries,
    key_tables: || vec![keys::WATCHING.table(), keys::DRAWING.table()],
};

/// Opens the board that the command line describes, or the set-up page if it describes none.
pub(super) fn launch(board: BoardArgs) -> Result<Launch> {
    shell::require_terminal()?;
    let pattern = read_pattern(&board)?;
    Ok(Launch::screens(move |session| {
        session.rng = rng::seeded(board.seed());
        let (area, size, rule) = (live::board_area(session), board.size(), board.rule());
        let mut pages = vec![setup::open(session)];
        let plan = if let Some(pattern) = pattern {
            let source = board.source();
            let plan = Plan::pattern(&start::name(&source), Arc::new(pattern), size, rule, area);
            plan.map_err(|error| source.blame(error))?
        } else if board.soup.is_some() || size.is_some() || rule.is_some() {
            let percent = board.soup.unwrap_or(plan::USUAL_SOUP);
            let size = size.unwrap_or(plan::filling(area, Zoom::HALF_BLOCKS));
            size.check_memory()?;
            // The same seed gives the same soup as `run` does.
            let seed = board.seed.unwrap_or_else(|| session.rng.next_u64());
            Plan::soup(percent, seed, size, rule.unwrap_or_default())
        } else {
            return Ok(pages);
        };
        pages.push(Page::new(Live::new(plan, session)));
        Ok(pages)
    }))
}

/// The pattern that is named, or else piped in.
fn read_pattern(board: &BoardArgs) -> Result<Option<Pattern>> {
    let source = board.source();
    if board.pattern.is_some() {
        if source.is_terminal() {
            tell(start::TYPING_HINT);
        }
        return start::read(&source).map(Some);
    }
    if board.soup.is_some() || source.is_terminal() {
        return Ok(None);
    }
    let mut piped = source.open()?;
    if piped.fill_buf()?.is_empty() {
        return Ok(None);
    }
    Ok(Some(Pattern::read(piped)?))
}
