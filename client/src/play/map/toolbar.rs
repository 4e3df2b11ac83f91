//! The map's own controls: search, zoom, the last turn, and the way into the sandbox.

use brink_maps::Map;
use egui::{Align2, Button, Id, Key, Rect, Ui, Vec2, vec2};

use crate::board::MapView;
use crate::model::{Ask, Scene};
use crate::play::history::playback;
use crate::play::history::report::ReportView;
use crate::play::orders::prompts;
use crate::play::pass::{Pass, Wish};
use crate::ui::floating::{floating, glass};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window};

const ZOOM_STEP: f32 = 1.4;
const PAN_STEP: f32 = 90.0;
const MOST_RESULTS: usize = 7;

#[derive(Default)]
pub(in crate::play) struct Toolbar {
    /// What is typed in the search field, while it is open.
    search: Option<String>,
    /// A phone keeps the buttons folded into one until they are asked for.
    unfolded: bool,
}

impl Toolbar {
    pub fn searching(&self) -> bool {
        self.search.is_some()
    }

    pub fn fold(&mut self) {
        self.unfolded = false;
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        inside: Rect,
        pass: &mut Pass,
        scene: &Scene,
        view: &mut MapView,
        report: &mut ReportView,
    ) {
        let arrows = [(Key::ArrowLeft, Vec2::X), (Key::ArrowUp, Vec2::Y)]
            .into_iter()
            .zip([Key::ArrowRight, Key::ArrowDown]);
        for ((key, way), opposite) in arrows {
            let shifted = |key| {
                !ui.text_edit_focused()
                    && ui.input_mut(|it| it.consume_key(egui::Modifiers::SHIFT, key))
            };
            view.pan(way * PAN_STEP * (f32::from(shifted(key)) - f32::from(shifted(opposite))));
        }
        floating(ui, "toolbar", Align2::LEFT_TOP, inside).show(ui, |ui| {
            let compact = window::compact(ui);
            glass(ui).inner_margin(if compact { 1.0 } else { size::TIGHT }).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, if compact { 0.0 } else { size::TIGHT });
                let mut buttons =
                    |this: &mut Self, ui: &mut Ui| this.buttons(ui, pass, scene.map, view, report);
                let opened = if compact {
                    self.folding(ui, inside, buttons)
                } else {
                    ui.horizontal(|ui| buttons(self, ui)).inner
                };
                self.search(ui, opened, inside, scene.map, &mut pass.asks);
            });
        });
    }

    /// A search takes the buttons' place, to leave room above the keyboard.
    fn folding(
        &mut self,
        ui: &mut Ui,
        inside: Rect,
        buttons: impl FnOnce(&mut Self, &mut Ui) -> bool,
    ) -> bool {
        ui.set_max_width(inside.width() - size::TIGHT);
        if self.search.is_some() {
            return false;
        }
        let row = ui.horizontal_wrapped(|ui| {
            let face = if self.unfolded { "×" } else { "Tools" };
            let button = Button::selectable(false, face).min_size(theme::least_target(ui));
            self.unfolded ^= ui.add(button).accessible_name("Map tools").clicked();
            self.unfolded && buttons(self, ui)
        });
        row.inner
    }

    /// Gives whether the search was opened.
    fn buttons(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        map: &Map,
        view: &mut MapView,
        report: &mut ReportView,
    ) -> bool {
        let tool = |ui: &mut Ui, face: &str, name: &str, key: Key, on: bool| {
            let button = Button::selectable(on, face).min_size(Vec2::splat(theme::control(ui)));
            let response = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
            let tip = format!("{name} ({})", key.symbol_or_name());
            response.accessible_name(name).on_hover_text(tip).clicked() || shortcut(ui, key)
        };
        let toggled = tool(ui, "Find", "Find a province", Key::Slash, self.search.is_some());
        if toggled {
            self.search = self.search.is_none().then(String::new);
        }
        if tool(ui, "−", "Zoom out", Key::Minus, false) {
            view.zoom_by(1.0 / ZOOM_STEP);
        }
        if tool(ui, "+", "Zoom in", Key::Equals, false) {
            view.zoom_by(ZOOM_STEP);
        }
        if tool(ui, "Fit", "Show the whole map", Key::Num0, false) {
            view.fit();
        }
        if let Some(power) = view.highlight.and_then(|power| map.power(power)) {
            let button = Button::selectable(true, format!("{} ×", power.name));
            if ui.add(button).on_hover_text("Show every power again").clicked() {
                view.highlight = None;
            }
        }
        if report.has_marks(pass) {
            let shown = report.marks_shown(pass);
            if tool(ui, "Last turn", "Show the last turn's orders", Key::L, shown) {
                report.show_marks(!shown);
            }
        }
        if view.is_playing() && !pass.panel.live() {
            if tool(ui, "Skip", "Skip", Key::P, false) {
                view.skip();
            }
        } else if report.has_marks(pass)
            && !pass.panel.live()
            && !theme::reduced_motion(ui)
            && tool(ui, "Play", "Play the last turn again", Key::P, false)
        {
            playback::again(pass, view);
            ui.request_repaint();
        }
        if let Some(planning) = prompts::sandbox_state(pass)
            && tool(ui, "Sandbox", "Sandbox", Key::X, planning)
        {
            pass.wish = Some(Wish::Plan);
        }
        toggled
    }

    fn search(&mut self, ui: &mut Ui, opened: bool, inside: Rect, map: &Map, asks: &mut Vec<Ask>) {
        let Some(text) = &mut self.search else { return };
        let compact = window::compact(ui);
        let width =
            if compact { (inside.width() - size::TIGHT).min(340.0) } else { ui.min_rect().width() };
        let field =
            layout::field(text, "Province or power", width - theme::least_target(ui).x - 2.0)
                .id(Id::unique("search"));
        let row = ui.horizontal(|ui| {
            let field = ui.add(field).accessible_name("Province or power");
            (
                field,
                compact
                    && ui
                        .add(theme::quiet_button(ui, "×"))
                        .accessible_name("Close the search")
                        .clicked(),
            )
        });
        let (field, closed) = row.inner;
        if opened {
            field.request_focus();
        }
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        let (enter, mut done) =
            (field.lost_focus() && pressed(Key::Enter), closed || pressed(Key::Escape));
        let mut results = matches(map, text);
        results.truncate(
            ((inside.height() / (theme::control(ui) + 2.0)) as usize).saturating_sub(1).max(1),
        );
        if results.is_empty() && !text.trim().is_empty() {
            ui.label(theme::caption(ui, "  Nothing by that name"));
        }
        for (rank, (name, note, wanted)) in results.into_iter().enumerate() {
            let row = Button::selectable(rank == 0, name).right_text(theme::caption(ui, note));
            if ui.add(row.min_size(vec2(width, 0.0))).clicked() || (enter && rank == 0) {
                asks.extend(wanted);
                done = true;
            }
        }
        if done {
            (self.search, self.unfolded) = (None, false);
        }
    }
}

/// Provinces and powers by name, id or alias: exact matches first, then beginnings.
fn matches<'a>(map: &'a Map, text: &str) -> Vec<(&'a str, String, Vec<Ask>)> {
    let text = text.trim().to_lowercase();
    let rank = |name: &String| {
        let name = name.to_lowercase();
        let at = name.find(&text).filter(|_| !text.is_empty())?;
        Some(u8::from(name != text) + u8::from(at > 0))
    };
    let provinces = map.provinces().iter().filter_map(|it| {
        let code = it.id.to_string();
        let rank = [&it.name, &code].into_iter().chain(&it.aliases).filter_map(rank).min()?;
        Some((rank, (it.name.as_str(), code, vec![Ask::Show(it.id)])))
    });
    let powers = map.powers().iter().filter_map(|it| {
        let asks = vec![Ask::Show(it.capital), Ask::Highlight(Some(it.id))];
        Some((rank(&it.name)?, (it.name.as_str(), "power".to_owned(), asks)))
    });
    let mut found: Vec<_> = provinces.chain(powers).collect();
    found.sort_by_key(|(rank, (name, ..))| (*rank, *name));
    found.into_iter().take(MOST_RESULTS).map(|(_, result)| result).collect()
}
