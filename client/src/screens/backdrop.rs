//! The picture behind Home: a plotting table's range rings, and missiles' tracks across them.

use std::f32::consts::TAU;

use egui::epaint::QuadraticBezierShape;
use egui::{Color32, Rect, Stroke, Ui, Vec2, vec2};

use crate::ui::{theme, window};

/// From and to, as fractions of the window's size from the rings' centre.
const TRACKS: [([f32; 2], [f32; 2]); 3] =
    [([-0.19, -0.01], [0.05, 0.03]), ([0.18, 0.02], [-0.10, 0.04]), ([-0.03, 0.07], [0.13, 0.06])];

pub(super) fn paint(ui: &Ui, screen: Rect, horizon: f32) {
    let (painter, palette) = (ui.painter(), theme::palette(ui));
    let centre = egui::pos2(screen.left() + screen.width() * 0.76, horizon);
    let reach = screen.size().length();
    for ring in 1..14u8 {
        let fade = 0.75 * (1.0 - f32::from(ring) / 14.0);
        let stroke = Stroke::new(1.0, palette.line.gamma_multiply(fade));
        painter.circle_stroke(centre, f32::from(ring) * reach / 18.0, stroke);
    }
    for spoke in 0..12u8 {
        let along = Vec2::angled(f32::from(spoke) * TAU / 12.0);
        let ends = [centre + along * reach / 18.0, centre + along * reach];
        painter.line_segment(ends, (1.0, palette.line.gamma_multiply(0.25)));
    }
    // On a phone they would run through the words.
    if window::compact(ui) {
        return;
    }
    for (index, (from, to)) in TRACKS.into_iter().enumerate() {
        let colour = if index == 1 { palette.danger } else { palette.accent };
        let [from, to] = [from, to].map(|[x, y]| centre + vec2(x, y) * screen.size());
        let rise = ((to.x - from.x).abs() * 0.55).min((horizon - screen.top()) * 1.6);
        let points = [from, from.lerp(to, 0.5) - vec2(0.0, rise), to];
        let stroke = Stroke::new(1.5, colour.gamma_multiply(0.5));
        painter.add(QuadraticBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        painter.circle_filled(from, 2.5, colour.gamma_multiply(0.7));
        for (radius, glow) in [(16.0, 0.06), (9.0, 0.14), (3.5, 0.9)] {
            painter.circle_filled(to, radius, colour.gamma_multiply(glow));
        }
    }
}
