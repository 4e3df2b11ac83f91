//! Lines whose corners are worked out once, and which can then be drawn at any zoom and width.
//! egui's tessellator works them out every time, which is too slow for a world's borders.

use egui::emath::TSTransform;
use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, Mesh, Pos2, Stroke, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Joint {
    point: Pos2,
    /// From the point to the edge of a line that is two wide.
    across: Vec2,
}

pub(super) fn segment([from, to]: [Pos2; 2]) -> [Joint; 2] {
    let across = (to - from).normalized().rot90();
    [from, to].map(|point| Joint { point, across })
}

/// Corners are mitred, and bevelled where they are sharper than a right angle.
pub(super) fn joints(points: &[Pos2]) -> Vec<Joint> {
    let normal = |ends: &[Pos2]| (ends[1] - ends[0]).normalized().rot90();
    let mitre = |a: Vec2, b: Vec2| (a + b) / (1.0 + a.dot(b));
    let mut normals = points.windows(2).map(normal);
    let Some(mut before) = normals.clone().next() else { return Vec::new() };
    let mut joints = Vec::with_capacity(points.len());
    for &point in points {
        let after = normals.next().unwrap_or(before);
        if before.dot(after) >= 0.0 {
            joints.push(Joint { point, across: mitre(before, after) });
        } else {
            let middle = (before + after).normalized();
            joints.extend([before, after].map(|side| Joint { point, across: mitre(side, middle) }));
        }
        before = after;
    }
    joints
}

/// Adds a line whose edges fade over one `pixel`, as egui's do.
pub(super) fn draw(
    mesh: &mut Mesh,
    joints: &[Joint],
    onto: TSTransform,
    stroke: Stroke,
    pixel: f32,
) {
    let (clear, ink) = (Color32::TRANSPARENT, stroke.color);
    if stroke.width <= pixel {
        let faint = ink.gamma_multiply(stroke.width / pixel);
        return strip(mesh, joints, onto, [(pixel, clear), (0.0, faint), (-pixel, clear)]);
    }
    let (outer, inner) = ((stroke.width + pixel) / 2.0, (stroke.width - pixel) / 2.0);
    let first = mesh.vertices.len() as u32;
    strip(mesh, joints, onto, [(outer, clear), (inner, ink), (-inner, ink), (-outer, clear)]);
    // The ends fade too, and so meet the next border's without a crack.
    let last = (mesh.vertices.len() as u32).saturating_sub(4);
    for (joint, row, way) in [(joints.first(), first, pixel), (joints.last(), last, -pixel)] {
        let Some(joint) = joint else { continue };
        for edge in [row, row + 3] {
            mesh.vertices[edge as usize].pos += joint.across.rot90() * way;
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| row + corner));
    }
}

/// A row of vertices across each joint, each given as its distance and colour.
fn strip<const ROW: usize>(
    mesh: &mut Mesh,
    joints: &[Joint],
    onto: TSTransform,
    row: [(f32, Color32); ROW],
) {
    let (first, width) = (mesh.vertices.len() as u32, ROW as u32);
    mesh.vertices.extend(joints.iter().flat_map(|joint| {
        let middle = onto * joint.point;
        row.map(|(reach, color)| Vertex { pos: middle + joint.across * reach, uv: WHITE_UV, color })
    }));
    mesh.indices.reserve(joints.len() * (ROW - 1) * 6);
    for joint in 1..joints.len() as u32 {
        for lane in 0..width - 1 {
            let (near, far) = (first + (joint - 1) * width + lane, first + joint * width + lane);
            mesh.indices.extend_from_slice(&[near, near + 1, far, near + 1, far, far + 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::epaint::{TessellationOptions, Tessellator};
    use egui::{Shape, pos2, vec2};

    use super::*;

    #[test]
    fn a_line_has_the_vertices_that_egui_would_give_it_at_any_zoom() {
        let points = [(0.0, 0.0), (10.0, 2.0), (14.0, 9.0), (3.0, 7.0), (1.0, 20.0)];
        let points = points.map(|(x, y)| pos2(x, y));
        for (zoom, width) in [(0.5, 0.7), (1.0, 1.2), (3.0, 7.0)] {
            let onto = TSTransform::new(vec2(5.0, 8.0), zoom);
            let stroke = Stroke::new(width, Color32::RED);
            let (mut ours, mut theirs) = (Mesh::default(), Mesh::default());
            draw(&mut ours, &joints(&points), onto, stroke, 1.0);
            let line = Shape::line(points.map(|point| onto * point).to_vec(), stroke);
            Tessellator::new(1.0, TessellationOptions::default(), [1, 1], Vec::new())
                .tessellate_shape(line, &mut theirs);
            assert!(ours.is_valid());
            assert_eq!(ours.indices.len(), theirs.indices.len());
            assert_eq!(ours.vertices.len(), theirs.vertices.len());
            for (a, b) in ours.vertices.iter().zip(&theirs.vertices) {
                assert!(a.pos.distance(b.pos) < 0.01 && a.color == b.color, "{a:?} {b:?}");
            }
        }
    }
}
