//! The window's shape, which decides between the desktop's layout and the phone's.

use egui::{Context, Id, Ui, Vec2};

/// The least room, in points, for a sidebar beside the map.
const LEAST_DESKTOP: Vec2 = Vec2::new(1000.0, 500.0);
const LEAST_SIDEWAYS: f32 = 560.0;
/// A window that keeps less than this of its height during typing has lost it to a keyboard.
const ABOVE_A_KEYBOARD: f32 = 0.8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    #[default]
    Desktop,
    Upright,
    Sideways,
}

#[derive(Clone, Copy, Default)]
struct Measured {
    shape: Shape,
    /// The window before the typing began.
    whole: Vec2,
    height: f32,
    /// The last pass in which the height changed.
    resized: u64,
    keyboard: bool,
}

fn id() -> Id {
    Id::unique("window shape")
}

fn measured(ctx: &Context) -> Measured {
    ctx.data(|data| data.get_temp(id())).unwrap_or_default()
}

/// Call it at the start of a pass. A keyboard does not change the shape, since another layout
/// would take the focus from the box, and so put the keyboard away.
pub(super) fn measure(ctx: &Context) {
    let (mut now, size) = (measured(ctx), ctx.content_rect().size());
    if !(ctx.text_edit_focused() && size.x == now.whole.x && size.y < now.whole.y) {
        now.whole = size;
        now.shape = match size {
            Vec2 { x, y } if x >= LEAST_DESKTOP.x && y >= LEAST_DESKTOP.y => Shape::Desktop,
            Vec2 { x, y } if x >= LEAST_SIDEWAYS && x > y => Shape::Sideways,
            _ => Shape::Upright,
        };
    }
    now.keyboard = now.shape != Shape::Desktop && size.y < now.whole.y * ABOVE_A_KEYBOARD;
    if std::mem::replace(&mut now.height, size.y) != size.y {
        now.resized = ctx.cumulative_pass_nr();
    }
    ctx.data_mut(|data| data.insert_temp(id(), now));
}

pub(crate) fn shape(ctx: &Context) -> Shape {
    measured(ctx).shape
}

/// Whether it is the phone's layout, either way up.
pub(crate) fn compact(ctx: &Context) -> bool {
    shape(ctx) != Shape::Desktop
}

pub(crate) fn upright(ctx: &Context) -> bool {
    shape(ctx) == Shape::Upright
}

/// Whether the player may have no way to hover, right-click or press a key.
pub(crate) fn by_touch(ctx: &Context) -> bool {
    compact(ctx) || ctx.input(egui::InputState::has_touch_screen)
}

/// Whether a phone's keyboard is up, so that the bars must make way for the box.
pub(crate) fn keyboard_is_up(ctx: &Context) -> bool {
    measured(ctx).keyboard
}

/// Call it last inside a scroll area. It follows the box that is being typed in while a keyboard
/// slides up.
pub(crate) fn keep_focus_in_view(ui: &Ui) {
    const SETTLING: u64 = 3;
    if ui.cumulative_pass_nr() > measured(ui).resized + SETTLING || !ui.text_edit_focused() {
        return;
    }
    let field = ui.memory(egui::Memory::focused).and_then(|id| ui.read_response(id));
    let inside = |it: &egui::Response| {
        it.layer_id == ui.layer_id() && ui.min_rect().contains(it.rect.center())
    };
    if let Some(field) = field.filter(inside) {
        let at_once = egui::style::ScrollAnimation::none();
        ui.scroll_to_rect_animation(field.rect.expand(4.0), None, at_once);
        ui.request_repaint();
    }
}

/// Instructions that say "click", for whoever taps.
pub(crate) fn for_pointer(ctx: &Context, words: &str) -> String {
    if ctx.input(egui::InputState::has_touch_screen) {
        words.replace("Click", "Tap").replace("click", "tap")
    } else {
        words.to_owned()
    }
}
