//! Explanations that a finger can reach too.

use egui::{Id, Response, Tooltip, Vec2, WidgetText};

use super::theme::size;
use super::window;

pub(crate) trait Tip {
    /// For what is no button: shows on hover, or from a tap until the next one. A button shows its
    /// hover text while it is held.
    fn tip(self, words: impl Into<WidgetText>) -> Self;
}

impl Tip for Response {
    fn tip(self, words: impl Into<WidgetText>) -> Self {
        let (ctx, key) = (&self.ctx, Id::unique("tapped tip"));
        let mut shown = ctx.data(|data| data.get_temp(key)) == Some(self.id);
        let tap =
            ctx.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.primary_clicked()));
        if let Some(at) = tap.filter(|_| window::by_touch(ctx)) {
            let seen = self.interact_rect;
            let slack = (Vec2::splat(size::TOUCH) - seen.size()).max(Vec2::ZERO) / 2.0;
            let taken = ctx.interaction_snapshot(|snapshot| snapshot.clicked.is_some());
            let near = seen.is_positive() && seen.expand2(slack).contains(at) && !taken;
            let layer = ctx.layer_id_at(at).unwrap_or(egui::LayerId::background());
            if shown {
                ctx.data_mut(|data| data.remove::<Id>(key));
                shown = false;
            } else if (near || seen.contains(at)) && layer == self.layer_id {
                ctx.data_mut(|data| data.insert_temp(key, self.id));
                shown = true;
            }
        }
        if !shown {
            return self.on_hover_text(words);
        }
        Tooltip::always_open(ctx.clone(), self.layer_id, self.id, self.rect).show(|ui| {
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(words)
        });
        self
    }
}
