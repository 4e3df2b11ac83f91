//! The sidebar on a phone: its tabs and Ready along the foot, and the open tab in a sheet that
//! takes part of the map.

use brink_protocol::DecisionId;
use brink_rules::Click;
use egui::{Margin, Panel, Ui, UiBuilder};

use super::{ORDERS, Sidebar, has_advice, playing, tabs_of};
use crate::model::SideTab;
use crate::play::orders::prompts;
use crate::play::pass::{Pass, walk};
use crate::ui::theme::{self, size};
use crate::ui::{layout, tabs, window};

/// How much of an upright screen the sheet takes. Talk needs more room than orders do.
const OWN_SHARE: f32 = 0.6;
const GUEST_SHARE: f32 = 0.7;
/// Sideways, what Ready and its neighbour need beside the tabs.
const LEAST_FOOT: f32 = 236.0;
const ROOMY_TAB: f32 = 62.0;

#[derive(Default)]
pub(super) struct Sheet {
    pub open: Option<&'static str>,
    /// What the last pass saw of the order being given, and of the decision.
    clicks: (Vec<Click>, usize),
    decision: Option<DecisionId>,
}

impl Sheet {
    pub fn close(&mut self) {
        self.open = None;
    }

    /// Gets out of the way when the next step is on the map. In a game whose prompts run out in
    /// seconds, that is whenever one comes.
    fn follow(&mut self, ui: &Ui, pass: &Pass) {
        let (now, strikes) = (pass.now, pass.entry.unconfirmed.len());
        let clicks = (now.path.to_vec(), strikes);
        let on_the_map = walk::provinces(now.path).next().is_some()
            || (!now.path.is_empty()
                && !walk::branches(now.choices, now.path).provinces.is_empty());
        let decision = now.model.turn.filter(|_| now.model.awaited()).map(|turn| turn.decision);
        let prompted = std::mem::replace(&mut self.decision, decision) != decision
            && decision.is_some()
            && pass.panel.live()
            && !ui.text_edit_focused();
        if (self.clicks != clicks && (on_the_map || strikes > 0))
            || prompted
            || pass.company.picking.is_some()
        {
            self.close();
        }
        self.clicks = clicks;
    }
}

impl Sidebar {
    pub fn show_as_sheet(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        guests: &[SideTab],
        show_guest: &mut dyn FnMut(&mut Ui, &'static str),
    ) {
        let mut all = tabs_of(pass, guests);
        for tab in all.iter_mut().filter(|tab| tab.name == ORDERS) {
            let faults = pass.entry.fault.is_some() || pass.now.model.refusal.is_some();
            tab.badge =
                usize::from(faults) + if has_advice(pass) { pass.reading.advice.len() } else { 0 };
        }
        self.sheet.open.take_if(|open| all.iter().all(|tab| tab.name != *open));
        self.sheet.follow(ui, pass);
        pass.sheet_is_open = self.sheet.open.is_some();
        self.dock(ui, pass, &all);

        let Some(open) = self.sheet.open else { return };
        let (room, guest) = (ui.available_size(), guests.iter().any(|tab| tab.name == open));
        let typing = window::keyboard_is_up(ui);
        let sheet = match (window::upright(ui), typing) {
            (true, true) => Panel::bottom("sheet").exact_size(room.y),
            (true, false) => {
                let share = if guest { GUEST_SHARE } else { OWN_SHARE };
                Panel::bottom("sheet").exact_size((room.y * share).round())
            }
            (false, _) => Panel::right("sheet")
                .exact_size((room.x / 2.0).round().clamp(size::NARROW_SIDEBAR, 400.0)),
        };
        sheet.resizable(false).frame(theme::panel(ui).inner_margin(0)).show(ui, |ui| {
            self.open_tab(ui, pass, open, guests, show_guest);
        });
        // A tap on what is left of the map puts the sheet away, and does nothing else.
        if window::upright(ui) && !typing && prompts::cover(ui, "Back to the map") {
            self.sheet.close();
        }
    }

    /// Upright, Ready has a row above the tabs. Sideways they share one.
    fn dock(&mut self, ui: &mut Ui, pass: &mut Pass, all: &[SideTab]) {
        let (model, upright, open) = (pass.now.model, window::upright(ui), self.sheet.open);
        let ordering = !pass.now.path.is_empty();
        let has_foot = (playing(model) || model.table.ending.is_some())
            && (!upright || open.is_none_or(|open| open == ORDERS));
        let rows = if upright && has_foot { 2.0 } else { 1.0 };
        let frame = theme::panel(ui).inner_margin(Margin { top: 5, ..Margin::ZERO });
        let height = rows * size::TOUCH + 8.0;
        layout::bar(ui, Panel::bottom("dock").frame(frame), height, |ui| {
            let whole = ui.max_rect().with_max_y(ui.max_rect().top() + rows * size::TOUCH);
            let tabs_width = (ROOMY_TAB * all.len() as f32).min(whole.width() - LEAST_FOOT);
            let (strip, foot) = match (upright, has_foot) {
                (_, false) => (Some(whole), None),
                (true, true) => {
                    let (foot, strip) = whole.split_top_bottom_at_fraction(0.5);
                    (Some(strip), Some(foot))
                }
                (false, true) if ordering => (None, Some(whole)),
                (false, true) => {
                    let (strip, foot) = whole.split_left_right_at_x(whole.left() + tabs_width);
                    (Some(strip), Some(foot))
                }
            };
            if let Some(foot) = foot {
                let place = UiBuilder::new()
                    .id_salt("foot")
                    .max_rect(foot.shrink2(egui::vec2(size::GAP, 0.0)));
                let ui = &mut ui.new_child(place);
                if ordering { prompts::steps(ui, pass) } else { self.foot(ui, pass, "") }
            }
            let Some(strip) = strip else { return };
            let ui = &mut ui.new_child(UiBuilder::new().id_salt("tabs").max_rect(strip));
            if let Some(tapped) = tabs::dock(ui, all, open) {
                self.sheet.open = Some(tapped).filter(|_| open != Some(tapped));
                ui.request_repaint();
            }
        });
    }
}
