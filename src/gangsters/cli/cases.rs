//! Gangsters' test cases. Each starts as the specification does: cars parked, and red to move.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::specification::finished;
use crate::gangsters::formats::ugi;
use crate::gangsters::rules::{Game, Position, SIDES, Turn};
use crate::rng::{self, Rng};

const OPEN: &str = "ggggg/...../..k../...../rrrrr";
const CLASSIC: &str = "ggggg/...x./x.k../rrrrr";

/// A board's rows and the turns on it. If those do not end the game, a draw is agreed.
#[rustfmt::skip]
const GAMES: &[(&str, &str, &str)] = &[
    ("draw-agreed-at-once", CLASSIC, ""),
    ("example-of-the-specification", CLASSIC, "c2-b2,c1-e3"),
    ("box-walled-in-at-the-start", "ggg/xkx/rrr", ""),
    ("box-slips-between-two-posts", "gggg/.x../.kx./rrrr", "b2-c3,a1-a3"),
    ("repetition-is-no-draw", "ggg/.../k../.../rrr", "a3-c3,a1-a4 c3-a3,c5-c2 a3-c3,a4-a1 c3-a3,c2-c5 a3-c3,a1-a4 c3-a3,c5-c2 a3-c3,a4-a1 c3-a3,c2-c5 a3-c3,a1-a4"),
    ("box-slides-east", OPEN, "c3-e3,a1-a4"),
    ("box-slides-north", OPEN, "c3-c4,a1-a4"),
    ("box-slides-north-east", OPEN, "c3-d4,a1-a4"),
    ("box-slides-north-west", OPEN, "c3-b4,a1-a4"),
    ("box-slides-south", OPEN, "c3-c2,a1-a4"),
    ("box-slides-south-east", OPEN, "c3-d2,a1-a4"),
    ("box-slides-south-west", OPEN, "c3-b2,a1-a4"),
    ("box-slides-west", OPEN, "c3-a3,a1-a2"),
    ("box-stops-at-edge", OPEN, "c3-e3,a1-a4"),
    ("box-stops-at-green-car", OPEN, "c3-c4,a1-a4"),
    ("box-stops-at-post", CLASSIC, "c2-b2,b1-c2"),
    ("box-stops-at-red-car", OPEN, "c3-d2,a1-a4"),
    ("car-slides-east", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-a3 d2-e3,b2-e2"),
    ("car-slides-north", OPEN, "c3-c4,a1-a4"),
    ("car-slides-north-east", OPEN, "c3-c4,a1-d4"),
    ("car-slides-north-west", OPEN, "c3-c4,b1-a2"),
    ("car-slides-south", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-a3"),
    ("car-slides-south-east", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-c2"),
    ("car-slides-south-west", CLASSIC, "c2-c3,a1-b2 c3-d2,b4-a3"),
    ("car-slides-west", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-c2 d2-e3,b1-a1"),
    ("car-stops-at-box", OPEN, "c3-c4,c1-c3"),
    ("car-stops-at-edge", OPEN, "c3-c4,b1-e4"),
    ("car-stops-at-green-car", OPEN, "c3-c4,a1-a4"),
    ("car-stops-at-post", CLASSIC, "c2-c3,b1-c2"),
    ("car-stops-at-red-car", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-c2"),
    ("green-cannot-move-a-car", "ggg/xxx/k../rrr", "a2-c2,a1-a2 c2-b2"),
    ("green-cannot-move-the-box", CLASSIC, "c2-c3,a1-b2 c3-d2,d4-e3 d2-e2,b2-d2"),
    ("green-car-on-red-parking", CLASSIC, "c2-c3,b1-c2 c3-d2,b4-b1"),
    ("green-parks-the-box-at-green", CLASSIC, "c2-c3,a1-b2 c3-d2,c4-c2 d2-c3,b2-a3 c3-c4"),
    ("green-parks-the-box-at-green-diagonally", CLASSIC, "c2-c3,a1-b2 c3-d2,d4-e3 d2-c3,b1-a1 c3-d4"),
    ("green-parks-the-box-at-red", CLASSIC, "c2-c3,c1-e3 c3-c1"),
    ("green-parks-the-box-at-red-diagonally", CLASSIC, "c2-c3,e1-e3 c3-e1"),
    ("red-cannot-move-a-car", "ggg/k../xxx/rrr", "a3-c3"),
    ("red-cannot-move-the-box", CLASSIC, "c2-c3,a1-b2 c3-a3,c4-b3"),
    ("red-car-on-green-parking", CLASSIC, "c2-c3,a1-b2 c3-d2,a4-a3 d2-e3,d1-a4"),
    ("red-parks-the-box-at-green", CLASSIC, "c2-c3,a1-b2 c3-c2,c4-b3 c2-c4"),
    ("red-parks-the-box-at-green-diagonally", CLASSIC, "c2-c3,a1-b2 c3-d2,b4-b3 d2-b4"),
    ("red-parks-the-box-at-red", CLASSIC, "c2-c3,b1-b3 c3-b2,a4-a3 b2-b1"),
    ("red-parks-the-box-at-red-diagonally", CLASSIC, "c2-c3,b1-b3 c3-c2,a4-a3 c2-b1"),
];

/// Boards at the limits, on each of which a game is played out.
const SIZES: [(&str, (usize, usize)); 4] = [
    ("smallest-board", (3, 3)),
    ("widest-lowest-board", (12, 3)),
    ("narrowest-tallest-board", (3, 12)),
    ("largest-board", (12, 12)),
];

pub(super) fn named() -> Vec<(String, Game)> {
    let written = GAMES.iter().filter_map(|(name, rows, turns)| {
        let mut game = ugi::read_position(&format!("fen {rows} r moves {turns}")).ok()?;
        game.agree_draw();
        Some(((*name).to_owned(), game))
    });
    let played = SIZES.into_iter().filter_map(|(name, (width, height))| {
        let start = Position::open(width, height).ok()?;
        Some((name.to_owned(), play_out(start, 20, &mut rng::seeded(0))))
    });
    written.chain(played).collect()
}

/// One game in ten is kept going for long.
pub(super) fn random(rng: &mut Rng) -> Game {
    let size = (rng.random_range(SIDES), rng.random_range(SIDES));
    let start = Position::random(size, rng.random_range(0.0..0.3), rng);
    let most = if rng.random_bool(0.1) { 150 } else { 10 };
    play_out(
        start.unwrap_or_else(|_| Position::classic()),
        rng.random_range(0..=most),
        rng,
    )
}

/// Plays at random. For `careful` turns the players avoid ending the game, and then for 30 more
/// they end it if they can.
fn play_out(start: Position, careful: usize, rng: &mut Rng) -> Game {
    let mut turns: Vec<Turn> = Vec::new();
    let mut position = start;
    while turns.len() < careful + 30 && position.outcome().is_none() {
        let mut slides: Vec<_> = position.slides().collect();
        slides.shuffle(rng);
        let wants_end = turns.len() >= careful;
        slides.sort_by_cached_key(|&slide| {
            position.after_slide(slide).outcome().is_some() != wants_end
        });
        let midway = position.after_slide(slides[0]);
        let mut car_slides: Vec<_> = midway.slides().collect();
        car_slides.shuffle(rng);
        let turn = Turn {
            box_slide: slides[0],
            car_slide: car_slides.pop().filter(|_| midway.outcome().is_none()),
        };
        position = position.after(turn);
        turns.push(turn);
    }
    finished(start, &turns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::Batch;
    use crate::gangsters::rules::{Outcome, Side};

    #[test]
    fn the_cases_are_sound() {
        crate::check::tests::assert_sound::<Batch>();
        assert_eq!(named().len(), GAMES.len() + SIZES.len());
    }

    #[test]
    fn each_case_ends_as_its_name_says() {
        for (name, game) in &named()[..GAMES.len()] {
            let side = |text: &str| {
                if text.starts_with("red") {
                    Side::Red
                } else {
                    Side::Green
                }
            };
            let expected = match name.split_once("-parks-the-box-at-") {
                Some((mover, owner)) => {
                    assert_eq!(game.position().mover(), side(mover), "{name}");
                    Outcome::Parked(side(owner))
                }
                None if name.contains("walled-in") => Outcome::BoxStuck(Side::Red),
                None if name.ends_with("cannot-move-the-box") => Outcome::BoxStuck(side(name)),
                None if name.ends_with("cannot-move-a-car") => Outcome::CarsStuck(side(name)),
                None => Outcome::Agreed,
            };
            assert_eq!(game.outcome(), Some(expected), "{name}");
        }
    }
}
