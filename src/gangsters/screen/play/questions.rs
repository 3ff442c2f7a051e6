//! What a player is asked before a game is given up or drawn.

use super::{Message, Play};
use crate::shell::pages::Question;
use crate::shell::{Context, Flow, Reply};

impl Play {
    pub(super) fn ask_to_resign(&self, cx: &mut Context<Message>) -> Flow {
        let loser = &self.series.names()[self.state.person()];
        let text = format!("{loser} gives up, and loses.");
        confirm("Resign?", &text, "Resign", cx.reply(|()| Message::Resign))
    }

    pub(super) fn offer_draw(&self, cx: &mut Context<Message>) -> Flow {
        let offerer = self.state.person();
        if !self.state.players.has_computer() {
            let names = self.series.names();
            let (from, to) = (&names[offerer], &names[!offerer]);
            let text = format!("{from} offers a draw. Does {to} agree?");
            let reply = cx.reply(|()| Message::Draw { is_accepted: true });
            return confirm("A draw?", &text, "Agree", reply);
        }
        let text = "The computer agrees unless it sees a win.";
        let reply = cx.reply(|()| Message::OfferDraw);
        confirm("Offer a draw?", text, "Offer it", reply)
    }
}

fn confirm(title: &str, text: &str, yes: &str, reply: Reply<()>) -> Flow {
    Flow::open(Question::confirm(title, text, ["Play on", yes], reply))
}
