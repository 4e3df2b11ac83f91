//! Which movement orders can be given.

use brink_maps::{PhaseKind, Place, PowerId, ProvinceId, Unit, UnitKind};

use crate::position::{can_be_carried, has_strength};
use crate::routes::{joined, linked};
use crate::{AdjacentConvoy, Illegal, Order, Position};

impl Position<'_> {
    /// Checks a movement order, and returns it with the units' true letters and coasts.
    pub fn check_move(&self, power: PowerId, order: Order) -> Result<Order, Illegal> {
        let out_of_phase = Illegal::out_of_phase(PhaseKind::Movement);
        self.check_on_map(order)?;
        let named = order.unit().ok_or(out_of_phase)?;
        let unit = || self.own_unit(power, named.province());
        match order {
            Order::Hold(_) => Ok(Order::Hold(unit()?)),
            Order::Move { to, via_convoy, .. } => self.check_advance(unit()?, to, via_convoy),
            Order::SupportHold { target, .. } => {
                let unit = unit()?;
                let target = self.check_support(unit, target, target.province())?;
                Ok(Order::SupportHold { unit, target })
            }
            Order::SupportMove { target, to, .. } => self.check_move_support(unit()?, target, to),
            Order::Convoy { passenger, to, .. } => self.check_convoy(unit()?, passenger, to),
            _ => Err(out_of_phase),
        }
    }

    pub(crate) fn check_on_map(&self, order: Order) -> Result<(), Illegal> {
        let stranger = order.provinces().find(|&id| self.map.index_of(id).is_none());
        stranger.map_or(Ok(()), |id| Err(Illegal::UnknownProvince(id)))
    }

    fn check_unfrozen(&self, unit: Unit) -> Result<(), Illegal> {
        if self.cell(unit.province()).frozen {
            return Err(Illegal::Frozen(unit.province()));
        }
        Ok(())
    }

    /// What every move needs, however the unit travels.
    fn check_journey(&self, unit: Unit, to: ProvinceId) -> Result<(), Illegal> {
        if unit.kind == UnitKind::Missile {
            return Err(Illegal::Immobile(unit.province()));
        }
        if unit.province() == to {
            return Err(Illegal::AlreadyThere(to));
        }
        if !self.map[to].admits(unit.kind) {
            return Err(Illegal::CannotStand { kind: unit.kind, at: to });
        }
        self.check_unfrozen(unit)?;
        self.check_open(to)
    }

    /// A move by sea is legal when fleets stand in place for it, whatever they are ordered to do
    /// (DATC 6.D.8, 6.D.32).
    fn check_advance(&self, unit: Unit, to: Place, via_convoy: bool) -> Result<Order, Illegal> {
        self.check_journey(unit, to.province)?;
        let step = self.step_to(unit, to);
        if !can_be_carried(unit.kind) {
            return Ok(Order::Move { unit, to: step?, via_convoy: false });
        }
        let must_sail = via_convoy && self.rulebook.adjacent == AdjacentConvoy::ByIntent;
        let (from, to) = (unit.province(), to.province);
        if (must_sail || step.is_err()) && !joined(self.map, from, to, |id| self.has_carrier(id)) {
            let on_shore = |id: ProvinceId| self.map[id].admits(UnitKind::Fleet);
            return Err(match step {
                Err(by_land) if !(on_shore(from) && on_shore(to)) => by_land,
                _ => Illegal::NoFleets { from, to },
            });
        }
        Ok(Order::Move { unit, to: to.into(), via_convoy })
    }

    /// The unit that an order names as the one to help. Out of sight, it is taken on trust.
    fn helped_unit(&self, named: Unit) -> Result<Unit, Illegal> {
        match self.piece_at(named.province()) {
            Some(piece) => Ok(piece.unit),
            None if self.cell(named.province()).unseen => Ok(named),
            None => Err(Illegal::NoUnit(named.province())),
        }
    }

    fn check_support(&self, unit: Unit, target: Unit, into: ProvinceId) -> Result<Unit, Illegal> {
        if target.province() == unit.province() {
            return Err(Illegal::SelfSupport(unit.province()));
        }
        let target = self.helped_unit(target)?;
        for party in [unit, target] {
            if !has_strength(party.kind) {
                return Err(Illegal::NoStrength(party));
            }
            self.check_unfrozen(party)?;
        }
        if !self.reaches(unit, into) {
            return Err(Illegal::SupportOutOfReach { unit, into });
        }
        self.check_open(into)?;
        Ok(target)
    }

    fn check_move_support(&self, unit: Unit, target: Unit, to: Place) -> Result<Order, Illegal> {
        let target = self.check_support(unit, target, to.province)?;
        let (from, into) = (target.province(), to.province);
        if self.occupant(from).is_none() {
            return Ok(Order::SupportMove { unit, target, to });
        }
        self.check_journey(target, into)?;
        // A fleet cannot both convoy and support (DATC 6.D.31).
        let carries = |id| id != unit.province() && self.has_carrier(id);
        let to = match self.step_to(target, to) {
            Ok(step) if to.coast.is_some() => step,
            Ok(_) | Err(Illegal::WhichCoast(_)) => into.into(),
            Err(_) if can_be_carried(target.kind) && joined(self.map, from, into, carries) => {
                into.into()
            }
            Err(out_of_reach) => return Err(out_of_reach),
        };
        Ok(Order::SupportMove { unit, target, to })
    }

    fn check_convoy(&self, unit: Unit, passenger: Unit, to: ProvinceId) -> Result<Order, Illegal> {
        if !self.can_carry(unit) {
            return Err(Illegal::CannotConvoy(unit));
        }
        self.check_unfrozen(unit)?;
        let passenger = self.helped_unit(passenger)?;
        if !can_be_carried(passenger.kind) {
            return Err(Illegal::CannotBeConvoyed(passenger));
        }
        self.check_journey(passenger, to)?;
        let (carrier, from) = (unit.province(), passenger.province());
        if !self.is_on_route(carrier, from, to) {
            return Err(Illegal::OffRoute { carrier, from, to });
        }
        Ok(Order::Convoy { unit, passenger, to })
    }

    /// Every movement order for the unit in a province: hold, moves, supports, then convoys.
    /// Empty if no played unit is there. Supports name no coast. Of orders that help an unseen
    /// unit, only supports for a one-step move are listed.
    pub fn legal_moves(&self, province: ProvinceId) -> Vec<Order> {
        let Some(piece) = self.piece_at(province) else { return Vec::new() };
        let (Some(power), unit) = (piece.owner, piece.unit) else { return Vec::new() };
        let mut orders = vec![Order::Hold(unit)];
        self.propose_advances(unit, &mut orders);
        self.propose_supports(unit, &mut orders);
        orders.retain(|&order| self.check_move(power, order).is_ok());
        if self.is_played(piece) && self.has_carrier(province) {
            self.list_convoys(unit, &mut orders);
        }
        orders
    }

    fn propose_advances(&self, unit: Unit, orders: &mut Vec<Order>) {
        orders.extend(self.map.steps(unit).map(|to| Order::Move { unit, to, via_convoy: false }));
        if can_be_carried(unit.kind) {
            let chain = linked(self.map, unit.province(), |id| self.has_carrier(id));
            let by_intent = self.rulebook.adjacent == AdjacentConvoy::ByIntent;
            let landings = self.landings(unit.province(), &chain).into_iter();
            let by_sea = landings.filter(|&to| by_intent || !self.reaches(unit, to));
            orders.extend(by_sea.map(|to| Order::Move { unit, to: to.into(), via_convoy: true }));
        }
    }

    fn propose_supports(&self, unit: Unit, orders: &mut Vec<Order>) {
        let mut fronts: Vec<_> = self.map.steps(unit).map(|step| step.province).collect();
        fronts.sort_unstable();
        fronts.dedup();
        for into in fronts {
            let holder = self.piece_at(into);
            orders.extend(holder.map(|piece| Order::SupportHold { unit, target: piece.unit }));
            let chain = linked(self.map, into, |id| self.has_carrier(id));
            let mut origins = self.landings(into, &chain);
            origins.extend(&self.map[into].borders);
            origins.sort_unstable();
            origins.dedup();
            let movers = origins.into_iter().filter_map(|from| self.possible_mover(from, into));
            orders.extend(movers.map(|target| Order::SupportMove {
                unit,
                target,
                to: into.into(),
            }));
        }
    }

    /// The unit in `from` or, if that is out of sight, one that could step from there to `into`.
    fn possible_mover(&self, from: ProvinceId, into: ProvinceId) -> Option<Unit> {
        if !self.cell(from).unseen || self.check_open(from).is_err() {
            return self.piece_at(from).map(|piece| piece.unit);
        }
        let of_kind = |kind| self.map[from].places(kind).map(move |place| Unit::new(kind, place));
        let mut guesses = [UnitKind::Army, UnitKind::Fleet].into_iter().flat_map(of_kind);
        guesses.find(|&guess| self.reaches(guess, into))
    }

    fn list_convoys(&self, unit: Unit, orders: &mut Vec<Order>) {
        let carrier = unit.province();
        let mut chain = linked(self.map, carrier, |id| self.has_carrier(id));
        chain.push(carrier);
        let ashore = self.landings(carrier, &chain).into_iter().filter_map(|id| self.piece_at(id));
        for passenger in ashore.map(|piece| piece.unit).filter(|unit| can_be_carried(unit.kind)) {
            let landings = self.landings_through(carrier, passenger.province());
            orders.extend(landings.into_iter().map(|to| Order::Convoy { unit, passenger, to }));
        }
    }
}
