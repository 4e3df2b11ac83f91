//! The map as last drawn, in ready triangles, and when to draw it again.
//!
//! While the camera moves, the layers that stand on the ground are carried along, and their
//! successors are drawn a slice in each frame. Anything else that changes is drawn at once.

use std::sync::Arc;
use std::time::Duration;

use egui::epaint::{CircleShape, TessellationOptions, Tessellator};
use egui::{Color32, FontId, Galley, Mesh, Shape, Ui, Vec2};
use web_time::Instant;

use super::Focus;
use super::camera::Camera;
use super::canvas::Canvas;
use super::ground::GroundMesh;
use super::layers::{Layers, Sketch};
use crate::model::{Ink, Scene};
use crate::ui::theme::MapPalette;

/// How far beyond the window layers reach that are drawn while the camera moves.
const MARGIN: f32 = 280.0;
/// Beyond this, the next layers are begun.
const FRESH: Wear = Wear { stretch: 1.1, spare: MARGIN / 2.0 };
/// Beyond this, as after a jump, they cannot be waited for. Any layers reach a little beyond
/// their window.
const USABLE: Wear = Wear { stretch: 1.7, spare: -120.0 };
/// A frame's microseconds for the next layers, which grow as the present ones wear out.
const SLICES: [(Wear, u64); 3] = [
    (Wear { stretch: 1.4, spare: 0.0 }, 400),
    (Wear { stretch: 1.55, spare: -60.0 }, 800),
    (USABLE, 3000),
];
/// Seconds after which the camera counts as still, and the layers are made sharp.
const REST: f64 = 0.12;

/// A limit on how far the camera has left the one that layers were drawn for.
struct Wear {
    /// How much nearer or farther it is.
    stretch: f32,
    /// How many points they still reach beyond the window.
    spare: f32,
}

impl Wear {
    fn allows(&self, drawn_for: Camera, camera: Camera) -> bool {
        let shift = drawn_for.onto(&camera);
        (1.0 / self.stretch..=self.stretch).contains(&shift.scaling)
            && (shift * drawn_for.window).contains_rect(camera.covered().expand(self.spare))
    }
}

/// What a picture is of.
struct Subject {
    /// Without its preview.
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
    ground: GroundMesh,
    /// With the camera that they were drawn for.
    layers: Option<(Layers, Camera)>,
    next: Option<Sketch>,
}

impl Picture {
    /// Brings the ground and the layers up to date, and gives them.
    pub fn follow(&mut self, ui: &Ui, canvas: &Canvas, focus: &Focus) -> (Shape, &Layers) {
        let (camera, moving) = (canvas.camera, self.is_moving(ui, canvas.camera));
        let subject = self.notice_changes(canvas, focus);
        self.ground.follow(canvas, moving);

        let wanted = if moving { camera.widened(MARGIN) } else { camera };
        let canvas = &Canvas { camera: wanted, scene: &subject.scene, ..*canvas };
        let options = TessellationOptions::default();
        let mut tessellator = Tessellator::new(ui.pixels_per_point(), options, [1, 1], Vec::new());
        let mut bake = |shapes| bake(shapes, &mut tessellator, ui.pixels_per_point());
        let serves = |old| if moving { USABLE.allows(old, camera) } else { old == camera };

        self.next.take_if(|sketch| !serves(sketch.camera()));
        let worn = |(_, old): &(_, Camera)| serves(*old) && !FRESH.allows(*old, camera);
        if moving && self.next.is_none() && self.layers.as_ref().is_some_and(worn) {
            self.next = Some(Sketch::new(canvas));
        }
        if let Some(mut sketch) = self.next.take() {
            let holds =
                |wear: &Wear| self.layers.as_ref().is_some_and(|it| wear.allows(it.1, camera));
            let slice = SLICES.iter().find(|it| holds(&it.0)).map_or(0, |it| it.1);
            let until = Instant::now() + Duration::from_micros(slice);
            let urgent = self.layers.as_ref().is_none_or(|(_, old)| !serves(*old));
            if sketch.advance(canvas, focus, &mut bake, || urgent || Instant::now() < until) {
                let drawn_for = sketch.camera();
                self.layers = Some((sketch.finish(), drawn_for));
            } else {
                self.next = Some(sketch);
                ui.request_repaint();
            }
        }
        self.layers.take_if(|(_, old)| !serves(*old));
        let (layers, _) = self.layers.get_or_insert_with(|| {
            let mut sketch = Sketch::new(canvas);
            sketch.advance(canvas, focus, &mut bake, || true);
            (sketch.finish(), wanted)
        });
        layers.slide(camera);
        self.subject = Some(subject);
        (self.ground.shape(), layers)
    }

    /// Drops what is out of date, and takes out the subject as it is now.
    fn notice_changes(&mut self, canvas: &Canvas, focus: &Focus) -> Subject {
        let Canvas { scene, colours, highlight, .. } = *canvas;
        let font = FontId::proportional(10.0);
        let witness = canvas.painter.layout_no_wrap("map".to_owned(), font, Color32::WHITE);
        let same_ground = self.subject.take().filter(|old| {
            old.highlight == highlight
                && std::ptr::eq(old.colours, colours)
                && Arc::ptr_eq(&old.witness, &witness)
                && (&old.scene.looks, &old.scene.lit) == (&scene.looks, &scene.lit)
                && (&old.focus.chosen, &old.focus.targets) == (&focus.chosen, &focus.targets)
        });
        if same_ground.is_none() {
            self.ground.recolour(canvas, focus);
        }
        let same = same_ground.filter(|old| {
            (&old.scene.tokens, &old.focus.waiting) == (&scene.tokens, &focus.waiting)
                && scene.marks.iter().filter(|(_, ink)| *ink != Ink::Preview).eq(&old.scene.marks)
        });
        same.unwrap_or_else(|| {
            (self.layers, self.next) = (None, None);
            let mut scene = scene.clone();
            scene.marks.retain(|(_, ink)| *ink != Ink::Preview);
            Subject { scene, focus: focus.clone(), highlight, colours, witness }
        })
    }

    fn is_moving(&mut self, ui: &Ui, camera: Camera) -> bool {
        let time = ui.input(|input| input.time);
        let since = match self.moved {
            Some((last, since)) if last == camera => since,
            Some((last, _)) if last.window == camera.window => time,
            _ => f64::NEG_INFINITY,
        };
        self.moved = Some((camera, since));
        let moving = time - since < REST;
        if moving {
            ui.request_repaint_after_secs(REST as f32);
        }
        moving
    }
}

/// Turns each run of shapes into one mesh. Text stays text, because its triangles depend on the
/// size of the font atlas, which can grow at any time.
fn bake(shapes: Vec<Shape>, tessellator: &mut Tessellator, pixels_per_point: f32) -> Vec<Shape> {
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
            Some(Shape::Circle(circle)) => {
                tessellator.tessellate_shape(polygon(circle, pixels_per_point), &mut mesh);
            }
            Some(shape) => tessellator.tessellate_shape(shape, &mut mesh),
        }
    }
    baked.extend((!mesh.is_empty()).then(|| Shape::mesh(mesh)));
    baked
}

/// A circle with just enough corners to be true to a fifth of a pixel. egui gives small ones twice
/// as many.
fn polygon(circle: CircleShape, pixels_per_point: f32) -> Shape {
    // egui draws a circle's stroke outside it, and a polygon's astride it.
    let radius = circle.radius + circle.stroke.width / 2.0;
    let corners = (5.0 * (radius * pixels_per_point).sqrt()).ceil().max(5.0);
    let angle = |corner: u16| f32::from(corner) * std::f32::consts::TAU / corners;
    let points = (0..corners as u16).map(|it| circle.center + Vec2::angled(angle(it)) * radius);
    Shape::convex_polygon(points.collect(), circle.fill, circle.stroke)
}
