//! Whole games of New World Order.

use std::collections::BTreeSet;

use brink_bots::{Level, Simulation};
use brink_protocol::{EndingKind, Options, Viewer};
use brink_rules::nwo::Nwo;

use crate::board::{series, suits_its_viewer};

/// What `simulate` counts, for each mechanism of the game.
const MECHANISMS: &str = "build default_build default_retreat default_disband garrison_dislodged \
    pole_return wing_build airlift bombardment nuke_started slow_nuke fast_nuke nuke_move strike \
    range bank technology_trade credit_trade terrorist_placed bomb_planted bomb_blast ied_laid \
    ied_kill pirate_placed sunk raided repair ctu_build ctu_move ctu_capture ctu_disband sighting \
    hunt_kill reformed nomination tally secret_vote tally_with_silent_yes";

#[test]
fn greedy_bots_play_to_a_coalitions_victory_and_every_view_holds_together() {
    let games = series("nwo", &["first_vote_year=2012"], 42, &[Level::Greedy]);
    let outcome = games.watch(1, 0, |before, _| {
        let seat = *before.decision().awaited.last().unwrap();
        suits_its_viewer(&Nwo, before, Viewer::Seat(seat));
    });
    let outcome = outcome.unwrap();
    assert_eq!((outcome.end, outcome.winners.len()), (EndingKind::Victory, 3));
}

#[test]
fn random_bots_use_every_mechanism() {
    let games = series("nwo", &[], 42, &[Level::Random]);
    let mut unused: BTreeSet<_> = MECHANISMS.split_whitespace().collect();
    for game in 0..20 {
        let counts = games.play(0, game).unwrap().counts;
        assert!(!counts.contains_key("illegal"));
        unused.retain(|kind| !counts.contains_key(kind));
        if unused.is_empty() {
            return;
        }
    }
    panic!("never used: {unused:?}");
}

#[test]
fn easy_bots_trade_buy_range_and_move_their_nukes() {
    let options = Options::default().with("first_vote_year", 2013);
    let games = Simulation::new(&Nwo, &options, None, &[Level::Easy]).unwrap();
    let outcomes = [0, 1].map(|game| games.play(0, game).unwrap());
    for kind in ["technology_trade", "credit_trade", "range_bought", "nuke_move", "strike"] {
        assert!(outcomes.iter().any(|it| it.counts.contains_key(kind)), "no {kind}");
    }
}
