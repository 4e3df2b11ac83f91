//! The play screen: the board, and the one sidebar beside it. It knows no network and no game.
//!
//! Each part uses only those after it: `area`, `broadcast`, `export`, `sidebar`, `map`, `sandbox`, `history`,
//! `orders`, `quotes`, `pass`.

pub mod export;

mod area;
mod broadcast;
mod history;
mod map;
mod orders;
mod pass;
mod quotes;
mod sandbox;
mod sidebar;

use brink_protocol::{DecisionId, Frame};
use egui::Ui;

use self::area::{PlayArea, Surroundings};
pub(crate) use self::broadcast::Broadcast;
use self::map::MapArea;
#[allow(unused_imports, reason = "a browser has no command line")]
pub(crate) use self::orders::spelling::suggest;
pub use self::pass::ShowError;
use self::pass::{OpenGame, Wish};
pub(crate) use self::quotes::Reader;
use self::sandbox::{Exit, Sandbox};
use crate::model::{self, Company, Quote, Word};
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
    /// Orders from a message, for the next pass to add to the draft.
    taken: Vec<String>,
}

/// The sandbox, with an area of its own so that the real one is found as it was left.
struct Planning {
    sandbox: Sandbox,
    game: OpenGame,
    area: PlayArea,
    /// While it is on show: the real game's phase, and the decision that waited for the player.
    over: Option<(String, Option<DecisionId>)>,
}

impl Planning {
    fn new(sandbox: Sandbox) -> Option<Self> {
        let game = OpenGame::new(&sandbox.model()).ok()?;
        Some(Self { sandbox, game, area: PlayArea::default(), over: None })
    }
}

fn moment(model: &model::PlayModel) -> (String, Option<DecisionId>) {
    let decision = model.turn.filter(|_| model.awaited()).map(|turn| turn.decision);
    (model.frame.phase.clone(), decision)
}

impl PlayScreen {
    /// Fills `ui`. `show_tab` draws the body of whichever of `tabs` is open, in the space left
    /// for it, and does its own scrolling.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        tabs: &[model::SideTab],
        show_tab: impl FnMut(&mut Ui, &'static str),
    ) -> Vec<model::PlayCommand> {
        self.show_in(Company::default(), ui, model, tabs, show_tab).0
    }

    /// As [`Self::show`], at a table with talk and deals.
    pub(crate) fn show_in(
        &mut self,
        company: Company,
        ui: &mut Ui,
        model: &model::PlayModel,
        tabs: &[model::SideTab],
        mut show_tab: impl FnMut(&mut Ui, &'static str),
    ) -> (Vec<model::PlayCommand>, Vec<Word>) {
        let model = &model.in_step();
        match self.open(model, company) {
            Ok(mut game) => {
                let mut round =
                    Surroundings { company, tabs, show_tab: &mut show_tab, words: Vec::new() };
                let commands = self.plan(ui, model, &game, &mut round);
                let commands =
                    commands.unwrap_or_else(|| self.play(ui, model, &mut game, &mut round));
                self.game = Some(game);
                (commands, round.words)
            }
            Err(error) => {
                let frame = theme::panel(ui);
                frame
                    .show(ui, |ui| theme::notice(ui, error.to_string(), theme::palette(ui).danger));
                Default::default()
            }
        }
    }

    /// Brings up one of the owner's tabs.
    pub(crate) fn open_tab(&mut self, name: &'static str) {
        let planning = self.planning.as_mut().filter(|it| it.over.is_some());
        planning.map_or(&mut self.area, |it| &mut it.area).sidebar.open(name);
    }

    /// Back to the orders and, on a phone, to the whole map.
    pub(crate) fn put_tabs_away(&mut self) {
        self.area.sidebar.put_away();
    }

    /// Adds orders to the real draft.
    pub(crate) fn take_orders(&mut self, orders: Vec<String>) {
        self.planning.iter_mut().for_each(|planning| planning.over = None);
        self.taken = orders;
        self.put_tabs_away();
    }

    /// Opens the sandbox on a frame, with these orders.
    pub(crate) fn show_plan(&mut self, real: &model::PlayModel, frame: &Frame, plan: &[Quote]) {
        let orders = plan.iter().map(|quote| (quote.seat, quote.order.clone()));
        let planning = Sandbox::open(real.table, frame, real.seat, orders).and_then(Planning::new);
        self.planning = planning.map(|it| Planning { over: Some(moment(real)), ..it });
    }

    /// Plays the sandbox's orders out, and turns to their report.
    pub(crate) fn resolve_plan(&mut self) {
        if let Some(planning) = &mut self.planning {
            planning.sandbox.obey(model::PlayCommand::SetReady(true));
            planning.area.sidebar.open(sidebar::REPORT);
        }
    }

    pub(crate) fn is_planning(&self) -> bool {
        self.planning.as_ref().is_some_and(|it| it.over.is_some())
    }

    fn open(&mut self, model: &model::PlayModel, company: Company) -> Result<OpenGame, ShowError> {
        let mut game = match self.game.take() {
            Some(game) if game.table == model.table.id => game,
            Some(_) => {
                *self = Self::default();
                OpenGame::new(model)?
            }
            None => OpenGame::new(model)?,
        };
        game.reading.follow(model, company.pacts)?;
        Ok(game)
    }

    fn play(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        game: &mut OpenGame,
        round: &mut Surroundings,
    ) -> Vec<model::PlayCommand> {
        if !self.taken.is_empty() {
            let now = game.reading.situation(model, theme::palette(ui));
            self.area.entry.give_all(&now, &std::mem::take(&mut self.taken));
        }
        let (commands, wish) = self.area.show(ui, model, game, &mut self.map, None, round);
        if let Some(Wish::Plan) = wish {
            let kept = self.planning.take().filter(|it| it.sandbox.root.phase == model.frame.phase);
            let stored = || Sandbox::restore(model, round.company.kept).or_else(|| fresh(model));
            let planning = kept.or_else(|| Planning::new(stored()?));
            self.planning = planning.map(|it| Planning { over: Some(moment(model)), ..it });
        }
        commands
    }

    /// Shows the sandbox, if it is up. It makes way when the game moves on or asks something new, so
    /// that no turn passes unseen behind it.
    fn plan(
        &mut self,
        ui: &mut Ui,
        model: &model::PlayModel,
        real: &OpenGame,
        round: &mut Surroundings,
    ) -> Option<Vec<model::PlayCommand>> {
        let Planning { sandbox, game, area, over } = self.planning.as_mut()?;
        let (phase, decision) = moment(model);
        over.take_if(|was| was.0 != phase || (decision.is_some() && was.1 != decision));
        over.as_ref()?;
        let mut exit = sandbox.strip(ui, model, round.company.listening);
        let sketch = sandbox.model();
        if game.reading.follow(&sketch, &[]).is_ok() {
            let (commands, wish) =
                area.show(ui, &sketch, game, &mut self.map, Some(&sandbox.others), round);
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
        round.words.extend(sandbox.take_script().map(Word::Keep));
        if exit.is_some() {
            ui.request_repaint();
        }
        match exit {
            Some(Exit::Close) => *over = None,
            Some(Exit::Keep(orders)) => {
                *over = None;
                self.area.entry.adopt(&real.reading.situation(model, theme::palette(ui)), orders);
            }
            Some(Exit::Afresh) => {
                let (over, planning) = (over.take(), fresh(model).and_then(Planning::new));
                self.planning = planning.map(|it| Planning { over, ..it });
                round.words.push(Word::Keep(String::new()));
            }
            Some(Exit::Share(plan)) => round.words.push(Word::Share(plan)),
            None => {}
        }
        Some(self.area.entry.take_commands().collect())
    }
}

/// A sandbox of the frame on show, with the real draft.
fn fresh(model: &model::PlayModel) -> Option<Sandbox> {
    let draft = model.draft.iter().filter_map(|line| Some((model.seat?, line.clone())));
    Sandbox::open(model.table, model.frame, model.seat, draft)
}
