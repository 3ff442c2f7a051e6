//! The figures beside the board.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use super::Viewer;
use super::time::Motion;
use crate::life::engine::cycle::Cycle;
use crate::life::rules::Topology;
use crate::life::screen::editor::{Editor, Mode};
use crate::life::screen::graph::brief;
use crate::life::screen::keys::{Action, Ash, Board, DRAWING, Time, Tool, ViewAction, WATCHING};
use crate::life::screen::objects;
use crate::life::screen::pace::Speed;
use crate::life::screen::simulation::Report;
use crate::shell::{Canvas, Theme};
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

impl Viewer {
    pub(super) fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let inside = canvas
            .panel(area, &shortened(&self.start.name, area.width - 5))
            .inner(Margin::new(1, 0));
        let figure = |label: &str, value: String| labelled(theme, label, &value, inside.width);
        let (generation, population) = self.counts();
        let mut figures = vec![self.state(theme), figure("Generation", generation)];
        figures.push(figure("Population", population));

        let rule = self.rule();
        let rule = rule.name().map_or_else(|| rule.to_string(), str::to_owned);
        let mut facts = self.verdict_lines(theme, inside.width);
        facts.extend([
            figure("Speed", self.speed_in_words()),
            self.speed_bar(theme, inside.width),
            match self.view.topology {
                Topology::Torus(size) => {
                    figure("Torus", format!("{}×{}", size.width(), size.height()))
                }
                Topology::Plane => figure("Plane", "infinite".to_owned()),
            },
            figure("Rule", rule),
            figure("Zoom", self.zoom_in_words()),
        ]);
        let hints = match &self.editor {
            Some(editor) => self.editor_lines(canvas, editor, inside.width),
            None => watching_hints(canvas, self.view.topology),
        };

        let spare = inside
            .height
            .saturating_sub((figures.len() + facts.len()) as u16);
        let hint_rows = if spare >= 8 { hints.len() as u16 } else { 0 };
        let [top, graph, middle, _, bottom] = Layout::vertical([
            Constraint::Length(figures.len() as u16),
            Constraint::Length(spare.saturating_sub(hint_rows + 1).min(14)),
            Constraint::Length(facts.len() as u16),
            Constraint::Fill(1),
            Constraint::Length(hint_rows),
        ])
        .areas(inside);
        canvas.text(figures, top);
        if let Some(report) = &self.report {
            report.graph.draw(canvas, graph, report.generation);
        }
        canvas.text(facts, middle);
        canvas.text(hints, bottom);
    }

    pub(super) fn draw_status_line(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, (generation, population)) = (canvas.theme, self.counts());
        let mut line = Line::from(" ");
        line.extend(self.state(theme));
        for (label, value) in [("gen.", generation), ("pop.", population)] {
            line.extend([format!("  {label} ").fg(theme.muted), value.into()]);
        }
        for wordings in self.verdict().map(wordings).into_iter().flatten() {
            let room = usize::from(area.width).saturating_sub(line.width() + 2);
            line.push_span(format!("  {}", first_that_fits(wordings, room)).fg(theme.violet));
        }
        canvas.text(line, area);
    }

    fn counts(&self) -> (String, String) {
        let counts = |report: &Report| (figure(report.generation), figure(report.population));
        self.report.as_ref().map(counts).unwrap_or_default()
    }

    fn state(&self, theme: &Theme) -> Line<'static> {
        let rate = self.pacer.meter.rate();
        let rate = rate.map(|rate| format!(" {}/s", brief(rate)));
        let moving = |words: &'static str| {
            words.fg(theme.good).bold() + rate.unwrap_or_default().fg(theme.muted)
        };
        match (self.pacer.motion, self.seek_target()) {
            _ if self.report.is_none() => "Preparing…".fg(theme.muted).into(),
            (_, Some(goal)) => format!("» Going to {}", brief(goal as f64))
                .fg(theme.warning)
                .into(),
            _ if self.editor.is_some() => "● Drawing".fg(theme.gold).bold().into(),
            (Motion::Paused, _) => "■ Paused".fg(theme.warning).bold().into(),
            (Motion::Forwards, _) => moving("▶ Playing"),
            (Motion::Backwards, _) => moving("◀ Rewinding"),
        }
    }

    /// What the pattern or the object pointed at is, and what has become of the board. The latter
    /// always has its two lines, so that the graph does not jump when it comes.
    fn verdict_lines(&self, theme: &Theme, width: u16) -> Vec<Line<'static>> {
        let pointed = self
            .pointed
            .as_ref()
            .and_then(|pointed| pointed.object.as_ref());
        let object = pointed.or(self
            .lookahead
            .as_ref()
            .and_then(|lookahead| lookahead.object.as_ref()));
        let identity = object.map(|object| {
            let behaviour = objects::behaviour(object);
            [
                vec![shortened(&objects::name(object), width)],
                vec![behaviour.clone(), behaviour.replace("period ", "p")],
            ]
        });
        let event = |what: &str, generation| [vec![what.to_owned()], moment("at", generation)];
        let fate = (self.verdict().map(wordings)).or(self
            .settling()
            .map(|generation| event("Settled", generation)));
        let lines = |(pair, color): (Option<[Vec<String>; 2]>, Color)| {
            let [what, more] = pair
                .unwrap_or_default()
                .map(|wordings| first_that_fits(wordings, width.into()).fg(color));
            [what.bold().into(), more.into()]
        };
        let identity = identity.map(|identity| (Some(identity), theme.gold));
        identity
            .into_iter()
            .chain([(fate, theme.violet)])
            .flat_map(lines)
            .collect()
    }

    fn speed_in_words(&self) -> String {
        match self.pacer.speed {
            speed if speed.is_flat_out(self.view.topology) => "flat out".to_owned(),
            Speed(exponent @ ..20) => format!("{}/s", grouped(1 << exponent)),
            Speed(exponent) => format!("2^{exponent}/s"),
        }
    }

    fn speed_bar(&self, theme: &Theme, width: u16) -> Line<'static> {
        let width = usize::from(width).max(1);
        let filled =
            (self.pacer.speed.share(self.view.topology) * (width - 1) as f32).round() as usize;
        let knob = "━".repeat(filled) + "●";
        knob.fg(theme.accent) + "─".repeat(width - 1 - filled).fg(theme.line)
    }

    /// Relative to half blocks, which are the terminal's square pixels.
    fn zoom_in_words(&self) -> String {
        match (self.view.zoom.dot_side, self.view.zoom.scale) {
            (1, 1) => "a dot a cell".to_owned(),
            (1, scale @ ..1000) => format!("{scale}×{scale} a dot"),
            (1, scale) => format!("1:{}", brief(scale as f64)),
            (side, _) => format!("×{}", side / 2),
        }
    }

    fn editor_lines(&self, canvas: &Canvas, editor: &Editor, width: u16) -> Vec<Line<'static>> {
        let (theme, (x, y)) = (canvas.theme, editor.cell());
        let held = (self.report.as_ref()).and_then(|report| Some(&report.held.as_ref()?.cells));
        let area = editor.marks(held).area;
        let extent = area.map(|area| format!("{}×{}", area.width, area.height));
        let doing = match editor.mode {
            Mode::Free => "",
            Mode::Pen(true) => "Pen down",
            Mode::Pen(false) => "Eraser down",
            Mode::Selecting(_) => "Selecting",
            Mode::Selected(_) => "Selected",
            Mode::Holding => "Holding",
            Mode::Moving => "Moving",
        };
        let hint = |tool, label| canvas.hint(&DRAWING, &[Action::Tool(tool)], label);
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
fn first_that_fits(wordings: Vec<String>, room: usize) -> String {
    let mut wordings = wordings.into_iter();
    wordings
        .find(|words| words.len() <= room)
        .unwrap_or_default()
}

/// The keys that an 80-column footer has no room for.
fn watching_hints(canvas: &Canvas, topology: Topology) -> Vec<Line<'static>> {
    let hint = |action: Action, label: &str| canvas.hint(&WATCHING, &[action], label);
    let view = |action, label| hint(Action::View(action), label);
    let time = |action, label| hint(Action::Time(action), label);
    let board = |action, label| hint(Action::Board(action), label);
    let zoom = [ViewAction::ZoomIn, ViewAction::ZoomOut].map(Action::View);
    let zoom = canvas.hint(&WATCHING, &zoom, "zoom");
    let fit = view(ViewAction::FitPattern, "follow");
    vec![
        beside(zoom, fit),
        beside(time(Time::Rewind, "rewind"), hint(Action::GoTo, "go to")),
        beside(
            board(Board::Plane, topology.size().map_or("torus", |_| "plane")),
            board(Board::Rule, "rule"),
        ),
        beside(
            hint(Action::Ash(Ash::List), "objects"),
            view(ViewAction::Notes, "notes"),
        ),
        beside(
            board(Board::NewSoup, "new soup"),
            board(Board::Save, "save"),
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
