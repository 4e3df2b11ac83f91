//! A joint target, as a clause of a deal.

use brink_protocol::games::cities::{CitiesView, CityId};
use brink_protocol::{Clause, Duty, Payload, Promise, SeatId};

use super::names::{self, counted};
use super::{Order, order};
use crate::{Bargains, Finding, Witness};

pub(super) struct JointTargets;

fn launch(view: &CitiesView, line: &str) -> Option<(CityId, u32)> {
    match order::parse(view, line) {
        Ok(Order::Fire { at, count, .. }) => Some((at, count)),
        _ => None,
    }
}

impl Bargains for JointTargets {
    fn duties(&self, view: &Payload, by: SeatId, to: SeatId) -> Option<Vec<Duty>> {
        let view = view.open::<CitiesView>().ok()?;
        let third = SeatId::all(view.nations.len()).filter(|&seat| seat != by && seat != to);
        let cities = third.flat_map(|seat| view.standing(seat));
        Some(cities.map(|city| Duty::Fire { city, nukes: 1 }).collect())
    }

    fn words(&self, duty: Duty, _: &str) -> Option<String> {
        let Duty::Fire { city, nukes } = duty else { return None };
        let (nukes, owner) = (counted(nukes.into(), "nuke"), names::nation(city.nation));
        Some(format!("fire {nukes} at {}, {owner}", names::city(city)))
    }

    fn finding(&self, seen: Witness<'_, Payload>, clause: Clause, _: SeatId) -> Option<Finding> {
        let Duty::Fire { city, nukes } = clause.duty else { return None };
        let before = seen.before.open::<CitiesView>().ok()?;
        let after = seen.after.open::<CitiesView>().ok().filter(|it| it.turn > before.turn)?;
        let strike = after.strikes.iter().find(|it| (it.by, it.at) == (clause.by, city));
        let fired = strike.map_or(0, |strike| strike.nukes);
        let how = format!("fired {} at {}", counted(fired, "nuke"), names::city(city));
        Some(Finding::of(fired >= nukes.into(), how))
    }

    fn due(&self, view: &Payload, draft: &[String], clause: Clause, _: SeatId) -> Option<String> {
        let Duty::Fire { city, nukes } = clause.duty else { return None };
        let view = view.open::<CitiesView>().ok().filter(|view| view.you == Some(clause.by))?;
        let launches = draft.iter().filter_map(|line| launch(&view, line));
        let aimed: u32 = launches.filter(|it| it.0 == city).map(|it| it.1).sum();
        let from = view.standing(clause.by).next().filter(|_| view.variant.nukes_in_cities);
        let order = Order::Fire { at: city, from, count: nukes.into() };
        (aimed < nukes.into()).then(|| order.to_string())
    }

    fn would_break(&self, view: &Payload, order: &str, promise: Promise) -> Option<String> {
        let (at, _) = launch(&*view.open().ok()?, order)?;
        (at.nation == promise.to).then(|| format!("fired at {}", names::city(at)))
    }
}
