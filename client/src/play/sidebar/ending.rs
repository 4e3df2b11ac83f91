//! The end screen: a card over the final position.

use brink_protocol::{Ending, EndingKind};
use egui::{Align2, Rect, ScrollArea, Ui, Vec2};

use super::chronicle::Chronicle;
use super::powers::PowersTable;
use crate::model::{PlayCommand, Situation, Standings};
use crate::play::history::chart::Chart;
use crate::play::pass::Pass;
use crate::ui::floating::{floating, glass};
use crate::ui::theme::{self, size};
use crate::ui::{scores, window};

const TWO_COLUMNS: f32 = 640.0;
const ROWS: usize = 7;

#[derive(Default)]
pub(in crate::play) struct EndScreen {
    pub dismissed: bool,
    table: PowersTable,
    chart: Chart,
    chronicle: Chronicle,
}

impl EndScreen {
    pub fn show(&mut self, ui: &Ui, inside: Rect, pass: &mut Pass) {
        let now = pass.now;
        let Some(ending) = now.model.table.ending.as_ref().filter(|_| !self.dismissed) else {
            return;
        };
        let compact = window::compact(ui);
        let edge = if compact { size::PAD } else { size::SECTION };
        let room = inside.size() - Vec2::splat(2.0 * (edge + 1.0));
        floating(ui, "ending", Align2::CENTER_CENTER, inside).show(ui, |ui| {
            glass(ui).inner_margin(edge).shadow(ui.visuals().window_shadow).show(ui, |ui| {
                let wide = room.x >= TWO_COLUMNS;
                ui.set_width(room.x.min(if wide { 760.0 } else { 480.0 }));
                let height = room.y.min(720.0);
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                scroll.show(ui, |ui| {
                    ui.label(theme::overline(ui, "Game over").color(now.palette.accent));
                    ui.label(theme::title(ui, headline(now, ending)));
                    ui.label(&ending.reason);
                    pass.panel.epilogue(ui);
                    pass.commands.extend(self.buttons(ui, now));
                    scores::show(ui, pass.company.scores);
                    ui.add_space(size::GAP);
                    if wide {
                        ui.columns(2, |columns| {
                            self.standings(&mut columns[0], pass);
                            let left = egui::Layout::top_down(egui::Align::Min);
                            let gap = egui::Frame::new()
                                .inner_margin(egui::Margin { left: 16, ..egui::Margin::ZERO });
                            columns[1].with_layout(left, |ui| {
                                gap.show(ui, |ui| self.chronicle.show(ui, pass))
                            });
                        });
                    } else {
                        self.standings(ui, pass);
                        self.chronicle.show(ui, pass);
                    }
                });
            });
        });
    }

    /// The winners and the nearest others; the Powers tab has the rest.
    fn standings(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let (model, all) = (pass.now.model, pass.panel.standings(pass.now));
        let winners = model.table.ending.as_ref().map_or(&[][..], |ending| &ending.winners);
        let rows = all.ranked(0).into_iter().enumerate().filter(|(rank, row)| {
            *rank < ROWS
                || row.seat.is_some_and(|it| winners.contains(&it) || model.seat == Some(it))
        });
        let rows = rows.map(|(_, row)| row.clone()).collect();
        self.table.show(ui, model, &Standings { rows, ..all.clone() }, None);
        self.chart.show(ui, pass, &all, self.table.ranked_by, None);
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
