//! Messages and votes.

use brink_protocol::{Audience, Motion, Request, SeatId, TableId};
use egui::Event;

use super::desk::Desk;
use super::server::{Player, TestServer, cities};

/// A game under way: Boris in the first seat, Ada at a client in the second, Chen in the third.
pub struct Three {
    pub ada: Desk,
    pub boris: Player,
    pub chen: Player,
    pub table: TableId,
    pub seats: Vec<String>,
    pub server: TestServer,
}

impl Three {
    pub fn start(options: &[&str]) -> Self {
        let server = TestServer::start();
        let (boris, chen) = (server.player("Boris"), server.player("Chen"));
        let table = boris.create(cities("Three", 3, options));
        chen.join(table);
        chen.ask(table, Request::ChooseSeat { seat: Some(SeatId(2)) });
        let mut ada = Desk::joining("Ada", &server.link.to_table(table));
        ada.click("Sit down");
        ada.see("AT THE TABLE · 3 OF 3");
        boris.ask(table, Request::Start {});
        ada.see("Turn 1");
        let info = boris.until(table, |table| table.info.is_some()).info.unwrap();
        let seats = info.seats.into_iter().map(|seat| seat.title.name).collect();
        Self { ada, boris, chen, table, seats, server }
    }
}

fn say(audience: Audience, text: &str) -> Request {
    Request::Say { audience, text: text.to_owned() }
}

#[test]
fn public_private_and_group_messages_reach_those_they_are_for() {
    let Three { mut ada, boris, chen, table, seats, server: _server } = Three::start(&[]);
    ada.click("Chat");
    boris.ask(table, say(Audience::Seats(vec![SeatId(1)]), "<i>Hit</i> Chen?"));
    ada.enter("Message", "Good luck, all");
    ada.see("1 new");
    ada.click(&format!("Talk to {}", seats[0]));
    ada.see("<i>Hit</i> Chen?");
    ada.see("New");
    ada.enter("Message", "Agreed");
    for button in ["+ Group", &seats[0], &seats[2], "Talk to them"] {
        ada.click(button);
    }
    ada.enter("Message", "Peace?");

    let heard = |player: &Player| {
        let table = player.until(table, |table| table.chat.iter().any(|it| it.text == "Peace?"));
        let spoken = table.chat.iter().filter(|message| message.seat == Some(SeatId(1)));
        spoken.map(|message| message.text.clone()).collect::<Vec<_>>()
    };
    assert_eq!(heard(&boris), ["Good luck, all", "Agreed", "Peace?"]);
    assert_eq!(heard(&chen), ["Good luck, all", "Peace?"]);
}

#[test]
fn a_message_can_be_reported_and_its_author_muted() {
    let Three { mut ada, boris, table, server: _server, .. } = Three::start(&[]);
    boris.ask(table, say(Audience::Table, "Something rude"));
    for button in ["Chat", "Mute or report", "Report…"] {
        ada.click(button);
    }
    ada.enter("Reason", "Rude");
    ada.see("Reported to the operator");
    ada.click("Mute or report");
    ada.click("Mute at this table");
    ada.see("Muted");
    assert!(!ada.shows("Something rude"));
}

#[test]
fn a_pause_is_voted_in_and_out_without_taking_the_cursor_from_a_message() {
    let Three { mut ada, boris, chen, table, server: _server, .. } = Three::start(&[]);
    ada.click("Chat");
    ada.write("Message", "One mo");
    for player in [&boris, &chen] {
        player.ask(table, Request::Vote { motion: Motion::Pause, yes: true });
    }
    ada.see("A vote: pause the game. In favour: Avaria, Caldor");
    ada.harness.event(Event::Text("ment".into()));
    ada.harness.key_press(egui::Key::Enter);
    ada.step();
    boris.until(table, |table| table.chat.iter().any(|message| message.text == "One moment"));

    ada.click("Agree");
    ada.see("Paused");
    ada.click("Vote to resume");
    ada.see_no("Paused");
}

#[test]
fn a_table_with_no_press_has_no_box_to_write_in() {
    let Three { mut ada, server: _server, .. } = Three::start(&["press=none"]);
    ada.click("Chat");
    ada.see("No press until the game ends");
    assert!(!ada.shows("Talk to"));
}
