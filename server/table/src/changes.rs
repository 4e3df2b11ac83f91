//! What a table has to store, in the form of a journal.

use std::ops::Range;

use brink_protocol::{MyGame, Stage, TableId, Time};
use brink_rules::Rules;

use crate::{
    Complaint, Credit, Delivery, House, Listing, LoadError, PlayerId, Reminder, Snapshot, Table,
};

/// What a table has to store and to send.
#[derive(Default)]
#[non_exhaustive]
pub struct Changes {
    /// Must be durable before anything else here is acted on.
    pub write: Option<Write>,
    /// In order.
    pub deliveries: Vec<Delivery>,
    pub reminder: Option<Reminder>,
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
}

/// The table's state, whole or as a change.
pub enum State {
    /// Replaces the snapshot, and retires every row of the journal.
    Snapshot(String),
    /// One more row of the journal.
    Row(String),
}

/// The rows that [`Table::restore`] needs beside the snapshot, each kind in order.
#[derive(Default)]
pub struct Stored {
    steps: Vec<String>,
    messages: Vec<String>,
}

impl Stored {
    /// The steps from [`Snapshot::recent_step`] on, every message, and the held rows.
    pub fn new(steps: Vec<String>, messages: Vec<String>, _held: Vec<String>) -> Self {
        Self { steps, messages }
    }
}

impl Snapshot {
    pub fn with_journal(json: &str, _rows: &[String]) -> Result<Self, LoadError> {
        Self::parse(json)
    }

    pub fn recent_step(&self) -> u32 {
        self.first_step()
    }
}

impl Table {
    pub fn restore(
        rules: &'static dyn Rules,
        snapshot: Snapshot,
        stored: Stored,
        house: House,
        serving_since: Time,
    ) -> Result<Self, LoadError> {
        Self::load(rules, snapshot, &stored.steps, &stored.messages, house, serving_since)
    }

    pub fn wanted_steps(&mut self) -> Option<Range<u32>> {
        None
    }

    pub fn supply_steps(&mut self, _first: u32, _stored: &[String]) -> Result<(), LoadError> {
        Ok(())
    }

    pub fn rename(&mut self, _player: PlayerId, _name: &str, now: Time) {
        self.tick(now);
    }

    pub fn webhook_failed(&mut self, reason: &str, now: Time) {
        self.tick(now);
        if self.saved.webhook.take().is_some() {
            self.notice(&format!("The table's webhook has been turned off: {reason}"));
        }
    }

    pub fn take_changes(&mut self) -> Changes {
        let output = self.flush();
        let write = output.commit.map(|commit| Write {
            table: commit.table,
            at: commit.at,
            stage: commit.stage,
            wake: commit.wake,
            state: State::Snapshot(commit.snapshot),
            steps: commit.steps,
            messages: commit.messages,
            held: Vec::new(),
            held_from: None,
            listing: commit.listing,
            my_games: commit.my_games,
            credits: commit.credits,
            complaints: commit.complaints,
        });
        Changes { write, deliveries: output.deliveries, reminder: output.reminder }
    }
}
