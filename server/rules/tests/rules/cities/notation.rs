//! Typed orders, and the list of legal ones.

use proptest::prelude::*;

use super::*;

#[test]
fn orders_are_read_as_people_type_them() {
    let war = war(2, "");
    for (typed, canonical) in [
        ("f 2 b3", "fire 2 at Birch"),
        ("- Nuke BIRCH x2", "fire 2 at Birch"),
        ("2 nukes to Borovia: bir", "fire 2 at Birch"),
        ("d a10", "defend Azure 1"),
        ("build 3 defenses in amb", "defend Amber 3"),
        ("3 nukes", "build 3 nukes"),
        ("build a nuke", "build 1 nuke"),
        ("Anvil is the capital", "capital Anvil"),
    ] {
        assert_eq!(war.review(0, typed).standing, [canonical], "{typed}");
    }
}

#[test]
fn a_bad_line_gets_its_reason_and_leaves_the_others_standing() {
    let war = war(2, "");
    for (typed, reason) in [
        ("fire br", "\"br\" could be Briar or Brook"),
        ("fire c1", "There is no city \"c1\""),
        ("fire 0 b1", "A number must be from 1"),
        ("fire -2 b1", "A number must be 1 or more"),
        ("fire 99999999999999999999 b1", "A number must be from 1"),
        ("fire 2", "Name the city to fire at"),
        ("fire b1 from a1", "Nukes are kept in silos"),
        ("industry a1", "There is no centre of industry"),
        ("a1", "Write \"fire 2 at CITY\""),
    ] {
        assert!(war.refusal(0, typed).starts_with(reason), "{typed}: {}", war.refusal(0, typed));
        assert_eq!(war.review(0, &format!("d a1; {typed}; d a2")).standing.len(), 2);
    }
}

#[test]
fn changing_a_build_does_not_undo_a_launch() {
    let mut war = war(2, "cities=3");
    war.turn(&["build 3 nukes; fire 3 at b1; build 4 nukes"]);
    assert_eq!((war.nukes(0), war.defences(1).as_str()), (1, "x 1 1"));
}

#[test]
fn every_name_means_one_city() {
    let view = war(10, "cities=10").own(0);
    for (id, city) in view.cities() {
        let order = <Cities as brink_rules::Game>::parse(&view, &format!("defend {}", city.name));
        assert_eq!(order, Ok(brink_rules::cities::Order::Defend { city: id, count: 1 }));
    }
}

#[test]
fn every_choice_is_accepted_as_it_is_spelt() {
    for options in ["cities=3", "cities=3 storage=cities centres=industry"] {
        let war = war(2, options);
        let view = war.position.view(Viewer::Seat(SeatId(0)));
        let choices = Cities.choices(&view, &["defend a1 2".into()]).unwrap();
        assert!(choices.iter().any(|choice| choice.order == "defend Alder 3"));
        for choice in choices {
            let review = war.review(0, &format!("defend a1 2;{}", choice.order));
            assert_eq!(review.standing.last(), Some(&choice.order));
        }
    }
}

#[test]
fn an_imagined_state_fits_the_view() {
    let mut war = war(3, "centres=industry");
    war.turn(&["fire 5 b2", "fire 1 a1"]).turn(&[]);
    let viewer = Viewer::Seat(SeatId(0));
    let imagined = Cities.imagine(&war.position.view(viewer), 7).unwrap();
    imagined.invariants().unwrap();
    assert_eq!(imagined.view(viewer), war.position.view(viewer));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn whatever_is_accepted_resolves(
        text in "(((fire|build|nuke|defend|capital|industry|from|[ab][1-3]|[0-4]|\\PC) ){1,4};){1,12}"
    ) {
        let mut war = war(2, "cities=3 storage=cities centres=industry");
        let accepted = war.review(0, &text).standing.join(";");
        war.turn(&[&accepted]);
    }
}
