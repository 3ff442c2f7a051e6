//! The party: its guest list, its table between matches, and its champion.

mod next_match;
pub(super) mod page;
mod podium;
pub(super) mod setup;
mod table;
#[cfg(test)]
mod tests;

use self::page::PartyPage;
pub(super) use self::podium::{Trophy, champions_in_words};
use self::setup::PartySetup;
pub(super) use self::table::PartyTable;
use crate::shell::pages::loading;
use crate::shell::{Page, Session};
use crate::versus::history::{self, History};
use crate::versus::party::Party;

/// What the menu remembers the party by, as it does a game by its id.
pub(super) const ID: &str = "party";

/// The last party, if it is not over.
pub(super) fn under_way(history: &History) -> Option<&Party> {
    history.parties.first().filter(|party| !party.is_over())
}

/// The party that is under way, or else the guest list of a new one.
pub(super) fn open(session: &mut Session) -> Page {
    let load = history::loader(session);
    let find = move || Ok(under_way(&load()).cloned());
    loading("Opening…", find, |found, session| {
        Ok(match found {
            Some(party) => page(party),
            None => new(session),
        })
    })
}

pub(super) fn new(session: &Session) -> Page {
    Page::new(PartySetup::new(session, page))
}

pub(super) fn page(party: Party) -> Page {
    Page::new(PartyPage::new(party, new))
}
