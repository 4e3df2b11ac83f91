//! The play screen: the board, and the one sidebar beside it. It knows no network and no game.

pub mod export;

mod ending;
mod entry;
mod map_area;
mod model;
mod notation;
mod orders;
mod pass;
mod powers;
mod prompts;
mod reading;
mod ready;
mod report;
mod rows;
mod sidebar;
mod tabs;
mod toolbar;
mod walk;

use brink_protocol::TableId;
use brink_protocol::codec::CodecError;
use egui::{CentralPanel, Frame, Key, Modifiers, Panel, Ui};

use self::entry::Entry;
use self::map_area::MapArea;
pub use self::model::{PlayCommand, PlayModel, SideTab};
use self::pass::Pass;
pub(crate) use self::pass::shortcut;
use self::reading::Reading;
use self::sidebar::Sidebar;
use crate::games::{self, Ask, GamePanel, Situation};
use crate::theme::{self, size};

/// Below this width the sidebar narrows.
const WIDE: f32 = 1240.0;

/// Keep one for each open table: it remembers the camera, the tab and a half-given order.
#[derive(Default)]
pub struct PlayScreen {
    game: Option<OpenGame>,
    entry: Entry,
    map: MapArea,
    sidebar: Sidebar,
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
                let commands = self.play(ui, model, &mut game, tabs, &mut show_tab);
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

    /// Brings a tab to the front.
    pub fn open_tab(&mut self, name: &'static str) {
        self.sidebar.tab = Some(name);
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
        tabs: &[SideTab],
        show_tab: &mut dyn FnMut(&mut Ui, &'static str),
    ) -> Vec<PlayCommand> {
        let Self { entry, map, sidebar, .. } = self;
        let (panel, reading, palette) = (&mut *game.panel, &game.reading, theme::palette(ui));
        let now = reading.situation(model, palette);
        entry.follow(&now, panel.live());
        sidebar.report.follow(model);
        sidebar.highlighted = map.highlighted();
        let path = entry.path.clone();
        let now = &Situation { path: &path, hovered: map.hovered, ..now };

        let scene = panel.scene(now);
        let sealed = scene.as_ref().filter(|_| !panel.live());
        let orderable = sealed.map(|scene| reading.orderable(scene)).unwrap_or_default();
        let waiting = &orderable - &sealed.map(|scene| reading.ordered(scene)).unwrap_or_default();
        let waiting = panel.unordered(now).map_or(waiting, |units| units.into_keys().collect());
        let mut pass = Pass {
            now,
            reading,
            panel,
            entry,
            scene,
            orderable,
            waiting,
            action_is_low: false,
            corner_is_busy: false,
            asks: vec![],
        };
        let mut commands = Vec::new();

        let width = if ui.available_width() < WIDE { size::NARROW_SIDEBAR } else { size::SIDEBAR };
        let side = Panel::right("sidebar").exact_size(width).resizable(false);
        side.frame(theme::panel(ui).inner_margin(0)).show(ui, |ui| {
            sidebar.show(ui, &mut pass, tabs, show_tab);
        });
        CentralPanel::default().frame(Frame::new().fill(palette.backdrop)).show(ui, |ui| {
            pass.panel.header(ui, now, &mut pass.asks);
            let inside = ui.available_rect_before_wrap().shrink(size::PAD);
            match pass.scene.take() {
                Some(scene) => map.show(ui, &mut pass, scene, &mut sidebar.report),
                None => pass.panel.board(ui, now, &mut pass.asks),
            }
            prompts::foot(ui, inside, &mut pass);
            commands.extend(sidebar.end_screen.show(ui, inside, &pass));
        });

        let Pass { asks, entry, .. } = pass;
        let undo = |input: &mut egui::InputState| input.consume_key(Modifiers::COMMAND, Key::Z);
        if !ui.text_edit_focused() && ui.input_mut(undo) {
            entry.undo();
        }
        let changed = !asks.is_empty();
        commands.extend(asks.into_iter().filter_map(|ask| answer(ask, now, entry, map)));
        let commands: Vec<_> = entry.take_commands().chain(commands).collect();
        if changed || entry.path != path || !commands.is_empty() {
            ui.request_repaint();
        }
        commands
    }
}

fn answer(ask: Ask, now: &Situation, entry: &mut Entry, map: &mut MapArea) -> Option<PlayCommand> {
    match ask {
        Ask::Order(order) => entry.give(now, &order),
        Ask::Withdraw(order) => entry.withdraw(now, &order),
        Ask::Walk(path) => {
            walk::provinces(&path).take(1).for_each(|unit| map.bring_into_view(unit));
            entry.walk(now, path);
        }
        Ask::SetReady(ready) => {
            entry.cancel();
            return now.model.can_order().then_some(PlayCommand::SetReady(ready));
        }
        Ask::Show(province) => map.reveal(province),
        Ask::Highlight(power) => map.highlight(power),
    }
    None
}
