//! The names of common objects, by apgcode.

use crate::life::formats::apgcode;
use crate::life::rules::Object;

/// Lines of a code and a name.
const NAMES: &str = include_str!("../../../assets/life/objects.txt");

fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = NAMES.lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(' '))
}

/// What the object is called in Life. It keeps that name in any rule in which it works alike.
pub(crate) fn object_name(object: &Object) -> Option<&'static str> {
    code_name(&apgcode::write(object))
}

/// The same for an object's apgcode.
pub(crate) fn code_name(apgcode: &str) -> Option<&'static str> {
    names()
        .find(|(code, _)| *code == apgcode)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Pattern;
    use crate::life::catalog::library;
    use crate::life::engine::census::Census;

    fn objects(pattern: &Pattern) -> Vec<Object> {
        let census = Census::take(&pattern.place(None, None).unwrap(), || true).unwrap();
        assert_eq!(census.unsettled, 0);
        census
            .groups
            .iter()
            .map(|group| Object::clone(&group.object))
            .collect()
    }

    #[test]
    fn every_code_is_the_canonical_one_of_a_single_object_in_life() {
        for (code, name) in names() {
            let objects = objects(&code.parse().unwrap());
            assert_eq!(
                objects.iter().map(object_name).collect::<Vec<_>>(),
                [Some(name)],
                "{code}"
            );
        }
    }

    #[test]
    fn whatever_repeats_in_the_library_is_known_by_name() {
        let kinds = ["Still life", "Oscillator", "Spaceship"];
        for entry in library().filter(|entry| kinds.contains(&entry.behaviour().0)) {
            let pattern = entry.pattern().unwrap();
            if pattern
                .rule()
                .is_some_and(|rule| rule == crate::life::Rule::LIFE)
            {
                let names: Vec<_> = objects(&pattern)
                    .iter()
                    .map(|object| object_name(object).map(str::to_lowercase))
                    .collect();
                assert_eq!(names, [Some(entry.name().to_lowercase())]);
            }
        }
    }
}
