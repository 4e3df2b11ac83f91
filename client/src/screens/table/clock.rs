//! The time left, by the server's clock; or, for someone with no seat, how far behind they are.

use std::time::Duration;

use brink_protocol::{Stage, TableSettings};
use egui::Ui;

use super::seen::Seen;
use crate::model::ServerContext;
use crate::ui::theme::{self, text};
use crate::ui::tip::Tip;
use crate::ui::wording;

const URGENT: Duration = Duration::from_secs(30);

pub(super) fn show(ui: &mut Ui, server: &ServerContext, seen: Seen) {
    let palette = theme::palette(ui);
    let deadline = seen.open.turn.as_ref().and_then(|turn| turn.deadline);
    match deadline {
        _ if seen.info.stage == Stage::Finished => {
            drop(theme::chip(ui, "Finished", palette.text_weak))
        }
        _ if !seen.seated() && deadline.is_none() => {
            let (short, long) = delay(seen.settings);
            theme::chip(ui, short, palette.info).tip(long);
        }
        _ if seen.info.pause.is_some() => drop(theme::chip(ui, "Paused", palette.warning)),
        None => drop(ui.label(theme::caption(ui, "No clock"))),
        Some(deadline) => {
            let left = deadline.since(server.now);
            let (words, change) = wording::countdown(left);
            let colour = match seen.open.needs_you() {
                true if left < URGENT => palette.danger,
                true => palette.accent,
                false => palette.text_weak,
            };
            let label =
                ui.label(theme::body(words, colour).font(theme::strong_font(text::HEADING)));
            label.tip(format!("Due {}", wording::moment(deadline, server.now)));
            if !left.is_zero() {
                ui.request_repaint_after(change + Duration::from_millis(20));
            }
        }
    }
}

/// For a badge, and in full.
pub(crate) fn delay(settings: &TableSettings) -> (String, String) {
    let some = |amount: u64| Some(amount).filter(|&amount| amount > 0);
    let seasons = some(settings.delay_seasons.into()).map(|it| wording::count(it, "season"));
    let time = some(settings.delay.as_secs()).map(wording::span);
    let parts: Vec<String> = seasons.into_iter().chain(time).collect();
    match parts.first() {
        None => ("Watching live".to_owned(), "This table has no delay for spectators.".to_owned()),
        Some(first) => (
            format!("{first} behind"),
            format!("Spectators see this game {} late.", parts.join(" and ")),
        ),
    }
}
