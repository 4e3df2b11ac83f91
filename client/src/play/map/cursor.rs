//! Pointing at provinces with the keyboard.

use brink_maps::ProvinceId;
use egui::{Key, Ui, Vec2};

use crate::board::{Focus, MapView};
use crate::model::Scene;
use crate::platform::outlines;
use crate::ui::keys::shortcut;

const WAYS: [(Key, Vec2); 4] = [
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowDown, Vec2::DOWN),
    (Key::ArrowUp, Vec2::UP),
];

/// Moves the cursor among the provinces that can be clicked next. Gives the one that Enter took.
///
/// Each arrow key walks them all in order along its axis, and wraps, so none is out of reach.
pub(in crate::play) fn steer(
    ui: &Ui,
    cursor: &mut Option<ProvinceId>,
    view: &mut MapView,
    scene: &Scene,
    focus: &Focus,
) -> Option<ProvinceId> {
    if ui.memory(|memory| memory.focused().is_some()) {
        return None;
    }
    for (_, way) in WAYS.into_iter().filter(|&(key, _)| shortcut(ui, key)) {
        let stops: Vec<ProvinceId> =
            match [&focus.targets, &focus.starts].into_iter().find(|it| !it.is_empty()) {
                Some(stops) => stops.iter().copied().collect(),
                None => scene.map.provinces().iter().map(|province| province.id).collect(),
            };
        let shapes = outlines::of(scene.map.id())?;
        let rank = |id: &ProvinceId| {
            let spot = shapes.provinces.get(id).map_or(Vec2::ZERO, |shape| shape.unit.into());
            [way, way.rot90()].map(|axis| (spot.dot(axis) * 10.0) as i32)
        };
        let here = cursor.or(focus.chosen.first().copied()).map(|here| rank(&here));
        *cursor = stops.into_iter().min_by_key(|stop| (Some(rank(stop)) <= here, rank(stop)));
        cursor.iter().for_each(|&province| view.bring_into_view(province));
        ui.request_repaint();
    }
    cursor.filter(|_| shortcut(ui, Key::Enter))
}
