use egui::Role;

use super::Player;

/// The capitals, and a year in which France takes Spain and Belgium: six credits, three for upkeep.
const FIRST_YEAR: [&str; 3] = ["", "A mar - spa; A par - pic", "A pic - bel"];

fn armed_france() -> Player {
    Player::after("nd1", "France", &[FIRST_YEAR.as_slice(), &["NM par B"]].concat())
}

#[test]
fn a_capital_is_chosen_by_clicks_or_by_typing() {
    let mut player = Player::after("nd1", "France", &[]);
    assert_eq!(player.click("Marseilles, Make capital").draft(), "capital mar");
    assert_eq!(player.paste("capital Brest").draft(), "capital bre");
}

#[test]
fn the_budget_runs_as_a_winter_is_planned() {
    let mut player = Player::after("nd1", "France", &FIRST_YEAR);
    assert!(player.sees("Your credits: 6") && player.sees("Left: 3") && player.sees("Russia 5"));
    assert!(player.click("Marseilles, Build fleet").sees("Left: 2"));
    assert!(player.click("Paris, Build missile on loan").sees("Builds that need a loan: 3"));
    assert_eq!(player.draft(), "F mar B; NM par B on loan");
    assert!(player.click("Clear, Paris, Build missile").sees("Left: 0"));
    assert!(player.paste("A mar B").sees("A mar B: That costs 1"));
}

#[test]
fn a_loan_can_be_tied_to_a_build() {
    let mut player = Player::after("nd1", "France", &FIRST_YEAR);
    player.click("Lend credits…, Lend more").pick(Role::ComboBox, "To").click("Germany");
    player.pick(Role::ComboBox, "For").click("Berlin: missile, Lend");
    assert_eq!(player.draft(), "lend 2 germany for NM ber B");
    assert!(player.paste("lend 1 italy").sees("Left: 0"));
}

#[test]
fn a_missile_can_be_given_or_fired() {
    let mut player = armed_france();
    player.click("French missile in Paris, Give missile, England");
    assert_eq!(player.draft(), "give NM par england");
    assert_eq!(player.click("Paris, Fire missile, Munich, Confirm strike").draft(), "NM par - mun");
    assert!(player.sees("3 units without an order"), "a missile's order is no army's");
    assert_eq!(player.paste("NM par - ber").click("Confirm strike").draft(), "NM par - ber");
    assert!(player.click("Ready").sees("A missile strikes Berlin"));
}
