//! The Table tab of a game under way: votes, seats, settings and the way out.

use brink_protocol::{Occupant, Request, Role, Seat, SeatId, Stage};
use egui::{Label, Margin, ScrollArea, Ui};

use super::seen::Seen;
use super::{master, settings, votes, waiting_room};
use crate::model::{Command, Dialog, Page, ServerContext, Then};
use crate::screens::invite;
use crate::ui::theme::{self, size};
use crate::ui::{layout, scores, window, wording};

pub(super) fn show(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let Seen { id, info, open, .. } = seen;
    let playing = info.stage == Stage::Playing;
    let scroll = ScrollArea::vertical().id_salt("table tab").auto_shrink(false);
    scroll.content_margin(Margin { right: 6, ..Margin::ZERO }).show(ui, |ui| {
        ui.add_space(size::TIGHT);
        if window::compact(ui) {
            ui.label(theme::heading(ui, &info.name));
        }
        if !open.room.description.is_empty() {
            ui.label(&open.room.description);
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Read the rules").clicked() {
                server.queue(Command::Dialog(Dialog::rules(&info.game)));
            }
            if !server.solo() {
                invite::buttons(ui, server, &server.link.to_table(id));
            }
        });
        if votes::may_vote(seen) {
            votes::ballot(ui, server, seen);
        } else if playing && open.role() == Role::GameMaster {
            master::desk(ui, server, seen);
            votes::decrees(ui, server, seen);
        }
        if playing && !server.solo() {
            master::applicants(ui, server, seen);
            master::list(ui, server, seen);
        }
        if open.seat().is_some() && info.has_game_master && server.has_a_club() {
            ui.label(theme::caption(ui, master::SIGHT));
        }
        master::log(ui, server, seen);
        points(ui, seen);

        scores::show(ui, &open.scores);

        let seats = SeatId::all(info.seats.len()).zip(&info.seats);
        let people = seats.filter(|(_, it)| {
            (seen.is_open(it) && playing)
                || matches!(
                    it.occupant,
                    Some(Occupant::Person { .. } | Occupant::NetworkBot { .. })
                )
        });
        if !server.solo() {
            theme::section(ui, "People");
            people.for_each(|(id, seat)| person(ui, server, seen, id, seat));
        }
        theme::section(ui, "Table options");
        settings::list(ui, info);

        if playing && open.role() != Role::Spectator {
            ui.add_space(size::GAP);
            if ui.button("Leave this game").clicked() {
                let body = match open.role() {
                    _ if server.solo() => "It leaves your list. To carry on later, just go Home.",
                    Role::GameMaster => "The table goes on with no game master.",
                    _ => {
                        "A bot minds your seat, and the lobby offers it to a replacement. The \
                          game counts as abandoned on your record."
                    }
                };
                let leave = server.request(id, Request::Leave {}, Then::Go(Page::Lobby));
                server.queue(leave.confirm("Leave this game?", body, "Leave"));
            }
        }
    });
}

/// What a finished game is worth to those who scored.
fn points(ui: &mut Ui, seen: Seen) {
    let mut scored: Vec<_> =
        seen.info.seats.iter().zip(&seen.open.room.points).filter(|it| *it.1 > 0.0).collect();
    scored.sort_by(|a, b| b.1.total_cmp(a.1));
    if !scored.is_empty() {
        theme::section(ui, "Points");
    }
    for (seat, &points) in scored {
        layout::row(
            ui,
            20.0,
            |ui| drop(ui.label(&seat.title.name)),
            |ui| ui.label(theme::strong(ui, wording::points(points))),
        );
    }
}

fn person(ui: &mut Ui, server: &mut ServerContext, seen: Seen, id: SeatId, seat: &Seat) {
    let name = &seat.title.name;
    let title = |ui: &mut Ui| {
        theme::swatch(ui, theme::rgb(seat.title.colour));
        ui.add(Label::new(name).truncate());
    };
    layout::row(ui, size::CONTROL, title, |ui| {
        let in_play = seen.info.stage == Stage::Playing && !seat.eliminated;
        let human =
            matches!(seat.occupant, Some(Occupant::Person { .. } | Occupant::NetworkBot { .. }));
        let role = seen.open.role();
        let offered = role == Role::Spectator && in_play && seen.is_open(seat);
        if offered && ui.button("Ask for it").accessible_name(format!("Ask for {name}")).clicked() {
            ask_for_seat(server, seen, id);
        }
        let replaceable = role == Role::GameMaster && in_play && human;
        if replaceable && ui.button("Replace").accessible_name(format!("Replace {name}")).clicked()
        {
            let done = Then::Say("The seat is open to a replacement");
            let vacate = server.request(seen.id, Request::Vacate { seat: id }, done);
            let body = "Its player loses the seat at once, and the lobby offers it.";
            server.queue(vacate.confirm(format!("Replace the player of {name}?"), body, "Replace"));
        }
        if seat.minded && in_play {
            theme::chip(ui, if human { "Away" } else { "Open" }, theme::palette(ui).warning);
        }
        if let Some(occupant) = seat.occupant.as_ref().filter(|_| human) {
            waiting_room::occupant(ui, server, occupant, 14);
        }
    });
}

/// Taking over a seat is sitting down, so it comes with the same warnings.
pub(super) fn ask_for_seat(server: &mut ServerContext, seen: Seen, seat: SeatId) {
    let command =
        server.request(seen.id, Request::AskForSeat { seat, password: None }, Then::Nothing);
    let warnings = waiting_room::warnings(server, seen).join("\n\n");
    let title = format!("Ask for {}?", wording::seat_name(seen.info, seat));
    server.queue(if warnings.is_empty() {
        command
    } else {
        command.confirm(title, warnings, "Ask anyway")
    });
}
