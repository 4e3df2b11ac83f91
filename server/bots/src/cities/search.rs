//! `hard`: plays each doctrine out against guesses at the rivals, and mixes the best by regret.

use brink_protocol::SeatId;
use rand::{Rng, SeedableRng};

use super::doctrine::{Doctrine, NEUTRAL, Stance};
use super::world::{MOST, Turn, World};
use crate::Dice;
use crate::regret::Regrets;

/// The budget of work: guesses at the rivals, and the turns that each is played out for.
const DUEL_ROUNDS: usize = 48;
const DUEL_DEPTH: u32 = 3;
const CROWD_ROUNDS: usize = 12;
const CROWD_DEPTH: u32 = 5;
/// A nation with so few builds plays only to win.
const SMALL: u32 = 3;
/// Twelve trials are noisy, so a doctrine must win this many more to be preferred to the hoard.
const DOUBT: f32 = 2.5;

pub(super) fn best(world: &World, seat: SeatId, stance: &Stance, dice: &mut Dice) -> Doctrine {
    let me = seat.index();
    let duellist = world.rivals(me).next().filter(|_| world.rivals(me).count() == 1);
    let mut doctrines = if duellist.is_some() { for_a_duel() } else { for_a_crowd(world) };
    // Two small nations that dig in can never dig each other out, and the trials are too short to see it.
    if world.turns_left().is_none() && world.nations[me].builds() <= SMALL {
        doctrines.retain(|it| it.attack >= 1.0);
    }
    let (mut mine, mut theirs) = (Regrets::new(doctrines.len()), Regrets::new(doctrines.len()));
    let mut totals = vec![0.0; doctrines.len()];
    for _ in 0..if duellist.is_some() { DUEL_ROUNDS } else { CROWD_ROUNDS } {
        let trial = Trial { world: world.imagined(seat, dice), me, stance, seed: dice.random() };
        // A lone rival may be as shrewd as this bot, or merely sound.
        let reply = duellist.filter(|_| dice.random_bool(0.6));
        let reply = reply.map(|rival| (rival, doctrines[theirs.sample(dice)]));
        let earnings: Vec<f32> = doctrines.iter().map(|&own| trial.play(own, reply)).collect();
        totals.iter_mut().zip(&earnings).for_each(|(total, earned)| *total += earned);
        if let Some(rival) = duellist {
            let own = doctrines[mine.sample(dice)];
            let losses = doctrines.iter().map(|&reply| -trial.play(own, Some((rival, reply))));
            theirs.update(&losses.collect::<Vec<_>>());
            mine.update(&earnings);
        }
    }
    totals[0] += world.turns_left().map_or(0.0, |_| DOUBT);
    let surest = (0..totals.len()).max_by(|&a, &b| f32::total_cmp(&totals[a], &totals[b]));
    doctrines[if duellist.is_some() { mine.choose(dice) } else { surest.unwrap_or(0) }]
}

fn for_a_duel() -> Vec<Doctrine> {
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
        [0.0, 0.5, 0.8, 1.3].map(|caution| Doctrine {
            attack,
            caution,
            forts,
            hold_until: 0,
            margin: None,
        })
    };
    mixes.into_iter().flat_map(with_each_caution).collect()
}

/// The leader draws everyone's fire. So with the end in sight it can pay to guard little, fall
/// behind, and keep a hoard for the last turn; that doctrine comes first.
fn for_a_crowd(world: &World) -> Vec<Doctrine> {
    let firing = |(attack, forts, caution)| Doctrine {
        attack,
        caution,
        forts,
        hold_until: 0,
        margin: Some(1),
    };
    let Some(hold_until) = world.turns_left().and(world.last_turn) else {
        let mixes = [(0.45, MOST), (0.45, 3), (0.7, MOST), (0.7, 2), (1.0, MOST)];
        let with_each_caution = |(attack, forts)| [0.5, 0.9].map(|it| firing((attack, forts, it)));
        return mixes.into_iter().flat_map(with_each_caution).collect();
    };
    let hoards = [(1.0, 1, 1), (0.75, 1, 1), (0.5, 3, 1), (0.0, MOST, 1), (1.0, 1, 2)];
    let hoards = hoards.map(|(attack, forts, margin)| Doctrine {
        hold_until,
        margin: Some(margin),
        ..firing((attack, forts, 0.9))
    });
    hoards.into_iter().chain([firing((0.4, MOST, 0.7))]).collect()
}

/// One guess at the hidden stock, with the same luck for every doctrine tried on it.
struct Trial<'a> {
    world: World,
    me: usize,
    stance: &'a Stance,
    seed: u64,
}

impl Trial<'_> {
    /// In a duel a doctrine is for one turn. In a crowd it takes several to show its worth.
    fn play(&self, own: Doctrine, reply: Option<(usize, Doctrine)>) -> f32 {
        let mut world = self.world.clone();
        let duel = world.rivals(self.me).count() == 1;
        let mut dice = Dice::seed_from_u64(self.seed);
        for ahead in 0..if duel { DUEL_DEPTH } else { world.turns_left().unwrap_or(CROWD_DEPTH) } {
            let mut play = |seat: usize| {
                if world.nations[seat].cities == 0 {
                    return Turn::default();
                }
                let doctrine = match reply {
                    _ if seat == self.me && (ahead == 0 || !duel) => own,
                    Some((rival, reply)) if seat == rival && ahead == 0 => reply,
                    _ => Doctrine::sound(&world, seat, &mut dice),
                };
                let stance = if seat == self.me { self.stance } else { &NEUTRAL };
                doctrine.play(&world, seat, stance, &mut dice)
            };
            // The bot goes last, so that its choice does not shift the others' luck.
            let seats = 0..world.nations.len();
            let mut turns: Vec<Turn> =
                seats.filter(|&seat| seat != self.me).map(&mut play).collect();
            turns.insert(self.me, play(self.me));
            world.resolve(&turns);
            if world.is_over() {
                break;
            }
        }
        world.prospects(self.me)
    }
}
