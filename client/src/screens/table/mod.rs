//! One table on a server: its waiting room, and all that stands round the play screen.

mod banners;
pub(crate) mod calendar;
mod chat;
mod clock;
mod conversations;
mod deals;
pub(crate) mod guide;
mod running;
pub(crate) mod saving;
mod seen;
pub(crate) mod settings;
mod timeline;
pub(crate) mod transcript;
mod votes;
mod waiting_room;

use brink_protocol::{Frame, Refused, Role, Stage, TableId, TableSettings};
use egui::{CentralPanel, Panel, Ui};

use self::chat::Chat;
use self::deals::Deals;
use self::saving::Export;
use self::seen::Seen;
pub(crate) use self::timeline::Timeline;
use super::invite;
use crate::games;
use crate::model::{Command, Page, PlayCommand, PlayModel, ServerContext, SideTab};
use crate::play::PlayScreen;
use crate::ui::bar::Bar;
use crate::ui::theme::{self, size};
use crate::ui::{layout, tabs, window, wording};

const CHAT: &str = "Chat";
const DEALS: &str = "Deals";
const TABLE: &str = "Table";

const REMATCH: &str = "Rematch";
const PLAY_AGAIN: &str = "Play again";
const REPLAY: &str = "Replay";
const EXPORT: &str = "Export";

/// How many steps before the one shown are fetched, for the running log and for stepping back.
const LOOK_BACK: u32 = 12;

#[derive(Default)]
pub(crate) struct TableScreen {
    /// Whether the player came to sit down, and the table has yet to open.
    pub seeks_a_seat: bool,
    /// On a phone, the tab that is open where there is no board.
    tab: Option<&'static str>,
    play: PlayScreen,
    chat: Chat,
    guide: guide::Guide,
    deals: Deals,
    timeline: Timeline,
    export: Option<Export>,
    password: String,
    /// The votes whose banners the player has put away.
    ignored: Vec<brink_protocol::Motion>,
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
        let seen = Seen { id, info, open, settings };
        bar.title(&info.name, matches!(info.stage, Stage::Playing | Stage::Finished));
        if std::mem::take(&mut self.seeks_a_seat) && games::playable(&info.game).is_some() {
            waiting_room::sit_down(server, seen);
        }
        self.export.take_if(|export| export.advance(server, seen));
        match (info.stage, open.frame()) {
            _ if games::playable(&info.game).is_none() => layout::waiting(
                ui,
                &format!("This version does not know the game {:?}. Update to play.", info.game),
            ),
            (Stage::Playing | Stage::Finished, Some(now)) => self.game(ui, bar, server, seen, now),
            (Stage::Playing | Stage::Finished, None) => {
                clock::show(&mut bar.middle, server, seen);
                if open.role() == Role::GameMaster {
                    banners::show(ui, server, seen, &mut self.ignored);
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
                self.with_chat(ui, server, seen, |ui, server| waiting_room::show(ui, server, seen));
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

    fn game(
        &mut self,
        ui: &mut Ui,
        bar: &mut Bar,
        server: &mut ServerContext,
        seen: Seen,
        now: &Frame,
    ) {
        let Seen { id, info, open, .. } = seen;
        let step = self.timeline.step(now.step);
        let ahead = if step < now.step { LOOK_BACK } else { 0 };
        server.remote.fetch_frames(id, step.saturating_sub(LOOK_BACK)..step + 1 + ahead);
        // Until a step arrives, the nearest later one stands in.
        let frame = open.frames.iter().find(|frame| frame.step >= step).unwrap_or(now);
        let present = frame.step == now.step;

        self.timeline.stepper(&mut bar.middle, now.step, frame, |ui| clock::show(ui, server, seen));
        if let Some(right) = &mut bar.right {
            let (link, time) = (invite::text(server, &server.link.to_table(id)), server.now);
            saving::menu(right, info, frame, server.commands, |ui, commands| {
                if saving::server_items(ui, seen, &link, time, commands) {
                    self.export = Some(Export::default());
                }
            });
        }
        banners::show(ui, server, seen, &mut self.ignored);
        self.guide.show(ui, server, seen, now);
        if step < now.step {
            self.timeline.scrubber(ui, now.step, "Back to the present");
        }

        let deadline = open.turn.as_ref().and_then(|turn| turn.deadline);
        let shown = Timeline::table_at(info, present);
        let model = PlayModel {
            recent: &open.frames,
            turn: open.turn.as_ref().filter(|_| present),
            seat: open.seat(),
            draft: if present { &open.draft.orders } else { &[] },
            saved: open.draft.saved(),
            refusal: open.draft.refusal.as_deref().filter(|_| present),
            ready: open.draft.ready,
            deals: deals::all(seen),
            time_left: deadline.map(|deadline| deadline.since(server.now)),
            read_only: !present || open.seat().is_none(),
            end_buttons: match open.role() {
                _ if server.solo() => &[PLAY_AGAIN, REPLAY, EXPORT],
                Role::Player(_) | Role::GameMaster => &[REMATCH, REPLAY, EXPORT],
                Role::Spectator | Role::Guest(_) => &[REPLAY, EXPORT],
            },
            ..PlayModel::watching(&shown, frame)
        };
        let unread = open.chat.iter().filter(|message| message.unread).count();
        let tabs = [
            (CHAT, (!server.solo()).then_some(unread)),
            (DEALS, deals::waiting(seen)),
            (TABLE, Some(0)),
        ];
        let tabs =
            tabs.into_iter().filter_map(|(name, badge)| Some(SideTab { name, badge: badge? }));
        let commands = self.play.show(ui, &model, &tabs.collect::<Vec<_>>(), |ui, tab| match tab {
            DEALS => self.deals.show(ui, server, seen),
            CHAT => self.chat.show(ui, server, seen),
            _ => running::show(ui, server, seen),
        });
        for command in commands {
            match command {
                PlayCommand::ShowStep(step) => self.timeline.go(ui, step, now.step),
                PlayCommand::FetchHistory => server.remote.fetch_frames(id, 0..now.step),
                command => self.carry_out(command, server, seen),
            }
        }
    }

    fn carry_out(&mut self, command: PlayCommand, server: &mut ServerContext, seen: Seen) {
        let (remote, id) = (server.remote, seen.id);
        match (command, seen.open.turn.as_ref().map(|turn| turn.decision)) {
            // A change of mind takes back "ready", so that half of it is never adjudicated early.
            (PlayCommand::SetDraft(orders), Some(it)) => remote.set_orders(id, it, orders, false),
            (PlayCommand::SetReady(ready), Some(it)) => remote.set_ready(id, it, ready),
            (PlayCommand::ActNow(order), Some(it)) => drop(remote.act(id, it, order)),
            (PlayCommand::EndButton(REPLAY), _) => self.timeline = Timeline::from_the_start(),
            (PlayCommand::EndButton(EXPORT), _) => self.export = Some(Export::default()),
            (PlayCommand::EndButton(PLAY_AGAIN), _) => server.go(Page::AgainstBots),
            (PlayCommand::EndButton(_), _) => seen.rematch(server),
            _ => server.queue(Command::Complain("There is nothing to order now".to_owned())),
        }
    }
}

fn beside(ui: &mut Ui, side: Panel, content: impl FnOnce(&mut Ui)) {
    side.exact_size(size::NARROW_SIDEBAR)
        .resizable(false)
        .frame(theme::panel(ui))
        .show(ui, content);
}
