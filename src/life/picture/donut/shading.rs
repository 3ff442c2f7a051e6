//! Colours the G-buffer in real pixels.
//!
//! A terminal's picture and a GIF have 255 colours. Here they are ramps: one for the empty surface
//! from shadow to gloss, one for the seams, and one from the surface to each of a few cells' colours.
//! A cell's light and its smooth edge are both a place on its ramp.

use std::sync::Arc;

use ratatui::style::Color;

use super::gbuffer::{GBuffer, STRETCH_UNIT, Sample};
use super::{Material, Texture};
use crate::life::picture::{BoardColors, Ink, Window};
use crate::shell::theme::{mix, rgb};
use crate::terminal::graphics::Image;

/// The inks that cells are drawn in. Any other takes the nearest of them.
const HUES: [Ink; 12] = [
    Ink::Age(0),
    Ink::Age(1),
    Ink::Age(2),
    Ink::Age(4),
    Ink::Age(7),
    Ink::Age(13),
    Ink::Age(20),
    Ink::Age(34),
    Ink::Age(48),
    Ink::Dying(0),
    Ink::Dying(12),
    Ink::Dying(24),
];
const HUE_LEVELS: u8 = 14;
const SEAM_LEVELS: u8 = 8;
/// The surface's ramp goes from the background by way of its shadow and its lit colour to its gloss.
const RIM_LEVELS: u8 = 6;
const LIT_LEVELS: u8 = 44;
const GLOSS_LEVELS: u8 = 28;

const SEAM: u8 = RIM_LEVELS + LIT_LEVELS + GLOSS_LEVELS;
const FIRST_HUE: u8 = SEAM + SEAM_LEVELS;

/// How far from its middle a seam shows, in 2048ths of a pixel.
const SEAM_REACH: u32 = 2200;
/// Cells stand apart as tiles once they are this many pixels wide.
const TILE_PIXELS: f32 = 3.0;

/// `shift` is how far the board has spun, in 65536ths of a turn.
pub(super) fn image(
    gbuffer: &GBuffer,
    texture: &Texture,
    shift: u16,
    window: Window,
    colors: &BoardColors,
) -> Image {
    let shader = Shader {
        ramps: texture
            .cells
            .iter()
            .map(|ink| ink.map_or(0, ramp_of))
            .collect(),
        width: texture.width,
        height: texture.height,
        shift,
        pixels_a_stretch: [texture.width, texture.height].map(|cells| STRETCH_UNIT / cells as f32),
    };
    let shade = |sample: &Sample| {
        if sample.is_hit() {
            shader.shade(sample)
        } else {
            0
        }
    };
    let mut pixels: Vec<u8> = gbuffer.samples.iter().map(shade).collect();
    soften_outline(&mut pixels, window.width);
    Image {
        width: window.width,
        height: window.height,
        pixels: Arc::new(pixels),
        palette: palette(colors),
    }
}

struct Shader {
    /// For each cell, where its ramp starts in the palette, or 0 if it is empty.
    ramps: Vec<u8>,
    width: usize,
    height: usize,
    shift: u16,
    /// A cell's sides in pixels, for each unit of a sample's stretch.
    pixels_a_stretch: [f32; 2],
}

impl Shader {
    #[inline]
    fn shade(&self, sample: &Sample) -> u8 {
        let u = sample.u.wrapping_sub(self.shift);
        let v = sample.v;
        // Fixed point: the cell is in the high bits, and the place within it in the low 16.
        let x = usize::from(u) * self.width;
        let y = usize::from(v) * self.height;
        let ramp = self.ramps[(y >> 16) * self.width + (x >> 16)];
        if ramp != 0 {
            let coverage = self.coverage(x as u16, 0, sample) * self.coverage(y as u16, 1, sample);
            // Cells glow on the dark side too.
            let light = 0.5 + 0.6 * f32::from(sample.light) / 255.0;
            let level = ((coverage * light).min(1.0) * f32::from(HUE_LEVELS) + 0.5) as u8;
            if level > 1 {
                return ramp + level - 1;
            }
        }
        // The distance to the nearer seam, in 2048ths of a pixel.
        let distance = |place: u16, axis: usize| {
            u32::from(place.min(!place)) * u32::from(sample.stretch[axis].max(1))
        };
        let distance = distance(u, 0).min(distance(v, 1));
        if distance < SEAM_REACH {
            let strength = (SEAM_REACH - distance) * (128 + u32::from(sample.light) / 2);
            return SEAM + (strength * u32::from(SEAM_LEVELS) / (SEAM_REACH * 256)) as u8;
        }
        let level = u16::from(sample.light) * u16::from(LIT_LEVELS)
            + u16::from(sample.gloss) * u16::from(GLOSS_LEVELS);
        RIM_LEVELS + (level >> 8) as u8
    }

    /// How much of a pixel a tile covers along an axis, at this place within its cell.
    fn coverage(&self, within: u16, axis: usize, sample: &Sample) -> f32 {
        let side = f32::from(sample.stretch[axis]) * self.pixels_a_stretch[axis];
        let inside = f32::from(within.min(!within)) / 65536.0 * side;
        let tile = (inside - 0.05 * side + 0.35).clamp(0.0, 1.0);
        // A small cell would be nothing but its edges.
        tile.max(1.0 - side / TILE_PIXELS * 0.6)
    }
}

fn ramp_of(ink: Ink) -> u8 {
    let hue: u8 = match ink {
        Ink::Age(age) => [1, 2, 3, 6, 10, 17, 27, 41].partition_point(|&start| start <= age) as u8,
        Ink::Dying(level) => 9 + level / 11,
        Ink::Density(level) => 6 - level / 5,
        _ => 2,
    };
    FIRST_HUE + hue * HUE_LEVELS
}

/// Fades the surface into the background by how many of a pixel's neighbours miss it.
fn soften_outline(pixels: &mut [u8], width: usize) {
    const BLOCK: usize = 64;
    let mut outline: Vec<(usize, u8)> = Vec::new();
    let end = pixels.len().saturating_sub(width + 1);
    // Most blocks are all surface or all background, which is quick to see.
    let misses = |start: usize, length: usize| {
        pixels[start..start + length]
            .iter()
            .fold(0, |count: u8, &pixel| count + u8::from(pixel == 0))
    };
    let has_outline = |&start: &usize| {
        let length = BLOCK.min(end - start);
        usize::from(misses(start, length)) < length
            && misses(start - 1, length + 2)
                + misses(start - width, length)
                + misses(start + width, length)
                > 0
    };
    let blocks = (width + 1..end).step_by(BLOCK).filter(has_outline);
    for index in blocks.flat_map(|start| start..end.min(start + BLOCK)) {
        let beside = [index - 1, index + 1, index - width, index + width];
        if pixels[index] == 0 || beside.iter().all(|&other| pixels[other] != 0) {
            continue;
        }
        let square =
            [index - width, index, index + width].map(|middle| &pixels[middle - 1..=middle + 1]);
        let hits = square
            .iter()
            .flat_map(|row| row.iter())
            .filter(|&&pixel| pixel != 0)
            .count() as u16;
        let level = u16::from(pixels[index].min(RIM_LEVELS + LIT_LEVELS / 2));
        outline.push((index, (level * hits.saturating_sub(3) / 6).max(1) as u8));
    }
    for (index, level) in outline {
        pixels[index] = level;
    }
}

fn palette(colors: &BoardColors) -> Vec<[u8; 3]> {
    let Material {
        background,
        shadow,
        lit,
        gloss,
        seam,
    } = Material::new(&colors.theme);
    let ramp = |from: Color, to: Color, levels: u8, first: u8| {
        (first..first + levels)
            .map(move |level| rgb(mix(from, to, f32::from(level) / f32::from(levels))))
    };
    let surface = mix(shadow, lit, 0.6);
    let hues = HUES
        .iter()
        .flat_map(|&ink| ramp(surface, colors.of(ink).unwrap_or(lit), HUE_LEVELS, 1));
    ramp(background, shadow, RIM_LEVELS, 0)
        .chain(ramp(shadow, lit, LIT_LEVELS, 0))
        .chain(ramp(lit, mix(lit, gloss, 0.7), GLOSS_LEVELS, 0))
        .chain(ramp(surface, seam, SEAM_LEVELS, 1))
        .chain(hues)
        .collect()
}
