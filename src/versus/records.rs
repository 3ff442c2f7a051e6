//! How a two-player game presents itself to the pages that serve them all.

use std::path::Path;

use color_eyre::Result;
use ratatui::style::Color;

use super::result::Id;
use super::{BySide, Participant, Series};
use crate::shell::drafts::{self, Kept, Work};
use crate::shell::pages::loading;
use crate::shell::{Game, Page, Preview, Session, Theme};

/// What the history, the party and the result page know of a two-player game.
pub(crate) struct Records {
    pub(crate) game: &'static Game,
    pub(crate) colors: fn(&Theme) -> BySide<Color>,
    /// A still picture of how a record ends, for any area from 20×5 up.
    pub(crate) preview: fn(&str) -> Result<Box<dyn Preview>>,
    /// The replay or the review of a record, between these two.
    pub(crate) open: fn(&str, BySide<Participant>, &mut Session) -> Result<Page>,
    /// Whether a record was played on ground that gives neither side a known way to win.
    pub(crate) is_fair: fn(&str) -> bool,
    /// Starts a short match on fair ground, without a set-up page. The game sets its length.
    pub(crate) play: fn(Series, &mut Session) -> Page,
    /// The same, unless a draft holds an earlier attempt at it. See [`resume_match`].
    pub(crate) resume: fn(Series, &mut Session) -> Page,
    /// Each side's own keys as the user has them, such as `wasd`. Empty if the sides take turns.
    pub(crate) keys: fn(&Session) -> BySide<String>,
    /// Whether a file is plainly one of this game's records or boards. It runs on a worker.
    pub(crate) recognises: fn(&Path) -> bool,
}

/// Goes on with the newest draft that is an attempt at the same match of a party as `series` is,
/// and without one starts `series`.
pub(crate) fn resume_match<W: Work>(
    series: Series,
    match_id: fn(&W) -> Option<&Id>,
    session: &mut Session,
) -> Page {
    let load = drafts::loader::<W>(session);
    let find = move || {
        let wanted = series.match_id().and_then(Id::parent);
        let (mut kept, _) = load();
        kept.retain(|kept| wanted.is_some() && match_id(&kept.work).and_then(Id::parent) == wanted);
        Ok((kept.into_iter().next(), series))
    };
    let open = |(found, series): (Option<Kept<W>>, Series), session: &mut Session| match found {
        Some(kept) => {
            let draft = kept.draft();
            kept.work.open(draft, session)
        }
        None => Ok((series.records.play)(series, session)),
    };
    loading("Opening…", find, open)
}
