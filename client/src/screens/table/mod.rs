//! One table on a server: its waiting room, and all that stands round the play screen.

mod banners;
pub(crate) mod calendar;
mod chat;
pub(crate) mod clock;
mod conversations;
pub(crate) mod deals;
mod game;
mod master;
mod notes;
mod quoted;
mod running;
pub(crate) mod saving;
mod seat_map;
mod seen;
pub(crate) mod settings;
mod sharing;
mod temper;
mod timeline;
pub(crate) mod transcript;
mod votes;
mod waiting_room;

use brink_protocol::version::Feature;
use brink_protocol::{Refused, Role, Stage, TableId, TableSettings};
use egui::{CentralPanel, Panel, Ui};

use self::chat::Chat;
use self::game::Game;
use self::seen::Seen;
pub(crate) use self::timeline::Timeline;
use crate::games;
use crate::model::{Page, ServerContext, SideTab};
use crate::ui::bar::Bar;
use crate::ui::theme::{self, size};
use crate::ui::{layout, tabs, window, wording};

const CHAT: &str = "Chat";
const TABLE: &str = "Table";

#[derive(Default)]
pub(crate) struct TableScreen {
    /// Whether the player came to sit down, and the table has yet to open.
    pub seeks_a_seat: bool,
    /// On a phone, the tab that is open where there is no board.
    tab: Option<&'static str>,
    chat: Chat,
    game: Game,
    room: waiting_room::WaitingRoom,
    password: String,
}

impl TableScreen {
    pub fn show(&mut self, ui: &mut Ui, bar: &mut Bar, server: &mut ServerContext, id: TableId) {
        let Some(open) = server.model.table(id) else { return layout::waiting(ui, "") };
        // The server refuses borrowed eyes to a spectator who has since been given a seat.
        let outgrown = open.seat().is_some() || open.refused.is_some();
        if outgrown && open.eyes.is_some() && open.stage() != Some(Stage::Finished) {
            server.remote.open(id, None, None);
        }
        if let Some(refused) = &open.refused {
            return self.refused(ui, server, id, refused);
        }
        let (Some(info), Some(_)) = (&open.info, &open.you) else {
            return layout::waiting(ui, "Opening the table…");
        };
        let settings = &TableSettings::read(&info.options, info.seats.len());
        let seen = Seen {
            id,
            info,
            open,
            settings,
            has_envoys: server.model.has(Feature::Pacts),
            master_listens: server.has_a_club() && info.has_game_master,
        };
        bar.title(&info.name, matches!(info.stage, Stage::Playing | Stage::Finished));
        if std::mem::take(&mut self.seeks_a_seat) && games::playable(&info.game).is_some() {
            waiting_room::sit_down(server, seen);
        }
        match (info.stage, open.frame()) {
            _ if games::playable(&info.game).is_none() => layout::waiting(
                ui,
                &format!("This version does not know the game {:?}. Update to play.", info.game),
            ),
            (Stage::Playing | Stage::Finished, Some(now)) => {
                self.game.show(ui, bar, server, (seen, now), &mut self.chat);
            }
            (Stage::Playing | Stage::Finished, None) => {
                clock::show(&mut bar.middle, server, seen);
                if open.role() == Role::GameMaster {
                    banners::show(ui, server, seen, &mut Vec::new());
                    if window::compact(ui) {
                        return self.with_chat(ui, server, seen, |ui, server| {
                            theme::panel(ui).show(ui, |ui| running::show(ui, server, seen));
                        });
                    }
                    beside(ui, Panel::right("master's controls"), |ui| {
                        running::show(ui, server, seen)
                    });
                    beside(ui, Panel::left("master's chat"), |ui| self.chat.show(ui, server, seen));
                }
                layout::waiting(
                    ui,
                    "The game has begun. Spectators see it after the table's delay.",
                );
            }
            (Stage::Gathering | Stage::ReadyCheck | Stage::Cancelled, _) => {
                let mut room = std::mem::take(&mut self.room);
                if !room.show_form(ui, server) {
                    self.with_chat(ui, server, seen, |ui, server| room.show(ui, server, seen));
                }
                self.room = room;
            }
        }
    }

    /// A page with the table's talk beside it or, on a phone, under another tab.
    fn with_chat(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        page: impl FnOnce(&mut Ui, &mut ServerContext),
    ) {
        if !window::compact(ui) {
            beside(ui, Panel::right("waiting room chat"), |ui| self.chat.show(ui, server, seen));
            return page(ui, server);
        }
        let unread = seen.open.chat.iter().filter(|message| message.unread).count();
        let due = usize::from(seen.info.stage == Stage::ReadyCheck);
        let all = [SideTab { name: TABLE, badge: due }, SideTab { name: CHAT, badge: unread }];
        let open = self.tab.unwrap_or(TABLE);
        let dock = Panel::bottom("room tabs").frame(theme::panel(ui).inner_margin(0));
        let tapped =
            layout::bar(ui, dock, size::TOUCH + 1.0, |ui| tabs::dock(ui, &all, Some(open)));
        self.tab = tapped.or(self.tab);
        if self.tab == Some(CHAT) {
            CentralPanel::default()
                .frame(theme::panel(ui))
                .show(ui, |ui| self.chat.show(ui, server, seen));
        } else {
            page(ui, server);
        }
    }

    fn refused(&mut self, ui: &mut Ui, server: &mut ServerContext, id: TableId, refused: &Refused) {
        layout::page(ui, "refused", 440.0, |ui| {
            ui.add_space(ui.content_rect().height() / 6.0);
            layout::card(ui, |ui| {
                let rows = server.model.lobby.iter().flat_map(|lobby| &lobby.rows);
                if let Some(row) = rows.into_iter().find(|row| row.id == id) {
                    ui.label(theme::overline(ui, &row.name));
                }
                ui.label(theme::heading(ui, wording::sentence(&refused.reason)));
                if refused.code == Refused::NOT_FOUND {
                    ui.label("The link may have been cut short, or the table closed. Ask whoever sent it for \
                         a new one, or look for the table in the lobby.");
                }
                if refused.code != Refused::PASSWORD {
                    if layout::buttons(ui, |ui| ui.button("Go to the lobby").clicked()) {
                        server.go(Page::Lobby);
                    }
                    return;
                }
                let field = layout::field(&mut self.password, "", f32::INFINITY).password(true);
                let field = ui.add(field).accessible_name("Table password");
                layout::invite_typing(&field);
                let enter = |ui: &mut Ui| ui.add(theme::primary_button(ui, "Enter")).clicked();
                if layout::buttons(ui, enter) || layout::entered(&field) {
                    server.remote.open(id, Some(std::mem::take(&mut self.password)), None);
                }
            });
        });
    }
}

fn beside(ui: &mut Ui, side: Panel, content: impl FnOnce(&mut Ui)) {
    side.exact_size(size::NARROW_SIDEBAR)
        .resizable(false)
        .frame(theme::panel(ui))
        .show(ui, content);
}
