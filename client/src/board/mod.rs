//! The map widget. It draws a [`Scene`] on any built-in map, and knows no game.

mod scene;

pub use scene::{Icon, Ink, Look, Scene, Stance, Token};
