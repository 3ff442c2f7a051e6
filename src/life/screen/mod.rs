//! Life on screen.
//!
//! [`viewer`] is the screen proper. The board lives in the [`simulation`] worker, and reaches the
//! screen only as a [`raster`] of the part in [`view`]. Further workers run the [`lookahead`].

mod camera;
mod colors;
mod donut;
mod editor;
mod graph;
mod illustrations;
mod keys;
mod lookahead;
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

use color_eyre::eyre::{Result, WrapErr};
use rand::Rng as _;

use super::Pattern;
use super::rules::{Automaton, Topology};
use crate::console::Source;
use crate::shell::pages::{continue_entry, loading};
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
    preview: donut::for_menu,
    open: setup::open,
    entries: |session| continue_entry::<KeptBoard>(session).into_iter().collect(),
    paste: Some(paste),
    key_tables: || vec![keys::WATCHING.table(), keys::DRAWING.table()],
};

/// What the command line asks for.
pub(super) struct LaunchOptions {
    pub(super) pattern: Option<(Source, Pattern)>,
    pub(super) topology: Option<Topology>,
    pub(super) rule: Option<Automaton>,
    pub(super) soup: Option<f64>,
    pub(super) seed: Option<u64>,
}

/// The set-up page, and above it the board that `options` describe, if they describe one.
pub(super) fn open(options: LaunchOptions, session: &mut Session) -> Result<Vec<Page>> {
    let (area, topology, rule) = (board_area(session), options.topology, options.rule);
    let mut pages = vec![setup::open(session)];
    let start = if let Some((source, pattern)) = options.pattern {
        Start::read_from(&source, pattern, topology, rule, area)
            .map_err(|error| source.blame(error))?
    } else if options.soup.is_some() || topology.is_some() || rule.is_some() {
        let topology = topology.unwrap_or(Topology::Torus(start::filling(area, Zoom::HALF_BLOCKS)));
        // The same seed gives the same soup as `run` does.
        let seed = options.seed.unwrap_or_else(|| session.rng.next_u64());
        let percent = options.soup.unwrap_or(start::DEFAULT_DENSITY);
        Start::soup(percent, seed, topology, rule.unwrap_or_default())?
    } else {
        return Ok(pages);
    };
    pages.push(Page::new(Viewer::new(start, session)));
    Ok(pages)
}

fn paste(text: String) -> Page {
    let read = move || Pattern::read_any(text.as_bytes()).wrap_err("the pasted text is no pattern");
    loading("Reading the pattern…", read, |pattern, session| {
        let start = Start::pattern("Pasted", Arc::new(pattern), None, None, board_area(session))?;
        Ok(Page::new(Viewer::new(start, session)))
    })
}
