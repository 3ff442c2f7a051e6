//! The first board, as the command line describes it.

use color_eyre::Result;

use crate::console::{Source, tell};
use crate::life::formats::rule::RuleSpec;
use crate::life::{Pattern, Rule, Size, Torus, catalog};
use crate::rng;

pub(super) fn typing_hint() -> String {
    format!(
        "type or paste a pattern, then press {}",
        crate::console::END_OF_INPUT
    )
}

#[derive(Debug, clap::Args)]
pub(super) struct BoardArgs {
    /// A pattern file, `-` for standard input, or a name from the library such as `glider`
    pub(super) pattern: Option<Source>,
    /// The torus's width and height, each from 3 to 32768
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The rule, as `B36/S23`, `23/36` or a name such as `HighLife` [default: B3/S23]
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

    pub(super) fn size(&self) -> Option<Size> {
        self.size.or(self.rule.and_then(|spec| spec.size))
    }

    pub(super) fn rule(&self) -> Option<Rule> {
        self.rule.map(|spec| spec.rule)
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(rng::fresh_seed)
    }

    /// The soup, or else the pattern on its torus.
    pub(super) fn torus(&self) -> Result<Torus> {
        if let Some(percent) = self.soup {
            let (size, rule) = (self.size().unwrap_or(Size::CLASSIC), self.rule());
            size.check_memory()?;
            return Ok(Torus::soup(
                size,
                rule.unwrap_or_default(),
                percent,
                self.seed(),
            ));
        }
        let source = self.source();
        let placed = read_pattern(&source)?.place(self.size(), self.rule());
        placed.map_err(|error| source.blame(error))
    }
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
