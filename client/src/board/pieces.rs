//! What stands on the map: centres, stars and tokens.

use std::collections::BTreeMap;

use brink_maps::{PowerId, ProvinceId, Star, UnitKind};
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::Canvas;
use super::icons;
use crate::model::{Icon, Scene, Stance, Token};
use crate::ui::theme;

/// With more powers than this, an initial no longer tells them apart.
const INITIALS_UP_TO: usize = 8;
/// At this radius a shadow and a rim are too small to be worth their triangles.
const PLAIN_UP_TO: f32 = 8.5;
/// Where pieces that share a province stand, as angles round its unit.
const FAN: [f32; 5] = [0.1, 3.04, -2.2, -0.95, 1.0];

/// A token, on the screen.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub token: &'a Token,
    pub centre: Pos2,
    pub radius: f32,
}

impl Placed<'_> {
    pub fn rect(&self) -> Rect {
        Rect::from_center_size(self.centre, Vec2::splat(self.radius * 2.0))
    }
}

/// The tokens in the window, in the order of painting.
pub(super) fn place<'a>(canvas: &Canvas<'a>) -> Vec<Placed<'a>> {
    let placed = fanned(canvas.scene).filter_map(|(token, nth)| position(canvas, token, nth));
    placed.filter(|placed| canvas.shows(placed.centre)).collect()
}

/// The tokens in the order of painting, each with its place among those that fan out beside it.
pub(super) fn fanned(scene: &Scene) -> impl Iterator<Item = (&Token, usize)> {
    let mut counts: BTreeMap<ProvinceId, usize> = BTreeMap::new();
    let mut tokens: Vec<&Token> = scene.tokens.iter().collect();
    tokens.sort_by_key(|token| token.stance as u8);
    tokens.into_iter().map(move |token| match token.stance {
        Stance::Beside => {
            let count = counts.entry(token.place.province).and_modify(|count| *count += 1);
            (token, *count.or_default())
        }
        _ => (token, 0),
    })
}

pub(super) fn position<'a>(canvas: &Canvas, token: &'a Token, nth: usize) -> Option<Placed<'a>> {
    let (offset, size) = match token.stance {
        Stance::Standing => (Vec2::ZERO, 1.0),
        Stance::Dislodged => (dislodged_offset(canvas, token.place.province), 0.9),
        Stance::Beside => (beside_offset(canvas, nth), 0.82),
    };
    let (centre, radius) = (canvas.spot(token.place)? + offset, canvas.camera.unit_radius() * size);
    Some(Placed { token, centre, radius })
}

/// From a province's unit to one of the pieces that share it.
pub(super) fn beside_offset(canvas: &Canvas, index: usize) -> Vec2 {
    let reach = canvas.camera.unit_radius() * (1.85 + 1.4 * (index / FAN.len()) as f32);
    Vec2::angled(FAN[index % FAN.len()]) * reach
}

/// From a province's unit to its dislodged one, far enough for both to show at any zoom.
pub(super) fn dislodged_offset(canvas: &Canvas, province: ProvinceId) -> Vec2 {
    let Some(shape) = canvas.geometry.shapes.provinces.get(&province) else { return Vec2::ZERO };
    let way = Pos2::from(shape.dislodged) - Pos2::from(shape.unit);
    let way = if way.length() < 1.0 { vec2(1.0, -1.0) } else { way };
    way.normalized() * canvas.camera.unit_radius() * 1.75
}

/// Draws a province's centre and any sign of its ruin, and adds the room that they take.
pub(super) fn centre(
    canvas: &Canvas,
    id: ProvinceId,
    shapes: &mut Vec<Shape>,
    taken: &mut Vec<Rect>,
) -> Option<()> {
    let colours = canvas.colours;
    let radius = canvas.camera.unit_radius() * 0.36;
    let look = canvas.scene.looks.get(&id);
    let (province, shape) =
        (canvas.scene.map.province(id)?, canvas.geometry.shapes.provinces.get(&id)?);
    let wasteland = look.is_some_and(|look| look.wasteland);
    if let Some(spot) = canvas.spot(id).filter(|&spot| wasteland && canvas.shows(spot)) {
        let (ink, ground) = (colours.fire.gamma_multiply(0.85), colours.wasteland);
        shapes.push(Shape::circle_filled(spot, radius * 2.8, ground));
        shapes.extend(icons::paint(Icon::Radiation, spot, radius * 2.5, ink, ground));
        taken.push(Rect::from_center_size(spot, Vec2::splat(radius * 5.0)));
    }
    let at = canvas.camera.project(shape.centre?.into());
    let star = look.map_or(province.star, |look| look.star(province));
    if wasteland && star.is_none() || !canvas.shows(at) {
        return None;
    }
    // Units are drawn larger than the map allows for, and would hide a dot that is close.
    let unit = canvas.camera.beside(canvas.camera.project(shape.unit.into()), at);
    let apart = at.distance(unit).max(canvas.camera.unit_radius() * 1.15 + radius + 1.6);
    let at = unit + (at - unit).normalized() * apart;
    let capital = look.and_then(|look| look.capital).map(|_| colours.gold_star);
    let star = capital.or(star.map(|star| match star {
        Star::Gold => colours.gold_star,
        Star::Red => colours.red_star,
    }));
    let owner = look.and_then(|look| look.owner);
    if let Some(colour) = star {
        shapes.extend(icons::star(at, radius * 2.0 + 1.5, 5, 0.52, colours.outline));
        if wasteland {
            shapes.extend(icons::star(at, radius * 1.8, 5, 0.45, Color32::WHITE));
            shapes.push(Shape::circle_filled(at, radius * 0.6, colour));
        } else {
            shapes.extend(icons::star(at, radius * 1.8, 5, 0.45, colour));
        }
    } else if let Some(letter) = owner.and_then(|owner| initial(canvas, owner)) {
        let reach = radius + 1.6;
        let font = theme::strong_font((reach * 1.5).round());
        shapes.push(Shape::circle_filled(at, reach + 1.0, colours.outline));
        shapes.push(Shape::circle_filled(at, reach, Color32::WHITE));
        shapes.push(canvas.text(at, &letter, font, colours.outline));
    } else {
        let fogged = look.is_some_and(|look| look.fogged);
        let fill = if fogged { colours.neutral } else { Color32::WHITE };
        shapes.push(Shape::circle_filled(at, radius + 1.0, colours.outline));
        shapes.push(Shape::circle_filled(at, radius, fill));
        shapes.push(Shape::circle_stroke(at, radius * 0.38, (radius * 0.25, colours.outline)));
    }
    taken.push(Rect::from_center_size(at, Vec2::splat(radius * 2.0)));
    Some(())
}

/// Armies are square, fleets and wings round, and weapons dark, so that kinds differ in outline
/// even where the icon is too small to read.
pub(super) fn token(canvas: &Canvas, placed: Placed) -> Vec<Shape> {
    let Placed { token, centre, radius } = placed;
    let outline = canvas.colours.outline;
    let mut colour = canvas.colour_of(token.owner);
    let faded = token.dimmed || canvas.sidelined(token.owner);
    let mut ink = theme::ink_on(colour);
    if faded {
        colour = colour.lerp_to_gamma(outline, 0.55);
        ink = colour.lerp_to_gamma(Color32::WHITE, 0.45);
    }
    let bright = colour.lerp_to_gamma(Color32::WHITE, if faded { 0.1 } else { 0.45 });
    let conventional =
        matches!(token.icon, Icon::Unit(UnitKind::Army | UnitKind::Fleet | UnitKind::Wing));
    let (fill, rim, ink) =
        if conventional { (colour, bright, ink) } else { (outline, colour, bright) };
    let body = |centre: Pos2, radius: f32, fill: Color32| {
        if token.icon == Icon::Unit(UnitKind::Army) {
            let rect = Rect::from_center_size(centre, Vec2::splat(radius * 1.84));
            Shape::rect_filled(rect, radius * 0.42, fill)
        } else {
            Shape::circle_filled(centre, radius, fill)
        }
    };
    let shadow = body(centre + vec2(0.0, 1.5), radius + 1.5, outline.gamma_multiply(0.4));
    let mut shapes = Vec::from_iter((radius > PLAIN_UP_TO).then_some(shadow));
    if token.stance == Stance::Dislodged {
        shapes.push(body(centre, radius + 4.5, outline));
        shapes.push(body(centre, radius + 3.5, canvas.colours.failure));
    }
    shapes.push(body(centre, radius + 1.0, outline));
    if conventional && radius <= PLAIN_UP_TO {
        shapes.push(body(centre, radius, fill.lerp_to_gamma(rim, 0.2)));
    } else {
        shapes.push(body(centre, radius, rim));
        shapes.push(body(centre, radius - if conventional { 1.0 } else { radius * 0.17 }, fill));
    }
    if let Icon::Letter(letter) = token.icon {
        let font = theme::strong_font((radius * 1.15).round().max(4.0));
        shapes.push(canvas.text(centre, &letter.to_string(), font, ink));
    } else if radius > 5.0 {
        shapes.extend(icons::paint(token.icon, centre, radius * 0.69, ink, fill));
    }
    if let Some(badge) = token.badge.as_ref().filter(|_| radius > 5.0) {
        let shoulder = centre + vec2(0.85, -0.85) * radius;
        let size = (radius * 0.85).clamp(9.0, 13.0).round();
        shapes.push(canvas.plate(shoulder, badge, size, Color32::WHITE).0);
    }
    shapes
}

/// The letter that stands for a power, on a map with few enough of them.
fn initial(canvas: &Canvas, power: PowerId) -> Option<String> {
    let map = canvas.scene.map;
    let name = &map.power(power).filter(|_| map.powers().len() <= INITIALS_UP_TO)?.name;
    name.chars().next().map(String::from)
}

/// Whose a unit is, without its colour: an initial at its corner, or three letters under it.
pub(super) fn tag(canvas: &Canvas, placed: Placed) -> Option<(Shape, Rect)> {
    let Placed { token, centre, radius } = placed;
    let owner = token.owner.filter(|_| radius > 5.0)?;
    let ink = if canvas.sidelined(token.owner) { canvas.colours.neutral } else { Color32::WHITE };
    let size = (radius * 0.62).clamp(8.0, 11.0).round();
    if let Some(letter) = initial(canvas, owner) {
        // On the side away from the centre's disc, and small enough for a name to brush past.
        let shape = canvas.geometry.shapes.provinces.get(&token.place.province)?;
        let side = if shape.centre.is_some_and(|it| it[0] < shape.unit[0]) { 0.85 } else { -0.85 };
        let (plate, rect) = canvas.plate(centre + vec2(side, 0.7) * radius, &letter, size, ink);
        return Some((plate, rect.shrink(2.5)));
    }
    let at = centre + vec2(0.0, radius + size * 0.35);
    let wanted = radius >= 9.5 && token.stance == Stance::Standing;
    wanted.then(|| canvas.plate(at, &owner.to_string().to_uppercase(), size, ink))
}

/// The ring round a unit that still needs an order, or that is being given one.
pub(super) fn halo(placed: Placed, colour: Color32, dashed: bool) -> Vec<Shape> {
    let (radius, stroke) = (placed.radius * 1.18 + 2.5, Stroke::new(1.8, colour));
    if !dashed {
        return vec![Shape::circle_stroke(placed.centre, radius, Stroke::new(2.5, colour))];
    }
    let point = |step: u8| {
        placed.centre + Vec2::angled(f32::from(step) * std::f32::consts::TAU / 48.0) * radius
    };
    let dash = |first: u8| Shape::line((first..first + 5).map(point).collect(), stroke);
    (0..48).step_by(6).map(dash).collect()
}
