//! Why an order cannot be given.

use brink_maps::{Map, PhaseKind, Place, ProvinceId, Unit, UnitKind};
use serde::{Deserialize, Serialize};

/// What is wrong with an order, whatever the other powers order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Illegal {
    UnknownProvince(ProvinceId),
    NoUnit(ProvinceId),
    NotYours(ProvinceId),
    NotInMovement,
    NotInRetreats,
    NotInAdjustments,
    /// The unit was given two different orders (DATC 4.D.3).
    Contradicted(ProvinceId),
    Closed(ProvinceId),
    Frozen(ProvinceId),
    Struck(ProvinceId),
    AlreadyThere(ProvinceId),
    Immobile(ProvinceId),
    CannotStand {
        kind: UnitKind,
        at: ProvinceId,
    },
    OutOfReach {
        unit: Unit,
        to: Place,
    },
    WhichCoast(ProvinceId),
    NoFleets {
        from: ProvinceId,
        to: ProvinceId,
    },
    NoStrength(Unit),
    SelfSupport(ProvinceId),
    SupportOutOfReach {
        unit: Unit,
        into: ProvinceId,
    },
    CannotConvoy(Unit),
    CannotBeConvoyed(Unit),
    OffRoute {
        carrier: ProvinceId,
        from: ProvinceId,
        to: ProvinceId,
    },
    NotDislodged(ProvinceId),
    Occupied(ProvinceId),
    AttackerCameFrom(ProvinceId),
    Standoff(ProvinceId),
    NotOwnedCentre(ProvinceId),
    NotHomeCentre(ProvinceId),
    CannotBuild(Unit),
    NoBuildsLeft,
    NoRemovalsDue,
    CannotDisband(Unit),
}

impl Illegal {
    pub(crate) fn out_of_phase(phase: PhaseKind) -> Self {
        match phase {
            PhaseKind::Movement => Self::NotInMovement,
            PhaseKind::Retreats => Self::NotInRetreats,
            PhaseKind::Adjustments => Self::NotInAdjustments,
        }
    }

    /// One sentence that a player can act on, with no full stop.
    pub fn reason(self, map: &Map) -> String {
        let name = |province: ProvinceId| map.place_name(province);
        let the =
            |unit: Unit| format!("The {} in {}", unit.kind.name(), map.place_name(unit.place));
        match self {
            Self::UnknownProvince(id) => format!("There is no province called {id}"),
            Self::NoUnit(at) => format!("There is no unit in {}", name(at)),
            Self::NotYours(at) => format!("The unit in {} is not yours", name(at)),
            Self::NotInMovement => "Units can only hold, move, support or convoy now".into(),
            Self::NotInRetreats => "Dislodged units can only retreat or disband now".into(),
            Self::NotInAdjustments => "You can only build, disband or waive in winter".into(),
            Self::Contradicted(at) => format!("{} was given two different orders", name(at)),
            Self::Closed(at) => format!("{} is closed: nothing can enter it", name(at)),
            Self::Frozen(at) => format!("{} is frozen by fallout this season", name(at)),
            Self::Struck(at) => format!("A missile is about to land on {}", name(at)),
            Self::AlreadyThere(at) => format!("The unit is already in {}", name(at)),
            Self::Immobile(at) => format!("The missile in {} cannot move", name(at)),
            Self::CannotStand { kind, at } => {
                format!("No {} can stand in {}", kind.name(), name(at))
            }
            Self::OutOfReach { unit, to } => {
                let by = match unit.kind {
                    UnitKind::Fleet => "by sea",
                    UnitKind::Wing => "in one flight",
                    _ => "by land",
                };
                format!("{} cannot reach {} {by}", map.place_name(unit.place), map.place_name(to))
            }
            Self::WhichCoast(at) => {
                let coasts = map.province(at).into_iter().flat_map(|at| at.places(UnitKind::Fleet));
                let coasts: Vec<_> = coasts.map(|place| place.to_string()).collect();
                format!("Say which coast of {}: {}", name(at), coasts.join(" or "))
            }
            Self::NoFleets { from, to } => {
                format!("No chain of fleets could carry a unit from {} to {}", name(from), name(to))
            }
            Self::NoStrength(unit) => format!("{} can neither give nor receive support", the(unit)),
            Self::SelfSupport(at) => format!("The unit in {} cannot support itself", name(at)),
            Self::SupportOutOfReach { unit, into } => {
                format!(
                    "{} could not move to {}, so it cannot support there",
                    the(unit),
                    name(into)
                )
            }
            Self::CannotConvoy(unit) if unit.kind == UnitKind::Fleet => {
                format!("{} is not at sea, so it cannot convoy", the(unit))
            }
            Self::CannotConvoy(unit) => format!("{} cannot convoy", the(unit)),
            Self::CannotBeConvoyed(unit) => format!("{} cannot be convoyed", the(unit)),
            Self::OffRoute { carrier, from, to } => format!(
                "No convoy route from {} to {} needs {}",
                name(from),
                name(to),
                name(carrier)
            ),
            Self::NotDislodged(at) => format!("You have no dislodged unit in {}", name(at)),
            Self::Occupied(at) => format!("{} is occupied", name(at)),
            Self::AttackerCameFrom(at) => {
                format!("A unit cannot retreat to {}, where its attacker came from", name(at))
            }
            Self::Standoff(at) => {
                format!("A unit cannot retreat to {}, left empty by a standoff", name(at))
            }
            Self::NotOwnedCentre(at) => format!("{} is not a centre that you own", name(at)),
            Self::NotHomeCentre(at) => format!("{} is not one of your home centres", name(at)),
            Self::CannotBuild(unit) => {
                format!("No {} can be built in {}", unit.kind.name(), name(unit.province()))
            }
            Self::NoBuildsLeft => "You have no builds left".into(),
            Self::NoRemovalsDue => "You have no more units to remove".into(),
            Self::CannotDisband(unit) => format!("{} cannot be disbanded", the(unit)),
        }
    }
}
