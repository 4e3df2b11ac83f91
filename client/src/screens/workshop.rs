//! A sandbox that needs no table: set out a position or paste a turn, and play it out.

use brink_maps::{Phase, PowerId, ProvinceId, Unit, UnitKind, europe};
use brink_protocol::{Frame, TableInfo};
use brink_rules::foreign::{self, Layout, PastedTurn};
use egui::{CentralPanel, DragValue, Panel, ScrollArea, TextEdit, Ui};

use crate::board::{Focus, MapView};
use crate::model::{Command, PlayModel, Quote, Scene};
use crate::play::PlayScreen;
use crate::ui::bar::Bar;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

/// What a click on the map does.
#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Unit(UnitKind),
    Centre,
    Remove,
}

const TOOLS: [(Tool, &str); 4] = [
    (Tool::Unit(UnitKind::Army), "Army"),
    (Tool::Unit(UnitKind::Fleet), "Fleet"),
    (Tool::Centre, "Centre"),
    (Tool::Remove, "Remove"),
];

pub(crate) struct Workshop {
    table: TableInfo,
    layout: Layout,
    /// The last layout that was shown, as a frame.
    shown: Option<(Layout, Frame)>,
    orders: Vec<Quote>,
    pasted: String,
    faults: Vec<String>,
    power: PowerId,
    tool: Tool,
    view: Option<MapView>,
    play: PlayScreen,
}

impl Workshop {
    pub fn new() -> Self {
        Self {
            table: foreign::table("Sandbox"),
            layout: Layout::default(),
            shown: None,
            orders: Vec::new(),
            pasted: String::new(),
            faults: Vec::new(),
            power: europe().powers()[0].id,
            tool: TOOLS[0].0,
            view: None,
            play: PlayScreen::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let mut bar = Bar::across(ui, false);
        if bar.back("Home") {
            commands.push(Command::Home);
        }
        bar.title("Sandbox", false);
        let kept = self.shown.take().filter(|(layout, _)| *layout == self.layout);
        match kept.map_or_else(|| self.layout.frame().map(|it| (self.layout.clone(), it)), Ok) {
            Ok(shown) => {
                self.position(ui, &shown.1, commands);
                self.shown = Some(shown);
            }
            Err(fault) => (self.layout, self.faults) = (Layout::default(), vec![fault]),
        }
    }

    fn position(&mut self, ui: &mut Ui, frame: &Frame, commands: &mut Vec<Command>) {
        if self.play.is_planning() {
            return drop(self.play.show(
                ui,
                &PlayModel::watching(&self.table, frame),
                &[],
                |_, _| (),
            ));
        }
        let side = match window::upright(ui) {
            true => Panel::bottom("editor below").exact_size(ui.available_height() / 2.0),
            false => Panel::right("editor").exact_size(size::SIDEBAR),
        };
        side.resizable(false).frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| self.uses(ui, frame, commands));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.paste_box(ui);
                self.editor(ui);
                ui.label(theme::caption(ui, match self.layout.check_as_a_start() {
                    Ok(()) => "To start a table from here, copy the position and paste it under Game options.".to_owned(),
                    Err(fault) => format!("No table could start from here: {fault}."),
                }));
            })
        });
        let backdrop = egui::Frame::new().fill(theme::palette(ui).backdrop);
        CentralPanel::default().frame(backdrop).show(ui, |ui| self.map(ui, frame));
    }

    fn paste_box(&mut self, ui: &mut Ui) {
        theme::section(ui, "Paste a turn");
        let hint = "All the orders from Backstabbr, webDiplomacy or a judge, or a position";
        let field = TextEdit::multiline(&mut self.pasted)
            .hint_text(hint)
            .desired_width(f32::INFINITY)
            .desired_rows(3);
        let area = ScrollArea::vertical().id_salt("paste").max_height(110.0);
        area.show(ui, |ui| ui.add(field).accessible_name("Turn to read"));
        if ui.add_enabled(!self.pasted.trim().is_empty(), egui::Button::new("Read it")).clicked() {
            self.faults = self.read().unwrap_or_else(|fault| vec![wording::sentence(&fault)]);
        }
        if !self.orders.is_empty() {
            ui.label(format!("{} read.", wording::count(self.orders.len() as u64, "order")));
        }
        for fault in self.faults.iter().take(20) {
            theme::notice(ui, fault, theme::palette(ui).danger);
        }
    }

    fn read(&mut self) -> Result<Vec<String>, String> {
        let first = self.pasted.trim().split_once(';').map(|(first, _)| first.to_uppercase());
        if first.is_some_and(|first| first.parse::<Phase>().is_ok()) {
            (self.layout, self.orders) = (self.pasted.parse()?, Vec::new());
            return Ok(Vec::new());
        }
        let PastedTurn { layout, orders, faults, .. } =
            PastedTurn::read(&self.pasted, &self.layout)?;
        let quote = |(seat, order)| Quote { seat, order, words: String::new(), marks: Vec::new() };
        (self.layout, self.orders) = (layout, orders.into_iter().map(quote).collect());
        Ok(faults)
    }

    fn editor(&mut self, ui: &mut Ui) {
        theme::section(ui, "Or click on the map");
        let powers = europe().powers().iter().map(|it| (it.id, it.name.clone()));
        ui.horizontal(|ui| {
            layout::pick_wide(ui, "Power", 100.0, &mut self.power, powers);
            let phase = &mut self.layout.phase;
            let mut year = phase.year();
            let seasons = |year| [Phase::spring(year), Phase::fall(year), Phase::winter(year)];
            layout::pick_wide(
                ui,
                "Season",
                80.0,
                phase,
                seasons(year).map(|it| (it, format!("{:?}", it.season()))),
            );
            if ui
                .add(DragValue::new(&mut year).range(1901..=2999).speed(0.1))
                .accessible_name("Year")
                .changed()
            {
                *phase = seasons(year)[phase.season() as usize];
            }
        });
        ui.horizontal(|ui| layout::segments(ui, &mut self.tool, TOOLS));
        ui.label(theme::caption(
            ui,
            "Click a fleet again to change its coast, and a centre again to make it neutral.",
        ));
        ui.horizontal(|ui| {
            if ui.button("Clear the units").clicked() {
                (self.layout.units, self.orders) = Default::default();
            }
            if ui.button("The usual start").clicked() {
                (self.layout, self.orders, self.faults) = Default::default();
            }
        });
    }

    fn uses(&mut self, ui: &mut Ui, frame: &Frame, commands: &mut Vec<Command>) {
        let words = if self.orders.is_empty() { "Give orders" } else { "Show the result" };
        if ui.add(theme::primary_button(ui, words)).clicked() {
            self.play = PlayScreen::default();
            self.play.show_plan(&PlayModel::watching(&self.table, frame), frame, &self.orders);
            if !self.orders.is_empty() {
                self.play.resolve_plan();
            }
        }
        if ui.button("Copy the position").clicked() {
            ui.copy_text(self.layout.to_string());
            commands.push(Command::Say("Position copied".to_owned()));
        }
    }

    fn map(&mut self, ui: &mut Ui, frame: &Frame) {
        let room = ui.available_rect_before_wrap();
        let Some(scene) = frame.view.open().ok().and_then(|board| Scene::of(&board)) else {
            return;
        };
        self.view = self.view.take().or_else(|| MapView::new(&scene, room));
        let pointing =
            self.view.as_mut().map(|view| view.show(ui, room, &scene, &Focus::default()));
        if let Some(province) = pointing.and_then(|it| it.clicked) {
            self.faults = self.click(province).err().into_iter().collect();
            ui.request_repaint();
        }
    }

    fn click(&mut self, at: ProvinceId) -> Result<(), String> {
        let (Layout { units, owners, .. }, province) = (&mut self.layout, &europe()[at]);
        let old = units.iter().position(|it| it.1.province() == at);
        match self.tool {
            Tool::Unit(kind) => {
                let places: Vec<_> = province.places(kind).collect();
                let same = old.and_then(|old| {
                    places.iter().position(|&it| units[old] == (self.power, Unit::new(kind, it)))
                });
                let place = places.iter().cycle().nth(same.map_or(0, |it| it + 1));
                let place = place
                    .ok_or_else(|| format!("No {} can stand in {}.", kind.name(), province.name))?;
                old.map(|old| units.remove(old));
                units.push((self.power, Unit::new(kind, *place)));
            }
            Tool::Centre if !province.centre => {
                return Err(format!("{} is not a supply centre.", province.name));
            }
            Tool::Centre if owners.get(&at) == Some(&self.power) => drop(owners.remove(&at)),
            Tool::Centre => drop(owners.insert(at, self.power)),
            Tool::Remove => drop(old.map(|old| units.remove(old))),
        }
        Ok(())
    }
}
