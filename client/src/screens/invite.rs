//! A link to send to friends.

use brink_protocol::Link;
use egui::{Label, RichText, Ui};

use crate::app::{Ask, Desk, Dialog, Place};
use crate::hosting::Reach;
use crate::layout;
use crate::theme::{self, size};

pub(crate) fn copy(ui: &Ui, desk: &mut Desk, link: &Link) {
    ui.copy_text(link.to_string());
    desk.ask(Ask::Say("Link copied".to_owned()));
}

pub(crate) fn card(ui: &mut Ui, desk: &mut Desk, heading: &str, link: &Link) {
    let hosted = *desk.place == Place::Hosted;
    layout::card(ui, |ui| {
        let words = |ui: &mut Ui| drop(ui.label(theme::strong(ui, heading)));
        layout::row(ui, size::CONTROL, words, |ui| {
            if ui.button("Copy link").clicked() {
                copy(ui, desk, link);
            }
            if hosted && ui.add(egui::Button::new("Change address")).clicked() {
                desk.ask(Ask::Dialog(Dialog::Address { typed: String::new() }));
            }
        });
        let text = RichText::new(link.to_string()).monospace().color(theme::palette(ui).info);
        ui.add(Label::new(text).truncate());
        if let Some(reach) = reach(link).filter(|_| hosted) {
            ui.label(theme::caption(ui, reach));
        }
    });
}

/// Who can use an address that not everyone can.
fn reach(link: &Link) -> Option<&'static str> {
    let address: std::net::IpAddr = link.host.parse().ok()?;
    match Reach::of(address)? {
        Reach::ThisComputer => Some("This address works only on this computer."),
        Reach::InternetV6 => Some("This address works only for friends who have IPv6."),
        Reach::Vpn => Some("This address works on your VPN. For friends elsewhere, change it."),
        Reach::Network => {
            Some("This address works on your own network. For friends elsewhere, change it.")
        }
        _ => None,
    }
}
