//! From one person's key presses to turns.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::tron::{Heading, Turn};

/// Two turns make a U-turn. More than that is mashing, and would steer long after it was meant.
const MAX_QUEUED: usize = 2;

/// A keyboard repeats a held key faster than this; a finger does not.
const REPEAT_GAP: Duration = Duration::from_millis(60);

/// The longest that a keyboard waits before it begins to repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(700);

/// What the four keys mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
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
struct KeyBurst {
    key: Heading,
    last: Instant,
    presses: usize,
    /// How many of its queued turns may have come from auto-repeat.
    repeat_turns: usize,
}

/// The turns that one person has asked for and that wait for their ticks.
#[derive(Debug, Default)]
pub(super) struct TurnQueue {
    queued: VecDeque<Turn>,
    burst: Option<KeyBurst>,
}

impl TurnQueue {
    pub(super) fn press(
        &mut self,
        key: Heading,
        heading: Heading,
        steering: Steering,
        now: Instant,
    ) {
        let planned = self
            .queued
            .iter()
            .fold(heading, |heading, &turn| heading.after(turn));
        let turn = steering
            .turn(planned, key)
            .filter(|&turn| turn != Turn::Straight);

        let since_last = self
            .burst
            .filter(|burst| burst.key == key)
            .map(|burst| now - burst.last);
        let mut burst = match self.burst {
            Some(burst) if since_last.is_some_and(|gap| gap < REPEAT_GAP) => burst,
            _ => KeyBurst {
                key,
                last: now,
                presses: 0,
                repeat_turns: 0,
            },
        };
        burst.last = now;
        burst.presses += 1;
        // Terminals do not say that a key is held. A third press in a burst must be auto-repeat,
        // so the turns that the earlier repeats queued are removed.
        if burst.presses > MAX_QUEUED {
            let repeat_turns = std::mem::take(&mut burst.repeat_turns);
            self.queued
                .truncate(self.queued.len().saturating_sub(repeat_turns));
        } else if let Some(turn) = turn
            && self.queued.len() < MAX_QUEUED
        {
            self.queued.push_back(turn);
            burst.repeat_turns += usize::from(since_last.is_some_and(|gap| gap < REPEAT_DELAY));
        }
        self.burst = Some(burst);
    }

    /// The turn that the next tick will make, if one waits.
    pub(super) fn next(&self) -> Option<Turn> {
        self.queued.front().copied()
    }

    pub(super) fn take(&mut self) -> Turn {
        self.queued.pop_front().unwrap_or(Turn::Straight)
    }
}

#[cfg(test)]
mod tests {
    use super::Heading::{East, North, South, West};
    use super::Turn::{Left, Right};
    use super::*;

    /// The turns that wait after these presses, each at its millisecond, for a rider facing east.
    fn queued(steering: Steering, presses: &[(Heading, u64)]) -> Vec<Turn> {
        let mut turns = TurnQueue::default();
        let start = Instant::now();
        for &(key, millis) in presses {
            turns.press(key, East, steering, start + Duration::from_millis(millis));
        }
        turns.queued.into()
    }

    #[test]
    fn two_quick_presses_make_a_u_turn() {
        assert_eq!(
            queued(Steering::Compass, &[(North, 0), (West, 0)]),
            [Left, Left]
        );
        assert_eq!(
            queued(Steering::Relative, &[(East, 0), (East, 0)]),
            [Right, Right]
        );
    }

    #[test]
    fn backwards_and_straight_on_queue_nothing() {
        assert_eq!(queued(Steering::Compass, &[(West, 0), (East, 0)]), []);
        assert_eq!(queued(Steering::Compass, &[(North, 0), (South, 0)]), [Left]);
        assert_eq!(queued(Steering::Relative, &[(South, 0), (North, 0)]), []);
    }

    #[test]
    fn a_held_key_turns_once() {
        for (steering, key) in [(Steering::Compass, North), (Steering::Relative, West)] {
            let repeats = (0..30).map(|repeat| (key, 500 + 33 * repeat));
            let held: Vec<_> = [(key, 0)].into_iter().chain(repeats).collect();
            assert_eq!(queued(steering, &held), [Left]);
        }
    }
}
