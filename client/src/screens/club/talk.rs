//! Who is online, and the lobby's chat.

use brink_protocol::club::{Hall, Line, Moderation, Personal};
use brink_protocol::{Request, limits};
use brink_remote::Ticket;
use egui::{Button, Frame, Label, Margin, Panel, ScrollArea, Ui};

use crate::model::{Command, Dialog, ServerContext, Then};
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

#[derive(Default)]
pub(crate) struct Talk {
    unsent: String,
    sending: Vec<(String, Ticket)>,
}

impl Talk {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, hall: &Hall) {
        self.sending.retain(|(text, ticket)| {
            if let Some(Err(refused)) = ticket.answer() {
                self.unsent.insert_str(0, text);
                server.queue(Command::Complain(refused.reason.clone()));
            }
            ticket.answer().is_none()
        });
        online(ui, server, hall);
        ui.separator();
        let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
        let foot =
            Panel::bottom("lobby compose").frame(frame).resizable(false).show_separator_line(false);
        foot.show(ui, |ui| ui.horizontal(|ui| self.compose(ui, server)));
        let scroll = ScrollArea::vertical().id_salt("lobby lines").auto_shrink(false);
        scroll.stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if server.model.lines.is_empty() {
                ui.label(theme::caption(
                    ui,
                    "Nothing has been said yet. Everyone in the lobby reads this.",
                ));
            }
            for line in server.model.lines.iter() {
                ui.push_id(line.id, |ui| show_line(ui, server, line));
            }
        });
    }

    fn compose(&mut self, ui: &mut Ui, server: &ServerContext) {
        let field =
            layout::field(&mut self.unsent, "Say to the lobby", layout::room_beside(ui, "Send"));
        let field =
            ui.add(field.char_limit(limits::LINE_CHARS)).accessible_name("Message to the lobby");
        if (ui.button("Send").clicked() || layout::entered(&field))
            && !self.unsent.trim().is_empty()
        {
            let text = std::mem::take(&mut self.unsent);
            let say = Request::Personal { act: Personal::Say { text: text.clone() } };
            self.sending.push((text, server.remote.call(None, say)));
            field.request_focus();
        }
    }
}

fn online(ui: &mut Ui, server: &mut ServerContext, hall: &Hall) {
    let mut hidden = server.model.own.hidden;
    let title = |ui: &mut Ui| drop(ui.label(theme::heading(ui, format!("{} online", hall.online))));
    if layout::row(ui, size::CONTROL, title, |ui| ui.checkbox(&mut hidden, "Hide me").changed()) {
        server.personal(Personal::Hide { hidden });
    }
    ScrollArea::vertical().id_salt("online").max_height(110.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 0.0;
            for name in &hall.names {
                if layout::link(ui, wording::shortened(name, 18).into()).clicked() {
                    server.show_record(name);
                }
            }
            let more = (hall.online as usize).saturating_sub(hall.names.len());
            (more > 0).then(|| ui.label(theme::caption(ui, format!("and {more} more"))));
        });
    });
}

fn show_line(ui: &mut Ui, server: &mut ServerContext, line: &Line) {
    ui.add_space(size::TIGHT);
    let author = |ui: &mut Ui| drop(ui.add(Label::new(theme::strong(ui, &line.author)).truncate()));
    layout::row(ui, 18.0, author, |ui| {
        if line.author != server.model.name {
            let button = egui::containers::menu::MenuButton::from_button(
                theme::quiet_button(ui, "…").small(),
            );
            button
                .ui(ui, |ui| menu(ui, server, line))
                .0
                .accessible_name(format!("About {}", line.author));
        }
        ui.label(theme::caption(ui, wording::moment(line.at, server.now)));
    });
    ui.add(Label::new(&line.text).wrap().selectable(true));
}

fn menu(ui: &mut Ui, server: &mut ServerContext, line: &Line) {
    if layout::item(ui, Button::new("Their record")) {
        server.show_record(&line.author);
    }
    if layout::item(ui, Button::new("Block them")) {
        server.personal(Personal::Block { name: line.author.clone(), blocked: true });
    }
    if layout::item(ui, Button::new("Report…")) {
        let (place, quote) = (server.place.clone(), wording::shortened(&line.text, 200));
        server.queue(Command::Dialog(Dialog::Report {
            place,
            table: None,
            message: line.id,
            quote,
            reason: String::new(),
        }));
    }
    if server.model.own.moderator && layout::item(ui, Button::new("Remove this message")) {
        let act = Moderation::RemoveLine { message: line.id };
        server.queue(server.of_the_server(Request::Moderate { act }, Then::Nothing));
    }
}
