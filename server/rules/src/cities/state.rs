//! The full state, its events, and each viewer's share of it.

use brink_protocol::games::cities::{
    Centre, CitiesView, CityId, CityView, NationView, Stock, Strike, Variant,
};
use brink_protocol::{Ending, SeatId, Viewer};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::names::{self, NATIONS};
use super::order::Role;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) variant: Variant,
    pub(super) turn: u32,
    pub(super) nations: Vec<Nation>,
    pub(super) strikes: Vec<Strike>,
    pub(super) quiet_turns: u32,
    pub(super) ending: Option<Ending>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Nation {
    pub cities: Vec<City>,
    pub capital: Option<Centre>,
    pub industry: Option<Centre>,
    pub silos: u32,
    /// All that it has ever built, and all that it has fired or lost. The rest is in stock.
    pub built: u32,
    pub spent: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct City {
    pub fell: Option<u32>,
    pub hits: u32,
    pub stock: Stock,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Named { role: Role, centre: Centre },
    Built { by: SeatId, nukes: u32, defences: u32, by_default: u32 },
    Launched { from: CityId, at: CityId, nukes: u32 },
    Struck(Strike),
    Held { city: CityId, shot: u32, left: u32 },
    Destroyed { city: CityId, lost: Stock },
    CentreLost { role: Role, city: CityId },
    Eliminated(SeatId),
}

impl crate::Event for Event {
    fn kind(&self) -> &'static str {
        match self {
            Event::Named { .. } => "centre_named",
            Event::Built { .. } => "build",
            Event::Launched { .. } => "launch",
            Event::Struck(_) => "strike",
            Event::Held { .. } => "city_held",
            Event::Destroyed { .. } => "city_destroyed",
            Event::CentreLost { .. } => "centre_lost",
            Event::Eliminated(_) => "elimination",
        }
    }
}

impl Nation {
    pub fn standing(&self) -> usize {
        self.cities.iter().filter(|city| city.fell.is_none()).count()
    }

    pub fn centre(&mut self, role: Role) -> &mut Option<Centre> {
        match role {
            Role::Capital => &mut self.capital,
            Role::Industry => &mut self.industry,
        }
    }

    fn in_stock(&self) -> u32 {
        let in_cities = self.cities.iter().map(|city| city.stock.defences + city.stock.nukes);
        self.silos + in_cities.sum::<u32>()
    }
}

/// Whether the viewer may know what only a nation's owner does.
pub(super) fn privy(viewer: Viewer, nation: SeatId) -> bool {
    viewer == Viewer::Everything || viewer == Viewer::Seat(nation)
}

impl State {
    pub(super) fn new(variant: Variant, players: u8, cities: u8) -> Self {
        let nation = Nation { cities: vec![City::default(); cities.into()], ..Nation::default() };
        let nations = vec![nation; players.into()];
        Self { variant, turn: 1, nations, strikes: Vec::new(), quiet_turns: 0, ending: None }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = (SeatId, &Nation)> {
        SeatId::all(self.nations.len()).zip(&self.nations)
    }

    pub(super) fn survivors(&self) -> Vec<SeatId> {
        self.seats().filter(|(_, nation)| nation.standing() > 0).map(|(seat, _)| seat).collect()
    }

    pub(super) fn city(&mut self, id: CityId) -> &mut City {
        &mut self.nations[id.nation.index()].cities[usize::from(id.number)]
    }

    pub(super) fn view(&self, viewer: Viewer) -> CitiesView {
        let nation_view = |(seat, nation): (SeatId, &Nation)| {
            let privy = privy(viewer, seat);
            let centres_known = privy || self.variant.public_capitals;
            let city_view = |(number, city): (u8, &City)| CityView {
                name: names::city(CityId { nation: seat, number }).into(),
                fell: city.fell,
                hits: city.hits,
                stock: privy.then_some(city.stock),
            };
            NationView {
                name: names::nation(seat).into(),
                colour: NATIONS[seat.index()].colour,
                cities: (0..).zip(&nation.cities).map(city_view).collect(),
                capital: nation.capital.filter(|_| centres_known),
                industry: nation.industry.filter(|_| centres_known),
                silos: privy.then_some(nation.silos),
            }
        };
        CitiesView {
            turn: self.turn,
            variant: self.variant,
            you: if let Viewer::Seat(seat) = viewer { Some(seat) } else { None },
            nations: self.seats().map(nation_view).collect(),
            strikes: self.strikes.clone(),
            quiet_turns: self.quiet_turns,
            over: self.ending.is_some(),
        }
    }

    pub(super) fn imagine(view: &CitiesView, seed: u64) -> Self {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut imagine = |(seat, known): (SeatId, &NationView)| {
            let mut guess_city = |city: &CityView| {
                let guess = match city.fell {
                    None => dice.random_range(0..view.turn).saturating_sub(city.hits),
                    Some(_) => 0,
                };
                let stock = city.stock.unwrap_or(Stock { defences: guess, nukes: 0 });
                City { fell: city.fell, hits: city.hits, stock }
            };
            let mut nation = Nation {
                cities: known.cities.iter().map(&mut guess_city).collect(),
                capital: known.capital,
                industry: known.industry,
                silos: known.silos.unwrap_or(0),
                ..Nation::default()
            };
            let standing: Vec<CityId> = view.standing(seat).collect();
            let hidden = known.silos.is_none() && !view.variant.public_capitals;
            if hidden && view.turn > 1 && !standing.is_empty() {
                let first = dice.random_range(0..standing.len());
                let centre =
                    |at: usize| Centre { city: standing[at % standing.len()], working_from: 1 };
                nation.capital = Some(centre(first));
                nation.industry = view.variant.industry.then(|| centre(first + 1));
            }
            nation.built = nation.in_stock();
            nation
        };
        Self {
            variant: view.variant,
            turn: view.turn,
            nations: SeatId::all(view.nations.len()).zip(&view.nations).map(&mut imagine).collect(),
            strikes: view.strikes.clone(),
            quiet_turns: view.quiet_turns,
            ending: None,
        }
    }

    pub(super) fn invariants(&self) -> Result<(), String> {
        for (seat, nation) in self.seats() {
            let ensure = |holds: bool, fault: &str| {
                if holds { Ok(()) } else { Err(format!("{} {fault}", names::nation(seat))) }
            };
            ensure(
                nation.built == nation.spent + nation.in_stock(),
                "has builds that do not add up",
            )?;
            let mut ruins = nation.cities.iter().filter(|city| city.fell.is_some());
            ensure(ruins.all(|ruin| ruin.stock == Stock::default()), "keeps stock in a ruin")?;
            let misplaced = match self.variant.nukes_in_cities {
                true => nation.silos > 0,
                false => nation.cities.iter().any(|city| city.stock.nukes > 0),
            };
            ensure(!misplaced, "stores nukes in the wrong place")?;
            for Centre { city, .. } in nation.capital.iter().chain(&nation.industry) {
                let stands = nation.cities[usize::from(city.number)].fell.is_none();
                ensure(city.nation == seat && stands, "has a centre outside its standing cities")?;
            }
            if let (Some(capital), Some(industry)) = (nation.capital, nation.industry) {
                let apart = capital.city != industry.city || nation.standing() == 1;
                ensure(apart, "has both centres in one city of several")?;
            }
        }
        match self.ending.is_none() && self.survivors().len() < 2 {
            true => Err("the game goes on with fewer than two nations".into()),
            false => Ok(()),
        }
    }
}
