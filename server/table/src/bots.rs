//! The table's side of its bots. The thinking happens elsewhere, on a seat's view alone.

use std::time::Duration;

use brink_protocol::{Deal, DealStanding, DecisionId, Payload, SeatId, Time, Viewer};
use brink_rules::{Consultation, Question, Timing};

use crate::Table;
use crate::saved::Holder;

/// A seat that waits for a bot's orders.
#[derive(Debug, Clone)]
pub struct BotTask {
    pub seat: SeatId,
    pub level: String,
    pub view: Payload,
    /// Those that bind it, and those that were broken.
    pub deals: Vec<Deal>,
    pub seed: u64,
    decision: DecisionId,
    step: u32,
}

impl Table {
    pub(crate) fn needs_bot(&self, seat: SeatId) -> bool {
        self.saved.pause.is_none()
            && self.saved.seats[seat.index()].attendant().is_none()
            && (!self.is_ready(seat) || self.saved.dealings.rethinking.contains(&seat))
    }

    fn deals_that_count(&self, seat: SeatId) -> Vec<Deal> {
        let mut deals = self.deals_of(seat);
        deals
            .retain(|deal| matches!(deal.standing, DealStanding::Agreed | DealStanding::Broken(_)));
        deals
    }

    /// The answer of the bot in a seat, from that seat's view.
    pub(crate) fn bot_agrees(&self, seat: SeatId, question: Question<'_>) -> bool {
        let season = self.decision().season;
        (self.house.adviser)(&Consultation {
            rules: self.rules,
            seat,
            view: &self.latest().position.view(Viewer::Seat(seat)),
            deals: &self.deals_that_count(seat),
            seed: self.saved.entropy.number(&format!("mood {} {season}", seat.0)),
            question,
        })
    }

    /// Whether [`Table::bot_tasks`] has any.
    pub fn bots_are_due(&self) -> bool {
        self.saved.open.is_some()
            && self.decision().awaited.iter().any(|&seat| self.needs_bot(seat))
    }

    /// What the bots must think about now.
    pub fn bot_tasks(&self) -> Vec<BotTask> {
        let Some(open) = &self.saved.open else { return Vec::new() };
        let step = self.latest().head.index;
        let task = |&seat: &SeatId| BotTask {
            seat,
            level: match &self.saved.seats[seat.index()].holder {
                Holder::Bot(level) => level.clone(),
                Holder::Person(_) => self.settings.bots.clone(),
            },
            view: self.latest().position.view(Viewer::Seat(seat)),
            deals: self.deals_that_count(seat),
            seed: self.saved.entropy.number(&format!("bot {} {step}", seat.0)),
            decision: open.id,
            step,
        };
        self.decision().awaited.iter().filter(|&&seat| self.needs_bot(seat)).map(task).collect()
    }

    /// How long to hold a bot's answer back, so that people can follow what acts at once.
    pub fn bot_pace(&self, task: &BotTask, lines: &[String]) -> Duration {
        if self.acts_at_once(task, lines) { self.settings.bot_pace } else { Duration::ZERO }
    }

    fn acts_at_once(&self, task: &BotTask, lines: &[String]) -> bool {
        let timing = lines.first().and_then(|line| self.rules.timing(&task.view, line));
        timing.is_some_and(|timing| timing != Timing::Sealed)
    }

    /// Takes a bot's orders, unless the game or its deals have moved on. A bot that did not act is ready,
    /// whatever became of its orders, so that none can hold up a table.
    pub fn bot_orders(&mut self, task: &BotTask, lines: &[String], now: Time) {
        self.tick(now);
        if self.saved.open.is_none()
            || self.latest().head.index != task.step
            || !self.needs_bot(task.seat)
            || task.deals != self.deals_that_count(task.seat)
        {
            return;
        }
        self.saved.dealings.rethinking.remove(&task.seat);
        let acted =
            matches!(self.take_orders(task.seat, task.decision, lines, false), Ok((_, true)));
        if !acted && let Some(draft) = self.draft_mut(task.seat) {
            draft.ready = true;
        }
        self.tick(now);
    }
}
