//! The rules as their authors gave them, and the endings that all games share.

use super::*;

#[test]
fn the_last_nation_with_a_city_wins() {
    let mut war = war(3, "cities=1");
    war.turn(&["fire 1 at b1", "build 2 nukes", ""]);
    assert_eq!((war.position.survivors(), war.ending()), (vec![SeatId(0), SeatId(2)], None));
    assert_eq!(war.position.decision().awaited, war.position.survivors());
    assert_eq!(war.refusal(1, "fire 1 at a1"), "You have no city to give orders from");
    war.turn(&["build 2 nukes", "", "build 2 nukes"]).turn(&["fire 3 at c1", "", "build 2 nukes"]);
    assert_eq!(war.ending(), Some((EndingKind::Victory, vec![0])));
}

#[test]
fn stage_1_each_city_builds_one_and_the_capital_one_more() {
    let mut war = war(2, "");
    assert_eq!(
        war.refusal(0, "build 6 nukes; defend a1 6"),
        "That takes 1 build more than you have this turn"
    );
    war.turn(&["build 6 nukes; defend a1 3; defend a10 2"]);
    assert_eq!((war.nukes(0), war.defences(0).as_str()), (6, "3 0 0 0 0 0 0 0 0 2"));
}

#[test]
fn stage_1_nukes_can_be_hoarded() {
    let mut war = war(2, "cities=2");
    war.turn(&["build 3 nukes"]).turn(&["build 3 nukes; fire 1 at b1"]);
    assert_eq!(war.nukes(0), 5);
    assert_eq!(war.refusal(0, "fire 8 at b1"), "");
    assert_ne!(war.refusal(0, "fire 9 at b1"), "");
}

#[test]
fn variant_1_nukes_are_lost_with_their_city() {
    let mut war = war(2, "cities=3 storage=cities");
    war.turn(&["build 3 nukes in a2; build 1 nuke in a3", "fire 1 at a2 from b1"]);
    assert_eq!((war.nukes(0), war.defences(0).as_str()), (1, "0 x 0"));
    assert_eq!(war.refusal(0, "fire 1 at b1 from a2"), "Amber is a ruin");
}

#[test]
fn variant_2_silos_outlive_cities() {
    let mut war = war(2, "cities=3");
    war.turn(&["build 4 nukes", "fire 1 at a1; fire 1 at a2"]);
    assert_eq!((war.nukes(0), war.defences(0).as_str()), (4, "x x 0"));
}

#[test]
fn stage_2_each_nuke_destroys_one_defence_or_the_city() {
    let mut war = war(2, "cities=3");
    war.turn(&["fire 2 at b1; fire 1 at b2; fire 1 at b3", "defend b1 3; defend b2 1"]);
    assert_eq!(war.defences(1), "1 0 x");
}

#[test]
fn stage_3_only_strikes_and_fallen_cities_are_announced() {
    let mut war = war(2, "cities=3 storage=cities");
    let attack = "fire 1 at b2 from a1; fire 1 at b1 from a3; fire 1 at b2 from a2";
    war.turn(&[attack, "defend b2 3; build 1 nuke in b1"]);
    let public = [
        "Avaria fires 1 nuke at Basalt, Borovia.",
        "Basalt, Borovia, is destroyed.",
        "Avaria fires 2 nukes at Beacon, Borovia.",
        "Beacon stands.",
    ];
    assert_eq!(war.report(Viewer::Public), public);
    let own = war.report(Viewer::Seat(SeatId(1)));
    assert!(own.contains(&"Beacon stands: it loses 2 defences and has 1 left.".into()), "{own:?}");
    for nation in war.view(Viewer::Public).nations {
        assert_eq!((nation.capital, nation.silos), (None, None));
        assert!(nation.cities.iter().all(|city| city.stock.is_none()));
    }
}

#[test]
fn public_capitals_show_once_chosen() {
    let mut war = war(2, "capitals=public");
    assert_eq!(war.view(Viewer::Public).nations[0].capital, None);
    war.turn(&["capital a4"]);
    assert_eq!(war.view(Viewer::Public).nations[0].capital.unwrap().city.number, 3);
}

#[test]
fn revision_the_capital_adds_a_defence_and_the_industry_a_nuke() {
    let mut war = war(2, "cities=3 centres=industry");
    assert_ne!(war.refusal(0, "build 5 nukes"), "");
    assert_ne!(war.refusal(0, "defend a1 5"), "");
    war.turn(&["build 4 nukes; defend a3 1", "defend b1 4"]);
    assert_eq!((war.nukes(0), war.defences(0).as_str()), (4, "0 0 1"));
    assert_eq!((war.nukes(1), war.defences(1).as_str()), (1, "4 0 0"));
}

#[test]
fn revision_42_cities_are_shared_out() {
    let cities = |players, options| war(players, options).own(0).nations[0].cities.len();
    let each: Vec<usize> = (2..=10).map(|players| cities(players, "")).collect();
    assert_eq!(each, [10, 10, 10, 8, 7, 6, 5, 4, 4]);
    assert_eq!(cities(10, "cities=10"), 10);
}

#[test]
fn at_the_last_turn_the_most_cities_wins_and_ties_share() {
    let mut war = war(3, "turn_limit=2");
    assert_eq!(war.turn(&["fire 5 at b1"]).ending(), None);
    assert_eq!(war.turn(&[]).ending(), Some((EndingKind::Limit, vec![0, 2])));
}

#[test]
fn ten_turns_with_no_city_lost_are_a_draw() {
    let mut war = war(2, "");
    war.turn(&[]).turn(&["fire 9 at b2"]);
    for _ in 0..9 {
        assert_eq!(war.turn(&["fire 1 at b1"]).ending(), None);
    }
    assert_eq!(war.turn(&[]).ending(), Some((EndingKind::Draw, vec![0, 1])));
}
