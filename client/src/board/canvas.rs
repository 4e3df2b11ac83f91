//! What every layer of the map draws with.

use brink_maps::{Place, PowerId};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use super::camera::Camera;
use super::geometry::Geometry;
use crate::model::Scene;
use crate::ui::theme::{self, MapPalette};

#[derive(Clone, Copy)]
pub(super) struct Canvas<'a> {
    pub painter: &'a Painter,
    pub geometry: &'a Geometry,
    pub camera: Camera,
    pub scene: &'a Scene,
    pub colours: &'static MapPalette,
    /// The one power to pick out.
    pub highlight: Option<PowerId>,
}

impl Canvas<'_> {
    pub fn colour_of(&self, power: Option<PowerId>) -> Color32 {
        let colour = power.and_then(|id| self.scene.map.power(id)?.rgb());
        colour.map_or(self.colours.neutral, theme::rgb)
    }

    /// Whether another power is picked out.
    pub fn sidelined(&self, power: Option<PowerId>) -> bool {
        self.highlight.is_some() && self.highlight != power
    }

    /// Where a unit stands, on the screen.
    pub fn spot(&self, place: impl Into<Place>) -> Option<Pos2> {
        self.geometry.anchor(place).map(|point| self.camera.project(point))
    }

    pub fn shows(&self, position: Pos2) -> bool {
        self.camera.window.expand(60.0).contains(position)
    }

    pub fn text(&self, at: Pos2, words: &str, font: FontId, ink: Color32) -> Shape {
        self.painter.fonts_mut(|it| Shape::text(it, at, Align2::CENTER_CENTER, words, font, ink))
    }

    /// A few characters on a dark plate, and the room that they take.
    pub fn plate(&self, at: Pos2, words: &str, size: f32, ink: Color32) -> (Shape, Rect) {
        let galley = self.painter.layout_no_wrap(words.to_owned(), theme::strong_font(size), ink);
        let padded = galley.size() + vec2(size * 0.6, 1.0);
        let rect = Rect::from_center_size(at, vec2(padded.x.max(padded.y), padded.y));
        let rim = Stroke::new(1.0, ink.gamma_multiply(0.45));
        let plate = Shape::rect_filled(rect, size * 0.5, self.colours.outline);
        let rim = Shape::rect_stroke(rect, size * 0.5, rim, StrokeKind::Inside);
        let text = Shape::galley(at - galley.size() / 2.0, galley, ink);
        (Shape::Vec(vec![plate, rim, text]), rect)
    }
}
