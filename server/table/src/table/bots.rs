//! The table's side of its bots. The thinking happens elsewhere, on a seat's view alone.

use std::time::Duration;

use brink_protocol::{Deal, DecisionId, Pact, Payload, SeatId, TableId, Time, Viewer};
use brink_rules::{Consultation, Question, Timing};

use super::Table;
use crate::seating::Holder;

/// A seat that waits for a bot's orders.
#[derive(Debug, Clone)]
pub struct BotTask {
    pub seat: SeatId,
    pub level: String,
    pub view: Payload,
    /// Those that bind it, and those that were broken.
    pub deals: Vec<Deal>,
    /// The same, with the clauses that a [`Deal`] cannot hold.
    pub pacts: Vec<Pact>,
    /// What was last given to [`Table::bot_remembers`] for the seat.
    pub memory: String,
    /// Present if the bot has a voice here.
    pub talks_at: Option<TableId>,
    pub seed: u64,
    decision: DecisionId,
    step: u32,
}

impl Table {
    pub(super) fn needs_bot(&self, seat: SeatId) -> bool {
        let drafts = &self.parts.drafts;
        self.parts.clocks.pause().is_none()
            && !self.is_attended(seat)
            && (!drafts.is_ready(seat) || drafts.is_rethinking(seat))
    }

    /// The answer of the bot in a seat, from that seat's view.
    pub(super) fn bot_agrees(&self, seat: SeatId, question: Question<'_>) -> bool {
        let latest = self.latest();
        (self.house.adviser)(&Consultation {
            rules: self.rules,
            seat,
            view: &latest.position.view(Viewer::Seat(seat)),
            deals: &self.parts.deals.that_count(seat),
            seed: self.mood(seat),
            question,
        })
    }

    pub(super) fn mood(&self, seat: SeatId) -> u64 {
        self.parts.charter.number(&format!("mood {} {}", seat.0, self.latest().decision.season))
    }

    /// Whether [`Table::bot_tasks`] has any.
    pub fn bots_are_due(&self) -> bool {
        self.parts.clocks.open().is_some()
            && self.latest().decision.awaited.iter().any(|&seat| self.needs_bot(seat))
    }

    /// What the bots must think about now.
    pub fn bot_tasks(&self) -> Vec<BotTask> {
        let Some(open) = self.parts.clocks.open() else { return Vec::new() };
        let (latest, step) = (self.latest(), self.latest().head.index);
        let task = |&seat: &SeatId| BotTask {
            seat,
            level: match &self.parts.seating.seat(seat).holder {
                Holder::Bot(level) => level.clone(),
                Holder::Person(_) => self.settings.bots.clone(),
            },
            view: latest.position.view(Viewer::Seat(seat)),
            deals: self.parts.deals.that_count(seat),
            pacts: self.parts.deals.weighty(seat).cloned().collect(),
            memory: self.parts.minds.of(seat).to_owned(),
            talks_at: self.has_envoy(seat).then(|| self.id()),
            seed: self.parts.charter.number(&format!("bot {} {step}", seat.0)),
            decision: open.id,
            step,
        };
        latest.decision.awaited.iter().filter(|&&seat| self.needs_bot(seat)).map(task).collect()
    }

    /// How long to hold a bot's answer back, so that people can follow what acts at once.
    pub fn bot_pace(&self, task: &BotTask, lines: &[String]) -> Duration {
        if self.acts_at_once(task, lines) { self.settings.bot_pace } else { Duration::ZERO }
    }

    fn acts_at_once(&self, task: &BotTask, lines: &[String]) -> bool {
        let timing = lines.first().and_then(|line| self.rules.timing(&task.view, line));
        timing.is_some_and(|timing| timing != Timing::Sealed)
    }

    /// Keeps what a bot has noticed, unless the game has moved on. It comes before its orders.
    pub fn bot_remembers(&mut self, task: &BotTask, memory: &str) {
        if self.latest().head.index == task.step {
            self.parts.minds.set(task.seat, memory);
        }
    }

    /// Takes a bot's orders, unless the game or its deals have moved on. A bot that did not act is
    /// ready, whatever became of its orders, so that none can hold up a table.
    pub fn bot_orders(&mut self, task: &BotTask, lines: &[String], now: Time) {
        self.tick(now);
        let is_current = |table: &Self| table.latest().head.index == task.step;
        if self.parts.clocks.open().is_none()
            || !is_current(self)
            || !self.needs_bot(task.seat)
            || !task.pacts.iter().eq(self.parts.deals.weighty(task.seat))
        {
            return;
        }
        let set = self.order_set(task.seat, task.decision, lines);
        set.and_then(|set| self.take_orders(set, false)).ok();
        if is_current(self) {
            self.parts.drafts.set_ready(task.seat, true);
        }
        self.tick(now);
    }
}
