//! A link to send to friends.

use brink_protocol::Link;
use egui::{Label, RichText, Ui};

use crate::model::{Command, Dialog, Place, ServerContext};
use crate::platform::hosting::{Hosting, Reach};
use crate::ui::layout;
use crate::ui::theme::{self, size};

pub(crate) fn copy(ui: &Ui, server: &mut ServerContext, link: &Link) {
    ui.copy_text(link.to_string());
    server.queue(Command::Say("Link copied".to_owned()));
}

pub(crate) fn card(ui: &mut Ui, server: &mut ServerContext, heading: &str, link: &Link) {
    let hosted = *server.place == Place::Hosted;
    layout::card(ui, |ui| {
        let words = |ui: &mut Ui| drop(ui.label(theme::strong(ui, heading)));
        layout::row(ui, size::CONTROL, words, |ui| {
            if ui.button("Copy link").clicked() {
                copy(ui, server, link);
            }
            if hosted && ui.add(egui::Button::new("Change address")).clicked() {
                server.queue(Command::Dialog(Dialog::Address { typed: String::new() }));
            }
        });
        let text = RichText::new(link.to_string()).monospace().color(theme::palette(ui).info);
        ui.add(Label::new(text).truncate());
        if let Some(reach) = server.hosting.filter(|_| hosted).and_then(|it| reach(it, link)) {
            ui.label(theme::caption(ui, reach));
        }
    });
}

/// Who can use an address that not everyone can.
fn reach(hosting: &dyn Hosting, link: &Link) -> Option<&'static str> {
    let address: std::net::IpAddr = link.host.parse().ok()?;
    match hosting.reach(address)? {
        Reach::ThisComputer => Some("This address works only on this computer."),
        Reach::InternetV6 => Some("This address works only for friends who have IPv6."),
        Reach::Vpn => Some("This address works on your VPN. For friends elsewhere, change it."),
        Reach::Network => {
            Some("This address works on your own network. For friends elsewhere, change it.")
        }
        Reach::Internet => None,
    }
}
