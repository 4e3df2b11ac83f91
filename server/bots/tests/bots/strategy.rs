//! Whole games of `easy` and `hard` on the maps. A simulation fails on any illegal order.

use brink_bots::{Level, Outcome, Simulation};
use brink_protocol::Options;

fn play(game: &str, options: &[&str], players: Option<u8>, levels: &[Level], seed: u64) -> Outcome {
    let rules = brink_rules::by_id(game).unwrap();
    let options = Options::parse(options).unwrap();
    let simulation = Simulation::new(rules, &options, players, levels).unwrap();
    simulation.play(0, seed).unwrap_or_else(|fault| panic!("{game} with {options:?}: {fault}"))
}

#[test]
fn easy_gives_legal_orders_under_every_option() {
    let levels = [Level::Easy, Level::Random, Level::Easy];
    for game in ["standard", "mad", "nd1"] {
        play(game, &["turn_limit=8"], None, &levels, 0);
        play(game, &["turn_limit=8", "fog=true"], None, &levels, 1);
        for players in 2..7 {
            play(game, &["turn_limit=4", "short_table=rulebook"], Some(players), &levels, 0);
        }
    }
    play("mad", &["turn_limit=8", "fallout=next-move"], None, &levels, 2);
}

#[test]
fn hard_gives_legal_orders_and_a_seed_repeats() {
    let levels = [Level::Hard, Level::Easy];
    for game in ["standard", "mad", "nd1"] {
        let under_fog = || play(game, &["turn_limit=2", "fog=true"], None, &levels, 3);
        assert_eq!(under_fog(), under_fog());
        play(game, &["turn_limit=2", "short_table=rulebook"], Some(4), &levels, 1);
    }
}

#[test]
fn both_levels_give_legal_orders_in_new_world_order() {
    let mut levels = vec![Level::Easy; 42];
    levels.iter_mut().step_by(3).for_each(|level| *level = Level::Random);
    let outcome = play("nwo", &["turn_limit=5", "first_vote_year=2013"], None, &levels, 0);
    assert!(outcome.phases > 12);
    let short = || {
        play("nwo", &["turn_limit=1", "hidden_units=false"], None, &[Level::Hard, Level::Easy], 1)
    };
    assert_eq!(short(), short());
}

#[test]
fn easy_beats_random() {
    for game in ["standard", "mad", "nd1"] {
        let outcome = play(game, &["turn_limit=10"], None, &[Level::Easy, Level::Random], 2);
        let winners: Vec<_> =
            outcome.winners.iter().map(|seat| outcome.bots[seat.index()]).collect();
        assert_eq!(winners, ["easy"], "{game}");
    }
}
