//! One column of the standings over the whole game, as a chart that scrubs through history.

use std::collections::BTreeMap;

use brink_maps::PowerId;
use brink_protocol::Viewer;
use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::model::{PlayCommand, Standings};
use crate::play::pass::Pass;
use crate::ui::theme::{self, size};

const HEIGHT: f32 = 132.0;
/// The leaders get a line each, and so do the viewer and a power that is picked out.
const LEADERS: usize = 7;
/// A long game is read over several passes, so that no pass stalls.
const READ_A_PASS: usize = 12;
const LABEL: f32 = 10.0;
/// The room for the lines' names, and the letters that fit it.
const NAMES: f32 = 78.0;
const LETTERS: usize = 11;

#[derive(Default)]
pub(in crate::play) struct Chart {
    steps: BTreeMap<u32, Step>,
}

struct Step {
    viewer: Viewer,
    title: String,
    /// By row, then by column.
    figures: Vec<Vec<Option<i64>>>,
}

impl Chart {
    fn read(&mut self, ui: &Ui, pass: &Pass) {
        let unread = pass.now.model.recent.iter().filter(|frame| {
            self.steps.get(&frame.step).is_none_or(|step| step.viewer != frame.viewer)
        });
        for frame in unread.take(READ_A_PASS).collect::<Vec<_>>() {
            let standings = pass.looking_back(frame, |then| pass.panel.standings(then));
            let figures = standings.unwrap_or_default().rows.into_iter().map(|row| row.figures);
            let step = Step {
                viewer: frame.viewer,
                title: frame.title.clone(),
                figures: figures.collect(),
            };
            self.steps.insert(frame.step, step);
            ui.request_repaint();
        }
    }

    fn series(&self, row: usize, column: usize) -> impl Iterator<Item = (u32, i64)> {
        let figures = self.steps.iter();
        figures.filter_map(move |(&step, it)| Some((step, (*it.figures.get(row)?.get(column)?)?)))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        pass: &mut Pass,
        standings: &Standings,
        column: usize,
        picked: Option<PowerId>,
    ) {
        let (model, palette) = (pass.now.model, pass.now.palette);
        let last = model.recent.last().map_or(0, |frame| frame.step);
        let Some(heading) = standings.columns.get(column).filter(|_| last > 0) else { return };
        if model.recent.len() <= last as usize {
            pass.commands.push(PlayCommand::FetchHistory);
        }
        self.read(ui, pass);

        let leaders = standings.ranked(column);
        let rows = standings.rows.iter().enumerate().filter(|(_, row)| {
            leaders.iter().take(LEADERS).any(|leader| std::ptr::eq(*leader, *row))
                || (row.seat.is_some() && row.seat == model.seat)
                || (row.power.is_some() && row.power == picked)
        });
        let lines: Vec<_> = rows
            .map(|(index, row)| (row, self.series(index, column).collect::<Vec<_>>()))
            .collect();
        let top = lines
            .iter()
            .flat_map(|(_, series)| series)
            .map(|&(_, it)| it)
            .max()
            .unwrap_or(0)
            .max(1);

        let (_, card) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        // A fixed id, since entering history rearranges the screen in the middle of a drag.
        let response = ui.interact(
            card,
            egui::Id::unique(("chart", ui.layer_id())),
            Sense::CLICK | Sense::DRAG,
        );
        response
            .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{heading} over time")));
        let plot = Rect::from_min_max(card.min + vec2(26.0, 28.0), card.max - vec2(NAMES, 10.0));
        let x = |step: u32| plot.left() + plot.width() * step as f32 / last as f32;
        let y = |figure: i64| plot.bottom() - plot.height() * figure.max(0) as f32 / top as f32;
        let step_at = |at: Pos2| {
            (((at.x - plot.left()) / plot.width()).clamp(0.0, 1.0) * last as f32).round() as u32
        };

        let (painter, small) = (ui.painter(), FontId::proportional(LABEL));
        painter.rect_filled(card, size::CORNER, palette.card);
        for figure in [0, top / 2, top] {
            painter.hline(plot.x_range(), y(figure), (1.0, palette.line));
            let at = pos2(plot.left() - 5.0, y(figure));
            painter.text(at, Align2::RIGHT_CENTER, figure, small.clone(), palette.text_weak);
        }
        let pointed = response.hover_pos().map(step_at);
        for (step, colour) in
            [(pointed, palette.text_weak), (Some(model.frame.step), palette.accent)]
        {
            step.map(|step| painter.vline(x(step), plot.y_range().expand(3.0), (1.0, colour)));
        }
        let (font, head) =
            (FontId::proportional(theme::text::CAPTION), card.shrink2(vec2(8.0, 6.0)));
        painter.text(head.left_top(), Align2::LEFT_TOP, heading, font.clone(), palette.text_strong);
        let title = pointed.and_then(|step| self.steps.get(&step)).map(|step| step.title.as_str());
        let title = title.unwrap_or("Drag to look back");
        painter.text(head.right_top(), Align2::RIGHT_TOP, title, font, palette.text_weak);

        let mut ends = Vec::new();
        for (row, series) in &lines {
            let points: Vec<Pos2> = series.iter().map(|&(step, it)| pos2(x(step), y(it))).collect();
            let faint = picked.is_some() && row.power != picked;
            let colour =
                theme::legible(ui, row.colour).gamma_multiply(if faint { 0.3 } else { 1.0 });
            ends.extend(points.last().map(|end| (end.y, &row.name, colour)));
            painter.add(Shape::line(points, Stroke::new(1.8, colour)));
        }
        // Each line is named at its end, so that colour need not tell them apart.
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut above, count) = (plot.top() - LABEL, ends.len());
        for (index, (end, name, colour)) in ends.into_iter().enumerate() {
            let lowest = plot.bottom() - (count - 1 - index) as f32 * LABEL;
            above = end.max(above + LABEL).min(lowest);
            let name = crate::ui::wording::shortened(name, LETTERS);
            let (at, font) = (pos2(plot.right() + 5.0, above), theme::strong_font(LABEL));
            painter.text(at, Align2::LEFT_CENTER, name, font, colour);
        }
        let scrubbed = response.interact_pointer_pos().map(step_at);
        let scrubbed = scrubbed.filter(|&step| step != model.frame.step);
        pass.commands.extend(scrubbed.map(PlayCommand::ShowStep));
    }
}
