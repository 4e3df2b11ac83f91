//! What makes a map file sound. Each fault names its province or power.
//!
//! The checks run from the local to the global, and each may rely on those before it.

mod board;
mod outlines;
mod powers;
mod provinces;

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use crate::{Map, PowerId, ProvinceId};

pub(crate) use outlines::{shapes, shapes_against};

const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    #[error("the map file cannot be read: {0}")]
    Syntax(String),
    #[error("the map file has format {0}, and this version reads format {FORMAT}")]
    Format(u32),
    #[error("province {id} {fault}")]
    Province { id: ProvinceId, fault: String },
    #[error("power {id} {fault}")]
    Power { id: PowerId, fault: String },
    /// A fault that belongs to no one province or power.
    #[error("the map {0}")]
    Board(String),
}

impl MapError {
    pub(crate) fn province(id: ProvinceId, fault: impl Into<String>) -> Self {
        Self::Province { id, fault: fault.into() }
    }
}

/// On failure, the rest of a sentence whose subject the caller knows.
type Check = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)+) => {
        if !$holds {
            return Err(format!($($fault)+));
        }
    };
}
use ensure;

/// The first item that comes twice.
fn repeated<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().find(|item| !seen.insert(item.clone()))
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, MapError> {
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).map_err(|error| explain::<T>(text, &error))
}

/// Says whose entry a file fails to parse in, if it is at least JSON.
fn explain<T: DeserializeOwned>(text: &str, error: &serde_json::Error) -> MapError {
    let Ok(file) = serde_json::from_str::<serde_json::Value>(text) else {
        return MapError::Syntax(error.to_string());
    };
    let number = file["format"].as_u64().and_then(|number| u32::try_from(number).ok());
    if let Some(Err(unknown)) = number.map(format) {
        return unknown;
    }
    let path = serde_path_to_error::deserialize::<_, T>(&file).err().map(|at| at.path().clone());
    let mut steps = path.iter().flatten();
    let (list, entry) = (steps.next().map(ToString::to_string).unwrap_or_default(), steps.next());
    let id = match entry {
        Some(serde_path_to_error::Segment::Seq { index }) => file[&list][index]["id"].as_str(),
        Some(serde_path_to_error::Segment::Map { key }) => Some(key.as_str()),
        _ => None,
    };
    let (id, fault) = (id.unwrap_or_default(), format!("cannot be read: {error}"));
    match (list.as_str(), id.parse(), id.parse()) {
        ("provinces", Ok(id), _) => MapError::Province { id, fault },
        ("powers", _, Ok(id)) => MapError::Power { id, fault },
        _ => MapError::Syntax(error.to_string()),
    }
}

pub(crate) fn format(format: u32) -> Result<(), MapError> {
    if format == FORMAT { Ok(()) } else { Err(MapError::Format(format)) }
}

pub(crate) fn map(map: &Map) -> Result<(), MapError> {
    board::heading(map).map_err(MapError::Board)?;
    for check in provinces::CHECKS {
        for province in map.provinces() {
            check(map, province).map_err(|fault| MapError::province(province.id, fault))?;
        }
    }
    board::spellings(map)?;
    board::exceptions(map)?;
    board::reachable(map)?;
    for check in powers::CHECKS {
        for power in map.powers() {
            check(map, power).map_err(|fault| MapError::Power { id: power.id, fault })?;
        }
    }
    board::votes(map).map_err(MapError::Board)
}
