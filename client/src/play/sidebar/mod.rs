//! The one sidebar: tabs above, and the Ready button always in sight below. A phone has the same
//! tabs in a sheet.

mod chronicle;
mod ending;
mod powers;
mod sheet;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui, vec2};

use self::ending::EndScreen;
use self::powers::PowersTable;
use self::sheet::Sheet;
use super::history::chart::Chart;
use super::history::report::ReportView;
use super::orders::suggested::Suggestion;
use super::orders::typed::TypedOrders;
use super::orders::{list, ready};
use super::pass::Pass;
use crate::model::{Ask, PlayModel, SideTab, Word};
use crate::ui::{layout, tabs, theme, window};

const ORDERS: &str = "Orders";
pub(super) const REPORT: &str = "Report";
const POWERS: &str = "Powers";

#[derive(Default)]
pub(in crate::play) struct Sidebar {
    pub tab: Option<&'static str>,
    pub report: ReportView,
    pub end_screen: EndScreen,
    pub highlighted: Option<brink_maps::PowerId>,
    typed: TypedOrders,
    powers: PowersTable,
    chart: Chart,
    foot_height: f32,
    sheet: Sheet,
    suggestion: Suggestion,
}

fn playing(model: &PlayModel) -> bool {
    model.seat.is_some() && !model.read_only && model.table.ending.is_none()
}

fn tabs_of(pass: &Pass, guests: &[SideTab]) -> Vec<SideTab> {
    let playing = playing(pass.now.model);
    let own = [(ORDERS, playing), (REPORT, true), (POWERS, true)];
    let own = own.into_iter().filter(|(_, wanted)| *wanted).map(|(name, _)| name);
    let names = own.chain(pass.panel.tabs().iter().copied());

    names.map(|name| SideTab { name, badge: 0 }).chain(guests.iter().copied()).collect()
}

/// Whether there are warnings about the draft to show.
fn has_advice(pass: &Pass) -> bool {
    !pass.reading.advice.is_empty() && !pass.panel.live() && pass.now.model.awaited()
}

fn takes_typing(pass: &Pass) -> bool {
    pass.now.model.awaited() || !pass.now.choices.is_empty()
}

impl Sidebar {
    pub fn open(&mut self, tab: &'static str) {
        self.tab = Some(tab);
        self.sheet.open = Some(tab);
    }

    pub fn put_away(&mut self) {
        (self.tab, self.sheet.open) = (None, None);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        guests: &[SideTab],
        show_guest: &mut dyn FnMut(&mut Ui, &'static str),
    ) {
        let model = pass.now.model;
        let (playing, all) = (playing(model), tabs_of(pass, guests));
        let wants_to_type = !ui.text_edit_focused()
            && ui.input(|input| input.modifiers.is_none() && input.key_pressed(egui::Key::T));
        if wants_to_type && takes_typing(pass) && !pass.entry.busy() {
            self.tab = Some(ORDERS);
        }
        let open = self.tab.filter(|&name| all.iter().any(|tab| tab.name == name));
        let open = open.unwrap_or(all[0].name);
        match tabs::strip(ui, &all, open) {
            Some(tab) if pass.company.aside == Some(tab) => pass.words.push(Word::OpenTalk),
            clicked => self.tab = clicked.or(self.tab),
        }

        if playing || model.table.ending.is_some() {
            let frame = theme::panel(ui).inner_margin(Margin::symmetric(12, 10));
            let foot = Panel::bottom("foot").frame(frame).resizable(false);
            let height = foot.show(ui, |ui| self.foot(ui, pass, open)).response.rect.height();
            // A panel takes its place from the last pass's height.
            if std::mem::replace(&mut self.foot_height, height) != height {
                ui.request_repaint();
            }
        }
        self.open_tab(ui, pass, open, guests, show_guest);
    }

    fn open_tab(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        open: &'static str,
        guests: &[SideTab],
        show_guest: &mut dyn FnMut(&mut Ui, &'static str),
    ) {
        let guest = guests.iter().any(|tab| tab.name == open);
        let margin = Margin { left: 12, right: 12, top: 6, bottom: 8 };
        CentralPanel::no_frame().show(ui, |ui| {
            let padded = Frame::new().inner_margin(margin);
            if guest {
                padded.show(ui, |ui| show_guest(ui, open));
            } else {
                ScrollArea::vertical().id_salt(open).auto_shrink(false).show(ui, |ui| {
                    padded.show(ui, |ui| self.body(ui, pass, open));
                    window::keep_focus_in_view(ui);
                });
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, pass: &mut Pass, open: &str) {
        let now = pass.now;
        match open {
            ORDERS => {
                identity(ui, pass);
                list::guidance(ui, pass);
                if window::compact(ui) && has_advice(pass) {
                    list::advice(ui, pass);
                }
                pass.panel.controls(ui, now, &mut pass.asks);
                self.suggestion.show(ui, pass);
                list::sandbox_button(ui, pass);
                list::draft(ui, pass);
                if window::compact(ui) && takes_typing(pass) {
                    self.typed.show(ui, pass);
                }
                if pass.panel.live() {
                    self.report.log(ui, pass);
                } else {
                    self.report.digest(ui, pass);
                }
            }
            REPORT => self.report.tab(ui, pass),
            POWERS => {
                let standings = pass.panel.standings(now);
                if pass.sandbox.is_none() {
                    self.chart.show(ui, pass, &standings, self.powers.ranked_by, self.highlighted);
                }
                if let Some(power) = self.powers.show(ui, now.model, &standings, self.highlighted) {
                    let power = Some(power).filter(|_| self.highlighted != Some(power));
                    let map = pass.scene.as_ref().map(|scene| scene.map);
                    pass.asks.extend(power.and_then(|it| Some(Ask::Show(map?.power(it)?.capital))));
                    pass.asks.push(Ask::Highlight(power));
                }
                ui.label(theme::caption(ui, standings.goal));
            }
            name => pass.panel.tab(ui, name, now, &mut pass.asks),
        }
    }

    fn foot(&mut self, ui: &mut Ui, pass: &mut Pass, open: &str) {
        if let Some(ending) = &pass.now.model.table.ending {
            let label = format!("Game over · {}", ending::headline(pass.now, ending));
            let extent = vec2(ui.available_width(), theme::main_control(ui));
            if ui.add_sized(extent, egui::Button::new(label).truncate()).clicked() {
                self.end_screen.dismissed = !(self.end_screen.dismissed || pass.sheet_is_open);
                self.sheet.close();
            }
            return;
        }
        if window::compact(ui) {
            return ready::show_in_a_row(ui, pass, self.typed.holds_text());
        }
        if has_advice(pass) {
            let height = (ui.content_rect().height() * 0.2).min(220.0);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.id_salt("advice").show(ui, |ui| list::advice(ui, pass));
        }
        if open == ORDERS && takes_typing(pass) {
            self.typed.show(ui, pass);
        }
        ready::show(ui, pass, self.typed.holds_text());
    }
}

/// Who the viewer plays.
fn identity(ui: &mut Ui, pass: &Pass) {
    let model = pass.now.model;
    let Some(seat) = model.seat.and_then(|seat| model.table.seats.get(seat.index())) else {
        return;
    };
    layout::line(ui, |ui| {
        theme::swatch(ui, theme::rgb(seat.title.colour));
        ui.add(egui::Label::new(theme::heading(ui, &seat.title.name)).truncate());
    });
}
