//! A game through standard input and output: a board out, a line in.

use color_eyre::Result;

use crate::console::{self, Dialogue};
use crate::tron::formats::record;
use crate::tron::players;
use crate::tron::{Game, Player, Turn};
use crate::versus::{Agent, Agents, BySide, Decision, SystemClock};

const HINT: &str = "type two characters a step, player 1's and then player 2's: \
                    a space goes straight, `l` left, `p` right; `.` alone agrees a draw";

/// Plays `game` to its end. A seat without an agent is played by the input.
pub(crate) fn play(mut dialogue: Dialogue, mut game: Game, agents: &Agents<Game>) -> Result<()> {
    if agents.iter().any(Option::is_none) {
        dialogue.hint(HINT);
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return dialogue.show(format_args!("{outcome}\n"));
        }
        dialogue.show(&game)?;
        // Agents decide before the line is read, so they cannot know it.
        let decisions = BySide::from_fn(|player: Player| {
            let agent = agents[player].as_ref()?;
            Some(decide(agent, &game, player))
        });
        match &decisions.0 {
            [None | Some(Ok(_)), None] | [None, Some(Ok(_))] => {
                let given = decisions.map(|decision| decision?.ok()).0;
                dialogue.ask(|line| record::play_line(&mut game, line, given).map(Some))?;
            }
            // Either no person plays, or a bot's forfeit makes their turn needless.
            _ => {
                let decisions = decisions.map(|decision| decision.unwrap_or(Ok(Turn::Straight)));
                game.play(players::step_of(&decisions))?;
            }
        }
    }
}

fn decide(agent: &Agent<Game>, game: &Game, player: Player) -> Decision<Game> {
    let tell = |forfeit: &_| {
        console::tell(&format!(
            "player {} forfeits: its bot {forfeit}",
            player.digit()
        ));
    };
    agent
        .decide(game, player, &SystemClock::NEVER_STOPS)
        .inspect_err(tell)
}
