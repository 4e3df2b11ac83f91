//! The kinds of clause, as the form names them, and how each is picked on the map.

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Duty, SeatId};

/// A kind's name, and what it means.
pub(super) fn of(duty: Duty) -> (&'static str, &'static str) {
    match duty {
        Duty::Peace => ("Peace", "Neither attacks the other's units or centres, or helps to."),
        Duty::NoFirstStrike => ("No first strike", "Neither fires at the other."),
        Duty::StayOut { .. } => ("Stay out", "No unit goes into the province."),
        Duty::Support { .. } => ("Support a move", "One unit supports one move of the other's."),
        Duty::Attack { .. } => ("Attack", "At least once, before the deal ends."),
        Duty::Fire { .. } => ("Joint target", "At least so many nukes, this turn."),
        Duty::Lend { .. } => ("Loan", "With the next moves or builds."),
        Duty::Repay { .. } => ("Repayment", "In one payment, before the deal ends."),
        Duty::Vote { .. } => ("Vote", "Yes to a coalition on this spring's ballot."),
        Duty::GiveTechnology => ("Technology", "This spring. The other must order to accept it."),
        _ => ("Credits", "With this spring's moves."),
    }
}

/// Whether it lasts, so that the deal's length matters.
pub(super) fn lasts(duty: Duty) -> bool {
    matches!(
        duty,
        Duty::Peace
            | Duty::NoFirstStrike
            | Duty::StayOut { .. }
            | Duty::Attack { .. }
            | Duty::Repay { .. }
    )
}

/// Whether it binds both or neither, so that all there is to pick is with whom.
pub(super) fn is_truce(duty: Duty) -> bool {
    matches!(duty, Duty::Peace | Duty::NoFirstStrike)
}

/// Where a seat has units or centres.
pub(super) fn holdings(board: &BoardView, seat: SeatId) -> impl Iterator<Item = ProvinceId> {
    let centres = board.owners.keys().copied().filter(move |&centre| board.owns(seat, centre));
    board.units_of(seat).map(|unit| unit.province()).chain(centres)
}

/// Each run of clicks that picks a duty.
pub(super) fn paths(board: &BoardView, duty: Duty) -> Vec<Vec<ProvinceId>> {
    match duty {
        Duty::StayOut { province } => vec![vec![province]],
        Duty::Support { by, from, to } => vec![vec![from, to, by]],
        Duty::Attack { seat } => holdings(board, seat).map(|it| vec![it]).collect(),
        _ => Vec::new(),
    }
}

/// What the next of them is.
pub(super) fn wanted(duty: Duty, clicks: usize) -> &'static str {
    match (duty, clicks) {
        (Duty::StayOut { .. }, _) => "Pick the province",
        (Duty::Support { .. }, 0) => "Pick the unit that moves",
        (Duty::Support { .. }, 1) => "Pick where it goes",
        (Duty::Support { .. }, _) => "Pick the supporter",
        (Duty::Attack { .. }, _) => "Pick whom to attack",
        _ => "Pick whom it is with",
    }
}
