//! Putting the player's settings into effect.

use brink_remote::ProfileFolder;
use egui::{Context, Key, Modifiers};

use crate::model::{Command, Dialog, setting};
use crate::ui::theme;

/// A broadcast is laid out for this size and scaled up, so that it reads on a small player.
const STREAM: egui::Vec2 = egui::vec2(1280.0, 720.0);

/// Makes the context follow the profile, and takes the settings' keys.
pub(super) fn apply(
    ctx: &Context,
    profile: &ProfileFolder,
    on_air: bool,
    commands: &mut Vec<Command>,
) {
    ctx.set_theme(setting::chosen_theme(profile).2);
    if theme::reduced_motion(ctx) != setting::motion_is_reduced(profile) {
        theme::set_reduced_motion(ctx, setting::motion_is_reduced(profile));
    }
    let largest = setting::largest_scale(ctx);
    let scale = setting::chosen_scale(profile).min(largest);
    let unzoomed = ctx.content_rect().size() * ctx.zoom_factor();
    let for_a_stream = (((unzoomed / STREAM).min_elem() * 20.0).round() / 20.0).max(1.0);
    ctx.set_zoom_factor(if on_air { for_a_stream } else { f32::from(scale) / 100.0 });

    // egui's own zoom keys would not be remembered.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
    let wanted = if pressed(Key::Plus) || pressed(Key::Equals) {
        setting::SCALES.into_iter().find(|&next| next > scale && next <= largest)
    } else if pressed(Key::Minus) {
        setting::SCALES.into_iter().rfind(|&next| next < scale)
    } else {
        pressed(Key::Num0).then_some(setting::USUAL_SCALE)
    };
    commands.extend(wanted.map(|scale| Command::set(setting::SCALE, scale)));
    commands.extend(pressed(Key::Comma).then_some(Command::Dialog(Dialog::Settings)));
}
