//! Which part of the map shows, and how large.

use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

const MAX_ZOOM: f32 = 3.0;
/// A map whose shape is this close to the window's loses a sliver, to leave no bars beside it.
/// It can spare less height than width, since a fleet in the Barents Sea stands near the top.
const SLIVER: Vec2 = vec2(1.045, 1.018);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Camera {
    /// The widget, on the screen.
    pub window: Rect,
    /// The point of the map that is in the middle of the window.
    centre: Pos2,
    pub zoom: f32,
    size: Vec2,
    wraps: bool,
}

impl Camera {
    /// Any sliver that is lost comes off the top, where the Arctic is.
    pub fn fitting(window: Rect, size: Vec2, wraps: bool) -> Self {
        Self { window, centre: pos2(size.x / 2.0, size.y), zoom: 0.0, size, wraps }.settled()
    }

    /// A world that wraps always spans the window, so that nothing shows twice.
    fn least_zoom(&self) -> f32 {
        let fit = self.window.size() / self.size;
        let nearly_fills = fit.y < fit.x * SLIVER.x && fit.x < fit.y * SLIVER.y;
        let whole = if nearly_fills { fit.max_elem() } else { fit.min_elem() };
        if self.wraps { fit.x } else { whole }.clamp(0.01, MAX_ZOOM)
    }

    fn settled(mut self) -> Self {
        self.zoom = self.zoom.clamp(self.least_zoom(), MAX_ZOOM);
        let half = (self.window.size() / self.zoom).min(self.size).max(Vec2::ZERO) / 2.0;
        let inside = self.centre.clamp(half.to_pos2(), (self.size - half).to_pos2());
        let x = if self.wraps { self.centre.x.rem_euclid(self.size.x) } else { inside.x };
        self.centre = pos2(x, inside.y);
        self
    }

    /// A map that was shown whole stays whole.
    pub fn resize(&mut self, window: Rect) {
        if window != self.window {
            let whole = Self { centre: pos2(self.centre.x, self.size.y), zoom: 0.0, ..*self };
            let kept = if self.zoom <= self.least_zoom() { whole } else { *self };
            *self = Self { window, ..kept }.settled();
        }
    }

    pub fn pan(&mut self, by: Vec2) {
        *self = Self { centre: self.centre - by / self.zoom, ..*self }.settled();
    }

    pub fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let zoom = (self.zoom * factor).clamp(self.least_zoom(), MAX_ZOOM);
        let centre = self.centre + (pivot - self.window.center()) * (1.0 / self.zoom - 1.0 / zoom);
        *self = Self { centre, zoom, ..*self }.settled();
    }

    pub fn look_at(&mut self, centre: Pos2, zoom: f32) {
        *self = Self { centre, zoom, ..*self }.settled();
    }

    /// Goes a `part` of the way to showing these points with room round them, or with none the whole map.
    pub fn approach(&mut self, points: &[Pos2], closest: f32, part: f32) -> bool {
        let mut goal = Self::fitting(self.window, self.size, self.wraps);
        if !points.is_empty() {
            let bounds = Rect::from_points(points).expand(170.0);
            goal.look_at(
                bounds.center(),
                (self.window.size() / bounds.size()).min_elem().min(closest),
            );
        }
        let arrived = (goal.centre - self.centre).length() * self.zoom < 1.0
            && (goal.zoom / self.zoom - 1.0).abs() < 0.002;
        if arrived {
            *self = goal;
        } else {
            self.look_at(
                self.centre.lerp(goal.centre, part),
                self.zoom * (goal.zoom / self.zoom).powf(part),
            );
        }
        arrived
    }

    /// The same view, with more of the map round it.
    pub fn widened(self, margin: f32) -> Self {
        Self { window: self.window.expand(margin), ..self }
    }

    /// From this camera's screen positions to another's.
    pub fn onto(&self, other: &Self) -> TSTransform {
        if self == other {
            return TSTransform::IDENTITY;
        }
        let scaling = other.zoom / self.zoom;
        TSTransform::new(other.project(self.centre) - self.window.center() * scaling, scaling)
    }

    /// The screen position of one copy of a point. `lap` comes from [`Self::laps`].
    pub fn project_on(&self, point: Pos2, lap: f32) -> Pos2 {
        self.window.center() + (point + vec2(lap, 0.0) - self.centre) * self.zoom
    }

    /// The same for every point of one lap.
    pub fn projection(&self, lap: f32) -> TSTransform {
        TSTransform::new(self.project_on(Pos2::ZERO, lap).to_vec2(), self.zoom)
    }

    /// The screen position of a point's copy that is nearest to the middle of the window.
    pub fn project(&self, point: Pos2) -> Pos2 {
        self.beside(self.project_on(point, 0.0), self.window.center())
    }

    /// The copy of a screen position that is the short way round from `other`.
    pub fn beside(&self, position: Pos2, other: Pos2) -> Pos2 {
        let Some(girth) = self.girth() else { return position };
        position - vec2(((position.x - other.x) / girth).round() * girth, 0.0)
    }

    /// The distance round the world on the screen, if it wraps.
    pub fn girth(&self) -> Option<f32> {
        self.wraps.then_some(self.size.x * self.zoom)
    }

    pub fn unproject(&self, position: Pos2) -> Pos2 {
        let point = self.centre + (position - self.window.center()) / self.zoom;
        if self.wraps { pos2(point.x.rem_euclid(self.size.x), point.y) } else { point }
    }

    /// The offsets at which something with these bounds is in the window.
    pub fn laps(&self, bounds: Rect) -> impl Iterator<Item = f32> + use<> {
        let seen = Rect::from_center_size(self.centre, self.window.expand(8.0).size() / self.zoom);
        let laps = [0.0, -self.size.x, self.size.x].into_iter();
        let laps = laps.take(if self.wraps { 3 } else { 1 });
        laps.filter(move |&lap| bounds.translate(vec2(lap, 0.0)).intersects(seen))
    }

    /// The part of the window that the map covers.
    pub fn covered(&self) -> Rect {
        let corners = [Pos2::ZERO, self.size.to_pos2()].map(|corner| self.project_on(corner, 0.0));
        let map = Rect::from_points(&corners);
        let across = if self.wraps { self.window.x_range() } else { map.x_range() };
        Rect::from_x_y_ranges(across, map.y_range()).intersect(self.window)
    }

    /// Units shrink more slowly than the map, so that they stay legible.
    pub fn unit_radius(&self) -> f32 {
        (15.5 * self.zoom.powf(0.55)).min(26.0 * self.zoom).clamp(3.5, 20.0)
    }
}
