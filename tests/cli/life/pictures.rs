//! `life run` with `csv`, `png` and `gif`.

use std::fs::File;
use std::io::BufReader;

use super::{assert_refused, printed};
use crate::support::trojka;

fn written(arguments: &str, name: &str) -> BufReader<File> {
    let folder = tempfile::tempdir().unwrap();
    let mut run = trojka(&format!("life run {arguments} --output {name}"));
    run.current_dir(&folder).assert().success();
    BufReader::new(File::open(folder.path().join(name)).unwrap())
}

#[test]
fn csv_has_the_start_and_every_so_many_steps() {
    assert_eq!(
        printed(
            "life run r-pentomino --generations 5 --every 2 --format csv",
            ""
        ),
        "generation,population\n0,5\n2,7\n4,8\n"
    );
}

/// The width, the height, and for each pixel whether it is bright.
fn png(arguments: &str) -> (usize, usize, Vec<bool>) {
    let mut decoder = png::Decoder::new(written(arguments, "a.PNG"));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (
        frame.width as usize,
        frame.height as usize,
        pixels.chunks(3).map(is_bright).collect(),
    )
}

fn is_bright(color: &[u8]) -> bool {
    color[1] > 140
}

/// The share of bright pixels in each frame.
fn gif(arguments: &str) -> Vec<f64> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(written(arguments, "a.gif")).unwrap();
    let mut shares = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let bright = frame
            .buffer
            .chunks(4)
            .filter(|color| is_bright(color))
            .count();
        shares.push(bright as f64 / (frame.buffer.len() / 4) as f64);
    }
    shares
}

#[test]
fn a_png_shows_the_last_board() {
    let (width, height, pixels) = png("blinker --size 5x4 --generations 1");
    assert_eq!((width, height), (80, 64));
    let cells = pixels
        .chunks(80)
        .skip(8)
        .step_by(16)
        .flat_map(|row| row.iter().skip(8).step_by(16));
    let expected = printed(
        "life run blinker --size 5x4 --generations 1 --format cells",
        "",
    );
    assert!(
        cells
            .copied()
            .eq(expected.replace('\n', "").chars().map(|cell| cell == 'O'))
    );
}

#[test]
fn pixels_is_the_exact_size_flat_or_as_a_donut() {
    for view in ["flat", "donut"] {
        for (width, height) in [(301, 203), (1, 1), (2, 900)] {
            let flags = format!(
                "--soup 35 --seed 1 --size 48x20 --generations 3 --view {view} --pixels {width}x{height}"
            );
            let (found_width, found_height, pixels) = png(&flags);
            assert_eq!((found_width, found_height), (width, height));
            assert!(width < 300 || pixels.iter().filter(|&&is_bright| is_bright).count() > 2000);
        }
    }
}

#[test]
fn a_gif_follows_a_ship_from_close_by_however_far_it_goes() {
    for flags in [
        "--generations 40 --every 4",
        "--generations 40000000 --every 4000000",
    ] {
        let shares = gif(&format!("glider {flags} --pixels 160x100"));
        assert_eq!(shares.len(), 11);
        assert!(shares.iter().all(|&share| share > 0.05), "{shares:?}");
    }
}

#[test]
fn flags_that_cannot_be_met_are_refused_before_any_work() {
    for (flags, words) in [
        ("--generations 99999 --format gif", "`--every 10` would do"),
        (
            "--generations 999999999999 --format csv",
            "limit of 100,000,000 lines",
        ),
        ("--generations 9 --view donut", "go with `--format png`"),
        (
            "--generations 9 --view donut --format png",
            "give it a size",
        ),
        (
            "--generations 9 --pixels 9000x9 --format png",
            "from 1 to 4096",
        ),
        ("--generations 9 --every 3", "`--every` goes with"),
        ("--generations 9 --every 0 --format csv", "--every"),
    ] {
        assert_refused(&format!("life run glider {flags}"), "", 2, words);
    }
}
