//! Finding a table, opening one, and waiting at it.

use brink_protocol::{NewTable, Options, Request, Stage, table_options};

use super::desk::Desk;
use super::server::{TestServer, cities};

#[test]
fn the_lobby_is_live_and_filters() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    ada.see("No tables yet");
    let boris = server.player("Boris");
    boris.create(cities("<b>Quick</b>", 3, &[]));
    boris.create(cities("By post", 3, &["move_seconds=86400"]));
    boris.create(cities("Hidden", 3, &["visibility=unlisted"]));
    ada.see("Join <b>Quick</b>");
    ada.see("1 day a move · hosted by Boris");
    assert!(!ada.shows("Hidden"));

    ada.click("Slow");
    ada.see_no("Quick");
    ada.click("Join By post");
    ada.see("AT THE TABLE · 2 OF 3");
    ada.click("Back to Lobby");
    ada.see("Open By post");
    ada.click("Game to list");
    ada.click("Diplomacy");
    ada.see("No table matches");
}

#[test]
fn the_lobby_is_paged() {
    let server = TestServer::with(|config| config.limits.open_tables = 100);
    let boris = server.player("Boris");
    for number in 0..51 {
        boris.create(cities(&format!("Table {number}"), 2, &[]));
    }
    let mut ada = Desk::joining("Ada", &server.link);
    ada.see("Page 1 of");
    ada.click("Next page");
    ada.see("Page 2 of");
}

#[test]
fn a_password_and_an_open_feed_come_before_the_seat() {
    let server = TestServer::start();
    let boris = server.player("Boris");
    let wanted = cities("Private", 3, &["feed=everything", "ready_check=true"]);
    let table = boris.create(NewTable { password: Some("sesame".into()), ..wanted });
    let mut ada = Desk::joining("Ada", &server.link);
    ada.click("Join Private");
    ada.enter("Table password", "barley");
    ada.see("That is not this table's password");
    ada.enter("Table password", "sesame");
    ada.see("Spectators here see every secret");
    ada.see("AT THE TABLE · 1 OF 3");
    ada.click("Sit down");

    ada.see("AT THE TABLE · 2 OF 3");
    boris.ask(table, Request::Start {});
    ada.click("I am ready");
    boris.until(table, |table| table.stage() == Some(Stage::Playing));
}

#[test]
fn a_preset_and_the_form_reach_the_table_whose_host_adds_and_removes() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    ada.click("New table");
    ada.see("About 2 hours");
    for button in ["Tonight, no talking", "Game options", "Fog of war: Yes", "Create table"] {
        ada.click(button);
    }
    let table = ada.copy_link().table.unwrap();
    let boris = server.player("Boris");
    boris.join(table);
    let info = boris.until(table, |table| table.info.is_some()).info.unwrap();
    let chosen = ["press", "anonymous", "move_seconds", "fog"].map(|key| info.options.text(key));
    assert_eq!(chosen, ["none", "true", "120", "true"]);
    assert!(!info.name.contains("Ada"), "an anonymous table is called {}", info.name);

    for button in ["Add a bot", "Random", "Remove Guest 2", "Remove"] {
        ada.click(button);
    }
    ada.see_no("Guest 2");
    ada.see("Random bot");
}

#[test]
fn every_preset_opens_a_table() {
    let server = TestServer::with(|config| config.limits.open_tables = 100);
    let ada = server.player("Ada");
    for rules in brink_rules::GAMES {
        let info = rules.info();
        for preset in brink::presets(info.id) {
            let options: Options = preset.options();
            options.settle(info.options.iter().chain(table_options::ALL)).unwrap();
            let table = NewTable { game: info.id.into(), options, ..NewTable::default() };
            ada.ask(None, Request::CreateTable { table });
        }
    }
}

#[cfg(unix)]
#[test]
fn an_operators_notice_stays_until_it_is_dismissed() {
    use brink_server::admin::{Command, send};

    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    ada.see("No tables yet");
    send(&server.config.data, &Command::Notice { text: "Back at nine".into() }).unwrap();
    ada.see("From the server's operator: Back at nine");
    ada.click("Dismiss");
    ada.see_no("Back at nine");
}
