//! A player's record on a server, and the player's own name and recovery code.

use brink_protocol::{Reply, Request, limits};
use brink_remote::{ProfileFolder, Ticket};
use egui::{Label, RichText, Ui};

use super::{Ask, Desk, Place, Then, Visit};
use crate::{layout, theme};

pub(crate) struct Account {
    pub(super) place: Place,
    name: String,
    record: Ticket,
    revealed: bool,
    code: String,
}

impl Account {
    pub fn open(desk: &Desk) -> Self {
        let name = desk.model.name.clone();
        let record = desk.remote.call(None, Request::Profile { name: name.clone() });
        Self { place: desk.place.clone(), name, record, revealed: false, code: String::new() }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        profile: &ProfileFolder,
        visit: &Visit,
        asks: &mut Vec<Ask>,
    ) {
        record(ui, &self.record);

        theme::section(ui, "Your name here");
        ui.horizontal(|ui| {
            let field = layout::field(&mut self.name, "", 300.0).char_limit(limits::NAME_CHARS);
            let field = ui.add(field).accessible_name("New name");
            let changed = self.name.trim() != visit.remote.model().name;
            let pressed = ui.add_enabled(changed, egui::Button::new("Rename")).clicked();
            if changed && (pressed || layout::entered(&field)) {
                let request = Request::Rename { name: self.name.trim().to_owned() };
                let place = self.place.clone();
                asks.push(Ask::Call { place, table: None, request, then: Then::KeepName });
            }
        });

        theme::section(ui, "Recovery code");
        ui.label(theme::caption(
            ui,
            "It moves your identity on this server to another computer. Whoever has it can play \
             as you and read your messages.",
        ));
        let code = profile.recovery_code(&visit.link).unwrap_or_default();
        if self.revealed {
            ui.add(Label::new(RichText::new(&code).monospace()).wrap().selectable(true));
        }
        ui.horizontal(|ui| {
            self.revealed ^=
                ui.button(if self.revealed { "Hide" } else { "Show my code" }).clicked();
            if ui.button("Copy my code").clicked() {
                ui.copy_text(code);
                asks.push(Ask::Say("Recovery code copied".to_owned()));
            }
        });
        recovery_field(ui, &mut self.code, &self.place, asks);
    }
}

pub(crate) fn recovery_field(ui: &mut Ui, code: &mut String, place: &Place, asks: &mut Vec<Ask>) {
    ui.horizontal(|ui| {
        let field = ui.add(layout::field(code, "A code from another computer", 300.0));
        let field = field.accessible_name("Recovery code to use");
        let button = ui.add_enabled(!code.trim().is_empty(), egui::Button::new("Use this code"));
        if button.clicked() || layout::entered(&field) {
            asks.push(Ask::Recover(place.clone(), code.clone()));
        }
    });
}

/// The answer to a request for a profile.
pub(super) fn record(ui: &mut Ui, ticket: &Ticket) {
    let profile = match ticket.answer() {
        Some(Ok(Reply::Profile { profile })) => profile,
        Some(Err(refused)) => return layout::problem(ui, &refused.reason),
        _ => return drop(ui.label("Asking the server…")),
    };
    let tried = profile.deadlines > 0;
    let figures = [
        (profile.played.to_string(), "played"),
        (profile.won.to_string(), "won"),
        (profile.drawn.to_string(), "drawn"),
        (profile.abandoned.to_string(), "abandoned"),
        (if tried { format!("{}%", profile.reliability()) } else { "–".to_owned() }, "reliable"),
    ];
    ui.columns(figures.len(), |columns| {
        for (ui, (figure, what)) in columns.iter_mut().zip(figures) {
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(theme::title(ui, figure));
                ui.label(theme::caption(ui, what));
            });
        }
    });
    if tried {
        let (met, all) = (profile.deadlines.saturating_sub(profile.missed), profile.deadlines);
        ui.label(theme::caption(ui, format!("Met {met} of {all} deadlines.")));
    }
}
