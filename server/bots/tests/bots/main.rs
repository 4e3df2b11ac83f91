//! Whole games between bots.

mod cities;
