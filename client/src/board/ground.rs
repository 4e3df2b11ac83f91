//! The ground as one mesh, true to the camera in every frame.
//!
//! All that is slow is kept: the colours until the scene changes, and each border's and hatch's
//! lines at each level of detail. A move of the camera only projects those that are in the window.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::epaint::{Vertex, WHITE_UV};
use egui::{Mesh, Shape, Stroke};

use super::camera::Camera;
use super::canvas::Canvas;
use super::ribbon::{self, Joint};
use super::terrain::{self, Coat, GRAINS, HATCH_SPACING, HATCH_WIDTH, SLANTS};
use super::{Focus, simplify};

/// Levels of detail for each doubling of the zoom.
const LEVELS: f32 = 3.0;
/// How much further a border may stray while the camera moves.
const BLUR: f32 = 2.5;

/// Each line is made when it first comes into the window.
struct Level {
    zoom: f32,
    /// By border, whether the camera is moving, and grain.
    borders: Vec<[[Option<Vec<Joint>>; 2]; 2]>,
    /// By patch and slant.
    hatches: Vec<[Option<Vec<[Joint; 2]>>; 2]>,
}

#[derive(Default)]
pub(super) struct GroundMesh {
    coats: Vec<Coat>,
    levels: BTreeMap<i32, Level>,
    mesh: Arc<Mesh>,
    /// With whether it was moving.
    seen_by: Option<(Camera, bool)>,
}

impl GroundMesh {
    pub fn shape(&self) -> Shape {
        Shape::Mesh(self.mesh.clone())
    }

    pub fn recolour(&mut self, canvas: &Canvas, focus: &Focus) {
        (self.coats, self.seen_by) = (terrain::coats(canvas, focus), None);
    }

    /// Borders are coarser while the camera is `moving`.
    pub fn follow(&mut self, canvas: &Canvas, moving: bool) {
        let Canvas { geometry, camera, colours, .. } = canvas;
        if self.seen_by.replace((*camera, moving)) == Some((*camera, moving)) {
            return;
        }
        let rung = (camera.zoom.log2() * LEVELS).round();
        let level = self.levels.entry(rung as i32).or_insert_with(|| Level {
            zoom: (rung / LEVELS).exp2(),
            borders: vec![Default::default(); geometry.borders.len()],
            hatches: vec![Default::default(); geometry.patches.len()],
        });
        let pixel = 1.0 / canvas.painter.pixels_per_point();
        let mesh = Arc::make_mut(&mut self.mesh);
        // Not `Mesh::clear`, which gives up the vertices' memory.
        mesh.vertices.clear();
        mesh.indices.clear();
        mesh.add_colored_rect(camera.covered().expand(1.0), colours.sea);
        for &coat in &self.coats {
            match coat {
                Coat::Fill { patch, colour: color } => {
                    let patch = &geometry.patches[patch];
                    for onto in camera.laps(patch.bounds).map(|lap| camera.projection(lap)) {
                        let (outline, first) = (patch.outline_at(camera.zoom), mesh.vertices.len());
                        let vertex =
                            |&point| Vertex { pos: onto.mul_pos(point), uv: WHITE_UV, color };
                        mesh.vertices.extend(outline.points.iter().map(vertex));
                        mesh.indices.extend(outline.triangles.iter().map(|it| it + first as u32));
                    }
                }
                Coat::Hatch { patch, slant, colour } => {
                    let (kept, patch) =
                        (&mut level.hatches[patch][slant], &geometry.patches[patch]);
                    for onto in camera.laps(patch.bounds).map(|lap| camera.projection(lap)) {
                        let lines = kept.get_or_insert_with(|| {
                            let lines = patch.hatching(HATCH_SPACING / level.zoom, SLANTS[slant]);
                            lines.into_iter().map(ribbon::segment).collect()
                        });
                        for line in lines {
                            ribbon::draw(mesh, line, onto, Stroke::new(HATCH_WIDTH, colour), pixel);
                        }
                    }
                }
                Coat::Border { border, grain, line } => {
                    let kept = &mut level.borders[border][usize::from(moving)][grain];
                    let blur = if moving { BLUR } else { 1.0 };
                    let (border, grain) =
                        (&geometry.borders[border], GRAINS[grain] * blur / level.zoom);
                    // A line that fades over its whole width takes a third fewer triangles.
                    let stroke = line.at(camera.zoom);
                    let fade =
                        if moving && stroke.width < 2.0 { stroke.width.max(pixel) } else { pixel };
                    if border.bounds.size().max_elem() <= grain {
                        continue;
                    }
                    for onto in camera.laps(border.bounds).map(|lap| camera.projection(lap)) {
                        let joints = kept.get_or_insert_with(|| {
                            let points = simplify::within(&border.points, &border.weights, grain);
                            ribbon::joints(&points.collect::<Vec<_>>())
                        });
                        ribbon::draw(mesh, joints, onto, stroke, fade);
                    }
                }
                Coat::Crossing { ends, line } => {
                    for joints in terrain::crossing(camera, ends).map(ribbon::segment) {
                        ribbon::draw(
                            mesh,
                            &joints,
                            TSTransform::IDENTITY,
                            line.at(camera.zoom),
                            pixel,
                        );
                    }
                }
            }
        }
    }
}
