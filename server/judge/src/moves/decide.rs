//! Decides questions that depend on one another, by the partial-information method that Lucas
//! Kruijswijk describes in the DATC: ask each under the best and the worst assumption about the
//! questions still open, and where the two answers differ all round a cycle, apply a backup rule.

use super::plan::{Number, Plan};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Moves(Number),
    Supports(Number),
    /// Whether this army's convoy holds.
    Sails(Number),
}

impl Question {
    /// A unit cannot both move and support, so those two share a slot.
    fn slot(self) -> usize {
        match self {
            Self::Moves(number) | Self::Supports(number) => 2 * number,
            Self::Sails(number) => 2 * number + 1,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    answer: Option<bool>,
    /// Its position in `open`, while it is there.
    open_at: Option<u32>,
    paradox: bool,
}

pub(super) struct Resolver<'a> {
    pub plan: &'a Plan<'a>,
    slots: Vec<Slot>,
    /// The questions being asked, and those whose answers hang on them, oldest first.
    open: Vec<Question>,
    /// The oldest open question whose answer the one in hand has had to assume.
    oldest_assumed: Option<u32>,
}

impl<'a> Resolver<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let slots = vec![Slot::default(); 2 * plan.actors.len()];
        Self { plan, slots, open: Vec::with_capacity(16), oldest_assumed: None }
    }

    /// The final answer. Only for use from outside a question.
    pub fn decide(&mut self, question: Question) -> bool {
        self.ask(question, true)
    }

    pub fn in_paradox(&self, army: Number) -> bool {
        self.slots[Question::Sails(army).slot()].paradox
    }

    /// The answer or, if that is still open, `hope`.
    #[inline]
    pub fn ask(&mut self, question: Question, hope: bool) -> bool {
        self.slots[question.slot()].answer.unwrap_or_else(|| self.work_out(question, hope))
    }

    fn work_out(&mut self, question: Question, hope: bool) -> bool {
        let slot = question.slot();
        if let Some(open_at) = self.slots[slot].open_at {
            self.assume(open_at);
            return hope;
        }
        let start = self.open.len();
        self.slots[slot].open_at = Some(start as u32);
        self.open.push(question);
        let outer = self.oldest_assumed.take();
        let at_best = self.answer(question, true);
        let at_worst = at_best && (self.oldest_assumed.is_none() || self.answer(question, false));
        match std::mem::replace(&mut self.oldest_assumed, outer) {
            // Only the question that a cycle was entered by may break it.
            Some(oldest) if at_best != at_worst && (oldest as usize) < start => {
                self.assume(oldest);
                hope
            }
            _ if at_best != at_worst => {
                self.break_cycle(start);
                self.ask(question, hope)
            }
            _ => {
                self.close(start);
                self.slots[slot].answer = Some(at_best);
                at_best
            }
        }
    }

    fn assume(&mut self, open_at: u32) {
        self.oldest_assumed = Some(self.oldest_assumed.map_or(open_at, |old| old.min(open_at)));
    }

    fn close(&mut self, start: usize) {
        for question in self.open.drain(start..) {
            self.slots[question.slot()].open_at = None;
        }
    }

    /// A cycle through a convoy is a paradox, and its convoys fail (Szykman). Any other is a ring
    /// of moves, and they all succeed.
    fn break_cycle(&mut self, start: usize) {
        let members = &self.open[start..];
        let paradox = members.iter().any(|question| matches!(question, Question::Sails(_)));
        for &question in members {
            let slot = &mut self.slots[question.slot()];
            match question {
                Question::Sails(_) => (slot.answer, slot.paradox) = (Some(false), true),
                Question::Moves(_) if !paradox => slot.answer = Some(true),
                _ => {}
            }
        }
        self.close(start);
    }
}
