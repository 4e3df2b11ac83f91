//! Votes to pause, extend, slow down, draw or concede, and the game master's decrees.

use brink_protocol::version::Feature;
use brink_protocol::{Motion, Pace, Request, Stage, TableInfo, Tally, TimeAllowed};
use egui::{Button, Ui};

use super::seen::Seen;
use crate::model::{ServerContext, Then};
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;
use crate::ui::{layout, wording};

const SLOW_FOR_GOOD: &str = "Each move then gets a day, and the game cannot be made live again.";

pub(super) fn words(table: &TableInfo, motion: Motion) -> String {
    match motion {
        Motion::Pause => "pause the game".to_owned(),
        Motion::Resume => "resume the game".to_owned(),
        Motion::Extend => "extend the deadline".to_owned(),
        Motion::Slow => "make it a slow game".to_owned(),
        Motion::Draw => "end in a draw".to_owned(),
        Motion::Concede(to) => format!("concede to {}", wording::seat_name(table, to)),
    }
}

fn tally(seen: Seen<'_>, motion: Motion) -> Option<&Tally> {
    seen.open.turn.as_ref()?.votes.iter().find(|tally| tally.motion == motion)
}

pub(super) fn may_vote(seen: Seen) -> bool {
    let seat = seen.open.seat().and_then(|seat| seen.info.seats.get(seat.index()));
    seen.info.stage == Stage::Playing && seat.is_some_and(|seat| !seat.eliminated)
}

pub(super) fn has_voted(seen: Seen, motion: Motion) -> bool {
    tally(seen, motion).zip(seen.open.seat()).is_some_and(|(tally, seat)| tally.yes.contains(&seat))
}

/// Nobody votes on a concession to themselves.
pub(super) fn concerns(seen: Seen, motion: Motion) -> bool {
    seen.open.seat().is_none_or(|seat| motion != Motion::Concede(seat))
}

/// A vote that could change the game for good is confirmed first.
pub(super) fn cast(server: &mut ServerContext, seen: Seen, motion: Motion, yes: bool) {
    let vote = server.request(seen.id, Request::Vote { motion, yes }, Then::Nothing);
    let title = format!("Vote to {}?", words(seen.info, motion));
    server.queue(match motion {
        Motion::Draw | Motion::Concede(_) if yes => {
            let mut body = "The game ends as soon as everyone still in it agrees.".to_owned();
            body += match motion == Motion::Draw && server.model.has(Feature::EndOnStandings) {
                true => " If every person agrees and a bot refuses, it ends on the standings, as at a last year.",
                false => " Bots vote too.",
            };
            vote.confirm(title, body, "Cast my vote")
        }
        Motion::Slow if yes => vote.confirm(title, SLOW_FOR_GOOD, "Cast my vote"),
        _ => vote,
    });
}

/// The delay hides a decree's effect from the game master, so the answer names it.
pub(super) fn decree(server: &mut ServerContext, seen: Seen, motion: Motion) {
    let done = match motion {
        Motion::Pause => "The game is paused",
        Motion::Resume => "The game has resumed",
        Motion::Extend => "The deadline is extended",
        Motion::Slow => "It is now a slow game",
        Motion::Draw | Motion::Concede(_) => "The game has ended",
    };
    let command = server.request(seen.id, Request::Decree { motion }, Then::Say(done));
    server.queue(match motion {
        Motion::Slow => command.confirm("Make it a slow game?", SLOW_FOR_GOOD, "Make it slow"),
        _ => command,
    });
}

/// The motions about time that make sense as things stand.
fn about_time(seen: Seen) -> Vec<Motion> {
    let timed = seen.settings.moves != TimeAllowed::Unlimited;
    let paused = seen.info.pause.is_some();
    let motions = [
        (Motion::Resume, paused),
        (Motion::Pause, timed && !paused),
        (Motion::Extend, timed && !paused),
        (Motion::Slow, timed && seen.settings.pace == Pace::Live),
    ];
    motions.into_iter().filter(|(_, apt)| *apt).map(|(motion, _)| motion).collect()
}

pub(super) fn ballot(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    let (Some(turn), info) = (&seen.open.turn, seen.info) else { return };
    theme::section(ui, "Votes");
    let concessions = turn.votes.iter().map(|tally| tally.motion);
    let concessions = concessions.filter(|motion| matches!(motion, Motion::Concede(_)));
    for motion in about_time(seen).into_iter().chain([Motion::Draw]).chain(concessions) {
        let (name, voted) = (words(info, motion), has_voted(seen, motion));
        let spent = motion == Motion::Pause && turn.pause_seconds_left == 0;
        let label = |ui: &mut Ui| drop(ui.label(wording::sentence(&name)));
        layout::row(ui, size::CONTROL, label, |ui| {
            let verb = if voted { "Withdraw" } else { "Vote" };
            let button =
                ui.add_enabled(concerns(seen, motion) && !spent, Button::new(verb).selected(voted));
            let spoken = if voted { "Withdraw the vote" } else { verb };
            if button.accessible_name(format!("{spoken} to {name}")).clicked() {
                cast(server, seen, motion, !voted);
            }
            if let Some(Tally { yes, needed, .. }) = tally(seen, motion) {
                let of = needed.map_or(" for".to_owned(), |needed| format!(" of {needed}"));
                theme::chip(ui, format!("{}{of}", yes.len()), theme::palette(ui).accent)
                    .tip(wording::seat_names(info, yes.iter().copied()));
            } else if motion == Motion::Pause {
                let left = if spent {
                    "no time".into()
                } else {
                    wording::roughly(turn.pause_seconds_left)
                };
                ui.label(theme::caption(ui, format!("{left} left")));
            }
        });
        if let Some(Tally { no, .. }) = tally(seen, motion).filter(|tally| !tally.no.is_empty()) {
            let refusers = wording::seat_names(info, no.iter().copied());
            ui.label(theme::caption(ui, format!("Refused by {refusers}.")));
        }
    }
    let label = |ui: &mut Ui| drop(ui.label("Concede"));
    layout::row(ui, size::CONTROL, label, |ui| {
        layout::menu(ui, "To whom…", |ui| {
            for id in wording::seats_by_name(info) {
                let (seat, motion) = (&info.seats[id.index()], Motion::Concede(id));
                if !seat.eliminated
                    && concerns(seen, motion)
                    && layout::item(ui, Button::new(&seat.title.name))
                {
                    cast(server, seen, motion, true);
                }
            }
        });
    });
}

pub(super) fn decrees(ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
    theme::section(ui, "Game master");
    ui.label(theme::caption(
        ui,
        "These act at once. The board shows their effect after the table's delay.",
    ));
    let mut motions = about_time(seen);
    // The delay may still hide a pause.
    if !motions.contains(&Motion::Resume) {
        motions.push(Motion::Resume);
        motions.sort_unstable();
    }
    ui.horizontal_wrapped(|ui| {
        for motion in motions {
            if ui.button(wording::sentence(&words(seen.info, motion))).clicked() {
                decree(server, seen, motion);
            }
            let undoable = motion == Motion::Extend && server.model.has(Feature::UndoExtension);
            if undoable && ui.button("Undo the last extension").clicked() {
                let done = Then::Say("The extension is taken back");
                server.queue(server.request(seen.id, Request::UndoExtension {}, done));
            }
        }
        if let Some(frame) = seen.open.frame().filter(|frame| frame.step > 0)
            && frame.report.lines.iter().all(|line| line.kind != "take_back")
            && ui.button("Take back the last adjudication").clicked()
        {
            let request = Request::TakeBack { step: frame.step };
            let command = server.request(seen.id, request, Then::Say("Taken back"));
            let body =
                "The phase opens again with its orders as drafts. Everyone has seen its result.";
            server.queue(command.confirm(
                format!("Take back {}?", frame.report.title),
                body,
                "Take it back",
            ));
        }
    });
}
