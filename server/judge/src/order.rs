//! An order, and its one canonical spelling.

use std::fmt;
use std::str::FromStr;

use brink_maps::{NotationError, Place, ProvinceId, Unit};
use serde::{Deserialize, Serialize};

/// What a power tells a unit to do. `Display` and `FromStr` use the canonical notation, and so
/// does serde; [`crate::read_order`] takes looser text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Order {
    /// `A par H`
    Hold(Unit),
    /// `A par - bur`, `A lon - bel via convoy`
    Move { unit: Unit, to: Place, via_convoy: bool },
    /// `A mar S A par`
    SupportHold { unit: Unit, target: Unit },
    /// `A mar S A par - bur`. With no coast, it backs a move to either.
    SupportMove { unit: Unit, target: Unit, to: Place },
    /// `F nth C A lon - bel`, and a wing's airlift.
    Convoy { unit: Unit, passenger: Unit, to: ProvinceId },
    /// `A bur R par`
    Retreat { unit: Unit, to: Place },
    /// `A bur D`
    Disband(Unit),
    /// `A par B`
    Build(Unit),
    /// `waive`: gives up one build.
    Waive,
}

impl Order {
    /// The unit that is ordered, or built.
    pub fn unit(self) -> Option<Unit> {
        match self {
            Self::Hold(unit)
            | Self::Move { unit, .. }
            | Self::SupportHold { unit, .. }
            | Self::SupportMove { unit, .. }
            | Self::Convoy { unit, .. }
            | Self::Retreat { unit, .. }
            | Self::Disband(unit)
            | Self::Build(unit) => Some(unit),
            Self::Waive => None,
        }
    }

    /// The unit that is supported or convoyed.
    pub fn helped(self) -> Option<Unit> {
        match self {
            Self::SupportHold { target, .. } | Self::SupportMove { target, .. } => Some(target),
            Self::Convoy { passenger, .. } => Some(passenger),
            _ => None,
        }
    }

    /// Where the unit, or the one that it helps, is to go.
    pub fn destination(self) -> Option<Place> {
        match self {
            Self::Move { to, .. } | Self::SupportMove { to, .. } | Self::Retreat { to, .. } => {
                Some(to)
            }
            Self::Convoy { to, .. } => Some(to.into()),
            _ => None,
        }
    }

    /// Every province that the order names, in the order written.
    pub fn provinces(self) -> impl Iterator<Item = ProvinceId> {
        let units = [self.unit(), self.helped()].into_iter().flatten().map(Unit::province);
        units.chain(self.destination().map(|to| to.province))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold(unit) => write!(f, "{unit} H"),
            Self::Move { unit, to, via_convoy: false } => write!(f, "{unit} - {to}"),
            Self::Move { unit, to, via_convoy: true } => write!(f, "{unit} - {to} via convoy"),
            Self::SupportHold { unit, target } => write!(f, "{unit} S {target}"),
            Self::SupportMove { unit, target, to } => write!(f, "{unit} S {target} - {to}"),
            Self::Convoy { unit, passenger, to } => write!(f, "{unit} C {passenger} - {to}"),
            Self::Retreat { unit, to } => write!(f, "{unit} R {to}"),
            Self::Disband(unit) => write!(f, "{unit} D"),
            Self::Build(unit) => write!(f, "{unit} B"),
            Self::Waive => f.write_str("waive"),
        }
    }
}

impl FromStr for Order {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        canonical(text).ok_or_else(|| NotationError {
            text: text.chars().take(40).collect(),
            expected: "an order such as \"A par - bur\"",
        })
    }
}

fn canonical(text: &str) -> Option<Order> {
    if text == "waive" {
        return Some(Order::Waive);
    }
    let (unit, rest) = leading_unit(text)?;
    Some(match rest.split_once(' ').unwrap_or((rest, "")) {
        ("H", "") => Order::Hold(unit),
        ("D", "") => Order::Disband(unit),
        ("B", "") => Order::Build(unit),
        ("R", to) => Order::Retreat { unit, to: to.parse().ok()? },
        ("-", to) => {
            let by_sea = to.strip_suffix(" via convoy");
            let to = by_sea.unwrap_or(to).parse().ok()?;
            Order::Move { unit, to, via_convoy: by_sea.is_some() }
        }
        ("S", helped) => match leading_unit(helped)? {
            (target, "") => Order::SupportHold { unit, target },
            (target, to) => Order::SupportMove { unit, target, to: arrow(to)? },
        },
        ("C", helped) => {
            let (passenger, to) = leading_unit(helped)?;
            Order::Convoy { unit, passenger, to: arrow(to)?.province }
        }
        _ => return None,
    })
}

fn leading_unit(text: &str) -> Option<(Unit, &str)> {
    let (unit, rest) = match text.match_indices(' ').nth(1) {
        Some((space, _)) => (&text[..space], &text[space + 1..]),
        None => (text, ""),
    };
    Some((unit.parse().ok()?, rest))
}

fn arrow(text: &str) -> Option<Place> {
    text.strip_prefix("- ")?.parse().ok()
}

impl TryFrom<String> for Order {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        order.to_string()
    }
}
