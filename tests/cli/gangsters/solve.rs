//! `gangsters solve`.

use super::{CLASSIC, output, run};
#[cfg(unix)]
use crate::support::Terminal;

#[test]
fn the_value_comes_first_and_then_a_best_turn() {
    let classic = "red wins in 3\nbest: c2-e2,c1-c3\nsearched";
    assert!(output("gangsters solve", CLASSIC).starts_with(classic));
    assert!(output("gangsters solve --board classic", "not read").starts_with(classic));
    assert!(output("gangsters solve", "c2-e2,c1-c3").starts_with("red wins in 2\nbest: "));
}

#[test]
fn empty_input_is_solved_as_classic_with_a_warning() {
    for input in ["", "\n# only a comment\n"] {
        let (status, printed, errors) = run("gangsters solve", input);
        assert_eq!((status, printed.lines().next()), (0, Some("red wins in 3")));
        assert!(errors.contains("the board is `classic`"), "{errors}");
    }
}

#[test]
fn a_finished_game_has_no_best_turn() {
    for (record, start) in [
        ("|SZ|SZ|SZ|\n|XX|K |XX|\n|SC|SC|SC|", "green wins in 0\n"),
        ("c2-b2,c1-e3\nb2-c1", "red wins in 0\n"),
        (
            "|SZ|SZ|SZ|\n|SC|K |  |\n|SC|  |SC|\nb2-S",
            "red wins in 0\n",
        ),
        (".", "unknown\n"),
        ("c2-b2,c1-e3\n# green resigns", "red wins in 0\n"),
    ] {
        let printed = output("gangsters solve", record);
        assert!(
            printed.starts_with(start) && !printed.contains("best"),
            "{printed}"
        );
    }
}

#[test]
fn without_time_it_gives_its_best_and_claims_nothing() {
    let printed = output("gangsters solve --board 12x12 --think 1", "");
    assert!(printed.starts_with("unknown\nbest: f6-"), "{printed}");
    assert!(printed.contains("out of time"));
}

#[cfg(unix)]
#[test]
fn a_terminal_sees_progress_and_ctrl_c_gives_the_best_so_far() {
    let mut terminal = Terminal::trojka("gangsters solve --board 12x12");
    terminal.wait_for("no result to depth").send("\x03");
    terminal.wait_for("best: f6-").wait_for("interrupted");
    assert!(terminal.wait().success());
}

#[test]
fn a_draw_is_proved_only_on_request() {
    let drawn =
        "|SC|  |SZ|SZ|SZ|\n|  |SZ|  |XX|K |\n|XX|SZ|  |  |  |\n|SC|  |SC|SC|SC|\ngreen to move";
    assert!(output("gangsters solve --draws", drawn).starts_with("draw\nbest: "));
    let printed = output("gangsters solve --think 50", drawn);
    assert!(
        printed.starts_with("unknown\n") && printed.contains("--draws"),
        "{printed}"
    );
    assert!(output("gangsters solve --draws", CLASSIC).starts_with("red wins in 3\n"));
}

#[test]
fn moves_lists_the_legal_turns_in_order_and_counts_their_sequences() {
    let small = "|SZ|SZ|SZ|\n|K |  |  |\n|SC|SC|SC|\n";
    assert_eq!(
        output("gangsters moves", small),
        "a2-c2,a1-a2\na2-c2,a1-b2\na2-c2,b1-a2\na2-c2,b1-b2\na2-c2,c1-b2\n"
    );
    for (depth, count) in [(0, "1\n"), (1, "39\n"), (3, "19513\n")] {
        let arguments = format!("gangsters moves --board classic --perft {depth}");
        assert_eq!(output(&arguments, ""), count);
    }
    for ending in ["a2-c2,a1-b2", ".", "# red resigns"] {
        let record = format!("{small}{ending}\n");
        assert_eq!(output("gangsters moves", record.as_str()), "");
        assert_eq!(output("gangsters moves --perft 2", record), "0\n");
    }
}
