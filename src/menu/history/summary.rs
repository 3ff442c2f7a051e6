//! The history as it is shown: its entries, its people, and who is ahead.

use std::cmp::Reverse;

use jiff::{Timestamp, ZonedDateTime};

use crate::menu::party;
use crate::shell::{Context, Worker};
use crate::versus::party::Party;
use crate::versus::result::Match;
use crate::versus::standings::{Standing, standings};
use crate::versus::{Identity, history};

/// A row of the list.
pub(super) enum Entry {
    Match(Match),
    Party(Party),
}

impl Entry {
    pub(super) fn time(&self) -> Option<Timestamp> {
        match self {
            Self::Match(found) => found.last.time,
            Self::Party(party) => Some(party.time),
        }
    }
}

pub(in crate::menu) struct Summary {
    /// The newest first. A party's matches are here as well as the party.
    pub(super) entries: Vec<Entry>,
    /// Whoever played last comes first, here and in the standings.
    pub(super) people: Vec<String>,
    pub(super) standings: Vec<Standing>,
    pub(in crate::menu) party_under_way: Option<Party>,
    pub(super) problem: Option<String>,
    pub(super) now: ZonedDateTime,
}

impl Summary {
    /// Reads the history on a worker, so that no page waits for it however long it is.
    pub(in crate::menu) fn load<M: Send + 'static>(
        cx: &mut Context<M>,
        wrap: fn(Box<Self>) -> M,
    ) -> Worker {
        let load = history::loader(cx);
        let now = cx.time();
        cx.spawn(move |job| job.send(wrap(Box::new(Self::of(load(), now)))))
    }

    fn of(history: history::History, now: ZonedDateTime) -> Self {
        let midnight = now
            .start_of_day()
            .map_or(now.timestamp(), |day| day.timestamp());
        let mut people: Vec<String> = Vec::new();
        for who in history.results.iter().flat_map(|it| it.players.iter()) {
            if let Identity::Person(name) = who
                && !people.contains(name)
            {
                people.push(name.clone());
            }
        }
        let parties = history.parties.iter().cloned().map(Entry::Party);
        let matches = history.matches().into_iter().map(Entry::Match);
        let mut entries: Vec<Entry> = parties.chain(matches).collect();
        entries.sort_by_key(|entry| Reverse(entry.time()));
        Self {
            entries,
            people,
            standings: standings(&history.results, midnight),
            party_under_way: party::under_way(&history).cloned(),
            problem: history.problem,
            now,
        }
    }

    /// The indices of the entries to list. For everyone, a party stands for its matches; a person
    /// has each of their own.
    pub(super) fn rows(&self, person: Option<&str>) -> Vec<usize> {
        let person = person.map(|name| Identity::Person(name.to_owned()));
        let parties: Vec<&Party> = (self.entries.iter())
            .filter_map(|entry| match entry {
                Entry::Party(party) => Some(party),
                Entry::Match(_) => None,
            })
            .collect();
        let is_listed = |&index: &usize| match (&self.entries[index], &person) {
            (Entry::Match(found), Some(person)) => found.last.players.contains(person),
            (Entry::Match(found), None) => {
                !(parties.iter()).any(|it| it.has_match(&found.last.match_id))
            }
            (Entry::Party(_), _) => person.is_none(),
        };
        (0..self.entries.len()).filter(is_listed).collect()
    }

    /// As the user's own clock showed it.
    pub(super) fn local(&self, time: Timestamp) -> ZonedDateTime {
        time.to_zoned_datetime(self.now.time_zone().clone())
    }
}
