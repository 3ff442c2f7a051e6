//! The next star to play for.

use super::stars::best_beaten;
use super::{BySide, Level, Participant, Records, Seat, Series, people};
use crate::shell::{Page, Session};

/// A match against the lowest level that whoever plays alone has not beaten.
pub(crate) struct Challenge {
    records: &'static Records,
    pub(crate) name: String,
    pub(crate) level: Level,
}

impl Challenge {
    /// `None` once they have every star.
    pub(crate) fn next(records: &'static Records, session: &Session) -> Option<Self> {
        let name = people::solo(session);
        let best = best_beaten(&name, records.game, session);
        let level = Level::ALL.into_iter().find(|&level| Some(level) > best)?;
        Some(Self {
            records,
            name,
            level,
        })
    }

    pub(crate) fn start(&self, session: &mut Session) -> Page {
        people::note_playing(vec![self.name.clone()], session);
        let person = Participant::person(&self.name);
        let computer = Participant::of(Seat::Computer(self.level));
        (self.records.play)(
            Series::new(self.records, BySide([person, computer])),
            session,
        )
    }
}
