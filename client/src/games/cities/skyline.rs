//! Paints cities, ruins and the sky behind them.

use brink_protocol::games::cities::CityId;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

use crate::ui::theme::Palette;

/// The same city looks the same each time that it is drawn.
fn architect(city: CityId) -> SmallRng {
    SmallRng::seed_from_u64(u64::from(city.nation.0) << 8 | u64::from(city.number))
}

/// The city's towers inside `plot`, from the edges in, so that the tallest is in front.
fn towers(city: CityId, plot: Rect) -> Vec<Rect> {
    let mut dice = architect(city);
    let tower = |(middle, tallest): (f32, f32)| {
        let width = plot.width() * dice.random_range(0.15..0.23);
        let height = plot.height() * tallest * dice.random_range(0.6..1.0);
        let x = plot.left() + plot.width() * (middle + dice.random_range(-0.03..0.03));
        Rect::from_min_size(pos2(x - width / 2.0, plot.bottom() - height), vec2(width, height))
    };
    [(0.12, 0.42), (0.88, 0.42), (0.3, 0.8), (0.7, 0.8), (0.5, 1.0)].map(tower).into()
}

pub(super) fn city(painter: &Painter, palette: &Palette, id: CityId, plot: Rect, colour: Color32) {
    let mut dice = architect(id);
    let pane = (plot.width() / 34.0).clamp(1.0, 3.0);
    for (depth, tower) in (0..5u8).zip(towers(id, plot)) {
        let wall = palette.card.lerp_to_gamma(colour, 0.36 + 0.14 * f32::from(depth / 2));
        painter.rect_filled(tower, 0.0, wall);
        let roof = tower.center_top();
        match dice.random_range(0..4) {
            0 => {
                let peak = roof - vec2(0.0, tower.width() * 0.45);
                let gable = vec![tower.left_top(), peak, tower.right_top()];
                painter.add(Shape::convex_polygon(gable, wall, Stroke::NONE));
            }
            1 => {
                let mast = [roof, roof - vec2(0.0, plot.height() * 0.12)];
                painter.line_segment(mast, Stroke::new(pane * 0.7, wall));
            }
            _ => {}
        }
        let columns = (tower.width() / (pane * 2.4)).floor().max(1.0);
        for floor in 1..(tower.height() / (pane * 3.0)) as u16 {
            for column in (0..columns as u16).filter(|_| dice.random_bool(0.45)) {
                let x = tower.left() + tower.width() * (f32::from(column) + 0.5) / columns;
                let middle = pos2(x, tower.top() + f32::from(floor) * pane * 3.0);
                let window = Rect::from_center_size(middle, vec2(pane, pane * 1.3));
                painter.rect_filled(window, 0.0, palette.map.order.gamma_multiply(0.85));
            }
        }
    }
}

/// Broken stumps, which still burn in the turn after the strike.
pub(super) fn ruin(painter: &Painter, palette: &Palette, id: CityId, plot: Rect, burning: bool) {
    if burning {
        mushroom(painter, palette, plot);
    }
    let mut dice = architect(id);
    let ash = palette.card.lerp_to_gamma(palette.text_weak, 0.3);
    for tower in towers(id, plot) {
        let mut snap = || tower.bottom() - tower.height() * dice.random_range(0.06..0.42);
        let (left, right) = (pos2(tower.left(), snap()), pos2(tower.right(), snap()));
        let stump = vec![tower.left_bottom(), left, right, tower.right_bottom()];
        painter.add(Shape::convex_polygon(stump, ash, Stroke::NONE));
    }
}

fn mushroom(painter: &Painter, palette: &Palette, plot: Rect) {
    let unit = plot.height().min(plot.width());
    let at = |x: f32, y: f32| plot.center_bottom() + vec2(x, -y) * unit;
    let (fire, core) = (palette.map.fire, palette.map.order);
    let smoke = fire.lerp_to_gamma(palette.danger_fill, 0.7);
    for reach in [0.9, 0.7, 0.5] {
        dome(
            painter,
            at(0.0, 0.0),
            vec2(reach * 0.7, reach) * unit,
            fire.gamma_multiply(0.1),
            None,
        );
    }
    let stem = vec![at(-0.15, 0.0), at(-0.06, 0.6), at(0.06, 0.6), at(0.15, 0.0)];
    painter.add(Shape::convex_polygon(stem, fire, Stroke::NONE));
    for (x, y, radius, colour) in [
        (-0.25, 0.7, 0.15, smoke),
        (0.25, 0.7, 0.15, smoke),
        (0.0, 0.8, 0.21, smoke),
        (-0.13, 0.68, 0.14, fire),
        (0.13, 0.68, 0.14, fire),
        (0.0, 0.73, 0.15, fire),
        (-0.07, 0.64, 0.06, core),
        (0.07, 0.64, 0.06, core),
        (0.0, 0.66, 0.07, core),
    ] {
        painter.circle_filled(at(x, y), radius * unit, colour);
    }
}

/// Half an ellipse standing on `foot`.
pub(super) fn dome(
    painter: &Painter,
    foot: Pos2,
    radii: egui::Vec2,
    fill: Color32,
    rim: Option<Stroke>,
) {
    let point = |step: u8| {
        let angle = std::f32::consts::PI * (1.0 + f32::from(step) / 24.0);
        foot + egui::Vec2::angled(angle) * radii
    };
    let outline: Vec<Pos2> = (0..=24).map(point).collect();
    painter.add(Shape::convex_polygon(outline.clone(), fill, Stroke::NONE));
    painter.extend(rim.map(|rim| Shape::line(outline, rim)));
}

/// A glow of the nation's colour that fades upwards from the horizon, under a few stars.
pub(super) fn sky(painter: &Painter, sky: Rect, colour: Color32) {
    const LAYERS: u8 = 14;
    for layer in 1..=LAYERS {
        let height = sky.height() * (f32::from(layer) / f32::from(LAYERS)).powi(2);
        let glow = sky.with_min_y(sky.bottom() - height);
        painter.rect_filled(glow, 0.0, colour.gamma_multiply(0.012));
    }
    let mut dice = SmallRng::seed_from_u64(colour.r().into());
    for _ in 0..(sky.area() / 2500.0) as u32 {
        let at = sky.lerp_inside(vec2(dice.random_range(0.02..0.98), dice.random_range(0.0..0.6)));
        painter.circle_filled(at, 0.8, Color32::from_white_alpha(dice.random_range(15..90)));
    }
    painter.hline(sky.x_range(), sky.bottom(), Stroke::new(1.0, colour.gamma_multiply(0.5)));
}

pub(super) fn crosshair(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    let stroke = Stroke::new((radius / 9.0).clamp(1.5, 2.5), colour);
    painter.circle_stroke(centre, radius, stroke);
    for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
        painter.line_segment([centre + way * radius * 0.72, centre + way * radius * 1.3], stroke);
    }
}
