//! All that stands on the ground, drawn for one camera in steps that can be spread over frames,
//! and carried along with the camera afterwards.

use std::collections::VecDeque;

use brink_maps::{Province, ProvinceId};
use egui::emath::TSTransform;
use egui::{Color32, Pos2, Shape};

use super::camera::Camera;
use super::canvas::Canvas;
use super::labels::{self, Obstacles};
use super::pieces::{self, Placed};
use super::{Focus, marks};
use crate::model::{Ink, Stance};

/// How something moves with the camera. The points are the map's.
#[derive(Clone, Copy)]
enum Pin {
    /// It stretches with the map.
    Ground,
    /// It grows about a point, as fast as units do.
    Unit(Pos2),
    /// It keeps its size.
    Name(Pos2),
}

impl Pin {
    fn shift(self, from: &Camera, to: &Camera, growth: f32) -> TSTransform {
        let (point, scaling) = match self {
            Self::Ground => return from.onto(to),
            Self::Unit(point) => (point, growth),
            Self::Name(point) => (point, 1.0),
        };
        TSTransform::new(to.project(point) - from.project(point) * scaling, scaling)
    }
}

#[derive(Default)]
pub(super) struct Layer(Vec<(Pin, Shape)>);

impl Layer {
    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.0.iter().map(|(_, shape)| shape.clone())
    }

    fn add(&mut self, pin: Pin, shapes: Vec<Shape>) {
        self.0.extend(shapes.into_iter().map(|shape| (pin, shape)));
    }
}

/// In the order of painting.
pub(super) struct Layers {
    /// The camera that they now lie right for.
    camera: Camera,
    /// Centres, arrows and names.
    pub below: Layer,
    pub tokens: Layer,
    pub above: Layer,
}

impl Layers {
    /// In place, since a copy of every triangle would cost more than the move.
    pub fn slide(&mut self, to: Camera) {
        let from = std::mem::replace(&mut self.camera, to);
        if from == to {
            return;
        }
        let growth = to.unit_radius() / from.unit_radius();
        let layers = [&mut self.below, &mut self.tokens, &mut self.above];
        for (pin, shape) in layers.into_iter().flat_map(|layer| &mut layer.0) {
            let by = pin.shift(&from, &to, growth);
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
}

/// Marks and tokens go by their indices.
enum Step {
    Centre(ProvinceId),
    Token(usize),
    Mark(usize),
    Name(&'static Province),
    Powers,
}

/// Layers that are being drawn.
pub(super) struct Sketch {
    steps: VecDeque<Step>,
    obstacles: Obstacles,
    layers: Layers,
    /// These are drawn early, for names to avoid, but lie over what is drawn later.
    tags: Layer,
    over: Layer,
}

impl Sketch {
    pub fn new(canvas: &Canvas) -> Self {
        let Canvas { geometry, camera, scene, .. } = *canvas;
        let mut steps: VecDeque<_> =
            geometry.map.provinces().iter().map(|province| Step::Centre(province.id)).collect();
        steps.extend((0..pieces::place(canvas).len()).map(Step::Token));
        let marks = marks::in_order(&scene.marks, |ink| ink != Ink::Preview);
        steps.extend(marks.into_iter().map(Step::Mark));
        if labels::is_overview(&camera) {
            steps.push_back(Step::Powers);
        } else {
            steps.extend(labels::in_order(geometry.map).into_iter().map(Step::Name));
        }
        let (below, tokens, above, tags, over, obstacles) = Default::default();
        Self { steps, obstacles, layers: Layers { camera, below, tokens, above }, tags, over }
    }

    pub fn camera(&self) -> Camera {
        self.layers.camera
    }

    /// Takes one step, and more while `more` holds, and says whether that was all. The canvas has
    /// the scene that the sketch began with. Each thing's shapes go through `bake`.
    pub fn advance(
        &mut self,
        canvas: &Canvas,
        focus: &Focus,
        mut bake: impl FnMut(Vec<Shape>) -> Vec<Shape>,
        more: impl Fn() -> bool,
    ) -> bool {
        let canvas = &Canvas { camera: self.camera(), ..*canvas };
        let Self { steps, obstacles, layers, tags, over } = self;
        let placed = pieces::place(canvas);
        let unit = |place| canvas.geometry.anchor(place).map_or(Pin::Ground, Pin::Unit);
        let name = |label: &labels::Label| Pin::Name(canvas.camera.unproject(label.middle));
        while let Some(step) = steps.pop_front() {
            match step {
                Step::Centre(id) => {
                    let mut shapes = Vec::new();
                    pieces::centre(canvas, id, &mut shapes, &mut obstacles.taken);
                    if let Some(room) = obstacles.taken.last() {
                        let pin = Pin::Unit(canvas.camera.unproject(room.center()));
                        layers.below.add(pin, bake(shapes));
                    }
                }
                Step::Token(index) => {
                    let (one, pin) = (placed[index], unit(placed[index].token.place));
                    layers.tokens.add(pin, bake(haloed(canvas, focus, &placed, one)));
                    obstacles.taken.push(one.rect());
                    if let Some((tag, room)) = pieces::tag(canvas, one) {
                        tags.add(pin, bake(vec![tag]));
                        obstacles.taken.push(room);
                    }
                }
                Step::Mark(index) => {
                    let mut drawn = marks::Layers::default();
                    marks::draw(canvas, &canvas.scene.marks[index], &mut drawn);
                    layers.below.add(Pin::Ground, bake(drawn.under));
                    over.add(Pin::Ground, bake(drawn.over));
                    obstacles.trails.extend(drawn.trails);
                }
                Step::Name(province) => {
                    if let Some(label) = labels::fit(canvas, province, obstacles) {
                        layers.below.add(name(&label), bake(label.shapes(canvas)));
                    }
                }
                // The powers' names find no room between the tokens, so they go over them.
                Step::Powers => {
                    for label in labels::overview(canvas) {
                        layers.above.add(name(&label), bake(label.shapes(canvas)));
                    }
                }
            }
            if !more() {
                break;
            }
        }
        steps.is_empty()
    }

    pub fn finish(mut self) -> Layers {
        self.layers.tokens.0.extend(self.tags.0);
        self.layers.above.0.extend(self.over.0);
        self.layers
    }
}

/// A token, in a ring if it needs an order or is being given one.
fn haloed(canvas: &Canvas, focus: &Focus, placed: &[Placed], one: Placed) -> Vec<Shape> {
    let province = one.token.place.province;
    let chosen = focus.chosen.contains(&province);
    let ordered = || {
        let here = placed.iter().filter(|it| it.token.place.province == province);
        let mut stances = here.map(|it| it.token.stance);
        stances.find(|&it| it == Stance::Dislodged).unwrap_or(Stance::Standing)
    };
    let mut shapes = Vec::new();
    if (chosen || focus.waiting.contains(&province)) && one.token.stance == ordered() {
        let colour = if chosen { Color32::WHITE } else { canvas.colours.target };
        shapes = pieces::halo(one, colour, !chosen);
    }
    shapes.extend(pieces::token(canvas, one));
    shapes
}
