//! Who sits where: the seats of a set-up page, and the names that every game shares.

use std::cmp::Reverse;

use super::AnySide::{self, First, Second};
use super::{BySide, Level, Seat, Side};
use crate::shell::Session;
use crate::shell::settings::check_name;
use crate::shell::widgets::Field;

/// The section of the memory that all games keep their players in.
const SECTION: &str = "players";
const DEFAULT_NAMES: [&str; 2] = ["Player 1", "Player 2"];
/// So many names are offered. Any other can still be typed, and has its history.
const NAMES_OFFERED: usize = 6;

/// A seat, and what it is called in every game and in the history.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Participant {
    pub(crate) seat: Seat,
    pub(crate) name: String,
}

impl Participant {
    pub(crate) fn person(name: impl Into<String>) -> Self {
        Self {
            seat: Seat::Human,
            name: name.into(),
        }
    }

    /// A computer or a bot. A person gets no name here.
    pub(crate) fn of(seat: Seat) -> Self {
        let name = match seat {
            Seat::Human => String::new(),
            Seat::Computer(level) => computer_name(level),
            Seat::Bot(_) => "Your bot".to_owned(),
        };
        Self { seat, name }
    }

    /// Reads what was typed in a seat: a level, or a person's name.
    pub(crate) fn typed(text: &str) -> Result<Self, String> {
        let name = text.split_whitespace().collect::<Vec<&str>>().join(" ");
        let is_meant = |seat: &Seat| {
            [seat.name(), &Self::of(*seat).name]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&name))
        };
        match Seat::BUILT_IN.into_iter().find(is_meant) {
            Some(seat) => Ok(Self::of(seat)),
            None => check_name(&name).map(Self::person),
        }
    }
}

pub(crate) fn computer_name(level: Level) -> String {
    format!("Computer ({level})")
}

/// Both seats of a game that is being set up.
#[derive(Debug, Clone)]
pub(crate) struct Seating {
    seats: BySide<Seat>,
    /// The names chosen on this page, which go before `pair` and `solo`.
    chosen: BySide<Option<String>>,
    /// Who last played each other, and who last played a computer.
    pair: BySide<String>,
    solo: String,
    /// The most recent first.
    known: Vec<String>,
    /// Bots that the command line has named.
    bots: Vec<Seat>,
}

impl Seating {
    /// The two people who played last, in any game.
    pub(crate) fn new(session: &Session) -> Self {
        let recalled = |key: &str| session.recall(SECTION, key).filter(|name| !name.is_empty());
        let mut pair = BySide::from_fn(|side: AnySide| {
            let index = side.index();
            let name = recalled(["first", "second"][index]).or(session.player_name(index));
            name.unwrap_or(DEFAULT_NAMES[index]).to_owned()
        });
        if is_same(&pair[First], &pair[Second]) {
            pair[Second].push_str(" 2");
        }
        let mut seen: Vec<(&str, &str)> = session.recall_all("names").collect();
        seen.sort_by_key(|&(_, time)| Reverse(time.parse::<u64>().ok()));
        let seen = seen.into_iter().map(|(name, _)| name).take(NAMES_OFFERED);
        let known = seen.chain(
            [0, 1]
                .into_iter()
                .filter_map(|index| session.player_name(index)),
        );
        Self {
            seats: BySide::default(),
            chosen: BySide::default(),
            solo: recalled("solo").unwrap_or(&pair[First]).to_owned(),
            pair,
            known: known.map(str::to_owned).collect(),
            bots: Vec::new(),
        }
    }

    /// Takes seats from flags, from a save, or for a lesson. People keep their usual names.
    pub(crate) fn set_seats(&mut self, seats: BySide<Seat>) {
        self.seats = seats;
        self.bots.extend(
            seats
                .into_iter()
                .filter(|seat| matches!(seat, Seat::Bot(_))),
        );
    }

    pub(crate) fn seats(&self) -> BySide<Seat> {
        self.seats
    }

    /// Who would play now. Their names always differ.
    pub(crate) fn participants(&self) -> BySide<Participant> {
        let mut both = BySide::from_fn(|side: AnySide| match self.seats[side] {
            Seat::Human => Participant::person(self.name(side)),
            seat => Participant::of(seat),
        });
        if is_same(&both[First].name, &both[Second].name) {
            both[Second].name.push_str(" 2");
        }
        both
    }

    /// The name of the person who sits at `side`, or would.
    fn name(&self, side: AnySide) -> &str {
        let own = &self.pair[side];
        let other = &self.pair[!side];
        match (&self.chosen[side], &self.chosen[!side]) {
            (Some(name), _) => name,
            (None, _) if self.seats[!side] != Seat::Human => &self.solo,
            (None, Some(taken)) if is_same(taken, own) => other,
            (None, _) => own,
        }
    }

    /// Seats someone. Taking the other seat's name swaps the two people.
    pub(crate) fn seat(&mut self, side: impl Side, Participant { seat, name }: Participant) {
        let side: AnySide = side.cast();
        if seat == Seat::Human && !name.is_empty() {
            let known = self
                .names(side)
                .into_iter()
                .find(|known| is_same(known, &name));
            let name = known.map_or(name.clone(), str::to_owned);
            if self.seats[!side] == Seat::Human && is_same(self.name(!side), &name) {
                let leaving = self.name(side).to_owned();
                let is_free = self.seats[side] == Seat::Human && !is_same(&leaving, &name);
                self.chosen[!side] = is_free.then_some(leaving);
                if is_free {
                    self.pair = self.pair.clone().swapped();
                }
            } else if !self.names(side).contains(&name.as_str()) {
                self.known.insert(0, name.clone());
            }
            self.chosen[side] = Some(name);
        }
        self.seats[side] = seat;
    }

    /// The other seat's person, so that one step left swaps them; then this seat's usual one and
    /// the rest. The order holds while a seat is stepped through.
    fn names(&self, side: AnySide) -> Vec<&str> {
        let first: Vec<&str> = match self.seats[!side] {
            Seat::Human => vec![self.name(!side), &self.pair[side], &self.pair[!side]],
            _ => vec![&self.solo, &self.pair[First], &self.pair[Second]],
        };
        let mut names: Vec<&str> = Vec::new();
        let chosen = self.chosen[side].as_deref();
        for name in first
            .into_iter()
            .chain(self.known.iter().map(String::as_str))
            .chain(chosen)
        {
            let is_placeholder = DEFAULT_NAMES.contains(&name) && !self.known.is_empty();
            let is_seated = name == self.name(side) || names.is_empty();
            if (is_seated || !is_placeholder) && !names.iter().any(|other| is_same(other, name)) {
                names.push(name);
            }
        }
        names
    }

    /// A seat's row of the form. A person is stored as `human`, whatever their name.
    pub(crate) fn field<S: Side + 'static, Change: Clone + 'static, Button: Clone>(
        &self,
        side: S,
        id: &'static str,
        label: &'static str,
        change: fn(S, Participant) -> Change,
    ) -> Field<Change, Button> {
        let people = self.names(side.cast()).into_iter();
        let people = people.map(|name| ("human", name.to_owned(), Participant::person(name)));
        let machines = Level::ALL
            .map(Seat::Computer)
            .into_iter()
            .chain(self.bots.iter().copied());
        let machines = machines.map(|seat| {
            // A later run has no bot, and seats a person there.
            let id = if let Seat::Computer(level) = seat {
                level.name()
            } else {
                "human"
            };
            (id, Participant::of(seat).name, Participant::of(seat))
        });
        let current = match self.seats[side] {
            Seat::Human => Participant::person(self.name(side.cast())),
            seat => Participant::of(seat),
        };
        Field::choice(id, label, people.chain(machines), &current, move |who| {
            change(side, who)
        })
        .typed(move |text| Ok(change(side, Participant::typed(text)?)))
    }

    /// Remembers who plays, for every game, and gives them.
    pub(crate) fn start(&mut self, session: &mut Session) -> BySide<Participant> {
        let both = self.participants();
        let people: Vec<&str> = both
            .iter()
            .filter_map(|who| (who.seat == Seat::Human).then_some(who.name.as_str()))
            .collect();
        let keys: &[&str] = if people.len() == 2 {
            &["first", "second"]
        } else {
            &["solo"]
        };
        for (key, name) in keys.iter().zip(people) {
            // A placeholder is not kept, so that a name in the settings can take its place.
            let is_own = !DEFAULT_NAMES.contains(&name);
            session.remember(SECTION, key, if is_own { name } else { "" });
            if is_own {
                let times = session
                    .recall_all("names")
                    .filter_map(|(_, time)| time.parse::<u64>().ok());
                let next = times.max().unwrap_or(0).saturating_add(1);
                session.remember("names", name, &next.to_string());
            }
        }
        both
    }
}

fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
