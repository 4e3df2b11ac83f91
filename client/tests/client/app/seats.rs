//! Dropping out, standing in, watching and running a table.

use brink_protocol::{Request, SeatId, Stage};

use super::desk::Desk;
use super::server::TestServer;
use super::talk::Three;

#[test]
fn a_player_who_left_takes_the_seat_back() {
    let Three { mut ada, boris, table, server: _server, .. } = Three::start(&[]);
    let minded = |wanted: bool| {
        boris.until(table, |it| it.info.as_ref().is_some_and(|it| it.seats[1].minded == wanted));
    };
    for button in ["Table", "Leave this game", "Leave"] {
        ada.click(button);
    }
    minded(true);
    ada.click("Watch Three");
    ada.click("Take my seat back");
    minded(false);
}

#[test]
fn a_spectator_asks_for_a_seat_and_the_host_approves() {
    let Three { mut ada, boris, chen, table, seats, server } = Three::start(&["feed=everything"]);
    let mut dev = Desk::joining("Dev", &server.link.to_table(table));
    dev.see("Watching live");
    dev.click("Whose eyes");
    dev.click("Every secret");

    // With Boris gone, the host is the next person along.
    boris.ask(table, Request::Leave {});
    dev.click("Ask for the seat");
    dev.see("Spectators here see every secret");
    dev.click("Ask anyway");
    ada.see(&format!("Dev (new here) asks to take over {}", seats[0]));
    ada.click("Approve");
    dev.see("Typed orders");
    boris.until(table, |table| table.seat().is_none());
    assert_eq!(chen.until(table, |_| true).seat(), Some(SeatId(2)));
}

#[test]
fn a_spectator_is_told_the_delay() {
    let Three { table, server, .. } = Three::start(&["delay_seconds=120"]);
    let mut dev = Desk::joining("Dev", &server.link.to_table(table));
    dev.see("2 minutes behind");
    assert!(!dev.shows("Turn 1"));
}

#[test]
fn a_game_master_pauses_takes_back_and_replaces() {
    let server = TestServer::start();
    let mut ada = Desk::joining("Ada", &server.link);
    let form = ["New table", "Cities", "Talk and spectators", "Spectator delay"];
    for button in form.into_iter().chain(["None", "Game master and reminders"]) {
        ada.click(button);
    }
    ada.click("Be game master: Yes");
    ada.click("Create table");
    let table = ada.copy_link().table.unwrap();
    let boris = server.player("Boris");
    boris.join(table);
    ada.click("Start the game");
    boris.pass(table);
    ada.see("Turn 2");

    for button in ["Table", "Take back the last adjudication", "Take it back"] {
        ada.click(button);
    }
    boris.until(table, |it| it.frame().is_some_and(|it| it.step == 2 && it.title == "Turn 1"));
    ada.see_no("Turn 2");
    ada.click("Pause the game");
    ada.see("The game master has paused the game");
    let seen = boris.until(table, |it| it.info.as_ref().is_some_and(|info| info.pause.is_some()));
    let seat = &seen.info.as_ref().unwrap().seats[seen.seat().unwrap().index()];
    ada.click(&format!("Replace {}", seat.title.name));
    ada.click("Replace");
    boris.until(table, |table| table.seat().is_none() && table.stage() == Some(Stage::Playing));
}
