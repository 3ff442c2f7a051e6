//! Life on screen.
//!
//! [`viewer`] is the screen proper. The board lives in the [`simulation`] worker, and reaches the
//! screen only as a raster of the part in view. Further workers run the [`lookahead`].

mod donut;
mod draft;
mod editor;
mod flat;
mod graph;
mod illustrations;
mod keys;
mod lookahead;
mod objects;
mod pace;
mod pickers;
mod preview;
mod setup;
mod simulation;
mod staleness;
mod start;
mod tour;
mod viewer;

use std::sync::Arc;

use color_eyre::eyre::{Result, WrapErr};

use super::catalog::{self, soups};
use super::picture::Zoom;
use super::rules::{Rule, Topology};
use super::{Pattern, Size};
use crate::console::Source;
use crate::shell::pages::{continue_entry, loading};
use crate::shell::{Game, MenuEntry, Page, Session};
use draft::KeptBoard;
use start::{Seed, Start};
use viewer::{Viewer, board_window};

pub(crate) static GAME: Game = Game {
    id: "life",
    name: "Life",
    tagline: "Watch it grow, draw in it",
    about: "Conway's cells live and die by their neighbours, on a board with no edges. \
            Stir up a soup, or build with gliders and guns.",
    color: |theme| theme.green,
    progress: |_| Vec::new(),
    rules: include_str!("../../../assets/life/rules.md"),
    illustrate: illustrations::illustrate,
    preview: donut::for_menu,
    open: setup::open,
    entries,
    paste: Some(paste),
    key_tables: || {
        vec![
            keys::WATCHING.table(),
            keys::DRAWING.table(),
            keys::OBJECTS.table(),
            keys::TOURING.table(),
        ]
    },
};

/// What the command line asks for.
pub(super) struct LaunchOptions {
    pub(super) pattern: Option<(Source, Pattern)>,
    pub(super) topology: Option<Topology>,
    pub(super) rule: Option<Rule>,
    pub(super) soup: Option<f64>,
    pub(super) seed: Option<u64>,
    pub(super) is_donut: bool,
    pub(super) is_tour: bool,
}

/// The set-up page, and above it the board that `options` describe, if they describe one.
pub(super) fn open(options: LaunchOptions, session: &mut Session) -> Result<Vec<Page>> {
    if options.is_tour {
        return Ok(vec![Page::new(Viewer::touring(session)?)]);
    }
    let window = board_window(session);
    let rule = options.rule;
    let donut = options.is_donut.then(|| start::donut_size(window));
    let mut pages = vec![setup::open(session)];
    let start = if let Some((source, pattern)) = options.pattern {
        let (width, height) = pattern.extent();
        let ring = donut
            .map(|size| Size::nearest(size.width().max(width + 6), size.height().max(height + 6)));
        let (topology, pattern) = match (options.topology, ring) {
            (None, Some(size)) if pattern.size().is_none() => {
                (Some(Topology::Torus(size)), pattern.centred())
            }
            (topology, _) => (topology, pattern),
        };
        Start::read_from(&source, pattern, topology, rule, window)
            .map_err(|error| source.blame(error))?
    } else if options.soup.is_some()
        || options.topology.is_some()
        || rule.is_some()
        || options.is_donut
    {
        let size = donut.unwrap_or(start::filling(window, Zoom::HALF_BLOCKS));
        // The same seed gives the same soup as `run` does.
        let seed = options
            .seed
            .map_or_else(|| Seed::long_lived(&mut session.rng), Seed::Given);
        let topology = options.topology.unwrap_or(Topology::Torus(size));
        Start::soup(
            options.soup.map(soups::everywhere),
            seed,
            topology,
            rule.unwrap_or_default(),
        )?
    } else {
        return Ok(pages);
    };
    pages.push(Page::new(
        Viewer::new(start, session).on_donut(options.is_donut),
    ));
    Ok(pages)
}

fn entries(session: &Session) -> Vec<MenuEntry> {
    let tour = MenuEntry {
        label: "Tour".to_owned(),
        open: |session| Ok(Page::new(Viewer::touring(session)?)),
    };
    continue_entry::<KeptBoard>(session)
        .into_iter()
        .chain([tour])
        .collect()
}

fn paste(text: String) -> Page {
    if let Some(path) = crate::shell::dropped_path(&text) {
        let source = Source::File(path);
        let read = move || Ok((catalog::read(&source)?, source));
        return loading(
            "Reading the pattern…",
            read,
            |(pattern, source), session| {
                let start = Start::read_from(&source, pattern, None, None, board_window(session))?;
                Ok(Page::new(Viewer::new(start, session)))
            },
        );
    }
    let read = move || Pattern::read(text.as_bytes()).wrap_err("the pasted text is no pattern");
    loading("Reading the pattern…", read, |pattern, session| {
        let start = Start::pattern("Pasted", Arc::new(pattern), None, None)?;
        Ok(Page::new(Viewer::new(start, session)))
    })
}
