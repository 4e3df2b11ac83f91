//! Scenarios for each game's rules.

mod board;
mod cities;
mod dropped;
mod nwo;
mod risk;
