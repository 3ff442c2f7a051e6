//! `tournament`: a round robin among bots and levels, and its crosstable.

use std::fmt::{self, Display};

use color_eyre::eyre::{Result, bail};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::Seat;
use super::contest::{Contest, ContestFlags, Finished, Fixture, Scorer};
use super::report::Forfeits;
use super::round_robin::{Crosstable, Outcome, Pairing, Rank};
use crate::console::UsageError;
use crate::text::{printable, quote};

/// How much of an entrant's name is in the name of a record.
const LABEL_CHARS: usize = 24;

#[derive(Debug, Clone)]
struct Entrant {
    name: String,
    seat: Seat,
}

impl Entrant {
    /// A `=` after the first `:` belongs to the command.
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, who) = match text.split_once('=') {
            Some(("", _)) => return Err("expected a name before `=`"),
            Some((name, who)) if !name.contains(':') => (name, who),
            _ => (text, text),
        };
        Ok(Self {
            name: name.to_owned(),
            seat: Seat::parse_contestant(who)?,
        })
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct TournamentSettings {
    /// Two or more of easy, medium, hard, expert and exec:COMMAND, each with an optional NAME=
    #[arg(value_name = "[NAME=]WHO", required = true, value_parser = Entrant::parse)]
    entrants: Vec<Entrant>,
    #[command(flatten)]
    flags: ContestFlags,
}

impl TournamentSettings {
    pub(crate) fn run<F: Fixture>(&self, fixtures: &[(String, F)]) -> Result<()> {
        let names: Vec<&str> = self.entrants.iter().map(|entrant| &*entrant.name).collect();
        if names.len() < 2 {
            bail!(UsageError(
                "a tournament needs two entrants or more".to_owned()
            ));
        }
        if let Some(twin) = (1..names.len()).find(|&at| names[..at].contains(&names[at])) {
            let name = quote(names[twin]);
            bail!(UsageError(format!(
                "two entrants are called {name}; tell them apart with NAME=WHO"
            )));
        }
        let seats = self.entrants.iter().map(|entrant| entrant.seat).collect();
        let title = format!("tournament\n{}", names.join("\n"));
        let contest = Contest::new(&title, seats, fixtures, &self.flags)?;
        let report = Report {
            players: self.entrants.iter().map(Player::new).collect(),
            table: Crosstable::new(names.len()),
            games: 0,
            games_per_pair: contest.games_per_pair,
            seed: contest.seed,
        };
        contest.run(report)
    }
}

struct Player<'a> {
    entrant: &'a Entrant,
    has_moved: bool,
    forfeits: Forfeits,
}

impl<'a> Player<'a> {
    fn new(entrant: &'a Entrant) -> Self {
        Self {
            entrant,
            has_moved: false,
            forfeits: Forfeits::default(),
        }
    }

    fn name(&self) -> String {
        printable(&self.entrant.name)
    }
}

struct Report<'a> {
    players: Vec<Player<'a>>,
    table: Crosstable,
    games: u32,
    games_per_pair: u32,
    seed: u64,
}

impl Report<'_> {
    /// An entrant that only ever forfeits loses even to one that happened to forfeit first.
    fn crosstable(&self) -> Crosstable {
        let mut table = self.table.clone();
        for (index, player) in self.players.iter().enumerate() {
            if !player.has_moved && !player.forfeits.is_empty() {
                table.disqualify(index);
            }
        }
        table
    }
}

impl Scorer for Report<'_> {
    const HAS_OPENINGS: bool = true;

    fn add(&mut self, game: &Finished) {
        let result = &game.result;
        let outcomes = [0, 1].map(|side| match result.winner {
            _ if result.sides[side].forfeit.is_some() => Outcome::Loss,
            Some(winner) if winner == side => Outcome::Win,
            Some(_) => Outcome::Loss,
            None => Outcome::Draw,
        });
        self.table.add(game.pairing.seats(), outcomes);
        self.games += 1;
        for (index, conduct) in game.pairing.seats().into_iter().zip(&result.sides) {
            let player = &mut self.players[index];
            player.has_moved |= conduct.has_moved;
            player.forfeits.add(result.game, conduct);
        }
    }

    fn standing(&self) -> String {
        let leader = self.crosstable().standings()[0].player;
        format!("{} leads", self.players[leader].name())
    }

    fn label(&self, pairing: Pairing) -> String {
        let [first, second] = pairing.seats().map(|index| {
            let name = self.players[index].entrant.name.chars().take(LABEL_CHARS);
            name.map(|c| if c.is_alphanumeric() { c } else { '_' })
                .collect::<String>()
        });
        format!("-{first}-{second}")
    }

    fn to_json(&self) -> Value {
        let table = self.crosstable();
        let standings = table.standings();
        let line = |rank: &Rank| {
            let player = &self.players[rank.player];
            let against = standings.iter().map(|rival| {
                let is_rival = rival.player != rank.player;
                is_rival.then(|| table.between(rank.player, rival.player).points())
            });
            json!({
                "place": rank.place,
                "name": player.entrant.name,
                "who": player.entrant.seat.to_string(),
                "points": rank.total.points(),
                "games": rank.total.games(),
                "wins": rank.total.wins,
                "draws": rank.total.draws,
                "losses": rank.total.losses,
                "against": against.collect::<Value>(),
                "forfeits": player.forfeits.to_json(),
            })
        };
        json!({
            "games": self.games,
            "seed": self.seed,
            "standings": standings.iter().map(line).collect::<Value>(),
        })
    }
}

/// A column of the crosstable is headed by the number of its rival's row.
impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "games: {}, {} a pair, seats swapped, seed {}\n",
            self.games, self.games_per_pair, self.seed
        )?;
        let table = self.crosstable();
        let standings = table.standings();
        let names: Vec<String> = self.players.iter().map(Player::name).collect();
        let width = names.iter().map(|name| name.width()).fold(4, usize::max);
        let cell = format!("{}.5", self.games_per_pair).len();

        write!(f, "    {:width$}  points  games ", "name")?;
        (1..=standings.len()).try_for_each(|row| write!(f, " {row:>cell$}"))?;
        for (row, rank) in (1..).zip(&standings) {
            let name = &names[rank.player];
            let padding = " ".repeat(width - name.width());
            write!(f, "\n{row:>2}  {name}{padding}")?;
            write!(
                f,
                "  {:>6.1}  {:>5} ",
                rank.total.points(),
                rank.total.games()
            )?;
            for rival in &standings {
                if rival.player == rank.player {
                    write!(f, " {:>cell$}", "-")?;
                } else {
                    write!(
                        f,
                        " {:>cell$.1}",
                        table.between(rank.player, rival.player).points()
                    )?;
                }
            }
        }
        writeln!(f)?;
        if self
            .players
            .iter()
            .any(|player| !player.forfeits.is_empty())
        {
            writeln!(f)?;
        }
        for rank in &standings {
            self.players[rank.player]
                .forfeits
                .write(f, &names[rank.player])?;
        }
        Ok(())
    }
}
