//! What a table stores, as JSON. Every later release must open it, so a new field needs a
//! `#[serde(default)]`, and any other change a new `FORMAT` and a migration.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use brink_protocol::{
    Audience, DecisionId, MessageId, Motion, Options, SeatId, SeatTitle, Stage, TableId, TableInfo,
    Time,
};
use brink_rules::StoredOrder;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub(crate) const FORMAT: u32 = 1;

/// An identity on one server. It never crosses the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// All of a table's chance: three unrelated secrets.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entropy {
    #[serde(with = "hex")]
    pub dice: [u8; 32],
    #[serde(with = "hex")]
    pub draws: [u8; 32],
    /// For seating, bots and ids.
    #[serde(with = "hex")]
    pub table: [u8; 32],
}

impl Entropy {
    pub(crate) fn derive(&self, purpose: &str) -> [u8; 32] {
        Sha256::new().chain_update(self.table).chain_update(purpose).finalize().into()
    }

    /// Below 2^53, so that any JSON reader keeps it exact.
    pub(crate) fn number(&self, purpose: &str) -> u64 {
        self.derive(purpose).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
            >> 11
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    pub format: u32,
    pub id: TableId,
    pub name: String,
    pub game: String,
    pub players: u8,
    pub options: Options,
    pub titles: Vec<SeatTitle>,
    pub entropy: Entropy,
    pub password: Option<Password>,
    pub webhook: Option<String>,
    pub created: Time,
    /// When a guest last did anything.
    pub touched: Time,
    pub stage: Stage,
    pub host: Member,
    /// The host runs the table with no seat.
    pub game_master: bool,
    pub guests: Vec<Guest>,
    /// Numbers guests and applications.
    pub tickets: u32,
    pub removed: BTreeSet<PlayerId>,
    /// Those who need no password and no record: a rematch's players.
    pub invited: BTreeSet<PlayerId>,
    pub replaced: Vec<Credit>,
    pub applications: Vec<Application>,
    pub pause: Option<Pause>,
    pub paused_by_vote: Duration,
    pub votes: Vec<(Motion, BTreeSet<SeatId>)>,
    #[serde(default)]
    pub dealings: crate::deals::Dealings,
    pub readers: BTreeMap<PlayerId, Reader>,
    pub rematch: Option<TableId>,
    pub feed: Feed,
    /// The first step that a loaded table needs in memory.
    pub first_step: u32,
    // What every order changes comes last, so that the store can leave the rest as it lies.
    pub seats: Vec<Seat>,
    pub updated: Time,
    pub decisions: u64,
    pub orders_received: u64,
    pub open: Option<Open>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Password {
    #[serde(with = "hex")]
    salt: [u8; 32],
    #[serde(with = "hex")]
    hash: [u8; 32],
}

impl Password {
    pub fn new(salt: [u8; 32], text: &str) -> Self {
        Self { salt, hash: Sha256::new().chain_update(salt).chain_update(text).finalize().into() }
    }

    pub fn is(&self, text: &str) -> bool {
        Self::new(self.salt, text).hash == self.hash
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub id: PlayerId,
    pub name: String,
    /// A program that plays over the network.
    #[serde(default)]
    pub bot: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Holder {
    Person(Member),
    Bot(String),
}

impl Holder {
    pub fn person(&self) -> Option<PlayerId> {
        match self {
            Self::Person(member) => Some(member.id),
            Self::Bot(_) => None,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub number: u32,
    pub holder: Holder,
    pub chosen: Option<SeatId>,
    pub confirmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    /// Missed too many deadlines.
    Away,
    /// Left, or was removed by the game master.
    Gone,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub holder: Holder,
    pub presence: Presence,
    /// The last phase in which its player sent anything.
    pub heard_in: String,
    pub had_grace: bool,
    pub misses_running: u32,
    pub deadlines: u32,
    pub missed: u32,
}

impl Seat {
    pub fn new(holder: Holder) -> Self {
        Self {
            holder,
            presence: Presence::Here,
            heard_in: String::new(),
            had_grace: false,
            misses_running: 0,
            deadlines: 0,
            missed: 0,
        }
    }

    /// The person who is playing it, unless a bot is.
    pub fn attendant(&self) -> Option<PlayerId> {
        self.holder.person().filter(|_| self.presence == Presence::Here)
    }
}

/// What one game adds to a player's profile.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub player: PlayerId,
    pub won: bool,
    pub drawn: bool,
    pub abandoned: bool,
    pub deadlines: u32,
    pub missed: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Application {
    pub number: u32,
    pub seat: SeatId,
    pub player: PlayerId,
    pub profile: brink_protocol::Profile,
    #[serde(default)]
    pub bot: bool,
}

/// The decision that is open.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Open {
    pub id: DecisionId,
    pub opened: Time,
    /// During a pause, the deadline as it stood when the pause began.
    pub deadline: Option<Time>,
    pub drafts: BTreeMap<SeatId, Draft>,
    pub graced: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub orders: Vec<StoredOrder>,
    pub version: u32,
    pub ready: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pause {
    pub since: Time,
    pub until: Time,
    pub reason: String,
    pub by: PausedBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PausedBy {
    /// It spends the table's budget.
    Vote,
    /// No vote ends it.
    GameMaster,
    AbsentHost,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Reader {
    pub muted: BTreeSet<PlayerId>,
    /// For each conversation, the index of the last message read.
    pub read: Vec<(Audience, usize)>,
}

/// When something happened, by both measures of the spectators' delay. Neither ever goes back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub at: Time,
    pub season: u32,
}

/// How far the spectators have got.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Feed {
    /// The table as they see it. Absent before the start, when nothing is held back.
    pub info: Option<TableInfo>,
    pub held: VecDeque<(Stamp, TableInfo)>,
    /// How many steps and how many messages are out.
    pub steps: u32,
    pub messages: usize,
}

/// What made a step.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Start,
    Resolved { orders: Vec<StoredOrder> },
    Acted { seat: SeatId, order: String },
    Ended,
    TakenBack,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StepHead {
    pub index: u32,
    pub stamp: Stamp,
    pub phases_played: u32,
    /// The deadline that it opened.
    pub deadline: Option<Time>,
    pub cause: Cause,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedStep {
    pub head: StepHead,
    pub state: Value,
    pub events: Value,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Message {
    pub id: MessageId,
    pub stamp: Stamp,
    pub audience: Audience,
    /// For a private message, the people who then held its seats. A replacement is not one.
    pub readers: Vec<PlayerId>,
    /// Absent for the table's own notices, which never hold a name.
    pub author: Option<Author>,
    pub phase: String,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Author {
    pub member: Member,
    pub role: brink_protocol::Role,
}
