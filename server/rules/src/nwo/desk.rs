//! The game from the player's side: all that is here comes from one view.

use brink_judge::{Allowance, BuildSites, Dislodged, Piece, Position};
use brink_maps::{NuclearRange, PhaseKind, PowerId, ProvinceId, Unit, UnitKind, world};
use brink_protocol::games::nwo::{Dossier, Nation, NwoView};

use super::{Budget, Hidden, NwoOrder, vote};
use crate::board::{dislodged_of, pieces_of};

/// What one viewer knows, in the form that the judge takes. Someone with no seat has no units,
/// nothing to spend and no legal order.
pub struct Desk<'a> {
    pub view: &'a NwoView,
    pieces: Vec<Piece>,
    pub(super) dislodged: Vec<Dislodged>,
}

/// A nation's hidden units that are on the board, and where.
pub(super) fn hidden_units(dossier: &Dossier) -> impl Iterator<Item = (Hidden, ProvinceId)> {
    let agent = dossier.agent.and_then(|agent| Some((Hidden::Agent(agent.kind), agent.at()?)));
    agent.into_iter().chain(dossier.ctus.iter().map(|(&number, &at)| (Hidden::Ctu(number), at)))
}

impl<'a> Desk<'a> {
    pub(super) fn new(view: &'a NwoView) -> Self {
        Self { view, pieces: pieces_of(&view.board), dislodged: dislodged_of(&view.board) }
    }

    /// The nation that the viewer plays.
    pub fn power(&self) -> Option<PowerId> {
        self.view.board.you.first().copied()
    }

    /// The viewer's own secrets.
    pub fn dossier(&self) -> Option<&'a Dossier> {
        self.view.dossiers.iter().find(|dossier| Some(dossier.power) == self.power())
    }

    pub fn nation(&self, power: PowerId) -> Option<&'a Nation> {
        self.view.nations.iter().find(|nation| nation.id == power)
    }

    pub fn survivors(&self) -> impl Iterator<Item = PowerId> + use<'a> {
        self.view.board.powers.iter().filter(|power| !power.eliminated).map(|power| power.id)
    }

    pub fn position(&self) -> Position<'_> {
        Position::new(world(), &self.pieces).closed(self.view.struck.iter().copied())
    }

    pub fn piece_at(&self, province: ProvinceId) -> Option<Piece> {
        self.pieces.iter().copied().find(|piece| piece.province() == province)
    }

    /// The viewer's visible units that are not dislodged.
    pub fn my_pieces(&self) -> impl Iterator<Item = Piece> {
        let power = self.power();
        self.pieces.iter().copied().filter(move |piece| power.is_some() && piece.owner == power)
    }

    pub fn my_dislodged(&self) -> impl Iterator<Item = &Dislodged> {
        self.dislodged.iter().filter(|dislodged| dislodged.piece.owner == self.power())
    }

    /// The viewer's hidden units that are on the board, and where.
    pub fn hidden_units(&self) -> impl Iterator<Item = (Hidden, ProvinceId)> + use<'a> {
        self.dossier().into_iter().flat_map(hidden_units)
    }

    /// Whether a province is a supply centre that no nuke has destroyed.
    pub fn is_centre(&self, province: ProvinceId) -> bool {
        world().province(province).is_some_and(|p| p.centre) && !self.view.ruins.contains(&province)
    }

    /// The viewer's centres that are neither bombarded nor damaged.
    pub fn supply(&self) -> impl Iterator<Item = ProvinceId> + use<'a> {
        let (view, power) = (self.view, self.power());
        let own = view.board.owners.iter().filter(move |&(_, &owner)| Some(owner) == power);
        own.map(|(&centre, _)| centre)
            .filter(|centre| !view.bombarded.contains(centre) && !view.damaged.contains_key(centre))
    }

    /// The viewer's nuclear range, if it has the technology.
    pub fn range(&self) -> Option<NuclearRange> {
        self.nation(self.power()?)?.range
    }

    /// Where a nuke of the viewer's could strike from a province.
    pub fn targets(&self, from: ProvinceId) -> Vec<ProvinceId> {
        let range = self.range();
        let provinces = world().provinces().iter().map(|province| province.id);
        provinces
            .filter(|&to| Some(NuclearRange::Spaces(world().distance(from, to))) <= range)
            .collect()
    }

    /// Whether a missing ballot will count as yes to every coalition, in the vote that is open.
    pub fn silence_is_yes(&self) -> bool {
        !self.view.coalitions.is_empty()
            && vote::silence_is_yes(self.view.first_vote_year, self.view.board.phase.year())
    }

    /// The visible units that the viewer could build or remove this winter.
    pub fn allowance(&self) -> Option<Allowance> {
        let supply: Vec<_> = self.supply().collect();
        let mut allowance = self.allowance_in(&self.position(), self.power()?, &supply);
        allowance.balance -= self.dossier()?.ctus.len() as i32;
        Some(allowance)
    }

    /// The same, as if the viewer had no CTU and these were all of its working centres.
    pub(super) fn allowance_in(
        &self,
        position: &Position<'_>,
        power: PowerId,
        supply: &[ProvinceId],
    ) -> Allowance {
        let mut allowance = position.allowance(power, supply, BuildSites::AnyCentre);
        for &site in supply.iter().filter(|&&site| position.is_vacant(site)) {
            allowance.builds.push(Unit::new(UnitKind::Wing, site));
            allowance.builds.extend(self.range().map(|_| Unit::new(UnitKind::Nuke, site)));
        }
        allowance
    }

    /// What the viewer has left to spend beside these orders.
    pub fn budget(&self, standing: &[NwoOrder]) -> Budget {
        let whole = self.whole_budget();
        whole.after_all(standing).unwrap_or(whole)
    }

    pub(super) fn whole_budget(&self) -> Budget {
        let Some(dossier) = self.dossier() else { return Budget::default() };
        match self.view.board.phase.kind() {
            PhaseKind::Adjustments => {
                Budget::new(dossier, self.supply().count(), self.my_pieces().count())
            }
            _ => Budget { credits: dossier.credits, ..Budget::default() },
        }
    }
}
