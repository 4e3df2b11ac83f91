//! One turn: build and allocate, attack, survey the damage.

use std::collections::BTreeMap;

use brink_protocol::games::cities::{CityId, Strike};
use brink_protocol::{Ending, EndingKind, SeatId, Viewer};

use super::names;
use super::order::{Order, Role};
use super::plan::Plan;
use super::state::{Event, State};
use crate::Sealed;

const QUIET_TURNS: u32 = 10;

pub(super) fn resolve(state: &mut State, orders: &[Sealed<Order>]) -> Vec<Event> {
    let mut events = Vec::new();
    let survivors = state.survivors();
    for &seat in &survivors {
        let own = orders.iter().filter(|sealed| sealed.seat == seat).map(|sealed| sealed.order);
        build(state, seat, &own.collect::<Vec<_>>(), &mut events);
    }
    launch(state, orders, &mut events);
    let fallen = land(state, &mut events);
    let remaining = state.survivors();
    events.extend(survivors.into_iter().filter(|s| !remaining.contains(s)).map(Event::Eliminated));
    state.quiet_turns = if fallen { 0 } else { state.quiet_turns + 1 };
    state.ending = ending(state, remaining);
    state.turn += 1;
    events
}

fn build(state: &mut State, seat: SeatId, orders: &[Order], events: &mut Vec<Event>) {
    let view = state.view(Viewer::Seat(seat));
    let ordered = Plan::of(&view, orders);
    let by_default = ordered.defences_left();
    let plan = ordered.with_defaults(&view);
    for (role, centre) in [(Role::Capital, plan.capital), (Role::Industry, plan.industry)] {
        let held = state.nations[seat.index()].centre(role);
        if let (None, Some(centre)) = (*held, centre) {
            *held = Some(centre);
            events.push(Event::Named { role, centre });
        }
    }
    for (&city, count) in &plan.defences {
        state.city(city).stock.defences += count;
    }
    for (&place, count) in &plan.nukes {
        *store(state, seat, place) += count;
    }
    state.nations[seat.index()].built += plan.free + plan.bonus_defences + plan.bonus_nukes;
    let (nukes, defences) = (plan.nukes_built(), plan.defences_built());
    events.push(Event::Built { by: seat, nukes, defences, by_default });
}

fn store(state: &mut State, seat: SeatId, place: Option<CityId>) -> &mut u32 {
    match place {
        Some(city) => &mut state.city(city).stock.nukes,
        None => &mut state.nations[seat.index()].silos,
    }
}

/// Ruling 3: every nuke is in the air before the first lands.
fn launch(state: &mut State, orders: &[Sealed<Order>], events: &mut Vec<Event>) {
    // Summed and sorted, so that neither launch sites nor the order of the lines show.
    let mut strikes: BTreeMap<(CityId, SeatId), u32> = BTreeMap::new();
    for sealed in orders {
        let Order::Fire { at, from, count } = sealed.order else { continue };
        *store(state, sealed.seat, from) -= count;
        state.nations[sealed.seat.index()].spent += count;
        *strikes.entry((at, sealed.seat)).or_default() += count;
        events.extend(from.map(|from| Event::Launched { from, at, nukes: count }));
    }
    state.strikes = strikes.into_iter().map(|((at, by), nukes)| Strike { by, at, nukes }).collect();
}

/// Ruling 4: a city with d defences falls to d + 1 nukes. Says whether any fell.
fn land(state: &mut State, events: &mut Vec<Event>) -> bool {
    let (turn, mut fallen) = (state.turn, false);
    for strikes in state.strikes.clone().chunk_by(|a, b| a.at == b.at) {
        events.extend(strikes.iter().copied().map(Event::Struck));
        let (id, nukes) = (strikes[0].at, strikes.iter().map(|strike| strike.nukes).sum::<u32>());
        let city = state.city(id);
        city.hits += nukes;
        if let Some(left) = city.stock.defences.checked_sub(nukes) {
            city.stock.defences = left;
            state.nations[id.nation.index()].spent += nukes;
            events.push(Event::Held { city: id, shot: nukes, left });
            continue;
        }
        (city.fell, fallen) = (Some(turn), true);
        let lost = std::mem::take(&mut city.stock);
        events.push(Event::Destroyed { city: id, lost });
        let nation = &mut state.nations[id.nation.index()];
        nation.spent += lost.defences + lost.nukes;
        for role in [Role::Capital, Role::Industry] {
            if nation.centre(role).take_if(|centre| centre.city == id).is_some() {
                events.push(Event::CentreLost { role, city: id });
            }
        }
    }
    fallen
}

fn ending(state: &State, mut winners: Vec<SeatId>) -> Option<Ending> {
    let (kind, reason) = match winners[..] {
        [] => (EndingKind::Nobody, "The last cities fell in the same turn. Nobody wins.".into()),
        [last] => {
            (EndingKind::Victory, format!("{} is the last nation standing.", names::nation(last)))
        }
        _ if state.variant.turn_limit.is_some_and(|limit| state.turn >= limit) => {
            let cities = |seat: &SeatId| state.nations[seat.index()].standing();
            let most = winners.iter().map(cities).max().unwrap_or(0);
            winners.retain(|seat| cities(seat) == most);
            let turn = state.turn;
            (
                EndingKind::Limit,
                format!("Turn {turn} was the last, and the most cities left is {most}."),
            )
        }
        _ if state.quiet_turns >= QUIET_TURNS => {
            (EndingKind::Draw, "No city has fallen for ten turns.".into())
        }
        _ => return None,
    };
    Some(Ending { kind, winners, reason })
}
