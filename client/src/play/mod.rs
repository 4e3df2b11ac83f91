//! The play screen: the board, and the one sidebar beside it. It knows no network and no game.
//!
//! Each part uses only those after it: `area`, `export`, `sidebar`, `map`, `sandbox`, `history`,
//! `orders`, `pass`.

pub mod export;

mod area;
mod history;
mod map;
mod orders;
mod pass;
mod sandbox;
mod sidebar;

use egui::Ui;

use self::area::{PlayArea, Tabs};
use self::map::MapArea;
#[allow(unused_imports, reason = "a browser has no command line")]
pub(crate) use self::orders::spelling::suggest;
pub use self::pass::ShowError;
use self::pass::{OpenGame, Wish};
use self::sandbox::{Exit, Sandbox};
use crate::model;
#[cfg(not(test))]
pub use crate::released::play::*;
use crate::ui::theme;

/// Keep one for each open table: it remembers the camera, the tab and a half-given order.
#[derive(Default)]
pub struct PlayScreen {
    game: Option<OpenGame>,
    area: PlayArea,
    map: MapArea,
    planning: Option<Planning>,
}

/// The sandbox, with an area of its own so that the real one is found as it was left.
struct Planning {
    sandbox: Sandbox,
    game: OpenGame,
    area: PlayArea,
}

impl PlayScreen {
    /// Fills `ui`. `show_tab` draws the body of whichever of `tabs` is open, in the space left
    /// for it, and does its own scrolling.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        tabs: &[model::SideTab],
        mut show_tab: impl FnMut(&mut Ui, &'static str),
    ) -> Vec<model::PlayCommand> {
        let model = &model.in_step();
        match self.open(model) {
            Ok(mut game) => {
                let mut tabs = Tabs { guests: tabs, show: &mut show_tab };
                let commands = self.plan(ui, model, &game, &mut tabs);
                let commands =
                    commands.unwrap_or_else(|| self.play(ui, model, &mut game, &mut tabs));
                self.game = Some(game);
                commands
            }
            Err(error) => {
                let frame = theme::panel(ui);
                frame
                    .show(ui, |ui| theme::notice(ui, error.to_string(), theme::palette(ui).danger));
                Vec::new()
            }
        }
    }

    fn open(&mut self, model: &model::PlayModel) -> Result<OpenGame, ShowError> {
        match self.game.take() {
            Some(mut game) if game.table == model.table.id => {
                game.reading.follow(model)?;
                Ok(game)
            }
            Some(_) => {
                *self = Self::default();
                OpenGame::new(model)
            }
            None => OpenGame::new(model),
        }
    }

    fn play(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        game: &mut OpenGame,
        tabs: &mut Tabs,
    ) -> Vec<model::PlayCommand> {
        let (commands, wish) = self.area.show(ui, model, game, &mut self.map, None, tabs);
        if let Some(Wish::Plan) = wish {
            let now = game.reading.situation(model, theme::palette(ui));
            self.planning = Sandbox::open(&now, &*game.panel).and_then(|sandbox| {
                let game = OpenGame::new(&sandbox.model()).ok()?;
                Some(Planning { sandbox, game, area: PlayArea::default() })
            });
        }
        commands
    }

    /// Shows the sandbox, if one is open. It closes when the game moves on, so that no turn passes
    /// unseen behind it.
    fn plan(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        real: &OpenGame,
        tabs: &mut Tabs,
    ) -> Option<Vec<model::PlayCommand>> {
        self.planning.take_if(|planning| planning.sandbox.step() != model.frame.step);
        let Planning { sandbox, game, area } = self.planning.as_mut()?;
        let mut exit = sandbox.strip(ui, model.can_order());
        let sketch = sandbox.model();
        if game.reading.follow(&sketch).is_ok() {
            let (commands, wish) =
                area.show(ui, &sketch, game, &mut self.map, Some(&sandbox.others), tabs);
            commands.into_iter().for_each(|command| sandbox.obey(command));
            match wish {
                Some(Wish::Command(seat, path)) => {
                    sandbox.command(seat);
                    area.entry.handed = Some(path);
                }
                Some(Wish::Plan) => exit = Some(Exit::Close),
                None => {}
            }
        }
        if exit.is_some() {
            self.planning = None;
            ui.request_repaint();
        }
        if let Some(Exit::Keep(orders)) = exit {
            self.area.entry.adopt(&real.reading.situation(model, theme::palette(ui)), orders);
        }
        Some(self.area.entry.take_commands().collect())
    }
}
