//! An exported game, with no server.

use brink_protocol::Record;
use egui::{ScrollArea, Ui};

use super::studio::Cast;
use super::table::saving::{self, Wanted};
use super::table::{Timeline, settings, transcript};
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
    cast: Option<Cast>,
}

impl Replay {
    /// The record's frames are its steps from 0, with none missing.
    pub fn new(record: Record) -> Self {
        Self {
            record,
            timeline: Timeline::from_the_start(),
            play: PlayScreen::default(),
            cast: None,
        }
    }

    pub fn is_on_air(&self) -> bool {
        self.cast.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let Record { table, frames, messages } = &self.record;
        let last = frames.len() as u32 - 1;
        let frame = &frames[self.timeline.step(last) as usize];

        if let Some(cast) = &mut self.cast {
            if cast.show(ui, table, frames, "Replay") {
                self.cast = None;
            }
            return;
        }
        let whole = PlayModel { recent: frames, ..PlayModel::watching(table, frame) };
        let mut bar = Bar::across(ui, true);
        if bar.back("Home") {
            commands.push(Command::Home);
        }
        bar.title(&table.name, true);
        self.timeline.stepper(&mut bar.middle, last, frame, |_| ());
        if let Some(right) = &mut bar.right {
            right.label(theme::caption(ui, "Exported game, offline"));
            match saving::menu(right, &whole, commands, |_, _| ()) {
                Some(Wanted::Film) => {
                    commands.push(Command::Film(Box::new(table.clone()), frames.clone()))
                }
                Some(Wanted::Broadcast) => self.cast = Some(Cast::from(frame.step)),
                None => {}
            }
        }
        self.timeline.scrubber(ui, &whole, last, "To the end");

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
