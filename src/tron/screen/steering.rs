//! From one person's key presses to turns.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::tron::{Heading, Turn};

/// Two turns make a U-turn. More than that is mashing, and would steer long after it was meant.
const MOST_WAITING: usize = 2;

/// A keyboard repeats a held key faster than this; a finger does not.
const REPEAT_GAP: Duration = Duration::from_millis(60);

/// The longest that a keyboard waits before it begins to repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(700);

/// What the four keys mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Steering {
    /// Each key is a heading.
    Compass,
    /// Left and right turn, as the rider sees them, and up goes straight.
    Relative,
}

impl Steering {
    /// The turn that `key` asks of a rider who faces `heading`. Backwards asks for nothing.
    pub(super) fn turn(self, heading: Heading, key: Heading) -> Option<Turn> {
        let ahead = match self {
            Self::Compass => heading,
            Self::Relative => Heading::North,
        };
        Some(ahead.turn_to(key)).filter(|&turn| turn != Turn::Back)
    }
}

/// Presses of one key in quick succession.
#[derive(Debug, Clone, Copy)]
struct Burst {
    key: Heading,
    last: Instant,
    presses: usize,
    /// How many turns it has queued that only a held key would explain.
    echoes: usize,
}

/// The turns that one person has asked for and that wait for their ticks.
#[derive(Debug, Default)]
pub(super) struct Wheel {
    waiting: VecDeque<Turn>,
    burst: Option<Burst>,
}

impl Wheel {
    pub(super) fn press(
        &mut self,
        key: Heading,
        heading: Heading,
        steering: Steering,
        now: Instant,
    ) {
        let planned = self
            .waiting
            .iter()
            .fold(heading, |heading, &turn| heading.after(turn));
        let turn = steering
            .turn(planned, key)
            .filter(|&turn| turn != Turn::Straight);
        let turn = turn.filter(|_| self.waiting.len() < MOST_WAITING);

        let since_last = self
            .burst
            .filter(|burst| burst.key == key)
            .map(|burst| now - burst.last);
        let mut burst = match self.burst {
            Some(burst) if since_last.is_some_and(|gap| gap < REPEAT_GAP) => burst,
            _ => Burst {
                key,
                last: now,
                presses: 0,
                echoes: 0,
            },
        };
        (burst.last, burst.presses) = (now, burst.presses + 1);
        // Terminals do not say that a key is held. The third press in a burst gives it away, and
        // the turns of the repeats before it are taken back.
        if burst.presses > MOST_WAITING {
            let echoes = std::mem::take(&mut burst.echoes);
            self.waiting
                .truncate(self.waiting.len().saturating_sub(echoes));
        } else if let Some(turn) = turn {
            self.waiting.push_back(turn);
            burst.echoes += usize::from(since_last.is_some_and(|gap| gap < REPEAT_DELAY));
        }
        self.burst = Some(burst);
    }

    /// The turn that the next tick will make, if one waits.
    pub(super) fn next(&self) -> Option<Turn> {
        self.waiting.front().copied()
    }

    pub(super) fn take(&mut self) -> Turn {
        self.waiting.pop_front().unwrap_or(Turn::Straight)
    }
}

#[cfg(test)]
mod tests {
    use super::Heading::{East, North, South, West};
    use super::Turn::{Left, Right};
    use super::*;

    /// The turns that wait after these presses, each at its millisecond, for a rider facing east.
    fn waiting(steering: Steering, presses: &[(Heading, u64)]) -> Vec<Turn> {
        let (mut wheel, start) = (Wheel::default(), Instant::now());
        for &(key, millis) in presses {
            wheel.press(key, East, steering, start + Duration::from_millis(millis));
        }
        wheel.waiting.into()
    }

    #[test]
    fn two_quick_presses_make_a_u_turn() {
        assert_eq!(
            waiting(Steering::Compass, &[(North, 0), (West, 0)]),
            [Left, Left]
        );
        assert_eq!(
            waiting(Steering::Relative, &[(East, 0), (East, 0)]),
            [Right, Right]
        );
    }

    #[test]
    fn backwards_and_straight_on_queue_nothing() {
        assert_eq!(waiting(Steering::Compass, &[(West, 0), (East, 0)]), []);
        assert_eq!(
            waiting(Steering::Compass, &[(North, 0), (South, 0)]),
            [Left]
        );
        assert_eq!(waiting(Steering::Relative, &[(South, 0), (North, 0)]), []);
    }

    #[test]
    fn a_held_key_turns_once() {
        for (steering, key) in [(Steering::Compass, North), (Steering::Relative, West)] {
            let repeats = (0..30).map(|repeat| (key, 500 + 33 * repeat));
            let held: Vec<_> = [(key, 0)].into_iter().chain(repeats).collect();
            assert_eq!(waiting(steering, &held), [Left]);
        }
    }
}
