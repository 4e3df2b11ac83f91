//! Small changes to a plan that leave it whole: no support for a move that is not made.

use brink_judge::Order;
use brink_maps::{ProvinceId, Unit, UnitKind};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::chart::{Area, Post};
use super::outlook::Outlook;
use super::planner::{Plan, Planner};
use crate::Dice;

/// The orders that the side has promised, by slot.
pub(super) fn pledged(outlook: &Outlook<'_>) -> Vec<Option<Order>> {
    let theatre = outlook.theatre;
    let pledge = |&number: &usize| {
        let unit = theatre.forces[number].piece.unit;
        theatre.pledges.iter().copied().find(|order| order.unit() == Some(unit))
    };
    outlook.forces.iter().map(pledge).collect()
}

/// A plan that differs around one unit, which is chosen by chance.
pub(super) fn vary(outlook: &Outlook<'_>, plan: &Plan, dice: &mut Dice) -> Plan {
    let mut draft = Draft { outlook, orders: plan.iter().copied().map(Some).collect() };
    let slot = dice.random_range(0..plan.len());
    match dice.random_range(0..10) {
        0..5 => draft.advance(slot, dice),
        5..8 => draft.assist(slot, dice),
        _ => draft.clear_around(draft.post(slot).area, dice),
    }
    let pledges = pledged(outlook);
    for (order, pledge) in draft.orders.iter_mut().zip(&pledges) {
        // An idle unit may be of use in the new plan.
        *order = pledge.or(order.filter(|order| !matches!(order, Order::Hold(_))));
    }
    if dice.random_ratio(1, 10) && matches!(plan[slot], Order::Move { .. }) {
        draft.orders[slot] = pledges[slot].or(Some(Order::Hold(draft.post(slot).unit)));
    }
    draft.drop_broken();
    Planner::new(outlook, &draft.orders, 1.0, dice).finish()
}

struct Draft<'a> {
    outlook: &'a Outlook<'a>,
    orders: Vec<Option<Order>>,
}

impl<'a> Draft<'a> {
    fn post(&self, slot: usize) -> &'a Post {
        &self.outlook.theatre.chart.posts[self.outlook.post(slot)]
    }

    fn holder(&self, province: ProvinceId) -> Option<usize> {
        let theatre = self.outlook.theatre;
        self.outlook.forces.binary_search(&theatre.occupant[theatre.chart.area(province)]?).ok()
    }

    fn destination(&self, slot: usize) -> Option<ProvinceId> {
        match self.orders[slot] {
            Some(Order::Move { to, .. }) => Some(to.province),
            _ => None,
        }
    }

    fn mover(&self, province: ProvinceId) -> Option<usize> {
        (0..self.orders.len()).find(|&slot| self.destination(slot) == Some(province))
    }

    /// Sends a unit somewhere. Neighbours may join in, and a unit in the way moves on.
    fn advance(&mut self, slot: usize, dice: &mut Dice) {
        let (theatre, from) = (self.outlook.theatre, self.post(slot));
        let carrier = |area: Area| {
            self.holder(theatre.chart.id(area)).filter(|&slot| self.post(slot).carries)
        };
        let mut routes = match from.unit.kind {
            UnitKind::Army if dice.random_bool(0.4) => {
                theatre.chart.crossings(from.area, |area| carrier(area).is_some())
            }
            _ => Vec::new(),
        };
        if routes.is_empty() {
            routes.extend(from.steps.iter().map(|&to| (to, Vec::new())));
        }
        routes.retain(|&(to, _)| theatre.may_enter(self.outlook.side, to));
        let Some((to, chain)) = routes.choose(dice) else { return };
        let carriers: Vec<usize> = chain.iter().filter_map(|&area| carrier(area)).collect();
        let (mover, goal) = (from.unit, &theatre.chart.posts[*to]);
        let to = goal.unit.province();
        if let Some(rival) = self.mover(to) {
            self.orders[rival] = None;
        }
        let is_contested = self.outlook.pressure[goal.area] > 0
            || theatre
                .force_in(goal.area)
                .is_some_and(|force| force.side != Some(self.outlook.side));
        for helper in 0..self.orders.len() {
            let Post { unit, ref reach, .. } = *self.post(helper);
            if carriers.contains(&helper) {
                self.orders[helper] = Some(Order::Convoy { unit, passenger: mover, to });
            } else if is_contested && reach.contains(&goal.area) && dice.random_bool(0.6) {
                self.orders[helper] =
                    Some(Order::SupportMove { unit, target: mover, to: to.into() });
            }
        }
        let via_convoy = !chain.is_empty();
        self.orders[slot] = Some(Order::Move { unit: mover, to: goal.unit.place, via_convoy });
        match self.holder(to) {
            Some(next) if self.destination(next).is_none() && dice.random_bool(0.9) => {
                self.advance(next, dice);
            }
            _ => {}
        }
    }

    /// Has a unit support whichever of its side moves to, or stands in, a province next door.
    fn assist(&mut self, slot: usize, dice: &mut Dice) {
        let (theatre, Post { unit, reach, .. }) = (self.outlook.theatre, self.post(slot));
        let support = |&area: &Area| {
            let province = theatre.chart.id(area);
            match (self.mover(province).filter(|&mover| mover != slot), self.holder(province)) {
                (Some(mover), _) => {
                    let target = self.post(mover).unit;
                    Some(Order::SupportMove { unit: *unit, target, to: province.into() })
                }
                (None, holder) => {
                    let target =
                        self.post(holder.filter(|_| self.outlook.pressure[area] > 1)?).unit;
                    Some(Order::SupportHold { unit: *unit, target })
                }
            }
        };
        let supports: Vec<Order> = reach.iter().filter_map(support).collect();
        self.orders[slot] = supports.choose(dice).copied();
        if let Some(Order::SupportHold { target, .. }) = self.orders[slot]
            && let Some(held) = self.holder(target.province())
            && self.destination(held).is_some()
        {
            self.orders[held] = None;
        }
    }

    fn clear_around(&mut self, area: Area, dice: &mut Dice) {
        let chart = self.outlook.theatre.chart;
        let Some(&middle) = chart.borders[area].choose(dice) else { return };
        for &near in chart.borders[middle].iter().chain([&middle]) {
            self.holder(chart.id(near)).into_iter().for_each(|slot| self.orders[slot] = None);
        }
    }

    /// Takes back every order that counts on another which is no longer given.
    fn drop_broken(&mut self) {
        while let Some(slot) = (0..self.orders.len()).find(|&slot| self.is_broken(slot)) {
            self.orders[slot] = None;
        }
    }

    fn is_broken(&self, slot: usize) -> bool {
        let theatre = self.outlook.theatre;
        let goal_of = |unit: Unit| self.holder(unit.province()).map(|slot| self.destination(slot));
        match self.orders[slot] {
            Some(Order::Move { unit, to, via_convoy }) => {
                let holder = theatre.force_in(theatre.chart.area(to.province));
                let is_blocked = holder.is_some_and(|force| {
                    force.side == Some(self.outlook.side)
                        && goal_of(force.piece.unit).flatten().is_none_or(|id| id == unit.province())
                });
                is_blocked || (via_convoy && !self.is_carried(slot, to.province))
            }
            Some(Order::SupportHold { target, .. }) => goal_of(target).flatten().is_some(),
            Some(Order::SupportMove { target, to, .. }) => {
                goal_of(target).is_some_and(|goal| goal != Some(to.province))
            }
            Some(Order::Convoy { passenger, to, .. }) => self.holder(passenger.province()).is_none_or(
                |army| !matches!(self.orders[army], Some(Order::Move { to: goal, via_convoy: true, .. }) if goal.province == to),
            ),
            _ => false,
        }
    }

    fn is_carried(&self, slot: usize, to: ProvinceId) -> bool {
        let (chart, army) = (self.outlook.theatre.chart, self.post(slot));
        let carries = |area| {
            let order = self.holder(chart.id(area)).and_then(|carrier| self.orders[carrier]);
            matches!(order, Some(Order::Convoy { passenger, .. }) if passenger == army.unit)
        };
        let crossings = chart.crossings(army.area, carries);
        crossings.iter().any(|&(landing, _)| chart.posts[landing].unit.province() == to)
    }
}
