//! Tournaments, from version 2. A tournament's id has the form of a table's.

use serde::{Deserialize, Serialize};

use crate::club::Logged;
use crate::{Options, TableId, Time};

/// What its director sets.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Format {
    pub name: String,
    pub game: String,
    pub players: Option<u8>,
    /// Of every board, its scoring among them.
    pub options: Options,
    /// A round starts at its time, or when the round before has ended if that is later.
    pub rounds: Vec<Time>,
    /// Those left over after filling whole boards sit the round out. Otherwise bots make up a board.
    pub byes: bool,
    /// The leaders meet in the last round, and the best score there wins the tournament.
    pub top_board: bool,
}

/// Each is answered with `Reply::Tournament`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Makes you its director.
    Create {
        format: Format,
    },
    Register {
        id: TableId,
        yes: bool,
    },
    /// It holds for later rounds too, unless you leave a game.
    CheckIn {
        id: TableId,
        yes: bool,
    },
    /// Director: seats this round, counted from 0, without waiting.
    StartRound {
        id: TableId,
        round: u8,
    },
    /// Director: replaces a score.
    Correct {
        id: TableId,
        name: String,
        round: u8,
        points: f64,
        reason: String,
    },
    /// Director or moderator: plays no more rounds.
    CallOff {
        id: TableId,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Summary {
    pub id: TableId,
    pub format: Format,
    pub director: String,
    pub entrants: u32,
    /// How many rounds have been seated.
    pub seated: u8,
    pub over: bool,
}

/// A tournament as anyone may see it. Its scores are as old as each board's feed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sheet {
    pub summary: Summary,
    /// The best first.
    pub standings: Vec<Entry>,
    /// By round.
    pub boards: Vec<Vec<Board>>,
    pub log: Vec<Logged>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entry {
    /// From 1. Those who tie on everything share it.
    pub rank: u32,
    pub name: String,
    pub checked_in: bool,
    /// For each round that has been seated.
    pub rounds: Vec<RoundScore>,
    pub total: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum RoundScore {
    Absent,
    /// The board, or for a bye the round, has not ended.
    Pending,
    Played(f64),
    Left,
    /// The mean of those who played the round.
    Bye(f64),
    Corrected(f64),
}

impl RoundScore {
    pub fn points(&self) -> f64 {
        match *self {
            Self::Played(points) | Self::Bye(points) | Self::Corrected(points) => points,
            Self::Absent | Self::Pending | Self::Left => 0.0,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Board {
    pub table: TableId,
    pub top: bool,
    pub over: bool,
    /// Each seat's title, and its player unless a bot has it.
    pub seats: Vec<(String, Option<String>)>,
}
