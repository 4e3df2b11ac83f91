//! What every map game's view holds.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::{Phase, Place, PowerId, ProvinceId, Unit};
use serde::{Deserialize, Serialize};

use crate::SeatId;

super::views!(BoardView);

/// A board as one viewer knows it. This is the whole view of standard Diplomacy; the other map
/// games hold one as their `board`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoardView {
    /// A built-in map's id.
    pub map: String,
    pub phase: Phase,
    /// The powers that the viewer plays.
    pub you: Vec<PowerId>,
    pub powers: Vec<PowerView>,
    pub units: Vec<Piece>,
    pub dislodged: Vec<Dislodged>,
    /// Who owns each centre, as far as the viewer can see. Neutral ones are left out.
    pub owners: BTreeMap<ProvinceId, PowerId>,
    /// Provinces that the table's size puts out of play.
    pub closed: BTreeSet<ProvinceId>,
    /// Under fog, the provinces that the viewer sees.
    pub sight: Option<BTreeSet<ProvinceId>>,
    pub centres_to_win: Option<u16>,
    /// The year after which the most centres wins.
    pub last_year: Option<u16>,
    /// Whether convoys follow the 1971 rulebook.
    pub rulebook_1971: bool,
}

impl BoardView {
    pub fn seat_of(&self, power: PowerId) -> Option<SeatId> {
        self.powers.iter().find(|view| view.id == power)?.seat
    }

    /// Those of a seat's units that the viewer sees.
    pub fn units_of(&self, seat: SeatId) -> impl Iterator<Item = Unit> {
        let owner = |piece: &Piece| self.seat_of(piece.owner?);
        self.units.iter().filter(move |piece| owner(piece) == Some(seat)).map(|piece| piece.unit)
    }

    pub fn has_unit(&self, seat: SeatId, province: ProvinceId) -> bool {
        let mut there = self.units.iter().filter(|piece| piece.unit.province() == province);
        there.any(|piece| piece.owner.and_then(|owner| self.seat_of(owner)) == Some(seat))
    }

    pub fn owns(&self, seat: SeatId, centre: ProvinceId) -> bool {
        self.owners.get(&centre).and_then(|&owner| self.seat_of(owner)) == Some(seat)
    }

    /// Whether the seat has a unit there, or owns it.
    pub fn is_held_by(&self, seat: SeatId, province: ProvinceId) -> bool {
        self.owns(seat, province) || self.has_unit(seat, province)
    }
}

impl AsRef<BoardView> for BoardView {
    fn as_ref(&self) -> &BoardView {
        self
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PowerView {
    pub id: PowerId,
    /// Absent for an unplayed power.
    pub seat: Option<SeatId>,
    /// Absent where fog hides it.
    pub centres: Option<u16>,
    pub units: Option<u16>,
    pub eliminated: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Piece {
    /// Absent for a neutral garrison.
    pub owner: Option<PowerId>,
    pub unit: Unit,
}

/// A unit that must retreat or disband.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Dislodged {
    pub owner: PowerId,
    pub unit: Unit,
    /// Where it may go, as far as the viewer may know.
    pub retreats: Vec<Place>,
    /// Where the attacker came from, if that bars a retreat and the viewer may know.
    pub attacked_from: Option<ProvinceId>,
}
