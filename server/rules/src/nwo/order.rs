//! An order, and its one canonical spelling.

use std::fmt;
use std::str::FromStr;

use brink_judge::Order;
use brink_maps::{NotationError, PowerId, ProvinceId, Unit};
use brink_protocol::games::nwo::{AgentKind, DefaultBuild, Sighting, Trio};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum NwoOrder {
    /// Any standard order. `N mos B` finishes a nuke that is in production.
    Standard(Order),
    /// `N mos ! lon`
    Strike { from: ProvinceId, to: ProvinceId },
    /// `W mos D T kaz`
    Hunt { wing: ProvinceId, quarry: Sighting },
    /// `T kaz - oms`, `P nth raid lon`, `CTU1 mos D`
    Covert { unit: Hidden, at: ProvinceId, deed: Deed },
    /// `detonate mos`
    Detonate(ProvinceId),
    /// `T kaz B`, `P nth B`: chooses the spawn point.
    Spawn { kind: AgentKind, at: ProvinceId },
    /// `CTU mos B`
    BuildCtu(ProvinceId),
    /// `start nuke`
    StartNuke,
    /// `N mos B fast`
    FastNuke(ProvinceId),
    /// `bank`: passes on a build for a credit.
    Bank,
    /// `extend range`
    ExtendRange,
    /// `repair mos`, `repair mos with credit`
    Repair { at: ProvinceId, with_credit: bool },
    /// `default fleet`
    SetDefault(DefaultBuild),
    /// `give tech to cub`
    GiveTechnology(PowerId),
    /// `accept tech from rus`
    AcceptTechnology(PowerId),
    /// `give 2 credits to cub`
    GiveCredits { to: PowerId, credits: u16 },
    /// `nominate cub ken per`
    Nominate(Trio),
    /// `vote yes cub ken per`, `vote no cub ken per`
    Vote { members: Trio, yes: bool },
    /// `vote no to the rest`: a ballot, even if no other vote goes with it.
    VoteNoToTheRest,
    /// `secret vote cub ken per`
    SecretVote(Trio),
}

/// One of a nation's hidden units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hidden {
    Agent(AgentKind),
    /// By its number, from 1.
    Ctu(u16),
}

/// What a hidden unit is told to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deed {
    Hold,
    Move(ProvinceId),
    PlantBomb,
    LayIeds,
    Attack(ProvinceId),
    Raid(ProvinceId),
    Disband,
}

impl Deed {
    /// Whether it is one of the actions that a unit may begin once a year.
    pub fn is_action(self) -> bool {
        matches!(self, Self::PlantBomb | Self::LayIeds | Self::Attack(_) | Self::Raid(_))
    }

    /// The other province that it names.
    pub fn target(self) -> Option<ProvinceId> {
        match self {
            Self::Move(to) | Self::Attack(to) | Self::Raid(to) => Some(to),
            _ => None,
        }
    }
}

impl From<Order> for NwoOrder {
    fn from(order: Order) -> Self {
        if order == Order::Waive { Self::Bank } else { Self::Standard(order) }
    }
}

impl NwoOrder {
    /// The province of the visible unit that it orders or builds.
    pub fn site(self) -> Option<ProvinceId> {
        match self {
            Self::Standard(order) => order.unit().map(Unit::province),
            Self::Strike { from: at, .. } | Self::Hunt { wing: at, .. } | Self::FastNuke(at) => {
                Some(at)
            }
            _ => None,
        }
    }

    /// Every province that it names.
    pub(super) fn provinces(self) -> Vec<ProvinceId> {
        match self {
            Self::Standard(order) => order.provinces().collect(),
            Self::Strike { from, to } => vec![from, to],
            Self::Hunt { wing, quarry } => vec![wing, quarry.at],
            Self::Covert { at, deed, .. } => [at].into_iter().chain(deed.target()).collect(),
            Self::Detonate(at)
            | Self::Spawn { at, .. }
            | Self::BuildCtu(at)
            | Self::FastNuke(at)
            | Self::Repair { at, .. } => vec![at],
            _ => Vec::new(),
        }
    }

    /// Credits, started nukes, range and CTUs add up. Other orders on one subject don't.
    pub(super) fn replaces(self, earlier: Self) -> bool {
        use NwoOrder::*;
        match (self, earlier) {
            (Bank | StartNuke | ExtendRange | BuildCtu(_), _) => false,
            (Covert { unit: a, .. }, Covert { unit: b, .. }) => a == b,
            (Repair { at: a, .. }, Repair { at: b, .. }) => a == b,
            (GiveCredits { to: a, .. }, GiveCredits { to: b, .. }) => a == b,
            (Vote { members: a, .. }, Vote { members: b, .. }) => a == b,
            (Spawn { .. }, Spawn { .. })
            | (SetDefault(_), SetDefault(_))
            | (GiveTechnology(_), GiveTechnology(_))
            | (AcceptTechnology(_), AcceptTechnology(_))
            | (Nominate(_), Nominate(_)) => true,
            _ => self == earlier || self.site().is_some() && self.site() == earlier.site(),
        }
    }
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(kind) => f.write_str(kind.letter()),
            Self::Ctu(number) => write!(f, "CTU{number}"),
        }
    }
}

impl fmt::Display for NwoOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(order) => order.fmt(f),
            Self::Strike { from, to } => write!(f, "N {from} ! {to}"),
            Self::Hunt { wing, quarry: Sighting { kind, at } } => {
                write!(f, "W {wing} D {} {at}", kind.letter())
            }
            Self::Covert { unit, at, deed } => match deed {
                Deed::Hold => write!(f, "{unit} {at} H"),
                Deed::Move(to) => write!(f, "{unit} {at} - {to}"),
                Deed::PlantBomb => write!(f, "{unit} {at} bomb"),
                Deed::LayIeds => write!(f, "{unit} {at} IED"),
                Deed::Attack(to) => write!(f, "{unit} {at} attack {to}"),
                Deed::Raid(to) => write!(f, "{unit} {at} raid {to}"),
                Deed::Disband => write!(f, "{unit} {at} D"),
            },
            Self::Detonate(at) => write!(f, "detonate {at}"),
            Self::Spawn { kind, at } => write!(f, "{} {at} B", kind.letter()),
            Self::BuildCtu(at) => write!(f, "CTU {at} B"),
            Self::StartNuke => f.write_str("start nuke"),
            Self::FastNuke(at) => write!(f, "N {at} B fast"),
            Self::Bank => f.write_str("bank"),
            Self::ExtendRange => f.write_str("extend range"),
            Self::Repair { at, with_credit: false } => write!(f, "repair {at}"),
            Self::Repair { at, with_credit: true } => write!(f, "repair {at} with credit"),
            Self::SetDefault(build) => write!(f, "default {}", build.name()),
            Self::GiveTechnology(to) => write!(f, "give tech to {to}"),
            Self::AcceptTechnology(from) => write!(f, "accept tech from {from}"),
            Self::GiveCredits { to, credits: 1 } => write!(f, "give 1 credit to {to}"),
            Self::GiveCredits { to, credits } => write!(f, "give {credits} credits to {to}"),
            Self::Nominate([a, b, c]) => write!(f, "nominate {a} {b} {c}"),
            Self::Vote { members: [a, b, c], yes: true } => write!(f, "vote yes {a} {b} {c}"),
            Self::Vote { members: [a, b, c], yes: false } => write!(f, "vote no {a} {b} {c}"),
            Self::VoteNoToTheRest => f.write_str("vote no to the rest"),
            Self::SecretVote([a, b, c]) => write!(f, "secret vote {a} {b} {c}"),
        }
    }
}

impl FromStr for NwoOrder {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        canonical(text).map_or_else(|| text.parse::<Order>().map(Self::from), Ok)
    }
}

fn canonical(text: &str) -> Option<NwoOrder> {
    use NwoOrder::*;
    fn id<T: FromStr>(word: &str) -> Option<T> {
        word.parse().ok()
    }
    let trio = |a, b, c| Some([id(a)?, id(b)?, id(c)?]);
    let agent = |letter| AgentKind::ALL.into_iter().find(|kind| kind.letter() == letter);
    Some(match *text.split(' ').collect::<Vec<_>>() {
        ["N", from, "!", to] => Strike { from: id(from)?, to: id(to)? },
        ["W", wing, "D", kind, at] => {
            Hunt { wing: id(wing)?, quarry: Sighting { kind: agent(kind)?, at: id(at)? } }
        }
        ["detonate", at] => Detonate(id(at)?),
        ["CTU", at, "B"] => BuildCtu(id(at)?),
        [kind, at, "B"] => Spawn { kind: agent(kind)?, at: id(at)? },
        ["start", "nuke"] => StartNuke,
        ["N", at, "B", "fast"] => FastNuke(id(at)?),
        ["bank"] => Bank,
        ["extend", "range"] => ExtendRange,
        ["repair", at] => Repair { at: id(at)?, with_credit: false },
        ["repair", at, "with", "credit"] => Repair { at: id(at)?, with_credit: true },
        ["default", word] => SetDefault(DefaultBuild::ALL.into_iter().find(|d| d.name() == word)?),
        ["give", "tech", "to", to] => GiveTechnology(id(to)?),
        ["accept", "tech", "from", from] => AcceptTechnology(id(from)?),
        ["give", credits, "credit" | "credits", "to", to] => {
            GiveCredits { to: id(to)?, credits: id(credits)? }
        }
        ["nominate", a, b, c] => Nominate(trio(a, b, c)?),
        ["vote", "no", "to", "the", "rest"] => VoteNoToTheRest,
        ["vote", word @ ("yes" | "no"), a, b, c] => {
            Vote { members: trio(a, b, c)?, yes: word == "yes" }
        }
        ["secret", "vote", a, b, c] => SecretVote(trio(a, b, c)?),
        [unit, at, ref deed @ ..] => Covert {
            unit: match unit.strip_prefix("CTU") {
                Some(number) => Hidden::Ctu(id(number)?),
                None => Hidden::Agent(agent(unit)?),
            },
            at: id(at)?,
            deed: match *deed {
                ["H"] => Deed::Hold,
                ["-", to] => Deed::Move(id(to)?),
                ["bomb"] => Deed::PlantBomb,
                ["IED"] => Deed::LayIeds,
                ["attack", to] => Deed::Attack(id(to)?),
                ["raid", to] => Deed::Raid(id(to)?),
                ["D"] => Deed::Disband,
                _ => return None,
            },
        },
        _ => return None,
    })
}

impl TryFrom<String> for NwoOrder {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Self, NotationError> {
        text.parse()
    }
}

impl From<NwoOrder> for String {
    fn from(order: NwoOrder) -> Self {
        order.to_string()
    }
}
