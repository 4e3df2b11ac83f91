//! "Suggest orders".

use std::time::{Duration, Instant};

use brink_protocol::Occupant;

use super::Player;
use crate::rehearsal::Rehearsal;

fn ask(player: &mut Player) {
    let asked = Instant::now();
    player.click("Suggest orders");
    while player.sees("Thinking…") {
        assert!(asked.elapsed() < Duration::from_secs(120), "the bot never answered");
        std::thread::sleep(Duration::from_millis(20));
        player.settle();
    }
    // The answer may have come in the last frame, and the panel is laid out for it in the next.
    player.settle();
}

#[test]
fn a_suggestion_fills_the_draft_and_can_be_undone() {
    let mut player = Player::after("standard", "France", &[]);
    player.paste("A par H");
    ask(&mut player);
    assert_eq!(player.0.state().draft.len(), 3);
    assert_eq!(player.click("Undo").draft(), "A par H");
}

#[test]
fn an_order_that_acts_at_once_waits_for_the_player() {
    let mut rehearsal = Rehearsal::new("nuclear-risk", &[], "France");
    while rehearsal.position.decision().awaited != [rehearsal.seat] {
        rehearsal.resolve(&[]);
    }
    let mut player = Player::at(rehearsal);
    ask(&mut player);
    assert_eq!(player.0.state().commands, []);
    assert_eq!(player.click("Do that").0.state().commands.len(), 1);
}

#[test]
fn nothing_is_suggested_where_another_person_plays() {
    let mut rehearsal = Rehearsal::new("standard", &[], "France");
    rehearsal.table.seats[0].occupant = Some(Occupant::Person { name: None });
    assert!(!Player::at(rehearsal).sees("Suggest orders"));
}
