//! Orders and events, drawn over the map.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use brink_maps::{Place, ProvinceId, Unit, UnitKind};
use brink_protocol::Mark;
use egui::epaint::CircleShape;
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::Canvas;
use super::courses::{FLIGHT, MARCH, VOYAGE, along};
use super::pieces::{self, Placed};
use super::{icons, simplify, terrain};
use crate::model::{Icon, Ink, Stance, Token};

/// The marks in two layers, with the tokens to go between them.
#[derive(Default)]
pub(super) struct Layers {
    pub under: Vec<Shape>,
    pub over: Vec<Shape>,
    /// What labels should keep off if they can.
    pub trails: Vec<Rect>,
}

/// The order that the next click would give.
pub(super) fn preview(canvas: &Canvas) -> Layers {
    let (marks, mut layers) = (&canvas.scene.marks, Layers::default());
    for index in in_order(marks, |ink| ink == Ink::Preview) {
        draw(canvas, &marks[index], &mut layers);
    }
    layers
}

/// The indices of some marks, in the order of painting.
pub(super) fn in_order(marks: &[(Mark, Ink)], wanted: fn(Ink) -> bool) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..marks.len()).filter(|&it| wanted(marks[it].1)).collect();
    indices.sort_by_key(|&index| {
        let (mark, ink) = &marks[index];
        let arrow = matches!(mark, Mark::Move { .. } | Mark::Retreat { .. } | Mark::Flight { .. });
        (!matches!(mark, Mark::Area { .. }), matches!(ink, Ink::Draft | Ink::Preview), arrow)
    });
    indices
}

pub(super) fn draw(canvas: &Canvas, (mark, ink): &(Mark, Ink), layers: &mut Layers) {
    let colours = canvas.colours;
    let colour = match *ink {
        Ink::Draft => colours.order,
        Ink::Preview => Color32::WHITE,
        Ink::Done(power) => canvas.colour_of(power).lerp_to_gamma(Color32::WHITE, 0.45),
        Ink::Failed => colours.failure,
    };
    let unit = canvas.camera.unit_radius();
    let mut pen = Pen { canvas, ink: *ink, colour, unit, layers: Layers::default() };
    pen.mark(mark);
    layers.trails.append(&mut pen.layers.trails);
    let round_the_world = !matches!(mark, Mark::Area { .. });
    let girth = canvas.camera.girth().filter(|_| round_the_world);
    repeat(pen.layers.under, girth, canvas.camera.window, &mut layers.under);
    repeat(pen.layers.over, girth, canvas.camera.window, &mut layers.over);
}

/// Adds the copies of some shapes that are in the window: an arrow that leaves by one edge of
/// the world comes in by the other.
fn repeat(shapes: Vec<Shape>, girth: Option<f32>, window: Rect, out: &mut Vec<Shape>) {
    let whole = Shape::Vec(shapes);
    let bounds = whole.visual_bounding_rect();
    let laps = girth.into_iter().flat_map(|girth| [-girth, girth]).chain([0.0]);
    for shift in laps.map(|lap| vec2(lap, 0.0)) {
        if bounds.translate(shift).intersects(window) {
            let mut copy = whole.clone();
            copy.translate(shift);
            out.push(copy);
        }
    }
}

/// Draws one mark.
struct Pen<'a> {
    canvas: &'a Canvas<'a>,
    ink: Ink,
    colour: Color32,
    /// A unit's radius, which sets every other size.
    unit: f32,
    layers: Layers,
}

impl Pen<'_> {
    fn mark(&mut self, mark: &Mark) -> Option<()> {
        let (canvas, unit) = (self.canvas, self.unit);
        match mark {
            Mark::Hold { at } => self.ring(canvas.spot(*at)?, 8),
            Mark::Move { from, to, by_convoy } => {
                let bow = canvas.geometry.bow(*from, *to, *by_convoy);
                let path = self.path(canvas.spot(*from)?, canvas.spot(*to)?, bow);
                self.arrow(&path, self.clearance(*from), self.clearance(*to), false);
            }
            Mark::Retreat { from, to } => {
                let path = self.path(self.origin(*from)?, canvas.spot(*to)?, MARCH);
                self.arrow(&path, self.clearance(*from), self.clearance(*to), true);
            }
            Mark::Support { by, from, to } => self.support(canvas.spot(*by)?, *from, *to)?,
            Mark::Convoy { by, from, to } => {
                let fleet = canvas.spot(*by)?;
                self.wake(fleet);
                self.link(fleet, self.route(*from, *to, VOYAGE)?, 0.5);
            }
            Mark::Build { unit } => self.build(*unit)?,
            Mark::Remove { at } => self.cross(self.origin(*at)?, unit * 0.8),
            Mark::Flight { from, to } => {
                self.flight(self.silo(*from)?, canvas.spot(*to)?);
                let aimed = (Mark::Blast { at: *to }, self.ink);
                if matches!(self.ink, Ink::Draft | Ink::Preview)
                    && !canvas.scene.marks.contains(&aimed)
                {
                    self.blast(canvas.spot(*to)?);
                }
            }
            Mark::Blast { at } => self.blast(canvas.spot(*at)?),
            Mark::Area { provinces } => {
                let colour = canvas.colours.fallout;
                let ids: BTreeSet<ProvinceId> = provinces.iter().copied().collect();
                if matches!(self.ink, Ink::Draft | Ink::Preview) {
                    let wash = terrain::wash(canvas, provinces, colour.gamma_multiply(0.2));
                    self.layers.under.extend(wash);
                    self.layers.under.extend(terrain::outline(canvas, &ids, (1.3, colour).into()));
                }
            }
            Mark::Note { at, text } => {
                let above = canvas.spot(*at)? - vec2(0.0, unit + 11.0);
                let (plate, rect) = canvas.plate(above, text, 10.0, self.colour);
                self.layers.over.push(plate);
                self.layers.trails.push(rect);
            }
            Mark::Dice { at, attacker, defender } => {
                let (shapes, tray) = dice(canvas, canvas.spot(*at)?, attacker, defender);
                self.layers.over.extend(shapes);
                self.layers.trails.push(tray);
            }
        }
        Some(())
    }

    fn width(&self) -> f32 {
        let past = matches!(self.ink, Ink::Done(_) | Ink::Failed);
        (self.unit * if past { 0.23 } else { 0.31 }).clamp(1.6, 4.5)
    }

    fn standing(&self, province: ProvinceId, stance: Stance) -> Option<&Token> {
        let tokens = &self.canvas.scene.tokens;
        tokens.iter().find(|token| token.place.province == province && token.stance == stance)
    }

    /// How far short of a place an arrow stops.
    fn clearance(&self, place: Place) -> f32 {
        let occupied = self.standing(place.province, Stance::Standing).is_some();
        if occupied { self.unit + 2.0 } else { 0.0 }
    }

    /// Where a unit that retreats or disbands is drawn: beside whoever dislodged it.
    fn origin(&self, place: Place) -> Option<Pos2> {
        let dislodged = self.standing(place.province, Stance::Dislodged).is_some();
        let replaced = !matches!(self.ink, Ink::Draft | Ink::Preview)
            && self.standing(place.province, Stance::Standing).is_some();
        let offset = pieces::dislodged_offset(self.canvas, place.province);
        Some(self.canvas.spot(place)? + if dislodged || replaced { offset } else { Vec2::ZERO })
    }

    /// Where a flight starts: at the missile, if it stands beside the province's unit.
    fn silo(&self, province: ProvinceId) -> Option<Pos2> {
        let beside = self.standing(province, Stance::Beside);
        let stacked = beside.is_some_and(|token| token.icon == Icon::Unit(UnitKind::Missile));
        let offset = if stacked { pieces::beside_offset(self.canvas, 0) } else { Vec2::ZERO };
        Some(self.canvas.spot(province)? + offset)
    }

    /// A curve that takes the short way round the world.
    fn path(&self, from: Pos2, to: Pos2, bow: f32) -> Vec<Pos2> {
        let to = self.canvas.camera.beside(to, from);
        let steps = (from.distance(to) / 3.0).clamp(8.0, 120.0) as u8;
        (0..=steps).map(|step| along(from, to, bow, f32::from(step) / f32::from(steps))).collect()
    }

    /// The path of the move that a support or a convoy is for: its own arrow, if it is drawn.
    fn route(&self, from: ProvinceId, to: ProvinceId, bow: f32) -> Option<Route> {
        let drawn = self.canvas.scene.marks.iter().find_map(|(mark, _)| match mark {
            Mark::Move { from: a, to: b, by_convoy } if (a.province, b.province) == (from, to) => {
                Some((*a, *b, self.canvas.geometry.bow(*a, *b, *by_convoy)))
            }
            _ => None,
        });
        let start = self.standing(from, Stance::Standing).map_or(from.into(), |it| it.place);
        let (start, end, bow) = drawn.unwrap_or((start, to.into(), bow));
        let path = self.path(self.canvas.spot(start)?, self.canvas.spot(end)?, bow);
        Some(Route { path, drawn: drawn.is_some(), end })
    }

    fn line(&mut self, points: &[Pos2], width: f32, dashed: bool) {
        let dark = self.canvas.colours.outline;
        let shown = points.iter().step_by(2).filter(|&&point| self.canvas.shows(point));
        self.layers
            .trails
            .extend(shown.map(|&point| Rect::from_center_size(point, Vec2::splat(width))));
        let points: Vec<Pos2> =
            simplify::within(points, &simplify::weights(points), 0.15).collect();
        if dashed {
            let casing = Stroke::new(width + 2.0, dark.gamma_multiply(0.6));
            self.layers.under.push(Shape::line(points.clone(), casing));
            let dashes =
                Shape::dashed_line(&points, (width, self.colour), width * 2.4, width * 1.6);
            self.layers.under.extend(dashes);
        } else {
            let strokes = [Stroke::new(width + 2.2, dark), Stroke::new(width, self.colour)];
            self.layers.under.extend(strokes.map(|stroke| Shape::line(points.clone(), stroke)));
        }
    }

    /// A failed one is cut short and ends in a bar, so that it differs by more than colour.
    fn arrow(&mut self, path: &[Pos2], leave: f32, arrive: f32, dashed: bool) {
        let (width, failed) = (self.width(), self.ink == Ink::Failed);
        let length = path[0].distance(path[path.len() - 1]);
        let arrive = if failed { arrive.max(self.unit * 0.5) + 2.0 } else { arrive };
        let path = trim(path, leave.min(length * 0.25), arrive.min(length * 0.4));
        let (start, tip) = (path[0], path[path.len() - 1]);
        let head = (width * 3.8).min(start.distance(tip) * 0.8);
        let shaft = trim(path, 0.0, if failed { 0.0 } else { head * 0.7 });
        self.line(shaft, width, dashed);
        let way = (tip - path[path.len().saturating_sub(4)]).normalized();
        let side = way.rot90() * head * 0.58;
        if failed {
            self.line(&[tip + side, tip - side], width, false);
        } else {
            let corners = vec![tip, tip - way * head - side, tip - way * head + side];
            let dark = Stroke::new(1.1, self.canvas.colours.outline);
            self.layers.under.push(Shape::convex_polygon(corners, self.colour, dark));
        }
        if leave == 0.0 {
            self.knob(start, width * 1.1);
        }
    }

    fn knob(&mut self, at: Pos2, radius: f32) {
        self.layers.under.push(Shape::circle_filled(at, radius + 1.1, self.canvas.colours.outline));
        self.layers.under.push(Shape::circle_filled(at, radius, self.colour));
    }

    fn ring(&mut self, centre: Pos2, corners: u8) {
        let radius = self.unit * 1.25 + 3.5;
        let angle = |corner: u8| (f32::from(corner) + 0.5) * TAU / f32::from(corners);
        let points = (0..=corners + 1).map(|corner| centre + Vec2::angled(angle(corner)) * radius);
        self.line(&points.collect::<Vec<_>>(), self.width() * 0.7, false);
    }

    /// A ring of waves, since a dashed one means that a unit has no order.
    fn wake(&mut self, centre: Pos2) {
        let point = |step: u8| {
            let angle = f32::from(step) * TAU / 72.0;
            centre + Vec2::angled(angle) * (self.unit * (1.3 + 0.13 * (9.0 * angle).sin()) + 3.5)
        };
        let points: Vec<Pos2> = (0..=73).map(point).collect();
        self.line(&points, self.width() * 0.55, false);
    }

    fn support(&mut self, by: Pos2, from: ProvinceId, to: ProvinceId) -> Option<()> {
        if from != to {
            self.link(by, self.route(from, to, MARCH)?, 0.55);
            return Some(());
        }
        let place = self.standing(to, Stance::Standing).map_or(to.into(), |token| token.place);
        let path = self.path(by, self.canvas.spot(place)?, MARCH);
        let path = trim(&path, self.unit, self.unit * 1.25 + 3.5);
        self.line(path, self.width() * 0.7, true);
        self.knob(path[path.len() - 1], self.width());
        Some(())
    }

    /// A dashed line from a helper to a point `share` of the way along the move that it helps.
    fn link(&mut self, helper: Pos2, route: Route, share: f32) {
        let Route { path, drawn, end } = route;
        if !drawn {
            let colour = self.colour;
            self.colour = colour.gamma_multiply(0.55);
            self.arrow(&path, self.unit, self.clearance(end), false);
            self.colour = colour;
        }
        let link = self.path(helper, path[(path.len() as f32 * share) as usize], -MARCH);
        self.line(&link, self.width() * 0.7, true);
        let joint = link[link.len() - 1];
        let rim = (1.1, self.canvas.colours.outline).into();
        let (radius, fill) = (self.width() * 1.15, self.colour);
        self.layers.over.push(CircleShape { center: joint, radius, fill, stroke: rim }.into());
    }

    /// The unit, unless the scene has it already, with a plus on its shoulder.
    fn build(&mut self, built: Unit) -> Option<()> {
        let (canvas, radius) = (self.canvas, self.unit);
        let is_it = |it: &&Token| it.place == built.place && it.icon == Icon::Unit(built.kind);
        let spot = canvas.spot(built.place)?;
        match canvas.scene.tokens.iter().find(is_it) {
            Some(token) if token.stance == Stance::Beside => return None,
            Some(_) => {}
            None => {
                let owner = canvas.scene.builder(built.province());
                let dimmed = self.ink != Ink::Draft;
                let token = Token { dimmed, ..Token::unit(owner, built, Stance::Standing) };
                self.layers
                    .over
                    .extend(pieces::token(canvas, Placed { token: &token, centre: spot, radius }));
                self.ring(spot, 32);
            }
        }
        let (shoulder, reach) = (spot - Vec2::splat(radius * 0.95), radius * 0.3);
        self.layers.over.push(Shape::circle_filled(shoulder, reach + 2.5, canvas.colours.outline));
        for arm in [Vec2::X, Vec2::Y].map(|way| way * reach) {
            self.layers
                .over
                .push(Shape::line_segment([shoulder - arm, shoulder + arm], (1.8, self.colour)));
        }
        Some(())
    }

    fn cross(&mut self, centre: Pos2, reach: f32) {
        let colours = self.canvas.colours;
        for (width, colour) in [(2.5, colours.outline), (0.0, colours.failure)] {
            for arm in [vec2(reach, reach), vec2(reach, -reach)] {
                let stroke = (self.width() + width, colour);
                self.layers.over.push(Shape::line_segment([centre - arm, centre + arm], stroke));
            }
        }
    }

    fn flight(&mut self, from: Pos2, to: Pos2) {
        if from == to {
            return;
        }
        let eastward = self.canvas.camera.beside(to, from).x > from.x;
        let path = self.path(from, to, if eastward { FLIGHT } else { -FLIGHT });
        if self.ink == Ink::Failed {
            let flown = &path[..=path.len() / 2];
            self.line(flown, self.width() * 0.8, true);
            self.cross(flown[flown.len() - 1], self.unit * 0.45);
        } else {
            self.colour = self.canvas.colours.fire;
            self.arrow(&path, 0.0, self.unit * 1.5, true);
        }
    }

    /// A gunsight until it has happened, and then a fireball.
    fn blast(&mut self, at: Pos2) {
        let (colours, radius) = (self.canvas.colours, self.unit * 1.5);
        self.layers.trails.push(Rect::from_center_size(at, Vec2::splat(radius * 2.1)));
        for (reach, strength) in [(1.9, 0.1), (1.45, 0.14), (1.0, 0.2)] {
            let glow = colours.fire.gamma_multiply(strength);
            self.layers.under.push(Shape::circle_filled(at, radius * reach, glow));
        }
        if matches!(self.ink, Ink::Done(_)) {
            self.layers.under.extend(icons::star(at, radius * 1.25, 11, 0.55, colours.fire));
            self.layers.under.extend(icons::star(at, radius * 0.8, 11, 0.55, colours.order));
            return;
        }
        for (width, colour) in [(4.2, colours.outline), (2.0, colours.fire)] {
            self.layers.over.push(Shape::circle_stroke(at, radius - width / 2.0, (width, colour)));
            for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                let tick = [at + way * radius * 0.6, at + way * radius * 1.35];
                self.layers.over.push(Shape::line_segment(tick, (width, colour)));
            }
        }
    }
}

/// The attacker's dice in red, then the defender's in white, and the room that they take.
pub(super) fn dice(
    canvas: &Canvas,
    at: Pos2,
    attacker: &[u8],
    defender: &[u8],
) -> (Vec<Shape>, Rect) {
    let colours = canvas.colours;
    let red = attacker.iter().map(|&pips| (pips, colours.failure, Color32::WHITE));
    let white = defender.iter().map(|&pips| (pips, Color32::WHITE, colours.outline));
    let (side, pitch) = (17.0, 20.0);
    let count = (attacker.len() + defender.len()) as f32;
    let tray = vec2(count * pitch + 3.0, side + 6.0);
    let tray = Rect::from_center_size(at - vec2(0.0, canvas.camera.unit_radius() + 17.0), tray);
    let mut shapes = vec![Shape::rect_filled(tray, 5.0, colours.outline)];
    let mut face = Rect::from_min_size(tray.min + vec2(3.0, 3.0), Vec2::splat(side));
    for (pips, fill, ink) in red.chain(white) {
        shapes.extend(icons::die(face, pips, fill, ink));
        face = face.translate(vec2(pitch, 0.0));
    }
    (shapes, tray)
}

struct Route {
    path: Vec<Pos2>,
    /// Whether the move has an arrow of its own.
    drawn: bool,
    end: Place,
}

/// A path without what lies within these distances of its ends. At least two points remain.
fn trim(path: &[Pos2], start: f32, end: f32) -> &[Pos2] {
    let (first, last) = (path[0], path[path.len() - 1]);
    let to = path.iter().rposition(|point| point.distance(last) >= end).unwrap_or(0).max(1);
    let from = path.iter().position(|point| point.distance(first) >= start).unwrap_or(0);
    &path[from.min(to - 1)..=to]
}
