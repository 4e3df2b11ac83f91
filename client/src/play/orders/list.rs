//! The Orders tab: guidance, the game's controls, the draft, and what is amiss with it.

use brink_protocol::Verdict;
use egui::{Align, Button, Layout, Ui, vec2};

use super::prompts;
use crate::model::Ask;
use crate::play::pass::{Line, Pass, Wish, walk};
use crate::ui::keys::shortcut;
use crate::ui::rows::{padded_row, row, warning};
use crate::ui::theme::{self, size};
use crate::ui::window;

pub(in crate::play) fn guidance(ui: &mut Ui, pass: &mut Pass) {
    let now = pass.now;
    if !pass.reading.guidance.is_empty() {
        ui.label(&pass.reading.guidance);
    }
    if pass.lights_starts() && !walk::branches(now.choices, &[]).provinces.is_empty() {
        ui.label(theme::caption(
            ui,
            window::for_pointer(ui, "Click a lit province to give an order there."),
        ));
    } else if now.model.frame.phases_played == 0 && !pass.waiting.is_empty() {
        ui.label(theme::caption(
            ui,
            window::for_pointer(ui, "Click a ringed unit, then where it should go."),
        ));
    }
    ui.add_space(size::TIGHT);
    for fault in pass.entry.fault.as_deref().into_iter().chain(now.model.refusal) {
        theme::notice(ui, fault, now.palette.danger);
    }
    // Buttons that follow a province stand beside it on the map.
    let on_map = walk::provinces(now.path).next().is_some();
    let path = if on_map { &[] } else { now.path };
    let mut buttons = walk::branches(now.choices, path).buttons;
    buttons.retain(|label| !path.is_empty() || !pass.panel.draws_button(label));
    if !buttons.is_empty() || !path.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.add_enabled_ui(!on_map, |ui| prompts::verb_buttons(ui, pass, &buttons));
            if !path.is_empty() && ui.add(theme::quiet_button(ui, "Back")).clicked() {
                pass.entry.walk(now, path[..path.len() - 1].to_vec());
            }
        });
    }
}

/// The way into the sandbox, for a game that has no map to carry it.
pub(in crate::play) fn sandbox_button(ui: &mut Ui, pass: &mut Pass) {
    if let Some(planning) = prompts::sandbox_state(pass).filter(|_| pass.scene.is_none()) {
        let button = ui.add(Button::new("Sandbox").selected(planning));
        if button.clicked() || shortcut(ui, egui::Key::X) {
            pass.wish = Some(Wish::Plan);
        }
    }
}

pub(in crate::play) fn draft(ui: &mut Ui, pass: &mut Pass) {
    let now = pass.now;
    if pass.reading.lines.is_empty() && pass.waiting.is_empty() && !pass.entry.can_undo() {
        return;
    }
    ui.add_space(size::TIGHT);
    ui.horizontal(|ui| {
        ui.label(theme::overline(ui, "Your orders"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let small =
                |ui: &Ui, label| Button::new(theme::caption(ui, label)).frame_when_inactive(false);
            let any = !pass.reading.lines.is_empty();
            if any && ui.add(small(ui, "Clear")).clicked() {
                pass.entry.set_draft(now, Vec::new());
            }
            if any && ui.add(small(ui, "Copy")).clicked() {
                ui.copy_text(now.model.draft.join("\n"));
            }
            if pass.entry.can_undo() && ui.add(small(ui, "Undo")).clicked() {
                pass.entry.undo();
            }
        });
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in &pass.reading.lines {
            draft_line(ui, pass, line);
        }
        unordered(ui, pass);
    });
}

/// What will not work as ordered. A click on a warning lights the units that it is about.
pub(in crate::play) fn advice(ui: &mut Ui, pass: &mut Pass) {
    for advice in &pass.reading.advice {
        let offer = advice.remedy.as_ref().map(|(label, _)| *label);
        let (clicked, taken) = warning(ui, &advice.words, pass.now.palette.warning, offer);
        if clicked {
            pass.asks.extend(advice.provinces.iter().rev().map(|&province| Ask::Show(province)));
        }
        let orders = advice.remedy.iter().filter(|_| taken).flat_map(|(_, orders)| orders);
        pass.asks.extend(orders.cloned().map(Ask::Order));
    }
}

fn draft_line(ui: &mut Ui, pass: &mut Pass, line: &Line) {
    let palette = pass.now.palette;
    let (bar, trouble) = match &line.verdict {
        Verdict::Accepted { .. } => (palette.success, None),
        Verdict::Replaced { .. } => (palette.line, Some("A later order takes its place.")),
        Verdict::Refused { reason } => (palette.danger, Some(reason.as_str())),
    };
    let compact = window::compact(ui);
    padded_row(ui, &line.text, bar, false, if compact { 0 } else { 4 }, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.spacing_mut().button_padding = vec2(5.0, 0.0);
            let cross = |ui: &mut Ui| ui.add(theme::quiet_button(ui, "×")).on_hover_text("Remove");
            // A row of its own keeps the cross in the middle of a tall button.
            let remove = if compact { ui.horizontal(cross).inner } else { cross(ui) };
            if remove.accessible_name(format!("Remove {}", line.text)).clicked() {
                pass.entry.withdraw(pass.now, &line.text);
            }
            ui.vertical(|ui| {
                ui.add_space(if compact { 13.0 } else { 0.0 });
                ui.label(theme::body(&line.words, palette.text_strong));
                trouble.map(|why| ui.label(theme::caption(ui, why).color(palette.danger)));
            });
        });
    });
}

fn unordered(ui: &mut Ui, pass: &mut Pass) {
    let Some(scene) = &pass.scene else { return };
    let nouns = pass.panel.unordered(pass.now).unwrap_or_default();
    for &province in &pass.waiting {
        let here = scene.tokens.iter().filter(|token| token.place.province == province);
        let unit = here.min_by_key(|token| token.stance != crate::model::Stance::Dislodged);
        let noun = nouns.get(&province).or(unit.map(|it| &it.noun)).map_or("unit", String::as_str);
        let name = format!("No order for the {noun} in {}", scene.map.place_name(province));
        let picked = pass.now.path.first() == Some(&province.into());
        let response = row(ui, &name, pass.now.palette.line, picked, |ui| {
            ui.label(theme::body(&name, pass.now.palette.text_weak));
        });
        if response.clicked() {
            pass.asks.push(Ask::Walk(vec![province.into()]));
        }
    }
}
