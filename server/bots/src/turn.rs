//! One decision, for a bot with deals of any kind and a memory.

use brink_maps::PhaseKind;
use brink_protocol::games::cities::CitiesView;
use brink_protocol::{Pact, Payload, SeatId, TableId};
use brink_rules::{Briefing, Counsel, Rules};

use crate::diplomacy::{Stance, Temperament};
use crate::memory::Memory;
use crate::{BotError, Level, Promises, orders_under};

#[non_exhaustive]
pub struct Turn<'a> {
    pub level: Level,
    pub seat: SeatId,
    pub view: &'a Payload,
    pub seed: u64,
    /// Those that bind it, and those that were broken.
    pub pacts: &'a [Pact],
    /// The table at which it talks, if it does. That gives it a temperament and a target.
    pub talks_at: Option<TableId>,
}

impl<'a> Turn<'a> {
    pub fn new(level: Level, seat: SeatId, view: &'a Payload, seed: u64) -> Self {
        Self { level, seat, view, seed, pacts: &[], talks_at: None }
    }

    /// As [`orders`](crate::orders). `memory` starts empty, and is passed in again next time.
    pub fn play(&self, memory: &mut String) -> Result<Vec<String>, BotError> {
        let Self { level, seat, view, seed, .. } = *self;
        let rules = brink_rules::by_id(view.game()).ok().filter(|_| level.plans());
        let Some(rules) = rules else { return crate::orders(level, view, seed) };
        let view = &rules.unpack(view)?;
        let mut promises = Promises::under(seat, self.pacts);
        if let Some(table) = self.talks_at {
            let briefing = Briefing::new(rules, view, table, seat);
            let stance = Stance::of(&briefing);
            promises.target = stance.target;
            promises.stabs = stance.temperament == Temperament::Opportunistic;
        }
        promises.memory = serde_json::from_str::<Memory>(memory).unwrap_or_default();
        // A game of goes has a view for every action, and no season of moves to look back on.
        let board = rules.board_in(view).filter(|_| !crate::has_goes(rules));
        board.iter().for_each(|board| promises.memory.observe(seat, board));
        view.open::<CitiesView>().iter().for_each(|view| promises.memory.observe_cities(view));

        let lines = self.with_debts(rules, orders_under(level, view, &promises, seed)?, &promises);
        if board.is_some_and(|board| board.phase.kind() == PhaseKind::Movement) {
            promises.memory.note_orders(&lines);
        }
        if promises.memory != Memory::default() {
            *memory = serde_json::to_string(&promises.memory).unwrap_or_default();
        }
        Ok(lines)
    }

    /// Adds what its deals call for beyond moves. That has first claim on its builds and credits,
    /// and the last word where two orders clash.
    fn with_debts(
        &self,
        rules: &dyn Rules,
        mut lines: Vec<String>,
        promises: &Promises,
    ) -> Vec<String> {
        let mut owed: Vec<_> = self.pacts.iter().flat_map(Pact::in_force).collect();
        owed.retain(|(clause, to)| clause.duty.terms().is_none() && promises.grudge(*to) == 0);
        if owed.is_empty() {
            return lines;
        }
        let counsel = Counsel::new(rules, self.view, []);
        for first in [true, false] {
            let due = owed.iter().filter_map(|&(clause, to)| counsel.due(&lines, clause, to));
            let due: Vec<String> = due.collect();
            let all = if first { [due, lines.clone()] } else { [lines.clone(), due] };
            lines = rules.review(self.view, &all.concat()).map_or(lines, |review| review.standing);
        }
        lines
    }
}
