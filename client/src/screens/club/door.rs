//! The ways into a game: the operator's welcome, the queues, games to watch, and invitations.

use brink_protocol::Pace;
use brink_protocol::club::{Hall, Personal, Seek};
use egui::Ui;

use crate::games;
use crate::model::{Command, Dialog, Page, ServerContext};
use crate::ui::theme::{self, size};
use crate::ui::{bar, layout, wording};

pub(in crate::screens) fn welcome(ui: &mut Ui, server: &mut ServerContext, hall: &Hall) {
    if !hall.welcome.is_empty() {
        ui.label(&hall.welcome);
    }
    if !hall.rules.is_empty() && layout::link(ui, "House rules".into()).clicked() {
        server.queue(Command::Dialog(Dialog::Message {
            title: "House rules",
            body: hall.rules.clone(),
        }));
    }
}

fn describe(seek: &Seek) -> String {
    let pace = if seek.pace == Pace::Live { "5 minutes a move" } else { "a day a move" };
    format!("{} · {pace}", wording::game_name(&seek.game))
}

/// `wanted` is what the card's controls say.
pub(in crate::screens) fn queues(
    ui: &mut Ui,
    server: &mut ServerContext,
    hall: &Hall,
    wanted: &mut Option<Seek>,
) {
    let Some(first) = games::playable_games().next() else { return };
    let wanted =
        wanted.get_or_insert_with(|| Seek { game: first.info().id.to_owned(), pace: Pace::Live });
    let seeking = server.model.own.seeking.as_ref();
    if seeking.is_none() {
        layout::card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                let games = games::playable_games()
                    .map(|it| (it.info().id.to_owned(), it.info().name.to_owned()));
                layout::pick(ui, "Game to find", &mut wanted.game, games);
                let paces = [
                    (Pace::Live, "5 min a move".to_owned()),
                    (Pace::Slow, "A day a move".to_owned()),
                ];
                layout::pick_wide(ui, "Pace to find", 120.0, &mut wanted.pace, paces);
                if ui.button("Find me a game").clicked() {
                    server.personal(Personal::Seek { seek: Some(wanted.clone()) });
                }
            });
            let wait = if wanted.pace == Pace::Live { 2 } else { 10 };
            ui.label(theme::caption(
                ui,
                format!(
                    "A full table of people is rated. After {wait} minutes, bots fill the rest."
                ),
            ));
        });
    }
    for queue in &hall.queues {
        let (left, change) = wording::countdown(queue.starts.since(server.now));
        ui.request_repaint_after(change.max(std::time::Duration::from_millis(100)));
        let about =
            format!("{} of {} waiting · bots fill the rest in {left}", queue.waiting, queue.seats);
        let is_mine = seeking == Some(&queue.seek);
        let pressed = layout::entry(ui, &describe(&queue.seek), &about, |ui| {
            let pressed =
                ui.button(if is_mine { "Stop waiting" } else { "Wait with them" }).clicked();
            if is_mine {
                theme::chip(ui, "You are in this queue", theme::palette(ui).accent);
            }
            pressed
        });
        if pressed {
            server.personal(Personal::Seek { seek: (!is_mine).then(|| queue.seek.clone()) });
        }
    }
}

pub(in crate::screens) fn worth_watching(ui: &mut Ui, server: &mut ServerContext, hall: &Hall) {
    if hall.live.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = size::TIGHT;
        ui.label(theme::overline(ui, "On now"));
        for row in &hall.live {
            let words = format!("{} · {}", wording::shortened(&row.name, 20), row.phase);
            if ui.add(egui::Button::new(words).wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                server.go(Page::Table(row.id));
            }
        }
    });
}

/// A banner for the latest. From the lobby, a game that has been found opens by itself.
pub(crate) fn invitations(ui: &mut Ui, server: &mut ServerContext, page: Page) {
    let Some(invitation) = server.model.own.invitations.first() else { return };
    let (table, colour) = (invitation.table, theme::palette(ui).success);
    let answer = match &invitation.from {
        None if page == Page::Lobby && server.model.table(table).is_none() => Some(0),
        _ if page == Page::Table(table) => Some(1),
        None => bar::banner(
            ui,
            &format!("Your game has started: {}.", invitation.name),
            colour,
            &["Go there"],
        ),
        Some(from) => {
            let words = format!("{from} invites you to {}.", invitation.name);
            bar::banner(ui, &words, colour, &["Have a look", "No thanks"])
        }
    };
    if answer == Some(0) {
        server.go(Page::Table(table));
    }
    if answer.is_some() {
        server.remote.dismiss_invitation(table);
    }
}
