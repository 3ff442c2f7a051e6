//! The guest list of a new party, its games and its format.

use std::convert::Infallible;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use serde::{Deserialize, Serialize};

use super::podium::Trophy;
use crate::menu::games::{RECORDS, game_label};
use crate::shell::pages::{SetupLayout, prompt_keys};
use crate::shell::widgets::{Field, FormEvent, FormMove, FormState, centered, click};
use crate::shell::{
    Context, Event, Flow, KeyTable, Page, Remembered, Screen, Session, Theme, bind,
};
use crate::versus::party::{FEWEST_GUESTS, Format, MOST_GUESTS, Party};
use crate::versus::result::Id;
use crate::versus::{BySide, Identity, Level, history, people};

#[rustfmt::skip]
const LABELS: [&str; MOST_GUESTS] =
    ["Guest 1", "Guest 2", "Guest 3", "Guest 4", "Guest 5", "Guest 6", "Guest 7", "Guest 8"];
const FORMATS: [(&str, Format); 2] = [
    ("everyone plays everyone", Format::RoundRobin),
    ("winner stays on", Format::WinnerStaysOn),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::menu) enum Action {
    Form(FormMove),
    Start,
    Clear,
}

#[rustfmt::skip]
pub(in crate::menu) const KEYS: KeyTable<Action> = KeyTable::new("party-setup", &[
    bind(Action::Start, "start", "enter", "Start the party").footer("start"),
    bind(Action::Form(FormMove::Select(-1)), "up", "up shift-tab", "Select a line").footer("select"),
    bind(Action::Form(FormMove::Select(1)), "down", "down tab", "Select a line").footer("select"),
    bind(Action::Form(FormMove::Cycle(-1)), "previous", "left", "Change it").footer("change"),
    bind(Action::Form(FormMove::Cycle(1)), "next", "right", "Change it").footer("change"),
    bind(Action::Clear, "clear", "delete backspace", "Take a guest off the list").footer("remove"),
]).typing();

const TYPING: KeyTable<Action> = prompt_keys!(Action::Form(FormMove::Press));

/// The choices that a party last started with. Its people are among the names that all games share.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LastSetup {
    levels: Vec<Level>,
    /// `None` is all of them, in turn.
    game: Option<String>,
    format: Format,
}

impl Remembered for LastSetup {
    const PATH: &[&str] = &["party-setup"];
}

#[derive(Clone)]
enum Change {
    Guest(usize, Option<Identity>),
    Game(Option<String>),
    Format(Format),
}

type Fields = Vec<Field<Change, Infallible>>;

pub(super) struct PartySetup {
    guests: [Option<Identity>; MOST_GUESTS],
    game: Option<String>,
    format: Format,
    known: Vec<String>,
    form: FormState,
    start_button: Rect,
    open_party: fn(Party) -> Page,
}

impl PartySetup {
    pub(super) fn new(session: &Session, open_party: fn(Party) -> Page) -> Self {
        let last: LastSetup = session.recall();
        let people = people::party(session).into_iter().map(Identity::Person);
        let mut guests = people.chain(last.levels.into_iter().map(Identity::Computer));
        Self {
            guests: std::array::from_fn(|_| guests.next()),
            game: (last.game).filter(|id| RECORDS.iter().any(|records| records.game.id == id)),
            format: last.format,
            known: people::known(session),
            form: FormState::default(),
            start_button: Rect::ZERO,
            open_party,
        }
    }

    /// One more than the guests take, so that there is a line to type on.
    fn guest_rows(&self) -> usize {
        let last = self.guests.iter().rposition(Option::is_some);
        last.map_or(0, |row| row + 2)
            .clamp(FEWEST_GUESTS, MOST_GUESTS)
    }

    fn guest_field(&self, row: usize) -> Field<Change, Infallible> {
        let mut others = self.guests.clone();
        others[row] = None;
        let others: Vec<String> = others.iter().flatten().map(Identity::name).collect();
        let is_free =
            move |who: &Identity| !others.iter().any(|it| people::is_same(it, &who.name()));

        let people = self.known.iter().cloned().map(Identity::Person);
        let mut offered: Vec<Identity> = people.chain(Level::ALL.map(Identity::Computer)).collect();
        offered.retain(&is_free);
        if let Some(typed) = self.guests[row]
            .as_ref()
            .filter(|who| !offered.contains(who))
        {
            offered.insert(0, typed.clone());
        }
        let guests = offered.into_iter().map(|who| (who.name(), Some(who)));
        let options = std::iter::once((String::new(), None)).chain(guests);
        let change = move |who: Option<Identity>| Change::Guest(row, who);
        let known = self.known.clone();
        let parse = move |text: &str| match Identity::typed(text, &known)? {
            Some(who) if !is_free(&who) => Err(format!("{} is on the list already", who.name())),
            who => Ok(change(who)),
        };
        Field::choice("", LABELS[row], options, &self.guests[row], change)
            .typed(parse)
            .hint("Type a name, or step to a friend or to a level of the computer.")
    }

    fn fields(&self) -> Fields {
        let mut fields: Fields = (0..self.guest_rows())
            .map(|row| self.guest_field(row))
            .collect();
        let each = RECORDS
            .iter()
            .map(|records| (records.game.name, Some(records.game.id.to_owned())));
        let games = std::iter::once(("both in turn", None)).chain(each);
        let format_hint = match self.format {
            Format::RoundRobin => "Each pair meets once, and the most wins make the champion.",
            Format::WinnerStaysOn => "The loser goes to the back of the queue.",
        };
        fields.extend([
            Field::choice("", "Game", games, &self.game, Change::Game)
                .hint("Short matches, on ground that is fair to both."),
            Field::choice("", "Format", FORMATS, &self.format, Change::Format).hint(format_hint),
        ]);
        fields
    }

    fn choose(&mut self, change: Change) {
        match change {
            Change::Guest(row, who) => self.guests[row] = who,
            Change::Game(game) => self.game = game,
            Change::Format(format) => self.format = format,
        }
    }

    /// The party that would start now, or what it lacks.
    fn party(&self, session: &Session) -> Result<Party, String> {
        let guests: Vec<Identity> = self.guests.iter().flatten().cloned().collect();
        if guests.len() < FEWEST_GUESTS {
            return Err(format!(
                "A party is for {FEWEST_GUESTS} to {MOST_GUESTS}. Type their names."
            ));
        }
        if !guests.iter().any(Identity::is_person) {
            return Err("A party needs a person, too.".to_owned());
        }
        let games: Vec<String> = match &self.game {
            Some(game) => vec![game.clone()],
            None => RECORDS.iter().map(|it| it.game.id.to_owned()).collect(),
        };
        let time = session.time().timestamp();
        Ok(Party::new(
            Id::of_party(session),
            time,
            self.format,
            games,
            guests,
        ))
    }

    fn start(&self, session: &mut Session) -> Flow {
        let party = match self.party(session) {
            Ok(party) => party,
            Err(lack) => {
                session.notify(lack);
                return Flow::Stay;
            }
        };
        let mut last = LastSetup {
            levels: Vec::new(),
            game: self.game.clone(),
            format: self.format,
        };
        let mut names: Vec<String> = Vec::new();
        for guest in &party.guests {
            match &guest.who {
                Identity::Person(name) => names.push(name.clone()),
                Identity::Computer(level) => last.levels.push(*level),
                Identity::Bot => {}
            }
        }
        people::note_party(names, session);
        session.remember(move |stored: &mut LastSetup| stored.clone_from(&last));
        history::keep_party(&party, session);
        Flow::Replace((self.open_party)(party))
    }
}

impl Screen for PartySetup {
    type Action = Action;
    type Message = Infallible;

    fn title(&self) -> String {
        "Party".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.form.is_typing() {
            &TYPING
        } else {
            &KEYS
        }
    }

    fn offers(&self, action: Action) -> bool {
        let row = self.form.selected();
        action != Action::Clear || row < self.guest_rows() && self.guests[row].is_some()
    }

    fn update(&mut self, event: Event<Action, Infallible>, cx: &mut Context<Infallible>) -> Flow {
        let fields = self.fields();
        let is_on_start =
            |place: Position| self.start_button.contains(place) && !self.form.is_typing();
        let is_name_accepted = matches!(event, Event::Action(Action::Form(FormMove::Press)));
        let happened = match event {
            Event::Action(Action::Start) => return self.start(cx),
            Event::Action(Action::Form(step)) => self.form.handle_move(step, &fields),
            Event::Action(Action::Clear) => {
                Some(FormEvent::Chose(Change::Guest(self.form.selected(), None)))
            }
            Event::Shown => {
                cx.set_host(Some(super::ID));
                None
            }
            Event::Typed(key) => self.form.handle_key(key, &fields),
            Event::Paste(text) => {
                self.form.paste(&text, &fields);
                None
            }
            Event::Mouse(mouse) if click(mouse).is_some_and(is_on_start) => return self.start(cx),
            Event::Mouse(mouse) => self.form.handle_mouse(mouse, &fields),
            _ => None,
        };
        if let Some(FormEvent::Chose(change)) = happened {
            self.choose(change);
            if is_name_accepted {
                self.form.handle_move(FormMove::Select(1), &self.fields());
            }
        }
        Flow::Stay
    }

    fn back(&mut self, _: &mut Context<Infallible>) -> Flow {
        if self.form.cancel_typing() {
            Flow::Stay
        } else {
            Flow::Close
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let layout = SetupLayout {
            name: "Party",
            tagline: "For a whole room",
            color: theme.violet,
            form_width: 40,
            start_key: session.hint(&KEYS, &[Action::Start], ""),
            theme,
        };
        let fields = self.fields();
        let places = layout.render(centered(area, 110, 32), buf, &fields, &mut self.form);
        self.start_button = places.start_button;
        let party = self.party(session);
        Programme { party, theme }.render(places.preview.inner(Margin::new(1, 0)), buf);
    }

    fn cursor(&self) -> Option<Position> {
        self.form.cursor()
    }
}

/// The order of play, or what the party still lacks.
struct Programme<'a> {
    party: Result<Party, String>,
    theme: &'a Theme,
}

impl Widget for Programme<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = self.theme;
        let party = match self.party {
            Ok(party) => party,
            Err(lack) => return Trophy::new(&lack, theme).render(area, buf),
        };
        let meetings = party.upcoming();
        let mut lines: Vec<Line> = Vec::new();
        for meeting in &meetings {
            let BySide([first, second]) = meeting.seats.map(|it| party.guests[it].who.short_name());
            lines.push(
                game_label(&meeting.game, 10, theme)
                    + Span::raw(first)
                    + " – ".fg(theme.muted)
                    + Span::raw(second),
            );
        }
        let heading = match party.format {
            Format::RoundRobin => format!("{} matches", meetings.len()),
            Format::WinnerStaysOn => {
                for guest in party.queue().into_iter().skip(2) {
                    let name = party.guests[guest].who.short_name();
                    lines.push("then      ".fg(theme.muted) + Span::raw(name));
                }
                format!("First to {} wins", party.target())
            }
        };
        let room = usize::from(area.height.saturating_sub(2));
        if lines.len() > room {
            let hidden = lines.split_off(room.saturating_sub(1)).len();
            lines.push(format!("and {hidden} more").fg(theme.muted).into());
        }
        lines.splice(..0, [heading.bold().into(), Line::default()]);
        let text = Text::from(lines);
        let place = centered(area, text.width() as u16, text.height() as u16);
        text.render(place, buf);
    }
}
