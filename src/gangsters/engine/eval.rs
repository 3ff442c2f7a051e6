//! The static evaluation: a linear function of 30 features.

use super::bitboard::Bitboard;
use super::rays::{Node, RayTables};

pub(super) const FEATURES: usize = 30;

/// One number for each feature, in the order of [`features`].
pub(super) type Weights = [f32; FEATURES];

/// Made by `trojka gangsters train`.
pub(super) const WEIGHTS: Weights = [
    -0.93, -1.73, -0.64, -0.1, 0.78, 0.31, -2.45, 2.03, 1.19, 0.46, -0.02, 0.22, 0.68, 0.02, -0.02,
    -0.24, 0.24, 0.27, -0.3, -1.85, 2.39, -0.15, 0.43, -1.64, 1.87, -0.15, 0.15, 0.35, -0.38, 6.34,
];

pub(super) fn dot(features: &[f32; FEATURES], weights: &Weights) -> f32 {
    let pairs = features.iter().zip(weights);
    pairs.map(|(feature, weight)| feature * weight).sum()
}

/// The squares from which the box would slide onto one side's parking row.
struct Reach<B> {
    any_way: B,
    several_ways: B,
}

impl<B: Bitboard> Reach<B> {
    /// An occluded fill from the empty parking squares, in the three directions into the board.
    fn new(rays: &RayTables<B>, side: usize, obstacles: B) -> Self {
        let open = rays.interior & !obstacles;
        let advance = |front: B, step: u8| match side {
            0 => front.shift_up(step) & open,
            _ => front.shift_down(step) & open,
        };
        let (short_edge, long_edge) = match side {
            0 => (rays.not_west_edge, rays.not_east_edge),
            _ => (rays.not_east_edge, rays.not_west_edge),
        };
        let mut fronts = [rays.parking[side] & !obstacles; 3];
        let mut filled = [B::EMPTY; 3];
        while !(fronts[0] | fronts[1] | fronts[2]).is_empty() {
            fronts = [
                advance(fronts[0] & short_edge, rays.width - 1),
                advance(fronts[1], rays.width),
                advance(fronts[2] & long_edge, rays.width + 1),
            ];
            filled = [
                filled[0] | fronts[0],
                filled[1] | fronts[1],
                filled[2] | fronts[2],
            ];
        }
        Self {
            any_way: filled[0] | filled[1] | filled[2],
            several_ways: (filled[0] & filled[1]) | (filled[2] & (filled[0] | filled[1])),
        }
    }
}

/// Measures a position for its mover. Counts are scaled by the board's size, so that one set of
/// weights serves every board.
pub(super) fn features<B: Bitboard>(rays: &RayTables<B>, node: &Node<B>) -> [f32; FEATURES] {
    let obstacles = rays.obstacles(node);
    let own_reach = Reach::new(rays, node.mover(), obstacles);
    let other_reach = Reach::new(rays, node.opponent(), obstacles);
    let own_row = rays.parking[node.mover()];
    let other_row = rays.parking[node.opponent()];

    let landings = rays.landings(node);
    // A quiet landing gives the opponent no lane; a blockable one gives just one.
    let quiet = landings & !other_reach.any_way;
    let blockable = landings & other_reach.any_way & !other_reach.several_ways;
    let fewest_replies = quiet
        .squares()
        .map(|landing| rays.destinations(landing, obstacles) & rays.interior & !own_reach.any_way)
        .map(Bitboard::count)
        .min();

    let width = f32::from(rays.width);
    let rows = f32::from(rays.height - 2);
    let count = |set: B| set.count() as f32;
    let per_column = |set: B| count(set) / width;
    let per_cell = |set: B| 4.0 * count(set) / (width * rows);
    // The box mostly comes to rest at a side edge or beside a piece.
    let edges = rays.interior & !(rays.not_east_edge & rays.not_west_edge);
    let on_edges = |set: B| count(set & edges) / rows;
    let beside = |row: B| (row.shift_up(rays.width) | row.shift_down(rays.width)) & rays.interior;
    let height = f32::from(node.box_square / rays.width) / (rows + 1.0) - 0.5;
    let quiet_count = quiet.count();

    [
        // Tempo.
        1.0,
        // The mover's mobility.
        f32::from(quiet_count == 0),
        f32::from(quiet_count == 1),
        f32::from(quiet_count == 2),
        quiet_count as f32 / 4.0,
        count(blockable) / 2.0,
        f32::from(quiet_count == 0 && !blockable.more_than_one()),
        // The fewest quiet landings that the opponent can be left with.
        f32::from(fewest_replies == Some(0)),
        f32::from(fewest_replies == Some(1)),
        f32::from(fewest_replies == Some(2)),
        // Where the box is, and can go.
        f32::from(quiet.intersects(own_reach.any_way)),
        f32::from(other_reach.any_way.contains(node.box_square)),
        if node.green_moves { height } else { -height },
        // From how much of the board the box would park on each row.
        per_cell(own_reach.any_way),
        per_cell(other_reach.any_way),
        per_cell(own_reach.several_ways),
        per_cell(other_reach.several_ways),
        on_edges(own_reach.any_way),
        on_edges(other_reach.any_way),
        // Where the cars stand, and how free they are.
        per_column(node.own & own_row),
        per_column(node.other & other_row),
        per_column(node.own & other_row),
        per_column(node.other & own_row),
        per_column(node.own & beside(own_row)),
        per_column(node.other & beside(other_row)),
        per_column(node.own & beside(other_row)),
        per_column(node.other & beside(own_row)),
        per_column(rays.liberties(node.own, obstacles)) / 2.0,
        per_column(rays.liberties(node.other, obstacles)) / 2.0,
        // A win in one, which the search does not look for at its leaves.
        f32::from(rays.can_trap_box(node)),
    ]
}
