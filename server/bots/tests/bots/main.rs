//! Whole games between bots.

mod cities;
mod risk;
