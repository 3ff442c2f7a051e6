//! Hensel notation for sets of neighbourhoods: a count alone stands for every arrangement of so
//! many neighbours, `2ce` for two of them, and `2-a` for all but one.

use crate::life::rules::{Neighbourhood, Neighbourhoods};

const N: Neighbourhood = 1;
const NE: Neighbourhood = 1 << 1;
const E: Neighbourhood = 1 << 2;
const SE: Neighbourhood = 1 << 3;
const S: Neighbourhood = 1 << 4;
const SW: Neighbourhood = 1 << 5;
const W: Neighbourhood = 1 << 6;
const NW: Neighbourhood = 1 << 7;

/// An example of each arrangement of 0 to 4 neighbours. With more, a letter stands for the
/// arrangement of the empty places.
#[rustfmt::skip]
const EXAMPLES: [&[(char, Neighbourhood)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NW | N | NE),
        ('j', N | NE | W), ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW),
        ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W),
        ('i', N | NE | SE | S), ('j', N | NE | S | W), ('k', N | NE | SE | W),
        ('n', N | NE | SE | NW), ('q', N | NE | E | SW), ('r', N | NE | E | S),
        ('t', N | SE | S | SW), ('w', N | NE | SW | W), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The letters of `count` neighbours, in order, with what each stands for.
fn letters(count: usize) -> impl Iterator<Item = (char, Neighbourhoods)> {
    let flip = if count > 4 { Neighbourhood::MAX } else { 0 };
    let examples = EXAMPLES[count.min(8 - count)].iter();
    examples.map(move |&(letter, example)| (letter, Neighbourhoods::like(example ^ flip)))
}

/// Reads a list in lower case. As in Golly, a count that comes again only adds letters to those that
/// it has, which must be on the same side of a minus.
pub(super) fn read(mut list: &str) -> Option<Neighbourhoods> {
    let mut set = Neighbourhoods::NONE;
    let mut is_listed = [false; 9];
    let mut sides: [Option<bool>; 9] = [None; 9];
    while let Some(digit) = list.chars().next() {
        let count = digit.to_digit(9)? as usize;
        let end = list[1..].find(|next: char| next.is_ascii_digit());
        let (written, rest) = list[1..].split_at(end.unwrap_or(list.len() - 1));
        let is_minus = written.starts_with('-');
        if !is_listed[count] && (is_minus || written.is_empty()) {
            set = set.union(Neighbourhoods::OF_COUNT[count]);
        }
        is_listed[count] = true;
        for wanted in written[usize::from(is_minus)..].chars() {
            let (_, arrangement) = letters(count).find(|&(letter, _)| letter == wanted)?;
            if *sides[count].get_or_insert(is_minus) != is_minus {
                return None;
            }
            set = if is_minus {
                set.without(arrangement)
            } else {
                set.union(arrangement)
            };
        }
        list = rest;
    }
    Some(set)
}

/// The shortest list. A minus is used only where it saves a character.
pub(super) fn write(set: Neighbourhoods) -> String {
    let mut list = String::new();
    for (digit, (count, all)) in ('0'..).zip(Neighbourhoods::OF_COUNT.into_iter().enumerate()) {
        let those = |are_in: bool| -> String {
            let kept =
                letters(count).filter(|&(_, arrangement)| set.includes(arrangement) == are_in);
            kept.map(|(letter, _)| letter).collect()
        };
        if set.includes(all) {
            list.push(digit);
        } else if all.without(set) != all {
            let present = those(true);
            let absent = format!("-{}", those(false));
            list.push(digit);
            list += if absent.len() < present.len() {
                &absent
            } else {
                &present
            };
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_letters_of_a_count_share_its_neighbourhoods_out() {
        for count in 1..8 {
            let mut left = Neighbourhoods::OF_COUNT[count];
            for (letter, arrangement) in letters(count) {
                assert!(left.includes(arrangement), "{count}{letter}");
                left = left.without(arrangement);
            }
            assert_eq!(left, Neighbourhoods::NONE);
        }
    }
}
