//! The map widget on its own, on every built-in map.

use brink::board::{Focus, Ink, MapView, Scene, Stance, Token};
use brink_maps::{Map, ProvinceId, Unit, UnitKind};
use brink_protocol::Mark;
use egui::{Key, Pos2, Rect, Shape, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::Player;

const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1000.0, 800.0));

struct Table {
    scene: Scene,
    view: MapView,
    clicked: Option<ProvinceId>,
}

fn harness(map: &'static Map) -> Harness<'static, Table> {
    let scene = Scene::empty(map);
    let table = Table { view: MapView::new(&scene, WINDOW).unwrap(), scene, clicked: None };
    let show = |ui: &mut egui::Ui, table: &mut Table| {
        if brink::theme::installed(ui) {
            let pointing = table.view.show(ui, WINDOW, &table.scene, &Focus::default());
            table.clicked = pointing.clicked.or(table.clicked);
        }
    };
    Harness::builder().with_size(WINDOW.size()).build_ui_state(show, table)
}

/// A border that crosses the seam.
fn across_the_seam() -> (ProvinceId, ProvinceId) {
    let shapes = brink_maps::shapes("world").unwrap();
    let x = |id: &ProvinceId| shapes.provinces[id].unit[0] / shapes.size[0];
    let western = brink_maps::world().provinces().iter().filter(|it| !it.pole && x(&it.id) < 0.1);
    let mut borders = western.flat_map(|it| it.borders.iter().map(|&next| (it.id, next)));
    borders.find(|(_, next)| x(next) > 0.9).unwrap()
}

#[test]
fn a_click_where_a_unit_stands_finds_its_province() {
    for map in brink_maps::ids().map(|id| brink_maps::by_id(id).unwrap()) {
        let mut view = MapView::new(&Scene::empty(map), WINDOW).unwrap();
        view.pan(vec2(437.0, 0.0));
        for province in map.provinces() {
            assert_eq!(view.province_at(view.spot(province.id).unwrap()), Some(province.id));
        }
    }
}

#[test]
fn both_sides_of_the_seam_can_be_clicked_in_one_view() {
    let (west, east) = across_the_seam();
    let mut harness = harness(brink_maps::world());
    harness.state_mut().view.bring_into_view(west);
    for province in [west, east] {
        harness.run_steps(2);
        harness.get_by_label(&brink_maps::world()[province].name).click();
        harness.run_steps(2);
        assert_eq!(harness.state().clicked, Some(province));
    }
}

#[test]
fn an_arrow_takes_the_short_way_round() {
    let (west, east) = across_the_seam();
    let mut harness = harness(brink_maps::world());
    let arrow = Mark::Move { from: west.into(), to: east.into(), by_convoy: false };
    harness.state_mut().scene.marks.push((arrow, Ink::Draft));
    harness.run_steps(2);
    let vertices = harness.output().shapes.iter().flat_map(|it| match &it.shape {
        Shape::Mesh(mesh) => &mesh.vertices[..],
        _ => &[],
    });
    let inked = vertices.filter(|vertex| vertex.color == brink::theme::DARK.map.order);
    let from_middle: Vec<f32> = inked.map(|it| (it.pos.x - WINDOW.center().x).abs()).collect();
    assert!(!from_middle.is_empty() && from_middle.iter().all(|&it| it > WINDOW.width() / 4.0));
}

#[test]
fn no_two_labels_collide_at_any_zoom() {
    for map in brink_maps::ids().map(|id| brink_maps::by_id(id).unwrap()) {
        let mut harness = harness(map);
        for _ in 0..3 {
            harness.state_mut().view.zoom_by(1.9);
            harness.run_steps(2);
            let labels = harness.output().shapes.iter().filter_map(|it| match &it.shape {
                Shape::Text(text) if text.override_text_color.is_none() => {
                    Some(text.galley.rect.translate(text.pos.to_vec2()).shrink2(vec2(0.5, 2.5)))
                }
                _ => None,
            });
            let labels: Vec<Rect> = labels.collect();
            assert!(!labels.is_empty());
            for (index, label) in labels.iter().enumerate() {
                assert!(!labels[..index].iter().any(|other| other.intersects(*label)), "{label:?}");
            }
        }
    }
}

#[test]
fn the_search_brings_a_province_into_view() {
    let mut player = Player::after("standard", "France", &[]);
    player.click("Zoom in, Zoom in, Zoom in, Zoom in");
    let shows = |player: &Player| {
        let window = player.0.get_by_label(brink_maps::europe().name()).rect();
        window.contains(
            player.0.get_by_role_and_label(egui::Role::Button, "Portugal").rect().center(),
        )
    };
    assert!(!shows(&player));
    player.press(Key::Slash).0.get_by_label("Province or power").type_text("portu");
    player.settle();
    assert!(shows(player.press(Key::Enter)));
}

#[test]
fn a_unit_keeps_its_place_and_size_through_a_zoom() {
    let (map, province) = (brink_maps::world(), "lon".parse::<ProvinceId>().unwrap());
    let mut scene = Scene::empty(map);
    let fleet = Unit::new(UnitKind::Fleet, province);
    scene.tokens.push(Token::unit(Some(map.powers()[0].id), fleet, Stance::Standing));
    let [red, green, blue] = map.powers()[0].rgb().unwrap();
    let mut view = MapView::new(&scene, WINDOW).unwrap();
    view.bring_into_view(province);
    let show = |ui: &mut egui::Ui, view: &mut MapView| {
        if brink::theme::installed(ui) {
            view.show(ui, WINDOW, &scene, &Focus::default());
        }
    };
    let builder = Harness::builder().with_size(WINDOW.size()).with_step_dt(1.0 / 60.0);
    let mut harness = builder.build_ui_state(show, view);
    harness.run_steps(2);
    for frame in 0..30 {
        harness.state_mut().zoom_by(if frame < 18 { 1.05 } else { 0.93 });
        harness.state_mut().pan(vec2(7.0, 2.0));
        harness.step();
        let vertices = harness.output().shapes.iter().flat_map(|it| match &it.shape {
            Shape::Mesh(mesh) => &mesh.vertices[..],
            _ => &[],
        });
        let (spot, radius) =
            (harness.state().spot(province).unwrap(), harness.state().unit_radius());
        let body = vertices.filter(|it| it.color == egui::Color32::from_rgb(red, green, blue));
        let reach = body.map(|vertex| vertex.pos.distance(spot)).fold(0.0, f32::max);
        assert!((radius - 2.5..radius).contains(&reach), "frame {frame}: {reach} of {radius}");
    }
}
