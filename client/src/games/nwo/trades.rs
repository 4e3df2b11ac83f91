//! The forms for spring's trades.

use brink_maps::PowerId;
use brink_rules::nwo::NwoOrder;
use egui::{Button, Grid, Ui};

use super::{Affairs, name};
use crate::games::form;
use crate::model::Ask;
use crate::ui::theme;

#[derive(Default)]
pub(super) struct Trades {
    recipient: Option<PowerId>,
    credits: u32,
}

/// A menu of nations that starts with none chosen.
pub(super) fn choose(ui: &mut Ui, label: &str, chosen: &mut Option<PowerId>, nations: &[PowerId]) {
    let options = [None].into_iter().chain(nations.iter().copied().map(Some));
    form::menu(ui, label, chosen, options, |it| it.map_or("Nobody".into(), super::name_and_class));
}

impl Trades {
    pub fn show(&mut self, ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
        let Some(dossier) = affairs.desk.dossier() else { return };
        theme::section(ui, "Trades");
        let phase = affairs.view.board.phase;
        if !affairs.can_order || phase != brink_maps::Phase::spring(phase.year()) {
            ui.label(theme::caption(
                ui,
                "Technology and credits are traded with the spring moves.",
            ));
            return;
        }
        technology(ui, affairs, asks);
        if dossier.credits > 0 {
            self.credits(ui, affairs, asks);
        }
    }

    fn credits(&mut self, ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
        let left = affairs.desk.budget(&affairs.draft).credits;
        self.credits = self.credits.clamp(1, left.max(1).into());
        theme::card(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(theme::strong(ui, "Send credits"));
            Grid::new("credits").num_columns(2).show(ui, |ui| {
                let others = affairs.nations(|it| Some(it) != affairs.desk.power());
                choose(ui, "To", &mut self.recipient, &others);
                form::credits(ui, "Send", &mut self.credits, left.max(1).into());
            });
            let ready = self.recipient.is_some() && left > 0;
            if ui.add_enabled(ready, Button::new("Send")).clicked()
                && let Some(to) = self.recipient.take()
            {
                let order = NwoOrder::GiveCredits { to, credits: self.credits as u16 };
                asks.push(Ask::Order(order.to_string()));
            }
            for &order in &affairs.draft {
                if let NwoOrder::GiveCredits { to, credits } = order {
                    ui.horizontal(|ui| {
                        ui.label(format!("{credits} to {}", name(to)));
                        if ui.add(theme::quiet_button(ui, "Take back")).clicked() {
                            asks.push(affairs.toggle(order));
                        }
                    });
                }
            }
        });
    }
}

/// One menu, whose choice is the order.
fn technology(ui: &mut Ui, affairs: &Affairs, asks: &mut Vec<Ask>) {
    let (label, order): (_, fn(PowerId) -> NwoOrder) = match affairs.desk.range() {
        Some(_) => ("Give to", NwoOrder::GiveTechnology),
        None => ("Take from", NwoOrder::AcceptTechnology),
    };
    let is_armed = |power| affairs.desk.nation(power).is_some_and(|it| it.range.is_some());
    let partners = affairs.nations(|it| is_armed(it) != affairs.desk.range().is_some());
    let ordered = partners.iter().copied().find(|&it| affairs.has(order(it)));
    let mut chosen = ordered;
    theme::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(theme::strong(ui, "Nuclear technology"));
        Grid::new("technology")
            .num_columns(2)
            .show(ui, |ui| choose(ui, label, &mut chosen, &partners));
        ui.label(theme::caption(ui, "Both nations must order it. Everyone will be told."));
    });
    if chosen != ordered {
        asks.extend(chosen.or(ordered).map(|partner| affairs.toggle(order(partner))));
    }
}
