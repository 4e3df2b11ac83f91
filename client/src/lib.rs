//! The Brinkmanship desktop client.

pub mod board;
pub mod games;
pub mod play;
pub mod theme;

mod alerts;
mod app;
mod bot;
mod calendar;
mod cli;
mod files;
mod hosting;
mod layout;
mod markdown;
mod order_list;
mod presets;
mod screens;
mod table;
mod window;
mod wording;

pub use app::App;
pub use calendar::calendar;
pub use cli::main;
pub use presets::{Preset, presets};
