//! Icons painted as shapes, so that they are sharp at any size and need no font.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use brink_maps::UnitKind;
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::model::Icon;

/// Draws in a square from -1 to 1.
struct Pen {
    centre: Pos2,
    radius: f32,
    shapes: Vec<Shape>,
}

impl Pen {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.centre + vec2(x, y) * self.radius
    }

    /// The corners must be convex and run clockwise.
    fn fill(&mut self, corners: &[[f32; 2]], colour: Color32) {
        let points = corners.iter().map(|&corner| self.at(corner)).collect();
        self.shapes.push(Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// A shape on the right, and its twin on the left.
    fn mirrored(&mut self, corners: &[[f32; 2]], colour: Color32) {
        self.fill(corners, colour);
        self.fill(&corners.iter().rev().map(|&[x, y]| [-x, y]).collect::<Vec<_>>(), colour);
    }

    fn line(&mut self, points: &[[f32; 2]], width: f32, colour: Color32) {
        let points = points.iter().map(|&point| self.at(point)).collect();
        self.shapes.push(Shape::line(points, Stroke::new(width * self.radius, colour)));
    }

    fn dot(&mut self, at: [f32; 2], radius: f32, colour: Color32) {
        self.shapes.push(Shape::circle_filled(self.at(at), radius * self.radius, colour));
    }
}

fn arc([x, y]: [f32; 2], radius: f32, from: f32, to: f32) -> Vec<[f32; 2]> {
    let angles = (0..=8u8).map(|step| from + (to - from) * f32::from(step) / 8.0);
    angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin()]).collect()
}

/// An icon in `ink` that fits a circle. `ground` is the colour behind it. A letter is left to
/// the caller, who has the fonts.
pub fn paint(icon: Icon, centre: Pos2, radius: f32, ink: Color32, ground: Color32) -> Vec<Shape> {
    let mut pen = Pen { centre, radius, shapes: Vec::new() };
    match icon {
        Icon::Unit(UnitKind::Army) => tank(&mut pen, ink, ground),
        Icon::Unit(UnitKind::Fleet) => anchor(&mut pen, ink, ground),
        Icon::Unit(UnitKind::Wing) => aircraft(&mut pen, ink),
        Icon::Unit(UnitKind::Missile) => missile(&mut pen, ink, ground),
        Icon::Unit(UnitKind::Nuke) | Icon::Radiation => trefoil(&mut pen, ink, ground),
        Icon::Skull => skull(&mut pen, ink, ground),
        Icon::Shield => {
            let right = [[0.0, -0.9], [0.72, -0.62], [0.68, 0.15], [0.42, 0.6], [0.0, 0.92]];
            let left = right[1..4].iter().rev().map(|&[x, y]| [-x, y]);
            pen.fill(&right.into_iter().chain(left).collect::<Vec<_>>(), ink);
        }
        Icon::Letter(_) => {}
    }
    pen.shapes
}

fn tank(pen: &mut Pen, ink: Color32, ground: Color32) {
    let mut tracks = arc([0.66, 0.36], 0.32, -FRAC_PI_2, FRAC_PI_2);
    tracks.extend(arc([-0.66, 0.36], 0.32, FRAC_PI_2, PI + FRAC_PI_2));
    pen.fill(&tracks, ink);
    pen.fill(&[[-0.48, -0.62], [0.14, -0.62], [0.38, -0.1], [-0.66, -0.1]], ink);
    pen.line(&[[0.1, -0.38], [1.0, -0.5]], 0.2, ink);
    for x in [-0.58, 0.0, 0.58] {
        pen.dot([x, 0.36], 0.14, ground);
    }
}

fn anchor(pen: &mut Pen, ink: Color32, ground: Color32) {
    pen.line(&[[0.0, -0.6], [0.0, 0.8]], 0.24, ink);
    pen.line(&[[-0.44, -0.26], [0.44, -0.26]], 0.2, ink);
    pen.line(&arc([0.0, 0.08], 0.72, 0.3, PI - 0.3), 0.24, ink);
    pen.mirrored(&[[0.84, 0.0], [0.92, 0.52], [0.44, 0.3]], ink);
    pen.dot([0.0, -0.72], 0.27, ink);
    pen.dot([0.0, -0.72], 0.1, ground);
}

fn aircraft(pen: &mut Pen, ink: Color32) {
    pen.fill(&[[0.0, -1.0], [0.17, -0.6], [0.13, 0.8], [-0.13, 0.8], [-0.17, -0.6]], ink);
    pen.mirrored(&[[0.0, -0.48], [0.95, 0.16], [0.95, 0.38], [0.0, 0.12]], ink);
    pen.mirrored(&[[0.0, 0.48], [0.42, 0.8], [0.42, 0.95], [0.0, 0.82]], ink);
}

fn missile(pen: &mut Pen, ink: Color32, ground: Color32) {
    let nose = [[-0.28, -0.35], [-0.19, -0.72], [0.0, -1.05], [0.19, -0.72], [0.28, -0.35]];
    pen.fill(&[nose.as_slice(), &[[0.26, 0.62], [-0.26, 0.62]]].concat(), ink);
    pen.mirrored(&[[0.2, 0.05], [0.62, 0.5], [0.62, 0.88], [0.2, 0.58]], ink);
    pen.line(&[[-0.3, -0.36], [0.3, -0.36]], 0.1, ground);
}

fn trefoil(pen: &mut Pen, ink: Color32, ground: Color32) {
    for turn in [0.0, 1.0, 2.0] {
        let middle = FRAC_PI_2 + turn * TAU / 3.0;
        let mut blade = arc([0.0, 0.0], 0.98, middle - PI / 6.0, middle + PI / 6.0);
        blade.push([0.0, 0.0]);
        pen.fill(&blade, ink);
    }
    pen.dot([0.0, 0.0], 0.32, ground);
    pen.dot([0.0, 0.0], 0.19, ink);
}

fn skull(pen: &mut Pen, ink: Color32, ground: Color32) {
    pen.dot([0.0, -0.16], 0.74, ink);
    pen.fill(&[[-0.42, 0.3], [0.42, 0.3], [0.38, 0.88], [-0.38, 0.88]], ink);
    for side in [-1.0, 1.0] {
        pen.dot([0.3 * side, -0.08], 0.21, ground);
        pen.line(&[[0.14 * side, 0.55], [0.14 * side, 0.9]], 0.09, ground);
    }
}

/// A star, or with many points a blast. `inner` is the dents' share of the radius.
pub fn star(centre: Pos2, radius: f32, points: u8, inner: f32, fill: Color32) -> Vec<Shape> {
    let step = PI / f32::from(points);
    let corner = |index: f32, reach: f32| centre + Vec2::angled(index * step - FRAC_PI_2) * reach;
    let dent = radius * inner;
    let spikes = (0..points).map(|spike| {
        let index = f32::from(spike) * 2.0;
        let kite = vec![
            centre,
            corner(index - 1.0, dent),
            corner(index, radius),
            corner(index + 1.0, dent),
        ];
        Shape::convex_polygon(kite, fill, Stroke::NONE)
    });
    spikes.chain([Shape::circle_filled(centre, dent, fill)]).collect()
}

/// One face of a die.
pub fn die(rect: Rect, pips: u8, fill: Color32, ink: Color32) -> Vec<Shape> {
    let mut pen = Pen { centre: rect.center(), radius: rect.width() / 2.0, shapes: Vec::new() };
    pen.shapes.push(Shape::rect_filled(rect, rect.width() * 0.2, fill));
    if pips % 2 == 1 {
        pen.dot([0.0, 0.0], 0.19, ink);
    }
    for [x, y] in [[0.5, -0.5], [0.5, 0.5], [0.5, 0.0]].into_iter().take(usize::from(pips / 2)) {
        pen.dot([x, y], 0.19, ink);
        pen.dot([-x, -y], 0.19, ink);
    }
    pen.shapes
}
