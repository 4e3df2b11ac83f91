//! Whole games between bots.

mod answers;
mod board;
mod cities;
mod club;
mod deals;
mod duels;
mod nwo;
mod risk;
mod strategy;
mod tactics;
mod world_tactics;
