//! Still lifes, oscillators and spaceships, in words and in small pictures.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

use crate::life::catalog::object_name;
use crate::life::rules::{Behaviour, Object};
use crate::shell::widgets::Pixels;

/// What the panel says that something is.
#[derive(Debug, Clone)]
pub(super) struct Identity {
    pub(super) name: String,
    pub(super) behaviour: String,
}

impl Identity {
    pub(super) fn of_whole(whole: Behaviour) -> Self {
        let (period, displacement) = whole.motion();
        Self {
            name: whole.kind().to_owned(),
            behaviour: motion(period, displacement),
        }
    }

    pub(super) fn of(object: &Object) -> Self {
        Self {
            name: name(object),
            behaviour: behaviour(object),
        }
    }
}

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
    motion(object.period, object.displacement)
}

fn motion(period: u64, (far, near): (u64, u64)) -> String {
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

/// An object in a few characters. A small one has half blocks, and a large one is shrunk.
pub(super) struct Thumbnail<'a> {
    pub(super) object: &'a Object,
    pub(super) color: Color,
}

impl Widget for Thumbnail<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let cells = &self.object.cells;
        let columns = usize::from(area.width).max(1);
        let rows = usize::from(area.height).max(1);
        let scale = (cells.width().div_ceil(2 * columns)).max(cells.height().div_ceil(4 * rows));
        let pixel = |x: u16, y: u16| {
            let square = |first: u16, end: usize| {
                usize::from(first) * scale..end.min(usize::from(first + 1) * scale)
            };
            let is_lit = square(y, cells.height())
                .any(|y| square(x, cells.width()).any(|x| cells.get(x, y)));
            is_lit.then_some(self.color)
        };
        if cells.width() <= columns && cells.height() < 2 * rows {
            Pixels::silhouette(pixel).render(area, buf);
        } else {
            Pixels::braille(pixel).render(area, buf);
        }
    }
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
