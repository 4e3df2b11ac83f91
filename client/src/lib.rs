//! The Brinkmanship desktop client.

pub mod board;
pub mod games;
pub mod play;
pub mod theme;

mod bot;
mod cli;

pub use cli::main;
