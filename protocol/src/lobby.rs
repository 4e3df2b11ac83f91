//! Finding and opening tables.

use serde::{Deserialize, Serialize};

use crate::{Options, Stage, TableId, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Under an hour for moves, or no clock.
    Live,
    Slow,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct LobbyQuery {
    pub game: Option<String>,
    pub pace: Option<Pace>,
    /// Only tables with a free seat, or one offered to a replacement.
    pub open_seats: bool,
    /// Finished games instead of current ones.
    pub finished: bool,
    /// From 0.
    pub page: u32,
}

/// A table in a list. Once it has started, the row is as old as the spectators' feed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LobbyRow {
    pub id: TableId,
    pub name: String,
    /// A client that does not know this game lists it as "update to play".
    pub game: String,
    /// Absent at an anonymous table.
    pub host: Option<String>,
    pub options: Options,
    pub pace: Pace,
    pub has_password: bool,
    pub stage: Stage,
    pub seats: u8,
    /// Free before the start; offered to a replacement after it.
    pub open_seats: u8,
    /// The phase's title, or empty.
    pub phase: String,
    pub created: Time,
}

/// A table where you sit or are game master. The row is live if you have a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MyGame {
    pub row: LobbyRow,
    /// Your seat's title, once you have one.
    pub seat: Option<String>,
    pub needs_you: bool,
    pub deadline: Option<Time>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct NewTable {
    pub game: String,
    /// The game's name if empty.
    pub name: String,
    /// How many play; the game's usual number if absent. A game with a fixed set of powers has
    /// that many seats whatever this says, unless its options share them out.
    pub players: Option<u8>,
    /// The game's options and the table's.
    pub options: Options,
    pub password: Option<String>,
    /// Where to post deadlines. Never shown to anyone.
    pub webhook: Option<String>,
    /// Run the table without taking a seat.
    pub game_master: bool,
}

/// A player's record on one server.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Profile {
    pub name: String,
    pub played: u32,
    pub won: u32,
    pub drawn: u32,
    /// Games left, or lost to a replacement.
    pub abandoned: u32,
    pub deadlines: u32,
    pub missed: u32,
}

impl Profile {
    /// The percentage of deadlines met; 100 for a newcomer.
    pub fn reliability(&self) -> u32 {
        let met = u64::from(self.deadlines.saturating_sub(self.missed));
        (met * 100).checked_div(self.deadlines.into()).map_or(100, |percent| percent as u32)
    }
}
