//! The map, with the draft and the report drawn on it, and what floats over it.

mod cursor;
mod toolbar;

use std::collections::BTreeMap;

use brink_maps::{PowerId, ProvinceId};
use brink_protocol::Clock;
use brink_rules::Click;
use egui::{Align2, Key, Rect, Ui, vec2};

use self::toolbar::Toolbar;
use super::history::playback::Playback;
use super::history::report::ReportView;
use super::orders::prompts;
use super::pass::{Pass, Wish, promises, walk};
use crate::board::{self, Focus, MapView};
use crate::model::{Ink, Picking, Scene, Word};
use crate::ui::floating::{floating, glass};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window};

#[derive(Default)]
pub(in crate::play) struct MapArea {
    view: Option<MapView>,
    toolbar: Toolbar,
    pub hovered: Option<ProvinceId>,
    playback: Playback,
    /// Where the keyboard points, until the mouse moves.
    cursor: Option<ProvinceId>,
    /// The last province that was tapped, which stands in for the one under a mouse.
    tapped: Option<ProvinceId>,
    /// The provinces that were last asked for together, lit until the next click.
    found: Vec<ProvinceId>,
    /// Whether those have been drawn, so that the next one starts afresh.
    drawn: bool,
}

impl MapArea {
    pub fn reveal(&mut self, province: ProvinceId) {
        if std::mem::take(&mut self.drawn) {
            self.found.clear();
        }
        self.found.push(province);
        self.cursor = Some(province);
        self.bring_into_view(province);
    }

    pub fn bring_into_view(&mut self, province: ProvinceId) {
        if let Some(view) = &mut self.view {
            view.bring_into_view(province);
        }
    }

    pub fn is_playing(&self) -> bool {
        self.view.as_ref().is_some_and(MapView::is_playing)
    }

    pub fn highlighted(&self) -> Option<PowerId> {
        self.view.as_ref()?.highlight
    }

    pub fn highlight(&mut self, power: Option<PowerId>) {
        if let Some(view) = &mut self.view {
            view.highlight = power;
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        mut scene: Scene,
        report: &mut ReportView,
    ) {
        let room = ui.available_rect_before_wrap();
        let inside = prompts::inside(ui);
        let now = pass.now;
        if self.view.is_none() {
            self.view = MapView::new(&scene, room);
            let home = home(pass, &scene).or(pass.orderable.first().copied());
            match &mut self.view {
                Some(view) if window::compact(ui) => fill(view, room, &scene, home),
                _ => home.into_iter().for_each(|home| self.bring_into_view(home)),
            }
        }
        let Some(view) = &mut self.view else { return layout::waiting(ui, "Fetching the map…") };
        self.playback.follow(pass, view);
        // A prompt is about the position as it is now, so the map must not lag behind it.
        let prompted = pass.panel.live()
            && now.model.awaited()
            && now.model.turn.is_some_and(|turn| turn.clock != Clock::Moves);
        if pass.entry.busy() || prompted || theme::reduced_motion(ui) {
            view.skip();
        }
        if let Some(picking) = pass.company.picking {
            return pick(ui, pass, view, &scene, picking);
        }

        let orders = pass.orders().filter(|_| !pass.panel.live());
        let shortcuts = walk::shortcuts(now.choices, now.path, orders);
        let mut focus = focus(pass);
        focus.targets.extend(shortcuts.keys());
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.cursor = None;
        }
        let entered = cursor::steer(ui, &mut self.cursor, view, &scene, &focus);
        focus.cursor = self.cursor;
        let next = self.hovered.map(|hovered| after_click(now.path, &shortcuts, hovered));
        let candidate = next.and_then(|path| walk::order_at(now.choices, &path));
        let previews = pass.entry.unconfirmed.front().map(String::as_str).or(candidate);
        let preview = previews.and_then(|order| now.rules.describe(now.payload, order));
        let quoted = pass.company.pointed.iter().flat_map(|quote| &quote.marks);
        scene.marks.extend(quoted.map(|mark| (mark.clone(), Ink::Preview)));
        if pass.company.pointed.is_empty() {
            report.draw_on(&mut scene, pass);
        }
        scene.marks.extend(pass.orders().map(|mark| (mark.clone(), Ink::Draft)));
        let previewed = preview.iter().flat_map(|preview| &preview.marks);
        scene.marks.extend(previewed.map(|mark| (mark.clone(), Ink::Preview)));
        scene.lit.extend(&self.found);
        self.drawn = true;

        let pointing = view.show(ui, room, &scene, &focus);
        if pointing.response.clicked() || pointing.response.drag_started() {
            let another = pointing.clicked.filter(|&province| self.tapped != Some(province));
            self.tapped = another.filter(|_| window::by_touch(ui) && now.path.is_empty());
        }
        let hovered = self.cursor.or(pointing.hovered).or(self.tapped);
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            ui.request_repaint();
        }
        let (clicked, idle) = (pointing.clicked.or(entered), !pass.entry.busy());
        let (escape, shift) = ui.input(|it| (it.key_pressed(Key::Escape), it.modifiers.shift));
        let right = pointing.response.secondary_clicked();
        let supporter = if right { pointing.hovered } else { clicked.filter(|_| shift) };
        if let Some(unit) = supporter.filter(|unit| idle && focus.starts.contains(unit)) {
            start(pass, vec![unit.into(), "Support".into()]);
        } else if let Some(unit) = pointing.grabbed {
            start(pass, vec![unit.into()]);
        } else if let Some(province) = clicked {
            click(pass, after_click(now.path, &shortcuts, province), province);
        } else if right || escape {
            view.highlight = view.highlight.filter(|_| !idle);
            pass.entry.cancel();
        }
        if clicked.is_some() || right || escape {
            self.cursor = self.cursor.filter(|_| entered.is_some() || !idle);
            self.toolbar.fold();
            self.found.clear();
            view.skip();
            report.unpick();
            ui.request_repaint();
        }
        if let Some(province) = clicked.filter(|it| idle && !focus.starts.contains(it)) {
            report.pick_failure_in(pass, province);
        }

        let aim = preview
            .as_ref()
            .filter(|_| !pass.entry.unconfirmed.is_empty())
            .and_then(|it| crate::games::strikes::target(&it.marks));
        let subject = aim
            .or(walk::provinces(now.path).next())
            .or(scene.lit.first().copied())
            .or(self.tapped.filter(|_| window::compact(ui)))
            .and_then(|it| view.spot(it));
        pass.action_is_low = subject.is_some_and(|spot| spot.y > room.center().y);
        pass.action_is_right = subject.is_some_and(|spot| spot.x > room.center().x);
        let corner = Align2::RIGHT_TOP.anchor_size(room.right_top(), prompts::OVERLAY_ROOM);
        let watched = walk::provinces(now.path).chain(scene.lit.iter().copied());
        pass.corner_is_busy = watched.filter_map(|it| view.spot(it)).any(|it| corner.contains(it));
        if pass.sheet_is_open && window::upright(ui) {
            return;
        }
        // On a phone the card would hide the targets, or lie under a failure's explanation.
        let crowded = window::compact(ui)
            && (pass.entry.busy() || report.explanation(pass, scene.map).is_some());
        if let Some(province) = self.hovered.filter(|_| !self.toolbar.searching() && !crowded) {
            let order = candidate.and_then(|order| {
                let words = now.rules.describe(now.payload, order)?.words;
                let breach = promises::treachery(now, &pass.reading.pacts, order);
                Some((words, breach.or_else(|| pass.panel.hint(now, order))))
            });
            hover_card(ui, inside, pass, &scene, province, order, report.reason_in(pass, province));
        }
        prompts::banner(ui, inside, pass, &scene);
        if let Some((order, reason)) =
            report.explanation(pass, scene.map).filter(|_| !pass.entry.busy())
        {
            prompts::explanation(ui, inside, pass, &order, reason);
        }
        prompts::verbs(ui, inside, pass, view, &focus);
        if !(window::compact(ui) && pass.entry.busy()) {
            self.toolbar.show(ui, inside, pass, &scene, view, report);
        }
    }
}

/// The map while its clicks go to the screen's owner.
fn pick(ui: &Ui, pass: &mut Pass, view: &mut MapView, scene: &Scene, picking: &Picking) {
    let (chosen, targets) = (picking.chosen.clone(), picking.targets.clone());
    let focus = Focus { chosen, targets, ..Focus::default() };
    let clicked = view.show(ui, ui.available_rect_before_wrap(), scene, &focus).clicked;
    let picked = clicked.filter(|province| focus.targets.contains(province));
    pass.words.extend(picked.map(|province| Word::Picked(Some(province))));
    floating(ui, "picking", Align2::CENTER_TOP, prompts::inside(ui)).show(ui, |ui| {
        glass(ui).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                ui.label(theme::body(picking.wanted, pass.now.palette.accent));
                if ui.button("Cancel").clicked() || shortcut(ui, Key::Escape) {
                    pass.words.push(Word::Picked(None));
                }
            });
        });
    });
}

/// A phone opens on the player's own country, near enough to tap its units and with no bars
/// beside the map.
fn fill(view: &mut MapView, room: Rect, scene: &Scene, home: Option<ProvinceId>) {
    const STEP: f32 = 1.05;
    const LEAST_UNIT: f32 = 11.5;
    let stretch = board::picture_size(scene).map_or(1.0, |size| {
        let fit = room.size() / size;
        fit.max_elem() / fit.min_elem()
    });
    view.zoom_by(stretch);
    let Some(home) = home else { return };
    for _ in 0..64 {
        if view.unit_radius() < LEAST_UNIT {
            view.zoom_by(STEP);
        }
    }
    view.spot(home).into_iter().for_each(|spot| view.pan(room.center() - spot));
}

/// The clicks so far, as they would be after one more on a province.
fn after_click(
    path: &[Click],
    shortcuts: &BTreeMap<ProvinceId, Vec<Click>>,
    province: ProvinceId,
) -> Vec<Click> {
    shortcuts.get(&province).cloned().unwrap_or_else(|| [path, &[province.into()]].concat())
}

/// Starts an order afresh. In the sandbox that may be for another seat's unit.
fn start(pass: &mut Pass, path: Vec<Click>) {
    let unit = walk::provinces(&path).next();
    let others = pass.sandbox.filter(|_| !pass.panel.live());
    match others.zip(unit).and_then(|(others, unit)| others.units.get(&unit)) {
        Some(&seat) => pass.wish = Some(Wish::Command(seat, path)),
        None => pass.entry.walk(pass.now, path),
    }
}

/// A click that does not continue the order starts another, or else cancels.
fn click(pass: &mut Pass, longer: Vec<Click>, province: ProvinceId) {
    let (now, fresh) = (pass.now, vec![province.into()]);
    if walk::leads_on(now.choices, &longer) {
        pass.entry.walk(now, longer);
    } else if now.path == fresh {
        pass.entry.cancel();
    } else {
        start(pass, fresh);
    }
}

/// The capital of a power that the viewer plays, unless a rival holds it.
fn home(pass: &Pass, scene: &Scene) -> Option<ProvinceId> {
    let seat = pass.now.model.seat?;
    let rows = pass.panel.standings(pass.now).rows;
    let power = rows.into_iter().find(|row| row.seat == Some(seat))?.power?;
    let capital = scene.map.power(power)?.capital;
    let holder = scene.looks.get(&capital).and_then(|look| look.owner);
    holder.is_none_or(|holder| holder == power).then_some(capital)
}

fn focus(pass: &Pass) -> Focus {
    let (choices, path) = (pass.now.choices, pass.now.path);
    let mut starts = walk::branches(choices, &[]).provinces;
    let own_starts = starts.clone();
    let others = pass.sandbox.filter(|_| !pass.panel.live());
    starts.extend(others.into_iter().flat_map(|others| others.units.keys()));

    let targets = match path {
        [] if pass.lights_starts() && !pass.entry.busy() => own_starts,
        [] => Default::default(),
        _ => walk::branches(choices, path).provinces,
    };
    let waiting = if pass.entry.busy() { Default::default() } else { pass.waiting.clone() };
    // Halfway through a support, a drag on another unit must not start a new order.
    let starts = if path.len() > 1 { Default::default() } else { starts };
    let chosen = walk::provinces(path).collect();
    Focus { chosen, targets, starts, waiting, cursor: None }
}

/// The details of the province under the pointer. They sit in a corner, since beside the pointer
/// they would hide the very provinces that a player is choosing between.
fn hover_card(
    ui: &Ui,
    inside: Rect,
    pass: &Pass,
    scene: &Scene,
    province: ProvinceId,
    order: Option<(String, Option<String>)>,
    failure: Option<&str>,
) {
    let inside = inside.with_min_y(inside.top() + theme::main_control(ui) + size::GAP);
    let corner = Rect::from_min_size(inside.left_top(), vec2(260.0, 150.0));
    let covered = ui.pointer_latest_pos().is_some_and(|pointer| corner.contains(pointer));
    let align = match (window::compact(ui), covered) {
        // The game's own prompt has the edge that is clear of the action, so this takes the top.
        (true, _) if pass.action_is_right => Align2::LEFT_TOP,
        (true, _) | (false, true) => Align2::RIGHT_TOP,
        (false, false) => Align2::LEFT_TOP,
    };
    let area = floating(ui, "details", align, inside).interactable(false);
    area.show(ui, |ui| {
        glass(ui).show(ui, |ui| {
            ui.set_width((inside.width() * 0.2).clamp(156.0, 210.0));
            board::details(ui, scene, province);
            if let Some(reason) = failure {
                ui.label(theme::caption(ui, reason).color(theme::palette(ui).danger));
            }
            if let Some((words, hint)) = order {
                ui.separator();
                ui.colored_label(theme::palette(ui).accent, words);
                hint.map(|hint| ui.label(hint));
            }
        });
    });
}
