//! The map, with the draft and the report drawn on it, and what floats over it.

use brink_maps::{PowerId, ProvinceId};
use egui::{Align2, Key, Rect, Ui, vec2};

use super::pass::Pass;
use super::report::ReportView;
use super::toolbar::Toolbar;
use super::{prompts, walk};
use crate::board::{self, Focus, Ink, MapView, Scene};
use crate::theme::size;

#[derive(Default)]
pub(super) struct MapArea {
    view: Option<MapView>,
    toolbar: Toolbar,
    pub hovered: Option<ProvinceId>,
    /// The province that was last asked for, lit until the next click.
    found: Option<ProvinceId>,
}

impl MapArea {
    pub fn reveal(&mut self, province: ProvinceId) {
        self.found = Some(province);
        self.bring_into_view(province);
    }

    pub fn bring_into_view(&mut self, province: ProvinceId) {
        if let Some(view) = &mut self.view {
            view.bring_into_view(province);
        }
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
        let window = ui.available_rect_before_wrap();
        let now = pass.now;
        if self.view.is_none() {
            self.view = MapView::new(&scene, window);
            let home = pass.orderable.first().copied().or_else(|| home(pass, &scene));
            home.into_iter().for_each(|home| self.bring_into_view(home));
        }
        let Some(view) = &mut self.view else { return };

        let focus = focus(pass);
        let next = self.hovered.map(|hovered| [now.path, &[hovered.into()]].concat());
        let candidate = next.and_then(|path| walk::order_at(now.choices, &path));
        let previews = pass.entry.unconfirmed.front().map(String::as_str).or(candidate);
        let preview = previews.and_then(|order| now.rules.describe(now.payload, order));
        report.draw_on(&mut scene, pass);
        scene.marks.extend(pass.reading.marks().map(|mark| (mark.clone(), Ink::Draft)));
        let previewed = preview.iter().flat_map(|preview| &preview.marks);
        scene.marks.extend(previewed.map(|mark| (mark.clone(), Ink::Preview)));
        scene.lit.extend(self.found);

        let pointing = view.show(ui, window, &scene, &focus);
        if std::mem::replace(&mut self.hovered, pointing.hovered) != pointing.hovered {
            ui.request_repaint();
        }
        if let Some(province) = pointing.grabbed {
            pass.entry.walk(now, vec![province.into()]);
        } else if let Some(province) = pointing.clicked {
            pass.entry.click(now, province.into());
        }
        let escape = ui.input(|input| input.key_pressed(Key::Escape));
        if pointing.response.secondary_clicked() || escape {
            if !pass.entry.busy() {
                view.highlight = None;
            }
            pass.entry.cancel();
        }
        if pointing.clicked.is_some() || pointing.response.secondary_clicked() || escape {
            self.found = None;
            report.unpick();
        }

        let inside = window.shrink(size::PAD);
        if let Some(province) = self.hovered.filter(|_| !self.toolbar.searching()) {
            let order = candidate.and_then(|order| {
                let words = now.rules.describe(now.payload, order)?.words;
                Some((words, pass.panel.hint(now, order)))
            });
            hover_card(ui, inside, &scene, province, order);
        }
        let aim = preview
            .as_ref()
            .filter(|_| !pass.entry.unconfirmed.is_empty())
            .and_then(|it| crate::games::strikes::target(&it.marks));
        let subject = aim.or(walk::provinces(now.path).next()).and_then(|it| view.spot(it));
        pass.action_is_low = subject.is_some_and(|spot| spot.y > window.center().y);
        let corner = Align2::RIGHT_TOP.anchor_size(window.right_top(), prompts::OVERLAY_ROOM);
        let watched = walk::provinces(now.path).chain(scene.lit.iter().copied());
        pass.corner_is_busy = watched.filter_map(|it| view.spot(it)).any(|it| corner.contains(it));
        prompts::banner(ui, inside, pass, &scene, &focus);
        prompts::verbs(ui, inside, pass, view, &focus);
        self.toolbar.show(ui, inside, pass, &scene, view, report);
    }
}

/// The capital of a power that the viewer plays.
fn home(pass: &Pass, scene: &Scene) -> Option<ProvinceId> {
    let seat = pass.now.model.seat?;
    let rows = pass.panel.standings(pass.now).rows;
    let power = rows.into_iter().find(|row| row.seat == Some(seat))?.power?;
    scene.map.power(power).map(|power| power.capital)
}

fn focus(pass: &Pass) -> Focus {
    let (choices, path) = (pass.now.choices, pass.now.path);
    let starts = walk::branches(choices, &[]).provinces;

    let targets = match path {
        [] if pass.lights_starts() && !pass.entry.busy() => starts.clone(),
        [] => Default::default(),
        _ => walk::branches(choices, path).provinces,
    };
    let waiting = if pass.entry.busy() { Default::default() } else { pass.waiting.clone() };
    // Halfway through a support, a drag on another unit must not start a new order.
    let starts = if path.len() > 1 { Default::default() } else { starts };
    let chosen = walk::provinces(path).collect();
    Focus { chosen, targets, starts, waiting }
}

/// The details of the province under the pointer. They sit in a corner, since beside the pointer
/// they would hide the very provinces that a player is choosing between.
fn hover_card(
    ui: &Ui,
    inside: Rect,
    scene: &Scene,
    province: ProvinceId,
    order: Option<(String, Option<String>)>,
) {
    let inside = inside.with_min_y(inside.top() + size::MAIN_CONTROL + size::GAP);
    let corner = Rect::from_min_size(inside.left_top(), vec2(260.0, 150.0));
    let covered = ui.pointer_latest_pos().is_some_and(|pointer| corner.contains(pointer));
    let align = if covered { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let area = prompts::floating(ui, "details", align, inside).interactable(false);
    area.show(ui, |ui| {
        prompts::glass(ui).show(ui, |ui| {
            ui.set_width((inside.width() * 0.2).clamp(156.0, 210.0));
            board::details(ui, scene, province);
            if let Some((words, hint)) = order {
                ui.separator();
                ui.colored_label(crate::theme::palette(ui).accent, words);
                hint.map(|hint| ui.label(hint));
            }
        });
    });
}
