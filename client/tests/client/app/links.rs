//! Invitations, and following one.

use brink_protocol::{Link, Request, TableId};
use tempfile::TempDir;

use super::desk::Desk;

use super::server::{TestServer, cities};
use crate::small_screen::UPRIGHT;

/// Someone on their first run, who has pasted a link.
fn newcomer(link: &Link) -> Desk {
    let mut desk = Desk::with_profile(TempDir::new().unwrap());
    desk.enter("Link to join", &link.web_url());
    desk
}

#[test]
fn a_newcomer_is_asked_for_a_name_once_and_is_then_seated() {
    let (server, another) = (TestServer::start(), TestServer::start());
    let boris = server.player("Boris");
    let table = boris.create(cities("Friday", 3, &[]));
    let mut ada = newcomer(&server.link.to_table(table));
    ada.resize(UPRIGHT).check("welcome").key_in("Your name", "Ada").tap("Join the table");
    ada.see("AT THE TABLE · 2 OF 3");
    boris.until(table, |table| {
        table.info.iter().any(|it| format!("{:?}", it.guests).contains("Ada"))
    });

    let mut ada = ada.restart();
    ada.enter("Link to join", &another.link.to_string());
    ada.see("No tables yet");
}

#[test]
fn a_newcomer_watches_by_choice_or_once_the_game_has_begun() {
    let server = TestServer::start();
    let boris = server.player("Boris");
    let table = boris.create(cities("Friday", 3, &[]));
    let mut shy = newcomer(&server.link.to_table(table));
    shy.click("Only watch");
    shy.see("Sit down");
    assert!(shy.shows("AT THE TABLE · 1 OF 3"));

    boris.ask(table, Request::Start {});
    let mut late = newcomer(&server.link.to_table(table));
    late.enter("Your name", "Chen");
    late.see("Watching live");
}

#[test]
fn a_newcomer_is_warned_before_being_seated() {
    let server = TestServer::with(|config| config.player_hosted = true);
    let boris = server.player("Boris");
    let table = boris.create(cities("Friday", 3, &[]));
    let mut ada = newcomer(&server.link.to_table(table));
    ada.enter("Your name", "Ada");
    ada.see("Before you sit down");
    assert!(ada.shows("AT THE TABLE · 1 OF 3"));
    ada.click("Sit down anyway");
    ada.see("AT THE TABLE · 2 OF 3");
    ada.click("Copy link");
    assert!(ada.clipboard.starts_with("brink://"), "{}", ada.clipboard);
}

#[test]
fn a_servers_invitation_is_a_web_link_with_a_warning_about_its_own_key() {
    let server = TestServer::start();
    let boris = server.player("Boris");
    let link = server.link.to_table(boris.create(cities("Friday", 3, &[])));
    let mut ada = Desk::joining("Ada", &link);
    ada.click("Sit down");
    assert_eq!(ada.copy_link(), link);
    assert_eq!(ada.clipboard, link.web_url());
    ada.see("a browser warns");
    ada.click("QR code");
    ada.see("QR code of the link");
}

#[test]
fn an_unknown_table_says_what_to_do() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link.to_table(TableId::derive(b"none")));
    ada.see("Ask whoever sent it for a new one");
    ada.click("Go to the lobby");
    ada.see("No tables yet");
}

#[test]
fn a_host_who_has_closed_the_table_is_marked_away() {
    let server = TestServer::start();
    let boris = server.player("Boris");
    let table = boris.create(cities("Friday", 3, &[]));
    let mut ada = Desk::joining("Ada", &server.link.to_table(table));
    ada.click("Sit down");
    ada.see("AT THE TABLE · 2 OF 3");
    assert!(!ada.shows("Away"));
    boris.0.close(table);
    ada.see("Away");
    ada.see("The host is away");
    boris.0.open(table, None, None);
    ada.see_no("Away");
}
