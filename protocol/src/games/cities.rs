//! Cities, as one viewer knows it.

use serde::{Deserialize, Serialize};

use crate::SeatId;

super::views!(CitiesView);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CitiesView {
    /// The turn to be played, from 1.
    pub turn: u32,
    pub variant: Variant,
    pub you: Option<SeatId>,
    /// One a seat.
    pub nations: Vec<NationView>,
    /// The last turn's strikes.
    pub strikes: Vec<Strike>,
    /// Turns in a row in which no city has fallen.
    pub quiet_turns: u32,
    pub over: bool,
}

/// The table's options.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Variant {
    /// `storage=cities`: nukes are kept in cities, and lost with them.
    pub nukes_in_cities: bool,
    /// `centres=industry`: a capital and a centre of industry, both replaceable.
    pub industry: bool,
    /// `capitals=public`.
    pub public_capitals: bool,
    pub turn_limit: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CityId {
    pub nation: SeatId,
    /// Counts from 0 within the nation.
    pub number: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NationView {
    pub name: String,
    pub colour: [u8; 3],
    pub cities: Vec<CityView>,
    /// Absent if there is none, or if the viewer may not know it.
    pub capital: Option<Centre>,
    pub industry: Option<Centre>,
    /// The nukes in silos. Absent if the viewer may not know it.
    pub silos: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CityView {
    pub name: String,
    /// The turn in which it was destroyed.
    pub fell: Option<u32>,
    /// Every nuke ever fired at it.
    pub hits: u32,
    /// Absent if the viewer may not know it.
    pub stock: Option<Stock>,
}

/// What a city holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stock {
    pub defences: u32,
    pub nukes: u32,
}

/// A capital, or a centre of industry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Centre {
    pub city: CityId,
    /// The first turn in which it gives its extra build.
    pub working_from: u32,
}

/// All the nukes that one nation fired at one city in a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Strike {
    pub by: SeatId,
    pub at: CityId,
    pub nukes: u32,
}

impl CitiesView {
    /// The viewer's own nation.
    pub fn own(&self) -> Option<&NationView> {
        self.nations.get(self.you?.index())
    }

    pub fn city(&self, id: CityId) -> Option<&CityView> {
        self.nations.get(id.nation.index())?.cities.get(usize::from(id.number))
    }

    /// Every city, ruins included, nation by nation.
    pub fn cities(&self) -> impl Iterator<Item = (CityId, &CityView)> {
        SeatId::all(self.nations.len()).zip(&self.nations).flat_map(|(nation, view)| {
            (0..=u8::MAX)
                .zip(&view.cities)
                .map(move |(number, city)| (CityId { nation, number }, city))
        })
    }

    /// A nation's standing cities.
    pub fn standing(&self, nation: SeatId) -> impl Iterator<Item = CityId> {
        self.cities()
            .filter(move |(id, city)| id.nation == nation && city.fell.is_none())
            .map(|(id, _)| id)
    }
}
