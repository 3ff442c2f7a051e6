//! Who rode a replayed round, and who may ride on from it.

use crate::shell::Session;
use crate::tron::Player;
use crate::versus::{BySide, Level, Participant, Seat, Seating};

/// Who takes the other seat if neither a computer nor a bot rode.
const USUAL_RIVAL: Seat = Seat::Computer(Level::Hard);

#[derive(Clone)]
pub(super) enum Riders {
    Known(BySide<Participant>),
    /// A record that the user has named does not say who rode. The seats are the set-up page's.
    OfRecord(BySide<Seat>),
}

/// One way to take a round over.
pub(super) struct Offer {
    pub(super) label: String,
    pub(super) seats: BySide<Seat>,
}

impl Riders {
    pub(super) fn seats(&self) -> BySide<Seat> {
        match self {
            Self::Known(participants) => participants.as_ref().map(|who| who.seat),
            Self::OfRecord(seats) => *seats,
        }
    }

    pub(super) fn names(&self) -> BySide<String> {
        match self {
            Self::Known(participants) => participants.clone().map(|who| who.name),
            Self::OfRecord(_) => {
                BySide::from_fn(|player: Player| format!("Player {}", player.digit()))
            }
        }
    }

    /// The likeliest first: people in the seats that they had, and then the loser's seat.
    pub(super) fn offers(&self, loser: Option<Player>) -> Vec<Offer> {
        let first = loser.unwrap_or(Player::One);
        let both = Offer {
            label: "Two people ride".to_owned(),
            seats: BySide([Seat::Human; 2]),
        };
        let mut offers = vec![self.alone_as(first), self.alone_as(!first), both];
        if let Self::Known(_) = self {
            offers.sort_by_key(|offer| offer.seats != self.seats());
        }
        offers
    }

    /// The rival is whoever rode in the other seat, unless that was a person.
    fn alone_as(&self, player: Player) -> Offer {
        let mut seats = self.seats();
        let mut candidates = [seats[!player], seats[player]].into_iter();
        let rival = candidates
            .find(|&seat| seat != Seat::Human)
            .unwrap_or(USUAL_RIVAL);
        seats[player] = Seat::Human;
        seats[!player] = rival;
        Offer {
            label: format!(
                "Ride as player {}, against {}",
                player.digit(),
                rival.name()
            ),
            seats,
        }
    }

    /// A person who stays in their seat keeps their name.
    pub(super) fn seated(&self, seats: BySide<Seat>, session: &Session) -> BySide<Participant> {
        let mut seating = Seating::new(session);
        seating.set_seats(seats);
        if let Self::Known(participants) = self {
            for player in Player::BOTH {
                if participants[player].seat == seats[player] {
                    seating.seat(player, participants[player].clone());
                }
            }
        }
        seating.participants()
    }
}
