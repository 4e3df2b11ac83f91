//! Calling a player whose window is minimised. Nothing is drawn while these wait.

use std::time::{Duration, Instant};

use brink_protocol::{Audience, Request};
use brink_remote::OpenTable;
use egui::UserAttentionType::{self, Critical, Informational};
use egui::ViewportCommand;

use super::server::{PATIENCE, Player, TestServer, cities};
use super::years::Sitting;

/// Ada's client and Boris, in the first turn of Cities.
fn duel(server: &TestServer, options: &[&str]) -> (Sitting, Player) {
    let (mut ada, boris) =
        (Sitting::at(server, cities("Duel", 2, options)), server.player("Boris"));
    boris.join(ada.table);
    ada.witness.ask(ada.table, Request::Start {});
    ada.desk.see("builds left");
    ada.desk.step();
    (ada, boris)
}

fn flag(ada: &mut Sitting) -> Option<UserAttentionType> {
    ada.desk.tend_minimised().into_iter().find_map(|command| match command {
        ViewportCommand::RequestUserAttention(kind) => Some(kind),
        _ => None,
    })
}

#[track_caller]
fn next_flag(ada: &mut Sitting) -> UserAttentionType {
    let began = Instant::now();
    loop {
        if let Some(kind) = flag(ada) {
            return kind;
        }
        assert!(began.elapsed() < PATIENCE, "the window was never flagged");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn turn_off(ada: &mut Sitting, alert: &str) {
    for control in ["Settings", &format!("{alert}: Flag the window"), "Close"] {
        ada.desk.click(control);
    }
}

fn say(boris: &Player, ada: &Sitting) {
    boris.ask(ada.table, Request::Say { audience: Audience::Table, text: "Peace?".into() });
}

fn fire_at_ada(boris: &Player, ada: &Sitting) {
    let decision = boris.until(ada.table, OpenTable::needs_you).turn.unwrap().decision;
    let orders = vec!["fire 1 at Amber".to_owned()];
    boris.ask(ada.table, Request::Submit { decision, orders, ready: true });
    ada.witness.pass(ada.table);
}

#[test]
fn a_message_and_a_new_turn_each_flag_the_window_once() {
    let server = TestServer::start();
    let (mut ada, boris) = duel(&server, &[]);
    assert_eq!(flag(&mut ada), None);
    say(&boris, &ada);
    assert_eq!(next_flag(&mut ada), Informational);
    assert_eq!(flag(&mut ada), None);
    boris.pass(ada.table);
    ada.witness.pass(ada.table);
    assert_eq!(next_flag(&mut ada), Informational);
    assert_eq!(flag(&mut ada), None);
}

#[test]
fn alerts_that_are_off_stay_quiet_and_a_nuke_still_gets_through() {
    let server = TestServer::start();
    let (mut ada, boris) = duel(&server, &[]);
    turn_off(&mut ada, "A message");
    turn_off(&mut ada, "Your turn");
    say(&boris, &ada);
    ada.witness.until(ada.table, |table| table.chat.iter().any(|it| it.author.is_some()));
    for _ in 0..20 {
        assert_eq!(flag(&mut ada), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    fire_at_ada(&boris, &ada);
    assert_eq!(next_flag(&mut ada), Critical);
}

#[test]
fn a_near_deadline_is_warned_of_once() {
    let server = TestServer::start();
    let (mut ada, _boris) = duel(&server, &["move_seconds=20"]);
    let deadline = ada.witness.until(ada.table, OpenTable::needs_you).turn.unwrap().deadline;
    assert_eq!(next_flag(&mut ada), Critical);
    assert!(deadline.unwrap().since(ada.witness.0.now()) < Duration::from_secs(11));
    assert_eq!(flag(&mut ada), None);
}
