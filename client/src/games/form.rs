//! The rows of a panel's forms. Each goes in a grid of two columns.

use egui::{Button, ComboBox, DragValue, Ui};

use crate::ui::{layout, theme};

/// A labelled row with a menu.
pub(super) fn menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl Iterator<Item = T>,
    name: impl Fn(T) -> String,
) {
    let caption = ui.label(label);
    let menu = ComboBox::from_id_salt(label)
        .width(180.0)
        .height(layout::list_height(ui, 420.0))
        .truncate()
        .selected_text(name(*value));
    let shown = menu.show_ui(ui, |ui| {
        for option in options {
            ui.selectable_value(value, option, name(option));
        }
    });
    shown.response.labelled_by(caption.id);
    ui.end_row();
}

/// A number of credits from 1 to `most`. `verb` names its two buttons.
pub(super) fn credits(ui: &mut Ui, verb: &str, credits: &mut u32, most: u32) {
    let caption = ui.label("Credits");
    ui.horizontal(|ui| {
        if ui
            .add(Button::new("−").min_size(theme::least_target(ui)))
            .accessible_name(format!("{verb} less"))
            .clicked()
        {
            *credits = credits.saturating_sub(1).max(1);
        }
        ui.add(DragValue::new(credits).range(1..=most)).labelled_by(caption.id);
        if ui
            .add(Button::new("+").min_size(theme::least_target(ui)))
            .accessible_name(format!("{verb} more"))
            .clicked()
        {
            *credits = (*credits + 1).min(most);
        }
    });
    ui.end_row();
}
