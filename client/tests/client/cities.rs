//! The Cities board, driven by its widgets.

use egui_kittest::kittest::Queryable;

use crate::play::Player;
use crate::rehearsal::Rehearsal;

fn avaria(options: &[&str]) -> Player {
    Player::at(Rehearsal::new("cities", options, "Avaria"))
}

#[test]
fn a_turn_is_given_by_clicks_with_a_running_budget() {
    let mut player = avaria(&[]);
    assert!(player.sees("7 of 7 builds left"));
    player.click("Put the capital in Anvil, Defend Amber, Defend Amber");
    player.click("Aim at Birch, Aim at Birch, Aim at Birch, Stockpile a nuke");
    assert_eq!(player.draft(), "capital Anvil; defend Amber 2; fire 3 at Birch; build 4 nukes");
    assert!(player.sees("1 of 7 builds left"));
    player.click("Ready");
    assert!(
        player.sees("Birch, Borovia. Destroyed in turn 1")
            && player.sees("Last turn: 3 from Avaria")
    );
}

#[test]
fn a_click_is_taken_back_by_its_button_or_a_right_click() {
    let mut player = avaria(&[]);
    player.click("Aim at Birch, Aim at Birch, One fewer for Birch");
    assert_eq!(player.draft(), "fire 1 at Birch");
    player.0.get_by_label("Aim at Birch").click_secondary();
    player.0.run_steps(3);
    assert_eq!(player.draft(), "");
}

#[test]
fn clicks_cannot_overspend() {
    let mut player = avaria(&["cities=1"]);
    player.click("Aim at Basalt, Aim at Cairn, Aim at Dale");
    assert_eq!(player.draft(), "fire 1 at Basalt; fire 1 at Cairn");
}

#[test]
fn both_centres_are_named_and_nukes_are_stored_and_fired_from_cities() {
    let mut player = avaria(&["storage=cities", "centres=industry"]);
    player.click("Put the capital in Apex, Put the industry in Amber");
    player.click("Store nukes, Store a nuke in Arbor, Aim at Birch");
    player.click("Launch site, Launch from Anvil, Aim at Cairn");
    assert_eq!(
        player.draft(),
        "capital Apex; industry Amber; build 1 nuke in Arbor; \
         fire 1 at Birch from Arbor; fire 1 at Cairn from Anvil"
    );
}

#[test]
fn a_watcher_has_nothing_to_click() {
    let mut rehearsal = Rehearsal::new("cities", &[], "Avaria");
    rehearsal.read_only = true;
    let player = Player::at(rehearsal);
    assert!(player.sees("Birch, Borovia") && !player.sees("Aim at") && !player.sees("builds left"));
}
