//! One pass over the board and the sidebar, for the real game or for the sandbox.

use brink_protocol::{DealStanding, Pact};
use egui::{CentralPanel, Frame, Key, Modifiers, Panel, Ui};

use super::history::bulletin::Bulletin;
use super::map::MapArea;
use super::orders::prompts;
use super::pass::{Entry, OpenGame, Others, Pass, Wish, promises, walk};
use super::sidebar::Sidebar;
use crate::model::{Ask, Company, PlayCommand, PlayModel, SideTab, Situation, Word};
use crate::ui::theme::{self, size};
use crate::ui::window;

/// Below this width the sidebar narrows.
const WIDE: f32 = 1240.0;

#[derive(Default)]
pub(super) struct PlayArea {
    pub entry: Entry,
    pub sidebar: Sidebar,
    bulletin: Bulletin,
}

/// What the screen's owner adds: its tabs, how to draw one, and its talk and deals.
pub(super) struct Surroundings<'a> {
    pub company: Company<'a>,
    pub tabs: &'a [SideTab],
    pub show_tab: &'a mut dyn FnMut(&mut Ui, &'static str),
    /// What is said back to it.
    pub words: Vec<Word>,
}

impl PlayArea {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        game: &mut OpenGame,
        map: &mut MapArea,
        sandbox: Option<&Others>,
        round: &mut Surroundings,
    ) -> (Vec<PlayCommand>, Option<Wish>) {
        let Self { entry, sidebar, bulletin } = self;
        let (panel, reading, palette) = (&mut *game.panel, &game.reading, theme::palette(ui));
        let now = reading.situation(model, palette);
        entry.follow(&now, panel.live(), &reading.pacts);
        round.words.extend(entry.is_aiming().then_some(Word::Aiming));
        sidebar.report.follow(model);
        sidebar.highlighted = map.highlighted();
        let (path, unconfirmed) = (entry.path.clone(), entry.unconfirmed.len());
        let now = &Situation { path: &path, hovered: map.hovered, ..now };

        let company = round.company;
        let mut scene = panel.scene(now).map(|scene| Others::shade(sandbox, scene));
        let agreed = reading.pacts.iter().filter(|pact| pact.standing == DealStanding::Agreed);
        let deals: Vec<&Pact> = agreed.chain(company.sketch).collect();
        match scene.as_mut().zip(reading.board.as_ref()) {
            Some((scene, board)) => promises::draw(scene, now, board, &deals),
            None => {
                let orders: Vec<&str> = company.pointed.iter().map(|it| &*it.order).collect();
                panel.point_out(now, &orders, &deals);
            }
        }
        let sealed = scene.as_ref().filter(|_| !panel.live());
        let orderable = sealed.map(|scene| reading.orderable(scene)).unwrap_or_default();
        let waiting = &orderable - &sealed.map(|scene| reading.ordered(scene)).unwrap_or_default();
        let waiting = panel.unordered(now).map_or(waiting, |units| units.into_keys().collect());
        let mut pass = Pass {
            now,
            company,
            reading,
            panel,
            entry,
            scene,
            orderable,
            waiting,
            action_is_low: false,
            action_is_right: false,
            sheet_is_open: false,
            corner_is_busy: false,
            sandbox,
            wish: None,
            asks: vec![],
            commands: vec![],
            words: vec![],
        };

        if window::compact(ui) {
            sidebar.show_as_sheet(ui, &mut pass, round.tabs, round.show_tab);
        } else {
            let width =
                if ui.available_width() < WIDE { size::NARROW_SIDEBAR } else { size::SIDEBAR };
            let side = Panel::right("sidebar").exact_size(width).resizable(false);
            side.frame(theme::panel(ui).inner_margin(0)).show(ui, |ui| {
                sidebar.show(ui, &mut pass, round.tabs, round.show_tab);
            });
        }
        CentralPanel::default().frame(Frame::new().fill(palette.backdrop)).show(ui, |ui| {
            if ui.available_height() < 1.0 {
                return;
            }
            pass.panel.header(ui, now, &mut pass.asks);
            let inside = prompts::inside(ui);
            match pass.scene.take() {
                Some(scene) => map.show(ui, &mut pass, scene, &mut sidebar.report),
                None => pass.panel.board(ui, now, &mut pass.asks),
            }
            prompts::foot(ui, inside, &mut pass);
            let playing = map.is_playing() || pass.panel.is_playing();
            bulletin.show(ui, inside, &mut pass, playing);
            if !pass.sheet_is_open {
                sidebar.end_screen.show(ui, inside, &mut pass);
            }
        });

        let Pass { asks, entry, mut commands, wish, words, .. } = pass;
        if !words.is_empty() {
            round.words.extend(words);
            ui.request_repaint();
        }
        let undo = |input: &mut egui::InputState| input.consume_key(Modifiers::COMMAND, Key::Z);
        if !ui.text_edit_focused() && ui.input_mut(undo) {
            entry.undo();
        }
        let changed = !asks.is_empty() || wish.is_some() || entry.unconfirmed.len() != unconfirmed;
        commands.extend(asks.into_iter().filter_map(|ask| answer(ask, now, entry, map)));
        let commands: Vec<_> = entry.take_commands().chain(commands).collect();
        if changed
            || entry.path != path
            || commands.iter().any(|it| *it != PlayCommand::FetchHistory)
        {
            ui.request_repaint();
        }
        (commands, wish)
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
