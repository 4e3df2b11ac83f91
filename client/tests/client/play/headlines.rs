use brink_protocol::{Ending, EndingKind, SeatId};
use egui::Role;
use egui_kittest::kittest::NodeT;

use super::Player;
use crate::rehearsal::Rehearsal;

impl Player {
    /// Resolves a phase, and lets it play out.
    fn watch(&mut self, orders: &[&str]) -> &mut Self {
        self.0.state_mut().resolve(orders);
        self.0.run_steps(16);
        self
    }

    fn all_words(&self) -> Vec<String> {
        let nodes = self.0.root().children_recursive();
        nodes.filter_map(|node| node.accesskit_node().label().or_else(|| node.value())).collect()
    }

    fn end_with(&mut self, winner: u8) -> &mut Self {
        let ending = Ending {
            kind: EndingKind::Victory,
            winners: vec![SeatId(winner)],
            reason: "So.".into(),
        };
        let table = self.0.state_mut();
        table.advance(table.position.end(ending));
        self.0.run_steps(6);
        self
    }
}

#[test]
fn they_follow_the_animation_and_make_way_for_orders() {
    let mut player = Player::after("mad", "France", &["F kie - hol", "", "M kie B"]);
    player.0.state_mut().resolve(&["M kie ! par", "A mar - spa"]);
    player.0.run_steps(2);
    assert!(!player.sees("fires at you"));
    player.0.run_steps(12);
    assert!(player.sees("Germany fires at you, in Paris") && player.sees("You lose Paris"));
    assert!(!player.click("Spain").sees("fires at you"));
}

/// Russia's strike and Turkey's gain are out of France's sight, so it cannot tell the twins apart.
#[test]
fn neither_they_nor_the_ending_tell_what_fog_hides() {
    let screens =
        [["F sev - rum", "M ukr B", "A con - bul"], ["", "", ""]].map(|[take, build, other]| {
            let mut player = Player::at(Rehearsal::new("mad", &["fog=true"], "France"));
            let mut screens = Vec::new();
            for orders in [&[take, other, "A mar - spa"][..], &[], &[], &[], &[build]] {
                screens.push(player.watch(orders).all_words());
            }
            screens.push(player.end_with(0).all_words());
            screens
        });
    assert_eq!(screens[0], screens[1]);
    assert!(
        screens[0].concat().iter().filter(|words| words.contains("You take Spain")).count() > 1
    );

    let mut russia = Player::at(Rehearsal::new("mad", &["fog=true"], "Russia"));
    for orders in ["F sev - rum", "", "", "", "M ukr B"] {
        russia.watch(&[orders]);
    }
    assert!(russia.sees("You now have a missile"));
}

#[test]
fn the_ending_puts_winners_first_and_its_moments_open_the_replay() {
    let mut player =
        Player::after("mad", "France", &["F kie - hol", "", "M kie B", "M kie ! par", ""]);
    let words = player.end_with(2).all_words();
    let place = |name: &str| words.iter().position(|it| it == name).unwrap();
    assert!(place("France") < place("Russia"));
    assert!(player.sees("Germany: 1 fired, 0 taken") && player.sees("You: 0 fired, 1 taken"));
    player.pick(Role::ListItem, "Spring 1902 moves: Germany fires at you, in Paris");
    assert_eq!(player.0.state().commands.last(), Some(&brink::play::PlayCommand::ShowStep(4)));
}

#[test]
fn the_report_is_searched_and_filtered_over_the_whole_game() {
    let phases = ["A par - bur; A mun - bur; F lon - nth", "", "", "", "", ""];
    let mut player = Player::after("standard", "France", &phases);
    assert!(!player.pick(Role::Tab, "Report").sees("Bounced"));
    assert!(player.click("Failed").sees("Army Munich → Burgundy") && !player.sees("→ North Sea"));
    player.click("All").pick(Role::TextInput, "Search the reports");
    player.0.event(egui::Event::Text("england NORTH".into()));
    player.settle();
    assert!(player.sees("Fleet London → North Sea") && !player.sees("Bounced"));
}
