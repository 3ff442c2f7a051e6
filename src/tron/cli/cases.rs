//! Tron's test cases.
//!
//! A route is one rider's commands, with `s` for straight on. Half a turn of the arena exchanges
//! the players, so exchanging two routes tests the other player at the opposite wall.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::script::Script;
use crate::rng::Rng;
use crate::tron::{Arena, Game, Player, Step, Turn};

/// Keeps a rider alive in a corner of its own half, out of the other's way.
const ASIDE: &str = "lsslsslslsll";

/// Fills a rider's half of the arena, from its start outwards.
const SPIRAL: &str = "sllslslsslsslssslssslsssslsssslssssslssssslsssss";

/// What the first player does, with its route and the other's.
#[rustfmt::skip]
const FOR_EACH_PLAYER: [(&str, &str, &str); 18] = [
    ("hits-north-wall", "lsss", ASIDE),
    ("hits-south-wall", "psss", ASIDE),
    ("hits-west-wall", "llsss", ASIDE),
    ("hits-east-wall", "lpssssssssss", ASIDE),
    ("rides-along-north-wall", "lssps", ASIDE),
    ("rides-along-south-wall", "pssls", ASIDE),
    ("rides-along-west-wall", "llssps", ASIDE),
    ("rides-along-east-wall", "lpsssssssssl", ASIDE),
    ("hits-own-start", "llll", ASIDE),
    ("hits-own-trail-turning-left", "sslll", ASIDE),
    ("hits-own-trail-turning-right", "ssppp", ASIDE),
    ("hits-rivals-start", "sssssss", ASIDE),
    ("hits-rivals-trail", "plssssss", ASIDE),
    ("hits-rival-who-turns-away", "ssss", "sssl"),
    ("hits-rival-from-the-side", "lpssp", "sssss"),
    ("passes-beside-rival", "lpssss", "ssssss"),
    ("hits-wall-as-rival-hits-trail", "lsss", "llll"),
    ("loses-the-longest-won-game", "sllslslsslsslssslssslsssslsssslssssslssssslssssl", SPIRAL),
];

#[rustfmt::skip]
const ONCE: [(&str, &str, &str); 11] = [
    ("draw-agreed-at-once", "", ""),
    ("draw-agreed-later", "slp", "pls"),
    ("draw-agreed-face-to-face", "sss", "sss"),
    ("draw-agreed-on-a-full-board", SPIRAL, SPIRAL),
    ("heads-pass-through-each-other", "ssss", "ssss"),
    ("heads-pass-through-each-other-vertically", "lpssp", "ssssp"),
    ("both-hit-one-wall", "lsss", "psss"),
    ("both-hit-opposite-walls", "lsss", "lsss"),
    ("both-hit-own-trails", "sslll", "ssppp"),
    ("both-hit-each-others-trails", "lpsssp", "sssssp"),
    ("longest-game", "sllslslsslsslssslssslsssslsssslssssslssssslssssss", "sllslslsslsslssslssslsssslsssslssssslssssslssssss"),
];

/// The routes that bring the first player to each heading.
const HEADINGS: [(&str, &str); 4] = [("east", ""), ("north", "l"), ("south", "p"), ("west", "ll")];
const TURNS: [(&str, char); 3] = [
    ("goes-straight", 's'),
    ("turns-left", 'l'),
    ("turns-right", 'p'),
];

pub(super) fn named() -> Vec<(String, Script)> {
    let once = ONCE.map(|(name, first, second)| (name.to_owned(), script(first, second)));
    let mut cases = Vec::from(once);
    let mut add_both = |name: &str, route: &str, other: &str| {
        cases.push((format!("first-{name}"), script(route, other)));
        cases.push((format!("second-{}", turned(name)), script(other, route)));
    };
    for (heading, route) in HEADINGS {
        for (turn, command) in TURNS {
            add_both(
                &format!("{turn}-heading-{heading}"),
                &format!("{route}{command}"),
                "sss",
            );
        }
    }
    for (name, route, other) in FOR_EACH_PLAYER {
        add_both(name, route, other);
    }
    cases
}

/// A win for each player, a crash of both, and an agreed draw.
pub(super) fn endings() -> Vec<Script> {
    let routes = [
        (ASIDE, "lsss"),
        ("lsss", ASIDE),
        ("ssss", "ssss"),
        ("s", "s"),
    ];
    routes.map(|(first, second)| script(first, second)).into()
}

/// A name with each point of the compass replaced by its opposite.
fn turned(name: &str) -> String {
    let words = name.split('-').map(|word| match word {
        "north" => "south",
        "south" => "north",
        "east" => "west",
        "west" => "east",
        other => other,
    });
    words.collect::<Vec<_>>().join("-")
}

/// The game lasts as long as the shorter route.
fn script(first: &str, second: &str) -> Script {
    let turn = |command| match command {
        'l' => Turn::Left,
        'p' => Turn::Right,
        _ => Turn::Straight,
    };
    let pairs = first.chars().zip(second.chars());
    Script::new(pairs.map(|(first, second)| Step::Ride([turn(first), turn(second)])))
}

/// Careless riders make short games. Those that hug walls and trails make long ones.
pub(super) fn random(rng: &mut Rng) -> Script {
    let (carelessness, hugs) = [(0.3, false), (0.03, false), (0.0, true)][rng.random_range(0..3)];
    let mut game = Game::new(Arena::classic());
    while !rng.random_bool(0.005) {
        let turns = Player::BOTH.map(|player| {
            let mut turns = Turn::FORWARD.to_vec();
            if !rng.random_bool(carelessness) {
                let rank = |turn: &Turn| rank(&game, player, *turn, hugs);
                let best = turns.iter().map(rank).min();
                turns.retain(|turn| Some(rank(turn)) == best);
            }
            turns.choose(rng).copied().unwrap_or(Turn::Straight)
        });
        if game.play(Step::Ride(turns)).is_err() {
            break;
        }
    }
    Script::new(game.steps().iter().copied())
}

/// Lower is better: no crash, then no dead end, then the fewest ways on (Warnsdorff's rule).
fn rank(game: &Game, player: Player, turn: Turn, hugs: bool) -> (bool, bool, usize) {
    let target = game.head(player).towards(game.heading(player).after(turn));
    let exits = target
        .neighbours()
        .into_iter()
        .filter(|&next| game.is_empty(next))
        .count();
    (
        !game.is_empty(target),
        exits == 0,
        if hugs { exits } else { 0 },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tron::{Batch, Crash, Obstacle, Outcome};

    #[test]
    fn the_cases_are_sound() {
        crate::check::tests::assert_sound::<Batch>();
    }

    /// What the rider hit, in the words of the names.
    fn obstacle(game: &Game, player: Player, Crash { at, obstacle }: Crash) -> &'static str {
        let is_start = Player::BOTH
            .iter()
            .any(|&owner| game.arena().start(owner) == at);
        match (obstacle, at.x, at.y) {
            (Obstacle::Wall, -1, _) => "west-wall",
            (Obstacle::Wall, _, -1) => "north-wall",
            (Obstacle::Wall, 14, _) => "east-wall",
            (Obstacle::Wall, ..) => "south-wall",
            (Obstacle::Rider, ..) => "rival-",
            (Obstacle::Trail(owner), ..) if owner == player && is_start => "own-start",
            (Obstacle::Trail(owner), ..) if owner == player => "own-trail",
            (Obstacle::Trail(_), ..) if is_start => "rivals-start",
            (Obstacle::Trail(_), ..) => "rivals-trail",
        }
    }

    #[test]
    fn each_case_does_what_its_name_says() {
        for (name, script) in named() {
            let game = Game::from_record(&script.to_string()).unwrap();
            let player = Player::BOTH[usize::from(name.starts_with("second"))];
            let is_agreed = game.steps().last() == Some(&Step::AgreeDraw);
            if name.contains("longest-won") {
                assert_eq!((game.steps().len(), game.winner()), (48, Some(!player)));
            } else if name.contains("longest") || name.contains("full-board") {
                assert_eq!((game.steps().len(), game.winner()), (49, None));
            } else if name.starts_with("both") || name.starts_with("heads") || name.contains("-as-")
            {
                assert!(
                    game.outcome() == Some(Outcome::Draw) && !is_agreed,
                    "{name}"
                );
            } else if let Some((_, what)) = name.split_once("-hits-") {
                assert_eq!(game.winner(), Some(!player), "{name}");
                assert!(
                    what.starts_with(obstacle(&game, player, game.crash(player).unwrap())),
                    "{name}"
                );
            } else if let Some((_, heading)) = name.split_once("-heading-") {
                let mut before = game.clone();
                before.undo().and(before.undo());
                assert_eq!(
                    format!("{:?}", before.heading(player)).to_lowercase(),
                    heading
                );
                assert!(is_agreed, "{name}");
            } else {
                assert!(is_agreed, "{name}");
            }
        }
    }

    #[test]
    fn random_games_are_short_and_long() {
        let mut rng = crate::rng::seeded(0);
        let lengths: Vec<usize> = (0..100)
            .map(|_| random(&mut rng).to_string().lines().count())
            .collect();
        assert!(
            lengths.iter().any(|&steps| steps < 8) && lengths.iter().any(|&steps| steps > 40),
            "{lengths:?}"
        );
    }
}
