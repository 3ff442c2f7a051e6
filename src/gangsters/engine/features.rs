//! What a position looks like to the judge, and how much each trait is worth.

use super::bits::Bits;
use super::streets::{Node, Streets};

pub(super) const TRAITS: usize = 30;

/// One number for each trait, in the order of [`traits`].
pub(super) type Weights = [f32; TRAITS];

/// Fitted to self-play by `workshop::tune_the_judge`.
pub(super) const TUNED: Weights = [
    -0.93, -1.73, -0.64, -0.1, 0.78, 0.31, -2.45, 2.03, 1.19, 0.46, -0.02, 0.22, 0.68, 0.02, -0.02,
    -0.24, 0.24, 0.27, -0.3, -1.85, 2.39, -0.15, 0.43, -1.64, 1.87, -0.15, 0.15, 0.35, -0.38, 6.34,
];

/// The mover's prospects, as the logarithm of the odds of winning.
pub(super) fn appraise<B: Bits>(streets: &Streets<B>, node: &Node<B>, weights: &Weights) -> f32 {
    weigh(&traits(streets, node), weights)
}

pub(super) fn weigh(traits: &[f32; TRAITS], weights: &Weights) -> f32 {
    traits
        .iter()
        .zip(weights)
        .map(|(amount, weight)| amount * weight)
        .sum()
}

/// The cells from which the box would slide onto one side's parking row.
struct Reach<B> {
    any_way: B,
    several_ways: B,
}

impl<B: Bits> Reach<B> {
    /// Shines three beams out of each empty parking cell, until they hit something.
    fn of(streets: &Streets<B>, side: usize, obstacles: B) -> Self {
        let open = streets.asphalt & !obstacles;
        let advance = |beam: B, step: u8| match side {
            0 => beam.raised(step) & open,
            _ => beam.lowered(step) & open,
        };
        let (short_edge, long_edge) = match side {
            0 => (streets.has_west, streets.has_east),
            _ => (streets.has_east, streets.has_west),
        };
        let mut beams = [streets.parking[side] & !obstacles; 3];
        let mut lit = [B::NONE; 3];
        while !(beams[0] | beams[1] | beams[2]).is_empty() {
            beams = [
                advance(beams[0] & short_edge, streets.width - 1),
                advance(beams[1], streets.width),
                advance(beams[2] & long_edge, streets.width + 1),
            ];
            lit = [lit[0] | beams[0], lit[1] | beams[1], lit[2] | beams[2]];
        }
        Self {
            any_way: lit[0] | lit[1] | lit[2],
            several_ways: (lit[0] & lit[1]) | (lit[2] & (lit[0] | lit[1])),
        }
    }
}

/// Measures a position for its mover. Counts are scaled by the board's size, so that one set of
/// weights serves every board.
pub(super) fn traits<B: Bits>(streets: &Streets<B>, node: &Node<B>) -> [f32; TRAITS] {
    let obstacles = streets.obstacles(node);
    let own_reach = Reach::of(streets, node.mover(), obstacles);
    let other_reach = Reach::of(streets, node.waiter(), obstacles);
    let (own_row, other_row) = (
        streets.parking[node.mover()],
        streets.parking[node.waiter()],
    );

    let landings = streets.landings(node);
    // A quiet landing gives the opponent no lane; a blockable one gives just one.
    let quiet = landings & !other_reach.any_way;
    let blockable = landings & other_reach.any_way & !other_reach.several_ways;
    let fewest_replies = quiet
        .spots()
        .map(|landing| streets.stops(landing, obstacles) & streets.asphalt & !own_reach.any_way)
        .map(Bits::count)
        .min();

    let (width, lanes) = (f32::from(streets.width), f32::from(streets.height - 2));
    let count = |set: B| set.count() as f32;
    let per_column = |set: B| count(set) / width;
    let per_cell = |set: B| 4.0 * count(set) / (width * lanes);
    // The box mostly comes to rest by the kerb or beside something.
    let kerb = streets.asphalt & !(streets.has_east & streets.has_west);
    let by_kerb = |set: B| count(set & kerb) / lanes;
    let beside =
        |row: B| (row.raised(streets.width) | row.lowered(streets.width)) & streets.asphalt;
    let rise = f32::from(node.box_spot / streets.width) / (lanes + 1.0) - 0.5;
    let quiet_count = quiet.count();

    [
        // Being the one to move.
        1.0,
        // How much choice the mover has.
        f32::from(quiet_count == 0),
        f32::from(quiet_count == 1),
        f32::from(quiet_count == 2),
        quiet_count as f32 / 4.0,
        count(blockable) / 2.0,
        f32::from(quiet_count == 0 && !blockable.has_several()),
        // How little the opponent can be left with.
        f32::from(fewest_replies == Some(0)),
        f32::from(fewest_replies == Some(1)),
        f32::from(fewest_replies == Some(2)),
        // Where the box is, and can go.
        f32::from(quiet.meets(own_reach.any_way)),
        f32::from(other_reach.any_way.has(node.box_spot)),
        if node.green_moves { rise } else { -rise },
        // How much of the board each parking row commands.
        per_cell(own_reach.any_way),
        per_cell(other_reach.any_way),
        per_cell(own_reach.several_ways),
        per_cell(other_reach.several_ways),
        by_kerb(own_reach.any_way),
        by_kerb(other_reach.any_way),
        // Where the cars stand, and how free they are.
        per_column(node.own & own_row),
        per_column(node.other & other_row),
        per_column(node.own & other_row),
        per_column(node.other & own_row),
        per_column(node.own & beside(own_row)),
        per_column(node.other & beside(other_row)),
        per_column(node.own & beside(other_row)),
        per_column(node.other & beside(own_row)),
        per_column(streets.elbow_room(node.own, obstacles)) / 2.0,
        per_column(streets.elbow_room(node.other, obstacles)) / 2.0,
        // A win in one, which the last turn of a line would not see.
        f32::from(streets.can_shut_in(node)),
    ]
}
