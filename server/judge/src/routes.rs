//! Convoy routes: chains of fleets at sea and of wings anywhere.

use brink_maps::{Map, ProvinceId, Unit, UnitKind};

use crate::Position;

/// Steps that one search for direct routes may take. Their number can grow exponentially on a
/// crowded world map; past this, every carrier linked to the chain counts as being on a route.
const SEARCH_BUDGET: u32 = 4_000;

pub(crate) fn borders(map: &Map, a: ProvinceId, b: ProvinceId) -> bool {
    map[a].borders.contains(&b)
}

/// The carriers that chains link to `start`, nearest first, up to the first that is `enough`.
fn spread(
    map: &Map,
    start: ProvinceId,
    mut carries: impl FnMut(ProvinceId) -> bool,
    enough: impl Fn(ProvinceId) -> bool,
) -> Vec<ProvinceId> {
    let mut found = Vec::new();
    let (mut here, mut visited) = (start, 0);
    loop {
        for &next in &map[here].borders {
            if next != start && carries(next) && !found.contains(&next) {
                found.push(next);
                if enough(next) {
                    return found;
                }
            }
        }
        let Some(&next) = found.get(visited) else { return found };
        (here, visited) = (next, visited + 1);
    }
}

/// Every carrier that a chain links to `start`, nearest first.
pub(crate) fn linked(
    map: &Map,
    start: ProvinceId,
    carries: impl FnMut(ProvinceId) -> bool,
) -> Vec<ProvinceId> {
    spread(map, start, carries, |_| false)
}

/// Whether some chain of carriers joins two provinces.
pub(crate) fn joined(
    map: &Map,
    from: ProvinceId,
    to: ProvinceId,
    mut carries: impl FnMut(ProvinceId) -> bool,
) -> bool {
    let lands = |carrier| borders(map, to, carrier);
    spread(map, from, |id| id != to && carries(id), lands).pop().is_some_and(lands)
}

/// A depth-first walk over direct chains: those from which no carrier could be left out.
struct DirectChains<'a, C> {
    map: &'a Map,
    carries: C,
    /// The passenger's province, then the carriers.
    chain: Vec<ProvinceId>,
    budget: u32,
}

impl<C: Fn(ProvinceId) -> bool> DirectChains<'_, C> {
    /// Shows `visit` each chain, and extends those for which it says so. False if out of budget.
    fn walk(&mut self, visit: &mut impl FnMut(&[ProvinceId]) -> bool) -> bool {
        let map = self.map;
        let last = self.chain.len() - 1;
        for &next in &map[self.chain[last]].borders {
            if !(self.carries)(next) || touches(map, &self.chain[..last], next) {
                continue;
            }
            let Some(budget) = self.budget.checked_sub(1) else { return false };
            self.budget = budget;
            self.chain.push(next);
            if visit(&self.chain) && !self.walk(visit) {
                return false;
            }
            self.chain.pop();
        }
        true
    }
}

fn touches(map: &Map, chain: &[ProvinceId], province: ProvinceId) -> bool {
    chain.iter().any(|&link| link == province || borders(map, link, province))
}

fn walk_direct_chains(
    map: &Map,
    from: ProvinceId,
    carries: impl Fn(ProvinceId) -> bool,
    mut visit: impl FnMut(&[ProvinceId]) -> bool,
) -> bool {
    DirectChains { map, carries, chain: vec![from], budget: SEARCH_BUDGET }.walk(&mut visit)
}

/// The carriers on any direct route between two provinces.
pub(crate) fn on_routes(
    map: &Map,
    from: ProvinceId,
    to: ProvinceId,
    carries: impl Fn(ProvinceId) -> bool,
) -> Vec<ProvinceId> {
    let carries = |id| id != to && carries(id);
    let mut found = Vec::new();
    let finished = walk_direct_chains(map, from, carries, |chain| {
        let lands = borders(map, chain[chain.len() - 1], to);
        if lands {
            found.extend(&chain[1..]);
        }
        !lands
    });
    if !finished && joined(map, from, to, carries) {
        found = linked(map, from, carries);
    }
    found.sort_unstable();
    found.dedup();
    found
}

impl Position<'_> {
    pub(crate) fn can_carry(&self, unit: Unit) -> bool {
        match unit.kind {
            UnitKind::Wing => true,
            UnitKind::Fleet => self.map[unit.province()].is_water(),
            _ => false,
        }
    }

    /// Whether a unit that could convoy stands, or might stand, in a province.
    pub(crate) fn has_carrier(&self, province: ProvinceId) -> bool {
        let cell = self.cell(province);
        let present = match cell.occupant {
            Some(number) => self.can_carry(self.pieces[usize::from(number)].unit),
            None => cell.unseen && self.map[province].is_water(),
        };
        present && !cell.frozen
    }

    /// The provinces next to any of these carriers where a passenger from `from` may land.
    pub(crate) fn landings(&self, from: ProvinceId, carriers: &[ProvinceId]) -> Vec<ProvinceId> {
        let shores = carriers.iter().flat_map(|&carrier| &self.map[carrier].borders);
        self.fit_for_landing(from, shores.copied().collect())
    }

    fn fit_for_landing(&self, from: ProvinceId, mut shores: Vec<ProvinceId>) -> Vec<ProvinceId> {
        shores.sort_unstable();
        shores.dedup();
        shores.retain(|&id| {
            id != from && self.map[id].admits(UnitKind::Army) && self.check_open(id).is_ok()
        });
        shores
    }

    /// Whether some direct route from `from` to `to` needs `carrier`.
    pub(crate) fn is_on_route(
        &self,
        carrier: ProvinceId,
        from: ProvinceId,
        to: ProvinceId,
    ) -> bool {
        let map = self.map;
        if borders(map, carrier, from) && borders(map, carrier, to) {
            return true;
        }
        // Most routes never head away from their goal, and those are quick to find.
        let mut found = false;
        walk_direct_chains(
            map,
            from,
            |id| id != to && self.has_carrier(id),
            |chain| {
                let (&last, earlier) = chain.split_last().expect("a chain has a carrier");
                let goal = if earlier.contains(&carrier) { to } else { carrier };
                let lands = borders(map, last, to);
                found |= lands && chain.contains(&carrier);
                let closes =
                    map.distance(goal, last) <= map.distance(goal, earlier[earlier.len() - 1]);
                !found && !lands && closes
            },
        );
        found || self.landings_through(carrier, from).contains(&to)
    }

    /// Where `carrier` could help to take a passenger from `from`. A carrier that no route needs
    /// cannot be ordered to convoy (DATC 6.G.19).
    pub(crate) fn landings_through(
        &self,
        carrier: ProvinceId,
        from: ProvinceId,
    ) -> Vec<ProvinceId> {
        let (map, carries) = (self.map, |id| self.has_carrier(id));
        let mut shores = Vec::new();
        let finished = walk_direct_chains(map, from, carries, |chain| {
            let (last, earlier) = (chain[chain.len() - 1], &chain[..chain.len() - 1]);
            if !chain.contains(&carrier) {
                return !touches(map, earlier, carrier);
            }
            let ahead = map[last].borders.iter().filter(|&&id| !touches(map, &earlier[1..], id));
            shores.extend(ahead);
            true
        });
        if !finished {
            let chain = linked(map, from, carries);
            if chain.contains(&carrier) {
                shores = self.landings(from, &chain);
            }
        }
        shores.retain(|&id| id != carrier);
        self.fit_for_landing(from, shores)
    }
}
