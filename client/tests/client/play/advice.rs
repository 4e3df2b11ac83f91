//! Help with giving orders: short cuts, warnings and suggestions.

use egui::Modifiers;
use egui_kittest::kittest::Queryable;

use super::Player;

#[test]
fn any_support_takes_three_clicks() {
    let mut player = Player::after("standard", "France", &[]);
    player.0.get_by_label("Marseilles").click_secondary();
    player.settle();
    assert_eq!(player.click("Munich, Burgundy").draft(), "A mar S A mun - bur");
    player.0.get_by_label("Marseilles").click_modifiers(Modifiers::SHIFT);
    player.settle();
    assert_eq!(player.click("Venice, Piedmont").draft(), "A mar S A ven - pie");
}

#[test]
fn a_support_follows_the_order_that_a_unit_already_has() {
    for clicks in ["Marseilles, Support, Paris", "Marseilles, Support, Burgundy"] {
        let mut player = Player::after("standard", "France", &[]);
        player.click("Paris, Burgundy").click(clicks);
        assert_eq!(player.draft(), "A par - bur; A mar S A par - bur");
    }
    let mut player = Player::after("standard", "France", &[]);
    assert_eq!(
        player.click("Brest, Hold, Paris, Support, Brest").draft(),
        "F bre H; A par S F bre"
    );
}

#[test]
fn a_convoy_route_is_found_and_its_fleets_are_offered() {
    let phases = ["F lon - eng; A lvp - wal; F edi - nth", "F eng - mao; F nth - eng"];
    let mut player = Player::after("standard", "England", &phases);
    player.click("Wales, Portugal");
    assert!(player.sees("Wales to Portugal needs a convoy by English Channel and Mid-Atlantic"));
    assert_eq!(
        player.click("Order the convoy").draft(),
        "A wal - por via convoy; F eng C A wal - por; F mao C A wal - por"
    );
    assert!(!player.sees("needs a convoy"));
    assert!(player.click("Ready").sees("English army in Portugal"));
}

#[test]
fn orders_that_cannot_work_together_are_warned_of() {
    let mut player = Player::after("standard", "France", &[]);
    for (orders, warning) in [
        (
            "A par - bur; A mar - bur",
            "Marseilles and Paris move to Burgundy, and bounce each other.",
        ),
        (
            "A par - gas; A mar S A par - bur",
            "supports Paris to Burgundy, but Paris moves to Gascony.",
        ),
        ("A par H; A mar S A par - bur", "supports Paris to Burgundy, but Paris is not moving."),
        ("F bre - mao; A par S F bre", "supports Brest to hold, but Brest moves to Mid-Atlantic"),
        ("F bre H; A par - bre", "Paris moves to Brest, where your own unit stays."),
    ] {
        assert!(player.paste(orders).sees(warning), "{orders}");
        assert!(!player.click("Clear").sees(warning));
    }
    player.paste("F bre - mao; A par - bre; A mar S A mun - bur");
    assert!(!player.sees(", but") && !player.sees("stays") && !player.sees("bounce"));
}

#[test]
fn an_unused_build_is_warned_of_until_it_is_used_or_waived() {
    for order in ["A mar B", "waive"] {
        let mut player = Player::after("standard", "France", &["A mar - spa; A par - bur", ""]);
        assert!(player.sees("You can still build in Marseilles or Paris."));
        assert!(!player.paste(order).sees("You can still build"));
    }
}

#[test]
fn a_bad_line_gets_a_suggestion_that_one_click_takes() {
    let mut player = Player::after("standard", "France", &[]);
    player.paste("Army Paris to Burgandy\nMarseiles suports Paris - Burgundy\nsee you on Tuesday");
    player.click("Use A par - bur, Use A mar S A par - bur");
    assert_eq!(player.draft(), "A par - bur; A mar S A par - bur");
    assert_eq!(player.0.get_by_label("Typed orders").value().unwrap(), "see you on Tuesday");
    assert!(player.sees("see you on Tuesday: ") && !player.sees("Use "));
}
