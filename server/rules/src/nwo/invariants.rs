//! What holds of every state, and of every step.

use std::collections::BTreeSet;

use brink_judge::Piece;
use brink_maps::{Phase, PhaseKind, Season, UnitKind, world};
use brink_protocol::games::nwo::Dossier;

use super::desk::hidden_units;
use super::event::{Happening, News};
use super::geography::is_class_e;
use super::{NwoEvent, NwoState};
use crate::board::Census;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

pub(super) fn of_step(
    before: &NwoState,
    after: &NwoState,
    events: &[NwoEvent],
) -> Result<(), String> {
    let mut census = Census::new(before.all_pieces(), after.all_pieces());
    for NwoEvent(happening) in events {
        match happening {
            Happening::Public(News::Order(verdict)) => census.judged(verdict),
            Happening::Public(News::Lost(piece, _)) => census.lost(piece.owner),
            Happening::Public(News::Strike { power, .. }) => census.lost(*power),
            _ => {}
        }
    }
    census.finish()
}

impl NwoState {
    fn all_pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().chain(self.dislodged.iter().map(|dislodged| dislodged.piece))
    }

    pub(super) fn invariants(&self) -> Result<(), String> {
        self.unit_invariants()?;
        self.centre_invariants()?;
        self.dossiers.iter().try_for_each(|dossier| self.nation_invariants(dossier))
    }

    fn unit_invariants(&self) -> Result<(), String> {
        let (map, mut taken) = (world(), BTreeSet::new());
        for &Piece { owner, unit } in &self.pieces {
            let at = unit.province();
            require(map.admits(unit), || format!("{unit} cannot stand there"))?;
            require(taken.insert(at), || format!("two units stand in {at}"))?;
            require(!self.struck.contains(&at), || format!("{unit} is in a closed province"))?;
            let icebound = unit.kind == UnitKind::Fleet && map[at].pole;
            let may_stay =
                self.phase.season() != Season::Winter && self.pole_entries.contains_key(&at);
            require(!icebound || may_stay, || format!("{unit} should have left the pole"))?;
            let armed = owner.is_some_and(|power| self.nation(power).range.is_some());
            require(unit.kind != UnitKind::Nuke || armed, || format!("{unit} has no technology"))?;
        }
        let retreating = self.phase.kind() == PhaseKind::Retreats;
        require(retreating != self.dislodged.is_empty(), || "retreats are out of step".into())?;
        self.dislodged.iter().try_for_each(|dislodged| {
            let mut ways = dislodged.retreats.iter().map(|to| to.province);
            let open = ways.all(|to| !taken.contains(&to) && !self.struck.contains(&to));
            require(open, || format!("{} has a blocked retreat", dislodged.piece.unit))
        })
    }

    fn centre_invariants(&self) -> Result<(), String> {
        for &at in self.owners.keys().chain(self.damaged.keys()).chain(&self.bombarded) {
            require(self.is_centre(at), || format!("{at} is not a supply centre"))?;
        }
        for &at in &self.bombarded {
            let by = self.piece_at(at).and_then(|piece| self.bombarder(piece));
            require(by.is_some(), || format!("{at} is bombarded by no wing"))?;
        }
        for (&at, holder) in &self.white_stars {
            let white = self.ruins.contains(&at) && world()[at].star.is_some();
            require(white && !self.eliminated.contains(holder), || {
                format!("{at} is held wrongly")
            })?;
        }
        let mut recount = self.clone();
        recount.count_votes();
        require(recount.nations == self.nations, || "the votes do not match the stars".into())
    }

    fn nation_invariants(&self, dossier: &Dossier) -> Result<(), String> {
        let power = dossier.power;
        let (centres, units) = (self.centres(power).count(), self.units(power).count());
        let upkeep = units + dossier.ctus.len() + usize::from(dossier.nukes_in_production);
        if self.eliminated.contains(&power) {
            require(centres + upkeep == 0, || format!("{power} is eliminated, but still there"))?;
        } else if self.phase == Phase::spring(self.phase.year()) {
            require(upkeep <= centres, || format!("{power} has more units than centres"))?;
        }
        let fits_class = match is_class_e(power) {
            true => dossier.ctus.is_empty() && !(dossier.secret_vote && dossier.agent.is_some()),
            false => dossier.agent.is_none() && !dossier.secret_vote,
        };
        require(fits_class, || format!("{power} has a secret that its class cannot have"))?;
        hidden_units(dossier).try_for_each(|(unit, at)| {
            require(unit.can_stand(&world()[at]), || format!("{unit} cannot stand in {at}"))
        })?;
        let misplaced = dossier.bombs.iter().find(|&&at| !self.is_centre(at));
        let misplaced = misplaced.or(dossier.ieds.iter().find(|&&at| self.is_centre(at)));
        misplaced.map_or(Ok(()), |at| Err(format!("{power} has the wrong device in {at}")))
    }
}
