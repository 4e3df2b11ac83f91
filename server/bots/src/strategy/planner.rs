//! Orders by rule of thumb: whatever gains most for each unit that it ties up is ordered first.
//!
//! A unit counts as staying until it has an order, and only one unit is sent to a province, so a
//! side never bounces itself.

use brink_judge::Order;
use brink_maps::{Unit, UnitKind};
use rand::Rng;

use super::chart::{Area, Post, PostId};
use super::outlook::{Outlook, risk, siege_risk};
use crate::Dice;

/// What standing in a centre is worth in spring, when it does not yet change hands.
const SPRING_STAKE: f32 = 0.53;
/// What keeping a centre is worth beside taking one.
const CAUTION: f32 = 1.36;
/// The cost of being dislodged, and the gain of dislodging.
const DISLODGEMENT: f32 = 0.21;
/// The weight of a unit's place in the fall, when centres come first.
const FALL_PLACING: f32 = 0.87;
/// What a unit gains by staying in a centre that is threatened, since it can then be supported.
const STEADY: f32 = 0.1;
/// For attacking a unit that could support against another attack.
const CUT: f32 = 0.08;
/// How much of a unit's time a convoy or a support is charged for.
const HELPER: f32 = 0.47;
/// What a wing gains of a centre's worth, since it cannot take one.
const BOMBARDMENT: f32 = 0.2;

/// One order for each of [`Outlook::forces`].
pub(super) type Plan = Vec<Order>;

#[derive(Debug, Clone)]
enum Step {
    /// With this many supports, through these carriers.
    Advance {
        to: PostId,
        supports: u8,
        chain: Vec<Area>,
    },
    Support(Area),
}

/// The side's effort in one province.
#[derive(Debug, Clone, Copy, Default)]
struct Effort {
    /// The unit that starts there.
    holder: Option<u16>,
    /// The unit that moves there, and where exactly.
    mover: Option<(u16, u16)>,
    supports: u8,
}

pub(super) struct Planner<'a> {
    outlook: &'a Outlook<'a>,
    orders: Vec<Option<Order>>,
    /// By area.
    efforts: Vec<Effort>,
    whim: f32,
    salt: u64,
}

impl<'a> Planner<'a> {
    /// Starts from the orders given. `whim`, from 0 to 1, is how far chance bends each gain.
    pub fn new(
        outlook: &'a Outlook<'a>,
        given: &[Option<Order>],
        whim: f32,
        dice: &mut Dice,
    ) -> Self {
        let mut planner = Self {
            outlook,
            orders: vec![None; outlook.forces.len()],
            efforts: vec![Effort::default(); outlook.theatre.chart.areas()],
            whim,
            salt: dice.random(),
        };
        for slot in 0..planner.orders.len() {
            let area = planner.post(slot).area;
            planner.efforts[area].holder = Some(slot as u16);
        }
        for (slot, order) in given.iter().enumerate() {
            order.iter().for_each(|&order| planner.give(slot, order));
        }
        planner
    }

    pub fn finish(mut self) -> Plan {
        while let Some((slot, step)) = self.best_step() {
            self.take(slot, step);
        }
        let hold = |slot| Order::Hold(self.post(slot).unit);
        (0..self.orders.len()).map(|slot| self.orders[slot].unwrap_or_else(|| hold(slot))).collect()
    }

    fn post(&self, slot: usize) -> &'a Post {
        &self.outlook.theatre.chart.posts[self.outlook.post(slot)]
    }

    fn give(&mut self, slot: usize, order: Order) {
        let chart = self.outlook.theatre.chart;
        self.orders[slot] = Some(order);
        match order {
            Order::Move { unit, to, .. } => {
                let post = chart.post(Unit { place: to, ..unit });
                self.efforts[chart.area(to.province)].mover =
                    post.map(|post| (slot as u16, post as u16));
            }
            Order::SupportMove { to, .. } => self.efforts[chart.area(to.province)].supports += 1,
            Order::SupportHold { target, .. } => {
                self.efforts[chart.area(target.province())].supports += 1;
            }
            _ => {}
        }
    }

    fn take(&mut self, slot: usize, step: Step) {
        let (chart, unit) = (self.outlook.theatre.chart, self.post(slot).unit);
        match step {
            Step::Advance { to, supports, chain } => {
                let (area, to) = (chart.posts[to].area, chart.posts[to].unit.place);
                self.give(slot, Order::Move { unit, to, via_convoy: !chain.is_empty() });
                for carrier in chain
                    .into_iter()
                    .filter_map(|area| self.efforts[area].holder)
                    .collect::<Vec<_>>()
                {
                    let (passenger, unit) = (unit, self.post(carrier.into()).unit);
                    self.give(carrier.into(), Order::Convoy { unit, passenger, to: to.province });
                }
                for _ in 0..supports {
                    let keenest =
                        |&a: &usize, &b: &usize| self.anchor(a).total_cmp(&self.anchor(b));
                    if let Some(helper) = self.helpers(area).max_by(keenest) {
                        self.take(helper, Step::Support(area));
                    }
                }
            }
            Step::Support(area) => {
                let order = match self.efforts[area] {
                    Effort { mover: Some((mover, _)), .. } => {
                        let target = self.post(mover.into()).unit;
                        Order::SupportMove { unit, target, to: chart.id(area).into() }
                    }
                    Effort { holder: Some(holder), .. } => {
                        Order::SupportHold { unit, target: self.post(holder.into()).unit }
                    }
                    _ => Order::Hold(unit),
                };
                self.give(slot, order);
            }
        }
    }

    /// The units with no order yet that could support into a province.
    fn helpers(&self, area: Area) -> impl Iterator<Item = usize> {
        let around = self.outlook.theatre.chart.borders[area].iter();
        let holders = around.filter_map(|&next| self.efforts[next].holder).map(usize::from);
        holders.filter(move |&slot| {
            self.orders[slot].is_none() && self.post(slot).reach.contains(&area)
        })
    }

    fn best_step(&self) -> Option<(usize, Step)> {
        let chart = self.outlook.theatre.chart;
        let (mut best, mut most) = (None, 0.0);
        for slot in (0..self.orders.len()).filter(|&slot| self.orders[slot].is_none()) {
            let post = self.post(slot);
            let mut offer = |gain: f32, area: Area, step: Step| {
                let gain = gain * self.fancy(slot, area);
                if gain > most {
                    (best, most) = (Some((slot, step)), gain);
                }
            };
            for &area in &post.reach {
                offer(self.support_gain(area), area, Step::Support(area));
            }
            // A unit that is being supported to hold stays.
            let here = self.efforts[post.area];
            if here.supports > 0 && here.mover.is_none() {
                continue;
            }
            let is_free_carrier = |area: Area| {
                let holder = self.efforts[area].holder.map(usize::from);
                holder.is_some_and(|slot| self.orders[slot].is_none() && self.post(slot).carries)
            };
            let crossings = match post.unit.kind {
                UnitKind::Army => chart.crossings(post.area, is_free_carrier),
                _ => Vec::new(),
            };
            let walks = post.steps.iter().map(|&to| (to, Vec::new()));
            for (to, chain) in walks.chain(crossings).filter(|&(to, _)| self.is_free(slot, to)) {
                let (gain, supports) = self.best_backing(slot, to, &chain);
                offer(gain, chart.posts[to].area, Step::Advance { to, supports, chain });
            }
        }
        best
    }

    /// A factor near 1 that is fixed for a unit and a province while one plan is made.
    fn fancy(&self, slot: usize, area: Area) -> f32 {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let key = (self.salt ^ ((slot as u64) << 16 | area as u64)).wrapping_mul(MIX);
        let chance = ((key ^ key >> 29).wrapping_mul(MIX) >> 48) as f32 / 32_768.0;
        1.0 + self.whim * (chance - 1.0)
    }

    /// Whether a move would get in the way of none of the side's own units.
    fn is_free(&self, slot: usize, to: PostId) -> bool {
        let (theatre, side) = (self.outlook.theatre, self.outlook.side);
        let area = theatre.chart.posts[to].area;
        let is_clear = match self.efforts[area]
            .holder
            .map(|holder| self.orders[usize::from(holder)])
        {
            Some(Some(Order::Move { to, .. })) => to.province != self.post(slot).unit.province(),
            Some(_) => false,
            None => theatre.force_in(area).is_none_or(|force| force.side != Some(side)),
        };
        is_clear && self.efforts[area].mover.is_none() && theatre.may_enter(side, to)
    }

    /// The gain for each unit tied up, and the supports, of the best way to make a move.
    fn best_backing(&self, slot: usize, to: PostId, chain: &[Area]) -> (f32, u8) {
        let area = self.outlook.theatre.chart.posts[to].area;
        let is_spare = |&helper: &usize| helper != slot && !chain.contains(&self.post(helper).area);
        let at_hand = self.helpers(area).filter(is_spare).count().min(3) as u8;
        let rate = |supports: u8| {
            let tied_up = 1.0 + HELPER * (f32::from(supports) + chain.len() as f32);
            (self.advance_gain(slot, to, 1 + supports) / tied_up, supports)
        };
        (1..=at_hand)
            .map(rate)
            .fold(rate(0), |best, next| if next.0 > best.0 { next } else { best })
    }

    fn stake(&self, area: Area, kind: UnitKind) -> f32 {
        let theatre = self.outlook.theatre;
        let share = match kind {
            _ if self.outlook.owns(area) => CAUTION,
            UnitKind::Wing => BOMBARDMENT,
            _ => 1.0,
        };
        theatre.value(self.outlook.side, area)
            * share
            * if theatre.is_fall { 1.0 } else { SPRING_STAKE }
    }

    /// What a unit gains by staying, over leaving its province empty.
    fn hold_gain(&self, slot: usize) -> f32 {
        let Post { area, unit, .. } = *self.post(slot);
        let pressure = self.outlook.pressure[area];
        let kept_anyway = if self.outlook.owns(area) { 1.0 - risk(pressure, 0) } else { 0.0 };
        self.stake(area, unit.kind) * (1.0 - risk(pressure, 1) - kept_anyway)
            - DISLODGEMENT * risk(pressure, 1)
    }

    /// How much a unit wants to stay where it is.
    fn anchor(&self, slot: usize) -> f32 {
        let Post { area, unit, .. } = *self.post(slot);
        let steady = STEADY * self.stake(area, unit.kind) * risk(self.outlook.pressure[area], 0);
        self.hold_gain(slot) + steady + self.placing(self.outlook.post(slot))
    }

    fn placing(&self, post: PostId) -> f32 {
        self.outlook.field[post] * if self.outlook.theatre.is_fall { FALL_PLACING } else { 1.0 }
    }

    fn advance_gain(&self, slot: usize, to: PostId, strength: u8) -> f32 {
        let (outlook, theatre) = (self.outlook, self.outlook.theatre);
        let Post { area, unit, .. } = theatre.chart.posts[to];
        let (stake, pressure) = (self.stake(area, unit.kind), outlook.pressure[area]);
        let unopposed = 1.0 - risk(pressure, strength - 1);
        let shift = self.placing(to) - self.anchor(slot);
        match theatre
            .force_in(area)
            .filter(|force| force.side != Some(outlook.side) && force.post.is_some())
        {
            Some(defender) if strength == 1 => {
                let leaves = if defender.active { outlook.leaves } else { 0.0 };
                leaves * unopposed * (stake + shift)
                    + if self.could_hinder(area) { CUT } else { 0.0 }
            }
            Some(_) => {
                let overcomes = 1.0 - risk(outlook.backing[area], strength - 2);
                overcomes * unopposed * (stake + shift + DISLODGEMENT)
            }
            // A bounce guards a centre as well as standing in it does.
            None if outlook.owns(area) => {
                stake * (risk(pressure, 0) - risk(pressure, strength)) + unopposed * shift
            }
            None => unopposed * (stake + shift),
        }
    }

    /// Whether the rival in a province could support against one of the side's supported efforts.
    fn could_hinder(&self, area: Area) -> bool {
        let theatre = self.outlook.theatre;
        let post = theatre.force_in(area).filter(|force| force.active).and_then(|force| force.post);
        post.is_some_and(|post| {
            theatre.chart.posts[post].reach.iter().any(|&near| self.efforts[near].supports > 0)
        })
    }

    fn support_gain(&self, area: Area) -> f32 {
        let Effort { holder, mover, supports } = self.efforts[area];
        let (now, then) = (1 + supports, 2 + supports);
        match (mover, holder.map(usize::from)) {
            _ if !self.outlook.theatre.open[area] => 0.0,
            (Some((slot, to)), _) => {
                let gain = |strength| self.advance_gain(slot.into(), to.into(), strength);
                gain(then) - gain(now)
            }
            (None, Some(slot)) if !matches!(self.orders[slot], Some(Order::Move { .. })) => {
                let pressure = self.outlook.pressure[area];
                let stake = self.stake(area, self.post(slot).unit.kind) + DISLODGEMENT;
                let risk = if self.outlook.theatre.worth[area] > 0.0 { siege_risk } else { risk };
                stake * (risk(pressure, now) - risk(pressure, then))
            }
            _ => 0.0,
        }
    }
}
