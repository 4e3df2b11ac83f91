//! The table of powers.

use brink_maps::PowerId;
use brink_protocol::Occupant;
use egui::{Align, Button, Label, Layout, Ui, vec2};

use crate::model::{PlayModel, Standing, Standings};
use crate::ui::rows::padded_row;
use crate::ui::theme;

#[derive(Default)]
pub(in crate::play) struct PowersTable {
    /// The column that ranks the rows.
    pub ranked_by: usize,
}

impl PowersTable {
    /// Gives the power whose row was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        standings: &Standings,
        picked: Option<PowerId>,
    ) -> Option<PowerId> {
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            let widths = self.headings(ui, standings);
            let winners = model.table.ending.as_ref().map_or(&[][..], |it| &it.winners);
            let mut rows = standings.ranked(self.ranked_by);
            rows.sort_by_key(|row| row.seat.is_none_or(|seat| !winners.contains(&seat)));
            for standing in rows {
                let picked = picked.is_some() && picked == standing.power;
                let cells = |ui: &mut Ui| cells(ui, model, standing, &widths);
                let bar = theme::legible(ui, standing.colour);
                if padded_row(ui, &standing.name, bar, picked, 4, cells).clicked() {
                    clicked = standing.power;
                }
            }
        });
        clicked
    }

    /// Gives each column's width, from the right.
    fn headings(&mut self, ui: &mut Ui, standings: &Standings) -> Vec<f32> {
        let mut widths = Vec::new();
        let extent = vec2(ui.available_width(), theme::least_target(ui).y.max(22.0));
        ui.allocate_ui_with_layout(extent, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            for (column, &heading) in standings.columns.iter().enumerate().rev() {
                let mut words = theme::caption(ui, heading).size(theme::text::CAPTION - 1.0);
                if column == self.ranked_by {
                    words = words.color(theme::palette(ui).accent);
                }
                let response = ui.add(
                    Button::new(words).frame_when_inactive(false).min_size(theme::least_target(ui)),
                );
                widths.push(response.rect.width());
                if response.clicked() {
                    self.ranked_by = column;
                }
            }
        });
        widths
    }
}

fn cells(ui: &mut Ui, model: &PlayModel, standing: &Standing, widths: &[f32]) {
    let palette = theme::palette(ui);
    let ink = if standing.eliminated { palette.text_weak } else { palette.text_strong };
    let from_right = Layout::right_to_left(Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), from_right, |ui| {
        for (figure, &width) in standing.figures.iter().rev().zip(widths) {
            let words = figure
                .map_or(theme::body("?", palette.text_weak), |it| theme::body(it.to_string(), ink));
            ui.add_sized(vec2(width, 18.0), Label::new(words));
        }
        ui.vertical(|ui| {
            ui.add(Label::new(theme::strong(ui, &standing.name).color(ink)).truncate());
            ui.add(Label::new(theme::caption(ui, player(model, standing))).truncate());
        });
    });
}

/// Who plays a power, and whether they are ready.
fn player(model: &PlayModel, standing: &Standing) -> String {
    let Some(seat) = standing.seat else { return "Unplayed".to_owned() };
    let who = match model.table.seats.get(seat.index()).and_then(|it| it.occupant.as_ref()) {
        _ if model.seat == Some(seat) => "You",
        Some(Occupant::Person { name: Some(name) }) => name,
        Some(Occupant::Bot { .. } | Occupant::NetworkBot { .. }) => "Bot",
        _ => "Anonymous",
    };
    let turn = model.turn.filter(|_| model.can_order());
    if model.table.ending.as_ref().is_some_and(|ending| ending.winners.contains(&seat)) {
        format!("{who} · ★ winner")
    } else if standing.eliminated {
        format!("{who} · out")
    } else if turn.is_some_and(|turn| turn.ready.contains(&seat)) {
        format!("{who} · ready")
    } else {
        who.to_owned()
    }
}
