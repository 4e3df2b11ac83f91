//! Typed orders, and the clicks that give them.

use brink_protocol::{Verdict, Viewer};
use brink_rules::Rules;
use brink_rules::nwo::Nwo;
use proptest::prelude::*;

use super::stage::seat;
use super::{Play, at};

const CROWDED: &str = "fra: N prs, W bur, A bor, F eng, CTU mar, credits 2, production 1, \
    damaged mar 2030, with ken cub; ken: T mun, bomb ber; cub: P bis; zam: secret; nga: P";

#[track_caller]
fn reads(game: &Play, nation: &str, canonical: &str, spellings: &[&str]) {
    for line in spellings.iter().chain([&canonical]) {
        let order = canonical.to_owned();
        assert_eq!(game.review(nation, &[line]), [Verdict::Accepted { order }], "{line}");
    }
}

#[test]
fn firing_is_marked_with_one_or_more_bangs_and_a_hunt_with_d() {
    let game = at("S2021M", CROWDED);
    let strikes = ["N Paris !!! London", "prs!lon", "N prs - lon!", "nuke Paris -> London !!!"];
    reads(&game, "fra", "N prs ! lon", &strikes);
    reads(
        &game,
        "fra",
        "N prs ! lon",
        &["Paris strikes London", "N prs fires at lon", "! prs - lon"],
    );
    let hunts = ["W Burgundy D terrorist", "bur d mun", "wing bur hunts the terrorist in Munich"];
    reads(&game, "fra", "W bur D T mun", &hunts);
    reads(&game, "fra", "N prs - bri", &["Paris to Brittany"]);
}

#[test]
fn hidden_units_trades_and_votes_read_as_people_write_them() {
    let game = at("S2021M", CROWDED);
    reads(&game, "fra", "CTU1 mar - lyo", &["ctu Marseille - Gulf of Lion", "CTU 1 -> lyo"]);
    reads(&game, "ken", "T mun bomb", &["terrorist plants a bomb", "T Munich plant bomb"]);
    reads(&game, "ken", "detonate ber", &["Discharge bomb in Berlin"]);
    reads(&game, "cub", "P bis attack eng", &["pirate attacks F English Channel"]);
    reads(&game, "fra", "give tech to idn", &["give nuclear technology to Indonesia"]);
    reads(&game, "cub", "accept tech from prk", &["receive tech from North Korea"]);
    reads(&game, "fra", "give 2 credits to zaf", &["send 2 BB to South Africa"]);
    reads(&game, "fra", "vote yes cub fra ken", &["vote for Kenya, France and Cuba"]);
    reads(&game, "fra", "vote no to the rest", &["vote no", "Vote no to all"]);
    reads(&game, "zam", "secret vote cub fra ken", &["secret vote for France/Cuba/Kenya"]);
}

#[test]
fn winter_orders_read_as_people_write_them() {
    let game = at("W2021A", CROWDED);
    reads(&game, "gbr", "start nuke", &["Build nuke", "build a nuke"]);
    reads(&game, "gbr", "bank", &["waive", "BB", "bank a build"]);
    reads(&game, "gbr", "W lon B", &["Build wing London"]);
    reads(&game, "gbr", "CTU lon B", &["build a CTU in London"]);
    reads(&game, "fra", "CTU1 mar D", &["disband CTU Marseille"]);
    reads(&game, "fra", "extend range", &["range", "increase nuclear range"]);
    reads(&game, "fra", "repair mar with credit", &["repair Marseille BB"]);
    reads(&game, "fra", "nominate fra gbr usa", &["nominate USA, United Kingdom & France"]);
    reads(&game, "nga", "P eng B", &["place pirate in English Channel"]);
    let game = at("W2021A", "fra: credits 1, production 1");
    reads(&game, "fra", "N prs B fast", &["build nuke Paris fast-track", "fast build N prs"]);
    reads(&game, "fra", "N prs B", &["Build nuke in Paris"]);
}

#[test]
fn every_choice_is_accepted_as_printed_and_no_path_begins_another() {
    for phase in ["S2021M", "W2021A"] {
        let game = at(phase, CROWDED);
        for nation in ["fra", "ken", "cub", "nga", "gbr"] {
            let mut choices =
                Nwo.choices(&game.position.view(Viewer::Seat(seat(nation))), &[]).unwrap();
            choices.iter().for_each(|choice| reads(&game, nation, &choice.order, &[]));
            choices.sort_by(|a, b| a.path.cmp(&b.path));
            assert!(choices.windows(2).all(|pair| !pair[1].path.starts_with(&pair[0].path)));
        }
    }
}

#[test]
fn an_imagined_state_gives_the_same_view() {
    let game = at("S2021M", CROWDED);
    for viewer in [Viewer::Public, Viewer::Seat(seat("fra")), Viewer::Seat(seat("ken"))] {
        let imagined = Nwo.imagine(&game.position.view(viewer), 7).unwrap();
        assert_eq!(imagined.invariants(), Ok(()));
        assert_eq!(Play::from(imagined).view_of(viewer), game.view_of(viewer));
    }
}

const WORDS: &[&str] = &[
    "N", "W", "T", "P", "CTU", "CTU1", "CTU99999", "prs", "bur", "mun", "zzz", "!", "-", "D", "B",
    "fast", "bomb", "raid", "attack", "give", "credits", "70000", "to", "tech", "fra", "cub",
    "vote", "yes", "nominate", "repair", "detonate", "default", "é",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_jumble_of_words_panics_or_breaks_the_state(
        lines in prop::collection::vec(prop::collection::vec(prop::sample::select(WORDS), 0..6), 30),
        phase in prop::sample::select(&["S2021M", "W2021A"][..]),
        nation in prop::sample::select(&["fra", "ken", "cub"][..]),
    ) {
        let orders = lines.iter().map(|words| brink_rules::StoredOrder { seat: seat(nation), text: words.join(" "), received: 0 });
        let step = at(phase, CROWDED).position.resolve(&orders.collect::<Vec<_>>());
        prop_assert_eq!(step.after.invariants(), Ok(()));
    }
}

#[test]
fn an_accent_may_be_typed_apart_from_its_letter() {
    at("W2011A", "cub: owns uru, F hav")
        .play("cub: A U\u{308}ru\u{308}mqi B")
        .shows("cub: F hav, A uru");
}
