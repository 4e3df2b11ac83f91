//! The dialogs.

mod account;
mod address;
mod career;
mod host;
mod reminders;
mod season;
mod settings;

use std::net::SocketAddr;
use std::path::PathBuf;

use brink_protocol::club::Personal;
use brink_protocol::{Request, limits};
use brink_remote::ProfileFolder;
use egui::{Button, DragValue, ScrollArea, Ui};

pub(super) use self::account::recovery_field;
pub(super) use self::host::open as ask_host;
use crate::model::{Command, Dialog, OpenServer, Place, Then, setting};
use crate::platform::hosting::Guests;
use crate::ui::layout::{self, buttons, dialog};
use crate::ui::{markdown, qr, theme, window, wording};

const WIDTH: f32 = 460.0;

/// False once it has closed.
pub(crate) fn show(
    open: &mut Dialog,
    ui: &Ui,
    profile: &ProfileFolder,
    servers: &[&OpenServer],
    commands: &mut Vec<Command>,
) -> bool {
    match open {
        Dialog::Message { title, body } => dialog(ui, title, WIDTH, |ui| {
            ui.label(&*body);
            !buttons(ui, |ui| ui.add(theme::primary_button(ui, "OK")).clicked())
        }),
        Dialog::Confirm { title, body, button, command } => dialog(ui, title, WIDTH, |ui| {
            ui.label(&*body);
            let (agreed, open) = decide(ui, theme::danger_button(ui, *button));
            commands.extend(command.take_if(|_| agreed).map(|command| *command));
            open
        }),
        Dialog::Account(account) => dialog(ui, "Your account", WIDTH, |ui| {
            let server = servers.iter().find(|server| server.place == account.place);
            server.is_some_and(|server| {
                account::show(account, ui, profile, server, commands);
                career::show(ui, &account.record, server, commands)
            })
        }),
        Dialog::Season(report) => layout::dialog(ui, "The season's report", 560.0, |ui| {
            season::show(report, ui, commands)
        }),
        Dialog::Settings => dialog(ui, "Settings", 540.0, |ui| {
            settings::show(ui, profile, commands);
            true
        }),
        Dialog::Player { place, name, record } => dialog(ui, name, WIDTH, |ui| {
            account::record(ui, record);
            let Some(server) = servers.iter().find(|server| server.place == *place) else {
                return false;
            };
            career::approach(ui, server, name, commands);
            career::show(ui, record, server, commands)
        }),
        Dialog::Report { place, table, message, quote, reason } => {
            dialog(ui, "Report this message", WIDTH, |ui| {
                theme::notice(ui, quote.as_str(), theme::palette(ui).text_weak);
                ui.label("The server's operator and moderators will see the message, and that you sent it in.");
                let field = layout::field(reason, "What is wrong with it?", f32::INFINITY);
                let field = ui.add(field.char_limit(limits::CHAT_CHARS)).accessible_name("Reason");
                layout::invite_typing(&field);
                let (agreed, open) = decide(ui, theme::primary_button(ui, "Send report"));
                let agreed = agreed || layout::entered(&field);
                commands.extend(agreed.then(|| Command::Call {
                    place: place.clone(),
                    table: *table,
                    request: match (*message, reason.clone()) {
                        (message, reason) if table.is_some() => {
                            Request::ReportMessage { message, reason }
                        }
                        (message, reason) => {
                            Request::Personal { act: Personal::Report { message, reason } }
                        }
                    },
                    then: Then::Say("Reported to the operator"),
                }));
                open && !agreed
            })
        }
        Dialog::Rules { game, page } => dialog(ui, "Rules", 780.0, |ui| {
            rules(ui, game, page, commands);
            true
        }),
        Dialog::Address { typed } => dialog(ui, "Who can join", 500.0, |ui| {
            let Some(server) = servers.iter().find(|it| it.place == Place::Hosted) else {
                return false;
            };
            let Some(hosting) = server.hosting.as_deref() else { return false };
            address::show(ui, hosting, &server.shared_link(profile), typed, commands)
        }),
        Dialog::Invitation { link, warning } => dialog(ui, "Scan to join", 360.0, |ui| {
            let side = ui.available_width().min(ui.content_rect().height() - 110.0);
            ui.vertical_centered(|ui| qr::show(ui, link, side));
            warning.map(|words| ui.label(theme::caption(ui, words)));
            true
        }),
        Dialog::Host(form) => {
            dialog(ui, "Where are your friends?", 500.0, |ui| host::show(ui, form, commands))
        }
        Dialog::CannotHost { error, listen, guests } => {
            dialog(ui, "Cannot host", WIDTH, |ui| cannot_host(ui, error, listen, *guests, commands))
        }
        Dialog::ChooseFile { found, typed } => {
            dialog(ui, "Open an exported game", 560.0, |ui| choose_file(ui, found, typed, commands))
        }
    }
}

/// Whether the player agreed, and whether the question is still open.
fn decide(ui: &mut Ui, agree: Button) -> (bool, bool) {
    buttons(ui, |ui| {
        let agreed = ui.add(agree).clicked();
        (agreed, !ui.button("Cancel").clicked() && !agreed)
    })
}

fn rules(ui: &mut Ui, game: &'static str, page: &markdown::Page, commands: &mut Vec<Command>) {
    let mut chosen = game;
    let games = brink_rules::GAMES.iter().map(|rules| (rules.info().id, rules.info().name));
    let changed = if ui.available_width() < 760.0 {
        layout::pick_wide(
            ui,
            "Game",
            ui.available_width(),
            &mut chosen,
            games.map(|(id, name)| (id, name.to_owned())),
        )
    } else {
        ui.horizontal(|ui| layout::segments(ui, &mut chosen, games)).inner
    };
    if changed {
        commands.push(Command::Dialog(Dialog::rules(chosen)));
    }
    ui.separator();
    layout::long_part(ui, game, 200.0, |ui| {
        ui.set_width(ui.available_width() - if window::compact(ui) { 0.0 } else { 16.0 });
        page.show(ui);
    });
}

fn cannot_host(
    ui: &mut Ui,
    error: &str,
    listen: &mut SocketAddr,
    guests: Guests,
    commands: &mut Vec<Command>,
) -> bool {
    layout::problem(ui, error);
    let mut port = listen.port();
    ui.horizontal(|ui| {
        ui.label("Host on port");
        ui.add(DragValue::new(&mut port).range(1024..=u16::MAX)).accessible_name("Port");
    });
    listen.set_port(port);
    let (agreed, open) = decide(ui, theme::primary_button(ui, "Try again"));
    if agreed {
        commands.push(Command::Setting(setting::LISTEN, Some(listen.to_string())));
        commands.push(Command::Host(guests));
    }
    open
}

fn choose_file(
    ui: &mut Ui,
    found: &[PathBuf],
    typed: &mut String,
    commands: &mut Vec<Command>,
) -> bool {
    let mut chosen = None;
    if !found.is_empty() {
        theme::section(ui, &wording::count(found.len() as u64, "saved game"));
    }
    ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
        for path in found {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.add(Button::new(name).truncate()).clicked() {
                chosen = Some(path.clone());
            }
        }
    });
    ui.label(theme::caption(ui, "Write where the file is."));
    ui.horizontal(|ui| {
        let field = ui
            .add(layout::field(typed, "Path", layout::room_beside(ui, "Open")))
            .accessible_name("Path");
        layout::invite_typing(&field);
        let open = ui.add_enabled(!typed.trim().is_empty(), theme::primary_button(ui, "Open"));
        if open.clicked() || layout::entered(&field) {
            chosen = Some(typed.trim().trim_matches(['"', '\'']).into());
        }
    });
    let open = chosen.is_none();
    commands.extend(chosen.map(Command::OpenFile));
    open
}
