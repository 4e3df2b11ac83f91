//! From a board to one viewer's picture of it, and back.

use std::collections::BTreeSet;

use brink_judge::{Dislodged, Piece};
use brink_maps::{ProvinceId, Unit, UnitKind};
use brink_protocol::SeatId;
use brink_protocol::games::board::{self as wire, BoardView, PowerView};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Board, Seating, Sight};

pub(crate) fn pieces_of(view: &BoardView) -> Vec<Piece> {
    view.units.iter().map(|&wire::Piece { owner, unit }| Piece { owner, unit }).collect()
}

pub(crate) fn dislodged_of(view: &BoardView) -> Vec<Dislodged> {
    let full = |shown: &wire::Dislodged| Dislodged {
        piece: Piece::new(shown.owner, shown.unit),
        attacked_from: shown.attacked_from,
        retreats: shown.retreats.clone(),
    };
    view.dislodged.iter().map(full).collect()
}

impl Board {
    pub(crate) fn view(&self, sight: &Sight) -> BoardView {
        let power_view = |id| PowerView {
            id,
            seat: self.seating.seat_of(id),
            centres: sight.knows(id).then(|| self.centres(id).count() as u16),
            units: sight.knows(id).then(|| self.units(id).count() as u16),
            eliminated: self.eliminated.contains(&id),
        };
        let units = self.pieces.iter().filter(|piece| sight.sees(piece.province()));
        let owners = self.owners.iter().filter(|&(&centre, _)| sight.sees(centre));
        BoardView {
            map: self.map().id().to_owned(),
            phase: self.phase,
            you: sight.powers.clone(),
            powers: self.powers().map(power_view).collect(),
            units: units.map(|&Piece { owner, unit }| wire::Piece { owner, unit }).collect(),
            dislodged: self.dislodged_in(sight),
            owners: owners.map(|(&centre, &owner)| (centre, owner)).collect(),
            closed: self.closed().iter().copied().collect(),
            sight: sight.provinces.clone(),
            centres_to_win: Some(self.centres_to_win() as u16),
            last_year: self.last_year,
            rulebook_1971: self.rulebook_1971,
        }
    }

    fn dislodged_in(&self, sight: &Sight) -> Vec<wire::Dislodged> {
        let bare = |Piece { owner, unit }| {
            Some(wire::Dislodged { owner: owner?, unit, retreats: Vec::new(), attacked_from: None })
        };
        let waiting =
            self.dislodged.iter().filter_map(|Dislodged { piece, attacked_from, retreats }| {
                let shown = bare(*piece)?;
                Some(if sight.knows(piece.owner) {
                    wire::Dislodged {
                        retreats: retreats.clone(),
                        attacked_from: *attacked_from,
                        ..shown
                    }
                } else {
                    shown
                })
            });
        let trapped = self.trapped.iter().filter(|piece| !sight.knows(piece.owner));
        let mut shown: Vec<_> = waiting.chain(trapped.filter_map(|&piece| bare(piece))).collect();
        shown.retain(|dislodged| sight.sees(dislodged.unit.province()));
        shown.sort_by_key(|dislodged| (dislodged.owner, dislodged.unit));
        shown
    }

    /// A board that fits a view. Out of sight, each surviving power is guessed to hold its home
    /// centres, most of them with an army, unless they are among the `ruins`.
    pub(crate) fn imagine(view: &BoardView, ruins: &BTreeSet<ProvinceId>, seed: u64) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let (trapped, dislodged): (Vec<_>, _) =
            dislodged_of(view).into_iter().partition(|dislodged| dislodged.retreats.is_empty());
        let year = view.phase.year();
        let mut board = Self {
            phase: view.phase,
            first_year: year,
            last_year: view.last_year,
            rulebook_1971: view.rulebook_1971,
            fog: view.sight.is_some(),
            seating: Seating::of_view(&view.powers),
            coin: (!view.closed.is_empty()).then(|| SeatId(dice.random_range(0..2))),
            pieces: pieces_of(view),
            dislodged,
            trapped: trapped.iter().map(|dislodged| dislodged.piece).collect(),
            owners: view.owners.clone(),
            eliminated: view.powers.iter().filter(|p| p.eliminated).map(|p| p.id).collect(),
            last_upheaval: year.saturating_sub(1),
            ending: None,
        };
        let unseen = |id: &ProvinceId| view.sight.as_ref().is_some_and(|seen| !seen.contains(id));
        for power in view.powers.iter().filter(|p| !p.eliminated && !view.you.contains(&p.id)) {
            let homes = board.map()[power.id].centres.iter().copied();
            for centre in homes.filter(|id| unseen(id) && !ruins.contains(id)) {
                board.owners.insert(centre, power.id);
                if dice.random_ratio(2, 3) {
                    board.pieces.push(Piece::new(power.id, Unit::new(UnitKind::Army, centre)));
                }
            }
        }
        board.pieces.sort_unstable();
        board
    }
}
