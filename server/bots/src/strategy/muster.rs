//! Retreats, builds and removals.

use brink_judge::{Allowance, Order};
use brink_maps::{Place, Unit, UnitKind};
use rand::Rng;

use super::chart::{Area, Post, PostId};
use super::outlook::{Outlook, risk};
use crate::Dice;

/// What a new unit gains from guarding the centre that it is built in.
const GARRISON: f32 = 0.12;
/// What a post loses for each unit of its kind nearby.
const CROWDING: f32 = 0.19;
/// What a fleet is worth less than an army.
const FLEET_DISCOUNT: f32 = 0.03;
const WING_DISCOUNT: f32 = 0.4;
/// What it gains from each threatened centre next door that is short of defenders.
const CONTESTS: f32 = 0.15;
/// How far chance bends the worth of a build.
const BUILD_WHIM: f32 = 0.13;

/// Each dislodged unit takes the best refuge that is left, or disbands.
pub(super) fn retreats(outlook: &Outlook<'_>) -> Vec<Order> {
    let (theatre, chart) = (outlook.theatre, outlook.theatre.chart);
    let mut losers: Vec<_> = theatre
        .board
        .dislodged
        .iter()
        .filter(|loser| theatre.board.you.contains(&loser.owner))
        .collect();
    losers.sort_by_key(|loser| loser.retreats.len());
    let mut orders: Vec<Order> = Vec::new();
    for loser in losers {
        let unit = loser.unit;
        let merit = |place: Place| {
            let area = chart.area(place.province);
            let stake = match (outlook.owns(area), theatre.is_fall) {
                (false, true) => 1.0,
                (false, false) => 0.4,
                (true, _) => 0.4 * risk(outlook.pressure[area], 0),
            };
            stake * theatre.worth[area]
                + chart.post(Unit { place, ..unit }).map_or(0.0, |post| outlook.field[post])
        };
        let is_free = |to: &Place| {
            orders
                .iter()
                .all(|order| order.destination().is_none_or(|taken| taken.province != to.province))
        };
        let is_allowed = |to: &Place| !theatre.barred[chart.area(to.province)];
        let refuges = loser.retreats.iter().copied().filter(is_free).filter(is_allowed);
        let best = refuges.max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        orders.push(best.map_or(Order::Disband(unit), |to| Order::Retreat { unit, to }));
    }
    orders
}

/// The builds or removals that an allowance calls for. Missiles and nukes are left to the game.
pub(super) fn adjustments(
    outlook: &Outlook<'_>,
    allowance: &Allowance,
    dice: &mut Dice,
) -> Vec<Order> {
    let builds = builds(outlook, &allowance.builds, allowance.builds_possible(), dice);
    let removals = removals(outlook, &allowance.removable, allowance.removals_due());
    builds.into_iter().map(Order::Build).chain(removals.into_iter().map(Order::Disband)).collect()
}

/// The most useful of these units, one to a province, best first.
pub(super) fn builds(
    outlook: &Outlook<'_>,
    offered: &[Unit],
    count: usize,
    dice: &mut Dice,
) -> Vec<Unit> {
    let chart = outlook.theatre.chart;
    let posts = offered.iter().filter_map(|&unit| chart.post(unit));
    let mut sites: Vec<_> = posts.map(|post| (post, BUILD_WHIM * dice.random::<f32>())).collect();
    let mut army = standing(outlook);
    let mut built = Vec::new();
    while built.len() < count {
        let merit = |&(post, whim): &(PostId, f32)| usefulness(outlook, post, &army) + whim;
        let Some(&(best, _)) = sites.iter().max_by(|a, b| merit(a).total_cmp(&merit(b))) else {
            break;
        };
        sites.retain(|&(post, _)| chart.posts[post].area != chart.posts[best].area);
        army.push(best);
        built.push(chart.posts[best].unit);
    }
    built
}

/// The least useful of these units.
pub(super) fn removals(outlook: &Outlook<'_>, removable: &[Unit], count: usize) -> Vec<Unit> {
    let chart = outlook.theatre.chart;
    let (mut left, mut army, mut removed) = (removable.to_vec(), standing(outlook), Vec::new());
    while removed.len() < count {
        let merit =
            |unit: Unit| chart.post(unit).map_or(0.0, |post| usefulness(outlook, post, &army));
        let Some(&worst) = left.iter().min_by(|&&a, &&b| merit(a).total_cmp(&merit(b))) else {
            break;
        };
        left.retain(|&unit| unit != worst);
        army.retain(|&post| chart.posts[post].unit != worst);
        removed.push(worst);
    }
    removed
}

fn standing(outlook: &Outlook<'_>) -> Vec<PostId> {
    let own = outlook.theatre.forces.iter().filter(|force| force.side == Some(outlook.side));
    own.filter_map(|force| force.post).collect()
}

fn usefulness(outlook: &Outlook<'_>, post: PostId, army: &[PostId]) -> f32 {
    let chart = outlook.theatre.chart;
    let (unit, area) = (chart.posts[post].unit, chart.posts[post].area);
    let fellows = army
        .iter()
        .map(|&other| chart.posts[other].unit)
        .filter(|other| other.kind == unit.kind && *other != unit);
    let crowd: f32 = fellows
        .map(|other| 1.0 / f32::from(chart.map.distance(unit.province(), other.province()).max(1)))
        .sum();
    let field = outlook.field[post];
    let discount = match unit.kind {
        UnitKind::Fleet => FLEET_DISCOUNT,
        UnitKind::Wing => WING_DISCOUNT,
        _ => 0.0,
    };
    let guard = GARRISON * outlook.theatre.worth[area] * risk(outlook.pressure[area], 0);
    let post = &chart.posts[post];
    let stake = |&centre: &Area| {
        let is_near = |other: &&Post| {
            other.unit != unit && (other.area == centre || other.centres.contains(&centre))
        };
        let friends = army.iter().map(|&other| &chart.posts[other]).filter(is_near).count() as u8;
        let is_at_risk =
            outlook.owns(centre) && outlook.pressure[centre] > friends.saturating_sub(1);
        outlook.theatre.worth[centre] * f32::from(is_at_risk) / f32::from(1 + friends)
    };
    let contests: f32 = post.centres.iter().map(stake).sum();
    field + guard + CONTESTS * contests - CROWDING * crowd - discount
}
