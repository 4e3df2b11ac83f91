//! Scenarios for each game's rules.

mod any_text;
mod board;
mod cities;
mod dropped;
mod foreign;
mod nwo;
mod risk;
