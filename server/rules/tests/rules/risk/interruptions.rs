//! A nuke during each kind of prompt (ruling 8: a stale prompt is asked again).

use super::*;

/// Fires Turkey's nuke, and checks that a new decision opens with this prompt.
#[track_caller]
fn interrupt(game: &mut Game, target: &str, prompt: &str) {
    let before = game.position.decision();
    assert_eq!(game.act("tur", &format!("nuke {target}")).prompt(), prompt);
    assert_ne!(game.position.decision().serial, before.serial);
}

#[test]
fn during_a_go() {
    let mut game = game("fra: A par; ger: A ber").armed("tur tur").dice(&[1]);
    interrupt(&mut game, "bur", "go fra");
    interrupt(&mut game, "par", "go ger");
}

#[test]
fn during_a_request_for_help() {
    let mut game = game("fra: A par; ita: A mar; ger: A bur").armed("tur tur tur").dice(&[1]);
    game.act("fra", "A par - bur with mar");
    interrupt(&mut game, "mos", "help ita");
    interrupt(&mut game.clone(), "bur", "go fra");
    interrupt(&mut game, "mar", "window tur");
    game.said("1 die against 1");
    assert!(game.refusal("ita", "yes").starts_with("Nobody is asking for your help"));
}

#[test]
fn during_a_window_those_who_passed_are_asked_again() {
    let mut game = game("fra: A par; ger: A bur").armed("ger tur tur");
    game.act("fra", "A par - bur").act("ger", "pass");
    interrupt(&mut game, "mos", "window ger tur");
}

#[test]
fn during_a_retreat_ruling_6_a_nuke_there_hits_the_attacker() {
    let mut game = game("fra: A par, A bre; ger: A bur").armed("tur tur").dice(&[6, 1, 1]);
    game.act("fra", "A par - bur").silence();
    interrupt(&mut game, "bur", "retreat ger");
    assert_eq!(game.of("fra"), "A bre");
    interrupt(&mut game, "mun", "retreat ger");
    assert_eq!(game.refusal("ger", "A bur R mun"), "Munich is contaminated");
    assert_eq!(game.act("ger", "A bur R ruh").prompt(), "go fra");
}

#[test]
fn during_a_retreat_that_is_left_no_choice() {
    let mut game = game("fra: A spa, A gas, A par; ger: A mar").armed("tur").dice(&[6, 1]);
    game.act("fra", "A spa - mar").silence();
    interrupt(&mut game, "pie", "go fra");
    assert_eq!(game.of("ger"), "A bur");
}

#[test]
fn during_mutants_the_older_brood_is_placed_first() {
    let mut game = game("fra: A par; ger: A mun; rus: A mos").armed("tur tur").dice(&[6, 6]);
    interrupt(&mut game, "mun", "mutants ger");
    game.act("ger", "mutant A ruh");
    interrupt(&mut game, "mos", "mutants ger");
    assert_eq!(game.silence().prompt(), "mutants rus");
    assert_eq!(game.silence().prompt(), "go fra");
    assert_eq!([game.of("ger"), game.of("rus")], ["A ber, A boh, A ruh", "A lvn, A sev, A stp"]);
}

#[test]
fn during_builds() {
    let mut game = game("fra: A bur, A gas, A pic").fall().owning("fra", "bel").armed("tur tur");
    game.silence_until("W1901A");
    interrupt(&mut game, "mos", "builds fra");
    interrupt(&mut game, "bel", "builds aus");
}

#[test]
fn mutants_that_take_a_convoys_landing_call_it_off() {
    let mut game = game("eng: A lon; ger: F nth; fra: A pic").armed("tur").dice(&[6]);
    game.act("eng", "A lon - bel");
    interrupt(&mut game, "pic", "mutants fra");
    assert_eq!(game.silence().prompt(), "go eng");
    game.said("mutants have appeared there");
}

#[test]
fn a_power_that_has_only_a_retreat_or_mutants_pending_is_still_in() {
    let mut game =
        game("fra: A par; ger: A bur").owning("-", "mun ber kie").armed("tur").dice(&[6]);
    interrupt(&mut game, "bur", "mutants ger");
    assert!(!game.silence().view().players[game.seat("ger").index()].eliminated);
}
