//! A private copy of the position, in which anyone's units take orders. It is made from the
//! viewer's own view, and nothing in it reaches the server.

use std::collections::BTreeMap;

use brink_maps::PhaseKind;
use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Clock, DecisionId, Frame, Report, ReportLine, SeatId, TableInfo, Tone, Turn, Viewer,
};
use brink_rules::{Position, Rules, StoredOrder};
use egui::{Button, ComboBox, Ui};

use super::pass::Others;
use crate::model::{GamePanel, PlayCommand, PlayModel, Situation};
use crate::ui::{bar, layout, theme, window};

pub(super) struct Sandbox {
    rules: &'static dyn Rules,
    position: Position,
    table: TableInfo,
    /// The real board, as the viewer knows it.
    board: BoardView,
    own: Option<SeatId>,
    /// Whose orders are being given.
    seat: SeatId,
    drafts: BTreeMap<SeatId, Vec<String>>,
    /// The position as that seat sees it, and then the result if it is on show.
    frames: Vec<Frame>,
    turn: Turn,
    pub others: Others,
}

/// How the player leaves.
pub(super) enum Exit {
    Close,
    /// With these orders for the real draft.
    Keep(Vec<String>),
}

/// Whether a sandbox can be made from this position: the board must have moves to plan.
pub(super) fn can_open(now: &Situation, panel: &dyn GamePanel, board: Option<&BoardView>) -> bool {
    let moves = |board: &BoardView| {
        board.phase.kind() == PhaseKind::Movement
            && now.model.frame.phase == board.phase.to_string()
    };
    !now.model.frame.over && board.is_some_and(moves) && panel.plans()
}

impl Sandbox {
    pub fn open(now: &Situation, panel: &dyn GamePanel) -> Option<Self> {
        let (rules, model) = (now.rules, now.model);
        let board = rules.board_in(now.payload)?;
        let position = rules.imagine(&panel.as_if_whole(now)?, 0).ok()?;
        let seat = model.seat.or_else(|| board.powers.iter().find_map(|power| power.seat))?;
        let mut sandbox = Self {
            rules,
            position,
            table: TableInfo { ending: None, ..model.table.clone() },
            others: Others { sight: board.sight.clone(), ..Others::default() },
            board,
            own: model.seat,
            seat,
            drafts: BTreeMap::from([(seat, now.standing.to_vec())]),
            frames: vec![Frame { report: Report::default(), ..model.frame.clone() }],
            turn: Turn {
                decision: DecisionId(0),
                step: model.frame.step,
                clock: Clock::Moves,
                opened: model.frame.at,
                deadline: None,
                awaited: SeatId::all(model.table.seats.len()).collect(),
                ready: Vec::new(),
                votes: Vec::new(),
                pause_seconds_left: 0,
            },
        };
        sandbox.command(seat);
        Some(sandbox)
    }

    /// The step of the real game that it was made from.
    pub fn step(&self) -> u32 {
        self.turn.step
    }

    fn resolved(&self) -> bool {
        self.frames.len() > 1
    }

    /// Goes over to giving this seat's orders.
    pub fn command(&mut self, seat: SeatId) {
        self.frames.truncate(1);
        let (viewer, start) = (Viewer::Seat(seat), &mut self.frames[0]);
        (self.seat, start.viewer, start.view) = (seat, viewer, self.position.view(viewer));
        self.turn.decision = DecisionId(seat.0.into());
        let holders =
            self.board.units.iter().filter_map(|piece| {
                Some((piece.unit.province(), self.board.seat_of(piece.owner?)?))
            });
        self.others.units = holders.filter(|&(_, holder)| holder != seat).collect();
        self.others.marks.clear();
        for (&other, lines) in self.drafts.iter().filter(|(other, _)| **other != seat) {
            let view = self.position.view(Viewer::Seat(other));
            let described = lines.iter().filter_map(|line| self.rules.describe(&view, line));
            self.others.marks.extend(described.flat_map(|described| described.marks));
        }
    }

    pub fn model(&self) -> PlayModel<'_> {
        PlayModel {
            recent: &self.frames,
            turn: Some(&self.turn),
            seat: Some(self.seat),
            draft: self.drafts.get(&self.seat).map_or(&[], Vec::as_slice),
            read_only: self.resolved(),
            ..PlayModel::watching(&self.table, &self.frames[self.frames.len() - 1])
        }
    }

    pub fn obey(&mut self, command: PlayCommand) {
        match command {
            PlayCommand::SetDraft(lines) => drop(self.drafts.insert(self.seat, lines)),
            PlayCommand::SetReady(_) => self.resolve(),
            _ => {}
        }
    }

    fn resolve(&mut self) {
        self.command(self.own.unwrap_or(self.seat));
        let orders = self.drafts.iter().flat_map(|(&seat, lines)| {
            lines.iter().map(move |text| StoredOrder { seat, text: text.clone(), received: 0 })
        });
        let (step, start) = (self.position.resolve(&orders.collect::<Vec<_>>()), &self.frames[0]);
        let mut report = step.report(start.viewer);
        // A power that is mostly out of sight would seem to have been wiped out.
        let is_guess = |line: &ReportLine| line.tone == Tone::Alarm && line.involved.is_empty();
        report.lines.retain(|line| self.board.sight.is_none() || !is_guess(line));
        let view = step.after.view(start.viewer);
        let result = Frame { step: start.step + 1, view, report, ..start.clone() };
        self.frames.push(result);
        self.others = Others { sight: self.others.sight.take(), ..Others::default() };
    }

    /// The strip above the board. `can_order` is whether the real game takes orders just now.
    pub fn strip(&mut self, ui: &mut Ui, can_order: bool) -> Option<Exit> {
        let colour = theme::palette(ui).success;
        let help = match (self.resolved(), self.board.sight.is_some()) {
            (true, _) => "This has not happened.",
            (false, false) => "Only you see this. Order anyone's units.",
            (false, true) => "Only you see this. Units out of your sight are left out.",
        };
        bar::strip(ui, "sandbox", colour, |ui| {
            if window::compact(ui) {
                let words = theme::body(format!("Sandbox. {help}"), colour);
                return bar::line(ui, words, true, |ui| self.controls(ui, can_order));
            }
            let words = |ui: &mut Ui| {
                ui.label(theme::strong(ui, "Sandbox").color(colour));
                ui.label(help);
            };
            layout::row(ui, theme::size::CONTROL, words, |ui| self.controls(ui, can_order))
        })
    }

    fn controls(&mut self, ui: &mut Ui, can_order: bool) -> Option<Exit> {
        let compact = window::compact(ui);
        let leave = ui.button(if compact { "Leave" } else { "Leave the sandbox" });
        let mut exit = leave.accessible_name("Leave the sandbox").clicked().then_some(Exit::Close);
        if let Some(own) = self.own.filter(|_| can_order) {
            let help = "Makes your own orders here your real ones, and leaves the sandbox";
            if ui.button("Use my orders").on_hover_text(help).clicked() {
                exit = Some(Exit::Keep(self.drafts.get(&own).cloned().unwrap_or_default()));
            }
        }
        let mut seat = self.seat;
        let name =
            |seat: SeatId| self.table.seats.get(seat.index()).map_or("", |it| &it.title.name);
        let mut back = false;
        if self.resolved() {
            let button =
                theme::primary_button(ui, if compact { "Change" } else { "Change the orders" });
            back = ui.add(button).accessible_name("Change the orders").clicked();
        } else {
            let seats = ComboBox::from_id_salt("seat")
                .selected_text(name(seat))
                .width(if compact { 110.0 } else { 130.0 })
                .truncate();
            let shown = seats.show_ui(ui, |ui| {
                for other in SeatId::all(self.table.seats.len()) {
                    if ui.add(Button::selectable(other == seat, name(other))).clicked() {
                        seat = other;
                    }
                }
            });
            shown.response.accessible_name("Give orders for");
        }
        if back || seat != self.seat {
            self.command(seat);
            ui.request_repaint();
        }
        exit
    }
}
