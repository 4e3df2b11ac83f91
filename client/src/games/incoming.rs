//! Whether a step brought a nuke down on a seat.

use brink_protocol::games::cities::CitiesView;
use brink_protocol::{Frame, SeatId};
use brink_rules::Rules;

use super::strikes;

/// The news of a strike at the seat's units, centres or cities. Both frames are the seat's own.
pub(crate) fn strike(
    rules: &dyn Rules,
    before: &Frame,
    after: &Frame,
    seat: SeatId,
) -> Option<String> {
    if after.view.game() == "cities" {
        let view = after.view.open::<CitiesView>().ok()?;
        let incoming = view.strikes.iter().filter(|strike| strike.at.nation == seat);
        let nukes: u64 = incoming.map(|strike| u64::from(strike.nukes)).sum();
        let news = format!("{} fired at your cities.", crate::wording::count(nukes, "nuke"));
        return (nukes > 0 && after.phases_played > before.phases_played).then_some(news);
    }
    after.report.lines.iter().find_map(|line| {
        let (target, board) = (strikes::target(&line.marks)?, rules.board_in(&before.view)?);
        let there = board.units.iter().filter(|piece| piece.unit.province() == target);
        let owners =
            there.filter_map(|piece| piece.owner).chain(board.owners.get(&target).copied());
        let yours = |power| board.you.contains(&power);
        let hit = owners.into_iter().any(yours) && !line.power.is_some_and(yours);
        hit.then(|| line.text.clone())
    })
}
