//! Reads the cases in the data beside the repository.

use std::collections::BTreeMap;

use brink_judge::{Order, Piece};
use brink_maps::{Phase, PowerId, ProvinceId, Unit, europe};
use serde::Deserialize;

pub type ByPower<T> = BTreeMap<String, Vec<T>>;

#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    pub units: Option<ByPower<Unit>>,
    pub centres: Option<ByPower<ProvinceId>>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
pub struct Step {
    pub phase: Phase,
    pub orders: ByPower<Order>,
    pub expect: Expect,
}

#[derive(Deserialize)]
pub struct Expect {
    pub units: ByPower<Unit>,
    #[serde(default)]
    pub dislodged: ByPower<Unit>,
    pub centres: Option<ByPower<ProvinceId>>,
}

pub fn flat<T: Copy>(lists: &ByPower<T>) -> Vec<(PowerId, T)> {
    let id = |key| europe().power_named(key).unwrap().id;
    lists.iter().flat_map(|(key, list)| list.iter().map(move |&item| (id(key), item))).collect()
}

pub fn pieces(units: &ByPower<Unit>) -> Vec<Piece> {
    sorted(flat(units).into_iter().map(|(power, unit)| Piece::new(power, unit)).collect())
}

pub fn sorted(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort();
    pieces
}

impl Case {
    pub fn opening(&self) -> Vec<Piece> {
        let start = europe().powers().iter().map(|power| (power.key.clone(), power.units.clone()));
        pieces(self.units.as_ref().unwrap_or(&start.collect()))
    }
}

/// Says so, and gives nothing, if the file is absent.
pub fn read(name: &str) -> Option<Vec<Case>> {
    let path = format!("{}/../../../shared/corpus/{name}", env!("CARGO_MANIFEST_DIR"));
    let text =
        std::fs::read_to_string(&path).inspect_err(|_| eprintln!("skipped: {path} is absent"));
    Some(text.ok()?.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}
