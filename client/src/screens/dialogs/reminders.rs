//! How a server reaches a player whose client is closed.

use brink_protocol::club::Personal;
use egui::{Button, Ui};

use crate::model::{Account, Command, OpenServer, Then};
use crate::ui::{layout, theme, wording};

pub(super) fn show(
    ui: &mut Ui,
    account: &mut Account,
    server: &OpenServer,
    commands: &mut Vec<Command>,
) {
    let model = server.remote.model();
    let personal = |act, then| super::career::personal(&server.place, act, then);
    theme::section(ui, "Reminders");
    ui.label(theme::caption(ui, "Follow a topic that nobody could guess in the ntfy app, and give its address. You are told there when a table waits for you."));
    ui.horizontal(|ui| {
        if model.own.reminded {
            let stop = ui.button("Stop my reminders").clicked();
            return commands
                .extend(stop.then(|| personal(Personal::Reminders { url: None }, Then::Nothing)));
        }
        let field = layout::field(
            &mut account.reminders,
            "https://ntfy.sh/…",
            layout::room_beside(ui, "Remind me").min(300.0),
        );
        let field = ui.add(field).accessible_name("Address for reminders");
        if ui.add_enabled(!account.reminders.is_empty(), Button::new("Remind me")).clicked()
            || layout::entered(&field)
        {
            let url = Some(account.reminders.clone());
            commands.push(personal(Personal::Reminders { url }, Then::Say("Reminders are on")));
        }
    });
    let Some(site) = wording::site(&server.link) else { return };
    ui.horizontal(|ui| {
        let key = model.own.calendar.as_ref();
        if let Some(key) = key.filter(|_| ui.button("Copy my calendar's address").clicked()) {
            ui.copy_text(format!("{site}/calendar/{key}.ics"));
            commands.push(Command::Say("Subscribe to that address in your calendar".to_owned()));
        }
        if ui
            .button(if key.is_some() { "Turn it off" } else { "Make a calendar of my deadlines" })
            .clicked()
        {
            commands.push(personal(Personal::Calendar { on: key.is_none() }, Then::Nothing));
        }
    });
}
