//! `life run` on the plane, and under the newer rules.

use super::{assert_refused, printed};

#[test]
fn a_glider_flies_as_far_as_it_is_asked_to() {
    assert_eq!(
        printed(
            "life run --size infinite --generations 4000000000000000000",
            "bo$2bo$3o!"
        ),
        "#CXRLE Pos=1000000000000000000,1000000000000000000 Gen=4000000000000000000\n\
         x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn macrocell_is_on_the_plane_and_is_written_as_it_was_read() {
    let command = "life run tests/samples/life/glider.mc --generations";
    assert_eq!(
        printed(&format!("{command} 0 --format mc"), ""),
        include_str!("../../samples/life/glider.mc")
    );
    assert_eq!(
        printed(&format!("{command} 4000"), ""),
        "#CXRLE Pos=1000,1001 Gen=4008\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_run_goes_on_from_what_another_wrote() {
    for flags in [
        "--size infinite --rule tlife",
        "--size infinite --rule B2-a/S12/C30",
        "--size infinite --rule B026/S1",
        "--size 70x50 --rule B026/S1",
        "--size 70x50 --rule StarWars",
        "--size 70x50 --rule B2-a/S12/C30",
    ] {
        let soup = format!("life run --soup 40 --seed 3 {flags} --generations");
        let halfway = printed(&format!("{soup} 41 --format mc"), "");
        assert_eq!(
            printed("life run --generations 33", &halfway),
            printed(&format!("{soup} 74"), "")
        );
    }
}

#[test]
fn the_board_is_the_plane_unless_something_asks_for_a_torus() {
    let populations = printed(
        "life run acorn --generations 5206 --every 5206 --format csv",
        "",
    );
    assert!(populations.ends_with("\n5206,633\n"));
    let far = "#CXRLE Pos=1000,-500 Gen=0\nx = 3, y = 1, rule = B3/S23\n3o!\n";
    assert_eq!(printed("life run --generations 0", far), far);
    let later = printed("life run r-pentomino --generations 10", "");
    for file in [&later, " **\n**\n *\n"] {
        let census = printed("life census", file);
        assert!(
            census
                .starts_with("settled at generation 1103, population 116, on the infinite plane\n")
        );
    }
    assert!(printed("life census", "1\n **\n**\n *\n").contains("on a 23x23 torus"));
}

#[test]
fn what_the_plane_or_a_format_cannot_do_is_refused() {
    let plane = "life run --size infinite --generations";
    for (command, status, words) in [
        (
            format!("{plane} 18446744073709551615 glider"),
            1,
            "2^61 cells from the origin",
        ),
        (
            format!("{plane} 1000000000000 gosper-glider-gun"),
            1,
            "--format mc",
        ),
        (
            format!("{plane} 1000000 gosper-glider-gun --format cells"),
            1,
            "too large to draw",
        ),
        (
            "life run --soup 50 --rule /2/3 --generations 1 --format spec".to_owned(),
            1,
            "two states",
        ),
        (
            "life --batch --size infinite".to_owned(),
            2,
            "always a torus",
        ),
        ("life --batch --rule /2/3".to_owned(), 2, "Generations"),
    ] {
        assert_refused(&command, "", status, words);
    }
}
