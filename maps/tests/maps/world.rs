//! The world has what New World Order needs, and gives each nation a start.

use std::collections::BTreeSet;

use brink_maps::{
    Class, NuclearRange, Power, Province, ProvinceId, Star, Terrain, Unit, UnitKind, world,
};

fn at(id: &str) -> &'static Province {
    &world()[ProvinceId::of(id)]
}

fn nation(name: &str) -> &'static Power {
    world().power_named(name).unwrap_or_else(|| panic!("{name} is missing"))
}

fn count(test: impl Fn(&Province) -> bool) -> usize {
    world().provinces().iter().filter(|province| test(province)).count()
}

fn keys(test: impl Fn(&Power) -> bool) -> BTreeSet<&'static str> {
    world().powers().iter().filter(|power| test(power)).map(|power| power.key.as_str()).collect()
}

#[test]
fn the_nations_are_those_of_the_rules() {
    assert_eq!(world().powers().len(), 42);
    let others = "Mexico Canada Brazil Argentina Germany Italy Turkey Egypt Mali Kenya Zambia south-africa Thailand Vietnam";
    assert!(others.split(' ').all(|name| nation(name).nuclear_range.is_none()));
    assert!(
        ["Nigeria", "Indonesia", "Congo"].iter().all(|name| nation(name).class == Some(Class::E))
    );
    let fleets = ["australia", "cuba", "indonesia", "japan", "sri-lanka", "united-kingdom"];
    assert_eq!(keys(|power| power.default_build == Some(UnitKind::Fleet)), fleets.into());
    let range = |range| keys(|power| power.nuclear_range == Some(range));
    assert_eq!(range(NuclearRange::Unlimited), ["russia", "usa"].into());
    assert_eq!(range(NuclearRange::Spaces(7)), ["china"].into());
    assert_eq!(range(NuclearRange::Spaces(5)), ["france", "united-kingdom"].into());
    assert_eq!(
        range(NuclearRange::Spaces(3)),
        ["india", "israel", "north-korea", "pakistan"].into()
    );
    assert_eq!(keys(|power| power.nuclear_range.is_some()).len(), 9);
    assert!(keys(|power| !power.units.is_empty()).is_empty());
}

#[test]
fn class_follows_size() {
    for power in world().powers() {
        let class = match power.centres.len() {
            1 => Class::E,
            2 => Class::D,
            3 | 4 => Class::C,
            5..8 => Class::B,
            _ => Class::A,
        };
        assert_eq!(power.class, Some(class), "{}", power.name);
    }
    let small = keys(|power| power.class == Some(Class::E));
    let landlocked =
        keys(|power| power.home.iter().all(|&id| world()[id].terrain == Terrain::Inland));
    let landlocked = small.intersection(&landlocked).count();
    assert!(small.len() >= 12 && (2..small.len() / 2).contains(&landlocked));
}

#[test]
fn the_size_and_the_votes() {
    assert!((450..=500).contains(&world().provinces().len()));
    assert!((235..=250).contains(&world().centres().count()));
    assert_eq!([Star::Gold, Star::Red].map(|star| count(|p| p.star == Some(star))), [42, 18]);
    assert_eq!(at("ice").star, Some(Star::Red));
    let votes = world().votes().unwrap();
    assert_eq!((votes.base, votes.by_class.values().copied().collect()), (31, vec![4, 3, 2, 1, 0]));
}

#[test]
fn every_kind_of_place_is_there() {
    assert!(count(|p| p.garrison) >= 12 && count(|p| !p.coasts.is_empty()) >= 10);
    assert!(["dga", "ncl"].iter().all(|id| at(id).terrain == Terrain::Island));
    for island in ["jam", "mdg", "twn"].map(at) {
        assert!(island.terrain == Terrain::Coast && island.army.is_empty(), "{}", island.name);
    }
    assert_eq!(count(|p| p.terrain == Terrain::Impassable), 2);
    assert!(["him", "cas"].iter().all(|id| at(id).terrain == Terrain::Impassable));
    assert!(
        count(|p| p.pole) == 2
            && ["npo", "spo"].iter().all(|id| at(id).pole && at(id).fleet.len() > 5)
    );
    assert_eq!(count(|p| p.is_water()), count(|p| p.ocean.is_some()));
    let walks = |from, to| at(from).army.contains(&ProvinceId::of(to));
    assert!(walks("adl", "mor") && walks("chu", "fai") && walks("ant", "car"));
}

#[test]
fn canals_join_seas_that_do_not_meet() {
    for (canal, a, b) in
        [("pan", "crb", "gop"), ("sue", "red", "cyp"), ("ist", "aeg", "bla"), ("ham", "nth", "bas")]
    {
        let [a, b] = [a, b].map(ProvinceId::of);
        assert!([a, b].iter().all(|&sea| at(canal).fleet.contains(&sea.into())), "{canal}");
        assert!(!world()[a].borders.contains(&b), "{canal}");
    }
}

#[test]
fn a_fleet_can_sail_to_every_shore() {
    let start = Unit::new(UnitKind::Fleet, ProvinceId::of("npo"));
    let (mut seen, mut frontier) = (BTreeSet::from([start]), vec![start]);
    while let Some(fleet) = frontier.pop() {
        let next = world().steps(fleet).map(|to| Unit::new(UnitKind::Fleet, to));
        frontier.extend(next.filter(|&next| seen.insert(next)));
    }
    assert_eq!(
        seen.len(),
        world().provinces().iter().flat_map(|p| p.places(UnitKind::Fleet)).count()
    );
}

#[test]
fn pirates_have_the_oceans_that_the_rules_give_them() {
    let oceans = |name| -> BTreeSet<_> {
        let shores = nation(name).home.iter().flat_map(|&id| &world()[id].borders);
        shores.filter_map(|&id| world()[id].ocean.as_deref()).collect()
    };
    assert_eq!(oceans("Nigeria"), ["Atlantic"].into());
    assert_eq!(oceans("Indonesia"), ["Indian", "Pacific"].into());
}

#[test]
fn great_powers_hold_colonies() {
    for (name, colonies) in
        [("gbr", ["fal", "sin"]), ("usa", ["ram", "gum"]), ("fra", ["ncl", "cay"])]
    {
        assert!(
            colonies.iter().all(|id| nation(name).centres.contains(&ProvinceId::of(id))),
            "{name}"
        );
    }
}

#[test]
fn a_one_centre_nation_has_a_neutral_to_itself_and_no_rival_on_its_doorstep() {
    let map = world();
    let neighbours =
        |id: ProvinceId| map[id].borders.iter().map(|&id| &map[id]).filter(|p| p.centre);
    for power in map.powers().iter().filter(|power| power.centres.len() == 1) {
        assert!(neighbours(power.capital).all(|p| map.home_of(p.id).is_none()), "{}", power.name);
        let larger =
            |p: &Province| map.home_of(p.id).is_some_and(|rival| map[rival].centres.len() > 1);
        let first = Unit::new(power.default_build.unwrap(), power.capital);
        let mut prizes =
            map.steps(first).map(|to| &map[to.province]).filter(|p| p.centre && !p.garrison);
        assert!(prizes.any(|prize| !neighbours(prize.id).any(larger)), "{}", power.name);
    }
}

#[test]
fn neighbours_differ_in_colour() {
    let map = world();
    for power in map.powers() {
        for other in
            power.home.iter().flat_map(|&id| &map[id].borders).filter_map(|&id| map.home_of(id))
        {
            let channels = power.rgb().unwrap().into_iter().zip(map[other].rgb().unwrap());
            let apart: u32 = channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum();
            assert!(other == power.id || apart > 100, "{} and {other}: {apart}", power.id);
        }
    }
}
