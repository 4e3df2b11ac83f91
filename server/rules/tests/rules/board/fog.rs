//! Fog of war: what is seen, and twin games that must look the same to France.

use brink_protocol::{Report, Viewer};

use super::script::{Table, check, scenarios};

scenarios! {
    no_phase_is_skipped_and_every_survivor_is_awaited: "standard fog=true
        play
        then phase S1901R
        then awaited aus, eng, fra, ger, ita, rus, tur
        play
        play
        play
        then phase W1901A
        then awaited aus, eng, fra, ger, ita, rus, tur";

    an_order_that_may_be_legal_is_accepted_and_fails: "mad fog=true
        given centres fra: mar
        given units ger: A pic
        at W1901A
        play fra: M pic B
        says M pic B => No missile can be built in Picardy
        then units";
}

fn report(table: &Table, viewer: Viewer) -> Report {
    table.step.as_ref().unwrap().report(viewer)
}

/// All that France and the public can learn of a game, refusals and choices included.
fn known(script: &str) -> String {
    let table = check(script);
    let france = Viewer::Seat(table.seat("fra"));
    let view = table.position.view(france);
    let probes = [
        "A bur S A sil - mun",
        "A sil H",
        "A sil - mun",
        "A par - war",
        "M par ! sil",
        "NM ber - war",
    ];
    let review = table.rules.review(&view, &probes.map(String::from)).unwrap();
    let seen = [france, Viewer::Public].map(|viewer| {
        (serde_json::to_string(&table.position.view(viewer)).unwrap(), report(&table, viewer))
    });
    format!(
        "{seen:#?} {review:#?} {:#?} {:?}",
        table.rules.choices(&view, &[]),
        table.position.decision()
    )
}

/// Plays a script with each of two texts in place of `?`.
fn twins(script: &str, one: &str, other: &str) {
    let [one, other] = [one, other].map(|secret| {
        secret.split(" & ").fold(script.to_owned(), |script, part| script.replacen('?', part, 1))
    });
    let everything = |script| {
        let table = check(script);
        (table.position.to_json(), report(&table, Viewer::Everything))
    };
    assert_ne!(everything(&one), everything(&other), "the twins do not differ");
    assert_eq!(known(&one), known(&other));
}

const FRANCE: &str = "fog=true \n given centres fra: par, mar | ger: ber, kie | eng: lon";

#[test]
fn a_player_sees_from_units_and_centres_and_the_public_sees_nothing() {
    let table = check(
        "standard fog=true \n given centres fra: por | ger: mun, ber \n given units fra: A ruh | ger: A mun, A ber",
    );
    let board = table.board(Viewer::Seat(table.seat("fra")));
    assert_eq!(
        format!("{:?}", board.sight.unwrap()),
        "{bel, bur, hol, kie, mao, mun, por, ruh, spa}"
    );
    assert_eq!(format!("{:?}", board.owners), "{mun: ger, por: fra}");
    assert_eq!(board.units.len(), 2);
    assert_eq!(board.powers.iter().filter_map(|power| power.centres).collect::<Vec<_>>(), [1]);
    let public = table.board(Viewer::Public);
    assert!(public.units.is_empty() && public.owners.is_empty());
}

#[test]
fn a_foreign_order_is_told_as_far_as_it_is_seen() {
    let table = check(&format!(
        "standard {FRANCE}
        given units fra: A bur | ger: A sil, A ruh, A bel
        play ger: A sil - mun, A ruh - kie, A bel - pic"
    ));
    let lines = report(&table, Viewer::Seat(table.seat("fra"))).lines;
    let lines: Vec<_> = lines.iter().map(|line| format!("{}: {}", line.order, line.text)).collect();
    assert_eq!(
        lines,
        [
            "A bur H: Held",
            "A bel - pic: Moved",
            ": The army in Ruhr moved out of sight",
            ": The army now in Munich came from out of sight"
        ]
    );
}

#[test]
fn unseen_units_orders_and_centres_stay_hidden() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A bur | ger: ? \n at F1901M \n play ger: ? \n play"
    );
    twins(&script, "A sil & A sil - war", "F bal & F bal - swe");
}

#[test]
fn where_a_unit_came_from_or_went_stays_hidden() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A bur | ger: ? \n play fra: A bur - ? | ger: ?"
    );
    twins(&script, "A sil & mun & A sil - mun", "A boh & mun & A boh - mun");
    twins(&script, "A mun & gas & A mun - sil", "A mun & gas & A mun - boh");
}

#[test]
fn a_hold_looks_like_a_bounce_or_a_support_out_of_sight() {
    let script =
        format!("standard {FRANCE} \n given units fra: A bur | ger: A mun, A sil \n play ger: ?");
    twins(&script, "A mun H", "A mun - sil");
    twins(&script, "A mun H", "A mun S A sil");
}

#[test]
fn the_strength_that_beat_an_attack_stays_hidden() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A bur | ger: A mun, A sil \n play fra: A bur - mun | ger: ?"
    );
    twins(&script, "A sil H", "A sil S A mun");
}

#[test]
fn helping_an_unseen_unit_does_not_find_it() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A bur | ger: ? \n play fra: A bur S A kie - mun"
    );
    twins(&script, "A kie", "A war");
    twins(&script, "A kie", "F kie");
}

#[test]
fn a_convoy_through_the_fog_does_not_find_the_fleets() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A pic, A bur, F eng | eng: ?
        play fra: A pic - cly, F eng C A pic - cly, A bur S A pic"
    );
    twins(&script, "F iri, F nao", "F iri, F bar");
}

#[test]
fn a_foreign_units_retreats_stay_hidden() {
    let script = format!(
        "standard {FRANCE} \n given units fra: A gas, F eng | eng: F mao | ita: F wes, F por, A spa, A bre, F iri, F naf | tur: ?
        play ita: F wes - mao, F por S F wes - mao"
    );
    twins(&script, "F nao", "F aeg");
    twins(&format!("{script} \n play eng: F mao R nao"), "F nao", "F aeg");
}

#[test]
fn who_fired_and_who_died_stay_hidden() {
    let script = format!(
        "mad {FRANCE} \n given units fra: A bur | ger: M ber, M kie | rus: ? \n play ger: ?"
    );
    twins(&script, "A war & M ber ! war", "A mos & M kie ! war");
}

#[test]
fn accounts_loans_capitals_and_missiles_stay_hidden() {
    let script =
        "nd1 fog=true \n given credits ger: ? \n given missiles ger: ? \n at F1901M \n play ger: ?";
    twins(script, "5 & ber & lend 2 russia, capital kie", "0 & kie, kie & give NM1 kie turkey");
    twins(script, "0 & ber & NM ber - war", "0 & kie & NM kie - war");
    twins(
        &format!("{script} \n play \n play ger: ?"),
        "5 & ber & A mun H & NM kie B",
        "0 & kie & A mun H & A ber D",
    );
}
