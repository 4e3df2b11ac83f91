//! The bar under the map: the turn order, each arsenal, the stockpile and the nuke button.

use brink_protocol::SeatId;
use brink_rules::Click;
use brink_rules::risk::Ground;
use egui::{Align2, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::prompts;
use crate::board::{Icon, icons};
use crate::games::{Ask, Situation};
use crate::theme::{self, size, text};

pub(super) const WIDTH: f32 = 520.0;
const PLATE: egui::Vec2 = vec2(44.0, 34.0);

pub(super) fn show(ui: &mut Ui, now: &Situation, ground: &Ground, asks: &mut Vec<Ask>) {
    let view = ground.view;
    let frame = theme::card(ui).fill(now.palette.panel).inner_margin(6);
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().interact_size.y = PLATE.y;
        prompts::row(
            ui,
            |ui| {
                let done = view.order.iter().take_while(|&&seat| Some(seat) != view.go).count();
                for (place, &seat) in view.order.iter().enumerate() {
                    player(ui, now, ground, seat, place < done);
                }
                ui.add_space(size::TIGHT);
                let name = format!("Stockpile: {}", view.stockpile);
                plate(ui, "STOCK", view.stockpile, now.palette.text_weak, false, &name);
            },
            |ui| nuke_button(ui, now, asks),
        );
    });
}

fn nuke_button(ui: &mut Ui, now: &Situation, asks: &mut Vec<Ask>) {
    let nuke = [Click::from("Nuke")];
    if now.path == nuke {
        asks.extend(ui.button("Stand down").clicked().then(|| Ask::Walk(Vec::new())));
    } else if now.model.can_order() {
        let armed = now.choices.iter().any(|choice| choice.path.starts_with(&nuke));
        let button = theme::danger_button(ui, "☢ Nuke").min_size(vec2(92.0, PLATE.y));
        let response = ui.add_enabled(armed, button).on_disabled_hover_text("You have no nuke.");
        let response = response
            .on_hover_text("Pick any region, at any time (N). You will be asked to confirm.");
        let key = !ui.text_edit_focused()
            && ui.input(|it| it.key_pressed(egui::Key::N) && it.modifiers.is_none());
        asks.extend((response.clicked() || (armed && key)).then(|| Ask::Walk(nuke.into())));
    }
}

fn player(ui: &mut Ui, now: &Situation, ground: &Ground, seat: SeatId, done: bool) {
    let view = ground.view;
    let Some(player) = view.players.get(seat.index()).filter(|it| !it.eliminated) else { return };
    let Some(title) = now.model.table.seats.get(seat.index()).map(|it| &it.title) else { return };
    let (going, yours) = (view.go == Some(seat), view.you == Some(seat));
    let tag: String = if yours { "YOU".into() } else { title.name.chars().take(3).collect() };
    let status = match (going, done) {
        (true, _) => "going now",
        (_, true) => "has gone",
        _ => "still to go",
    };
    let name = format!("{}, {status}. Nukes: {}", ground.seat_name(seat), player.nukes);
    let colour = theme::rgb(title.colour).gamma_multiply(if done { 0.5 } else { 1.0 });
    plate(ui, &tag.to_uppercase(), player.nukes, colour, going, &name);
}

/// A tag over a count of counters. A lit plate is filled with its colour.
fn plate(ui: &mut Ui, tag: &str, nukes: u8, colour: egui::Color32, lit: bool, name: &str) {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(PLATE, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, name));
    response.on_hover_text(name);
    let fill = if lit { colour } else { palette.card };
    let (ink, count_ink) = match (lit, nukes) {
        (true, _) => (theme::ink_on(fill), theme::ink_on(fill)),
        (false, 0) => (palette.text, palette.text_weak.gamma_multiply(0.6)),
        (false, _) => (palette.text, palette.map.fallout),
    };
    let painter = ui.painter();
    painter.rect(rect, size::CORNER, fill, Stroke::new(1.5, colour), StrokeKind::Inside);
    let (middle, font) = (rect.center(), theme::strong_font(text::CAPTION - 2.0));
    painter.text(middle - vec2(0.0, 7.0), Align2::CENTER_CENTER, tag, font, ink);
    let icon = pos2(middle.x - if nukes > 9 { 9.0 } else { 6.0 }, middle.y + 7.0);
    painter.extend(icons::paint(Icon::Radiation, icon, 5.5, count_ink, fill));
    let font = theme::strong_font(text::CAPTION);
    painter.text(icon + vec2(8.0, 0.0), Align2::LEFT_CENTER, nukes, font, count_ink);
}
