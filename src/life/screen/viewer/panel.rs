//! The figures beside the board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::Playback;
use crate::life::engine::cycle::Cycle;
use crate::life::picture::View;
use crate::life::rules::{Object, Topology};
use crate::life::screen::editor::{CursorMode, Editor};
use crate::life::screen::graph::{PopulationChart, brief};
use crate::life::screen::keys::{
    Action, BoardAction, DRAWING, ListAction, Time, Tool, ViewAction, WATCHING,
};
use crate::life::screen::objects::Identity;
use crate::life::screen::pace::Motion;
use crate::shell::widgets::panel;
use crate::shell::{Session, Theme};
use crate::text::grouped;

/// The board's area, and the panel's beside it or else the status line's over its last row.
pub(super) fn split(area: Rect, shows_panel: bool) -> (Rect, Rect) {
    if !shows_panel {
        return (area, area.rows().next_back().unwrap_or_default());
    }
    let width = if area.width >= 140 { 30 } else { 24 };
    Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)])
        .areas(area)
        .into()
}

pub(super) struct Panel<'a> {
    pub(super) title: &'a str,
    pub(super) playback: &'a Playback,
    pub(super) view: &'a View,
    pub(super) editor: Option<&'a Editor>,
    /// The object under the cursor or the mouse.
    pub(super) pointed: Option<&'a Object>,
    pub(super) session: &'a Session,
}

impl Widget for Panel<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let theme = &self.session.theme;
        panel(&shortened(self.title, area.width - 5), theme).render(area, buf);
        let inside = area.inner(Margin::new(2, 1));
        let figure = |label: &str, value: String| labelled(theme, label, &value, inside.width);
        let [generation, population] = counts(self.playback);
        let figures = vec![
            state(self.playback, self.editor.is_some(), theme),
            figure("Generation", generation),
            figure("Population", population),
        ];
        let rule = self.playback.rule();
        let mut facts = self.verdict_lines(inside.width);
        facts.extend([
            figure("Speed", self.speed_in_words()),
            self.speed_bar(inside.width),
            match self.view.topology {
                Topology::Torus(size) => {
                    figure("Torus", format!("{}×{}", size.width(), size.height()))
                }
                Topology::Plane => figure("Plane", "infinite".to_owned()),
            },
            figure(
                "Rule",
                rule.name().map_or_else(|| rule.to_string(), str::to_owned),
            ),
            figure("Zoom", self.zoom_in_words()),
        ]);
        let hints = match self.editor {
            Some(editor) => self.editor_lines(editor, inside.width),
            None => watching_hints(self.session, self.view.topology),
        };

        let spare = inside
            .height
            .saturating_sub((figures.len() + facts.len()) as u16);
        let hint_rows = if spare >= 8 { hints.len() as u16 } else { 0 };
        let [top, chart, middle, _, bottom] = Layout::vertical([
            Constraint::Length(figures.len() as u16),
            Constraint::Length(spare.saturating_sub(hint_rows + 1).div_ceil(2).min(7)),
            Constraint::Length(facts.len() as u16),
            Constraint::Fill(1),
            Constraint::Length(hint_rows),
        ])
        .areas(inside);
        Text::from(figures).render(top, buf);
        if let Some(report) = self.playback.report() {
            PopulationChart {
                graph: &report.graph,
                generation: report.generation,
                theme,
            }
            .render(chart, buf);
        }
        Text::from(facts).render(middle, buf);
        Text::from(hints).render(bottom, buf);
    }
}

impl Panel<'_> {
    /// What the pattern or the object pointed at is, and what has become of the board. The latter
    /// always has its two lines, so that nothing jumps when it comes.
    fn verdict_lines(&self, width: u16) -> Vec<Line<'static>> {
        let theme = &self.session.theme;
        let pair = |wordings: [Vec<String>; 2], color: Color| -> [Line<'static>; 2] {
            let [what, more] =
                wordings.map(|wordings| first_that_fits(wordings, width.into()).fg(color));
            [what.bold().into(), more.into()]
        };
        let mut lines: Vec<Line> = Vec::new();
        let whole = self.playback.identity();
        if let Some(Identity { name, behaviour }) = self.pointed.map(Identity::of).or(whole) {
            let brief = behaviour.replace("period ", "p");
            lines.extend(pair(
                [vec![shortened(&name, width)], vec![behaviour, brief]],
                theme.gold,
            ));
        }
        let fate = match (self.playback.cycle(), self.playback.settled_at()) {
            (Some(cycle), _) => wordings(cycle),
            (None, Some(generation)) => [vec!["Settled".to_owned()], moment("at", generation)],
            (None, None) => Default::default(),
        };
        lines.extend(pair(fate, theme.violet));
        lines
    }

    fn speed_in_words(&self) -> String {
        match self.playback.speed.rate() {
            _ if self.playback.speed.is_flat_out(self.view.topology) => "flat out".to_owned(),
            rate @ ..1_000_000 => format!("{}/s", grouped(rate)),
            rate => format!("2^{}/s", rate.ilog2()),
        }
    }

    fn speed_bar(&self, width: u16) -> Line<'static> {
        let theme = &self.session.theme;
        let last = usize::from(width).saturating_sub(1);
        let filled = (self.playback.speed.share(self.view.topology) * last as f32).round() as usize;
        ("━".repeat(filled) + "●").fg(theme.accent) + "─".repeat(last - filled).fg(theme.line)
    }

    /// In glyphs it is relative to half blocks, which are the terminal's square pixels.
    fn zoom_in_words(&self) -> String {
        let is_glyphs = self.view.window.is_glyphs;
        let dot = if is_glyphs { "dot" } else { "pixel" };
        match (self.view.zoom.dot_side, self.view.zoom.scale) {
            (1, 1) => format!("a {dot} a cell"),
            (1, scale @ ..1000) => format!("{scale}×{scale} a {dot}"),
            (1, scale) => format!("1:{}", brief(scale as f64)),
            (side, _) if is_glyphs => format!("×{}", side / 2),
            (side, _) => format!("{side} pixels"),
        }
    }

    fn editor_lines(&self, editor: &Editor, width: u16) -> Vec<Line<'static>> {
        let theme = &self.session.theme;
        let (x, y) = editor.cell();
        let held = self
            .playback
            .report()
            .and_then(|report| Some(&report.held.as_ref()?.cells));
        let extent = editor
            .marks(held)
            .area
            .map(|area| format!("{}×{}", area.width, area.height));
        let doing = match editor.mode {
            CursorMode::Free => "",
            CursorMode::Pen(true) => "Pen down",
            CursorMode::Pen(false) => "Eraser down",
            CursorMode::Selecting(_) => "Selecting",
            CursorMode::Selected(_) => "Selected",
            CursorMode::Holding => "Holding",
            CursorMode::Moving => "Moving",
        };
        let hint = |tool, label| self.session.hint(&DRAWING, &[Action::Tool(tool)], label);
        let (keys, mouse) = if editor.is_holding() {
            (hint(Tool::Apply, "puts it down"), "or click")
        } else {
            let keys = beside(hint(Tool::Clear, "clear"), hint(Tool::RandomFill, "random"));
            (keys, "right-drag selects")
        };
        vec![
            labelled(theme, "Cursor", &format!("{x}, {y}"), width),
            labelled(theme, doing, &extent.unwrap_or_default(), width).fg(theme.gold),
            keys,
            mouse.fg(theme.muted).into(),
        ]
    }
}

/// What stands in for the panel in full screen, while the board is paused.
pub(super) struct StatusLine<'a> {
    pub(super) playback: &'a Playback,
    pub(super) theme: &'a Theme,
}

impl Widget for StatusLine<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let Self { playback, theme } = self;
        let mut line = Line::from(" ");
        line.extend(state(playback, false, theme));
        for (label, value) in ["gen.", "pop."].into_iter().zip(counts(playback)) {
            line.extend([format!("  {label} ").fg(theme.muted), value.into()]);
        }
        for wordings in playback.cycle().map(wordings).into_iter().flatten() {
            let room = usize::from(area.width).saturating_sub(line.width() + 2);
            line.push_span(format!("  {}", first_that_fits(wordings, room)).fg(theme.violet));
        }
        line.render(area, buf);
    }
}

/// The generation and the population.
fn counts(playback: &Playback) -> [String; 2] {
    let counts = playback
        .report()
        .map(|report| [report.generation, report.population].map(figure));
    counts.unwrap_or_default()
}

fn state(playback: &Playback, is_drawing: bool, theme: &Theme) -> Line<'static> {
    let rate = playback
        .pacer
        .rate()
        .map(|rate| format!(" {}/s", brief(rate)));
    let moving = |words: &'static str| {
        words.fg(theme.good).bold() + rate.unwrap_or_default().fg(theme.muted)
    };
    match (playback.pacer.motion, playback.seek_target()) {
        _ if playback.report().is_none() => "Preparing…".fg(theme.muted).into(),
        (_, Some(goal)) => format!("» Going to {}", brief(goal as f64))
            .fg(theme.warning)
            .into(),
        _ if is_drawing => "● Drawing".fg(theme.gold).bold().into(),
        (Motion::Paused, _) => "■ Paused".fg(theme.warning).bold().into(),
        (Motion::Forwards, _) => moving("▶ Playing"),
        (Motion::Backwards, _) => moving("◀ Rewinding"),
    }
}

/// What has become of the board, and when: each from its fullest wording to its shortest.
fn wordings(cycle: Cycle) -> [Vec<String>; 2] {
    let period = grouped(cycle.period);
    let (what, since) = match cycle.period {
        _ if cycle.is_extinction => (vec!["Died out".to_owned()], "at"),
        1 => (vec!["Settled".to_owned()], "at"),
        _ => (
            vec![
                format!("Repeats every {period}"),
                format!("Period {period}"),
            ],
            "from",
        ),
    };
    [what, moment(since, cycle.start)]
}

fn moment(preposition: &str, generation: u64) -> Vec<String> {
    let wording = |noun| format!("{preposition}{noun} {}", grouped(generation));
    [" generation", " gen.", ""].map(wording).into()
}

/// A count in at most 20 characters.
fn figure(count: u64) -> String {
    if count < 10_u64.pow(15) {
        grouped(count)
    } else {
        count.to_string()
    }
}

/// A figure that is cut off would be a false one, so with too little room nothing is said.
pub(super) fn first_that_fits(wordings: Vec<String>, room: usize) -> String {
    let mut wordings = wordings.into_iter();
    wordings
        .find(|words| words.len() <= room)
        .unwrap_or_default()
}

/// The keys that an 80-column footer has no room for.
fn watching_hints(session: &Session, topology: Topology) -> Vec<Line<'static>> {
    let hint = |action: Action, label: &str| session.hint(&WATCHING, &[action], label);
    let view = |action, label| hint(Action::View(action), label);
    let time = |action, label| hint(Action::Time(action), label);
    let board = |action, label| hint(Action::Board(action), label);
    let zoom = [ViewAction::ZoomIn, ViewAction::ZoomOut].map(Action::View);
    let zoom = session.hint(&WATCHING, &zoom, "zoom");
    let fit = view(ViewAction::FitPattern, "follow");
    vec![
        beside(zoom, fit),
        beside(time(Time::Rewind, "rewind"), hint(Action::GoTo, "go to")),
        beside(
            board(
                BoardAction::Plane,
                topology.size().map_or("torus", |_| "plane"),
            ),
            board(BoardAction::Rule, "rule"),
        ),
        beside(
            hint(Action::List(ListAction::Toggle), "objects"),
            hint(Action::Notes, "notes"),
        ),
        beside(
            board(BoardAction::NewSoup, "new soup"),
            board(BoardAction::Save, "save"),
        ),
    ]
}

fn beside(mut left: Line<'static>, right: Line<'static>) -> Line<'static> {
    left.push_span(" ".repeat(12_usize.saturating_sub(left.width()).max(1)));
    left.extend(right);
    left
}

/// A label at the left and its value at the right. A long value takes the label's room.
fn labelled(theme: &Theme, label: &str, value: &str, width: u16) -> Line<'static> {
    let value = Span::from(shortened(value, width)).bold();
    let room = usize::from(width).saturating_sub(value.width());
    let label = match label {
        _ if label.len() < room => label,
        _ if room > 3 => &label[..3],
        _ => "",
    };
    format!("{label:room$}").fg(theme.muted) + value
}

pub(super) fn shortened(text: &str, width: u16) -> String {
    let width = usize::from(width);
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars()
        .take(width.saturating_sub(1))
        .chain(['…'])
        .collect()
}
