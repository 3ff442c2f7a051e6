//! The report of a census of one pattern.

use std::fmt::Write as _;

use serde_json::{Value, json};

use super::objects::{self, Entry};
use crate::console;
use crate::life::engine::census::Settling;
use crate::life::rules::Topology;

fn entries(settling: &Settling) -> Vec<Entry<'_>> {
    let groups = settling.census.groups.iter();
    objects::sorted(groups.map(|group| Entry::new(&group.object, group.places.len() as u64, None)))
}

pub(super) fn as_json(settling: &Settling, topology: Topology) -> String {
    let objects: Vec<Value> = entries(settling).iter().map(Entry::as_json).collect();
    let mut report = json!({
        "board": topology.to_string(),
        "settled_at": settling.settled_at,
        "population": settling.population,
        "objects": objects,
        "unsettled": settling.census.unsettled,
        "generation": settling.settled_at.unwrap_or(settling.generation),
    });
    if let Some(behaviour) = settling.behaviour {
        let (period, displacement) = behaviour.motion();
        report["whole"] =
            json!({"kind": behaviour.kind(), "period": period, "displacement": displacement});
    }
    console::json(&report)
}

pub(super) fn as_text(settling: &Settling, topology: Topology) -> String {
    let state = match settling.settled_at {
        Some(generation) => format!("settled at generation {generation}"),
        None => format!("not settled at generation {}", settling.generation),
    };
    let board = match topology {
        Topology::Torus(size) => format!("a {size} torus"),
        Topology::Plane => "the infinite plane".to_owned(),
    };
    let mut text = format!("{state}, population {}, on {board}\n", settling.population);
    if let Some(behaviour) = settling.behaviour {
        let _ = writeln!(text, "the whole is a {behaviour}");
    }
    let row = |entry: Entry| {
        let name = entry.name.unwrap_or("-").to_owned();
        [
            entry.count.to_string(),
            name,
            entry.object.behaviour(),
            entry.apgcode,
        ]
    };
    let mut rows: Vec<[String; 4]> = entries(settling).into_iter().map(row).collect();
    if settling.census.unsettled > 0 {
        let count = settling.census.unsettled.to_string();
        rows.push([&count, "unsettled cells", "", ""].map(str::to_owned));
    }
    text + &objects::table(&rows, 1)
}
