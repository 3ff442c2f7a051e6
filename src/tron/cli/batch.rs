//! A game through standard input and output: a board out, a line in.

use color_eyre::Result;

use crate::console::{self, Dialogue};
use crate::tron::formats::record;
use crate::tron::players::{self, Agent, Decision};
use crate::tron::{Game, Player, Turn};

const HINT: &str = "type two characters a step, player 1's and then player 2's: \
                    a space goes straight, `l` left, `p` right; `.` alone agrees a draw";

/// Plays `game` to its end. A seat without an agent is played by the input.
pub(crate) fn play(
    mut dialogue: Dialogue,
    mut game: Game,
    mut agents: [Option<Agent>; 2],
) -> Result<()> {
    if agents.iter().any(Option::is_none) {
        dialogue.hint(HINT);
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return dialogue.show(format_args!("{outcome}\n"));
        }
        dialogue.show(&game)?;
        // Agents decide before the line is read, so they cannot know it.
        let decisions = Player::BOTH.map(|player| {
            let agent = agents[player.index()].as_mut()?;
            Some(decide(agent, &game, player))
        });
        match decisions {
            [None | Some(Ok(_)), None] | [None, Some(Ok(_))] => {
                let given = decisions.map(|decision| decision?.ok());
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

fn decide(agent: &mut Agent, game: &Game, player: Player) -> Decision {
    let tell = |forfeit: &_| {
        console::tell(&format!(
            "player {} forfeits: its bot {forfeit}",
            player.digit()
        ));
    };
    agent.decide(game, player, &|| false).inspect_err(tell)
}
