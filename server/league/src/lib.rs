//! Scores, ratings, board seating, tournaments and calendars. It does no I/O, and knows no game by name.

pub mod calendar;

mod rating;
mod scoring;
mod seating;
mod standings;
mod tournament;

pub use rating::{PROVISIONAL_GAMES, Skill, rate};
pub use scoring::{GameResult, Placing, points};
pub use standings::{Facts, to_csv};
pub use tournament::Tournament;

/// An identity on one server.
pub type Player = i64;
