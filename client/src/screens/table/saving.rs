//! Saving from a table: a picture, a report, the calendar, and the whole finished game.

use brink_protocol::{
    Audience, ChatMessage, Frame, Pace, Record, Reply, Request, Stage, TableInfo, Time,
    TimeAllowed, Viewer, limits,
};
use brink_remote::Ticket;
use brink_rules::telling::Markup;
use egui::{Button, Key, Ui};

use super::calendar;
use super::seen::Seen;
use crate::model::{Command, Dialog, PlayModel, SeasonReport, ServerContext};
use crate::platform::files::{self, Download};
use crate::play::export;
use crate::ui::keys::shortcut;
use crate::ui::layout;

fn save<E: ToString>(title: String, extension: &'static str, bytes: Result<Vec<u8>, E>) -> Command {
    bytes.map_or_else(
        |error| Command::Complain(error.to_string()),
        |bytes| Command::Save(Download { title, extension, bytes }),
    )
}

/// What the Save menu leaves to its owner, who has the frames.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Film,
    Broadcast,
}

/// The Save menu. `more` adds to it.
pub(crate) fn menu(
    ui: &mut Ui,
    model: &PlayModel,
    commands: &mut Vec<Command>,
    more: impl FnOnce(&mut Ui, &mut Vec<Command>),
) -> Option<Wanted> {
    let (table, frame, mut wanted) = (model.table, model.frame, None);
    // A player's own view holds their secrets.
    let may_broadcast = model.seat.is_none() || table.stage == Stage::Finished;
    ui.menu_button("Save", |ui| {
        let title = format!("{} {}", table.name, frame.phase);
        if layout::item(ui, Button::new("This position as PNG")) {
            commands.push(save(title.clone(), "png", export::png(table, frame)));
        }
        if layout::item(ui, Button::new("This position as SVG")) {
            commands.push(save(title, "svg", export::svg(table, frame).map(String::into_bytes)));
        }
        if layout::item(ui, Button::new("This season's report")) {
            commands.push(Command::Dialog(season(model)));
        }
        if layout::item(ui, Button::new("The game so far as an animation")) {
            wanted = Some(Wanted::Film);
        }
        more(ui, commands);
        if may_broadcast {
            ui.separator();
            wanted = layout::item(ui, Button::new("Broadcast view"))
                .then_some(Wanted::Broadcast)
                .or(wanted);
        }
    });
    wanted.or((may_broadcast && shortcut(ui, Key::B)).then_some(Wanted::Broadcast))
}

/// The reports up to the frame on show that share its report's season, such as `Fall 1901`.
fn season(model: &PlayModel) -> Dialog {
    let when = |frame: &Frame| {
        frame.report.title.split(' ').take(2).map(str::to_owned).collect::<Vec<_>>()
    };
    let earlier = model.recent.iter().rev().filter(|it| it.step < model.frame.step);
    let frames =
        std::iter::once(model.frame).chain(earlier).take_while(|it| when(it) == when(model.frame));
    let mut reports: Vec<_> =
        frames.map(|it| it.report.clone()).filter(|it| !it.lines.is_empty()).collect();
    reports.reverse();
    reports.dedup_by(|later, earlier| {
        later.title == earlier.title && {
            earlier.lines.append(&mut later.lines);
            true
        }
    });
    let board =
        brink_rules::by_id(&model.table.game).ok().and_then(|it| it.board_in(&model.frame.view));
    let (name, map) = (model.table.name.clone(), board.and_then(|it| brink_maps::by_id(&it.map)));
    let is_private = matches!(model.frame.viewer, Viewer::Seat(_)) && model.table.ending.is_none();
    Dialog::Season(SeasonReport { name, map, reports, is_private, markup: Markup::Text })
}

/// The items that need a server. True if the whole game is wanted.
pub(super) fn server_items(
    ui: &mut Ui,
    seen: Seen,
    (link, page): (&str, Option<String>),
    now: Time,
    commands: &mut Vec<Command>,
) -> bool {
    let Seen { info, open, .. } = seen;
    let deadline = open.turn.as_ref().and_then(|turn| turn.deadline);
    let dated = deadline.is_some() || matches!(seen.settings.moves, TimeAllowed::Weekly(_));
    let over = info.stage == Stage::Finished;
    if seen.settings.pace == Pace::Slow
        && dated
        && !over
        && layout::item(ui, Button::new("Deadlines as a calendar file"))
    {
        let bytes = calendar::of_turn(info, link, open.turn.as_ref(), now).into_bytes();
        commands.push(Command::Save(Download {
            title: info.name.clone(),
            extension: "ics",
            bytes,
        }));
    }
    if let Some(page) = page.filter(|_| seen.settings.listed && !info.has_password)
        && layout::item(ui, Button::new("Copy the public page's address"))
    {
        ui.copy_text(format!("{page}/g/{}", info.id));
        commands.push(Command::Say("Address copied".to_owned()));
    }
    let label = if over { "The whole game" } else { "The whole game, once it is over" };
    layout::item(ui, |ui: &mut Ui| ui.add_enabled(over, Button::new(label)))
}

/// A finished game, being gathered a page at a time.
#[derive(Default)]
pub(super) struct Export {
    frames: Vec<Frame>,
    page: Option<Ticket>,
    whole: bool,
}

impl Export {
    /// True once it has been saved or has failed.
    pub fn advance(&mut self, server: &mut ServerContext, seen: Seen) -> bool {
        match self.page.as_ref().map(Ticket::answer) {
            Some(None) => return false,
            Some(Some(Err(refused))) => {
                server.queue(Command::Complain(refused.reason.clone()));
                return true;
            }
            Some(Some(Ok(Reply::History { frames, steps }))) => {
                self.frames.extend_from_slice(frames);
                self.whole = frames.is_empty() || self.frames.len() >= *steps as usize;
            }
            _ => {}
        }
        self.page = (!self.whole).then(|| {
            let (from, count) = (self.frames.len() as u32, limits::HISTORY_FRAMES);
            let eyes = Some(Viewer::Everything);
            server.remote.call(Some(seen.id), Request::History { from, count, eyes })
        });
        server.remote.fetch_earlier_chat(seen.id);
        let done = self.whole && !seen.open.more_chat;
        if done {
            server.queue(save(seen.info.name.clone(), files::RECORD, self.write(seen)));
        }
        done
    }

    fn write(&mut self, seen: Seen) -> anyhow::Result<Vec<u8>> {
        let rules = brink_rules::by_id(&seen.info.game)?;
        let mut frames = std::mem::take(&mut self.frames);
        for frame in &mut frames {
            frame.view = rules.unpack(&frame.view)?;
        }
        let public = seen.open.chat.iter().filter(|message| message.audience == Audience::Table);
        let messages =
            public.map(|message| ChatMessage { unread: false, ..message.clone() }).collect();
        // An unlisted rematch is reached by its id, which a shared file must not give away.
        let table = TableInfo { rematch: None, ..seen.info.clone() };
        Ok(Record { table, frames, messages }.to_json()?.into_bytes())
    }
}
