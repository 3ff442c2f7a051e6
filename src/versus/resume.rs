//! Finds a party's unfinished match among a game's drafts.

use super::Series;
use super::result::Id;
use crate::shell::drafts::{self, Kept, Work};
use crate::shell::pages::loading;
use crate::shell::{Page, Session};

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
