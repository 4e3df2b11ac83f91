//! M.A.D. Diplomacy: a missile deters while it stands, and is fired in answer, to stop a winner,
//! or before it can be overrun.

use brink_judge::{Allowance, Order};
use brink_maps::{PhaseKind, Unit, UnitKind};
use brink_protocol::games::mad::MadView;
use brink_rules::mad::{Mad, MadOrder};

use super::chart::Area;
use super::outlook::Outlook;
use super::strikes::Targets;
use super::theatre::{Force, Side, Theatre};
use super::{muster, picture, standard_orders};
use crate::{Dice, Level, Promises};

// All in centres.
const UNIT: f32 = 0.4;
/// For each unit that fallout freezes.
const FROZEN: f32 = 0.15;
/// The loss of a centre that the bot might have taken, if it borders the bot's own.
const SPOILS: f32 = 0.7;
/// What a first strike on a power with missiles is expected to cost.
const RETALIATION: f32 = 0.6;
/// What a shot must be worth while the missile could go on deterring.
const DETERRENT: f32 = 0.6;

/// How many centres a power has before it gives up a unit for a deterrent.
const CAN_AFFORD: usize = 7;
/// How close to victory a rival is before it must be stopped at any cost.
const ALARM: usize = 3;

pub(crate) fn orders(
    level: Level,
    view: &MadView,
    promises: &Promises,
    dice: &mut Dice,
) -> Vec<MadOrder> {
    let (desk, board) = (Mad::desk(view), picture::<Mad>(level, view, dice));
    let Some(mut theatre) = Theatre::new(&board, &desk.position()) else { return Vec::new() };
    theatre.honour(level, promises, &desk.position());
    let (mut orders, mut allowances) = (Vec::new(), desk.allowances());
    match board.phase.kind() {
        PhaseKind::Movement => {
            for silo in missiles(&theatre, theatre.me).map(|force| force.area).collect::<Vec<_>>() {
                if let Some(target) = aim(level, view, &theatre, silo, dice) {
                    theatre.expect_strike(target);
                    let (from, to) = (theatre.chart.id(silo), theatre.chart.id(target));
                    orders.push(MadOrder::Fire { from, to });
                }
            }
        }
        PhaseKind::Retreats => {}
        PhaseKind::Adjustments => {
            let outlook = Outlook::new(&theatre, theatre.me);
            let built = allowances.iter_mut().flat_map(|allowance| arm(&outlook, allowance, dice));
            orders.extend(built.map(|missile| MadOrder::from(Order::Build(missile))));
        }
    }
    orders.extend(
        standard_orders(level, &theatre, &allowances, dice).into_iter().map(MadOrder::from),
    );
    orders
}

fn missiles<'a>(theatre: &'a Theatre<'_>, side: Side) -> impl Iterator<Item = &'a Force> {
    theatre.forces.iter().filter(move |force| force.side == Some(side) && force.post.is_none())
}

fn aim(
    level: Level,
    view: &MadView,
    theatre: &Theatre<'_>,
    silo: Area,
    dice: &mut Dice,
) -> Option<Area> {
    let (chart, me) = (theatre.chart, theatre.me);
    let legal = Mad::targets(view, chart.id(silo));
    if legal.is_empty() {
        return None;
    }
    let targets = Targets::new(level, theatre, dice);
    let mut homeland = view.board.you.iter().flat_map(|&power| &chart.map[power].home);
    let was_hit = homeland.any(|id| view.wasteland.contains(id));
    let is_final = theatre.is_last_year && theatre.is_fall;
    let needed = view.board.centres_to_win.map_or(usize::MAX, usize::from);
    let is_deterred = |side: Side| {
        let must_act = is_final || targets.aggressors[side] || theatre.size[side] + ALARM >= needed;
        !must_act && missiles(theatre, side).next().is_some()
    };
    let worth = |area: Area| {
        let fallout: f32 = chart.borders[area].iter().map(|&near| targets.units(near)).sum();
        let spoils = theatre.worth[area] / f32::from(theatre.steps_from_home(area).max(1));
        targets.centre(area) + UNIT * targets.units(area) + FROZEN * fallout
            - SPOILS * spoils * f32::from(!is_final)
            - RETALIATION * f32::from(targets.victim(area).is_some_and(is_deterred))
    };
    let (target, worth) = targets.best(legal.into_iter().map(|id| chart.area(id)), worth)?;
    let mut besiegers = chart.borders[silo].iter().filter_map(|&near| theatre.force_in(near));
    let is_exposed = besiegers.any(|force| theatre.menaces(force, me));
    let kept = missiles(theatre, me).count() - theatre.strikes.len();
    let must_use = is_final || is_exposed || was_hit || kept > 1;
    (worth > if must_use { 0.0 } else { DETERRENT }).then_some(target)
}

/// Takes from an allowance the builds that go to missiles: those with no other site, and one for
/// a deterrent when a rival has missiles and the bot has none.
fn arm(outlook: &Outlook<'_>, allowance: &mut Allowance, dice: &mut Dice) -> Vec<Unit> {
    let (theatre, chart) = (outlook.theatre, outlook.theatre.chart);
    let due = allowance.builds_possible();
    let forces = muster::builds(outlook, &allowance.builds, due, dice).len();
    let is_armed = |side| missiles(theatre, side).next().is_some();
    let needs_deterrent = allowance.centres.len() >= CAN_AFFORD
        && !is_armed(theatre.me)
        && (0..theatre.size.len()).any(is_armed);
    let wanted = (due - forces).max(usize::from(needs_deterrent)).min(due);
    let mut sites: Vec<Unit> = allowance.builds.clone();
    // A missile in a centre would block builds, and one within a rival's reach could be set off.
    sites.retain(|unit| {
        let area = chart.area(unit.province());
        unit.kind == UnitKind::Missile && theatre.worth[area] == 0.0 && outlook.pressure[area] == 0
    });
    sites.sort_by_key(|unit| chart.map[unit.province()].borders.len());
    sites.truncate(wanted);
    allowance.balance -= sites.len() as i32;
    sites
}
