//! Move generation by ray tables, the classical method for sliding pieces on bitboards: a piece
//! stops before the nearest obstacle on its ray, which one bit scan finds.

use std::hint::select_unpredictable;

use super::bitboard::{Bitboard, Square, Wide};
use crate::gangsters::rules::{Cell, Direction, Piece, Position, Side};

/// The four lines through a square, each towards higher squares and then towards lower ones.
const AXES: [[Direction; 2]; 4] = [
    [Direction::East, Direction::West],
    [Direction::NorthWest, Direction::SouthEast],
    [Direction::North, Direction::South],
    [Direction::NorthEast, Direction::SouthWest],
];

/// A position between two turns, without its posts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(super) struct Node<B> {
    /// The mover's cars.
    pub(super) own: B,
    pub(super) other: B,
    pub(super) box_square: Square,
    pub(super) green_moves: bool,
}

impl<B: Bitboard> Node<B> {
    /// The mover as an index: 0 for red, 1 for green.
    pub(super) fn mover(&self) -> usize {
        self.green_moves.into()
    }

    pub(super) fn opponent(&self) -> usize {
        (!self.green_moves).into()
    }

    pub(super) fn widened(&self) -> Node<Wide> {
        let widen = |cars: B| {
            cars.squares()
                .fold(Wide::EMPTY, |set, car| set | Wide::bit(car))
        };
        Node {
            own: widen(self.own),
            other: widen(self.other),
            box_square: self.box_square,
            green_moves: self.green_moves,
        }
    }

    pub(super) fn after(&self, mv: Move) -> Self {
        Self {
            own: self.other,
            other: self.own ^ B::bit(mv.from) ^ B::bit(mv.to),
            box_square: mv.landing,
            green_moves: !self.green_moves,
        }
    }
}

/// A whole turn: the box slides to `landing`, and then a car slides.
#[derive(Debug, Clone, Copy)]
pub(super) struct Move {
    landing: Square,
    from: Square,
    to: Square,
}

/// What is precomputed for one square.
#[derive(Debug, Clone, Copy, Default)]
struct SquareRays<B> {
    /// The squares up to the edge, along each of [`AXES`] both ways.
    rays: [[B; 2]; 4],
    /// The last square of each ray, or this square if the ray is empty.
    ends: [[Square; 2]; 4],
    all_rays: B,
    neighbours: B,
    /// For each side, its lanes: the rays that end on its parking row. A ray that ends at a side
    /// edge instead is stored as the full set, so that it always counts as blocked.
    lanes: [[B; 3]; 2],
    /// The square's image in a left-right mirror.
    mirror: Square,
}

/// All that never changes on a board.
pub(super) struct RayTables<B> {
    /// One for every value of a [`Square`], so that indexing needs no bounds check.
    squares: Box<[SquareRays<B>; 256]>,
    pub(super) width: u8,
    pub(super) height: u8,
    posts: B,
    pub(super) parking: [B; 2],
    /// Every square between the parking rows.
    pub(super) interior: B,
    /// Masks that keep a sideways shift from wrapping round to the next row.
    pub(super) not_west_edge: B,
    pub(super) not_east_edge: B,
    is_symmetric: bool,
}

impl<B: Bitboard> RayTables<B> {
    pub(super) fn new(position: &Position) -> Self {
        let layout = position.layout();
        let width = layout.width();
        let height = layout.height();
        let set_of = |is_member: &dyn Fn(Cell) -> bool| {
            bitboard_of(layout.cells().filter(|&cell| is_member(cell)), width)
        };
        let mirror = |cell: Cell| Cell::at(width - 1 - cell.column(), cell.row());
        let is_post = |cell: Cell| layout.piece(cell) == Some(Piece::Post);
        let parking: [B; 2] =
            Side::BOTH.map(|side| set_of(&|cell| layout.owner(cell) == Some(side)));

        let mut squares = Box::new([SquareRays::<B>::default(); 256]);
        for cell in layout.cells() {
            let square = &mut squares[usize::from(square_of(cell, width))];
            square.mirror = square_of(mirror(cell), width);
            square.lanes = [[!B::EMPTY; 3]; 2];
            for (axis, directions) in AXES.into_iter().enumerate() {
                for (way, direction) in directions.into_iter().enumerate() {
                    let path = std::iter::successors(Some(cell), |cell| cell.step(direction))
                        .take_while(|&cell| layout.contains(cell));
                    let ray: B = bitboard_of(path.clone().skip(1), width);
                    square.rays[axis][way] = ray;
                    square.ends[axis][way] = square_of(path.clone().last().unwrap_or(cell), width);
                    square.all_rays = square.all_rays | ray;
                    square.neighbours =
                        square.neighbours | bitboard_of(path.skip(1).take(1), width);
                    // Higher squares lie towards green, whose index is 1.
                    let side = 1 - way;
                    if axis > 0 && ray.intersects(parking[side]) {
                        square.lanes[side][axis - 1] = ray;
                    }
                }
            }
        }
        Self {
            squares,
            width: width as u8,
            height: height as u8,
            posts: set_of(&is_post),
            parking,
            interior: set_of(&|cell| layout.owner(cell).is_none()),
            not_west_edge: set_of(&|cell| cell.column() > 0),
            not_east_edge: set_of(&|cell| cell.column() < width - 1),
            is_symmetric: set_of(&|cell| is_post(mirror(cell))) == set_of(&is_post),
        }
    }

    pub(super) fn node(&self, position: &Position) -> Node<B> {
        let width = self.width.into();
        let cars = |side: Side| bitboard_of(position.layout().cells_of(Piece::Car(side)), width);
        Node {
            own: cars(position.mover()),
            other: cars(!position.mover()),
            box_square: square_of(position.box_cell(), width),
            green_moves: position.mover() == Side::Green,
        }
    }

    fn at(&self, square: Square) -> &SquareRays<B> {
        &self.squares[usize::from(square)]
    }

    /// Every occupied square but the box's.
    pub(super) fn obstacles(&self, node: &Node<B>) -> B {
        node.own | node.other | self.posts
    }

    /// Where a piece on `from` can come to rest.
    pub(super) fn destinations(&self, from: Square, obstacles: B) -> B {
        let square = self.at(from);
        let strides = [1, self.width - 1, self.width, self.width + 1];
        let mut stops = B::EMPTY;
        for (axis, step) in strides.into_iter().enumerate() {
            let [above, below] = square.rays[axis].map(|ray| ray & obstacles);
            let [top, bottom] = square.ends[axis];
            let up = select_unpredictable(above.is_empty(), top, above.lsb() - step);
            let down = select_unpredictable(below.is_empty(), bottom, below.msb() + step);
            stops = stops | B::bit(up) | B::bit(down);
        }
        // A blocked direction gave `from` itself, which is on none of its rays.
        stops & square.all_rays
    }

    /// Where the mover can slide the box without parking it.
    pub(super) fn landings(&self, node: &Node<B>) -> B {
        self.destinations(node.box_square, self.obstacles(node)) & self.interior
    }

    pub(super) fn free_neighbours(&self, square: Square, obstacles: B) -> B {
        self.at(square).neighbours & !obstacles
    }

    /// In how many directions a box on `square` would slide onto the parking row of `side`.
    fn open_lanes(&self, square: Square, side: usize, obstacles: B) -> usize {
        let lanes = self.at(square).lanes[side].iter();
        lanes.filter(|lane| !lane.intersects(obstacles)).count()
    }

    pub(super) fn can_park(&self, node: &Node<B>) -> bool {
        self.open_lanes(node.box_square, node.mover(), self.obstacles(node)) > 0
    }

    /// An estimate of the number of safe moves, for move ordering.
    pub(super) fn mobility(&self, node: &Node<B>) -> u32 {
        const BY_OPEN_LANES: [u32; 4] = [4, 1, 0, 0];
        let obstacles = self.obstacles(node);
        let weight = |landing| BY_OPEN_LANES[self.open_lanes(landing, node.opponent(), obstacles)];
        self.landings(node).squares().map(weight).sum()
    }

    /// The free squares next to `cars`. Some car can slide if and only if there is one.
    pub(super) fn liberties(&self, cars: B, obstacles: B) -> B {
        let west = self.not_west_edge;
        let east = self.not_east_edge;
        let row = cars | (cars & east).shift_up(1) | (cars & west).shift_down(1);
        let block = row | row.shift_up(self.width) | row.shift_down(self.width);
        block & (east | west) & !obstacles
    }

    /// Whether the mover can slide the box without parking it, and then a car.
    pub(super) fn has_whole_turn(&self, node: &Node<B>) -> bool {
        let landings = self.landings(node);
        let liberties = self.liberties(node.own, self.obstacles(node));
        // The last test fails only if the box's one landing is the cars' one liberty.
        !landings.is_empty() && !liberties.is_empty() && (landings | liberties).more_than_one()
    }

    /// Whether the mover can leave the box with no free neighbour, which wins.
    pub(super) fn can_trap_box(&self, node: &Node<B>) -> bool {
        let obstacles = self.obstacles(node);
        self.landings(node).squares().any(|landing| {
            // The square that the box came through is free, so it must be the only gap.
            let gap = self.free_neighbours(landing, obstacles);
            !gap.more_than_one() && {
                let cars = node.own & self.at(gap.lsb()).all_rays & !self.at(landing).neighbours;
                let obstacles = obstacles | B::bit(landing);
                (cars.squares()).any(|car| self.destinations(car, obstacles).intersects(gap))
            }
        })
    }

    /// Visits the safe moves with this `landing` until `is_wanted` accepts one. As with checks in
    /// chess, an open lane to the opponent's row must be blocked, a car that alone blocks one is
    /// pinned to it, and two open lanes cannot both be blocked.
    pub(super) fn any_safe_move_at(
        &self,
        node: &Node<B>,
        landing: Square,
        mut is_wanted: impl FnMut(Move) -> bool,
    ) -> bool {
        let obstacles = self.obstacles(node);
        let lanes = &self.at(landing).lanes[node.opponent()];
        let mut targets = !B::EMPTY;
        let mut pinned = B::EMPTY;
        for &lane in lanes {
            let blockers = lane & obstacles;
            targets = targets & select_unpredictable(blockers.is_empty(), lane, !B::EMPTY);
            pinned = pinned | select_unpredictable(blockers.more_than_one(), B::EMPTY, blockers);
        }
        if targets.is_empty() {
            return false;
        }
        let with_box = obstacles | B::bit(landing);
        node.own.squares().any(|from| {
            let mut allowed = targets;
            if pinned.contains(from) {
                let is_pin = |lane: &&B| **lane & obstacles == B::bit(from);
                allowed = (lanes.iter().filter(is_pin)).fold(targets, |set, &lane| set & lane);
            }
            let mut destinations = (self.destinations(from, with_box) & allowed).squares();
            destinations.any(|to| is_wanted(Move { landing, from, to }))
        })
    }

    pub(super) fn any_safe_move(
        &self,
        node: &Node<B>,
        mut is_wanted: impl FnMut(Move) -> bool,
    ) -> bool {
        let mut landings = self.landings(node).squares();
        landings.any(|landing| self.any_safe_move_at(node, landing, &mut is_wanted))
    }

    pub(super) fn for_each_safe_move(&self, node: &Node<B>, mut visit: impl FnMut(Move)) {
        self.any_safe_move(node, |mv| {
            visit(mv);
            false
        });
    }

    /// On a symmetric board, the one of `node` and its mirror image that stands for both.
    pub(super) fn canonical(&self, node: &Node<B>) -> Node<B> {
        let box_square = self.at(node.box_square).mirror;
        if !self.is_symmetric || box_square > node.box_square {
            return *node;
        }
        let add = |image: B, car: Square| image | B::bit(self.at(car).mirror);
        let image = Node {
            own: node.own.squares().fold(B::EMPTY, add),
            other: node.other.squares().fold(B::EMPTY, add),
            box_square,
            green_moves: node.green_moves,
        };
        if box_square < node.box_square {
            image
        } else {
            image.min(*node)
        }
    }
}

fn square_of(cell: Cell, width: usize) -> Square {
    (cell.row() * width + cell.column()) as Square
}

fn bitboard_of<B: Bitboard>(cells: impl Iterator<Item = Cell>, width: usize) -> B {
    cells.fold(B::EMPTY, |set, cell| set | B::bit(square_of(cell, width)))
}
