//! The last vote, as a grid of nations by coalitions.

use brink_maps::PowerId;
use brink_protocol::games::nwo::Tally;
use egui::{
    Align2, FontId, ProgressBar, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2,
};

use super::assembly::names;
use super::{Affairs, name};
use crate::ui::theme::{self, text};
use crate::ui::wording;

const NAMES: f32 = 128.0;
const CELL: f32 = 20.0;

/// The coalitions that came nearest are first, and are numbered for their columns.
pub(super) fn show(ui: &mut Ui, affairs: &Affairs) {
    let mut tallies: Vec<&Tally> = affairs.view.last_vote.iter().collect();
    tallies.sort_by_key(|it| i32::from(it.coalition.needs) - i32::from(it.votes()));
    let voted = |power| tallies.iter().any(|tally| tally.ayes.contains(&power));
    let mut nations: Vec<PowerId> = affairs.view.nations.iter().map(|nation| nation.id).collect();
    nations.retain(|&power| voted(power) || affairs.desk.survivors().any(|it| it == power));
    nations.sort_by_key(|&power| (Some(power) != affairs.desk.power(), name(power)));

    let legend = |ui: &mut Ui, columns: std::ops::Range<usize>| {
        columns.for_each(|column| result(ui, column + 1, tallies[column]));
    };
    let leaders = tallies.len().min(5);
    legend(ui, 0..leaders);
    if leaders < tallies.len() {
        ui.collapsing("The other coalitions", |ui| legend(ui, leaders..tallies.len()));
    }
    ui.label(theme::caption(ui, "A dot is a yes, and a ring marks a member."));
    ScrollArea::horizontal().id_salt("roll call").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (head, font) =
            (line(ui, tallies.len(), "Coalitions"), theme::strong_font(text::CAPTION));
        for column in 0..tallies.len() {
            let (at, ink) = (cell(head, column), theme::palette(ui).text_strong);
            ui.painter().text(at, Align2::CENTER_CENTER, column + 1, font.clone(), ink);
        }
        for (index, &power) in nations.iter().enumerate() {
            nation(ui, affairs, power, &tallies, index % 2 == 0);
        }
    });
}

fn line(ui: &mut Ui, columns: usize, spoken: &str) -> Rect {
    let extent = vec2((NAMES + CELL * columns as f32).max(ui.available_width()), CELL);
    let (rect, response) = ui.allocate_exact_size(extent, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, spoken));
    rect
}

fn cell(line: Rect, column: usize) -> egui::Pos2 {
    pos2(line.left() + NAMES + CELL * (column as f32 + 0.5), line.center().y)
}

fn nation(ui: &mut Ui, affairs: &Affairs, power: PowerId, tallies: &[&Tally], shaded: bool) {
    let ayes = (1..).zip(tallies).filter(|(_, tally)| tally.ayes.contains(&power));
    let ayes = wording::listed(ayes.map(|(number, _): (usize, _)| number.to_string()), 42, "and");
    let ayes = if ayes.is_empty() { "no coalition" } else { &ayes };
    let rect = line(ui, tallies.len(), &format!("{} voted for {ayes}", name(power)));
    let (painter, palette) = (ui.painter(), theme::palette(ui));
    if shaded {
        painter.rect_filled(rect, 0.0, palette.card);
    }
    let (font, votes) = (FontId::proportional(text::CAPTION), affairs.desk.nation(power));
    let ink = if affairs.desk.power() == Some(power) { palette.accent } else { palette.text };
    painter.text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        name(power),
        font.clone(),
        ink,
    );
    let (at, votes) = (rect.left_center() + vec2(NAMES - 6.0, 0.0), votes.map_or(0, |it| it.votes));
    painter.text(at, Align2::RIGHT_CENTER, votes, font, palette.text_weak);
    for (column, tally) in tallies.iter().enumerate() {
        let (radius, ink) =
            if tally.ayes.contains(&power) { (4.5, palette.success) } else { (1.2, palette.line) };
        painter.circle_filled(cell(rect, column), radius, ink);
        if tally.coalition.members.contains(&power) {
            painter.circle_stroke(cell(rect, column), 7.5, (1.2, palette.accent));
        }
    }
}

fn result(ui: &mut Ui, number: usize, tally: &Tally) {
    let (votes, needs, palette) = (tally.votes(), tally.coalition.needs, theme::palette(ui));
    ui.label(theme::strong(ui, format!("{number}. {}", names(tally.coalition.members))));
    let bar = ProgressBar::new(f32::from(votes) / f32::from(needs)).desired_height(5.0);
    ui.add(bar.fill(if votes >= needs { palette.success } else { palette.accent }));
    let secret = (tally.secret_votes > 0).then(|| format!(", {} secret", tally.secret_votes));
    ui.label(theme::caption(ui, format!("{votes} of {needs} votes{}", secret.unwrap_or_default())));
}
