//! A way to play a turn. `easy` follows one, and `hard` chooses among many.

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
    /// Nukes are hoarded until this turn.
    pub hold_until: u32,
    /// The lead in cities to play for in the last turn.
    pub margin: Option<u32>,
}

/// What a nation thinks of each other one. Zero is neutral, and higher is hit first.
pub(super) type Stance = [Option<u32>; MOST];

pub(super) const NEUTRAL: Stance = [Some(0); MOST];

/// Ten quiet turns are a draw. After so many, a nation saves up nukes for one sure salvo.
const RESTLESS: u32 = 2;
/// After so many, it fires that salvo.
const DESPERATE: u32 = 3;
/// Quiet turns that do not count: the first, which go on cover, or any with the end in sight.
const GRACE: u32 = 5;

impl Doctrine {
    /// A nuke hurts one rival and a defence foils them all, so in a crowd the cities are covered
    /// first. The mix varies from turn to turn, so that no salvo is sure to be enough.
    pub fn sound(world: &World, seat: usize, dice: &mut Dice) -> Self {
        let (attack, forts) = match world.rivals(seat).count() {
            1 => (dice.random_range(0.55..0.9), dice.random_range(3..=MOST)),
            2 => (dice.random_range(0.3..0.6), MOST),
            _ => {
                let own = &world.nations[seat];
                // As the turns run out, only a sole leader has anything to gain from safety.
                let leads = world.rivals(seat).all(|it| world.nations[it].cities < own.cities);
                let last = world.last_turn.filter(|_| !leads);
                let late = last.map_or(0, |last| (world.turn + 10).saturating_sub(last));
                let cover = dice.random_range(6.0..8.0) - 0.6 * late as f32;
                let lack = |city: usize| (cover - own.defences[city] as f32).max(0.0);
                let lacking: f32 = own.standing().map(lack).sum();
                ((1.0 - lacking / own.builds() as f32).max(0.0), MOST)
            }
        };
        Self { attack, caution: dice.random_range(0.45..0.85), forts, hold_until: 0, margin: None }
    }

    /// Reads only that nation's own secrets. It never fires at one whose stance is `None`.
    pub fn play(self, world: &World, seat: usize, stance: &Stance, dice: &mut Dice) -> Turn {
        let nation = &world.nations[seat];
        let builds = nation.builds();
        let quiet = match world.turns_left() {
            Some(_) => world.quiet.saturating_sub(GRACE),
            None => world.quiet.min(world.turn.saturating_sub(GRACE)),
        };
        let attack = if quiet >= RESTLESS { 1.0 } else { self.attack };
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
        let arsenal = nation.nukes + nukes;
        let is_last = world.last_turn == Some(world.turn);
        if quiet >= DESPERATE && !is_last {
            turn.salvos.extend(break_the_quiet(world, seat, stance, arsenal));
        } else if world.turn >= self.hold_until && arsenal > 0 && (quiet < RESTLESS || is_last) {
            turn.salvos = self.aim(world, seat, stance, arsenal, dice);
        }
        turn
    }

    /// Whole salvos at whoever would then be in the lead. What is left over is kept, unless there
    /// is nothing to keep it for.
    fn aim(
        self,
        world: &World,
        seat: usize,
        stance: &Stance,
        mut nukes: u32,
        dice: &mut Dice,
    ) -> Vec<Salvo> {
        let kept = world.kept_a_city();
        let mut left: Vec<_> = world
            .rivals(seat)
            .filter_map(|rival| Some((rival, world.nations[rival], stance[rival]?)))
            .collect();
        left.shuffle(dice);
        let mut salvos: Vec<Salvo> = Vec::new();
        let mut short = None;
        // In the last turn only a lead matters, so all goes on the cities that stand in its way.
        let last = world.last_turn == Some(world.turn);
        let spared =
            self.margin.filter(|_| last).map(|it| world.nations[seat].cities.saturating_sub(it));
        while let Some((rival, nation, _)) = left
            .iter_mut()
            .filter(|(_, nation, _)| nation.cities > spared.unwrap_or(0))
            .max_by_key(|(rival, nation, anger)| {
                (nation.cities + anger, (nation.worn(0) - kept[*rival]).floor() as i32)
            })
        {
            let first = dice.random_range(0..MOST);
            let cities = (first..first + MOST).map(|it| it % MOST).filter(|&it| nation.stands[it]);
            let Some(city) = cities.max_by_key(|&city| nation.hits[city]) else { break };
            let could_have = (kept[*rival] + 1.0 - world.nations[*rival].worn(city)).max(1.0);
            let needed = 1 + (self.caution * could_have + 0.25) as u32;
            let needed = if spared.is_some() { 1 } else { needed };
            if needed > nukes {
                short = Some(Salvo { nation: *rival, city, nukes });
                break;
            }
            salvos.push(Salvo { nation: *rival, city, nukes: needed });
            (nukes, nation.stands[city], nation.cities) =
                (nukes - needed, false, nation.cities - 1);
        }
        if short.is_none() || last {
            let count = salvos.len();
            match short.filter(|_| count == 0) {
                Some(salvo) => salvos.push(salvo),
                None if count > 0 => {
                    (0..nukes as usize).for_each(|it| salvos[it % count].nukes += 1)
                }
                None => {}
            }
        }
        salvos
    }
}

/// A salvo at the leader's most battered city. Others who reason so pick the same one.
fn break_the_quiet(world: &World, seat: usize, stance: &Stance, nukes: u32) -> Option<Salvo> {
    let rivals = world.rivals(seat).filter(|&it| stance[it].is_some());
    let nation =
        rivals.max_by_key(|&it| (world.nations[it].cities, (it + world.turn as usize) % MOST))?;
    let target = &world.nations[nation];
    let city = target.standing().max_by_key(|&city| target.hits[city])?;
    let enough = 2 + (world.kept_a_city()[nation] - target.worn(city)).max(0.0) as u32;
    (nukes > 0).then_some(Salvo { nation, city, nukes: nukes.min(enough) })
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::world::Nation;
    use super::*;

    #[test]
    fn near_the_limit_a_sole_leader_covers_its_cities_and_anyone_else_attacks() {
        let nation = |cities: u32| Nation {
            cities,
            stands: std::array::from_fn(|city| city < cities as usize),
            defences: [4; MOST],
            ..Nation::default()
        };
        let attack = |turn, own| {
            let nations = [own, 3, 3, 2].map(nation).to_vec();
            let world = World { turn, last_turn: Some(20), quiet: 0, nations };
            Doctrine::sound(&world, 0, &mut Dice::seed_from_u64(1)).attack
        };
        assert_eq!([attack(18, 4), attack(18, 3), attack(18, 2)], [0.0, 1.0, 1.0]);
        assert_eq!(attack(5, 3), 0.0);
    }
}
