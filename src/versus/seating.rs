//! Who sits where: the two seats of a set-up page.

use super::people::{self, is_placeholder, is_same};
use super::{AnySide, BySide, Level, Participant, Seat, Side};
use crate::shell::Session;
use crate::shell::widgets::Field;

/// So many names are offered. Any other can still be typed, and has its history.
const NAMES_OFFERED: usize = 8;

/// Both seats of a game that is being set up.
#[derive(Debug, Clone)]
pub(crate) struct Seating {
    seats: BySide<Seat>,
    /// The names that this page has shown or been given, which go before `pair` and `solo`.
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
        Self {
            seats: BySide::default(),
            chosen: BySide::default(),
            pair: people::pair(session),
            solo: people::solo(session),
            known: people::known(session),
            bots: Vec::new(),
        }
    }

    /// Takes seats from flags, from the last set-up, or for a lesson. People get their usual names.
    pub(crate) fn set_seats(&mut self, seats: BySide<Seat>) {
        self.seats = seats;
        let bots = seats
            .into_iter()
            .filter(|seat| matches!(seat, Seat::Bot(_)));
        self.bots.extend(bots);
    }

    /// For a page that comes into view: whoever it shows stays seated when the other seat changes.
    pub(crate) fn hold_names(&mut self) {
        self.chosen = BySide::from_fn(|side: AnySide| {
            let name = self.name(side);
            (self.seats[side] == Seat::Human && !is_placeholder(name)).then(|| name.to_owned())
        });
    }

    pub(crate) fn seats(&self) -> BySide<Seat> {
        self.seats
    }

    /// Who would play now. Their names always differ.
    pub(crate) fn participants(&self) -> BySide<Participant> {
        Participant::told_apart(BySide::from_fn(|side| self.participant(side)))
    }

    fn participant(&self, side: AnySide) -> Participant {
        match self.seats[side] {
            Seat::Human => Participant::person(self.name(side)),
            seat => Participant::of(seat),
        }
    }

    /// The name of the person who sits at `side`, or would.
    fn name(&self, side: AnySide) -> &str {
        match (&self.chosen[side], &self.chosen[!side]) {
            (Some(name), _) => name,
            (None, _) if self.seats[!side] != Seat::Human => &self.solo,
            (None, Some(taken)) if is_same(taken, &self.pair[side]) => &self.pair[!side],
            (None, _) => &self.pair[side],
        }
    }

    /// Seats someone. Typing the other seat's name swaps the two seats.
    pub(crate) fn seat(&mut self, side: impl Side, Participant { seat, name }: Participant) {
        let side: AnySide = side.cast();
        if seat != Seat::Human || name.is_empty() {
            self.seats[side] = seat;
            self.chosen[side] = None;
        } else if self.is_seated(&name, !side) {
            self.hold_names();
            self.seats = self.seats.swapped();
            self.chosen = self.chosen.clone().swapped();
        } else {
            let mut known = self.pair.iter().chain(&self.known);
            let spelling = known.find(|known| is_same(known, &name)).cloned();
            let name = spelling.unwrap_or(name);
            if !self.names(side).contains(&name.as_str()) {
                self.known.insert(0, name.clone());
            }
            self.seats[side] = Seat::Human;
            self.chosen[side] = Some(name);
        }
    }

    fn is_seated(&self, name: &str, side: AnySide) -> bool {
        self.seats[side] == Seat::Human && is_same(self.name(side), name)
    }

    /// The people that a seat steps through, in an order that holds meanwhile. Whoever has the
    /// other seat is not among them.
    fn names(&self, side: AnySide) -> Vec<&str> {
        let usual = [&self.pair[side], &self.solo, &self.pair[!side]];
        let recent = self.known.iter().take(NAMES_OFFERED);
        let mut names: Vec<&str> = Vec::new();
        for name in usual.into_iter().chain(recent).chain(&self.chosen[side]) {
            let is_listed = names.iter().any(|listed| is_same(listed, name));
            if !is_listed && !self.is_seated(name, !side) {
                names.push(name);
            }
        }
        // A placeholder is offered only where there is nobody else to offer.
        let fallback = names.first().copied();
        names.retain(|name| !is_placeholder(name) || self.is_seated(name, side));
        if names.is_empty() {
            names.extend(fallback);
        }
        names
    }

    /// A seat's row of the form. A person has the id `human`, whatever their name.
    pub(crate) fn field<S: Side + 'static, Change: Clone + 'static, Button: Clone>(
        &self,
        side: S,
        id: &'static str,
        label: &'static str,
        change: fn(S, Participant) -> Change,
    ) -> Field<Change, Button> {
        let people = self.names(side.cast()).into_iter().map(Participant::person);
        let levels = Level::ALL.map(Seat::Computer).into_iter();
        let machines = levels.chain(self.bots.iter().copied()).map(Participant::of);
        let options = (people.chain(machines)).map(|who| (who.seat.id(), who.name.clone(), who));
        let current = self.participant(side.cast());
        Field::choice(id, label, options, &current, move |who| change(side, who))
            .typed(move |text| Ok(change(side, Participant::typed(text)?)))
    }

    /// Remembers who plays, for every game, and gives them.
    pub(crate) fn start(&self, session: &mut Session) -> BySide<Participant> {
        let both = self.participants();
        let people = both.iter().filter(|who| who.seat == Seat::Human);
        people::note_playing(people.map(|who| who.name.clone()).collect(), session);
        both
    }
}
