//! Each kind of fault in a rules file is refused, with its province or power named.

use brink_maps::{Map, MapError};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::{EUROPE, WORLD, refusals};

fn check(file: &str, table: &str) {
    refusals(file, table, |text| Map::from_json(text).map(drop));
}

#[test]
fn unreadable_files() {
    for text in ["", "[]", "{}", "null", &EUROPE[..500], &"[".repeat(10_000)] {
        assert!(matches!(Map::from_json(text), Err(MapError::Syntax(_))), "{text:.20}");
    }
    assert!(Map::from_json(&format!("\u{feff}{EUROPE}")).is_ok());
    check(
        EUROPE,
        r#"
        format = 2 => the map file has format 2
        format = 2; rivers = [] => the map file has format 2
        provinces/par/terrain = "swamp" => province par cannot be read: unknown variant `swamp`
        provinces/par/center = true => province par cannot be read: unknown field `center`
        provinces/par -= "borders" => province par cannot be read: missing field `borders`
        provinces/par/id = "Paris" => the map file cannot be read: "Paris" is not a province id
        powers/fra/units += "Z par" => power fra cannot be read: "Z par" is not a unit
        id = "" => the map has no id
        name = " " => the map has no name
        provinces = [] => the map has no provinces
        powers = [] => the map has no powers
        "#,
    );
}

#[test]
fn names() {
    check(
        EUROPE,
        r#"
        provinces/par/id = "bur" => province bur is listed twice
        provinces/par/name = "" => province par has no name
        provinces/par/name = "BERLIN" => province par shares the name "berlin" with ber
        provinces/par/aliases = ["bur"] => province par shares the name "bur" with bur
        provinces/par/aliases = ["Lutetia"] => province par has the alias "Lutetia"
        "#,
    );
}

#[test]
fn borders_and_routes() {
    check(
        EUROPE,
        r#"
        provinces/par/borders += "xyz" => province par borders xyz, which does not exist
        provinces/par/borders += "mos" => province par borders mos, but mos does not border it
        provinces/par/borders += "par" => province par borders itself
        provinces/par/borders += "bur" => province par borders bur twice
        provinces/par/army += "mos" => province par has a route to mos, which it does not border
        provinces/par/army += "bur" => province par lists its army route to bur twice
        provinces/bre/army += "eng" => province bre has a route to eng, where no army can stand
        provinces/bur/army += "swi" => province bur has a route to swi, where no army can stand
        provinces/bre/fleet += "par" => province bre has a route to par, where no fleet can stand
        provinces/par/fleet = ["bre"] => province par has fleet routes, but no fleet can stand in it
        provinces/eng/army = ["bre"] => province eng has army routes, but no army can stand in it
        provinces/bur/army -= "par" => province par has a one-way army route to bur
        provinces/bre/fleet -= "pic" => province pic has a one-way fleet route to bre
        provinces/bur/army -= "par"; provinces/par/army -= "bur" => province bur borders par by land but has no army
        provinces/eng/fleet -= "bre"; provinces/bre/fleet -= "eng" => province eng borders bre by water but has no fleet
        exceptions += {"between": ["par", "xyz"], "why": ""} => province xyz is in an exception but does not exist
        exceptions += {"between": ["swe", "den"], "why": ""} => province den has two exceptions with swe
        "#,
    );
}

#[test]
fn coasts() {
    check(
        EUROPE,
        r#"
        provinces/bre/terrain = "inland" => province bre is inland but borders the sea eng
        provinces/par/terrain = "coast" => province par is a coast but borders no sea
        provinces/spa/coasts -= "nc" => province spa names only one coast
        provinces/spa/fleet = ["mao"] => province spa has both fleet routes and named coasts
        provinces/spa/coasts/ec = ["mar"] => province spa has no route to a sea from its east coast
        provinces/par/coasts = {"nc": [], "sc": []} => province par has named coasts but is not a coast
        provinces/mao/fleet += "spa" => province mao has a route to spa, where no fleet can stand
        provinces/mao/fleet += "bre/nc" => province mao has a route to bre/nc, where no fleet can stand
        provinces/lyo/fleet += "spa/nc" => province lyo has a one-way fleet route to spa/nc
        "#,
    );
}

#[test]
fn provinces_out_of_reach() {
    let add = |borders| {
        format!(
            r#"provinces += {{"id": "atl", "name": "Atlantis", "terrain": "inland", "borders": {borders}}}"#
        )
    };
    check(EUROPE, &format!("{} => province atl cannot be reached from adr", add("[]")));
    let walled = format!(r#"{}; provinces/swi/borders += "atl""#, add(r#"["swi"]"#));
    check(EUROPE, &format!("{walled} => province atl cannot be reached from adr by army or fleet"));
}

#[test]
fn centres_stars_garrisons_and_oceans() {
    check(
        EUROPE,
        r#"
        provinces/eng/centre = true => province eng is a centre where no army can stand
        provinces/bur/star = "red" => province bur has a star but is not a centre
        provinces/bel/star = "gold" => province bel has a gold star but is no capital
        provinces/bel/star = "red" => the map has stars but no vote table
        provinces/bur/garrison = true => province bur has a garrison but is not a centre
        provinces/bre/garrison = true => power fra is at home in bre, which has a neutral garrison
        provinces/bre/star = "red" => power fra is at home in bre, but a red star starts neutral
        provinces/stp/pole = true => province stp is a pole but not a sea
        provinces/par/ocean = "Atlantic" => province par names an ocean but is not water
        provinces/adr/ocean = "Atlantic" => province aeg names no ocean
        "#,
    );
}

#[test]
fn powers() {
    check(
        EUROPE,
        r##"
        powers/fra/id = "eng" => power eng is listed twice
        powers/fra/key = "La France" => power fra has the key "La France"
        powers/fra/key = "england" => power fra shares the name "england" with eng
        powers/fra/name = "" => power fra has no name
        powers/fra/adjective = "" => power fra has no adjective
        powers/fra/colour = "blue" => power fra has the colour "blue"
        powers/fra/colour = "#+12345" => power fra has the colour "#+12345"
        powers/eng/colour = "#abcdef"; powers/fra/colour = "#ABCDEF" => power fra shares its colour with eng
        powers/fra/capital = "bur" => power fra does not own its capital bur
        powers/fra/centres += "bur" => power fra owns bur, which is not a centre
        powers/fra/centres += "xyz" => power fra owns xyz, which is outside its home
        powers/fra/centres += "par" => power fra lists par twice
        powers/fra/home += "xyz" => power fra is at home in xyz, which does not exist
        powers/fra/home += "eng" => power fra is at home in eng, where no army can stand
        powers/fra/home += "bel" => power fra is at home in the centre bel but does not own it
        powers/fra/home += "wal" => power fra shares its home wal with eng
        powers/fra/units = ["F par"] => power fra starts with F par, which cannot stand there
        powers/rus/units = ["F stp"] => power rus starts with F stp, which cannot stand there
        powers/fra/units = ["A bel"] => power fra starts with A bel, outside its home
        powers/fra/units = ["A bre", "F bre"] => power fra starts with two units in bre
        powers/fra/units += "A bur" => power fra starts with more units than centres
        powers/fra/default_build = "nuke" => power fra has a default build that is neither
        powers/fra/nuclear_range = {"spaces": 0} => power fra has a nuclear range of 0
        "##,
    );
}

#[test]
fn a_power_with_nowhere_to_grow() {
    check(
        EUROPE,
        r#"
        powers/eng/units = ["A lvp"] => power eng can reach no neutral centre
        powers/eng/units = [] => power eng can reach no neutral centre
        powers/ita/units = ["F nap"]; provinces/tun/garrison = true; provinces/gre/garrison = true => power ita can reach no
        "#,
    );
}

#[test]
fn the_vote_table() {
    check(
        WORLD,
        r#"
        votes/base = 30 => the map has a vote base of 30, but a majority of its 60 stars is 31
        votes/by_class/E = 2 => the map asks more votes of a smaller class
        votes/by_class/A = 65535 => the map asks 196636 votes of its largest trio
        votes/by_class -= "A" => power chn is of class A, which the vote table leaves out
        powers/cub -= "class" => power cub has no class
        provinces/hav -= "star" => power cub has no gold star on its capital hav
        "#,
    );
}

/// The pointer to every value in a file.
fn pointers(node: &Value, here: String, found: &mut Vec<String>) {
    let items =
        node.as_array().into_iter().flatten().enumerate().map(|(i, item)| (i.to_string(), item));
    let fields = node.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
    for (step, child) in items.chain(fields) {
        pointers(child, format!("{here}/{step}"), found);
    }
    found.push(here);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1901), failure_persistence: None, ..ProptestConfig::default() })]

    /// A value copied over another of its kind mostly still parses, so it reaches the validator.
    #[test]
    fn a_scrambled_file_is_refused_or_safe_to_play_on(from: Index, to: Index) {
        let (mut file, mut all) = (serde_json::from_str::<Value>(EUROPE).unwrap(), Vec::new());
        pointers(&file, String::new(), &mut all);
        let value = file.pointer(&all[from.index(all.len())]).unwrap().clone();
        all.retain(|at| std::mem::discriminant(file.pointer(at).unwrap()) == std::mem::discriminant(&value));
        *file.pointer_mut(&all[to.index(all.len())]).unwrap() = value;
        if let Ok(map) = Map::from_json(&file.to_string()) {
            for power in map.powers() {
                prop_assert!(map.provinces().iter().all(|p| map.distance(power.capital, p.id) < u16::MAX));
                prop_assert!(power.units.iter().flat_map(|&unit| map.steps(unit)).all(|to| map.province(to.province).is_some()));
            }
        }
    }
}
