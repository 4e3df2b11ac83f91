//! The Ready button, and what a player should know before pressing it.

use brink_protocol::Verdict;
use egui::{Align, Button, Color32, Key, Layout, Modifiers, Ui, vec2};

use crate::model::Ask;
use crate::play::pass::{Line, Pass, walk};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

fn refused(pass: &Pass) -> usize {
    let refused = |line: &&Line| matches!(line.verdict, Verdict::Refused { .. });
    pass.reading.lines.iter().filter(|line| pass.sandbox.is_none() && refused(line)).count()
}

fn status(pass: &Pass, typing: bool) -> (String, Color32) {
    let (model, palette) = (pass.now.model, pass.now.palette);
    let (real, refused) = (pass.sandbox.is_none(), refused(pass));
    let (lacking, unconfirmed) = (pass.waiting.len(), !pass.entry.unconfirmed.is_empty());
    if !model.awaited() || model.ready {
        (waiting_for(pass), palette.text_weak)
    } else if refused > 0 {
        (
            format!("Remove {} first", wording::count(refused as u64, "refused order")),
            palette.danger,
        )
    } else if unconfirmed {
        ("Confirm or cancel the strike first".to_owned(), palette.danger)
    } else if typing {
        ("Typed lines count after Enter".to_owned(), palette.warning)
    } else if let Some(caution) = pass.panel.caution(pass.now) {
        (caution, palette.warning)
    } else if lacking > 0 {
        (format!("{} without an order", wording::count(lacking as u64, "unit")), palette.warning)
    } else if !model.saved {
        ("Saving…".to_owned(), palette.text_weak)
    } else if model.draft.is_empty() || !real {
        (String::new(), palette.text_weak)
    } else if model.time_left.is_none() {
        ("Orders saved".to_owned(), palette.text_weak)
    } else {
        ("Orders saved. They count at the deadline.".to_owned(), palette.text_weak)
    }
}

/// For a phone, where the Orders tab is mostly shut: what it would say comes here.
pub(in crate::play) fn show_in_a_row(ui: &mut Ui, pass: &mut Pass, typing: bool) {
    let (model, palette) = (pass.now.model, pass.now.palette);
    let (words, colour) =
        match (pass.entry.fault.as_deref().or(model.refusal), status(pass, typing)) {
            (Some(fault), _) => (fault.to_owned(), palette.danger),
            (None, (status, _)) if status.is_empty() => {
                (window::for_pointer(ui, &pass.reading.guidance), palette.text)
            }
            (None, status) => status,
        };
    ui.spacing_mut().item_spacing.x = size::TIGHT;
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        button(ui, pass, typing, None);
        if !pass.waiting.is_empty() && ui.available_width() > 60.0 {
            next_unit(ui, pass);
        }
        layout::brief(ui, theme::caption(ui, words).color(colour));
    });
}

/// `typing` is whether the order box holds text that has not been taken.
pub(in crate::play) fn show(ui: &mut Ui, pass: &mut Pass, typing: bool) {
    let ((status, colour), lacking) = (status(pass, typing), pass.waiting.len());
    // The row keeps its place when empty, so that the order box does not move under the cursor.
    if !status.is_empty() || !pass.panel.live() {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if lacking > 0 {
                    next_unit(ui, pass);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::caption(ui, status).color(colour)).truncate());
                });
            });
        });
    }
    button(ui, pass, typing, Some(ui.available_width()));
}

fn button(ui: &mut Ui, pass: &mut Pass, typing: bool, width: Option<f32>) {
    let (model, palette, real) = (pass.now.model, pass.now.palette, pass.sandbox.is_none());
    let (lacking, unconfirmed) = (pass.waiting.len(), !pass.entry.unconfirmed.is_empty());
    if !model.awaited() || !pass.panel.shows_ready(pass.now) {
        return;
    }
    let button = if model.ready {
        Button::new(theme::strong(ui, "✓ Ready · take it back").color(palette.success))
    } else if !real && !pass.panel.live() {
        theme::primary_button(ui, "Show the result")
    } else {
        let label = pass.panel.ready_label(pass.now).unwrap_or_else(|| "Ready".to_owned());
        let cautioned = pass.panel.caution(pass.now).is_some();
        if lacking > 0
            || typing
            || cautioned
            || (!pass.reading.advice.is_empty() && !pass.panel.live())
        {
            Button::new(theme::strong(ui, label))
        } else {
            theme::primary_button(ui, label)
        }
    };
    let enabled = model.ready || (refused(pass) == 0 && !unconfirmed);
    let response = match width {
        Some(width) => {
            ui.add_enabled_ui(enabled, |ui| ui.add_sized([width, size::MAIN_CONTROL], button)).inner
        }
        None => ui.add_enabled(enabled, button.min_size(vec2(88.0, size::TOUCH))),
    };
    let key = !ui.text_edit_focused()
        && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Enter));
    if response.clicked() || (enabled && key) {
        pass.asks.push(Ask::SetReady(!model.ready));
    }
}

fn next_unit(ui: &mut Ui, pass: &mut Pass) {
    let button = if window::compact(ui) {
        Button::new("Next")
    } else {
        Button::new(theme::caption(ui, "Next unit").color(pass.now.palette.text))
    };
    let response = ui
        .add(button)
        .accessible_name("Next unit")
        .on_hover_text("The next unit without an order (Space)");
    let key = ui.memory(|memory| memory.focused().is_none()) && shortcut(ui, Key::Space);
    if response.clicked() || key {
        let current = walk::provinces(pass.now.path).next();
        let later = pass.waiting.iter().find(|&&unit| Some(unit) > current);
        let next = later.or(pass.waiting.first());
        pass.asks.extend(next.map(|&unit| Ask::Walk(vec![unit.into()])));
    }
}

fn waiting_for(pass: &Pass) -> String {
    let model = pass.now.model;
    let Some(turn) = model.turn else { return String::new() };
    let late =
        turn.awaited.iter().filter(|&&it| !turn.ready.contains(&it) && Some(it) != model.seat);
    let names: Vec<&str> = late.map(|&seat| pass.now.seat_name(seat)).collect();
    match names.len() {
        0 => "Everyone is ready".to_owned(),
        1..=3 => format!("Waiting for {}", names.join(", ")),
        count => format!("Waiting for {count} players"),
    }
}
