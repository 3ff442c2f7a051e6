//! What never changes on a board, worked out once, and the questions that a search asks of it.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::bits::{Bits, Spot};
use crate::gangsters::rules::{Cell, Direction, Piece, Position, Side};

/// The directions in which spots grow, and those in which they fall, each with its opposite.
const AXES: [[Direction; 2]; 4] = [
    [Direction::East, Direction::West],
    [Direction::NorthWest, Direction::SouthEast],
    [Direction::North, Direction::South],
    [Direction::NorthEast, Direction::SouthWest],
];

/// A position between two turns, without its posts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(super) struct Node<B> {
    /// The mover's cars.
    pub(super) own: B,
    pub(super) other: B,
    pub(super) box_spot: Spot,
    pub(super) green_moves: bool,
}

impl<B: Bits> Node<B> {
    /// The mover's index into a pair that holds red's part and then green's.
    pub(super) fn mover(&self) -> usize {
        self.green_moves.into()
    }

    pub(super) fn waiter(&self) -> usize {
        (!self.green_moves).into()
    }

    pub(super) fn after(&self, play: Play) -> Self {
        Self {
            own: self.other,
            other: self.own ^ B::only(play.from) ^ B::only(play.to),
            box_spot: play.landing,
            green_moves: !self.green_moves,
        }
    }
}

/// A turn with both halves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Play {
    /// Where the box comes to rest.
    pub(super) landing: Spot,
    pub(super) from: Spot,
    pub(super) to: Spot,
}

/// The view from one cell.
#[derive(Debug, Clone, Copy, Default)]
struct Outlook<B> {
    /// The cells up to the edge, along each of [`AXES`] both ways.
    rays: [[B; 2]; 4],
    /// The last cell of each ray, or this cell if the ray is empty.
    ends: [[Spot; 2]; 4],
    /// All the rays together.
    star: B,
    neighbours: B,
    /// For each side, the rays that end on its parking row. One that the edge cuts short is
    /// replaced by the full set, which is always blocked.
    lanes: [[B; 3]; 2],
    /// The cell that a left-right mirror puts here.
    twin: Spot,
}

/// A board's size and posts.
pub(super) struct Streets<B> {
    /// One for every value of a [`Spot`], so that looking one up needs no bounds check.
    outlooks: Box<[Outlook<B>; 256]>,
    pub(super) width: u8,
    pub(super) height: u8,
    posts: B,
    pub(super) parking: [B; 2],
    /// Every cell off the parking rows.
    pub(super) asphalt: B,
    /// Every cell but those of the first column, and of the last.
    pub(super) has_west: B,
    pub(super) has_east: B,
    is_symmetric: bool,
}

impl<B: Bits> Streets<B> {
    pub(super) fn of(position: &Position) -> Self {
        let layout = position.layout();
        let (width, height) = (layout.width(), layout.height());
        let set_of = |is_member: &dyn Fn(Cell) -> bool| {
            gather(layout.cells().filter(|&cell| is_member(cell)), width)
        };
        let twin = |cell: Cell| Cell::at(width - 1 - cell.column(), cell.row());
        let is_post = |cell: Cell| layout.piece(cell) == Some(Piece::Post);
        let parking: [B; 2] =
            Side::BOTH.map(|side| set_of(&|cell| layout.owner(cell) == Some(side)));

        let mut outlooks = Box::new([Outlook::<B>::default(); 256]);
        for cell in layout.cells() {
            let outlook = &mut outlooks[usize::from(spot_of(cell, width))];
            outlook.twin = spot_of(twin(cell), width);
            outlook.lanes = [[!B::NONE; 3]; 2];
            for (axis, directions) in AXES.into_iter().enumerate() {
                for (way, direction) in directions.into_iter().enumerate() {
                    let path = std::iter::successors(Some(cell), |cell| cell.step(direction))
                        .take_while(|&cell| layout.contains(cell));
                    let ray: B = gather(path.clone().skip(1), width);
                    outlook.rays[axis][way] = ray;
                    outlook.ends[axis][way] = spot_of(path.clone().last().unwrap_or(cell), width);
                    outlook.star = outlook.star | ray;
                    outlook.neighbours = outlook.neighbours | gather(path.skip(1).take(1), width);
                    // Spots grow towards green, the second side.
                    let side = 1 - way;
                    if axis > 0 && ray.meets(parking[side]) {
                        outlook.lanes[side][axis - 1] = ray;
                    }
                }
            }
        }
        Self {
            outlooks,
            width: width as u8,
            height: height as u8,
            posts: set_of(&is_post),
            parking,
            asphalt: set_of(&|cell| layout.owner(cell).is_none()),
            has_west: set_of(&|cell| cell.column() > 0),
            has_east: set_of(&|cell| cell.column() < width - 1),
            is_symmetric: layout
                .cells()
                .all(|cell| is_post(cell) == is_post(twin(cell))),
        }
    }

    pub(super) fn node(&self, position: &Position) -> Node<B> {
        let width = self.width.into();
        let cars = |side: Side| gather(position.layout().cells_of(Piece::Car(side)), width);
        Node {
            own: cars(position.mover()),
            other: cars(position.mover().other()),
            box_spot: spot_of(position.box_cell(), width),
            green_moves: position.mover() == Side::Green,
        }
    }

    fn outlook(&self, spot: Spot) -> &Outlook<B> {
        &self.outlooks[usize::from(spot)]
    }

    /// Everything that stops the box.
    pub(super) fn obstacles(&self, node: &Node<B>) -> B {
        node.own | node.other | self.posts
    }

    /// Where a piece on `from` can come to rest.
    pub(super) fn stops(&self, from: Spot, obstacles: B) -> B {
        let outlook = self.outlook(from);
        let strides = [1, self.width - 1, self.width, self.width + 1];
        let mut stops = B::NONE;
        for (axis, step) in strides.into_iter().enumerate() {
            let [ahead, behind] = outlook.rays[axis].map(|ray| ray & obstacles);
            let [far_end, near_end] = outlook.ends[axis];
            let up = select_unpredictable(ahead.is_empty(), far_end, ahead.first() - step);
            let down = select_unpredictable(behind.is_empty(), near_end, behind.last() + step);
            stops = stops | B::only(up) | B::only(down);
        }
        stops & outlook.star
    }

    /// Where the mover can slide the box without ending the game on a parking row.
    pub(super) fn landings(&self, node: &Node<B>) -> B {
        self.stops(node.box_spot, self.obstacles(node)) & self.asphalt
    }

    pub(super) fn free_neighbours(&self, spot: Spot, obstacles: B) -> B {
        self.outlook(spot).neighbours & !obstacles
    }

    /// In how many directions a box on `spot` would slide onto the parking row of `side`.
    pub(super) fn open_lanes(&self, spot: Spot, side: usize, obstacles: B) -> usize {
        let lanes = &self.outlook(spot).lanes[side];
        lanes.iter().filter(|lane| !lane.meets(obstacles)).count()
    }

    pub(super) fn can_park(&self, node: &Node<B>) -> bool {
        self.open_lanes(node.box_spot, node.mover(), self.obstacles(node)) > 0
    }

    /// The free cells next to `cars`. They can slide if and only if there is one.
    pub(super) fn elbow_room(&self, cars: B, obstacles: B) -> B {
        let row = cars | (cars & self.has_east).raised(1) | (cars & self.has_west).lowered(1);
        let block = row | row.raised(self.width) | row.lowered(self.width);
        block & (self.has_east | self.has_west) & !obstacles
    }

    /// Whether the mover has a turn that does not itself lose.
    pub(super) fn has_whole_turn(&self, node: &Node<B>) -> bool {
        let landings = self.landings(node);
        let room = self.elbow_room(node.own, self.obstacles(node));
        // The only way to fail with both: the box's one landing is the cars' one free cell.
        !landings.is_empty() && !room.is_empty() && (landings | room).has_several()
    }

    /// Whether the mover can leave the box with no free neighbour.
    pub(super) fn can_shut_in(&self, node: &Node<B>) -> bool {
        let obstacles = self.obstacles(node);
        self.landings(node).spots().any(|landing| {
            // The way that the box came is always free, and one car can close only one gap.
            let gap = self.free_neighbours(landing, obstacles);
            !gap.has_several() && {
                let cars = node.own & self.outlook(gap.first()).star;
                (cars & !self.outlook(landing).neighbours)
                    .spots()
                    .any(|car| self.stops(car, obstacles | B::only(landing)).meets(gap))
            }
        })
    }

    /// Visits the turns with this `landing` after which the opponent cannot park the box at once.
    /// An open lane to the opponent's row must be blocked, and a car that alone blocks one is
    /// pinned to it, so a threat leaves few turns and a double threat none.
    pub(super) fn safe_plays<T>(
        &self,
        node: &Node<B>,
        landing: Spot,
        mut visit: impl FnMut(Play) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let obstacles = self.obstacles(node);
        let lanes = &self.outlook(landing).lanes[node.waiter()];
        let mut required = !B::NONE;
        let mut pinned = B::NONE;
        for &lane in lanes {
            let blockers = lane & obstacles;
            required = required & select_unpredictable(blockers.is_empty(), lane, !B::NONE);
            pinned = pinned | select_unpredictable(blockers.has_several(), B::NONE, blockers);
        }
        if required.is_empty() {
            return ControlFlow::Continue(());
        }
        let with_box = obstacles | B::only(landing);
        for from in node.own.spots() {
            let mut allowed = required;
            if pinned.has(from) {
                for &lane in lanes
                    .iter()
                    .filter(|&&lane| lane & obstacles == B::only(from))
                {
                    allowed = allowed & lane;
                }
            }
            for to in (self.stops(from, with_box) & allowed).spots() {
                visit(Play { landing, from, to })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Hands each of the mover's safe turns to `add`.
    pub(super) fn collect_safe_plays(&self, node: &Node<B>, mut add: impl FnMut(Play)) {
        for landing in self.landings(node).spots() {
            let _: ControlFlow<()> = self.safe_plays(node, landing, |play| {
                add(play);
                ControlFlow::Continue(())
            });
        }
    }

    /// The mirror image of `node`, if the board is symmetric and the image is the one of the two
    /// that stands for both.
    pub(super) fn preferred_image(&self, node: &Node<B>) -> Option<Node<B>> {
        let box_spot = self.outlook(node.box_spot).twin;
        if !self.is_symmetric || box_spot > node.box_spot {
            return None;
        }
        let reflect = |cars: B| {
            cars.spots().fold(B::NONE, |image, car| {
                image | B::only(self.outlook(car).twin)
            })
        };
        let image = Node {
            own: reflect(node.own),
            other: reflect(node.other),
            box_spot,
            green_moves: node.green_moves,
        };
        (box_spot < node.box_spot || image < *node).then_some(image)
    }
}

fn spot_of(cell: Cell, width: usize) -> Spot {
    (cell.row() * width + cell.column()) as Spot
}

fn gather<B: Bits>(cells: impl Iterator<Item = Cell>, width: usize) -> B {
    cells.fold(B::NONE, |set, cell| set | B::only(spot_of(cell, width)))
}
