//! The play screen: the board, and the one sidebar beside it. It knows no network and no game.

mod model;

use egui::Ui;

pub use model::{PlayCommand, PlayModel, SideTab};

use crate::theme;

/// Keep one for each open table: it remembers the camera, the tab and a half-given order.
#[derive(Default)]
pub struct PlayScreen {
    tab: Option<&'static str>,
}

impl PlayScreen {
    /// Fills `ui`. `show_tab` draws the body of whichever of `tabs` is open, in the space left
    /// for it, and does its own scrolling.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        tabs: &[SideTab],
        mut show_tab: impl FnMut(&mut Ui, &'static str),
    ) -> Vec<PlayCommand> {
        let mut commands = Vec::new();
        egui::Panel::right("sidebar").exact_size(theme::size::SIDEBAR).show(ui, |ui| {
            if model.awaited() && ui.add(theme::primary_button(ui, "Ready")).clicked() {
                commands.push(PlayCommand::SetReady(!model.ready));
            }
            ui.horizontal(|ui| {
                for tab in tabs {
                    ui.selectable_value(&mut self.tab, Some(tab.name), tab.name);
                }
            });
            if let Some(tab) = self.tab {
                show_tab(ui, tab);
            }
        });
        ui.label(theme::title(ui, &model.frame.title));
        commands
    }

    /// Brings a tab to the front.
    pub fn open_tab(&mut self, name: &'static str) {
        self.tab = Some(name);
    }
}
