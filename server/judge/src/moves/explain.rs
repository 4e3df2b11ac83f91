//! The reason for each outcome, read off once the questions can all be answered.

use super::decide::{Question, Resolver};
use super::plan::Number;
use super::strength::UNIT;
use crate::{Order, Outcome};

impl Resolver<'_> {
    pub fn outcome(&mut self, number: Number, dislodged: bool) -> Outcome {
        match self.plan.actors[number].order {
            Order::Move { .. } => self.move_outcome(number),
            Order::SupportHold { .. } | Order::SupportMove { .. } => self.support_outcome(number),
            _ if dislodged => Outcome::Dislodged,
            Order::Convoy { .. } => self.convoy_outcome(number),
            _ => Outcome::Held,
        }
    }

    fn move_outcome(&mut self, mover: Number) -> Outcome {
        let plan = self.plan;
        if self.decide(Question::Moves(mover)) {
            return if self.goes_by_convoy(mover) {
                Outcome::MovedByConvoy
            } else {
                Outcome::Moved
            };
        }
        if !self.arrives(mover, true) {
            return self.convoy_failure(mover);
        }
        let (at, strength) = (plan.advance(mover).to, self.backed(mover, None, true));
        let (attack, resistance) = (self.attack(mover, true), self.resistance(mover, true));
        let rival = self.strongest_rival(mover, true);
        let outdone = rival.filter(|&(_, against)| against >= strength);
        let entered = self.entrant(at, true).is_some();
        let bounce = |(rival, against): (Number, u16)| Outcome::Bounced {
            with: plan.province(rival),
            strength: strength / UNIT,
            against: against / UNIT,
        };
        let held_off = strength <= resistance;
        let (strength, against) = (strength / UNIT, resistance / UNIT);
        match outdone {
            Some(rival) if entered || attack > resistance => bounce(rival),
            _ if attack == 0 => Outcome::OwnUnit { at },
            _ if !held_off => Outcome::DefendersSupport { at },
            _ if self.head_to_head(mover).is_some() => {
                Outcome::HeadToHead { with: at, strength, against }
            }
            _ => Outcome::Repelled { at, strength, against },
        }
    }

    fn convoy_failure(&mut self, army: Number) -> Outcome {
        let plan = self.plan;
        if let Some(at) = plan.struck_carrier(army) {
            return Outcome::ConvoyStruck { at };
        }
        if self.in_paradox(army) {
            return Outcome::Paradox;
        }
        let mut carriers = plan.actors[army].carriers.iter().copied();
        let lost = carriers.find(|&carrier| self.entrant(carrier, true).is_some());
        lost.map_or(Outcome::NoConvoy, |at| Outcome::ConvoyBroken { at })
    }

    /// The unit that a support or convoy helps, or the outcome if it was not ordered to match.
    fn matched(&self, helper: Number) -> Result<Number, Outcome> {
        let actor = &self.plan.actors[helper];
        let named = actor.order.helped().expect("only asked of supports and convoys").province();
        match (self.plan.helped(helper), actor.order) {
            (Some(helped), _) if actor.matched => Ok(helped),
            (_, Order::SupportHold { .. }) => Err(Outcome::OrderedToMove { at: named }),
            _ => Err(Outcome::Unmatched { at: named }),
        }
    }

    fn support_outcome(&mut self, supporter: Number) -> Outcome {
        if let Err(unmatched) = self.matched(supporter) {
            return unmatched;
        }
        if self.decide(Question::Supports(supporter)) {
            return Outcome::Supported;
        }
        match self.cutter(supporter, true) {
            Some(cutter) => Outcome::SupportCut { from: self.plan.province(cutter) },
            None => Outcome::SupportStruck,
        }
    }

    fn convoy_outcome(&mut self, carrier: Number) -> Outcome {
        let army = match self.matched(carrier) {
            Ok(army) => army,
            Err(unmatched) => return unmatched,
        };
        if !self.goes_by_convoy(army) {
            Outcome::ConvoyUnused
        } else if !self.arrives(army, true) {
            self.convoy_failure(army)
        } else if self.plan.actors[army].carriers.contains(&self.plan.province(carrier)) {
            Outcome::Convoyed
        } else {
            Outcome::ConvoyUnused
        }
    }
}
