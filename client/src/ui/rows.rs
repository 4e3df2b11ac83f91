//! The row that the sidebar's lists are made of.

use egui::{
    Button, Color32, Frame, Label, Margin, Response, Role, Sense, Shape, Ui, UiBuilder, WidgetInfo,
};

use super::theme::{self, size};
use super::window;

/// A message on a wash of its colour, perhaps with a button that mends the matter. Gives whether
/// the message was clicked, and whether the button was.
pub(crate) fn warning(
    ui: &mut Ui,
    words: &str,
    colour: Color32,
    offer: Option<&str>,
) -> (bool, bool) {
    let frame = Frame::new().fill(colour.gamma_multiply(0.14)).corner_radius(size::CORNER);
    let shown = frame.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let words = theme::body(words, colour).size(theme::text::LIST);
        let clicked = if window::compact(ui) {
            ui.add(Button::new(words).frame(false).wrap()).clicked()
        } else {
            ui.add(Label::new(words).wrap().sense(Sense::CLICK)).clicked()
        };
        (clicked, offer.is_some_and(|offer| ui.add(Button::new(offer).truncate()).clicked()))
    });
    shown.inner
}

/// A full-width row that can be clicked, with a bar of colour at its left.
pub(crate) fn row(
    ui: &mut Ui,
    name: &str,
    bar: Color32,
    picked: bool,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    padded_row(ui, name, bar, picked, if window::compact(ui) { 13 } else { 4 }, contents)
}

/// As [`row`], with so many points above and below what it holds.
pub(crate) fn padded_row(
    ui: &mut Ui,
    name: &str,
    bar: Color32,
    picked: bool,
    padding: i8,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let background = ui.painter().add(Shape::Noop);
    let margin = Margin { left: 12, right: 4, top: padding, bottom: padding };
    let scope = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        Frame::new().inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.set_min_height((theme::least_target(ui).y - 2.0 * f32::from(padding)).max(0.0));
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 18.0;
            contents(ui);
        });
    });
    let (response, palette) = (scope.response, theme::palette(ui));
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, name));
    if picked || response.contains_pointer() || response.has_focus() {
        let fill = if picked { palette.control } else { palette.card };
        ui.painter().set(background, Shape::rect_filled(response.rect, size::CORNER, fill));
    }
    let rect = response.rect.shrink2(egui::vec2(2.0, 5.0));
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 1.5, bar);
    response
}
