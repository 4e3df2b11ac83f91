//! New World Order. Stars count for more than other centres, and nukes answer aggressors.

mod covert;
mod politics;
mod winter;

use brink_judge::Order;
use brink_maps::{PhaseKind, PowerId, ProvinceId, Season, UnitKind};
use brink_protocol::games::nwo::NwoView;
use brink_rules::nwo::{Desk, Nwo, NwoOrder};

use super::chart::Area;
use super::standard_orders;
use super::strikes::Targets;
use super::theatre::Theatre;
use crate::nwo::{Draft, ballot};
use crate::{Dice, Level, Promises};

// All in centres.
/// What a vote is worth.
const STAR: f32 = 0.25;
const UNIT: f32 = 0.4;
/// The loss of a centre that the bot might have taken, if it borders the bot's own.
const SPOILS: f32 = 0.9;
/// What a first strike on a nation with a nuke is expected to cost.
const RETALIATION: f32 = 0.8;
/// What a strike must be worth, while the nuke could go on deterring.
const DETERRENT: f32 = 0.4;

pub(crate) fn orders(
    level: Level,
    view: &NwoView,
    promises: &Promises,
    dice: &mut Dice,
) -> Vec<NwoOrder> {
    let desk = Nwo::desk(view);
    let Some(mut theatre) = Theatre::new(&view.board, &desk.position()) else { return Vec::new() };
    let mut draft = Draft { desk: &desk, orders: Vec::new() };
    theatre.honour(level, promises, &desk.position());
    theatre.build_sites.clear();
    weigh_stars(view, &mut theatre);
    for attacker in attackers(&desk) {
        theatre.side_of(attacker).into_iter().for_each(|side| theatre.grudges[side] = true);
    }
    let phase = view.board.phase;
    if phase.kind() == PhaseKind::Adjustments {
        winter::spend(&mut draft, &theatre, dice);
        covert::place(&mut draft, &theatre, dice);
        politics::nominate(level, &mut draft, &theatre, dice);
        return draft.orders;
    }
    if phase.kind() == PhaseKind::Movement {
        strike(&mut draft, &mut theatre);
    }
    draft
        .orders
        .extend(standard_orders(level, &theatre, &[], dice).into_iter().map(NwoOrder::from));
    if phase.kind() == PhaseKind::Movement {
        deploy(&mut draft, &theatre);
        covert::work(&mut draft, &theatre, dice);
    }
    if phase.kind() == PhaseKind::Movement && phase.season() == Season::Spring {
        ballot::trade(level, &mut draft, dice);
        politics::court(&mut draft, &theatre);
        politics::vote(level, &mut draft, &theatre);
    }
    draft.orders
}

fn weigh_stars(view: &NwoView, theatre: &mut Theatre<'_>) {
    for (area, province) in theatre.chart.map.provinces().iter().enumerate() {
        if view.ruins.contains(&province.id) {
            theatre.worth[area] = 0.0;
            theatre.owner[area] =
                view.white_stars.get(&province.id).and_then(|&power| theatre.side_of(power));
        }
        if province.star.is_some() && !theatre.is_last_year {
            theatre.worth[area] += STAR;
        }
    }
}

fn strike(draft: &mut Draft<'_>, theatre: &mut Theatre<'_>) {
    let desk = draft.desk;
    for nuke in desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Nuke) {
        let (chart, from) = (theatre.chart, nuke.province());
        // A nuke lands before anything moves, so there is nothing to look ahead to.
        let targets = Targets::as_they_stand(theatre, 1.0);
        let is_armed = |side| {
            theatre.forces.iter().any(|force| force.side == Some(side) && force.post.is_none())
        };
        let is_deterred =
            |side: usize| !theatre.is_last_year && !targets.aggressors[side] && is_armed(side);
        let worth = |area: Area| {
            let away = f32::from(theatre.steps_from_home(area).max(1));
            targets.centre(area) + UNIT * targets.units(area)
                - SPOILS * theatre.worth[area] / away
                - RETALIATION * f32::from(targets.victim(area).is_some_and(is_deterred))
        };
        let in_range = desk.targets(from).into_iter().map(|id| chart.area(id));
        let best = targets.best(in_range.filter(|&area| targets.victim(area).is_some()), worth);
        if let Some((target, worth)) = best
            && worth > if theatre.is_last_year { 0.0 } else { DETERRENT }
            && draft.offer(NwoOrder::Strike { from, to: chart.id(target) })
        {
            theatre.expect_strike(target);
        }
    }
}

/// How many of other nations' centres a nuke there would have in range.
fn coverage(desk: &Desk<'_>, theatre: &Theatre<'_>, from: ProvinceId) -> usize {
    let is_foreign =
        |&at: &ProvinceId| theatre.owner[theatre.chart.area(at)].is_some_and(|it| it != theatre.me);
    desk.targets(from).into_iter().filter(is_foreign).count()
}

/// A nuke that is not fired steps to where it covers more, if no rival can reach it there.
fn deploy(draft: &mut Draft<'_>, theatre: &Theatre<'_>) {
    let (desk, map) = (draft.desk, theatre.chart.map);
    for nuke in desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Nuke) {
        let at = nuke.province();
        let is_free = |to: &ProvinceId| {
            let area = theatre.chart.area(*to);
            let mut rivals = theatre.forces.iter().filter(|it| theatre.menaces(it, theatre.me));
            let clashes = |order: &NwoOrder| match order {
                NwoOrder::Strike { from, .. } => *from == at,
                NwoOrder::Standard(order) => {
                    order.destination().is_some_and(|it| it.province == *to)
                }
                _ => false,
            };
            theatre.occupant[area].is_none()
                && theatre.is_in_bounds(theatre.me, area)
                && rivals.all(|it| map.distance(it.piece.province(), *to) > 1)
                && !draft.orders.iter().any(clashes)
        };
        let best = map[at]
            .army
            .iter()
            .copied()
            .filter(is_free)
            .max_by_key(|&it| coverage(desk, theatre, it));
        if let Some(to) =
            best.filter(|&it| coverage(desk, theatre, it) > coverage(desk, theatre, at))
        {
            draft.offer(Order::Move { unit: nuke.unit, to: to.into(), via_convoy: false });
        }
    }
}

/// Whoever has struck the viewer's nation.
fn attackers<'a>(desk: &Desk<'a>) -> impl Iterator<Item = PowerId> + use<'a> {
    let nation = desk.power().and_then(|power| desk.nation(power));
    nation.into_iter().flat_map(|nation| nation.struck_by.iter().copied())
}
