//! The player's settings: their dialog, and putting them into effect.

use brink_remote::ProfileFolder;
use egui::{Button, Checkbox, Context, Grid, Key, Modifiers, ThemePreference, Ui, Vec2};

use super::{Ask, Dialog, setting};
use crate::alerts::{Cause, Means};
use crate::{layout, theme};

/// The least room, in points, that every screen fits into.
pub(crate) const SMALLEST_WINDOW: Vec2 = Vec2::new(1024.0, 640.0);

const THEMES: [(&str, &str, ThemePreference); 3] = [
    ("dark", "Dark", ThemePreference::Dark),
    ("light", "Light", ThemePreference::Light),
    ("system", "As the system", ThemePreference::System),
];
/// In per cent.
const SCALES: [u16; 9] = [75, 90, 100, 110, 125, 150, 200, 250, 300];
const USUAL_SCALE: u16 = 100;

fn chosen_theme(profile: &ProfileFolder) -> (&'static str, &'static str, ThemePreference) {
    let saved = profile.setting(setting::THEME);
    THEMES.into_iter().find(|(id, ..)| saved == Some(id)).unwrap_or(THEMES[0])
}

fn chosen_scale(profile: &ProfileFolder) -> u16 {
    let saved = profile.setting(setting::SCALE).and_then(|it| it.parse().ok());
    saved.filter(|scale| SCALES.contains(scale)).unwrap_or(USUAL_SCALE)
}

/// The largest scale at which every screen still fits the window.
fn largest_scale(ctx: &Context) -> u16 {
    let room = ctx.content_rect().size() * ctx.zoom_factor() + Vec2::splat(1.0);
    let fits = |scale: &u16| f32::from(*scale) <= 100.0 * (room / SMALLEST_WINDOW).min_elem();
    SCALES.into_iter().filter(fits).fold(USUAL_SCALE, u16::max)
}

fn motion_is_reduced(profile: &ProfileFolder) -> bool {
    profile.setting(setting::MOTION) == Some("reduced")
}

fn set(key: &'static str, value: impl ToString) -> Ask {
    Ask::Setting(key, Some(value.to_string()))
}

/// Makes the context follow the profile, and takes the settings' keys.
pub(super) fn apply(ctx: &Context, profile: &ProfileFolder, asks: &mut Vec<Ask>) {
    ctx.set_theme(chosen_theme(profile).2);
    if theme::reduced_motion(ctx) != motion_is_reduced(profile) {
        theme::set_reduced_motion(ctx, motion_is_reduced(profile));
    }
    let largest = largest_scale(ctx);
    let scale = chosen_scale(profile).min(largest);
    ctx.set_zoom_factor(f32::from(scale) / 100.0);

    // egui's own zoom keys would not be remembered.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    let wanted = if pressed(Key::Plus) || pressed(Key::Equals) {
        SCALES.into_iter().find(|&next| next > scale && next <= largest)
    } else if pressed(Key::Minus) {
        SCALES.into_iter().rfind(|&next| next < scale)
    } else {
        pressed(Key::Num0).then_some(USUAL_SCALE)
    };
    asks.extend(wanted.map(|scale| set(setting::SCALE, scale)));
    asks.extend(pressed(Key::Comma).then_some(Ask::Dialog(Dialog::Settings)));
}

/// The dialog's body. Each change takes effect, and is saved, at once.
pub(super) fn show(ui: &mut Ui, profile: &ProfileFolder, asks: &mut Vec<Ask>) {
    layout::labelled(ui, "Theme", "", |ui| {
        let mut id = chosen_theme(profile).0;
        if layout::segments(ui, &mut id, THEMES.map(|(id, name, _)| (id, name))) {
            asks.push(set(setting::THEME, id));
        }
    });
    let (mut scale, largest) = (chosen_scale(profile), largest_scale(ui));
    layout::labelled(ui, "Interface scale", "", |ui| {
        if layout::pick(ui, "Scale", &mut scale, SCALES.map(|it| (it, format!("{it}%")))) {
            asks.push(set(setting::SCALE, scale));
        }
        if scale > largest {
            ui.label(theme::caption(ui, format!("This window fits {largest}%")));
        }
    });
    layout::labelled(ui, "Reduced motion", "Results appear at once, with no flashes.", |ui| {
        let mut reduced = motion_is_reduced(profile);
        layout::switch(ui, "Reduced motion", &mut reduced);
        if reduced != motion_is_reduced(profile) {
            asks.push(set(setting::MOTION, if reduced { "reduced" } else { "full" }));
        }
    });

    ui.separator();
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
            alert_row(ui, profile, cause, name, asks);
            ui.end_row();
        }
    });
    let mut note =
        "The flag and notifications come only while another window is in front.".to_owned();
    if !Means::Sound.available() {
        note += " This build has no sound: use a release, or build with --features sound.";
    }
    ui.label(theme::caption(ui, note));
}

fn alert_row(
    ui: &mut Ui,
    profile: &ProfileFolder,
    cause: Cause,
    name: &'static str,
    asks: &mut Vec<Ask>,
) {
    ui.label(name);
    for (means, column) in Means::ALL {
        let mut on = cause.uses(means, profile);
        let tick = ui.add_enabled(means.available(), Checkbox::without_text(&mut on));
        if tick.accessible_name(format!("{name}: {column}")).changed() {
            asks.push(set(cause.key(means), if on { "on" } else { "off" }));
        }
    }
    if ui.add(Button::new("Try")).accessible_name(format!("Try: {name}")).clicked() {
        asks.push(Ask::TryAlert(cause, name));
    }
}
