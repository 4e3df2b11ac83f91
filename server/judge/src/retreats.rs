//! The retreat phase.

use brink_maps::{PhaseKind, Place, PowerId, ProvinceId};
use serde::{Deserialize, Serialize};

use crate::{Illegal, Order, Outcome, Piece, Position, Resolution, Verdict};

/// A unit that was driven out of its province.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dislodged {
    pub piece: Piece,
    /// Where the attacker came from, unless it came by convoy.
    pub attacked_from: Option<ProvinceId>,
    /// Where it may go. A game may narrow this before the retreat phase.
    pub retreats: Vec<Place>,
}

impl Dislodged {
    /// Each retreat, then the disband.
    pub fn legal_orders(&self) -> impl Iterator<Item = Order> {
        let unit = self.piece.unit;
        self.retreats
            .iter()
            .map(move |&to| Order::Retreat { unit, to })
            .chain([Order::Disband(unit)])
    }
}

impl Position<'_> {
    /// Checks a retreat or disband, and returns it in full. A move is read as a retreat.
    pub fn check_retreat(
        &self,
        dislodged: &[Dislodged],
        power: PowerId,
        order: Order,
    ) -> Result<Order, Illegal> {
        self.check_on_map(order)?;
        let (named, to) = match order {
            Order::Retreat { unit, to } | Order::Move { unit, to, .. } => (unit, Some(to)),
            Order::Disband(unit) => (unit, None),
            _ => return Err(Illegal::out_of_phase(PhaseKind::Retreats)),
        };
        let is_named = |candidate: &&Dislodged| {
            candidate.piece.province() == named.province() && candidate.piece.owner == Some(power)
        };
        let loser =
            dislodged.iter().find(is_named).ok_or(Illegal::NotDislodged(named.province()))?;
        let unit = loser.piece.unit;
        let Some(to) = to else { return Ok(Order::Disband(unit)) };
        let to = self.step_to(unit, to)?;
        if loser.retreats.contains(&to) {
            return Ok(Order::Retreat { unit, to });
        }
        self.check_open(to.province)?;
        Err(match to.province {
            at if self.cell(at).struck => Illegal::Struck(at),
            at if self.occupant(at).is_some() => Illegal::Occupied(at),
            at if loser.attacked_from == Some(at) => Illegal::AttackerCameFrom(at),
            at => Illegal::Standoff(at),
        })
    }

    /// Adjudicates a retreat phase. A unit with no legal order is disbanded, and so are units
    /// that retreat to the same province.
    pub fn resolve_retreats(
        &self,
        dislodged: &[Dislodged],
        orders: &[(PowerId, Order)],
    ) -> Resolution {
        let check =
            |&(power, order): &(PowerId, Order)| self.check_retreat(dislodged, power, order);
        let checked: Vec<_> = orders.iter().map(check).collect();
        // A game may send two powers' units out of one province, so each order keeps its giver.
        let given = orders.iter().zip(&checked);
        let mut legal: Vec<(PowerId, Order)> =
            given.filter_map(|(&(power, _), order)| Some((power, order.ok()?))).collect();
        legal.sort_unstable_by_key(|&(power, order)| (order, power));
        legal.dedup();
        let piece_of = |(power, order): (PowerId, Order)| Some(Piece::new(power, order.unit()?));
        let is_alone = |&one: &(PowerId, Order)| {
            !legal.iter().any(|&other| other != one && piece_of(other) == piece_of(one))
        };
        let standing: Vec<_> = legal.iter().copied().filter(is_alone).collect();

        let outcome_of = |one @ (_, order): (PowerId, Order)| {
            let origin = |order: Order| order.provinces().next().expect("it names a unit");
            let goal = |order: Order| order.destination().map(|to| to.province);
            let rival =
                standing.iter().find(|&&other| other != one && goal(other.1) == goal(order));
            match (order, rival) {
                _ if !standing.contains(&one) => {
                    Outcome::Illegal(Illegal::Contradicted(origin(order)))
                }
                (Order::Disband(_), _) => Outcome::Disbanded,
                (_, Some(&(_, rival))) => Outcome::RetreatClash { with: origin(rival) },
                (_, None) => Outcome::Retreated,
            }
        };
        let judged = orders.iter().zip(checked).map(|(&(power, order), checked)| {
            let outcome = checked.map_or_else(Outcome::Illegal, |full| outcome_of((power, full)));
            Verdict::given(power, order, outcome)
        });
        let mut verdicts: Vec<_> = judged.collect();
        let mut pieces = self.pieces.to_vec();
        for &Dislodged { piece, .. } in dislodged {
            match standing.iter().find(|&&one| piece_of(one) == Some(piece)) {
                Some(&one @ (_, Order::Retreat { to, .. })) if outcome_of(one).succeeded() => {
                    pieces.push(piece.moved_to(to));
                }
                Some(_) => {}
                None => {
                    let disband = Order::Disband(piece.unit);
                    verdicts.push(Verdict::supplied(piece.owner, disband, Outcome::Disbanded));
                }
            }
        }
        Resolution { verdicts, pieces }
    }
}
