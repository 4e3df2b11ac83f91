//! Wings: flight, airlift, bombardment, reconnaissance and hunts.

use brink_protocol::games::nwo::AgentStatus::{At, Forming};

use super::{at, id};

#[test]
fn wings_fly_over_land_water_poles_and_impassable_ground() {
    at("S2012M", "rus: W del, W vol, W bar, W mur, A luc")
        .refuses("rus: A luc - him", "No army can stand")
        .play("rus: W del - him, W vol - cas, W bar - npo, W mur - bar")
        .shows("rus: W him, W cas, W npo, W bar, A luc");
}

#[test]
fn wings_attack_and_support_but_take_no_centre() {
    let mut game = at("F2012M", "fra: W bur, W swi; ger: A mun");
    game.play("fra: W bur - mun, W swi S W bur - mun").play("").shows("fra: W mun, W swi");
    assert_eq!((game.owner("mun"), game.owner("swi")), ("ger".into(), "nobody".into()));
}

#[test]
fn wings_bombard_from_the_fall_until_they_leave_and_touch_no_vote() {
    let mut game = at("S2012M", "fra: W bas; ger: owns ice");
    assert!(game.play("fra: W bas - ber; ger: default bank").view().bombarded.is_empty());
    game.play("").tells("all", "bombards Berlin");
    assert_eq!((game.builds("ger"), game.nation("ger").votes), (3, 2));
    game.play("").play("fra: W ber - bas").until("W2013A");
    assert_eq!(game.builds("ger"), 4);
}

#[test]
fn wings_airlift_armies_and_nukes_and_join_fleets_in_a_chain() {
    at("S2012M", "ind: N del, W him")
        .play("ind: N del - tib, W him C N del - tib")
        .shows("ind: N tib, W him");
    at("S2012M", "fra: A bur, W prs, F eng")
        .play("fra: A bur - wsx, W prs C A bur - wsx, F eng C A bur - wsx")
        .shows("fra: A wsx, W prs, F eng");
}

#[test]
fn ruling_10_an_airlift_is_broken_by_dislodging_the_wing() {
    let position = "fra: A prs, W bur; usa: A ram, A swi";
    let lift = "fra: A prs - mun, W bur C A prs - mun; usa: A ram - bur";
    at("S2012M", position).play(lift).shows("fra: A mun, W bur");
    at("S2012M", position).play(&format!("{lift}, A swi S A ram - bur")).shows("fra: A prs");
}

#[test]
fn ruling_10_bombardment_touches_only_another_powers_centre() {
    let mut game = at("F2012M", "fra: W prs, W ice, W ber");
    assert_eq!(Vec::from_iter(game.play("").view().bombarded), [id("ber")]);
}

#[test]
fn reconnaissance_sees_terrorists_here_and_next_door_and_pirates_in_the_wings_own_sea() {
    let seen = |wing: &str| {
        let game = at("S2013M", &format!("fra: W {wing}; ken: T prs; cub: P eng"));
        assert_eq!(game.sightings("ger"), "");
        game.sightings("fra")
    };
    assert_eq!(["prs", "bur", "mun", "eng", "nth"].map(seen), ["T prs", "T prs", "", "P eng", ""]);
}

#[test]
fn reconnaissance_a_hunt_needs_a_wing_that_sees_its_quarry() {
    at("S2013M", "fra: W mun, W bri, A bur; ken: T prs")
        .refuses("fra: W mun D T prs", "sees no terrorist in Paris")
        .refuses("fra: A bur D T prs", "only a wing can");
}

#[test]
fn reconnaissance_a_wing_destroys_a_quarry_that_it_ends_with_and_learns_no_owner() {
    let mut game = at("S2013M", "fra: W bur, W eng; ken: T prs; cub: P eng");
    game.play("fra: W bur D T prs, W eng D P eng; cub: P eng - nth").shows("fra: W prs, W nth");
    assert_eq!((game.agent("ken"), game.agent("cub")), (Forming(2015), Forming(2015)));
    game.tells("fra", "destroyed its quarry").tells("ken", "destroyed by a wing");
    assert!(!game.report("fra").contains("Kenya") && game.dossier("fra").unmasked.is_empty());
}

#[test]
fn reconnaissance_a_hunt_fails_on_a_unit_in_the_way_or_a_bounce() {
    for (other, order) in [("A prs", "A prs H"), ("A bri", "A bri - prs")] {
        let mut game = at("S2013M", &format!("fra: W bur; ken: T prs; gbr: {other}"));
        game.play(&format!("fra: W bur D T prs; gbr: {order}")).shows("fra: W bur");
        assert_eq!(game.agent("ken"), At(id("prs")));
    }
}

#[test]
fn reconnaissance_a_quarry_two_away_escapes_and_a_newcomer_is_only_seen() {
    let mut game = at("S2013M", "fra: W bur; ken: T prs; mli: T bor");
    game.play("fra: W bur D T prs; ken: T prs - bri; mli: T bor - prs").shows("fra: W prs");
    assert_eq!((game.agent("ken"), game.agent("mli")), (At(id("bri")), At(id("prs"))));
    game.tells("fra", "sees a terrorist in Paris");
}

#[test]
fn ruling_18_a_hunt_has_strength_one_and_reads_as_a_plain_move_or_hold() {
    let position = "fra: W bur, A bor; ken: T prs; gbr: A bri";
    let public = |orders: &str| at("S2013M", position).play(orders).report("gbr");
    assert_eq!(public("fra: W bur D T prs"), public("fra: W bur - prs"));
    assert_eq!(public("fra: W bur D T prs; ken: T prs - bur"), public("fra: W bur H"));
    let backed = |order| format!("fra: {order}, A bor S W bur - prs");
    assert_eq!(public(&backed("W bur D T prs")), public(&backed("W bur - prs")));
    let contested = format!("{}; gbr: A bri - prs", backed("W bur D T prs"));
    at("S2013M", position).play(&contested).shows("fra: W bur, A bor");
}

#[test]
fn a_bombardment_ends_with_the_nation_whose_wing_it_was() {
    let mut game = at("F2012M", "cub: W ber; usa: F crb; ger: A ham, A mun");
    game.play("").until("F2013M");
    assert!(game.view().bombarded.contains(&id("ber")));
    game.play("usa: F crb - hav").tells("all", "Cuba is eliminated");
    game.tells("all", "Berlin is back at work").play("ger: A ber B");
    assert!(game.view().bombarded.is_empty());
}
