//! The pieces that take up a province.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ids::serde_as_text;
use crate::{NotationError, Place, ProvinceId};

/// What a unit is. The variants' order is part of the wire format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum UnitKind {
    Army,
    Fleet,
    /// Flies over any terrain and takes no centre.
    Wing,
    /// Has no strength and never moves.
    Missile,
    /// Has no strength and moves as an army does.
    Nuke,
}

impl UnitKind {
    pub const ALL: [UnitKind; 5] = [Self::Army, Self::Fleet, Self::Wing, Self::Missile, Self::Nuke];

    /// The letter that orders use.
    pub fn letter(self) -> &'static str {
        ["A", "F", "W", "M", "N"][self as usize]
    }

    /// The lower-case noun.
    pub fn name(self) -> &'static str {
        ["army", "fleet", "wing", "missile", "nuke"][self as usize]
    }
}

/// A unit, written `A par` or `F spa/nc`. Who owns it is up to the position that holds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit {
    pub kind: UnitKind,
    pub place: Place,
}

impl Unit {
    pub fn new(kind: UnitKind, place: impl Into<Place>) -> Self {
        Self { kind, place: place.into() }
    }

    pub fn province(self) -> ProvinceId {
        self.place.province
    }
}

impl FromStr for Unit {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let fault = || NotationError::new(text, "a unit such as \"A par\" or \"F spa/nc\"");
        let (letter, place) = text.split_once(' ').ok_or_else(fault)?;
        let kind = UnitKind::ALL.into_iter().find(|kind| kind.letter() == letter);
        Ok(Self { kind: kind.ok_or_else(fault)?, place: place.parse().map_err(|_| fault())? })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.letter(), self.place)
    }
}

serde_as_text!(Unit);
