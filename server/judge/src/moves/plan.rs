//! The legal orders of a movement phase, linked up so that each question costs only the units
//! that it concerns.

use brink_maps::{PowerId, ProvinceId};

use crate::position::can_be_carried;
use crate::routes::on_routes;
use crate::{AdjacentConvoy, Illegal, Order, Position};

/// A unit's position in the list of pieces.
pub(super) type Number = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Travel {
    Direct,
    ByConvoy,
    /// By convoy if that holds, or else by land.
    Either,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Advance {
    pub to: ProvinceId,
    pub travel: Travel,
    /// The unit that starts in the destination.
    pub defender: Option<Number>,
}

#[derive(Debug, Clone)]
pub(super) struct Actor {
    pub order: Order,
    /// Whether a power gave the order, and no other.
    pub ordered: bool,
    pub contradicted: bool,
    pub advance: Option<Advance>,
    /// Whether the unit that it supports or convoys was ordered to match.
    pub matched: bool,
    /// For a move by convoy: the carriers on its complete ordered routes.
    pub carriers: Vec<ProvinceId>,
    /// Whether its own power ordered a convoy for its move.
    own_convoy: bool,
    first_supporter: Option<u16>,
    /// The next unit that moves to the same province, or that supports the same unit.
    next: Option<u16>,
}

pub(super) struct Plan<'a> {
    pub position: &'a Position<'a>,
    pub actors: Vec<Actor>,
    /// For each order given: whose it is, or why it is ignored.
    pub given: Vec<Result<Number, Illegal>>,
    /// By province index.
    first_mover: Vec<Option<u16>>,
}

impl<'a> Plan<'a> {
    pub fn new(position: &'a Position<'a>, orders: &[(PowerId, Order)]) -> Self {
        let holding = position.pieces.iter().map(|piece| Actor {
            order: Order::Hold(piece.unit),
            ordered: false,
            contradicted: false,
            advance: None,
            matched: false,
            carriers: Vec::new(),
            own_convoy: false,
            first_supporter: None,
            next: None,
        });
        let first_mover = vec![None; position.map.provinces().len()];
        let mut plan = Self { position, actors: holding.collect(), given: vec![], first_mover };
        plan.given = orders.iter().map(|&(power, order)| plan.assign(power, order)).collect();
        let everyone = 0..plan.actors.len();
        everyone.clone().rev().for_each(|number| plan.link(number));
        everyone.for_each(|number| plan.choose_travel(number));
        plan
    }

    fn assign(&mut self, power: PowerId, order: Order) -> Result<Number, Illegal> {
        let order = self.position.check_move(power, order)?;
        let unit = order.unit().expect("a legal movement order names a unit");
        let number = self.position.occupant(unit.province()).expect("the unit was checked");
        let actor = &mut self.actors[number];
        actor.contradicted |= actor.ordered && actor.order != order;
        actor.ordered = !actor.contradicted;
        actor.order = if actor.ordered { order } else { Order::Hold(unit) };
        Ok(number)
    }

    fn link(&mut self, number: Number) {
        let position = self.position;
        let order = self.actors[number].order;
        if let Order::Move { to, .. } = order {
            let (to, travel) = (to.province, Travel::Direct);
            let head = &mut self.first_mover[position.index(to)];
            self.actors[number].next = head.replace(number as u16);
            self.actors[number].advance =
                Some(Advance { to, travel, defender: position.occupant(to) });
        }
        let Some(helped) = self.helped(number) else { return };
        let matched = match (order.destination(), self.actors[helped].order) {
            (Some(named), Order::Move { to, .. }) => {
                named.province == to.province && named.coast.is_none_or(|_| named == to)
            }
            (None, Order::Move { .. }) | (Some(_), _) => false,
            (None, _) => true,
        };
        self.actors[number].matched = matched;
        if matched && matches!(order, Order::Convoy { .. }) {
            self.actors[helped].own_convoy |= self.same_power(number, helped);
        } else if matched {
            self.actors[number].next = self.actors[helped].first_supporter.replace(number as u16);
        }
    }

    fn choose_travel(&mut self, number: Number) {
        let (position, actor) = (self.position, &self.actors[number]);
        let (Order::Move { unit, via_convoy, .. }, Some(advance)) = (actor.order, actor.advance)
        else {
            return;
        };
        if !can_be_carried(unit.kind) {
            return;
        }
        let travel = match position.rulebook.adjacent {
            _ if !position.reaches(unit, advance.to) => Travel::ByConvoy,
            AdjacentConvoy::ByIntent if via_convoy || actor.own_convoy => Travel::ByConvoy,
            AdjacentConvoy::OnlyToSwap if self.opposite(number).is_some() => Travel::Either,
            _ => return,
        };
        let carries = |id| position.occupant(id).is_some_and(|other| self.convoys(other, number));
        self.actors[number].carriers =
            on_routes(position.map, unit.province(), advance.to, carries);
        self.actors[number].advance = Some(Advance { travel, ..advance });
    }

    fn convoys(&self, carrier: Number, passenger: Number) -> bool {
        let actor = &self.actors[carrier];
        actor.matched
            && matches!(actor.order, Order::Convoy { .. })
            && self.helped(carrier) == Some(passenger)
    }

    pub fn province(&self, number: Number) -> ProvinceId {
        self.position.pieces[number].province()
    }

    pub fn same_power(&self, a: Number, b: Number) -> bool {
        self.position.pieces[a].owner == self.position.pieces[b].owner
    }

    pub fn advance(&self, mover: Number) -> Advance {
        self.actors[mover].advance.expect("only asked of units that move")
    }

    /// The unit that this one supports or convoys.
    pub fn helped(&self, number: Number) -> Option<Number> {
        self.position.occupant(self.actors[number].order.helped()?.province())
    }

    /// The unit in a mover's destination, if that one is ordered the opposite way.
    pub fn opposite(&self, mover: Number) -> Option<Number> {
        let defender = self.advance(mover).defender?;
        (self.actors[defender].advance?.defender == Some(mover)).then_some(defender)
    }

    /// The first carrier on a mover's routes that a missile strikes.
    pub fn struck_carrier(&self, mover: Number) -> Option<ProvinceId> {
        self.actors[mover].carriers.iter().copied().find(|&id| self.position.cell(id).struck)
    }

    pub fn movers_to(&self, province: ProvinceId) -> impl Iterator<Item = Number> {
        self.list(self.first_mover[self.position.index(province)])
    }

    pub fn supporters(&self, number: Number) -> impl Iterator<Item = Number> {
        self.list(self.actors[number].first_supporter)
    }

    fn list(&self, head: Option<u16>) -> impl Iterator<Item = Number> {
        let next = |&number: &Number| self.actors[number].next.map(usize::from);
        std::iter::successors(head.map(usize::from), next)
    }
}
