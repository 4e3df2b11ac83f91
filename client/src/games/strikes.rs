//! Strikes on a map: what a player should know before firing, and after being hit.

use brink_maps::ProvinceId;
use brink_protocol::{Frame, Mark, SeatId};
use brink_rules::Rules;

use crate::model::Scene;

/// Where an order's marks say that it would strike.
pub(crate) fn target(marks: &[Mark]) -> Option<ProvinceId> {
    marks.iter().find_map(|mark| match mark {
        Mark::Blast { at } | Mark::Flight { to: at, .. } => Some(*at),
        _ => None,
    })
}

/// A sentence on what is in a target now.
pub(super) fn at_stake(scene: &Scene, target: ProvinceId) -> String {
    let look = scene.looks.get(&target).cloned().unwrap_or_default();
    let here = scene.tokens.iter().filter(|token| token.place.province == target);
    let mut things: Vec<String> = here.map(|token| token.title(scene.map)).collect();
    if !look.wasteland && scene.map.province(target).is_some_and(|it| it.centre) {
        let owner = look.owner.and_then(|owner| scene.map.power(owner));
        let kind = if look.capital.is_some() { "capital" } else { "centre" };
        things.push(owner.map_or(format!("a {kind}"), |it| format!("{} {kind}", it.adjective)));
    }
    match (things.is_empty(), look.fogged) {
        (_, true) => "You cannot see what stands there.".to_owned(),
        (true, _) => "Nothing stands there now.".to_owned(),
        (false, _) => format!("There now: {}.", things.join(", ")),
    }
}

/// The news of a strike at the seat's units or centres.
pub(super) fn incoming(
    rules: &dyn Rules,
    before: &Frame,
    after: &Frame,
    _: SeatId,
) -> Option<String> {
    after.report.lines.iter().find_map(|line| {
        let (target, board) = (target(&line.marks)?, rules.board_in(&before.view)?);
        let there = board.units.iter().filter(|piece| piece.unit.province() == target);
        let owners =
            there.filter_map(|piece| piece.owner).chain(board.owners.get(&target).copied());
        let yours = |power| board.you.contains(&power);
        let hit = owners.into_iter().any(yours) && !line.power.is_some_and(yours);
        hit.then(|| line.text.clone())
    })
}
