//! The page between a party's matches, which at the end becomes the champion's.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::next_match::NextMatch;
use super::podium::Podium;
use super::table::PartyTable;
use crate::menu::games::{records_of, result_page};
use crate::shell::pages::{Prompt, Question};
use crate::shell::widgets::centered;
use crate::shell::{Context, Event, Flow, Game, KeyTable, Page, Preview, Screen, Session, bind};
use crate::versus::party::{Format, Meeting, Party};
use crate::versus::{AnySide, BySide, Identity, Records, Series, history, people};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::menu) enum Action {
    Play,
    Join,
    Leave,
    End,
    LastMatch,
    PlayOn,
    NewParty,
}

#[rustfmt::skip]
pub(in crate::menu) const KEYS: KeyTable<Action> = KeyTable::new("party", &[
    bind(Action::Play, "play", "enter", "Play the next match").footer("play"),
    bind(Action::Join, "join", "j +", "Someone joins, or comes back").footer("join"),
    bind(Action::Leave, "leave", "l -", "Someone leaves").footer("leave"),
    bind(Action::End, "end", "e", "End the party now").footer("end"),
    bind(Action::LastMatch, "last-match", "r", "See the last match again").footer("last match"),
]);

/// Enter does nothing here, so that one press too many does not skip the page.
#[rustfmt::skip]
pub(in crate::menu) const OVER: KeyTable<Action> = KeyTable::new("party-over", &[
    bind(Action::PlayOn, "play-on", "p", "Play on, with the points so far").footer("play on"),
    bind(Action::NewParty, "new-party", "n", "Start another party").footer("new party"),
    bind(Action::LastMatch, "last-match", "r", "See the last match again").footer("last match"),
]);

pub(super) enum Message {
    Joined(Identity),
    Left(usize),
    Ended,
}

/// The next meeting, with what shows it.
struct Next {
    meeting: Meeting,
    records: &'static Records,
    picture: Box<dyn Preview>,
}

pub(super) struct PartyPage {
    party: Party,
    /// `None` once the party is over.
    next: Option<Next>,
    new_party: fn(&Session) -> Page,
}

impl PartyPage {
    pub(super) fn new(party: Party, new_party: fn(&Session) -> Page) -> Self {
        Self {
            party,
            next: None,
            new_party,
        }
    }

    fn find_next(&mut self) {
        let meeting = self.party.upcoming().into_iter().next();
        self.next = meeting.and_then(|meeting| {
            let records = records_of(&meeting.game)?;
            Some(Next {
                meeting,
                records,
                picture: (records.opening)(),
            })
        });
    }

    fn change(&mut self, session: &mut Session, change: impl FnOnce(&mut Party)) {
        change(&mut self.party);
        history::keep_party(&self.party, session);
        self.find_next();
    }

    fn play(&self, session: &mut Session) -> Flow {
        let Some(Next {
            meeting, records, ..
        }) = &self.next
        else {
            return Flow::Stay;
        };
        let players = meeting
            .seats
            .map(|guest| self.party.guests[guest].who.clone());
        let attempt = self.party.meeting_id(meeting).new_child();
        let series = Series::new(records, Identity::participants(&players)).in_match(Some(attempt));
        Flow::Open((records.resume)(series, session))
    }

    fn ask_who_joins(&self, cx: &mut Context<Message>) -> Flow {
        let party = self.party.clone();
        let known = people::known(cx);
        let parse = move |text: &str| {
            let who = Identity::typed(text, &known)?.ok_or("type a name")?;
            party.clone().join(who.clone())?;
            Ok(who)
        };
        let hint = "A name, or a level of the computer: easy, medium, hard or expert";
        Flow::open(Prompt::new(
            "Who joins?",
            hint,
            "",
            parse,
            cx.reply(Message::Joined),
        ))
    }

    fn ask_who_leaves(&self, cx: &mut Context<Message>) -> Flow {
        let present: Vec<usize> = self.party.present().collect();
        let names: Vec<String> = present.iter().map(|&it| self.party.name(it)).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let reply = cx.reply(move |answer: usize| Message::Left(present[answer]));
        let text = "They keep their points, and can come back.";
        Flow::open(Question::choose("Who leaves?", text, &names, reply))
    }

    fn ask_to_end(&self, cx: &mut Context<Message>) -> Flow {
        let text = if self.party.played.is_empty() {
            "Nobody has played yet, so nothing of it will be kept."
        } else {
            "Whoever leads now is the champion."
        };
        let reply = cx.reply(|()| Message::Ended);
        Flow::open(Question::confirm(
            "End the party?",
            text,
            ["Play on", "End it"],
            reply,
        ))
    }

    fn act(&mut self, action: Action, cx: &mut Context<Message>) -> Flow {
        match action {
            Action::Play => self.play(cx),
            Action::Join => self.ask_who_joins(cx),
            Action::Leave => self.ask_who_leaves(cx),
            Action::End => self.ask_to_end(cx),
            Action::LastMatch => match self.party.played.last() {
                Some(last) => Flow::Open(result_page(last.match_id.clone(), cx)),
                None => Flow::Stay,
            },
            Action::PlayOn => {
                self.change(cx, Party::play_on);
                Flow::Stay
            }
            Action::NewParty => Flow::Replace((self.new_party)(cx)),
        }
    }

    fn receive(&mut self, message: Message, session: &mut Session) -> Flow {
        match message {
            Message::Joined(who) => {
                if let Identity::Person(name) = &who {
                    people::note_known(name.clone(), session);
                }
                // The prompt has checked that they can.
                self.change(session, |party| _ = party.join(who));
            }
            Message::Left(guest) => self.change(session, |party| party.leave(guest)),
            Message::Ended if self.party.played.is_empty() => {
                history::remove_party(&self.party, session);
                return Flow::Replace((self.new_party)(session));
            }
            Message::Ended => self.change(session, Party::end),
        }
        Flow::Stay
    }

    fn last_result(&self) -> String {
        let Some(last) = self.party.played.last() else {
            return String::new();
        };
        let side = last.winner.unwrap_or(AnySide::First);
        let names = last.meeting.seats.map(|guest| self.party.name(guest));
        let verb = last.winner.map_or("drew with", |_| "beat");
        let score = format!("{} : {}", last.score[side], last.score[!side]);
        format!("{} {verb} {}, {score}", names[side], names[!side])
    }

    /// Who should get ready.
    fn after_next(&self) -> String {
        let party = &self.party;
        match party.format {
            Format::RoundRobin => match party.upcoming().get(1) {
                Some(meeting) => {
                    let BySide([one, other]) = meeting.seats.map(|guest| party.name(guest));
                    format!("Then {one} against {other}")
                }
                None => "The last match".to_owned(),
            },
            Format::WinnerStaysOn => {
                let goal = format!("{} wins take the cup", party.target());
                let upcoming = party.upcoming();
                let waits = |guest: &usize| !upcoming.iter().any(|it| it.seats.contains(guest));
                match party.queue().into_iter().find(waits) {
                    Some(guest) => {
                        format!("Then the winner against {} · {goal}", party.name(guest))
                    }
                    None => goal,
                }
            }
        }
    }
}

impl Screen for PartyPage {
    type Action = Action;
    type Message = Message;

    fn title(&self) -> String {
        "Party".to_owned()
    }

    fn keys(&self) -> &'static KeyTable<Action> {
        if self.next.is_some() { &KEYS } else { &OVER }
    }

    fn offers(&self, action: Action) -> bool {
        match action {
            Action::Leave => self.party.can_leave(),
            Action::LastMatch => !self.party.played.is_empty(),
            _ => true,
        }
    }

    fn update(&mut self, event: Event<Action, Message>, cx: &mut Context<Message>) -> Flow {
        match event {
            Event::Shown => {
                history::catch_up(&mut self.party, cx);
                self.find_next();
                cx.set_host(Some(super::ID));
                Flow::Stay
            }
            Event::Action(action) => self.act(action, cx),
            Event::Message(message) => self.receive(message, cx),
            _ => Flow::Stay,
        }
    }

    fn render(&mut self, area: Rect, buf: &mut Buffer, session: &Session) {
        let theme = &session.theme;
        let last_result = self.last_result();
        let after_next = self.after_next();
        let party = &self.party;
        let Some(next) = &mut self.next else {
            return Podium { party, theme }.render(area, buf);
        };
        let table = PartyTable { party, theme };
        let is_large = area.width >= 100 && area.height >= 2 * table.height() + 20;
        let (width, card_height, table_height) = if is_large {
            (110, 16, 2 * table.height())
        } else {
            (70, 7, table.height())
        };
        let whole = centered(area, width, card_height + table_height + 4);
        let [result, _, standings, _, card, then] = Layout::vertical([
            Constraint::Max(1),
            Constraint::Fill(1),
            Constraint::Length(table_height),
            Constraint::Fill(1),
            Constraint::Length(
                card_height
                    .min(whole.height.saturating_sub(table_height + 2))
                    .max(5),
            ),
            Constraint::Max(1),
        ])
        .areas(whole);
        Line::from(last_result).centered().render(result, buf);
        table.render(standings, buf);
        let next_match = NextMatch {
            party,
            meeting: &next.meeting,
            records: next.records,
            picture: next.picture.as_mut(),
            session,
        };
        next_match.render(card, buf);
        Line::from(after_next)
            .fg(theme.muted)
            .centered()
            .render(then, buf);
    }

    fn game(&self) -> Option<&'static Game> {
        self.next.as_ref().map(|next| next.records.game)
    }
}
