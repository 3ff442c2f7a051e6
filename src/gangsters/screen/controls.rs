//! The controls of a board: the selected piece, the aimed slide, and the animation of slides.
//! It proposes slides; the screen that owns it decides what they mean.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};

use super::board::{Arrow, Grid, Scene};
use crate::gangsters::engine::Value;
use crate::gangsters::rules::{Cell, Direction, Half, Position, Slide, Turn};
use crate::shell::widgets::{click, cycled};
use crate::shell::{Canvas, FRAME_TIME, Session, Theme};

/// A person knows what they have just done; another's turn must be slow enough to follow.
const OWN_SLIDE_TIME: Duration = Duration::from_millis(130);
const WATCHED_SLIDE_TIME: Duration = Duration::from_millis(300);

/// What the keys do to the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardAction {
    Slide(Direction),
    Select(isize),
    Aim(isize),
    Confirm,
}

/// A key table with the keys of every [`BoardAction`], each wrapped by `$wrap`, and then `$own`.
macro_rules! sliding_keys {
    ($name:literal, $wrap:path, [$($own:expr),* $(,)?]) => {{
        use $crate::gangsters::rules::Direction;
        use $crate::gangsters::screen::controls::BoardAction::{Aim, Confirm, Select, Slide};
        const SLIDE: &str = "Slide; the keys lie as the directions do";
        KeyTable::new($name, &[
            bind($wrap(Slide(Direction::NorthWest)), "north-west", "q 7", SLIDE).by_position().vi("y"),
            bind($wrap(Slide(Direction::North)), "north", "w 8", SLIDE).by_position().vi("k"),
            bind($wrap(Slide(Direction::NorthEast)), "north-east", "e 9", SLIDE).by_position().vi("u"),
            bind($wrap(Slide(Direction::West)), "west", "a 4", SLIDE).by_position().vi("h"),
            bind($wrap(Slide(Direction::East)), "east", "d 6", SLIDE).by_position().vi("l"),
            bind($wrap(Slide(Direction::SouthWest)), "south-west", "z 1", SLIDE).by_position().vi("b"),
            bind($wrap(Slide(Direction::South)), "south", "x 2 s", SLIDE).by_position().vi("j"),
            bind($wrap(Slide(Direction::SouthEast)), "south-east", "c 3", SLIDE).by_position().vi("n"),
            bind($wrap(Select(-1)), "previous-car", "left shift-tab", "Select a car").footer("select"),
            bind($wrap(Select(1)), "next-car", "right tab", "Select a car").footer("select"),
            bind($wrap(Aim(-1)), "aim-back", "up", "Aim at one of its slides"),
            bind($wrap(Aim(1)), "aim-on", "down", "Aim at one of its slides"),
            bind($wrap(Confirm), "confirm", "enter", "Make the slide that is aimed at"),
            $($own),*
        ])
    }};
}
pub(super) use sliding_keys;

/// What the owning screen adds to the board.
pub(super) struct Overlay<'a> {
    /// The key of each direction, clockwise from north. `None` while the person may not slide.
    pub(super) keys: Option<[String; 8]>,
    pub(super) last_turn: Option<Turn>,
    /// What the analysis says of a slide, if it is on.
    pub(super) value_of: &'a dyn Fn(Slide) -> Option<Value>,
}

struct Animation {
    before: Position,
    slide: Slide,
    start: Instant,
    end: Instant,
}

pub(super) struct Controls {
    /// The position after all animations. Keys act on this, so they never wait for one.
    position: Position,
    selected: Cell,
    aim: Option<Slide>,
    /// A hinted turn. Each of its slides is aimed at in turn, until the person makes another.
    suggestion: Option<Turn>,
    animations: VecDeque<Animation>,
    next_frame: Option<Instant>,
    grid: Grid,
}

impl Controls {
    pub(super) fn new(position: Position) -> Self {
        let mut controls = Self {
            position,
            selected: position.box_cell(),
            aim: None,
            suggestion: None,
            animations: VecDeque::new(),
            next_frame: None,
            grid: Grid::default(),
        };
        controls.select_nearest();
        controls
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    /// Shows a person's own slide, cutting short whatever still moves.
    pub(super) fn slide(&mut self, slide: Slide, session: &Session) {
        self.animations.clear();
        self.animate(slide, OWN_SLIDE_TIME, session);
        let suggestion = self.suggestion.take();
        if let Some(turn) = suggestion.filter(|turn| turn.box_slide == slide) {
            self.suggest(turn);
        }
    }

    /// Shows another's turn, after whatever still moves.
    pub(super) fn watch(&mut self, turn: Turn, session: &Session) {
        for slide in turn.slides() {
            self.animate(slide, WATCHED_SLIDE_TIME, session);
        }
    }

    fn animate(&mut self, slide: Slide, duration: Duration, session: &Session) {
        if !session.theme.less_motion {
            let start = self.animations_end(session.now);
            self.animations.push_back(Animation {
                before: self.position,
                slide,
                start,
                end: start + duration,
            });
            self.next_frame = Some(session.now + FRAME_TIME);
        }
        self.position = self.position.after_slide(slide);
        self.select_nearest();
    }

    /// When the last animation ends, or `now`.
    pub(super) fn animations_end(&self, now: Instant) -> Instant {
        self.animations.back().map_or(now, |last| last.end.max(now))
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_frame
    }

    pub(super) fn tick(&mut self, now: Instant) {
        self.animations.retain(|animation| animation.end > now);
        self.next_frame = (!self.animations.is_empty()).then(|| now + FRAME_TIME);
    }

    /// Aims at the half of `turn` that is due, so that one key makes it.
    pub(super) fn suggest(&mut self, turn: Turn) {
        let due = match self.position.half() {
            Half::Box => Some(turn.box_slide),
            Half::Car => turn.car_slide,
        };
        if let Some(slide) = due {
            (self.selected, self.aim, self.suggestion) = (slide.from, due, Some(turn));
        }
    }

    pub(super) fn has_suggestion(&self) -> bool {
        self.suggestion.is_some()
    }

    /// The slide that a key makes, if it makes one.
    pub(super) fn take_action(&mut self, action: BoardAction) -> Option<Slide> {
        match action {
            BoardAction::Slide(direction) => {
                return self.position.aim(self.selected, direction).ok();
            }
            BoardAction::Confirm if self.aim.is_some() => return self.aim,
            BoardAction::Confirm => self.turn_aim(1),
            BoardAction::Select(by) if self.position.half() == Half::Car => {
                let next = cycle_from(&self.movable_pieces(), Some(self.selected), by);
                (self.selected, self.aim) = (next.unwrap_or(self.selected), None);
            }
            BoardAction::Select(by) | BoardAction::Aim(by) => self.turn_aim(by),
        }
        None
    }

    /// A click selects a piece, or makes the slide whose way it is on.
    pub(super) fn take_mouse(&mut self, mouse: MouseEvent) -> Option<Slide> {
        let cell = self.grid.cell_at(click(mouse)?)?;
        if self.movable_pieces().contains(&cell) {
            (self.selected, self.aim) = (cell, None);
        }
        let mut slides = self.position.slides_from(self.selected);
        slides.find(|slide| slide.path().any(|passed| passed == cell))
    }

    fn turn_aim(&mut self, by: isize) {
        let slides: Vec<Slide> = self.position.slides_from(self.selected).collect();
        self.aim = cycle_from(&slides, self.aim, by);
    }

    /// From left to right.
    fn movable_pieces(&self) -> Vec<Cell> {
        let mut pieces: Vec<Cell> = self.position.slides().map(|slide| slide.from).collect();
        pieces.sort();
        pieces.dedup();
        pieces
    }

    fn select_nearest(&mut self) {
        let box_cell = self.position.box_cell();
        let distance = |cell: &Cell| cell.column().abs_diff(box_cell.column());
        let nearest = self.movable_pieces().into_iter().min_by_key(distance);
        (self.selected, self.aim) = (nearest.unwrap_or(box_cell), None);
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, room: Rect, overlay: &Overlay) {
        let now = canvas.now;
        if let Some(animation) = self.animations.iter().find(|animation| animation.end > now) {
            let elapsed = now.saturating_duration_since(animation.start);
            let time = elapsed.div_duration_f32(animation.end - animation.start);
            let mut scene = Scene::of(animation.before.layout());
            // Ease-out.
            scene.animation = Some((animation.slide, time * (2.0 - time)));
            self.grid = scene.draw(canvas, room);
            return;
        }
        let mut scene = Scene::of(self.position.layout());
        scene.last_turn = overlay.last_turn;
        if let Some(keys) = &overlay.keys {
            scene.selected = Some(self.selected);
            let arrow = |slide: Slide| self.arrow(canvas.theme, slide, keys, overlay);
            let slides_from = |piece: Cell| self.position.slides_from(piece);
            scene.arrows = slides_from(self.selected).map(arrow).collect();
            let mut others = self.movable_pieces();
            others.retain(|&piece| piece != self.selected);
            for piece in others {
                let values = slides_from(piece).filter_map(overlay.value_of);
                if let Some((text, color)) = values.max().map(|best| verdict(canvas.theme, best)) {
                    scene.tags.push((piece, text.fg(color)));
                }
            }
        }
        self.grid = scene.draw(canvas, room);
    }

    fn arrow(&self, theme: &Theme, slide: Slide, keys: &[String; 8], overlay: &Overlay) -> Arrow {
        let label = (slide.direction()).map_or("", |direction| &keys[direction as usize]);
        let note = |long: &str, short: &str| Some([long, short].map(str::to_owned));
        // A car's slide can only win at once, and finding that is left to the player.
        let winner = self.position.after_slide(slide).winner();
        let (color, note) = match ((overlay.value_of)(slide), winner) {
            (Some(value), _) => {
                let (text, color) = verdict(theme, value);
                (color, note(&text, &text))
            }
            (None, Some(winner)) if winner != self.position.mover() => {
                (theme.warning, note("loses", &format!("!{label}")))
            }
            (None, Some(_)) if self.position.half() == Half::Box => {
                (theme.cyan, note("wins", &format!("★{label}")))
            }
            (None, _) => (theme.accent, None),
        };
        Arrow {
            slide,
            color,
            label: label.to_owned(),
            note,
            is_chosen: self.aim == Some(slide),
        }
    }
}

/// `W3`, `L4` or `?`, in colours that belong to neither side.
pub(super) fn verdict(theme: &Theme, value: Value) -> (String, Color) {
    match value {
        Value::Win(turns) => (format!("W{turns}"), theme.cyan),
        Value::Loss(turns) => (format!("L{turns}"), theme.warning),
        Value::Unknown => ("?".to_owned(), theme.muted),
    }
}

/// The item `by` places from `current`, round the ends; the first if there is no current one.
fn cycle_from<T: Copy + PartialEq>(items: &[T], current: Option<T>, by: isize) -> Option<T> {
    let index = items.iter().position(|&item| Some(item) == current);
    let next = index.map_or(0, |index| cycled(index, by, items.len()));
    items.get(next).copied()
}
