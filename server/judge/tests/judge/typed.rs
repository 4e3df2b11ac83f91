//! Orders as people type and paste them.

use brink_judge::{BuildSites, Piece, Position, order_lines, read_order};
use brink_maps::{PowerId, ProvinceId, europe};
use proptest::prelude::*;

const FRANCE: PowerId = PowerId::of("fra");

/// The canonical order, or the error.
fn read(text: &str, in_winter: bool) -> String {
    let units = [
        "A par", "A gas", "F nth", "A lon", "F ion", "A ven", "F stp/sc", "F mao", "A war",
        "F bar", "A sev",
    ];
    let pieces = units.map(|unit| Piece::new(FRANCE, unit.parse().unwrap()));
    let position = Position::new(europe(), &pieces);
    let mut allowance = position.allowance(
        FRANCE,
        &["bre", "mos", "spa"].map(ProvinceId::of),
        BuildSites::AnyCentre,
    );
    if !text.to_lowercase().contains("remove") {
        allowance.balance = 1;
    }
    let check = |order| match in_winter {
        true => position.check_adjustment(&allowance, &[], order),
        false => position.check_move(FRANCE, order),
    };
    read_order(europe(), text, check)
        .map_or_else(|error| error.to_string(), |order| order.to_string())
}

#[test]
fn loose_movement_orders() {
    for (typed, expected) in [
        ("a PAR-bur", "A par - bur"),
        ("Army Paris to Burgundy.", "A par - bur"),
        ("France: par -> bur", "A par - bur"),
        ("par\u{a0}–\u{a0}bur", "A par - bur"),
        ("A Par → Burg", "A par - bur"),
        ("F par moves to bur", "A par - bur"),
        ("par m bur", "A par - bur"),
        ("paris holds", "A par H"),
        ("gas supports par - bur", "A gas S A par - bur"),
        ("Gascony S French army in Paris to hold", "A gas S A par"),
        ("North Sea convoys London to Norway", "F nth C A lon - nwy"),
        ("lon - bel by convoy", "A lon - bel via convoy"),
        ("F Mid-Atlantic Ocean - North Atlantic", "F mao - nao"),
        ("mid-atlantic-english channel", "F mao - eng"),
        ("F mao - spa(n)", "F mao - spa/nc"),
        ("F mao - Spa/S", "F mao - spa/sc"),
        ("bar - StP(nc)", "F bar - stp/nc"),
        ("bar - St. Petersburg north coast", "F bar - stp/nc"),
        ("St Petersburg - Gulf of Bothnia", "F stp/sc - bot"),
        ("F ion - tyr", "F ion - tys"),
        ("A ven - tyr", "A ven - tyr"),
        ("A sev - rom", "No chain of fleets could carry a unit from Sevastopol to Rome"),
        ("A war - liv", "A war - lvn"),
        ("nor - hel", "F nth - hel"),
        ("A par - mun", "Paris cannot reach Munich by land"),
        ("F mao - spa", "Say which coast of Spain: spa/nc or spa/sc"),
        ("A par - Burgandy", "There is no province called \"burgandy\". Did you mean Burgundy?"),
        ("A par - zzz", "There is no province called \"zzz\""),
        ("A par -", "Expected a province, but the order ends there"),
        (
            "A par",
            "Expected what the unit does, such as H, - bur, S or C, but the order ends there",
        ),
        ("A par - bur - mun", "Expected the end of the order, but found \"-\""),
        ("A par B", "Units can only hold, move, support or convoy now"),
        (
            "F nth - nor",
            "\"nor\" could mean North Africa (naf), North Atlantic Ocean (nao), North Sea (nth), \
             Norwegian Sea (nwg) or Norway (nwy): say which",
        ),
    ] {
        assert_eq!(read(typed, false), expected, "{typed}");
    }
}

#[test]
fn other_sites_orders_and_their_results() {
    for (typed, expected) in [
        ("A Par - Bur  FAILS (Attack strength is not greater)", "A par - bur"),
        ("France: Army Paris -> Burgundy.  (*bounce, dislodged*)", "A par - bur"),
        ("PAR MOVE BUR -> resolved", "A par - bur"),
        ("GAS SUPPORT PAR -> resolved", "A gas S A par"),
        ("A gas S A par Support cut by Move from spa", "A gas S A par"),
        ("A lon - nwy (*no convoy*)", "A lon - nwy"),
        ("A lon - nwy Convoy path taken: lon - nth - nwy", "A lon - nwy"),
        ("F nth - hel - SUCCEEDS", "F nth - hel"),
        ("The army at Paris move to Burgundy via land.", "A par - bur"),
        ("The army at Gascony support move to Burgundy from Paris.", "A gas S A par - bur"),
        ("The fleet at North Sea convoy to Norway from London. (fail)", "F nth C A lon - nwy"),
        ("Army London -> North Sea -> Norway.", "A lon - nwy via convoy"),
        ("F NTH CA LON-NTH-NWY", "F nth C A lon - nwy"),
        ("A GAS-S A PAR", "A gas S A par"),
        ("F Nth SF Bar-Nwy", "F nth S F bar - nwy"),
        ("mao-spanc", "F mao - spa/nc"),
        ("Hold the army in Paris", "A par H"),
        ("move army from Paris to Picardy", "A par - pic"),
        ("A par - bur support gas", "Expected the end of the order, but found \"support\""),
    ] {
        assert_eq!(read(typed, false), expected, "{typed}");
    }
}

#[test]
fn commas_part_only_whole_orders_and_a_heading_hides_none() {
    let texts = |map, paste| order_lines(map, paste).into_iter().map(|it| it.1).collect::<Vec<_>>();
    assert_eq!(
        texts(europe(), "A par - bur (bounce, void), A mra H"),
        ["A par - bur (bounce, void)", "A mra H"]
    );
    assert_eq!(
        texts(europe(), "Fall 1901: par - bur\npar - bur Fall 1901"),
        ["par - bur", "par - bur Fall 1901"]
    );
    let world = brink_maps::world();
    let paste = "GotWD China Fall 2012 v2\nnominate China, India, Peru";
    assert_eq!(texts(world, paste), ["nominate China, India, Peru"]);
    assert_eq!(
        brink_judge::pasted(world, paste)[0].power,
        world.power_named("China").map(|it| it.id)
    );
}

#[test]
fn loose_winter_orders() {
    for (typed, expected) in [
        ("Build A Bre", "A bre B"),
        ("build a fleet in Brest", "F bre B"),
        ("B F spa(nc)", "F spa/nc B"),
        ("build moscow", "A mos B"),
        ("build bre", "\"build\" could mean the army (A) or the fleet (F): say which"),
        ("Remove F Nth", "F nth D"),
        ("remove stp", "F stp/sc D"),
        ("Waive build", "waive"),
    ] {
        assert_eq!(read(typed, true), expected, "{typed}");
    }
}

#[test]
fn a_pasted_list_keeps_its_orders_and_line_numbers() {
    let paste = "\u{feff}France, Spring 1901 orders:\r\n\r\n1. A par - bur\r\n  • A mar H; F bre - mao\r\n\
                 (2) A gas H\r\n---\r\nS1901M\r\n- A pra\r\nwaive";
    let expected = [
        (3, "A par - bur"),
        (4, "A mar H"),
        (4, "F bre - mao"),
        (5, "A gas H"),
        (8, "A pra"),
        (9, "waive"),
    ];
    assert_eq!(order_lines(europe(), paste), expected);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics(noise in "\\PC{0,30}", words in "((A|F|M|S|C|R|B|-|!|/|\\(|nc|par|nor|xyz|swi|via|build|İ|9) ?){0,9}") {
        for text in [&noise, &words] {
            prop_assert!(!read(text, false).is_empty() && !read(text, true).is_empty());
            prop_assert!(order_lines(europe(), text).iter().all(|(_, line)| text.contains(line)));
        }
    }
}
