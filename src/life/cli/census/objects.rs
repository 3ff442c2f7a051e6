//! A list of objects, as both reports of a census give it.

use std::cmp::Reverse;
use std::fmt::Write as _;

use serde_json::{Value, json};

use crate::life::catalog::code_name;
use crate::life::formats::apgcode;
use crate::life::rules::Object;

/// All copies of one object.
pub(super) struct Entry<'a> {
    pub(super) object: &'a Object,
    pub(super) count: u64,
    pub(super) apgcode: String,
    pub(super) name: Option<&'static str>,
    /// Of the first soup that has one.
    pub(super) seed: Option<u64>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(object: &'a Object, count: u64, seed: Option<u64>) -> Self {
        let apgcode = apgcode::write(object);
        Self {
            object,
            count,
            name: code_name(&apgcode),
            apgcode,
            seed,
        }
    }

    pub(super) fn as_json(&self) -> Value {
        let mut entry = json!({
            "apgcode": self.apgcode,
            "name": self.name,
            "count": self.count,
            "period": self.object.period,
            "displacement": self.object.displacement,
        });
        if let Some(seed) = self.seed {
            entry["seed"] = seed.into();
        }
        entry
    }
}

/// The commonest first, then those with names, then the simplest.
pub(super) fn sorted<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_cached_key(|entry| {
        let Entry { object, name, .. } = *entry;
        let simplicity = (
            object.period,
            object.cells.population(),
            entry.apgcode.clone(),
        );
        (Reverse(entry.count), name.is_none(), name, simplicity)
    });
    entries
}

/// Lines up `rows`. The first columns, which are so many `numbers`, are set to the right.
pub(super) fn table<const COLUMNS: usize>(rows: &[[String; COLUMNS]], numbers: usize) -> String {
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        let lengths = rows.iter().map(|row| row[column].chars().count());
        lengths.max().unwrap_or(0)
    });
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            let _ = match column {
                _ if column < numbers => write!(line, "{cell:>width$}  "),
                // An apgcode may be longer than any width that can be formatted.
                _ if column + 1 == COLUMNS => write!(line, "{cell}"),
                _ => write!(line, "{cell:width$}  "),
            };
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text
}
