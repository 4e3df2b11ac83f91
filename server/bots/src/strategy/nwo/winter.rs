//! How builds and credits are spent.

use brink_judge::Order;
use brink_maps::{NuclearRange, Unit, UnitKind};
use brink_rules::nwo::{Deed, Hidden, NwoOrder};

use crate::Dice;
use crate::nwo::Draft;
use crate::strategy::muster;
use crate::strategy::outlook::Outlook;
use crate::strategy::theatre::Theatre;

/// How many centres a nation has before it spares a build for a nuke, once it has been struck and
/// while it has not.
const CAN_RETALIATE: usize = 6;
const CAN_DETER: usize = 8;
/// The same with unlimited range, where a nuke is soon fired and makes an enemy.
const CAN_THREATEN: usize = 14;
/// The same for a counter-terrorism unit, once a centre has been bombed or raided.
const CAN_POLICE: usize = 14;
/// How many foreign centres a nuke should have in range.
const TARGETS: usize = 20;

pub(super) fn spend(draft: &mut Draft<'_>, theatre: &Theatre<'_>, dice: &mut Dice) {
    let desk = draft.desk;
    let (Some(mut allowance), Some(dossier)) = (desk.allowance(), desk.dossier()) else { return };
    let outlook = Outlook::new(theatre, theatre.me);
    let mut damaged = desk.view.damaged.keys().copied();
    let damaged = damaged.find(|&at| outlook.owns(theatre.chart.area(at)));
    for (&number, &at) in dossier.ctus.iter().filter(|_| damaged.is_none()) {
        draft.offer(NwoOrder::Covert { unit: Hidden::Ctu(number), at, deed: Deed::Disband });
    }
    let due = desk.budget(&draft.orders).removals.into();
    for unit in muster::removals(&outlook, &allowance.removable, due) {
        draft.offer(Order::Disband(unit));
    }
    if let Some(at) = damaged {
        draft.offer(NwoOrder::Repair { at, with_credit: true });
        if dossier.ctus.is_empty() && theatre.size[theatre.me] >= CAN_POLICE {
            let mut sites: Vec<_> = desk.supply().collect();
            sites.sort_by_key(|&site| theatre.chart.map.distance(site, at));
            draft.offer_first(sites.into_iter().map(NwoOrder::BuildCtu));
        }
    }
    arm(draft, &outlook, &mut allowance.builds);
    // A nuke with little in range is worth a build's credit, to extend it.
    let mut nukes = desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Nuke);
    let few_targets = |at| super::coverage(desk, theatre, at) < TARGETS;
    if nukes.any(|nuke| few_targets(nuke.province())) && draft.offer(NwoOrder::Bank) {
        draft.offer(NwoOrder::ExtendRange);
    }
    if super::politics::wants_a_gift(desk, theatre) {
        draft.offer(NwoOrder::Bank);
    }
    let due = desk.budget(&draft.orders).builds.into();
    for unit in muster::builds(&outlook, &allowance.builds, due, dice) {
        draft.offer(Order::Build(unit));
    }
    while draft.offer(NwoOrder::Bank) {}
    // One credit is kept for a repair or a fast nuke.
    let credits = |draft: &Draft<'_>| {
        let budget = desk.budget(&draft.orders);
        budget.credits + budget.fresh_credits
    };
    while credits(draft) > 1 && draft.offer(NwoOrder::ExtendRange) {}
}

/// Finishes a nuke, or begins one if the nation wants one and has none. It goes in the site that is
/// of least use to a unit, which is then taken from those `offered`.
fn arm(draft: &mut Draft<'_>, outlook: &Outlook<'_>, offered: &mut Vec<Unit>) {
    let (desk, theatre) = (draft.desk, outlook.theatre);
    let has_nuke = desk.my_pieces().any(|piece| piece.unit.kind == UnitKind::Nuke);
    let range = desk.power().and_then(|power| desk.nation(power)?.range);
    let needed = match super::attackers(desk).next() {
        Some(_) => CAN_RETALIATE,
        None if range == Some(NuclearRange::Unlimited) => CAN_THREATEN,
        None => CAN_DETER,
    };
    let is_wanted = !has_nuke && theatre.size[theatre.me] >= needed;
    let merit = |site: &Unit| {
        let post = theatre.chart.army_post(theatre.chart.area(site.province()));
        post.map_or(0.0, |post| outlook.field[post])
    };
    let sites = offered.iter().copied().filter(|unit| unit.kind == UnitKind::Nuke);
    let Some(nuke) = sites.min_by(|a, b| merit(a).total_cmp(&merit(b))) else { return };
    if draft.offer(Order::Build(nuke))
        || (is_wanted && draft.offer(NwoOrder::FastNuke(nuke.province())))
    {
        offered.retain(|unit| unit.province() != nuke.province());
    } else if is_wanted {
        draft.offer(NwoOrder::StartNuke);
    }
}
