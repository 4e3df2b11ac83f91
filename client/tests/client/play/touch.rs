//! Fingers on the map, sent as a touch screen sends them: the first also stands in for a mouse.

use brink::board::{Focus, MapView, Scene, Stance, Token};
use brink_maps::ProvinceId;
use egui::{
    Event, Modifiers, PointerButton, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, Vec2, pos2,
    vec2,
};
use egui_kittest::Harness;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, pos2(360.0, 560.0));

struct Table {
    scene: Scene,
    focus: Focus,
    view: MapView,
    /// Every click, grab and long press.
    presses: Vec<Option<ProvinceId>>,
}

struct Phone(Harness<'static, Table>);

fn id(code: &str) -> ProvinceId {
    code.parse().unwrap()
}

impl Phone {
    /// Europe, with these units to order, and a province in the middle.
    fn new(units: &[&str], zoom: f32, middle: &str) -> Self {
        let mut scene = Scene::empty(brink_maps::europe());
        let token = |unit: &&str| Token::unit(None, unit.parse().unwrap(), Stance::Standing);
        scene.tokens.extend(units.iter().map(token));
        let starts = scene.tokens.iter().map(|token| token.place.province).collect();
        let mut view = MapView::new(&scene, WINDOW).unwrap();
        view.zoom_by(zoom);
        view.pan(WINDOW.center() - view.spot(id(middle)).unwrap());
        let table =
            Table { scene, focus: Focus { starts, ..Focus::default() }, view, presses: vec![] };
        let show = |ui: &mut egui::Ui, table: &mut Table| {
            if brink::theme::installed(ui) {
                let pointing = table.view.show(ui, WINDOW, &table.scene, &table.focus);
                let (pressed, response) =
                    (pointing.clicked.or(pointing.grabbed), pointing.response);
                if pressed.is_some() || response.clicked() || response.secondary_clicked() {
                    table.presses.push(pressed);
                }
            }
        };
        let builder = Harness::builder().with_size(WINDOW.size()).with_step_dt(0.05);
        let mut harness = builder.build_ui_state(show, table);
        harness.run_steps(3);
        Self(harness)
    }

    /// One frame, in which each of these fingers does the same thing.
    fn touch(&mut self, phase: TouchPhase, fingers: &[(u64, Pos2)]) {
        for &(finger, pos) in fingers {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
            let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
            let events = &mut self.0.input_mut().events;
            events.push(Event::Touch { device_id, id, phase, pos, force: None });
            events.extend(match phase {
                _ if finger != 0 => vec![],
                TouchPhase::Start => vec![Event::PointerMoved(pos), press(true)],
                TouchPhase::Move => vec![Event::PointerMoved(pos)],
                TouchPhase::End | TouchPhase::Cancel => vec![press(false), Event::PointerGone],
            });
        }
        self.0.step();
    }

    /// Each finger comes down at its first point, slides to its second, and leaves.
    fn slide(&mut self, frames: u8, paths: &[[Pos2; 2]]) {
        let at = |share: f32| -> Vec<_> {
            (0..).zip(paths).map(|(finger, [from, to])| (finger, from.lerp(*to, share))).collect()
        };
        self.touch(TouchPhase::Start, &at(0.0));
        for frame in 1..=frames {
            self.touch(TouchPhase::Move, &at(f32::from(frame) / f32::from(frames)));
        }
        self.touch(TouchPhase::End, &at(1.0));
        self.0.step();
    }

    fn tap(&mut self, pos: Pos2) -> Option<ProvinceId> {
        self.slide(0, &[[pos; 2]]);
        let [pressed] = std::mem::take(&mut self.0.state_mut().presses).try_into().unwrap();
        pressed
    }

    fn spot(&self, code: &str) -> Pos2 {
        self.0.state().view.spot(id(code)).unwrap()
    }

    /// A point this far from a province's unit, on some other province's ground.
    fn outside(&self, code: &str, distance: f32) -> Pos2 {
        let round = (0..36u8).map(|step| Vec2::angled(f32::from(step * 7).to_radians()) * distance);
        let mut points = round.map(|way| self.spot(code) + way);
        let elsewhere = |ground: ProvinceId| ground != id(code);
        points.find(|&it| self.0.state().view.province_at(it).is_some_and(elsewhere)).unwrap()
    }

    #[track_caller]
    fn has_moved(&self, expected: &[(&str, Pos2)]) {
        for &(code, spot) in expected {
            assert!(
                self.spot(code).distance(spot) < 0.5,
                "{code}: {:?}, not {spot:?}",
                self.spot(code)
            );
        }
        assert_eq!(self.0.state().presses, []);
    }
}

#[test]
fn a_pinch_keeps_the_ground_under_both_fingers_and_clicks_nothing() {
    // The first finger rests, which to egui is a click if it is short and a long press if not.
    for (frames, factor) in [(4, 1.8), (4, 0.85), (24, 1.5)] {
        let mut phone = Phone::new(&["A mun"], 3.0, "mun");
        let (munich, vienna) = (phone.spot("mun"), phone.spot("vie"));
        let goal = munich.lerp(vienna, factor);
        phone.slide(frames, &[[munich; 2], [vienna, goal]]);
        phone.has_moved(&[("mun", munich), ("vie", goal)]);
        assert_eq!(phone.tap(munich), Some(id("mun")));
    }
}

#[test]
fn a_finger_drags_the_map_even_from_a_unit_and_clicks_nothing() {
    let mut phone = Phone::new(&["A mun"], 3.0, "mun");
    let (munich, vienna, by) = (phone.spot("mun"), phone.spot("vie"), vec2(-50.0, 30.0));
    phone.slide(20, &[[munich, munich + by]]);
    phone.has_moved(&[("mun", munich + by), ("vie", vienna + by)]);
}

#[test]
fn the_finger_that_is_left_after_a_pinch_drags_on() {
    let mut phone = Phone::new(&[], 3.0, "mun");
    let (munich, vienna, by) = (phone.spot("mun"), phone.spot("vie"), vec2(20.0, -25.0));
    phone.touch(TouchPhase::Start, &[(0, munich), (1, vienna)]);
    phone.touch(TouchPhase::End, &[(0, munich)]);
    phone.touch(TouchPhase::Move, &[(1, vienna + by)]);
    phone.touch(TouchPhase::End, &[(1, vienna + by)]);
    phone.has_moved(&[("mun", munich + by), ("vie", vienna + by)]);
}

#[test]
fn a_unit_is_a_target_44_points_wide_to_a_finger_but_not_to_a_mouse() {
    let mut phone = Phone::new(&["F lon"], 1.5, "lon");
    let (near, far) = (phone.outside("lon", 21.5), phone.outside("lon", 23.0));
    assert_eq!(phone.tap(near), Some(id("lon")));
    assert_ne!(phone.tap(far), Some(id("lon")));

    phone.0.hover_at(near);
    phone.0.drag_at(near);
    phone.0.drop_at(near);
    phone.0.run_steps(2);
    assert_eq!(phone.0.state().presses, [phone.0.state().view.province_at(near)]);
}

#[test]
fn a_tap_near_a_small_province_hits_it() {
    let mut phone = Phone::new(&[], 1.3, "por");
    let at_sea = phone.spot("por") - vec2(20.0, 0.0);
    assert_eq!(phone.0.state().view.province_at(at_sea), Some(id("mao")));
    assert_eq!(phone.tap(at_sea), Some(id("por")));
}

#[test]
fn among_small_provinces_a_tap_prefers_where_the_order_can_go() {
    let mut phone = Phone::new(&[], 1.0, "hol");
    let belgium = phone.spot("bel");
    assert!(belgium.distance(phone.spot("hol")) < 22.0);
    assert_eq!(phone.tap(belgium), Some(id("bel")));
    phone.0.state_mut().focus.targets.insert(id("hol"));
    assert_eq!(phone.tap(belgium), Some(id("hol")));
    phone.0.state_mut().focus.targets.insert(id("bel"));
    assert_eq!(phone.tap(belgium), Some(id("bel")));
}
