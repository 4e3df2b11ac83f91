//! Whole games between bots.

mod board;
mod cities;
mod deals;
mod duels;
mod nwo;
mod risk;
mod strategy;
mod tactics;
mod world_tactics;
