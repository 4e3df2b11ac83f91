//! An exported game, with no server.

use brink_protocol::Record;
use egui::{ScrollArea, Ui};

use super::table::{Timeline, saving, settings, transcript};
use crate::model::{Command, PlayCommand, PlayModel, SideTab};
use crate::play::PlayScreen;
use crate::ui::bar::Bar;
use crate::ui::theme;

const TABS: [SideTab; 2] =
    [SideTab { name: "Chat", badge: 0 }, SideTab { name: "Table", badge: 0 }];

pub(crate) struct Replay {
    record: Record,
    timeline: Timeline,
    play: PlayScreen,
}

impl Replay {
    /// The record's frames are its steps from 0, with none missing.
    pub fn new(record: Record) -> Self {
        Self { record, timeline: Timeline::from_the_start(), play: PlayScreen::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let Record { table, frames, messages } = &self.record;
        let last = frames.len() as u32 - 1;
        let frame = &frames[self.timeline.step(last) as usize];

        let mut bar = Bar::across(ui, true);
        if bar.back("Home") {
            commands.push(Command::Home);
        }
        bar.title(&table.name, true);
        self.timeline.stepper(&mut bar.middle, last, frame, |_| ());
        if let Some(right) = &mut bar.right {
            right.label(theme::caption(ui, "Exported game, offline"));
            saving::menu(right, table, frame, commands, |_, _| ());
        }
        self.timeline.scrubber(ui, last, "To the end");

        let shown = Timeline::table_at(table, frame.step == last);
        let model = PlayModel { recent: frames, ..PlayModel::watching(&shown, frame) };
        let commands = self.play.show(ui, &model, &TABS, |ui, tab| {
            ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(ui, |ui| match tab {
                "Chat" if messages.is_empty() => drop(ui.label("Nothing was said to the table.")),
                "Chat" => {
                    transcript::show(ui, table, messages, None, frame.at, |_, _| (), |_, _| ())
                }
                _ => settings::list(ui, table),
            });
        });
        for command in commands {
            if let PlayCommand::ShowStep(step) = command {
                self.timeline.go(ui, step, last);
            }
        }
    }
}
