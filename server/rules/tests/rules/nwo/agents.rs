//! Terrorists and pirates.

use std::collections::BTreeSet;

use brink_maps::{Class, PowerId, world};
use brink_protocol::games::nwo::AgentKind;
use brink_protocol::games::nwo::AgentStatus::{At, Forming, Gone, Unplaced};

use super::stage::{opening, seat};
use super::{Play, at, id};

#[test]
fn ruling_11_four_to_eight_of_class_e_get_a_unit_and_the_rest_a_secret_vote() {
    let mut counts = BTreeSet::new();
    for seed in 0..40 {
        let dossiers = Play::from(opening(&[], seed)).view().dossiers;
        counts.insert(dossiers.iter().filter(|file| file.agent.is_some()).count());
        for file in dossiers {
            let gifts = usize::from(file.agent.is_some()) + usize::from(file.secret_vote);
            assert_eq!(gifts, usize::from(world()[file.power].class == Some(Class::E)));
            let landlocked = ["kaz", "zam", "mli", "eth"].map(PowerId::of).contains(&file.power);
            assert!(!landlocked || file.agent.is_none_or(|it| it.kind == AgentKind::Terrorist));
        }
    }
    assert_eq!(Vec::from_iter(counts), [4, 5, 6, 7, 8]);
}

#[test]
fn option_hidden_units_off_leaves_them_all_out() {
    let mut game = Play::from(opening(&["hidden_units=false"], 1));
    assert!(game.view().dossiers.iter().all(|file| file.agent.is_none() && !file.secret_vote));
    game.refuses("fra: CTU prs B", "no hidden units");
}

#[test]
fn hidden_units_and_their_devices_are_destroyed_by_a_nuke() {
    let mut game = at("S2013M", "usa: N was, N nyc; ken: T bur, ied bur, bomb ber; fra: CTU ber");
    game.play("usa: N was ! bur, N nyc ! ber").tells("fra", "your CTU in Berlin was destroyed");
    let kenya = game.dossier("ken");
    assert!(kenya.bombs.is_empty() && kenya.ieds.is_empty() && game.dossier("fra").ctus.is_empty());
    assert_eq!(game.agent("ken"), Forming(2015));
    assert!(!game.report("usa").contains("terrorist"));
}

#[test]
fn ruling_12_a_terrorist_is_placed_on_any_land_from_winter_2012_once_and_for_all() {
    let mut game = at("W2011A", "ken: T");
    game.refuses("ken: T prs B", "from winter 2012").refuses("mli: T prs B", "no terrorist");
    game.until("W2012A").refuses("ken: T eng B", "cannot stand").until("W2013A");
    assert_eq!(game.agent("ken"), Unplaced, "it may wait");
    game.play("ken: T prs B").play("ken: T prs - bur").until("W2014A");
    game.refuses("ken: T mos B", "cannot be changed");
}

#[test]
fn ruling_12_a_pirate_appears_a_winter_after_its_sea_is_chosen_in_its_own_ocean() {
    let mut game = at("W2012A", "nga: P; idn: P");
    game.refuses("nga: P cio B", "Atlantic").play("nga: P eng B; idn: P cio B");
    game.refuses("nga: P eng - nth", "no such pirate").until("S2014M").play("nga: P eng - nth");
    at("W2012A", "idn: P").play("idn: P phs B");
}

#[test]
fn ruling_12_a_lost_unit_returns_at_its_first_spawn_point_two_winters_on() {
    let mut game = at("S2013M", "usa: N was; ken: T bur");
    game.play("ken: T bur - mun").play("usa: N was ! mun").until("W2015A");
    assert_eq!(game.agent("ken"), Forming(2015));
    assert_eq!(game.play("").tells("ken", "formed again").agent("ken"), At(id("bur")));
}

#[test]
fn ruling_12_an_eliminated_controller_orders_on_unawaited_but_its_unit_never_returns() {
    let mut game = at("F2013M", "usa: F hav, N was; cub: T bur");
    game.until("S2014M").play("cub: T bur - mun");
    assert!(!game.position.decision().awaited.contains(&seat("cub")));
    assert_eq!(game.agent("cub"), At(id("mun")));
    assert_eq!(game.play("usa: N was ! mun").until("S2017M").agent("cub"), Gone);
}

#[test]
fn terrorists_move_each_season_share_any_space_and_are_never_carried() {
    let mut game = at("S2013M", "ken: T prs, F eng; ger: A bur");
    game.refuses("ken: T prs - lon", "cannot reach").refuses("ken: T prs - eng", "cannot enter");
    game.play("ken: T prs - bur").play("ken: T bur - mun").shows("ger: A bur");
    assert_eq!(game.agent("ken"), At(id("mun")));
}

#[test]
fn terrorists_bomb_bombards_a_city_and_destroys_only_nukes() {
    let mut game = at("S2013M", "ken: T bur, bomb prs, bomb ber; fra: N prs; ger: A ber");
    game.refuses("ken: T bur bomb", "needs a supply centre")
        .refuses("ken: detonate mun", "no bomb");
    game.play("ken: detonate prs, detonate ber").shows("fra: -; ger: A ber");
    assert_eq!(game.until("W2013A").builds("fra"), 5);
}

#[test]
fn ruling_13_a_bomb_takes_two_seasons_running_and_outlasts_its_terrorist() {
    for (first, second) in [("S2013M", "F2013M"), ("F2013M", "S2014M")] {
        let mut game = at(first, "ken: T ber; usa: W bas");
        game.play("ken: T ber bomb; ger: default bank")
            .until(second)
            .refuses("ken: detonate ber", "no bomb");
        game.play("ken: T ber bomb; usa: W bas - ber").until("F2014M");
        assert_eq!(game.play("usa: W ber D T ber").agent("ken"), Forming(2016));
        game.until("S2015M").play("ken: detonate ber").tells("all", "A bomb went off in Berlin");
    }
    let mut game = at("F2013M", "ken: T ber");
    game.play("ken: T ber bomb").until("F2014M").play("ken: T ber bomb");
    assert!(game.dossier("ken").bombs.is_empty(), "a missed season starts it over");
}

#[test]
fn ruling_13_a_unit_begins_one_action_a_year() {
    let mut game = at("S2013M", "ken: T bur; cub: P eng; gbr: F nth");
    game.play("ken: T bur IED; cub: P eng raid lon");
    game.refuses("cub: P eng attack nth", "one action a year").play("ken: T bur - mun");
    game.until("S2014M").play("ken: T mun bomb; cub: P eng attack nth");
    let mut game = at("F2013M", "ken: T ber");
    game.play("ken: T ber bomb").until("S2014M").play("ken: T ber bomb").play("ken: T ber - boh");
}

#[test]
fn terrorists_ieds_destroy_every_army_that_enters_even_with_support_and_are_spent() {
    let mut game = at("S2013M", "ken: T prs, ied bur; fra: A prs, A mar; ger: A mun, W ram");
    game.refuses("ken: T prs IED", "cannot be laid in a supply centre");
    game.play("fra: A prs - bur, A mar S A prs - bur; ger: A mun - bur, W ram - bur");
    game.shows("fra: A mar; ger: W bur").tells("all", "destroyed by IEDs");
    assert!(game.dossier("ken").ieds.is_empty());
}

#[test]
fn ruling_14_ieds_are_live_next_season_and_spare_no_marching_army_but_all_else() {
    let mut game = at("S2013M", "ken: T bur, A mar; fra: A prs");
    game.play("ken: T bur IED; fra: A prs - bur").shows("fra: A bur");
    game.play("ken: A mar - bur").shows("fra: A bur; ken: -");
    let mut game =
        at("S2013M", "ken: ied bur; fra: N prs; ger: A mun; pol: A boh, A sil; rus: A ber");
    game.play("fra: N prs - bur")
        .play("fra: N bur - prs; pol: A boh - mun; rus: A ber S A boh - mun");
    game.play("ger: A mun R bur").shows("ger: A bur; fra: N prs");
    assert_eq!(game.dossier("ken").ieds.len(), 1);
}

#[test]
fn pirates_sink_a_fleet_here_or_next_door_before_it_moves_and_stay_where_they_were() {
    for sea in ["eng", "nth"] {
        let mut game = at("S2013M", &format!("cub: P eng; gbr: F {sea}, F lon, F nwg"));
        game.refuses("cub: P eng attack lon", "only at sea")
            .refuses("cub: P eng attack nwg", "not next");
        game.play(&format!("cub: P eng attack {sea}; gbr: F {sea} - low"))
            .shows("gbr: F lon, F nwg");
        assert_eq!(game.tells("all", "sunk by pirates").agent("cub"), At(id("eng")));
    }
}

#[test]
fn pirates_cannot_be_supported_and_are_nuked_only_where_they_start() {
    let position = "cub: P eng, F bis; gbr: F nth; usa: N was";
    at("S2013M", position).refuses("cub: F bis S F eng - nth", "no unit in English Channel");
    let mut game = at("S2013M", position);
    assert_eq!(game.play("cub: P eng attack nth; usa: N was ! nth").agent("cub"), At(id("eng")));
    let mut game = at("S2013M", position);
    game.play("cub: P eng attack nth; usa: N was ! eng").shows("gbr: -");
    assert_eq!(game.agent("cub"), Forming(2015));
}

#[test]
fn ruling_15_support_saves_a_fleet_only_if_it_is_not_ordered_to_move() {
    for (order, left) in [("H", "F nth, F lon"), ("- nwg", "F lon")] {
        at("S2013M", "cub: P eng; gbr: F nth, F lon")
            .play(&format!("cub: P eng attack nth; gbr: F nth {order}, F lon S F nth"))
            .shows(&format!("gbr: {left}"));
    }
}

#[test]
fn ruling_15_a_raid_looks_at_who_stands_in_the_city_as_the_season_starts() {
    for guard in ["A", "F", "W"] {
        at("S2013M", &format!("cub: P eng; gbr: {guard} lon"))
            .refuses("cub: P eng raid lon", "guards");
    }
    let mut game = at("S2013M", "cub: P eng; gbr: N lon");
    game.refuses("cub: P eng raid bri", "not a city")
        .play("cub: P eng raid lon")
        .shows("gbr: N lon");
    assert_eq!(game.view().damaged[&id("lon")], 2014);
    at("S2013M", "cub: P nwg").play("cub: P nwg raid sva").tells("all", "Pirates raided Svalbard");
}

#[test]
fn ruling_16_damage_lasts_two_winters() {
    let mut game = at("F2013M", "cub: P nth");
    game.play("cub: P nth raid ham; ger: default bank");
    let builds = ["W2013A", "W2014A", "W2015A"].map(|winter| game.until(winter).builds("ger"));
    assert_eq!(builds, [2, 2, 3]);
}

#[test]
fn ruling_16_a_unit_that_moves_in_or_a_build_or_a_credit_ends_it() {
    for (unit, ends) in [("A", true), ("W", true), ("N", false)] {
        let mut game = at("S2013M", &format!("fra: {unit} bri, damaged prs 2014"));
        assert_eq!(game.play(&format!("fra: {unit} bri - prs")).view().damaged.is_empty(), ends);
    }
    for (order, credits) in [("repair ham", 2), ("repair ham with credit", 2)] {
        let mut game = at("W2013A", "ger: damaged ham 2014, credits 1");
        game.refuses("fra: repair ham", "not a centre that you own");
        game.play(&format!("ger: default bank, {order}"));
        assert_eq!((game.view().damaged.len(), game.dossier("ger").credits), (0, credits));
    }
}

#[test]
fn order_of_adjudication_hidden_units_then_bombs_then_nukes_then_ieds() {
    let mut game = at("S2013M", "ken: T bur, bomb prs; fra: N prs; usa: N was");
    game.play("ken: T bur - mun, detonate prs; fra: N prs ! lon; usa: N was ! bur");
    game.tells("fra", "before it could fire");
    assert_eq!((game.agent("ken"), game.owner("lon")), (At(id("mun")), "gbr".into()));
    let mut game = at("S2013M", "ken: ied bur; ger: A mun; usa: N was");
    game.play("ger: A mun - bur; usa: N was ! mun");
    assert_eq!(game.dossier("ken").ieds.len(), 1, "the army was gone before it marched");
}
