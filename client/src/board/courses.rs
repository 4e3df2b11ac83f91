//! How a move's path bows. One from sea to sea bows as far as it must to keep off the land.

use std::cell::RefCell;
use std::collections::BTreeMap;

use brink_maps::Place;
use egui::{Pos2, vec2};

use super::geometry::Geometry;

/// How far each kind of path bows, as a share of its length. Even a plain move bows a little, so
/// that two opposite ones do not hide each other.
pub(super) const MARCH: f32 = 0.1;
pub(super) const VOYAGE: f32 = 0.28;
pub(super) const FLIGHT: f32 = 0.45;

const DETOURS: [f32; 6] = [0.25, 0.4, 0.55, 0.7, 0.85, 1.0];
const SOUNDINGS: u8 = 16;

/// The point that is a share of the way along a path with that bow.
pub(super) fn along(from: Pos2, to: Pos2, bow: f32, share: f32) -> Pos2 {
    let control = from.lerp(to, 0.5) + (to - from).rot90() * bow;
    from.lerp(control, share).lerp(control.lerp(to, share), share)
}

/// Each is worked out when it is first wanted.
#[derive(Default)]
pub(super) struct Courses(RefCell<BTreeMap<[Place; 2], f32>>);

impl Geometry {
    pub fn bow(&self, from: Place, to: Place, by_convoy: bool) -> f32 {
        let is_sea = |it: Place| self.map.province(it.province).is_some_and(|it| it.is_water());
        if by_convoy {
            return VOYAGE;
        } else if !(is_sea(from) && is_sea(to)) {
            return MARCH;
        }
        *self.courses.0.borrow_mut().entry([from, to]).or_insert_with(|| {
            if self.groundings([from, to], MARCH) == 0 {
                return MARCH;
            }
            let detours = DETOURS.into_iter().flat_map(|bow| [bow, -bow]);
            let bows = [MARCH].into_iter().chain(detours);
            bows.min_by_key(|&bow| self.groundings([from, to], bow)).unwrap_or(MARCH)
        })
    }

    /// How many points of a path are outside its two seas.
    fn groundings(&self, ends: [Place; 2], bow: f32) -> usize {
        let [Some(from), Some(to)] = ends.map(|end| self.anchor(end)) else { return 0 };
        let girth = self.size().x;
        let laps = if self.shapes.wraps { ((to.x - from.x) / girth).round() } else { 0.0 };
        let to = to - vec2(laps * girth, 0.0);
        let aground = |&step: &u8| {
            let point = along(from, to, bow, f32::from(step) / f32::from(SOUNDINGS));
            let under = self.province_at(Pos2 { x: point.x.rem_euclid(girth), ..point });
            ends.iter().all(|end| Some(end.province) != under)
        };
        (1..SOUNDINGS).filter(aground).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fleet_goes_round_spain_and_straight_across_open_water() {
        let europe = Geometry::of(brink_maps::europe()).unwrap();
        let places = |ends: [&str; 2]| ends.map(|it| it.parse::<Place>().unwrap());
        for ends @ [from, to] in [["wes", "mao"], ["mao", "wes"]].map(places) {
            let (bowed, straight) = (europe.bow(from, to, false), europe.groundings(ends, MARCH));
            assert!(straight >= 6 && europe.groundings(ends, bowed) <= 2, "{bowed} {straight}");
        }
        let [from, to] = places(["nth", "nwg"]);
        assert_eq!(europe.bow(from, to, false), MARCH);
    }
}
