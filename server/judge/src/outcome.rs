//! What became of an order, and why.

use brink_maps::{Map, PowerId, ProvinceId};
use serde::{Deserialize, Serialize};

use crate::{Illegal, Order, Piece};

/// The reason for an order's success or failure. Strengths count the unit and its supports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The order was ignored.
    Illegal(Illegal),
    Held,
    /// A holding, supporting or convoying unit was driven out.
    Dislodged,
    Moved,
    MovedByConvoy,
    /// The unit from `with` tried for the same province at least as strongly.
    Bounced {
        with: ProvinceId,
        strength: u16,
        against: u16,
    },
    /// The unit in the destination stayed there, and was at least as strong.
    Repelled {
        at: ProvinceId,
        strength: u16,
        against: u16,
    },
    /// The unit in the destination came the other way, and was at least as strong.
    HeadToHead {
        with: ProvinceId,
        strength: u16,
        against: u16,
    },
    /// A power cannot dislodge its own unit.
    OwnUnit {
        at: ProvinceId,
    },
    /// The attack needed support from the defender's own power, which does not count.
    DefendersSupport {
        at: ProvinceId,
    },
    /// The fleets ordered to convoy did not make a whole route.
    NoConvoy,
    ConvoyBroken {
        at: ProvinceId,
    },
    ConvoyStruck {
        at: ProvinceId,
    },
    /// Szykman's rule stopped the convoy.
    Paradox,
    Supported,
    SupportCut {
        from: ProvinceId,
    },
    SupportStruck,
    /// The unit in `at` was not ordered as the support or convoy said.
    Unmatched {
        at: ProvinceId,
    },
    /// The unit in `at` was ordered to move, so it could not be supported to hold.
    OrderedToMove {
        at: ProvinceId,
    },
    /// The convoy held, whether or not the army then got in.
    Convoyed,
    /// The army went by land or by another route.
    ConvoyUnused,
    Retreated,
    /// The unit from `with` retreated to the same province, and both were disbanded.
    RetreatClash {
        with: ProvinceId,
    },
    Disbanded,
    Built,
    Waived,
}

impl Outcome {
    /// Whether the order did what it said.
    pub fn succeeded(self) -> bool {
        use Outcome::*;
        matches!(
            self,
            Held | Moved
                | MovedByConvoy
                | Supported
                | Convoyed
                | Retreated
                | Disbanded
                | Built
                | Waived
        )
    }

    /// The province of the other unit that decided it.
    pub fn cause(self) -> Option<ProvinceId> {
        use Outcome::*;
        match self {
            Bounced { with, .. } | HeadToHead { with, .. } | RetreatClash { with } => Some(with),
            SupportCut { from } => Some(from),
            Repelled { at, .. }
            | OwnUnit { at }
            | DefendersSupport { at }
            | ConvoyBroken { at }
            | ConvoyStruck { at }
            | Unmatched { at }
            | OrderedToMove { at } => Some(at),
            _ => None,
        }
    }

    /// One sentence in plain words, with no full stop.
    pub fn reason(self, map: &Map) -> String {
        let name = |province: ProvinceId| map.place_name(province);
        match self {
            Self::Illegal(illegal) => illegal.reason(map),
            Self::Held => "Held".into(),
            Self::Dislodged => "Dislodged".into(),
            Self::Moved => "Moved".into(),
            Self::MovedByConvoy => "Moved by convoy".into(),
            Self::Bounced { with, strength, against } if against > strength && strength > 0 => {
                format!("Outmatched by the unit from {}, {strength} against {against}", name(with))
            }
            Self::Bounced { with, strength, against } => {
                format!("Bounced with the unit from {}, {strength} against {against}", name(with))
            }
            Self::Repelled { at, strength, against } => {
                format!("The unit in {} held it off, {strength} against {against}", name(at))
            }
            Self::HeadToHead { with, strength, against } => {
                format!("Met the unit from {} head on, {strength} against {against}", name(with))
            }
            Self::OwnUnit { at } => {
                format!("A power cannot dislodge its own unit, which stayed in {}", name(at))
            }
            Self::DefendersSupport { at } => {
                format!("A power's support does not count against its own unit in {}", name(at))
            }
            Self::NoConvoy => "The fleets ordered to convoy did not make a whole route".into(),
            Self::ConvoyBroken { at } => {
                format!("The convoy was broken: the unit in {} was dislodged", name(at))
            }
            Self::ConvoyStruck { at } => {
                format!("The convoy was broken: a missile struck {}", name(at))
            }
            Self::Paradox => {
                "The convoy's fate depended on itself, so the army stayed (Szykman's rule)".into()
            }
            Self::Supported => "Support given".into(),
            Self::SupportCut { from } => format!("Support cut by the attack from {}", name(from)),
            Self::SupportStruck => "Support from a province struck by a missile is void".into(),
            Self::Unmatched { at } => {
                format!("The unit in {} was not ordered to make that move", name(at))
            }
            Self::OrderedToMove { at } => format!(
                "The unit in {} was ordered to move, and a unit ordered to move cannot be \
                 supported to hold",
                name(at)
            ),
            Self::Convoyed => "The convoy held".into(),
            Self::ConvoyUnused => "The army did not use this convoy".into(),
            Self::Retreated => "Retreated".into(),
            Self::RetreatClash { with } => {
                format!("Disbanded: the unit from {} retreated to the same province", name(with))
            }
            Self::Disbanded => "Disbanded".into(),
            Self::Built => "Built".into(),
            Self::Waived => "Build waived".into(),
        }
    }
}

/// One order and what became of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// `None` for a neutral garrison.
    pub power: Option<PowerId>,
    /// The order as it was given.
    pub order: Order,
    /// Whether the judge supplied the order, for want of a legal one.
    pub by_default: bool,
    pub outcome: Outcome,
    /// Where the attacker came from, if the unit was dislodged.
    pub dislodged_by: Option<ProvinceId>,
}

impl Verdict {
    /// The verdict on an order that a power gave.
    pub fn given(power: PowerId, order: Order, outcome: Outcome) -> Self {
        Self { power: Some(power), order, by_default: false, outcome, dislodged_by: None }
    }

    /// The verdict on an order that was supplied for a silent power or a garrison.
    pub fn supplied(power: Option<PowerId>, order: Order, outcome: Outcome) -> Self {
        Self { power, order, by_default: true, outcome, dislodged_by: None }
    }

    /// The outcome in plain words, and who dislodged the unit.
    pub fn reason(&self, map: &Map) -> String {
        let reason = self.outcome.reason(map);
        match self.dislodged_by.map(|from| map.place_name(from)) {
            None => reason,
            Some(from) if self.outcome == Outcome::Dislodged => {
                format!("Dislodged by the attack from {from}")
            }
            Some(from) => format!("{reason}. Dislodged by the attack from {from}"),
        }
    }
}

/// A retreat or adjustment phase, resolved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Resolution {
    /// One for each order, in the order given, then one for each default.
    pub verdicts: Vec<Verdict>,
    /// The units on the board afterwards.
    pub pieces: Vec<Piece>,
}
