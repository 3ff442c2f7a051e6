//! What we honour of a `LifeViewer` script, which stands in a file's comments between `[[` and `]]`.

use crate::life::Comments;
use crate::life::screen::pace::Speed;

/// The viewer's own rate, for a script that gives only the step, and its greatest.
const FULL_RATE: u64 = 60;
const MAX_STEP: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Script {
    /// `GPS`: frames a second.
    rate: Option<u64>,
    /// `STEP`: generations a frame.
    step: Option<u64>,
    /// `LOOP`: the generation at which to start again.
    pub(super) loop_end: Option<u64>,
}

impl Script {
    /// The first of each command counts, since later ones belong to waypoints.
    pub(super) fn of(comments: &Comments) -> Self {
        let text = comments.notes().collect::<Vec<&str>>().join(" ");
        let blocks = text
            .split("[[")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once("]]")?.0));
        // Every second part is a label in quotes.
        let unquoted = blocks.flat_map(|block| block.split('"').step_by(2));
        let words: Vec<&str> = unquoted.flat_map(str::split_whitespace).collect();
        let argument = |command: &str| {
            let pair = words
                .windows(2)
                .find(|pair| pair[0].eq_ignore_ascii_case(command))?;
            pair[1].parse::<u64>().ok().filter(|&number| number > 0)
        };
        Self {
            rate: argument("GPS"),
            step: argument("STEP"),
            loop_end: argument("LOOP"),
        }
    }

    pub(super) fn speed(&self) -> Option<Speed> {
        self.rate.or(self.step)?;
        Some(Speed {
            frames_a_second: self.rate.unwrap_or(FULL_RATE).min(FULL_RATE) as u32,
            generations_a_frame: self.step.unwrap_or(1).min(MAX_STEP),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;

    fn script(comments: &str) -> Script {
        Script::of(
            format!("{comments}\nx = 1, y = 1\no!")
                .parse::<Pattern>()
                .unwrap()
                .comments(),
        )
    }

    #[test]
    fn commands_are_read_across_lines_and_not_from_labels_or_prose() {
        let read = script(
            "#C STEP 9\n#C [[ THEME 6 \"a STEP 7\" GPS 20\n#C STEP 3 T 50 STEP 8 ]] [[ loop 120 ]]",
        );
        assert_eq!(
            read,
            Script {
                rate: Some(20),
                step: Some(3),
                loop_end: Some(120)
            }
        );
        assert_eq!(script("#C [[ GPS 0 LOOP OFF STEP ]]"), Script::default());
        assert_eq!(
            script("#C [[ STEP 2 ]]").speed().map(Speed::rate),
            Some(120)
        );
    }
}
