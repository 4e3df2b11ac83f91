//! Each power, and what it starts with.

use super::{Check, ensure, repeated};
use crate::{Map, NuclearRange, Power, Province, Star, Terrain, Unit, UnitKind};

pub(super) const CHECKS: [fn(&Map, &Power) -> Check; 6] =
    [identity, territory, rivals, units, standing, first_year];

fn identity(_: &Map, power: &Power) -> Check {
    let (key, colour) = (&power.key, &power.colour);
    let word =
        |word: &str| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase());
    ensure!(
        key.split('-').all(word),
        "has the key {key:?}, which is not lower-case letters and hyphens"
    );
    ensure!(!power.name.trim().is_empty(), "has no name");
    ensure!(!power.adjective.trim().is_empty(), "has no adjective");
    ensure!(power.rgb().is_some(), "has the colour {colour:?}, which is not #rrggbb");
    Ok(())
}

fn territory(map: &Map, power: &Power) -> Check {
    if let Some(id) = repeated(&power.home).or(repeated(&power.centres)) {
        return Err(format!("lists {id} twice"));
    }
    for &id in &power.home {
        let home =
            map.province(id).ok_or_else(|| format!("is at home in {id}, which does not exist"))?;
        ensure!(home.admits(UnitKind::Army), "is at home in {id}, where no army can stand");
        ensure!(!home.garrison, "is at home in {id}, which has a neutral garrison");
        ensure!(home.star != Some(Star::Red), "is at home in {id}, but a red star starts neutral");
        ensure!(
            !home.centre || power.centres.contains(&id),
            "is at home in the centre {id} but does not own it"
        );
    }
    for &id in &power.centres {
        ensure!(power.home.contains(&id), "owns {id}, which is outside its home");
        ensure!(map[id].centre, "owns {id}, which is not a centre");
    }
    ensure!(power.centres.contains(&power.capital), "does not own its capital {}", power.capital);
    Ok(())
}

/// Nothing that tells one power from another is shared with a power listed before it.
fn rivals(map: &Map, power: &Power) -> Check {
    let spellings =
        |power: &Power| [power.id.to_string(), power.key.clone(), power.name.to_lowercase()];
    let own = spellings(power);
    for other in map.powers().iter().take_while(|other| !std::ptr::eq(*other, power)) {
        let rival = other.id;
        ensure!(rival != power.id, "is listed twice");
        if let Some(name) = spellings(other).iter().find(|name| own.contains(name)) {
            return Err(format!("shares the name {name:?} with {rival}"));
        }
        ensure!(other.rgb() != power.rgb(), "shares its colour with {rival}");
        if let Some(id) = power.home.iter().find(|id| other.home.contains(id)) {
            return Err(format!("shares its home {id} with {rival}"));
        }
    }
    Ok(())
}

fn units(map: &Map, power: &Power) -> Check {
    for &unit in &power.units {
        ensure!(map.admits(unit), "starts with {unit}, which cannot stand there");
        ensure!(power.home.contains(&unit.province()), "starts with {unit}, outside its home");
    }
    if let Some(id) = repeated(power.units.iter().map(|unit| unit.province())) {
        return Err(format!("starts with two units in {id}"));
    }
    ensure!(power.units.len() <= power.centres.len(), "starts with more units than centres");
    Ok(())
}

fn standing(map: &Map, power: &Power) -> Check {
    let builds = matches!(power.default_build, None | Some(UnitKind::Army | UnitKind::Fleet));
    ensure!(builds, "has a default build that is neither army nor fleet");
    ensure!(power.nuclear_range != Some(NuclearRange::Spaces(0)), "has a nuclear range of 0");
    if let Some(votes) = map.votes() {
        let class = power.class.ok_or("has no class, which the vote table needs")?;
        ensure!(
            votes.by_class.contains_key(&class),
            "is of class {class:?}, which the vote table leaves out"
        );
        let capital = power.capital;
        ensure!(map[capital].star == Some(Star::Gold), "has no gold star on its capital {capital}");
    }
    Ok(())
}

/// Its opening units or, where it has none, every way that its default builds could stand.
fn opening(map: &Map, power: &Power) -> Vec<Unit> {
    if !power.units.is_empty() {
        return power.units.clone();
    }
    let builds = |centre: &Province| {
        let kind = power.default_build.filter(|_| centre.terrain != Terrain::Inland);
        let kind = kind.unwrap_or(UnitKind::Army);
        centre.places(kind).map(|place| Unit::new(kind, place)).collect::<Vec<_>>()
    };
    power.centres.iter().flat_map(|&id| builds(&map[id])).collect()
}

/// A lone unit cannot pass or take a garrison, so those do not count.
fn first_year(map: &Map, power: &Power) -> Check {
    let step = |units: &[Unit]| -> Vec<Unit> {
        let moved = |&unit: &Unit| map.steps(unit).map(move |to| Unit::new(unit.kind, to));
        units.iter().flat_map(moved).filter(|unit| !map[unit.province()].garrison).collect()
    };
    let spring = step(&opening(map, power));
    let prize = |unit: &Unit| map[unit.province()].centre && map.home_of(unit.province()).is_none();
    let reaches = spring.iter().chain(&step(&spring)).any(prize);
    ensure!(reaches, "can reach no neutral centre without a garrison in its first year");
    Ok(())
}
