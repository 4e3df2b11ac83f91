//! Which province a mouse or a finger means.

use brink_maps::ProvinceId;
use egui::Pos2;

use super::Focus;
use super::canvas::Canvas;
use super::pieces::Placed;

/// The least width of anything that a finger must hit, in points.
const TARGET: f32 = 44.0;

pub(super) fn token_under(placed: &[Placed], position: Pos2) -> Option<ProvinceId> {
    let distance = |placed: &&Placed| placed.centre.distance(position);
    let touched = placed.iter().filter(|placed| distance(placed) <= placed.radius + 1.0);
    touched.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|it| it.token.place.province)
}

fn ground_under(canvas: &Canvas, position: Pos2) -> Option<ProvinceId> {
    canvas.geometry.province_at(canvas.camera.unproject(position))
}

/// A token counts as its province even where it overhangs another.
pub(super) fn by_mouse(canvas: &Canvas, placed: &[Placed], position: Pos2) -> Option<ProvinceId> {
    token_under(placed, position).or_else(|| ground_under(canvas, position))
}

/// A finger that misses every token also reaches the tokens and the small provinces near it.
/// What can be clicked next comes first, and then the nearest.
pub(super) fn by_finger(
    canvas: &Canvas,
    placed: &[Placed],
    focus: &Focus,
    position: Pos2,
) -> Option<ProvinceId> {
    if let Some(hit) = token_under(placed, position) {
        return Some(hit);
    }
    let (geometry, reach) = (canvas.geometry, TARGET / 2.0);
    let small = |id: ProvinceId| geometry.breadth(id) * canvas.camera.zoom < TARGET;
    let distance = |id: ProvinceId| canvas.spot(id).map_or(f32::MAX, |it| it.distance(position));
    let tokens = placed.iter().map(|it| (it.token.place.province, it.centre.distance(position)));
    let provinces = geometry.map.provinces().iter().map(|it| (it.id, distance(it.id)));
    let near = |(_, distance): &(ProvinceId, f32)| *distance <= reach;
    let nearby = tokens.filter(near).chain(provinces.filter(near).filter(|(id, _)| small(*id)));
    // A small province keeps all of its own ground, and a large one gives up its edges.
    let ground = ground_under(canvas, position)
        .map(|id| (id, if small(id) { 0.0 } else { distance(id).min(reach) }));

    let next = if focus.targets.is_empty() { &focus.starts } else { &focus.targets };
    let rank = |(id, distance): &(ProvinceId, f32)| (!next.contains(id), distance.to_bits());
    nearby.chain(ground).min_by_key(rank).map(|(id, _)| id)
}
