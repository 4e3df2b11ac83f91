//! `hard` in two-player Cities, against `easy` and against fixed strategies.

use brink_bots::Level;
use brink_protocol::games::cities::{CitiesView, CityId};
use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::cities::{Cities, Order, Plan};
use brink_rules::{Rules, Seeds, Setup, StoredOrder};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Debug, Clone, Copy)]
enum Rival {
    Easy,
    /// Every build is a nuke, fired at once and spread evenly.
    AllOut,
    /// Every build is a nuke, and all are fired in every third turn.
    Hoarder,
    /// The same, but half its builds are defences.
    GuardedHoarder,
}

const RIVALS: [Rival; 4] = [Rival::Easy, Rival::AllOut, Rival::Hoarder, Rival::GuardedHoarder];

fn fixed(rival: Rival, view: &CitiesView, enemy: SeatId, dice: &mut ChaCha8Rng) -> Vec<String> {
    let builds = Plan::of(view, &[]).free;
    let count = if matches!(rival, Rival::GuardedHoarder) { builds / 2 } else { builds };
    let mut orders = Vec::from_iter((count > 0).then_some(Order::Build { store: None, count }));
    if matches!(rival, Rival::AllOut) || view.turn.is_multiple_of(3) {
        let mut targets: Vec<CityId> = view.standing(enemy).collect();
        targets.shuffle(dice);
        let (nukes, cities) = (count + Plan::stored(view, None), targets.len() as u32);
        for (rank, at) in (0..).zip(targets) {
            let count = nukes / cities + u32::from(rank < nukes % cities);
            orders.extend((count > 0).then_some(Order::Fire { at, from: None, count }));
        }
    }
    orders.iter().map(ToString::to_string).collect()
}

/// `hard`'s wins and losses.
fn duels(rival: Rival, seeds: std::ops::Range<u64>) -> (usize, usize) {
    let mut score = (0, 0);
    for seed in seeds {
        let (hard, other) = (SeatId(seed as u8 % 2), SeatId(1 - seed as u8 % 2));
        let options = Options::default().with("turn_limit", 20);
        let setup = Setup { options, players: 2, seeds: Seeds::from_number(seed) };
        let (mut position, mut dice) =
            (Cities.start(&setup).unwrap(), ChaCha8Rng::seed_from_u64(seed));
        while position.ending().is_none() {
            let views = [hard, other].map(|seat| position.view(Viewer::Seat(seat)));
            let ours = brink_bots::orders(Level::Hard, &views[0], dice.random()).unwrap();
            let theirs = match rival {
                Rival::Easy => brink_bots::orders(Level::Easy, &views[1], dice.random()).unwrap(),
                _ => fixed(rival, &views[1].open().unwrap(), hard, &mut dice),
            };
            assert_eq!(Cities.review(&views[1], &theirs).unwrap().standing, theirs);
            let sealed = [(hard, ours), (other, theirs)].into_iter().flat_map(|(seat, lines)| {
                lines.into_iter().map(move |text| StoredOrder { seat, text, received: 0 })
            });
            position = position.resolve(&sealed.collect::<Vec<_>>()).after;
        }
        let winners = &position.ending().unwrap().winners;
        score =
            (score.0 + usize::from(winners == &[hard]), score.1 + usize::from(winners == &[other]));
    }
    score
}

#[test]
fn hard_punishes_a_hoarder() {
    assert_eq!(duels(Rival::Hoarder, 0..2), (2, 0));
}

#[test]
#[ignore = "the figures in docs/bots.md; run it with --release"]
fn hard_wins_more_duels_than_it_loses() {
    for rival in RIVALS {
        let (won, lost) = duels(rival, 1_000_000..1_000_100);
        println!("{rival:?}: won {won} and lost {lost} of 100");
        assert!(won > lost);
    }
}
