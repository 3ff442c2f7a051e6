//! What is pasted on the menu, or dropped on it, opens in the game that it belongs to.

use super::{GAMES, RECORDS};
use crate::shell::pages::loading;
use crate::shell::{Game, Page, Session, dropped_path};

/// `None` if no game takes pastes.
pub(super) fn open(text: String) -> Option<Page> {
    let taker: &Game = GAMES.iter().find(|game| game.paste.is_some())?;
    let Some(path) = dropped_path(&text) else {
        return taker.paste.map(|paste| paste(text));
    };
    let find_owner = move || {
        let owner = RECORDS.iter().find(|records| (records.recognises)(&path));
        Ok((owner.map_or(taker, |records| records.game), text))
    };
    let open_in_owner = |(game, text): (&Game, String), session: &mut Session| {
        Ok((game.open)(session).with_paste(text, session))
    };
    Some(loading("Opening…", find_owner, open_in_owner))
}
