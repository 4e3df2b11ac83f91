//! Where hidden units can go and be seen.

use std::collections::BTreeSet;

use brink_maps::{Class, PowerId, Province, ProvinceId, Terrain, UnitKind, world};
use brink_protocol::games::nwo::{AgentKind, Sighting};

use super::Hidden;

pub(super) fn name(province: ProvinceId) -> String {
    world().place_name(province)
}

/// Sorts Ürümqi under U. A name with an accent has its plain spelling as its first alias.
pub(super) fn alphabetical(province: ProvinceId) -> String {
    let Province { name, aliases, .. } = &world()[province];
    aliases.first().filter(|_| !name.is_ascii()).unwrap_or(name).to_lowercase()
}

pub(super) fn nation_name(power: PowerId) -> String {
    world().power(power).map_or_else(|| power.to_string(), |power| power.name.clone())
}

/// `Cuba, Kenya and Peru`.
pub(super) fn nation_names(powers: &[PowerId]) -> String {
    let names: Vec<_> = powers.iter().map(|&power| nation_name(power)).collect();
    match names.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

pub(super) fn is_class_e(power: PowerId) -> bool {
    world()[power].class == Some(Class::E)
}

/// A province and its neighbours.
pub(super) fn around(at: ProvinceId) -> impl Iterator<Item = ProvinceId> {
    std::iter::once(at).chain(world()[at].borders.iter().copied())
}

impl Hidden {
    pub(super) fn can_stand(self, province: &Province) -> bool {
        match self {
            Self::Agent(AgentKind::Terrorist) => province.admits(UnitKind::Army),
            Self::Agent(AgentKind::Pirate) => province.is_water() && !province.pole,
            Self::Ctu(_) => province.terrain != Terrain::Impassable && !province.pole,
        }
    }

    /// Where it can go in one season.
    pub(super) fn steps(self, from: ProvinceId) -> Vec<ProvinceId> {
        let from = &world()[from];
        let mut steps = match self {
            Self::Agent(AgentKind::Terrorist) => from.army.clone(),
            Self::Agent(AgentKind::Pirate) => from.fleet.iter().map(|to| to.province).collect(),
            // Land bridges are army routes between provinces that need not share a border.
            Self::Ctu(_) => [from.borders.as_slice(), &from.army].concat(),
        };
        steps.retain(|&to| self.can_stand(&world()[to]));
        steps.sort_unstable();
        steps.dedup();
        steps
    }
}

/// The oceans that a nation's starting land borders.
pub(super) fn oceans(power: PowerId) -> BTreeSet<&'static str> {
    let waters = world()[power].home.iter().flat_map(|&home| around(home));
    waters.filter_map(|id| world()[id].ocean.as_deref()).collect()
}

/// Where a nation may place its terrorist or pirate.
pub(super) fn spawn_points(power: PowerId, kind: AgentKind) -> impl Iterator<Item = ProvinceId> {
    let oceans = oceans(power);
    let fits = move |province: &&Province| {
        let near = province.ocean.as_deref().is_some_and(|ocean| oceans.contains(ocean));
        Hidden::Agent(kind).can_stand(province) && (kind == AgentKind::Terrorist || near)
    };
    world().provinces().iter().filter(fits).map(|province| province.id)
}

/// A wing sees pirates in its own sea, and from over land, terrorists there and next door.
pub(super) fn wing_sees(wing: ProvinceId, Sighting { kind, at }: Sighting) -> bool {
    match kind {
        AgentKind::Pirate => wing == at,
        AgentKind::Terrorist => {
            world()[wing].terrain != Terrain::Sea && around(wing).any(|near| near == at)
        }
    }
}
