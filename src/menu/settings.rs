//! The settings page. Each change shows at once, and is saved at once.

use std::convert::Infallible;

use clap::ValueEnum;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::widgets::{StatefulWidget, Widget};
use toml_edit::Value;

use super::keys::KeysPage;
use super::names::NamesPage;
use super::sample::ThemeSample;
use crate::shell::keys::Keyboard;
use crate::shell::settings::{Settings, option_name};
use crate::shell::theme::{Depth, Palette};
use crate::shell::widgets::{Field, Form, FormEvent, FormMove, FormState, Prose, panel};
use crate::shell::{Context, Event, Flow, KeyTable, Screen, Session, bind, centered};
use crate::terminal::graphics::GraphicsMode;
use crate::text::printable;

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<FormMove> = KeyTable::new("settings", &[
    bind(FormMove::Select(-1), "up", "up shift-tab", "Select a line").footer("select"),
    bind(FormMove::Select(1), "down", "down tab", "Select a line").footer("select"),
    bind(FormMove::Cycle(-1), "previous", "left", "Change it").footer("change"),
    bind(FormMove::Cycle(1), "next", "right", "Change it").footer("change"),
    bind(FormMove::Press, "press", "enter space", "Change it, or open it").footer("open"),
]);

#[derive(Clone, Copy)]
enum Change {
    Theme(Palette),
    Colors(Depth),
    Graphics(GraphicsMode),
    Ascii(bool),
    LessMotion(bool),
    Keyboard(Keyboard),
}

#[derive(Clone, Copy)]
enum Button {
    Keys,
    Names,
    ForgetDefaults,
}

pub(super) struct SettingsPage {
    fields: Vec<Field<Change, Button>>,
    form: FormState,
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
            form: FormState::default(),
            file,
        }
    }
}

fn apply(change: Change, session: &mut Session) {
    // A choice made here outranks the flag that this run began with.
    let flags = &mut session.environment.flags;
    let (name, value): (&str, Value) = match change {
        Change::Theme(palette) => {
            flags.theme = None;
            ("theme", option_name(&palette).into())
        }
        Change::Ascii(is_on) => {
            flags.ascii = false;
            ("ascii", is_on.into())
        }
        Change::LessMotion(is_on) => {
            flags.less_motion = false;
            ("less-motion", is_on.into())
        }
        Change::Graphics(mode) => {
            flags.graphics = None;
            ("graphics", option_name(&mode).into())
        }
        Change::Colors(depth) => ("colors", option_name(&depth).into()),
        Change::Keyboard(keyboard) => ("keyboard", option_name(&keyboard).into()),
    };
    super::set_settings(session, vec![(vec![name], Some(value))]);
}

fn press(button: Button, session: &mut Session) -> Flow {
    match button {
        Button::Keys => Flow::open(KeysPage::new()),
        Button::Names => Flow::open(NamesPage::default()),
        Button::ForgetDefaults => {
            super::set_settings(session, vec![(vec!["defaults"], None)]);
            Flow::Stay
        }
    }
}

fn options<T: ValueEnum + 'static>() -> impl Iterator<Item = (String, T)> {
    let variants = T::value_variants().iter();
    variants.map(|variant| (option_name(variant), variant.clone()))
}

#[rustfmt::skip]
fn fields(session: &Session) -> Vec<Field<Change, Button>> {
    let settings = &session.settings;
    let theme = &session.theme;
    let palette = session.environment.flags.theme.unwrap_or(settings.palette);
    let graphics = session.environment.flags.graphics.unwrap_or(settings.graphics);
    let switch = |off, on| [(false, off, false), (true, on, true)];
    let mut fields = vec![
        Field::choice("theme", "Theme", options(), &palette, Change::Theme)
            .hint("Auto is light if the terminal says that it is, and else dark."),
        Field::choice("colors", "Colours", options(), &settings.depth, Change::Colors)
            .hint("Auto takes the terminal's word for it, and heeds NO_COLOR."),
        Field::choice("ascii", "Glyphs", switch("all", "ASCII only"), &theme.ascii, Change::Ascii)
            .hint("ASCII is for fonts without blocks or braille."),
        Field::choice("less-motion", "Motion", switch("full", "less"), &theme.less_motion, Change::LessMotion)
            .hint("With less, previews stand still and nothing slides or flashes."),
        Field::choice("keyboard", "Keyboard", options(), &settings.keymap.keyboard, Change::Keyboard)
            .hint("AZERTY and Dvorak keep WASD and its kin under the same fingers; vi adds hjkl."),
        Field::choice("graphics", "Graphics", options(), &graphics, Change::Graphics)
            .hint("Auto draws Life in real pixels if the terminal says that it can."),
        Field::button("Change keys…", Button::Keys).hint("Choose the keys that steer in Tron and slide in Gangsters."),
        Field::button("Names…", Button::Names).hint("Rename or remove the people who have played."),
    ];
    if !settings.defaults.is_empty() {
        let hint = "Set-up pages will open on the last choices again, not on those kept as defaults.";
        fields.push(Field::button("Forget the set-up defaults", Button::ForgetDefaults).hint(hint));
    }
    fields
}

impl Screen for SettingsPage {
    type Action = FormMove;
    type Message = Infallible;

    fn title(&self) -> String {
        "Settings".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<FormMove> {
        &KEYS
    }

    fn update(&mut self, event: Event<FormMove, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        let happened = match event {
            Event::Action(step) => self.form.handle_move(step, &self.fields),
            Event::Mouse(mouse) => self.form.handle_mouse(mouse, &self.fields),
            _ => None,
        };
        let mut flow = Flow::Stay;
        match happened {
            Some(FormEvent::Chose(change)) => apply(change, cx),
            Some(FormEvent::Pressed(button)) => flow = press(button, cx),
            None => {}
        }
        self.fields = fields(cx);
        flow
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let area = centered(area, 90, 20).inner(Margin::new(1, 1));
        let [body, file] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)])
            .spacing(1)
            .areas(area);
        let [form, sample] = Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)])
            .spacing(1)
            .areas(body);
        Form::new(&self.fields, theme).render(form.inner(Margin::new(0, 1)), buf, &mut self.form);
        let block = panel("", theme);
        let inside = block.inner(sample);
        block.render(sample, buf);
        ThemeSample(theme).render(inside, buf);
        Prose::new(self.file.as_str().fg(theme.muted)).render(file.inner(Margin::new(2, 0)), buf);
    }
}
