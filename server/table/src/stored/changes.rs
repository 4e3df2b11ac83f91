//! What a table hands its owner: what to store, and what to send to whom.

use brink_league::GameResult;
use brink_protocol::{LobbyRow, MessageId, MyGame, Stage, TableId, Time, Update};

use crate::{Credit, PlayerId};

/// What a table has to store and to send.
#[derive(Default)]
#[non_exhaustive]
pub struct Changes {
    /// Must be durable before anything else here is acted on.
    pub write: Option<Write>,
    /// In order.
    pub deliveries: Vec<Delivery>,
    pub reminder: Option<Reminder>,
    /// Whether the feed's latest picture goes with the reminder.
    pub illustrated: bool,
}

/// One transaction's worth of changes. The strings are JSON that only this crate reads.
#[non_exhaustive]
pub struct Write {
    pub table: TableId,
    pub at: Time,
    /// The live stage, for the operator and the limits.
    pub stage: Stage,
    /// When the table must be loaded, if it is not in memory.
    pub wake: Option<Time>,
    pub state: State,
    /// New steps and messages, with their indices.
    pub steps: Vec<(u32, String)>,
    pub messages: Vec<(u32, String)>,
    /// New rows that wait for the spectators' delay, with their indices.
    pub held: Vec<(u32, String)>,
    /// Present if it has moved: the held rows before this one are no longer needed.
    pub held_from: Option<u32>,
    /// Present if it has changed.
    pub listing: Option<Listing>,
    /// Those entries of members' own lists that have changed or gone.
    pub my_games: Vec<(PlayerId, Option<MyGame>)>,
    pub credits: Vec<Credit>,
    pub complaints: Vec<Complaint>,
    /// Those of them that tell nobody anything new of the game.
    pub open_complaints: Vec<MessageId>,
    /// Present when the feed shows the end.
    pub result: Option<GameResult>,
}

/// The table's state, whole or as a change.
pub enum State {
    /// Replaces the snapshot, and retires every row of the journal.
    Snapshot(String),
    /// One more row of the journal.
    Row(String),
}

/// One update, to be encoded once however many get it.
#[derive(Debug, Clone, PartialEq)]
pub struct Delivery {
    pub to: Vec<PlayerId>,
    pub update: Update,
}

/// The table in the public lobby, as old as the feed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub row: LobbyRow,
    pub listed: bool,
}

/// A message shown to the operator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub reporter: PlayerId,
    pub author: PlayerId,
    pub message: MessageId,
    pub text: String,
    pub reason: String,
}

/// A post for the table's webhook.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reminder {
    pub url: String,
    pub text: String,
}

/// [`Changes`] for a store with no journal.
#[derive(Default)]
pub struct Output {
    /// Must be durable before anything else here is acted on.
    pub commit: Option<Commit>,
    /// In order.
    pub deliveries: Vec<Delivery>,
    pub reminder: Option<Reminder>,
}

/// A [`Write`] that always holds the whole snapshot.
pub struct Commit {
    pub table: TableId,
    pub at: Time,
    pub snapshot: String,
    /// The live stage, for the operator and the limits.
    pub stage: Stage,
    /// When the table must be loaded, if it is not in memory.
    pub wake: Option<Time>,
    /// New steps and messages, with their indices.
    pub steps: Vec<(u32, String)>,
    pub messages: Vec<(u32, String)>,
    /// Present if it has changed.
    pub listing: Option<Listing>,
    /// Those entries of members' own lists that have changed or gone.
    pub my_games: Vec<(PlayerId, Option<MyGame>)>,
    pub credits: Vec<Credit>,
    pub complaints: Vec<Complaint>,
}
