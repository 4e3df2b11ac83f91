//! The widget: its camera, its input, and the order of its layers.

use std::collections::{BTreeSet, VecDeque};

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::Mark;
use egui::response::Flags;
use egui::{
    Color32, CursorIcon, Painter, Pos2, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    accesskit,
};

use super::camera::Camera;
use super::canvas::Canvas;
use super::fingers::{Fingers, Press};
use super::geometry::Geometry;
use super::layers::Sketch;
use super::motion::Act;
use super::picture::Picture;
use super::pieces::{self, Placed};
use super::{aim, marks, terrain};
use crate::model::{Ink, Scene};
use crate::platform::outlines;
use crate::ui::theme;

/// The least zoom at which a province that was asked for can be read.
const READING_ZOOM: f32 = 0.6;
/// Older steps than these are skipped, so that the map never falls far behind the game.
const MOST_ACTS: usize = 3;

/// The state of an order that is being given.
#[derive(Debug, Clone, Default)]
pub struct Focus {
    /// Already clicked.
    pub chosen: BTreeSet<ProvinceId>,
    /// What can be clicked next, and is lit.
    pub targets: BTreeSet<ProvinceId>,
    /// Where an order can start.
    pub starts: BTreeSet<ProvinceId>,
    /// Units that lack an order.
    pub waiting: BTreeSet<ProvinceId>,
    /// Where the keyboard points.
    pub cursor: Option<ProvinceId>,
}

/// What the pointer did to the map in one pass.
pub struct Pointing {
    pub response: Response,
    pub hovered: Option<ProvinceId>,
    /// Clicked, or a dragged unit was dropped on it.
    pub clicked: Option<ProvinceId>,
    /// A drag began on this unit.
    pub grabbed: Option<ProvinceId>,
}

pub struct MapView {
    geometry: Geometry,
    camera: Camera,
    picture: Picture,
    /// The steps that are being played out, and when the first of them began.
    acts: VecDeque<Act>,
    began: Option<f64>,
    /// The unit that is being dragged.
    held: Option<ProvinceId>,
    fingers: Fingers,
    pub highlight: Option<PowerId>,
}

impl MapView {
    /// Shows the whole map. `None` if it has no outlines.
    pub fn new(scene: &Scene, window: Rect) -> Option<Self> {
        let geometry = Geometry::of(scene.map)?;
        Some(Self {
            camera: Camera::fitting(window, geometry.size(), geometry.shapes.wraps),
            geometry,
            picture: Picture::default(),
            acts: VecDeque::new(),
            began: None,
            held: None,
            fingers: Fingers::default(),
            highlight: None,
        })
    }

    pub fn fit(&mut self) {
        let geometry = &self.geometry;
        self.camera = Camera::fitting(self.camera.window, geometry.size(), geometry.shapes.wraps);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        self.camera.zoom_about(self.camera.window.center(), factor);
    }

    pub fn pan(&mut self, by: Vec2) {
        self.camera.pan(by);
    }

    /// Moves the camera, unless the province can be read where it is.
    pub fn bring_into_view(&mut self, province: ProvinceId) {
        let Some(anchor) = self.geometry.anchor(province) else { return };
        let camera = &mut self.camera;
        let zoom =
            if camera.girth().is_some() { camera.zoom.max(READING_ZOOM) } else { camera.zoom };
        if zoom > camera.zoom || !camera.window.shrink(60.0).contains(camera.project(anchor)) {
            camera.look_at(anchor, zoom);
        }
    }

    /// Eases towards some provinces or, with none, the whole map.
    pub(crate) fn glide(&mut self, ui: &Ui, window: Rect, towards: &[ProvinceId]) {
        let points: Vec<Pos2> = towards.iter().filter_map(|&it| self.geometry.anchor(it)).collect();
        let part = if theme::reduced_motion(ui) {
            1.0
        } else {
            1.0 - (-3.5 * ui.input(|it| it.unstable_dt.min(0.5))).exp()
        };
        self.camera.resize(window);
        if !self.camera.approach(&points, 1.0, part) {
            ui.request_repaint();
        }
    }

    /// Where a province's unit is on the screen.
    pub fn spot(&self, province: ProvinceId) -> Option<Pos2> {
        self.geometry.anchor(province).map(|anchor| self.camera.project(anchor))
    }

    /// In the map's own units.
    pub(crate) fn distance(&self, from: ProvinceId, to: ProvinceId) -> f32 {
        let ends = self.geometry.anchor(from).zip(self.geometry.anchor(to));
        ends.map_or(f32::INFINITY, |(from, to)| from.distance(to))
    }

    /// The ground at a position on the screen.
    pub fn province_at(&self, position: Pos2) -> Option<ProvinceId> {
        self.geometry.province_at(self.camera.unproject(position))
    }

    pub fn unit_radius(&self) -> f32 {
        self.camera.unit_radius()
    }

    /// Plays out a step, after any that is playing. Clicks go to the present position meanwhile.
    pub fn play(&mut self, before: Scene, after: Scene, marks: Vec<(Mark, Ink)>) {
        self.acts.extend(Act::new(before, after, marks));
        if self.acts.len() > MOST_ACTS {
            (_, self.began) = (self.acts.pop_front(), None);
        }
    }

    pub fn is_playing(&self) -> bool {
        !self.acts.is_empty()
    }

    pub fn skip(&mut self) {
        self.acts.clear();
        self.began = None;
    }

    /// How many seconds of the first act are over.
    fn wind(&mut self, ui: &Ui) -> f32 {
        let time = ui.input(|input| input.time);
        let over = |(act, began): (&Act, f64)| time - began >= f64::from(act.length());
        if self.acts.front().zip(self.began).is_some_and(over) {
            (_, self.began) = (self.acts.pop_front(), None);
            ui.request_repaint();
        }
        if self.acts.is_empty() {
            return 0.0;
        }
        ui.request_repaint();
        (time - *self.began.get_or_insert(time)) as f32
    }

    pub fn show(&mut self, ui: &Ui, window: Rect, scene: &Scene, focus: &Focus) -> Pointing {
        self.camera.resize(window);
        let mut response =
            ui.interact(window, ui.scope_id().with("map"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, scene.map.name()));
        self.steer(ui, &response);
        let press = self.fingers.press;
        if press == Press::Gesture {
            response.flags.remove(Flags::CLICKED | Flags::LONG_TOUCHED);
        }
        let time = self.wind(ui);

        let painter = ui.painter_at(self.camera.covered());
        let (camera, highlight) = (self.camera, self.highlight);
        let (geometry, colours) = (&self.geometry, &theme::palette(ui).map);
        let canvas = Canvas { painter: &painter, geometry, camera, scene, colours, highlight };
        let placed = pieces::place(&canvas);
        let touching = self.fingers.are_down() || response.clicked();
        let under = |position: Pos2| match press {
            Press::Tap if touching => aim::by_finger(&canvas, &placed, focus, position),
            Press::Gesture if touching => None,
            _ => aim::by_mouse(&canvas, &placed, position),
        };
        let pointer = ui.pointer_latest_pos().filter(|_| response.contains_pointer());
        let panning = response.dragged() && self.held.is_none();
        let hovered = pointer.filter(|_| !panning).and_then(under);

        let mut clicked = announce(ui, &canvas, &placed);
        if response.clicked() {
            clicked = response.interact_pointer_pos().and_then(under);
        }
        let mut grabbed = None;
        // A finger always drags the map, since on a small screen it often lands on a unit.
        if response.drag_started_by(egui::PointerButton::Primary) && press == Press::Mouse {
            let origin = ui.input(|input| input.pointer.press_origin());
            let unit = origin.and_then(|origin| aim::token_under(&placed, origin));
            grabbed = unit.filter(|unit| focus.starts.contains(unit));
            self.held = grabbed;
        } else if response.drag_stopped() {
            clicked = self.held.take().and_then(|held| hovered.filter(|&to| to != held));
        }
        if panning && grabbed.is_none() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if hovered
            .is_some_and(|it| focus.targets.contains(&it) || focus.starts.contains(&it))
        {
            ui.set_cursor_icon(CursorIcon::PointingHand);
        }

        match self.acts.front() {
            Some(act) => paint_act(ui, &canvas, &mut self.picture, act, time),
            None => paint_position(ui, &canvas, &mut self.picture, focus, hovered),
        }
        Pointing { response, hovered, clicked, grabbed }
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let touched = self.fingers.are_down();
        self.fingers.steer(ui, &mut self.camera);
        if touched || self.fingers.are_down() {
            return;
        }
        if response.dragged() && self.held.is_none() && !response.drag_started() {
            self.camera.pan(response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|it| (it.smooth_scroll_delta(), it.zoom_delta()));
            let factor = pinch * (scroll.y * 0.0018).exp();
            if factor != 1.0 || scroll.x != 0.0 {
                self.camera.zoom_about(pointer, factor);
                self.camera.pan(Vec2::X * scroll.x);
            }
        }
    }
}

/// The size at which a map's picture shows every label.
pub(crate) fn picture_size(scene: &Scene) -> Option<Vec2> {
    outlines::of(scene.map.id()).map(|shapes| shapes.size.into())
}

/// Paints a whole map as outlines, for a vector picture.
pub(crate) fn paint_picture(painter: &Painter, scene: &Scene) -> Option<()> {
    let geometry = &Geometry::of(scene.map)?;
    let camera = Camera::fitting(painter.clip_rect(), geometry.size(), geometry.shapes.wraps);
    let colours = &theme::palette(painter.ctx()).map;
    let canvas = Canvas { painter, geometry, camera, scene, colours, highlight: None };
    painter.extend(terrain::outlines(&canvas));
    let mut sketch = Sketch::new(&canvas);
    sketch.advance(&canvas, &Focus::default(), |shapes| shapes, || true);
    let layers = sketch.finish();
    [layers.below, layers.tokens, layers.above].iter().for_each(|it| painter.extend(it.shapes()));
    Some(())
}

fn outline_focus(canvas: &Canvas, focus: &Focus, hovered: Option<ProvinceId>) {
    let Canvas { painter, colours, .. } = canvas;
    let outline = |ids: &BTreeSet<ProvinceId>, width: f32, colour: Color32| {
        if (1..=terrain::CROWD).contains(&ids.len()) {
            painter.extend(terrain::outline(canvas, ids, Stroke::new(width, colour)));
        }
    };
    outline(&canvas.scene.lit, 1.8, colours.target);
    outline(&focus.targets, 1.3, colours.target.gamma_multiply(0.85));
    if let Some(hovered) = hovered {
        painter.extend(terrain::wash(canvas, &[hovered], Color32::from_white_alpha(14)));
        let strength = if focus.targets.contains(&hovered) { 1.0 } else { 0.7 };
        outline(&[hovered].into(), 1.6, colours.label.gamma_multiply(strength));
    }
    if let Some(cursor) = focus.cursor {
        outline(&[cursor].into(), 5.0, colours.outline);
        outline(&[cursor].into(), 2.6, Color32::WHITE);
    }
}

fn paint_position(
    ui: &Ui,
    canvas: &Canvas,
    picture: &mut Picture,
    focus: &Focus,
    hovered: Option<ProvinceId>,
) {
    let (ground, layers) = picture.follow(ui, canvas, focus);
    // A preview changes with every move of the pointer, and so stays out of the picture.
    let (painter, preview) = (canvas.painter, marks::preview(canvas));
    paint_ground(painter, ground);
    outline_focus(canvas, focus, hovered);
    painter.extend(layers.below.shapes());
    painter.extend(preview.under);
    painter.extend(layers.tokens.shapes());
    painter.extend(layers.above.shapes());
    painter.extend(preview.over);
}

/// Under a clip rectangle of its own, so that egui starts a new mesh after it, and does not copy
/// the ground again to make room for what follows.
fn paint_ground(painter: &egui::Painter, ground: egui::Shape) {
    painter.with_clip_rect(painter.clip_rect().shrink(0.01)).add(ground);
}

fn paint_act(ui: &Ui, canvas: &Canvas, picture: &mut Picture, act: &Act, time: f32) {
    let (painter, canvas) = (canvas.painter, &Canvas { scene: act.stage(time), ..*canvas });
    let (ground, layers) = picture.follow(ui, canvas, &Focus::default());
    paint_ground(painter, ground);
    painter.extend(layers.below.shapes());
    painter.extend(act.tokens(canvas, time));
    painter.extend(layers.above.shapes());
    painter.extend(act.effects(canvas, time));
}

/// Names each province and token to assistive software, and gives the one that it activated.
fn announce(ui: &Ui, canvas: &Canvas, placed: &[Placed]) -> Option<ProvinceId> {
    ui.accesskit_node_builder(ui.scope_id().with("map"), |_| ())?;
    let map = canvas.scene.map;
    let provinces = map.provinces().iter().filter_map(|province| {
        Some((province.id, canvas.spot(province.id)?, province.name.clone()))
    });
    let tokens = placed.iter().map(|Placed { token, centre, .. }| {
        let name = format!("{} in {}", token.title(map), map.place_name(token.place));
        (token.place.province, *centre, name)
    });
    let mut activated = None;
    for (index, (province, spot, name)) in provinces.chain(tokens).enumerate() {
        let id = ui.scope_id().with(("map", index));
        let rect = Rect::from_center_size(spot, Vec2::splat(canvas.camera.unit_radius()));
        let response = ui.interact(rect, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        ui.accesskit_node_builder(id, |node| {
            node.add_action(accesskit::Action::Click);
            node.set_description(super::details::summary(canvas.scene, province));
        });
        if ui.input(|input| input.has_accesskit_action_request(id, accesskit::Action::Click)) {
            activated = Some(province);
        }
    }
    activated
}
