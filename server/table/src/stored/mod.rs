//! What a table stores, as JSON: a snapshot of its parts with a journal of changes to it, and
//! beside them its steps, its messages and what is held back from spectators, a row each.
//!
//! Every later release must open it, so a new field needs a `#[serde(default)]`, and any other
//! change a new `FORMAT` and a migration.

pub(crate) mod changes;
mod first_format;
mod journal;
mod tracked;

use brink_protocol::{OptionError, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::charter::Charter;
use crate::feed::{Feed, Held};
use crate::play::{Clocks, Deals, Drafts, Minds, Record, Votes};
use crate::seating::{Applications, Attendance, Evening, Lists, Seating, WaitingRoom};
use crate::talk::{Notes, Talk};
pub(crate) use journal::{JournalSize, Row};
pub(crate) use tracked::{Part, Tracked, TrackedMap, part};

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Parts {
    pub updated: Tracked<Time>,
    pub charter: Charter,
    pub seating: Seating,
    pub waiting_room: WaitingRoom,
    pub attendance: Attendance,
    pub applications: Applications,
    pub record: Record,
    pub clocks: Clocks,
    pub drafts: Drafts,
    pub votes: Votes,
    pub deals: Deals,
    pub talk: Talk,
    pub feed: Feed,
    #[serde(default)]
    pub notes: Notes,
    #[serde(default)]
    pub evening: Evening,
    #[serde(default)]
    pub minds: Minds,
    #[serde(default)]
    pub lists: Lists,
}

part!(Parts {
    updated,
    charter,
    seating,
    waiting_room,
    attendance,
    applications,
    record,
    clocks,
    drafts,
    votes,
    deals,
    talk,
    feed,
    notes,
    evening,
    minds,
    lists
});

impl Parts {
    /// `held` is for a store that does not keep those rows by themselves.
    pub fn snapshot(&self, held: &[&Held]) -> String {
        #[derive(Serialize)]
        struct Written<'a> {
            format: u32,
            #[serde(flatten)]
            parts: &'a Parts,
            held: &'a [&'a Held],
        }
        to_json(&Written { format: FORMAT, parts: self, held })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("it was stored in format {0}, by a newer version")]
    Newer(u32),
    /// Gives only the place, since the parser's own words can quote a secret.
    #[error("its stored form is damaged, near byte {}", .0.column())]
    Damaged(#[from] serde_json::Error),
    #[error("its stored steps are incomplete")]
    MissingSteps,
    #[error(transparent)]
    Option(#[from] OptionError),
}

/// A stored table, read but not yet running.
pub struct Snapshot {
    pub(crate) parts: Parts,
    /// Held rows that were inside the snapshot.
    pub(crate) held: Vec<Held>,
    /// Absent if it was stored in the first format, which had no journal.
    pub(crate) journal: Option<JournalSize>,
}

// Only a game's position keeps these from being derived, and a snapshot's record holds none yet.
impl std::panic::UnwindSafe for Snapshot {}
impl std::panic::RefUnwindSafe for Snapshot {}

impl Snapshot {
    /// Reads a [`Commit::snapshot`](crate::Commit::snapshot).
    pub fn parse(json: &str) -> Result<Self, LoadError> {
        Self::with_journal(json, &[])
    }

    /// Reads a [`State::Snapshot`](crate::State::Snapshot) and the rows that came after it.
    pub fn with_journal(json: &str, rows: &[String]) -> Result<Self, LoadError> {
        let mut value: Value = serde_json::from_str(json)?;
        let mut journal = Some(JournalSize::of(json, rows));
        match value["format"].as_u64() {
            Some(1) => (value, journal) = (first_format::upgrade(&value)?, None),
            Some(format) if format > FORMAT.into() => return Err(LoadError::Newer(format as u32)),
            _ => {}
        }
        rows.iter().try_for_each(|row| journal::apply(&mut value, row))?;
        Ok(Self {
            held: Vec::deserialize(&value["held"])?,
            parts: Parts::deserialize(value)?,
            journal,
        })
    }

    pub fn game(&self) -> &str {
        self.parts.charter.game()
    }

    /// [`Table::load`](crate::Table::load) needs the stored steps from this one on.
    pub fn first_step(&self) -> u32 {
        match self.journal {
            Some(_) => self.parts.feed.steps().saturating_sub(2).min(self.recent_step()),
            None => self.recent_step(),
        }
    }

    /// [`Table::restore`](crate::Table::restore) needs the stored steps from this one on.
    pub fn recent_step(&self) -> u32 {
        // The first format does not say how many steps there are, or when each is released.
        let known = match self.journal {
            Some(_) => self.parts.record.count(),
            None => self.parts.feed.steps(),
        };
        Record::first_recent(known, self.parts.seating.has_game_master())
    }
}

/// The rows that [`Table::restore`](crate::Table::restore) needs beside the snapshot.
#[derive(Default)]
pub struct Stored {
    pub(crate) steps: Vec<String>,
    pub(crate) messages: Vec<String>,
    pub(crate) held: Vec<String>,
}

impl Stored {
    /// The steps from [`Snapshot::recent_step`] on, every message, and the held rows that have not
    /// been let go, each kind in order.
    pub fn new(steps: Vec<String>, messages: Vec<String>, held: Vec<String>) -> Self {
        Self { steps, messages, held }
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a table's maps have text or number keys")
}

pub(crate) fn from_rows<T: serde::de::DeserializeOwned>(
    rows: &[String],
) -> Result<Vec<T>, LoadError> {
    Ok(rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?)
}
