//! The bar along the top of every screen but Home, and the banners under it.

use egui::{Align, Color32, Frame, Label, Layout, Margin, Panel, Rect, Ui, UiBuilder};

use super::layout;
use super::theme::{self, size};

const HEIGHT: f32 = 46.0;
const MIDDLE: f32 = 424.0;
/// Three places to fill. The right one fills from the right.
pub(crate) struct Bar {
    pub left: Ui,
    pub middle: Ui,
    pub right: Ui,
}

impl Bar {
    pub fn across(ui: &mut Ui) -> Self {
        let frame = theme::panel(ui).inner_margin(Margin::symmetric(8, 0));
        let panel = Panel::top("bar").exact_size(HEIGHT).resizable(false).frame(frame);
        let shown = panel.show(ui, |ui| {
            let whole = ui.max_rect();
            let side = (whole.width() - MIDDLE) / 2.0;
            let (start, end) = (whole.left() + side * 0.85, whole.left() + side * 0.85 + MIDDLE);
            let mut part = |name: &str, from: f32, to: f32, layout: Layout| {
                let rect = Rect::from_x_y_ranges(from.round()..=to.round(), whole.y_range());
                ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
            };
            let rightwards = Layout::left_to_right(Align::Center);
            Self {
                left: part("left", whole.left(), start - size::GAP, rightwards),
                middle: part("middle", start, end, rightwards),
                right: part("right", end, whole.right(), Layout::right_to_left(Align::Center)),
            }
        });
        shown.inner
    }

    /// The way back. True if it was taken.
    pub fn back(&mut self, to: &str) -> bool {
        let button = self.left.add(theme::quiet_button(&self.left, format!("←  {to}")));
        button.accessible_name(format!("Back to {to}")).clicked()
    }

    pub fn title(&mut self, words: &str) {
        self.left.add(Label::new(theme::strong(&self.left, words)).truncate());
    }
}

/// A strip across the window, with controls on its right.
pub(crate) fn strip<R>(
    ui: &mut Ui,
    name: &str,
    colour: Color32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let fill = theme::palette(ui).panel.lerp_to_gamma(colour, 0.14);
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 5));
    let panel = Panel::top(egui::Id::unique(("strip", name))).resizable(false);
    let shown = panel.exact_size(size::CONTROL + 11.0).frame(frame).show(ui, |ui| {
        tint_buttons(ui, colour);
        content(ui)
    });
    shown.inner
}

/// The usual buttons would sink into a strip's colour.
pub(crate) fn tint_buttons(ui: &mut Ui, colour: Color32) {
    let panel = theme::palette(ui).panel;
    let resting = &mut ui.visuals_mut().widgets.inactive;
    resting.weak_bg_fill = panel;
    resting.bg_stroke.color = panel.lerp_to_gamma(colour, 0.7);
}

/// A strip of news. Gives the index of the button that was pressed; the first is the main one.
pub(crate) fn banner(ui: &mut Ui, words: &str, colour: Color32, buttons: &[&str]) -> Option<usize> {
    strip(ui, words, colour, |ui| {
        let news = |ui: &mut Ui| drop(ui.add(Label::new(theme::body(words, colour)).truncate()));
        layout::row(ui, size::CONTROL, news, |ui| {
            let pressed =
                buttons.iter().enumerate().rev().filter(|(_, it)| ui.button(**it).clicked());
            pressed.map(|(index, _)| index).fold(None, |_, index| Some(index))
        })
    })
}
