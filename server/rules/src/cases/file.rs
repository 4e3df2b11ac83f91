//! A case as it is written.

use std::collections::BTreeMap;

use brink_judge::{Piece, Words};
use brink_maps::{Phase, Place, PowerId, ProvinceId, Unit, europe};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::board::Board;

/// Lists by the power's name in files, with empty ones left out.
pub(crate) type ByPower<T> = BTreeMap<String, Vec<T>>;

#[derive(Deserialize)]
pub(super) struct Case {
    #[serde(default)]
    pub id: Value,
    phase: Option<String>,
    units: Option<ByPower<String>>,
    #[serde(alias = "centers")]
    centres: Option<ByPower<String>>,
    pub state: Option<Map<String, Value>>,
    pub steps: Vec<Step>,
    #[serde(flatten)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Step {
    pub phase: Option<String>,
    pub orders: Option<ByPower<String>>,
    #[serde(flatten)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

#[derive(Serialize)]
pub(super) struct Played<'a> {
    pub id: &'a Value,
    pub steps: Vec<PlayedStep>,
}

#[derive(Serialize)]
pub(super) struct PlayedStep {
    pub phase: Phase,
    pub units: ByPower<String>,
    pub dislodged: ByPower<String>,
    pub centres: ByPower<String>,
    pub state: Value,
    pub results: Vec<OrderResult>,
}

#[derive(Serialize)]
pub(super) struct OrderResult {
    pub power: &'static str,
    pub order: String,
    pub outcome: &'static str,
    pub reason: String,
}

impl Case {
    pub fn read(text: &str) -> Result<Self, String> {
        if !text.trim_start().starts_with('{') {
            return Err("a case is one JSON object, starting with {".into());
        }
        let mut json = serde_json::Deserializer::from_str(text);
        let case: Self = serde_path_to_error::deserialize(&mut json)
            .map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))?;
        json.end().map_err(|_| "there is more after the case: write one case a line")?;
        let step_keys = case.steps.iter().flat_map(|step| step.other_keys.keys());
        case.other_keys.keys().chain(step_keys).try_for_each(|key| check_spelling(key))?;
        Ok(case)
    }

    /// Sets the phase, units and centres that the case gives.
    pub fn set_up(&self, board: &mut Board) -> Result<(), String> {
        let first_step = self.steps.first().and_then(|step| step.phase.as_ref());
        if let Some(text) = self.phase.as_ref().or(first_step) {
            board.phase = phase(text)?;
        }
        if let Some(units) = &self.units {
            let piece = |(power, text): (PowerId, &String)| Ok(Piece::new(power, unit(text)?));
            board.pieces = entries(units)?.into_iter().map(piece).collect::<Result<_, String>>()?;
            board.pieces.sort_unstable();
        }
        if let Some(centres) = &self.centres {
            board.owners.clear();
            for (power, text) in entries(centres)? {
                if board.owners.insert(province(text)?, power).is_some_and(|other| other != power) {
                    return Err(format!("two powers own {text}"));
                }
            }
        }
        board.invariants()
    }
}

/// Other keys are ignored, but a slip in one that has a default would silently change the case.
fn check_spelling(key: &str) -> Result<(), String> {
    let stem = |word: &str| word.trim().to_lowercase().trim_end_matches('s').to_owned();
    let mut known = ["phase", "units", "centres", "state", "orders"].into_iter();
    match known.find(|&known| known != key && stem(known) == stem(key)) {
        Some(known) => Err(format!("there is no key {key:?}; did you mean {known:?}?")),
        None => Ok(()),
    }
}

pub(crate) fn phase(text: &str) -> Result<Phase, String> {
    let phase: Phase = text.trim().to_uppercase().parse().map_err(|error| format!("{error}"))?;
    if phase.year() > 9999 { Err(format!("the year of {phase} is after 9999")) } else { Ok(phase) }
}

pub(crate) fn power(text: &str) -> Result<PowerId, String> {
    europe().power_named(text.trim()).map(|power| power.id).ok_or_else(|| {
        let known: Vec<_> = europe().powers().iter().map(|power| power.key.as_str()).collect();
        format!("there is no power {text:?}; the powers are {}", known.join(", "))
    })
}

pub(crate) fn place(text: &str) -> Result<Place, String> {
    if let Some(place) =
        text.parse().ok().filter(|p: &Place| europe().province(p.province).is_some())
    {
        return Ok(place);
    }
    let mut words = Words::new(europe(), text);
    let place = words.place().and_then(|place| words.finish().and(place.settle(Ok)));
    place.map_err(|error| format!("{text:?}: {error}"))
}

pub(crate) fn province(text: &str) -> Result<ProvinceId, String> {
    place(text).map(|place| place.province)
}

pub(crate) fn provinces<C: FromIterator<ProvinceId>>(texts: Vec<String>) -> Result<C, String> {
    texts.iter().map(|text| province(text)).collect()
}

pub(crate) fn unit(text: &str) -> Result<Unit, String> {
    let (letter, at) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
    let kind = Words::new(europe(), letter).take_kind();
    let kind = kind.filter(|kind| "AFM".contains(kind.letter()));
    let kind =
        kind.ok_or_else(|| format!("{text:?} is not a unit such as \"A par\" or \"F spa/nc\""))?;
    Ok(Unit::new(kind, place(at)?))
}

pub(crate) fn entries<T>(lists: &ByPower<T>) -> Result<Vec<(PowerId, &T)>, String> {
    let mut entries = Vec::new();
    for (name, list) in lists {
        let power = power(name)?;
        entries.extend(list.iter().map(|item| (power, item)));
    }
    Ok(entries)
}

/// Sorted as text.
pub(crate) fn by_power(entries: impl Iterator<Item = (PowerId, impl ToString)>) -> ByPower<String> {
    let mut lists = ByPower::new();
    for (power, item) in entries {
        lists.entry(europe()[power].key.clone()).or_default().push(item.to_string());
    }
    lists.values_mut().for_each(|list| list.sort());
    lists
}

/// Takes one key out of a case's `state`.
pub(crate) fn take<T: DeserializeOwned>(
    keys: &mut Map<String, Value>,
    key: &str,
) -> Result<Option<T>, String> {
    serde_json::from_value(keys.remove(key).unwrap_or_default())
        .map_err(|error| format!("{key}: {error}"))
}

pub(crate) fn no_other_keys(keys: &Map<String, Value>, known: &str) -> Result<(), String> {
    keys.keys()
        .next()
        .map_or(Ok(()), |key| Err(format!("there is no {key:?}; the keys are {known}")))
}
