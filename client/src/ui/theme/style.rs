//! Gives egui the typefaces, and a style made from each palette.

use std::sync::Arc;

use egui::{
    Context, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, vec2,
};

use super::{DARK, LIGHT, Palette, size, strong_font, text};
use crate::ui::window;

const REGULAR: &str = "regular";
pub(super) const STRONG: &str = "strong";
pub(super) const ITALIC: &str = "italic";

/// Inter, by Rasmus Andersson, under the SIL Open Font License.
pub(crate) const FACES: [(&str, &[u8]); 3] = [
    (REGULAR, include_bytes!("../../../fonts/Inter-Regular.otf")),
    (STRONG, include_bytes!("../../../fonts/Inter-SemiBold.otf")),
    (ITALIC, include_bytes!("../../../fonts/Inter-Italic.otf")),
];

/// Sets up both themes and picks the dark one. Call it before the first pass.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| restyle(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| restyle(style, &LIGHT));
    ctx.set_theme(Theme::Dark);
    // The map leaves out what is off the screen itself, and egui would measure all the rest again.
    ctx.tessellation_options_mut(|options| options.coarse_tessellation_culling = false);
}

/// For use inside a pass: whether the theme is in effect and fits the window. If not, it will
/// from the next pass, and nothing may be drawn in this one.
pub fn installed(ctx: &Context) -> bool {
    let family = FontFamily::Name(STRONG.into());
    let known = ctx.fonts(|fonts| fonts.families().contains(&family));
    if !known {
        install(ctx);
    }
    window::measure(ctx);
    let (side, padding) = (super::control(ctx), if window::compact(ctx) { 13.0 } else { 10.0 });
    let fitted = ctx.global_style().spacing.interact_size.y == side;
    if !fitted {
        ctx.all_styles_mut(|style| {
            style.spacing.interact_size = vec2(side, side);
            style.spacing.button_padding.x = padding;
        });
        ctx.request_discard("the window has another shape");
    }
    if !(known && fitted) {
        ctx.request_repaint();
    }
    known && fitted
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (name, bytes) in FACES {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        let family =
            if name == REGULAR { FontFamily::Proportional } else { FontFamily::Name(name.into()) };
        let faces = std::iter::once(name.to_owned()).chain(fallbacks.iter().cloned());
        fonts.families.insert(family, faces.collect());
    }
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(text::CAPTION)),
        (TextStyle::Body, FontId::proportional(text::BODY)),
        (TextStyle::Button, FontId::proportional(text::BODY)),
        (TextStyle::Monospace, FontId::monospace(text::BODY - 1.0)),
        (TextStyle::Heading, strong_font(text::HEADING)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(size::GAP, 6.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.interact_size = vec2(size::CONTROL, size::CONTROL);
    spacing.window_margin = Margin::same(16);
    spacing.menu_margin = Margin::same(8);
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.tooltip_width = 320.0;

    let visuals = &mut style.visuals;
    let line = Stroke::new(1.0, palette.line);
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.card;
    visuals.window_stroke = line;
    visuals.window_corner_radius = size::CARD_CORNER.into();
    visuals.menu_corner_radius = size::CORNER.into();
    visuals.window_shadow = Shadow { offset: [0, 8], blur: 28, spread: 0, color: palette.shadow };
    visuals.popup_shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: palette.shadow };
    visuals.extreme_bg_color = palette.backdrop;
    visuals.faint_bg_color = palette.card;
    visuals.weak_text_color = Some(palette.text_weak);
    visuals.hyperlink_color = palette.info;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.danger;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.25);
    // Also the text of a chosen button, which must read on that fill.
    visuals.selection.stroke =
        Stroke::new(1.0, palette.accent.lerp_to_gamma(palette.text_strong, 0.3));
    visuals.text_cursor.stroke.color = palette.accent;
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline, ink) in [
        (&mut widgets.noninteractive, palette.panel, palette.line, palette.text),
        (&mut widgets.inactive, palette.control, palette.line, palette.text),
        (&mut widgets.hovered, palette.control_hovered, palette.text_weak, palette.text_strong),
        (&mut widgets.active, palette.control_hovered, palette.accent, palette.text_strong),
        (&mut widgets.open, palette.control_hovered, palette.line, palette.text_strong),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.5, ink);
        widget.corner_radius = size::CORNER.into();
    }
    // Checkboxes and sliders have no text to show where they are.
    widgets.inactive.bg_fill = palette.control.lerp_to_gamma(palette.text_weak, 0.3);
}
