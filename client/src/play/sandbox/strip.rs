//! The sandbox's strip above the board.

use egui::{Button, Label, Ui};

use super::Sandbox;
use crate::model::{Plan, PlayModel};
use crate::ui::{bar, layout, theme, window, wording};

/// What the player wants that the sandbox cannot do by itself.
pub(in crate::play) enum Exit {
    Close,
    /// With these orders for the real draft.
    Keep(Vec<String>),
    /// For a fresh one.
    Afresh,
    Share(Plan),
}

impl Sandbox {
    /// `listening` is whether there is anyone to send a plan to.
    pub fn strip(&mut self, ui: &mut Ui, real: &PlayModel, listening: bool) -> Option<Exit> {
        let colour = theme::palette(ui).success;
        let title = format!("Sandbox · {}", self.frames[self.frames.len() - 1].heading());
        let help = match self.latest().position.ending() {
            Some(ending) => ending.reason.clone(),
            None if self.stages.len() > 1 => "This has not happened.".into(),
            None if self.others.sight.is_some() => "Only you see this. Fog hides the rest.".into(),
            None => "Only you see this. Order for anyone.".into(),
        };
        bar::strip(ui, "sandbox", colour, |ui| {
            let controls = |ui: &mut Ui| self.controls(ui, real, listening);
            if window::compact(ui) {
                return bar::line(
                    ui,
                    theme::body(format!("{title}. {help}"), colour),
                    true,
                    controls,
                );
            }
            let words = |ui: &mut Ui| {
                ui.label(theme::strong(ui, title).color(colour));
                ui.add(Label::new(help).truncate());
            };
            layout::row(ui, theme::size::CONTROL, words, controls)
        })
    }

    /// From the right.
    fn controls(&mut self, ui: &mut Ui, real: &PlayModel, listening: bool) -> Option<Exit> {
        let compact = window::compact(ui);
        let leave = ui.button("Leave").accessible_name("Leave the sandbox");
        let mut exit = leave.clicked().then_some(Exit::Close);
        let mut more = |ui: &mut Ui| exit = self.uses(ui, real, listening).or(exit.take());
        if compact {
            layout::menu(ui, "More", more);
        } else {
            more(ui);
        }
        let back = Button::new(if compact { "Back" } else { "Take back a step" });
        let back = ui.add_enabled(self.stages.len() > 1, back).accessible_name("Take back a step");
        if back.clicked() {
            self.go_back_to(self.stages.len() - 2);
            ui.request_repaint();
        }
        let (mut seat, table) = (self.seat, &self.table);
        let seats = wording::seats_by_name(table).into_iter();
        let seats = seats.map(|it| (it, wording::shortened(wording::seat_name(table, it), 14)));
        if layout::pick_wide(ui, "Give orders for", 110.0, &mut seat, seats) {
            self.command(seat);
            ui.request_repaint();
        }
        exit
    }

    fn uses(&self, ui: &mut Ui, real: &PlayModel, listening: bool) -> Option<Exit> {
        let in_menu = window::compact(ui);
        let offer = |ui: &mut Ui, label| match in_menu {
            true => layout::item(ui, Button::new(label)),
            false => ui.button(label).clicked(),
        };
        let first = &self.stages[0];
        let own = self.own.map(|own| (own, first.drafts.get(&own).cloned().unwrap_or_default()));
        let own = own.filter(|(own, orders)| {
            let current = real.can_order() && real.frame.step == self.root.step;
            current && !orders.is_empty() && !self.acts_at_once(first, *own, &orders[0])
        });
        let mut exit = own.filter(|_| offer(ui, "Use my orders")).map(|it| Exit::Keep(it.1));
        if listening && real.frame.phase == self.root.phase && offer(ui, "Send as a plan") {
            exit = Some(Exit::Share(self.plan(real.draft)));
        }
        if offer(ui, "Start again") { Some(Exit::Afresh) } else { exit }
    }
}
