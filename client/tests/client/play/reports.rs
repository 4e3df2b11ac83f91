use brink::play::PlayCommand;
use brink_protocol::{Ending, EndingKind};
use egui::Role;

use super::Player;
use crate::rehearsal::Rehearsal;

#[test]
fn the_orders_tab_gives_own_failures_and_the_report_everything() {
    let mut player =
        Player::after("standard", "France", &["A par - bur; A mun - bur; F kie - den"]);
    assert!(player.sees("Army Paris → Burgundy: ") && !player.sees("Fleet Kiel →"));
    assert!(player.pick(Role::Tab, "Report").sees("Fleet Kiel → Denmark: "));
    assert!(player.pick(Role::Tab, "Chat").sees("The Chat tab"));
}

#[test]
fn a_phase_that_passed_unseen_does_not_hide_the_moves_before_it() {
    let player = Player::after(
        "standard",
        "France",
        &["", "A par - bur; A mun - bur; F kie - den", "A kie B"],
    );
    assert_eq!(player.0.state().frame().phase, "S1902M");
    assert!(player.sees("Army Paris → Burgundy: "));
}

#[test]
fn fog_shows_only_the_units_in_sight() {
    let player = Player::at(Rehearsal::new("standard", &["fog=true"], "Italy"));
    assert!(player.sees("Austrian fleet in Trieste") && !player.sees("Austrian army in Vienna"));
}

#[test]
fn a_row_of_the_powers_table_picks_its_power_out() {
    let mut player = Player::after("standard", "France", &[]);
    player.pick(Role::Tab, "Powers").pick(Role::ListItem, "Turkey");
    assert!(player.sees("18 centres win.") && player.sees("Turkey ×"));
    assert!(!player.click("Turkey ×").sees("Turkey ×"));
}

#[test]
fn the_end_screen_names_the_winner_and_can_be_put_aside() {
    let mut rehearsal = Rehearsal::new("standard", &[], "France");
    let (winners, reason) = (vec![rehearsal.seat], "The others concede.".to_owned());
    rehearsal.advance(rehearsal.position.end(Ending {
        kind: EndingKind::Victory,
        winners,
        reason,
    }));
    let mut player = Player::at(rehearsal);
    assert!(player.sees("You win") && player.sees("The others concede."));
    player.click("Rematch, Look at the board, Paris, Burgundy");
    assert_eq!(player.0.state().commands, [PlayCommand::EndButton("Rematch")]);
    assert!(!player.sees("Rematch"));
}

#[test]
fn an_unknown_game_asks_for_an_update() {
    let mut rehearsal = Rehearsal::new("standard", &[], "France");
    rehearsal.table.game = "chess".into();
    assert!(Player::at(rehearsal).sees("Update to play it"));
}
