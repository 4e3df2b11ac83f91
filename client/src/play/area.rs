//! One pass over the board and the sidebar, for the real game or for the sandbox.

use egui::{CentralPanel, Frame, Key, Modifiers, Panel, Ui};

use super::map::MapArea;
use super::orders::prompts;
use super::pass::{Entry, OpenGame, Others, Pass, Wish, walk};
use super::sidebar::Sidebar;
use crate::model::{Ask, PlayCommand, PlayModel, SideTab, Situation};
use crate::ui::theme::{self, size};
use crate::ui::window;

/// Below this width the sidebar narrows.
const WIDE: f32 = 1240.0;

#[derive(Default)]
pub(super) struct PlayArea {
    pub entry: Entry,
    pub sidebar: Sidebar,
}

/// The tabs that the screen's owner adds, and how to draw one.
pub(super) struct Tabs<'a> {
    pub guests: &'a [SideTab],
    pub show: &'a mut dyn FnMut(&mut Ui, &'static str),
}

impl PlayArea {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        model: &PlayModel,
        game: &mut OpenGame,
        map: &mut MapArea,
        sandbox: Option<&Others>,
        tabs: &mut Tabs,
    ) -> (Vec<PlayCommand>, Option<Wish>) {
        let Self { entry, sidebar } = self;
        let (panel, reading, palette) = (&mut *game.panel, &game.reading, theme::palette(ui));
        let now = reading.situation(model, palette);
        entry.follow(&now, panel.live());
        sidebar.report.follow(model);
        sidebar.highlighted = map.highlighted();
        let (path, unconfirmed) = (entry.path.clone(), entry.unconfirmed.len());
        let now = &Situation { path: &path, hovered: map.hovered, ..now };

        let scene = panel.scene(now).map(|scene| Others::shade(sandbox, scene));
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
            action_is_right: false,
            sheet_is_open: false,
            corner_is_busy: false,
            sandbox,
            wish: None,
            asks: vec![],
            commands: vec![],
        };

        if window::compact(ui) {
            sidebar.show_as_sheet(ui, &mut pass, tabs.guests, tabs.show);
        } else {
            let width =
                if ui.available_width() < WIDE { size::NARROW_SIDEBAR } else { size::SIDEBAR };
            let side = Panel::right("sidebar").exact_size(width).resizable(false);
            side.frame(theme::panel(ui).inner_margin(0)).show(ui, |ui| {
                sidebar.show(ui, &mut pass, tabs.guests, tabs.show);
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
            if !pass.sheet_is_open {
                let pressed = sidebar.end_screen.show(ui, inside, &pass);
                pass.commands.extend(pressed);
            }
        });

        let Pass { asks, entry, mut commands, wish, .. } = pass;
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
