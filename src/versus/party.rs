//! A party: who is there, what they have played, and who is next. It knows no screen.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::AnySide::{First, Second};
use super::result::{GameResult, Id};
use super::round_robin::{self, Crosstable, Outcome, Rank};
use super::{AnySide, BySide, Identity, Side, people};

pub(crate) const FEWEST_GUESTS: usize = 3;
pub(crate) const MOST_GUESTS: usize = 8;
/// With those who have left, so that the table still fits the screen.
const MOST_LISTED: usize = 12;
/// Where the winner stays on, so many wins end a leg.
const WINS_A_LEG: u32 = 5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    #[default]
    RoundRobin,
    WinnerStaysOn,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub(crate) who: Identity,
    pub(crate) is_here: bool,
}

/// Two guests and their game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Meeting {
    /// The game's id.
    pub(crate) game: String,
    /// Indices of the guests.
    pub(crate) seats: BySide<usize>,
}

/// A meeting that has been played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Played {
    #[serde(flatten)]
    pub(crate) meeting: Meeting,
    leg: u32,
    /// Its match in the history.
    #[serde(rename = "match")]
    pub(crate) match_id: Id,
    pub(crate) winner: Option<AnySide>,
    pub(crate) score: BySide<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) id: Id,
    /// Of its last match, or of its start.
    pub(crate) time: Timestamp,
    pub(crate) format: Format,
    /// The ids of the games, which take turns.
    pub(crate) games: Vec<String>,
    /// In the order of their coming. One who has left keeps their place and their points.
    pub(crate) guests: Vec<Guest>,
    pub(crate) played: Vec<Played>,
    /// How often the guests have chosen to play on after the end.
    leg: u32,
    /// It was ended before its leg was.
    is_cut_short: bool,
    /// The meeting that was next when someone joined. It stays next, since it may be under way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    announced: Option<Meeting>,
}

impl Party {
    pub(crate) fn new(
        id: Id,
        time: Timestamp,
        format: Format,
        games: Vec<String>,
        guests: impl IntoIterator<Item = Identity>,
    ) -> Self {
        let guest = |who: Identity| Guest { who, is_here: true };
        Self {
            id,
            time,
            format,
            games,
            guests: guests.into_iter().map(guest).collect(),
            played: Vec::new(),
            leg: 0,
            is_cut_short: false,
            announced: None,
        }
    }

    /// Whether one that was read from a file can be used.
    pub(super) fn is_sound(&self) -> bool {
        let are_guests = |meeting: &Meeting| {
            let seats = meeting.seats;
            seats[First] != seats[Second] && seats.iter().all(|&seat| seat < self.guests.len())
        };
        self.id.is_of_party()
            && !self.games.is_empty()
            && self.guests.len() <= MOST_LISTED
            && self.present().count() >= 2
            && self.played.iter().all(|played| are_guests(&played.meeting))
            && self.announced.iter().all(are_guests)
    }

    /// The indices of the guests who are here.
    pub(crate) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.guests.len()).filter(|&guest| self.guests[guest].is_here)
    }

    pub(crate) fn name(&self, guest: usize) -> String {
        self.guests[guest].who.name()
    }

    /// The best first, without anyone who has left before their first match.
    pub(crate) fn standings(&self) -> Vec<Rank> {
        let mut table = Crosstable::new(self.guests.len());
        for played in &self.played {
            let outcomes = AnySide::BOTH.map(|side| match played.winner {
                Some(winner) if winner == side => Outcome::Win,
                Some(_) => Outcome::Loss,
                None => Outcome::Draw,
            });
            table.add(played.meeting.seats.0, outcomes);
        }
        let mut standings = table.standings();
        standings.retain(|rank| self.guests[rank.player].is_here || rank.total.games() > 0);
        standings
    }

    /// Everyone who has the most points.
    pub(crate) fn leaders(&self) -> Vec<usize> {
        let leading = self.standings().into_iter().filter(|rank| rank.place == 1);
        leading.map(|rank| rank.player).collect()
    }

    /// The wins that end the party, where the winner stays on.
    pub(crate) fn target(&self) -> u32 {
        WINS_A_LEG.saturating_mul(self.leg.saturating_add(1))
    }

    pub(crate) fn is_over(&self) -> bool {
        self.upcoming().is_empty()
    }

    /// The meetings that are known, the next one first. None once the party is over.
    pub(crate) fn upcoming(&self) -> Vec<Meeting> {
        if self.is_cut_short {
            return Vec::new();
        }
        let announced = self.announced.clone();
        match self.format {
            Format::RoundRobin => announced.into_iter().chain(self.pairs_to_meet()).collect(),
            Format::WinnerStaysOn => Vec::from_iter(announced.or_else(|| self.next_challenge())),
        }
    }

    /// The game changes with each round, so that everyone plays each game about as often.
    fn pairs_to_meet(&self) -> Vec<Meeting> {
        let count = self.guests.len();
        let has_met = |[one, other]: [usize; 2]| {
            let this_leg = self.played.iter().filter(|played| played.leg == self.leg);
            let mut meetings = this_leg
                .map(|played| &played.meeting)
                .chain(&self.announced);
            meetings.any(|it| it.seats.contains(&one) && it.seats.contains(&other))
        };
        let mut meetings: Vec<Meeting> = Vec::new();
        for (number, pairing) in round_robin::pairings(count, self.leg).iter().enumerate() {
            let are_here = (pairing.players.iter()).all(|&guest| self.guests[guest].is_here);
            if are_here && !has_met(pairing.players) {
                let round = number / (count / 2);
                meetings.push(Meeting {
                    game: self.game_in_turn(round + self.leg as usize),
                    seats: BySide(pairing.seats()),
                });
            }
        }
        meetings
    }

    /// The last winner keeps their seat, and so their keys.
    fn next_challenge(&self) -> Option<Meeting> {
        let standings = self.standings();
        if (standings.iter()).any(|rank| rank.total.wins >= self.target()) {
            return None;
        }
        let [first, second, ..] = self.queue()[..] else {
            return None;
        };
        let seats = BySide([first, second]);
        Some(Meeting {
            game: self.game_in_turn(self.played.len()),
            seats: match self.holder() {
                Some((Second, _)) => seats.swapped(),
                _ => seats,
            },
        })
    }

    /// The side and the index of the last winner, if they are still here.
    fn holder(&self) -> Option<(AnySide, usize)> {
        let last = self.played.last()?;
        let guest = last.meeting.seats[last.winner?];
        self.guests[guest].is_here.then_some((last.winner?, guest))
    }

    /// Where the winner stays on: the last winner, and then whoever has waited longest.
    pub(crate) fn queue(&self) -> Vec<usize> {
        let holder = self.holder().map(|(_, guest)| guest);
        let mut queue: Vec<usize> = self.present().collect();
        queue.sort_by_key(|guest| {
            let last_match = (self.played.iter()).rposition(|it| it.meeting.seats.contains(guest));
            (Some(*guest) != holder, last_match)
        });
        queue
    }

    fn game_in_turn(&self, turn: usize) -> String {
        self.games[turn % self.games.len()].clone()
    }

    /// Each attempt at the next meeting is a match whose id is a child of this one.
    pub(crate) fn meeting_id(&self, meeting: &Meeting) -> Id {
        let BySide([first, second]) = meeting.seats;
        let number = self.played.len() + 1;
        self.id.child(format_args!("{number}x{first}x{second}"))
    }

    pub(crate) fn has_match(&self, match_id: &Id) -> bool {
        match_id
            .parent()
            .and_then(|meeting| meeting.parent())
            .as_ref()
            == Some(&self.id)
    }

    /// Counts the next meeting if it has ended, wherever it was played. Says whether it has.
    pub(super) fn take_result(&mut self, results: &[GameResult]) -> bool {
        let Some(meeting) = self.upcoming().into_iter().next() else {
            return false;
        };
        let meeting_id = Some(self.meeting_id(&meeting));
        let ends_it =
            |result: &&GameResult| result.ends_match && result.match_id.parent() == meeting_id;
        let Some(result) = results.iter().find(ends_it) else {
            return false;
        };
        self.time = result.time.unwrap_or(self.time);
        self.announced = None;
        self.played.push(Played {
            meeting,
            leg: self.leg,
            match_id: result.match_id.clone(),
            winner: result.winner,
            score: result.score,
        });
        true
    }

    /// Adds a guest, or brings back one who has left.
    pub(crate) fn join(&mut self, who: Identity) -> Result<(), String> {
        let next = self.upcoming().into_iter().next();
        let is_full = self.present().count() >= MOST_GUESTS;
        let is_listed = |guest: &&mut Guest| people::is_same(&guest.who.name(), &who.name());
        let is_list_full = self.guests.len() >= MOST_LISTED;
        match self.guests.iter_mut().find(is_listed) {
            Some(guest) if guest.is_here => {
                return Err(format!("{} is here already", guest.who.name()));
            }
            _ if is_full => {
                return Err(format!(
                    "a party has at most {MOST_GUESTS} guests at a time"
                ));
            }
            Some(guest) => guest.is_here = true,
            None if is_list_full => {
                return Err(format!("the table holds at most {MOST_LISTED} names"));
            }
            None => self.guests.push(Guest { who, is_here: true }),
        }
        self.announced = next;
        Ok(())
    }

    /// The last two cannot leave, but they can end the party.
    pub(crate) fn can_leave(&self) -> bool {
        self.present().count() > 2
    }

    pub(crate) fn leave(&mut self, guest: usize) {
        if self.can_leave() {
            self.guests[guest].is_here = false;
            self.announced
                .take_if(|meeting| meeting.seats.contains(&guest));
        }
    }

    pub(crate) fn end(&mut self) {
        self.is_cut_short = true;
    }

    /// Goes on after the end: with the rest of a leg that was cut short, or with another.
    pub(crate) fn play_on(&mut self) {
        self.is_cut_short = false;
        if self.is_over() {
            self.leg = self.leg.saturating_add(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn party(format: Format, games: &[&str], names: &str) -> Party {
        let games = games.iter().map(|&game| game.to_owned()).collect();
        let id = "party-1".parse().unwrap();
        Party::new(
            id,
            Timestamp::UNIX_EPOCH,
            format,
            games,
            names.chars().map(person),
        )
    }

    fn person(letter: char) -> Identity {
        Identity::Person(letter.into())
    }

    /// Plays the next meeting, which the earlier letter wins unless `winner` is in it. Gives its names.
    fn play(party: &mut Party, winner: &str) -> String {
        let meeting = party.upcoming().remove(0);
        let names = meeting.seats.map(|guest| party.name(guest));
        let best = |side: &AnySide| (names[*side] != winner, names[*side].clone());
        let match_id = party.meeting_id(&meeting).child("a");
        let result = GameResult {
            id: match_id.clone(),
            game: meeting.game,
            time: None,
            players: meeting.seats.map(|guest| party.guests[guest].who.clone()),
            winner: AnySide::BOTH.into_iter().min_by_key(best),
            place: String::new(),
            helped: false,
            match_id,
            score: BySide::default(),
            ends_match: true,
        };
        let results = [result];
        assert!(party.take_result(&results) && !party.take_result(&results));
        assert!(party.has_match(&results[0].match_id) && party.is_sound());
        names.0.concat()
    }

    fn play_out(party: &mut Party) -> Vec<String> {
        std::iter::from_fn(|| (!party.is_over()).then(|| play(party, ""))).collect()
    }

    #[test]
    fn everyone_plays_everyone_once_and_each_game_about_as_often() {
        for count in FEWEST_GUESTS..=MOST_GUESTS {
            let mut party = party(Format::RoundRobin, &["x", "y"], &"ABCDEFGH"[..count]);
            assert_eq!(play_out(&mut party).len(), count * (count - 1) / 2);
            for (rank, wins) in party.standings().iter().zip((0..count).rev()) {
                assert_eq!(
                    (rank.total.wins as usize, rank.total.games() as usize),
                    (wins, count - 1)
                );
                let own = party
                    .played
                    .iter()
                    .filter(|it| it.meeting.seats.contains(&rank.player));
                let first_games = own.filter(|it| it.meeting.game == "x").count();
                assert!((2 * first_games).abs_diff(count - 1) <= 2, "{count}");
            }
            assert_eq!(party.leaders(), [0]);
        }
    }

    #[test]
    fn another_leg_swaps_the_seats_and_the_games() {
        let mut party = party(Format::RoundRobin, &["x", "y"], "ABC");
        let first = party.upcoming();
        play_out(&mut party);
        party.play_on();
        for (one, other) in first.iter().zip(party.upcoming()) {
            assert_eq!(one.seats.swapped(), other.seats);
            assert_ne!(one.game, other.game);
        }
    }

    #[test]
    fn a_late_guest_meets_everyone_who_is_still_here() {
        let mut party = party(Format::RoundRobin, &["x"], "ABC");
        assert_eq!(play(&mut party, ""), "BC");
        party.join(person('D')).unwrap();
        party.leave(1);
        assert_eq!(play_out(&mut party), ["CA", "AD", "CD"]);
        assert_eq!(party.standings()[1].total.wins, 1);
        party.join(person('b')).unwrap();
        assert_eq!(party.upcoming().len(), 2);
    }

    #[test]
    fn the_next_meeting_stays_whoever_joins_until_one_of_its_two_leaves() {
        for format in [Format::RoundRobin, Format::WinnerStaysOn] {
            for played in 0..6 {
                let mut party = party(format, &["x", "y"], "ABCD");
                for _ in 0..played {
                    play(&mut party, "D");
                }
                let next = party.upcoming().remove(0);
                for name in ['E', 'F'] {
                    party.join(person(name)).unwrap();
                    assert_eq!(party.upcoming()[0], next);
                }
                if format == Format::RoundRobin {
                    assert_eq!(play_out(&mut party.clone()).len(), 15 - played);
                }
                party.leave(next.seats[First]);
                assert!(!party.upcoming()[0].seats.contains(&next.seats[First]));
            }
        }
    }

    #[test]
    fn only_a_guest_who_has_played_stays_in_the_table_after_leaving() {
        let mut party = party(Format::WinnerStaysOn, &["x"], "ABCD");
        play(&mut party, "");
        party.leave(1);
        party.leave(2);
        let listed = party
            .standings()
            .into_iter()
            .map(|rank| party.name(rank.player));
        assert_eq!(listed.collect::<String>(), "ABD");
    }

    #[test]
    fn the_winner_keeps_the_seat_and_the_loser_goes_to_the_back() {
        let mut party = party(Format::WinnerStaysOn, &["x", "y"], "ABCD");
        let order = ["B", "C", "C", "C"].map(|winner| play(&mut party, winner));
        assert_eq!(order, ["AB", "CB", "CD", "CA"]);
        party.leave(2);
        assert_eq!(play(&mut party, ""), "BD");
        let games: String = party
            .played
            .iter()
            .map(|it| it.meeting.game.as_str())
            .collect();
        assert_eq!(games, "xyxyx");
        assert_eq!(play_out(&mut party).len(), 5);
        assert_eq!(party.leaders(), [0]);
        party.play_on();
        assert_eq!(play_out(&mut party).len(), 5);
    }

    #[test]
    fn a_party_that_was_cut_short_can_go_on_where_it_was() {
        let mut party = party(Format::RoundRobin, &["x"], "ABCD");
        play(&mut party, "");
        play(&mut party, "");
        party.end();
        assert!(party.is_over());
        assert_eq!(party.leaders(), [0, 1]);
        party.play_on();
        assert_eq!(party.upcoming().len(), 4);
    }

    #[test]
    fn the_room_has_limits() {
        let mut party = party(Format::WinnerStaysOn, &["x"], "ABCDEFGH");
        assert_eq!(party.join(person('a')).unwrap_err(), "A is here already");
        assert!(party.join(person('I')).unwrap_err().contains("at most 8"));
        (0..8).for_each(|guest| party.leave(guest));
        assert_eq!(party.present().count(), 2);
        let joined = "IJKLM"
            .chars()
            .filter(|&name| party.join(person(name)).is_ok());
        assert_eq!(joined.count(), 4);
    }
}
