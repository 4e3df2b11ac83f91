//! Stepping through a game's history.

use std::borrow::Cow;

use brink_protocol::{Frame, TableInfo, Tone};
use egui::{Align, Button, Key, Label, Layout, Slider, Ui, UiBuilder, vec2};

use crate::games;
use crate::model::PlayModel;
use crate::ui::theme::{self, size};
use crate::ui::{bar, layout, window};

#[derive(Default)]
pub(crate) struct Timeline {
    /// Absent while following the present.
    at: Option<u32>,
    /// While it plays by itself: how long the step has been on show, in seconds at the usual speed.
    shown_for: Option<f32>,
    /// In doublings.
    speed: i8,
}

/// How long a step is on show at the usual speed, in seconds.
const DWELL: f32 = 4.0;
const SPEEDS: [(i8, &str); 4] = [(-1, "½×"), (0, "1×"), (1, "2×"), (2, "4×")];

/// A strike, an elimination, a centre taken from a rival, or the end.
fn is_key(table: &TableInfo, pair: &[Frame]) -> bool {
    pair[1].over || !games::headlines(table, [&pair[0], &pair[1]], None).is_empty()
}

impl Timeline {
    pub fn from_the_start() -> Self {
        Self { at: Some(0), ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        self.shown_for.is_some()
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.shown_for = playing.then(|| self.shown_for.unwrap_or(DWELL / 2.0));
    }

    /// Stays on a step even if it is the last, so that later ones are played in their turn.
    pub fn hold(&mut self, step: u32) {
        self.at = Some(step);
    }

    pub fn change_speed(&mut self, by: i8) {
        self.speed = (self.speed + by).clamp(SPEEDS[0].0, SPEEDS[3].0);
    }

    /// Moves on once a step has had its time, if it is playing. One that says little needs less.
    pub fn run(&mut self, ui: &Ui, shown: &Frame, last: u32) {
        let step = self.step(last);
        let Some(shown_for) = self.shown_for.as_mut().filter(|_| step == shown.step) else {
            return;
        };
        *shown_for += ui.input(|input| input.unstable_dt.min(0.5)) * 2f32.powi(self.speed.into());
        let is_slight = shown.report.lines.len() < 6
            && shown.report.lines.iter().all(|it| it.tone != Tone::Alarm);
        if step < last {
            ui.request_repaint_after_secs(0.1);
            if *shown_for > if is_slight { DWELL / 2.0 } else { DWELL } {
                (*shown_for, self.at) = (0.0, Some(step + 1));
            }
        }
    }

    /// Goes to the next key moment among the frames at hand, or the one before.
    pub fn leap(&mut self, ui: &Ui, model: &PlayModel, last: u32, forward: bool) {
        let (step, mut pairs) = (self.step(last), model.recent.windows(2));
        let found = match forward {
            true => pairs
                .find(|it| it[1].step > step && is_key(model.table, it))
                .map_or(last, |it| it[1].step),
            false => pairs
                .rfind(|it| it[1].step < step && is_key(model.table, it))
                .map_or(0, |it| it[1].step),
        };
        self.go(ui, found, last);
    }

    pub fn step(&self, last: u32) -> u32 {
        self.at.map_or(last, |step| step.min(last))
    }

    pub fn go(&mut self, ui: &Ui, step: u32, last: u32) {
        self.at = Some(step).filter(|&step| step < last);
        self.shown_for = self.at.and(self.shown_for).map(|_| 0.0);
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

    /// Says whether it needs all the game's frames.
    pub fn scrubber(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        last: u32,
        to_the_end: &str,
    ) -> bool {
        self.run(ui, model.frame, last);
        let (mut step, colour) = (self.step(last), theme::palette(ui).info);
        if step == last {
            (self.at, self.shown_for) = (None, None);
        }
        let (moved, wants_all) = bar::strip(ui, "history", colour, |ui| {
            let extent = vec2(ui.available_width(), theme::control(ui));
            let row =
                ui.allocate_ui_with_layout(extent, Layout::left_to_right(Align::Center), |ui| {
                    if !window::upright(ui) {
                        let words = theme::body(format!("History · {step} of {last}"), colour);
                        ui.add_sized([150.0, size::CONTROL], Label::new(words));
                    }
                    let wants_all = self.controls(ui, model, last);
                    let end = if window::upright(ui) { "End" } else { to_the_end };
                    ui.spacing_mut().slider_width = layout::room_beside(ui, end) - size::GAP;
                    let slider = ui.add(Slider::new(&mut step, 0..=last).show_value(false));
                    let slider = slider.accessible_name("Step");
                    let end = ui
                        .add_sized([ui.available_width(), extent.y], Button::new(end))
                        .accessible_name(to_the_end);
                    (end.clicked().then_some(last).or(slider.changed().then_some(step)), wants_all)
                });
            row.inner
        });
        moved.into_iter().for_each(|step| self.go(ui, step, last));
        wants_all
    }

    /// Says whether the menu of key moments is open.
    fn controls(&mut self, ui: &mut Ui, model: &PlayModel, last: u32) -> bool {
        let playing = self.is_playing();
        let button = ui.button(if playing { "Pause" } else { "Play" });
        if button
            .accessible_name(if playing { "Pause the replay" } else { "Play through" })
            .clicked()
        {
            self.at = self.at.or(Some(0));
            self.set_playing(!playing);
        }
        let mut is_open = false;
        layout::menu(ui, "More", |ui| {
            is_open = true;
            ui.horizontal(|ui| layout::segments(ui, &mut self.speed, SPEEDS));
            let is_whole = model.recent.len() > last as usize;
            for (words, forward) in [("Next key moment", true), ("Last key moment", false)] {
                if layout::item(ui, |ui: &mut Ui| ui.add_enabled(is_whole, Button::new(words))) {
                    self.leap(ui, model, last, forward);
                }
            }
        })
        .accessible_name("Speed and key moments");
        is_open
    }
}
