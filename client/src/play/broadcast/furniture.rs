//! What stands round a broadcast's board.

use egui::{Align2, FontId, Label, Panel, Rect, Sense, Ui, vec2};

use crate::model::{Situation, Standings};
use crate::ui::floating::{floating, glass};
use crate::ui::theme::{self, size, text};
use crate::ui::wording;

const HEADLINES: usize = 3;
/// A row of the scoreboard, at its smallest and its largest.
const ROW: std::ops::RangeInclusive<f32> = 30.0..=56.0;

pub(super) fn scoreboard(ui: &mut Ui, now: &Situation, standings: &Standings, clock: &str) {
    let (palette, table) = (now.palette, now.model.table);
    let side = Panel::right("scoreboard").exact_size((ui.available_width() * 0.24).min(310.0));
    side.resizable(false).frame(theme::panel(ui).inner_margin(size::SECTION)).show(ui, |ui| {
        ui.label(theme::overline(ui, now.rules.info().name));
        if table.name != now.rules.info().name {
            ui.add(Label::new(theme::heading(ui, &table.name)).truncate());
        }
        ui.label(theme::title(ui, now.model.frame.heading()));
        ui.label(theme::body(clock, palette.info).size(text::HEADING));
        ui.add_space(size::GAP);
        ui.label(theme::overline(ui, standings.columns.first().copied().unwrap_or_default()));
        ui.spacing_mut().item_spacing.y = 0.0;
        let (rows, room) = (standings.ranked(0), ui.available_height() - 44.0);
        let height = (room / rows.len() as f32).clamp(*ROW.start(), *ROW.end());
        let shown = rows.len().min((room / height + 0.01) as usize);
        let figure = |row: &crate::model::Standing| row.figures.first().copied().flatten();
        let most = rows.iter().filter_map(|row| figure(row)).max().unwrap_or(1).max(1);
        for row in &rows[..shown] {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            let score = figure(row).map_or("?".to_owned(), |it| it.to_string());
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{} {score}", row.name))
            });
            let (rect, painter) = (rect.shrink2(vec2(0.0, height * 0.07)), ui.painter());
            let share = figure(row).unwrap_or(0) as f32 / most as f32;
            painter.rect_filled(rect, size::CORNER, palette.card);
            painter.rect_filled(
                rect.with_max_x(rect.left() + rect.width() * share),
                size::CORNER,
                row.colour.gamma_multiply(0.4),
            );
            painter.rect_filled(rect.with_max_x(rect.left() + 6.0), 2.0, row.colour);
            let (ink, points) = (
                if row.eliminated { palette.text_weak } else { palette.text_strong },
                (height * 0.42).max(16.0),
            );
            let name = wording::shortened(&row.name, (rect.width() / points * 1.3) as usize);
            painter.text(
                rect.left_center() + vec2(16.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(points),
                ink,
            );
            painter.text(
                rect.right_center() - vec2(10.0, 0.0),
                Align2::RIGHT_CENTER,
                score,
                theme::strong_font(points),
                ink,
            );
        }
        ui.add_space(size::GAP);
        let more = (rows.len() > shown).then(|| format!("And {} more.", rows.len() - shown));
        ui.label(theme::body(more.unwrap_or_else(|| standings.goal.clone()), palette.text_weak));
    });
}

pub(super) fn headlines(ui: &Ui, room: Rect, title: &str, lines: &[String]) {
    let (inside, palette) = (room.shrink(size::SECTION), theme::palette(ui));
    let Some((first, rest)) = lines.split_first() else { return };
    floating(ui, "headlines", Align2::LEFT_BOTTOM, inside).interactable(false).show(ui, |ui| {
        glass(ui).inner_margin(size::PAD).stroke((2.0, palette.accent)).show(ui, |ui| {
            ui.set_max_width((inside.width() - 2.0 * size::SECTION).min(620.0));
            ui.spacing_mut().item_spacing.y = size::TIGHT;
            ui.label(theme::overline(ui, title));
            ui.label(theme::title(ui, first));
            for line in rest.iter().take(HEADLINES - 1) {
                ui.label(theme::body(line, palette.text).size(text::HEADING));
            }
            if lines.len() > HEADLINES {
                ui.label(theme::caption(ui, format!("And {} more.", lines.len() - HEADLINES)));
            }
        });
    });
}
