//! The set-up page that every game opens with: a form beside a preview.

use std::path::{Path, PathBuf};

use color_eyre::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Help, SetupLayout, prompt_keys};
use crate::shell::settings;
use crate::shell::widgets::{Field, FormEvent, FormMove, FormState, click, id_from_words};
use crate::shell::{
    Context, Event, Flow, Game, KeyTable, Remembered, Screen, Session, Worker, bind, centered,
    dropped_path,
};
use crate::text::{InputError, quote};

pub(crate) type ReadFile<Message> = fn(&Path) -> Result<Message>;

/// A game's part of its set-up page.
pub(crate) trait Setup: 'static {
    /// What its dialogs and workers answer.
    type Message: Send + 'static;
    /// What choosing an option does.
    type Change: Clone;
    type Button: Clone;
    /// What the page opens with next time. Its fields have the names of the form's ids.
    type Stored: Remembered + Clone + Send;

    /// Reads a file that is dropped on the page, on a worker. A game that takes pastes has none.
    const READ_DROPPED: Option<ReadFile<Self::Message>> = None;

    fn game(&self) -> &'static Game;

    /// The form as it stands: up to 11 rows fit 80×24 without scrolling. The user's
    /// defaults name options by their ids, and are applied in this order.
    fn fields(&self) -> Vec<Field<Self::Change, Self::Button>>;

    /// Takes up what was stored. What is no longer on offer is passed over.
    fn restore(&mut self, stored: Self::Stored);

    /// Writes down the choices that a later run can make again, and leaves the rest as they were.
    fn store(&self, stored: &mut Self::Stored);

    /// The page has come into view, and what is on disk may have changed.
    fn shown(&mut self, _session: &Session) {}

    fn choose(&mut self, change: Self::Change);

    fn press(&mut self, button: Self::Button, cx: &mut Context<Self::Message>) -> Flow;

    /// Draws what the game would start with; 80×24 leaves it 39×18.
    fn render_preview(&mut self, area: Rect, buf: &mut Buffer, session: &Session);

    /// Usually opens the game, which Esc then leaves for this page.
    fn start(&mut self, cx: &mut Context<Self::Message>) -> Flow;

    fn receive(&mut self, message: Self::Message, cx: &mut Context<Self::Message>) -> Flow;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Form(FormMove),
    Start,
    Rules,
    KeepAsDefaults,
}

#[rustfmt::skip]
pub(super) const KEYS: KeyTable<Action> = KeyTable::new("setup", &[
    bind(Action::Start, "start", "enter", "Start, or press the selected button").footer("start"),
    bind(Action::Form(FormMove::Select(-1)), "up", "up shift-tab", "Select a line").footer("select"),
    bind(Action::Form(FormMove::Select(1)), "down", "down tab", "Select a line").footer("select"),
    bind(Action::Form(FormMove::Cycle(-1)), "previous", "left", "Change it").footer("change"),
    bind(Action::Form(FormMove::Cycle(1)), "next", "right", "Change it").footer("change"),
    bind(Action::Form(FormMove::Press), "press", "space", "Change it, or press the button"),
    bind(Action::Rules, "rules", "r", "Read the rules").footer("rules"),
    bind(Action::KeepAsDefaults, "keep-as-defaults", "ctrl-d", "Always open with these choices"),
]);

const TYPING: KeyTable<Action> = prompt_keys!(Action::Form(FormMove::Press));

pub(crate) struct SetupPage<S: Setup> {
    /// For the command line to change, once the last choices have been recalled.
    pub(crate) setup: S,
    form: FormState,
    /// The form as it opened. Options that a flag or a dialog adds later cannot be defaults.
    initial_fields: Vec<Field<S::Change, S::Button>>,
    start_button: Rect,
    is_covered: bool,
    dropped_reader: Option<Worker>,
}

impl<S: Setup> SetupPage<S> {
    /// Opens on the user's defaults, else on the choices last started with, else on `setup`'s own.
    pub(crate) fn new(mut setup: S, session: &mut Session) -> Self {
        setup.restore(session.recall());
        if let Err(error) = apply_defaults(&mut setup, session) {
            session.warn(format!("settings.toml: {error}"));
        }
        Self {
            initial_fields: setup.fields(),
            setup,
            form: FormState::default(),
            start_button: Rect::ZERO,
            is_covered: false,
            dropped_reader: None,
        }
    }

    fn read_dropped(&mut self, path: PathBuf, cx: &mut Context<S::Message>) {
        self.dropped_reader = S::READ_DROPPED.map(|read| {
            cx.spawn(move |job| match read(&path) {
                Ok(message) => job.send(message),
                Err(report) => job.warn(&report),
            })
        });
    }

    /// The choices that a later run can make again.
    fn choices(&self) -> Vec<(String, String)> {
        let choice = |field: &Field<_, _>| {
            let id = &field.chosen()?.id;
            let initial = self
                .initial_fields
                .iter()
                .find(|initial| initial.id == field.id);
            initial
                .filter(|initial| initial.parse.is_none())
                .is_none_or(|initial| initial.options.iter().any(|option| option.id == *id))
                .then(|| (field.id.to_owned(), id.clone()))
        };
        self.setup.fields().iter().filter_map(choice).collect()
    }

    fn start(&mut self, cx: &mut Context<S::Message>) -> Flow {
        let mut stored: S::Stored = cx.recall();
        self.setup.store(&mut stored);
        cx.remember(move |last: &mut S::Stored| last.clone_from(&stored));
        self.setup.start(cx)
    }

    fn keep_as_defaults(&self, session: &mut Session) {
        let game = self.setup.game().id;
        let choices = self.choices();
        let kept = session.change_settings(move |document| {
            settings::set(document, &["defaults", game], None);
            for (field, value) in &choices {
                settings::set(document, &["defaults", game, field], Some(value.into()));
            }
        });
        match kept {
            Ok(()) => session.notify("This page will always open with these choices"),
            Err(report) => session.warn(format!("{report:#}")),
        }
    }
}

/// Applies `[defaults.GAME]`, and gives its first fault. Fields may come and go with the choices
/// above them, so the form is rebuilt after each.
fn apply_defaults<S: Setup>(setup: &mut S, session: &Session) -> Result<(), InputError> {
    let settings = &session.settings;
    let Some(defaults) = settings.defaults.get(setup.game().id) else {
        return Ok(());
    };
    let mut outcome = Ok(());
    let mut row: usize = 0;
    while let Some(field) = setup.fields().get(row) {
        row += 1;
        let Some((key, value)) = defaults.get_key_value(field.id) else {
            continue;
        };
        if let Some(change) = option_named(field, value) {
            setup.choose(change);
        } else {
            let mut ids: Vec<&str> = field.options.iter().map(|option| &*option.id).collect();
            ids.dedup();
            let cause = format!("found {}, expected one of {}", quote(value), ids.join(", "));
            outcome = outcome.and(Err(settings.error_at(key.span().start, &cause)));
        }
    }
    // The stored struct also knows the rows that the other choices hide.
    let every_choice = serde_json::to_value(S::Stored::default()).unwrap_or_default();
    let fields = setup.fields();
    for key in defaults.keys() {
        let id = key.get_ref();
        if every_choice.get(id).is_none() && fields.iter().all(|field| field.id != id) {
            let cause = format!("this page has no choice {}", quote(id));
            outcome = outcome.and(Err(settings.error_at(key.span().start, &cause)));
        }
    }
    outcome
}

/// People write an option's id or its label, in any case and with any punctuation.
fn option_named<Change: Clone, Button>(
    field: &Field<Change, Button>,
    words: &str,
) -> Option<Change> {
    if let Some(parse) = &field.parse {
        return parse(words).ok();
    }
    let wanted = id_from_words(words);
    let mut options = field.options.iter();
    let option = options.find(|option| {
        id_from_words(&option.id) == wanted || id_from_words(&option.label) == wanted
    });
    Some(option?.value.clone())
}

impl<S: Setup> Screen for SetupPage<S> {
    type Action = Action;
    type Message = S::Message;

    fn title(&self) -> String {
        self.setup.game().name.to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.form.is_typing() {
            &TYPING
        } else {
            &KEYS
        }
    }

    /// On a row that takes a name, `r` is its first letter.
    fn offers(&self, action: Action) -> bool {
        action != Action::Rules || !self.form.can_type(&self.setup.fields())
    }

    fn footer(&self, action: Action) -> Option<&'static str> {
        let fields = self.setup.fields();
        match action {
            Action::Start if self.form.is_on_button(&fields) => Some("open"),
            Action::Form(FormMove::Press) if !self.form.is_typing() => {
                self.form.can_type(&fields).then_some("type a name")
            }
            _ => None,
        }
    }

    fn back(&mut self, _: &mut Context<S::Message>) -> Flow {
        if self.form.cancel_typing() {
            Flow::Stay
        } else {
            Flow::Close
        }
    }

    fn update(&mut self, event: Event<Action, S::Message>, cx: &mut Context<S::Message>) -> Flow {
        let fields = self.setup.fields();
        let is_on_start =
            |place: Position| self.start_button.contains(place) && !self.form.is_typing();
        let change = match event {
            Event::Action(Action::Start) if self.form.is_on_button(&fields) => {
                self.form.handle_move(FormMove::Press, &fields)
            }
            Event::Action(Action::Start) => return self.start(cx),
            Event::Action(Action::Form(step)) => self.form.handle_move(step, &fields),
            Event::Action(Action::Rules) => return Flow::open(Help::on_rules(self.setup.game())),
            Event::Action(Action::KeepAsDefaults) => {
                self.keep_as_defaults(cx);
                None
            }
            Event::Typed(key) => self.form.handle_key(key, &fields),
            Event::Paste(text) => {
                if let Some(paste) = self.setup.game().paste {
                    return Flow::Open(paste(text));
                }
                match dropped_path(&text) {
                    Some(path) => self.read_dropped(path, cx),
                    None => self.form.paste(&text, &fields),
                }
                None
            }
            Event::Mouse(mouse) if click(mouse).is_some_and(is_on_start) => return self.start(cx),
            Event::Mouse(mouse) => self.form.handle_mouse(mouse, &fields),
            Event::Message(message) => {
                // A button's dialog has answered, and the next Enter should start the game.
                if self.is_covered {
                    self.form.select_first();
                }
                return self.setup.receive(message, cx);
            }
            Event::Shown | Event::Hidden => {
                self.is_covered = matches!(event, Event::Hidden);
                if !self.is_covered {
                    self.setup.shown(cx);
                }
                None
            }
            _ => None,
        };
        match change {
            Some(FormEvent::Chose(change)) => self.setup.choose(change),
            Some(FormEvent::Pressed(button)) => return self.setup.press(button, cx),
            None => {}
        }
        Flow::Stay
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let game = self.setup.game();
        let area = centered(area, 170, 46);
        let layout = SetupLayout {
            name: game.name,
            tagline: game.tagline,
            color: (game.color)(theme),
            form_width: if area.width > 112 { 44 } else { 36 },
            start_key: session.hint(&KEYS, &[Action::Start], ""),
            theme,
        };
        let places = layout.render(area, buf, &self.setup.fields(), &mut self.form);
        self.start_button = places.start_button;
        self.setup.render_preview(places.preview, buf, session);
    }

    fn cursor(&self) -> Option<Position> {
        self.form.cursor()
    }

    fn game(&self) -> Option<&'static Game> {
        Some(self.setup.game())
    }
}
