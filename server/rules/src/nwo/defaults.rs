//! The retreats, builds and disbands of a power that gives no order.

use std::cmp::Reverse;

use brink_judge::{Dislodged, Order};
use brink_maps::{Place, PowerId, ProvinceId, Unit, UnitKind, world};
use brink_protocol::games::nwo::DefaultBuild;

use super::geography::{alphabetical, around};
use super::{Deed, Hidden, NwoOrder, NwoState};

impl NwoState {
    fn distance_from_home(&self, power: PowerId, at: ProvinceId) -> Option<u16> {
        self.centres(power).map(|centre| world().distance(centre, at)).min()
    }

    /// To an owned, a neutral or a foreign centre, or else nearest to an owned one; ties by name.
    /// A power's defaults keep out of the way of its own other retreats.
    pub(super) fn add_default_retreats(&self, orders: &mut Vec<(PowerId, Order)>) {
        for Dislodged { piece, retreats, .. } in &self.dislodged {
            let (Some(power), unit) = (piece.owner, piece.unit) else { continue };
            if orders.iter().any(|&(by, order)| by == power && order.unit() == Some(unit)) {
                continue;
            }
            let is_free = |to: &Place| {
                let goal = |order: Order| order.destination().map(|to| to.province);
                !orders.iter().any(|&(by, order)| by == power && goal(order) == Some(to.province))
            };
            let rank = |to: &Place| {
                let at = to.province;
                let preference = match self.owners.get(&at) {
                    Some(&owner) if owner == power => (1, None),
                    None if self.is_centre(at) => (2, None),
                    Some(_) => (3, None),
                    None => (4, self.distance_from_home(power, at)),
                };
                (preference, alphabetical(at))
            };
            let best = retreats.iter().copied().filter(is_free).min_by_key(rank);
            orders.extend(best.map(|to| (power, Order::Retreat { unit, to })));
        }
    }

    /// What a missed build becomes: the first free city by name, ports first for a fleet.
    pub(super) fn default_build(&self, power: PowerId) -> Option<Unit> {
        let mut cities: Vec<_> = self.supply(power).map(|city| &world()[city]).collect();
        cities.retain(|city| self.piece_at(city.id).is_none());
        cities.sort_by_cached_key(|city| alphabetical(city.id));
        let first = |kind| {
            cities.iter().find_map(|city| city.places(kind).next()).map(|at| Unit::new(kind, at))
        };
        match self.dossier(power).default_build {
            DefaultBuild::Army => first(UnitKind::Army),
            DefaultBuild::Fleet => first(UnitKind::Fleet).or_else(|| first(UnitKind::Army)),
            DefaultBuild::Bank => None,
        }
    }

    /// The unit farthest from any owned centre; then the one with the fewest stars in and around
    /// its province; then the fewest centres; then by name.
    pub(super) fn default_disband(&self, power: PowerId) -> Option<NwoOrder> {
        let ctus = self.dossier(power).ctus.iter().map(|(&number, &at)| {
            (at, NwoOrder::Covert { unit: Hidden::Ctu(number), at, deed: Deed::Disband })
        });
        let units = self.units(power).map(|unit| (unit.province(), Order::Disband(unit).into()));
        let rank = |&(at, _): &(ProvinceId, NwoOrder)| {
            let stars = around(at).filter(|&id| world()[id].star.is_some()).count();
            let centres = around(at).filter(|&id| self.is_centre(id)).count();
            (Reverse(self.distance_from_home(power, at)), stars, centres, alphabetical(at))
        };
        ctus.chain(units).min_by_key(rank).map(|(_, order)| order)
    }
}
