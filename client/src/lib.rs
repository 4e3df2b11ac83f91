//! The Brinkmanship desktop client.

pub mod play;
pub mod theme;
