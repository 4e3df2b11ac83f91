//! The winter phase: builds and removals.

use std::cmp::Reverse;

use brink_maps::{Map, PhaseKind, PowerId, ProvinceId, Unit, UnitKind};

use crate::{Illegal, Order, Outcome, Piece, Position, Resolution, Verdict};

/// Which of its centres a power may build in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuildSites {
    HomeCentres,
    /// "Chaos builds".
    AnyCentre,
}

/// What one power may do this winter. A game with other rules edits it before use.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Allowance {
    pub power: PowerId,
    /// The centres that it owns.
    pub centres: Vec<ProvinceId>,
    /// Builds if positive, removals if negative.
    pub balance: i32,
    /// Every unit that it could build, given a build.
    pub builds: Vec<Unit>,
    /// Every unit that it could remove.
    pub removable: Vec<Unit>,
}

impl Allowance {
    /// How many builds it has room for.
    pub fn builds_possible(&self) -> usize {
        let mut sites: Vec<_> = self.builds.iter().map(|unit| unit.province()).collect();
        sites.sort_unstable();
        sites.dedup();
        sites.len().min(usize::try_from(self.balance).unwrap_or(0))
    }

    /// How many units must go.
    pub fn removals_due(&self) -> usize {
        self.removable.len().min(usize::try_from(-self.balance).unwrap_or(0))
    }

    /// Each build and `waive`, or each removal. Empty if there is nothing to do.
    pub fn legal_orders(&self) -> Vec<Order> {
        if self.builds_possible() > 0 {
            self.builds.iter().map(|&unit| Order::Build(unit)).chain([Order::Waive]).collect()
        } else if self.removals_due() > 0 {
            self.removable.iter().map(|&unit| Order::Disband(unit)).collect()
        } else {
            Vec::new()
        }
    }

    /// The removable units in the order that a silent power loses them: farthest from any centre
    /// that it owns, then fleets first, then by the province's name (DATC 4.D.8).
    pub fn default_removals(&self, map: &Map) -> Vec<Unit> {
        let mut units = self.removable.clone();
        units.sort_by_cached_key(|unit| {
            let distances =
                self.centres.iter().map(|&centre| map.distance(centre, unit.province()));
            (Reverse(distances.min()), unit.kind != UnitKind::Fleet, &map[unit.province()].name)
        });
        units
    }
}

impl Position<'_> {
    /// The standard allowance: a unit for each centre, and armies and fleets built in empty, open
    /// sites. Missiles count as units and are never removed.
    pub fn allowance(
        &self,
        power: PowerId,
        centres: &[ProvinceId],
        sites: BuildSites,
    ) -> Allowance {
        let own = self.pieces.iter().filter(|piece| piece.owner == Some(power));
        let mut removable: Vec<_> = own.map(|piece| piece.unit).collect();
        let balance = centres.len() as i32 - removable.len() as i32;
        removable.retain(|unit| unit.kind != UnitKind::Missile);
        let home = &self.map[power].centres;
        let mut builds = Vec::new();
        for &site in centres {
            if (sites == BuildSites::AnyCentre || home.contains(&site)) && self.is_vacant(site) {
                for kind in [UnitKind::Army, UnitKind::Fleet] {
                    builds.extend(self.map[site].places(kind).map(|place| Unit::new(kind, place)));
                }
            }
        }
        Allowance { power, centres: centres.to_vec(), balance, builds, removable }
    }

    /// Whether a province is open and empty.
    pub fn is_vacant(&self, province: ProvinceId) -> bool {
        self.check_open(province).is_ok() && self.occupant(province).is_none()
    }

    /// Checks a winter order that follows `earlier`, the power's legal orders so far, and returns
    /// it in full.
    pub fn check_adjustment(
        &self,
        allowance: &Allowance,
        earlier: &[Order],
        order: Order,
    ) -> Result<Order, Illegal> {
        self.check_on_map(order)?;
        let done_at = |at| earlier.iter().any(|order| order.provinces().any(|id| id == at));
        let builds_left = i64::from(allowance.balance) > earlier.len() as i64;
        match order {
            Order::Waive | Order::Build(_) if !builds_left => Err(Illegal::NoBuildsLeft),
            Order::Waive => Ok(order),
            Order::Build(unit) if done_at(unit.province()) => {
                Err(Illegal::Occupied(unit.province()))
            }
            Order::Build(unit) => self.check_site(allowance, unit).map(Order::Build),
            Order::Disband(named) => {
                let unit = self.own_unit(allowance.power, named.province())?;
                if !allowance.removable.contains(&unit) {
                    Err(Illegal::CannotDisband(unit))
                } else if done_at(unit.province()) {
                    Err(Illegal::NoUnit(unit.province()))
                } else if earlier.len() >= allowance.removals_due() {
                    Err(Illegal::NoRemovalsDue)
                } else {
                    Ok(Order::Disband(unit))
                }
            }
            _ => Err(Illegal::out_of_phase(PhaseKind::Adjustments)),
        }
    }

    fn check_site(&self, allowance: &Allowance, named: Unit) -> Result<Unit, Illegal> {
        let (kind, at) = (named.kind, named.province());
        let by_coast = kind == UnitKind::Fleet && !self.map[at].coasts.is_empty();
        let unit = if by_coast { named } else { Unit::new(kind, at) };
        if allowance.builds.contains(&unit) {
            return Ok(unit);
        }
        self.check_open(at)?;
        let is_site = allowance.builds.iter().any(|build| build.province() == at);
        let is_plain = matches!(kind, UnitKind::Army | UnitKind::Fleet);
        Err(match () {
            () if is_plain && !allowance.centres.contains(&at) => Illegal::NotOwnedCentre(at),
            () if !self.map[at].admits(kind) => Illegal::CannotStand { kind, at },
            // Only an owned centre's occupant is sure to be in the builder's sight.
            () if self.occupant(at).is_some() && allowance.centres.contains(&at) => {
                Illegal::Occupied(at)
            }
            () if is_plain && !is_site => Illegal::NotHomeCentre(at),
            () if by_coast => Illegal::WhichCoast(at),
            () => Illegal::CannotBuild(unit),
        })
    }

    /// Adjudicates a winter. Orders count in the order written (DATC 6.I.1, 6.J.1), unused builds
    /// lapse, and missing removals follow [`Allowance::default_removals`].
    pub fn resolve_adjustments(
        &self,
        allowances: &[Allowance],
        orders: &[(PowerId, Order)],
    ) -> Resolution {
        let mut accepted = vec![Vec::new(); allowances.len()];
        let mut verdicts = Vec::with_capacity(orders.len());
        for &(power, order) in orders {
            let index = allowances.iter().position(|allowance| allowance.power == power);
            let checked = index.ok_or(Illegal::NoBuildsLeft).and_then(|index| {
                let order = self.check_adjustment(&allowances[index], &accepted[index], order)?;
                accepted[index].push(order);
                Ok(order)
            });
            let outcome = match checked {
                Ok(Order::Build(_)) => Outcome::Built,
                Ok(Order::Disband(_)) => Outcome::Disbanded,
                Ok(_) => Outcome::Waived,
                Err(illegal) => Outcome::Illegal(illegal),
            };
            verdicts.push(Verdict::given(power, order, outcome));
        }
        let mut pieces = self.pieces.to_vec();
        for (allowance, mut orders) in allowances.iter().zip(accepted) {
            if orders.len() < allowance.removals_due() {
                for order in allowance.default_removals(self.map).into_iter().map(Order::Disband) {
                    if orders.len() < allowance.removals_due() && !orders.contains(&order) {
                        orders.push(order);
                        let power = Some(allowance.power);
                        verdicts.push(Verdict::supplied(power, order, Outcome::Disbanded));
                    }
                }
            }
            for order in orders {
                match order {
                    Order::Build(unit) => pieces.push(Piece::new(allowance.power, unit)),
                    Order::Disband(unit) => pieces.retain(|piece| piece.unit != unit),
                    _ => {}
                }
            }
        }
        Resolution { verdicts, pieces }
    }
}
