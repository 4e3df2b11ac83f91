//! The strip above the map: the turn order, each arsenal, the stockpile and the nuke button.

use brink_protocol::SeatId;
use brink_protocol::games::risk::Prompt;
use brink_rules::Click;
use brink_rules::risk::Ground;
use egui::{Align2, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::prompts;
use crate::board::icons;
use crate::model::{Ask, Icon, Situation};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size, text};
use crate::ui::tip::Tip;
use crate::ui::{layout, window};

const PLATE: egui::Vec2 = vec2(44.0, 34.0);
/// With less width than this, the plates and the button must shrink.
const NARROW: f32 = 480.0;

pub(super) fn show(ui: &mut Ui, now: &Situation, ground: &Ground, asks: &mut Vec<Ask>) {
    let view = ground.view;
    let own_go = now.model.awaited() && matches!(view.prompt, Prompt::Go(_));
    let glow = now.palette.accent.gamma_multiply(if own_go { 0.2 } else { 0.0 });
    let fill = now.palette.panel.blend(glow);
    let (narrow, compact) = (ui.available_width() < NARROW, window::compact(ui));
    let standing = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = if narrow { 2.0 } else { 3.0 };
        let count = view.players.iter().filter(|it| !it.eliminated).count() + 1;
        let width =
            (ui.available_width() / count as f32 - ui.spacing().item_spacing.x - 1.0).min(PLATE.x);
        let done = view.order.iter().take_while(|&&seat| Some(seat) != view.go).count();
        for (place, &seat) in view.order.iter().enumerate() {
            player(ui, now, ground, seat, place < done, width);
        }
        ui.add_space(if narrow { 0.0 } else { size::TIGHT });
        let name = format!("Stockpile: {}", view.stockpile);
        let tag = if width < PLATE.x { "PILE" } else { "STOCK" };
        plate(ui, tag, view.stockpile, now.palette.line, false, &name, width);
        if ui.available_width() > 70.0 {
            ui.add_space(size::GAP);
            let ink = if own_go { now.palette.accent } else { now.palette.text };
            let words = status(ground, own_go, ui.available_width() > 220.0);
            ui.add(egui::Label::new(theme::heading(ui, words).color(ink)).truncate());
        }
    };
    // A phone's Ready button is never far, and says the same as End go.
    let buttons = |ui: &mut Ui| {
        nuke_button(ui, now, narrow, asks);
        asks.extend(
            (own_go && !compact && ui.button("End go").clicked()).then_some(Ask::SetReady(true)),
        );
    };
    if compact {
        return layout::band(ui, fill, |ui| prompts::row(ui, standing, buttons));
    }
    let frame = theme::panel(ui).fill(fill).inner_margin(egui::Margin::symmetric(12, 6));
    layout::bar(ui, egui::Panel::top("turn order").frame(frame), PLATE.y + 12.0, |ui| {
        ui.spacing_mut().interact_size.y = PLATE.y;
        prompts::row(ui, standing, buttons);
    });
}

fn status(ground: &Ground, own_go: bool, roomy: bool) -> String {
    let view = ground.view;
    let unused = ground.unused().filter(|it| ground.player_at(it.province()) == view.you).count();
    let winter = view.board.phase.season() == brink_maps::Season::Winter;
    match (view.go, unused) {
        (None, _) => String::new(),
        (go, _) if winter && go == view.you => "Your builds".into(),
        (Some(seat), _) if winter => format!("{}'s builds", ground.seat_name(seat)),
        (_, 0) if own_go && roomy => "Your go: all units used".into(),
        (_, 1) if own_go && roomy => "Your go: 1 unit left".into(),
        _ if own_go && roomy => format!("Your go: {unused} units left"),
        (go, _) if go == view.you => "Your go".into(),
        (Some(seat), _) => format!("{}'s go", ground.seat_name(seat)),
    }
}

fn nuke_button(ui: &mut Ui, now: &Situation, narrow: bool, asks: &mut Vec<Ask>) {
    let nuke = [Click::from("Nuke")];

    let extent = vec2(if narrow { 62.0 } else { 92.0 }, PLATE.y);
    if now.path == nuke {
        let button = egui::Button::new(if narrow { "Stop" } else { "Stand down" }).min_size(extent);
        asks.extend(
            ui.add(button).accessible_name("Stand down").clicked().then(|| Ask::Walk(Vec::new())),
        );
    } else if now.model.can_order() {
        let armed = now.choices.iter().any(|choice| choice.path.starts_with(&nuke));
        let button =
            theme::danger_button(ui, if narrow { "Nuke" } else { "☢ Nuke" }).min_size(extent);
        let response = ui
            .add_enabled(armed, button)
            .accessible_name("☢ Nuke")
            .on_disabled_hover_text("You have no nuke.");
        let response = response
            .on_hover_text("Pick any region, at any time (N). You will be asked to confirm.");
        let key = shortcut(ui, egui::Key::N);
        asks.extend((response.clicked() || (armed && key)).then(|| Ask::Walk(nuke.into())));
    }
}

fn player(ui: &mut Ui, now: &Situation, ground: &Ground, seat: SeatId, done: bool, width: f32) {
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
    plate(ui, &tag.to_uppercase(), player.nukes, colour, going, &name, width);
}

/// A tag over a count of counters. A lit plate is filled with its colour.
fn plate(
    ui: &mut Ui,
    tag: &str,
    nukes: u8,
    colour: egui::Color32,
    lit: bool,
    name: &str,
    width: f32,
) {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, PLATE.y), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, name));
    response.tip(name);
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
