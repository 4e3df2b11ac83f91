//! A link to send to friends.

use brink_protocol::Link;
use brink_protocol::version::Feature;
use egui::{Label, RichText, Ui};

use crate::model::{Command, Dialog, Place, ServerContext};
use crate::platform::address;
use crate::platform::hosting::{self, Hosting, Reach, Relaying};
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

const OWN_KEY: &str = "This server may be using a key of its own making. If so, a browser warns that \
                       the connection is not private: choose Advanced, and go on.";
const NO_PAGE: &str = "Guests need the desktop client: no page is set for browsers.";
/// The least width for the card's heading and buttons side by side.
const ONE_ROW: f32 = 520.0;

/// A link in the form that suits its server.
struct Invitation {
    text: String,
    warning: Option<&'static str>,
}

impl Invitation {
    /// A browser can follow it where the server has a page for it. A player's own server may have no
    /// browser client to serve, which only its host, or a browser that came from it, can tell.
    fn to(server: &ServerContext, link: &Link) -> Self {
        if link.relay().is_some() {
            return match hosting::join_site(server.join_page).and_then(|site| link.on_page(&site)) {
                Some(text) => Self { text, warning: None },
                None => Self { text: link.to_string(), warning: Some(NO_PAGE) },
            };
        }
        let player_hosted = server.model.server.as_ref().is_some_and(|it| it.player_hosted);
        let has_client = match server.hosting {
            Some(hosting) => hosting.serves_browsers(),
            None => !player_hosted || address::own_server().is_some(),
        };
        if !(has_client && server.model.has(Feature::TablePages)) {
            return Self { text: link.to_string(), warning: None };
        }
        Self { text: link.web_url(), warning: link.fingerprint.map(|_| OWN_KEY) }
    }
}

pub(super) fn text(server: &ServerContext, link: &Link) -> String {
    Invitation::to(server, link).text
}

/// Copy link, and its QR code.
pub(super) fn buttons(ui: &mut Ui, server: &mut ServerContext, link: &Link) {
    if ui.button("Copy link").clicked() {
        let Invitation { text, warning } = Invitation::to(server, link);
        ui.copy_text(text);
        let note = match warning {
            Some(NO_PAGE) => ". Guests need the desktop client.",
            Some(_) => ". A browser may warn about this server's own key.",
            None => "",
        };
        server.queue(Command::Say(format!("Link copied{note}")));
    }
    if ui.button("QR code").clicked() {
        let Invitation { text, warning } = Invitation::to(server, link);
        server.queue(Command::Dialog(Dialog::Invitation { link: text, warning }));
    }
}

pub(super) fn card(ui: &mut Ui, server: &mut ServerContext, heading: &str, link: &Link) {
    let relaying = server.hosting.and_then(Hosting::relaying);
    let by_port = *server.place == Place::Hosted && relaying.is_none();
    let Invitation { text, warning } = Invitation::to(server, link);
    layout::card(ui, |ui| {
        let words = |ui: &mut Ui| drop(ui.label(theme::strong(ui, heading)));
        let controls = |ui: &mut Ui| {
            buttons(ui, server, link);
            if by_port && ui.button("Change address").clicked() {
                server.queue(Command::Dialog(Dialog::Address { typed: String::new() }));
            }
        };
        if ui.available_width() < ONE_ROW {
            words(ui);
            ui.horizontal_wrapped(controls);
        } else {
            layout::row(ui, size::CONTROL, words, controls);
        }
        let text = RichText::new(text).monospace().color(theme::palette(ui).info);
        ui.add(Label::new(text).truncate());
        let reach = server.hosting.filter(|_| by_port).and_then(|it| reach(it, link));
        if let Some(relay) = &relaying {
            relay_lines(ui, relay);
        }
        for note in reach.into_iter().chain(warning) {
            ui.label(theme::caption(ui, note));
        }
    });
}

fn relay_lines(ui: &mut Ui, relaying: &Relaying) {
    if let Some(relay) = relaying.link.as_ref().and_then(Link::relay) {
        let whose = if relaying.is_public { "n0's public relay" } else { "your relay" };
        let words =
            format!("It goes through {whose}, {}, which cannot read the game.", relay.host());
        ui.label(theme::caption(ui, words));
    }
    match relaying.up {
        Some(false) => layout::problem(ui, &relay_news(relaying)),
        _ => drop(ui.label(theme::caption(ui, relay_news(relaying)))),
    }
}

/// How a host's guests are getting through.
pub(super) fn relay_news(relaying: &Relaying) -> String {
    let &Relaying { direct, relayed, .. } = relaying;
    match (relaying.up, &relaying.link) {
        (_, None) => {
            "No relay has answered yet, so this link works only on your own network.".into()
        }
        (None, _) => "Calling the relay…".into(),
        (Some(false), _) => {
            "The relay does not answer, so nobody new can join. Trying again…".into()
        }
        _ if direct + relayed == 0 => "Ready for guests.".into(),
        _ => {
            let guests = wording::count((direct + relayed) as u64, "guest");
            format!("{guests}: {direct} direct, {relayed} relayed.")
        }
    }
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
