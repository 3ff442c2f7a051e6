//! The people who play here: their names, and what each has achieved.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::AnySide::{First, Second};
use super::BySide;
use crate::shell::settings;
use crate::shell::{Remembered, Session};

/// What people are called until they give their names.
const PLACEHOLDERS: BySide<&str> = BySide(["Player 1", "Player 2"]);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Names {
    /// The two who last played each other.
    first: Option<String>,
    second: Option<String>,
    /// Who last played alone.
    solo: Option<String>,
    /// The people of the last party.
    party: Vec<String>,
    /// The most recent first.
    known: Vec<String>,
}

impl Names {
    fn put_first(&mut self, name: &str) {
        // A placeholder is not kept, so that a name in the settings can take its place.
        if !is_placeholder(name) {
            self.known.retain(|other| !is_same(other, name));
            self.known.insert(0, name.to_owned());
        }
    }
}

impl Remembered for Names {
    const PATH: &[&str] = &["people"];
}

pub(crate) fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

pub(crate) fn is_placeholder(name: &str) -> bool {
    PLACEHOLDERS.contains(&name)
}

fn names_in_settings(session: &Session) -> BySide<Option<String>> {
    let names = &session.settings.names;
    BySide([&names.first, &names.second]).map(|name| (!name.is_empty()).then(|| name.clone()))
}

/// The two who last played each other, else those of the settings. Their names differ.
pub(crate) fn pair(session: &Session) -> BySide<String> {
    let Names { first, second, .. } = session.recall();
    let BySide([first_set, second_set]) = names_in_settings(session);
    let first = first.or(first_set);
    let first = first.unwrap_or_else(|| PLACEHOLDERS[First].to_owned());
    let second = second.or(second_set);
    let mut second = second.unwrap_or_else(|| PLACEHOLDERS[Second].to_owned());
    if is_same(&first, &second) {
        second.push_str(" 2");
    }
    BySide([first, second])
}

/// Who plays alone: against the computer, and in lessons and puzzles.
pub(crate) fn solo(session: &Session) -> String {
    let solo = session.recall::<Names>().solo;
    solo.unwrap_or_else(|| pair(session)[First].clone())
}

/// Every name that has played, the most recent first, and then those of the settings.
pub(crate) fn known(session: &Session) -> Vec<String> {
    let mut known = session.recall::<Names>().known;
    for name in names_in_settings(session).into_iter().flatten() {
        if !known.iter().any(|other| is_same(other, &name)) {
            known.push(name);
        }
    }
    known
}

/// Notes that these people have sat down: one alone, or a pair.
pub(crate) fn note_playing(people: Vec<String>, session: &mut Session) {
    if let [solo] = &people[..] {
        claim_nameless_progress(solo.clone(), session);
    }
    session.remember(move |names: &mut Names| {
        let own = |name: &String| (!is_placeholder(name)).then(|| name.clone());
        match &people[..] {
            [solo] => names.solo = own(solo),
            [first, second] => {
                names.first = own(first);
                names.second = own(second);
            }
            _ => {}
        }
        for name in &people {
            names.put_first(name);
        }
    });
}

pub(crate) fn party(session: &Session) -> Vec<String> {
    session.recall::<Names>().party
}

pub(crate) fn note_party(people: Vec<String>, session: &mut Session) {
    session.remember(move |names: &mut Names| {
        for name in people.iter().rev() {
            names.put_first(name);
        }
        names.party.clone_from(&people);
    });
}

pub(crate) fn note_known(name: String, session: &mut Session) {
    session.remember(move |names: &mut Names| names.put_first(&name));
}

/// Every kind of [`Personal`], by its key and then by name.
#[derive(Default, Serialize, Deserialize)]
struct AllProgress(BTreeMap<String, toml::Table>);

impl Remembered for AllProgress {
    const PATH: &[&str] = &["progress"];
}

/// What was achieved before anyone gave a name goes to the first who plays alone under one.
fn claim_nameless_progress(name: String, session: &mut Session) {
    let nameless = PLACEHOLDERS[First];
    let AllProgress(kinds) = session.recall();
    if is_placeholder(&name) || !kinds.values().any(|by_name| by_name.contains_key(nameless)) {
        return;
    }
    session.remember(move |AllProgress(kinds)| {
        for by_name in kinds.values_mut().filter(|it| !it.contains_key(&name)) {
            if let Some(progress) = by_name.remove(nameless) {
                by_name.insert(name.clone(), progress);
            }
        }
    });
}

/// Gives a person another name, or with `None` forgets them and their progress.
pub(crate) fn rename(old: &str, new: Option<&str>, session: &mut Session) {
    let in_settings = ["first", "second"]
        .into_iter()
        .zip(names_in_settings(session));
    for (key, _) in in_settings.filter(|(_, name)| name.as_deref() == Some(old)) {
        let value = new.map(toml_edit::Value::from);
        let changed = session.change_settings(move |document| {
            settings::set(document, &["names", key], value.clone());
        });
        if let Err(report) = changed {
            session.warn(format!("{report:#}"));
        }
    }

    let from = old.to_owned();
    let to = new.map(str::to_owned);
    session.remember(move |names: &mut Names| {
        let renamed = |name: String| if name == from { to.clone() } else { Some(name) };
        for seat in [&mut names.first, &mut names.second, &mut names.solo] {
            *seat = seat.take().and_then(renamed);
        }
        for list in [&mut names.party, &mut names.known] {
            *list = list.drain(..).filter_map(renamed).collect();
        }
        if let Some(to) = to.as_ref().filter(|to| !names.known.contains(to)) {
            names.put_first(to);
        }
    });

    let from = old.to_owned();
    let to = new.map(str::to_owned);
    session.remember(move |AllProgress(kinds)| {
        for by_name in kinds.values_mut() {
            if let (Some(progress), Some(to)) = (by_name.remove(&from), &to) {
                by_name.insert(to.clone(), progress);
            }
        }
    });
}

/// Something that each person has their own of, kept from run to run.
pub(crate) trait Personal: Default + Serialize + DeserializeOwned + 'static {
    /// Its table under `progress` in `memory.toml`, which must never change.
    const KEY: &str;
}

#[derive(Default, Serialize, Deserialize)]
struct ByName<T>(BTreeMap<String, T>);

impl<T: Personal> Remembered for ByName<T> {
    const PATH: &[&str] = &["progress", T::KEY];
}

impl<T: Default> ByName<T> {
    /// Whoever would play alone has the nameless progress, even before they have claimed it.
    fn take(&mut self, name: &str, is_solo: bool) -> T {
        let mut own = self.0.remove(name);
        if own.is_none() && is_solo {
            own = self.0.remove(PLACEHOLDERS[First]);
        }
        own.unwrap_or_default()
    }
}

pub(crate) fn progress<T: Personal>(name: &str, session: &Session) -> T {
    let is_solo = name == solo(session);
    session.recall::<ByName<T>>().take(name, is_solo)
}

/// As [`Session::remember`], for one person.
pub(crate) fn record_progress<T: Personal>(
    name: &str,
    session: &mut Session,
    change: impl Fn(&mut T) + Send + 'static,
) {
    let is_solo = name == solo(session);
    let name = name.to_owned();
    session.remember(move |everyone: &mut ByName<T>| {
        let mut own = everyone.take(&name, is_solo);
        change(&mut own);
        everyone.0.insert(name.clone(), own);
    });
}
