//! The boards, their validator, and the notation for what stands on them.

mod broken_maps;
mod broken_shapes;
mod europe;
mod notation;
mod world;

use serde_json::Value;

const EUROPE: &str = include_str!("../../data/europe.json");
const WORLD: &str = include_str!("../../data/world.json");

/// A board's file with edits made. Each edit is `path = json`, `path += json` or `path -= json`,
/// and `;` separates them. A path such as `provinces/par/borders` finds list entries by their id.
fn edited(file: &Value, edits: &str) -> String {
    let mut file = file.clone();
    for edit in edits.split(';') {
        let [path, verb, json] = edit.trim().splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{edit} is not an edit");
        };
        let value: Value = serde_json::from_str(json).unwrap();
        let target = path.split('/').fold(&mut file, |node, step| match node {
            Value::Array(list) => list.iter_mut().find(|entry| entry["id"] == step).unwrap(),
            node => &mut node[step],
        });
        match (verb, target) {
            ("=", target) => *target = value,
            ("+=", Value::Array(list)) => list.push(value),
            ("-=", Value::Array(list)) => list.retain(|entry| *entry != value),
            ("-=", Value::Object(entries)) => drop(entries.remove(value.as_str().unwrap())),
            _ => panic!("{edit} does not fit the file"),
        }
    }
    file.to_string()
}

/// Runs a table whose lines are `edits => the start of the refusal`.
fn refusals(file: &str, table: &str, check: impl Fn(&str) -> Result<(), brink_maps::MapError>) {
    let file = serde_json::from_str(file).unwrap();
    for case in table.lines().filter(|line| !line.trim().is_empty()) {
        let (edits, expected) = case.split_once(" => ").unwrap();
        let refusal = check(&edited(&file, edits)).expect_err(edits).to_string();
        assert!(refusal.starts_with(expected), "{edits}\n  gave: {refusal}\n  not: {expected}");
    }
}

#[test]
fn every_built_in_board_agrees_with_its_outlines() {
    assert_eq!(brink_maps::ids().collect::<Vec<_>>(), ["europe", "world"]);
    for id in brink_maps::ids() {
        let (map, shapes) = (brink_maps::by_id(id).unwrap(), brink_maps::shapes(id).unwrap());
        assert_eq!(map.id(), id);
        assert_eq!(shapes.check(map), Ok(()), "{id}");
    }
}
