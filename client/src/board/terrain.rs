//! How the ground looks: fills, hatches and borders.

use std::collections::BTreeSet;

use brink_maps::{ProvinceId, Terrain};
use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke};

use super::camera::Camera;
use super::canvas::Canvas;
use super::geometry::{Border, Ground, Outline, Patch};
use super::{Focus, simplify};
use crate::model::Look;

/// The distance between a hatch's lines, and their width, in points.
pub(super) const HATCH_SPACING: f32 = 10.0;
pub(super) const HATCH_WIDTH: f32 = 1.2;
pub(super) const SLANTS: [f32; 2] = [1.0, -1.0];
/// How many points a line may stray from its border: a thin one, and the band of shallows.
pub(super) const GRAINS: [f32; 2] = [0.45, 1.5];

/// One step in painting the ground over the sea's colour. None depends on the camera.
/// The numbers index the geometry's lists, [`SLANTS`] and [`GRAINS`].
#[derive(Clone, Copy)]
pub(super) enum Coat {
    Fill {
        patch: usize,
        colour: Color32,
    },
    Hatch {
        patch: usize,
        slant: usize,
        colour: Color32,
    },
    Border {
        border: usize,
        grain: usize,
        line: Line,
    },
    /// A land bridge or a canal.
    Crossing {
        ends: [Pos2; 2],
        line: Line,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    stroke: Stroke,
    /// Whether it is heavier from close up.
    swells: bool,
}

impl Line {
    fn new(width: f32, colour: Color32) -> Self {
        Self { stroke: Stroke::new(width, colour), swells: true }
    }

    pub fn at(self, zoom: f32) -> Stroke {
        let weight = if self.swells { zoom.sqrt().clamp(0.6, 1.4) } else { 1.0 };
        Stroke::new(self.stroke.width * weight, self.stroke.color)
    }
}

/// How one patch is painted.
struct Paint {
    fill: Color32,
    /// One for each slant.
    hatches: [Option<Color32>; 2],
}

/// The ground as outlines, for a vector picture. egui itself would fill them wrongly.
pub(super) fn outlines(canvas: &Canvas) -> Vec<Shape> {
    let Canvas { geometry, camera, colours, .. } = canvas;
    let mut shapes = vec![Shape::rect_filled(camera.covered(), 0.0, colours.sea)];
    for coat in coats(canvas, &Focus::default()) {
        match coat {
            Coat::Fill { patch, colour } => {
                let patch = &geometry.patches[patch];
                shapes.extend(camera.laps(patch.bounds).map(|lap| {
                    let points = patch.fine.points.iter().map(|&it| camera.project_on(it, lap));
                    Shape::convex_polygon(points.collect(), colour, Stroke::new(0.5, colour))
                }));
            }
            Coat::Hatch { patch, slant, colour } => {
                let patch = &geometry.patches[patch];
                for ends in patch.hatching(HATCH_SPACING / camera.zoom, SLANTS[slant]) {
                    shapes.extend(camera.laps(patch.bounds).map(|lap| {
                        let ends = ends.map(|end| camera.project_on(end, lap));
                        Shape::line_segment(ends, (HATCH_WIDTH, colour))
                    }));
                }
            }
            Coat::Border { border, grain, line } => {
                let stroke = line.at(camera.zoom);
                shapes.extend(trace(camera, &geometry.borders[border], GRAINS[grain], stroke));
            }
            Coat::Crossing { ends, line } => {
                let stroke = line.at(camera.zoom);
                shapes.extend(crossing(camera, ends).map(|it| Shape::line_segment(it, stroke)));
            }
        }
    }
    shapes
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

/// The whole ground, in the order of painting.
pub(super) fn coats(canvas: &Canvas, focus: &Focus) -> Vec<Coat> {
    let Canvas { geometry, colours, .. } = canvas;
    let paints = paints(canvas, focus);
    let fill_all = |coats: &mut Vec<Coat>, sea: bool| {
        for (patch, paint) in paints.iter().enumerate() {
            if (geometry.patches[patch].ground == Ground::Sea) == sea {
                coats.push(Coat::Fill { patch, colour: paint.fill });
                let hatch =
                    |slant| Some(Coat::Hatch { patch, slant, colour: paint.hatches[slant]? });
                coats.extend((0..SLANTS.len()).filter_map(hatch));
            }
        }
    };
    let borders = |wanted: fn(&Border) -> bool| {
        geometry.borders.iter().enumerate().filter(move |(_, border)| wanted(border))
    };

    let mut coats = Vec::new();
    fill_all(&mut coats, true);
    let line = Line::new(7.0, colours.shallows);
    coats.extend(borders(|it| it.shore).map(|(border, _)| Coat::Border { border, grain: 1, line }));
    let line = Line { swells: false, ..Line::new(1.0, colours.sea_border) };
    coats.extend(borders(|it| it.at_sea).map(|(border, _)| Coat::Border {
        border,
        grain: 0,
        line,
    }));
    fill_all(&mut coats, false);
    let owner = |side: Option<ProvinceId>| canvas.scene.looks.get(&side?)?.owner;
    for (border, Border { shore, sides, .. }) in borders(|it| !it.at_sea) {
        let frontier = !shore && owner(sides[0]) != owner(sides[1]);
        let islet = sides[0].is_some_and(|id| geometry.map[id].terrain == Terrain::Island);
        let line = match (shore, frontier) {
            (true, _) if islet => Line::new(1.2, colours.neutral),
            (true, _) => Line::new(1.2, colours.border),
            (_, true) => Line::new(2.1, colours.border),
            _ => Line::new(1.2, colours.border.gamma_multiply(0.75)),
        };
        coats.push(Coat::Border { border, grain: 0, line });
    }
    let kinds =
        [(&geometry.shapes.bridges, colours.label), (&geometry.shapes.canals, colours.sea_label)];
    for (crossings, colour) in kinds {
        for ends in crossings.iter().map(|ends| ends.map(Pos2::from)) {
            let lines = [Line::new(4.5, colours.border), Line::new(2.2, colour)];
            coats.extend(lines.map(|line| Coat::Crossing { ends, line }));
        }
    }
    coats
}

/// The ends of each copy of a crossing, on the screen.
pub(super) fn crossing(camera: &Camera, ends: [Pos2; 2]) -> impl Iterator<Item = [Pos2; 2]> {
    camera.laps(Rect::from_points(&ends)).map(move |lap| {
        let [from, to] = ends.map(|end| camera.project_on(end, lap));
        [from, camera.beside(to, from)]
    })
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
    borders.flat_map(|border| trace(&canvas.camera, border, GRAINS[0], stroke)).collect()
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
