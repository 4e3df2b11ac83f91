//! The bar along the top of every screen but Home, and the banners under it.

use brink_protocol::Stage;
use brink_remote::Status;
use egui::{Align, Color32, Frame, Label, Layout, Margin, Panel, Rect, Sense, Ui, UiBuilder, vec2};

use super::account::Account;
use super::{Ask, Desk, Dialog, Page, Place};
use crate::theme::{self, size};
use crate::{layout, wording};

const HEIGHT: f32 = 46.0;
const MIDDLE: f32 = 424.0;
/// With less room than this on the right, a long name would push the menus into the clock.
const ROOMY: f32 = 400.0;

/// Three places to fill. The right one fills from the right.
pub(crate) struct Bar {
    pub left: Ui,
    pub middle: Ui,
    pub right: Ui,
}

impl Bar {
    pub fn across(ui: &mut Ui) -> Self {
        let frame = theme::panel(ui).inner_margin(Margin::symmetric(8, 0));
        let panel = Panel::top("bar").exact_size(HEIGHT).resizable(false).frame(frame);
        let shown = panel.show(ui, |ui| {
            let whole = ui.max_rect();
            let side = (whole.width() - MIDDLE) / 2.0;
            let (start, end) = (whole.left() + side * 0.85, whole.left() + side * 0.85 + MIDDLE);
            let mut part = |name: &str, from: f32, to: f32, layout: Layout| {
                let rect = Rect::from_x_y_ranges(from.round()..=to.round(), whole.y_range());
                ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
            };
            let rightwards = Layout::left_to_right(Align::Center);
            Self {
                left: part("left", whole.left(), start - size::GAP, rightwards),
                middle: part("middle", start, end, rightwards),
                right: part("right", end, whole.right(), Layout::right_to_left(Align::Center)),
            }
        });
        shown.inner
    }

    /// The way back. True if it was taken.
    pub fn back(&mut self, to: &str) -> bool {
        let button = self.left.add(theme::quiet_button(&self.left, format!("←  {to}")));
        button.accessible_name(format!("Back to {to}")).clicked()
    }

    pub fn title(&mut self, words: &str) {
        self.left.add(Label::new(theme::strong(&self.left, words)).truncate());
    }

    pub(super) fn at_server(&mut self, ui: &Ui, desk: &mut Desk, page: Page) {
        let stopped = matches!(desk.model.status, Status::Stopped(_));
        if page == Page::Lobby || desk.solo() || stopped || desk.model.server.is_none() {
            if self.back("Home") {
                desk.ask(Ask::Home);
            }
        } else if self.back("Lobby") {
            desk.go(Page::Lobby);
        }

        let gear = self.right.add(theme::quiet_button(ui, "⚙")).accessible_name("Settings");
        if gear.on_hover_text("Settings").clicked() {
            desk.ask(Ask::Dialog(Dialog::Settings));
        }
        connection(&mut self.right, desk);
        if desk.model.server.is_some() && !desk.solo() {
            let letters = match page {
                Page::Table(_) if self.right.max_rect().width() < ROOMY => 6,
                Page::Table(_) => 10,
                _ => 16,
            };
            let name = wording::shortened(&desk.model.name, letters);
            let button = self.right.add(theme::quiet_button(ui, name));
            if button
                .accessible_name("Your account")
                .on_hover_text("Your name and record")
                .clicked()
            {
                desk.ask(Ask::Dialog(Dialog::Account(Account::open(desk))));
            }
        }
        if let Page::Table(_) = page {
            other_games(&mut self.right, desk, page);
        }
    }
}

fn connection(ui: &mut Ui, desk: &Desk) {
    let palette = theme::palette(ui);
    let address = desk.link.authority();
    let (words, colour, detail) = match (&desk.model.status, desk.place) {
        (Status::Online(_), Place::Solo) => {
            ("Local", palette.success, "This game runs on your computer.".to_owned())
        }
        (Status::Online(_), Place::Hosted) => {
            ("Hosting", palette.success, format!("Friends reach you at {address}."))
        }
        (Status::Online(by), _) => {
            ("Online", palette.success, format!("Connected to {address} by {by}, encrypted."))
        }
        (Status::Connecting, _) => ("Connecting", palette.warning, address),
        (Status::Reconnecting(why), _) => ("Reconnecting", palette.danger, wording::sentence(why)),
        (Status::Stopped(why), _) => ("Offline", palette.danger, wording::sentence(&why.reason)),
    };
    ui.add_space(size::TIGHT);
    ui.label(theme::caption(ui, words).color(colour)).on_hover_text(detail);
    let (dot, _) = ui.allocate_exact_size(vec2(6.0, 8.0), Sense::hover());
    ui.painter().circle_filled(dot.center(), 4.0, colour);
}

/// A menu of the player's other games here, lit if one needs them.
fn other_games(ui: &mut Ui, desk: &mut Desk, page: Page) {
    let model = desk.model;
    let games = model.my_games.iter().flat_map(|games| games.iter());
    let games: Vec<_> = games
        .filter(|game| page != Page::Table(game.row.id) && game.row.stage != Stage::Finished)
        .collect();
    if games.is_empty() {
        return;
    }
    let waiting = games.iter().filter(|game| game.needs_you).count();
    let palette = theme::palette(ui);
    let label = match waiting {
        0 => theme::body("Games", palette.text),
        _ => theme::body(format!("Games · {waiting}"), palette.accent),
    };
    let menu = ui.menu_button(label, |ui| {
        for game in games {
            let chat = model.table(game.row.id).map_or(&[][..], |table| &table.chat);
            let note = match chat.iter().filter(|message| message.unread).count() {
                _ if game.needs_you => "your turn".to_owned(),
                0 => game.row.phase.clone(),
                unread => format!("{unread} unread"),
            };
            let button = egui::Button::new(&game.row.name).right_text(theme::caption(ui, note));
            if layout::item(ui, button) {
                desk.go(Page::Table(game.row.id));
            }
        }
    });
    menu.response.accessible_name("Your other games");
}

/// A strip across the window, with controls on its right.
pub(crate) fn strip<R>(
    ui: &mut Ui,
    name: &str,
    colour: Color32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let fill = theme::palette(ui).panel.lerp_to_gamma(colour, 0.14);
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 5));
    let panel = Panel::top(egui::Id::unique(("strip", name))).resizable(false);
    let shown = panel.exact_size(size::CONTROL + 11.0).frame(frame).show(ui, |ui| {
        tint_buttons(ui, colour);
        content(ui)
    });
    shown.inner
}

/// The usual buttons would sink into a strip's colour.
pub(crate) fn tint_buttons(ui: &mut Ui, colour: Color32) {
    let panel = theme::palette(ui).panel;
    let resting = &mut ui.visuals_mut().widgets.inactive;
    resting.weak_bg_fill = panel;
    resting.bg_stroke.color = panel.lerp_to_gamma(colour, 0.7);
}

/// A strip of news. Gives the index of the button that was pressed; the first is the main one.
pub(crate) fn banner(ui: &mut Ui, words: &str, colour: Color32, buttons: &[&str]) -> Option<usize> {
    strip(ui, words, colour, |ui| {
        let news = |ui: &mut Ui| drop(ui.add(Label::new(theme::body(words, colour)).truncate()));
        layout::row(ui, size::CONTROL, news, |ui| {
            let pressed =
                buttons.iter().enumerate().rev().filter(|(_, it)| ui.button(**it).clicked());
            pressed.map(|(index, _)| index).fold(None, |_, index| Some(index))
        })
    })
}
