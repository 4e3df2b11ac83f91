//! Scenarios for each game's rules.

mod board;
mod cities;
mod nwo;
mod risk;
