//! The map as last drawn, in layers of ready triangles. A layer is made again only when what it
//! shows has changed, and a moving camera slides the old one about.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::epaint::{TessellationOptions, Tessellator};
use egui::{Color32, FontId, Galley, Mesh, Shape, Ui};

use super::camera::Camera;
use super::canvas::Canvas;
use super::labels::{self, Labels, Obstacles};
use super::pieces::{self, Placed};
use super::{Focus, marks, terrain};
use crate::model::{Ink, Scene, Stance};
use crate::ui::theme::MapPalette;

/// How far beyond the window a picture reaches that is made while the camera moves.
const MARGIN: f32 = 280.0;
/// How much a picture may be enlarged or shrunk before it is made again.
const STRETCH: f32 = 1.3;
/// Seconds after which the camera counts as still, and the picture is made sharp.
const REST: f64 = 0.12;

/// All that stands on the ground, in the order of painting.
#[derive(Default)]
pub(super) struct Layers {
    /// Centres, arrows and names.
    pub below: Vec<Shape>,
    pub tokens: Vec<Shape>,
    pub above: Vec<Shape>,
}

impl Layers {
    pub fn of(canvas: &Canvas, focus: &Focus, labels: &mut Labels) -> Self {
        let placed = pieces::place(canvas);
        let (tags, tag_rects): (Vec<_>, Vec<_>) =
            placed.iter().filter_map(|&placed| pieces::tag(canvas, placed)).unzip();
        let mut below = Vec::new();
        let mut taken = pieces::centres(canvas, &mut below);
        taken.extend(placed.iter().map(Placed::rect).chain(tag_rects));
        let marks = marks::draw(canvas, |ink| ink != Ink::Preview);
        let names = labels.shapes(canvas, Obstacles { taken, trails: marks.trails });
        let mut above = Vec::new();
        below.extend(marks.under);
        // The powers' names find no room between the tokens, so they go over them.
        if labels::is_overview(&canvas.camera) { &mut above } else { &mut below }.extend(names);
        above.extend(marks.over);

        let mut tokens = Vec::new();
        for &one in &placed {
            let province = one.token.place.province;
            let chosen = focus.chosen.contains(&province);
            let ordered = || {
                let here = placed.iter().filter(|it| it.token.place.province == province);
                let mut stances = here.map(|it| it.token.stance);
                stances.find(|&it| it == Stance::Dislodged).unwrap_or(Stance::Standing)
            };
            if (chosen || focus.waiting.contains(&province)) && one.token.stance == ordered() {
                let colour = if chosen { Color32::WHITE } else { canvas.colours.target };
                tokens.extend(pieces::halo(one, colour, !chosen));
            }
            tokens.extend(pieces::token(canvas, one));
        }
        tokens.extend(tags);
        Self { below, tokens, above }
    }
}

/// What a picture was made from.
struct Subject {
    camera: Camera,
    scene: Scene,
    focus: Focus,
    highlight: Option<brink_maps::PowerId>,
    colours: &'static MapPalette,
    /// egui gives this text out again until its fonts change, when all other text goes stale too.
    witness: Arc<Galley>,
}

#[derive(Default)]
pub(super) struct Picture {
    subject: Option<Subject>,
    /// The camera of the last pass, and when it last moved.
    moved: Option<(Camera, f64)>,
    labels: Labels,
    pub ground: Vec<Shape>,
    pub layers: Layers,
    /// How far the ground, and the other layers, have been slid since they were drawn.
    slid: [TSTransform; 2],
}

impl Picture {
    pub fn follow(&mut self, ui: &Ui, canvas: &Canvas, focus: &Focus) {
        let camera = self.camera_to_draw_with(ui, canvas.camera);
        self.draw(ui, &Canvas { camera, ..*canvas }, focus);
        let shift = camera.onto(&canvas.camera);
        let [ground, others] = std::mem::replace(&mut self.slid, [shift; 2]);
        slide(&mut self.ground, ground, shift);
        let Layers { below, tokens, above } = &mut self.layers;
        [below, tokens, above].into_iter().for_each(|layer| slide(layer, others, shift));
    }

    /// Makes again whatever is out of date.
    fn draw(&mut self, ui: &Ui, canvas: &Canvas, focus: &Focus) {
        let Canvas { camera, scene, colours, highlight, .. } = *canvas;
        let font = FontId::proportional(10.0);
        let witness = canvas.painter.layout_no_wrap("map".to_owned(), font, Color32::WHITE);
        let ground = self.subject.as_ref().filter(|old| {
            (old.camera, old.highlight) == (camera, highlight)
                && std::ptr::eq(old.colours, colours)
                && Arc::ptr_eq(&old.witness, &witness)
                && (&old.scene.looks, &old.scene.lit) == (&scene.looks, &scene.lit)
                && (&old.focus.chosen, &old.focus.targets) == (&focus.chosen, &focus.targets)
        });
        let lasting = |mark: &&(_, Ink)| mark.1 != Ink::Preview;
        let unchanged = ground.is_some_and(|old| {
            let marks = scene.marks.iter().filter(lasting);
            (&old.scene.tokens, &old.focus.waiting) == (&scene.tokens, &focus.waiting)
                && old.scene.marks.iter().filter(lasting).eq(marks)
        });
        if unchanged {
            return;
        }
        let scale = ui.pixels_per_point();
        if ground.is_none() {
            self.ground = bake(terrain::ground(canvas, focus), scale);
            self.slid[0] = TSTransform::IDENTITY;
        }
        let Layers { below, tokens, above } = Layers::of(canvas, focus, &mut self.labels);
        let [below, tokens, above] = [below, tokens, above].map(|layer| bake(layer, scale));
        self.layers = Layers { below, tokens, above };
        self.slid[1] = TSTransform::IDENTITY;
        let (scene, focus) = (scene.clone(), focus.clone());
        self.subject = Some(Subject { camera, scene, focus, highlight, colours, witness });
    }

    /// The real camera when it is still. Otherwise the old picture's, for as long as that serves.
    fn camera_to_draw_with(&mut self, ui: &Ui, camera: Camera) -> Camera {
        let time = ui.input(|input| input.time);
        let since = match self.moved {
            Some((last, since)) if last == camera => since,
            Some((last, _)) if last.window == camera.window => time,
            _ => f64::NEG_INFINITY,
        };
        self.moved = Some((camera, since));
        if time - since >= REST {
            return camera;
        }
        ui.request_repaint_after_secs(REST as f32);
        let serves = |old: &Camera| {
            let shift = old.onto(&camera);
            (1.0 / STRETCH..=STRETCH).contains(&shift.scaling)
                && (shift * old.window).expand(0.5).contains_rect(camera.window)
        };
        let old = self.subject.as_ref().map(|subject| subject.camera);
        old.filter(serves).unwrap_or(camera.widened(MARGIN))
    }
}

/// In place, since a copy of the world's triangles would double a frame's time.
fn slide(layer: &mut [Shape], from: TSTransform, to: TSTransform) {
    if from == to {
        return;
    }
    let by = to * from.inverse();
    for shape in layer {
        match shape {
            // Text keeps its size, since enlarged it would blur.
            Shape::Text(text) => {
                let half = text.galley.size() / 2.0;
                text.pos = by * (text.pos + half) - half;
            }
            other => other.transform(by),
        }
    }
}

/// Turns each run of shapes into one mesh. Text stays text, because its triangles depend on the
/// size of the font atlas, which can grow at any time.
fn bake(shapes: Vec<Shape>, pixels_per_point: f32) -> Vec<Shape> {
    let options = TessellationOptions::default();
    let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
    let (mut baked, mut mesh) = (Vec::new(), Mesh::default());
    let mut stack = vec![shapes.into_iter()];
    while let Some(run) = stack.last_mut() {
        match run.next() {
            None => drop(stack.pop()),
            Some(Shape::Vec(inner)) => stack.push(inner.into_iter()),
            Some(text @ Shape::Text(_)) => {
                if !mesh.is_empty() {
                    baked.push(Shape::mesh(std::mem::take(&mut mesh)));
                }
                baked.push(text);
            }
            Some(shape) => tessellator.tessellate_shape(shape, &mut mesh),
        }
    }
    baked.extend((!mesh.is_empty()).then(|| Shape::mesh(mesh)));
    baked
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn a_layer_slid_in_steps_ends_where_one_slide_would_put_it() {
        let shifts = [(0.0, 1.0), (40.0, 1.25), (-12.0, 0.5)];
        let shifts = shifts.map(|(by, scale)| TSTransform::new(vec2(by, 2.0 * by), scale));
        let mut layer = [Shape::circle_filled(pos2(100.0, 60.0), 8.0, Color32::RED)];
        shifts.windows(2).for_each(|step| slide(&mut layer, step[0], step[1]));
        let drawn = layer[0].visual_bounding_rect();
        assert!(drawn.center().distance(pos2(38.0, 6.0)) < 0.001, "{drawn:?}");
        assert!((drawn.width() - 8.0).abs() < 0.001, "{drawn:?}");
    }
}
