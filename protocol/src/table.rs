//! A table as its players and spectators see it.

use serde::{Deserialize, Serialize};

use crate::{Deal, DecisionId, Ending, Options, Profile, SeatId, TableId, Time};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Gathering,
    /// The host has asked to start, and the game begins when every guest has confirmed.
    ReadyCheck,
    Playing,
    Finished,
    /// Closed before it started: empty, stale or ended by the operator.
    Cancelled,
}

/// What a game calls a seat: `France`, `Austria + France`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SeatTitle {
    pub name: String,
    pub colour: [u8; 3],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// The name is absent at an anonymous table until the end.
    Person {
        name: Option<String>,
    },
    Bot {
        level: String,
    },
    /// A program that plays over the network. Its name is hidden as a person's is.
    NetworkBot {
        name: Option<String>,
    },
}

/// Someone waiting for the start.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Guest {
    /// Names the guest in `Request::Remove`. Not reused.
    pub number: u32,
    pub occupant: Occupant,
    pub host: bool,
    pub chosen: Option<SeatId>,
    pub confirmed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Seat {
    pub title: SeatTitle,
    /// Absent until the start.
    pub occupant: Option<Occupant>,
    /// A bot is minding it, and a replacement may ask for it.
    pub minded: bool,
    pub eliminated: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pause {
    /// When it ends by itself.
    pub until: Time,
    pub reason: String,
}

/// The same for every seated player. Everyone else gets it after the table's delay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TableInfo {
    pub id: TableId,
    pub name: String,
    pub game: String,
    /// Every option of the game and of the table, defaults included.
    pub options: Options,
    pub has_password: bool,
    pub has_game_master: bool,
    pub stage: Stage,
    /// Empty once the game has started.
    pub guests: Vec<Guest>,
    pub seats: Vec<Seat>,
    pub pause: Option<Pause>,
    pub ending: Option<Ending>,
    pub rematch: Option<TableId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Spectator,
    /// Waiting for the start, with this guest number.
    Guest(u32),
    Player(SeatId),
    /// Runs the table with no seat. They see the board as a spectator does, and the clock and
    /// public press live.
    GameMaster,
}

/// Someone who asks for a minded seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Applicant {
    /// Names the application in `Request::Approve`.
    pub number: u32,
    pub seat: SeatId,
    /// Absent at an anonymous table.
    pub profile: Option<Profile>,
}

/// One person's own standing at a table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct You {
    pub role: Role,
    pub host: bool,
    /// The decision that `orders`, `version` and `ready` belong to.
    pub decision: Option<DecisionId>,
    /// Your stored orders. They count at the deadline, ready or not.
    pub orders: Vec<String>,
    pub version: u32,
    pub ready: bool,
    /// The seat that you have asked for.
    pub applied: Option<SeatId>,
    /// For the host only.
    pub applicants: Vec<Applicant>,
    /// Your seat's deals, oldest first: the open ones, the broken ones and the latest others.
    pub deals: Vec<Deal>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Pause,
    Resume,
    /// Gives the open decision its time again.
    Extend,
    /// Turns a live game into a slow one.
    Slow,
    Draw,
    /// Ends the game with this seat the winner.
    Concede(SeatId),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tally {
    pub motion: Motion,
    pub yes: Vec<SeatId>,
    /// The server's bots that have refused. A person who is against simply does not vote.
    pub no: Vec<SeatId>,
    /// How many votes carry it. Absent for a draw, where who may vote can be a secret.
    pub needed: Option<u8>,
}
