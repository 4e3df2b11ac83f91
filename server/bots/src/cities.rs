//! Cities.

mod crowd;
mod doctrine;
mod duel;
mod style;
mod world;

use brink_protocol::SeatId;
use brink_protocol::games::cities::{CitiesView, CityId};
use brink_rules::cities::{Cities, Order, Plan, Role};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use self::doctrine::NEUTRAL;
use self::style::Style;
use self::world::{Salvo, World};
use crate::{Bot, Dice, Level, Promises};

impl Bot for Cities {
    fn orders(level: Level, view: &CitiesView, dice: &mut Dice) -> Vec<Order> {
        let Some(seat) = view.you.filter(|_| !view.over) else { return Vec::new() };
        let mut own: Vec<CityId> = view.standing(seat).collect();
        own.shuffle(dice);
        if own.is_empty() {
            return Vec::new();
        }
        let mut orders = name_centres(view, &own);
        let plan = Plan::of(view, &orders);
        let nukes = plan.bonus_nukes
            + match level {
                Level::Random => dice.random_range(0..=plan.free),
                _ => dice.random_range(plan.free.div_ceil(2)..=plan.free),
            };
        let new_store = view.variant.nukes_in_cities.then_some(own[0]);
        orders.extend((nukes > 0).then_some(Order::Build { store: new_store, count: nukes }));

        let stores = own.iter().copied().map(Some).chain([None]);
        let stock = |store| Plan::stored(view, store) + if store == new_store { nukes } else { 0 };
        let arsenal: Vec<(Option<CityId>, u32)> =
            stores.map(|store| (store, stock(store))).collect();
        let in_all = arsenal.iter().map(|&(_, nukes)| nukes).sum();
        let salvos = match level {
            Level::Random => scatter(view, seat, in_all, dice),
            _ => aim(view, seat, in_all, dice),
        };
        orders.extend(launches(arsenal, &salvos));

        // The rest of the builds are spread by the default.
        let spare = Plan::of(view, &orders).defences_left();
        let guarded = match level {
            Level::Random => own.choose(dice).copied(),
            _ => plan.capital.map(|capital| capital.city),
        };
        let count = dice.random_range(0..=spare.div_ceil(2));
        orders.extend(guarded.filter(|_| count > 0).map(|city| Order::Defend { city, count }));
        orders
    }

    fn plan(level: Level, view: &CitiesView, promises: &Promises, dice: &mut Dice) -> Vec<Order> {
        let Some(seat) = view.you.filter(|_| !view.over) else { return Vec::new() };
        let defences =
            |&city: &CityId| view.city(city).and_then(|it| it.stock).map(|it| it.defences);
        let mut own: Vec<CityId> = view.standing(seat).collect();
        own.shuffle(dice);
        own.sort_by_key(|city| std::cmp::Reverse(defences(city)));
        let Some(&safest) = own.first() else { return Vec::new() };
        let mut orders = name_centres(view, &own);
        let budget = Plan::of(view, &orders);

        let mut world = World::known(view, promises.memory.fired());
        world.nations[seat.index()].capital = budget.capital.map(|it| it.city.number.into());
        let mut stance = NEUTRAL;
        for (stance, rival) in stance.iter_mut().zip(SeatId::all(view.nations.len())) {
            // `hard` keeps no promise to its last rival, who has only it to fire at, and
            // none to a hoarder.
            let hoarder = level.searches() && promises.memory.is_hoarder(rival);
            let bound = promises.holds_fire(rival)
                && !hoarder
                && (!level.searches() || world.rivals(seat.index()).count() > 1);
            *stance = (!bound).then_some(2 * promises.grudge(rival).min(1) as u32);
        }
        let me = seat.index();
        let doctrine = match world.rivals(me).collect::<Vec<_>>()[..] {
            _ if !level.searches() => Style::SOUND.doctrine(&world, me, dice),
            [rival] => duel::best(&world, [me, rival], &stance, dice),
            _ => crowd::best(level, &world, me, &stance, dice).doctrine(&world, me, dice),
        };
        let turn = doctrine.play(&world, me, &stance, dice);

        let nukes = turn.nukes.min(budget.free) + budget.bonus_nukes;
        let store = view.variant.nukes_in_cities.then_some(safest);
        orders.extend((nukes > 0).then_some(Order::Build { store, count: nukes }));
        for &city in &own {
            let count = turn.defences[usize::from(city.number)]
                .min(Plan::of(view, &orders).defences_left());
            orders.extend((count > 0).then_some(Order::Defend { city, count }));
        }
        let stock = |at| (at, Plan::stored(view, at) + if at == store { nukes } else { 0 });
        let arsenal = own.iter().rev().copied().map(Some).chain([None]).map(stock).collect();
        let aimed = turn.salvos.iter().map(|&Salvo { nation, city, nukes }| {
            (CityId { nation: SeatId(nation as u8), number: city as u8 }, nukes)
        });
        orders.extend(launches(arsenal, &aimed.collect::<Vec<_>>()));
        orders
    }
}

fn name_centres(view: &CitiesView, own: &[CityId]) -> Vec<Order> {
    let held = view.own().into_iter().flat_map(|nation| [nation.capital, nation.industry]);
    let held: Vec<CityId> = held.flatten().map(|centre| centre.city).collect();
    let roles =
        [Role::Capital, Role::Industry].into_iter().filter(|&role| Plan::vacant(view, role));
    let free = own.iter().filter(|city| !held.contains(city));
    roles.zip(free).map(|(role, &city)| Order::Name { role, city }).collect()
}

fn targets(view: &CitiesView, seat: SeatId, dice: &mut Dice) -> Vec<CityId> {
    let foreign = view.cities().filter(|(id, city)| id.nation != seat && city.fell.is_none());
    let mut targets: Vec<CityId> = foreign.map(|(id, _)| id).collect();
    targets.shuffle(dice);
    targets
}

fn scatter(view: &CitiesView, seat: SeatId, mut nukes: u32, dice: &mut Dice) -> Vec<(CityId, u32)> {
    let targets = targets(view, seat, dice).into_iter().take(3);
    let salvo = |city| {
        let count = dice.random_range(0..=nukes);
        nukes -= count;
        (city, count)
    };
    targets.map(salvo).collect()
}

/// Sends just enough at the cities that look weakest, favouring whoever fired at this nation.
fn aim(view: &CitiesView, seat: SeatId, mut nukes: u32, dice: &mut Dice) -> Vec<(CityId, u32)> {
    let needed = |id: CityId| {
        let hits = view.city(id).map_or(0, |city| city.hits);
        (view.turn * 2).div_ceil(3).saturating_sub(hits).max(1) + 1
    };
    let mut targets = targets(view, seat, dice);
    targets.sort_by_cached_key(|&city| {
        let mut strikes = view.strikes.iter();
        let grudge = strikes.any(|strike| strike.by == city.nation && strike.at.nation == seat);
        needed(city) + dice.random_range(0..3) + u32::from(!grudge)
    });
    let mut salvos: Vec<(CityId, u32)> = Vec::new();
    for city in targets {
        if salvos.is_empty() || needed(city) <= nukes {
            salvos.push((city, needed(city).min(nukes)));
            nukes = nukes.saturating_sub(needed(city));
        }
    }
    if let Some((_, count)) = salvos.first_mut() {
        *count += nukes;
    }
    salvos
}

/// Draws each salvo from the stores in turn.
fn launches(mut arsenal: Vec<(Option<CityId>, u32)>, salvos: &[(CityId, u32)]) -> Vec<Order> {
    let mut orders = Vec::new();
    for &(at, mut wanted) in salvos {
        for (from, stock) in &mut arsenal {
            let count = wanted.min(*stock);
            (wanted, *stock) = (wanted - count, *stock - count);
            orders.extend((count > 0).then_some(Order::Fire { at, from: *from, count }));
        }
    }
    orders
}
