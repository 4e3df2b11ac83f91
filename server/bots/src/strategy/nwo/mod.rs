//! New World Order. Stars count for more than other centres, and nukes answer aggressors.

mod covert;

mod winter;

use brink_maps::{PhaseKind, PowerId, Season, UnitKind};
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

/// How many nations have more votes than one that has lost hope.
const CONTENDERS: usize = 6;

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
        ballot::nominate(&mut draft, dice);
        return draft.orders;
    }
    if phase.kind() == PhaseKind::Movement {
        strike(&mut draft, &mut theatre);
    }
    draft
        .orders
        .extend(standard_orders(level, &theatre, &[], dice).into_iter().map(NwoOrder::from));
    if phase.kind() == PhaseKind::Movement {
        covert::work(&mut draft, &theatre, dice);
    }
    if phase.kind() == PhaseKind::Movement && phase.season() == Season::Spring {
        ballot::trade(level, &mut draft, dice);
        ballot::vote(level, &mut draft, dice);
        hold_out(level, &mut draft, &theatre);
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

/// Whoever has struck the viewer's nation.
fn attackers<'a>(desk: &Desk<'a>) -> impl Iterator<Item = PowerId> + use<'a> {
    let nation = desk.power().and_then(|power| desk.nation(power));
    nation.into_iter().flat_map(|nation| nation.struck_by.iter().copied())
}

/// Takes back the votes for others' coalitions that hold a betrayer. `hard` takes them all back
/// while it has a chance of its own.
fn hold_out(level: Level, draft: &mut Draft<'_>, theatre: &Theatre<'_>) {
    let (view, you) = (draft.desk.view, &theatre.board.you);
    let own = view.nations.iter().find(|nation| you.contains(&nation.id));
    let ahead = view.nations.iter().filter(|nation| Some(nation.votes) > own.map(|own| own.votes));
    let has_hope = level == Level::Hard && ahead.count() < CONTENDERS;
    let is_foe =
        |&power: &PowerId| theatre.side_of(power).is_some_and(|side| theatre.grudges[side]);
    draft.orders.retain(|order| match order {
        NwoOrder::Vote { members, .. } if !members.iter().any(|member| you.contains(member)) => {
            !has_hope && !members.iter().any(is_foe)
        }
        _ => true,
    });
}
