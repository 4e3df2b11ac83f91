//! The first release could land two fleets from a pole in one province, and stored them so.

use brink_judge::Piece;
use brink_maps::{ProvinceId, Unit, world};

use super::NwoState;
use super::geography::alphabetical;

impl NwoState {
    /// Where the second fleet should have gone was not stored. So the owner of the centre keeps
    /// the province, and the other takes the nearest open sea, where it gains nothing.
    pub(super) fn part_stacked_units(&mut self) {
        while let Some(stack) = self.first_stack() {
            let holder = self.owners.get(&self.pieces[stack[0]].province()).copied();
            let guest = stack.into_iter().rfind(|&index| self.pieces[index].owner != holder);
            let Piece { owner, unit } = self.pieces.remove(guest.unwrap_or(stack[1]));
            self.pieces.extend(self.nearest_berth(unit).map(|unit| Piece { owner, unit }));
            self.pieces.sort_unstable();
        }
    }

    /// The indices of two pieces in one province.
    fn first_stack(&self) -> Option<[usize; 2]> {
        let mut places: Vec<(ProvinceId, usize)> =
            self.pieces.iter().map(|piece| piece.province()).zip(0..).collect();
        places.sort_unstable();
        places.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1])
    }

    fn nearest_berth(&self, unit: Unit) -> Option<Unit> {
        let map = world();
        let free = map.provinces().iter().filter(|to| {
            !to.pole && !to.centre && to.admits(unit.kind) && self.piece_at(to.id).is_none()
        });
        let nearest = free.min_by_key(|to| {
            (!to.is_water(), map.distance(unit.province(), to.id), alphabetical(to.id))
        })?;
        nearest.places(unit.kind).next().map(|place| Unit::new(unit.kind, place))
    }
}
