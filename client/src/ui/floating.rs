//! What floats over a board.

use egui::{Align2, Area, Frame, Margin, Order, Rect, Ui};

use super::theme;

/// A layer at one edge or corner of the board.
pub(crate) fn floating(ui: &Ui, name: &str, align: Align2, inside: Rect) -> Area {
    Area::new(ui.scope_id().with(name))
        .order(Order::Middle)
        .pivot(align)
        .fixed_pos(align.pos_in_rect(&inside))
        .constrain_to(inside)
        .fade_in(false)
}

pub(crate) fn glass(ui: &Ui) -> Frame {
    let frame = theme::card(ui).inner_margin(Margin::symmetric(10, 8));
    frame.fill(theme::palette(ui).panel).shadow(ui.visuals().popup_shadow)
}
