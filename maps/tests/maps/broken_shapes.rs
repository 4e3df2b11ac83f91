//! Outlines that are unsound, or untrue to their board, are refused with the province named.

use brink_maps::{Map, ProvinceId, Shapes};

use crate::{EUROPE, refusals};

/// A wrapping sea in two halves. The island `isl` lies wholly inside `wes`.
const TOY_MAP: &str = r##"{"format": 1, "id": "toy", "name": "Toy", "powers": [
    {"id": "red", "key": "red", "name": "Red", "adjective": "Red", "colour": "#ff0000",
     "capital": "isl", "centres": ["isl"], "home": ["isl"], "units": ["F isl"]}], "provinces": [
    {"id": "isl", "name": "Isle", "terrain": "coast", "centre": true, "borders": ["wes"], "fleet": ["wes"]},
    {"id": "wes", "name": "West", "terrain": "sea", "borders": ["isl", "ato"], "fleet": ["isl", "ato"]},
    {"id": "ato", "name": "Atoll", "terrain": "island", "centre": true, "borders": ["wes"], "fleet": ["wes"]}]}"##;

const TOY_SHAPES: &str = r#"{"format": 1, "size": [90, 30], "wraps": true, "scenery": [], "lakes": [], "provinces": {
    "isl": {"rings": [[[10, 10], [20, 10], [20, 20], [10, 20]]],
            "unit": [12, 12], "dislodged": [14, 12], "label": [12, 18], "centre": [18, 18]},
    "wes": {"rings": [[[0, 0], [40, 0], [40, 30], [0, 30], [0, 9]], [[80, 0], [90, 0], [90, 30], [80, 30]]],
            "unit": [30, 12], "dislodged": [32, 12], "label": [30, 18]},
    "ato": {"rings": [[[40, 0], [80, 0], [80, 30], [40, 30]]], "islets": [[[58, 8], [64, 8], [60, 14]]],
            "unit": [50, 12], "dislodged": [52, 12], "label": [50, 18], "centre": [60, 10]}}}"#;

#[test]
fn faults_in_a_shapes_file() {
    let map = Map::from_json(TOY_MAP).unwrap();
    let check = |text: &str| Shapes::from_json(text)?.check(&map);
    assert_eq!(check(TOY_SHAPES), Ok(()));
    let table = r#"
        format = 7 => the map file has format 7
        size = [0, 30] => the map has no width or no height
        size = [1e300, 30] => the map has no width or no height
        scenery += [[1, 1]] => the map has a ring of fewer than three points
        bridges = [[[1, 1], [1, 99]]] => the map has the point 1, 99 outside the frame
        provinces/isl -= "unit" => province isl cannot be read: missing field `unit`
        provinces -= "isl" => province isl has no outline
        provinces/isl/rings = [] => province isl has no outline
        provinces/isl/rings += [] => province isl has a ring of fewer than three points
        provinces/isl/rings += [[1, 1], [2, 2], [-3, 1]] => province isl has the point -3, 1 outside the frame
        provinces/xyz = {"rings": [[[1, 1], [2, 2], [3, 1]]], "unit": [1, 1], "dislodged": [1, 1], "label": [1, 1]} => province xyz has an outline but is not on the map
        provinces/isl/unit = [30, 12] => province isl has its unit anchor outside its outline
        provinces/wes/label = [15, 15] => province wes has its label anchor outside its outline
        provinces/isl -= "centre" => province isl is a centre but has no centre anchor
        provinces/wes/centre = [30, 5] => province wes has a centre anchor but is not a centre
        provinces/isl/coasts = {"nc": [15, 11]} => province isl does not have one anchor for each named coast
        provinces/ato -= "islets" => province ato is an island territory with no islet
        provinces/wes/islets = [[[1, 1], [2, 2], [3, 1]]] => province wes has islets but is not an island territory
        provinces/wes/lake = true => province wes is a lake but not impassable
        provinces/wes/rings = [[[0, 0], [40, 0], [40, 30], [0, 30]]] => province wes does not meet itself across the seam
        provinces/isl/rings += [[70, 20], [75, 20], [75, 25]] => province ato touches isl on the drawing but does not border it
        provinces/ato/rings = [[[41, 0], [79, 0], [79, 30], [41, 30]]] => province ato borders wes but does not touch it
    "#;
    refusals(TOY_SHAPES, table, check);
}

#[test]
fn exceptions_are_exactly_where_outlines_and_borders_differ() {
    let shapes = brink_maps::shapes("europe").unwrap();
    let table = r#"
        exceptions = [] => province aeg touches bla on the drawing but does not border it
        exceptions += {"between": ["par", "bur"], "why": ""} => province bur needs no exception with par
        provinces/swi/borders += "par"; provinces/par/borders += "swi" => province par borders swi but does not touch it
    "#;
    refusals(EUROPE, table, |text| shapes.check(&Map::from_json(text).unwrap()));
}

#[test]
fn the_world_stays_light_enough_to_draw_every_frame() {
    let shapes = brink_maps::shapes("world").unwrap();
    let rings = shapes.provinces.values().flat_map(|shape| shape.rings.iter().chain(&shape.islets));
    let vertices: usize = rings.chain(&shapes.scenery).map(Vec::len).sum();
    assert!(vertices < 80_000, "{vertices}");
    assert!(shapes.wraps && shapes.provinces[&ProvinceId::of("cas")].lake);
}
