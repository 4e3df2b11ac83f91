//! Nuclear Diplomacy I: credits go to units while there is room for them and then to missiles, and
//! the capital keeps out of harm's way.

use brink_judge::{Allowance, Order};
use brink_maps::{PhaseKind, PowerId, Terrain, Unit, UnitKind};
use brink_protocol::games::nd1::Nd1View;
use brink_rules::nd1::{MissileId, Nd1, Nd1Order};

use super::chart::Area;
use super::outlook::Outlook;
use super::strikes::Targets;
use super::theatre::Theatre;
use super::{muster, picture, standard_orders};
use crate::{Dice, Level, Promises};

/// In credits. An army or a fleet costs one a year.
const MISSILE_PRICE: usize = 3;

// All in centres.
/// What a capital, or each missile in it, adds to a centre's worth.
const CAPITAL: f32 = 0.15;
const MISSILE: f32 = 0.4;
/// A unit is rebuilt for no more than its upkeep, so its loss lasts only until winter.
const UNIT: f32 = 0.5;
/// What it is worth to clear a centre that the bot's units can then walk into.
const BREACH: f32 = 0.6;
/// What a shot must be worth while the missile is safe.
const PATIENCE: f32 = 0.6;

pub(crate) fn orders(
    level: Level,
    view: &Nd1View,
    promises: &Promises,
    dice: &mut Dice,
) -> Vec<Nd1Order> {
    let (desk, board) = (Nd1::desk(view), picture::<Nd1>(level, view, dice));
    let Some(mut theatre) = Theatre::new(&board, &desk.position()) else { return Vec::new() };
    theatre.honour(level, promises, &desk.position());
    theatre.build_sites.clear();
    let capitals = view.capitals.values().map(|&at| (at, CAPITAL));
    let stocks = view.missiles.iter().map(|(&at, stack)| (at, MISSILE * stack.len() as f32));
    for (at, extra) in capitals.chain(stocks).filter(|_| !theatre.is_last_year) {
        theatre.worth[theatre.chart.area(at)] += extra;
    }
    let mut orders = Vec::new();
    match board.phase.kind() {
        _ if view.opening => return name_capitals(view, &theatre),
        PhaseKind::Movement => {
            orders.extend(name_capitals(view, &theatre));
            orders.extend(fire(level, view, &mut theatre, dice));
        }
        PhaseKind::Retreats => {}
        PhaseKind::Adjustments => {
            let outlook = Outlook::new(&theatre, theatre.me);
            let spend = |allowance| spend(view, &outlook, allowance, dice);
            return desk.allowances().iter().flat_map(spend).map(Nd1Order::from).collect();
        }
    }
    orders.extend(standard_orders(level, &theatre, &[], dice).into_iter().map(Nd1Order::from));
    orders
}

/// The steps from a province to the nearest rival unit.
fn safety(theatre: &Theatre<'_>, area: Area) -> u16 {
    let rivals = theatre.forces.iter().filter(|force| theatre.menaces(force, theatre.me));
    let steps = rivals
        .map(|force| theatre.chart.map.distance(theatre.chart.id(area), force.piece.province()));
    steps.min().unwrap_or(u16::MAX)
}

/// A power's centres that no rival can reach soon come first, then those with a guard.
fn safest_centre(
    view: &Nd1View,
    theatre: &Theatre<'_>,
    power: PowerId,
    prefer: impl Fn(Area) -> bool,
) -> Option<Area> {
    let own = view.board.owners.iter().filter(|&(_, &owner)| owner == power);
    let areas = own.map(|(&centre, _)| theatre.chart.area(centre));
    areas.max_by_key(|&area| {
        (safety(theatre, area).min(3), prefer(area), theatre.occupant[area].is_some())
    })
}

fn name_capitals(view: &Nd1View, theatre: &Theatre<'_>) -> Vec<Nd1Order> {
    let name = |&power: &PowerId| {
        let present = view.capitals.get(&power).copied();
        let is_present = |area| Some(theatre.chart.id(area)) == present;
        let at = theatre.chart.id(safest_centre(view, theatre, power, is_present)?);
        (view.opening || Some(at) != present).then_some(Nd1Order::Capital { at, of: Some(power) })
    };
    view.board.you.iter().filter_map(name).collect()
}

fn fire(level: Level, view: &Nd1View, theatre: &mut Theatre<'_>, dice: &mut Dice) -> Vec<Nd1Order> {
    let mut orders = Vec::new();
    for (&at, stack) in &view.missiles {
        for (number, _) in (1..).zip(stack).filter(|(_, owner)| view.board.you.contains(owner)) {
            let Some(target) = aim(level, view, theatre, theatre.chart.area(at), dice) else {
                break;
            };
            theatre.expect_strike(target);
            let missile = MissileId { at, number: (stack.len() > 1).then_some(number) };
            orders.push(Nd1Order::Fire { missile, to: theatre.chart.id(target) });
        }
    }
    orders
}

fn aim(
    level: Level,
    view: &Nd1View,
    theatre: &Theatre<'_>,
    silo: Area,
    dice: &mut Dice,
) -> Option<Area> {
    let (chart, targets) = (theatre.chart, Targets::new(level, theatre, dice));
    let is_final = theatre.is_last_year && theatre.is_fall;
    let can_be_hit = |&area: &Area| {
        let province = &chart.map.provinces()[area];
        province.terrain != Terrain::Impassable && !view.board.closed.contains(&province.id)
    };
    let worth = |area: Area| {
        let mut around = chart.borders[area].iter().filter_map(|&near| theatre.force_in(near));
        let is_at_hand = around.any(|force| force.side == Some(theatre.me));
        let opens = !theatre.is_fall && is_at_hand && targets.centre(area) > 0.0;
        // A centre struck in spring can be reclaimed before it costs its owner anything.
        let lasting = if theatre.is_fall { theatre.worth[area] } else { theatre.worth[area] - 0.7 };
        targets.centre(area) * lasting
            + UNIT * targets.units(area) * if theatre.is_fall { 0.5 } else { 1.0 }
            + BREACH * f32::from(opens) * targets.units(area).min(1.0)
    };
    let (target, worth) = targets.best((0..chart.areas()).filter(can_be_hit), worth)?;
    let must_use = is_final || safety(theatre, silo) <= 1;
    (worth > if must_use { 0.0 } else { PATIENCE }).then_some(target)
}

fn spend(
    view: &Nd1View,
    outlook: &Outlook<'_>,
    allowance: &Allowance,
    dice: &mut Dice,
) -> Vec<Order> {
    let credits = view.credits.get(&allowance.power).map_or(0, |&credits| credits as usize);
    let Some(spare) = credits.checked_sub(allowance.removable.len()) else {
        let short = allowance.removable.len() - credits;
        return muster::removals(outlook, &allowance.removable, short)
            .into_iter()
            .map(Order::Disband)
            .collect();
    };
    // More units than next year's income can keep would only be disbanded again.
    let sustainable = (allowance.centres.len() + 2).saturating_sub(allowance.removable.len());
    let mut builds = muster::builds(outlook, &allowance.builds, spare.min(sustainable), dice);
    let theatre = outlook.theatre;
    for _ in 0..(spare - builds.len()) / MISSILE_PRICE {
        let is_bare = |area| {
            let id = theatre.chart.id(area);
            let is_silo = |unit: &Unit| *unit == Unit::new(UnitKind::Missile, id);
            view.capitals.get(&allowance.power) != Some(&id) && !builds.iter().any(is_silo)
        };
        let site = safest_centre(view, theatre, allowance.power, is_bare);
        builds.extend(site.map(|area| Unit::new(UnitKind::Missile, theatre.chart.id(area))));
    }
    builds.into_iter().map(Order::Build).collect()
}
