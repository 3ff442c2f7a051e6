//! What a player is asked before a game is given up or drawn, and the computer's answer to a draw.

use crate::gangsters::engine;
use crate::gangsters::rules::{Position, Side};
use crate::shell::pages::Question;
use crate::shell::{Flow, Reply};

/// The computer turns down a draw if it sees a win this near.
const DRAW_DEPTH: u8 = 5;

pub(super) fn resign(loser: &str, reply: Reply<()>) -> Flow {
    let text = format!("{loser} gives up, and loses.");
    confirm("Resign?", &text, "Resign", reply)
}

pub(super) fn draw_between_people(from: &str, to: &str, reply: Reply<()>) -> Flow {
    let text = format!("{from} offers a draw. Does {to} agree?");
    confirm("A draw?", &text, "Agree", reply)
}

pub(super) fn draw_with_computer(reply: Reply<()>) -> Flow {
    let text = "The computer agrees unless it sees a win.";
    confirm("Offer a draw?", text, "Offer it", reply)
}

pub(super) fn computer_accepts_draw(
    position: &Position,
    offerer: Side,
    should_stop: &dyn Fn() -> bool,
) -> bool {
    let value = engine::prove(position, DRAW_DEPTH, should_stop).value;
    value
        .winner(position.mover())
        .is_none_or(|(side, _)| side == offerer)
}

fn confirm(title: &str, text: &str, yes: &str, reply: Reply<()>) -> Flow {
    Flow::open(Question::confirm(title, text, ["Play on", yes], reply))
}
