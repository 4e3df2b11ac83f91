//! The map widget. It draws a scene on any built-in map, and knows no game.

pub mod icons;

mod aim;
mod camera;
mod canvas;
mod courses;
mod details;
mod fingers;
mod geometry;
mod ground;
mod labels;
mod layers;
mod marks;
mod motion;
mod picture;
mod pieces;
mod ribbon;
mod simplify;
mod terrain;
mod view;

pub(crate) use details::details;
pub use view::{Focus, MapView, Pointing};
pub(crate) use view::{paint_picture, picture_size};

#[cfg(not(test))]
pub use crate::released::board::*;
