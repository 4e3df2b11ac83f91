//! The ground: fills, hatches and borders.

use std::collections::BTreeSet;

use brink_maps::{ProvinceId, Terrain};
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke};

use super::camera::Camera;
use super::canvas::Canvas;
use super::geometry::{Border, Ground, Outline, Patch};
use super::{Focus, simplify};
use crate::model::Look;

/// How one patch is painted.
struct Paint {
    fill: Color32,
    /// One for each slant.
    hatches: [Option<Color32>; 2],
}

/// The ground, for the screen.
pub(super) fn ground(canvas: &Canvas, focus: &Focus) -> Vec<Shape> {
    let zoom = canvas.camera.zoom;
    layers(canvas, &paints(canvas, focus), |patch, project, fill| {
        triangles(patch.outline_at(zoom), project, fill)
    })
}

/// The ground as outlines, for a vector picture. egui itself would fill them wrongly.
pub(super) fn outlines(canvas: &Canvas) -> Vec<Shape> {
    layers(canvas, &paints(canvas, &Focus::default()), |patch, project, fill| {
        let points = patch.fine.points.iter().copied().map(project).collect();
        Shape::convex_polygon(points, fill, Stroke::new(0.5, fill))
    })
}

fn triangles(outline: &Outline, project: &dyn Fn(Pos2) -> Pos2, fill: Color32) -> Shape {
    let mut mesh = Mesh { indices: outline.triangles.clone(), ..Mesh::default() };
    mesh.reserve_vertices(outline.points.len());
    outline.points.iter().for_each(|&point| mesh.colored_vertex(project(point), fill));
    Shape::mesh(mesh)
}

fn paints(canvas: &Canvas, focus: &Focus) -> Vec<Paint> {
    let plain = Look::default();
    let nowhere =
        Look { fogged: canvas.scene.looks.values().any(|it| it.fogged), ..Look::default() };
    let paint = |patch: &Patch| {
        let look =
            patch.province.map_or(&nowhere, |id| canvas.scene.looks.get(&id).unwrap_or(&plain));
        paint(canvas, patch, look, focus)
    };
    canvas.geometry.patches.iter().map(paint).collect()
}

fn paint(canvas: &Canvas, patch: &Patch, look: &Look, focus: &Focus) -> Paint {
    let colours = canvas.colours;
    let province = patch.province.and_then(|id| canvas.scene.map.province(id));
    let impassable = province.is_some_and(|it| it.terrain == Terrain::Impassable);
    let dry = patch.ground.is_dry();
    let mut fill = match patch.ground {
        Ground::Sea | Ground::Lake => colours.sea,
        Ground::Land if !impassable && !look.closed => colours.land,
        Ground::Land | Ground::Scenery => colours.scenery,
    };
    let owner = look.owner.filter(|_| !look.wasteland && !look.closed);
    if owner.is_some() {
        let centre = province.is_some_and(|it| it.centre);
        let share = match (dry, centre) {
            (true, true) => 1.0,
            (true, false) => 0.68,
            (false, _) => 0.3,
        };
        let colour = canvas.colour_of(owner);
        // A colour far from the land's own lightness is thinned, or labels could not be read on it.
        let glare = (colour.intensity() - colours.land.intensity()).abs().max(colours.glare);
        fill = fill.lerp_to_gamma(colour, colours.owned * share * colours.glare / glare);
    }
    let mut hatches = [look.hatch, None];
    if impassable || look.closed {
        hatches[0] = Some(colours.neutral.gamma_multiply(0.3));
    }
    if look.wasteland {
        fill = fill.lerp_to_gamma(colours.wasteland, if dry { 1.0 } else { 0.6 });
        hatches = [look.hatch.or(Some(colours.fire.gamma_multiply(0.13))); 2];
    } else if look.fallout {
        let strength = if dry { 1.0 } else { 0.45 };
        fill = fill.lerp_to_gamma(colours.fallout, 0.12 * strength);
        hatches[1] = Some(colours.fallout.gamma_multiply(0.36 * strength));
    }
    fill = fill.blend(look.tint.unwrap_or_default());
    if look.fogged || (dry && canvas.sidelined(owner)) {
        fill = fill.blend(colours.fog);
    }
    if let Some(id) = patch.province {
        let target = focus.targets.contains(&id);
        if canvas.scene.lit.contains(&id) || (target && focus.targets.len() <= CROWD) {
            fill = fill.blend(colours.lit);
        } else if !target && !focus.chosen.is_empty() && !focus.chosen.contains(&id) {
            // With many targets, it is the few others that must stand out.
            let strength = if focus.targets.len() > CROWD { 1.0 } else { 0.45 };
            fill = fill.blend(colours.fog.gamma_multiply(strength));
        }
    }
    Paint { fill, hatches }
}

/// With more targets than this, outlines would only be noise.
pub(super) const CROWD: usize = 24;

fn layers(
    canvas: &Canvas,
    paints: &[Paint],
    fill: impl Fn(&Patch, &dyn Fn(Pos2) -> Pos2, Color32) -> Shape,
) -> Vec<Shape> {
    let Canvas { geometry, camera, colours, .. } = canvas;
    let mut shapes = vec![Shape::rect_filled(camera.covered(), 0.0, colours.sea)];
    let fill_all = |shapes: &mut Vec<Shape>, sea: bool| {
        let patches = geometry.patches.iter().zip(paints);
        for (patch, paint) in patches.filter(|(patch, _)| (patch.ground == Ground::Sea) == sea) {
            for lap in camera.laps(patch.bounds) {
                let project = |point: Pos2| camera.project_on(point, lap);
                shapes.push(fill(patch, &project, paint.fill));
                for (hatch, slant) in paint.hatches.into_iter().zip([1.0, -1.0]) {
                    let Some(colour) = hatch else { continue };
                    let lines = patch.hatching(10.0 / camera.zoom, slant).into_iter();
                    shapes.extend(
                        lines.map(|it| Shape::line_segment(it.map(project), (1.2, colour))),
                    );
                }
            }
        }
    };
    let borders =
        |wanted: fn(&Border) -> bool| geometry.borders.iter().filter(move |it| wanted(it));
    let weight = camera.zoom.sqrt().clamp(0.6, 1.4);

    fill_all(&mut shapes, true);
    for shore in borders(|it| it.shore) {
        let stroke = Stroke::new(7.0 * weight, colours.shallows);
        shapes.extend(trace(camera, shore, 1.5, stroke));
    }
    for border in borders(|it| it.at_sea) {
        shapes.extend(trace(camera, border, 0.4, Stroke::new(1.0, colours.sea_border)));
    }
    fill_all(&mut shapes, false);
    let owner = |side: Option<ProvinceId>| canvas.scene.looks.get(&side?)?.owner;
    for border in borders(|it| !it.at_sea) {
        let frontier = !border.shore && owner(border.sides[0]) != owner(border.sides[1]);
        let islet = border.sides[0].is_some_and(|id| geometry.map[id].terrain == Terrain::Island);
        let stroke = match (border.shore, frontier) {
            (true, _) if islet => Stroke::new(1.2 * weight, colours.neutral),
            (true, _) => Stroke::new(1.2 * weight, colours.border),
            (_, true) => Stroke::new(2.1 * weight, colours.border),
            _ => Stroke::new(1.2 * weight, colours.border.gamma_multiply(0.75)),
        };
        shapes.extend(trace(camera, border, 0.45, stroke));
    }
    crossings(canvas, weight, &mut shapes);
    shapes
}

/// Land bridges and canals.
fn crossings(canvas: &Canvas, weight: f32, shapes: &mut Vec<Shape>) {
    let Canvas { geometry, camera, colours, .. } = canvas;
    let kinds =
        [(&geometry.shapes.bridges, colours.label), (&geometry.shapes.canals, colours.sea_label)];
    for (lines, colour) in kinds {
        for ends in lines.iter().map(|ends| ends.map(Pos2::from)) {
            for lap in camera.laps(Rect::from_points(&ends)) {
                let [from, to] = ends.map(|end| camera.project_on(end, lap));
                let ends = [from, camera.beside(to, from)];
                shapes.push(Shape::line_segment(ends, (4.5 * weight, colours.border)));
                shapes.push(Shape::line_segment(ends, (2.2 * weight, colour)));
            }
        }
    }
}

/// A border on the screen, true to within `grain` points.
fn trace(
    camera: &Camera,
    border: &Border,
    grain: f32,
    stroke: Stroke,
) -> impl Iterator<Item = Shape> {
    let visible = border.bounds.size().max_elem() * camera.zoom > grain;
    camera.laps(border.bounds).filter(move |_| visible).map(move |lap| {
        let points = simplify::within(&border.points, &border.weights, grain / camera.zoom);
        Shape::line(points.map(|point| camera.project_on(point, lap)).collect(), stroke)
    })
}

/// A line round each of some provinces.
pub(super) fn outline(canvas: &Canvas, ids: &BTreeSet<ProvinceId>, stroke: Stroke) -> Vec<Shape> {
    let touches = |border: &&Border| border.sides.iter().flatten().any(|side| ids.contains(side));
    let borders = canvas.geometry.borders.iter().filter(touches);
    borders.flat_map(|border| trace(&canvas.camera, border, 0.45, stroke)).collect()
}

/// A see-through wash over the land of some provinces.
pub(super) fn wash(canvas: &Canvas, ids: &[ProvinceId], colour: Color32) -> Vec<Shape> {
    let wanted = |patch: &&Patch| {
        patch.ground == Ground::Land && patch.province.is_some_and(|id| ids.contains(&id))
    };
    let camera = canvas.camera;
    let copies = canvas.geometry.patches.iter().filter(wanted).flat_map(|patch| {
        camera.laps(patch.bounds).map(move |lap| {
            triangles(patch.outline_at(camera.zoom), &|point| camera.project_on(point, lap), colour)
        })
    });
    copies.collect()
}
