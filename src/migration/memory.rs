//! `memory.toml` of version 1: strings by section and key, with labels as values.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use color_eyre::eyre::Result;
use serde::Deserialize;
use toml::{Table, Value};

use super::history::{LEVELS, OldHistory, Score, level_named};
use crate::shell::settings::Settings;
use crate::shell::stored;
use crate::shell::widgets::id_from_words;
use crate::store::Store;
use crate::text::InputError;

const PLACEHOLDERS: [&str; 2] = ["Player 1", "Player 2"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OldMemory {
    #[serde(rename = "version")]
    _version: i64,
    scores: Vec<Score>,
    facts: BTreeMap<String, BTreeMap<String, String>>,
}

/// Who is meant where an older file names nobody.
pub(super) struct UsualNames {
    pub(super) pair: [String; 2],
    pub(super) solo: String,
}

pub(super) fn usual_names(memory: Option<&OldMemory>, store: &Store) -> UsualNames {
    let settings = Settings::load(store).unwrap_or_default();
    let name = |seat: &str, set: &str, otherwise: &str| {
        let played = memory.and_then(|memory| memory.fact("players", seat));
        let set = (!set.is_empty()).then_some(set);
        played.or(set).unwrap_or(otherwise).to_owned()
    };
    let first = name("first", &settings.names.first, PLACEHOLDERS[0]);
    let second = name("second", &settings.names.second, PLACEHOLDERS[1]);
    UsualNames {
        solo: name("solo", "", &first),
        pair: [first, second],
    }
}

impl OldMemory {
    fn path(store: &Store) -> PathBuf {
        store.data_path("memory.toml")
    }

    /// A file that is not TOML has no version to tell. It is reported when it is loaded for use.
    pub(super) fn is_in(store: &Store) -> bool {
        let is_old = |text: &str| {
            let table: Table = text.parse().map_err(InputError::new)?;
            Ok(match table.get("version") {
                Some(version) => version.as_integer() == Some(1),
                None => table.contains_key("facts") || table.contains_key("scores"),
            })
        };
        stored::load(&Self::path(store), is_old).unwrap_or(false)
    }

    pub(super) fn load(store: &Store) -> Result<Option<Self>> {
        let load = || stored::load(&Self::path(store), |text| stored::from_toml(text, 1));
        Self::is_in(store).then(load).transpose()
    }

    pub(super) fn scores(&self) -> &[Score] {
        &self.scores
    }

    pub(super) fn replace(
        &self,
        history: &OldHistory,
        names: &UsualNames,
        store: &Store,
    ) -> Result<()> {
        let progress = table([
            ("stars", self.stars(history, names)),
            ("gangsters", self.puzzles(&names.solo)),
        ]);
        let last_game = self.fact("menu", "game").map(Value::from);
        let memory = table([
            ("version", Some(2.into())),
            ("menu", table([("game", last_game)])),
            ("people", self.people()),
            ("progress", progress),
            ("tron-setup", self.tron_setup()),
            ("tron-arenas", table([("recent", self.recent_arenas())])),
            ("gangsters-setup", self.gangsters_setup()),
            ("life-setup", self.life_setup()),
        ]);
        super::write(&Self::path(store), toml::to_string(&memory)?.as_bytes())
    }

    fn fact(&self, section: &str, key: &str) -> Option<&str> {
        let value = self.facts.get(section)?.get(key)?;
        (!value.is_empty()).then_some(value)
    }

    fn section(&self, section: &str) -> impl Iterator<Item = (&String, &String)> {
        self.facts.get(section).into_iter().flatten()
    }

    /// The id of a choice, if it is one of these. Anything else was ignored by 0.1 too.
    fn one_of(&self, section: &str, key: &str, ids: &[&str]) -> Option<Value> {
        let id = id_from_words(self.fact(section, key)?);
        ids.contains(&id.as_str()).then(|| id.into())
    }

    /// The number in a label such as `first to 2` or `50%`.
    fn number(&self, section: &str, key: &str) -> Option<Value> {
        let digits = self
            .fact(section, key)?
            .trim_matches(|c: char| !c.is_ascii_digit());
        Some(digits.parse::<u8>().ok()?.into())
    }

    fn text(&self, section: &str, key: &str) -> Option<Value> {
        self.fact(section, key).map(Value::from)
    }

    fn seat(&self, section: &str, key: &str) -> Option<Value> {
        let level = self.one_of(section, key, &LEVELS);
        level.or_else(|| self.one_of(section, key, &["human"]))
    }

    fn people(&self) -> Option<Value> {
        let mut known: Vec<(&String, &String)> = self.section("names").collect();
        known.sort_by_key(|(_, last_played)| Reverse(last_played.parse::<u64>().ok()));
        table([
            ("first", self.text("players", "first")),
            ("second", self.text("players", "second")),
            ("solo", self.text("players", "solo")),
            ("known", list(known.iter().map(|(name, _)| name.as_str()))),
        ])
    }

    /// Stars belonged to nobody. Each goes to whoever the history says has earned it, and
    /// otherwise to whoever last played alone.
    fn stars(&self, history: &OldHistory, names: &UsualNames) -> Option<Value> {
        let mut earned: Vec<(&str, &str, usize)> = history.levels_beaten().collect();
        for score in &self.scores {
            for (person, rival) in [(0, 1), (1, 0)] {
                let name = &score.players[person];
                let is_known = names.pair.contains(name) || self.fact("names", name).is_some();
                let name = if is_known { name } else { &names.solo };
                if let Some(level) = level_named(&score.players[rival])
                    && score.wins[person] > 0
                {
                    earned.push((name, &score.game, level));
                }
            }
        }
        for (game, level) in self.section("beaten") {
            let Some(level) = level_named(level) else {
                continue;
            };
            if !(earned.iter()).any(|&(_, other, best)| other == game && best >= level) {
                earned.push((&names.solo, game, level));
            }
        }
        earned.sort_by_key(|&(_, _, level)| level);
        let mut stars: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
        for (name, game, level) in earned {
            stars.entry(name).or_default().insert(game, LEVELS[level]);
        }
        (!stars.is_empty()).then(|| stars.into())
    }

    fn puzzles(&self, solver: &str) -> Option<Value> {
        let numbers = |state: &str| {
            let puzzles = self.section("gangsters-puzzles");
            let mut numbers: Vec<u16> = puzzles
                .filter(|(_, found)| *found == state)
                .filter_map(|(number, _)| number.parse::<u16>().ok())
                .collect();
            numbers.sort_unstable();
            list(numbers.into_iter().map(i64::from))
        };
        let progress = table([
            ("solved", numbers("solved")),
            ("solved-with-help", numbers("helped")),
        ]);
        table([(solver, progress)])
    }

    fn recent_arenas(&self) -> Option<Value> {
        list((0..10).filter_map(|place| self.fact("tron-arenas", &place.to_string())))
    }

    fn tron_setup(&self) -> Option<Value> {
        let page = "tron-setup";
        let modes = ["real-time", "turn-by-turn"];
        let speeds = ["slow", "normal", "fast", "turbo"];
        let steering = self.fact(page, "steering").map(|label| match label {
            "left and right" => "relative".into(),
            _ => "compass".into(),
        });
        table([
            ("p1", self.seat(page, "p1")),
            ("p2", self.seat(page, "p2")),
            ("arena", self.text(page, "arena")),
            ("mode", self.one_of(page, "mode", &modes)),
            ("speed", self.one_of(page, "speed", &speeds)),
            ("steering", steering),
            ("match", self.number(page, "match")),
        ])
    }

    fn gangsters_setup(&self) -> Option<Value> {
        let page = "gangsters-setup";
        let milliseconds = self.fact(page, "think").and_then(|label| {
            let seconds: f64 = label.strip_suffix(" s")?.parse().ok()?;
            Some(i64::from((seconds * 1000.0).round() as u32).into())
        });
        let marks = self
            .fact(page, "marks")
            .map(|label| (label != "off").into());
        table([
            ("board", self.text(page, "board")),
            ("columns", self.number(page, "columns")),
            ("rows", self.number(page, "rows")),
            ("red", self.seat(page, "red")),
            ("green", self.seat(page, "green")),
            ("marks", marks),
            ("think", milliseconds),
        ])
    }

    fn life_setup(&self) -> Option<Value> {
        let page = "life-setup";
        let start = self.fact(page, "start").map(|label| match label {
            "a pattern" => "pattern".into(),
            "an empty board" => "empty".into(),
            _ => "soup".into(),
        });
        let rule = self.fact(page, "rule").and_then(|name| {
            let rule: crate::life::Rule = name.parse().ok()?;
            Some(rule.to_string().into())
        });
        let id = |key: &str| Some(id_from_words(self.fact(page, key)?).into());
        table([
            ("start", start),
            ("rule", rule),
            ("torus", id("torus")),
            ("density", self.number(page, "density")),
            ("shape", id("shape")),
        ])
    }
}

/// A table of the entries that have a value, unless none has.
fn table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Option<Value> {
    let entries = entries.into_iter();
    let table: Table = entries
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect();
    (!table.is_empty()).then(|| table.into())
}

fn list(items: impl Iterator<Item = impl Into<Value>>) -> Option<Value> {
    let items: Vec<Value> = items.map(Into::into).collect();
    (!items.is_empty()).then(|| items.into())
}
