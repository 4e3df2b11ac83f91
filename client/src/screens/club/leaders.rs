//! Each game's leaderboard.

use brink_protocol::Reply;
use brink_protocol::club::Look;
use egui::Ui;

use super::Asking;
use crate::games;
use crate::model::ServerContext;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

#[derive(Default)]
pub(crate) struct Leaders {
    game: Option<&'static str>,
    asking: Asking,
}

impl Leaders {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        let games =
            || games::playable_games().map(|it| (Some(it.info().id), it.info().name.to_owned()));
        self.game = self.game.or_else(|| games().next()?.0);
        let title = |ui: &mut Ui| drop(ui.label(theme::heading(ui, "Leaders")));
        layout::row(ui, size::CONTROL, title, |ui| {
            layout::pick(ui, "Game to rank", &mut self.game, games())
        });
        ui.label(theme::caption(
            ui,
            "From rated tables. A rating with a question mark rests on fewer than five games.",
        ));
        let at = Look::Leaders { game: self.game.unwrap_or_default().to_owned() };
        let Some(Reply::Leaders { ratings }) = self.asking.get(ui, server, at, None) else {
            return;
        };
        layout::card(ui, |ui| {
            if ratings.is_empty() {
                ui.label("No rated game has been finished yet.");
            }
            for (rank, it) in (1..).zip(ratings) {
                let who = |ui: &mut Ui| {
                    ui.add_sized(
                        [24.0, size::CONTROL],
                        egui::Label::new(theme::caption(ui, format!("{rank}"))),
                    );
                    server.name_link(ui, &it.name, 20);
                };
                layout::row(ui, size::CONTROL, who, |ui| {
                    ui.label(theme::strong(ui, wording::rating(it)));
                    ui.label(theme::caption(ui, wording::count(it.games.into(), "game")));
                });
            }
        });
    }
}
