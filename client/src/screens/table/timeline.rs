//! Stepping through a game's history.

use std::borrow::Cow;

use brink_protocol::{Frame, TableInfo};
use egui::{Align, Button, Key, Label, Layout, Slider, Ui, UiBuilder, vec2};

use crate::ui::theme::{self, size};
use crate::ui::{bar, window};

#[derive(Default)]
pub(crate) struct Timeline {
    /// Absent while following the present.
    at: Option<u32>,
}

impl Timeline {
    pub fn from_the_start() -> Self {
        Self { at: Some(0) }
    }

    pub fn step(&self, last: u32) -> u32 {
        self.at.map_or(last, |step| step.min(last))
    }

    pub fn go(&mut self, ui: &Ui, step: u32, last: u32) {
        self.at = Some(step).filter(|&step| step < last);
        ui.request_repaint();
    }

    /// The table to show beside a step: an earlier one does not yet know how things ended.
    pub fn table_at(table: &TableInfo, present: bool) -> Cow<'_, TableInfo> {
        let mut table = Cow::Borrowed(table);
        if !present {
            let earlier = table.to_mut();
            earlier.ending = None;
            earlier.seats.iter_mut().for_each(|seat| seat.eliminated = false);
        }
        table
    }

    /// The phase's title, between buttons for the steps on either side, and then the clock. A
    /// phone has the clock under the title.
    pub fn stepper(&mut self, ui: &mut Ui, last: u32, frame: &Frame, clock: impl FnOnce(&mut Ui)) {
        let title = frame.heading();
        let step = self.step(last);
        let arrow = |ui: &mut Ui, enabled: bool, sign: &str, name: &str, key: Key| {
            let palette = theme::palette(ui);
            let ink = if enabled { palette.text } else { palette.control_hovered };
            let button = ui.add_enabled(
                enabled,
                Button::new(theme::body(sign, ink))
                    .frame_when_inactive(false)
                    .min_size(theme::least_target(ui)),
            );
            let typed = !ui.text_edit_focused() && ui.input(|input| input.key_pressed(key));
            let button = button.on_hover_text(format!("{name}  {}", key.symbol_or_name()));
            button.accessible_name(name).clicked() || (enabled && typed)
        };
        let compact = window::compact(ui);
        ui.spacing_mut().item_spacing.x = if compact { 0.0 } else { size::TIGHT };
        let width = (ui.available_width() - 2.0 * size::TOUCH).min(240.0);
        if compact {
            ui.add_space((ui.available_width() - width) / 2.0 - size::TOUCH);
        }
        if arrow(ui, step > 0, "◀", "Step back", Key::OpenBracket) {
            self.go(ui, step - 1, last);
        }
        let mut clock = Some(clock);
        if let Some(clock) = clock.take_if(|_| compact) {
            let (_, place) = ui.allocate_space(vec2(width, size::TOUCH));
            let column = UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center));
            let ui = &mut ui.new_child(column);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(3.0);
            ui.add(Label::new(theme::strong(ui, title)).truncate());
            clock(ui);
        } else {
            ui.add_sized(
                vec2(214.0, size::CONTROL),
                Label::new(theme::heading(ui, title)).truncate(),
            );
        }
        if arrow(ui, step < last, "▶", "Step forward", Key::CloseBracket) {
            self.go(ui, step + 1, last);
        }
        if let Some(clock) = clock {
            ui.add_space(size::TIGHT);
            clock(ui);
        }
    }

    pub fn scrubber(&mut self, ui: &mut Ui, last: u32, to_the_end: &str) {
        let mut step = self.step(last);
        let colour = theme::palette(ui).info;
        let moved = bar::strip(ui, "history", colour, |ui| {
            let extent = vec2(ui.available_width(), theme::control(ui));
            let row =
                ui.allocate_ui_with_layout(extent, Layout::left_to_right(Align::Center), |ui| {
                    if !window::upright(ui) {
                        let words = theme::body(format!("History · {step} of {last}"), colour);
                        ui.add_sized([150.0, size::CONTROL], Label::new(words));
                    }
                    ui.spacing_mut().slider_width = ui.available_width() - 175.0;
                    let slider = ui.add(Slider::new(&mut step, 0..=last).show_value(false));
                    let slider = slider.accessible_name("Step");
                    let end =
                        ui.add_sized([ui.available_width(), extent.y], Button::new(to_the_end));
                    end.clicked().then_some(last).or(slider.changed().then_some(step))
                });
            row.inner
        });
        if let Some(step) = moved {
            self.go(ui, step, last);
        }
    }
}
