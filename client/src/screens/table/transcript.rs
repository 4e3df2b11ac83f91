//! Messages as a list to read, with a marker where each phase began.

use brink_protocol::{ChatMessage, MessageId, TableInfo, Time};
use egui::{Color32, Label, Sense, Ui, vec2};

use crate::ui::theme::{self, size, text};
use crate::ui::{layout, wording};

/// `first_new` gets a marker too. `controls` adds to the right of each author's line,
/// and `below` under each message.
pub(crate) fn show<'a>(
    ui: &mut Ui,
    table: &TableInfo,
    messages: impl IntoIterator<Item = &'a ChatMessage>,
    first_new: Option<MessageId>,
    now: Time,
    mut controls: impl FnMut(&mut Ui, &ChatMessage),
    mut below: impl FnMut(&mut Ui, &ChatMessage),
) {
    let palette = theme::palette(ui);
    let mut phase = "";
    ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
    ui.spacing_mut().interact_size = vec2(18.0, 18.0);
    for message in messages {
        if !message.phase.is_empty() && message.phase != phase {
            phase = &message.phase;
            marker(ui, phase, palette.text_weak);
        }
        if first_new == Some(message.id) {
            marker(ui, "New", palette.accent);
        }
        ui.add_space(size::GAP);
        let Some(author) = &message.author else {
            ui.label(theme::body(&message.text, palette.info).font(theme::italic_font(text::LIST)));
            continue;
        };
        let signature = |ui: &mut Ui| {
            if let Some(seat) = message.seat.and_then(|seat| table.seats.get(seat.index())) {
                theme::swatch(ui, theme::rgb(seat.title.colour));
            }
            let author = theme::strong(ui, author).font(theme::strong_font(text::LIST));
            ui.add(Label::new(author).truncate());
        };
        ui.push_id(message.id, |ui| {
            layout::row(ui, 18.0, signature, |ui| {
                controls(ui, message);
                ui.label(theme::caption(ui, wording::moment(message.at, now)));
            });
        });
        if message.muted {
            ui.label(theme::caption(ui, "Muted").font(theme::italic_font(text::LIST)));
        } else {
            ui.add(Label::new(&message.text).wrap().selectable(true));
            ui.push_id((message.id, "below"), |ui| below(ui, message));
        }
    }
}

/// Words between two rules.
fn marker(ui: &mut Ui, words: &str, colour: Color32) {
    ui.add_space(size::GAP);
    let line = ui.available_rect_before_wrap().x_range();
    let label = Label::new(theme::caption(ui, words).color(colour)).sense(Sense::hover());
    let words = ui.vertical_centered(|ui| ui.add(label)).inner.rect.expand(size::GAP);
    for side in [line.min..=words.left(), words.right()..=line.max] {
        ui.painter().hline(side, words.center().y, (1.0, colour.gamma_multiply(0.35)));
    }
}
