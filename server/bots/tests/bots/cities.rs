//! Whole games of Cities.

use brink_bots::{Level, Simulation};
use brink_protocol::Options;
use brink_rules::cities::Cities;

#[test]
fn both_levels_finish_games_under_every_option() {
    for variant in 0..8 {
        let options = Options::default()
            .with("storage", ["silos", "cities"][variant & 1])
            .with("centres", ["capital", "industry"][variant >> 1 & 1])
            .with("capitals", ["secret", "public"][variant >> 2]);
        let levels = [Level::Random, Level::Greedy, Level::Random, Level::Greedy];
        let games = Simulation::new(&Cities, &options, Some(2 + variant as u8), &levels).unwrap();
        let outcome = games.play(1, 0).unwrap();
        assert!(outcome.counts["city_destroyed"] > 0, "{outcome:?}");
    }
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
