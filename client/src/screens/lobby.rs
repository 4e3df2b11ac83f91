//! A server's tables, the player's own games there, and the tabs that lead to its people.

use std::sync::Arc;

use brink_protocol::club::{Hall, Look, Moderation, Outcome, Seek};
use brink_protocol::{
    LobbyQuery, LobbyRow, MyGame, Pace, Reply, Request, Stage, TableSettings, Time,
};
use egui::{Button, CentralPanel, Color32, Panel, ScrollArea, Ui};

use super::club::{self, Asking, door};
use super::{invite, summary};
use crate::games;
use crate::model::{Page, Place, ServerContext, SideTab, Then};
use crate::ui::theme::{self, size};
use crate::ui::{layout, tabs, window, wording};

const TABLES: &str = "Tables";
const CHAT: &str = "Chat";
const TOURNAMENTS: &str = "Tournaments";
const LEADERS: &str = "Leaders";
const DESK: &str = "Desk";
/// From this width, the chat is beside the tables.
const ROOM_FOR_CHAT: f32 = 1240.0;

#[derive(Default)]
pub(crate) struct Lobby {
    query: LobbyQuery,
    tab: Option<&'static str>,
    seek: Option<Seek>,
    outcomes: Asking,
    talk: club::Talk,
    tournaments: club::Tournaments,
    leaders: club::Leaders,
    desk: club::Desk,
}

impl Lobby {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        server.remote.watch_lobby(Some(self.query.clone()));
        if self.tournaments.show_form(ui, server) {
            return;
        }
        let (hall, beside) = (hall(server), ui.available_width() >= ROOM_FOR_CHAT);
        let hall = hall.as_deref();
        if let Some(hall) = hall.filter(|_| beside) {
            let side = Panel::left("lobby chat").exact_size(290.0).resizable(false);
            side.frame(theme::panel(ui)).show(ui, |ui| self.talk.show(ui, server, hall));
        }
        let compact = window::compact(ui);
        if !compact {
            let width = if ui.available_width() < 1300.0 { 280.0 } else { size::SIDEBAR };
            let side = Panel::right("my games").exact_size(width).resizable(false);
            side.frame(theme::panel(ui)).show(ui, |ui| {
                ui.add_space(size::PAD);
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| my_games(ui, server));
            });
        }
        match (self.tabs(ui, server, beside), hall) {
            (CHAT, Some(hall)) => {
                CentralPanel::default()
                    .frame(theme::panel(ui))
                    .show(ui, |ui| self.talk.show(ui, server, hall));
            }
            (TOURNAMENTS, _) => {
                layout::page(ui, TOURNAMENTS, 820.0, |ui| self.tournaments.show(ui, server))
            }
            (LEADERS, _) => layout::page(ui, LEADERS, 560.0, |ui| self.leaders.show(ui, server)),
            (DESK, _) => layout::page(ui, DESK, 720.0, |ui| self.desk.show(ui, server)),
            _ => self.front_page(ui, server),
        }
    }

    /// Gives the one that is open.
    fn tabs(&mut self, ui: &mut Ui, server: &ServerContext, chat_is_beside: bool) -> &'static str {
        if !server.has_a_club() {
            return TABLES;
        }
        let all = [
            (TABLES, true),
            (CHAT, !chat_is_beside),
            (TOURNAMENTS, true),
            (LEADERS, true),
            (DESK, server.model.own.moderator),
        ];
        let all: Vec<_> =
            all.into_iter().filter(|it| it.1).map(|(name, _)| SideTab { name, badge: 0 }).collect();
        let open = self.tab.filter(|&open| all.iter().any(|it| it.name == open)).unwrap_or(TABLES);
        let frame = theme::panel(ui).inner_margin(0);
        let clicked = match window::compact(ui) {
            true => {
                layout::bar(ui, Panel::bottom("lobby tabs").frame(frame), size::TOUCH + 1.0, |ui| {
                    tabs::dock(ui, &all, Some(open))
                })
            }
            false => layout::bar(ui, Panel::top("lobby tabs").frame(frame), 39.0, |ui| {
                tabs::strip(ui, &all, open)
            }),
        };
        self.tab.insert(clicked.unwrap_or(open))
    }

    fn front_page(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        let compact = window::compact(ui);
        layout::page(ui, "lobby", 980.0, |ui| {
            let name = server.model.server.as_ref().map_or("", |server| &server.name);
            let name = if *server.place == Place::Hosted { "Your server" } else { name };
            let button =
                theme::primary_button(ui, "New table").min_size([120.0, size::MAIN_CONTROL].into());
            if layout::titled(ui, name, button) {
                server.go(Page::NewTable);
            }
            if *server.place == Place::Hosted {
                invite::card(ui, server, "Invite friends to this lobby", server.link);
            }
            if let Some(hall) = &hall(server) {
                door::welcome(ui, server, hall);
                door::queues(ui, server, hall, &mut self.seek);
                door::worth_watching(ui, server, hall);
            }
            if compact && server.model.my_games.as_ref().is_some_and(|games| !games.is_empty()) {
                my_games(ui, server);
                theme::section(ui, "All tables");
            }
            ui.add_space(size::TIGHT);
            self.filters(ui);
            ui.add_space(size::TIGHT);
            self.tables(ui, server);
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        let (before, query) = (self.query.clone(), &mut self.query);
        ui.horizontal_wrapped(|ui| {
            let games = brink_rules::GAMES.iter().map(|rules| rules.info());
            let games = games.map(|info| (Some(info.id.to_owned()), info.name.to_owned()));
            let all = (None, "All games".to_owned());
            layout::pick(ui, "Game to list", &mut query.game, std::iter::once(all).chain(games));
            let paces =
                [(None, "Any pace"), (Some(Pace::Live), "Live"), (Some(Pace::Slow), "Slow")];
            if window::upright(ui) {
                layout::pick_wide(
                    ui,
                    "Pace to list",
                    120.0,
                    &mut query.pace,
                    paces.map(|(pace, name)| (pace, name.to_owned())),
                );
            } else {
                layout::segments(ui, &mut query.pace, paces);
            }
            ui.add_space(size::TIGHT);
            if ui.checkbox(&mut query.open_seats, "Open seats").changed() {
                query.finished = false;
            }
            if ui.checkbox(&mut query.finished, "Finished").changed() {
                query.open_seats = false;
            }
        });
        if *query != before {
            query.page = 0;
        }
    }

    fn tables(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        let Some(lobby) = &server.model.lobby else { return };
        if lobby.rows.is_empty() {
            let filtered = LobbyQuery { page: 0, ..self.query.clone() } != LobbyQuery::default();
            let words =
                if filtered { "No table matches." } else { "No tables yet. Open the first." };
            ui.add_space(size::SECTION * 2.0);
            ui.vertical_centered(|ui| ui.label(theme::body(words, theme::palette(ui).text_weak)));
        }
        let tables: Vec<_> =
            lobby.rows.iter().filter(|it| it.stage == Stage::Finished).map(|it| it.id).collect();
        let asks = !tables.is_empty() && server.has_a_club();
        let outcomes =
            match asks.then(|| self.outcomes.get(ui, server, Look::Results { tables }, None)) {
                Some(Some(Reply::Results { outcomes })) => &outcomes[..],
                _ => &[],
            };
        for row in &lobby.rows {
            let outcome = outcomes.iter().find(|it| it.table == row.id);
            ui.push_id(row.id, |ui| table(ui, server, row, outcome));
        }
        let last = lobby.pages.saturating_sub(1);
        self.query.page = self.query.page.min(last);
        if last > 0 {
            ui.horizontal_wrapped(|ui| {
                if ui.add_enabled(lobby.page > 0, Button::new("Previous page")).clicked() {
                    self.query.page = lobby.page - 1;
                }
                ui.label(theme::caption(ui, format!("Page {} of {}", lobby.page + 1, lobby.pages)));
                if ui.add_enabled(lobby.page < last, Button::new("Next page")).clicked() {
                    self.query.page = lobby.page + 1;
                }
            });
        }
    }
}

/// An empty one until the server's comes, so that the page does not jump.
fn hall(server: &ServerContext) -> Option<Arc<Hall>> {
    server.has_a_club().then(|| server.model.hall.clone().unwrap_or_default())
}

fn settings(row: &LobbyRow) -> TableSettings {
    TableSettings::read(&row.options, row.seats.into())
}

fn status(ui: &Ui, row: &LobbyRow, now: Time) -> (String, Color32) {
    let palette = theme::palette(ui);
    let taken = format!("{} of {} seated", row.seats.saturating_sub(row.open_seats), row.seats);
    match (row.stage, settings(row).start_at) {
        (Stage::Gathering, Some(start)) => {
            (format!("{taken} · starts {}", wording::moment(start, now)), palette.success)
        }
        (Stage::Gathering, None) => (taken, palette.success),
        (Stage::ReadyCheck, _) => ("About to start".to_owned(), palette.warning),
        (Stage::Playing, _) if row.open_seats > 0 && settings(row).latecomers => {
            ("Latecomers welcome".to_owned(), palette.success)
        }
        (Stage::Playing, _) if row.open_seats > 0 => {
            (format!("Needs {}", wording::count(row.open_seats.into(), "player")), palette.warning)
        }
        (Stage::Playing, _) if row.phase.is_empty() => ("Just begun".to_owned(), palette.info),
        (Stage::Playing, _) => (row.phase.clone(), palette.info),
        (Stage::Finished | Stage::Cancelled, _) => ("Finished".to_owned(), palette.text_weak),
    }
}

fn table(ui: &mut Ui, server: &mut ServerContext, row: &LobbyRow, outcome: Option<&Outcome>) {
    let mut about = summary::features(&row.game, &row.options, &settings(row));
    about.extend(row.host.iter().map(|host| format!(" · hosted by {host}")));
    if let Some(Outcome { ended, winners, .. }) = outcome {
        let news = match &winners[..] {
            [] => "Nobody won".to_owned(),
            [winner] => format!("Won by {winner}"),
            _ => format!("Shared by {}", wording::listed(winners.iter().cloned(), 2, "and")),
        };
        about = format!("{news} · {} · {}", wording::date(*ended), wording::game_name(&row.game));
    }
    let mine = server.model.my_games.iter().flat_map(|it| it.iter()).any(|it| it.row.id == row.id);
    layout::entry(ui, &row.name, &about, |ui| {
        if games::playable(&row.game).is_none() {
            theme::chip(ui, "Update to play", theme::palette(ui).warning);
            return;
        }
        let joinable = !mine && row.stage == Stage::Gathering && row.open_seats > 0;
        let label = match row.stage {
            _ if mine => "Open",
            _ if joinable => "Join",
            Stage::Finished => "Replay",
            _ => "Watch",
        };
        let button = ui.add_sized([72.0, theme::control(ui)], Button::new(label));
        if button.accessible_name(format!("{label} {}", row.name)).clicked() {
            server.go(Page::Table(row.id));
            // Where there is something to be told first, the table's own screen tells it.
            let warned = server.hosted_by_another() || settings(row).feed_everything;
            if joinable && !warned && !row.has_password {
                server.queue(server.request(
                    row.id,
                    Request::Join { password: None },
                    Then::Nothing,
                ));
            }
        }
        let (words, colour) = status(ui, row, server.now);
        theme::chip(ui, words, colour);
        if row.has_password {
            theme::chip(ui, "Password", theme::palette(ui).text_weak);
        }
        if server.model.own.moderator
            && ui
                .add(theme::quiet_button(ui, "×"))
                .on_hover_text("Remove its name")
                .accessible_name(format!("Remove the name {}", row.name))
                .clicked()
        {
            let remove = server.of_the_server(
                Request::Moderate { act: Moderation::RemoveName { table: row.id } },
                Then::Nothing,
            );
            server.queue(remove.confirm(
                "Remove this table's name?",
                "It takes its game's name, and loses its description.",
                "Remove it",
            ));
        }
    });
}

fn my_games(ui: &mut Ui, server: &mut ServerContext) {
    ui.label(theme::heading(ui, "My games"));
    ui.add_space(size::TIGHT);
    let games = server.model.my_games.as_deref().unwrap_or_default();
    if games.is_empty() {
        let words = "The tables where you sit appear here, with those that need you first.";
        ui.label(theme::body(words, theme::palette(ui).text_weak));
    }
    for game in games {
        let about = standing(ui, server, game);
        let card = |ui: &mut Ui| layout::choice(ui, &game.row.name, &about, game.needs_you, 0.0);
        if ui.push_id(game.row.id, card).inner.clicked() {
            server.go(Page::Table(game.row.id));
        }
    }
}

fn standing(ui: &Ui, server: &ServerContext, game: &MyGame) -> String {
    let who = [Some(wording::game_name(&game.row.game)), game.seat.as_deref()];
    let who: Vec<&str> = who.into_iter().flatten().collect();
    let state = match game.row.stage {
        Stage::Playing if game.needs_you => format!("Your turn · {}", game.row.phase),
        Stage::Playing => game.row.phase.clone(),
        _ if game.needs_you => "Confirm that you are there".to_owned(),
        _ => status(ui, &game.row, server.now).0,
    };
    let mut notes = Vec::new();
    if let Some(deadline) = game.deadline.filter(|_| game.row.stage == Stage::Playing) {
        notes.push(format!("Due {}", wording::moment(deadline, server.now)));
    }
    let chat = server.model.table(game.row.id).map_or(&[][..], |table| &table.chat);
    let unread = chat.iter().filter(|message| message.unread).count();
    notes.extend((unread > 0).then(|| format!("{unread} unread")));
    [who.join(" · "), state, notes.join(" · ")].join("\n").trim_end().to_owned()
}
