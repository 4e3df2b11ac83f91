//! A link to send to friends.

use brink_protocol::Link;
use egui::{Label, RichText, Ui};

use crate::app::{Ask, Desk, Dialog, Place};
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
            if hosted && ui.add(theme::quiet_button(ui, "Change address")).clicked() {
                desk.ask(Ask::Dialog(Dialog::address(desk.link)));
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
    match link.host.parse::<std::net::Ipv4Addr>().ok()? {
        address if address.is_loopback() => Some("This address works only on this computer."),
        address if address.is_private() => {
            Some("This address works on your own network. For friends elsewhere, change it.")
        }
        _ => None,
    }
}
