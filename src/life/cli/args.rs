//! The first board, as the command line describes it.

use color_eyre::Result;

use crate::console::{Source, tell};
use crate::life::engine::Budget;
use crate::life::formats::rule::RuleSpec;
use crate::life::rules::{Board, Rule, Topology};
use crate::life::{Pattern, catalog};
use crate::rng;

pub(super) fn typing_hint() -> String {
    format!(
        "type or paste a pattern, then press {}",
        crate::console::END_OF_INPUT
    )
}

#[derive(Debug, clap::Args)]
pub(super) struct BoardArgs {
    /// A pattern file, `-` for standard input, a name from the library such as `glider`, an apgcode or a link to Catagolue
    pub(super) pattern: Option<Source>,
    /// The torus's width and height, each from 3 to 32768, or `infinite` for the plane [default: what the file names, or else the plane]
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
        self.size.or(self.rule.and_then(|spec| spec.topology))
    }

    pub(super) fn rule(&self) -> Option<Rule> {
        self.rule.map(|spec| spec.rule)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rng::fresh_seed)
    }

    /// The first board, and the pattern that it is of unless it is a soup. Where no flag names a
    /// board, a soup is on `soup_topology`.
    pub(super) fn start(&self, soup_topology: Topology) -> Result<(Board, Option<Pattern>)> {
        if let Some(percent) = self.soup {
            let topology = self.topology().unwrap_or(soup_topology);
            let rule = self.rule().unwrap_or_default();
            Budget::TORUS.check(topology, rule)?;
            let seed = self.seed();
            if self.seed.is_none() && percent > 0.0 && percent < 100.0 {
                tell(&format!("`--seed {seed}` gives this soup again"));
            }
            return Ok((Board::soup(topology, rule, percent, seed)?, None));
        }
        let source = self.source();
        if source.is_terminal() {
            tell(&typing_hint());
        }
        let pattern = catalog::read(&source)?;
        let board = pattern.place_on(self.topology(), self.rule());
        let board = board.map_err(|error| source.blame(error))?;
        for warning in pattern.warnings_under(board.rule()) {
            tell(&format!("warning: {source}: {warning}"));
        }
        Ok((board, Some(pattern)))
    }
}

pub(super) fn percent(written: &str) -> Result<f64, &'static str> {
    let number = written.trim().trim_end_matches('%').parse().ok();
    let percent = number.filter(|number| (0.0..=100.0).contains(number));
    percent.ok_or("expected a percentage from 0 to 100")
}
