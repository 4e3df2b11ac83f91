//! The orders, and how they are written.

use std::fmt;

use brink_judge::{Order, ParseError, Readings, Words};
use brink_maps::{PowerId, ProvinceId, Unit, UnitKind, europe};

/// One missile: `NM par`, or `NM2 par` where a province holds several.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MissileId {
    pub at: ProvinceId,
    /// From 1.
    pub number: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loan {
    /// Named only by a seat that plays several powers.
    pub from: Option<PowerId>,
    pub to: PowerId,
    pub credits: u32,
    /// The one build that it may pay for.
    pub condition: Option<Unit>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nd1Order {
    /// `NM par B` is among these, as the build of a missile.
    Standard(Order),
    /// `NM par B on loan`: a build beyond the power's own means, which needs a loan this winter.
    BuildOnLoan(Unit),
    /// `NM2 par - mun`
    Fire { missile: MissileId, to: ProvinceId },
    /// `give NM2 par germany`
    Give { missile: MissileId, to: PowerId },
    /// `capital mar`. The check fills in `of`, so that each of a seat's powers can name one.
    Capital { at: ProvinceId, of: Option<PowerId> },
    /// `lend 3 germany`, `lend 3 germany for NM mun B`
    Lend(Loan),
}

impl Nd1Order {
    pub(super) fn as_standard(self) -> Option<Order> {
        match self {
            Self::Standard(order) => Some(order),
            _ => None,
        }
    }

    pub(super) fn built(self) -> Option<Unit> {
        match self {
            Self::Standard(Order::Build(unit)) | Self::BuildOnLoan(unit) => Some(unit),
            _ => None,
        }
    }

    pub(super) fn missile(self) -> Option<MissileId> {
        match self {
            Self::Fire { missile, .. } | Self::Give { missile, .. } => Some(missile),
            _ => None,
        }
    }

    /// The province of the unit, missile or centre that it starts from.
    pub(super) fn site(self) -> Option<ProvinceId> {
        match self {
            Self::Standard(order) => order.provinces().next(),
            Self::BuildOnLoan(unit) => Some(unit.province()),
            Self::Fire { missile, .. } | Self::Give { missile, .. } => Some(missile.at),
            Self::Capital { at, .. } => Some(at),
            Self::Lend(_) => None,
        }
    }

    /// One order for each unit, missile, capital and loan. Missiles stack, so their builds add up.
    pub(super) fn replaces(self, earlier: Self) -> bool {
        let unit_site = |order: Self| {
            let unit = order.built().or_else(|| order.as_standard()?.unit())?;
            (unit.kind != UnitKind::Missile).then_some(unit.province())
        };
        match (self, earlier) {
            (Self::Capital { of: new, .. }, Self::Capital { of: old, .. }) => new == old,
            (Self::Lend(new), Self::Lend(old)) => new == Loan { credits: new.credits, ..old },
            _ if self.missile().is_some() => self.missile() == earlier.missile(),
            _ => unit_site(self).is_some() && unit_site(self) == unit_site(earlier),
        }
    }
}

impl From<Order> for Nd1Order {
    fn from(order: Order) -> Self {
        Self::Standard(order)
    }
}

impl fmt::Display for MissileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "NM{number} {}", self.at),
            None => write!(f, "NM {}", self.at),
        }
    }
}

fn build(unit: Unit) -> String {
    format!("{}{unit} B", if unit.kind == UnitKind::Missile { "N" } else { "" })
}

impl fmt::Display for Nd1Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = |power: PowerId| &europe()[power].key;
        match *self {
            Self::Standard(Order::Build(unit)) => f.write_str(&build(unit)),
            Self::Standard(order) => order.fmt(f),
            Self::BuildOnLoan(unit) => write!(f, "{} on loan", build(unit)),
            Self::Fire { missile, to } => write!(f, "{missile} - {to}"),
            Self::Give { missile, to } => write!(f, "give {missile} {}", key(to)),
            Self::Capital { at, .. } => write!(f, "capital {at}"),
            Self::Lend(Loan { from, to, credits, condition }) => {
                write!(f, "lend {credits} {}", key(to))?;
                from.map_or(Ok(()), |from| write!(f, " from {}", key(from)))?;
                condition.map_or(Ok(()), |unit| write!(f, " for {}", build(unit)))
            }
        }
    }
}

const BUILD: &[&str] = &["b", "build", "builds"];
const FIRE: &[&str] = &["!", "fire", "fires", "launch", "launches"];

pub(super) fn read(words: &mut Words<'_>) -> Result<Readings<Nd1Order>, ParseError> {
    if words.take(&["capital"]) {
        words.take(&["in", "at", "to", "is", "-"]);
        return Ok(words.place()?.map(|place| Nd1Order::Capital { at: place.province, of: None }));
    }
    if words.take(&["lend", "lends", "loan"]) {
        return Ok(read_loan(words)?.map(Nd1Order::Lend));
    }
    if words.take(&["give", "gives"]) {
        let missile =
            read_missile(words)?.ok_or_else(|| words.expected("a missile, such as NM par"))?;
        words.take_arrow();
        return Ok(missile.and(words.power()?).map(|(missile, to)| Nd1Order::Give { missile, to }));
    }
    let mut ahead = words.clone();
    let builds = ahead.take(BUILD);
    ahead.take(FIRE);
    let order = match read_missile(&mut ahead)? {
        Some(missile) if builds || ahead.take(BUILD) => {
            *words = ahead;
            missile.map(|missile| Order::Build(Unit::new(UnitKind::Missile, missile.at)))
        }
        Some(missile) => {
            *words = ahead;
            if !(words.take(FIRE) | words.take_arrow() | words.take(&["at"])) {
                return Err(words.expected("B to build the missile, or \"-\" and its target"));
            }
            let pair = missile.and(words.place()?);
            return Ok(pair.map(|(missile, to)| Nd1Order::Fire { missile, to: to.province }));
        }
        None => words.order()?,
    };
    let on_loan = words.take(&["on"]) && words.take(&["loan"]);
    Ok(order.map(|order| match order {
        Order::Build(unit) if on_loan => Nd1Order::BuildOnLoan(unit),
        order => order.into(),
    }))
}

fn read_missile(words: &mut Words<'_>) -> Result<Option<Readings<MissileId>>, ParseError> {
    if !words.take(&["nm", "m", "missile"]) {
        return Ok(None);
    }
    let number = words.take_number();
    words.take(&["in", "at"]);
    Ok(Some(words.place()?.map(|place| MissileId { at: place.province, number })))
}

fn read_loan(words: &mut Words<'_>) -> Result<Readings<Loan>, ParseError> {
    let credits = words.take_number().ok_or_else(|| words.expected("a number of credits"))?;
    words.take(&["credit", "credits"]);
    words.take_arrow();
    let to = words.power()?;
    let from = if words.take(&["from"]) { words.power()?.map(Some) } else { Readings::only(None) };
    let mut condition = Readings::only(None);
    if words.take(&["for"]) {
        words.take(BUILD);
        condition = match read_missile(words)? {
            Some(missile) => missile.map(|missile| Some(Unit::new(UnitKind::Missile, missile.at))),
            None => words.unit()?.map(Some),
        };
        words.take(BUILD);
    }
    let all = to.and(from).and(condition);
    Ok(all.map(|((to, from), condition)| Loan { from, to, credits, condition }))
}
