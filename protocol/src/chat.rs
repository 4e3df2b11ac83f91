//! Talk at a table.

use serde::{Deserialize, Serialize};

use crate::{MessageId, SeatId, Time};

/// A conversation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    /// Every player, and spectators after the delay.
    Table,
    /// These seats alone. The server sorts them and adds the sender's. One seat by itself talks
    /// with the game master.
    Seats(Vec<SeatId>),
    /// Spectators. Players read it once the game is over.
    Gallery,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ChatMessage {
    pub id: MessageId,
    pub at: Time,
    pub audience: Audience,
    /// Who spoke, as the reader may know it: `France (Ada)`, `France`, `Guest 2`. Absent for the
    /// table's own notices.
    pub author: Option<String>,
    pub seat: Option<SeatId>,
    /// The title of the phase in which it was sent; empty before the start and in the gallery.
    pub phase: String,
    /// Empty if muted.
    pub text: String,
    pub muted: bool,
    /// Always false for spectators, who all get the same bytes.
    pub unread: bool,
}
