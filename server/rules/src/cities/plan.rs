//! A seat's orders added up: what they cost, whether they are legal, and what the defaults add.

use std::collections::BTreeMap;

use brink_protocol::SeatId;
use brink_protocol::games::cities::{Centre, CitiesView, CityId};

use super::names::{self, counted};
use super::order::{Order, Role};
use crate::{Choice, Click, Refusal};

/// A replacement centre's bonus returns in its third turn.
const TURNS_TO_REBUILD: u32 = 2;

/// What a seat's orders would build and fire this turn. Where nukes are kept, `None` is the silos.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// Builds that may be either kind.
    pub free: u32,
    /// The capital's own defence and the industry's own nuke, with `centres=industry`.
    pub bonus_defences: u32,
    pub bonus_nukes: u32,
    /// The centres as they would stand, defaults included.
    pub capital: Option<Centre>,
    pub industry: Option<Centre>,
    pub defences: BTreeMap<CityId, u32>,
    /// Those that launches need included.
    pub nukes: BTreeMap<Option<CityId>, u32>,
    pub fired: BTreeMap<Option<CityId>, u32>,
}

impl Plan {
    /// Adds up the viewer's orders.
    pub fn of(view: &CitiesView, orders: &[Order]) -> Self {
        let mut plan = Self::default();
        let Some(seat) = view.you else { return plan };
        for order in orders {
            match *order {
                Order::Name { .. } => {}
                Order::Defend { city, count } => *plan.defences.entry(city).or_default() += count,
                Order::Build { store, count } => *plan.nukes.entry(store).or_default() += count,
                Order::Fire { from, count, .. } => *plan.fired.entry(from).or_default() += count,
            }
        }
        for (&store, &fired) in &plan.fired {
            let lacking = fired.saturating_sub(Self::stored(view, store));
            let built = plan.nukes.entry(store).or_default();
            *built = lacking.max(*built);
        }
        plan.settle_centres(view, seat, orders);
        let working = |centre: Option<Centre>| {
            u32::from(centre.is_some_and(|centre| centre.working_from <= view.turn))
        };
        plan.free = view.standing(seat).count() as u32;
        if view.variant.industry {
            (plan.bonus_defences, plan.bonus_nukes) =
                (working(plan.capital), working(plan.industry));
        } else {
            plan.free += working(plan.capital);
        }
        plan
    }

    /// The viewer's nukes in a store, before this turn's orders.
    pub fn stored(view: &CitiesView, store: Option<CityId>) -> u32 {
        match store {
            Some(city) => {
                view.city(city).and_then(|city| city.stock).map_or(0, |stock| stock.nukes)
            }
            None => view.own().and_then(|nation| nation.silos).unwrap_or(0),
        }
    }

    /// Whether the viewer may name that centre this turn.
    pub fn vacant(view: &CitiesView, role: Role) -> bool {
        view.own().is_some_and(|nation| match role {
            Role::Capital => nation.capital.is_none() && (view.variant.industry || view.turn == 1),
            Role::Industry => nation.industry.is_none() && view.variant.industry,
        })
    }

    /// Rulings 1 and 6: a vacant centre goes to the city named, or else the first that qualifies.
    fn settle_centres(&mut self, view: &CitiesView, seat: SeatId, orders: &[Order]) {
        let Some(nation) = view.own() else { return };
        let working_from = if view.turn == 1 { 1 } else { view.turn + TURNS_TO_REBUILD };
        let centre = |city| Centre { city, working_from };
        let default = |role, other: Option<Centre>| {
            let apart =
                view.standing(seat).find(|&city| other.is_none_or(|other| other.city != city));
            apart.or(view.standing(seat).next()).filter(|_| Self::vacant(view, role)).map(centre)
        };
        self.capital = nation.capital.or(named(orders, Role::Capital).map(centre));
        self.industry = nation.industry.or(named(orders, Role::Industry).map(centre));
        self.capital = self.capital.or(default(Role::Capital, self.industry));
        self.industry = self.industry.or(default(Role::Industry, self.capital));
    }

    pub fn defences_built(&self) -> u32 {
        self.defences.values().sum()
    }

    pub fn nukes_built(&self) -> u32 {
        self.nukes.values().sum()
    }

    fn free_spent(&self) -> u32 {
        self.defences_built().saturating_sub(self.bonus_defences)
            + self.nukes_built().saturating_sub(self.bonus_nukes)
    }

    /// Free builds not yet spent.
    pub fn free_left(&self) -> u32 {
        self.free.saturating_sub(self.free_spent())
    }

    /// Builds of any kind not yet spent.
    pub fn left(&self) -> u32 {
        self.defences_left() + self.nukes_left() - self.free_left()
    }

    /// How many more defences could be built.
    pub fn defences_left(&self) -> u32 {
        self.free_left() + self.bonus_defences.saturating_sub(self.defences_built())
    }

    /// How many more nukes could be built.
    pub fn nukes_left(&self) -> u32 {
        self.free_left() + self.bonus_nukes.saturating_sub(self.nukes_built())
    }

    /// Ruling 8: spends all that is left. What does not divide evenly goes to the weakest cities.
    #[must_use]
    pub fn with_defaults(mut self, view: &CitiesView) -> Self {
        let mut cities: Vec<CityId> = view.you.iter().flat_map(|&you| view.standing(you)).collect();
        cities.sort_by_key(|&id| {
            let has = view.city(id).and_then(|city| city.stock).map_or(0, |stock| stock.defences);
            has + self.defences.get(&id).unwrap_or(&0)
        });
        for &city in cities.iter().cycle().take(self.defences_left() as usize) {
            *self.defences.entry(city).or_default() += 1;
        }
        if let (Some(industry), spare @ 1..) = (self.industry, self.nukes_left()) {
            let store = view.variant.nukes_in_cities.then_some(industry.city);
            *self.nukes.entry(store).or_default() += spare;
        }
        self
    }
}

fn named(orders: &[Order], wanted: Role) -> Option<CityId> {
    orders.iter().find_map(|order| match *order {
        Order::Name { role, city } if role == wanted => Some(city),
        _ => None,
    })
}

/// Any part of a legal set of orders is legal too, so lines may be written in any order.
pub(super) fn check(view: &CitiesView, standing: &[Order], order: &Order) -> Result<(), Refusal> {
    let seat = view.you.filter(|&seat| view.standing(seat).next().is_some() && !view.over);
    let seat = seat.ok_or_else(|| Refusal("You have no city to give orders from".into()))?;
    let stands = |id: CityId| match view.city(id) {
        Some(city) if city.fell.is_none() => Ok(()),
        _ => Err(Refusal(format!("{} is a ruin", names::city(id)))),
    };
    let own = |id: CityId| match id.nation == seat {
        true => stands(id),
        false => Err(Refusal(format!("{} is not your city", names::city(id)))),
    };
    let store = |store: Option<CityId>, word: &str| match (store, view.variant.nukes_in_cities) {
        (Some(city), true) => own(city),
        (None, false) => Ok(()),
        (None, true) => Err(Refusal(format!("Nukes are kept in cities here: add \"{word} CITY\""))),
        (Some(_), false) => Err(Refusal("Nukes are kept in silos here, not in cities".into())),
    };
    match *order {
        Order::Name { role, city } => own(city).and(check_centre(view, standing, role, city))?,
        Order::Defend { city, .. } => own(city)?,
        Order::Build { store: place, .. } => store(place, "in")?,
        Order::Fire { at, .. } if at.nation == seat => {
            return Err(Refusal(format!("{} is your own city", names::city(at))));
        }
        Order::Fire { at, from, .. } => stands(at).and(store(from, "from"))?,
    }
    let plan = Plan::of(view, &[standing, &[*order]].concat());
    match plan.free_spent().saturating_sub(plan.free) {
        0 => Ok(()),
        over => Err(Refusal(format!(
            "That takes {} more than you have this turn",
            counted(over, "build")
        ))),
    }
}

fn check_centre(
    view: &CitiesView,
    standing: &[Order],
    role: Role,
    city: CityId,
) -> Result<(), Refusal> {
    let nation = &view.nations[city.nation.index()];
    let (held, other, other_role) = match role {
        Role::Capital => (nation.capital, nation.industry, Role::Industry),
        Role::Industry => (nation.industry, nation.capital, Role::Capital),
    };
    if !Plan::vacant(view, role) {
        return Err(Refusal(match (held, role) {
            (Some(_), _) => format!("Your {} cannot be moved", role.title()),
            (None, Role::Capital) => "A lost capital cannot be replaced at this table".into(),
            (None, Role::Industry) => "There is no centre of industry at this table".into(),
        }));
    }
    let taken = other.map(|centre| centre.city).or(named(standing, other_role)) == Some(city);
    if taken && view.standing(city.nation).count() > 1 {
        let (city, title) = (names::city(city), other_role.title());
        return Err(Refusal(format!("{city} is your {title}, and only a last city can be both")));
    }
    Ok(())
}

/// Each choice adds one nuke or defence to what stands, or names a centre.
pub(super) fn choices(view: &CitiesView, standing: &[Order]) -> Vec<Choice<Order>> {
    let own: Vec<CityId> = view.you.iter().flat_map(|&you| view.standing(you)).collect();
    let stores = match view.variant.nukes_in_cities {
        true => own.iter().copied().map(Some).collect(),
        false => vec![None],
    };
    let mut singles: Vec<(Order, &str, Vec<CityId>)> = Vec::new();
    for &city in &own {
        singles.push((Order::Name { role: Role::Capital, city }, "Capital", vec![city]));
        singles.push((Order::Name { role: Role::Industry, city }, "Industry", vec![city]));
        singles.push((Order::Defend { city, count: 1 }, "Defend", vec![city]));
    }
    for store in stores {
        singles.push((Order::Build { store, count: 1 }, "Build a nuke", Vec::from_iter(store)));
        for (at, _) in view.cities() {
            let places = [at].into_iter().chain(store).collect();
            singles.push((Order::Fire { at, from: store, count: 1 }, "Fire", places));
        }
    }
    let choice = |(single, verb, places): (Order, &'static str, Vec<CityId>)| {
        let (same, others): (Vec<Order>, _) = standing.iter().partition(|old| single.replaces(old));
        let order = match same.first() {
            Some(&Order::Defend { city, count }) => Order::Defend { city, count: count + 1 },
            Some(&Order::Build { store, count }) => Order::Build { store, count: count + 1 },
            Some(&Order::Fire { at, from, count }) => Order::Fire { at, from, count: count + 1 },
            Some(Order::Name { .. }) | None => single,
        };
        let path = [verb].into_iter().chain(places.into_iter().map(names::city)).map(Click::from);
        check(view, &others, &order).is_ok().then(|| Choice { order, path: path.collect() })
    };
    singles.into_iter().filter_map(choice).collect()
}

pub(super) fn guidance(view: &CitiesView, standing: &[Order]) -> String {
    if view.over {
        return "The game is over.".into();
    }
    let plan = Plan::of(view, standing);
    if plan.free == 0 {
        return "The nations are planning their turn.".into();
    }
    let mut words = match plan.left() {
        0 => "Your builds are spent.".to_owned(),
        left if left > plan.defences_left() => {
            format!(
                "{} left. Unspent, one is a nuke and any others are defences.",
                counted(left, "build")
            )
        }
        left => format!("{} left; any unspent become defences.", counted(left, "build")),
    };
    for (role, centre) in [(Role::Capital, plan.capital), (Role::Industry, plan.industry)] {
        let unnamed = Plan::vacant(view, role) && named(standing, role).is_none();
        if let Some(centre) = centre.filter(|_| unnamed) {
            words += &format!(" Choose a {}, or it is {}.", role.title(), names::city(centre.city));
        }
    }
    words
}
