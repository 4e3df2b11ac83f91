use brink::play::PlayCommand;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Player;
use crate::rehearsal::Rehearsal;

#[test]
fn each_movement_order_can_be_clicked() {
    let mut player = Player::after("standard", "England", &["F lon - nth; A lvp - yor"]);
    for (clicks, order) in [
        ("Edinburgh, Norwegian Sea", "F edi - nwg"),
        ("Edinburgh, Hold", "F edi H"),
        ("Edinburgh, Support, Yorkshire, Yorkshire", "F edi S A yor"),
        ("Edinburgh, Support, North Sea, Norwegian Sea", "F edi S F nth - nwg"),
        ("North Sea, Convoy, Yorkshire, Norway", "F nth C A yor - nwy"),
        ("English army in Yorkshire, Norway", "A yor - nwy via convoy"),
        ("Yorkshire, By convoy, London", "A yor - lon via convoy"),
    ] {
        player.click(clicks);
        assert_eq!(player.0.state().draft.last().unwrap(), order);
    }
    assert_eq!(player.0.state().draft.len(), 3, "each unit keeps only its last order");
}

#[test]
fn a_coast_is_asked_for_where_there_is_a_choice() {
    let mut player = Player::after("standard", "France", &["F bre - mao"]);
    assert_eq!(player.click("Mid-Atlantic Ocean, Spain").draft(), "");
    assert_eq!(player.click("South coast").draft(), "F mao - spa/sc");
}

#[test]
fn a_unit_can_be_dragged() {
    let mut player = Player::after("standard", "France", &[]);
    let [from, to] = ["Paris", "Burgundy"].map(|name| player.0.get_by_label(name).rect().center());
    player.0.hover_at(from);
    player.0.drag_at(from);
    player.0.hover_at(from.lerp(to, 0.5));
    player.0.hover_at(to);
    player.0.drop_at(to);
    player.settle();
    assert_eq!(player.draft(), "A par - bur");
}

#[test]
fn illegal_targets_and_foreign_units_give_no_order() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Paris, Munich, Burgundy, Munich, Ruhr");
    assert_eq!(player.0.state().commands, []);
}

#[test]
fn escape_and_the_right_button_cancel() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Paris").press(Key::Escape).click("Burgundy, Paris");
    player.0.get_by_label("Gascony").click_secondary();
    player.settle();
    assert_eq!(player.click("Burgundy").draft(), "");
}

#[test]
fn a_click_on_a_shared_province_picks_the_dislodged_unit() {
    let phases = [
        "A vie - tyr; A bud - ser; A con - bul; F ank - con",
        "A ser - gre; F con - aeg; A bul H",
        "",
        "F aeg - gre; A bul S F aeg - gre",
    ];
    let mut player = Player::after("standard", "Austria", &phases);
    assert!(player.sees("Dislodged Austrian army in Greece") && player.sees("1 unit without"));
    assert_eq!(player.click("Turkish fleet in Greece, Albania").draft(), "A gre R alb");
    assert_eq!(player.click("Greece, Disband").draft(), "A gre D");
}

#[test]
fn a_changed_order_keeps_nothing_of_the_old_one() {
    let phases = ["A bud - ser; A vie - bud; F sev - bla", "A bud - rum", ""];
    let mut player = Player::after("standard", "Austria", &phases);
    assert_eq!(player.click("Serbia, Support, Rumania, Bulgaria").draft(), "A ser S A rum - bul");
    assert_eq!(player.click("Serbia, Rumania").draft(), "A ser - rum");
}

#[test]
fn winter_orders_can_be_clicked() {
    let phases =
        ["F sev - rum; F stp/sc - bot; A vie - tyr", "F bot - swe; A tyr - mun; A mun - ruh"];
    let mut russia = Player::after("standard", "Russia", &phases);
    russia.click("St Petersburg, Build fleet, North coast, Waive");
    assert_eq!(russia.draft(), "F stp/nc B; waive");
    let mut germany = Player::after("standard", "Germany", &phases);
    assert_eq!(germany.click("Ruhr, Disband").draft(), "A ruh D");
}

#[test]
fn the_next_unit_is_one_without_an_order() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Brest, Hold");
    assert!(player.sees("2 units without an order"));
    player.click("Next unit, Next unit").press(Key::H).press(Key::Space).click("Spain");
    assert_eq!(player.draft(), "F bre H; A par H; A mar - spa");
    assert!(!player.sees("without an order"));
}

#[test]
fn an_order_can_be_removed_and_brought_back() {
    let mut player = Player::after("standard", "France", &[]);
    assert_eq!(player.click("Brest, Hold, Paris, Hold, Remove F bre H").draft(), "A par H");
    player.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    player.settle();
    assert_eq!(player.draft(), "F bre H; A par H");
}

#[test]
fn ready_ends_the_phase_and_drops_a_half_given_order() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Paris, Burgundy, Brest, Ready, Picardy");
    assert_eq!(player.0.state().commands.last(), Some(&PlayCommand::SetReady(true)));
    assert!(player.sees("French army in Burgundy"));
}

#[test]
fn a_read_only_screen_takes_no_order() {
    let mut rehearsal = Rehearsal::new("standard", &[], "France");
    rehearsal.read_only = true;
    let mut player = Player::at(rehearsal);
    player.click("Paris, Burgundy");
    assert_eq!(player.0.state().commands, []);
    assert!(!player.sees("Ready") && !player.sees("Typed orders"));
}
