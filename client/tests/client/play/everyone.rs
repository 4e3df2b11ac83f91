//! Play without a mouse, without full colour vision, or on a small screen.

use egui::{Key, Modifiers, Rect, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Player;

impl Player {
    /// Presses keys by their names, given between spaces. `Ready` is Ctrl+Enter.
    fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            match Key::from_name(name) {
                Some(key) => self.0.key_press(key),
                None => self.0.key_press_modifiers(Modifiers::COMMAND, Key::Enter),
            }
            self.settle();
        }
        self
    }

    /// Presses an arrow key until the cursor is on a province, and then Enter.
    fn point_at(&mut self, id: &str) -> &mut Self {
        let there = (0..12).any(|_| self.keys("Right").0.query_by_label(id).is_some());
        assert!(there, "the cursor never came to {id}");
        self.keys("Enter")
    }
}

#[test]
fn a_year_with_a_strike_is_played_from_the_keyboard() {
    let mut player = Player::after("mad", "France", &[]);
    player
        .point_at("mar")
        .point_at("spa")
        .point_at("par")
        .keys("S")
        .point_at("bre")
        .point_at("bre");
    assert_eq!(player.keys("Space H").draft(), "A mar - spa; A par S F bre; F bre H");
    player.keys("Ready Ready").point_at("mar").keys("M");
    assert_eq!(player.draft(), "M mar B");
    player.keys("Ready").point_at("mar").keys("F /");
    player.0.get_by_label("Province or power").type_text("munich");
    assert_eq!(player.keys("Enter Enter Y").draft(), "M mar ! mun");
    assert!(player.keys("Ready").sees("Munich is laid waste"));
}

#[test]
fn a_province_tells_a_screen_reader_whose_it_is() {
    let player = Player::after("standard", "France", &[]);
    let kiel = player.0.get_by_label("Kiel").accesskit_node().description();
    assert_eq!(kiel.as_deref(), Some("Coast · centre of Germany"));
}

#[test]
fn the_controls_fit_every_window_in_both_themes() {
    for (size, light) in
        [([1024.0, 640.0], false), ([1024.0, 640.0], true), ([3840.0, 2160.0], true)]
    {
        let mut player = Player::after("standard", "France", &["A par - bur; A mun - bur"]);
        brink::theme::set_light(&player.0.ctx, light);
        player.0.set_size(size.into());
        player.paste("A par - bur; A mar - bur; F bre - lon").keys("Escape X");
        let names =
            ["Sandbox", "Leave the sandbox", "Use my orders", "Show the result", "Next unit"];
        let rects = names.map(|name| player.0.get_by_role_and_label(Role::Button, name).rect());
        let window = Rect::from_min_size(egui::Pos2::ZERO, size.into());
        for (index, rect) in rects.iter().enumerate() {
            let clear = rects[..index].iter().all(|other| !other.intersects(*rect));
            assert!(clear && window.contains_rect(*rect), "{} at {size:?}", names[index]);
        }
    }
}

type Matrix = [[f32; 3]; 3];

/// On linear RGB, by Machado, Oliveira and Fernandes (2009), at full severity.
#[rustfmt::skip]
const VISIONS: [(&str, Matrix); 4] = [
    ("full colour", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]),
    ("deuteranopia", [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
    ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
];

/// A colour as seen, in Ottosson's Oklab, where about 0.02 is just noticeable.
fn seen(colour: [u8; 3], vision: Matrix) -> [f32; 3] {
    let apply = |matrix: Matrix, [x, y, z]: [f32; 3]| matrix.map(|[a, b, c]| a * x + b * y + c * z);
    let linear = apply(vision, colour.map(egui::ecolor::linear_f32_from_gamma_u8));
    let to_cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
    let to_lab = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
    apply(to_lab, apply(to_cones, linear.map(|it| it.clamp(0.0, 1.0))).map(f32::cbrt))
}

#[test]
fn europes_powers_differ_under_each_kind_of_colour_blindness() {
    let powers = brink_maps::europe().powers();
    for (name, vision) in VISIONS {
        for (index, one) in powers.iter().enumerate() {
            for other in &powers[..index] {
                let [a, b] = [one, other].map(|power| seen(power.rgb().unwrap(), vision));
                let distance = a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
                assert!(distance > 0.1, "{} and {} under {name}: {distance}", one.name, other.name);
                assert_ne!(one.name[..1], other.name[..1], "units carry their power's initial");
            }
        }
    }
}
