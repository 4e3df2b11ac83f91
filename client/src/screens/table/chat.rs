//! Talk at a table: the list of conversations, the one in view, and the line being written in each.

use std::collections::BTreeMap;

use brink_protocol::{Audience, ChatMessage, MessageId, Request, Role, Stage, Subject, limits};
use brink_remote::Ticket;
use egui::{
    Button, Frame, Key, KeyboardShortcut, Margin, Modifiers, Panel, ScrollArea, TextEdit, Ui,
};

use super::notes::{self, Notes};
use super::quoted::Quoted;
use super::seen::Seen;
use super::temper;
use super::{conversations, transcript};
use crate::model::{Command, Dialog, ServerContext};
use crate::ui::theme::{self, size};
use crate::ui::{layout, window};

/// How many messages are drawn until the reader asks for more.
const PAGE: usize = 100;

#[derive(Default)]
pub(super) struct Chat {
    /// The conversation in view, and the role that it was chosen in.
    open: Option<(Role, Audience)>,
    /// Kept apart, so that words for one ally never go to another.
    unsent: BTreeMap<Audience, String>,
    sending: Vec<(Audience, String, Ticket)>,
    list: conversations::List,
    /// On a phone, the list takes the conversation's place.
    listing: bool,
    noting: bool,
    naming: bool,
    pub notes: Notes,
    pub quoted: Quoted,
    first_new: Option<MessageId>,
    extra_pages: usize,
    /// When it was last drawn. On a phone it opens at the news.
    last_pass: u64,
}

impl Chat {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
        self.take_answers(server);
        let pass = ui.ctx().cumulative_pass_nr();
        if pass > std::mem::replace(&mut self.last_pass, pass) + 1 && window::compact(ui) {
            self.turn_to_unread(seen);
        }
        let role = seen.open.role();
        let watching = role == Role::Spectator && seen.open.frame().is_some();
        let usual = if watching { Audience::Gallery } else { Audience::Table };
        let before = self.open.take().filter(|(was, _)| *was == role).map_or(usual, |(_, it)| it);
        // The box says whom it is for, so the choice can make way for a keyboard.
        let typing = window::keyboard_is_up(ui) && !self.listing && !self.naming;
        let chosen = if typing { None } else { self.heading(ui, server, seen, &before) };
        let audience = chosen.clone().unwrap_or(before);
        self.open = Some((role, audience.clone()));
        if chosen.is_some() {
            (self.first_new, self.extra_pages) = (None, 0);
            (self.listing, self.noting, self.naming) = (false, false, false);
        }
        if !self.list.search.is_empty() {
            server.remote.fetch_earlier_chat(seen.id);
        }
        if self.listing && window::compact(ui) {
            return;
        }
        if self.noting {
            return self.notes.show(ui, seen);
        }

        let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
        let foot =
            Panel::bottom("compose").frame(frame).resizable(false).show_separator_line(false);
        foot.show(ui, |ui| match conversations::silence(seen, &audience) {
            Some(why) => drop(ui.label(theme::caption(ui, why))),
            None => self.compose(ui, server, seen, &audience, chosen.is_some()),
        });
        let scroll = ScrollArea::vertical().id_salt(&audience).auto_shrink(false);
        scroll.stick_to_bottom(true).show(ui, |ui| self.messages(ui, server, seen, &audience));
    }

    /// Turns to the conversation of the latest unread message.
    pub fn turn_to_unread(&mut self, seen: Seen) {
        if let Some(message) = seen.open.chat.iter().rfind(|message| message.unread) {
            self.open = Some((seen.open.role(), message.audience.clone()));
            (self.listing, self.noting, self.first_new) = (false, false, None);
        }
    }

    /// All above the messages. Gives the conversation that was chosen.
    fn heading(
        &mut self,
        ui: &mut Ui,
        server: &ServerContext,
        seen: Seen,
        current: &Audience,
    ) -> Option<Audience> {
        let (compact, several) = (window::compact(ui), conversations::are_several(seen));
        self.listing &= compact;
        let mut chosen = None;
        if several && (!compact || self.listing) {
            let height = if compact { f32::INFINITY } else { ui.available_height() * 0.3 };
            chosen = self.list.show(ui, seen, &self.notes, current, height);
            if compact {
                return chosen;
            }
            ui.separator();
        }
        let group = match current {
            Audience::Seats(seats) if seats.len() > 2 => Some(Subject::Group(seats.clone())),
            _ => None,
        };
        let name = if several {
            conversations::name(seen, &self.notes, current)
        } else {
            "Table talk".into()
        };
        let elsewhere = seen.open.chat.iter().filter(|it| it.unread && it.audience != *current);
        let (elsewhere, listing, noting) = (elsewhere.count(), &mut self.listing, self.noting);
        let title = |ui: &mut Ui| {
            let back =
                if elsewhere > 0 { format!("‹ {elsewhere} new") } else { "‹ All".to_owned() };
            *listing =
                compact && several && ui.button(back).accessible_name("Conversations").clicked();
            ui.add(
                egui::Label::new(theme::heading(ui, if noting { "Your notes" } else { &name }))
                    .truncate(),
            );
        };
        layout::row(ui, size::CONTROL, title, |ui| {
            if !notes::are_kept(server, seen) {
                return;
            }
            if ui.add(Button::new("Notes").selected(noting)).clicked() {
                self.noting = !noting;
                self.notes.about = match current {
                    Audience::Seats(seats) if seats.len() == 2 => seats
                        .iter()
                        .find(|&&it| Some(it) != seen.open.seat())
                        .map(|&it| Subject::Seat(it)),
                    _ => None,
                };
            }
            let rename = Button::new("Name").selected(self.naming);
            self.naming ^= group.is_some()
                && !noting
                && ui.add(rename).accessible_name("Name this group").clicked();
        });
        if let Some(words) = temper::of(seen, current).filter(|_| !self.noting) {
            ui.label(theme::caption(ui, words));
        }
        if let Some(group) = group.filter(|_| self.naming && !self.noting) {
            let mut name = self.notes.text(seen, &group).to_owned();
            let field = layout::field(&mut name, "A name that only you see", f32::INFINITY);
            let field = ui.add(field.char_limit(limits::NAME_CHARS)).accessible_name("Group name");
            self.naming = !layout::entered(&field);
            if field.changed() {
                self.notes.set(ui, group, name);
            }
        }
        chosen
    }

    /// A refused message goes back into its box.
    fn take_answers(&mut self, server: &mut ServerContext) {
        self.sending.retain(|(audience, text, ticket)| {
            if let Some(Err(refused)) = ticket.answer() {
                self.unsent.entry(audience.clone()).or_default().insert_str(0, text);
                server.queue(Command::Complain(refused.reason.clone()));
            }
            ticket.answer().is_none()
        });
    }

    fn messages(
        &mut self,
        ui: &mut Ui,
        server: &mut ServerContext,
        seen: Seen,
        audience: &Audience,
    ) {
        let mut all: Vec<&ChatMessage> =
            seen.open.chat.iter().filter(|it| it.audience == *audience).collect();
        if !self.list.search.is_empty() && all.iter().any(|it| self.list.finds(&it.text)) {
            all.retain(|message| self.list.finds(&message.text));
            if ui.button("Show the whole conversation").clicked() {
                self.list.search.clear();
            }
        }
        let unread = all.iter().position(|message| message.unread);
        let first = all
            .len()
            .saturating_sub(PAGE * (1 + self.extra_pages))
            .min(unread.unwrap_or(usize::MAX));
        if (first > 0 || seen.open.more_chat) && ui.button("Earlier messages").clicked() {
            self.extra_pages += 1;
            server.remote.fetch_earlier_chat(seen.id);
        }
        if let (Some(unread), Some(last), true) =
            (unread, all.last(), ui.input(|input| input.focused))
        {
            self.first_new.get_or_insert(all[unread].id);
            server.remote.mark_read(seen.id, last.id);
        }
        if all.is_empty() {
            ui.add_space(size::GAP);
            ui.label(theme::caption(
                ui,
                match audience {
                    Audience::Table => "Every player reads this, and spectators after the delay.",
                    Audience::Seats(_) => "No other player or spectator ever reads this.",
                    Audience::Gallery if seen.info.stage == Stage::Finished => {
                        "The game is over, so players read this too."
                    }
                    Audience::Gallery => "Players cannot read the gallery until the game ends.",
                },
            ));
        }

        self.quoted.read(ui, server, seen, &all[first..]);
        let (shown, now) = (all[first..].iter().copied(), server.now);
        let controls = |ui: &mut Ui, message: &ChatMessage| moderate(ui, server, seen, message);
        let orders = |ui: &mut Ui, message: &ChatMessage| self.quoted.show(ui, seen, message);
        transcript::show(ui, seen.info, shown, self.first_new, now, controls, orders);
        for (_, text, _) in self.sending.iter().filter(|(to, ..)| to == audience) {
            ui.add_space(size::GAP);
            ui.label(theme::body(format!("Sending: {text}"), theme::palette(ui).text_weak));
        }
    }

    fn compose(
        &mut self,
        ui: &mut Ui,
        server: &ServerContext,
        seen: Seen,
        audience: &Audience,
        chosen: bool,
    ) {
        let name = conversations::name(seen, &self.notes, audience);
        let text = self.unsent.entry(audience.clone()).or_default();
        let hint = match audience {
            Audience::Table => "Say to everyone".to_owned(),
            Audience::Gallery => "Say in the gallery".to_owned(),
            Audience::Seats(_) => format!("In private to {name}"),
        };
        let (compact, button) = (window::compact(ui), window::by_touch(ui));
        let edit = TextEdit::multiline(text)
            .id_salt(audience)
            .hint_text(hint)
            .desired_rows(2)
            .desired_width(if button { layout::room_beside(ui, "Send") } else { f32::INFINITY })
            .char_limit(limits::CHAT_CHARS)
            .margin(Margin::symmetric(8, 5))
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let height = (ui.content_rect().height() / 4.0).clamp(size::TOUCH, 120.0);
        let scroll = ScrollArea::vertical()
            .id_salt("compose")
            .max_height(height)
            .min_scrolled_height(height);
        let row = ui.horizontal_top(|ui| {
            let field = scroll.show(ui, |ui| ui.add(edit)).inner.accessible_name("Message");
            let send = |ui: &mut Ui| ui.add(theme::primary_button(ui, "Send")).clicked();
            (field, button && ui.horizontal(send).inner)
        });
        let (field, pressed) = row.inner;
        // On a phone, the focus brings up a keyboard that would hide the conversation.
        if (chosen && !compact) || pressed {
            field.request_focus();
        }
        let enter =
            |input: &egui::InputState| input.key_pressed(Key::Enter) && input.modifiers.is_none();
        if (pressed || (field.has_focus() && ui.input(enter))) && !text.trim().is_empty() {
            let text = std::mem::take(text).trim().to_owned();
            let say = Request::Say { audience: audience.clone(), text: text.clone() };
            self.sending.push((audience.clone(), text, server.remote.call(Some(seen.id), say)));
            self.first_new = None;
        }
    }
}

/// The menu on someone else's message.
fn moderate(ui: &mut Ui, server: &mut ServerContext, seen: Seen, message: &ChatMessage) {
    let signature = match seen.open.role() {
        Role::GameMaster => format!("Game master ({})", server.model.name),
        _ => server.model.name.clone(),
    };
    let own_name = message.author.as_ref() == Some(&signature);
    if own_name || (message.seat.is_some() && message.seat == seen.open.seat()) {
        return;
    }
    // A finger's button reaches over the lines round it, so that messages stay close together.
    let (_, dots) = ui.allocate_space(egui::vec2(theme::least_target(ui).x.max(22.0), 18.0));
    let place =
        egui::Rect::from_center_size(dots.center(), dots.size().max(theme::least_target(ui)));
    let centred = egui::Layout::centered_and_justified(egui::Direction::TopDown);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(place).layout(centred));
    ui.spacing_mut().button_padding = egui::vec2(4.0, 0.0);
    let button = egui::containers::menu::MenuButton::from_button(theme::quiet_button(ui, "…"));
    let (response, _) = button.ui(ui, |ui| {
        if layout::item(
            ui,
            Button::new(if message.muted { "Unmute" } else { "Mute at this table" }),
        ) {
            server.call(seen.id, Request::Mute { message: message.id, muted: !message.muted });
        }
        if layout::item(ui, Button::new("Report…")) {
            let (place, table, reason) = (server.place.clone(), Some(seen.id), String::new());
            let quote = crate::ui::wording::shortened(&message.text.replace('\n', " "), 200);
            let report = Dialog::Report { place, table, message: message.id, quote, reason };
            server.queue(Command::Dialog(report));
        }
    });
    response.accessible_name("Mute or report");
}
