//! The settings page. Each change shows at once, and is saved at once.

use clap::ValueEnum;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use toml_edit::{DocumentMut, Value};

use super::keys::KeysPage;
use crate::shell::pages::Prompt;
use crate::shell::settings::{Settings, check_name, option_names, set};
use crate::shell::widgets::{Field, Form, FormEvent, Move};
use crate::shell::{Canvas, Context, Event, Flow, KeyTable, Screen, Session, bind, centered};
use crate::text::printable;

pub(super) const KEYS: KeyTable<Move> = KeyTable::new(
    "settings",
    &[
        bind(Move::Up, "up", "up shift-tab", "Select a line").footer("select"),
        bind(Move::Down, "down", "down tab", "Select a line").footer("select"),
        bind(Move::Previous, "previous", "left", "Change it").footer("change"),
        bind(Move::Next, "next", "right", "Change it").footer("change"),
        bind(Move::Press, "press", "enter space", "Change it, or open it").footer("open"),
    ],
);

/// Makes a change to the settings, unless the result would be refused when next read.
pub(super) fn change(session: &mut Session, edit: impl Fn(&mut DocumentMut) + Send + 'static) {
    let outcome = match session
        .settings
        .changed(&edit)
        .and_then(|changed| super::check(&changed))
    {
        Ok(()) => session.change_settings(edit),
        Err(error) => return session.warn(error.cause()),
    };
    if let Err(report) = outcome {
        session.warn(format!("{report:#}"));
    }
}

/// A player's seat, as the file calls it, and their new name.
pub(super) struct Named(&'static str, String);

pub(super) struct SettingsPage {
    fields: Vec<Field>,
    form: Form,
    file: String,
}

impl SettingsPage {
    pub(super) fn new(session: &Session) -> Self {
        let path = session.store.as_ref().map(Settings::path);
        let file = path.map_or_else(
            || "Not saved, for want of a home folder".to_owned(),
            |path| format!("Kept in {}", printable(&path.to_string_lossy())),
        );
        Self {
            fields: fields(session),
            form: Form::default(),
            file,
        }
    }

    fn choose(&self, id: &'static str, option: usize, session: &mut Session) {
        let Some(field) = self.fields.iter().find(|field| field.id == id) else {
            return;
        };
        // A choice made here outranks the flag that this run began with.
        let flags = &mut session.surroundings.flags;
        match id {
            "theme" => flags.theme = None,
            "ascii" => flags.ascii = false,
            "less-motion" => flags.less_motion = false,
            _ => {}
        }
        let value: Value = match id {
            "ascii" | "less-motion" => (option == 1).into(),
            _ => field.options[option].as_str().into(),
        };
        change(session, move |document| {
            set(document, &[id], Some(value.clone()));
        });
    }
}

fn press(button: &'static str, cx: &mut Context<Named>) -> Flow {
    match button {
        "keys" => Flow::open(KeysPage::new()),
        "defaults" => {
            change(cx, |document| set(document, &["defaults"], None));
            Flow::Stay
        }
        seat => {
            let name = cx
                .player_name(usize::from(seat == "second"))
                .unwrap_or_default();
            let reply = cx.reply(move |name| Named(seat, name));
            let hint = "Leave it empty to go by the game's own name for this seat.";
            Flow::open(Prompt::new(
                &format!("The {seat} player's name"),
                hint,
                name,
                check_name,
                reply,
            ))
        }
    }
}

fn one_of<T: ValueEnum + PartialEq>(id: &'static str, label: &'static str, chosen: &T) -> Field {
    let index = T::value_variants()
        .iter()
        .position(|variant| variant == chosen);
    Field::choice(id, label, option_names::<T>(), index.unwrap_or(0))
}

fn fields(session: &Session) -> Vec<Field> {
    let (settings, theme) = (&session.settings, &session.theme);
    let name = |seat: usize| session.player_name(seat).unwrap_or("(no name)");
    let mut fields = vec![
        one_of(
            "theme",
            "Theme",
            &session.surroundings.flags.theme.unwrap_or(settings.palette),
        )
        .hint("Auto is light if the terminal says that it is, and else dark."),
        one_of("colors", "Colours", &settings.depth)
            .hint("Auto takes the terminal's word for it, and heeds NO_COLOR."),
        Field::choice("ascii", "Glyphs", ["all", "ASCII only"], theme.ascii.into())
            .hint("ASCII is for fonts without blocks or braille."),
        Field::choice(
            "less-motion",
            "Motion",
            ["full", "less"],
            theme.less_motion.into(),
        )
        .hint("With less, previews stand still and nothing slides or flashes."),
        Field::button("first", "Player 1")
            .note(name(0))
            .hint("Shown in games and in the scores."),
        Field::button("second", "Player 2")
            .note(name(1))
            .hint("Shown in games and in the scores."),
        one_of("keyboard", "Keyboard", &settings.keymap.keyboard)
            .hint("AZERTY and Dvorak keep WASD and its kin under the same fingers; vi adds hjkl."),
        Field::button("keys", "Change keys…").hint("Give any action on any screen another key."),
    ];
    if !settings.defaults.is_empty() {
        let hint =
            "Set-up pages will open on the last choices again, not on those kept as defaults.";
        fields.push(Field::button("defaults", "Forget the set-up defaults").hint(hint));
    }
    fields
}

/// A little of everything that the theme colours.
pub(super) fn draw_sample(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let fading = (0..22).map(|step| "█".fg(theme.fade(theme.violet, step as f32 / 22.0)));
    let lines: Vec<Line> = vec![
        "━━━━━━━▶".fg(theme.cyan) + "      ".into() + "◀═══════".fg(theme.orange),
        Line::default(),
        "▲ ▲ ▲".fg(theme.red) + "     ◆      ".fg(theme.gold) + "● ● ●".fg(theme.green),
        Line::default(),
        fading.collect(),
        Line::default(),
        Span::styled("selected", theme.selected())
            + " text ".into()
            + "muted ".fg(theme.muted)
            + "!".fg(theme.warning)
            + "!".fg(theme.danger),
    ];
    let height = lines.len() as u16;
    canvas.text(lines, centered(area, 22, height));
}

impl Screen for SettingsPage {
    type Action = Move;
    type Message = Named;

    fn title(&self) -> String {
        "Settings".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Move> {
        &KEYS
    }

    fn update(&mut self, event: Event<Move, Named>, cx: &mut Context<Named>) -> Flow {
        let happened = match event {
            Event::Action(step) => self.form.take_move(step, &self.fields),
            Event::Mouse(mouse) => self.form.take_mouse(mouse, &self.fields),
            Event::Message(Named(seat, name)) => {
                change(cx, move |document| {
                    set(document, &["names", seat], Some(name.as_str().into()));
                });
                None
            }
            _ => None,
        };
        let mut flow = Flow::Stay;
        match happened {
            Some(FormEvent::Chose(field, option)) => self.choose(field, option, cx),
            Some(FormEvent::Pressed(button)) => flow = press(button, cx),
            None => {}
        }
        self.fields = fields(cx);
        flow
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = centered(area, 90, 20).inner(Margin::new(1, 1));
        let [body, file] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)])
            .spacing(1)
            .areas(area);
        let [form, sample] = Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)])
            .spacing(1)
            .areas(body);
        self.form
            .draw(canvas, form.inner(Margin::new(0, 1)), &self.fields);
        let inside = canvas.panel(sample, "");
        draw_sample(canvas, inside);
        canvas.prose(
            self.file.as_str().fg(canvas.theme.muted),
            file.inner(Margin::new(2, 0)),
        );
    }
}
