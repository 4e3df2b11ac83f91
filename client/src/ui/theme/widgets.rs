//! Text, buttons and containers in the theme's look.

use egui::{Button, Color32, Context, Frame, Margin, Response, RichText, Sense, Stroke, Ui, vec2};

use super::{palette, size, strong_font, text};

/// A screen's name.
pub fn title(ctx: &Context, words: impl Into<String>) -> RichText {
    strong(ctx, words).font(strong_font(text::TITLE))
}

/// A card's or a dialog's name.
pub fn heading(ctx: &Context, words: impl Into<String>) -> RichText {
    strong(ctx, words).font(strong_font(text::HEADING))
}

pub fn strong(ctx: &Context, words: impl Into<String>) -> RichText {
    RichText::new(words).font(strong_font(text::BODY)).color(palette(ctx).text_strong)
}

pub fn body(words: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(words).color(colour)
}

/// Small, quiet text.
pub fn caption(ctx: &Context, words: impl Into<String>) -> RichText {
    RichText::new(words).size(text::CAPTION).color(palette(ctx).text_weak)
}

/// Small capitals.
pub fn overline(ctx: &Context, words: &str) -> RichText {
    let words = caption(ctx, words.to_uppercase()).font(strong_font(text::CAPTION - 1.0));
    words.extra_letter_spacing(0.8)
}

/// The small capitals above a group of rows.
pub fn section(ui: &mut Ui, words: &str) -> Response {
    ui.add_space(size::GAP);
    ui.label(overline(ui, words))
}

fn filled_button(words: impl Into<String>, fill: Color32, ink: Color32) -> Button<'static> {
    Button::new(RichText::new(words).font(strong_font(text::BODY)).color(ink)).fill(fill)
}

/// The one thing that a screen most expects.
pub fn primary_button(ctx: &Context, words: impl Into<String>) -> Button<'static> {
    filled_button(words, palette(ctx).accent, palette(ctx).on_accent)
}

/// For what cannot be taken back.
pub fn danger_button(ctx: &Context, words: impl Into<String>) -> Button<'static> {
    filled_button(words, palette(ctx).danger_fill, Color32::WHITE)
}

/// A button with no frame until the pointer is on it.
pub fn quiet_button(ctx: &Context, words: impl Into<String>) -> Button<'static> {
    Button::new(body(words, palette(ctx).text_weak))
        .frame_when_inactive(false)
        .min_size(super::least_target(ctx))
}

pub fn card(ctx: &Context) -> Frame {
    Frame::new()
        .fill(palette(ctx).card)
        .stroke(Stroke::new(1.0, palette(ctx).line))
        .corner_radius(size::CARD_CORNER)
        .inner_margin(size::PAD)
}

/// The frame of a bar or a sidebar.
pub fn panel(ctx: &Context) -> Frame {
    Frame::new().fill(palette(ctx).panel).inner_margin(size::PAD)
}

fn washed(colour: Color32) -> Frame {
    Frame::new().fill(colour.gamma_multiply(0.14)).corner_radius(size::CORNER)
}

/// A word of status on a wash of its colour.
pub fn chip(ui: &mut Ui, words: impl Into<String>, colour: Color32) -> Response {
    let words = RichText::new(words).font(strong_font(text::CAPTION)).color(colour);
    // A frame would stretch to the height of its row.
    let margin = vec2(7.0, 3.0);
    let extend = Some(egui::TextWrapMode::Extend);
    let galley = egui::WidgetText::from(words).into_galley(ui, extend, 0.0, egui::TextStyle::Body);
    let (rect, response) = ui.allocate_exact_size(galley.size() + 2.0 * margin, Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, galley.text()));
    ui.painter().add(washed(colour).paint(rect));
    ui.painter().galley(rect.min + margin, galley, colour);
    response
}

/// A full-width message on a wash of its colour.
pub fn notice(ui: &mut Ui, words: impl Into<String>, colour: Color32) -> Response {
    let frame = washed(colour).inner_margin(Margin::symmetric(10, 8));
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(body(words, colour)).wrap())
    });
    shown.inner
}

/// A dot of a seat's or a power's colour, to stand before its name.
pub fn swatch(ui: &mut Ui, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(12.0, 16.0), Sense::hover());
    ui.painter().circle(rect.center(), 5.5, colour, Stroke::new(1.0, palette(ui).map.outline));
    response
}
