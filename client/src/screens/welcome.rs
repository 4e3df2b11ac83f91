//! What someone sees who follows a link before they have chosen a name.

use brink_protocol::{Link, limits};
use egui::Ui;

use crate::model::Command;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window};

pub(crate) struct Welcome {
    link: Link,
    name: String,
    /// The name for someone who gives none.
    made_up: String,
}

impl Welcome {
    pub fn new(link: Link, made_up: &str) -> Self {
        Self { link, name: String::new(), made_up: made_up.to_owned() }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        layout::page(ui, "welcome", 420.0, |ui| {
            ui.add_space((ui.content_rect().height() - 320.0).max(0.0) / 4.0);
            layout::card(ui, |ui| {
                let Some(play) = self.form(ui) else { return };
                let name = Some(self.name.trim()).filter(|name| !name.is_empty());
                let name = name.unwrap_or(&self.made_up).to_owned();
                commands.push(Command::Introduce { name, link: self.link.clone(), play });
            });
        });
    }

    /// Gives whether they want to play, once they have said.
    fn form(&mut self, ui: &mut Ui) -> Option<bool> {
        let at_a_table = self.link.table.is_some();
        ui.spacing_mut().item_spacing.y = size::GAP;
        ui.label(theme::overline(ui, "Brinkmanship").color(theme::palette(ui).accent));
        ui.label(theme::title(
            ui,
            if at_a_table { "You are invited to a game" } else { "Welcome" },
        ));
        ui.label("What should the other players call you? There is no sign-up.");
        let field = layout::field(&mut self.name, &self.made_up, f32::INFINITY);
        let field = ui.add(field.char_limit(limits::NAME_CHARS)).accessible_name("Your name");
        // A phone raises its keyboard only for a tap.
        if !window::compact(ui) {
            layout::invite_typing(&field);
        }
        layout::buttons(ui, |ui| {
            let label = if at_a_table { "Join the table" } else { "Go to the lobby" };
            let play =
                ui.add(theme::primary_button(ui, label)).clicked() || layout::entered(&field);
            let watch = at_a_table && ui.button("Only watch").clicked();
            (play || watch).then_some(play)
        })
    }
}
