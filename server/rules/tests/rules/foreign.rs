//! Positions, turns and games from elsewhere, and reports for elsewhere.

use brink_protocol::games::board::BoardView;
use brink_protocol::{Options, Record, Viewer};
use brink_rules::cases::Judge;
use brink_rules::foreign::{Layout, PastedTurn, write_saved_game};
use brink_rules::telling::Markup;
use brink_rules::{Seeds, Setup, by_id, open_record};
use proptest::prelude::*;
use serde_json::{Value, json};

fn saved(phases: &[(&str, Value, Value)]) -> String {
    let phase = |(name, units, orders): &(&str, Value, Value)| json!({"name": name, "state": {"units": units, "centers": {"FRANCE": ["PAR"]}}, "orders": orders});
    json!({"id": "x", "map": "standard", "phases": phases.iter().map(phase).collect::<Vec<_>>()})
        .to_string()
}

fn a_game() -> String {
    saved(&[
        (
            "S1901M",
            json!({"FRANCE": ["A PAR", "F SPA/NC"]}),
            json!({"FRANCE": ["A PAR - BUR", "F SPA/NC - LYO"], "ITALY": null}),
        ),
        ("F1901M", json!({"FRANCE": ["A PIC", "F SPA/NC"]}), json!({})),
    ])
}

#[test]
fn a_saved_game_keeps_its_positions_where_our_rules_differ() {
    let record = open_record(&a_game()).unwrap();
    let last = &record.frames[1];
    assert_eq!(last.view.open::<BoardView>().unwrap().units[0].unit.to_string(), "A pic");
    assert_eq!(last.report.lines[0].kind, "recorded");
    let again = open_record(&record.to_json().unwrap()).unwrap();
    let written: Value = serde_json::from_str(&write_saved_game(&again).unwrap()).unwrap();
    assert_eq!(written["phases"][0]["orders"]["FRANCE"], json!(["A PAR - BUR", "F SPA/NC - LYO"]));
    assert_eq!(written["phases"][1]["state"]["units"]["FRANCE"], json!(["A PIC", "F SPA/NC"]));
}

#[test]
fn a_file_that_cannot_be_read_is_called_what_it_is() {
    let with = |units| saved(&[("S1901M", units, json!({}))]);
    for (text, cause) in [
        (with(json!({"FRANCE": ["F PAR"]})), "phase S1901M: no fleet can stand in Paris"),
        (with(json!({"FRANCE": ["A PAR"], "ITALY": ["A PAR"]})), "two units stand in Paris"),
        (with(json!({"FRANCE": ["F SPA"]})), "Spain without one of its coasts"),
        (with(json!({"FRANCE": vec!["A PAR"; 201]})), "at most 200"),
        (a_game().replace("standard", "ancmed"), "its map is \"ancmed\""),
        (a_game() + &a_game(), "more after the first game"),
        ("Dear Ada,".into(), "not an exported"),
        ("{\"name\": 1}".into(), "not an exported"),
    ] {
        let error = open_record(&text).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("damaged"), "{error}");
    }
}

#[test]
fn a_pasted_turn_brings_its_own_units() {
    let paste = "Autumn, 1903 Large map:\nFrance\nF Spa - LYO  SUCCEEDS\nA Bur - Vie\n\
        Germany: Army Munich -> Burgundy.  (*bounce*)\nItaly:\nA Pie, no move received";
    let turn = PastedTurn::read(paste, &Layout::default()).unwrap();
    assert!(
        turn.layout
            .to_string()
            .starts_with("F1903M; aus: bud, tri, vie; eng: edi, lon, lvp; fra: F spa/sc, A bur,")
    );
    assert_eq!(turn.layout.units.len(), 4);
    assert_eq!(
        turn.orders.iter().map(|it| &it.1).collect::<Vec<_>>(),
        ["F spa/sc - lyo", "A mun - bur"]
    );
    assert!(
        matches!(&turn.faults[..], [fault] if fault.contains("cannot reach Vienna")),
        "{:?}",
        turn.faults
    );
    let clash = PastedTurn::read("France: A mun H\nGermany: A mun H", &Layout::default());
    assert_eq!(clash.unwrap_err(), "two units stand in Munich");
}

#[test]
fn a_game_starts_from_a_position_that_can_be_played() {
    let start = |position: &str| {
        let options = Options::default().with("position", position).with("turn_limit", 2);
        by_id("standard").unwrap().start(&Setup {
            options,
            players: 7,
            seeds: Seeds::from_number(0),
        })
    };
    let game = start("F1905M\nEngland: F North Sea, London\nfra: A par, par, bre").unwrap();
    let board = game.view(Viewer::Public).open::<BoardView>().unwrap();
    assert_eq!((board.units.len(), board.last_year, game.survivors().len()), (2, Some(1906), 2));
    assert_eq!(game.resolve(&[]).invariants(), Ok(()));
    assert_eq!(Layout::default().to_string().parse(), Ok(Layout::default()));
    for (position, cause) in [
        ("S1902M; eng: A nth", "North Sea"),
        ("S1902M; eng: F nth, yor", "Yorkshire is not a supply centre"),
        ("S1902M; eng: F nth, lon; fra: lon", "two powers own London"),
        ("S1902M; eng: F nth", "England has more units than centres"),
        ("S1902R; eng: F nth, lon", "moves or builds"),
    ] {
        let error = start(position).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_judge_takes_the_one_legal_place_of_a_name() {
    let case = json!({"units": {"italy": ["F ion", "A ven"]}, "steps": [{"orders": {"italy": ["F ion - tyr", "A ven - tyr"]}}]});
    let mut judge = Judge::new(by_id("standard").unwrap(), &Options::default()).unwrap();
    let played = judge.play(&case.to_string(), &Default::default).unwrap();
    assert!(played.contains(r#""italy":["A tyr","F tys"]"#), "{played}");
}

#[test]
fn a_name_stays_text_in_a_report() {
    let Record { frames, .. } = open_record(&a_game()).unwrap();
    let write = |markup: Markup| {
        markup.write("[url=a://b]*@x*\n<i>", Some(brink_maps::europe()), [&frames[1].report])
    };
    assert!(write(Markup::Text).contains("France\nArmy Paris → Burgundy\n"));
    assert!(
        write(Markup::Markdown).starts_with("# \\[url=a:\u{200b}//b\\]\\*@\u{200b}x\\* \\<i\\>\n")
    );
    assert!(write(Markup::BbCode).starts_with("[b](url=a:\u{200b}//b)*@\u{200b}x* <i>[/b]\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_read_can_be_drawn(
        text in "((S0M|W65535A|Fall 1901|France:|ita:|A|F|M|par|swi|spa|nth|xyz|/nc|-|S|,|;|\n|é) ?){0,14}",
        word in "(PAR|SWI|XYZ|\\*F|M|W1901A|S0R|COMPLETED|ITALY|)",
        old in "(PAR|PIC|LYO|F SPA|S1901M|F1901M|FRANCE)",
    ) {
        if let Ok(turn) = PastedTurn::read(&text, &Layout::default()) {
            prop_assert!(turn.layout.frame().is_ok());
        }
        if let Ok(layout) = text.parse::<Layout>() {
            prop_assert!(layout.frame().is_ok());
        }
        if let Ok(record) = open_record(&a_game().replacen(&old, &word, 1)) {
            prop_assert!(write_saved_game(&record).is_ok());
        }
    }
}
