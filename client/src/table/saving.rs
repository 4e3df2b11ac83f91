//! Saving from a table: a picture, the calendar, and the whole finished game.

use brink_protocol::{
    Audience, ChatMessage, Frame, Link, Record, Reply, Request, Stage, TableInfo, Time, Viewer,
    limits,
};
use brink_remote::Ticket;
use egui::{Button, Ui};

use super::{Seen, votes};
use crate::app::{Ask, Desk};
use crate::files::{self, Download};
use crate::layout;
use crate::play::export;

fn save<E: ToString>(title: String, extension: &'static str, bytes: Result<Vec<u8>, E>) -> Ask {
    bytes.map_or_else(
        |error| Ask::Complain(error.to_string()),
        |bytes| Ask::Save(Download { title, extension, bytes }),
    )
}

/// The Save menu. `more` adds to it.
pub(crate) fn menu(
    ui: &mut Ui,
    table: &TableInfo,
    frame: &Frame,
    asks: &mut Vec<Ask>,
    more: impl FnOnce(&mut Ui, &mut Vec<Ask>),
) {
    ui.menu_button("Save", |ui| {
        let title = format!("{} {}", table.name, frame.phase);
        if layout::item(ui, Button::new("This position as PNG")) {
            asks.push(save(title.clone(), "png", export::png(table, frame)));
        }
        if layout::item(ui, Button::new("This position as SVG")) {
            asks.push(save(title, "svg", export::svg(table, frame).map(String::into_bytes)));
        }
        more(ui, asks);
    });
}

/// The items that need a server. True if the whole game is wanted.
pub(super) fn server_items(
    ui: &mut Ui,
    seen: Seen,
    link: &Link,
    now: Time,
    asks: &mut Vec<Ask>,
) -> bool {
    let Seen { info, open, .. } = seen;
    let deadline = open.turn.as_ref().and_then(|turn| turn.deadline);
    let dated = deadline.is_some() || !info.options.text("moves_at").is_empty();
    let over = info.stage == Stage::Finished;
    if votes::is_slow(info)
        && dated
        && !over
        && layout::item(ui, Button::new("Deadlines as a calendar file"))
    {
        let bytes = crate::calendar(info, link, deadline, now).into_bytes();
        asks.push(Ask::Save(Download { title: info.name.clone(), extension: "ics", bytes }));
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
    pub fn advance(&mut self, desk: &mut Desk, seen: Seen) -> bool {
        match self.page.as_ref().map(Ticket::answer) {
            Some(None) => return false,
            Some(Some(Err(refused))) => {
                desk.ask(Ask::Complain(refused.reason.clone()));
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
            desk.remote.call(Some(seen.id), Request::History { from, count, eyes })
        });
        desk.remote.fetch_earlier_chat(seen.id);
        let done = self.whole && !seen.open.more_chat;
        if done {
            desk.ask(save(seen.info.name.clone(), files::RECORD, self.write(seen)));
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
