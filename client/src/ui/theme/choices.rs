//! The player's choices that change how everything is drawn.

use egui::{Context, Id, Theme};

/// Switches between the dark theme and the light one.
pub fn set_light(ctx: &Context, light: bool) {
    ctx.set_theme(if light { Theme::Light } else { Theme::Dark });
}

/// With reduced motion, results appear at once and nothing slides, flashes or fades.
pub fn set_reduced_motion(ctx: &Context, reduced: bool) {
    ctx.data_mut(|data| data.insert_temp(reduced_motion_id(), reduced));
    let usual = egui::Style::default();
    ctx.all_styles_mut(|style| {
        style.animation_time = if reduced { 0.0 } else { usual.animation_time };
        style.scroll_animation =
            if reduced { egui::style::ScrollAnimation::none() } else { usual.scroll_animation };
    });
}

pub fn reduced_motion(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(reduced_motion_id())).unwrap_or(false)
}

fn reduced_motion_id() -> Id {
    Id::unique("reduced motion")
}
