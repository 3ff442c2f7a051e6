//! Life on screen.
//!
//! [`viewer`] is the screen proper. The board lives in the [`simulation`] worker, and reaches the
//! screen only as a [`raster`] of the part in [`view`]. A second worker runs the [`cycle_search`].

mod colors;
mod cycle_search;
mod editor;
mod graph;
mod illustrations;
mod keys;
mod pace;
mod pickers;
mod preview;
mod raster;
mod scene;
mod setup;
mod simulation;
mod start;
mod view;
mod viewer;

use std::sync::Arc;

use color_eyre::Result;
use rand::Rng as _;

use super::{Pattern, Rule, Size, catalog};
use crate::console::Source;
use crate::shell::pages::continue_entry;
use crate::shell::{Game, Page, Session};
use start::Start;
use view::Zoom;
use viewer::{KeptBoard, Viewer, board_area};

pub(crate) static GAME: Game = Game {
    id: "life",
    name: "Life",
    tagline: "Watch it grow, draw in it",
    about: "Conway's cells live and die by their neighbours, on a board with no edges. \
            Stir up a soup, or build with gliders and guns.",
    color: |theme| theme.green,
    progress: |_| Vec::new(),
    rules: include_str!("../../../assets/life/rules.md"),
    illustrate: illustrations::draw,
    preview: preview::Demo::for_menu,
    open: setup::open,
    entries: |session| continue_entry::<KeptBoard>(session).into_iter().collect(),
    key_tables: || vec![keys::WATCHING.table(), keys::DRAWING.table()],
};

/// What the command line asks for.
pub(super) struct LaunchOptions {
    pub(super) pattern: Option<(Source, Pattern)>,
    pub(super) size: Option<Size>,
    pub(super) rule: Option<Rule>,
    pub(super) soup: Option<f64>,
    pub(super) seed: Option<u64>,
}

/// The set-up page, and above it the board that `options` describe, if they describe one.
pub(super) fn open(options: LaunchOptions, session: &mut Session) -> Result<Vec<Page>> {
    let (area, size, rule, soup) = (
        board_area(session),
        options.size,
        options.rule,
        options.soup,
    );
    let mut pages = vec![setup::open(session)];
    let start = if let Some((source, pattern)) = options.pattern {
        let start = Start::pattern(&catalog::name(&source), Arc::new(pattern), size, rule, area);
        start.map_err(|error| source.blame(error))?
    } else if soup.is_some() || size.is_some() || rule.is_some() {
        let size = size.unwrap_or(start::filling(area, Zoom::HALF_BLOCKS));
        size.check_memory_for(start::OPENING_BOARDS)?;
        // The same seed gives the same soup as `run` does.
        let seed = options.seed.unwrap_or_else(|| session.rng.next_u64());
        Start::soup(
            soup.unwrap_or(start::DEFAULT_DENSITY),
            seed,
            size,
            rule.unwrap_or_default(),
        )
    } else {
        return Ok(pages);
    };
    pages.push(Page::new(Viewer::new(start, session)));
    Ok(pages)
}
