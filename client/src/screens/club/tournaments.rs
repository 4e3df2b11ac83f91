//! The list of tournaments, and the way to one or to the form for a new one.

use std::time::Duration;

use brink_protocol::club::Look;
use brink_protocol::tournament::Summary;
use brink_protocol::{Reply, Time};
use egui::{Button, Ui};

use super::Asking;
use super::sheet::SheetPage;
use crate::model::ServerContext;
use crate::screens::NewTableForm;
use crate::ui::{bar, layout, theme, wording};

#[derive(Default)]
pub(crate) struct Tournaments {
    list: Asking,
    open: Option<SheetPage>,
    form: Option<NewTableForm>,
}

/// How far it has got.
pub(super) fn progress(it: &Summary, now: Time) -> String {
    let rounds = it.format.rounds.len();
    match (it.seated, it.format.rounds.first()) {
        _ if it.over => "Finished".to_owned(),
        (0, Some(&first)) => format!("Starts {}", wording::moment(first, now)),
        (seated, _) => format!("Round {seated} of {rounds}"),
    }
}

impl Tournaments {
    /// The form for a new one, which takes the whole window. Says whether it is up.
    pub fn show_form(&mut self, ui: &mut Ui, server: &mut ServerContext) -> bool {
        let Some(form) = &mut self.form else { return false };
        let cancelled = bar::banner(
            ui,
            "A new tournament, with you as its director.",
            theme::palette(ui).info,
            &["Cancel"],
        );
        form.show(ui, server, false);
        if let Some(Reply::Tournament { sheet }) = form.outcome(server) {
            (self.open, self.form) = (Some(SheetPage::of(sheet.summary.id)), None);
        }
        self.form.take_if(|_| cancelled.is_some());
        true
    }

    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        if let Some(page) = &mut self.open {
            let back = layout::link(ui, "‹ All tournaments".into()).clicked();
            page.show(ui, server);
            self.open.take_if(|_| back);
            return;
        }
        if layout::titled(ui, "Tournaments", Button::new("New tournament")) {
            self.form = Some(NewTableForm::for_a_tournament(server.now));
        }
        let list = self.list.get(ui, server, Look::Tournaments, Some(Duration::from_secs(10)));
        let Some(Reply::Tournaments { tournaments }) = list else { return };
        if tournaments.is_empty() {
            ui.label(theme::body("None yet. Anyone can direct one.", theme::palette(ui).text_weak));
        }
        for it in tournaments {
            let (game, players) =
                (wording::game_name(&it.format.game), wording::count(it.entrants.into(), "player"));
            let about = format!("{game} · {players} · directed by {}", it.director);
            layout::entry(ui, &it.format.name, &about, |ui| {
                if ui.button("Open").accessible_name(format!("Open {}", it.format.name)).clicked() {
                    self.open = Some(SheetPage::of(it.id));
                }
                let palette = theme::palette(ui);
                theme::chip(
                    ui,
                    progress(it, server.now),
                    if it.over { palette.text_weak } else { palette.success },
                );
            });
        }
    }
}
