//! What a player sees when a server cannot be reached or will not have them, and the way on.

use brink_protocol::{Refused, limits};
use egui::Ui;

use super::dialogs::recovery_field;
use crate::model::{Command, ServerContext};
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

pub(crate) struct SignIn {
    name: String,
    password: String,
    code: String,
}

impl SignIn {
    pub fn new(name: String) -> Self {
        Self { name, password: String::new(), code: String::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, refused: &Refused) {
        layout::page(ui, "sign in", 480.0, |ui| {
            ui.add_space(ui.content_rect().height() / 8.0);
            layout::card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = size::GAP;
                match refused.code.as_str() {
                    Refused::PASSWORD => self.ask_password(ui, server, refused),
                    Refused::NAME_TAKEN | Refused::INVALID => self.ask_name(ui, server, refused),
                    _ => {
                        let title =
                            format!("No connection to {}", wording::whereabouts(server.link));
                        ui.label(theme::heading(ui, title));
                        layout::problem(ui, &refused.reason);
                        if go_on(ui, "Try again") {
                            server.remote.retry(|_| ());
                        }
                    }
                }
            });
        });
    }

    fn ask_password(&mut self, ui: &mut Ui, server: &mut ServerContext, refused: &Refused) {
        ui.label(theme::heading(ui, "The server's password"));
        ui.label(&refused.reason);
        let field = ui.add(layout::field(&mut self.password, "", f32::INFINITY).password(true));
        let field = field.accessible_name("Server password");
        layout::invite_typing(&field);
        if go_on(ui, "Sign in") || layout::entered(&field) {
            let password = std::mem::take(&mut self.password);
            server.queue(Command::Password(server.link.clone(), password.clone()));
            server.remote.retry(|login| login.password = Some(password));
        }
    }

    fn ask_name(&mut self, ui: &mut Ui, server: &mut ServerContext, refused: &Refused) {
        ui.label(theme::heading(ui, "Choose a name for this server"));
        layout::problem(ui, &refused.reason);
        let field = layout::field(&mut self.name, "", f32::INFINITY).char_limit(limits::NAME_CHARS);
        let field = ui.add(field).accessible_name("Name on this server");
        layout::invite_typing(&field);
        if go_on(ui, "Sign in") || layout::entered(&field) {
            server.remote.retry(|login| login.name = self.name.trim().to_owned());
        }
        ui.separator();
        let hint = "If the name is yours, copy the recovery code from your account on the device \
                    where you used it. If that is lost, the operator can give you a code.";
        ui.label(theme::caption(ui, hint));
        recovery_field(ui, &mut self.code, server.place, server.commands);
    }
}

fn go_on(ui: &mut Ui, label: &str) -> bool {
    layout::buttons(ui, |ui| ui.add(theme::primary_button(ui, label)).clicked())
}
