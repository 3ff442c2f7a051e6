//! The library and the named rules, as lists to choose from.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::preview::{Demo, Subject};
use crate::life::Rule;
use crate::life::catalog::{self, LibraryPattern, soups};
use crate::life::formats::rule::NAMED_RULES;
use crate::rng::seeded;
use crate::shell::pages::{Item, Picker};
use crate::shell::{Context, Preview};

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
        let rule = pattern.rule().unwrap_or_default();
        Box::new(Demo::new(Subject::Pattern(pattern), rule, seeded(0)))
    };
    let reply = cx.reply(move |index: usize| chose(patterns[index]));
    Picker::new("Library", items, preview, reply)
}

/// The named rules, and whatever rule is typed.
pub(super) fn rules<M: Send + 'static>(
    current: Rule,
    cx: &Context<M>,
    chose: fn(Rule) -> M,
) -> Picker {
    let item = |name: &str, rule: Rule| Item {
        name: name.to_owned(),
        tag: rule.to_string(),
        about: format!(
            "{} {}",
            soups::what_to_look_for(rule).unwrap_or_default(),
            rule_in_words(rule)
        )
        .trim()
        .to_owned(),
    };
    let mut rules: Vec<(&str, Rule)> = NAMED_RULES.to_vec();
    rules.extend(
        current
            .name()
            .is_none()
            .then_some(("The present rule", current)),
    );
    let items = rules.iter().map(|&(name, rule)| item(name, rule)).collect();
    let selected = rules.iter().position(|&(_, rule)| rule == current);
    let last_typed = Rc::new(Cell::new(current));
    let typed = Rc::clone(&last_typed);
    let rule_at = move |index: usize| rules.get(index).map_or(last_typed.get(), |&(_, rule)| rule);
    let reply = cx.reply({
        let rule_at = rule_at.clone();
        move |index| chose(rule_at(index))
    });
    let preview = move |index: usize| -> Box<dyn Preview> {
        Box::new(Demo::new(
            Subject::Soup(soups::recipe_for(rule_at(index))),
            rule_at(index),
            seeded(1),
        ))
    };
    let picker = Picker::new(
        "Rule: a name, or one such as B36/S245",
        items,
        preview,
        reply,
    );
    picker
        .starting_at(selected.unwrap_or(0))
        .typed(move |written| {
            // A name is found in the list already.
            if !written.contains(|mark: char| mark.is_ascii_digit() || mark == '/') {
                return None;
            }
            typed.set(written.parse().ok()?);
            Some(item(typed.get().name().unwrap_or("As typed"), typed.get()))
        })
}

fn rule_in_words(rule: Rule) -> String {
    let birth = counts_in_words(rule, false);
    let survival = counts_in_words(rule, true);
    let life = if rule.is_totalistic() {
        format!("A cell is born {birth}, and survives {survival}.")
    } else {
        "Birth and survival depend on where the live neighbours are, not only on how many."
            .to_owned()
    };
    match rule.states() - 2 {
        0 => life,
        1 => format!("{life} A cell takes a step to die."),
        steps => format!("{life} A cell takes {steps} steps to die."),
    }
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
