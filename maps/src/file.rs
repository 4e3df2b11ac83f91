//! A map file as it is written. `docs/maps.md` describes the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Coast, Place, PowerId, ProvinceId, Unit, UnitKind};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapFile {
    pub format: u32,
    pub id: String,
    pub name: String,
    pub powers: Vec<Power>,
    pub provinces: Vec<Province>,
    #[serde(default)]
    pub exceptions: Vec<Exception>,
    pub votes: Option<VoteTable>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Inland,
    /// Land with a shore, true islands included. Nothing convoys through it.
    Coast,
    Sea,
    /// A sea zone with land in it: any unit may stand there, and a fleet convoys through it.
    Island,
    /// Only wings enter.
    Impassable,
}

/// A vote in the United Nations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Star {
    /// A capital: its vote passes only when its first owner is eliminated.
    Gold,
    /// Its vote goes with the province.
    Red,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Province {
    pub id: ProvinceId,
    pub name: String,
    /// Other lower-case spellings that typed orders accept.
    #[serde(default)]
    pub aliases: Vec<String>,
    pub terrain: Terrain,
    /// Whether it is a supply centre.
    #[serde(default)]
    pub centre: bool,
    /// Every neighbour, over any terrain.
    pub borders: Vec<ProvinceId>,
    /// Where an army can walk.
    #[serde(default)]
    pub army: Vec<ProvinceId>,
    /// Where a fleet can sail, unless the province has `coasts`.
    #[serde(default)]
    pub fleet: Vec<Place>,
    /// Where a fleet can sail from each separate shore.
    #[serde(default)]
    pub coasts: BTreeMap<Coast, Vec<Place>>,
    pub star: Option<Star>,
    /// Whether a neutral army holds it at the start.
    #[serde(default)]
    pub garrison: bool,
    /// Whether it is a pole, where no fleet may winter.
    #[serde(default)]
    pub pole: bool,
    /// The ocean that a sea or island territory belongs to.
    pub ocean: Option<String>,
}

impl Province {
    /// Whether it is open water: a fleet here can convoy.
    pub fn is_water(&self) -> bool {
        matches!(self.terrain, Terrain::Sea | Terrain::Island)
    }

    /// Whether this kind of unit may stand here.
    pub fn admits(&self, kind: UnitKind) -> bool {
        match (kind, self.terrain) {
            (UnitKind::Wing, _) => true,
            (_, Terrain::Impassable) => false,
            (UnitKind::Fleet, terrain) => terrain != Terrain::Inland,
            (_, terrain) => terrain != Terrain::Sea,
        }
    }

    /// Every place in it where this kind of unit may stand: one a coast, for a fleet.
    pub fn places(&self, kind: UnitKind) -> impl Iterator<Item = Place> {
        let by_coast = kind == UnitKind::Fleet && !self.coasts.is_empty();
        let whole = (self.admits(kind) && !by_coast).then_some(None);
        let coasts = self.coasts.keys().filter(move |_| by_coast).map(|&coast| Some(coast));
        whole.into_iter().chain(coasts).map(|coast| Place { province: self.id, coast })
    }
}

/// A nation's size at the start, from the largest to the smallest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Class {
    A,
    B,
    C,
    D,
    E,
}

/// How many borders a nuke can cross. Written `{"spaces": 5}` or `"unlimited"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum NuclearRange {
    Spaces(u16),
    Unlimited,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Power {
    /// Also its tag on the map.
    pub id: PowerId,
    /// Its one-word name in files and orders: `austria`, `north-korea`.
    pub key: String,
    pub name: String,
    pub adjective: String,
    /// `#rrggbb`.
    pub colour: String,
    pub capital: ProvinceId,
    /// The centres that it starts with: its home centres.
    pub centres: Vec<ProvinceId>,
    /// All land inside its starting borders, centres or not.
    pub home: Vec<ProvinceId>,
    #[serde(default)]
    pub units: Vec<Unit>,
    pub class: Option<Class>,
    /// Present if it starts with nuclear technology.
    pub nuclear_range: Option<NuclearRange>,
    /// What it builds when it gives no order, in games that build by default. An army if absent.
    pub default_build: Option<UnitKind>,
}

impl Power {
    /// Its colour as red, green and blue, or `None` if the file spells it wrongly.
    pub fn rgb(&self) -> Option<[u8; 3]> {
        let digits = self.colour.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(rgb)
    }
}

/// Two provinces whose outlines and borders disagree on purpose: a strait or a land bridge.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exception {
    pub between: [ProvinceId; 2],
    pub why: String,
}

/// The votes that a coalition needs: `base`, plus `by_class` for each member.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VoteTable {
    pub base: u16,
    pub by_class: BTreeMap<Class, u16>,
}
