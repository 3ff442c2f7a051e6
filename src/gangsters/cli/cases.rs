//! Gangsters' test cases. Each starts as the specification does: cars parked, and red to move.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::script::Script;
use crate::gangsters::formats::notation::cell;
use crate::gangsters::rules::{BoardLayout, Piece, Position, SIDES, Side, Turn};
use crate::rng::{self, Rng};
use crate::text;

/// A game for each clause of the specification. The file's head gives its form.
const GAMES: &str = include_str!("cases.txt");

/// Boards at the limits, on each of which a game is played out.
const SIZES: [(&str, (usize, usize)); 4] = [
    ("smallest-board", (3, 3)),
    ("widest-lowest-board", (12, 3)),
    ("narrowest-tallest-board", (3, 12)),
    ("largest-board", (12, 12)),
];

fn game_lines() -> impl Iterator<Item = &'static str> {
    (GAMES.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn read_game(line: &str) -> Option<(String, Script)> {
    let mut fields = line.split(';');
    let name = fields.next()?;
    let mut board = fields.next()?.split_whitespace();
    let (width, height) = text::dimensions(board.next()?)?;
    let mut layout = BoardLayout::with_cars(width, height).ok()?;
    layout.put(cell(board.next()?)?, Some(Piece::Box));
    for post in board {
        layout.put(cell(post)?, Some(Piece::Post));
    }

    let start = Position::new(layout, Side::Red).ok()?;
    let mut position = start;
    let mut turns: Vec<Turn> = Vec::new();
    for text in fields.next()?.split_whitespace() {
        let turn = position.parse_turn(text).ok()?;
        position = position.after(turn);
        turns.push(turn);
    }
    Some((name.to_owned(), Script::new(start, &turns)))
}

pub(super) fn named() -> Vec<(String, Script)> {
    let written = game_lines().filter_map(read_game);
    let played = SIZES.into_iter().filter_map(|(name, (width, height))| {
        let start = Position::open(width, height).ok()?;
        Some((name.to_owned(), play_out(start, 20, &mut rng::seeded(0))))
    });
    written.chain(played).collect()
}

/// One game in ten is kept going for long.
pub(super) fn random(rng: &mut Rng) -> Script {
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
fn play_out(start: Position, careful: usize, rng: &mut Rng) -> Script {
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
            car_slide: match midway.outcome() {
                Some(_) => None,
                None => car_slides.pop(),
            },
        };
        position = position.after(turn);
        turns.push(turn);
    }
    Script::new(start, &turns)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    use crate::gangsters::rules::{Direction, Game, Outcome, Slide};

    #[rustfmt::skip]
    const WAYS: [&str; 8] = [
        "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west",
    ];

    #[test]
    fn every_line_and_size_makes_a_case() {
        assert_eq!(named().len(), game_lines().count() + SIZES.len());
    }

    #[test]
    fn no_line_says_where_a_piece_stops_or_that_the_game_ends() {
        for (name, script) in named() {
            let text = script.to_string();
            let turns = text.strip_suffix("\n.\n").unwrap().lines();
            for turn in turns.filter(|line| !line.starts_with(['+', '|'])) {
                let slides = turn.split(',').filter_map(|slide| slide.split_once('-'));
                let directions = slides.filter(|(_, end)| end.chars().all(|c| "NESW".contains(c)));
                assert_eq!(directions.count(), 2, "{name}: {turn}");
            }
        }
    }

    fn way(slide: Slide) -> &'static str {
        WAYS[slide.direction().unwrap() as usize]
    }

    /// What is true of a slide, in the words of the names.
    fn facts_of_slide(position: &Position, slide: Slide, piece: &str) -> Vec<String> {
        let direction: Direction = slide.direction().unwrap();
        let beyond = slide.to.step(direction);
        let obstacle = match beyond.and_then(|cell| position.piece(cell)) {
            Some(Piece::Car(owner)) => format!("{owner}-car"),
            Some(Piece::Box) => "box".to_owned(),
            Some(Piece::Post) => "post".to_owned(),
            None => "edge".to_owned(),
        };
        let mover = position.mover();
        let way = way(slide);
        let owner = position.layout().owner(slide.to);
        let ground = owner.map_or("asphalt".to_owned(), |owner| format!("{owner}-parking"));
        let mut facts = vec![
            format!("{piece}-slides-{way}-by-{}", slide.path().count()),
            format!("{piece}-going-{way}-stops-at-{obstacle}"),
            format!("{mover}-{piece}-stops-at-{obstacle}"),
            format!("{mover}-{piece}-ends-on-{ground}"),
        ];
        if position.slides().count() == 1 {
            let piece = if piece == "box" { "the-box" } else { "a-car" };
            facts.push(format!("{mover}-can-move-{piece}-only-{way}"));
            facts.push(format!("{mover}-can-move-{piece}-only-onto-{ground}"));
        }
        facts
    }

    /// What is true of a game's last turn and of its end.
    fn facts(game: &Game) -> Vec<String> {
        let mut facts: Vec<String> = Vec::new();
        if let Some((before, turn)) = game.positions().zip(game.turns()).last() {
            facts.extend(facts_of_slide(&before, turn.box_slide, "box"));
            let midway = before.after_slide(turn.box_slide);
            let mover = before.mover();
            if let Some(slide) = turn.car_slide {
                facts.extend(facts_of_slide(&midway, slide, "car"));
            } else if let Some(Outcome::Parked(owner)) = game.outcome() {
                let parks = format!("{mover}-parks-the-box-at-{owner}");
                facts.push(format!("{parks}-going-{}", way(turn.box_slide)));
                if midway.slides().next().is_none() {
                    facts.push(format!("{parks}-with-cars-stuck"));
                }
            }
        }
        facts
    }

    #[test]
    fn each_clause_has_a_case_in_each_direction_and_at_each_length() {
        let mut wanted: Vec<String> = Vec::new();
        for way in WAYS {
            // The box starts between the parking rows, so only along a row can it go 11 cells.
            let farthest = if ["east", "west"].contains(&way) {
                11
            } else {
                10
            };
            wanted.extend((1..=farthest).map(|length| format!("box-slides-{way}-by-{length}")));
            wanted.extend((1..=11).map(|length| format!("car-slides-{way}-by-{length}")));
            for obstacle in ["edge", "post", "red-car", "green-car"] {
                wanted.push(format!("box-going-{way}-stops-at-{obstacle}"));
                wanted.push(format!("car-going-{way}-stops-at-{obstacle}"));
            }
            wanted.push(format!("car-going-{way}-stops-at-box"));
        }
        for mover in Side::BOTH {
            for way in WAYS {
                wanted.push(format!("{mover}-can-move-the-box-only-{way}"));
                wanted.push(format!("{mover}-can-move-a-car-only-{way}"));
            }
            for (owner, towards) in [(Side::Red, "south"), (Side::Green, "north")] {
                let parks = format!("{mover}-parks-the-box-at-{owner}");
                let ways = WAYS.iter().filter(|way| way.starts_with(towards));
                wanted.extend(ways.map(|way| format!("{parks}-going-{way}")));
                wanted.push(format!("{parks}-with-cars-stuck"));
                wanted.push(format!("{mover}-car-ends-on-{owner}-parking"));
                wanted.push(format!(
                    "{mover}-can-move-the-box-only-onto-{owner}-parking"
                ));
            }
        }
        let cases = named().into_iter();
        let truthful = cases.filter(|(name, Script(game))| facts(game).contains(name));
        let truthful: HashSet<String> = truthful.map(|(name, _)| name).collect();
        wanted.retain(|name| !truthful.contains(name));
        assert_eq!(wanted, [""; 0]);
    }

    #[test]
    fn each_case_ends_as_its_name_says() {
        for (name, Script(game)) in game_lines().filter_map(read_game) {
            let side = Side::BOTH[usize::from(name.starts_with("green"))];
            let expected = if name.contains("cannot-move-the-box") {
                Outcome::BoxStuck(side)
            } else if name.contains("cannot-move-a-car") {
                Outcome::CarsStuck(side)
            } else if let Some((_, place)) = name.split_once("-at-")
                && name.contains("parks")
            {
                Outcome::Parked(Side::BOTH[usize::from(place.starts_with("green"))])
            } else if name.contains("can-move-a-car") || name.contains("draw") {
                Outcome::Agreed
            } else {
                continue;
            };
            assert_eq!(game.outcome(), Some(expected), "{name}");
        }
    }
}
