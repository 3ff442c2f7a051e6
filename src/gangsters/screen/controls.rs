//! The controls of a board: the selected piece, the aimed slide, and the keys shown on the board.
//! They propose slides; the screen that owns them decides what those mean.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::widgets::StatefulWidget;

use super::animation::AnimatedBoard;
use super::board::{Arrow, Label};
use super::grid::Grid;
use super::marks::Mark;
use crate::gangsters::rules::{Cell, Direction, Half, Piece, Position, Slide, Turn};
use crate::shell::widgets::{click, cycled};
use crate::shell::{Session, Theme};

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
        const SLIDE: &str = "Slide that way";
        KeyTable::new($name, &[
            bind($wrap(Slide(Direction::NorthWest)), "north-west", "q 7", SLIDE).by_position().vi("y"),
            bind($wrap(Slide(Direction::North)), "north", "w 8", SLIDE).by_position().vi("k"),
            bind($wrap(Slide(Direction::NorthEast)), "north-east", "e 9", SLIDE).by_position().vi("u"),
            bind($wrap(Slide(Direction::West)), "west", "a 4", SLIDE).by_position().vi("h"),
            bind($wrap(Slide(Direction::East)), "east", "d 6", SLIDE).by_position().vi("l"),
            bind($wrap(Slide(Direction::SouthWest)), "south-west", "z 1", SLIDE).by_position().vi("b"),
            bind($wrap(Slide(Direction::South)), "south", "x 2 s", SLIDE).by_position().vi("j"),
            bind($wrap(Slide(Direction::SouthEast)), "south-east", "c 3", SLIDE).by_position().vi("n"),
            bind($wrap(Select(-1)), "previous-car", "left shift-tab", "Select a car, or aim the box").footer("select"),
            bind($wrap(Select(1)), "next-car", "right tab", "Select a car, or aim the box").footer("select"),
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
    pub(super) mark_of: &'a dyn Fn(Slide) -> Option<Mark>,
    /// The opponent's slide to warn of.
    pub(super) threat: Option<Slide>,
}

pub(super) struct Controls {
    pub(super) board: AnimatedBoard,
    selected: Cell,
    aim: Option<Slide>,
    /// The direction that the last key asked for in vain.
    blocked: Option<Direction>,
    /// A hinted turn. Each of its slides is aimed at in turn, until the person makes another.
    suggestion: Option<Turn>,
    grid: Grid,
}

impl Controls {
    pub(super) fn new(position: Position) -> Self {
        let mut controls = Self {
            board: AnimatedBoard::new(position),
            selected: position.box_cell(),
            aim: None,
            blocked: None,
            suggestion: None,
            grid: Grid::default(),
        };
        controls.select_nearest();
        controls
    }

    pub(super) fn position(&self) -> &Position {
        &self.board.position
    }

    /// Makes a person's own slide.
    pub(super) fn slide(&mut self, slide: Slide, session: &Session) {
        self.board.slide(slide, session);
        self.select_nearest();
        let suggestion = self.suggestion.take();
        if let Some(turn) = suggestion.filter(|turn| turn.box_slide == slide) {
            self.suggest(turn);
        }
    }

    /// Makes another's turn.
    pub(super) fn watch(&mut self, turn: Turn, session: &Session) {
        self.board.watch(turn, session);
        self.select_nearest();
    }

    /// Aims at the half of `turn` that is due, so that one key makes it.
    pub(super) fn suggest(&mut self, turn: Turn) {
        let due = match self.position().half() {
            Half::Box => Some(turn.box_slide),
            Half::Car => turn.car_slide,
        };
        if let Some(slide) = due {
            self.selected = slide.from;
            self.aim = due;
            self.suggestion = Some(turn);
            self.blocked = None;
        }
    }

    pub(super) fn has_suggestion(&self) -> bool {
        self.suggestion.is_some()
    }

    /// The slide that a key makes, if it makes one.
    pub(super) fn take_action(&mut self, action: BoardAction) -> Option<Slide> {
        self.blocked = None;
        match action {
            BoardAction::Slide(direction) => {
                let slide = self.position().aim(self.selected, direction).ok();
                self.blocked = slide.is_none().then_some(direction);
                return slide;
            }
            BoardAction::Confirm if self.aim.is_some() => return self.aim,
            BoardAction::Confirm => self.turn_aim(1),
            BoardAction::Select(by) if self.position().half() == Half::Car => {
                let next = cycle_from(&self.movable_pieces(), Some(self.selected), by);
                self.selected = next.unwrap_or(self.selected);
                self.aim = None;
            }
            BoardAction::Select(by) | BoardAction::Aim(by) => self.turn_aim(by),
        }
        None
    }

    /// A click selects a piece, or makes the slide whose path it is on.
    pub(super) fn take_mouse(&mut self, mouse: MouseEvent) -> Option<Slide> {
        let cell = self.grid.cell_at(click(mouse)?)?;
        self.blocked = None;
        if self.movable_pieces().contains(&cell) {
            self.selected = cell;
            self.aim = None;
        }
        let mut slides = self.position().slides_from(self.selected);
        slides.find(|slide| slide.path().any(|passed| passed == cell))
    }

    /// What an action does now, for the footer.
    pub(super) fn footer(&self, action: BoardAction) -> Option<&'static str> {
        match (action, self.position().half()) {
            (BoardAction::Select(_), Half::Box) => Some("aim"),
            (BoardAction::Select(_), Half::Car) => Some("car"),
            (BoardAction::Confirm, _) if self.aim.is_some() => Some("slide"),
            _ => None,
        }
    }

    /// Why the last key made no slide.
    pub(super) fn refusal(&self) -> Option<String> {
        self.blocked?;
        let obstacle = match self.blocker().and_then(|cell| self.position().piece(cell)) {
            None => "the edge of the board",
            Some(Piece::Box) => "the box",
            Some(Piece::Post) => "a post",
            Some(Piece::Car(_)) => "a car",
        };
        Some(format!("That way is *blocked* by {obstacle}."))
    }

    fn blocker(&self) -> Option<Cell> {
        let next = self.selected.step(self.blocked?)?;
        self.position().layout().contains(next).then_some(next)
    }

    fn turn_aim(&mut self, by: isize) {
        let slides: Vec<Slide> = self.position().slides_from(self.selected).collect();
        self.aim = cycle_from(&slides, self.aim, by);
    }

    /// From left to right.
    fn movable_pieces(&self) -> Vec<Cell> {
        let mut pieces: Vec<Cell> = self.position().slides().map(|slide| slide.from).collect();
        pieces.sort();
        pieces.dedup();
        pieces
    }

    fn select_nearest(&mut self) {
        let box_cell = self.position().box_cell();
        let distance = |cell: &Cell| cell.column().abs_diff(box_cell.column());
        let nearest = self.movable_pieces().into_iter().min_by_key(distance);
        self.selected = nearest.unwrap_or(box_cell);
        self.aim = None;
    }

    pub(super) fn render(
        &mut self,
        area: Rect,
        buf: &mut Buffer,
        overlay: &Overlay,
        session: &Session,
    ) {
        let theme = &session.theme;
        let scene = self.board.scene(session, |scene| {
            scene.last_turn = overlay.last_turn;
            let Some(keys) = &overlay.keys else { return };
            scene.selected = Some(self.selected);
            scene.blocker = self.blocker();
            scene.arrows.extend(overlay.threat.map(|slide| Arrow {
                label: Label::Head("!"),
                is_chosen: true,
                ..Arrow::plain(slide, theme.warning)
            }));
            for piece in self.movable_pieces() {
                let slides = self.position().slides_from(piece);
                if piece == self.selected {
                    let arrows = slides.map(|slide| self.arrow(theme, slide, keys, overlay));
                    scene.arrows.extend(arrows);
                } else if let Some(best @ (Mark::Saves | Mark::Analysed { .. })) =
                    slides.filter_map(overlay.mark_of).max()
                {
                    let ([_, text], color) = best.look("", theme);
                    scene.tags.push((piece, text.fg(color)));
                }
            }
        });
        scene.render(area, buf, &mut self.grid);
    }

    fn arrow(&self, theme: &Theme, slide: Slide, keys: &[String; 8], overlay: &Overlay) -> Arrow {
        let key = (slide.direction()).map_or("", |direction| &keys[direction as usize]);
        let look = (overlay.mark_of)(slide).map(|mark| mark.look(key, theme));
        let (note, color) = look.unzip();
        Arrow {
            slide,
            color: color.unwrap_or(theme.accent),
            label: Label::Key {
                key: key.to_owned(),
                note,
            },
            is_chosen: self.aim == Some(slide),
        }
    }
}

/// The item `by` places from `current`, round the ends; the first if there is no current one.
fn cycle_from<T: Copy + PartialEq>(items: &[T], current: Option<T>, by: isize) -> Option<T> {
    let index = items.iter().position(|&item| Some(item) == current);
    let next = index.map_or(0, |index| cycled(index, by, items.len()));
    items.get(next).copied()
}
