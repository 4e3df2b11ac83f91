//! Typed orders, and the reasons for refusing them.

use proptest::prelude::*;

use super::*;

fn channel() -> Game {
    game("eng: A lon, F nth, F eng, F hol, F mao; fra: A bel; ger: A ruh").armed("eng")
}

#[test]
fn orders_are_read_as_people_type_them() {
    let game = channel();
    for (typed, canonical) in [
        ("london to yorkshire", "A lon - yor"),
        ("lon-nwy", "A lon - nwy via nth"),
        ("A Lon -> Bel via convoy with F eng", "A lon - bel via nth with eng"),
        (
            "lon - bel by English Channel supported by Holland and A ruh",
            "A lon - bel via eng with hol, ruh",
        ),
        ("mao - spain north coast", "F mao - spa/nc"),
        ("NUKE St Petersburg", "nuke stp"),
        ("fire at Paris", "nuke par"),
        ("Done.", "pass"),
    ] {
        let acted = game.position.act(game.seat("eng"), typed);
        assert_eq!(acted.map(|(order, _)| order), Ok(canonical.into()), "{typed}");
    }
}

#[test]
fn a_bad_order_gets_its_reason() {
    let game = channel();
    for (power, typed, reason) in [
        ("fra", "A bel - pic", "It is not your go: the table is waiting for England to move"),
        ("fra", "pass", "There is nothing for you to pass"),
        ("eng", "A bel - pic", "The unit in Belgium is not yours"),
        ("eng", "A wal - lvp", "There is no unit in Wales"),
        ("eng", "F mao - spa", "Say which coast of Spain"),
        ("eng", "A lon - yor with nth", "There is no unit in Yorkshire to attack"),
        ("eng", "A lon - nwy via eng", "Those fleets do not reach Norway"),
        ("eng", "A lon - nwy via nth, mao", "No convoy route from London to Norway needs"),
        ("eng", "A lon - bel via hol", "The fleet in Holland is not at sea"),
        ("eng", "A lon - iri via eng", "No army can stand in Irish Sea"),
        ("eng", "F hol - yor via nth", "The fleet in Holland cannot be convoyed"),
        ("eng", "nuke atlantis", "There is no province called \"atlantis\""),
        ("eng", "A lon B", "It is not your turn to build or remove"),
    ] {
        let refusal = game.refusal(power, typed);
        assert!(refusal.starts_with(reason), "{typed}: {refusal}");
    }
}

#[test]
fn a_nuke_never_falls_on_a_region_with_a_similar_name() {
    let ground =
        brink_maps::europe().provinces().iter().filter(|it| it.is_water() || !it.army.is_empty());
    let start = game("fra: A par").armed("tur tur").dice(&[1]);
    for region in ground {
        let order = format!("nuke {}", region.id);
        let refusal = start.clone().act("tur", &order).refusal("tur", &order);
        assert_eq!(refusal, format!("{} is already fully contaminated", region.name));
    }
    assert!(start.refusal("tur", "nuke nor").contains("say which"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn no_line_breaks_the_game(
        line in "(lon|nth|hol|nuke|mutant|build|\\PC) (- )?((bel|nth|eng|lon|nor|swi|via|with|nuke|\\PC) ){0,5}"
    ) {
        let mut game = channel();
        if let Ok((_, step)) = game.position.act(game.seat("eng"), &line) {
            game.take(step);
        }
    }
}
