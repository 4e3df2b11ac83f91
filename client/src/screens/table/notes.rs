//! The player's private notes. The server keeps them, so that they are on every device.

use std::collections::BTreeMap;

use brink_protocol::version::Feature;
use brink_protocol::{Request, Subject, limits};
use brink_remote::Ticket;
use egui::{Margin, ScrollArea, TextEdit, Ui};

use super::seen::Seen;
use crate::model::{Command, ServerContext};
use crate::ui::{layout, theme, window, wording};

/// Seconds without a change after which a note is sent.
const PAUSE: f64 = 0.8;

enum Progress {
    /// Since this time.
    Changed(f64),
    Sent(Ticket),
    Refused,
}

#[derive(Default)]
pub(super) struct Notes {
    /// What the server does not have yet.
    unsaved: BTreeMap<Subject, (String, Progress)>,
    /// The one in view.
    pub about: Option<Subject>,
}

pub(super) fn are_kept(server: &ServerContext, seen: Seen) -> bool {
    server.model.has(Feature::Notes) && seen.open.seat().is_some()
}

impl Notes {
    pub fn text<'a>(&'a self, seen: Seen<'a>, about: &Subject) -> &'a str {
        let unsaved = self.unsaved.get(about).map(|(text, _)| text);
        unsaved.or(seen.open.notes.get(about)).map_or("", String::as_str)
    }

    pub fn set(&mut self, ui: &Ui, about: Subject, text: String) {
        self.unsaved.insert(about, (text, Progress::Changed(ui.input(|input| input.time))));
    }

    /// A stored note is trimmed, so the player's own text stays on show while they type.
    pub fn tend(&mut self, ui: &Ui, server: &mut ServerContext, seen: Seen) {
        let (time, typing) = (ui.input(|input| input.time), ui.text_edit_focused());
        self.unsaved.retain(|about, (text, progress)| {
            match progress {
                Progress::Changed(since) if typing && time - *since < PAUSE => {
                    ui.request_repaint_after_secs(PAUSE as f32);
                }
                Progress::Changed(_) => {
                    let request = Request::SetNote { about: about.clone(), text: text.clone() };
                    *progress = Progress::Sent(server.remote.call(Some(seen.id), request));
                }
                Progress::Sent(ticket) => match ticket.answer() {
                    Some(Ok(_)) => return typing,
                    Some(Err(refused)) => {
                        server.queue(Command::Complain(format!("Not saved: {}", refused.reason)));
                        *progress = Progress::Refused;
                    }
                    None => {}
                },
                Progress::Refused => {}
            }
            true
        });
    }

    pub fn show(&mut self, ui: &mut Ui, seen: Seen) {
        let mut about = self.about.take().unwrap_or(Subject::Game);
        if !window::keyboard_is_up(ui) {
            let seats = wording::seats_by_name(seen.info).into_iter();
            let seats = seats.map(|it| (Subject::Seat(it), wording::seat_name(seen.info, it)));
            let subjects =
                [(Subject::Game, "This game")].into_iter().chain(seats).map(|(it, name)| {
                    let mark = if self.text(seen, &it).is_empty() { "" } else { " •" };
                    (it, format!("{name}{mark}"))
                });
            layout::pick_wide(ui, "Notes on", ui.available_width(), &mut about, subjects);
        }
        let mut text = self.text(seen, &about).to_owned();
        let edit = TextEdit::multiline(&mut text)
            .id_salt(&about)
            .hint_text("No other player ever reads this.")
            .desired_rows(8)
            .desired_width(f32::INFINITY)
            .char_limit(limits::NOTE_CHARS)
            .margin(Margin::symmetric(8, 5));
        let scroll = ScrollArea::vertical().id_salt("note").auto_shrink(false);
        let field = scroll.show(ui, |ui| {
            let field = ui.add(edit).accessible_name("Note");
            let state = match self.unsaved.get(&about).map(|it| &it.1) {
                Some(Progress::Refused) => "Not saved",
                Some(Progress::Changed(_)) => "Saving…",
                Some(Progress::Sent(ticket)) if ticket.answer().is_none() => "Saving…",
                _ => "Saved for all your devices",
            };
            ui.label(theme::caption(ui, state));
            field
        });
        if field.inner.changed() {
            self.set(ui, about.clone(), text);
        }
        self.about = Some(about);
    }
}
