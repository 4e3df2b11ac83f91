//! The movement phase.

mod decide;
mod explain;
mod legal;
mod plan;
mod strength;

use brink_maps::{Place, PowerId, ProvinceId};

use self::decide::{Question, Resolver};
use self::plan::{Number, Plan};
use self::strength::UNIT;
use crate::{Dislodged, Illegal, Order, Outcome, Piece, Position, Verdict};

/// A movement phase, resolved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Moves {
    /// One for each order, in the order given, then a hold for each unit left with no legal one.
    pub verdicts: Vec<Verdict>,
    /// The units that were not dislodged, where they now stand.
    pub pieces: Vec<Piece>,
    /// The others, those with nowhere to go included.
    pub dislodged: Vec<Dislodged>,
}

impl Position<'_> {
    /// Adjudicates a movement phase. Illegal orders are ignored, and their units hold.
    pub fn resolve_moves(&self, orders: &[(PowerId, Order)]) -> Moves {
        let plan = Plan::new(self, orders);
        let mut resolver = Resolver::new(&plan);
        let mut pieces = Vec::with_capacity(self.pieces.len());
        let mut dislodged = Vec::new();
        let mut fates = Vec::with_capacity(self.pieces.len());
        for (number, &piece) in self.pieces.iter().enumerate() {
            let arrival = resolver.arrival(number);
            let attacker =
                arrival.map_or_else(|| resolver.entrant(piece.province(), true), |_| None);
            match attacker {
                Some(attacker) => dislodged.push(resolver.dislodge(number, attacker)),
                None => pieces.push(arrival.map_or(piece, |place| piece.moved_to(place))),
            }
            let outcome = resolver.outcome(number, attacker.is_some());
            fates.push((outcome, attacker.map(|attacker| plan.province(attacker))));
        }
        Moves { verdicts: verdicts(&plan, orders, &fates), pieces, dislodged }
    }
}

fn verdicts(
    plan: &Plan<'_>,
    orders: &[(PowerId, Order)],
    fates: &[(Outcome, Option<ProvinceId>)],
) -> Vec<Verdict> {
    let mut verdicts = Vec::with_capacity(orders.len().max(fates.len()));
    verdicts.extend(orders.iter().zip(&plan.given).map(|(&(power, order), &given)| {
        let (outcome, dislodged_by) = match given {
            Ok(number) if plan.actors[number].ordered => fates[number],
            Ok(number) => (Outcome::Illegal(Illegal::Contradicted(plan.province(number))), None),
            Err(illegal) => (Outcome::Illegal(illegal), None),
        };
        Verdict { dislodged_by, ..Verdict::given(power, order, outcome) }
    }));
    for (number, actor) in plan.actors.iter().enumerate().filter(|(_, actor)| !actor.ordered) {
        let ((outcome, dislodged_by), owner) = (fates[number], plan.position.pieces[number].owner);
        verdicts.push(Verdict { dislodged_by, ..Verdict::supplied(owner, actor.order, outcome) });
    }
    verdicts
}

impl Resolver<'_> {
    /// Where a unit ends up, if it moves.
    fn arrival(&mut self, number: Number) -> Option<Place> {
        let Order::Move { to, .. } = self.plan.actors[number].order else { return None };
        self.decide(Question::Moves(number)).then_some(to)
    }

    fn dislodge(&mut self, number: Number, attacker: Number) -> Dislodged {
        let (plan, position) = (self.plan, self.plan.position);
        let piece = position.pieces[number];
        // An attacker that came by convoy bars no retreat (DATC 6.H.11).
        let attacked_from = (!self.goes_by_convoy(attacker)).then(|| plan.province(attacker));
        let on_route = |army: Number| plan.actors[army].carriers.contains(&piece.province());
        let sunk =
            position.cell(piece.province()).struck && plan.helped(number).is_some_and(on_route);
        let mut retreats = Vec::new();
        if position.is_played(piece) && !sunk {
            let steps = position.map.steps(piece.unit);
            let elsewhere = steps.filter(|step| Some(step.province) != attacked_from);
            retreats.extend(elsewhere.filter(|step| self.is_refuge(step.province)));
        }
        Dislodged { piece, attacked_from, retreats }
    }

    /// Whether a province ends the phase open, empty, and not fought over.
    fn is_refuge(&mut self, province: ProvinceId) -> bool {
        let (plan, position) = (self.plan, self.plan.position);
        position.check_open(province).is_ok()
            && !position.cell(province).struck
            && position.occupant(province).is_none_or(|number| self.arrival(number).is_some())
            && self.entrant(province, true).is_none()
            && plan.movers_to(province).all(|mover| self.prevent(mover, true) < UNIT)
    }
}
