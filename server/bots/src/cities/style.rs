//! A way to play a whole game, which gives each turn its doctrine.

use rand::Rng;

use super::doctrine::Doctrine;
use super::world::{MOST, World};
use crate::Dice;

#[derive(Debug, Clone, Copy)]
pub(super) struct Style {
    /// The defences that it wants in each fort.
    pub cover: f32,
    /// How many fewer it wants with each of the last ten turns, unless it is the sole leader.
    pub abandon: f32,
    /// Its doctrine, with the least share of builds that are nukes.
    pub doctrine: Doctrine,
}

impl Style {
    /// `easy`: covers every city a little, and fires the rest of its builds at whoever leads.
    pub const SOUND: Self = Self { cover: 2.5, abandon: 0.3, doctrine: Doctrine::PLAIN };

    /// `hard`: one fort that a sweep will not take, a reserve to answer with, and an eye on hoards.
    pub const SHREWD: Self = Self {
        cover: 14.0,
        abandon: 0.3,
        doctrine: Doctrine {
            attack: 0.3,
            caution: 0.3,
            forts: 1,
            reserve: 30,
            wariness: 0.4,
            margin: Some(1),
        },
    };

    /// The mix varies from turn to turn, so that no salvo is sure to be enough.
    pub fn doctrine(self, world: &World, seat: usize, dice: &mut Dice) -> Doctrine {
        let (own, usual) = (&world.nations[seat], self.doctrine);
        let caution = usual.caution + dice.random_range(-0.2..0.2);
        if world.rivals(seat).count() == 1 {
            let (attack, forts) = (dice.random_range(0.55..0.9), dice.random_range(3..=MOST));
            return Doctrine { attack, caution, forts, reserve: 0, ..usual };
        }
        let leads = world.rivals(seat).all(|it| world.nations[it].cities < own.cities);
        let last = world.last_turn.filter(|_| !leads);
        let late = last.map_or(0, |last| (world.turn + 10).saturating_sub(last));
        let cover = self.cover + dice.random_range(-1.0..1.0) - self.abandon * late as f32;
        let lack = |city: usize| (cover - own.defences[city] as f32).max(0.0);
        let mut lacks: Vec<f32> = own.standing().map(lack).collect();
        lacks.sort_by(f32::total_cmp);
        let lacking: f32 = lacks.iter().take(usual.forts).sum();
        let attack = (1.0 - lacking / own.builds() as f32).max(usual.attack);
        Doctrine { attack, caution, ..usual }
    }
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
            ..Nation::default()
        };
        let attack = |turn, own| {
            let nations = [own, 3, 3, 2].map(nation).to_vec();
            let world = World { turn, last_turn: Some(20), quiet: 0, nations };
            Style::SOUND.doctrine(&world, 0, &mut Dice::seed_from_u64(1)).attack
        };
        assert_eq!([attack(20, 4), attack(5, 3)], [0.0, 0.0]);
        assert!(attack(20, 3) >= 0.5 && attack(20, 2) >= 0.5);
    }
}
