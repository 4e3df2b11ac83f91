//! A validated board, and the questions that rules ask of it.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Index;
use std::sync::OnceLock;

use crate::file::MapFile;
use crate::ids::CODES;
use crate::{
    Exception, MapError, Place, Power, PowerId, Province, ProvinceId, Unit, UnitKind, VoteTable,
    validate,
};

const ABSENT: u16 = u16::MAX;

/// A board. `map[id]` gives a province or a power and panics on a stranger, so look up ids that
/// come from input with [`Map::province`] and [`Map::power`].
pub struct Map {
    file: MapFile,
    /// From a province's packed code to its position in the file.
    indices: Box<[u16]>,
    /// Borders crossed, a row a province, each worked out when first asked for.
    distances: Vec<OnceLock<Box<[u16]>>>,
}

impl Map {
    /// Reads and validates a map file.
    pub fn from_json(text: &str) -> Result<Self, MapError> {
        let file: MapFile = validate::read(text)?;
        validate::format(file.format)?;
        let mut indices = vec![ABSENT; CODES].into_boxed_slice();
        for (index, province) in (0..).zip(&file.provinces) {
            if std::mem::replace(&mut indices[usize::from(province.id.0)], index) != ABSENT {
                return Err(MapError::province(province.id, "is listed twice"));
            }
        }
        let distances = vec![OnceLock::new(); file.provinces.len()];
        let map = Self { file, indices, distances };
        validate::map(&map)?;
        Ok(map)
    }

    pub fn id(&self) -> &str {
        &self.file.id
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn provinces(&self) -> &[Province] {
        &self.file.provinces
    }

    pub fn powers(&self) -> &[Power] {
        &self.file.powers
    }

    pub fn exceptions(&self) -> &[Exception] {
        &self.file.exceptions
    }

    pub fn votes(&self) -> Option<&VoteTable> {
        self.file.votes.as_ref()
    }

    /// A province's position in [`Map::provinces`], for dense tables. Never store or send it.
    #[inline]
    pub fn index_of(&self, id: ProvinceId) -> Option<usize> {
        let index = self.indices[usize::from(id.0)];
        (index != ABSENT).then_some(usize::from(index))
    }

    #[inline]
    pub fn province(&self, id: ProvinceId) -> Option<&Province> {
        self.index_of(id).map(|index| &self.file.provinces[index])
    }

    pub fn power(&self, id: PowerId) -> Option<&Power> {
        self.powers().iter().find(|power| power.id == id)
    }

    /// A power by its key, name or id, in any letter case.
    pub fn power_named(&self, text: &str) -> Option<&Power> {
        let text = text.to_lowercase();
        let id = text.parse().ok();
        self.powers().iter().find(|power| {
            power.key == text || Some(power.id) == id || power.name.to_lowercase() == text
        })
    }

    /// The supply centres at the start.
    pub fn centres(&self) -> impl Iterator<Item = ProvinceId> {
        self.provinces().iter().filter(|province| province.centre).map(|province| province.id)
    }

    /// The power inside whose starting borders a province lies.
    pub fn home_of(&self, id: ProvinceId) -> Option<PowerId> {
        self.powers().iter().find(|power| power.home.contains(&id)).map(|power| power.id)
    }

    /// Whether a unit of that kind may stand at exactly that place.
    pub fn admits(&self, unit: Unit) -> bool {
        self.province(unit.province())
            .is_some_and(|province| province.places(unit.kind).any(|place| place == unit.place))
    }

    /// Where a unit can go in one step with no convoy. Empty if it is not on this map.
    #[inline]
    pub fn steps(&self, unit: Unit) -> impl Iterator<Item = Place> {
        let none: (&[ProvinceId], &[Place]) = (&[], &[]);
        let (overland, by_sea) = self.province(unit.province()).map_or(none, |from| {
            match (unit.kind, unit.place.coast) {
                (UnitKind::Army | UnitKind::Nuke, _) => (&from.army, none.1),
                (UnitKind::Wing, _) => (&from.borders, none.1),
                (UnitKind::Missile, _) => none,
                (UnitKind::Fleet, None) => (none.0, &from.fleet),
                (UnitKind::Fleet, Some(coast)) => {
                    (none.0, from.coasts.get(&coast).map_or(none.1, Vec::as_slice))
                }
            }
        });
        overland.iter().map(|&id| Place::from(id)).chain(by_sea.iter().copied())
    }

    /// Borders crossed between two provinces, over any terrain, the impassable included.
    /// `u16::MAX` if either is not on this map.
    pub fn distance(&self, from: ProvinceId, to: ProvinceId) -> u16 {
        match (self.index_of(from), self.index_of(to)) {
            (Some(from), Some(to)) => self.distances[from].get_or_init(|| self.flood(from))[to],
            _ => u16::MAX,
        }
    }

    fn flood(&self, start: usize) -> Box<[u16]> {
        let mut row = vec![u16::MAX; self.provinces().len()].into_boxed_slice();
        row[start] = 0;
        let mut frontier = VecDeque::from([start]);
        while let Some(here) = frontier.pop_front() {
            for next in self.provinces()[here].borders.iter().filter_map(|&id| self.index_of(id)) {
                if row[next] == u16::MAX {
                    row[next] = row[here] + 1;
                    frontier.push_back(next);
                }
            }
        }
        row
    }

    /// `Spain (north coast)`. A place that is not on this map is spelled by its id.
    pub fn place_name(&self, place: impl Into<Place>) -> String {
        let place = place.into();
        match (self.province(place.province), place.coast) {
            (None, _) => place.to_string(),
            (Some(province), None) => province.name.clone(),
            (Some(province), Some(coast)) => format!("{} ({})", province.name, coast.name()),
        }
    }
}

impl Index<ProvinceId> for Map {
    type Output = Province;

    #[inline]
    fn index(&self, id: ProvinceId) -> &Province {
        self.province(id).unwrap_or_else(|| panic!("{id} is not a province of {}", self.id()))
    }
}

impl Index<PowerId> for Map {
    type Output = Power;

    fn index(&self, id: PowerId) -> &Power {
        self.power(id).unwrap_or_else(|| panic!("{id} is not a power of {}", self.id()))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({})", self.id())
    }
}
