//! The units on a board, and the state of its provinces.

use brink_maps::{Map, Place, PowerId, ProvinceId, Unit, UnitKind};
use serde::{Deserialize, Serialize};

use crate::{Illegal, Rulebook};

/// A unit and whose it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// `None` for a neutral garrison, which holds and never retreats.
    pub owner: Option<PowerId>,
    pub unit: Unit,
}

impl Piece {
    pub fn new(owner: PowerId, unit: Unit) -> Self {
        Self { owner: Some(owner), unit }
    }

    pub fn province(self) -> ProvinceId {
        self.unit.province()
    }

    pub(crate) fn moved_to(self, place: Place) -> Self {
        Self { unit: Unit { place, ..self.unit }, ..self }
    }
}

/// Missiles and nukes neither give nor take support, and yield to any foreign unit.
pub(crate) fn has_strength(kind: UnitKind) -> bool {
    !matches!(kind, UnitKind::Missile | UnitKind::Nuke)
}

pub(crate) fn can_be_carried(kind: UnitKind) -> bool {
    matches!(kind, UnitKind::Army | UnitKind::Nuke)
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cell {
    pub occupant: Option<u16>,
    pub closed: bool,
    pub frozen: bool,
    pub struck: bool,
    pub unseen: bool,
}

/// What orders are judged against. It is cheap to build: make one for each phase.
#[derive(Debug, Clone)]
pub struct Position<'a> {
    pub(crate) map: &'a Map,
    pub(crate) pieces: &'a [Piece],
    pub(crate) rulebook: Rulebook,
    pub(crate) unplayed: Vec<PowerId>,
    cells: Vec<Cell>,
}

impl<'a> Position<'a> {
    /// A position under [`Rulebook::DATC`]. In a retreat phase, leave the dislodged units out.
    ///
    /// # Panics
    /// If a piece is not on the map, or shares a province with another.
    pub fn new(map: &'a Map, pieces: &'a [Piece]) -> Self {
        let cells = vec![Cell::default(); map.provinces().len()];
        let mut position = Self { map, pieces, rulebook: Rulebook::DATC, unplayed: vec![], cells };
        for (number, piece) in (0..).zip(pieces) {
            let index = position.index(piece.province());
            let earlier = position.cells[index].occupant.replace(number);
            assert!(earlier.is_none(), "two units stand in {}", piece.province());
        }
        position
    }

    #[must_use]
    pub fn rulebook(self, rulebook: Rulebook) -> Self {
        Self { rulebook, ..self }
    }

    /// Nothing may move, retreat, be built or be supported into these provinces.
    #[must_use]
    pub fn closed(self, provinces: impl IntoIterator<Item = ProvinceId>) -> Self {
        self.mark(provinces, |cell| cell.closed = true)
    }

    /// These provinces are closed by fallout, and the units in them can only hold.
    #[must_use]
    pub fn frozen(self, provinces: impl IntoIterator<Item = ProvinceId>) -> Self {
        self.mark(provinces, |cell| cell.frozen = true)
    }

    /// A missile is on its way to these provinces. Support from them is void and nothing retreats
    /// into them. An army with one of them on any complete ordered route stays where it is, and
    /// the fleet there cannot retreat.
    #[must_use]
    pub fn struck(self, provinces: impl IntoIterator<Item = ProvinceId>) -> Self {
        self.mark(provinces, |cell| cell.struck = true)
    }

    /// Any unit might stand in these provinces, so checks accept whatever could be legal. For
    /// positions built from one player's view.
    #[must_use]
    pub fn unseen(self, provinces: impl IntoIterator<Item = ProvinceId>) -> Self {
        self.mark(provinces, |cell| cell.unseen = true)
    }

    /// These powers' units take no orders and never retreat.
    #[must_use]
    pub fn unplayed(mut self, powers: impl IntoIterator<Item = PowerId>) -> Self {
        self.unplayed.extend(powers);
        self
    }

    pub fn map(&self) -> &'a Map {
        self.map
    }

    pub fn pieces(&self) -> &'a [Piece] {
        self.pieces
    }

    pub fn piece_at(&self, province: ProvinceId) -> Option<Piece> {
        self.occupant(province).map(|number| self.pieces[number])
    }

    /// Whether a province is on the map, and neither closed nor frozen.
    pub fn check_open(&self, province: ProvinceId) -> Result<(), Illegal> {
        match self.map.index_of(province).map(|index| self.cells[index]) {
            None => Err(Illegal::UnknownProvince(province)),
            Some(Cell { closed: true, .. }) => Err(Illegal::Closed(province)),
            Some(Cell { frozen: true, .. }) => Err(Illegal::Frozen(province)),
            Some(_) => Ok(()),
        }
    }

    /// The unit that `power` commands in a province. A wrong letter or coast in an order does not
    /// matter (DATC 4.B.5, 4.C.2), so only the province is asked for.
    pub fn own_unit(&self, power: PowerId, province: ProvinceId) -> Result<Unit, Illegal> {
        let piece = self.piece_at(province).ok_or(Illegal::NoUnit(province))?;
        if piece.owner != Some(power) || !self.is_played(piece) {
            return Err(Illegal::NotYours(province));
        }
        Ok(piece.unit)
    }

    fn mark(mut self, provinces: impl IntoIterator<Item = ProvinceId>, set: fn(&mut Cell)) -> Self {
        for index in provinces.into_iter().filter_map(|id| self.map.index_of(id)) {
            set(&mut self.cells[index]);
        }
        self
    }

    pub(crate) fn is_played(&self, piece: Piece) -> bool {
        piece.owner.is_some_and(|owner| !self.unplayed.contains(&owner))
    }

    /// The dense index of a province that is known to be on the map.
    #[inline]
    pub(crate) fn index(&self, province: ProvinceId) -> usize {
        self.map.index_of(province).expect("the province is on the map")
    }

    #[inline]
    pub(crate) fn cell(&self, province: ProvinceId) -> Cell {
        self.map.index_of(province).map_or_else(Cell::default, |index| self.cells[index])
    }

    #[inline]
    pub(crate) fn occupant(&self, province: ProvinceId) -> Option<usize> {
        self.cell(province).occupant.map(usize::from)
    }

    pub(crate) fn reaches(&self, unit: Unit, province: ProvinceId) -> bool {
        self.map.steps(unit).any(|step| step.province == province)
    }

    /// The exact place meant by a one-step move to `to`. A fleet may leave the coast out where
    /// it can reach only one (DATC 6.B.1 to 6.B.3); other units' coasts are ignored (6.B.12).
    pub(crate) fn step_to(&self, unit: Unit, to: Place) -> Result<Place, Illegal> {
        let fits = |step: &Place| {
            step.province == to.province
                && (step.coast.is_none() || to.coast.is_none() || step.coast == to.coast)
        };
        let mut steps = self.map.steps(unit).filter(fits);
        match (steps.next(), steps.next()) {
            (Some(only), None) => Ok(only),
            (Some(_), Some(_)) => Err(Illegal::WhichCoast(to.province)),
            (None, _) => Err(Illegal::OutOfReach { unit, to }),
        }
    }
}
