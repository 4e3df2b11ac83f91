//! A standard order as words, marks and clicks.

use brink_judge::Order;
use brink_maps::{Map, Place, ProvinceId, Unit, UnitKind};
use brink_protocol::Mark;

use crate::Click;

/// `1 centre`, `2 centres`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// How many units have orders, and what silence means for the rest.
pub(crate) fn progress(ordered: usize, units: usize, noun: &str, silence: &str) -> String {
    match units {
        0 => "You have nothing to order in this phase.".into(),
        _ if ordered >= units => format!("{} ordered.", count(units, noun)),
        _ => {
            format!("{ordered} of {} ordered. A unit with no order {silence}.", count(units, noun))
        }
    }
}

fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// `Army Paris`.
pub(crate) fn unit_name(map: &Map, unit: Unit) -> String {
    format!("{} {}", capitalised(unit.kind.name()), map.place_name(unit.place))
}

fn steps_into(map: &Map, unit: Unit, province: ProvinceId) -> usize {
    map.steps(unit).filter(|step| step.province == province).count()
}

/// One order for each unit or building site.
pub(crate) fn replaces(later: Order, earlier: Order) -> bool {
    let site = |order: Order| order.unit().map(Unit::province);
    site(later).is_some() && site(later) == site(earlier)
}

/// `Army Paris moves to Burgundy`.
pub(crate) fn describe(map: &Map, order: Order) -> String {
    let (who, place) = (|unit| unit_name(map, unit), |place: Place| map.place_name(place));
    match order {
        Order::Hold(unit) => format!("{} holds", who(unit)),
        Order::Move { unit, to, via_convoy } => {
            let sails = via_convoy || steps_into(map, unit, to.province) == 0;
            format!("{} moves to {}{}", who(unit), place(to), if sails { " by convoy" } else { "" })
        }
        Order::SupportHold { unit, target } => {
            format!("{} supports {} to hold", who(unit), who(target))
        }
        Order::SupportMove { unit, target, to } => {
            format!("{} supports {} into {}", who(unit), who(target), place(to))
        }
        Order::Convoy { unit, passenger, to } => {
            let verb = if unit.kind == UnitKind::Wing { "airlifts" } else { "convoys" };
            format!("{} {verb} {} to {}", who(unit), who(passenger), place(to.into()))
        }
        Order::Retreat { unit, to } => format!("{} retreats to {}", who(unit), place(to)),
        Order::Disband(unit) => format!("{} disbands", who(unit)),
        Order::Build(unit) => {
            let article = if unit.kind == UnitKind::Army { "an" } else { "a" };
            format!("Build {article} {} in {}", unit.kind.name(), place(unit.place))
        }
        Order::Waive => "Waive a build".into(),
    }
}

pub(crate) fn marks(map: &Map, order: Order) -> Vec<Mark> {
    vec![match order {
        Order::Hold(unit) => Mark::Hold { at: unit.place },
        Order::Move { unit, to, via_convoy } => {
            let by_convoy = via_convoy || steps_into(map, unit, to.province) == 0;
            Mark::Move { from: unit.place, to, by_convoy }
        }
        Order::SupportHold { unit, target } => {
            Mark::Support { by: unit.place, from: target.province(), to: target.province() }
        }
        Order::SupportMove { unit, target, to } => {
            Mark::Support { by: unit.place, from: target.province(), to: to.province }
        }
        Order::Convoy { unit, passenger, to } => {
            Mark::Convoy { by: unit.place, from: passenger.province(), to }
        }
        Order::Retreat { unit, to } => Mark::Retreat { from: unit.place, to },
        Order::Disband(unit) => Mark::Remove { at: unit.place },
        Order::Build(unit) => Mark::Build { unit },
        Order::Waive => return Vec::new(),
    }]
}

/// The clicks that give an order. A coast is asked for only where the fleet has a choice.
pub(crate) fn click_path(map: &Map, order: Order) -> Vec<Click> {
    let Some(unit) = order.unit() else { return vec!["Waive".into()] };
    let coast = |place: Place| place.coast.map(|coast| Click::from(capitalised(coast.name())));
    let mut path = vec![unit.province().into()];
    match order {
        Order::Hold(_) => path.push("Hold".into()),
        Order::Disband(_) => path.push("Disband".into()),
        Order::Move { to, via_convoy: true, .. } if steps_into(map, unit, to.province) > 0 => {
            path.extend(["By convoy".into(), to.province.into()]);
        }
        Order::Move { to, .. } | Order::Retreat { to, .. } => {
            path.push(to.province.into());
            path.extend(coast(to).filter(|_| steps_into(map, unit, to.province) > 1));
        }
        Order::SupportHold { target, .. } => {
            path.extend(["Support".into(), target.province().into(), target.province().into()]);
        }
        Order::SupportMove { target, to, .. } => {
            path.extend(["Support".into(), target.province().into(), to.province.into()]);
        }
        Order::Convoy { passenger, to, .. } => {
            let verb = if unit.kind == UnitKind::Wing { "Airlift" } else { "Convoy" };
            path.extend([verb.into(), passenger.province().into(), to.into()]);
        }
        Order::Build(_) => {
            path.push(format!("Build {}", unit.kind.name()).into());
            path.extend(coast(unit.place));
        }
        Order::Waive => {}
    }
    path
}
