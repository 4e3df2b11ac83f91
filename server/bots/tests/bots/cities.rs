//! Whole games of Cities.

use brink_bots::{Level, Outcome, Simulation};
use brink_protocol::EndingKind::{Draw, Limit, Nobody, Victory};
use brink_protocol::Options;
use brink_rules::cities::Cities;

/// Game `number` of a series that runs through every option and every size of table.
fn play(number: usize) -> Outcome {
    let options = Options::default()
        .with("storage", ["silos", "cities"][number & 1])
        .with("centres", ["capital", "industry"][number >> 1 & 1])
        .with("capitals", ["secret", "public"][number >> 2 & 1])
        .with("cities", ["auto", "10", "auto", "3", "auto"][number % 5]);
    let levels = [Level::Random, Level::Greedy, Level::Random, Level::Greedy];
    let games = Simulation::new(&Cities, &options, Some(2 + (number % 9) as u8), &levels).unwrap();
    games.play(1, number as u64).unwrap()
}

#[test]
fn two_hundred_games_hold_their_invariants() {
    let outcomes: Vec<Outcome> = (0..200).map(play).collect();
    let ended = |kind| outcomes.iter().filter(|outcome| outcome.end == kind).count();
    let ends = [Victory, Nobody, Draw, Limit].map(|kind| (kind, ended(kind)));
    println!("{ends:?} in {} turns", outcomes.iter().map(|outcome| outcome.phases).sum::<u32>());
    assert!(ended(Victory) > 100, "{ends:?}");
}

#[test]
fn greedy_beats_random() {
    let levels = [Level::Greedy, Level::Random];
    let games = Simulation::new(&Cities, &Options::default(), Some(2), &levels).unwrap();
    let outcomes = (0..20).map(|game| games.play(1, game).unwrap());
    let wins =
        outcomes.filter(|it| it.winners.iter().any(|seat| it.bots[seat.index()] == "greedy"));
    assert!(wins.count() >= 14);
}
