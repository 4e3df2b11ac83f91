//! The running budget, and the choice of what a click on one's own city does.

use brink_protocol::games::cities::CitiesView;
use brink_rules::cities::{Plan, Role};
use egui::{Align, Button, Layout, Rect, Sense, Stroke, Ui, UiBuilder, vec2};

use super::draft::CityOrders;
use crate::model::Ask;
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;
use crate::ui::window;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Defend,
    Arm,
    Launch,
    Name(Role),
}

impl Tool {
    /// Naming a vacant centre comes first: the capital, then the industry.
    pub fn first(view: &CitiesView, after: Option<Role>) -> Self {
        let roles: &[Role] = match after {
            None => &[Role::Capital, Role::Industry],
            Some(Role::Capital) => &[Role::Industry],
            Some(Role::Industry) => &[],
        };
        roles
            .iter()
            .find(|&&role| Plan::vacant(view, role))
            .map_or(Tool::Defend, |&it| Tool::Name(it))
    }
}

pub(super) fn show(
    ui: &mut Ui,
    room: Rect,
    draft: &CityOrders,
    tool: &mut Tool,
    asks: &mut Vec<Ask>,
) {
    let row = UiBuilder::new().max_rect(room.shrink2(vec2(2.0, 6.0)));

    controls(
        &mut ui.new_child(row.layout(Layout::right_to_left(Align::Center))),
        draft,
        Some(tool),
        asks,
    );
}

/// From the right. A phone has no tools, since each city's card has all that can be done there.
pub(super) fn controls(
    ui: &mut Ui,
    draft: &CityOrders,
    tool: Option<&mut Tool>,
    asks: &mut Vec<Ask>,
) {
    ui.spacing_mut().item_spacing.x = size::TIGHT;
    let in_cities = draft.view.variant.nukes_in_cities;
    if !in_cities {
        for (label, by) in [("Stockpile a nuke", 1), ("One fewer", -1)] {
            let change = draft.stockpile(None, by);
            if by > 0 || change.is_ok() {
                let face = if by < 0 && window::upright(ui) { "−" } else { label };
                let button = Button::new(face).min_size(theme::least_target(ui));
                let button = ui.add_enabled(change.is_ok(), button).accessible_name(label);
                let button = button.on_hover_text("Nukes that are not fired wait in your silos.");
                asks.extend(change.ok().filter(|_| button.clicked()));
            }
        }
        ui.add_space(size::GAP);
    }
    let vacant = |role| Plan::vacant(draft.view, role);
    let tools = [
        (Tool::Launch, "Launch site", "Click a city to fire from it.", in_cities),
        (Tool::Arm, "Store nukes", "Click a city to build a nuke there.", in_cities),
        (Tool::Defend, "Defend", "Click a city to build a defence there.", true),
        (
            Tool::Name(Role::Industry),
            "Industry",
            "Click your centre of industry.",
            vacant(Role::Industry),
        ),
        (Tool::Name(Role::Capital), "Capital", "Click your capital.", vacant(Role::Capital)),
    ];
    let offered: Vec<_> = tools.into_iter().filter(|&(.., offered)| offered).collect();
    if let Some(tool) = tool.filter(|_| offered.len() > 1) {
        for (choice, label, help, _) in offered {
            if ui.add(Button::new(label).selected(*tool == choice)).on_hover_text(help).clicked() {
                *tool = choice;
            }
        }
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| budget(ui, &draft.plan));
}

/// A pip for each build: fire for a nuke, blue for a defence, hollow while unspent.
fn budget(ui: &mut Ui, plan: &Plan) {
    let palette = theme::palette(ui);
    let all = plan.free + plan.bonus_defences + plan.bonus_nukes;
    let step = ((ui.available_width() - 56.0) / all as f32).clamp(5.0, 12.0);
    let (nukes, defences) = (plan.nukes_built(), plan.defences_built());
    let (rect, pips) = ui.allocate_exact_size(vec2(all as f32 * step, 18.0), Sense::hover());
    for pip in 0..all {
        let at =
            Rect::from_min_size(rect.min + vec2(pip as f32 * step, 0.0), vec2(step - 3.0, 18.0));
        let inside = egui::StrokeKind::Inside;
        match pip {
            _ if pip < nukes => ui.painter().rect_filled(at, 3.0, palette.map.fire),
            _ if pip < nukes + defences => ui.painter().rect_filled(at, 3.0, palette.info),
            _ => ui.painter().rect_stroke(at, 3.0, Stroke::new(1.0, palette.text_weak), inside),
        };
    }
    let left = plan.left();
    let mut help = format!("Nukes: {nukes}. Defences: {defences}. Unspent builds become defences.");
    if plan.bonus_defences + plan.bonus_nukes > 0 {
        help += " The capital's build is always a defence, and the industry's a nuke.";
    }
    let words = match ui.available_width() > 150.0 {
        true => format!("{left} of {all} builds left"),
        false => format!("{left} left"),
    };
    let words = ui.label(theme::strong(ui, words));
    pips.union(words).tip(help);
}
