//! A way to play one turn: what to build, and where to fire.

use rand::Rng;
use rand::seq::SliceRandom;

use super::world::{MOST, Salvo, Turn, World};
use crate::Dice;

#[derive(Debug, Clone, Copy)]
pub(super) struct Doctrine {
    /// The share of builds that are nukes.
    pub attack: f32,
    /// How much of the defence that a city could have a salvo allows for.
    pub caution: f32,
    /// How many cities share the new defences.
    pub forts: usize,
    /// The nukes that it keeps back for the last turn, or for a sweep of every rival city.
    pub reserve: u32,
    /// How many cities each nuke or defence in a rival's hoard counts for, in choosing a target.
    pub wariness: f32,
    /// The lead in cities to play for in the last turn.
    pub margin: Option<u32>,
}

/// What a nation thinks of each other one. Zero is neutral, and higher is hit first.
pub(super) type Stance = [Option<u32>; MOST];

pub(super) const NEUTRAL: Stance = [Some(0); MOST];

/// Ten quiet turns are a draw. After so many, a nation saves up nukes for one sure salvo.
const RESTLESS: u32 = 2;
/// After so many, it fires that salvo at once.
const DESPERATE: u32 = 8;
/// Quiet turns that do not count: the first, which go on cover.
const GRACE: u32 = 5;
/// A stock of more than this many times the usual is a hoard.
const HOARD: f32 = 1.2;
/// The chance of firing what there is, when that is short of a whole salvo.
const PROBES: f64 = 0.2;

impl Doctrine {
    /// It keeps nothing back, and minds only who has most cities.
    pub const PLAIN: Self =
        Self { attack: 0.0, caution: 0.65, forts: MOST, reserve: 0, wariness: 0.0, margin: None };

    /// Reads only that nation's own secrets. It never fires at one whose stance is `None`.
    pub fn play(self, world: &World, seat: usize, stance: &Stance, dice: &mut Dice) -> Turn {
        let quiet = world.quiet.min(world.turn.saturating_sub(GRACE));
        let is_restless = quiet >= RESTLESS;
        let mut turn = self.build(world, seat, if is_restless { 1.0 } else { self.attack }, dice);
        let arsenal = world.nations[seat].nukes + turn.nukes;
        let is_last = world.last_turn == Some(world.turn);
        let sweeps = || self.reserve > 0 && arsenal >= self.price_of_a_sweep(world, seat);
        turn.salvos = if let Some(margin) = self.margin.filter(|_| is_last) {
            let spared = world.nations[seat].cities.saturating_sub(margin);
            self.level(world, seat, stance, arsenal, spared, dice)
        } else if sweeps() {
            self.level(world, seat, stance, arsenal, 0, dice)
        } else if is_restless && !is_last {
            // Two nations that always fired in the same turn would fall together.
            let fires = quiet > RESTLESS && (quiet >= DESPERATE || dice.random_bool(0.5));
            Vec::from_iter(break_the_quiet(world, seat, stance, arsenal).filter(|_| fires))
        } else {
            self.aim(world, seat, stance, arsenal.saturating_sub(self.reserve), dice)
        };
        turn
    }

    fn build(self, world: &World, seat: usize, attack: f32, dice: &mut Dice) -> Turn {
        let (nation, builds) = (&world.nations[seat], world.nations[seat].builds());
        let nukes = ((builds as f32 * attack + dice.random::<f32>()) as u32).min(builds);
        let mut turn = Turn { nukes, ..Turn::default() };
        let mut forts: Vec<usize> = nation.standing().collect();
        forts.shuffle(dice);
        if self.forts < forts.len() {
            forts.sort_by_key(|&city| std::cmp::Reverse(nation.defences[city]));
            forts.truncate(self.forts);
        }
        for _ in nukes..builds {
            let cover = |&&city: &&usize| {
                let defences = nation.defences[city] + turn.defences[city];
                defences * 4 + if nation.capital == Some(city) { 0 } else { 7 }
            };
            if let Some(&weakest) = forts.iter().min_by_key(cover) {
                turn.defences[weakest] += 1;
            }
        }
        turn
    }

    /// The nukes that it sends at one city.
    fn salvo(self, world: &World, nation: usize, city: usize) -> Salvo {
        let could_have = world.stock(nation) / world.nations[nation].cities as f32 + 1.0;
        Salvo { nation, city, nukes: 1 + (self.caution * could_have.max(1.0) + 0.25) as u32 }
    }

    fn price_of_a_sweep(self, world: &World, seat: usize) -> u32 {
        let price = |rival: usize| -> u32 {
            world.nations[rival].standing().map(|city| self.salvo(world, rival, city).nukes).sum()
        };
        world.rivals(seat).map(price).sum()
    }

    /// Shares out all the nukes, so as to leave no rival with more than `spared` cities.
    fn level(
        self,
        world: &World,
        seat: usize,
        stance: &Stance,
        nukes: u32,
        spared: u32,
        dice: &mut Dice,
    ) -> Vec<Salvo> {
        let mut salvos = Vec::new();
        for rival in world.rivals(seat).filter(|&rival| stance[rival].is_some()) {
            let doomed = targets(world, rival, dice).into_iter().skip(spared as usize);
            salvos.extend(doomed.map(|city| self.salvo(world, rival, city)));
        }
        salvos.shuffle(dice);
        let (mut nukes, mut wanted) = (nukes, salvos.iter().map(|it| it.nukes).sum::<u32>());
        for salvo in &mut salvos {
            let share = nukes * salvo.nukes / wanted;
            (nukes, wanted, salvo.nukes) = (nukes - share, wanted - salvo.nukes, share);
        }
        salvos.retain(|salvo| salvo.nukes > 0);
        salvos
    }

    /// Whole salvos at whoever would then be the greatest threat. What is left over is mostly kept.
    fn aim(
        self,
        world: &World,
        seat: usize,
        stance: &Stance,
        mut nukes: u32,
        dice: &mut Dice,
    ) -> Vec<Salvo> {
        if nukes == 0 {
            return Vec::new();
        }
        let usual = world.usual_stock(seat);
        let mut wanted: Vec<(f32, Salvo)> = Vec::new();
        for (rival, anger) in world.rivals(seat).filter_map(|it| Some((it, stance[it]?))) {
            let hoard = (world.stock(rival) - HOARD * usual).max(0.0);
            let threat = anger as f32 + self.wariness * hoard + dice.random_range(0.0..0.9);
            let cities = (0u8..).zip(targets(world, rival, dice));
            wanted.extend(
                cities.map(|(nth, city)| (threat + f32::from(nth), self.salvo(world, rival, city))),
            );
        }
        wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut salvos: Vec<Salvo> = Vec::new();
        for (_, salvo) in wanted {
            if salvo.nukes > nukes {
                let is_last = world.last_turn == Some(world.turn);
                let probes = is_last || salvos.is_empty() && dice.random_bool(PROBES);
                salvos.extend((probes && nukes > 0).then_some(Salvo { nukes, ..salvo }));
                return salvos;
            }
            nukes -= salvo.nukes;
            salvos.push(salvo);
        }
        let count = salvos.len();
        (0..nukes as usize).filter(|_| count > 0).for_each(|it| salvos[it % count].nukes += 1);
        salvos
    }
}

/// A nation's standing cities, with the most battered last.
fn targets(world: &World, of: usize, dice: &mut Dice) -> Vec<usize> {
    let nation = &world.nations[of];
    let mut cities: Vec<usize> = nation.standing().collect();
    cities.shuffle(dice);
    cities.sort_by_key(|&city| nation.hits[city]);
    cities
}

/// A salvo at the leader's most battered city. Others who reason so pick the same one.
fn break_the_quiet(world: &World, seat: usize, stance: &Stance, nukes: u32) -> Option<Salvo> {
    let rivals = world.rivals(seat).filter(|&it| stance[it].is_some());
    let nation =
        rivals.max_by_key(|&it| (world.nations[it].cities, (it + world.turn as usize) % MOST))?;
    let target = &world.nations[nation];
    let city = target.standing().max_by_key(|&city| target.hits[city])?;
    let enough = 2 + world.stock(nation) as u32 / target.cities;
    (nukes > 0).then_some(Salvo { nation, city, nukes: nukes.min(enough) })
}
