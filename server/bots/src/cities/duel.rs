//! Against one rival: both sides learn by regret matching which doctrine to play for a turn.

use rand::{Rng, SeedableRng};

use super::doctrine::{Doctrine, Stance};
use super::style::Style;
use super::world::{MOST, World, cube};
use crate::Dice;
use crate::regret::Regrets;

/// The budget of work: guesses at the rival, and the turns that each is played out for.
const ROUNDS: usize = 48;
const DEPTH: u32 = 3;
/// A nation with so few builds plays only to win.
const SMALL: u32 = 3;

pub(super) fn best(
    world: &World,
    [me, rival]: [usize; 2],
    stance: &Stance,
    dice: &mut Dice,
) -> Doctrine {
    let mut doctrines = doctrines();
    // Two small nations that dig in can never dig each other out, and the trials are too short to see it.
    if world.turns_left().is_none() && world.nations[me].builds() <= SMALL {
        doctrines.retain(|it| it.attack >= 1.0);
    }
    let (mut mine, mut theirs) = (Regrets::new(doctrines.len()), Regrets::new(doctrines.len()));
    for _ in 0..ROUNDS {
        let (mut guess, hoarded) = (world.clone(), 0.6 * cube(dice.random()));
        guess.imagine(rival, MOST, world.stock(rival) * (1.0 - hoarded), dice);
        let seed = dice.random();
        // Each guess has the same luck for every doctrine that is tried on it.
        let trial = |own: Doctrine, reply: Option<Doctrine>| {
            let (mut world, dice) = (guess.clone(), &mut Dice::seed_from_u64(seed));
            world.play_out(me, stance, DEPTH, dice, |world, seat, dice| {
                let chosen = if seat == me { Some(own) } else { reply };
                let chosen = chosen.filter(|_| world.turn == guess.turn);
                chosen.unwrap_or_else(|| Style::SOUND.doctrine(world, seat, dice))
            })
        };
        // The rival may be as shrewd as this bot, or merely sound.
        let reply = dice.random_bool(0.6).then(|| doctrines[theirs.sample(dice)]);
        let own = doctrines[mine.sample(dice)];
        mine.update(&doctrines.iter().map(|&own| trial(own, reply)).collect::<Vec<_>>());
        theirs.update(&doctrines.iter().map(|&reply| -trial(own, Some(reply))).collect::<Vec<_>>());
    }
    doctrines[mine.choose(dice)]
}

fn doctrines() -> Vec<Doctrine> {
    let mixes = [
        (0.0, MOST),
        (0.3, MOST),
        (0.55, MOST),
        (0.55, 3),
        (0.8, MOST),
        (0.8, 1),
        (0.91, 1),
        (1.0, 1),
    ];
    let with_each_caution = |(attack, forts)| {
        [0.0, 0.5, 0.8, 1.3].map(|caution| Doctrine { attack, caution, forts, ..Doctrine::PLAIN })
    };
    mixes.into_iter().flat_map(with_each_caution).collect()
}
