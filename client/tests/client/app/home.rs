//! Home's three doors.

use brink_protocol::{Fingerprint, Link};
use egui::{ViewportCommand, ViewportEvent, ViewportId};

use super::desk::Desk;
use super::server::TestServer;

#[test]
fn a_solo_game_goes_from_home_to_a_played_turn_and_resumes_with_its_draft() {
    let mut ada = Desk::new("Ada");
    for button in ["Play now", "Seat", "France", "Start"] {
        ada.click(button);
    }
    ada.see("Spring 1901 moves");
    ada.see("No clock");
    ada.enter("Typed orders", "A mar - spa");
    ada.click("Ready");
    ada.see("Fall 1901 moves");
    ada.see("No order for the army in Spain");
    ada.enter("Typed orders", "A spa - por");

    let mut ada = ada.restart();
    ada.see("Against bots · France · Fall 1901 moves");
    ada.click("Resume");
    ada.see("1 of 3 units ordered");

    ada.click("Step back");
    ada.see("History · 0 of 1");
    ada.see_no("Typed orders");
    ada.click("Back to the present");
    ada.see("1 of 3 units ordered");
}

#[test]
fn a_friend_joins_a_host_by_link_and_the_host_is_warned_before_closing() {
    let mut ada = Desk::new("Ada");
    for button in ["Host for friends", "Only this network", "Cities", "Create table"] {
        ada.click(button);
    }
    let link = ada.copy_link();
    assert!(link.table.is_some() && link.fingerprint.is_some(), "{link}");

    let mut boris = Desk::new("Boris");
    boris.enter("Link to join", &format!("come and play (<{link}>)!"));
    boris.see("A player runs this server");
    boris.click("Sit down");
    ada.see("AT THE TABLE · 2 OF 7");
    ada.click("Start the game");
    boris.see("Turn 1");
    boris.see("Online");

    let viewport = ada.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    ada.step();
    let commands = &ada.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    ada.see("You are hosting 1 game");
    drop(ada);
    boris.see("Reconnecting");
}

#[test]
fn the_host_chooses_the_address_in_the_link() {
    let mut ada = Desk::new("Ada");
    for button in ["Host for friends", "Only this network", "Back to Lobby", "Change address"] {
        ada.click(button);
    }
    ada.enter("Address", "two words");
    ada.see("Write a host name or an address");
    ada.enter("Address", "Games.example:4000");
    assert_eq!(ada.copy_link().authority(), "games.example:4000");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = tempfile::TempDir::new().unwrap();
    let mut profile = brink_remote::ProfileFolder::open(Some(folder.path().into())).unwrap();
    profile.set_setting("listen", Some(&taken.local_addr().unwrap().to_string())).unwrap();
    let mut ada = Desk::with_profile(folder);
    ada.click("Host for friends");
    ada.click("Only this network");
    ada.see(&format!("port {} is already in use", taken.local_addr().unwrap().port()));
    drop(taken);
    ada.click("Try again");
    ada.see("Hosting");
}

#[test]
fn a_bad_link_says_what_to_do() {
    let server = TestServer::start();
    let mut ada = Desk::new("Ada");
    ada.enter("Link to join", &server.link.to_string()[..40]);
    ada.see("it may have been cut short");
    let wrong = Link { fingerprint: Some(Fingerprint([7; 32])), ..server.link.clone() };
    ada.enter("Link to join", &wrong.to_string());
    ada.see("ask the host for a fresh link");
    ada.see("Offline");
}

#[test]
fn a_server_password_is_asked_for_once() {
    let server = TestServer::with(|config| config.password = Some("sesame".into()));
    let mut ada = Desk::joining("Ada", &server.link);
    ada.enter("Server password", "sesame");
    ada.see("No tables yet");
    let mut ada = ada.restart();
    ada.click("Connect");
    ada.see("No tables yet");
}

#[test]
fn a_recovery_code_moves_an_identity_whose_name_is_taken() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    for button in ["New table", "Create table", "Your account"] {
        ada.click(button);
    }
    ada.enter("New name", "Countess");
    ada.click("Copy my code");
    ada.see("You are now Countess");

    let mut laptop = Desk::joining("Countess", &server.link);
    laptop.see("Choose a name for this server");
    laptop.enter("Recovery code to use", &ada.clipboard);
    laptop.see("Open Ada’s table");
}

#[test]
fn every_rules_page_can_be_read() {
    let mut ada = Desk::new("Ada");
    ada.click("Rules");
    for rules in brink_rules::GAMES {
        let info = rules.info();
        ada.click(info.name);
        let opening = info.rules_page.lines().nth(2).unwrap_or(info.name);
        ada.see(opening.split(['`', '*', '[', '.']).next().unwrap());
    }
}
