use egui_kittest::kittest::Queryable;

use super::Player;

#[test]
fn each_movement_order_can_be_typed() {
    let mut player = Player::after("standard", "England", &["F lon - nth; A lvp - yor"]);
    for (typed, order) in [
        ("Edinburgh holds", "F edi H"),
        ("f edi s yor", "F edi S A yor"),
        ("F Edi supports North Sea to Norwegian Sea", "F edi S F nth - nwg"),
        ("nth c yor-nwy", "F nth C A yor - nwy"),
        ("A Yorkshire -> Norway", "A yor - nwy"),
    ] {
        player.paste(typed);
        assert_eq!(player.0.state().draft.last().unwrap(), order);
    }
    assert!(player.sees("Army Yorkshire moves to Norway by convoy"));
}

#[test]
fn retreats_and_builds_can_be_typed() {
    let mut phases = vec!["A par - bur; A mun - ruh; A ber - mun; F kie - den"];
    phases.push("A ruh - bur; A mun S A ruh - bur");
    assert_eq!(
        Player::after("standard", "France", &phases).paste("bur - pic").draft(),
        "A bur R pic"
    );
    phases.push("");
    assert_eq!(
        Player::after("standard", "Germany", &phases).paste("Build F Kiel").draft(),
        "F kie B"
    );
}

#[test]
fn a_bad_line_stays_in_the_box_and_the_good_ones_stand() {
    let mut player = Player::after("standard", "France", &[]);
    player.paste(
        "\u{feff}Spring 1901 orders\r\n\r\n- A PAR - BUR\r\n- A mar - mun\r\n- F bre - mao\r\n",
    );
    assert_eq!(player.draft(), "A par - bur; F bre - mao");
    assert_eq!(player.0.get_by_label("Typed orders").value().unwrap(), "A mar - mun");
    assert!(player.sees("A mar - mun: "));
}

#[test]
fn a_refused_line_in_the_draft_blocks_ready() {
    let mut player = Player::after("standard", "France", &[]);
    player.0.state_mut().draft = vec!["A par - mos".into()];
    player.settle();
    assert!(player.sees("1 refused order"));
    player.click("Ready");
    assert_eq!(player.0.state().commands, []);
}

#[test]
fn every_sample_from_another_site_is_taken_whole() {
    for (text, seat, orders) in crate::samples::pastes() {
        let mut player = Player::after("standard", &seat, &[]);
        assert_eq!(player.paste(&text).draft(), orders.join("; "), "{text}");
        assert_eq!(player.0.get_by_label("Typed orders").value().unwrap(), "", "{text}");
    }
}
