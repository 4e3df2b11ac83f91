//! Giving orders: from clicks and typed lines to a new draft, or to orders that act at once.

use std::collections::VecDeque;

use brink_protocol::{Clock, DecisionId, Mark, Pact, Verdict, limits};
use brink_rules::{Click, Timing};

use super::{promises, walk};
use crate::model::{PlayCommand, Situation};

#[derive(Default)]
pub(in crate::play) struct Entry {
    /// The clicks so far of the order that is being given.
    pub path: Vec<Click>,
    /// Strikes, and breaches of a deal that would act at once, which wait for a deliberate yes.
    pub unconfirmed: VecDeque<String>,
    /// Why the last order was not taken.
    pub fault: Option<String>,
    /// Clicks to start the next pass with.
    pub handed: Option<Vec<Click>>,
    /// Earlier drafts of this decision.
    undo: Vec<Vec<String>>,
    decision: Option<DecisionId>,
    /// Whether that is a reaction window that waits for the viewer.
    reacting: bool,
    pacts: Vec<Pact>,
    /// The draft as changed in this pass.
    draft: Option<Vec<String>>,
    acts: Vec<String>,
}

impl Entry {
    /// Drops whatever a new frame has made impossible. Where actions show at once, frames arrive
    /// all the time, and must not interrupt someone who is aiming, unless their chance has gone.
    pub fn follow(&mut self, now: &Situation, live: bool, pacts: &[Pact]) {
        let decision = now.model.turn.filter(|_| now.model.can_order()).map(|turn| turn.decision);
        let handed = self.handed.take();
        if self.decision != decision {
            let window = now.model.turn.is_some_and(|it| matches!(it.clock, Clock::Seconds(_)));
            let reacting = window && now.model.awaited();
            let too_late = self.is_aiming() && !reacting;
            let aiming = (std::mem::take(&mut self.path), std::mem::take(&mut self.unconfirmed));
            *self = Self { decision, reacting, ..Self::default() };
            if too_late {
                self.fault = Some("The reaction window has closed, so nothing was fired.".into());
            } else if live {
                (self.path, self.unconfirmed) = aiming;
            }
        }
        if self.pacts != pacts {
            self.pacts = pacts.to_vec();
        }
        if !walk::leads_on(now.choices, &self.path) {
            self.path.clear();
        }
        handed.into_iter().for_each(|path| self.walk(now, path));
    }

    pub fn busy(&self) -> bool {
        !self.path.is_empty() || !self.unconfirmed.is_empty()
    }

    pub fn is_aiming(&self) -> bool {
        self.reacting && self.busy()
    }

    pub fn cancel(&mut self) {
        self.path.clear();
        self.unconfirmed.clear();
        self.fault = None;
    }

    pub fn walk(&mut self, now: &Situation, path: Vec<Click>) {
        self.cancel();
        if let Some(order) = walk::order_at(now.choices, &path) {
            self.give(now, order);
        } else if walk::leads_on(now.choices, &path) {
            self.path = path;
        }
    }

    pub fn give(&mut self, now: &Situation, line: &str) {
        self.path.clear();
        self.fault = self.try_give(now, line).err();
    }

    /// Takes an order, or says why not. A strike goes to wait for its confirmation.
    pub fn try_give(&mut self, now: &Situation, line: &str) -> Result<(), String> {
        let (order, draft) = self.review(now, line)?;
        let marks = now.rules.describe(now.payload, &order).map(|it| it.marks).unwrap_or_default();
        let strikes = marks.iter().any(|it| matches!(it, Mark::Flight { .. } | Mark::Blast { .. }));
        let at_once = now.rules.timing(now.payload, &order) != Some(Timing::Sealed);
        if strikes || (at_once && promises::treachery(now, &self.pacts, &order).is_some()) {
            self.unconfirmed.push_back(order);
        } else {
            self.send(now, order, draft);
        }
        Ok(())
    }

    pub fn confirm(&mut self, now: &Situation) {
        let Some(line) = self.unconfirmed.pop_front() else { return };
        match self.review(now, &line) {
            Ok((order, draft)) => self.send(now, order, draft),
            Err(reason) => self.fault = Some(reason),
        }
    }

    /// The line's canonical spelling, and the draft with it and without what it replaces.
    fn review(&self, now: &Situation, line: &str) -> Result<(String, Vec<String>), String> {
        if !now.model.can_order() {
            return Err("No orders can be given here".to_owned());
        }
        let mut lines = [self.lines(now), &[line.to_owned()]].concat();
        let mut review = now.rules.review(now.payload, &lines).map_err(|it| it.to_string())?;
        let order = match review.verdicts.pop() {
            Some(Verdict::Accepted { order }) => order,
            Some(Verdict::Refused { reason }) => return Err(reason),
            _ => return Err("That is not an order".to_owned()),
        };
        let mut verdicts = review.verdicts.iter();
        lines.retain(|_| verdicts.next().is_some_and(|it| !matches!(it, Verdict::Replaced { .. })));
        lines.push(order.clone());
        if lines.len() > limits::ORDER_LINES {
            return Err(format!("A set of orders is at most {} lines", limits::ORDER_LINES));
        }
        Ok((order, lines))
    }

    fn send(&mut self, now: &Situation, order: String, draft: Vec<String>) {
        match now.rules.timing(now.payload, &order) {
            Some(Timing::Now | Timing::AnyTime) => self.acts.push(order),
            _ => self.set_draft(now, draft),
        }
    }

    fn lines<'a>(&'a self, now: &'a Situation) -> &'a [String] {
        self.draft.as_deref().unwrap_or(now.model.draft)
    }

    pub fn set_draft(&mut self, now: &Situation, draft: Vec<String>) {
        if self.draft.replace(draft).is_none() {
            self.undo.push(now.model.draft.to_vec());
        }
    }

    /// Replaces the draft. Each new order is checked, and a new strike waits for its confirmation.
    pub fn adopt(&mut self, now: &Situation, orders: Vec<String>) {
        let mut old = now.model.draft.to_vec();
        let (kept, new): (Vec<_>, Vec<_>) = orders.into_iter().partition(|order| {
            old.iter().position(|line| line == order).map(|index| old.remove(index)).is_some()
        });
        self.cancel();
        self.set_draft(now, kept);
        self.give_all(now, &new);
    }

    /// Adds orders to the draft, and says why any were not taken.
    pub fn give_all(&mut self, now: &Situation, orders: &[String]) {
        let faults = orders
            .iter()
            .filter_map(|order| Some(format!("{order}: {}", self.try_give(now, order).err()?)));
        self.fault = faults.reduce(|all, fault| format!("{all}\n{fault}"));
    }

    /// Takes out the last line that is this order.
    pub fn withdraw(&mut self, now: &Situation, order: &str) {
        let mut lines = self.lines(now).to_vec();
        if let Some(index) = lines.iter().rposition(|line| line == order) {
            lines.remove(index);
            self.set_draft(now, lines);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn undo(&mut self) {
        self.draft = self.undo.pop();
    }

    /// What this pass has asked for.
    pub fn take_commands(&mut self) -> impl Iterator<Item = PlayCommand> {
        let draft = self.draft.take().map(PlayCommand::SetDraft);
        draft.into_iter().chain(self.acts.drain(..).map(PlayCommand::ActNow))
    }
}
