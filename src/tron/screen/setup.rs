//! The set-up page: who rides, where, and how.

use color_eyre::Result;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;

use super::board::{self, Scene};
use super::illustrations::Still;
use super::play::Play;
use super::replay::Replay;
use super::settings::{PlaySettings, Speed};
use super::steering::Steering;
use super::{files, hud};
use crate::console::Source;
use crate::rng;
use crate::shell::pages::{Item, Picker, Prompt, Setup};
use crate::shell::{self, Canvas, Context, Flow, Frame, widgets};
use crate::text;
use crate::tron::catalog::{ArenaChoice, ArenaSource, BUILT_IN};
use crate::tron::{Arena, Game, Player};
use crate::versus::{BySide, Level, Seat};

const MATCH_LENGTHS: [u32; 5] = [1, 2, 3, 5, 10];
const MODES: [(&str, bool); 2] = [("real time", false), ("turn by turn", true)];
const STEERINGS: [(&str, Steering); 2] = [
    ("compass", Steering::Compass),
    ("left and right", Steering::Relative),
];

/// The most characters that the form shows of an arena's name.
const NAME_CHARS: usize = 20;

pub(super) enum Message {
    Picked(usize),
    Added(ArenaOption),
    Opened(Game),
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Seat(Player, Seat),
    Arena(usize),
    TurnByTurn(bool),
    Speed(Speed),
    Steering(Steering),
    FirstTo(u32),
}

#[derive(Clone, Copy)]
pub(super) enum Button {
    Browse,
    Size,
    File,
    Record,
}

type Field = widgets::Field<Change, Button>;

/// An arena on offer.
#[derive(Clone)]
pub(super) struct ArenaOption {
    name: String,
    about: &'static str,
    arena: ArenaSource,
}

impl ArenaOption {
    pub(super) fn load(choice: &ArenaChoice) -> Result<Self> {
        let arena = choice.load()?;
        let about = match choice {
            ArenaChoice::BuiltIn(built_in) => built_in.about,
            ArenaChoice::Empty(_) => "Empty, in a size of your own",
            ArenaChoice::Random(_) => "New walls every round, fair to both",
            ArenaChoice::Fit => "Empty, and as large as the terminal",
            ArenaChoice::File(Source::File(path)) => {
                return Ok(Self::of_file(&text::file_name(path), arena));
            }
            ArenaChoice::File(Source::Stdin) => return Ok(Self::of_file("piped", arena)),
        };
        let name = choice.to_string();
        Ok(Self { name, about, arena })
    }

    fn of_file(name: &str, arena: ArenaSource) -> Self {
        let name = name.chars().take(NAME_CHARS).collect();
        Self {
            name,
            about: "From your file",
            arena,
        }
    }

    /// What it may look like in a terminal that leaves the game `screen`.
    fn sample(&self, screen: Rect) -> Game {
        let [_, board, _] = hud::layout(screen);
        Game::new(self.arena.arena(board::room(board), &mut rng::seeded(1)))
    }
}

pub(super) struct TronSetup {
    pub(super) settings: PlaySettings,
    /// The seats on offer: people, levels, and any bot that the command line named.
    riders: Vec<Seat>,
    arenas: Vec<ArenaOption>,
    option: usize,
}

impl TronSetup {
    pub(super) fn new() -> Self {
        let mut arenas: Vec<_> = BUILT_IN.iter().copied().map(ArenaChoice::BuiltIn).collect();
        arenas.splice(1..1, [ArenaChoice::Fit, ArenaChoice::Random(None)]);

        Self {
            settings: PlaySettings::default(),
            riders: [Seat::Human]
                .into_iter()
                .chain(Level::ALL.map(Seat::Computer))
                .collect(),
            arenas: arenas.iter().flat_map(ArenaOption::load).collect(),
            option: 0,
        }
    }

    pub(super) fn seat(&mut self, seats: [Seat; 2]) {
        for seat in &seats {
            if !self.riders.contains(seat) {
                self.riders.push(*seat);
            }
        }
        self.settings.seats = BySide(seats);
    }

    /// Offers an arena, unless it is on offer already, and chooses it.
    pub(super) fn add(&mut self, option: ArenaOption) {
        let is_same =
            |known: &ArenaOption| known.name == option.name && known.arena == option.arena;
        let index = self.arenas.iter().position(is_same).unwrap_or_else(|| {
            self.arenas.push(option);
            self.arenas.len() - 1
        });
        self.go_to(index);
    }

    fn go_to(&mut self, option: usize) {
        self.option = option;
        self.settings.arena = self.arenas[option].arena.clone();
    }

    fn seat_field(&self, player: Player, id: &'static str, label: &'static str) -> Field {
        let seat = &self.settings.seats[player];
        let hint = match seat {
            Seat::Human => "A person at the keyboard. Change it to ride against the computer.",
            Seat::Computer(Level::Easy) => "Dodges what is right before it, and plans nothing.",
            Seat::Computer(Level::Medium) => "Goes for open ground, but can be cut off.",
            Seat::Computer(Level::Hard) => "Looks a few steps ahead, and cuts you off.",
            Seat::Computer(Level::Expert) => "Thinks as far as the time allows. A draw is a feat.",
            Seat::Bot(_) => &seat.to_string(),
        };
        let options = self.riders.iter().map(|&seat| (seat.name(), seat));
        Field::choice(id, label, options, seat, |seat| Change::Seat(player, seat)).hint(hint)
    }

    fn browse(&self, cx: &Context<Message>) -> Flow {
        let samples: Vec<Game> = self
            .arenas
            .iter()
            .map(|option| option.sample(cx.area()))
            .collect();
        let items = self
            .arenas
            .iter()
            .zip(&samples)
            .map(|(option, sample)| Item {
                name: option.name.clone(),
                tag: size(&option.arena, sample.arena()),
                about: option.about.to_owned(),
            });
        let picker = Picker::new(
            "Arenas",
            items.collect(),
            move |index| Box::new(Still(samples[index].clone())),
            cx.reply(Message::Picked),
        );
        Flow::open(picker.starting_at(self.option))
    }
}

fn size(source: &ArenaSource, sample: &Arena) -> String {
    match source {
        ArenaSource::Random(None) => "any size".to_owned(),
        _ => format!("{}×{}", sample.width(), sample.height()),
    }
}

fn empty_arena(size: &str) -> Result<ArenaOption, String> {
    let (width, height) =
        text::dimensions(size).ok_or("expected a width and a height, as in 30x15")?;
    let arena = Arena::empty(width, height).map_err(|error| error.to_string())?;
    ArenaOption::load(&ArenaChoice::Empty(arena)).map_err(|error| error.to_string())
}

impl Setup for TronSetup {
    type Message = Message;
    type Change = Change;
    type Button = Button;

    fn game(&self) -> &'static shell::Game {
        &super::GAME
    }

    fn fields(&self) -> Vec<Field> {
        let settings = &self.settings;
        let arenas = self.arenas.iter().map(|option| &option.name).zip(0..);
        let speeds = Speed::ALL.map(|speed| (speed.name(), speed));
        let lengths = MATCH_LENGTHS.map(|wins| (format!("first to {wins}"), wins));
        let steering_hint = match settings.steering {
            Steering::Compass => "Each key is a direction on the screen.",
            Steering::Relative => "Left and right turn the rider, as the rider sees them.",
        };
        vec![
            self.seat_field(Player::One, "p1", "Player 1"),
            self.seat_field(Player::Two, "p2", "Player 2"),
            Field::choice("arena", "Arena", arenas, &self.option, Change::Arena)
                .hint(self.arenas[self.option].about),
            Field::choice(
                "mode",
                "Mode",
                MODES,
                &settings.is_turn_by_turn,
                Change::TurnByTurn,
            )
            .hint("Turn by turn there is no clock: each picks in secret, then both move."),
            Field::choice("speed", "Speed", speeds, &settings.speed, Change::Speed)
                .hint("Small arenas are ridden more slowly at every speed."),
            Field::choice(
                "steering",
                "Steering",
                STEERINGS,
                &settings.steering,
                Change::Steering,
            )
            .hint(steering_hint),
            Field::choice(
                "match",
                "Match",
                lengths,
                &settings.first_to,
                Change::FirstTo,
            )
            .hint("How many rounds win the match. Draws do not count."),
            Field::button("Browse the arenas…", Button::Browse),
            Field::button("Arena of another size…", Button::Size)
                .hint("Empty, from 3×3 to 250×250."),
            Field::button("Arena from a file…", Button::File)
                .hint("A drawing with # for walls, and 1 and 2 for the starts."),
            Field::button("Replay a record…", Button::Record)
                .hint("A round that was saved, or written for --batch."),
        ]
    }

    fn choose(&mut self, change: Change) {
        match change {
            Change::Seat(player, seat) => self.settings.seats[player] = seat,
            Change::Arena(option) => self.go_to(option),
            Change::TurnByTurn(is_on) => self.settings.is_turn_by_turn = is_on,
            Change::Speed(speed) => self.settings.speed = speed,
            Change::Steering(steering) => self.settings.steering = steering,
            Change::FirstTo(wins) => self.settings.first_to = wins,
        }
    }

    fn preview(&mut self, canvas: &mut Canvas, area: Rect) {
        let option = &self.arenas[self.option];
        let sample = option.sample(Frame::Titled.area(canvas.area().as_size()));
        let [picture, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        Scene::still(&sample).draw_whole(canvas, picture);
        let mut words = format!("{} · {}", option.name, size(&option.arena, sample.arena()));
        if !self.settings.is_turn_by_turn {
            let period = self.settings.speed.period(sample.arena());
            words = format!("{words} · {} ms a step", period.as_millis());
        }
        canvas.render(words.fg(canvas.theme.muted).into_centered_line(), caption);
    }

    fn start(&mut self, _cx: &mut Context<Message>) -> Flow {
        Flow::open(Play::new(self.settings.clone()))
    }

    fn press(&mut self, button: Button, cx: &mut Context<Message>) -> Flow {
        match button {
            Button::Browse => self.browse(cx),
            Button::Size => {
                let hint = "Width and height, each from 3 to 250";
                Flow::open(Prompt::new(
                    "Arena size",
                    hint,
                    "30x15",
                    empty_arena,
                    cx.reply(Message::Added),
                ))
            }
            Button::File => files::open_arena(cx.reply(|(name, arena): (String, Arena)| {
                Message::Added(ArenaOption::of_file(&name, ArenaSource::Fixed(arena)))
            })),
            Button::Record => files::open_record(cx.reply(Message::Opened)),
        }
    }

    fn receive(&mut self, message: Message, _cx: &mut Context<Message>) -> Flow {
        match message {
            Message::Picked(option) => self.go_to(option),
            Message::Added(option) => self.add(option),
            Message::Opened(game) => {
                let settings = self.settings.clone();
                return Flow::open(Replay::of_record(game, settings, Play::practice));
            }
        }
        Flow::Stay
    }
}
