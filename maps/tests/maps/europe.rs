//! The standard board against an independent record of it.

use std::collections::BTreeSet;

use brink_maps::{ProvinceId, Terrain, Unit, UnitKind, europe};
use serde_json::{Value, json};

fn texts(list: &Value) -> BTreeSet<String> {
    list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap().to_owned()).collect()
}

fn spelled<T: ToString>(items: impl IntoIterator<Item = T>) -> BTreeSet<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[test]
fn europe_equals_the_reference_board() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/standard-map.json");
    let Ok(text) = std::fs::read_to_string(path) else {
        return eprintln!("skipped: {path} is absent");
    };
    let (map, reference) = (europe(), serde_json::from_str::<Value>(&text).unwrap());
    let mut ids = BTreeSet::new();
    for entry in reference["provinces"].as_array().unwrap() {
        let province = &map[ProvinceId::of(entry["id"].as_str().unwrap())];
        let id = province.id;
        ids.insert(id);
        assert_eq!(entry["name"], province.name);
        assert_eq!(
            entry["kind"],
            format!("{:?}", province.terrain).to_lowercase().replace("inland", "land"),
            "{id}"
        );
        assert_eq!(entry["supply_centre"], province.centre, "{id}");
        assert_eq!(
            texts(&entry["coasts"]),
            spelled(province.coasts.keys().map(|coast| format!("{id}/{}", coast.code())))
        );
        let owner = map.home_of(id).filter(|_| province.centre).map(|power| &map[power].key);
        assert_eq!(entry["home_of"], json!(owner), "{id}");
        for (kind, table) in
            [(UnitKind::Army, "army_adjacency"), (UnitKind::Fleet, "fleet_adjacency")]
        {
            for place in province.places(kind) {
                let steps = spelled(map.steps(Unit::new(kind, place)));
                assert_eq!(texts(&reference[table][place.to_string()]), steps, "{kind:?} {place}");
            }
        }
    }
    assert!(
        map.provinces().iter().all(|p| ids.contains(&p.id) || p.terrain == Terrain::Impassable)
    );
    assert_eq!(texts(&reference["powers"]), spelled(map.powers().iter().map(|power| &power.key)));
    for power in map.powers() {
        assert_eq!(texts(&reference["start"]["units"][&power.key]), spelled(&power.units));
        assert_eq!(texts(&reference["start"]["centres"][&power.key]), spelled(&power.centres));
    }
}

#[test]
fn distances_count_borders_over_any_terrain() {
    let distance = |from, to| europe().distance(ProvinceId::of(from), ProvinceId::of(to));
    assert_eq!([distance("par", "par"), distance("lon", "par"), distance("mar", "mun")], [0, 3, 2]);
    assert_eq!(distance("par", "xyz"), u16::MAX);
}
