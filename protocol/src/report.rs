//! What happened in one step, as one viewer may read it. The same shape serves every game.

use brink_maps::{Place, PowerId, ProvinceId, Unit};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    /// What was resolved: `Spring 1901 moves`.
    pub title: String,
    pub lines: Vec<ReportLine>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    Success,
    Failure,
    /// A strike, an elimination: news for the top of the report.
    Alarm,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReportLine {
    /// For programs: `move`, `strike`.
    pub kind: String,
    /// Whose line it is, in a map game.
    pub power: Option<PowerId>,
    /// The order that it answers, in canonical notation; empty for other news.
    pub order: String,
    /// What happened and why, in plain words.
    pub text: String,
    pub tone: Tone,
    pub marks: Vec<Mark>,
    /// The provinces to light up when the line is picked.
    pub involved: Vec<ProvinceId>,
}

/// How an order or an event is drawn on a map.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Hold {
        at: Place,
    },
    Move {
        from: Place,
        to: Place,
        by_convoy: bool,
    },
    /// `from` equals `to` in a support to hold.
    Support {
        by: Place,
        from: ProvinceId,
        to: ProvinceId,
    },
    Convoy {
        by: Place,
        from: ProvinceId,
        to: ProvinceId,
    },
    Retreat {
        from: Place,
        to: Place,
    },
    Build {
        unit: Unit,
    },
    /// A unit disbanded or destroyed.
    Remove {
        at: Place,
    },
    /// A missile's flight.
    Flight {
        from: ProvinceId,
        to: ProvinceId,
    },
    Blast {
        at: ProvinceId,
    },
    /// Fallout, or any other area that an order would touch.
    Area {
        provinces: Vec<ProvinceId>,
    },
    /// A word or two at a province.
    Note {
        at: ProvinceId,
        text: String,
    },
    Dice {
        at: ProvinceId,
        attacker: Vec<u8>,
        defender: Vec<u8>,
    },
}
