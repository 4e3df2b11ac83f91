//! Everyone's credits, and what the viewer's draft would leave.

use brink_maps::{PhaseKind, europe};
use brink_protocol::games::nd1::Nd1View;
use brink_rules::nd1::{Budget, Nd1};
use egui::{Align, Layout, RichText, Role, Ui, WidgetInfo};

use crate::model::Situation;
use crate::ui::theme::{self, size};

pub(super) fn show(ui: &mut Ui, now: &Situation, view: &Nd1View) {
    theme::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 18.0;
        for budget in Nd1::budgets(view, now.standing) {
            ledger(ui, now, view, budget);
        }
        others(ui, view);
    });
}

fn entry(ui: &mut Ui, what: RichText, figure: RichText) {
    let name = format!("{}: {}", what.text(), figure.text());
    let row = ui.horizontal(|ui| {
        ui.label(what);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(figure));
    });
    row.response.widget_info(|| WidgetInfo::labeled(Role::Row, true, &name));
}

fn ledger(ui: &mut Ui, now: &Situation, view: &Nd1View, budget: Budget) {
    let winter = view.board.phase.kind() == PhaseKind::Adjustments;
    let several = view.board.you.len() > 1;
    let whose = europe().power(budget.power).filter(|_| several).map_or("Your", |it| &it.adjective);
    entry(
        ui,
        theme::strong(ui, format!("{whose} credits")),
        theme::strong(ui, budget.credits.to_string()),
    );
    let outgoings = [
        ("Upkeep (1 a unit)", budget.upkeep, winter),
        ("Builds (unit 1, missile 3)", budget.builds, winter),
        ("Loans", budget.loans, false),
    ];
    for (what, credits, always) in outgoings {
        if always || credits > 0 {
            let figure = if credits == 0 { "0".to_owned() } else { format!("−{credits}") };
            entry(ui, what.into(), figure.into());
        }
    }
    if winter || budget.loans > 0 {
        let colour = if budget.left < 0 { now.palette.danger } else { now.palette.success };
        let left = theme::strong(ui, budget.left.to_string().replace('-', "−")).color(colour);
        entry(ui, theme::strong(ui, "Left"), left);
    }
    if budget.on_loan > 0 {
        let colour = now.palette.warning;
        let figure = theme::body(budget.on_loan.to_string(), colour);
        entry(ui, theme::body("Builds that need a loan", colour), figure);
    }
    if !winter {
        let centres = view.board.owners.values().filter(|&&owner| owner == budget.power).count();
        let income = centres + usize::from(view.capitals.contains_key(&budget.power));
        let what = theme::caption(ui, "Income after the fall, as things stand");
        entry(ui, what, theme::caption(ui, format!("+{income}")));
    }
}

fn others(ui: &mut Ui, view: &Nd1View) {
    let rivals =
        view.board.powers.iter().filter(|it| !it.eliminated && !view.board.you.contains(&it.id));
    let known = rivals.filter_map(|it| Some((europe().power(it.id)?, view.credits.get(&it.id)?)));
    let known: Vec<_> = known.collect();
    if known.is_empty() {
        return;
    }
    ui.separator();
    for row in known.chunks(3) {
        ui.columns(3, |columns| {
            for (ui, (power, credits)) in columns.iter_mut().zip(row) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = size::TIGHT;
                    theme::swatch(ui, theme::rgb(power.rgb().unwrap_or_default()));
                    let words = theme::caption(ui, format!("{} {credits}", power.name));
                    ui.label(words.color(theme::palette(ui).text));
                });
            }
        });
    }
}
