//! The Brinkmanship client, for a desktop or a browser.
//!
//! Each folder uses only those after it: `cli`, `app`, `screens`, `play`, `games`, `board`,
//! `model`, `platform`, `ui`.

pub mod board;
pub mod games;
pub mod play;

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod model;
mod platform;
#[cfg(not(test))]
mod released;
mod screens;
mod ui;

pub use app::App;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
#[cfg(not(test))]
pub use released::root::*;
