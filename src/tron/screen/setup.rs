//! The set-up page: who rides, where, and how.

use std::path::{Path, PathBuf};

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::Widget;
use serde::{Deserialize, Serialize};

use super::arenas::{self, ArenaOption};
use super::board::Board;
use super::files;
use super::play::Play;
use super::replay::Replay;
use super::settings::{PlaySettings, Speed};
use super::steering::Steering;
use crate::shell::pages::{Prompt, ReadFile, Setup};
use crate::shell::{self, Chrome, Context, Flow, Remembered, Session, Worker, widgets};
use crate::tron::catalog::ArenaSource;
use crate::tron::{Arena, Game, Player};
use crate::versus::{BySide, Level, Participant, Seat, Seating};

const MATCH_LENGTHS: [u32; 5] = [1, 2, 3, 5, 10];
const MODES: [(&str, &str, Mode); 2] = [
    ("real-time", "real time", Mode::RealTime),
    ("turn-by-turn", "turn by turn", Mode::TurnByTurn),
];
const STEERINGS: [(&str, &str, Steering); 2] = [
    ("compass", "compass", Steering::Compass),
    ("left-and-right", "left and right", Steering::Relative),
];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mode {
    RealTime,
    TurnByTurn,
}

/// The choices that a match last started with.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LastSetup {
    p1: Seat,
    p2: Seat,
    /// The name of a built-in arena.
    arena: Option<String>,
    mode: Option<Mode>,
    speed: Speed,
    steering: Option<Steering>,
    #[serde(rename = "match")]
    first_to: Option<u32>,
}

impl Remembered for LastSetup {
    const PATH: &[&str] = &["tron-setup"];
}

pub(super) enum Message {
    OwnArenas(Vec<Result<ArenaOption>>),
    Picked(usize),
    Sized(ArenaOption),
    ArenaFile((PathBuf, Arena)),
    Record(Game),
}

#[derive(Clone)]
pub(super) enum Change {
    Seat(Player, Participant),
    Arena(usize),
    Mode(Mode),
    Speed(Speed),
    Steering(Steering),
    FirstTo(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Arenas,
    Record,
}

type Field = widgets::Field<Change, Button>;

pub(super) struct TronSetup {
    pub(super) settings: PlaySettings,
    pub(super) seating: Seating,
    arenas: Vec<ArenaOption>,
    chosen: usize,
    loader: Option<Worker>,
}

impl TronSetup {
    pub(super) fn new(session: &Session) -> Self {
        Self {
            settings: PlaySettings::default(),
            seating: Seating::new(session),
            arenas: ArenaOption::built_in(),
            chosen: 0,
            loader: None,
        }
    }

    pub(super) fn play(&mut self, session: &mut Session) -> Play {
        Play::new(self.settings.clone(), self.seating.start(session))
    }

    pub(super) fn replay(&self, game: Game) -> Replay {
        Replay::new(game, self.settings.clone(), Play::practice).against(self.seating.seats())
    }

    /// Offers an arena and chooses it.
    pub(super) fn add(&mut self, option: ArenaOption) {
        let index = self.offer(option);
        self.choose(Change::Arena(index));
    }

    fn offer(&mut self, option: ArenaOption) -> usize {
        let index = self.arenas.iter().position(|known| *known == option);
        index.unwrap_or_else(|| {
            self.arenas.push(option);
            self.arenas.len() - 1
        })
    }

    fn mode(&self) -> Mode {
        if self.settings.is_turn_by_turn {
            Mode::TurnByTurn
        } else {
            Mode::RealTime
        }
    }

    fn seat_field(&self, player: Player, id: &'static str, label: &'static str) -> Field {
        let seat = self.seating.seats()[player];
        let hint = match seat {
            Seat::Human => "Type a name, or step to a friend or to the computer.",
            Seat::Computer(Level::Easy) => "Dodges what is right before it, and plans nothing.",
            Seat::Computer(Level::Medium) => "Sees only the ground nearby, so it can be cut off.",
            Seat::Computer(Level::Hard) => "Looks two steps ahead, and cuts you off.",
            Seat::Computer(Level::Expert) => "Thinks as far as the time allows. A draw is a feat.",
            Seat::Bot(_) => &seat.to_string(),
        };
        self.seating
            .field(player, id, label, Change::Seat)
            .hint(hint)
    }

    /// Left and right step through the arenas, and Enter opens their picker.
    fn arena_field(&self) -> Field {
        let names = self.arenas.iter().map(|option| &option.name).zip(0..);
        let mut field = Field::choice("arena", "Arena", names, &self.chosen, Change::Arena);
        field.button = Some(Button::Arenas);
        let about = &self.arenas[self.chosen].about;
        field.hint(format!(
            "{about}. Open it for all the arenas, other sizes and your own."
        ))
    }
}

fn read_arena_or_record(path: &Path) -> Result<Message> {
    let game = files::read_record(path)?;
    Ok(if game.steps().is_empty() {
        Message::ArenaFile((path.to_owned(), game.arena().clone()))
    } else {
        Message::Record(game)
    })
}

impl Setup for TronSetup {
    type Message = Message;
    type Change = Change;
    type Button = Button;
    type Stored = LastSetup;

    const READ_DROPPED: Option<ReadFile<Message>> = Some(read_arena_or_record);

    fn game(&self) -> &'static shell::Game {
        &super::GAME
    }

    fn fields(&self) -> Vec<Field> {
        let PlaySettings {
            speed,
            steering,
            first_to,
            ..
        } = &self.settings;
        let speeds = Speed::ALL.map(|speed| (speed.name(), speed));
        let lengths = MATCH_LENGTHS
            .map(|wins| (format!("first-to-{wins}"), format!("first to {wins}"), wins));
        let steering_hint = match steering {
            Steering::Compass => "Each key is a direction on the screen.",
            Steering::Relative => "Left and right turn the rider, as the rider sees them.",
        };
        let mut fields = vec![
            self.seat_field(Player::One, "p1", "Player 1"),
            self.seat_field(Player::Two, "p2", "Player 2"),
            self.arena_field(),
            Field::choice("mode", "Mode", MODES, &self.mode(), Change::Mode)
                .hint("Turn by turn there is no clock: each picks in secret, then both move."),
            Field::choice("speed", "Speed", speeds, speed, Change::Speed)
                .hint("Small arenas are ridden more slowly at every speed."),
            Field::choice(
                "steering",
                "Steering",
                STEERINGS,
                steering,
                Change::Steering,
            )
            .hint(steering_hint),
            Field::choice("match", "Match", lengths, first_to, Change::FirstTo)
                .hint("How many rounds win the match. Draws do not count."),
            Field::button("Replay a record…", Button::Record)
                .hint("A round that was saved, or written for --batch."),
        ];
        if self.settings.is_turn_by_turn {
            fields.retain(|field| field.id != "speed");
        }
        fields
    }

    fn restore(&mut self, last: LastSetup) {
        self.seating.set_seats(BySide([last.p1, last.p2]));
        let mut names = self.arenas.iter().map(|option| Some(&option.name));
        if let Some(index) = names.position(|name| name == last.arena.as_ref()) {
            self.choose(Change::Arena(index));
        }
        let settings = &mut self.settings;
        settings.is_turn_by_turn = last.mode == Some(Mode::TurnByTurn);
        settings.speed = last.speed;
        settings.steering = last.steering.unwrap_or(settings.steering);
        if let Some(wins) = last.first_to.filter(|wins| MATCH_LENGTHS.contains(wins)) {
            settings.first_to = wins;
        }
    }

    fn store(&self, last: &mut LastSetup) {
        let seats = self.seating.seats();
        last.p1 = seats[Player::One];
        last.p2 = seats[Player::Two];
        let arena = &self.arenas[self.chosen];
        if ArenaOption::built_in().contains(arena) {
            last.arena = Some(arena.name.clone());
        }
        last.mode = Some(self.mode());
        last.speed = self.settings.speed;
        last.steering = Some(self.settings.steering);
        last.first_to = Some(self.settings.first_to);
    }

    fn shown(&mut self, _: &Session) {
        self.seating.hold_names();
    }

    fn choose(&mut self, change: Change) {
        let settings = &mut self.settings;
        match change {
            Change::Seat(player, participant) => self.seating.seat(player, participant),
            Change::Arena(index) => {
                let ArenaOption { name, source, .. } = self.arenas[index].clone();
                self.chosen = index;
                settings.arena_name = name;
                settings.arena = source;
            }
            Change::Mode(mode) => settings.is_turn_by_turn = mode == Mode::TurnByTurn,
            Change::Speed(speed) => settings.speed = speed,
            Change::Steering(steering) => settings.steering = steering,
            Change::FirstTo(wins) => settings.first_to = wins,
        }
    }

    fn render_preview(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let option = &self.arenas[self.chosen];
        let (sample, size) = option.sample(Chrome::Titled.area(session.terminal));
        let [picture, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        Board::still(&sample, theme).render(picture, buf);
        let mut words = format!("{} · {size}", option.name);
        if !self.settings.is_turn_by_turn && option.source != ArenaSource::Tour {
            let period = self.settings.speed.period(sample.arena());
            words = format!("{words} · {} ms a step", period.as_millis());
        }
        words
            .fg(theme.muted)
            .into_centered_line()
            .render(caption, buf);
    }

    fn start(&mut self, cx: &mut Context<Message>) -> Flow {
        self.loader = None;
        Flow::open(self.play(cx))
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        match button {
            Button::Arenas => {
                let load = arenas::own_loader(cx);
                self.loader = Some(cx.spawn(|job| job.send(Message::OwnArenas(load()))));
                Flow::Stay
            }
            Button::Record => files::open_record(cx.reply(Message::Record)),
        }
    }

    fn receive(&mut self, message: Message, cx: &mut Context<Message>) -> Flow {
        match message {
            Message::OwnArenas(own) => {
                for loaded in own {
                    match loaded {
                        Ok(option) => _ = self.offer(option),
                        Err(report) => cx.warn(format!("{report:#}")),
                    }
                }
                let picker = arenas::picker(&self.arenas, cx.area(), cx.reply(Message::Picked));
                return Flow::open(picker.starting_at(self.chosen));
            }
            Message::Picked(index) => match index.checked_sub(self.arenas.len()) {
                None => self.choose(Change::Arena(index)),
                Some(0) => {
                    let hint = "Width and height, each from 3 to 250";
                    let read = ArenaOption::of_size;
                    let reply = cx.reply(Message::Sized);
                    return Flow::open(Prompt::new("Arena size", hint, "30x15", read, reply));
                }
                Some(_) => return files::open_arena(cx.reply(Message::ArenaFile)),
            },
            Message::Sized(option) => self.add(option),
            Message::ArenaFile((path, arena)) => {
                arenas::remember(&path, cx);
                self.add(ArenaOption::of_file(&path, ArenaSource::Fixed(arena)));
            }
            Message::Record(game) => return Flow::open(self.replay(game)),
        }
        Flow::Stay
    }
}
