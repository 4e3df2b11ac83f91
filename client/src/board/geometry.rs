//! A map's outlines, triangulated once and cut into borders that are each drawn once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};

use brink_maps::{Map, Place, ProvinceId, Ring, Shapes};
use egui::{Pos2, Rect, Vec2, pos2};

use super::courses::Courses;
use super::simplify;
use crate::platform::outlines;

/// Up to each of these zooms, a simpler outline is true to within half a point of the screen.
const FAR_ZOOMS: [f32; 2] = [0.35, 0.8];

/// What a patch is, in the order of painting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Ground {
    Sea,
    Scenery,
    Land,
    Lake,
}

impl Ground {
    pub fn is_dry(self) -> bool {
        matches!(self, Self::Scenery | Self::Land)
    }
}

pub(super) struct Patch {
    pub ground: Ground,
    pub province: Option<ProvinceId>,
    pub fine: Outline,
    /// One for each of [`FAR_ZOOMS`], made when it is first wanted.
    far: [OnceCell<Outline>; 2],
    pub bounds: Rect,
}

pub(super) struct Outline {
    pub points: Vec<Pos2>,
    pub triangles: Vec<u32>,
}

/// A stretch of outline with the same two patches on its sides.
pub(super) struct Border {
    pub points: Vec<Pos2>,
    /// See [`simplify::weights`].
    pub weights: Vec<f32>,
    pub bounds: Rect,
    pub shore: bool,
    pub at_sea: bool,
    pub sides: [Option<ProvinceId>; 2],
}

pub(super) struct Geometry {
    pub map: &'static Map,
    pub shapes: &'static Shapes,
    /// In the order of painting.
    pub patches: Vec<Patch>,
    pub borders: Vec<Border>,
    /// How wide each province is at its label.
    pub label_room: BTreeMap<ProvinceId, f32>,
    pub courses: Courses,
}

impl Geometry {
    pub fn of(map: &'static Map) -> Option<Self> {
        let shapes = outlines::of(map.id())?;
        let mut patches = Vec::new();
        let mut add = |rings: &[Ring], ground, province| {
            patches.extend(rings.iter().map(|ring| Patch::new(ring, ground, province)));
        };
        add(&shapes.scenery, Ground::Scenery, None);
        add(&shapes.lakes, Ground::Lake, None);
        for (&id, shape) in &shapes.provinces {
            let dry = if shape.lake { Ground::Lake } else { Ground::Land };
            let ground = if map.province(id)?.is_water() { Ground::Sea } else { dry };
            add(&shape.rings, ground, Some(id));
            add(&shape.islets, Ground::Land, Some(id));
        }
        // Larger first, since a ring has no holes and so covers any enclave.
        patches.sort_by(|a, b| {
            a.ground.cmp(&b.ground).then(b.bounds.area().total_cmp(&a.bounds.area()))
        });
        let borders = borders(&patches, shapes.size.into());
        let mut label_room = BTreeMap::new();
        for patch in &patches {
            let Some(id) = patch.province else { continue };
            let room: &mut f32 = label_room.entry(id).or_default();
            *room = room.max(patch.width_at(shapes.provinces[&id].label.into()));
        }
        Some(Self { map, shapes, patches, borders, label_room, courses: Courses::default() })
    }

    pub fn size(&self) -> Vec2 {
        self.shapes.size.into()
    }

    pub fn province_at(&self, point: Pos2) -> Option<ProvinceId> {
        let mut under = self.patches.iter().rev().filter(|patch| patch.contains(point));
        under.find(|patch| patch.ground != Ground::Scenery)?.province
    }

    /// The side of a square as large as a province's largest patch.
    pub fn breadth(&self, id: ProvinceId) -> f32 {
        let patches = self.patches.iter().filter(|patch| patch.province == Some(id));
        patches.map(Patch::area).fold(0.0, f32::max).sqrt()
    }

    /// Where a unit stands.
    pub fn anchor(&self, place: impl Into<Place>) -> Option<Pos2> {
        let place = place.into();
        let shape = self.shapes.provinces.get(&place.province)?;
        Some(place.coast.and_then(|coast| shape.coasts.get(&coast)).unwrap_or(&shape.unit).into())
    }
}

impl Outline {
    fn new(points: Vec<Pos2>) -> Self {
        let flat: Vec<f64> = points.iter().flat_map(|it| [it.x, it.y]).map(f64::from).collect();
        let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
        Self { points, triangles: corners.into_iter().map(|corner| corner as u32).collect() }
    }
}

impl Patch {
    fn new(ring: &Ring, ground: Ground, province: Option<ProvinceId>) -> Self {
        let fine = Outline::new(ring.iter().map(Pos2::from).collect());
        let bounds = Rect::from_points(&fine.points);
        Self { ground, province, fine, far: Default::default(), bounds }
    }

    /// Neighbours' simpler outlines do not quite meet, but the border line covers the crack.
    pub fn outline_at(&self, zoom: f32) -> &Outline {
        let level = FAR_ZOOMS.iter().zip(&self.far).find(|(limit, _)| zoom <= **limit);
        let Some((limit, outline)) = level else { return &self.fine };
        outline.get_or_init(|| {
            let (points, weights) = (&self.fine.points, simplify::weights(&self.fine.points));
            Outline::new(simplify::within(points, &weights, 0.4 / limit).collect())
        })
    }

    fn edges(&self) -> impl Iterator<Item = [Pos2; 2]> {
        let next = self.fine.points.iter().cycle().skip(1);
        self.fine.points.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// The x of each place where the outline crosses a level line, after `turn`.
    fn crossings(&self, y: f32, turn: impl Fn(Pos2) -> Pos2) -> Vec<f32> {
        let edges =
            self.edges().map(|edge| edge.map(&turn)).filter(|[a, b]| (a.y > y) != (b.y > y));
        let crossing = edges.map(|[a, b]| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
        let mut crossings: Vec<f32> = crossing.collect();
        crossings.sort_by(f32::total_cmp);
        crossings
    }

    fn area(&self) -> f32 {
        self.edges().map(|[a, b]| (b.x - a.x) * (a.y + b.y) / 2.0).sum::<f32>().abs()
    }

    fn contains(&self, point: Pos2) -> bool {
        self.width_at(point) > 0.0
    }

    /// The length of the level chord through a point, or zero if the point is outside.
    fn width_at(&self, point: Pos2) -> f32 {
        if !self.bounds.contains(point) {
            return 0.0;
        }
        let crossings = self.crossings(point.y, |same| same);
        let chord = crossings.chunks_exact(2).find(|ends| (ends[0]..=ends[1]).contains(&point.x));
        chord.map_or(0.0, |ends| ends[1] - ends[0])
    }

    /// Diagonal lines across it. `slant` is 1 or -1.
    pub fn hatching(&self, spacing: f32, slant: f32) -> Vec<[Pos2; 2]> {
        let turn = |point: Pos2| pos2(point.x, point.y + slant * point.x);
        let reach =
            Rect::from_points(&self.fine.points.iter().copied().map(turn).collect::<Vec<_>>());
        let mut lines = Vec::new();
        for row in (reach.top() / spacing).ceil() as i32..=(reach.bottom() / spacing) as i32 {
            let y = row as f32 * spacing;
            let crossings = self.crossings(y, turn);
            let chords = crossings.chunks_exact(2);
            lines.extend(chords.map(|ends| [ends[0], ends[1]].map(|x| pos2(x, y - slant * x))));
        }
        lines
    }
}

/// Neighbours share their vertices, so an edge that two patches have is the border between them.
fn borders(patches: &[Patch], size: Vec2) -> Vec<Border> {
    let key = |edge: [Pos2; 2]| {
        let [a, b] = edge.map(|end| [end.x.to_bits(), end.y.to_bits()]);
        [a.min(b), a.max(b)]
    };
    let mut sharers: HashMap<_, [usize; 2]> = HashMap::new();
    for (index, patch) in patches.iter().enumerate() {
        for edge in patch.edges() {
            sharers.entry(key(edge)).or_insert([index; 2])[1] = index;
        }
    }
    let on_rim = |[a, b]: [Pos2; 2]| {
        (0..2).any(|axis| a[axis].max(b[axis]) < 0.3 || a[axis].min(b[axis]) > size[axis] - 0.3)
    };
    let mut borders = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        // The patch that is painted later draws the edge.
        let across = |edge: [Pos2; 2]| {
            let [first, last] = sharers[&key(edge)];
            (last == index && !on_rim(edge)).then_some(first)
        };
        let edges: Vec<_> = patch.edges().map(|edge| (across(edge), edge)).collect();
        for run in edges.chunk_by(|a, b| a.0 == b.0) {
            let Some(other) = run[0].0 else { continue };
            let facing = (other != index).then(|| &patches[other]);
            let ends = run.iter().map(|(_, edge)| edge[1]);
            let points: Vec<Pos2> = std::iter::once(run[0].1[0]).chain(ends).collect();
            let at_sea = patch.ground == Ground::Sea;
            let inland = patch.ground.is_dry() && facing.is_some_and(|it| it.ground.is_dry());
            borders.push(Border {
                bounds: Rect::from_points(&points),
                weights: simplify::weights(&points),
                points,
                shore: !at_sea && !inland,
                at_sea,
                sides: [patch.province, facing.and_then(|it| it.province)],
            });
        }
    }
    borders
}
