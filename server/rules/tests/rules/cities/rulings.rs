//! What the authors left open.

use super::*;

#[test]
fn ruling_1_centres_are_chosen_with_the_first_orders() {
    let mut war = war(3, "centres=industry");
    war.turn(&["capital a5; industry a3", "", "industry c1"]);
    assert_eq!([0, 1, 2].map(|seat| war.centres(seat)), [[5, 3], [1, 2], [2, 1]]);
}

#[test]
fn ruling_2_a_defence_works_at_once_and_stays_until_shot() {
    let mut war = war(2, "cities=2");
    war.turn(&["defend a2 3", "fire 1 at a2"]).turn(&["build 3 nukes"]);
    assert_eq!(war.defences(0), "0 2");
    assert_eq!(war.refusal(0, "defend b1"), "Basalt is not your city");
}

#[test]
fn ruling_2_with_city_storage_each_launch_names_its_city() {
    let mut war = war(2, "cities=2 storage=cities");
    assert_eq!(war.refusal(0, "fire b1"), "Nukes are kept in cities here: add \"from CITY\"");
    war.turn(&["build 3 nukes in a2"]);
    assert_eq!(war.refusal(0, "defend a1 3; fire 3 at b1 from a2"), "");
    assert_ne!(war.refusal(0, "defend a1 3; fire 1 at b1 from a1"), "");
}

#[test]
fn ruling_3_a_new_nuke_fires_even_from_a_dying_nation() {
    let mut war = war(3, "cities=1 storage=cities");
    war.turn(&["fire 2 at b1 from a1", "fire 2 at c1 from b1", "build 2 nukes in c1"]);
    assert_eq!(war.ending(), Some((EndingKind::Victory, vec![0])));
}

#[test]
fn ruling_4_d_defences_fall_to_d_plus_1_nukes_from_all_attackers() {
    let mut war = war(3, "cities=5");
    let defence = "defend c1 3; defend c2 3";
    war.turn(&["fire 2 at c1; fire 2 at c2", "fire 2 at c1; fire 1 at c2; fire 3 at c3", defence]);
    assert_eq!(war.defences(2), "x 0 x 0 0");
    assert_eq!(war.nukes(1), 0);
    assert_eq!(war.refusal(0, "fire c1"), "Cairn is a ruin");
    assert_eq!(war.refusal(0, "fire a1"), "Alder is your own city");
}

#[test]
fn ruling_5_a_lost_capitals_bonus_is_gone_for_good() {
    let mut war = war(2, "cities=3");
    war.turn(&["capital a2; build 4 nukes", "fire a2"]);
    assert_eq!(war.refusal(0, "capital a1"), "A lost capital cannot be replaced at this table");
    for _ in 0..4 {
        assert_eq!(war.turn(&[]).builds(0), (2, 0, 0));
    }
}

#[test]
fn ruling_6_a_replacement_works_in_its_third_turn() {
    let mut war = war(2, "cities=4 centres=industry");
    war.turn(&["defend a1 5", "fire a2"]);
    assert_eq!(war.refusal(0, "capital a3"), "Your capital cannot be moved");
    assert_eq!(war.builds(0), (3, 1, 0));
    assert_eq!(war.turn(&["industry a4"]).builds(0), (3, 1, 0));
    assert_eq!(war.turn(&[]).builds(0), (3, 1, 1));
    assert_eq!(war.centres(0), [1, 4]);
}

#[test]
fn ruling_6_the_count_restarts_when_a_replacement_falls() {
    let mut war = war(2, "cities=4 centres=industry");
    war.turn(&["defend a1 5", "fire a2"]).turn(&["defend a1 4", "fire a3"]);
    assert_eq!(war.centres(0), [1, 0]);
    assert_eq!(war.turn(&[]).builds(0), (2, 1, 0));
    assert_eq!((war.turn(&[]).builds(0), war.centres(0)), ((2, 1, 1), [1, 4]));
}

#[test]
fn ruling_6_one_city_holds_both_only_when_it_is_the_last() {
    let mut war = war(2, "cities=2 centres=industry");
    assert_eq!(
        war.refusal(0, "capital a1; industry a1"),
        "Alder is your capital, and only a last city can be both"
    );
    war.turn(&["defend a1 3", "fire a2"]).turn(&["industry a1"]);
    assert_eq!(war.centres(0), [1, 1]);
}

#[test]
fn ruling_7_nobody_wins_if_the_last_fall_together() {
    let mut war = war(2, "cities=1");
    assert_eq!(war.turn(&["fire 2 b1", "fire 2 a1"]).ending(), Some((EndingKind::Nobody, vec![])));
}

#[test]
fn ruling_8_by_default_every_free_build_is_a_defence_spread_evenly() {
    let mut war = war(2, "cities=3");
    war.turn(&["", "defend b1 2"]);
    assert_eq!([war.defences(0), war.defences(1)], ["2 1 1", "2 1 1"]);
    war.turn(&[]).turn(&[]);
    assert_eq!((war.nukes(0), war.defences(0).as_str()), (0, "4 4 4"));
    assert_eq!(war.report(Viewer::Public), ["Nobody fired."]);
}
