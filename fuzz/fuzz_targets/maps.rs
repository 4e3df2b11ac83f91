//! Any file is refused, or is a map on which every province can be reached.
#![no_main]

use brink_maps::{Map, Shapes};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(map) = Map::from_json(text) {
        let first = map.provinces()[0].id;
        assert!(map.provinces().iter().all(|province| map.distance(first, province.id) < u16::MAX));
    }
    if let Ok(shapes) = Shapes::from_json(text) {
        shapes.check(brink_maps::europe()).ok();
    }
});
