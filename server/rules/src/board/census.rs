//! Counts each power's units across a step, so that none can come or go without a cause.

use std::collections::BTreeMap;

use brink_judge::{Illegal, Outcome, Piece, Verdict};
use brink_maps::PowerId;

use super::{Board, BoardEvent};

pub(crate) struct Census {
    /// For each owner, the units that it has gained and that no event has yet explained.
    unexplained: BTreeMap<Option<PowerId>, i32>,
    contradicted: Option<Verdict>,
}

impl Census {
    /// Both lists include the dislodged.
    pub fn new(before: impl Iterator<Item = Piece>, after: impl Iterator<Item = Piece>) -> Self {
        let mut census = Self { unexplained: BTreeMap::new(), contradicted: None };
        before.for_each(|piece| census.gained(piece.owner));
        after.for_each(|piece| census.lost(piece.owner));
        census
    }

    pub fn of_boards(before: &Board, after: &Board) -> Self {
        Self::new(before.all_pieces(), after.all_pieces())
    }

    pub fn gained(&mut self, owner: impl Into<Option<PowerId>>) {
        *self.unexplained.entry(owner.into()).or_default() -= 1;
    }

    pub fn lost(&mut self, owner: impl Into<Option<PowerId>>) {
        *self.unexplained.entry(owner.into()).or_default() += 1;
    }

    pub fn judged(&mut self, verdict: &Verdict) {
        match verdict.outcome {
            Outcome::Built => self.gained(verdict.power),
            Outcome::Disbanded | Outcome::RetreatClash { .. } => self.lost(verdict.power),
            // A checked draft has one order a unit, so this one was taken for another unit's.
            Outcome::Illegal(Illegal::Contradicted(_)) => self.contradicted = Some(*verdict),
            _ => {}
        }
    }

    pub fn note(&mut self, event: &BoardEvent) {
        match event {
            BoardEvent::Movement(verdict)
            | BoardEvent::Retreat(verdict)
            | BoardEvent::Adjustment(verdict) => self.judged(verdict),
            BoardEvent::Trapped(piece) | BoardEvent::Destroyed(piece) => self.lost(piece.owner),
            _ => {}
        }
    }

    pub fn finish(self) -> Result<(), String> {
        if let Some(Verdict { order, .. }) = self.contradicted {
            return Err(format!("{order} was accepted, but then thrown out as contradicted"));
        }
        match self.unexplained.into_iter().find(|&(_, change)| change != 0) {
            Some((owner, change)) => {
                let owner = owner.map_or("nobody".into(), |power| power.to_string());
                Err(format!("the units of {owner} changed by {change:+} without a cause"))
            }
            None => Ok(()),
        }
    }
}
