//! How instant the screens are, measured on the real binary through a pseudo-terminal.
//!
//! `cargo bench --bench terminal [-- start keys ticks frames donut slow history pixels soups]`

mod pictures;
mod probe;

use std::time::{Duration, Instant};

use color_eyre::eyre::{OptionExt, Result};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use probe::Probe;

const STARTS: usize = 100;
const KEYS: usize = 400;
const TICKS: usize = 1000;
const EXPERTS: &str = "tron --arena 60x22 --p1 expert --p2 expert";
const TURBO: &str = "[defaults.tron]\nspeed = 'turbo'";
/// Takes Life from its usual speed to 64 generations a second, one for each frame.
const FRAME_RATE: &str = "++";
const FLAT_OUT: &str = "++++++++++++++";
/// A little longer than the donut takes to roll up.
const ROLL_UP: Duration = Duration::from_secs(5);
const SLOW_BYTES_A_SECOND: u32 = 200_000;

type Measurement = fn() -> Result<()>;

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let measurements: [(&str, Measurement); 10] = [
        ("start", first_frame),
        ("history", history),
        ("keys", keys),
        ("ticks", tron_ticks),
        ("frames", life_frames),
        ("donut", donut),
        ("slow", slow_terminal),
        ("pixels", pictures::pixels),
        ("slow", pictures::slow_link),
        ("soups", pictures::soups),
    ];
    for (name, measure) in measurements {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure()?;
        }
    }
    Ok(())
}

fn milliseconds(from: Instant, to: Instant) -> f64 {
    to.duration_since(from).as_secs_f64() * 1000.0
}

fn percentile(values: &[f64], percent: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() * percent).div_ceil(100) - 1]
}

fn report(what: &str, times: &[f64]) {
    let [median, most, worst] = [50, 99, 100].map(|percent| percentile(times, percent));
    println!(
        "{what}: median {median:.1} ms, 99% within {most:.1} ms, worst {worst:.1} ms, of {}",
        times.len()
    );
}

fn first_frame() -> Result<()> {
    for arguments in ["", "tron", "gangsters", "life"] {
        let start = |_| -> Result<f64> {
            let mut probe = Probe::start(arguments, "", None)?;
            Ok(milliseconds(probe.started, probe.next_frame()?.arrived))
        };
        let times: Vec<f64> = (0..STARTS).map(start).collect::<Result<_>>()?;
        report(&format!("first frame of `trojka {arguments}`"), &times);
    }
    Ok(())
}

/// Opens the history straight from the menu, as soon as that shows.
fn history() -> Result<()> {
    for games in [10, 10_000] {
        let line = |number: u32| {
            let (minutes, winner) = (number % 60, number % 2);
            let loser = 1 - winner;
            format!(
                r#"{{"id":"{number}","game":"gangsters","time":"2026-01-01T20:{minutes:02}:00Z","players":[{{"person":"Ala"}},{{"person":"Bob"}}],"winner":{winner},"place":"classic","match":"{number}","score":[{loser},{winner}],"ends_match":true}}"#
            )
        };
        let index = (0..games).map(line).collect::<Vec<String>>().join("\n");
        let (mut menu, mut page, mut list): (Vec<f64>, Vec<f64>, Vec<f64>) = Default::default();
        for _ in 0..STARTS {
            let mut probe = Probe::with_file("", "history/index-2.jsonl", &index, None)?;
            menu.push(milliseconds(probe.started, probe.next_frame()?.arrived));
            let sent = probe.send("\x1b[A\x1b[A\r")?;
            let mut shown = probe.wait_for("› History")?;
            page.push(milliseconds(sent, shown));
            if !probe.screen().contains("Bob beat Ala") {
                shown = probe.wait_for("Bob beat Ala")?;
            }
            list.push(milliseconds(sent, shown));
        }
        report(&format!("{games} games: the menu's first frame"), &menu);
        report(&format!("{games} games: the history's first frame"), &page);
        report(&format!("{games} games: its list"), &list);
    }
    Ok(())
}

/// Presses two keys in turn, at uneven moments, and times each until a frame shows its text.
fn time_keys(what: &str, probe: &mut Probe, pair: [(&str, &str); 2]) -> Result<()> {
    let mut chance = Pcg64Mcg::seed_from_u64(1);
    let mut times: Vec<f64> = Vec::new();
    for (key, effect) in pair.into_iter().cycle().take(KEYS) {
        probe.watch(Duration::from_micros(chance.random_range(10_000..30_000)));
        let sent = probe.send(key)?;
        times.push(milliseconds(sent, probe.wait_for(effect)?));
    }
    report(&format!("keys {what}"), &times);
    Ok(())
}

fn keys() -> Result<()> {
    let mut probe = Probe::start("", "", None)?;
    probe.next_frame()?;
    time_keys(
        "in the menu",
        &mut probe,
        [("\x1b[B", "Both gangs"), ("\x1b[A", "Your trail")],
    )?;

    probe = Probe::start(
        "gangsters --board downtown --red expert --think 600000",
        "",
        None,
    )?;
    probe.wait_for("Thinking")?;
    time_keys(
        "while Gangsters thinks",
        &mut probe,
        [("?", "Suspend"), ("?", "Thinking")],
    )?;

    probe = Probe::start(EXPERTS, TURBO, None)?;
    probe.wait_for("· turbo")?;
    time_keys(
        "while two Tron experts ride",
        &mut probe,
        [("-", "· fast"), ("+", "· turbo")],
    )?;

    probe = life("--size 4096x4096", &format!("w{FLAT_OUT}"), None)?;
    time_keys(
        "while a 4096×4096 Life runs flat out",
        &mut probe,
        [("-", "  65,536/s"), ("+", "flat out")],
    )
}

/// Compares each round's steps with a steady beat of a whole number of milliseconds.
fn tron_ticks() -> Result<()> {
    let mut errors: Vec<f64> = Vec::new();
    let mut drift: f64 = 0.0;
    while errors.len() < TICKS {
        let mut probe = Probe::start(EXPERTS, TURBO, None)?;
        let first = probe.wait_for("step 1 ")?;
        let mut times: Vec<f64> = vec![0.0];
        while let (frame, Some(step)) = (probe.next_frame()?, probe.number_after("step ")) {
            // The beat changes once the riders are walled apart.
            if probe.screen().contains("fast forward") {
                break;
            }
            times.resize(step as usize, milliseconds(first, frame.arrived));
        }
        let gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let period = percentile(&gaps, 50).round();
        let lags: Vec<f64> = (0..)
            .zip(&times)
            .map(|(step, time)| time - f64::from(step) * period)
            .collect();
        // Nothing comes early, so the promptest step shows where the beat lies.
        let beat = lags.iter().copied().fold(f64::INFINITY, f64::min);
        errors.extend(lags.iter().map(|lag| lag - beat));
        let tenth = lags.len() / 10;
        let slip = percentile(&lags[lags.len() - tenth..], 50) - percentile(&lags[..tenth], 50);
        drift = drift.max(slip.abs());
    }
    report("lateness of Tron's ticks", &errors);
    println!("drift over a round: at most {drift:.1} ms");
    Ok(())
}

fn life(size: &str, keys: &str, slowness: Option<u32>) -> Result<Probe> {
    let mut probe = Probe::start(&format!("life --soup 35 --seed 1 {size}"), "", slowness)?;
    probe.wait_for("Playing")?;
    probe.send(keys)?;
    probe.watch(Duration::from_millis(500));
    Ok(probe)
}

fn life_frames() -> Result<()> {
    let time = Duration::from_secs(10);
    let cases: [(&str, &str, &str); 3] = [
        ("filling the terminal", "", FRAME_RATE),
        (
            "4096×4096, whole",
            "--size 4096x4096",
            &format!("w{FRAME_RATE}"),
        ),
        (
            "4096×4096, whole, flat out",
            "--size 4096x4096",
            &format!("w{FLAT_OUT}"),
        ),
    ];
    for (what, size, keys) in cases {
        let mut probe = life(size, keys, None)?;
        let start = Instant::now();
        let (mut frames, mut bytes, mut shown): (u32, usize, Option<u32>) = (0, 0, None);
        while start.elapsed() < time {
            bytes += probe.next_frame()?.bytes.len();
            let generation = probe.number_after("Generation");
            frames += u32::from(std::mem::replace(&mut shown, generation) != generation);
        }
        let rate = f64::from(frames) / start.elapsed().as_secs_f64();
        println!(
            "Life {what}: {rate:.1} new generations shown a second, of {} kB",
            bytes / 1000 / frames.max(1) as usize
        );
    }
    Ok(())
}

/// Tilting is the costly case: the surface is then rasterised anew for every frame.
fn donut() -> Result<()> {
    for (what, keys) in [
        ("spinning", ["", ""]),
        ("being tilted", ["\x1b[A", "\x1b[B"]),
    ] {
        let mut probe = life("--view donut", FRAME_RATE, None)?;
        probe.watch(ROLL_UP);
        let (start, used_before) = (Instant::now(), probe.cpu_time()?);
        let (mut frames, mut bytes): (usize, usize) = (0, 0);
        for key in keys.into_iter().cycle().take(50) {
            probe.send(key)?;
            for frame in probe.watch(Duration::from_millis(200)) {
                (frames, bytes) = (frames + 1, bytes + frame.bytes.len());
            }
        }
        let (seconds, used) = (
            start.elapsed().as_secs_f64(),
            probe.cpu_time()?.saturating_sub(used_before),
        );
        println!(
            "the donut, {what}: {:.1} frames a second, of {} kB, on {:.0}% of a core",
            frames as f64 / seconds,
            bytes / 1000 / frames.max(1),
            100.0 * used.as_secs_f64() / seconds,
        );
    }
    Ok(())
}

/// A queue would show as a key's effect coming ever later.
fn slow_terminal() -> Result<()> {
    for seconds in [2, 10] {
        let mut probe = life("--rule Seeds", FRAME_RATE, Some(SLOW_BYTES_A_SECOND))?;
        let frames = probe.watch(Duration::from_secs(seconds));
        let generation = probe
            .number_after("Generation")
            .ok_or_eyre("no generation is shown")?;
        let sent = probe.send(" ")?;
        let delay = milliseconds(sent, probe.wait_for("Paused")?);
        let frame_time = (seconds * 1000) as f64 / frames.len() as f64;
        println!(
            "at {} kB/s, after {seconds} s: {} frames of {frame_time:.0} ms, at generation {generation}; a pause shows in {delay:.0} ms",
            SLOW_BYTES_A_SECOND / 1000,
            frames.len(),
        );
    }
    Ok(())
}
