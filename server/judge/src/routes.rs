//! Convoy routes: chains of fleets at sea and of wings anywhere.

use brink_maps::{Map, ProvinceId, Unit, UnitKind};

use crate::Position;

/// Steps that one search for direct routes may take. Their number can grow exponentially on a
/// crowded world map; past this, every carrier linked to the chain counts as being on a route.
const SEARCH_BUDGET: u32 = 4_000;

/// The same for checking one order, which a message can ask for hundreds of times. No search on
/// the standard board takes this many.
const CHECK_BUDGET: u32 = 64;

pub(crate) fn borders(map: &Map, a: ProvinceId, b: ProvinceId) -> bool {
    map[a].borders.contains(&b)
}

fn index(map: &Map, province: ProvinceId) -> usize {
    map.index_of(province).expect("the province is on the map")
}

/// The carriers that chains link to `start`, nearest first, up to the first that is `enough`.
fn spread(
    map: &Map,
    start: ProvinceId,
    mut carries: impl FnMut(ProvinceId) -> bool,
    enough: impl Fn(ProvinceId) -> bool,
) -> Vec<ProvinceId> {
    let (mut found, mut seen) = (Vec::new(), vec![false; map.provinces().len()]);
    let (mut here, mut visited) = (start, 0);
    loop {
        for &next in &map[here].borders {
            let seen = &mut seen[index(map, next)];
            if !*seen && next != start && carries(next) {
                *seen = true;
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

/// A direct chain of carriers: one from which no carrier could be left out.
struct Chain<'a> {
    map: &'a Map,
    /// The passenger's province, then the carriers.
    links: Vec<ProvinceId>,
    /// For each province, how many of the carriers before the last are in it or next to it.
    touches: Vec<u8>,
    budget: u32,
}

impl Chain<'_> {
    fn last(&self) -> ProvinceId {
        self.links[self.links.len() - 1]
    }

    /// Whether a carrier before the last is in or next to a province.
    fn has_passed(&self, province: ProvinceId) -> bool {
        self.touches[index(self.map, province)] > 0
    }

    /// Whether a carrier that is not in the chain could still join it.
    fn could_reach(&self, carrier: ProvinceId) -> bool {
        !self.has_passed(carrier) && !self.starts_by(carrier)
    }

    fn starts_by(&self, province: ProvinceId) -> bool {
        province == self.links[0] || borders(self.map, self.links[0], province)
    }

    fn touch_around(&mut self, carrier: ProvinceId, change: i8) {
        for &near in self.map[carrier].borders.iter().chain([&carrier]) {
            let touches = &mut self.touches[index(self.map, near)];
            *touches = touches.wrapping_add_signed(change);
        }
    }

    /// Shows `visit` each longer chain, depth first, and extends those for which it says so.
    /// False if out of budget.
    fn walk(
        &mut self,
        carries: &impl Fn(ProvinceId) -> bool,
        visit: &mut impl FnMut(&Self) -> bool,
    ) -> bool {
        let (map, last, is_start) = (self.map, self.last(), self.links.len() == 1);
        if !is_start {
            self.touch_around(last, 1);
        }
        for &next in &map[last].borders {
            let is_direct =
                is_start || self.touches[index(map, next)] == 1 && !self.starts_by(next);
            if !is_direct || !carries(next) {
                continue;
            }
            let Some(budget) = self.budget.checked_sub(1) else { return false };
            self.budget = budget;
            self.links.push(next);
            if visit(self) && !self.walk(carries, visit) {
                return false;
            }
            self.links.pop();
        }
        if !is_start {
            self.touch_around(last, -1);
        }
        true
    }
}

fn walk_direct_chains(
    map: &Map,
    from: ProvinceId,
    budget: u32,
    carries: impl Fn(ProvinceId) -> bool,
    mut visit: impl FnMut(&Chain<'_>) -> bool,
) -> bool {
    let touches = vec![0; map.provinces().len()];
    Chain { map, links: vec![from], touches, budget }.walk(&carries, &mut visit)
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
    let finished = walk_direct_chains(map, from, SEARCH_BUDGET, carries, |chain| {
        let lands = borders(map, chain.last(), to);
        if lands {
            found.extend(&chain.links[1..]);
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
        // The same search as lists the orders, cut shorter, so every listed order passes.
        let mut found = false;
        let finished =
            self.search_shores(carrier, from, CHECK_BUDGET, |shore| found |= shore == to);
        let is_linked = || {
            let chain = linked(map, from, |id| self.has_carrier(id));
            chain.contains(&carrier) && map[to].borders.iter().any(|id| chain.contains(id))
        };
        carrier != to && (found || !finished && is_linked())
    }

    /// Shows `land` each province where a direct chain through `carrier` ends, perhaps many
    /// times. False if out of budget.
    fn search_shores(
        &self,
        carrier: ProvinceId,
        from: ProvinceId,
        budget: u32,
        mut land: impl FnMut(ProvinceId),
    ) -> bool {
        let carries = |id| self.has_carrier(id);
        walk_direct_chains(self.map, from, budget, carries, |chain| {
            if !chain.links.contains(&carrier) {
                return chain.could_reach(carrier);
            }
            let ahead = self.map[chain.last()].borders.iter().copied();
            ahead.filter(|&id| !chain.has_passed(id)).for_each(&mut land);
            true
        })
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
        let mut listed = vec![false; map.provinces().len()];
        let finished = self.search_shores(carrier, from, SEARCH_BUDGET, |shore| {
            if !std::mem::replace(&mut listed[index(map, shore)], true) {
                shores.push(shore);
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    /// With every sea a carrier, no subset of them makes more chains.
    #[test]
    fn a_check_on_the_standard_board_never_runs_out_of_budget() {
        let map = brink_maps::europe();
        for from in map.provinces().iter().filter(|province| province.admits(UnitKind::Army)) {
            let mut steps = 0;
            let count = |_: &Chain<'_>| {
                steps += 1;
                true
            };
            walk_direct_chains(map, from.id, u32::MAX, |id| map[id].is_water(), count);
            assert!(steps <= CHECK_BUDGET, "{steps} chains from {}", from.id);
        }
    }
}
