//! The report of a census of many soups.

use std::fmt::Write as _;

use serde_json::{Value, json};

use super::objects::{self, Entry};
use crate::console;
use crate::life::engine::census::{Soups, Totals};
use crate::life::rules::Rule;
use crate::text::{counted, grouped};

/// People are shown so many of the commonest objects, and as many of the rarest.
const SHOWN: usize = 10;

const SEEDS_A_LINE: usize = 5;

fn entries(totals: &Totals) -> Vec<Entry<'_>> {
    let tallies = totals.tallies();
    objects::sorted(tallies.map(|tally| Entry::new(&tally.object, tally.count, Some(tally.seed))))
}

pub(super) fn as_json(soups: &Soups, totals: &Totals) -> String {
    let objects: Vec<Value> = entries(totals).iter().map(Entry::as_json).collect();
    let lives = totals.longest.iter();
    let longest: Vec<Value> = lives
        .map(|life| json!({"seed": life.seed, "settled_at": life.settled_at}))
        .collect();
    console::json(&json!({
        "seed": soups.first_seed,
        "soups": totals.soups,
        "unsettled": totals.unsettled,
        "objects": objects,
        "longest": longest,
    }))
}

pub(super) fn as_text(soups: &Soups, totals: &Totals) -> String {
    let Soups {
        rule,
        percent,
        first_seed,
        ..
    } = *soups;
    let entries = entries(totals);
    let all: u64 = entries.iter().map(|entry| entry.count).sum();
    let mut text = format!(
        "{}{} at {percent}% under {rule}, from seed {first_seed}\n{} of {}, {:.1} a soup\n",
        if totals.soups < soups.count {
            "interrupted after "
        } else {
            ""
        },
        counted(totals.soups, "soup"),
        counted(all, "object"),
        counted(entries.len() as u64, "kind"),
        all as f64 / totals.soups.max(1) as f64,
    );
    if !entries.is_empty() {
        let _ = write!(text, "\n{}", object_table(&entries, all));
    }
    if !totals.longest.is_empty() {
        let mut rows = vec![["settled at", "seed"].map(str::to_owned)];
        let lives = totals.longest.iter();
        rows.extend(lives.map(|life| [grouped(life.settled_at), life.seed.to_string()]));
        let _ = write!(text, "\nthe longest lives\n{}", objects::table(&rows, 2));
    }
    if !totals.unsettled.is_empty() {
        let _ = writeln!(
            text,
            "\n{} did not settle",
            counted(totals.unsettled.len() as u64, "soup")
        );
        for seeds in totals.unsettled.chunks(SEEDS_A_LINE) {
            let seeds: Vec<String> = seeds.iter().map(u64::to_string).collect();
            let _ = writeln!(text, "{}", seeds.join("  "));
        }
    }
    let rule = if rule == Rule::LIFE {
        String::new()
    } else {
        format!(" --rule {rule}")
    };
    let _ = writeln!(
        text,
        "\nwatch one with `trojka life --soup {percent} --size infinite{rule} --seed SEED`"
    );
    text
}

/// The commonest and the rarest of `entries`, which count `all` objects.
fn object_table(entries: &[Entry], all: u64) -> String {
    let row = |entry: &Entry| {
        let share = 100.0 * entry.count as f64 / all as f64;
        [
            grouped(entry.count),
            if share >= 0.05 {
                format!("{share:.1}%")
            } else {
                String::new()
            },
            entry.seed.unwrap_or_default().to_string(),
            entry
                .name
                .map_or_else(|| entry.object.behaviour(), str::to_owned),
            entry.apgcode.clone(),
        ]
    };
    let mut rows = vec![["count", "share", "first seed", "object", "apgcode"].map(str::to_owned)];
    let left_out = entries.len().saturating_sub(2 * SHOWN);
    if left_out > 1 {
        rows.extend(entries[..SHOWN].iter().map(row));
        let more = format!("{} more", grouped(left_out as u64));
        rows.push(["...", "", "", &more, "`--json` has them all"].map(str::to_owned));
        rows.extend(entries[SHOWN + left_out..].iter().map(row));
    } else {
        rows.extend(entries.iter().map(row));
    }
    objects::table(&rows, 3)
}
