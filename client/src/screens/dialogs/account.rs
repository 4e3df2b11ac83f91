//! A player's record on a server, and the player's own name and recovery code.

use brink_protocol::version::Feature;
use brink_protocol::{Reply, Request, limits};
use brink_remote::{ProfileFolder, Ticket};
use egui::{Label, RichText, Ui};

use super::{career, reminders};
use crate::model::{Account, Command, OpenServer, Place, Then};
use crate::ui::{layout, theme};

pub(super) fn show(
    account: &mut Account,
    ui: &mut Ui,
    profile: &ProfileFolder,
    server: &OpenServer,
    commands: &mut Vec<Command>,
) {
    record(ui, &account.record);

    theme::section(ui, "Your name here");
    ui.horizontal(|ui| {
        let field =
            layout::field(&mut account.name, "", layout::room_beside(ui, "Rename").min(300.0))
                .char_limit(limits::NAME_CHARS);
        let field = ui.add(field).accessible_name("New name");
        let changed = account.name.trim() != server.remote.model().name;
        let pressed = ui.add_enabled(changed, egui::Button::new("Rename")).clicked();
        if changed && (pressed || layout::entered(&field)) {
            let request = Request::Rename { name: account.name.trim().to_owned() };
            let place = account.place.clone();
            commands.push(Command::Call { place, table: None, request, then: Then::KeepName });
        }
    });

    theme::section(ui, "Recovery code");
    ui.label(theme::caption(
        ui,
        "It moves your identity on this server to another device or browser. Whoever has it can play \
             as you and read your messages.",
    ));
    let code = profile.recovery_code(&server.link).unwrap_or_default();
    if account.revealed {
        ui.add(Label::new(RichText::new(&code).monospace()).wrap().selectable(true));
    }
    ui.horizontal(|ui| {
        account.revealed ^=
            ui.button(if account.revealed { "Hide" } else { "Show my code" }).clicked();
        if ui.button("Copy my code").clicked() {
            ui.copy_text(code);
            commands.push(Command::Say("Recovery code copied".to_owned()));
        }
    });
    recovery_field(ui, &mut account.code, &account.place, commands);
    if server.remote.model().has(Feature::Club) {
        reminders::show(ui, account, server, commands);
        career::own_data(ui, account, server, commands);
    }
}

pub(crate) fn recovery_field(
    ui: &mut Ui,
    code: &mut String,
    place: &Place,
    commands: &mut Vec<Command>,
) {
    ui.horizontal(|ui| {
        let field = ui.add(layout::field(
            code,
            "A code from another device",
            layout::room_beside(ui, "Use this code").min(300.0),
        ));
        let field = field.accessible_name("Recovery code to use");
        let button = ui.add_enabled(!code.trim().is_empty(), egui::Button::new("Use this code"));
        if button.clicked() || layout::entered(&field) {
            commands.push(Command::Recover(place.clone(), code.clone()));
        }
    });
}

/// The answer to a request for a profile.
pub(super) fn record(ui: &mut Ui, ticket: &Ticket) {
    let profile = match ticket.answer() {
        Some(Ok(Reply::Profile { profile })) => profile,
        Some(Ok(Reply::Career { career })) => &career.profile,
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
                ui.label(if ui.available_width() < 70.0 {
                    theme::heading(ui, figure)
                } else {
                    theme::title(ui, figure)
                });
                let small = if ui.available_width() < 70.0 { 10.0 } else { theme::text::CAPTION };
                ui.add(Label::new(theme::caption(ui, what).size(small)).truncate());
            });
        }
    });
    if tried {
        let (met, all) = (profile.deadlines.saturating_sub(profile.missed), profile.deadlines);
        ui.label(theme::caption(ui, format!("Met {met} of {all} deadlines.")));
    }
}
