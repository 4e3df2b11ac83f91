//! The games, one module each behind the [`Game`] trait.
//!
//! Nothing here does I/O or reads a clock, and all chance comes from the seeds in [`Setup`].
//! Code that serves every game uses [`Rules`] and [`Position`], and never asks which game it has.

pub mod board;
pub mod cases;
pub mod cities;
pub mod foreign;
pub mod mad;
pub mod nd1;
pub mod nwo;
pub mod risk;
pub mod standard;
pub mod telling;

mod any_game;
mod deals;
mod envoy;
mod game;
mod pacts;
mod position;
mod record;
mod review;

pub use any_game::{ACTS, Described, Review, Rules};
pub use deals::{Consultation, DealKinds, Parley, Question, Witness};
pub use envoy::{Briefing, Envoy, Occasion, Speech};
pub use game::{
    Choice, Click, Decision, Event, Game, GameInfo, Refusal, Sealed, Seeds, Setup, SetupError,
    TURN_LIMIT, Timing,
};
pub use pacts::{Bargains, Counsel, Finding};
pub use position::{AnyState, Position, Step, StoredOrder};
pub use record::{MOST_BYTES as RECORD_BYTES, OpenError, open_record};

/// Every game, in the order that menus list them.
pub static GAMES: &[&dyn Rules] =
    &[&standard::Standard, &mad::Mad, &nd1::Nd1, &risk::NuclearRisk, &cities::Cities, &nwo::Nwo];

/// A game by its `--rules` id.
pub fn by_id(id: &str) -> Result<&'static dyn Rules, SetupError> {
    let found = GAMES.iter().find(|game| game.info().id.eq_ignore_ascii_case(id.trim()));
    found.copied().ok_or_else(|| SetupError::UnknownGame {
        id: id.chars().take(40).collect(),
        known: GAMES.iter().map(|game| game.info().id).collect::<Vec<_>>().join(", "),
    })
}
