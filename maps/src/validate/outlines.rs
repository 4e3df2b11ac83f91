//! Outlines: sound in themselves, and true to the board that they draw.

use std::collections::{BTreeSet, HashMap};

use super::{Check, MapError, ensure};
use crate::shapes::encloses;
use crate::{Map, Point, Province, ProvinceId, ProvinceShape, Ring, Shapes, Terrain};

/// Two provinces, the lesser first.
type Pair = (ProvinceId, ProvinceId);

fn pair(a: ProvinceId, b: ProvinceId) -> Pair {
    (a.min(b), a.max(b))
}

fn edges(ring: &Ring) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// What needs no map to check, so that any `Shapes` is safe to draw.
pub(crate) fn shapes(shapes: &Shapes) -> Result<(), MapError> {
    if !shapes.size.iter().all(|side| side.is_finite() && *side > 0.0) {
        return Err(MapError::Board("has no width or no height".into()));
    }
    for (&id, shape) in &shapes.provinces {
        let drawn = || {
            ensure!(!shape.rings.is_empty(), "has no outline");
            rings(shapes, shape.rings.iter().chain(&shape.islets))
        };
        drawn().map_err(|fault| MapError::province(id, fault))?;
    }
    rings(shapes, shapes.scenery.iter().chain(&shapes.lakes)).map_err(MapError::Board)?;
    framed(shapes, shapes.bridges.iter().chain(&shapes.canals).flatten()).map_err(MapError::Board)
}

fn rings<'a>(shapes: &Shapes, rings: impl Iterator<Item = &'a Ring>) -> Check {
    for ring in rings {
        ensure!(ring.len() >= 3, "has a ring of fewer than three points");
        framed(shapes, ring.iter())?;
    }
    Ok(())
}

fn framed<'a>(shapes: &Shapes, points: impl Iterator<Item = &'a Point>) -> Check {
    let [width, height] = shapes.size;
    for [x, y] in points {
        ensure!(
            (0.0..=width).contains(x) && (0.0..=height).contains(y),
            "has the point {x}, {y} outside the frame"
        );
    }
    Ok(())
}

pub(crate) fn shapes_against(shapes: &Shapes, map: &Map) -> Result<(), MapError> {
    if let Some(&id) = shapes.provinces.keys().find(|&&id| map.province(id).is_none()) {
        return Err(MapError::province(id, "has an outline but is not on the map"));
    }
    for province in map.provinces() {
        let shape = shapes.provinces.get(&province.id).ok_or_else(|| "has no outline".to_owned());
        let checked = shape.and_then(|shape| anchors(shapes, map, province, shape));
        checked.map_err(|fault| MapError::province(province.id, fault))?;
    }
    if shapes.wraps {
        seam(shapes)?;
    }
    borders(shapes, map)
}

fn anchors(shapes: &Shapes, map: &Map, province: &Province, shape: &ProvinceShape) -> Check {
    ensure!(shape.centre.is_some() || !province.centre, "is a centre but has no centre anchor");
    ensure!(shape.centre.is_none() || province.centre, "has a centre anchor but is not a centre");
    ensure!(
        shape.coasts.keys().eq(province.coasts.keys()),
        "does not have one anchor for each named coast"
    );
    let island = province.terrain == Terrain::Island;
    ensure!(!island || !shape.islets.is_empty(), "is an island territory with no islet");
    ensure!(island || shape.islets.is_empty(), "has islets but is not an island territory");
    ensure!(!shape.lake || province.terrain == Terrain::Impassable, "is a lake but not impassable");
    let fixed = [("unit", shape.unit), ("dislodged", shape.dislodged), ("label", shape.label)];
    let coasts = shape.coasts.iter().map(|(coast, &at)| (coast.name(), at));
    for (name, at) in fixed.into_iter().chain(shape.centre.map(|at| ("centre", at))).chain(coasts) {
        // A sea's ring covers its islands, and any island that it surrounds is its neighbour.
        let mut shores =
            province.borders.iter().filter(|&&id| province.is_water() && !map[id].is_water());
        let ashore = shores.any(|id| shapes.provinces.get(id).is_some_and(|land| covers(land, at)));
        ensure!(covers(shape, at) && !ashore, "has its {name} anchor outside its outline");
    }
    Ok(())
}

fn covers(shape: &ProvinceShape, point: Point) -> bool {
    shape.rings.iter().any(|ring| encloses(ring, point))
}

/// Each province meets the east edge exactly where it meets the west.
fn seam(shapes: &Shapes) -> Result<(), MapError> {
    for (&id, shape) in &shapes.provinces {
        let [west, east] = [0.0, shapes.size[0]].map(|x| {
            // Where two edges on the seam join, their shared end cancels out.
            let mut ends = BTreeSet::new();
            let along = shape.rings.iter().flat_map(edges).filter(|[a, b]| a[0] == x && b[0] == x);
            for [_, y] in along.flatten() {
                if !ends.insert(y.to_bits()) {
                    ends.remove(&y.to_bits());
                }
            }
            ends
        });
        if west != east {
            return Err(MapError::province(id, "does not meet itself across the seam"));
        }
    }
    Ok(())
}

/// The provinces that share an edge, and each island with the sea that surrounds it.
fn touching(shapes: &Shapes, map: &Map) -> BTreeSet<Pair> {
    let key = |edge: [Point; 2]| {
        let [a, b] = edge.map(|point| point.map(f32::to_bits));
        (a.min(b), a.max(b))
    };
    let mut sides: HashMap<_, Option<ProvinceId>> = HashMap::new();
    let mut pairs = BTreeSet::new();
    for (&id, shape) in &shapes.provinces {
        for edge in shape.rings.iter().flat_map(edges) {
            let side = sides.entry(key(edge)).or_insert(Some(id));
            if let Some(other) = side.take_if(|other| *other != id) {
                pairs.insert(pair(id, other));
            }
        }
    }
    let seas = || shapes.provinces.iter().filter(|(id, _)| map[**id].is_water());
    for (&id, shape) in shapes.provinces.iter().filter(|(id, _)| !map[**id].is_water()) {
        for ring in &shape.rings {
            let Some([shore, _]) = edges(ring).find(|&edge| sides[&key(edge)].is_some()) else {
                continue;
            };
            let surrounds = |sea: &Ring| encloses(sea, shore) && !sea.contains(&shore);
            let around = seas().filter(|(_, sea)| sea.rings.iter().any(surrounds));
            pairs.extend(around.map(|(&sea, _)| pair(id, sea)));
        }
    }
    pairs
}

fn borders(shapes: &Shapes, map: &Map) -> Result<(), MapError> {
    let drawn = touching(shapes, map);
    let listed = |province: &'_ Province| {
        province.borders.iter().map(|&id| pair(province.id, id)).collect::<Vec<_>>()
    };
    let ruled: BTreeSet<Pair> = map.provinces().iter().flat_map(listed).collect();
    let differing: BTreeSet<Pair> = drawn.symmetric_difference(&ruled).copied().collect();
    let excused = map
        .exceptions()
        .iter()
        .map(|exception| pair(exception.between[0], exception.between[1]))
        .collect();
    let Some(&(a, b)) = differing.symmetric_difference(&excused).next() else { return Ok(()) };
    let fault = match (differing.contains(&(a, b)), drawn.contains(&(a, b))) {
        (false, _) => format!("needs no exception with {b}: outlines and borders agree"),
        (true, true) => format!("touches {b} on the drawing but does not border it"),
        (true, false) => format!("borders {b} but does not touch it on the drawing"),
    };
    Err(MapError::province(a, fault))
}
