//! Every colour, size and typeface of the client, and the few widgets built from them.

mod choices;
mod palette;
mod style;
mod widgets;

use egui::{Color32, Context, FontFamily, FontId, Vec2};

use super::window;

pub use choices::{reduced_motion, set_light, set_reduced_motion};
pub use palette::{DARK, LIGHT, MapPalette, Palette};
pub(crate) use style::FACES;
pub use style::{install, installed};
pub use widgets::{
    body, caption, card, chip, danger_button, heading, notice, overline, panel, primary_button,
    quiet_button, section, strong, swatch, title,
};

/// The type scale, in points.
pub mod text {
    pub const CAPTION: f32 = 12.0;
    /// Long lists.
    pub const LIST: f32 = 13.0;
    pub const BODY: f32 = 14.0;
    pub const HEADING: f32 = 17.0;
    pub const TITLE: f32 = 24.0;
    pub const DISPLAY: f32 = 40.0;
}

/// Gaps and fixed sizes, in points.
pub mod size {
    pub const TIGHT: f32 = 4.0;
    pub const GAP: f32 = 8.0;
    pub const PAD: f32 = 12.0;
    pub const SECTION: f32 = 20.0;
    /// The height of a button or a text field.
    pub const CONTROL: f32 = 28.0;
    /// The height of a screen's main button.
    pub const MAIN_CONTROL: f32 = 36.0;
    /// The least side of anything to tap, in the phone's layout.
    pub(crate) const TOUCH: f32 = 44.0;
    pub const SIDEBAR: f32 = 360.0;
    pub const NARROW_SIDEBAR: f32 = 320.0;
    pub const CORNER: u8 = 6;
    pub const CARD_CORNER: u8 = 10;
}

/// The height of a button or a text field in this window.
pub(crate) fn control(ctx: &Context) -> f32 {
    if window::compact(ctx) { size::TOUCH } else { size::CONTROL }
}

/// The height of a screen's main button in this window.
pub(crate) fn main_control(ctx: &Context) -> f32 {
    control(ctx).max(size::MAIN_CONTROL)
}

/// The least size of a button whose face is a sign or a short word.
pub(crate) fn least_target(ctx: &Context) -> Vec2 {
    if window::compact(ctx) { Vec2::splat(size::TOUCH) } else { Vec2::ZERO }
}

/// The colours of the theme in use.
pub fn palette(ctx: &Context) -> &'static Palette {
    match ctx.theme() {
        egui::Theme::Dark => &DARK,
        egui::Theme::Light => &LIGHT,
    }
}

pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(style::STRONG.into()))
}

pub fn italic_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(style::ITALIC.into()))
}

/// A seat's or a power's colour.
pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A power's colour, drawn towards the text's if it would be lost on a panel.
pub(crate) fn legible(ctx: &Context, colour: Color32) -> Color32 {
    let Palette { panel, text, .. } = *palette(ctx);
    let contrast = (colour.intensity() - panel.intensity()).abs();
    colour.lerp_to_gamma(text, (0.45 - contrast).max(0.0) * 1.1)
}

/// Near-black or white, whichever reads better on a fill.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.6 { DARK.backdrop } else { Color32::WHITE }
}
