//! The dialog of the player's settings.

use brink_remote::ProfileFolder;
use egui::{Button, Checkbox, Grid, Ui};

use crate::model::Command;
use crate::model::setting::{self, Means};
use crate::platform::alerts::Cause;
use crate::ui::{layout, theme, window};

/// The dialog's body. Each change takes effect, and is saved, at once.
pub(super) fn show(ui: &mut Ui, profile: &ProfileFolder, commands: &mut Vec<Command>) {
    layout::labelled(ui, "Theme", "", |ui| {
        let mut id = setting::chosen_theme(profile).0;
        if layout::segments(ui, &mut id, setting::THEMES.map(|(id, name, _)| (id, name))) {
            commands.push(Command::set(setting::THEME, id));
        }
    });
    let (mut scale, largest) = (setting::chosen_scale(profile), setting::largest_scale(ui));
    layout::labelled(ui, "Interface scale", "", |ui| {
        if layout::pick(ui, "Scale", &mut scale, setting::SCALES.map(|it| (it, format!("{it}%")))) {
            commands.push(Command::set(setting::SCALE, scale));
        }
        if scale > largest {
            ui.label(theme::caption(ui, format!("This window fits {largest}%")));
        }
    });
    layout::labelled(ui, "Reduced motion", "Results appear at once, with no flashes.", |ui| {
        let mut reduced = setting::motion_is_reduced(profile);
        layout::switch(ui, "Reduced motion", &mut reduced);
        if reduced != setting::motion_is_reduced(profile) {
            commands.push(Command::set(setting::MOTION, if reduced { "reduced" } else { "full" }));
        }
    });

    ui.separator();
    if window::upright(ui) {
        alerts_in_a_list(ui, profile, commands);
    } else {
        alerts_in_a_grid(ui, profile, commands);
    }
    let mut note =
        "The flag and notifications come only while another window is in front.".to_owned();
    if !Means::Sound.available() {
        note += " This build has no sound: use a release, or build with --features sound.";
    }
    ui.label(theme::caption(ui, note));
}

fn alerts_in_a_grid(ui: &mut Ui, profile: &ProfileFolder, commands: &mut Vec<Command>) {
    Grid::new("alerts").min_col_width(64.0).spacing([16.0, 4.0]).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.set_width(182.0);
            ui.label(theme::overline(ui, "Alerts"));
        });
        for (_, name) in Means::ALL {
            ui.label(theme::caption(ui, name));
        }
        ui.end_row();
        for (cause, name) in Cause::ALL {
            ui.label(name);
            switches(ui, profile, (cause, name), commands);
            sample(ui, (cause, name), commands);
            ui.end_row();
        }
    });
}

fn alerts_in_a_list(ui: &mut Ui, profile: &ProfileFolder, commands: &mut Vec<Command>) {
    theme::section(ui, "Alerts");
    for (cause, name) in Cause::ALL {
        let label = |ui: &mut Ui| drop(ui.label(theme::strong(ui, name)));
        layout::row(ui, theme::size::CONTROL, label, |ui| sample(ui, (cause, name), commands));
        ui.horizontal_wrapped(|ui| switches(ui, profile, (cause, name), commands));
    }
}

fn switches(
    ui: &mut Ui,
    profile: &ProfileFolder,
    (cause, name): (Cause, &str),
    commands: &mut Vec<Command>,
) {
    for (means, column) in Means::ALL {
        let mut on = cause.uses(means, profile);
        let tick = if window::upright(ui) {
            Checkbox::new(&mut on, column)
        } else {
            Checkbox::without_text(&mut on)
        };
        if ui
            .add_enabled(means.available(), tick)
            .accessible_name(format!("{name}: {column}"))
            .changed()
        {
            commands.push(Command::set(cause.key(means), if on { "on" } else { "off" }));
        }
    }
}

fn sample(ui: &mut Ui, (cause, name): (Cause, &'static str), commands: &mut Vec<Command>) {
    if ui.add(Button::new("Try")).accessible_name(format!("Try: {name}")).clicked() {
        commands.push(Command::TryAlert(cause, name));
    }
}
