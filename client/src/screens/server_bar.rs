//! What the top bar holds on every screen of a server.

use brink_protocol::{MyGame, Stage};
use brink_remote::Status;
use egui::{Sense, Ui, vec2};

use super::invite;
use crate::model::{Command, Dialog, Page, Place, ServerContext};
use crate::platform::hosting::Hosting;
use crate::ui::bar::Bar;
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;
use crate::ui::{layout, window, wording};

/// With less room than this on the right, a long name would push the menus into the clock.
const ROOMY: f32 = 400.0;

pub(crate) fn show(bar: &mut Bar, server: &mut ServerContext, page: Page) {
    let stopped = matches!(server.model.status, Status::Stopped(_));
    if page == Page::Lobby || server.solo() || stopped || server.model.server.is_none() {
        if bar.back("Home") {
            server.queue(Command::Home);
        }
    } else if bar.back("Lobby") {
        server.go(Page::Lobby);
    }

    if let Page::Table(_) = page
        && other_games(server, page).any(|game| game.needs_you)
    {
        bar.flag_menu();
    }
    if let Some(right) = &mut bar.right {
        controls(right, server, page);
    }
}

/// From the right.
fn controls(ui: &mut Ui, server: &mut ServerContext, page: Page) {
    let gear = ui.add(theme::quiet_button(ui, "⚙")).accessible_name("Settings");
    if gear.on_hover_text("Settings").clicked() {
        server.queue(Command::Dialog(Dialog::Settings));
    }
    connection(ui, server);
    if server.model.server.is_some() && !server.solo() {
        let letters = match page {
            Page::Table(_) if ui.max_rect().width() < ROOMY => 6,
            Page::Table(_) => 10,
            _ if window::upright(ui) => 8,
            _ => 16,
        };
        let name = wording::shortened(&server.model.name, letters);
        let button = ui.add(theme::quiet_button(ui, name));
        if button.accessible_name("Your account").on_hover_text("Your name and record").clicked() {
            server.show_account();
        }
    }
    if let Page::Table(_) = page {
        games_menu(ui, server, page);
    }
}

fn connection(ui: &mut Ui, server: &ServerContext) {
    let palette = theme::palette(ui);
    let address = wording::whereabouts(server.link);
    let relaying = server.hosting.and_then(Hosting::relaying);
    let (words, colour, detail) = match (&server.model.status, server.place) {
        (Status::Online(_), Place::Solo) => {
            ("Local", palette.success, "This game runs on your computer.".to_owned())
        }
        (Status::Online(_), Place::Hosted) => match &relaying {
            Some(relay) if relay.up == Some(false) => {
                ("No relay", palette.danger, invite::relay_news(relay))
            }
            Some(relay) => ("Hosting", palette.success, invite::relay_news(relay)),
            None => ("Hosting", palette.success, format!("Friends reach you at {address}.")),
        },
        (Status::Online(_), _) if server.link.relay().is_some() => match server.model.relayed {
            true => {
                let detail = format!("Connected to {address}. The relay cannot read the game.");
                ("Relayed", palette.success, detail)
            }
            false => {
                ("Direct", palette.success, "Connected straight to the host, encrypted.".into())
            }
        },
        (Status::Online(by), _) => {
            ("Online", palette.success, format!("Connected to {address} by {by}, encrypted."))
        }
        (Status::Connecting, _) => ("Connecting", palette.warning, address),
        (Status::Reconnecting(why), _) if server.model.server.is_none() => {
            ("Connecting", palette.warning, wording::sentence(why))
        }
        (Status::Reconnecting(why), _) => ("Reconnecting", palette.danger, wording::sentence(why)),
        (Status::Stopped(why), _) => ("Offline", palette.danger, wording::sentence(&why.reason)),
    };
    ui.add_space(size::TIGHT);
    // Trouble has a banner or a page of its own, so the dot is enough where room is short.
    let terse = window::upright(ui);
    if !terse {
        ui.label(theme::caption(ui, words).color(colour)).tip(&detail);
    }
    let (dot, response) =
        ui.allocate_exact_size(vec2(if terse { 20.0 } else { 6.0 }, 8.0), Sense::hover());
    response.tip(format!("{words}. {detail}"));
    ui.painter().circle_filled(dot.center(), 4.0, colour);
}

fn other_games<'a>(
    server: &ServerContext<'a>,
    page: Page,
) -> impl Iterator<Item = &'a MyGame> + use<'a> {
    let games = server.model.my_games.iter().flat_map(|games| games.iter());
    games.filter(move |game| page != Page::Table(game.row.id) && game.row.stage != Stage::Finished)
}

/// A menu of the player's other games here, lit if one needs them.
fn games_menu(ui: &mut Ui, server: &mut ServerContext, page: Page) {
    let (model, games) = (server.model, other_games(server, page).collect::<Vec<_>>());
    if games.is_empty() {
        return;
    }
    let waiting = games.iter().filter(|game| game.needs_you).count();
    let palette = theme::palette(ui);
    let label = match waiting {
        0 => theme::body("Games", palette.text),
        _ => theme::body(format!("Games · {waiting}"), palette.accent),
    };
    let menu = layout::menu(ui, label, |ui| {
        for game in games {
            let chat = model.table(game.row.id).map_or(&[][..], |table| &table.chat);
            let note = match chat.iter().filter(|message| message.unread).count() {
                _ if game.needs_you => "your turn".to_owned(),
                0 => game.row.phase.clone(),
                unread => format!("{unread} unread"),
            };
            let button = egui::Button::new(&game.row.name).right_text(theme::caption(ui, note));
            if layout::item(ui, button) {
                server.go(Page::Table(game.row.id));
            }
        }
    });
    menu.accessible_name("Your other games");
}
