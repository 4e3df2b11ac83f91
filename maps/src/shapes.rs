//! The outlines of a board. No rule reads them.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{Coast, Map, MapError, ProvinceId, validate};

/// `[x, y]`, with y growing downward.
pub type Point = [f32; 2];

/// A simple polygon with no holes. The first point is not repeated.
pub type Ring = Vec<Point>;

/// Paint water provinces, `scenery`, `islets`, the other provinces, then `lakes`. Hit-test in
/// reverse, because a sea's ring covers its islands.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Shapes {
    format: u32,
    pub size: [f32; 2],
    /// Whether the east edge joins the west. A province on the seam has a ring on each side.
    pub wraps: bool,
    pub provinces: BTreeMap<ProvinceId, ProvinceShape>,
    /// Land that is no province.
    pub scenery: Vec<Ring>,
    /// Water that is no province.
    pub lakes: Vec<Ring>,
    /// Lines to draw where armies cross water.
    #[serde(default)]
    pub bridges: Vec<[Point; 2]>,
    /// Lines to draw where fleets pass through land.
    #[serde(default)]
    pub canals: Vec<[Point; 2]>,
}

/// Anchors leave room for a unit of radius 13, a dot of radius 6 and a three-letter label 13 high.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProvinceShape {
    /// Largest first.
    pub rings: Vec<Ring>,
    /// The land inside an island territory, whose `rings` are its water.
    #[serde(default)]
    pub islets: Vec<Ring>,
    /// Whether an impassable province is water, and should be painted so.
    #[serde(default)]
    pub lake: bool,
    pub unit: Point,
    pub dislodged: Point,
    /// The middle of the text.
    pub label: Point,
    pub centre: Option<Point>,
    /// Where a fleet on each coast stands.
    #[serde(default)]
    pub coasts: BTreeMap<Coast, Point>,
}

impl Shapes {
    /// Reads a shapes file.
    pub fn from_json(text: &str) -> Result<Self, MapError> {
        let shapes: Self = validate::read(text)?;
        validate::format(shapes.format)?;
        validate::shapes(&shapes)?;
        Ok(shapes)
    }

    /// Checks that these are the outlines of that board: provinces touch exactly where they border
    /// (but for its exceptions), anchors lie inside their provinces, and the seam matches.
    pub fn check(&self, map: &Map) -> Result<(), MapError> {
        validate::shapes(self)?;
        validate::shapes_against(self, map)
    }
}

/// Whether a point is inside a ring, by the even-odd rule.
pub(crate) fn encloses(ring: &[Point], [x, y]: Point) -> bool {
    let Some(mut previous) = ring.last().copied() else { return false };
    let mut inside = false;
    for &[ax, ay] in ring {
        let [bx, by] = std::mem::replace(&mut previous, [ax, ay]);
        inside ^= (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax);
    }
    inside
}
