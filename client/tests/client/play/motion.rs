//! Turns that play out, the reasons for failures, and the chart of history.

use brink::play::PlayCommand;
use brink::theme;
use egui::{Color32, Key, Pos2, Role, Shape};
use egui_kittest::kittest::Queryable;

use super::Player;
use crate::rehearsal::Rehearsal;

impl Player {
    /// The discs of a colour that are in motion: whatever is at rest is part of a mesh.
    fn discs(&self, fill: Color32, least_radius: f32) -> Vec<Pos2> {
        let discs = self.0.output().shapes.iter().filter_map(|it| match &it.shape {
            Shape::Circle(disc)
                if disc.fill == fill && disc.radius > least_radius && disc.center.x < 1000.0 =>
            {
                Some(disc.center)
            }
            _ => None,
        });
        discs.collect()
    }

    /// Resolves a phase, and gives how far the French fleet is from Brest towards the Channel in
    /// each of the passes that follow.
    fn voyage(&mut self, orders: &[&str]) -> Vec<f32> {
        let [from, to] =
            ["Brest", "English Channel"].map(|it| self.0.get_by_label(it).rect().center());
        let blue = theme::rgb(self.0.state().table.seats[2].title.colour);
        self.0.state_mut().resolve(orders);
        let passes = (0..8).flat_map(|_| {
            self.0.step();
            self.discs(blue, 8.0)
        });
        passes.map(|at| (at - from).dot(to - from) / from.distance_sq(to)).collect()
    }
}

#[test]
fn a_unit_slides_and_a_bounced_one_recoils() {
    let slide = Player::after("standard", "France", &[]).voyage(&["F bre - eng"]);
    assert!(slide.is_sorted() && slide[0] < 0.01 && slide[slide.len() - 1] > 0.95, "{slide:?}");
    assert!(slide.iter().any(|share| (0.1..0.9).contains(share)), "{slide:?}");
    let bounce = Player::after("standard", "France", &[]).voyage(&["F bre - eng", "F lon - eng"]);
    let farthest = bounce.iter().copied().fold(0.0, f32::max);
    assert!((0.25..0.5).contains(&farthest) && bounce[bounce.len() - 1] < 0.05, "{bounce:?}");
}

#[test]
fn reduced_motion_shows_the_result_at_once() {
    let mut player = Player::after("standard", "France", &[]);
    theme::set_reduced_motion(&player.0.ctx, true);
    assert!(player.voyage(&["F bre - eng"]).is_empty());
    assert!(player.sees("French fleet in English Channel") && !player.sees("Play the last turn"));
}

#[test]
fn a_missile_flies_and_can_be_skipped_and_played_again() {
    let mut player = Player::after("mad", "France", &["A mar - spa", "", "M gas B"]);
    let [from, to] = ["Gascony", "Munich"].map(|it| player.0.get_by_label(it).rect().center());
    player.0.state_mut().resolve(&["M gas ! mun"]);
    player.settle();
    let [missile] = player.discs(Color32::WHITE, 4.0)[..] else { panic!("one missile flies") };
    assert!(from.x < missile.x && missile.x < to.x && missile.y < from.lerp(to, 0.5).y);
    assert_eq!(player.press(Key::Escape).discs(Color32::WHITE, 4.0), []);
    assert!(player.click("Play the last turn again").sees("Skip"));
}

#[test]
fn dice_roll_before_they_show() {
    let mut table = Rehearsal::new("standard", &[], "France");
    table.resolve(&[]);
    let (at, mut rolled) = (brink_maps::ProvinceId::of("par"), table.frames.pop().unwrap());
    let dice = brink_protocol::Mark::Dice { at, attacker: vec![], defender: vec![1] };
    rolled.report.lines[0].marks = vec![dice];
    let mut player = Player::at(table);
    player.0.state_mut().frames.push(rolled);
    let pips = |player: &mut Player| {
        player.0.step();
        let tray = player.0.get_by_label("Paris").rect().center() - egui::vec2(0.0, 28.0);
        player
            .discs(theme::DARK.map.outline, 1.0)
            .iter()
            .filter(|it| it.distance(tray) < 12.0)
            .count()
    };
    let faces = [(); 3].map(|()| pips(&mut player));
    assert!(faces[..2].iter().any(|&pips| pips > 1) && faces[2] == 1, "{faces:?}");
}

#[test]
fn a_click_on_a_unit_whose_order_failed_says_why() {
    let mut player = Player::after("standard", "France", &["A vie - gal; A war - gal"]);
    assert!(!player.sees("Army Warsaw → Galicia"));
    assert!(player.click("Warsaw").sees("Army Warsaw → Galicia") && player.sees("Vienna"));
    assert!(player.sees("Bounced") && !player.press(Key::Escape).sees("Army Warsaw → Galicia"));
}

#[test]
fn the_chart_scrubs_through_history() {
    let mut player = Player::after("standard", "France", &["A mar - spa", "", "", ""]);
    player.pick(Role::Tab, "Powers").pick(Role::Image, "Centres over time");
    assert_eq!(player.0.state().commands.last(), Some(&PlayCommand::ShowStep(2)));
    assert!(player.click("Units").sees("Units over time"));
}

#[test]
fn an_idle_screen_asks_for_no_repaint() {
    for game in ["standard", "nwo", "cities"] {
        let mut table = Rehearsal::new(game, &[], "");
        table.bots = Some(brink_bots::Level::Random);
        let mut player = Player::at(table);
        player.0.state_mut().resolve(&[]);
        player.0.hover_at(Pos2::new(500.0, 500.0));
        // Until the headlines have gone.
        player.0.run_steps(80);
        assert_eq!(player.0.ctx.repaint_causes().len(), 0, "{game}");
        assert!(!player.0.ctx.has_requested_repaint(), "{game}");
    }
}
