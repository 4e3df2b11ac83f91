//! The map, the calendar and retreats.

use brink_maps::{Star, world};
use brink_protocol::{EndingKind, Options};
use brink_rules::Rules;
use brink_rules::nwo::Nwo;

use super::stage::{opening, seat};
use super::{Play, at, id};

#[test]
fn standard_rules_apply() {
    at("S2011M", "fra: A prs, A mar; ger: A mun")
        .play("fra: A prs - bur, A mar S A prs - bur; ger: A mun - bur")
        .shows("fra: A bur, A mar; ger: A mun");
}

#[test]
fn map_wraps_around() {
    at("S2011M", "rus: A chu").play("rus: A chu - fai").shows("rus: A fai");
}

#[test]
fn map_coasts_land_bridges_and_canals_are_as_in_the_standard_game() {
    at("S2011M", "usa: F pan, F crb, A edi")
        .refuses("usa: F pan - nic", "Say which coast")
        .play("usa: F pan - gop, F crb - pan, A edi - ire")
        .shows("usa: F gop, F pan, A ire");
}

#[test]
fn map_any_unit_stands_in_an_island_territory_and_fleets_convoy_through_it() {
    at("S2011M", "rus: A ice, F grs, F sva, F bar")
        .play("rus: A ice - mur, F grs C A ice - mur, F sva C A ice - mur, F bar C A ice - mur")
        .shows("rus: A mur, F grs, F sva, F bar");
    at("S2011M", "rus: A mur, F bar")
        .play("rus: A mur - sva, F bar C A mur - sva")
        .shows("rus: A sva, F bar");
}

#[test]
fn map_nothing_convoys_through_a_true_island() {
    at("S2011M", "usa: A hav, F jam").refuses("usa: F jam C A hav - pan", "not at sea");
}

#[test]
fn map_a_fleet_goes_back_from_a_pole_in_the_fall_but_a_wing_stays() {
    let mut game = at("S2011M", "rus: F bar, W dra");
    game.play("rus: F bar - npo, W dra - spo").play("").tells("all", "must go back");
    game.refuses("rus: F npo R grs", "goes back the way it came");
    game.play("").shows("rus: F bar, W spo");
    assert_eq!(game.phase(), "W2011A");
}

#[test]
fn map_a_garrison_needs_support_to_dislodge_takes_support_and_never_retreats() {
    let position = "fra: A bur, A mar; ita: A mil";
    let attack = "fra: A bur - swi, A mar S A bur - swi";
    at("S2011M", position).play("fra: A bur - swi").shows("fra: A bur, A mar");
    at("S2011M", position)
        .play(&format!("{attack}; ita: A mil S A swi"))
        .shows("fra: A bur, A mar");
    let mut game = at("S2011M", position);
    game.play(attack).shows("fra: A swi, A mar").tells("all", "leaves the board");
    assert_eq!(game.phase(), "F2011M");
}

#[test]
fn default_retreats_go_to_an_owned_a_neutral_or_a_foreign_centre_or_else_homewards() {
    let retreat = |more: &str| {
        let mut game = at("S2011M", &format!("fra: A bur, A swi; ger: A mun; {more}"));
        game.play("fra: A bur - mun, A swi S A bur - mun").play("");
        game.report("all")
    };
    assert!(retreat("").contains("A mun R ber"), "two owned centres go by name");
    assert!(retreat("rus: A ber").contains("A mun R ham"));
    assert!(retreat("rus: owns ber ham").contains("A mun R aut"), "neutral before foreign");
    let mut game = at("S2011M", "ger: A lvp; fra: A wal, A wsx");
    game.play("fra: A wal - lvp, A wsx S A wal - lvp").play("").shows("ger: A edi");
    let mut game = at("S2011M", "gbr: F eng; usa: F prs, F lon, F nth, F bri, F wsx");
    game.play("usa: F prs - eng, F lon S F prs - eng").play("").shows("gbr: F iri");
}

#[test]
fn changes_iceland_has_a_vote() {
    assert_eq!(world()[id("ice")].star, Some(Star::Red));
    let mut game = at("F2011M", "gbr: F grs");
    assert_eq!(game.play("gbr: F grs - ice").nation("gbr").votes, 2);
}

#[test]
fn ruling_1_play_opens_in_winter_2010_with_no_units_and_any_number_can_play() {
    let mut game = Play::from(opening(&[], 1));
    assert_eq!(game.phase(), "W2010A");
    assert!(game.view().board.units.iter().all(|piece| piece.owner.is_none()));
    assert_eq!(game.play("").phase(), "S2011M");
    for players in [1, 7, 42] {
        assert_eq!(Nwo.seats(&Options::default(), players).unwrap().len(), 42);
    }
}

#[test]
fn ruling_2_every_survivor_is_awaited_every_winter() {
    let mut game = Play::from(opening(&[], 1));
    game.until("W2011A");
    assert_eq!(game.builds("cub"), 0);
    assert_eq!(game.position.decision().awaited.len(), 42);
}

#[test]
fn ruling_3_a_power_with_no_centre_after_a_fall_is_eliminated() {
    let mut game = at("S2011M", "cub: F crb; usa: F gmx");
    assert_eq!(game.play("usa: F gmx - hav").position.survivors().len(), 42);
    game.play("").shows("cub: -").tells("all", "Cuba is eliminated");
    assert!(!game.position.decision().awaited.contains(&seat("cub")));
    game.refuses("cub: bank", "eliminated");
}

#[test]
fn ruling_5_distance_counts_borders_over_any_terrain() {
    assert_eq!(world().distance(id("del"), id("qin")), 2, "over the Himalayas");
    at("S2011M", "ind: N del").play("ind: N del ! gan").tells("all", "India strikes");
}

#[test]
fn ruling_6_an_army_leaves_an_island_territory_only_by_a_link() {
    at("S2011M", "gbr: A dga").refuses("gbr: A dga - reu", "No chain of fleets");
}

#[test]
fn ruling_6_a_fleet_at_a_pole_is_lost_if_its_way_back_is_taken_or_closed() {
    for orders in ["rus: F mur - bar", "rus: N mos ! bar"] {
        let mut game = at("S2011M", "usa: F bar; rus: F mur, N mos");
        game.play("usa: F bar - npo")
            .play(orders)
            .shows("usa: -")
            .tells("all", "could not go back");
    }
    let mut game = at("F2011M", "usa: F bar; rus: F mur, F ark");
    game.play("rus: F mur - bar, F ark S F mur - bar").refuses("usa: F bar R npo", "pole");
}

#[test]
fn a_last_year_goes_to_the_most_centres() {
    let mut game = Play::from(opening(&["turn_limit=1"], 1));
    let ending = game.until("W2011A").position.ending().unwrap().clone();
    assert_eq!((ending.kind, ending.winners), (EndingKind::Limit, vec![seat("usa")]));
}

#[test]
fn the_last_two_nations_win_together() {
    let mut game = at("F2015M", "usa: only rus cub, F hav");
    let ending = game.play("").position.ending().unwrap().clone();
    assert_eq!(
        (ending.kind, ending.winners),
        (EndingKind::Victory, vec![seat("rus"), seat("usa")])
    );
}
