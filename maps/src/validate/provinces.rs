//! Each province, and its routes to its neighbours.

use super::{Check, ensure, repeated};
use crate::{Map, Place, Province, Star, Terrain, Unit, UnitKind};

/// Each check passes every province before the next starts, so the first fault found is the cause.
pub(super) const CHECKS: [fn(&Map, &Province) -> Check; 6] =
    [features, borders, coasts, routes, return_routes, missing_routes];

const SURFACE: [UnitKind; 2] = [UnitKind::Army, UnitKind::Fleet];

fn features(map: &Map, province: &Province) -> Check {
    ensure!(!province.name.trim().is_empty(), "has no name");
    for alias in &province.aliases {
        let sound = !alias.trim().is_empty() && *alias == alias.to_lowercase();
        ensure!(sound, "has the alias {alias:?}, which is blank or not in lower case");
    }
    let (centre, id) = (province.centre, province.id);
    ensure!(!centre || province.admits(UnitKind::Army), "is a centre where no army can stand");
    ensure!(centre || province.star.is_none(), "has a star but is not a centre");
    ensure!(centre || !province.garrison, "has a garrison but is not a centre");
    let capital = map.powers().iter().any(|power| power.capital == id);
    ensure!(capital || province.star != Some(Star::Gold), "has a gold star but is no capital");
    ensure!(!province.pole || province.terrain == Terrain::Sea, "is a pole but not a sea");
    match &province.ocean {
        Some(ocean) => {
            ensure!(province.is_water(), "names an ocean but is not water");
            ensure!(!ocean.trim().is_empty(), "names no ocean");
        }
        None => {
            let named =
                || map.provinces().iter().any(|other| other.is_water() && other.ocean.is_some());
            ensure!(!(province.is_water() && named()), "names no ocean, though other seas do");
        }
    }
    Ok(())
}

fn borders(map: &Map, province: &Province) -> Check {
    if let Some(id) = repeated(&province.borders) {
        return Err(format!("borders {id} twice"));
    }
    for &id in &province.borders {
        ensure!(id != province.id, "borders itself");
        let other =
            map.province(id).ok_or_else(|| format!("borders {id}, which does not exist"))?;
        ensure!(other.borders.contains(&province.id), "borders {id}, but {id} does not border it");
    }
    Ok(())
}

fn coasts(map: &Map, province: &Province) -> Check {
    let water = province.borders.iter().find(|&&id| map[id].is_water());
    match (province.terrain, water) {
        (Terrain::Inland, Some(sea)) => return Err(format!("is inland but borders the sea {sea}")),
        (Terrain::Coast, None) => return Err("is a coast but borders no sea".into()),
        _ => {}
    }
    if !province.coasts.is_empty() {
        ensure!(province.terrain == Terrain::Coast, "has named coasts but is not a coast");
        ensure!(province.coasts.len() > 1, "names only one coast");
        ensure!(province.fleet.is_empty(), "has both fleet routes and named coasts");
    }
    for (coast, routes) in &province.coasts {
        let sea = |to: &Place| map.province(to.province).is_some_and(Province::is_water);
        ensure!(routes.iter().any(sea), "has no route to a sea from its {}", coast.name());
    }
    Ok(())
}

fn routes(map: &Map, province: &Province) -> Check {
    for (kind, listed) in SURFACE.into_iter().zip([province.army.len(), province.fleet.len()]) {
        let name = kind.name();
        ensure!(
            listed == 0 || province.admits(kind),
            "has {name} routes, but no {name} can stand in it"
        );
        for from in province.places(kind) {
            let steps = || map.steps(Unit::new(kind, from));
            if let Some(to) = repeated(steps()) {
                return Err(format!("lists its {name} route to {to} twice"));
            }
            for to in steps() {
                let near = province.borders.contains(&to.province);
                ensure!(near, "has a route to {to}, which it does not border");
                ensure!(
                    map.admits(Unit::new(kind, to)),
                    "has a route to {to}, where no {name} can stand"
                );
            }
        }
    }
    Ok(())
}

fn return_routes(map: &Map, province: &Province) -> Check {
    for kind in SURFACE {
        for from in province.places(kind) {
            for to in map.steps(Unit::new(kind, from)) {
                let returns = map.steps(Unit::new(kind, to)).any(|back| back == from);
                ensure!(returns, "has a one-way {} route to {to}", kind.name());
            }
        }
    }
    Ok(())
}

/// Armies cross every land border, and fleets every border of a sea.
fn missing_routes(map: &Map, province: &Province) -> Check {
    let dry = |province: &Province| matches!(province.terrain, Terrain::Inland | Terrain::Coast);
    for &id in &province.borders {
        let walks = !(dry(province) && dry(&map[id])) || province.army.contains(&id);
        ensure!(walks, "borders {id} by land but has no army route to it");
        let afloat = province.is_water() && map[id].admits(UnitKind::Fleet);
        let sails = !afloat || province.fleet.iter().any(|to| to.province == id);
        ensure!(sails, "borders {id} by water but has no fleet route to it");
    }
    Ok(())
}
