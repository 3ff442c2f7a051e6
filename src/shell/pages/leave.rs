//! The question before an unfinished game is left.

use super::Question;
use crate::shell::{Flow, Reply};

/// What becomes of the draft of a game that is left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leave {
    Keep,
    Discard,
}

/// Replies unless the answer is to stay. `what` is "game" or "match".
pub(crate) fn ask_to_leave(what: &str, is_saved: bool, reply: Reply<Leave>) -> Flow {
    let title = format!("Leave the {what}?");
    let reply = Reply(Box::new(move |answer: usize| match answer {
        0 => {}
        1 => reply.send(Leave::Keep),
        _ => reply.send(Leave::Discard),
    }));
    Flow::open(if is_saved {
        let text = format!("The {what} is saved, and the menu will offer to continue it.");
        let answers = [
            "Stay",
            "Leave, and keep it for later",
            "Leave, and discard it",
        ];
        Question::choose(&title, &text, &answers, reply)
    } else {
        let text = format!("The {what} could not be saved, so it will be lost.");
        Question::choose(&title, &text, &["Stay", "Leave"], reply)
    })
}
