//! The game master's controls beyond the clock's, and the lists that a host works from.

use std::time::Duration;

use brink_protocol::{Profile, Request, Role, Stage, Time, limits};
use egui::{Button, CollapsingHeader, Id, Label, Ui};

use super::seen::Seen;
use crate::model::{ServerContext, Then};
use crate::screens::option_form;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

/// What players are told.
pub(super) const SIGHT: &str = "The game master sees the deadline, who is ready and public press as they \
    happen, and what you write to them. They see the board as late as spectators do, and no secret.";

/// Lends a text that is kept from one pass to the next.
fn with_text(ui: &mut Ui, id: Id, edit: impl FnOnce(&mut Ui, &mut String)) {
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    edit(ui, &mut text);
    ui.data_mut(|data| data.insert_temp(id, text));
}

pub(super) fn desk(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let Some(turn) = &seen.open.turn else { return };
    theme::section(ui, &format!("Live: {}", seen.open.room.phase));
    let due = turn.deadline.map_or("No deadline.".to_owned(), |at| {
        format!("Due {}.", wording::moment(at, server.now))
    });
    let late = turn.awaited.iter().filter(|seat| !turn.ready.contains(seat));
    let late = wording::listed(
        late.map(|&seat| wording::seat_name(seen.info, seat).to_owned()),
        42,
        "and",
    );
    ui.label(format!("{due} {} of {} are ready.", turn.ready.len(), turn.awaited.len()));
    if !late.is_empty() {
        ui.label(theme::body(format!("Waiting for {late}."), theme::palette(ui).warning));
        if ui.button("Nudge them").clicked() {
            server.queue(server.request(
                seen.id,
                Request::Nudge {},
                Then::Say("They have been nudged"),
            ));
        }
    }
    with_text(ui, Id::unique(("deadline", seen.id)), |ui, when| {
        ui.horizontal_wrapped(|ui| {
            option_form::moment(ui, "New deadline", Some("Another deadline…"), when, server.now);
            if let Ok(seconds) = when.parse()
                && ui.button("Set the deadline").clicked()
            {
                let set = Request::SetDeadline {
                    decision: turn.decision,
                    at: Time(0) + Duration::from_secs(seconds),
                };
                server.queue(server.request(seen.id, set, Then::Say("The deadline is set")));
                when.clear();
            }
        });
    });
    announce(ui, server, seen);
}

pub(super) fn announce(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    with_text(ui, Id::unique(("announcement", seen.id)), |ui, text| {
        // It stays in the box until the server has it.
        if text.trim() == seen.open.room.announcement && !ui.text_edit_focused() {
            text.clear();
        }
        ui.horizontal(|ui| {
            let field =
                layout::field(text, "Pin a message for all", layout::room_beside(ui, "Announce"));
            let field =
                ui.add(field.char_limit(limits::LINE_CHARS)).accessible_name("Announcement");
            if ui.add_enabled(!text.trim().is_empty(), Button::new("Announce")).clicked()
                || layout::entered(&field)
            {
                server.call(seen.id, Request::Announce { text: text.clone() });
            }
        });
    });
}

fn person(ui: &mut Ui, profile: Option<&Profile>, more: &str) {
    let who =
        profile.map_or("Someone".to_owned(), |it| format!("{} ({})", it.name, wording::record(it)));
    ui.add(Label::new(format!("{who}{more}")).wrap());
}

/// Everyone who has asked for a seat, for the host.
pub(super) fn applicants(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let all = seen.open.you.as_ref().map_or(&[][..], |you| &you.applicants);
    if !all.is_empty() {
        theme::section(ui, "Applicants");
    }
    for it in all {
        person(
            ui,
            it.profile.as_ref(),
            &format!(" for {}", wording::seat_name(seen.info, it.seat)),
        );
        ui.horizontal(|ui| {
            for (label, yes) in [("Give them the seat", true), ("Turn down", false)] {
                if ui.button(label).clicked() {
                    server.call(seen.id, Request::Approve { applicant: it.number, yes });
                }
            }
        });
    }
}

/// The waiting list before the start, and the standbys after it.
pub(super) fn list(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let (room, role, playing) =
        (&seen.open.room, seen.open.role(), seen.info.stage == Stage::Playing);
    let is_wanted = playing || seen.info.guests.len() >= seen.info.seats.len();
    let may_join = role == Role::Spectator && is_wanted && server.has_a_club();
    if room.waiting == 0 && !may_join {
        return;
    }
    theme::section(
        ui,
        &format!("{} · {}", if playing { "Standbys" } else { "Waiting list" }, room.waiting),
    );
    for (number, profile) in &room.list {
        let who = |ui: &mut Ui| person(ui, profile.as_ref(), "");
        let hand_over =
            |ui: &mut Ui| role == Role::GameMaster && ui.button("Make game master").clicked();
        if layout::row(ui, size::CONTROL, who, hand_over) {
            let command = server.request(seen.id, Request::HandOver { to: *number }, Then::Nothing);
            server.queue(command.confirm(
                "Hand on the role?",
                "You become a spectator.",
                "Hand it on",
            ));
        }
    }
    if let Some(place) = room.place {
        ui.label(format!("You are number {place}."));
    } else if may_join {
        let words = if playing {
            "When a seat opens, the first standby asks for it."
        } else {
            "A free seat goes to whoever has waited longest. The rest become standbys."
        };
        ui.label(theme::caption(ui, words));
    }
    let label = if room.place.is_some() { "Leave the list" } else { "Join the list" };
    if may_join && ui.button(label).clicked() {
        let command =
            server.request(seen.id, Request::StandBy { yes: room.place.is_none() }, Then::Nothing);
        let warnings = super::waiting_room::warnings(server, seen).join("\n\n");
        let is_plain = warnings.is_empty() || room.place.is_some();
        server.queue(if is_plain {
            command
        } else {
            command.confirm("Before you wait for a seat", warnings, "Join anyway")
        });
    }
}

/// What the game master has done, from the table's own notices.
pub(super) fn log(ui: &mut Ui, server: &ServerContext, seen: Seen) {
    let acts = seen
        .open
        .chat
        .iter()
        .filter(|it| it.author.is_none() && it.text.starts_with("The game master"));
    if acts.clone().next().is_some() {
        CollapsingHeader::new("What the game master has done").show_unindented(ui, |ui| {
            for act in acts.rev() {
                ui.label(theme::caption(
                    ui,
                    format!("{} · {}", wording::moment(act.at, server.now), act.text),
                ));
            }
        });
    }
}
