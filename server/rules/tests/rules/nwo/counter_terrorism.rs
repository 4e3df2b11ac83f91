//! Counter-terrorism units.

use brink_maps::PowerId;
use brink_protocol::games::nwo::AgentStatus::{At, Forming};

use super::{at, id};

#[test]
fn ctus_are_built_in_any_owned_city_by_all_but_class_e() {
    let mut game = at("W2011A", "ger: A ber");
    game.refuses("cub: CTU hav B", "class E")
        .refuses("ger: CTU prs B", "not a centre that you own");
    game.play("ger: CTU ber B").shows("ger: A ber, A ham");
    assert_eq!(game.dossier("ger").ctus[&1], id("ber"));
}

#[test]
fn ctus_cross_land_and_sea_and_share_but_avoid_poles_and_impassable_ground() {
    let mut game = at("S2012M", "rus: CTU vol, CTU bar, CTU mur; gbr: F bar");
    game.refuses("rus: CTU1 vol - cas", "cannot enter")
        .refuses("rus: CTU2 bar - npo", "cannot enter");
    game.play("rus: CTU3 mur - bar").refuses("rus: CTU bar - mur", "CTU2 or CTU3");
    assert_eq!(game.play("rus: CTU2 bar - ark").dossier("rus").ctus[&2], id("ark"));
}

#[test]
fn ctus_thwart_and_capture_an_acting_unit_and_only_their_owner_learns_whose_it_was() {
    let mut game = at("S2013M", "fra: CTU prs; ken: T bur");
    game.play("fra: CTU1 prs - bur; ken: T bur IED").tells("fra", "Kenya ran it");
    assert_eq!((game.agent("ken"), game.dossier("ken").ieds.len()), (Forming(2015), 0));
    assert!(game.dossier("fra").unmasked.contains_key(&PowerId::of("ken")));
    assert_eq!(game.report("ger"), "");
    assert!(!game.report("ken").contains("France"));
}

#[test]
fn ctus_disarm_ieds_before_any_army_moves() {
    let mut game = at("S2013M", "fra: CTU prs; ger: A mun; ken: ied bur");
    game.play("fra: CTU1 prs - bur; ger: A mun - bur").shows("ger: A bur").tells("fra", "disarmed");
    assert!(game.dossier("ken").ieds.is_empty());
}

#[test]
fn ctus_disband_in_any_winter_for_a_credit_and_free_no_build() {
    at("S2012M", "isr: CTU neg").refuses("isr: CTU1 neg D", "only in winter");
    let mut game = at("W2012A", "isr: A tlv, CTU neg");
    game.refuses("isr: CTU1 neg D, A neg B", "no builds left")
        .play("isr: CTU1 neg D")
        .shows("isr: A tlv");
    assert_eq!((game.dossier("isr").credits, game.dossier("isr").ctus.len()), (1, 0));
    let mut game = at("W2012A", "isr: A tlv, A neg, CTU mos");
    assert_eq!(game.play("").shows("isr: A tlv, A neg").dossier("isr").credits, 1);
}

#[test]
fn ruling_17_a_ctu_captures_in_the_units_space_or_the_space_attacked() {
    for (ctu, caught) in [("eng", true), ("nth", true), ("lon", false)] {
        let mut game = at("S2013M", &format!("gbr: CTU {ctu}, F nth; cub: P eng"));
        game.play("cub: P eng attack nth").shows(if caught { "gbr: F nth" } else { "gbr: -" });
        assert_eq!(game.agent("cub") == Forming(2015), caught);
    }
}

#[test]
fn ruling_17_an_idle_unit_is_captured_only_if_the_ctus_own_wing_saw_it() {
    for (wing, fate) in [("fra: W bri", Forming(2015)), ("gbr: W bri", At(id("bur")))] {
        let mut game = at("S2013M", &format!("fra: CTU mar; ken: T prs; {wing}"));
        assert_eq!(game.play("fra: CTU1 mar - bur; ken: T prs - bur").agent("ken"), fate);
    }
}

#[test]
fn one_city_builds_as_many_ctus_as_there_are_builds() {
    let mut game = at("W2011A", "ger: A mun");
    game.refuses("ger: CTU ber B, CTU ber B, CTU ber B", "no builds left");
    let built = game.play("ger: CTU ber B, CTU ber B").dossier("ger").ctus;
    assert_eq!(Vec::from_iter(built), [(1, id("ber")), (2, id("ber"))]);
}
