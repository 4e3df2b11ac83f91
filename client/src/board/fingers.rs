//! Fingers on the map: one drags it, and two pinch it.
//!
//! egui makes a mouse of the first finger, which would click at the end of a pinch, and would stop
//! dragging once that finger has left. So the touches are followed here, and only taps are egui's.

use std::collections::BTreeMap;

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, Ui, Vec2};

use super::camera::Camera;

/// Fingers that are closer together than this give no steady scale.
const LEAST_SPREAD: f32 = 4.0;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Press {
    #[default]
    Mouse,
    /// One finger that has stayed where it came down.
    Tap,
    /// Fingers that move the map, and click nothing.
    Gesture,
}

struct Finger {
    /// Where it was when the map last followed it.
    from: Pos2,
    to: Pos2,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: BTreeMap<(TouchDeviceId, TouchId), Finger>,
    /// What the latest press is or was. It outlasts the fingers, since the click can come later.
    pub press: Press,
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn steer(&mut self, ui: &Ui, camera: &mut Camera) {
        let (events, touching) = ui.input(|input| (input.events.clone(), input.any_touches()));
        let by_touch = touching || events.iter().any(|it| matches!(it, Event::Touch { .. }));
        for event in events {
            match event {
                Event::PointerButton { pressed: true, .. } if !by_touch => {
                    self.press = Press::Mouse
                }
                Event::Touch { device_id, id, phase, pos, .. } => {
                    self.touch(ui, camera, (device_id, id), phase, pos);
                }
                _ => {}
            }
        }
        self.follow(camera);
        // A finger may have left while the map was not on show.
        if !touching {
            self.down.clear();
        }
    }

    fn touch(
        &mut self,
        ui: &Ui,
        camera: &mut Camera,
        id: (TouchDeviceId, TouchId),
        phase: TouchPhase,
        pos: Pos2,
    ) {
        if phase == TouchPhase::Start {
            let uncovered = ui.layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id());
            if self.are_down() || (camera.window.contains(pos) && uncovered) {
                self.follow(camera);
                self.press = if self.are_down() { Press::Gesture } else { Press::Tap };
                self.down.insert(id, Finger { from: pos, to: pos });
            }
            return;
        }
        let Some(finger) = self.down.get_mut(&id) else { return };
        finger.to = pos;
        let slop = ui.options(|options| options.input_options.max_click_dist);
        if finger.from.distance(pos) > slop || phase == TouchPhase::Cancel {
            self.press = Press::Gesture;
        }
        if phase != TouchPhase::Move {
            self.follow(camera);
            self.down.remove(&id);
        }
    }

    /// Keeps the ground under the fingers. It takes all their moves together, since one at a time
    /// they would look like a pinch.
    fn follow(&mut self, camera: &mut Camera) {
        if self.press != Press::Gesture || self.down.values().all(|it| it.from == it.to) {
            return;
        }
        let ((from, before), (to, after)) = (self.grip(|it| it.from), self.grip(|it| it.to));
        if before.min(after) >= LEAST_SPREAD {
            camera.zoom_about(from, after / before);
        }
        camera.pan(to - from);
        self.down.values_mut().for_each(|finger| finger.from = finger.to);
    }

    /// The fingers' middle, and their mean distance from it.
    fn grip(&self, at: fn(&Finger) -> Pos2) -> (Pos2, f32) {
        let (points, count) = (self.down.values().map(at), self.down.len() as f32);
        let middle =
            (points.clone().fold(Vec2::ZERO, |sum, it| sum + it.to_vec2()) / count).to_pos2();
        (middle, points.map(|point| point.distance(middle)).sum::<f32>() / count)
    }
}
