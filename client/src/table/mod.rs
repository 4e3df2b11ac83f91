//! One table on a server: its waiting room, and all that stands round the play screen.

mod banners;
mod chat;
mod clock;
mod conversations;
mod deals;
mod gathering;
pub(crate) mod guide;
mod running;
pub(crate) mod saving;
pub(crate) mod settings;
mod timeline;
pub(crate) mod transcript;
mod votes;

use brink_protocol::{Frame, Refused, Request, Role, Stage, TableId, TableInfo};
use brink_remote::OpenTable;
use egui::{Panel, Ui};

use self::chat::Chat;
use self::deals::Deals;
use self::saving::Export;
pub(crate) use self::timeline::Timeline;
use crate::app::bar::Bar;
use crate::app::{Ask, Desk, Page, Then};
use crate::play::{PlayCommand, PlayModel, PlayScreen, SideTab};
use crate::theme::{self, size};
use crate::{layout, wording};

const CHAT: &str = "Chat";
const DEALS: &str = "Deals";
const TABLE: &str = "Table";

const REMATCH: &str = "Rematch";
const PLAY_AGAIN: &str = "Play again";
const REPLAY: &str = "Replay";
const EXPORT: &str = "Export";

/// How many steps before the one shown are fetched, for the running log and for stepping back.
const LOOK_BACK: u32 = 12;

/// A table that the server has described.
#[derive(Clone, Copy)]
struct Seen<'a> {
    id: TableId,
    info: &'a TableInfo,
    open: &'a OpenTable,
}

impl Seen<'_> {
    fn host(&self) -> bool {
        self.open.you.as_ref().is_some_and(|you| you.host)
    }

    /// Whether the viewer sits at the table, and so sees it live.
    fn seated(&self) -> bool {
        matches!(self.open.role(), Role::Guest(_) | Role::Player(_))
    }

    fn rematch(&self, desk: &mut Desk) {
        let then = match self.open.role() {
            Role::Player(_) => Then::Sit,
            _ => Then::Nothing,
        };
        desk.ask(desk.request(self.id, Request::Rematch {}, then));
    }
}

#[derive(Default)]
pub(crate) struct TableScreen {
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
    pub fn show(&mut self, ui: &mut Ui, bar: &mut Bar, desk: &mut Desk, id: TableId) {
        let Some(open) = desk.model.table(id) else { return layout::waiting(ui, "") };
        // The server refuses borrowed eyes to a spectator who has since been given a seat.
        let outgrown = open.seat().is_some() || open.refused.is_some();
        if outgrown && open.eyes.is_some() && open.stage() != Some(Stage::Finished) {
            desk.remote.open(id, None, None);
        }
        if let Some(refused) = &open.refused {
            return self.refused(ui, desk, id, refused);
        }
        let (Some(info), Some(_)) = (&open.info, &open.you) else {
            return layout::waiting(ui, "Opening the table…");
        };
        let seen = Seen { id, info, open };
        bar.title(&info.name);
        self.export.take_if(|export| export.advance(desk, seen));
        match (info.stage, open.frame()) {
            _ if wording::playable(&info.game).is_none() => layout::waiting(
                ui,
                &format!("This version does not know the game {:?}. Update to play.", info.game),
            ),
            (Stage::Playing | Stage::Finished, Some(now)) => self.game(ui, bar, desk, seen, now),
            (Stage::Playing | Stage::Finished, None) => {
                clock::show(&mut bar.middle, desk, seen);
                if open.role() == Role::GameMaster {
                    banners::show(ui, desk, seen, &mut self.ignored);
                    let side = Panel::right("master's controls").exact_size(size::NARROW_SIDEBAR);
                    side.resizable(false)
                        .frame(theme::panel(ui))
                        .show(ui, |ui| running::show(ui, desk, seen));
                    let side = Panel::left("master's chat").exact_size(size::NARROW_SIDEBAR);
                    side.resizable(false)
                        .frame(theme::panel(ui))
                        .show(ui, |ui| self.chat.show(ui, desk, seen));
                }
                layout::waiting(
                    ui,
                    "The game has begun. Spectators see it after the table's delay.",
                );
            }
            (Stage::Gathering | Stage::ReadyCheck | Stage::Cancelled, _) => {
                let side = Panel::right("waiting room chat").exact_size(size::NARROW_SIDEBAR);
                side.resizable(false)
                    .frame(theme::panel(ui))
                    .show(ui, |ui| self.chat.show(ui, desk, seen));
                gathering::show(ui, desk, seen);
            }
        }
    }

    fn refused(&mut self, ui: &mut Ui, desk: &mut Desk, id: TableId, refused: &Refused) {
        layout::page(ui, "refused", 440.0, |ui| {
            ui.add_space(ui.content_rect().height() / 6.0);
            layout::card(ui, |ui| {
                let rows = desk.model.lobby.iter().flat_map(|lobby| &lobby.rows);
                if let Some(row) = rows.into_iter().find(|row| row.id == id) {
                    ui.label(theme::overline(ui, &row.name));
                }
                ui.label(theme::heading(ui, wording::sentence(&refused.reason)));
                if refused.code != Refused::PASSWORD {
                    if layout::buttons(ui, |ui| ui.button("Go to the lobby").clicked()) {
                        desk.go(Page::Lobby);
                    }
                    return;
                }
                let field = layout::field(&mut self.password, "", f32::INFINITY).password(true);
                let field = ui.add(field).accessible_name("Table password");
                layout::invite_typing(&field);
                let enter = |ui: &mut Ui| ui.add(theme::primary_button(ui, "Enter")).clicked();
                if layout::buttons(ui, enter) || layout::entered(&field) {
                    desk.remote.open(id, Some(std::mem::take(&mut self.password)), None);
                }
            });
        });
    }

    fn game(&mut self, ui: &mut Ui, bar: &mut Bar, desk: &mut Desk, seen: Seen, now: &Frame) {
        let Seen { id, info, open } = seen;
        let step = self.timeline.step(now.step);
        let ahead = if step < now.step { LOOK_BACK } else { 0 };
        desk.remote.fetch_frames(id, step.saturating_sub(LOOK_BACK)..step + 1 + ahead);
        // Until a step arrives, the nearest later one stands in.
        let frame = open.frames.iter().find(|frame| frame.step >= step).unwrap_or(now);
        let present = frame.step == now.step;

        self.timeline.stepper(&mut bar.middle, now.step, frame);
        clock::show(&mut bar.middle, desk, seen);
        let (link, time) = (desk.link, desk.now);
        saving::menu(&mut bar.right, info, frame, desk.asks, |ui, asks| {
            if saving::server_items(ui, seen, link, time, asks) {
                self.export = Some(Export::default());
            }
        });
        banners::show(ui, desk, seen, &mut self.ignored);
        self.guide.show(ui, desk, seen, now);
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
            time_left: deadline.map(|deadline| deadline.since(desk.now)),
            read_only: !present || open.seat().is_none(),
            end_buttons: match open.role() {
                _ if desk.solo() => &[PLAY_AGAIN, REPLAY, EXPORT],
                Role::Player(_) | Role::GameMaster => &[REMATCH, REPLAY, EXPORT],
                Role::Spectator | Role::Guest(_) => &[REPLAY, EXPORT],
            },
            ..PlayModel::watching(&shown, frame)
        };
        let unread = open.chat.iter().filter(|message| message.unread).count();
        let tabs = [
            (CHAT, (!desk.solo()).then_some(unread)),
            (DEALS, deals::waiting(seen)),
            (TABLE, Some(0)),
        ];
        let tabs =
            tabs.into_iter().filter_map(|(name, badge)| Some(SideTab { name, badge: badge? }));
        let commands = self.play.show(ui, &model, &tabs.collect::<Vec<_>>(), |ui, tab| match tab {
            DEALS => self.deals.show(ui, desk, seen),
            CHAT => self.chat.show(ui, desk, seen),
            _ => running::show(ui, desk, seen),
        });
        for command in commands {
            match command {
                PlayCommand::ShowStep(step) => self.timeline.go(ui, step, now.step),
                PlayCommand::FetchHistory => desk.remote.fetch_frames(id, 0..now.step),
                command => self.carry_out(command, desk, seen),
            }
        }
    }

    fn carry_out(&mut self, command: PlayCommand, desk: &mut Desk, seen: Seen) {
        let (remote, id) = (desk.remote, seen.id);
        match (command, seen.open.turn.as_ref().map(|turn| turn.decision)) {
            // A change of mind takes back "ready", so that half of it is never adjudicated early.
            (PlayCommand::SetDraft(orders), Some(it)) => remote.set_orders(id, it, orders, false),
            (PlayCommand::SetReady(ready), Some(it)) => remote.set_ready(id, it, ready),
            (PlayCommand::ActNow(order), Some(it)) => drop(remote.act(id, it, order)),
            (PlayCommand::EndButton(REPLAY), _) => self.timeline = Timeline::from_the_start(),
            (PlayCommand::EndButton(EXPORT), _) => self.export = Some(Export::default()),
            (PlayCommand::EndButton(PLAY_AGAIN), _) => desk.go(Page::NewTable),
            (PlayCommand::EndButton(_), _) => seen.rematch(desk),
            _ => desk.ask(Ask::Complain("There is nothing to order now".to_owned())),
        }
    }
}
