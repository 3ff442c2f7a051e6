//! What a file holds that would be gone if a board were saved over it.

use super::{Comments, Notation, Pattern, Placement};
use crate::life::rules::{Rule, Topology};

/// Something in a file that no board holds, and so that no save writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extra {
    Marks,
    OtherPatterns,
    Settings,
    Timeline,
    BoardCount,
}

impl Extra {
    fn words(self) -> &'static str {
        match self {
            Self::Marks => "marked cells",
            Self::OtherPatterns => "other patterns",
            Self::Settings => "unknown settings",
            Self::Timeline => "timeline",
            Self::BoardCount => "count of boards",
        }
    }
}

impl Pattern {
    /// What this pattern's file would lose to a board in `notation` with `comments`, as words such
    /// as `its rule and comments`. With no notation, the new file is a picture or a table.
    pub(crate) fn lost_to(
        &self,
        notation: Option<Notation>,
        comments: &Comments,
    ) -> Option<String> {
        let Some(notation) = notation else {
            return Some("its pattern".to_owned());
        };
        let mut lost: Vec<&str> = self.extras.iter().map(|extra| extra.words()).collect();
        if matches!(notation, Notation::Cells | Notation::Spec) {
            let is_drawn_whole =
                matches!(self.placement, Placement::TopLeft) && notation == Notation::Spec;
            let facts = [
                ("rule", self.own_rule() != Ok(Rule::LIFE)),
                (
                    "torus",
                    self.own_topology() != Ok(Topology::Plane) && !is_drawn_whole,
                ),
                (
                    "position",
                    matches!(self.placement, Placement::At(x, y) if (x, y) != (0, 0)),
                ),
                ("generation", self.generation > 0),
            ];
            lost.extend(
                facts
                    .iter()
                    .filter(|(_, is_held)| *is_held)
                    .map(|(fact, _)| fact),
            );
        }
        let none = Comments::default();
        let written = if notation == Notation::Spec {
            &none
        } else {
            comments
        };
        if !written.includes(&self.comments) {
            let are_the_same = *written == self.comments;
            lost.push(if are_the_same {
                "comments that are too long or not UTF-8"
            } else {
                "comments"
            });
        }
        match lost.as_slice() {
            [] => None,
            [only] => Some(format!("its {only}")),
            [others @ .., one] => Some(format!("its {} and {one}", others.join(", "))),
        }
    }
}
