//! The first board, as the command line describes it.

use color_eyre::Result;

use crate::console::{Source, tell};
use crate::life::formats::rule::RuleSpec;
use crate::life::rules::{Automaton, Board, Topology};
use crate::life::{Pattern, Size, catalog};
use crate::rng;

pub(super) fn typing_hint() -> String {
    format!(
        "type or paste a pattern, then press {}",
        crate::console::END_OF_INPUT
    )
}

#[derive(Debug, clap::Args)]
pub(super) struct BoardArgs {
    /// A pattern file, `-` for standard input, a name from the library such as `glider`, or an apgcode
    pub(super) pattern: Option<Source>,
    /// The torus's width and height, each from 3 to 32768, or `infinite` for the plane
    #[arg(long, value_name = "WxH")]
    size: Option<Topology>,
    /// The rule, as `B36/S23`, `B2-a/S12`, `345/2/4` or a name such as `HighLife` [default: B3/S23]
    #[arg(long)]
    rule: Option<RuleSpec>,
    /// Start from random cells, this many in a hundred alive
    #[arg(long, value_name = "PERCENT", value_parser = percent, conflicts_with = "pattern")]
    pub(super) soup: Option<f64>,
    /// Make the random cells repeatable
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
}

impl BoardArgs {
    pub(super) fn source(&self) -> Source {
        self.pattern.clone().unwrap_or_default()
    }

    pub(super) fn topology(&self) -> Option<Topology> {
        self.size
            .or(self.rule.and_then(|spec| spec.size.map(Topology::Torus)))
    }

    pub(super) fn rule(&self) -> Option<Automaton> {
        self.rule.map(|spec| spec.rule)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rng::fresh_seed)
    }

    /// The soup, or else the pattern. Where neither the flags nor the file name a board it is on
    /// `otherwise`; with no such board either, a soup is on 23×23 and a pattern gets a margin.
    pub(super) fn start(&self, otherwise: Option<Topology>) -> Result<Start> {
        if let Some(percent) = self.soup {
            let topology = self
                .topology()
                .or(otherwise)
                .unwrap_or(Topology::Torus(Size::CLASSIC));
            let seed = self.seed();
            if self.seed.is_none() && percent > 0.0 && percent < 100.0 {
                tell(&format!("`--seed {seed}` gives this soup again"));
            }
            let board = Board::soup(topology, self.rule().unwrap_or_default(), percent, seed)?;
            return Ok(Start {
                board,
                has_margin: false,
            });
        }
        let source = self.source();
        if source.is_terminal() {
            tell(&typing_hint());
        }
        let pattern = read_pattern(&source)?;
        let topology = self.topology().or(pattern.topology()).or(otherwise);
        let board = match topology {
            Some(topology) => pattern.board(topology, self.rule()),
            None => pattern.torus(None, self.rule()).map(Board::Torus),
        };
        Ok(Start {
            board: board.map_err(|error| source.blame(error))?,
            has_margin: topology.is_none(),
        })
    }
}

pub(super) struct Start {
    pub(super) board: Board,
    /// Whether it is a torus that nobody asked for, with a margin round the pattern.
    pub(super) has_margin: bool,
}

pub(super) fn percent(written: &str) -> Result<f64, &'static str> {
    let number = written.trim().trim_end_matches('%').parse().ok();
    let percent = number.filter(|number| (0.0..=100.0).contains(number));
    percent.ok_or("expected a percentage from 0 to 100")
}

/// Reads a pattern, and tells its warnings.
pub(super) fn read_pattern(source: &Source) -> Result<Pattern> {
    let pattern = catalog::read(source)?;
    for warning in pattern.warnings() {
        tell(&format!("warning: {source}: {warning}"));
    }
    Ok(pattern)
}
