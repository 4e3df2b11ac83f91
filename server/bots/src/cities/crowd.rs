//! Against several rivals: plays each style out to the end, and drops the worst as it goes.

use rand::{Rng, SeedableRng};

use super::doctrine::{Doctrine, Stance};
use super::style::Style;
use super::world::{MOST, World};
use crate::{Dice, Level};

/// The budget of work: the games that are played out in each round, and the most turns of each.
const HARD_GAMES: usize = 16;
const EXPERT_GAMES: usize = 120;
const DEPTH: u32 = 30;
/// `hard`'s few games are noisy, so a hoard must win this many more to be preferred.
const DOUBT: f32 = 1.5;
/// A rival with more stock than this for each city is taken to have dug in, or to be hoarding.
const DUG_IN: f32 = 5.0;
/// Until this turn it is too early to tell a rival's style from its stock.
const TELLING: u32 = 8;

pub(super) fn best(
    level: Level,
    world: &World,
    me: usize,
    stance: &Stance,
    dice: &mut Dice,
) -> Style {
    let (mut field, games) = match level {
        Level::Expert => (repertoire().map(|style| (0.0, style)).collect(), EXPERT_GAMES),
        _ => (vec![(DOUBT, Style::SHREWD), (0.0, hoarder())], HARD_GAMES),
    };
    while field.len() > 1 {
        for _ in 0..games.div_ceil(field.len()) {
            // Each guess has the same luck for every style that is tried on it.
            let ((guess, mut styles), seed) = (guess(world, me, dice), dice.random());
            for (wins, style) in &mut field {
                styles[me] = *style;
                let dice = &mut Dice::seed_from_u64(seed);
                *wins += guess.clone().play_out(me, stance, DEPTH, dice, |world, seat, dice| {
                    styles[seat].doctrine(world, seat, dice)
                });
            }
        }
        field.sort_by(|a, b| b.0.total_cmp(&a.0));
        field.truncate(field.len().div_ceil(3));
    }
    field[0].1
}

/// Each rival's style, judged by how much it has kept, and a stock that fits.
fn guess(world: &World, me: usize, dice: &mut Dice) -> (World, [Style; MOST]) {
    let (mut guess, mut styles) = (world.clone(), [Style::SHREWD; MOST]);
    for rival in world.rivals(me) {
        let cities = world.nations[rival].cities;
        let sound = match world.stock(rival) > DUG_IN * cities as f32 + 2.0 {
            true => 0.1,
            false if world.turn < TELLING => 0.3,
            false => 0.7,
        };
        if dice.random_bool(sound) {
            styles[rival] = Style::SOUND;
        }
        let forts = styles[rival].doctrine.forts.min(cities as usize);
        let cover = styles[rival].cover * forts as f32 * dice.random_range(0.6..1.1);
        guess.imagine(rival, forts, cover, dice);
    }
    (guess, styles)
}

/// Guards little, falls behind, and keeps everything for one sweep.
fn hoarder() -> Style {
    let doctrine = Doctrine { reserve: u32::MAX, caution: 1.0, ..Style::SHREWD.doctrine };
    Style { cover: 4.0, doctrine, ..Style::SHREWD }
}

/// Each way to defend, with each way to attack.
fn repertoire() -> impl Iterator<Item = Style> {
    let defences = [(3.0, MOST), (9.0, 3), (14.0, 2), (4.0, 1), (14.0, 1), (30.0, 1)];
    let attacks = [(0, 0.3), (0, 1.0), (12, 0.5), (u32::MAX, 0.5), (u32::MAX, 1.0)];
    defences.into_iter().flat_map(move |(cover, forts)| {
        attacks.map(|(reserve, caution)| Style {
            cover,
            abandon: 0.0,
            doctrine: Doctrine {
                attack: 0.0,
                caution,
                forts,
                reserve,
                wariness: 0.15,
                margin: Some(1),
            },
        })
    })
}
