//! The widgets on the screen by their accessible names, for a script that drives the page. They
//! hold nothing that is not drawn, and cost nothing until they are asked for.

use std::collections::HashMap;

use egui::accesskit::{Node, NodeId, Toggled};
use egui::{Context, FullOutput, Plugin, Rect, WidgetRect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{canvas, page};

/// Has the next frame's widgets handed to the page.
#[wasm_bindgen(js_name = requestWidgets)]
pub fn request_widgets() {
    let Some(ctx) = canvas::context() else { return };
    ctx.add_plugin(Reporter);
    ctx.enable_accesskit();
    ctx.request_repaint();
}

#[derive(Serialize)]
struct Widget<'a> {
    role: String,
    name: &'a str,
    value: Option<&'a str>,
    enabled: bool,
    selected: bool,
    focused: bool,
    /// Left, top, right and bottom, in CSS pixels from the canvas's corner.
    bounds: [f32; 4],
    /// What a pointer can reach of it, unless it is scrolled away or its middle is covered.
    reach: Option<[f32; 4]>,
}

struct Reporter;

impl Plugin for Reporter {
    fn debug_name(&self) -> &'static str {
        "widgets for the page"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        ctx.disable_accesskit();
        let places: HashMap<NodeId, WidgetRect> = ctx.viewport(|viewport| {
            let all = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            all.map(|widget| (widget.id.accesskit_id(), *widget)).collect()
        });
        let nodes = tree.nodes.iter();
        let mut widgets: Vec<_> = nodes
            .filter_map(|(id, node)| describe(ctx, node, places.get(id)?, *id == tree.focus))
            .collect();
        // In reading order, since the tree's own is that of a hash table.
        widgets.sort_by_key(|widget| (widget.bounds[1] as i32, widget.bounds[0] as i32));
        page::widgets_drawn(&serde_json::to_string(&widgets).unwrap_or_default());
    }
}

fn describe<'a>(
    ctx: &Context,
    node: &'a Node,
    place: &WidgetRect,
    focused: bool,
) -> Option<Widget<'a>> {
    let name = node.label().or(node.value())?;
    let sides = |rect: Rect| {
        [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|side| side * ctx.zoom_factor())
    };
    let reach = place.interact_rect.intersect(ctx.content_rect());
    let on_top = ctx.layer_id_at(reach.center()).is_none_or(|layer| layer == place.layer_id);
    Some(Widget {
        role: format!("{:?}", node.role()),
        name,
        value: node.value(),
        enabled: !node.is_disabled(),
        selected: node.toggled() == Some(Toggled::True) || node.is_selected() == Some(true),
        focused,
        bounds: sides(place.rect),
        reach: (reach.is_positive() && on_top).then(|| sides(reach)),
    })
}
