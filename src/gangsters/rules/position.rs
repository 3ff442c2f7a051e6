//! A board with a side to move, and what may happen on it.

use super::{BoardError, BoardLayout, Cell, Direction, Outcome, Piece, Side, Slide, Turn};

/// Which piece the mover slides next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Half {
    Box,
    Car,
}

/// Why a turn cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// No turn follows the end.
    GameOver,
    /// The cell lies beyond this board.
    OffBoard(Cell),
    /// The first slide starts on the first cell, but the box is on the second.
    NotTheBox(Cell, Cell),
    /// The second slide starts on a cell without a car of this side.
    NotOwnCar(Cell, Side),
    /// The slide follows no row, column or diagonal.
    NotStraight(Slide),
    /// The piece on this cell cannot go even one cell that way.
    Blocked(Cell, Direction),
    /// The slide would really end on this other cell.
    WrongStop(Slide, Cell),
    /// The game goes on after the box's slide, so a car must slide too.
    CarMissing(Side),
}

/// A legal board and the side to move.
///
/// It prints as a drawing, and [`str::parse`] reads one.
///
/// ```
/// use trojka::gangsters::{Position, Side};
///
/// let start = Position::classic();
/// assert_eq!(start.turns().len(), 39);
///
/// let turn = start.parse_turn("c2-W, c1-NE")?;
/// assert_eq!(turn.to_string(), "c2-b2,c1-e3");
/// assert_eq!(start.play(turn)?.mover(), Side::Green);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    layout: BoardLayout,
    box_cell: Cell,
    mover: Side,
    half: Half,
}

impl Position {
    pub(crate) fn new(layout: BoardLayout, mover: Side) -> Result<Self, BoardError> {
        Ok(Self {
            box_cell: layout.check()?,
            layout,
            mover,
            half: Half::Box,
        })
    }

    /// The start of a game without posts. The box is in the middle, or just left of and below it.
    ///
    /// # Errors
    /// If a side is shorter than 3 or longer than 12.
    pub fn open(width: usize, height: usize) -> Result<Self, BoardError> {
        let mut layout = BoardLayout::with_cars(width, height)?;
        let middle = Cell::at((width - 1) / 2, (height - 1) / 2);
        layout.put(middle, Some(Piece::Box));
        Self::new(layout, Side::Red)
    }

    /// The start of a game on the original board, 5 by 4 with two posts.
    #[expect(
        clippy::missing_panics_doc,
        clippy::expect_used,
        reason = "constant input"
    )]
    pub fn classic() -> Self {
        let mut classic = Self::open(5, 4).expect("5 by 4 is a legal size");
        for post in [Cell::at(0, 1), Cell::at(3, 2)] {
            classic.layout.put(post, Some(Piece::Post));
        }
        classic
    }

    /// A start on which each cell between the parking rows is a post with the probability `density`.
    pub(crate) fn random(
        (width, height): (usize, usize),
        density: f64,
        rng: &mut impl rand::RngExt,
    ) -> Result<Self, BoardError> {
        let mut layout = BoardLayout::with_cars(width, height)?;
        for cell in layout.cells() {
            if layout.owner(cell).is_none() && rng.random_bool(density) {
                layout.put(cell, Some(Piece::Post));
            }
        }
        let box_cell = Cell::at(rng.random_range(0..width), rng.random_range(1..height - 1));
        layout.put(box_cell, Some(Piece::Box));
        Self::new(layout, Side::Red)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.layout.width()
    }

    /// The number of rows, both parking rows included.
    pub fn height(&self) -> usize {
        self.layout.height()
    }

    /// What stands on `cell`.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.layout.piece(cell)
    }

    /// Where the box is.
    pub fn box_cell(&self) -> Cell {
        self.box_cell
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.mover
    }

    /// The same position for the other side: turned round, with the colours exchanged.
    pub(crate) fn with_sides_exchanged(&self) -> Self {
        let opposite = |cell: Cell| {
            Cell::at(
                self.width() - 1 - cell.column(),
                self.height() - 1 - cell.row(),
            )
        };
        let mut exchanged = Self {
            box_cell: opposite(self.box_cell),
            mover: !self.mover,
            ..*self
        };
        for cell in self.layout.cells() {
            let piece = match self.piece(cell) {
                Some(Piece::Car(side)) => Some(Piece::Car(!side)),
                other => other,
            };
            exchanged.layout.put(opposite(cell), piece);
        }
        exchanged
    }

    pub(crate) fn layout(&self) -> &BoardLayout {
        &self.layout
    }

    pub(crate) fn half(&self) -> Half {
        self.half
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(owner) = self.layout.owner(self.box_cell) {
            return Some(Outcome::Parked(owner));
        }
        self.slides().next().is_none().then_some(match self.half {
            Half::Box => Outcome::BoxStuck(self.mover),
            Half::Car => Outcome::CarsStuck(self.mover),
        })
    }

    pub(crate) fn winner(&self) -> Option<Side> {
        self.outcome()?.winner()
    }

    /// Where a piece on `from` would come to rest. `None` if it cannot move that way at all.
    pub fn landing(&self, from: Cell, direction: Direction) -> Option<Cell> {
        std::iter::successors(from.step(direction), |cell| cell.step(direction))
            .take_while(|&cell| self.layout.contains(cell) && self.piece(cell).is_none())
            .last()
    }

    /// Every legal turn; none once the game is over.
    pub fn turns(&self) -> Vec<Turn> {
        let mut turns: Vec<Turn> = Vec::new();
        if self.outcome().is_some() {
            return turns;
        }
        for box_slide in self.slides() {
            let turn = |car_slide: Option<Slide>| Turn {
                box_slide,
                car_slide,
            };
            let midway = self.after_slide(box_slide);
            match midway.outcome() {
                Some(_) => turns.push(turn(None)),
                None => turns.extend(midway.slides().map(Some).map(turn)),
            }
        }
        turns
    }

    /// The position after `turn`. If the box's slide ends the game, a car's slide is ignored.
    ///
    /// # Errors
    /// If the turn breaks a rule.
    pub fn play(&self, turn: Turn) -> Result<Self, IllegalTurn> {
        let midway = self.try_slide(turn.box_slide)?;
        if midway.outcome().is_some() {
            return Ok(midway);
        }
        midway.try_slide(turn.car_slide.ok_or(IllegalTurn::CarMissing(self.mover))?)
    }

    pub(crate) fn slides_from(&self, from: Cell) -> impl Iterator<Item = Slide> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.landing(from, direction))
            .map(move |to| Slide { from, to })
    }

    /// The legal slides in this half of the turn.
    pub(crate) fn slides(&self) -> impl Iterator<Item = Slide> {
        let piece = match self.half {
            Half::Box => Piece::Box,
            Half::Car => Piece::Car(self.mover),
        };
        (self.layout.cells_of(piece)).flat_map(|from| self.slides_from(from))
    }

    /// Checks that the piece on `from` is one to slide now.
    fn check_piece(&self, from: Cell) -> Result<(), IllegalTurn> {
        match self.half {
            _ if self.outcome().is_some() => Err(IllegalTurn::GameOver),
            _ if !self.layout.contains(from) => Err(IllegalTurn::OffBoard(from)),
            Half::Box if from != self.box_cell => Err(IllegalTurn::NotTheBox(from, self.box_cell)),
            Half::Car if self.piece(from) != Some(Piece::Car(self.mover)) => {
                Err(IllegalTurn::NotOwnCar(from, self.mover))
            }
            _ => Ok(()),
        }
    }

    /// The slide from `from` in `direction`, if it is legal in this half of the turn.
    pub(crate) fn aim(&self, from: Cell, direction: Direction) -> Result<Slide, IllegalTurn> {
        self.check_piece(from)?;
        match self.landing(from, direction) {
            Some(to) => Ok(Slide { from, to }),
            None => Err(IllegalTurn::Blocked(from, direction)),
        }
    }

    pub(crate) fn try_slide(&self, slide: Slide) -> Result<Self, IllegalTurn> {
        self.check_piece(slide.from)?;
        if !self.layout.contains(slide.to) {
            return Err(IllegalTurn::OffBoard(slide.to));
        }
        let direction = slide.direction().ok_or(IllegalTurn::NotStraight(slide))?;
        let whole = self.aim(slide.from, direction)?;
        if slide != whole {
            return Err(IllegalTurn::WrongStop(slide, whole.to));
        }
        Ok(self.after_slide(slide))
    }

    /// The position after a slide that is known to be legal.
    pub(crate) fn after_slide(&self, slide: Slide) -> Self {
        let mut next = self.with_piece_moved(slide.from, slide.to);
        if self.half == Half::Car {
            next.mover = !self.mover;
        }
        next
    }

    /// The position after a turn that is known to be legal.
    pub(crate) fn after(&self, turn: Turn) -> Self {
        turn.slides()
            .fold(*self, |position, slide| position.after_slide(slide))
    }

    /// The position from which `turn` led here.
    pub(crate) fn before(&self, turn: Turn) -> Self {
        let mut earlier = turn.slides().rev().fold(*self, |position, slide| {
            position.with_piece_moved(slide.to, slide.from)
        });
        if turn.car_slide.is_some() {
            earlier.mover = !self.mover;
        }
        earlier
    }

    fn with_piece_moved(mut self, from: Cell, to: Cell) -> Self {
        self.layout.put(to, self.piece(from));
        self.layout.put(from, None);
        if from == self.box_cell {
            self.box_cell = to;
        }
        self.half = match self.half {
            Half::Box => Half::Car,
            Half::Car => Half::Box,
        };
        self
    }
}
