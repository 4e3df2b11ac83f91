//! The bar along the top of every screen but Home, and the banners under it.

use egui::{
    Align, Color32, Frame, Id, Label, Layout, Margin, Panel, Rangef, Rect, Response, RichText,
    Sides, Ui, UiBuilder, vec2,
};

use super::theme::{self, size};
use super::{layout, window};

const HEIGHT: f32 = 46.0;
const BACK: f32 = 100.0;
const MIDDLE: f32 = 424.0;
/// Three places to fill. The right one fills from the right.
pub(crate) struct Bar {
    left: Ui,
    pub middle: Ui,
    /// Absent while a phone keeps it folded away.
    pub right: Option<Ui>,
    /// The button that unfolds it.
    menu: Option<Rect>,
}

impl Bar {
    /// On a phone, a bar with a table's phase and clock in it has its right side under a button.
    pub fn across(ui: &mut Ui, at_a_table: bool) -> Self {
        let (compact, rightwards) = (window::compact(ui), Layout::left_to_right(Align::Center));
        let folded = compact && at_a_table;
        let frame =
            theme::panel(ui).inner_margin(Margin::symmetric(if compact { 2 } else { 8 }, 0));
        let part = |ui: &mut Ui, name: &str, across: Rangef, layout: Layout| {
            let rect = Rect::from_x_y_ranges(
                across.min.round()..=across.max.round(),
                ui.max_rect().y_range(),
            );
            ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
        };
        let leftwards = Layout::right_to_left(Align::Center);
        let mut bar = layout::bar(ui, Panel::top("bar").frame(frame), HEIGHT, |ui| {
            let whole = ui.max_rect().x_range();
            let (start, end) = match (compact, folded) {
                (true, true) => (whole.min + size::TOUCH, whole.max - size::TOUCH),
                (true, false) => (whole.min + BACK, whole.min + BACK),
                (false, _) => {
                    let start = whole.min + (whole.span() - MIDDLE) / 2.0 * 0.85;
                    (start, start + MIDDLE)
                }
            };
            let gap = if compact { 0.0 } else { size::GAP };
            Self {
                left: part(ui, "left", Rangef::new(whole.min, start - gap), rightwards),
                middle: part(ui, "middle", Rangef::new(start, end), rightwards),
                right: Some(part(ui, "right", Rangef::new(end, whole.max), leftwards)),
                menu: None,
            }
        });
        let key = Id::unique("bar unfolded");
        let last_seen = ui.data(|data| data.get_temp::<u64>(key));
        let mut open = last_seen.is_some_and(|pass| pass + 1 >= ui.cumulative_pass_nr());
        if let Some(mut corner) = bar.right.take_if(|_| folded) {
            let button = menu_button(&mut corner, open);
            (bar.menu, open) = (Some(button.rect), open != button.clicked());
        }
        if folded && open {
            let pass = ui.cumulative_pass_nr();
            ui.data_mut(|data| data.insert_temp(key, pass));
            bar.right =
                Some(layout::bar(ui, Panel::top("menu").frame(frame), HEIGHT + 4.0, |ui| {
                    ui.spacing_mut().item_spacing.x = size::TIGHT;
                    part(ui, "right", ui.max_rect().x_range(), leftwards)
                }));
        } else {
            ui.data_mut(|data| data.remove::<u64>(key));
        }
        bar
    }

    /// The way back. True if it was taken.
    pub fn back(&mut self, to: &str) -> bool {
        let face = if self.menu.is_some() { "←".to_owned() } else { format!("←  {to}") };
        let button = self.left.add(theme::quiet_button(&self.left, face));
        button.accessible_name(format!("Back to {to}")).clicked()
    }

    /// A phone shows it only if there is no phase to show.
    pub fn title(&mut self, words: &str, beside_a_phase: bool) {
        let place = match self.menu {
            Some(_) if beside_a_phase => return,
            Some(_) => &mut self.middle,
            None => &mut self.left,
        };
        place.add(Label::new(theme::strong(place, words)).truncate());
    }

    /// Says that something under the menu button wants attention.
    pub fn flag_menu(&self) {
        if let Some(button) = self.menu {
            let (mut painter, at) =
                (self.left.painter().clone(), button.right_top() + vec2(-9.0, 10.0));
            painter.set_clip_rect(button.intersect(self.left.clip_rect()));
            painter.circle_filled(at, 4.5, theme::palette(&self.left).accent);
        }
    }
}

fn menu_button(ui: &mut Ui, open: bool) -> Response {
    let button = ui.add(theme::quiet_button(ui, "").selected(open)).accessible_name("Menu");
    for line in [-6.0, 0.0, 6.0] {
        let (middle, ink) = (button.rect.center(), theme::palette(ui).text);
        ui.painter().hline(middle.x - 9.0..=middle.x + 9.0, middle.y + line, (1.6, ink));
    }
    button
}

/// A strip across the window, with controls on its right.
pub(crate) fn strip<R>(
    ui: &mut Ui,
    name: &str,
    colour: Color32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let fill = theme::palette(ui).panel.lerp_to_gamma(colour, 0.14);
    if window::compact(ui) {
        return layout::band(ui, fill, |ui| {
            tint_buttons(ui, colour);
            content(ui)
        });
    }
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 5));
    let panel = Panel::top(Id::unique(("strip", name))).resizable(false);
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

/// A strip's words, with its controls from the right. On an upright phone, several go underneath.
pub(crate) fn line<R>(
    ui: &mut Ui,
    words: RichText,
    several: bool,
    controls: impl FnOnce(&mut Ui) -> R,
) -> R {
    if !window::compact(ui) {
        return layout::row(
            ui,
            size::CONTROL,
            |ui| drop(ui.add(Label::new(words).truncate())),
            controls,
        );
    }
    let words = |ui: &mut Ui| drop(ui.add(Label::new(words.size(theme::text::LIST)).wrap()));
    if several && window::upright(ui) {
        words(ui);
        return layout::row(ui, size::CONTROL, |_| (), controls);
    }
    Sides::new().shrink_left().wrap().show(ui, words, controls).1
}

/// A strip of news. Gives the index of the button that was pressed; the first is the main one.
pub(crate) fn banner(ui: &mut Ui, words: &str, colour: Color32, buttons: &[&str]) -> Option<usize> {
    strip(ui, words, colour, |ui| {
        line(ui, theme::body(words, colour), buttons.len() > 1, |ui| {
            let pressed =
                buttons.iter().enumerate().rev().filter(|(_, it)| ui.button(**it).clicked());
            pressed.map(|(index, _)| index).fold(None, |_, index| Some(index))
        })
    })
}
