//! Sending the sandbox's orders as a message. It is plain text, and holds only the ticked orders.

use brink_protocol::{Audience, Request, TableInfo, limits};
use egui::Ui;

use super::conversations;
use super::notes::Notes;
use super::seen::Seen;
use crate::model::{Plan, Quote, ServerContext, Then};
use crate::ui::{layout, theme, wording};

pub(super) struct Sharing {
    pub plan: Plan,
    /// None until the player has said, so that a plan never goes to everyone by default.
    pub to: Option<Audience>,
}

/// A line for each seat.
fn text(table: &TableInfo, plan: &Plan) -> Option<String> {
    let ticked: Vec<&Quote> = plan.orders.iter().filter(|it| it.1).map(|it| &it.0).collect();
    let lines = ticked.chunk_by(|a, b| a.seat == b.seat).map(|own| {
        let orders: Vec<&str> = own.iter().map(|quote| quote.order.as_str()).collect();
        format!("\n{}: {}", wording::seat_name(table, own[0].seat), orders.join("; "))
    });
    (!ticked.is_empty()).then(|| format!("A plan for {}{}", plan.title, lines.collect::<String>()))
}

impl Sharing {
    /// False once it has closed.
    pub fn show(&mut self, ui: &Ui, server: &mut ServerContext, seen: Seen, notes: &Notes) -> bool {
        layout::dialog(ui, "Send a plan", 440.0, |ui| {
            let mut all = conversations::all(seen);
            all.retain(|audience| conversations::silence(seen, audience).is_none());
            let all = all.into_iter().map(|it| (conversations::name(seen, notes, &it), it));
            let choices = [(None, "To whom?".to_owned())]
                .into_iter()
                .chain(all.map(|(name, it)| (Some(it), name)));
            layout::pick_wide(ui, "Send to", ui.available_width(), &mut self.to, choices);
            ui.label(theme::caption(
                ui,
                match self.plan.orders.is_empty() {
                    true => "Give some orders for the present phase in the sandbox first.",
                    false => "Only what is ticked is sent. Your real orders start unticked.",
                },
            ));
            layout::long_part(ui, "plan", 320.0, |ui| {
                for (quote, ticked) in &mut self.plan.orders {
                    ui.checkbox(
                        ticked,
                        format!("{}: {}", wording::seat_name(seen.info, quote.seat), quote.words),
                    );
                }
            });
            let text = text(seen.info, &self.plan);
            let fits = text.as_ref().is_none_or(|text| text.chars().count() <= limits::CHAT_CHARS);
            if !fits {
                layout::problem(ui, "that is too long for one message; tick fewer orders");
            }
            let message = self.to.clone().zip(text).filter(|_| fits);
            layout::buttons(ui, |ui| {
                let send =
                    ui.add_enabled(message.is_some(), theme::primary_button(ui, "Send the plan"));
                let Some((audience, text)) = message.filter(|_| send.clicked()) else {
                    return !ui.button("Cancel").clicked();
                };
                let say = Request::Say { audience, text };
                server.queue(server.request(seen.id, say, Then::Say("The plan is sent")));
                false
            })
        })
    }
}
