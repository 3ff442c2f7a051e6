//! The games that the menu's pages know of.

use color_eyre::eyre::OptionExt;
use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::shell::pages::loading;
use crate::shell::{Game, Page, Session, Theme};
use crate::versus::match_page::MatchResult;
use crate::versus::result::Id;
use crate::versus::{MatchPage, Records, history};

pub(super) const GAMES: &[&Game] = &[
    &crate::tron::GAME,
    &crate::gangsters::GAME,
    &crate::life::GAME,
];

/// The games for two players.
pub(super) const RECORDS: &[&Records] = &[&crate::tron::RECORDS, &crate::gangsters::RECORDS];

pub(super) fn records_of(game: &str) -> Option<&'static Records> {
    let mut all = RECORDS.iter().copied();
    all.find(|records| records.game.id == game)
}

/// A game's name in its colour, `width` columns wide.
pub(super) fn game_label(game: &str, width: usize, theme: &Theme) -> Span<'static> {
    match records_of(game) {
        Some(Records { game, .. }) => format!("{:width$}", game.name).fg((game.color)(theme)),
        None => format!("{game:width$}").into(),
    }
}

/// The result page of a match in the history.
pub(super) fn result_page(match_id: Id, session: &mut Session) -> Page {
    let load = history::loader(session);
    let store = session.store.clone();
    let zone = session.time().time_zone().clone();
    let read = move || {
        let mut matches = load().matches().into_iter();
        let found = matches.find(|found| found.last.match_id == match_id);
        let found = found.ok_or_eyre("That match is no longer in the history")?;
        let records =
            records_of(&found.last.game).ok_or_eyre("This trojka does not have that game")?;
        MatchResult::read(&found, records, store.as_ref(), zone)
    };
    loading("Opening…", read, |result, _| {
        Ok(Page::new(MatchPage::of_the_past(result)))
    })
}
