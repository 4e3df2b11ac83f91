//! From the state to one viewer's picture of it, and back.

use brink_judge::Dislodged;
use brink_maps::{PowerId, world};
use brink_protocol::games::board::{self as wire, BoardView, PowerView};
use brink_protocol::games::nwo::{Agent, AgentStatus, NwoView};
use brink_protocol::{SeatId, Viewer};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::geography::is_class_e;
use super::state::{blank_dossier, deal_hidden_units, power_of};
use super::{NwoState, vote};
use crate::board::{dislodged_of, pieces_of};

/// The power that a viewer plays.
fn played_by(viewer: Viewer) -> Option<PowerId> {
    match viewer {
        Viewer::Seat(seat) => power_of(seat),
        Viewer::Public | Viewer::Everything => None,
    }
}

/// Whether a viewer may know a power's secrets.
pub(super) fn knows(viewer: Viewer, power: PowerId) -> bool {
    viewer == Viewer::Everything || played_by(viewer) == Some(power)
}

impl NwoState {
    pub(super) fn view(&self, viewer: Viewer) -> NwoView {
        let you = played_by(viewer);
        let mut coalitions: Vec<_> = self.ballot.iter().copied().map(vote::coalition).collect();
        coalitions.sort_by_key(|coalition| coalition.members);
        NwoView {
            board: self.board_view(you),
            first_vote_year: self.first_vote_year,
            hidden_units: self.hidden_units,
            nations: self.nations.clone(),
            ruins: self.ruins.clone(),
            white_stars: self.white_stars.clone(),
            struck: self.struck.clone(),
            bombarded: self.bombarded.clone(),
            damaged: self.damaged.clone(),
            pole_entries: self.pole_entries.clone(),
            coalitions,
            last_vote: self.last_vote.clone(),
            dossiers: self.dossiers.iter().filter(|d| knows(viewer, d.power)).cloned().collect(),
            sightings: you.into_iter().flat_map(|power| self.sightings(power)).collect(),
        }
    }

    fn board_view(&self, you: Option<PowerId>) -> BoardView {
        let power_view = |(seat, id): (SeatId, PowerId)| {
            let dislodged = self.dislodged.iter().filter(|unit| unit.piece.owner == Some(id));
            PowerView {
                id,
                seat: Some(seat),
                centres: Some(self.centres(id).count() as u16),
                units: Some((self.units(id).count() + dislodged.count()) as u16),
                eliminated: self.eliminated.contains(&id),
            }
        };
        let dislodged = |Dislodged { piece, attacked_from, retreats }: &Dislodged| {
            let (unit, retreats, attacked_from) = (piece.unit, retreats.clone(), *attacked_from);
            Some(wire::Dislodged { owner: piece.owner?, unit, retreats, attacked_from })
        };
        let powers = SeatId::all(self.nations.len()).zip(self.nations.iter().map(|n| n.id));
        BoardView {
            map: world().id().to_owned(),
            phase: self.phase,
            you: you.into_iter().collect(),
            powers: powers.map(power_view).collect(),
            units: self
                .pieces
                .iter()
                .map(|p| wire::Piece { owner: p.owner, unit: p.unit })
                .collect(),
            dislodged: self.dislodged.iter().filter_map(dislodged).collect(),
            owners: self.owners.clone(),
            closed: Default::default(),
            sight: None,
            centres_to_win: None,
            last_year: self.last_year,
            rulebook_1971: false,
        }
    }

    /// Other nations are guessed to have no credits and no CTUs. Terrorists and pirates are dealt
    /// afresh, and only those that a wing sees are on the board.
    pub(super) fn imagine(view: &NwoView, seed: u64) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut dossiers: Vec<_> = world().powers().iter().map(blank_dossier).collect();
        if view.hidden_units {
            deal_hidden_units(&mut dossiers, &mut dice);
        }
        let mut suspects = Vec::new();
        for dossier in &mut dossiers {
            match view.dossiers.iter().find(|known| known.power == dossier.power) {
                Some(known) => dossier.clone_from(known),
                None if is_class_e(dossier.power) => suspects.push(dossier),
                None => {}
            }
        }
        suspects.shuffle(&mut dice);
        for (dossier, seen) in suspects.into_iter().zip(&view.sightings) {
            let (status, spawn) = (AgentStatus::At(seen.at), Some(seen.at));
            dossier.agent =
                Some(Agent { status, spawn, has_formed: true, ..Agent::unplaced(seen.kind) });
            dossier.secret_vote = false;
        }
        let mut state = Self {
            phase: view.board.phase,
            last_year: view.board.last_year,
            first_vote_year: view.first_vote_year,
            hidden_units: view.hidden_units,
            pieces: pieces_of(&view.board),
            dislodged: dislodged_of(&view.board),
            owners: view.board.owners.clone(),
            eliminated: view.board.powers.iter().filter(|p| p.eliminated).map(|p| p.id).collect(),
            nations: view.nations.clone(),
            ruins: view.ruins.clone(),
            white_stars: view.white_stars.clone(),
            struck: view.struck.clone(),
            bombarded: view.bombarded.clone(),
            damaged: view.damaged.clone(),
            pole_entries: view.pole_entries.clone(),
            ballot: view.coalitions.iter().map(|coalition| coalition.members).collect(),
            last_vote: view.last_vote.clone(),
            dossiers,
            ending: None,
        };
        state.pieces.sort_unstable();
        state.eliminated.clone().into_iter().for_each(|power| state.abandon_agent(power));
        state.count_votes();
        state
    }
}
