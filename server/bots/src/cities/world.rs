//! Cities in a form small enough to play out thousands of times, and guesses at what is hidden.

use brink_protocol::SeatId;
use brink_protocol::games::cities::CitiesView;
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::Dice;

/// The most cities that a nation has, and the most nations.
pub(super) const MOST: usize = 10;
/// A game that ends within this many turns is played for its last turn.
const END_IN_SIGHT: u32 = 20;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Nation {
    pub stands: [bool; MOST],
    pub cities: u32,
    pub hits: [u32; MOST],
    /// Its standing cities, added up over the turns played.
    pub city_turns: u32,
    /// The rest is secret, and only a guess for a rival.
    pub defences: [u32; MOST],
    pub nukes: u32,
    pub capital: Option<usize>,
}

impl Nation {
    pub fn standing(&self) -> impl Iterator<Item = usize> {
        (0..MOST).filter(|&city| self.stands[city])
    }

    /// The defences that a standing city has lost and not been given again. Owners even theirs out,
    /// so most of a loss is shared.
    pub fn worn(&self, city: usize) -> f32 {
        let all: u32 = self.standing().map(|it| self.hits[it]).sum();
        0.25 * self.hits[city] as f32 + 0.75 * all as f32 / self.cities.max(1) as f32
    }

    pub fn builds(&self) -> u32 {
        self.cities + u32::from(self.capital.is_some())
    }
}

/// One nation's turn.
#[derive(Debug, Clone, Default)]
pub(super) struct Turn {
    pub defences: [u32; MOST],
    pub nukes: u32,
    pub salvos: Vec<Salvo>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Salvo {
    pub nation: usize,
    pub city: usize,
    pub nukes: u32,
}

#[derive(Debug, Clone)]
pub(super) struct World {
    pub turn: u32,
    pub last_turn: Option<u32>,
    /// Turns in a row in which no city has fallen.
    pub quiet: u32,
    pub nations: Vec<Nation>,
}

impl World {
    /// With no stock for any rival.
    pub fn known(view: &CitiesView) -> Self {
        let nations = view.nations.iter().take(MOST).map(|seen| {
            let mut nation = Nation { nukes: seen.silos.unwrap_or(0), ..Nation::default() };
            for (number, city) in seen.cities.iter().take(MOST).enumerate() {
                let stock = city.stock.unwrap_or_default();
                nation.stands[number] = city.fell.is_none();
                nation.cities += u32::from(city.fell.is_none());
                nation.hits[number] = city.hits;
                nation.city_turns += city.fell.unwrap_or(view.turn.saturating_sub(1));
                nation.defences[number] = stock.defences;
                nation.nukes += stock.nukes;
            }
            nation.capital = seen.capital.map(|capital| capital.city.number.into());
            nation
        });
        Self {
            turn: view.turn,
            last_turn: view.variant.turn_limit,
            quiet: view.quiet_turns,
            nations: nations.collect(),
        }
    }

    /// If the end is in sight.
    pub fn turns_left(&self) -> Option<u32> {
        self.last_turn
            .map(|last| (last + 1).saturating_sub(self.turn))
            .filter(|&it| it <= END_IN_SIGHT)
    }

    pub fn rivals(&self, of: usize) -> impl Iterator<Item = usize> {
        (0..self.nations.len()).filter(move |&it| it != of && self.nations[it].cities > 0)
    }

    /// How many builds a city each nation has made and not fired, judging by the craters. With two
    /// nations the craters tell exactly what each has fired.
    pub fn kept_a_city(&self) -> [f32; MOST] {
        let all: u32 = self.nations.iter().map(|nation| nation.city_turns).sum();
        let rate = |victim: &Nation| {
            victim.hits.iter().sum::<u32>() as f32 / (all - victim.city_turns).max(1) as f32
        };
        let rates: f32 = self.nations.iter().map(rate).sum();
        let mut kept = [0.0; MOST];
        for (kept, nation) in kept.iter_mut().zip(&self.nations) {
            let built = 1.0 + 0.8 / nation.cities.max(4) as f32;
            *kept = (built - (rates - rate(nation))).max(0.0) * (self.turn - 1) as f32;
        }
        kept
    }

    /// Fills in the rivals' secrets with a guess that fits the craters.
    pub fn imagined(&self, seat: SeatId, dice: &mut Dice) -> Self {
        let (mut world, kept) = (self.clone(), self.kept_a_city());
        let duel = self.rivals(seat.index()).count() == 1;
        // In a crowd nobody knows who fired what, and hoarders make the rest look better stocked.
        let share = if duel { 1.0 } else { dice.random_range(0.6..1.0) };
        for rival in self.rivals(seat.index()) {
            let nation = &mut world.nations[rival];
            let kept = kept[rival] * share * dice.random_range(0.9..1.1);
            // A city that fell to few nukes shows that little went on defence.
            let ruins = (0..MOST).filter(|&city| !nation.stands[city] && nation.hits[city] > 0);
            let thin = ruins.filter(|&city| nation.hits[city] == 1).count() as f32;
            let hoarded =
                (cube(dice.random()) * (if duel { 0.6 } else { 0.1 } + 0.1 * thin)).min(1.0);
            nation.nukes = (kept * hoarded * nation.cities as f32) as u32;
            for city in 0..MOST {
                let placed = kept * (1.0 - hoarded) + dice.random::<f32>();
                nation.defences[city] = (placed - nation.worn(city)) as u32;
            }
            if nation.capital.is_none() {
                let mut cities = (0..MOST).filter(|&it| nation.stands[it] || nation.hits[it] > 0);
                let capital = cities.by_ref().choose(dice);
                nation.capital = capital.filter(|&city| nation.stands[city]);
            }
        }
        world
    }

    pub fn is_over(&self) -> bool {
        self.last_turn.is_some_and(|last| self.turn > last)
            || self.nations.iter().filter(|nation| nation.cities > 0).count() < 2
    }

    /// One turn for each nation.
    pub fn resolve(&mut self, turns: &[Turn]) {
        for (nation, turn) in self.nations.iter_mut().zip(turns) {
            nation.city_turns += nation.cities;
            nation.nukes += turn.nukes;
            nation.nukes -= turn.salvos.iter().map(|salvo| salvo.nukes).sum::<u32>();
            nation.defences.iter_mut().zip(turn.defences).for_each(|(has, new)| *has += new);
        }
        self.quiet += 1;
        for &Salvo { nation, city, nukes } in turns.iter().flat_map(|turn| &turn.salvos) {
            let nation = &mut self.nations[nation];
            nation.hits[city] += nukes;
            if nation.stands[city] && nukes > nation.defences[city] {
                nation.stands[city] = false;
                nation.cities -= 1;
                self.quiet = 0;
                nation.capital.take_if(|capital| *capital == city);
            }
            nation.defences[city] = nation.defences[city].saturating_sub(nukes);
        }
        self.turn += 1;
    }

    /// A nation's chance of winning from here, roughly.
    pub fn prospects(&self, of: usize) -> f32 {
        if self.is_over() {
            let best = self.rivals(of).map(|rival| self.nations[rival].cities).max().unwrap_or(0);
            return match self.nations[of].cities {
                0 if best == 0 => 0.35,
                own if own > best => 1.0,
                own if own == best => 0.1,
                own => 0.03 * own as f32 / best as f32,
            };
        }
        let ahead = self.last_turn.map_or(6, |last| (last + 1 - self.turn).min(6));
        let might = |nation: &Nation| {
            let defences: u32 = nation.standing().map(|city| nation.defences[city]).sum();
            let might = nation.builds() * (2 + ahead) + defences + nation.nukes;
            if nation.cities == 0 { 0.0 } else { cube(might as f32) }
        };
        might(&self.nations[of]) / self.nations.iter().map(might).sum::<f32>()
    }
}

fn cube(number: f32) -> f32 {
    number * number * number
}
