//! The people of a server, from version 2: its lobby, their records, and moderation.

use serde::{Deserialize, Serialize};

use crate::{LobbyRow, MessageId, Pace, Profile, SeatId, TableId, Time};

/// What everyone in the lobby sees beside its tables.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hall {
    pub welcome: String,
    pub rules: String,
    /// How many have been in the lobby and are still about. It says nothing of any table.
    pub online: u32,
    /// Some of them, if there are many.
    pub names: Vec<String>,
    pub queues: Vec<Queue>,
    /// Games worth watching, as old as their feeds.
    pub live: Vec<LobbyRow>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Seek {
    pub game: String,
    pub pace: Pace,
}

/// People who are waiting to be found a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Queue {
    pub seek: Seek,
    pub waiting: u8,
    pub seats: u8,
    /// When bots fill the other seats.
    pub starts: Time,
}

/// A message in the lobby.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Line {
    pub id: MessageId,
    pub at: Time,
    pub author: String,
    pub text: String,
}

/// What concerns one person alone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Own {
    pub hidden: bool,
    pub moderator: bool,
    pub blocked: Vec<String>,
    pub seeking: Option<Seek>,
    pub invitations: Vec<Invitation>,
    /// Whether you have given an address for reminders.
    pub reminded: bool,
    /// Your calendar is at `/calendar/KEY.ics`.
    pub calendar: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Invitation {
    pub table: TableId,
    pub name: String,
    /// Absent if a queue or a tournament has seated you there.
    pub from: Option<String>,
}

/// What anyone can do about themselves and others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Personal {
    Say {
        text: String,
    },
    Report {
        message: MessageId,
        reason: String,
    },
    Hide {
        hidden: bool,
    },
    Block {
        name: String,
        blocked: bool,
    },
    /// To a table where you have a place. The answer is the same whether or not it arrives.
    Invite {
        name: String,
        table: TableId,
    },
    Dismiss {
        invitation: TableId,
    },
    /// Joins a queue, or with none leaves it.
    Seek {
        seek: Option<Seek>,
    },
    /// Where to post when a table waits for you and you are not connected. It is never shown again.
    Reminders {
        url: Option<String>,
    },
    /// Turning it off and on gives it a new address.
    Calendar {
        on: bool,
    },
    /// Becomes the identity that the operator's one-time code is for.
    Reclaim {
        code: String,
    },
    /// `name` must be your own.
    DeleteAccount {
        name: String,
    },
}

/// A question, whose answer is the reply of the same name unless it says otherwise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Leaders {
        game: String,
    },
    Career {
        name: String,
    },
    /// Of listed tables, 25 at most.
    Results {
        tables: Vec<TableId>,
    },
    Tournaments,
    Tournament {
        id: TableId,
    },
    /// `Data`: a tournament's standings as CSV.
    Standings {
        id: TableId,
    },
    /// For moderators. `search` is the start of a name.
    Desk {
        search: String,
    },
    /// `Data`: all that is kept about you as lines of JSON, from page 0.
    MyData {
        page: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rating {
    pub name: String,
    pub game: String,
    pub rating: i32,
    pub games: u32,
    pub provisional: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Career {
    pub profile: Profile,
    pub ratings: Vec<Rating>,
    /// The latest, newest first.
    pub games: Vec<PastGame>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PastGame {
    /// With its name. Absent if it was not open to all, unless the career is your own.
    pub table: Option<(TableId, String)>,
    pub game: String,
    pub ended: Time,
    /// Empty for someone who was replaced.
    pub seat: String,
    pub points: f64,
    pub won: bool,
    pub left: bool,
    /// After the game, if it was rated.
    pub rating: Option<i32>,
}

/// How a listed table ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    pub table: TableId,
    pub ended: Time,
    /// `France (Ada)`, or the seat alone for a bot or behind a password.
    pub winners: Vec<String>,
}

/// What a moderator can do. Each act goes into the audit log.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Moderation {
    /// With no hours, for good.
    Ban {
        name: String,
        hours: Option<u32>,
        reason: String,
    },
    Unban {
        name: String,
    },
    /// No hours lifts it.
    Mute {
        name: String,
        hours: u32,
        reason: String,
    },
    CloseReport {
        report: i64,
    },
    /// Removes the reported message, and closes the report.
    RemoveReported {
        report: i64,
    },
    RemoveLine {
        message: MessageId,
    },
    /// Gives a table its game's name, and clears its description.
    RemoveName {
        table: TableId,
    },
}

/// What moderators work from. Each list has its latest entries.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Desk {
    pub reports: Vec<OpenReport>,
    pub players: Vec<Account>,
    /// Those who are banned or muted.
    pub restrained: Vec<Account>,
    pub audit: Vec<Logged>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OpenReport {
    pub id: i64,
    pub at: Time,
    pub reporter: String,
    pub author: String,
    pub text: String,
    pub reason: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Account {
    pub name: String,
    pub moderator: bool,
    pub ban: Option<Restraint>,
    pub mute: Option<Restraint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Restraint {
    /// Absent if it is for good.
    pub until: Option<Time>,
    pub reason: String,
}

/// An entry in a log of what those in charge have done.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Logged {
    pub at: Time,
    pub by: String,
    pub what: String,
}

/// What a table shows one person beside `TableInfo` and `You`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Room {
    pub description: String,
    /// How many are on its list: for a seat before the start, and as standbys after it.
    pub waiting: u32,
    /// Your place on that list, from 1.
    pub place: Option<u32>,
    /// For the host: the list, with the numbers that `Request::HandOver` takes. An anonymous table
    /// has no profiles.
    pub list: Vec<(u32, Option<Profile>)>,
    /// The seats that you would like, the best first.
    pub ranking: Vec<SeatId>,
    /// For the players and the game master.
    pub announcement: String,
    /// For the game master: the title of the phase that the live `Turn` is for.
    pub phase: String,
    /// By seat, once the game is over.
    pub points: Vec<f64>,
}
