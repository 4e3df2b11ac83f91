//! Terrorists, pirates, CTUs and the wings that hunt.

use brink_maps::{ProvinceId, UnitKind};
use brink_protocol::games::nwo::AgentStatus;
use brink_rules::nwo::{Deed, Desk, Hidden, NwoOrder};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Draft;
use crate::Dice;

fn is_own(desk: &Desk<'_>, at: ProvinceId) -> bool {
    desk.view.board.owners.get(&at).copied() == desk.power()
        || desk.my_pieces().any(|piece| piece.province() == at)
}

/// Hidden units wander, and act whenever that does not harm their own nation. CTUs and wings go
/// for what the wings see.
pub(super) fn give_orders(draft: &mut Draft<'_>, dice: &mut Dice) {
    let (desk, legal) = (draft.desk, draft.desk.covert_moves());
    let bomb_begun = desk.dossier().and_then(|file| file.agent).is_some_and(|a| a.bomb_begun);
    for (unit, at) in desk.hidden_units() {
        let deeds = legal.iter().filter_map(|order| match *order {
            NwoOrder::Covert { unit: own, deed, .. } if own == unit => Some(deed),
            _ => None,
        });
        let is_urgent = |deed: &Deed| match (unit, deed.target().unwrap_or(at)) {
            (Hidden::Ctu(_), to) => desk.view.sightings.iter().any(|seen| seen.at == to),
            (Hidden::Agent(_), target) => deed.is_action() && !is_own(desk, target),
        };
        let (urgent, mut idle): (Vec<_>, Vec<_>) = deeds.partition(is_urgent);
        idle.retain(|deed| !deed.is_action());
        let eager = !urgent.is_empty() && (bomb_begun || dice.random_bool(0.8));
        let deed = if eager { urgent.choose(dice) } else { idle.choose(dice) };
        draft.orders.extend(deed.map(|&deed| NwoOrder::Covert { unit, at, deed }));
    }
    for order in legal {
        if matches!(order, NwoOrder::Detonate(at) if !is_own(desk, at)) && dice.random_bool(0.5) {
            draft.orders.push(order);
        }
    }
    for wing in desk.my_pieces().filter(|piece| piece.unit.kind == UnitKind::Wing) {
        for &quarry in &desk.view.sightings {
            draft.offer(NwoOrder::Hunt { wing: wing.province(), quarry });
        }
    }
}

pub(super) fn place_agent(draft: &mut Draft<'_>, dice: &mut Dice) {
    let agent = draft.desk.dossier().and_then(|dossier| dossier.agent);
    if agent.is_some_and(|agent| agent.status == AgentStatus::Unplaced) {
        let mut spawns = draft.desk.legal_orders(&draft.orders);
        spawns.retain(|o| matches!(*o, NwoOrder::Spawn { at, .. } if !is_own(draft.desk, at)));
        draft.orders.extend(spawns.choose(dice));
    }
}
