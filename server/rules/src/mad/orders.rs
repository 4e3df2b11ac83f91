//! Building and firing missiles.

use std::collections::BTreeSet;
use std::fmt;

use brink_judge::{Allowance, Illegal, Order, ParseError, Position, Readings, Words};
use brink_maps::{PhaseKind, PowerId, ProvinceId, Terrain, Unit, UnitKind};

use crate::Refusal;
use crate::board::{Conditions, Desk};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MadOrder {
    /// `M par B` is among these.
    Standard(Order),
    /// `M par ! mun`
    Fire { from: ProvinceId, to: ProvinceId },
}

impl MadOrder {
    pub(super) fn site(self) -> Option<ProvinceId> {
        match self {
            Self::Standard(order) => order.provinces().next(),
            Self::Fire { from, .. } => Some(from),
        }
    }

    pub(super) fn as_standard(self) -> Option<Order> {
        match self {
            Self::Standard(order) => Some(order),
            Self::Fire { .. } => None,
        }
    }
}

impl From<Order> for MadOrder {
    fn from(order: Order) -> Self {
        Self::Standard(order)
    }
}

impl fmt::Display for MadOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(order) => order.fmt(f),
            Self::Fire { from, to } => write!(f, "M {from} ! {to}"),
        }
    }
}

pub(super) const NOT_NOW: &str = "Missiles are fired with the spring and fall moves";

pub(super) fn standard(orders: &[MadOrder]) -> Vec<Order> {
    orders.iter().filter_map(|order| order.as_standard()).collect()
}

/// `M par ! mun`, `par fires at mun` and `fire par at mun`, or a standard order.
pub(super) fn read(words: &mut Words<'_>) -> Result<Readings<MadOrder>, ParseError> {
    const FIRE: &[&str] = &["!", "fire", "fires", "launch", "launches", "nukes", "strikes"];
    let mut shot = words.clone();
    let verb_first = shot.take(FIRE);
    match shot.unit() {
        Ok(missile) if shot.take(FIRE) || verb_first => {
            *words = shot;
            words.take(&["at", "on", "to", "-"]);
            let pair = missile.and(words.place()?);
            Ok(pair.map(|(unit, to)| MadOrder::Fire { from: unit.province(), to: to.province }))
        }
        Err(error) if verb_first => Err(error),
        _ => Ok(words.order()?.map(MadOrder::Standard)),
    }
}

pub(super) fn conditions(
    wasteland: &BTreeSet<ProvinceId>,
    fallout: &BTreeSet<ProvinceId>,
) -> Conditions {
    let (closed, frozen) = (wasteland.clone(), fallout.clone());
    Conditions { closed, frozen, winter: Some(add_missile_sites), ..Conditions::default() }
}

/// Ruling 3.
fn add_missile_sites(position: &Position<'_>, allowance: &mut Allowance) {
    let map = position.map();
    let (power, owns) = (&map[allowance.power], |id| allowance.centres.contains(id));
    if power.centres.iter().any(owns) {
        let sites = power.home.iter().filter(|&id| owns(id) || !map[*id].centre);
        let vacant = sites.filter(|&&id| position.is_vacant(id));
        allowance.builds.extend(vacant.map(|&id| Unit::new(UnitKind::Missile, id)));
    }
}

/// Rule 3, and rulings 4 and 7. `out_of_play` is what the table's size closes.
pub(super) fn check_shot(
    position: &Position<'_>,
    out_of_play: &[ProvinceId],
    power: PowerId,
    from: ProvinceId,
    to: ProvinceId,
) -> Result<(), String> {
    let map = position.map();
    let (silo, target) = (&map[from].name, &map[to].name);
    if !position.own_unit(power, from).is_ok_and(|unit| unit.kind == UnitKind::Missile) {
        Err(format!("You have no missile in {silo}"))
    } else if position.check_open(from) == Err(Illegal::Frozen(from)) {
        Err(format!("The missile in {silo} is under fallout, and cannot fire this season"))
    } else if map[to].terrain == Terrain::Sea {
        Err(format!("A missile can only be fired at land, not at the {target}"))
    } else if map[power].home.contains(&to) {
        Err(format!("A missile cannot be fired at {target}, one of your home provinces"))
    } else if position.own_unit(power, to).is_ok() {
        Err(format!("A missile cannot be fired at {target}, which holds your own unit"))
    } else if out_of_play.contains(&to) {
        Err(format!("{target} is closed to strikes this year"))
    } else {
        Ok(())
    }
}

pub(super) fn check(
    desk: &Desk<'_>,
    position: &Position<'_>,
    standing: &[MadOrder],
    order: MadOrder,
) -> Result<MadOrder, Refusal> {
    match order {
        MadOrder::Standard(order) => {
            Ok(desk.check_on(position, &standard(standing), order)?.into())
        }
        _ if desk.view.phase.kind() != PhaseKind::Movement => Err(Refusal(NOT_NOW.into())),
        MadOrder::Fire { from, to } => {
            let (power, closed) =
                (desk.commander(Some(from))?, Vec::from_iter(desk.view.closed.clone()));
            check_shot(position, &closed, power, from, to).map(|()| order).map_err(Refusal)
        }
    }
}
