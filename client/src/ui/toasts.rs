//! Brief messages at the foot of the window.

use std::path::PathBuf;

use egui::{Align2, Area, Id, Label, Order, Ui};

use super::theme::{self, size};
use super::{window, wording};

const AT_ONCE: usize = 3;

struct Toast {
    words: String,
    bad: bool,
    file: Option<PathBuf>,
    /// Set when it is first drawn, so that a hidden window misses nothing.
    until: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn say(&mut self, words: String) {
        self.add(words, false, None);
    }

    pub fn complain(&mut self, words: String) {
        self.add(wording::sentence(&words), true, None);
    }

    pub fn saved(&mut self, file: PathBuf) {
        self.add(format!("Saved as {}", file.display()), false, Some(file));
    }

    fn add(&mut self, words: String, bad: bool, file: Option<PathBuf>) {
        self.0.retain(|toast| toast.words != words);
        self.0.push(Toast { words, bad, file, until: None });
        self.0.drain(..self.0.len().saturating_sub(AT_ONCE));
    }

    pub fn show(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.0.retain(|toast| toast.until.is_none_or(|until| now < until));
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("toasts")).order(Order::Tooltip);
        area.anchor(Align2::CENTER_BOTTOM, [0.0, if window::upright(ui) { -112.0 } else { -76.0 }])
            .show(ui, |ui| {
                ui.set_width((ui.content_rect().width() - 2.0 * size::SECTION).min(520.0));
                self.0.retain_mut(|toast| toast.show(ui, now));
            });
    }
}

impl Toast {
    fn show(&mut self, ui: &mut Ui, now: f64) -> bool {
        let life = if self.bad || self.file.is_some() { 12.0 } else { 3.0 };
        let until = *self.until.get_or_insert(now + life);
        ui.request_repaint_after_secs((until - now) as f32);
        let palette = theme::palette(ui);
        let mut frame = theme::card(ui).shadow(ui.visuals().popup_shadow);
        frame.stroke.color = if self.bad { palette.danger } else { palette.success };
        let shown = frame.inner_margin(egui::Margin::symmetric(12, 8)).show(ui, |ui| {
            let sides = egui::Sides::new().shrink_left().wrap();
            let words = |ui: &mut Ui| ui.add(Label::new(&self.words).wrap());
            let controls = |ui: &mut Ui| {
                let close = ui.add(theme::quiet_button(ui, "×")).accessible_name("Dismiss message");
                if let Some(file) = &self.file
                    && ui.button("Copy path").clicked()
                {
                    ui.copy_text(file.display().to_string());
                }
                !close.clicked()
            };
            sides.show(ui, words, controls).1
        });
        shown.inner
    }
}
