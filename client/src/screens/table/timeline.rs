//! Stepping through a game's history.

use std::borrow::Cow;

use brink_protocol::{Frame, TableInfo};
use egui::{Button, Key, Label, Slider, Ui, vec2};

use crate::ui::bar;
use crate::ui::theme::{self, size};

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

    /// The phase's title, between buttons for the steps on either side.
    pub fn stepper(&mut self, ui: &mut Ui, last: u32, frame: &Frame) {
        let title = frame.heading();
        let step = self.step(last);
        let arrow = |ui: &mut Ui, enabled: bool, sign: &str, name: &str, key: Key| {
            let palette = theme::palette(ui);
            let ink = if enabled { palette.text } else { palette.control_hovered };
            let button = ui.add_enabled(
                enabled,
                Button::new(theme::body(sign, ink)).frame_when_inactive(false),
            );
            let typed = !ui.text_edit_focused() && ui.input(|input| input.key_pressed(key));
            let button = button.on_hover_text(format!("{name}  {}", key.symbol_or_name()));
            button.accessible_name(name).clicked() || (enabled && typed)
        };
        ui.spacing_mut().item_spacing.x = size::TIGHT;
        if arrow(ui, step > 0, "◀", "Step back", Key::OpenBracket) {
            self.go(ui, step - 1, last);
        }
        ui.add_sized(vec2(214.0, size::CONTROL), Label::new(theme::heading(ui, title)).truncate());
        if arrow(ui, step < last, "▶", "Step forward", Key::CloseBracket) {
            self.go(ui, step + 1, last);
        }
        ui.add_space(size::TIGHT);
    }

    pub fn scrubber(&mut self, ui: &mut Ui, last: u32, to_the_end: &str) {
        let mut step = self.step(last);
        let colour = theme::palette(ui).info;
        let moved = bar::strip(ui, "history", colour, |ui| {
            let row = ui.horizontal_centered(|ui| {
                let words = theme::body(format!("History · {step} of {last}"), colour);
                ui.add_sized([150.0, size::CONTROL], Label::new(words));
                ui.spacing_mut().slider_width = ui.available_width() - 170.0;
                let slider = ui.add(Slider::new(&mut step, 0..=last).show_value(false));
                let slider = slider.accessible_name("Step");
                let end =
                    ui.add_sized([ui.available_width(), size::CONTROL], Button::new(to_the_end));
                end.clicked().then_some(last).or(slider.changed().then_some(step))
            });
            row.inner
        });
        if let Some(step) = moved {
            self.go(ui, step, last);
        }
    }
}
