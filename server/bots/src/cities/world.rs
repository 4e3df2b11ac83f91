//! Cities in a form small enough to play out thousands of times, and guesses at what is hidden.

use brink_protocol::games::cities::CitiesView;
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::doctrine::{Doctrine, NEUTRAL, Stance};
use crate::Dice;

/// The most cities that a nation has, and the most nations.
pub(super) const MOST: usize = 10;
/// A game that ends within this many turns is played for its last turn.
const END_IN_SIGHT: u32 = 8;
/// The share of the spare hits on a ruin that are taken to have met a defence.
const ABSORBED: f32 = 0.6;
/// The share of turns in which a nation is taken to have had its capital.
const CAPITAL: f32 = 0.6;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Nation {
    pub stands: [bool; MOST],
    pub cities: u32,
    pub hits: [u32; MOST],
    /// Its standing cities, added up over the turns played.
    pub city_turns: u32,
    /// The nukes that it has fired.
    pub fired: u32,
    /// The rest is secret, and only a guess for a rival.
    pub defences: [u32; MOST],
    pub nukes: u32,
    pub capital: Option<usize>,
}

impl Nation {
    pub fn standing(&self) -> impl Iterator<Item = usize> {
        (0..MOST).filter(|&city| self.stands[city])
    }

    fn craters(&self) -> u32 {
        self.hits.iter().sum()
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
    /// With no stock for any rival. `fired` is by seat, as far as the bot remembers.
    pub fn known(view: &CitiesView, fired: &[u32]) -> Self {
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
        let mut nations: Vec<Nation> = nations.collect();
        let is_whole =
            fired.iter().sum::<u32>() == nations.iter().map(Nation::craters).sum::<u32>();
        let fired = if is_whole { fired.to_vec() } else { fired_by_craters(&nations) };
        nations.iter_mut().zip(fired).for_each(|(nation, fired)| nation.fired = fired);
        Self {
            turn: view.turn,
            last_turn: view.variant.turn_limit,
            quiet: view.quiet_turns,
            nations,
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

    /// The nukes and defences that a nation has, as anyone can work out: what it has built, less
    /// what it has fired and what has hit it.
    pub fn stock(&self, of: usize) -> f32 {
        let nation = &self.nations[of];
        let absorbed = |city: usize| match nation.hits[city] as f32 {
            hits if nation.stands[city] => hits,
            hits => ABSORBED * (hits - 1.0).max(0.0),
        };
        let built = nation.city_turns as f32 + CAPITAL * (self.turn - 1) as f32;
        (built - nation.fired as f32 - (0..MOST).map(absorbed).sum::<f32>()).max(0.0)
    }

    /// The mean stock of a nation's rivals.
    pub fn usual_stock(&self, of: usize) -> f32 {
        self.rivals(of).map(|it| self.stock(it)).sum::<f32>()
            / self.rivals(of).count().max(1) as f32
    }

    /// Fills in a rival's secrets. Up to `cover` of its stock defends so many forts, and the rest
    /// is nukes.
    pub fn imagine(&mut self, rival: usize, forts: usize, cover: f32, dice: &mut Dice) {
        let stock = self.stock(rival) * dice.random_range(0.9..1.1);
        let (nation, cover) = (&mut self.nations[rival], cover.min(stock));
        nation.nukes = (stock - cover) as u32;
        let mut cities: Vec<usize> = nation.standing().collect();
        cities.shuffle(dice);
        // A city that has survived a hit was defended.
        cities.sort_by_key(|&city| nation.hits[city] == 0);
        cities.truncate(forts);
        for &city in &cities {
            nation.defences[city] = (cover / cities.len() as f32 + dice.random::<f32>()) as u32;
        }
        if nation.capital.is_none() {
            let is_likely = |&city: &usize| nation.stands[city] || nation.hits[city] > 0;
            let capital = (0..MOST).filter(is_likely).choose(dice);
            nation.capital = capital.filter(|&city| nation.stands[city]);
        }
    }

    /// Plays up to so many turns, and gives the prospects of the nation whose stance this is.
    pub fn play_out(
        &mut self,
        me: usize,
        stance: &Stance,
        turns: u32,
        dice: &mut Dice,
        doctrine: impl Fn(&World, usize, &mut Dice) -> Doctrine,
    ) -> f32 {
        for _ in 0..turns {
            let mut play = |seat: usize, stance: &Stance| match self.nations[seat].cities {
                0 => Turn::default(),
                _ => doctrine(self, seat, dice).play(self, seat, stance, dice),
            };
            // The bot goes last, so that its choice does not shift the others' luck.
            let others = (0..self.nations.len()).filter(|&seat| seat != me);
            let mut turns: Vec<Turn> = others.map(|seat| play(seat, &NEUTRAL)).collect();
            turns.insert(me, play(me, stance));
            self.resolve(&turns);
            if self.is_over() || self.nations[me].cities == 0 {
                break;
            }
        }
        self.prospects(me)
    }

    pub fn is_over(&self) -> bool {
        self.last_turn.is_some_and(|last| self.turn > last)
            || self.nations.iter().filter(|nation| nation.cities > 0).count() < 2
    }

    /// One turn for each nation.
    pub fn resolve(&mut self, turns: &[Turn]) {
        for (nation, turn) in self.nations.iter_mut().zip(turns) {
            nation.city_turns += nation.cities;
            let fired: u32 = turn.salvos.iter().map(|salvo| salvo.nukes).sum();
            nation.nukes = nation.nukes + turn.nukes - fired;
            nation.fired += fired;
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
                0 if best == 0 => 0.1,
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

/// What each nation has fired, if all have fired alike. With two nations that is exact.
fn fired_by_craters(nations: &[Nation]) -> Vec<u32> {
    let all: u32 = nations.iter().map(|nation| nation.city_turns).sum();
    let rate = |victim: &Nation| victim.craters() as f32 / (all - victim.city_turns).max(1) as f32;
    let rates: f32 = nations.iter().map(rate).sum();
    nations.iter().map(|it| ((rates - rate(it)) * it.city_turns as f32 + 0.5) as u32).collect()
}

pub(super) fn cube(number: f32) -> f32 {
    number * number * number
}
