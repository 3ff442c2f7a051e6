//! Times `trojka life` beside its peers: `cargo bench --bench life -- --help`.

mod census;
mod plane;
mod timing;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Parser, ValueEnum};
use color_eyre::eyre::{OptionExt, Result, ensure};
use tempfile::TempDir;

use timing::{Job, best_of, peak_bytes, printed};

const SOUP_CELLS: f64 = 2003.0 * 2000.0;
const LARGE_CELLS: f64 = 16384.0 * 16384.0;
/// Enough that loading is a small part of a run.
const SOUP_GENERATIONS: u32 = 10_000;
/// So few that no part of the soup has settled, which our engine would skip.
const BUSY_GENERATIONS: u32 = 1000;
const BUSY_ISOTROPIC: &str = "B2-a3/S01c2n5i";
const ACORN_LIFESPAN: u32 = 5206;

/// Times `trojka life` beside its peers. A peer that is not named is left out.
#[derive(Debug, Parser)]
struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// Golly's command-line program
    #[arg(long, value_name = "PROGRAM")]
    bgolly: Option<PathBuf>,
    /// Golly's `Patterns` folder, for the plane's workloads
    #[arg(long, value_name = "FOLDER")]
    patterns: Option<PathBuf>,
    /// A Python that has python-lifelib
    #[arg(long, value_name = "PROGRAM")]
    lifelib: Option<PathBuf>,
    /// Another build of trojka, for the soup
    #[arg(long, value_name = "PROGRAM")]
    earlier: Option<PathBuf>,
    /// The program of github.com/rokicki/lifealg, for its `avx23`
    #[arg(long, value_name = "PROGRAM")]
    lifealg: Option<PathBuf>,
    /// Any program that does what `trojka life --batch` does
    #[arg(long, value_name = "PROGRAM")]
    plain: Option<PathBuf>,
    /// A program that has apgsearch's searcher count as many soups as its one argument says
    #[arg(long, value_name = "PROGRAM")]
    apgsearch: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Batch,
    Soup,
    Rules,
    Acorn,
    Plane,
    Census,
    Soups,
    Large,
    Files,
}

struct Bench {
    options: Options,
    folder: TempDir,
}

fn main() -> Result<()> {
    let bench = Bench {
        options: Options::parse(),
        folder: tempfile::tempdir()?,
    };
    if let Some(bgolly) = &bench.options.bgolly {
        let banner = printed(&mut Command::new(bgolly))?;
        println!("{}", banner.lines().next().unwrap_or_default());
    }
    let parts = &bench.options.parts;
    for part in Part::value_variants()
        .iter()
        .filter(|part| parts.is_empty() || parts.contains(part))
    {
        match part {
            Part::Batch => bench.batch(),
            Part::Soup => bench.soup(),
            Part::Rules => bench.rules(),
            Part::Acorn => bench.acorn(),
            Part::Plane => plane::run(&bench.options),
            Part::Census => census::patterns(bench.folder.path()),
            Part::Soups => census::soups(bench.options.apgsearch.as_deref()),
            Part::Large => large(),
            Part::Files => bench.files(),
        }?;
    }
    Ok(())
}

fn trojka(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trojka"));
    command.arg("life").args(arguments.split_whitespace());
    command
}

/// The seconds that `generations` add to a run. Plaintext costs the same to write whatever is on
/// the board, so what is taken off is exactly the starting, the reading and the writing.
fn stepping(rounds: usize, generations: u32, run: impl Fn(&str) -> Job) -> Result<f64> {
    let job = |generations: u32| run(&format!("run --format cells --generations {generations}"));
    let [with, without] = best_of(rounds, [job(generations), job(0)])?;
    Ok(with - without)
}

/// The kernels that this machine can run.
fn kernels() -> impl Iterator<Item = &'static str> {
    let all = ["avx512", "avx2", "neon", "portable"].into_iter();
    all.filter(|kernel| {
        let mut trial = trojka("run glider --generations 0");
        let output = trial.env("TROJKA_KERNEL", kernel).output();
        output.is_ok_and(|output| output.status.success())
    })
}

fn on_one_thread(arguments: &str, file: &Path) -> Command {
    let mut command = trojka(arguments);
    command.args(["--threads", "1"]).arg(file);
    command
}

fn golly(bgolly: &Path, algorithm: &str, generations: u32, file: &Path) -> Job {
    let mut command = Command::new(bgolly);
    command.args(["-q", "-q", "-a", algorithm, "-m"]);
    command.arg(generations.to_string()).arg(file);
    Job::new(command)
}

impl Bench {
    /// A file of what `life run` writes before any step.
    fn board(&self, name: &str, arguments: &str) -> Result<PathBuf> {
        let path = self.folder.path().join(name);
        let mut command = trojka(&format!("run --generations 0 {arguments}"));
        ensure!(
            command.stdout(File::create(&path)?).status()?.success(),
            "cannot make {name}"
        );
        Ok(path)
    }

    fn batch(&self) -> Result<()> {
        println!("\n300,000 boards of 23x23, to the null device");
        let board =
            std::fs::read_to_string(self.board("board", "--soup 35 --seed 1 --format spec")?)?;
        let input = |boards: u32| -> Result<PathBuf> {
            let path = self.folder.path().join(format!("{boards}.txt"));
            std::fs::write(&path, format!("{boards}\n{board}"))?;
            Ok(path)
        };
        let short = input(3000)?;
        let long = input(300_000)?;
        let [ours] = best_of(9, [Job::new(trojka("--batch")).reading(&long)])?;
        println!("  trojka   {:8.1} ms", ours * 1e3);
        if let Some(plain) = &self.options.plain {
            let output = |mut command: Command| printed(command.stdin(File::open(&short)?));
            ensure!(
                output(Command::new(plain))? == output(trojka("--batch"))?,
                "the boards differ"
            );
            let [theirs] = best_of(3, [Job::new(Command::new(plain)).reading(&long)])?;
            println!(
                "  plain    {:8.1} ms: trojka is {:.1} times as fast",
                theirs * 1e3,
                theirs / ours
            );
        }
        for (boards, input) in [(3000, short), (300_000, long)] {
            if let Some(bytes) =
                peak_bytes(trojka("--batch").arg(input), (boards - 1000) * 24 * 24)?
            {
                println!("  memory for {boards} boards: {:.1} MB", bytes / 1e6);
            }
        }
        Ok(())
    }

    /// Times whole runs of `file` by us and by Golly in turn, and prints them with their loading.
    fn race(
        &self,
        rounds: usize,
        generations: u32,
        (file, golly_file): (&Path, &Path),
        kernel: &str,
    ) -> Result<()> {
        let ours = |generations: u32| {
            let mut command = on_one_thread(&format!("run --generations {generations}"), file);
            command.env("TROJKA_KERNEL", kernel);
            Job::new(command)
        };
        let report = |name: &str, whole: f64, loading: f64| {
            let whole = whole * 1e3;
            let loading = loading * 1e3;
            print!("  {name:15} {whole:9.1} ms ({loading:.1} with no steps)");
        };
        let name = format!("trojka {kernel}");
        if let Some(bgolly) = &self.options.bgolly {
            let theirs = |generations| golly(bgolly, "QuickLife", generations, golly_file);
            let jobs = [ours(generations), ours(0), theirs(generations), theirs(0)];
            let [whole, loading, their_whole, their_loading] = best_of(rounds, jobs)?;
            report("bgolly", their_whole, their_loading);
            println!();
            report(&name, whole, loading);
            println!(": {:.2} times as fast", their_whole / whole);
        } else {
            let [whole, loading] = best_of(rounds, [ours(generations), ours(0)])?;
            report(&name, whole, loading);
            println!();
        }
        Ok(())
    }

    fn soup(&self) -> Result<()> {
        let file = self.board("soup.rle", "--soup 50 --seed 1 --size 2003x2000")?;
        println!("\n50% soup on 2003x2000, 10,000 generations, one thread");
        for kernel in kernels() {
            self.race(3, SOUP_GENERATIONS, (&file, &file), kernel)?;
        }

        if let Some(earlier) = &self.options.earlier {
            let ours = on_one_thread(&format!("run --generations {SOUP_GENERATIONS}"), &file);
            let mut theirs = Command::new(earlier);
            theirs.args(ours.get_args());
            let [ours, theirs] = best_of(15, [Job::new(ours), Job::new(theirs)])?;
            println!("  {:.2} times as fast as the earlier build", theirs / ours);
        }

        println!("\nIts first 1,000 generations, without loading");
        let rate = |seconds: f64| SOUP_CELLS * f64::from(BUSY_GENERATIONS) / seconds / 1e9;
        if let Some(lifealg) = &self.options.lifealg {
            println!("  avx23    {:8.2} G cells/s", avx23_rate(lifealg, &file)?);
        }
        for kernel in kernels() {
            let run = |arguments: &str| {
                let mut command = on_one_thread(arguments, &file);
                command.env("TROJKA_KERNEL", kernel);
                Job::new(command)
            };
            let ours = rate(stepping(15, BUSY_GENERATIONS, run)?);
            println!("  {kernel:8} {ours:8.2} G cells/s");
        }
        Ok(())
    }

    /// Soups that never calm down, so that neither program can skip any of the board.
    fn rules(&self) -> Result<()> {
        let soup = |rule: &str| {
            self.board(
                "busy.rle",
                &format!("--soup 50 --seed 1 --size 2003x2000 --rule {rule}"),
            )
        };
        println!("\n50% soup on 2003x2000 under {BUSY_ISOTROPIC}, 1,000 generations, one thread");
        let file = soup(BUSY_ISOTROPIC)?;
        for kernel in kernels() {
            self.race(3, BUSY_GENERATIONS, (&file, &file), kernel)?;
        }

        println!("\nThe same soup under other rules, without its making and writing");
        let rules = ["B34/S34", "345/2/4", BUSY_ISOTROPIC];
        let job = |rule: &str, generations: u32| {
            Job::new(trojka(&format!(
                "run --soup 50 --seed 1 --size 2003x2000 --threads 1 --format csv \
                 --rule {rule} --generations {generations} --every {BUSY_GENERATIONS}"
            )))
        };
        let wholes = best_of(9, rules.map(|rule| job(rule, BUSY_GENERATIONS)))?;
        let starts = best_of(9, rules.map(|rule| job(rule, 0)))?;
        for (rule, (whole, start)) in rules.iter().zip(wholes.iter().zip(starts)) {
            let rate = SOUP_CELLS * f64::from(BUSY_GENERATIONS) / (whole - start) / 1e9;
            println!("  {rule:15} {rate:6.1} G cells/s");
        }
        Ok(())
    }

    fn acorn(&self) -> Result<()> {
        println!("\nThe acorn to generation 5,206, on the plane");
        let theirs = self.board("acorn.rle", "acorn --size infinite")?;
        let ours = self.board("acorn.mc", "acorn --size infinite --format mc")?;
        self.race(41, ACORN_LIFESPAN, (&ours, &theirs), "")
    }

    fn files(&self) -> Result<()> {
        let file = self.board("large.rle", "--soup 50 --seed 1 --size 6000x6000")?;
        let megabytes = file.metadata()?.len() as f64 / 1e6;
        println!("\nReading and writing {megabytes:.0} MB of RLE");
        let copy = self.folder.path().join("copy.rle");
        let mut rewrite = on_one_thread("run --generations 0", &file);
        rewrite.arg("--output").arg(&copy);
        let [ours] = best_of(3, [Job::new(rewrite)])?;
        println!("  trojka   {:8.1} ms", ours * 1e3);
        if let Some(bgolly) = &self.options.bgolly {
            let mut rewrite = Command::new(bgolly);
            rewrite
                .args(["-q", "-q", "-m", "0", "-o"])
                .args([&copy, &file]);
            std::fs::remove_file(&copy)?;
            let [theirs] = best_of(3, [Job::new(rewrite)])?;
            ensure!(copy.exists(), "bgolly wrote nothing");
            println!(
                "  bgolly   {:8.1} ms: trojka is {:.1} times as fast",
                theirs * 1e3,
                theirs / ours
            );
        }
        Ok(())
    }
}

/// By the peer's own clock, which leaves loading out. Its board has dead edges and is a whole
/// number of vectors wide; it is credited with all of those cells.
fn avx23_rate(lifealg: &Path, file: &Path) -> Result<f64> {
    let mut best: f64 = 0.0;
    for _ in 0..15 {
        let mut command = Command::new(lifealg);
        command
            .args("-w 2048 -h 2002 -i 1000 -m 1000 -f".split(' '))
            .arg(file)
            .arg("avx23");
        let said = printed(&mut command)?;
        let (_, rate) = said
            .rsplit_once("cgps")
            .ok_or_eyre("lifealg gave no rate")?;
        best = best.max(rate.trim().parse::<f64>()? / 1e9);
    }
    Ok(best)
}

fn large() -> Result<()> {
    println!("\n50% soup on 16384x16384, 1,000 generations");
    let soup = |size: &str, threads: u32, arguments: &str| {
        trojka(&format!(
            "{arguments} --soup 50 --seed 1 --size {size} --threads {threads}"
        ))
    };
    let rate = |size: &str, cells: f64, threads: u32, rounds: usize| -> Result<f64> {
        let seconds = stepping(rounds, BUSY_GENERATIONS, |arguments| {
            Job::new(soup(size, threads, arguments)).by_wall_time()
        })?;
        Ok(cells * f64::from(BUSY_GENERATIONS) / seconds / 1e9)
    };
    let small = rate("2003x2000", SOUP_CELLS, 1, 15)?;
    let one = rate("16384x16384", LARGE_CELLS, 1, 3)?;
    let two = rate("16384x16384", LARGE_CELLS, 2, 3)?;
    println!(
        "  1 thread  {one:7.1} G cells/s, {:.2} times the rate on 2003x2000",
        one / small
    );
    println!(
        "  2 threads {two:7.1} G cells/s, {:.2} times one thread",
        two / one
    );
    if let Some(bytes) = peak_bytes(&mut soup("16384x16384", 2, "run --generations 48"), 1)? {
        println!("  memory    {:7.2} bits a cell", 8.0 * bytes / LARGE_CELLS);
    }
    Ok(())
}
