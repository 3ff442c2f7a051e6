//! Colours the G-buffer from the board: in shaded half blocks, or in glyphs where the terminal
//! has few colours or only ASCII.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::gbuffer::{GBuffer, SAMPLES, Sample};
use super::surface::smoothstep;
use crate::shell::theme::{Depth, mix};
use crate::shell::{Canvas, Theme};

/// Cells stand apart as tiles once they are this many pixels wide.
const TILE_PIXELS: f32 = 4.0;
/// The empty surface in ASCII, from dark to light.
const ASCII_RAMP: &[u8] = b"...,,--~~::;;=";
/// The bit of a braille character for each of its dots, by row and column.
const BRAILLE_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// Ordered dithering: the light at which each of those dots comes on.
const DITHER: [[u8; 2]; 4] = [[0, 150], [225, 75], [35, 185], [255, 110]];

/// The board as a picture: a colour for each live cell.
pub(in crate::life::screen) struct Texture {
    width: usize,
    height: usize,
    cells: Vec<Option<Color>>,
}

impl Texture {
    /// No terminal shows more than this many cells each way, so sample a larger board down to it.
    pub(in crate::life::screen) const MAX_SIDE: usize = 256;

    pub(in crate::life::screen) fn new(
        width: usize,
        height: usize,
        cell: impl Fn(usize, usize) -> Option<Color>,
    ) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let cells = (0..width * height).map(|index| cell(index % width, index / width));
        Self {
            width,
            height,
            cells: cells.collect(),
        }
    }

    pub(super) fn aspect(&self) -> f32 {
        self.height as f32 / self.width as f32
    }
}

/// What a sample falls on.
#[derive(Clone, Copy)]
enum Texel {
    Live(Color),
    Empty,
    /// The gap between two tiles.
    Grout,
    /// Where two edges of the board are glued.
    Seam,
}

/// The texture as it lies on the surface in this frame.
struct Mapping<'a> {
    texture: &'a Texture,
    /// The spin, in 65536ths of a turn.
    shift: u16,
    /// Along each axis: half a seam's width in 65536ths of the board, and a gap's in those of a cell.
    seam: [u16; 2],
    grout: [u16; 2],
}

impl<'a> Mapping<'a> {
    fn new(texture: &'a Texture, gbuffer: &GBuffer, shift: f32) -> Self {
        let (long, round) = gbuffer.extent;
        let cell = [long / texture.width as f32, round / texture.height as f32];
        let has_tiles = cell.iter().all(|&pixels| pixels >= TILE_PIXELS);
        Self {
            texture,
            shift: (shift.rem_euclid(1.0) * 65536.0) as u16,
            seam: [long, round].map(|pixels| (0.55 * 65536.0 / pixels) as u16),
            grout: cell.map(|pixels| {
                if has_tiles {
                    (0.9 * 65536.0 / pixels) as u16
                } else {
                    0
                }
            }),
        }
    }

    fn texel(&self, sample: &Sample) -> Texel {
        let Texture {
            width,
            height,
            cells,
        } = self.texture;
        let (u, v) = (sample.u.wrapping_sub(self.shift), sample.v);
        // Fixed point: the cell is in the high bits, and the place within it in the low 16.
        let (x, y) = (usize::from(u) * width, usize::from(v) * height);
        let is_grout = (x as u16) < self.grout[0] || (y as u16) < self.grout[1];
        match cells[(y >> 16) * width + (x >> 16)] {
            Some(color) if !is_grout => Texel::Live(color),
            _ if u.min(!u) < self.seam[0] || v.min(!v) < self.seam[1] => Texel::Seam,
            _ if is_grout => Texel::Grout,
            _ => Texel::Empty,
        }
    }

    /// The colour of a live cell, if live cells cover about half of these samples or more.
    fn live<'s>(&self, samples: impl Iterator<Item = &'s Sample>, of: usize) -> Option<Color> {
        let (mut count, mut found) = (0, None);
        for sample in samples {
            if let Texel::Live(color) = self.texel(sample) {
                (count, found) = (count + 1, Some(color));
            }
        }
        found.filter(|_| 9 * count >= 4 * of)
    }
}

/// `shift` is how far the board has spun, in turns.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    gbuffer: &GBuffer,
    texture: &Texture,
    shift: f32,
) {
    let (theme, mapping) = (canvas.theme, Mapping::new(texture, gbuffer, shift));
    if theme.has_shades() && !theme.ascii {
        let material = Material::new(theme);
        return canvas.pixels(area, |x, y| {
            material.shade(gbuffer.pixel(x.into(), y.into()), &mapping)
        });
    }
    let body = mix(
        theme.line,
        theme.muted,
        if theme.ascii { 0.45 } else { 0.0 },
    );
    for place in area.positions() {
        let (x, y) = (
            usize::from(place.x - area.x),
            2 * usize::from(place.y - area.y),
        );
        let glyph = if theme.ascii {
            ascii_glyph
        } else {
            block_glyph
        };
        if let Some((glyph, color)) = glyph(gbuffer, &mapping, x, y) {
            canvas.buffer[place]
                .set_char(glyph)
                .set_fg(color.unwrap_or(body));
        }
    }
}

type Rgb = [f32; 3];

/// The colours of the empty surface.
struct Material {
    background: Rgb,
    shadow: Rgb,
    lit: Rgb,
    gloss: Rgb,
    seam: Rgb,
}

impl Material {
    fn new(theme: &Theme) -> Self {
        let is_light = rgb(theme.background)[1] > 127.0;
        let (shadow, lit, gloss) = if is_light {
            (
                mix(theme.line, theme.accent, 0.15),
                theme.surface,
                theme.background,
            )
        } else {
            let body = mix(theme.surface, mix(theme.accent, theme.violet, 0.2), 0.3);
            (
                mix(theme.background, theme.surface, 0.7),
                body,
                mix(body, theme.accent, 0.85),
            )
        };
        // The 256 colours have many greys and few dark blues, which would show as blotches.
        let tone = |color: Color| match rgb(color) {
            [_, green, _] if theme.depth == Depth::Indexed => [green; 3],
            color => color,
        };
        Self {
            background: rgb(theme.background),
            shadow: tone(shadow),
            lit: tone(lit),
            gloss: tone(gloss),
            seam: rgb(mix(lit, theme.gold, 0.55)),
        }
    }

    /// A pixel's colour: the mean of its samples, those that miss being the background.
    fn shade<'s>(
        &self,
        samples: impl Iterator<Item = &'s Sample>,
        mapping: &Mapping,
    ) -> Option<Color> {
        let (mut hits, mut light, mut gloss) = (0_u16, 0_u16, 0_u16);
        let (mut live, mut seam, mut grout, mut cells) = (0_u16, 0_u16, 0_u16, [0.0; 3]);
        samples.for_each(|sample| {
            hits += 1;
            light += u16::from(sample.light);
            gloss += u16::from(sample.gloss);
            match mapping.texel(sample) {
                Texel::Live(color) => {
                    live += 1;
                    cells = blend(cells, rgb(color), 1.0 / f32::from(live));
                }
                Texel::Seam => seam += 1,
                Texel::Grout => grout += 1,
                Texel::Empty => {}
            }
        });
        if hits == 0 {
            return None;
        }
        let share = |count: u16| f32::from(count) / f32::from(hits);
        let (light, gloss) = (share(light) / 255.0, share(gloss) / 255.0);
        let mut color = blend(self.shadow, self.lit, light * (1.0 - 0.45 * share(grout)));
        color = blend(color, self.gloss, gloss.min(1.0));
        color = blend(color, self.seam, share(seam) * (0.55 + 0.45 * light));
        // Cells glow on the dark side too, and the curve sharpens those that are as small as a pixel.
        color = blend(
            color,
            cells,
            smoothstep(share(live) * 1.25) * (0.68 + 0.5 * light).min(1.0),
        );
        let coverage = f32::from(hits) / (SAMPLES * SAMPLES) as f32;
        let [red, green, blue] = blend(self.background, color, coverage).map(|level| level as u8);
        Some(Color::Rgb(red, green, blue))
    }
}

/// A glyph, and its colour if it shows a live cell.
type Glyph = Option<(char, Option<Color>)>;

/// Live cells as half blocks, on a surface of braille dots that are denser where it is lit.
fn block_glyph(gbuffer: &GBuffer, mapping: &Mapping, x: usize, y: usize) -> Glyph {
    let live = |y: usize| mapping.live(gbuffer.pixel(x, y), SAMPLES * SAMPLES);
    match (live(y), live(y + 1)) {
        (Some(upper), Some(_)) => return Some(('█', Some(upper))),
        (Some(upper), None) => return Some(('▀', Some(upper))),
        (None, Some(lower)) => return Some(('▄', Some(lower))),
        (None, None) => {}
    }
    let mut dots = 0;
    for (row, column) in (0..4_usize).flat_map(|row| [(row, 0), (row, 1)]) {
        let (x, y) = (
            x * SAMPLES + 2 * column,
            y * SAMPLES + (3 * row).div_ceil(2),
        );
        let is_on = gbuffer.sample(x, y).is_some_and(|sample| {
            let is_seam = matches!(mapping.texel(sample), Texel::Seam);
            is_seam
                || is_outline(gbuffer, x, y, sample)
                || sample.light / 4 * 3 >= DITHER[row][column]
        });
        dots |= if is_on { BRAILLE_BITS[row][column] } else { 0 };
    }
    Some((char::from_u32(0x2800 + dots).filter(|_| dots != 0)?, None))
}

/// Whether the surface ends beside this sample, or passes in front of itself.
fn is_outline(gbuffer: &GBuffer, x: usize, y: usize, sample: &Sample) -> bool {
    let beside = [
        (x + 2, y),
        (x.saturating_sub(2), y),
        (x, y + 2),
        (x, y.saturating_sub(2)),
    ];
    let is_behind = |other: &Sample| other.depth < sample.depth - 0.35;
    (beside.into_iter()).any(|(x, y)| gbuffer.sample(x, y).is_none_or(is_behind))
}

fn ascii_glyph(gbuffer: &GBuffer, mapping: &Mapping, x: usize, y: usize) -> Glyph {
    const ALL: usize = 2 * SAMPLES * SAMPLES;
    let samples = || gbuffer.pixel(x, y).chain(gbuffer.pixel(x, y + 1));
    if let Some(color) = mapping.live(samples(), ALL) {
        return Some(('@', Some(color)));
    }
    let hits = Some(samples().count()).filter(|&hits| 3 * hits >= ALL)?;
    let light = samples()
        .map(|sample| usize::from(sample.light))
        .sum::<usize>()
        / hits;
    Some((ASCII_RAMP[light * ASCII_RAMP.len() / 256].into(), None))
}

fn rgb(color: Color) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue].map(f32::from),
        _ => [128.0; 3],
    }
}

fn blend(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * amount)
}
