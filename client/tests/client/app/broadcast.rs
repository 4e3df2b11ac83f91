//! Games that travel: the broadcast view, reports, animations, and turns from other sites.

use std::fs;

use egui::Key;
use serde_json::json;

use super::desk::Desk;
use super::server::{TestServer, cities};

fn press(desk: &mut Desk, key: Key) {
    desk.harness.key_press(key);
    desk.step();
}

#[test]
fn a_spectator_broadcasts_a_game_and_a_player_cannot() {
    let server = TestServer::start();
    let ada = server.player("Ada");
    let table = ada.create(cities("Friday", 2, &["delay_seconds=0"]));
    ada.ask(table, brink_protocol::Request::Start {});
    let link = server.link.to_table(table);
    let mut caster = Desk::joining("Caster", &link);
    caster.click("Save");
    caster.click("Broadcast view");
    caster.see("Watching live");
    assert!(caster.control("Save").is_none() && !caster.shows("127.0.0.1"));
    ada.pass(table);
    caster.see("Turn 2");
    press(&mut caster, Key::OpenBracket);
    press(&mut caster, Key::Space);
    caster.see("Paused");
    press(&mut caster, Key::Escape);
    caster.click("Save");

    let mut player = super::talk::Three::start(&[]);
    player.ada.click("Save");
    player.ada.see("This season's report");
    assert!(player.ada.control("Broadcast view").is_none());
}

#[test]
fn a_saved_game_of_the_diplomacy_package_plays_through_and_is_published() {
    let phase = |name, at: &str, to: &str| {
        let state =
            json!({"units": {"FRANCE": [format!("A {at}")]}, "centers": {"FRANCE": ["PAR"]}});
        json!({"name": name, "state": state, "orders": {"FRANCE": [format!("A {at} - {to}")]}})
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        json!({"phases": [phase("S1901M", "PAR", "BUR"), phase("F1901M", "BUR", "MUN")]})
            .to_string(),
    )
    .unwrap();
    let mut desk = Desk::new("Reader");
    desk.click("Open an exported game");
    desk.enter("Path", &file.path().display().to_string());
    desk.click("Play through");
    desk.see("History · 1 of 1");
    for button in ["Save", "This season's report", "BBCode", "Copy"] {
        desk.click(button);
    }
    desk.until("the report", |desk| {
        desk.clipboard.contains("[b]France[/b]\nArmy Paris → Burgundy")
    });
    desk.click("Save");
    desk.click("The game so far as an animation");
    desk.see("Saved as");
    let mut film = gif::Decoder::new(fs::File::open(&desk.saved_files()[0]).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| film.next_frame_info().unwrap().map(drop)).count(), 2);
}

#[test]
fn a_turn_from_another_site_is_explained_and_a_table_starts_from_its_position() {
    let mut desk = Desk::new("Ada");
    desk.click("Sandbox");
    desk.write(
        "Turn to read",
        "Fall 1903\nFrance\nA Par - Bur  FAILS\nGermany\nA Mun - Bur  FAILS\nItaly\nA Ven - Par",
    );
    desk.click("Read it");
    desk.see("Venice cannot reach Paris");
    desk.click("Copy the position");
    let position = desk.clipboard.clone();
    desk.click("Show the result");
    desk.see("Army Munich → Burgundy: ");
    for button in ["Leave the sandbox", "Back to Home", "Play now", "Game options"] {
        desk.click(button);
    }
    desk.write("Starting position", &position);
    desk.see("From F1903M");
}

#[test]
fn the_order_box_passes_over_other_powers_with_a_note() {
    let mut desk = Desk::new("Ada");
    desk.click("Sandbox");
    desk.click("Give orders");
    desk.enter("Typed orders", "Austria-Hungary:\nA Bud-Ser, F Tri-Alb (*bounce*)\nA Vie, no move received\nItaly\nA Ven-H");
    desk.see("Passed over the orders of Italy, and a line that gives no order.");
    desk.see("Albania");
}
