//! What a player keeps beside the game, from version 2: private notes, and the score over rematches.

use serde::{Deserialize, Serialize};

use crate::SeatId;

/// What a note is about.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    Game,
    Seat(SeatId),
    /// The player's own name for the conversation between these seats, given in order.
    Group(Vec<SeatId>),
    /// The orders in the player's sandbox, in a form of the client's choosing.
    Sandbox,
}

/// One person's results in the games that have followed each other by rematch.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Score {
    pub name: String,
    pub played: u32,
    /// Alone.
    pub won: u32,
    /// Draws, ties and joint victories.
    pub shared: u32,
}
