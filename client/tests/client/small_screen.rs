//! What every screen must be like on a phone.

use egui::{Role, Ui, UiBuilder, Vec2};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};

pub const UPRIGHT: Vec2 = Vec2::new(360.0, 640.0);
pub const SIDEWAYS: Vec2 = Vec2::new(640.0, 360.0);
const LEAST: f32 = 43.5;

/// Provinces and units are buttons only to a screen reader, and are the ones with descriptions.
fn is_target(node: &Node) -> bool {
    use Role::*;
    let node = node.accesskit_node();
    let pressed = [
        Button,
        CheckBox,
        RadioButton,
        ComboBox,
        Tab,
        ListItem,
        Link,
        MenuItem,
        DisclosureTriangle,
    ];
    let set = [TextInput, MultilineTextInput, PasswordInput, Slider, SpinButton];
    (pressed.contains(&node.role()) || set.contains(&node.role()))
        && node.description().is_none()
        && !node.is_disabled()
        && !node.is_hidden()
}

/// The harness keeps a margin, which a phone cannot spare.
pub fn whole_screen(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let screen = ui.content_rect();
    let mut whole = ui.new_child(UiBuilder::new().max_rect(screen));
    whole.set_clip_rect(screen);
    content(&mut whole);
}

/// Every control is large enough, none sticks out at a side, and the lowest can be scrolled to.
#[track_caller]
pub fn check<State>(harness: &mut Harness<State>, what: &str) {
    harness.run_steps(3);
    let screen = harness.ctx.content_rect().expand(0.5);
    let targets = || harness.root().children_recursive().filter(is_target);
    let faulty = targets().filter(|node| {
        let rect = node.rect();
        rect.size().min_elem() < LEAST
            || rect.left() < screen.left()
            || rect.right() > screen.right()
    });
    let name = |node: &Node| node.accesskit_node().label().or_else(|| node.value());
    let faults: Vec<_> = faulty.map(|node| (name(&node), node.rect())).collect();
    assert!(targets().next().is_some(), "{what} has no controls");
    assert!(faults.is_empty(), "{what}, at {:?}: {faults:#?}", screen.size());

    let lowest = targets().max_by(|a, b| a.rect().bottom().total_cmp(&b.rect().bottom()));
    if let Some(lowest) = lowest.filter(|node| node.rect().bottom() > screen.bottom()) {
        let (id, name) = (lowest.accesskit_node().id(), name(&lowest));
        lowest.scroll_to_me();
        harness.run_steps(3);
        let mut nodes = harness.root().children_recursive();
        let place = nodes.find(|node| node.accesskit_node().id() == id).map(|node| node.rect());
        assert!(
            place.is_none_or(|it| screen.contains(it.center())),
            "{what}: {name:?} is out of reach"
        );
    }
}
