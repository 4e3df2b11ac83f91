//! One table's rows in memory, kept as the server's store keeps them.

use std::collections::BTreeMap;
use std::ops::Range;

use brink_protocol::Time;
use brink_rules::Rules;
use brink_table::{House, Snapshot, State, Stored, Table, Write};

#[derive(Default, Clone)]
pub struct Store {
    pub snapshot: String,
    pub journal: Vec<String>,
    pub steps: Vec<String>,
    pub messages: Vec<String>,
    pub held: BTreeMap<u32, String>,
    pub wake: Option<Time>,
    /// The bytes of every write so far, less those of its steps.
    pub written: usize,
}

impl Store {
    pub fn commit(&mut self, write: &Write) {
        match &write.state {
            State::Snapshot(snapshot) => {
                (self.snapshot, self.journal) = (snapshot.clone(), Vec::new())
            }
            State::Row(row) => self.journal.push(row.clone()),
        }
        for (log, rows) in [(&mut self.steps, &write.steps), (&mut self.messages, &write.messages)]
        {
            for (index, json) in rows {
                assert_eq!(*index as usize, log.len(), "a row was stored twice or skipped");
                log.push(json.clone());
            }
        }
        for (index, json) in &write.held {
            assert_eq!(self.held.insert(*index, json.clone()), None, "a row was stored twice");
        }
        self.held = self.held.split_off(&write.held_from.unwrap_or(0));
        self.wake = write.wake;

        let (State::Snapshot(state) | State::Row(state)) = &write.state;
        let rows = write.messages.iter().chain(&write.held).map(|(_, json)| json.len());
        let reports = write.complaints.iter().map(|it| it.text.len() + it.reason.len());
        self.written += state.len() + rows.chain(reports).sum::<usize>();
    }

    pub fn steps(&self, range: Range<u32>) -> &[String] {
        &self.steps[range.start as usize..range.end as usize]
    }

    pub fn load(&self, rules: &'static dyn Rules, house: House, serving_since: Time) -> Table {
        let snapshot = Snapshot::with_journal(&self.snapshot, &self.journal).unwrap();
        let steps = self.steps[snapshot.recent_step() as usize..].to_vec();
        let stored =
            Stored::new(steps, self.messages.clone(), self.held.values().cloned().collect());
        Table::restore(rules, snapshot, stored, house, serving_since).unwrap()
    }
}
