//! The play screen: the board, and the one sidebar beside it. It knows no network and no game.

pub mod export;

mod advice;
mod chart;
mod cursor;
mod desk;
mod ending;
mod entry;
mod map_area;
mod model;
mod notation;
mod orders;
mod pass;
mod playback;
mod powers;
mod prompts;
mod reading;
mod ready;
mod report;
mod rows;
mod sandbox;
mod sidebar;
mod suggested_orders;
mod suggestion;
mod tabs;
mod toolbar;
mod typed;
mod walk;

use brink_protocol::TableId;
use brink_protocol::codec::CodecError;
use egui::Ui;

use self::desk::{Desk, Tabs};
use self::map_area::MapArea;
pub use self::model::{PlayCommand, PlayModel, SideTab};
use self::pass::Wish;
pub(crate) use self::pass::shortcut;
use self::reading::Reading;
use self::sandbox::{Exit, Sandbox};
pub(crate) use self::suggestion::suggest;
use crate::games::{self, GamePanel};
use crate::theme;

/// Keep one for each open table: it remembers the camera, the tab and a half-given order.
#[derive(Default)]
pub struct PlayScreen {
    game: Option<OpenGame>,
    desk: Desk,
    map: MapArea,
    planning: Option<Planning>,
}

/// The sandbox, with a desk of its own so that the real one is found as it was left.
struct Planning {
    sandbox: Sandbox,
    game: OpenGame,
    desk: Desk,
}

struct OpenGame {
    table: TableId,
    panel: Box<dyn GamePanel>,
    reading: Reading,
}

/// Why a frame cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShowError {
    #[error("This version cannot show the game {0:?}. Update to play it.")]
    UnknownGame(String),
    #[error("This position cannot be read: {0}. An update may help.")]
    View(#[from] CodecError),
}

impl OpenGame {
    fn new(model: &PlayModel) -> Result<Self, ShowError> {
        let id = &model.table.game;
        let known = brink_rules::by_id(id).ok().zip(games::panel(id));
        let (rules, panel) = known.ok_or_else(|| ShowError::UnknownGame(id.clone()))?;
        Ok(Self { table: model.table.id, panel, reading: Reading::new(rules, model)? })
    }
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

    fn open(&mut self, model: &PlayModel) -> Result<OpenGame, ShowError> {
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
        model: &PlayModel,
        game: &mut OpenGame,
        tabs: &mut Tabs,
    ) -> Vec<PlayCommand> {
        let (commands, wish) = self.desk.show(ui, model, game, &mut self.map, None, tabs);
        if let Some(Wish::Plan) = wish {
            let now = game.reading.situation(model, theme::palette(ui));
            self.planning = Sandbox::open(&now, &*game.panel).and_then(|sandbox| {
                let game = OpenGame::new(&sandbox.model()).ok()?;
                Some(Planning { sandbox, game, desk: Desk::default() })
            });
        }
        commands
    }

    /// Shows the sandbox, if one is open. It closes when the game moves on, so that no turn passes
    /// unseen behind it.
    fn plan(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        real: &OpenGame,
        tabs: &mut Tabs,
    ) -> Option<Vec<PlayCommand>> {
        self.planning.take_if(|planning| planning.sandbox.step() != model.frame.step);
        let Planning { sandbox, game, desk } = self.planning.as_mut()?;
        let mut exit = sandbox.strip(ui, model.can_order());
        let sketch = sandbox.model();
        if game.reading.follow(&sketch).is_ok() {
            let (commands, wish) =
                desk.show(ui, &sketch, game, &mut self.map, Some(&sandbox.others), tabs);
            commands.into_iter().for_each(|command| sandbox.obey(command));
            match wish {
                Some(Wish::Command(seat, path)) => {
                    sandbox.command(seat);
                    desk.entry.handed = Some(path);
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
            self.desk.entry.adopt(&real.reading.situation(model, theme::palette(ui)), orders);
        }
        Some(self.desk.entry.take_commands().collect())
    }
}
