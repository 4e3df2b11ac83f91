//! The position and the calendar.

use std::collections::{BTreeMap, BTreeSet};

use brink_judge::{Dislodged, Piece};
use brink_maps::{Map, Phase, PhaseKind, PowerId, ProvinceId, UnitKind};
use brink_protocol::{Ending, SeatId};
use serde::{Deserialize, Serialize};

use super::seating::LATECOMER;
use super::{FOG, RULEBOOK, Seating};
use crate::{Setup, TURN_LIMIT};

/// A game on the standard board, in full. It is the whole state of standard Diplomacy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub(crate) phase: Phase,
    pub(crate) first_year: u16,
    pub(crate) last_year: Option<u16>,
    pub(crate) rulebook_1971: bool,
    pub(crate) fog: bool,
    pub(crate) seating: Seating,
    /// At a table of two, the side that the coin gives Italy to. Secret until then.
    pub(crate) coin: Option<SeatId>,
    /// Sorted, so that their order tells nothing of the past.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) dislodged: Vec<Dislodged>,
    /// Under fog, units removed for want of a retreat. Other players see them as dislodged until
    /// the retreats are over, or they would learn what lies behind them.
    pub(crate) trapped: Vec<Piece>,
    pub(crate) owners: BTreeMap<ProvinceId, PowerId>,
    pub(crate) eliminated: BTreeSet<PowerId>,
    /// The last year in which a centre was taken or destroyed.
    pub(crate) last_upheaval: u16,
    pub(crate) ending: Option<Ending>,
}

impl Board {
    pub(crate) fn new(setup: &Setup) -> Self {
        let map = brink_maps::europe();
        let seating = Seating::new(map, &setup.options, setup.players);
        let first_year = if seating.is_duel() { 1914 } else { 1901 };
        let years = setup.options.number::<u16>(TURN_LIMIT.key);
        let mut board = Self {
            phase: Phase::spring(first_year),
            first_year,
            last_year: years.map(|years| first_year + years - 1),
            rulebook_1971: setup.options.text(RULEBOOK.key) == "1971",
            fog: setup.options.flag(FOG.key),
            coin: seating.is_duel().then_some(SeatId(setup.seeds.draws[0] & 1)),
            seating,
            pieces: Vec::new(),
            dislodged: Vec::new(),
            trapped: Vec::new(),
            owners: BTreeMap::new(),
            eliminated: BTreeSet::new(),
            last_upheaval: first_year - 1,
            ending: None,
        };
        for power in map.powers() {
            board.pieces.extend(power.units.iter().map(|&unit| Piece::new(power.id, unit)));
            board.owners.extend(power.centres.iter().map(|&centre| (centre, power.id)));
        }
        board.pieces.sort_unstable();
        board
    }

    pub(crate) fn map(&self) -> &'static Map {
        brink_maps::europe()
    }

    pub(crate) fn powers(&self) -> impl Iterator<Item = PowerId> + use<> {
        self.map().powers().iter().map(|power| power.id)
    }

    pub(crate) fn centres(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> {
        self.owners.iter().filter(move |&(_, &owner)| owner == power).map(|(&centre, _)| centre)
    }

    /// Every unit, the dislodged included.
    pub(crate) fn all_pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().chain(self.dislodged.iter().map(|dislodged| dislodged.piece))
    }

    /// Its units, the dislodged included.
    pub(crate) fn units(&self, power: PowerId) -> impl Iterator<Item = Piece> {
        self.all_pieces().filter(move |piece| piece.owner == Some(power))
    }

    pub(crate) fn has_army_or_fleet(&self, seat: SeatId) -> bool {
        let mut units = self.seating.powers(seat).iter().flat_map(|&power| self.units(power));
        units.any(|piece| piece.unit.kind != UnitKind::Missile)
    }

    /// The provinces that the table's size puts out of play.
    pub(crate) fn closed(&self) -> &'static [ProvinceId] {
        if self.coin.is_some() { &self.map()[LATECOMER].home } else { &[] }
    }

    pub(crate) fn seats_where(&self, test: impl Fn(PowerId) -> bool) -> Vec<SeatId> {
        let passes = |&seat: &SeatId| self.seating.powers(seat).iter().any(|&power| test(power));
        self.seating.seats().filter(passes).collect()
    }

    pub(crate) fn survivors(&self) -> Vec<SeatId> {
        self.seats_where(|power| !self.eliminated.contains(&power))
    }

    /// What holds of every board.
    pub(crate) fn invariants(&self) -> Result<(), String> {
        let map = self.map();
        let mut taken = BTreeSet::new();
        for &Piece { owner, unit } in &self.pieces {
            if !map.admits(unit) {
                return Err(format!("{unit} cannot stand there"));
            }
            if !taken.insert(unit.province()) {
                return Err(format!("two units stand in {}", unit.province()));
            }
            if self.closed().contains(&unit.province()) && owner != Some(LATECOMER) {
                return Err(format!("{unit} is in a closed province"));
            }
        }
        if let Some(province) = self.owners.keys().find(|&&id| !map[id].centre) {
            return Err(format!("{province} is owned, but is not a supply centre"));
        }
        let waiting = self.dislodged.len() + self.trapped.len();
        if waiting > 0 && self.phase.kind() != PhaseKind::Retreats {
            return Err("a unit is still dislodged after the retreats".into());
        }
        for Dislodged { piece, retreats, .. } in &self.dislodged {
            if retreats.is_empty() || retreats.iter().any(|to| taken.contains(&to.province)) {
                return Err(format!("{} has no retreat, or an occupied one", piece.unit));
            }
        }
        let is_present =
            |&power: &PowerId| self.centres(power).count() + self.units(power).count() > 0;
        match self.eliminated.iter().copied().find(is_present) {
            Some(power) => Err(format!("{power} is eliminated, but still on the board")),
            None => Ok(()),
        }
    }

    /// That each spring opens with a centre for every army and fleet, in games that ask for it.
    pub(crate) fn supply_invariant(&self) -> Result<(), String> {
        let unsupplied = |&power: &PowerId| {
            let forces = self.units(power).filter(|piece| piece.unit.kind != UnitKind::Missile);
            forces.count() > self.centres(power).count()
        };
        match self.powers().find(unsupplied) {
            Some(power) if self.phase == Phase::spring(self.phase.year()) => {
                Err(format!("{power} starts the year with more units than centres"))
            }
            _ => Ok(()),
        }
    }
}
