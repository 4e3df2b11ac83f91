//! The dialogs. One is open at a time.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use brink_protocol::{MessageId, Request, TableId, limits};
use brink_remote::{ProfileFolder, Ticket};
use egui::{Button, DragValue, ScrollArea, Ui};

use super::account::{self, Account};
use super::{Ask, Desk, Page, Place, Then, Visit, address, setting};
use crate::layout::{self, buttons, dialog};
use crate::{files, markdown, theme, wording};

const WIDTH: f32 = 460.0;

pub(crate) enum Dialog {
    Message { title: &'static str, body: String },
    Confirm { title: String, body: String, button: &'static str, ask: Option<Box<Ask>> },
    Account(Account),
    Settings,
    Player { name: String, record: Ticket },
    Report { place: Place, table: TableId, message: MessageId, quote: String, reason: String },
    Rules { game: &'static str, page: markdown::Page },
    Address { typed: String },
    CannotHost { error: String, listen: SocketAddr },
    ChooseFile { found: Vec<PathBuf>, typed: String },
}

impl Dialog {
    pub fn player(desk: &Desk, name: &str) -> Self {
        let record = desk.remote.call(None, Request::Profile { name: name.to_owned() });
        Self::Player { name: name.to_owned(), record }
    }

    /// That game's page, or the first game's.
    pub fn rules(game: &str) -> Self {
        let info = brink_rules::by_id(game).unwrap_or(brink_rules::GAMES[0]).info();
        Self::Rules { game: info.id, page: markdown::Page::parse(info.rules_page) }
    }

    pub(super) fn choose_file(folder: &Path) -> Self {
        Self::ChooseFile { found: files::records_in(folder), typed: String::new() }
    }

    /// False once it has closed.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        profile: &ProfileFolder,
        visits: &[Visit],
        asks: &mut Vec<Ask>,
    ) -> bool {
        match self {
            Self::Message { title, body } => dialog(ui, title, WIDTH, |ui| {
                ui.label(&*body);
                !buttons(ui, |ui| ui.add(theme::primary_button(ui, "OK")).clicked())
            }),
            Self::Confirm { title, body, button, ask } => dialog(ui, title, WIDTH, |ui| {
                ui.label(&*body);
                let (agreed, open) = decide(ui, theme::danger_button(ui, *button));
                asks.extend(ask.take_if(|_| agreed).map(|ask| *ask));
                open
            }),
            Self::Account(account) => dialog(ui, "Your account", WIDTH, |ui| {
                let visit = visits.iter().find(|visit| visit.place == account.place);
                visit.map(|visit| account.show(ui, profile, visit, asks)).is_some()
            }),
            Self::Settings => dialog(ui, "Settings", 540.0, |ui| {
                super::settings::show(ui, profile, asks);
                true
            }),
            Self::Player { name, record } => dialog(ui, name, WIDTH, |ui| {
                account::record(ui, record);
                true
            }),
            Self::Report { place, table, message, quote, reason } => {
                dialog(ui, "Report this message", WIDTH, |ui| {
                    theme::notice(ui, quote.as_str(), theme::palette(ui).text_weak);
                    ui.label(
                        "The server's operator will see the message, and that you sent it in.",
                    );
                    let field = layout::field(reason, "What is wrong with it?", f32::INFINITY);
                    let field =
                        ui.add(field.char_limit(limits::CHAT_CHARS)).accessible_name("Reason");
                    layout::invite_typing(&field);
                    let (agreed, open) = decide(ui, theme::primary_button(ui, "Send report"));
                    let agreed = agreed || layout::entered(&field);
                    asks.extend(agreed.then(|| Ask::Call {
                        place: place.clone(),
                        table: Some(*table),
                        request: Request::ReportMessage {
                            message: *message,
                            reason: reason.clone(),
                        },
                        then: Then::Say("Reported to the operator"),
                    }));
                    open && !agreed
                })
            }
            Self::Rules { game, page } => dialog(ui, "Rules", 780.0, |ui| {
                rules(ui, game, page, asks);
                true
            }),
            Self::Address { typed } => dialog(ui, "Who can join", 500.0, |ui| {
                let visit = visits.iter().find(|visit| visit.place == Place::Hosted);
                let Some(visit @ Visit { hosting: Some(hosting), .. }) = visit else {
                    return false;
                };
                address::show(ui, hosting, &visit.shared_link(profile), typed, asks)
            }),
            Self::CannotHost { error, listen } => {
                dialog(ui, "Cannot host", WIDTH, |ui| cannot_host(ui, error, listen, asks))
            }
            Self::ChooseFile { found, typed } => {
                dialog(ui, "Open an exported game", 560.0, |ui| choose_file(ui, found, typed, asks))
            }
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

fn rules(ui: &mut Ui, game: &'static str, page: &markdown::Page, asks: &mut Vec<Ask>) {
    let mut chosen = game;
    let games = brink_rules::GAMES.iter().map(|rules| (rules.info().id, rules.info().name));
    if ui.horizontal(|ui| layout::segments(ui, &mut chosen, games)).inner {
        asks.push(Ask::Dialog(Dialog::rules(chosen)));
    }
    ui.separator();
    let height = ui.content_rect().height() - 200.0;
    let scroll = ScrollArea::vertical().id_salt(game).auto_shrink(false);
    scroll.max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.set_width(ui.available_width() - 16.0);
        page.show(ui);
    });
}

fn cannot_host(ui: &mut Ui, error: &str, listen: &mut SocketAddr, asks: &mut Vec<Ask>) -> bool {
    layout::problem(ui, error);
    let mut port = listen.port();
    ui.horizontal(|ui| {
        ui.label("Host on port");
        ui.add(DragValue::new(&mut port).range(1024..=u16::MAX)).accessible_name("Port");
    });
    listen.set_port(port);
    let (agreed, open) = decide(ui, theme::primary_button(ui, "Try again"));
    if agreed {
        asks.push(Ask::Setting(setting::LISTEN, Some(listen.to_string())));
        asks.push(Ask::Visit(Place::Hosted, Page::Lobby));
    }
    open
}

fn choose_file(ui: &mut Ui, found: &[PathBuf], typed: &mut String, asks: &mut Vec<Ask>) -> bool {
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
    ui.label(theme::caption(ui, "Drop a file on this window, or write where it is."));
    ui.horizontal(|ui| {
        let field = ui.add(layout::field(typed, "Path", 470.0)).accessible_name("Path");
        layout::invite_typing(&field);
        let open = ui.add_enabled(!typed.trim().is_empty(), theme::primary_button(ui, "Open"));
        if open.clicked() || layout::entered(&field) {
            chosen = Some(typed.trim().trim_matches(['"', '\'']).into());
        }
    });
    let open = chosen.is_none();
    asks.extend(chosen.map(Ask::OpenFile));
    open
}
