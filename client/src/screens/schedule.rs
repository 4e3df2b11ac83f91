//! The part of a new tournament's form that is about its rounds.

use brink_protocol::tournament::Format;
use brink_protocol::{Time, limits};
use egui::Ui;

use super::option_form;
use crate::ui::{layout, wording};

const HOUR: u64 = 3600;
const GAPS: [u64; 9] = [0, 1, 2, 3, 4, 24, 168, 336, 672];

pub(super) struct Schedule {
    /// In seconds since 1970.
    first: String,
    rounds: u64,
    hours_apart: u64,
    byes: bool,
    top_board: bool,
}

impl Schedule {
    pub fn new(now: Time) -> Self {
        let first = ((now.0 / 1000 / HOUR + 2) * HOUR).to_string();
        Self { first, rounds: 3, hours_apart: 0, byes: false, top_board: false }
    }

    pub fn show(&mut self, ui: &mut Ui, now: Time) {
        layout::labelled(ui, "First round", "", |ui| {
            option_form::moment(ui, "First round", None, &mut self.first, now)
        });
        layout::labelled(ui, "Rounds", "", |ui| {
            let counts = (1..=limits::ROUNDS as u64).map(|count| (count, count.to_string()));
            layout::pick_wide(ui, "Rounds", 60.0, &mut self.rounds, counts);
            let words = |hours| {
                if hours == 0 {
                    "Back to back".to_owned()
                } else {
                    format!("{} apart", wording::span(hours * HOUR))
                }
            };
            layout::pick(
                ui,
                "Time between rounds",
                &mut self.hours_apart,
                GAPS.map(|hours| (hours, words(hours))),
            );
        });
        layout::labelled(ui, "Spare players", "", |ui| {
            layout::segments(ui, &mut self.byes, [(false, "Play with bots"), (true, "Get a bye")]);
        });
        let help = "The leaders meet in the last round, and the best score there wins.";
        layout::labelled(ui, "Top board", help, |ui| {
            layout::switch(ui, "Top board", &mut self.top_board)
        });
    }

    pub fn format(&self) -> Format {
        let first: u64 = self.first.parse().unwrap_or(0);
        let rounds = (0..self.rounds)
            .map(|nth| Time((first + nth * self.hours_apart * HOUR) * 1000))
            .collect();
        Format { rounds, byes: self.byes, top_board: self.top_board, ..Format::default() }
    }
}
