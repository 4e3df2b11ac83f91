//! Case files.

use std::time::Duration;

use brink_protocol::Options;
use brink_rules::cases::Judge;
use serde_json::{Value, json};

fn play(rules: &str, case: &Value) -> Result<Value, String> {
    let mut judge = Judge::new(brink_rules::by_id(rules).unwrap(), &Options::default()).unwrap();
    let played =
        judge.play(&case.to_string(), &|| Duration::ZERO).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&played).unwrap())
}

/// One phase of Nuclear Diplomacy I with no units but these, and what it leads to.
fn nd1(phase: &str, units: Value, state: Value, orders: Value) -> Value {
    let case =
        json!({"units": units, "state": state, "steps": [{"phase": phase, "orders": orders}]});
    play("nd1", &case).unwrap()["steps"][0].take()
}

#[test]
fn the_corpus_is_reproduced() {
    for name in ["datc", "games"] {
        let path = format!("{}/../../../shared/corpus/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let Ok(text) = std::fs::read_to_string(&path) else {
            return eprintln!("skipped: {path} is absent");
        };
        for case in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let played = play("standard", &case).unwrap();
            for (number, step) in case["steps"].as_array().unwrap().iter().enumerate() {
                for (key, expected) in step["expect"].as_object().unwrap() {
                    assert_eq!(
                        &played["steps"][number][key], expected,
                        "{} {}",
                        case["id"], step["phase"]
                    );
                }
            }
        }
    }
}

#[test]
fn every_order_gets_a_result_and_a_bad_one_stops_nothing() {
    let orders = json!({"France": ["paris to burgundy", "A mar - zzz", "F bre - mun"]});
    let case = json!({"id": 7, "units": {"france": ["a PAR", "F bre"]}, "steps": [{"phase": "s1901m", "orders": orders}]});
    let played = play("standard", &case).unwrap();
    assert_eq!(
        (&played["id"], &played["steps"][0]["units"]),
        (&json!(7), &json!({"france": ["A bur", "F bre"]}))
    );
    let results = played["steps"][0]["results"].as_array().unwrap().iter();
    let results: Vec<_> = results
        .map(|result| format!("{} {}", result["order"], result["outcome"]).replace('"', ""))
        .collect();
    assert_eq!(
        results,
        [
            "A mar - zzz illegal",
            "A par - bur succeeded",
            "F bre - mun illegal",
            "F bre H succeeded"
        ]
    );
}

#[test]
fn a_bad_case_names_its_fault() {
    for (case, fault) in [
        (json!({"steps": [{"Order": {}}]}), "did you mean \"orders\"?"),
        (json!({"units": {"france": ["M par"]}, "steps": []}), "try --rules mad"),
        (json!({"steps": 3}), "steps: invalid type"),
        (json!({"units": {"spain": ["A spa"]}, "steps": []}), "there is no power \"spain\""),
        (json!({"units": {"france": ["A nth"]}, "steps": []}), "A nth cannot stand there"),
        (
            json!({"units": {"france": ["A par"], "italy": ["A par"]}, "steps": []}),
            "two units stand in par",
        ),
        (
            json!({"centres": {"france": ["bur"]}, "steps": []}),
            "bur is owned, but is not a supply centre",
        ),
        (json!({"state": {"fallout": []}, "steps": []}), "this game has no \"fallout\""),
        (json!({"steps": [{"phase": "F1901M"}, {"phase": "S1901M"}]}), "step 2: S1901M is over"),
    ] {
        let error = play("standard", &case).unwrap_err();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn mad_ruling_4_a_missile_with_a_forbidden_target_stays() {
    let steps = json!([{"phase": "F1901M", "orders": {"france": ["M par ! bur", "M bre ! syr"]}}, {"phase": "W1901A"}]);
    let played =
        play("mad", &json!({"units": {"france": ["M par", "M bre"]}, "steps": steps})).unwrap();
    assert_eq!(played["steps"][0]["units"], json!({"france": ["M par"]}));
    assert_eq!(
        played["steps"][0]["state"],
        json!({"wasteland": ["syr"], "fallout": ["arm", "eas", "smy"]})
    );
    assert_eq!(played["steps"][1]["state"], json!({"wasteland": ["syr"], "fallout": []}));
}

#[test]
fn nd1_ruling_6_disbands_stand_and_builds_fail() {
    let orders = json!({"france": ["NM par B", "A bur D"]});
    let step =
        nd1("W1901A", json!({"france": ["A bur"]}), json!({"credits": {"france": 5}}), orders);
    assert_eq!((&step["units"], &step["state"]["missiles"]), (&json!({}), &json!({})));
    assert_eq!(step["state"]["credits"], json!({"france": 5}));
    assert_eq!(step["state"]["capitals"]["france"], "par");
}

#[test]
fn nd1_ruling_8_a_loan_is_covered_in_full_and_not_lent_on() {
    let orders =
        json!({"france": ["lend 4 italy", "lend 3 germany"], "germany": ["lend 3 russia"]});
    let step = nd1("S1901M", json!({}), json!({"credits": {"france": 3}}), orders);
    assert_eq!(step["state"]["credits"], json!({"germany": 3}));
    let orders = json!({"france": ["lend 3 germany", "A par B"], "germany": ["NM mun B"]});
    let step = nd1("W1901A", json!({}), json!({"credits": {"france": 3}}), orders);
    assert_eq!(
        (&step["state"]["credits"], &step["state"]["missiles"]),
        (&json!({"france": 2}), &json!({}))
    );
}

#[test]
fn nd1_ruling_9_a_fallen_loan_frees_its_money_for_the_next() {
    let orders =
        json!({"france": ["lend 2 germany for NM mun B", "lend 2 italy"], "germany": ["NM mun B"]});
    let step = nd1("W1901A", json!({}), json!({"credits": {"france": 2}}), orders);
    assert_eq!(step["state"]["credits"], json!({"italy": 2}));
}

#[test]
fn nd1_rule_17_a_number_can_be_left_out_only_where_there_is_no_doubt() {
    let left = |orders| {
        let stack = json!({"missiles": {"france": ["par", "par"]}});
        nd1("S1901M", json!({}), stack, json!({"france": orders}))["state"]["missiles"].take()
    };
    assert_eq!(left(json!(["NM par - mun"])), json!({"france": ["par", "par"]}));
    assert_eq!(left(json!(["NM par - mun", "NM2 par - ber"])), json!({}));
    assert_eq!(left(json!(["NM par - mun", "NM par - mun"])), json!({}));
    assert_eq!(left(json!(["NM1 par - mun", "NM1 par - ber"])), json!({"france": ["par", "par"]}));
}
