use std::fs;

use super::{assert_refused, printed};
use crate::support::trojka;

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn every_sample_opens() {
    for (sample, flags, expected) in [
        (
            "life-board-v1.rle",
            "",
            "Pos=3,2 Gen=16\nx = 3, y = 3, rule = B36/S23:T12,9",
        ),
        (
            "glider.cells",
            "",
            "Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23",
        ),
        (
            "glider-105.lif",
            "--size 9x8",
            "Pos=0,0 Gen=4\nx = 3, y = 3, rule = B3/S23:T9,8",
        ),
        (
            "glider-106.lif",
            "--rule 23/38:T9",
            "Pos=0,0 Gen=4\nx = 3, y = 3, rule = B38/S23:T9,9",
        ),
        (
            "glider.txt",
            "",
            "Pos=-10,-10 Gen=4\nx = 3, y = 3, rule = B3/S23:T23,23",
        ),
    ] {
        let command = format!("life run tests/samples/life/{sample} --generations 4 {flags}");
        assert_eq!(
            printed(&command, ""),
            format!("#CXRLE {expected}\n{GLIDER}\n")
        );
    }
}

#[test]
fn a_run_goes_on_from_its_own_output() {
    let soup = "life run --soup 35 --seed 9 --size 131x70 --rule HighLife --generations";
    let halfway = printed(&format!("{soup} 33"), "");
    assert_eq!(
        printed("life run --generations 67", &halfway),
        printed(&format!("{soup} 100"), "")
    );
}

#[test]
fn a_board_that_repeats_reaches_any_generation() {
    let run = |steps: u64| {
        printed(
            &format!("life run glider --size 23x23 --generations {steps}"),
            "",
        )
    };
    let (far, near) = (u64::MAX, u64::MAX % 92);
    assert_eq!(
        run(far),
        run(near).replace(&format!("Gen={near}"), &format!("Gen={far}"))
    );
    assert_refused("life run --generations 1", &run(far), 1, "last generation");
}

#[test]
fn under_b0_only_batch_prints_the_literal_states() {
    let command = "life run --size 3x3 --rule B0/S --format cells --generations";
    assert_eq!(
        printed(&format!("{command} 101"), "!\n."),
        "...\n".repeat(3)
    );
    let batch = "life --batch --size 3x3 --rule";
    assert_eq!(
        printed(&format!("{batch} B0/S"), "2\n\n\n\n"),
        "   \n   \n   \n---\n***\n***\n***\n"
    );
    assert_eq!(
        printed(&format!("{batch} B0/S8"), "2\n*\n\n\n"),
        "*  \n   \n   \n---\n   \n   \n   \n"
    );
    let glider = format!("x = 3, y = 3, rule = B0123478/S01234678:T20,20\n{GLIDER}\n");
    assert_eq!(
        printed("life run --generations 4", &glider),
        format!("#CXRLE Pos=0,0 Gen=4\n{glider}")
    );
}

#[test]
fn the_file_that_was_read_keeps_its_comments_and_loses_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    let in_place = |file: &str, flags: &str| {
        fs::write(&path, file).unwrap();
        let mut command = trojka(&format!(
            "life run a.rle --generations 1 --output ./a.rle {flags}"
        ));
        let run = command.current_dir(folder.path()).output().unwrap();
        (
            fs::read_to_string(&path).unwrap(),
            String::from_utf8(run.stderr).unwrap(),
        )
    };
    assert_eq!(
        in_place("#N Blinker\n#O J. H. Conway\n3o!\nIt turns.", "").0,
        "#CXRLE Pos=1,-1 Gen=1\n#N Blinker\n#O J. H. Conway\n#C It turns.\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"
    );
    for (file, flags, lost) in [
        (
            "x = 3, y = 1, rule = LifeHistory\nACD!",
            "",
            "its marked cells",
        ),
        (
            "x = 3, y = 1, rule = B36/S23\n3o!",
            "--format cells",
            "its rule",
        ),
        ("3o!", "--format csv", "its pattern"),
    ] {
        let (after, said) = in_place(file, flags);
        assert!(after == file && said.contains(lost), "{said}");
    }
}

#[test]
fn kernels_and_threads_give_one_answer() {
    let soup = "life run --soup 50 --seed 1 --size 1500x1000 --generations 30";
    let mut slowest = trojka(&format!("{soup} --threads 1"));
    let run = slowest.env("TROJKA_KERNEL", "portable").assert().success();
    assert!(run.get_output().stdout == printed(&format!("{soup} --threads 3"), "").as_bytes());
    slowest.env("TROJKA_KERNEL", "abacus").assert().code(2);
}

#[test]
fn a_file_outranks_the_library_and_survives_a_failed_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider");
    fs::write(&path, "3o!").unwrap();
    let in_place = |size: &str| {
        let flags = "--generations 1 --format spec --output glider";
        let mut command = trojka(&format!("life run glider --size {size} {flags}"));
        command.current_dir(folder.path()).assert().stdout("")
    };
    let upright = "     \n  *  \n  *  \n  *  \n     \n";
    in_place("5x5").success();
    assert_eq!(fs::read_to_string(&path).unwrap(), upright);
    in_place("3x3").code(1);
    assert_eq!(fs::read_to_string(&path).unwrap(), upright);
}

#[test]
fn the_name_of_the_output_picks_its_format_and_packing() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str| {
        let mut command = trojka(&format!(
            "life run blinker --size 3x3 --generations 0 --output {name}"
        ));
        command.current_dir(folder.path()).assert().success();
        fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(written("b.CELLS"), b"...\nOOO\n...\n");
    assert!(written("b.txt").starts_with(b"#CXRLE"));
    let packed = written("b.cells.gz");
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&packed[..]));
    assert_eq!(unpacked.unwrap(), "...\nOOO\n...\n");
}

#[test]
fn bad_usage_is_status_2_and_bad_input_status_1() {
    for (flags, status, words) in [
        ("--size 2x9", 2, "from 3 to 32768"),
        ("--size 32769x9", 2, "from 3 to 32768"),
        ("--rule B9/S", 2, "from 0 to 8"),
        ("--rule Life:K9,9", 2, "only a torus is supported"),
        ("--soup 101", 2, "from 0 to 100"),
        ("--soup 50 glider", 2, "cannot be used with"),
        ("--threads 0", 2, "--threads"),
        ("gosper", 1, "there is `gosper-glider-gun`"),
        ("missing.rle", 1, "cannot open missing.rle"),
        ("pulsar --size 12x20", 1, "at least 13x13"),
        ("glider --output missing/board.rle", 1, "no such folder"),
    ] {
        assert_refused(
            &format!("life run --generations 1 {flags}"),
            "",
            status,
            words,
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_torus_too_large_for_memory_is_an_error() {
    let script = r#"ulimit -v 200000; "$0" life run glider --size 32768x32768 --generations 1"#;
    let mut shell = assert_cmd::Command::new("sh");
    let run = shell.args(["-c", script, crate::support::TROJKA]).assert();
    run.code(1).stderr(
        "trojka: glider: a torus of 32768x32768 takes 128 MiB, and the limit on memory allows 48 MiB\n",
    );
}
