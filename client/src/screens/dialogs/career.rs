//! A player's ratings and past games, and what one can do about a player or one's own data.

use brink_protocol::club::{Career, Look, Personal};
use brink_protocol::version::Feature;
use brink_protocol::{Reply, Request, Stage};
use brink_remote::Ticket;
use egui::{Align2, Button, FontId, Label, Sense, Shape, Ui, pos2, vec2};

use crate::model::{Account, Command, OpenServer, Page, Then};
use crate::platform::files::Download;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

pub(super) fn personal(place: &crate::model::Place, act: Personal, then: Then) -> Command {
    Command::Call { place: place.clone(), table: None, request: Request::Personal { act }, then }
}

/// Inviting and blocking.
pub(super) fn approach(ui: &mut Ui, server: &OpenServer, name: &str, commands: &mut Vec<Command>) {
    let model = server.remote.model();
    if !model.has(Feature::Club) || model.name == name {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let tables = model
            .my_games
            .iter()
            .flat_map(|it| it.iter())
            .filter(|it| it.row.stage == Stage::Gathering);
        for row in tables.map(|it| &it.row).take(3) {
            if ui.button(format!("Invite to {}", wording::shortened(&row.name, 20))).clicked() {
                let invite = Personal::Invite { name: name.to_owned(), table: row.id };
                commands.push(personal(&server.place, invite, Then::Say("Invited")));
            }
        }
        let blocked = !model.own.blocked.iter().any(|it| it == name);
        let button = ui.button(if blocked { "Block" } else { "Unblock" });
        if button.on_hover_text("Their messages and invitations do not reach you").clicked() {
            commands.push(personal(
                &server.place,
                Personal::Block { name: name.to_owned(), blocked },
                Then::Nothing,
            ));
        }
    });
}

/// False once the player has gone to one of the games.
pub(super) fn show(
    ui: &mut Ui,
    record: &Ticket,
    server: &OpenServer,
    commands: &mut Vec<Command>,
) -> bool {
    let Some(Ok(Reply::Career { career })) = record.answer() else { return true };
    for rating in &career.ratings {
        let game =
            |ui: &mut Ui| drop(ui.label(theme::strong(ui, wording::game_name(&rating.game))));
        layout::row(ui, 20.0, game, |ui| {
            ui.label(theme::strong(ui, wording::rating(rating)));
            rating.provisional.then(|| ui.label(theme::caption(ui, "provisional")));
        });
        chart(ui, career, &rating.game);
    }
    if !career.games.is_empty() {
        theme::section(ui, "Past games");
    }
    let mut chosen = None;
    for game in &career.games {
        let name = game.table.as_ref().map_or("A private table", |(_, name)| name);
        let outcome = if game.left {
            "left".to_owned()
        } else {
            format!("{} points", wording::points(game.points))
        };
        let facts =
            [wording::game_name(&game.game), &game.seat, &outcome, &wording::date(game.ended)];
        let about: Vec<&str> =
            facts.into_iter().filter(|it| !it.is_empty() && *it != name).collect();
        layout::entry(ui, name, &about.join(" · "), |ui| {
            chosen = game
                .table
                .as_ref()
                .filter(|_| ui.button("Replay").clicked())
                .map(|it| it.0)
                .or(chosen);
        });
    }
    commands.extend(chosen.map(|table| Command::Go(server.place.clone(), Page::Table(table))));
    chosen.is_none()
}

/// The rating after each game.
fn chart(ui: &mut Ui, career: &Career, game: &str) {
    let ratings: Vec<i32> =
        career.games.iter().rev().filter(|it| it.game == game).filter_map(|it| it.rating).collect();
    let (Some(&low), Some(&high), true) =
        (ratings.iter().min(), ratings.iter().max(), ratings.len() > 1)
    else {
        return;
    };
    let (card, response) = ui.allocate_exact_size(vec2(ui.available_width(), 76.0), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Rating over time"));
    let (painter, palette) = (ui.painter(), theme::palette(ui));
    let plot = card.shrink(12.0).with_min_x(card.left() + 46.0);
    let y = |rating: i32| {
        plot.bottom()
            - plot.height() * (rating as f32 - low as f32) / (high as f32 - low as f32).max(1.0)
    };
    painter.rect_filled(card, size::CORNER, palette.backdrop);
    for rating in [low, high] {
        painter.hline(plot.x_range(), y(rating), (1.0, palette.line));
        painter.text(
            pos2(plot.left() - 6.0, y(rating)),
            Align2::RIGHT_CENTER,
            rating,
            FontId::proportional(11.0),
            palette.text_weak,
        );
    }
    let step = plot.width() / (ratings.len() - 1) as f32;
    let points =
        ratings.iter().enumerate().map(|(nth, &it)| pos2(plot.left() + step * nth as f32, y(it)));
    painter.add(Shape::line(points.collect(), (2.0, palette.accent)));
}

/// Those whom the player has blocked, a copy of their data, and the way out.
pub(super) fn own_data(
    ui: &mut Ui,
    account: &mut Account,
    server: &OpenServer,
    commands: &mut Vec<Command>,
) {
    let model = server.remote.model();
    theme::section(ui, "Your data");
    for name in &model.own.blocked {
        let who = |ui: &mut Ui| drop(ui.add(Label::new(format!("Blocked: {name}")).truncate()));
        if layout::row(ui, size::CONTROL, who, |ui| ui.button("Unblock").clicked()) {
            commands.push(personal(
                &server.place,
                Personal::Block { name: name.clone(), blocked: false },
                Then::Nothing,
            ));
        }
    }
    let ask = |text, page| {
        Some((text, page, server.remote.call(None, Request::Look { at: Look::MyData { page } })))
    };
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(account.download.is_none(), Button::new("Download my data")).clicked() {
            account.download = ask(String::new(), 0);
        }
        if ui.button("Delete my account").clicked() {
            let body = "You leave your games in play, and your name, record and ratings go for good. Your \
                games and messages stay, under a neutral name.";
            let delete = personal(&server.place, Personal::DeleteAccount { name: model.name.clone() }, Then::Nothing);
            commands.push(delete.confirm("Delete your account on this server?", body, "Delete it for good"));
        }
    });
    let Some((so_far, page, ticket)) = account.download.take_if(|(.., it)| it.answer().is_some())
    else {
        return;
    };
    match ticket.answer() {
        Some(Ok(Reply::Data { text, more: true })) => {
            account.download = ask(so_far + text, page + 1)
        }
        Some(Ok(Reply::Data { text, .. })) => {
            commands.push(Command::Save(Download {
                title: "my data".to_owned(),
                extension: "jsonl",
                bytes: (so_far + text).into_bytes(),
            }));
        }
        Some(Err(refused)) => commands.push(Command::Complain(refused.reason.clone())),
        _ => {}
    }
}
