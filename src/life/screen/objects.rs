//! Still lifes, oscillators and spaceships, in words and in small pictures.

use super::scene::braille;
use crate::life::catalog::object_name;
use crate::life::rules::Object;

/// In characters, each two dots wide and four high.
pub(super) const PICTURE: (usize, usize) = (4, 2);

/// Its name, or else its kind.
pub(super) fn name(object: &Object) -> String {
    let kind = match object.period {
        _ if object.is_spaceship() => "spaceship",
        1 => "still life",
        _ => "oscillator",
    };
    object_name(object).map_or_else(
        || format!("{}-cell {kind}", object.cells.population()),
        str::to_owned,
    )
}

/// `still`, `period 3` or `period 10, c/10`.
pub(super) fn behaviour(object: &Object) -> String {
    let (period, (far, near)) = (object.period, object.displacement);
    if far == 0 {
        return if period == 1 {
            "still".to_owned()
        } else {
            format!("period {period}")
        };
    }
    let common = (1..=far)
        .rfind(|&factor| {
            [period, far, near]
                .iter()
                .all(|count| count.is_multiple_of(factor))
        })
        .unwrap_or(1);
    let distance = match (far / common, near / common) {
        (far, near) if near != 0 && near != far => format!("({far},{near})"),
        (1, _) => String::new(),
        (far, _) => far.to_string(),
    };
    let time = match period / common {
        1 => String::new(),
        time => format!("/{time}"),
    };
    format!("period {period}, {distance}c{time}")
}

/// One row of its picture. A small object has half blocks, and a large one is shrunk.
pub(super) fn picture_row(object: &Object, row: usize) -> String {
    let (cells, (columns, rows)) = (&object.cells, PICTURE);
    let is_alive = |x: usize, y: usize| x < cells.width() && y < cells.height() && cells.get(x, y);
    let scale = cells
        .width()
        .div_ceil(2 * columns)
        .max(cells.height().div_ceil(4 * rows));
    let glyph = |column: usize| {
        if cells.width() <= columns && cells.height() < 2 * rows {
            return [' ', '▀', '▄', '█'][usize::from(is_alive(column, 2 * row))
                + 2 * usize::from(is_alive(column, 2 * row + 1))];
        }
        braille(|x, y| {
            let (left, top) = ((2 * column + x) * scale, (4 * row + y) * scale);
            (top..top + scale).any(|y| (left..left + scale).any(|x| is_alive(x, y)))
        })
        .unwrap_or(' ')
    };
    (0..columns).map(glyph).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::rules::grid::Grid;

    #[test]
    fn speeds_are_written_as_the_field_writes_them() {
        for (period, shift, words) in [
            (1, (0, 0), "still"),
            (3, (0, 0), "period 3"),
            (4, (0, 2), "period 4, c/2"),
            (7, (2, 0), "period 7, 2c/7"),
            (96, (8, -8), "period 96, c/12"),
            (6, (1, 2), "period 6, (2,1)c/6"),
            (1, (1, 0), "period 1, c"),
        ] {
            assert_eq!(
                behaviour(&Object::new(vec![Grid::new(1, 1)], period, shift).unwrap()),
                words
            );
        }
    }
}
