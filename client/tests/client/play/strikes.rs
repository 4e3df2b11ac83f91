use super::Player;
use crate::small_screen::{SIDEWAYS, UPRIGHT};

fn armed_france() -> Player {
    Player::after("mad", "France", &["A mar - spa", "", "M gas B"])
}

#[test]
fn a_missile_is_built_by_clicks() {
    let mut player = Player::after("mad", "France", &["A mar - spa", ""]);
    assert_eq!(player.click("Gascony, Build missile").draft(), "M gas B");
}

#[test]
fn a_clicked_strike_waits_for_its_confirmation() {
    let mut player = armed_france();
    assert_eq!(player.click("Gascony, Fire, Munich").draft(), "");
    assert!(player.sees("There now: German army, German centre."));
    assert!(player.click("Ready").sees("Confirm or cancel the strike first"));
    assert_eq!(player.click("Cancel").draft(), "");
    assert_eq!(player.click("Gascony, Fire, Munich, Confirm strike").draft(), "M gas ! mun");
    player.click("Ready");
    assert!(player.sees("Munich is laid waste") && !player.sees("German army in Munich"));
}

#[test]
fn a_typed_strike_waits_too_and_warns_of_its_fallout() {
    let mut player = armed_france();
    assert_eq!(player.paste("M gas ! por; A par H").draft(), "A par H");
    assert!(player.sees("Its fallout reaches your own units in Spain."));
    assert_eq!(player.click("Confirm strike").draft(), "A par H; M gas ! por");
}

#[test]
fn a_strike_is_aimed_and_confirmed_on_a_phone() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player = armed_france();
        player.resize(size).check("mad").activate("Gascony").check("a missile's verbs");
        player.click("Fire").activate("Munich").check("a strike");
        assert_eq!(player.click("Confirm strike").draft(), "M gas ! mun");
    }
}
