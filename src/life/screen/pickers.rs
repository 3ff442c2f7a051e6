//! The library and the named rules, as lists to choose from.

use std::sync::Arc;

use super::preview::{Demo, Subject};
use crate::life::Rule;
use crate::life::catalog::{self, LibraryPattern};
use crate::life::formats::rule::NAMED_RULES;
use crate::rng::seeded;
use crate::shell::pages::{Item, Picker};
use crate::shell::{Context, Preview, Reply};

pub(super) fn library<M: Send + 'static>(
    cx: &Context<M>,
    chose: fn(LibraryPattern) -> M,
) -> Picker {
    let patterns: Vec<LibraryPattern> = catalog::library().collect();
    let items = patterns.iter().map(|entry| {
        let (kind, behaviour) = entry.behaviour();
        let credit = entry.discoverer().map(|name| format!("\nFound by {name}."));
        Item {
            name: entry.name().to_owned(),
            tag: kind.to_lowercase().replace("spaceship", "ship"),
            about: format!(
                "{}\n{kind}: {behaviour}.{}",
                entry.description(),
                credit.unwrap_or_default()
            ),
        }
    });
    let items: Vec<Item> = items.collect();
    let shown = patterns.clone();
    let preview = move |index: usize| -> Box<dyn Preview> {
        let pattern = Arc::new(shown[index].pattern().unwrap_or_default());
        Box::new(Demo::new(Subject::Pattern(pattern), Rule::LIFE, seeded(0)))
    };
    let reply = cx.reply(move |index: usize| chose(patterns[index]));
    Picker::new("Library", items, preview, reply)
}

/// Replies with an index of [`NAMED_RULES`], or the one after them for a rule to be typed.
pub(super) fn rules(current: Rule, reply: Reply<usize>) -> Picker {
    let named = NAMED_RULES.iter().map(|&(name, rule)| Item {
        name: name.to_owned(),
        tag: rule.to_string(),
        about: rule_in_words(rule),
    });
    let other = Item {
        name: "Another rule…".to_owned(),
        tag: "type it".to_owned(),
        about: "Any rule of births and survivals, such as B36/S23.".to_owned(),
    };
    let preview = move |index: usize| -> Box<dyn Preview> {
        let rule = NAMED_RULES.get(index).map_or(current, |&(_, rule)| rule);
        Box::new(Demo::new(Subject::Patch, rule, seeded(1)))
    };
    let selected = NAMED_RULES.iter().position(|&(_, rule)| rule == current);
    Picker::new("Rule", named.chain([other]).collect(), preview, reply)
        .starting_at(selected.unwrap_or(NAMED_RULES.len()))
}

pub(super) fn rule_in_words(rule: Rule) -> String {
    let (birth, survival) = (counts_in_words(rule, false), counts_in_words(rule, true));
    format!("A cell is born {birth}, and survives {survival}.")
}

fn counts_in_words(rule: Rule, is_alive: bool) -> String {
    let counts = (0..=8).filter(|&count| rule.lives(is_alive, count));
    let counts: Vec<String> = counts.map(|count| count.to_string()).collect();
    match counts.as_slice() {
        [] => "with no number of them".to_owned(),
        [only] if only == "1" => "with 1 neighbour".to_owned(),
        [only] => format!("with {only} neighbours"),
        [most @ .., last] => format!("with {} or {last} neighbours", most.join(", ")),
    }
}
