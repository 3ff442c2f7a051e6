//! Draws a board, flat or as a donut, into an image of any size: for the terminal and for files.
//!
//! A [`View`] says which cells are in a [`Window`], and a [`Camera`] moves it. A [`Raster`] is the
//! board sampled for a view, with its cells' ages. All drawing starts from a raster, so its cost does
//! not grow with the board.

mod camera;
mod colors;
mod dimension;
pub(super) mod donut;
mod film;
mod flat;
mod flicker;
mod gif;
mod raster;
mod scene;
mod shot;
pub(super) mod view;
mod zoom;

pub(super) use camera::{Camera, Follow};
pub(super) use colors::{BoardColors, Ink};
pub(super) use dimension::FURTHEST_CELL;
pub(super) use film::{Film, GIF_FRAME_TIME};
pub(super) use flicker::FlickerGuard;
pub(super) use gif::Gif;
pub(super) use raster::{OLD_AGE, Raster};
pub(super) use scene::{Marks, Scanline, Scene};
pub(super) use shot::Shot;
pub(super) use view::{Point, View};
pub(super) use zoom::{Window, Zoom};
