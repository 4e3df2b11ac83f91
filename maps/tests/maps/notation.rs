//! Ids, places, units and phases print as they parse.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use brink_maps::{Phase, Place, PowerId, ProvinceId, Unit, UnitKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn round_trip<T>(value: T)
where
    T: Display + Debug + PartialEq + FromStr + Serialize + DeserializeOwned,
{
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, format!("\"{value}\""));
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value);
    assert_eq!(value.to_string().parse().ok(), Some(value));
}

fn refused<T: FromStr>(texts: &[&str]) {
    for text in texts {
        assert!(text.parse::<T>().is_err(), "{text:?} was accepted");
    }
}

#[test]
fn everything_that_can_stand_on_a_board_round_trips() {
    for map in brink_maps::ids().filter_map(brink_maps::by_id) {
        map.powers().iter().for_each(|power| round_trip(power.id));
        for province in map.provinces() {
            round_trip(province.id);
            for kind in UnitKind::ALL {
                province.places(kind).for_each(|place| round_trip(Unit::new(kind, place)));
            }
        }
    }
}

#[test]
fn ids_sort_as_their_letters_do() {
    let codes = ["aaa", "aaz", "aba", "azz", "baa", "zzz"];
    assert!(codes.map(ProvinceId::of).is_sorted());
    assert_eq!(codes.map(|code| ProvinceId::of(code).to_string()), codes);
}

#[test]
fn phases_round_trip_and_follow_the_calendar() {
    let phases: Vec<_> =
        std::iter::successors(Some(Phase::spring(1901)), |p| Some(p.next())).take(6).collect();
    let texts: Vec<_> = phases.iter().map(Phase::to_string).collect();
    assert_eq!(texts, ["S1901M", "S1901R", "F1901M", "F1901R", "W1901A", "S1902M"]);
    assert!(phases.is_sorted());
    assert_eq!(Phase::winter(2010).title(), "Winter 2010 builds");
    phases.into_iter().for_each(round_trip);
}

#[test]
fn other_spellings_are_refused() {
    refused::<ProvinceId>(&["", "pa", "pari", "PAR", "p4r", "é1"]);
    refused::<PowerId>(&["france", "FRA"]);
    refused::<Place>(&["spa/", "spa/xc", "/nc", "spa/nc/sc"]);
    refused::<Unit>(&["A", "Apar", "a par", "Z par", "A  par"]);
    refused::<Phase>(&["", "SM", "W1901M", "S1901A", "S99999M", "S-1M"]);
}
