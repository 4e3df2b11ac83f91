//! The rules of battle, as the DATC's equations. `hope` is what to assume of open questions in
//! favour of the one being answered, so it flips wherever an opponent's fortune is asked.

use brink_maps::ProvinceId;

use super::decide::{Question, Resolver};
use super::plan::{Number, Travel};
use crate::position::has_strength;
use crate::routes::joined;
use crate::{ConvoyDisruption, ConvoyParadox};

/// Strengths count in halves. A missile or nuke is worth one: it beats an empty province, ties
/// with its own kind, and loses to everything else.
pub(super) const UNIT: u16 = 2;

impl Resolver<'_> {
    pub fn answer(&mut self, question: Question, hope: bool) -> bool {
        match question {
            Question::Moves(mover) => self.gets_in(mover, hope),
            Question::Supports(supporter) => {
                !self.plan.position.cell(self.plan.province(supporter)).struck
                    && self.cutter(supporter, !hope).is_none()
            }
            Question::Sails(army) => self.convoy_holds(army, hope),
        }
    }

    fn gets_in(&mut self, mover: Number, hope: bool) -> bool {
        if !self.arrives(mover, hope) {
            return false;
        }
        let attack = self.attack(mover, hope);
        attack > self.resistance(mover, !hope)
            && self.strongest_rival(mover, !hope).is_none_or(|(_, rival)| attack > rival)
    }

    /// Whether a mover gets as far as the border of its destination.
    pub fn arrives(&mut self, mover: Number, hope: bool) -> bool {
        self.plan.advance(mover).travel != Travel::ByConvoy
            || self.ask(Question::Sails(mover), hope)
    }

    pub fn goes_by_convoy(&mut self, mover: Number) -> bool {
        match self.plan.advance(mover).travel {
            Travel::Direct => false,
            Travel::ByConvoy => true,
            // No convoy's fate hangs on a swap, so this is never asked from inside its cycle.
            Travel::Either => self.decide(Question::Sails(mover)),
        }
    }

    pub fn head_to_head(&mut self, mover: Number) -> Option<Number> {
        let other = self.plan.opposite(mover)?;
        (!self.goes_by_convoy(mover) && !self.goes_by_convoy(other)).then_some(other)
    }

    fn bare(&self, number: Number) -> u16 {
        if has_strength(self.plan.position.pieces[number].unit.kind) { UNIT } else { 1 }
    }

    /// A unit and its supports, less those from the power of the unit `against`.
    pub fn backed(&mut self, number: Number, against: Option<Number>, hope: bool) -> u16 {
        let plan = self.plan;
        let mut strength = self.bare(number);
        for supporter in plan.supporters(number) {
            let counts = against.is_none_or(|defender| !plan.same_power(supporter, defender));
            if counts && self.ask(Question::Supports(supporter), hope) {
                strength += UNIT;
            }
        }
        strength
    }

    /// The unit that a mover would have to dislodge.
    pub fn blocker(&mut self, mover: Number, hope: bool) -> Option<Number> {
        let defender = self.plan.advance(mover).defender?;
        let leaves = self.plan.actors[defender].advance.is_some()
            && self.head_to_head(mover).is_none()
            && self.ask(Question::Moves(defender), !hope);
        (!leaves).then_some(defender)
    }

    /// No power dislodges, or helps to dislodge, its own unit.
    pub fn attack(&mut self, mover: Number, hope: bool) -> u16 {
        match self.blocker(mover, !hope) {
            Some(defender) if self.plan.same_power(mover, defender) => 0,
            defender => self.backed(mover, defender, hope),
        }
    }

    /// What the unit in a mover's destination puts up against it.
    pub fn resistance(&mut self, mover: Number, hope: bool) -> u16 {
        let Some(defender) = self.blocker(mover, hope) else { return 0 };
        if self.plan.actors[defender].advance.is_some() && self.head_to_head(mover).is_none() {
            return self.bare(defender);
        }
        self.backed(defender, None, hope)
    }

    /// How strongly a mover keeps others out of its destination.
    pub fn prevent(&mut self, mover: Number, hope: bool) -> u16 {
        let beaten =
            self.head_to_head(mover).is_some_and(|by| self.ask(Question::Moves(by), !hope));
        if beaten || !self.arrives(mover, hope) { 0 } else { self.backed(mover, None, hope) }
    }

    pub fn strongest_rival(&mut self, mover: Number, hope: bool) -> Option<(Number, u16)> {
        let plan = self.plan;
        let rivals = plan.movers_to(plan.advance(mover).to).filter(|&rival| rival != mover);
        rivals.map(|rival| (rival, self.prevent(rival, hope))).max_by_key(|&(_, strength)| strength)
    }

    /// The unit whose attack cuts a support.
    pub fn cutter(&mut self, supporter: Number, hope: bool) -> Option<Number> {
        let plan = self.plan;
        let against = plan.actors[supporter].order.destination().map(|to| to.province);
        let spare_convoys = plan.position.rulebook.paradox == ConvoyParadox::SpareAttackOnOwnConvoy;
        plan.movers_to(plan.province(supporter)).find(|&attacker| {
            let carriers = &plan.actors[attacker].carriers;
            let spared = spare_convoys && against.is_some_and(|to| carriers.contains(&to));
            if spared || plan.same_power(attacker, supporter) || self.bare(attacker) < UNIT {
                false
            } else if against == Some(plan.province(attacker)) {
                // The unit under attack cuts the support only by dislodging it (DATC 6.D.17).
                self.ask(Question::Moves(attacker), hope)
            } else {
                self.arrives(attacker, hope)
            }
        })
    }

    /// The unit that gets into a province.
    pub fn entrant(&mut self, province: ProvinceId, hope: bool) -> Option<Number> {
        let plan = self.plan;
        plan.movers_to(province).find(|&mover| self.ask(Question::Moves(mover), hope))
    }

    fn convoy_holds(&mut self, army: Number, hope: bool) -> bool {
        let plan = self.plan;
        let carriers = &plan.actors[army].carriers;
        if carriers.is_empty() || plan.struck_carrier(army).is_some() {
            return false;
        }
        let mut stays = |carrier| self.entrant(carrier, !hope).is_none();
        match plan.position.rulebook.disruption {
            ConvoyDisruption::AnyRoute => carriers.iter().all(|&carrier| stays(carrier)),
            ConvoyDisruption::AllRoutes => {
                let (from, to) = (plan.province(army), plan.advance(army).to);
                joined(plan.position.map, from, to, |id| carriers.contains(&id) && stays(id))
            }
        }
    }
}
