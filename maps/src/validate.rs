//! What makes a map file sound. Each fault names its province or power.

use serde::de::DeserializeOwned;

use crate::{Map, PowerId, Province, ProvinceId, Unit, UnitKind};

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
}

impl MapError {
    pub(crate) fn province(id: ProvinceId, fault: impl Into<String>) -> Self {
        Self::Province { id, fault: fault.into() }
    }
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, MapError> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| MapError::Syntax(error.to_string()))
}

pub(crate) fn format(format: u32) -> Result<(), MapError> {
    if format == FORMAT { Ok(()) } else { Err(MapError::Format(format)) }
}

pub(crate) fn map(map: &Map) -> Result<(), MapError> {
    for province in map.provinces() {
        borders(map, province).map_err(|fault| MapError::province(province.id, fault))?;
    }
    Ok(())
}

fn borders(map: &Map, province: &Province) -> Result<(), String> {
    for &id in &province.borders {
        let other = map.province(id).ok_or(format!("borders {id}, which does not exist"))?;
        if !other.borders.contains(&province.id) {
            return Err(format!("borders {id}, but {id} does not border it"));
        }
    }
    for kind in [UnitKind::Army, UnitKind::Fleet] {
        for from in province.places(kind) {
            for to in map.steps(Unit::new(kind, from)) {
                if !map.steps(Unit::new(kind, to)).any(|back| back == from) {
                    return Err(format!("has a one-way {} route to {to}", kind.name()));
                }
            }
        }
    }
    Ok(())
}
