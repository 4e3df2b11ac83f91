//! Running a broadcast: which game, which step, and the caster's keys.

use std::time::Duration;

use brink_protocol::club::Look;
use brink_protocol::{Frame, Reply, Stage, TableId, TableInfo, TableSettings, Time};
use egui::{Align2, Key, Ui};

use super::club::Asking;
use super::table::{Timeline, clock};
use crate::model::{Channel, Page, PlayModel, ServerContext};
use crate::play::{Broadcast, PlayScreen};
use crate::ui::floating::{floating, glass};
use crate::ui::keys::shortcut;
use crate::ui::{layout, theme, wording};

const KEYS: &str = "Space pauses · [ ] step · K key moment · + − speed · R orders by power · \
    two clicks draw, a right click wipes · X sandbox · Esc leaves";
/// How long a finished game stays up before a channel moves on.
const CURTAIN: Duration = Duration::from_secs(30);
/// A live broadcast that falls this many steps behind skips to the present.
const FURTHEST_BEHIND: u32 = 12;

/// One game on the air.
#[derive(Default)]
pub(super) struct Cast {
    broadcast: Broadcast,
    timeline: Timeline,
    sandbox: PlayScreen,
    /// Whether the caster has asked for the next key moment, which needs every frame.
    leaping: bool,
}

impl Cast {
    pub fn from(step: u32) -> Self {
        let mut cast = Self::default();
        cast.timeline.hold(step);
        cast.timeline.set_playing(true);
        cast
    }

    /// `frames` end with the latest. Says whether the caster wants to leave.
    pub fn show(&mut self, ui: &mut Ui, table: &TableInfo, frames: &[Frame], clock: &str) -> bool {
        let Some(latest) = frames.last() else { return false };
        let (last, step) = (latest.step, self.timeline.step(latest.step));
        let Some(frame) = frames.iter().find(|frame| frame.step == step) else {
            layout::waiting(ui, "");
            return shortcut(ui, Key::Escape);
        };
        let shown = Timeline::table_at(table, step == last);
        let model = PlayModel { recent: frames, ..PlayModel::watching(&shown, frame) };
        if self.sandbox.is_planning() {
            self.sandbox.show(ui, &model, &[], |_, _| ());
            return false;
        }
        self.broadcast.show(ui, &model, if self.timeline.is_playing() { clock } else { "Paused" });
        if !self.broadcast.is_busy() {
            self.timeline.run(ui, frame, last);
        }
        self.keys(ui, &model, last);
        shortcut(ui, Key::Escape) || shortcut(ui, Key::B)
    }

    fn keys(&mut self, ui: &mut Ui, model: &PlayModel, last: u32) {
        let (timeline, step) = (&mut self.timeline, model.frame.step);
        let playing = timeline.is_playing() ^ shortcut(ui, Key::Space);
        let key = |key| i8::from(shortcut(ui, key));
        timeline.change_speed(key(Key::Equals) + key(Key::Plus) - key(Key::Minus));
        let by = key(Key::CloseBracket) - key(Key::OpenBracket);
        if by != 0 {
            timeline.go(ui, step.saturating_add_signed(by.into()), last);
        }
        self.leaping |= shortcut(ui, Key::K);
        if self.leaping && model.recent.len() > last as usize {
            self.leaping = false;
            timeline.leap(ui, model, last, true);
        }
        timeline.hold(timeline.step(last));
        timeline.set_playing(playing);
        if shortcut(ui, Key::X) {
            self.sandbox.show_plan(model, model.frame, &[]);
            ui.request_repaint();
        }
        // A stream's browser source has no pointer, and so never shows this.
        if ui.input(|input| {
            input.pointer.has_pointer() && input.pointer.time_since_last_movement() < 2.0
        }) {
            ui.request_repaint_after_secs(0.5);
            floating(ui, "keys", Align2::LEFT_TOP, ui.content_rect().shrink(8.0))
                .interactable(false)
                .show(ui, |ui| {
                    glass(ui).show(ui, |ui| ui.label(theme::caption(ui, KEYS)));
                });
        }
    }
}

/// A server's broadcast.
#[derive(Default)]
pub(crate) struct Studio {
    table: Option<TableId>,
    cast: Option<Cast>,
    /// When the game's end went on show.
    ended: Option<Time>,
    sheet: Asking,
}

impl Studio {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, channel: Channel) {
        self.tune(ui, server, channel);
        let open = self.table.and_then(|id| server.model.table(id));
        let on_air = open.and_then(|open| Some((open, open.info.as_ref()?, open.frame()?)));
        let leaves = match on_air {
            Some((open, info, _)) if open.seat().is_some() && info.stage != Stage::Finished => {
                layout::waiting(
                    ui,
                    "You play in this game, so a broadcast would show your secrets.",
                );
                shortcut(ui, Key::Escape)
            }
            Some((open, info, latest)) => {
                let is_over = info.stage == Stage::Finished;
                let cast = self
                    .cast
                    .get_or_insert_with(|| Cast::from(if is_over { 0 } else { latest.step }));
                let step = cast.timeline.step(latest.step);
                if !is_over && cast.timeline.is_playing() && latest.step > step + FURTHEST_BEHIND {
                    cast.timeline.hold(latest.step - 1);
                }
                let wanted =
                    if cast.leaping { 0..latest.step } else { step.saturating_sub(1)..step + 8 };
                server.remote.fetch_frames(info.id, wanted);
                self.ended =
                    (is_over && step == latest.step).then(|| self.ended.unwrap_or(server.now));
                let clock = if is_over {
                    "Replay".to_owned()
                } else {
                    delayed_clock(info, latest, server.now)
                };
                ui.request_repaint_after_secs(1.0);
                cast.show(ui, info, &open.frames, &clock)
            }
            None => {
                let refusal =
                    open.and_then(|open| open.refused.as_ref()).map(|it| it.reason.as_str());
                layout::waiting(ui, refusal.unwrap_or("The broadcast begins with the next game."));
                shortcut(ui, Key::Escape)
            }
        };
        if leaves {
            server.go(self.table.map_or(Page::Lobby, Page::Table));
        }
    }

    /// A game that is on the air stays until its end has been seen.
    fn tune(&mut self, ui: &mut Ui, server: &ServerContext, channel: Channel) {
        let wanted = match channel {
            Channel::Table(id) => Some(id),
            Channel::Best => {
                server.model.hall.as_ref().and_then(|hall| Some(hall.live.first()?.id))
            }
            Channel::Tournament(id) => {
                match self.sheet.get(ui, server, Look::Tournament { id }, Some(CURTAIN / 3)) {
                    Some(Reply::Tournament { sheet }) => {
                        let boards = sheet.boards.last().map_or(&[][..], Vec::as_slice);
                        boards
                            .iter()
                            .min_by_key(|board| (!board.top, board.over))
                            .map(|board| board.table)
                    }
                    _ => None,
                }
            }
        };
        let is_done =
            self.cast.is_none() || self.ended.is_some_and(|ended| ended + CURTAIN <= server.now);
        if let Some(id) = wanted.filter(|&id| is_done && self.table != Some(id)) {
            self.table.replace(id).into_iter().for_each(|old| server.remote.close(old));
            (self.cast, self.ended) = (None, None);
            if server.model.table(id).is_none() {
                server.remote.open(id, None, None);
            }
        }
    }
}

/// How far behind the feed is, and how long its latest phase has been open by the feed's own time.
fn delayed_clock(table: &TableInfo, latest: &Frame, now: Time) -> String {
    let settings = TableSettings::read(&table.options, table.seats.len());
    let open_for = match table.pause {
        Some(_) => "Paused".to_owned(),
        None => wording::countdown(now.since(latest.at + settings.delay)).0,
    };
    format!("{open_for} · {}", clock::delay(&settings).0)
}
