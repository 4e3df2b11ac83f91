//! What stands on the map: centres, stars and tokens.

use std::collections::BTreeMap;

use brink_maps::{ProvinceId, Star, UnitKind};
use egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::canvas::Canvas;
use super::{Icon, Stance, Token, icons};
use crate::theme;

/// Colours alone stop telling powers apart above this many.
const TAGGED_ABOVE: usize = 8;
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
    let full = canvas.camera.unit_radius();
    let mut fanned: BTreeMap<ProvinceId, usize> = BTreeMap::new();
    let mut tokens: Vec<&Token> = canvas.scene.tokens.iter().collect();
    tokens.sort_by_key(|token| token.stance as u8);
    let placed = tokens.into_iter().filter_map(|token| {
        let (spot, province) = (canvas.spot(token.place)?, token.place.province);
        let (offset, radius) = match token.stance {
            Stance::Standing => (Vec2::ZERO, full),
            Stance::Dislodged => (dislodged_offset(canvas, province), full * 0.9),
            Stance::Beside => {
                let count = fanned.entry(province).or_default();
                *count += 1;
                (beside_offset(canvas, *count - 1), full * 0.82)
            }
        };
        Some(Placed { token, centre: spot + offset, radius })
    });
    placed.filter(|placed| canvas.shows(placed.centre)).collect()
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

/// Draws each centre, and gives the room that they take.
pub(super) fn centres(canvas: &Canvas) -> Vec<Rect> {
    let Canvas { painter, colours, .. } = canvas;
    let radius = canvas.camera.unit_radius() * 0.36;
    let mut taken = Vec::new();
    for (&id, shape) in &canvas.geometry.shapes.provinces {
        let look = canvas.scene.looks.get(&id);
        let Some(province) = canvas.scene.map.province(id) else { continue };
        let wasteland = look.is_some_and(|look| look.wasteland);
        if let Some(spot) = canvas.spot(id).filter(|&spot| wasteland && canvas.shows(spot)) {
            let (ink, ground) = (colours.fire.gamma_multiply(0.85), colours.wasteland);
            painter.circle_filled(spot, radius * 2.8, ground);
            painter.extend(icons::paint(Icon::Radiation, spot, radius * 2.5, ink, ground));
            taken.push(Rect::from_center_size(spot, Vec2::splat(radius * 5.0)));
        }
        let Some(at) = shape.centre.map(|point| canvas.camera.project(point.into())) else {
            continue;
        };
        let star = look.map_or(province.star, |look| look.star(province));
        if wasteland && star.is_none() || !canvas.shows(at) {
            continue;
        }
        // Units are drawn larger than the map allows for, and would hide a dot that is close.
        let unit = canvas.camera.beside(canvas.camera.project(shape.unit.into()), at);
        let apart = at.distance(unit).max(canvas.camera.unit_radius() * 1.15 + radius);
        let at = unit + (at - unit).normalized() * apart;
        let capital = look.and_then(|look| look.capital).map(|_| colours.gold_star);
        let star = capital.or(star.map(|star| match star {
            Star::Gold => colours.gold_star,
            Star::Red => colours.red_star,
        }));
        if let Some(colour) = star {
            painter.extend(icons::star(at, radius * 2.0 + 1.5, 5, 0.52, colours.outline));
            if wasteland {
                painter.extend(icons::star(at, radius * 1.8, 5, 0.45, Color32::WHITE));
                painter.circle_filled(at, radius * 0.6, colour);
            } else {
                painter.extend(icons::star(at, radius * 1.8, 5, 0.45, colour));
            }
        } else {
            let fogged = look.is_some_and(|look| look.fogged);
            let fill = if fogged { colours.neutral } else { Color32::WHITE };
            painter.circle_filled(at, radius + 1.0, colours.outline);
            painter.circle_filled(at, radius, fill);
            painter.circle_stroke(at, radius * 0.38, (radius * 0.25, colours.outline));
        }
        taken.push(Rect::from_center_size(at, Vec2::splat(radius * 2.0)));
    }
    taken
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
    let mut shapes = vec![body(centre + vec2(0.0, 1.5), radius + 1.5, outline.gamma_multiply(0.4))];
    if token.stance == Stance::Dislodged {
        shapes.push(body(centre, radius + 4.5, outline));
        shapes.push(body(centre, radius + 3.5, canvas.colours.failure));
    }
    shapes.push(body(centre, radius + 1.0, outline));
    shapes.push(body(centre, radius, rim));
    shapes.push(body(centre, radius - if conventional { 1.0 } else { radius * 0.17 }, fill));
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

/// The owner's three letters under a unit, where the map has too many powers for colours.
pub(super) fn tag(canvas: &Canvas, placed: Placed) -> Option<(Shape, Rect)> {
    let Placed { token, centre, radius } = placed;
    let wanted = canvas.scene.map.powers().len() > TAGGED_ABOVE && radius >= 9.5;
    let owner = token.owner.filter(|_| wanted && token.stance == Stance::Standing)?;
    let ink = if canvas.sidelined(token.owner) { canvas.colours.neutral } else { Color32::WHITE };
    let size = (radius * 0.62).clamp(8.0, 11.0).round();
    let at = centre + vec2(0.0, radius + size * 0.35);
    Some(canvas.plate(at, &owner.to_string().to_uppercase(), size, ink))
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
