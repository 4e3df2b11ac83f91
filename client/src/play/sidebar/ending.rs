//! The end screen: a card over the final position.

use brink_protocol::{Ending, EndingKind};
use egui::{Align2, Rect, ScrollArea, Ui, Vec2};

use super::powers::PowersTable;
use crate::model::{PlayCommand, Situation};
use crate::play::pass::Pass;
use crate::ui::floating::{floating, glass};
use crate::ui::theme::{self, size};
use crate::ui::window;

#[derive(Default)]
pub(in crate::play) struct EndScreen {
    pub dismissed: bool,
    table: PowersTable,
}

impl EndScreen {
    pub fn show(&mut self, ui: &Ui, inside: Rect, pass: &Pass) -> Option<PlayCommand> {
        let now = pass.now;
        let ending = now.model.table.ending.as_ref().filter(|_| !self.dismissed)?;
        let mut command = None;
        let compact = window::compact(ui);
        let edge = if compact { size::PAD } else { size::SECTION };
        let room = inside.size() - Vec2::splat(2.0 * (edge + 1.0));
        let scroll =
            |height: f32| ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        floating(ui, "ending", Align2::CENTER_CENTER, inside).show(ui, |ui| {
            glass(ui).inner_margin(edge).shadow(ui.visuals().window_shadow).show(ui, |ui| {
                ui.set_width(room.x.min(if compact { 480.0 } else { 400.0 }));
                let standings = pass.panel.standings(now);
                let news = |ui: &mut Ui| {
                    ui.label(theme::overline(ui, "Game over").color(now.palette.accent));
                    ui.label(theme::title(ui, headline(now, ending)));
                    ui.label(&ending.reason);
                    pass.panel.epilogue(ui);
                };
                // A phone has no room for the table and the buttons at once, so the buttons come first.
                if compact {
                    scroll(room.y).show(ui, |ui| {
                        news(ui);
                        command = self.buttons(ui, now);
                        self.table.show(ui, now.model, &standings, None);
                    });
                } else {
                    news(ui);
                    let height = (inside.height() - 240.0).clamp(80.0, 340.0);
                    scroll(height).show(ui, |ui| self.table.show(ui, now.model, &standings, None));
                    command = self.buttons(ui, now);
                }
            });
        });
        command
    }

    fn buttons(&mut self, ui: &mut Ui, now: &Situation) -> Option<PlayCommand> {
        let mut command = None;
        ui.add_space(size::TIGHT);
        ui.horizontal_wrapped(|ui| {
            for (index, &label) in now.model.end_buttons.iter().enumerate() {
                let main = theme::primary_button(ui, label);
                if ui.add(if index == 0 { main } else { egui::Button::new(label) }).clicked() {
                    command = Some(PlayCommand::EndButton(label));
                }
            }
            self.dismissed = ui.button("Look at the board").clicked();
        });
        command
    }
}

pub(in crate::play) fn headline(now: &Situation, ending: &Ending) -> String {
    let won = now.model.seat.is_some_and(|seat| ending.winners.contains(&seat));
    let names: Vec<&str> = ending.winners.iter().map(|&seat| now.seat_name(seat)).collect();
    match (ending.kind, names.as_slice()) {
        (EndingKind::Nobody, _) | (_, []) => "Nobody wins".to_owned(),
        (EndingKind::Draw, _) if won => "You share the draw".to_owned(),
        (EndingKind::Draw, _) => "A draw".to_owned(),
        (_, [_]) if won => "You win".to_owned(),
        (_, _) if won => "You share the victory".to_owned(),
        (_, [name]) => format!("{name} wins"),
        (_, [others @ .., last]) if others.len() < 3 => {
            format!("{} and {last} win", others.join(", "))
        }
        (_, names) => format!("{} players share the victory", names.len()),
    }
}
