//! Handing a table's changes to the store, and loading it back.

use std::mem::take;
use std::ops::Range;

use brink_protocol::Time;
use brink_rules::Rules;

use super::Table;
use super::delivery::Mail;
use crate::play::load_steps;
use crate::stored::{JournalSize, Part, Row, from_rows, to_json};
use crate::{Changes, Commit, House, LoadError, Output, Snapshot, State, Stored, Write};

/// Held steps that stay in memory while someone watches, so that a short delay needs no reading.
const STEPS_AHEAD: u32 = 8;

impl Table {
    /// A stored table. `serving_since` is when the server last came back from being away.
    pub fn restore(
        rules: &'static dyn Rules,
        snapshot: Snapshot,
        stored: Stored,
        house: House,
        serving_since: Time,
    ) -> Result<Self, LoadError> {
        let steps = load_steps(rules, snapshot.recent_step(), &stored.steps)?;
        let Snapshot { mut parts, held, journal } = snapshot;
        let counted = parts.record.count();
        parts.record.supply(steps);
        parts.talk.supply(from_rows(&stored.messages)?);
        parts.feed.supply(from_rows(&stored.held)?, held);
        let settings = parts.charter.settings()?;
        let mut table = Self::assemble(rules, house, parts, settings);
        table.check_seats()?;
        if journal.is_none() {
            table.adopt_steps();
        } else if counted != table.parts.record.count() {
            return Err(LoadError::MissingSteps);
        }
        let parts = &table.parts;
        if parts.seating.has_started() != parts.record.last().is_some()
            || !parts.feed.is_whole(parts.record.count(), parts.talk.messages().len())
        {
            return Err(LoadError::MissingSteps);
        }
        // Rows that came inside the snapshot are moved out of it by the next one.
        table.journal = journal.filter(|_| !parts.feed.has_unstored());
        table.mail();
        table.stored_wake = table.next_wake();
        table.come_back(serving_since);
        Ok(table)
    }

    fn check_seats(&self) -> Result<(), LoadError> {
        let (seating, charter) = (&self.parts.seating, &self.parts.charter);
        let seated = seating.seats().map(|(id, _)| id).eq(charter.seats());
        if charter.titles().is_empty() || seated != seating.has_started() {
            return Err(LoadError::Damaged(serde::de::Error::custom(
                "its seats are not its game's",
            )));
        }
        Ok(())
    }

    fn adopt_steps(&mut self) {
        let (record, first) = (&self.parts.record, self.parts.feed.steps().saturating_sub(1));
        let steps = (first..record.count()).filter_map(|index| record.get(index));
        let steps: Vec<_> = steps.map(|played| self.held_step(played)).collect();
        self.parts.feed.adopt_steps(steps.into_iter());
    }

    /// The stored steps to give [`Table::supply_steps`] before [`Table::take_changes`], if
    /// spectators are about to be shown some that are not in memory.
    pub fn wanted_steps(&mut self) -> Option<Range<u32>> {
        self.advance_feed();
        self.parts.record.lacks(self.public_steps()).filter(|_| self.is_watched_from_outside())
    }

    /// Takes consecutive stored steps.
    pub fn supply_steps(&mut self, first: u32, stored: &[String]) -> Result<(), LoadError> {
        self.parts.record.supply(load_steps(self.rules, first, stored)?);
        Ok(())
    }

    /// Everything that has happened since this was last called.
    pub fn take_changes(&mut self) -> Changes {
        let changes = self.changes();
        let shown = self.parts.feed.steps();
        if changes.write.is_some() {
            let ahead = if self.is_watched_from_outside() { shown + STEPS_AHEAD } else { 0 };
            let can_take_back = self.parts.seating.has_game_master();
            self.parts.record.keep_only(shown.saturating_sub(1)..ahead, can_take_back);
        }
        changes
    }

    fn changes(&mut self) -> Changes {
        self.advance_feed();
        let parts = &self.parts;
        let changed = self.journal.is_none()
            || self.outbox.result.is_some()
            || parts.has_changed()
            || !parts.talk.unstored().is_empty()
            || parts.feed.has_unstored();
        if !changed && !self.watchers.have_changed() && self.next_wake() == self.stored_wake {
            return Changes::default();
        }
        let Mail { deliveries, listing, my_games } = self.mail();
        let wake = self.next_wake();
        let write = (changed || wake != self.stored_wake).then(|| {
            let (held, held_from) = self.parts.feed.take_unstored();
            Write {
                table: self.id(),
                at: self.now,
                stage: self.stage(),
                wake: if self.bots_are_due() { Some(self.now) } else { wake },
                state: self.state(),
                steps: self.parts.record.take_unstored(),
                messages: self.parts.talk.take_unstored(),
                held,
                held_from,
                listing,
                my_games,
                credits: take(&mut self.outbox.credits),
                complaints: take(&mut self.outbox.complaints),
                open_complaints: take(&mut self.outbox.open_complaints),
                result: self.outbox.result.take(),
            }
        });
        self.stored_wake = wake;
        let illustrated = std::mem::take(&mut self.outbox.illustrated);
        Changes { write, deliveries, reminder: self.outbox.reminder.take(), illustrated }
    }

    /// A row of the journal, unless there has been a step or the journal is full.
    fn state(&mut self) -> State {
        let stepped = self.parts.record.has_changed();
        self.parts.updated.set(self.now);
        let mut row = Row::default();
        self.parts.write_changes(&mut row);
        let row = row.into_json();
        if !stepped && self.journal.as_mut().is_some_and(|journal| journal.add(&row)) {
            return State::Row(row);
        }
        let snapshot = self.parts.snapshot(&[]);
        self.journal = Some(JournalSize::of(&snapshot, &[]));
        State::Snapshot(snapshot)
    }

    /// How this table's stored state differs from another's, if it does. A table that is restored
    /// from what another has committed must not differ, which makes this the test of a store.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let state = |it: &Self| it.parts.snapshot(&it.parts.feed.held().collect::<Vec<_>>());
        let latest =
            |it: &Self| it.parts.record.last().map(|it| (to_json(&it.head), it.decision.clone()));
        if state(self) != state(other) {
            Some(format!("the snapshots:\n{}\n{}", state(self), state(other)))
        } else if self.parts.talk.messages() != other.parts.talk.messages() {
            Some("the messages".to_owned())
        } else {
            (latest(self) != latest(other)).then(|| "the latest step".to_owned())
        }
    }
}

/// For a store with no journal. It writes the whole table at each change, and keeps in memory every
/// step that is held back.
impl Table {
    /// A stored table, from its snapshot, its steps from [`Snapshot::first_step`] and all its
    /// messages. `serving_since` is when the server last came back from being away.
    pub fn load(
        rules: &'static dyn Rules,
        snapshot: Snapshot,
        steps: &[String],
        messages: &[String],
        house: House,
        serving_since: Time,
    ) -> Result<Self, LoadError> {
        let first = snapshot.first_step();
        let older = (snapshot.recent_step() - first) as usize;
        let recent = steps.get(older..).ok_or(LoadError::MissingSteps)?;
        let stored = Stored::new(recent.to_vec(), messages.to_vec(), Vec::new());
        let mut table = Self::restore(rules, snapshot, stored, house, serving_since)?;
        table.supply_steps(first, &steps[..steps.len().min(older + 1)])?;
        Ok(table)
    }

    /// Everything that has happened since the last flush.
    pub fn flush(&mut self) -> Output {
        let Changes { write, deliveries, reminder, .. } = self.changes();
        let (unshown, can_take_back) = (
            self.parts.feed.steps().saturating_sub(1)..u32::MAX,
            self.parts.seating.has_game_master(),
        );
        self.parts.record.keep_only(unshown, can_take_back);
        let commit = write.map(|write| Commit {
            table: write.table,
            at: write.at,
            snapshot: self.parts.snapshot(&self.parts.feed.held().collect::<Vec<_>>()),
            stage: write.stage,
            wake: write.wake,
            steps: write.steps,
            messages: write.messages,
            listing: write.listing,
            my_games: write.my_games,
            credits: write.credits,
            complaints: write.complaints,
        });
        Output { commit, deliveries, reminder }
    }
}
