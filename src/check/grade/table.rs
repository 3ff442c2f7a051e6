//! The marks: for the terminal, as JSON and as CSV.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::check::Specification;
use crate::check::failure::Failure;
use crate::check::notes::cases;
use crate::check::report::Report;
use crate::text::printable;

pub(super) struct Marks {
    name: String,
    is_built: bool,
    passed: usize,
    passed_but_for_layout: usize,
    causes: Vec<String>,
    notes: Vec<String>,
}

impl Marks {
    pub(super) fn of<S: Specification>(name: &str, report: &Report<S>) -> Self {
        Self {
            name: name.to_owned(),
            is_built: true,
            passed: report.passed,
            passed_but_for_layout: report.passed_but_for_layout,
            causes: report.failures.iter().map(Failure::describe).collect(),
            notes: report.notes.sentences(),
        }
    }

    pub(super) fn unbuilt(name: &str, cause: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_built: false,
            passed: 0,
            passed_but_for_layout: 0,
            causes: vec![cause.to_owned()],
            notes: Vec::new(),
        }
    }
}

pub(super) struct MarkSheet {
    cases: usize,
    pub(super) rows: Vec<Marks>,
}

impl MarkSheet {
    pub(super) fn new(cases: usize) -> Self {
        Self {
            cases,
            rows: Vec::new(),
        }
    }

    pub(super) fn to_json(&self) -> Value {
        let submissions = self.rows.iter().map(|row| {
            json!({
                "name": row.name,
                "built": row.is_built,
                "cases": self.cases,
                "passed": row.passed,
                "passed_but_for_layout": row.passed_but_for_layout,
                "causes": row.causes,
            })
        });
        let noted = self.rows.iter().filter(|row| !row.notes.is_empty());
        let notes = noted.map(|row| (row.name.clone(), json!(row.notes)));
        json!({
            "submissions": submissions.collect::<Value>(),
            "notes": notes.collect::<Map<String, Value>>(),
        })
    }

    pub(super) fn write_csv(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(file);
        csv.write_record([
            "name",
            "built",
            "cases",
            "passed",
            "passed_but_for_layout",
            "causes",
        ])?;
        for row in &self.rows {
            csv.write_record([
                as_text(&row.name),
                row.is_built.to_string(),
                self.cases.to_string(),
                row.passed.to_string(),
                row.passed_but_for_layout.to_string(),
                as_text(&row.causes.join("; ")),
            ])?;
        }
        csv.flush()
    }
}

/// A cell that no spreadsheet takes for a formula, not even one that splits cells at semicolons.
fn as_text(cell: &str) -> String {
    let cell = printable(cell);
    let parts = cell.split(';').map(|part| {
        let start = part.trim_start_matches([' ', '"']);
        let mark = if start.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        };
        format!("{mark}{part}")
    });
    parts.collect::<Vec<_>>().join(";")
}

impl Display for MarkSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.rows.iter().map(|row| printable(&row.name)).collect();
        let width = names.iter().map(|name| name.width()).fold(4, usize::max);
        writeln!(
            f,
            "Of {}, `rules` are right but for the layout, and `exact` byte for byte.\n",
            cases(self.cases)
        )?;
        writeln!(f, "{:width$}  rules  exact  causes", "name")?;
        for (row, name) in self.rows.iter().zip(&names) {
            let padding = " ".repeat(width - name.width());
            let marks = format!("{:>5}  {:>5}", row.passed_but_for_layout, row.passed);
            let mut start = format!("{name}{padding}  {marks}");
            let notes = row.notes.iter().map(|note| format!("note: {note}"));
            let mut remarks = row.causes.iter().cloned().chain(notes).peekable();
            if remarks.peek().is_none() {
                writeln!(f, "{start}")?;
            }
            for remark in remarks {
                writeln!(f, "{start}  {}", printable(&remark))?;
                start = " ".repeat(start.width());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_is_a_formula() {
        for (name, cell) in [
            ("Żaneta Nowak-Kos", "Żaneta Nowak-Kos"),
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("a;-2", "a;'-2"),
            ("\t=1\r", r"\t=1\r"),
        ] {
            assert_eq!(as_text(name), cell);
        }
    }
}
