//! The donut in shaded half blocks, or in other glyphs where the terminal has few colours or only
//! ASCII. A pixel here is half a character, and is supersampled 3×3.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::{StatefulWidget, Widget};

use crate::life::picture::BoardColors;
use crate::life::picture::donut::{Donut, GBuffer, Material, Sample, Texture, smoothstep};
use crate::shell::Theme;
use crate::shell::theme::{self, Depth, mix};
use crate::shell::widgets::Pixels;

/// The samples along a pixel's side.
const SAMPLES: usize = 3;
/// Cells stand apart as tiles once they are this many pixels wide.
const TILE_PIXELS: f32 = 4.0;
/// The empty surface in ASCII, from dark to light.
const ASCII_RAMP: &[u8] = b"...,,--~~::;;=";
/// Ordered dithering: the light at which each dot of a braille character comes on.
const DITHER: [[u8; 2]; 4] = [[0, 150], [225, 75], [35, 185], [255, 110]];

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
    colors: BoardColors,
    /// The spin, in 65536ths of a turn.
    shift: u16,
    /// Along each axis: half a seam's width in 65536ths of the board, and a gap's in those of a cell.
    seam: [u16; 2],
    grout: [u16; 2],
}

impl<'a> Mapping<'a> {
    fn new(texture: &'a Texture, colors: BoardColors, gbuffer: &GBuffer, shift: u16) -> Self {
        let long = gbuffer.extent.0 / SAMPLES as f32;
        let round = gbuffer.extent.1 / SAMPLES as f32;
        let cell = [long / texture.width as f32, round / texture.height as f32];
        let has_tiles = cell.iter().all(|&pixels| pixels >= TILE_PIXELS);
        Self {
            texture,
            colors,
            shift,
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
        let u = sample.u.wrapping_sub(self.shift);
        let v = sample.v;
        // Fixed point: the cell is in the high bits, and the place within it in the low 16.
        let x = usize::from(u) * width;
        let y = usize::from(v) * height;
        let is_grout = (x as u16) < self.grout[0] || (y as u16) < self.grout[1];
        match cells[(y >> 16) * width + (x >> 16)].and_then(|ink| self.colors.of(ink)) {
            Some(color) if !is_grout => Texel::Live(color),
            _ if u.min(!u) < self.seam[0] || v.min(!v) < self.seam[1] => Texel::Seam,
            _ if is_grout => Texel::Grout,
            _ => Texel::Empty,
        }
    }

    /// The colour of a live cell, if live cells cover about half of these samples or more.
    fn live<'s>(&self, samples: impl Iterator<Item = &'s Sample>, of: usize) -> Option<Color> {
        let mut count: usize = 0;
        let mut last: Option<Color> = None;
        for sample in samples {
            if let Texel::Live(color) = self.texel(sample) {
                count += 1;
                last = Some(color);
            }
        }
        if 9 * count >= 4 * of { last } else { None }
    }
}

pub(in crate::life::screen) struct DonutGlyphs<'a> {
    pub(in crate::life::screen) donut: &'a Donut,
    pub(in crate::life::screen) texture: &'a Texture,
    pub(in crate::life::screen) shows_ages: bool,
    pub(in crate::life::screen) theme: &'a Theme,
}

impl StatefulWidget for DonutGlyphs<'_> {
    type State = GBuffer;

    fn render(self, area: Rect, buf: &mut Buffer, gbuffer: &mut GBuffer) {
        let Self {
            donut,
            texture,
            shows_ages,
            theme,
        } = self;
        let area = area.intersection(buf.area);
        let width = usize::from(area.width) * SAMPLES;
        let height = usize::from(area.height) * 2 * SAMPLES;
        let shift = donut.rasterise(gbuffer, texture, width, height);
        let mapping = Mapping::new(texture, BoardColors::new(theme, shows_ages), gbuffer, shift);
        if theme.ascii {
            let body = mix(theme.line, theme.muted, 0.45);
            for place in area.positions() {
                if let Some((glyph, color)) =
                    ascii_glyph(gbuffer, &mapping, place.x - area.x, 2 * (place.y - area.y))
                {
                    buf[place].set_char(glyph).set_fg(color.unwrap_or(body));
                }
            }
        } else if theme.has_shades() {
            let shader = Shader::new(theme);
            Pixels::half_blocks(|x, y| shader.shade(pixel(gbuffer, x, y), &mapping))
                .render(area, buf);
        } else {
            Pixels::braille(|x, y| is_dot_on(gbuffer, &mapping, x, y).then_some(theme.line))
                .render(area, buf);
            Pixels::silhouette(|x, y| mapping.live(pixel(gbuffer, x, y), SAMPLES * SAMPLES))
                .render(area, buf);
        }
    }
}

/// The samples of a pixel that see the surface.
fn pixel(gbuffer: &GBuffer, x: u16, y: u16) -> impl Iterator<Item = &Sample> {
    gbuffer.square(usize::from(x) * SAMPLES, usize::from(y) * SAMPLES, SAMPLES)
}

type Rgb = [f32; 3];

/// The [`Material`], ready for blending.
struct Shader {
    background: Rgb,
    shadow: Rgb,
    lit: Rgb,
    gloss: Rgb,
    seam: Rgb,
}

impl Shader {
    fn new(theme: &Theme) -> Self {
        let material = Material::new(theme);
        // The 256 colours have many greys and few dark blues, which would show as blotches.
        let tone = |color: Color| match rgb(color) {
            [_, green, _] if theme.depth == Depth::Indexed => [green; 3],
            color => color,
        };
        Self {
            background: rgb(material.background),
            shadow: tone(material.shadow),
            lit: tone(material.lit),
            gloss: tone(material.gloss),
            seam: rgb(material.seam),
        }
    }

    /// A pixel's colour: the mean of its samples, those that miss being the background.
    fn shade<'s>(
        &self,
        samples: impl Iterator<Item = &'s Sample>,
        mapping: &Mapping,
    ) -> Option<Color> {
        let [
            mut hits,
            mut light,
            mut gloss,
            mut live,
            mut seam,
            mut grout,
        ] = [0_u16; 6];
        let mut cells: Rgb = [0.0; 3];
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
        let light = share(light) / 255.0;
        let gloss = share(gloss) / 255.0;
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

/// Without shades the surface is braille dots, which are denser where it is lit.
fn is_dot_on(gbuffer: &GBuffer, mapping: &Mapping, x: u16, y: u16) -> bool {
    let column = usize::from(x % 2);
    let row = usize::from(y % 4);
    let x = usize::from(x / 2) * SAMPLES + 2 * column;
    let y = usize::from(y / 4) * 2 * SAMPLES + (3 * row).div_ceil(2);
    gbuffer.sample(x, y).is_some_and(|sample| {
        matches!(mapping.texel(sample), Texel::Seam)
            || is_outline(gbuffer, x, y, sample)
            || sample.light / 4 * 3 >= DITHER[row][column]
    })
}

/// Whether the surface ends beside this sample, or passes in front of itself.
fn is_outline(gbuffer: &GBuffer, x: usize, y: usize, sample: &Sample) -> bool {
    let beside = [
        (x + 2, y),
        (x.saturating_sub(2), y),
        (x, y + 2),
        (x, y.saturating_sub(2)),
    ];
    let is_behind = |other: &Sample| {
        f32::from(other.depth) < f32::from(sample.depth) - 0.35 * Sample::DEPTH_UNIT
    };
    (beside.into_iter()).any(|(x, y)| gbuffer.sample(x, y).is_none_or(is_behind))
}

/// A glyph, and its colour if it shows a live cell.
fn ascii_glyph(
    gbuffer: &GBuffer,
    mapping: &Mapping,
    x: u16,
    y: u16,
) -> Option<(char, Option<Color>)> {
    const ALL: usize = 2 * SAMPLES * SAMPLES;
    let samples = || pixel(gbuffer, x, y).chain(pixel(gbuffer, x, y + 1));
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
    theme::rgb(color).map(f32::from)
}

fn blend(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * amount)
}
