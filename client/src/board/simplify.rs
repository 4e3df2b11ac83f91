//! Lines with fewer points, for a map that is seen from far away.

use egui::Pos2;

/// For each point, the greatest tolerance at which Douglas and Peucker's method keeps it.
pub(super) fn weights(points: &[Pos2]) -> Vec<f32> {
    let mut weights = vec![f32::INFINITY; points.len()];
    let mut spans = vec![(0, points.len().saturating_sub(1), f32::INFINITY)];
    while let Some((first, last, limit)) = spans.pop() {
        let strays =
            (first + 1..last).map(|it| (it, stray(points[it], points[first], points[last])));
        if let Some((farthest, distance)) = strays.max_by(|a, b| a.1.total_cmp(&b.1)) {
            let weight = distance.min(limit);
            weights[farthest] = weight;
            spans.extend([(first, farthest, weight), (farthest, last, weight)]);
        }
    }
    weights
}

/// The points of a line that strays from the whole one by no more than `tolerance`.
pub(super) fn within(
    points: &[Pos2],
    weights: &[f32],
    tolerance: f32,
) -> impl Iterator<Item = Pos2> {
    points
        .iter()
        .zip(weights)
        .filter(move |(_, weight)| **weight > tolerance)
        .map(|(point, _)| *point)
}

fn stray(point: Pos2, from: Pos2, to: Pos2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_sq(to).max(f32::EPSILON);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
