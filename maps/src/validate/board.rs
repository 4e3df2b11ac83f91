//! What must hold of a board as a whole.

use std::collections::{BTreeMap, BTreeSet};

use super::{Check, MapError, ensure, repeated};
use crate::{Map, Province, ProvinceId, Terrain};

pub(super) fn heading(map: &Map) -> Check {
    ensure!(!map.id().trim().is_empty(), "has no id");
    ensure!(!map.name().trim().is_empty(), "has no name");
    ensure!(!map.provinces().is_empty(), "has no provinces");
    ensure!(!map.powers().is_empty(), "has no powers");
    Ok(())
}

/// Whatever a player types means at most one province.
pub(super) fn spellings(map: &Map) -> Result<(), MapError> {
    let mut meanings = BTreeMap::new();
    for province in map.provinces() {
        let own = [province.id.to_string(), province.name.to_lowercase()];
        for text in own.into_iter().chain(province.aliases.iter().cloned()) {
            let other = *meanings.entry(text.clone()).or_insert(province.id);
            if other != province.id {
                return Err(MapError::province(
                    province.id,
                    format!("shares the name {text:?} with {other}"),
                ));
            }
        }
    }
    Ok(())
}

pub(super) fn exceptions(map: &Map) -> Result<(), MapError> {
    let pairs = map.exceptions().iter().map(|exception| exception.between);
    if let Some(id) = pairs.clone().flatten().find(|&id| map.province(id).is_none()) {
        return Err(MapError::province(id, "is in an exception but does not exist"));
    }
    match repeated(pairs.map(|[a, b]| (a.min(b), a.max(b)))) {
        Some((a, b)) => Err(MapError::province(a, format!("has two exceptions with {b}"))),
        None => Ok(()),
    }
}

/// Wings reach everything, and armies and fleets between them all that is not impassable.
pub(super) fn reachable(map: &Map) -> Result<(), MapError> {
    connected(map, |_| true, "")?;
    connected(map, |province| province.terrain != Terrain::Impassable, " by army or fleet")
}

/// Blames a province outside the largest group that is joined by borders.
fn connected(map: &Map, open: impl Fn(&Province) -> bool, by: &str) -> Result<(), MapError> {
    let mut left: BTreeSet<ProvinceId> =
        map.provinces().iter().filter(|p| open(p)).map(|p| p.id).collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut frontier, mut size) = (vec![first], 0);
        while let Some(here) = frontier.pop() {
            size += 1;
            frontier.extend(map[here].borders.iter().filter(|id| left.remove(id)));
        }
        groups.push((size, first));
    }
    groups.sort_unstable();
    match groups[..] {
        [(_, cut_off), .., (_, rest)] => {
            Err(MapError::province(cut_off, format!("cannot be reached from {rest}{by}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn votes(map: &Map) -> Check {
    let stars = map.provinces().iter().filter(|province| province.star.is_some()).count();
    let Some(table) = map.votes() else {
        ensure!(stars == 0, "has stars but no vote table");
        return Ok(());
    };
    let (base, majority) = (usize::from(table.base), stars / 2 + 1);
    ensure!(
        base == majority,
        "has a vote base of {base}, but a majority of its {stars} stars is {majority}"
    );
    let ordered = table.by_class.values().rev().is_sorted();
    ensure!(ordered, "asks more votes of a smaller class than of a larger one");
    let surcharges = map.powers().iter().filter_map(|power| table.by_class.get(&power.class?));
    let mut surcharges: Vec<usize> = surcharges.map(|&votes| usize::from(votes)).collect();
    surcharges.sort_unstable();
    let most = base + surcharges.iter().rev().take(3).sum::<usize>();
    ensure!(most <= stars, "asks {most} votes of its largest trio, but has only {stars} stars");
    Ok(())
}
