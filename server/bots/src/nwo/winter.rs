//! Builds and removals.

use brink_judge::Order;
use brink_maps::UnitKind;
use brink_protocol::games::nwo::DefaultBuild;
use brink_rules::Game;
use brink_rules::nwo::{Nwo, NwoOrder};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Draft, wanted};
use crate::board::Goals;
use crate::{Dice, Level};

/// `greedy` starts a nuke only once it has this many units.
const UNITS_BEFORE_NUKES: usize = 6;

pub(super) fn adjust(level: Level, draft: &mut Draft<'_>, dice: &mut Dice) {
    if level == Level::Random { spend_at_random(draft, dice) } else { expand(draft, dice) }
}

fn finishes_nuke(order: &NwoOrder) -> bool {
    matches!(order, NwoOrder::Standard(Order::Build(unit)) if unit.kind == UnitKind::Nuke)
}

/// The legal orders that add to the draft, but for spawn points and a city's second CTU.
fn additions(draft: &Draft<'_>) -> Vec<NwoOrder> {
    let mut legal = draft.desk.legal_orders(&draft.orders);
    legal.retain(|new| match new {
        NwoOrder::Spawn { .. } => false,
        NwoOrder::BuildCtu(_) => !draft.orders.contains(new),
        _ => !draft.orders.iter().any(|old| Nwo::replaces(new, old)),
    });
    legal
}

/// Stops early now and then, which leaves the rest to the defaults.
fn spend_at_random(draft: &mut Draft<'_>, dice: &mut Dice) {
    if let Some(&build) = DefaultBuild::ALL.choose(dice).filter(|_| dice.random_ratio(1, 20)) {
        draft.offer(NwoOrder::SetDefault(build));
    }
    let weight = |order: &NwoOrder| match order {
        _ if finishes_nuke(order) => 30,
        NwoOrder::Repair { .. } | NwoOrder::FastNuke(_) => 10,
        NwoOrder::Standard(Order::Build(unit)) if unit.kind != UnitKind::Wing => 6,
        NwoOrder::Bank | NwoOrder::StartNuke => 6,
        NwoOrder::Standard(_) => 3,
        _ => 1,
    };
    loop {
        let left = draft.desk.budget(&draft.orders);
        let goes_on = if left.builds + left.removals > 0 { 0.9 } else { 0.25 };
        match additions(draft).choose_weighted(dice, weight) {
            Ok(&order) if dice.random_bool(goes_on) => draft.orders.push(order),
            _ => return,
        }
    }
}

fn expand(draft: &mut Draft<'_>, dice: &mut Dice) {
    let (desk, position) = (draft.desk, draft.desk.position());
    let Some(allowance) = desk.allowance() else { return };
    let finish = (desk.budget(&[]).nukes_to_finish > 0).then(|| additions(draft));
    if let Some(order) = finish.into_iter().flatten().find(finishes_nuke) {
        draft.offer(order);
    } else if desk.my_pieces().count() >= UNITS_BEFORE_NUKES && dice.random_ratio(1, 5) {
        draft.offer(NwoOrder::StartNuke);
    }
    for order in Goals::new(&position, wanted(desk)).adjustments(&allowance, dice) {
        if !draft.orders.iter().any(|old| Nwo::replaces(&order.into(), old)) {
            draft.offer(order);
        }
    }
    for &at in desk.view.damaged.keys() {
        draft.offer(NwoOrder::Repair { at, with_credit: true });
    }
}
