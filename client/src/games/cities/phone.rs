//! The board on a phone. It scrolls, and a tap on a city brings up its card, which has what the
//! tooltip, the tools and the right button give on a desktop.

use brink_protocol::games::cities::{CityId, CityView};
use brink_rules::cities::{Order, Plan, Role};
use egui::{Align2, Button, Rect, ScrollArea, StrokeKind, Ui, Vec2, vec2};

use super::draft::{Change, CityOrders};
use super::facts::facts;
use super::layout::Layout;
use super::nation::Brush;
use super::{Cities, button, toolbar};
use crate::model::{Ask, Situation};
use crate::ui::floating::{floating, glass};
use crate::ui::theme::{self, size};
use crate::ui::{layout, window};

/// With less height than this, the sheet is up and the card would fill the board.
const LEAST_FOR_A_CARD: f32 = 190.0;

impl Cities {
    pub(super) fn phone_board(
        &mut self,
        ui: &mut Ui,
        now: &Situation,
        draft: &CityOrders,
        flown: f32,
        asks: &mut Vec<Ask>,
    ) {
        if draft.open {
            layout::band(ui, now.palette.panel, |ui| {
                layout::row(
                    ui,
                    size::CONTROL,
                    |_| (),
                    |ui| toolbar::controls(ui, draft, None, asks),
                );
            });
        }
        let (view, room) = (draft.view, ui.available_rect_before_wrap());
        let upright = window::upright(ui);
        ScrollArea::vertical().id_salt("nations").auto_shrink(false).show(ui, |ui| {
            let corner = ui.cursor().min + Vec2::splat(size::TIGHT);
            // By the window, so that opening the sheet moves no city.
            let space = vec2(room.width() - 2.0 * size::TIGHT, ui.content_rect().height() * 0.6);
            let layout = Layout::stacked(view, corner, space);
            ui.allocate_space(vec2(room.width(), layout.bottom() - corner.y + size::GAP));
            let (painter, palette) = (ui.painter(), now.palette);
            let brush = Brush { painter, palette, layout: &layout, draft, in_flight: flown < 1.0 };
            let picked = self.picked.map(|(city, _)| city);
            self.paint(ui, now, &brush, flown, picked);
            for (id, city) in view.cities() {
                let lot = layout.lot(id);
                if picked == Some(id) {
                    painter.rect_stroke(
                        lot,
                        size::CORNER,
                        (1.5, palette.accent),
                        StrokeKind::Inside,
                    );
                }
                if button(ui, lot, id, &city.name).clicked() {
                    let offset = lot.center() - room.center();
                    let far = if upright { offset.y > 0.0 } else { offset.x > 0.0 };
                    self.picked = (picked != Some(id)).then_some((id, far));
                }
            }
        });
        let picked = self.picked.filter(|_| room.height() > LEAST_FOR_A_CARD || !upright);
        let Some((id, far)) = picked else { return };
        let Some((_, city)) = view.cities().find(|(other, _)| *other == id) else { return };
        let edge = match (upright, far) {
            (true, true) => Align2::CENTER_TOP,
            (true, false) => Align2::CENTER_BOTTOM,
            (false, true) => Align2::LEFT_BOTTOM,
            (false, false) => Align2::RIGHT_BOTTOM,
        };
        self.card(ui, (edge, room.shrink(size::TIGHT)), draft, (id, city), asks);
    }

    fn card(
        &mut self,
        ui: &Ui,
        (edge, inside): (Align2, Rect),
        draft: &CityOrders,
        (id, city): (CityId, &CityView),
        asks: &mut Vec<Ask>,
    ) {
        let room = inside.size() - vec2(22.0, 18.0);
        let width = room.x.min(if window::upright(ui) { 400.0 } else { 280.0 });
        let facts = facts(draft.view, id, city);
        let scroll = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        floating(ui, "city", edge, inside).show(ui, |ui| {
            glass(ui).show(ui, |ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing = Vec2::splat(size::TIGHT);
                scroll.show(ui, |ui| {
                    let name = |ui: &mut Ui| drop(ui.label(theme::strong(ui, &facts[0])));
                    let close =
                        |ui: &mut Ui| ui.add(theme::quiet_button(ui, "×")).accessible_name("Close");
                    if layout::row(ui, size::CONTROL, name, close).clicked() {
                        self.picked = None;
                    }
                    if draft.open && city.fell.is_none() {
                        self.actions(ui, draft, id, &city.name, asks);
                    }
                    if facts.len() > 1 {
                        ui.label(theme::caption(ui, facts[1..].join(" · ")));
                    }
                });
            });
        });
    }

    fn actions(
        &mut self,
        ui: &mut Ui,
        draft: &CityOrders,
        city: CityId,
        name: &str,
        asks: &mut Vec<Ask>,
    ) {
        if draft.view.you != Some(city.nation) {
            let changes = [draft.aim(city, self.site), draft.stand_down(city)];
            return counter(
                ui,
                ["Aim a nuke", "Aim at", name],
                draft.aimed_at(city),
                changes,
                asks,
            );
        }
        let changes = [1, -1].map(|by| draft.defend(city, by));
        counter(ui, ["Build a defence", "Defend", name], draft.defending(city), changes, asks);
        let in_cities = draft.view.variant.nukes_in_cities;
        if in_cities {
            let changes = [1, -1].map(|by| draft.stockpile(Some(city), by));
            counter(
                ui,
                ["Store a nuke", "Store a nuke in", name],
                draft.kept(Some(city)),
                changes,
                asks,
            );
        }
        let roles = [(Role::Capital, "Make it the capital"), (Role::Industry, "Put industry here")];
        let vacant: Vec<_> =
            roles.into_iter().filter(|&(role, _)| Plan::vacant(draft.view, role)).collect();
        if vacant.is_empty() && !in_cities {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for (role, label) in vacant {
                let change = draft.give(Order::Name { role, city });
                let pressed = ui.add_enabled(change.is_ok(), Button::new(label)).clicked();
                asks.extend(change.ok().filter(|_| pressed));
            }
            let launches = self.site == Some(city);
            if in_cities && ui.add(Button::new("Launch from here").selected(launches)).clicked() {
                self.site = (!launches).then_some(city);
            }
        });
    }
}

/// One more and one fewer, with the count so far and the reason why there can be no more.
fn counter(
    ui: &mut Ui,
    [face, verb, city]: [&str; 3],
    count: u32,
    [more, fewer]: [Change; 2],
    asks: &mut Vec<Ask>,
) {
    ui.horizontal(|ui| {
        let buttons = [
            (theme::primary_button(ui, face), format!("{verb} {city}"), &more),
            (Button::new("−"), format!("One fewer: {verb} {city}"), &fewer),
        ];
        for (button, name, change) in buttons {
            let button = ui.add_enabled(change.is_ok(), button.min_size(theme::least_target(ui)));
            if button.accessible_name(name).clicked() {
                asks.extend(change.clone().ok());
            }
        }
        ui.add_space(size::TIGHT);
        ui.label(theme::heading(ui, count.to_string()));
        if let Err(reason) = more {
            layout::brief(ui, theme::caption(ui, reason).color(theme::palette(ui).warning));
        }
    });
}
