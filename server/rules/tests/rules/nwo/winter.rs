//! Builds, disbands and credits.

use brink_maps::{UnitKind, world};
use brink_protocol::games::nwo::DefaultBuild;

use super::stage::opening;
use super::{Play, at};

#[test]
fn chaos_builds_go_in_any_owned_empty_centre() {
    at("W2011A", "cub: owns ham jam, F hav")
        .refuses("cub: A hav B", "occupied")
        .refuses("cub: A ber B", "not a centre that you own")
        .play("cub: A ham B, W jam B")
        .shows("cub: F hav, A ham, W jam");
}

#[test]
fn default_builds_are_armies_but_for_six_nations() {
    let sailors = world().powers().iter().filter(|p| p.default_build == Some(UnitKind::Fleet));
    let names: Vec<_> = sailors.map(|power| power.name.as_str()).collect();
    assert_eq!(names, ["Australia", "Cuba", "United Kingdom", "Indonesia", "Japan", "Sri Lanka"]);
    Play::from(opening(&[], 1)).play("").shows("cub: F hav; ger: A ber, A ham, A mun");
}

#[test]
fn default_builds_go_by_name_and_fleets_to_ports_before_armies_inland() {
    at("W2011A", "ger: A boh, A sil").play("").shows("ger: A boh, A sil, A ber");
    at("W2011A", "cub: owns bak jam, F crb").play("").shows("cub: F crb, F hav, F jam");
    at("W2011A", "cub: owns mun").play("").shows("cub: F hav, A mun");
}

#[test]
fn default_builds_can_be_changed_in_any_phase() {
    let mut game = at("F2011M", "");
    game.play("ger: default fleet; cub: default army").play("ita: default bank");
    game.shows("ger: F ber, F ham, A mun; cub: A hav; ita: -");
    assert_eq!(game.dossier("ita").default_build, DefaultBuild::Bank);
    assert_eq!(game.dossier("ita").credits, 3);
}

#[test]
fn a_missed_build_with_no_room_is_banked() {
    assert_eq!(at("W2011A", "cub: owns jam, F hav; usa: W jam").play("").dossier("cub").credits, 1);
}

#[test]
fn default_disbands_take_the_farthest_then_fewest_votes_then_fewest_centres_then_by_name() {
    let keeps = |units: &str, kept: &str| {
        at("W2011A", &format!("cub: {units}")).play("").shows(&format!("cub: {kept}"));
    };
    keeps("F crb, F eng", "F crb");
    // The Bahamas are near 1 star and 5 centres, and Cali near 2 and 4.
    keeps("owns pan, F hav, F bhs, F cli", "F hav, F cli");
    // The Gulf of Mexico and Nicaragua are each near 1 star and 3 centres.
    keeps("F gmx, F bhs", "F bhs");
    keeps("owns pan, F hav, F gmx, A nic", "F hav, A nic");
}

#[test]
fn credits_are_earned_by_passing_on_a_build() {
    let mut game = at("W2011A", "");
    game.refuses("cub: bank, bank", "no builds left").play("ger: bank, waive").shows("ger: A ber");
    assert_eq!(game.dossier("ger").credits, 2);
}

#[test]
fn credits_are_traded_in_spring_by_the_sender_alone() {
    let mut game = at("S2012M", "ger: credits 3");
    game.refuses("ger: give 2 credits to cub, give 2 credits to ken", "1 credit left");
    game.play("ger: give 2 credits to cub").tells("cub", "Germany sent you 2 credits");
    assert_eq!((game.dossier("ger").credits, game.dossier("cub").credits), (1, 2));
    game.refuses("ger: give 1 credit to cub", "spring");
}

#[test]
fn ruling_3_every_kind_of_unit_needs_supply() {
    let mut game = at("W2011A", "fra: A bur, F eng, W bri, N prs, CTU prs");
    assert_eq!(game.builds("fra"), 1);
    game.refuses("fra: A bur D", "no more units to remove");
    at("W2011A", "isr: N neg, CTU tlv, W cas").play("isr: N neg D").shows("isr: W cas");
}

#[test]
fn ruling_3_a_bombarded_centre_keeps_its_owner_alive_but_supplies_and_builds_nothing() {
    let mut game = at("F2011M", "cub: F crb; usa: W hav; ger: damaged ber 2012");
    game.play("").refuses("ger: A ber B", "under bombardment");
    assert_eq!(game.builds("ger"), 2);
    game.play("").shows("cub: -");
    assert_eq!(game.position.survivors().len(), 42);
}

#[test]
fn defaults_sort_an_accented_name_by_its_plain_letters() {
    let builds = |centres: &str, built: &str| {
        at("W2011A", &format!("cub: owns {centres}, F hav, F crb"))
            .play("")
            .shows(&format!("cub: F hav, F crb, {built}"));
    };
    builds("uru xia", "A uru");
    builds("sao stl", "F sao");
    for province in world().provinces().iter().filter(|province| !province.name.is_ascii()) {
        let (name, plain) = (&province.name, &province.aliases[0]);
        assert!(plain.is_ascii() && plain.len() == name.chars().count(), "{name}");
    }
}
