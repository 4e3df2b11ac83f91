use egui::{Key, Role};

use super::Player;
use crate::rehearsal::Rehearsal;

#[test]
fn anyones_units_take_orders_and_only_the_viewers_come_back() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Brest, Hold, Sandbox, Paris, Burgundy, Munich, Burgundy, Show the result");
    player.pick(Role::Tab, "Report");
    assert!(player.sees("Army Munich → Burgundy: Bounced") && player.sees("French army in Paris"));
    player.click("Take back a step, Marseilles, Support, Paris, Show the result");
    assert!(player.sees("French army in Burgundy") && player.sees("German army in Munich"));
    assert_eq!(player.0.state().commands.len(), 1, "only the first hold left the screen");

    assert!(player.sees("Army Munich → Burgundy: Outmatched by the unit from Paris, 1 against 2"));
    assert_eq!(player.click("Use my orders").draft(), "F bre H; A par - bur; A mar S A par - bur");
    assert!(player.sees("French army in Paris") && !player.sees("Leave the sandbox"));
}

#[test]
fn leaving_it_changes_nothing_and_a_new_turn_closes_it() {
    let mut player = Player::after("standard", "France", &[]);
    player.press(Key::X).click("Paris, Burgundy, Leave the sandbox");
    assert_eq!(player.0.state().commands, []);
    assert!(player.press(Key::X).sees("Only you see this"));
    player.0.state_mut().resolve(&[]);
    player.settle();
    assert!(!player.sees("Only you see this"));
}

#[test]
fn under_fog_it_invents_nothing() {
    for game in ["standard", "mad"] {
        let mut table = Rehearsal::new(game, &["fog=true"], "Italy");
        while !table.frame().title.starts_with("Fall") {
            table.resolve(&[]);
        }
        let mut player = Player::at(table);
        let units = |player: &Player| {
            let austrian = ["Austrian army in Vienna", "Austrian army in Budapest"];
            assert!(!austrian.iter().any(|unit| player.sees(unit)));
            assert!(
                !["German army", "Russian army", "eliminated"].iter().any(|it| player.sees(it))
            );
        };
        units(player.click("Sandbox, Trieste, Albania"));
        units(player.click("Show the result"));
        assert!(player.sees("Austrian fleet in Albania"));
    }
}

#[test]
fn a_strike_that_comes_back_is_confirmed_again() {
    let mut player = Player::after("mad", "France", &["A mar - spa", "", "M gas B"]);
    player.click("Sandbox, Gascony, Fire, Munich, Confirm strike, Show the result");
    assert!(player.sees("Munich is laid waste"));
    assert_eq!(player.click("Use my orders").draft(), "");
    assert_eq!(player.click("Confirm strike").draft(), "M gas ! mun");
}

#[test]
fn another_nation_of_the_world_has_no_secrets_there() {
    let mut player = Player::after("nwo", "France", &[]);
    while !player.0.state().frame().phase.ends_with('M') {
        player.0.state_mut().resolve(&[]);
    }
    player.settle();
    player.click("Sandbox").pick(Role::ComboBox, "Give orders for");
    let first = player.0.state().table.seats[0].title.name.clone();
    assert!(player.click(&first).sees("Show the result") && !player.sees("(hidden)"));
    assert!(player.click("Show the result").sees("This has not happened."));
}

#[test]
fn it_plays_on_through_retreats_and_builds_steps_back_and_is_kept() {
    let mut player =
        Player::after("standard", "France", &["A par - bur; A mar - pie; A ven - tyr"]);
    player.click("Sandbox, Burgundy, Munich, Tyrolia, Support, Burgundy, Show the result");
    assert!(player.sees("Sandbox · Fall 1901 retreats"));
    player.click("Munich, Ruhr, Show the result, Paris, Build army, Show the result");
    assert!(player.sees("Sandbox · Spring 1902 moves") && player.sees("French army in Paris"));
    assert!(!player.click("Leave the sandbox").sees("German army in Ruhr"));
    assert!(player.click("Sandbox, Take back a step").sees("Sandbox · Winter 1901"));
    assert!(player.click("Start again").sees("Sandbox · Fall 1901 moves"));
    assert_eq!(player.0.state().commands, []);
}

#[test]
fn cities_has_one() {
    let mut player = Player::after("cities", "Avaria", &[""]);
    player.click("Sandbox").paste("fire 7 at Basalt").click("Show the result");
    assert!(player.sees("Sandbox · Turn 3") && player.sees("Basalt, Borovia, is destroyed"));
    assert_eq!(player.0.state().commands, []);
}

#[test]
fn nuclear_risk_has_one_that_follows_the_go() {
    let mut player = Player::after("nuclear-risk", "France", &[]);
    assert!(
        player.click("Sandbox, ☢ Nuke, Bohemia, Confirm strike").sees("contamination in Bohemia")
    );
    assert!(!player.click("Take back a step").sees("contamination in Bohemia"));
    for _ in 0..7 {
        player.click("End my go");
    }
    assert!(player.sees("Sandbox · Fall 1901") && player.0.state().commands.is_empty());
}
