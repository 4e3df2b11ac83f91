//! Scenarios for each game's rules.

mod cities;
mod risk;
