//! One tournament: signing up, its boards and standings, and the director's controls.

use std::time::Duration;

use brink_protocol::club::Look;
use brink_protocol::tournament::{Entry, RoundScore, Sheet, Step};
use brink_protocol::{Reply, Request, TableId, TableSettings, limits};
use brink_remote::Ticket;
use egui::{Button, CollapsingHeader, DragValue, Grid, ScrollArea, Ui};

use super::Asking;
use super::tournaments::progress;
use crate::model::{Channel, Command, Page, ServerContext, Then};
use crate::platform::files::Download;
use crate::screens::summary;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

pub(super) struct SheetPage {
    id: TableId,
    asking: Asking,
    correction: Correction,
    export: Option<Ticket>,
}

#[derive(Default)]
struct Correction {
    name: String,
    round: u8,
    points: f64,
    reason: String,
}

fn step(server: &ServerContext, step: Step) -> Command {
    server.of_the_server(Request::Tournament { step }, Then::Nothing)
}

impl SheetPage {
    pub fn of(id: TableId) -> Self {
        Self { id, asking: Asking::default(), correction: Correction::default(), export: None }
    }

    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        let (id, queued) = (self.id, server.commands.len());
        let reply =
            self.asking.get(ui, server, Look::Tournament { id }, Some(Duration::from_secs(3)));
        let Some(Reply::Tournament { sheet }) = reply else { return };
        let name = &sheet.summary.format.name;
        if layout::titled(ui, name, Button::new("Export as CSV")) {
            self.export =
                Some(server.remote.call(None, Request::Look { at: Look::Standings { id } }));
        }
        match self.export.take_if(|it| it.answer().is_some()).as_ref().and_then(Ticket::answer) {
            // Without the mark, a spreadsheet misreads accents.
            Some(Ok(Reply::Data { text, .. })) => server.queue(Command::Save(Download {
                title: name.clone(),
                extension: "csv",
                bytes: format!("\u{feff}{text}").into_bytes(),
            })),
            Some(Err(refused)) => server.queue(Command::Complain(refused.reason.clone())),
            _ => {}
        }
        about(ui, server, sheet);
        if sheet.summary.director == server.model.name {
            direct(ui, server, sheet, &mut self.correction);
        } else if server.model.own.moderator && !sheet.summary.over {
            call_off(ui, server, id);
        }
        standings(ui, server, sheet);
        boards(ui, server, sheet);
        if !sheet.log.is_empty() {
            theme::section(ui, "Log");
            super::desk::log(ui, &sheet.log, server.now);
        }
        if server.commands.len() > queued {
            self.asking.outdate();
        }
    }
}

fn about(ui: &mut Ui, server: &mut ServerContext, sheet: &Sheet) {
    let (it, format, id) = (&sheet.summary, &sheet.summary.format, sheet.summary.id);
    let features =
        summary::features(&format.game, &format.options, &TableSettings::read(&format.options, 7));
    ui.label(theme::body(
        format!("{features} · directed by {}", it.director),
        theme::palette(ui).text_weak,
    ));
    layout::card(ui, |ui| {
        let next = format.rounds.get(usize::from(it.seated)).filter(|_| !it.over);
        let when = next.filter(|_| it.seated > 0).map(|&at| {
            format!(
                ". The next starts when this one has ended, and not before {}",
                wording::moment(at, server.now)
            )
        });
        let winners =
            sheet.standings.iter().filter(|entry| it.over && entry.rank == 1 && entry.total > 0.0);
        let winners = wording::listed(winners.map(|it| it.name.clone()), 3, "and");
        let news = when
            .or((!winners.is_empty()).then(|| format!(". Won by {winners}")))
            .unwrap_or_default();
        ui.label(theme::strong(ui, format!("{}{news}.", progress(it, server.now))));
        let spare = if format.byes {
            "Spare players get a bye, worth the round's mean."
        } else {
            "Bots fill spare seats."
        };
        let top = if format.top_board {
            " The leaders meet at a top board in the last round, and its best score wins."
        } else {
            ""
        };
        let rounds = wording::count(format.rounds.len() as u64, "round");
        ui.label(theme::caption(
            ui,
            format!("{rounds}. {spare}{top} Ties go to the best single round, then the next best."),
        ));
        if next.is_some() {
            ui.horizontal_wrapped(|ui| {
                sign_up(
                    ui,
                    server,
                    id,
                    sheet.standings.iter().find(|it| it.name == server.model.name),
                )
            });
        }
    });
}

fn sign_up(ui: &mut Ui, server: &mut ServerContext, id: TableId, me: Option<&Entry>) {
    let (label, wanted, note) = match me.map(|it| it.checked_in) {
        None => ("Register", Step::Register { id, yes: true }, ""),
        Some(false) => {
            ("Check in", Step::CheckIn { id, yes: true }, "Only those who check in are seated.")
        }
        Some(true) => {
            ("Sit the next round out", Step::CheckIn { id, yes: false }, "You are checked in.")
        }
    };
    let is_in = me.is_some_and(|it| it.checked_in);
    if ui.add(if is_in { Button::new(label) } else { theme::primary_button(ui, label) }).clicked() {
        server.queue(step(server, wanted));
    }
    if me.is_some_and(|it| it.rounds.is_empty()) && ui.button("Withdraw").clicked() {
        server.queue(step(server, Step::Register { id, yes: false }));
    }
    ui.label(theme::caption(ui, note));
}

fn call_off(ui: &mut Ui, server: &mut ServerContext, id: TableId) {
    if ui.button("Call off the rest").clicked() {
        let body = "Games in play are finished and counted, and no more rounds are seated.";
        server.queue(step(server, Step::CallOff { id }).confirm(
            "Call off the remaining rounds?",
            body,
            "Call them off",
        ));
    }
}

fn direct(ui: &mut Ui, server: &mut ServerContext, sheet: &Sheet, fix: &mut Correction) {
    let (id, round) = (sheet.summary.id, sheet.summary.seated);
    theme::section(ui, "Director");
    if !sheet.summary.over && usize::from(round) < sheet.summary.format.rounds.len() {
        ui.horizontal_wrapped(|ui| {
            if ui.button(format!("Start round {} now", round + 1)).clicked() {
                let ready = wording::count(
                    sheet.standings.iter().filter(|it| it.checked_in).count() as u64,
                    "player",
                );
                let playing = sheet.boards.iter().flatten().any(|board| !board.over);
                let body = format!(
                    "It seats the {ready} checked in.{}",
                    if playing { " Earlier boards are still in play." } else { "" }
                );
                server.queue(step(server, Step::StartRound { id, round }).confirm(
                    format!("Start round {}?", round + 1),
                    body,
                    "Start it",
                ));
            }
            call_off(ui, server, id);
        });
    }
    if round == 0 {
        return;
    }
    CollapsingHeader::new("Correct a score").show_unindented(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            let names = sheet.standings.iter().map(|it| (it.name.clone(), it.name.clone()));
            layout::pick(
                ui,
                "Whose score",
                &mut fix.name,
                [(String::new(), "Whose?".to_owned())].into_iter().chain(names),
            );
            layout::pick_wide(
                ui,
                "Round",
                90.0,
                &mut fix.round,
                (0..round).map(|it| (it, format!("Round {}", it + 1))),
            );
            ui.add(DragValue::new(&mut fix.points).range(-1000.0..=1000.0).suffix(" points"))
                .accessible_name("Points");
        });
        ui.horizontal(|ui| {
            let field = layout::field(
                &mut fix.reason,
                "Why? Everyone reads this",
                layout::room_beside(ui, "Correct it"),
            );
            ui.add(field.char_limit(limits::LINE_CHARS))
                .accessible_name("Reason for the correction");
            if ui
                .add_enabled(
                    !fix.name.is_empty() && !fix.reason.trim().is_empty(),
                    Button::new("Correct it"),
                )
                .clicked()
            {
                let (name, reason) = (fix.name.clone(), fix.reason.clone());
                server.queue(step(
                    server,
                    Step::Correct { id, name, round: fix.round, points: fix.points, reason },
                ));
            }
        });
    });
}

fn standings(ui: &mut Ui, server: &mut ServerContext, sheet: &Sheet) {
    let rounds = sheet.boards.len();
    theme::section(
        ui,
        &format!(
            "{} · {}",
            if rounds == 0 { "Registered" } else { "Standings" },
            sheet.standings.len()
        ),
    );
    if sheet.standings.is_empty() {
        return drop(ui.label(theme::body("Nobody yet.", theme::palette(ui).text_weak)));
    }
    let has_next = !sheet.summary.over && rounds < sheet.summary.format.rounds.len();
    let (letters, gap) = if window::upright(ui) { (10, size::GAP) } else { (24, size::SECTION) };
    let grid = |ui: &mut Ui| {
        if rounds > 0 {
            for heading in ["", "Player", "Total"]
                .map(String::from)
                .into_iter()
                .chain((1..=rounds).map(|it| format!("R{it}")))
            {
                ui.label(theme::caption(ui, heading));
            }
            ui.end_row();
        }
        for entry in &sheet.standings {
            (rounds > 0).then(|| ui.label(theme::caption(ui, entry.rank.to_string())));
            server.name_link(ui, &entry.name, letters);
            (rounds > 0).then(|| ui.label(theme::strong(ui, wording::points(entry.total))));
            for score in &entry.rounds {
                let points = wording::points(score.points());
                ui.label(match score {
                    RoundScore::Absent => theme::caption(ui, "–"),
                    RoundScore::Pending => theme::caption(ui, "to come"),
                    RoundScore::Left => theme::caption(ui, "left"),
                    RoundScore::Played(_) => points.into(),
                    RoundScore::Bye(_) => format!("{points} bye").into(),
                    RoundScore::Corrected(_) => {
                        theme::body(format!("{points}*"), theme::palette(ui).warning)
                    }
                });
            }
            (has_next && entry.checked_in)
                .then(|| theme::chip(ui, "Checked in", theme::palette(ui).success));
            ui.end_row();
        }
    };
    let table = Grid::new("standings").spacing([gap.max(16.0), 0.0]).min_col_width(14.0);
    layout::card(ui, |ui| ScrollArea::horizontal().show(ui, |ui| table.show(ui, grid)));
}

fn boards(ui: &mut Ui, server: &mut ServerContext, sheet: &Sheet) {
    if !sheet.boards.is_empty() && ui.button("Broadcast the top board").clicked() {
        server.go(Page::Broadcast(Channel::Tournament(sheet.summary.id)));
    }
    for (round, boards) in sheet.boards.iter().enumerate().rev() {
        theme::section(ui, &format!("Round {}", round + 1));
        if boards.is_empty() {
            ui.label(theme::body("Nobody had checked in.", theme::palette(ui).text_weak));
        }
        for (number, board) in (1..).zip(boards) {
            let name = if board.top { "Top board".to_owned() } else { format!("Board {number}") };
            let people = board
                .seats
                .iter()
                .filter_map(|(seat, who)| Some(format!("{seat}: {}", who.as_ref()?)));
            let is_mine =
                board.seats.iter().any(|(_, who)| who.as_ref() == Some(&server.model.name));
            let label = if board.over {
                "Replay"
            } else if is_mine {
                "Play"
            } else {
                "Watch"
            };
            let button = |ui: &mut Ui| {
                ui.button(label).accessible_name(format!("{label} round {}, {name}", round + 1))
            };
            if layout::entry(ui, &name, &people.collect::<Vec<_>>().join(" · "), button).clicked()
            {
                server.go(Page::Table(board.table));
            }
        }
    }
}
