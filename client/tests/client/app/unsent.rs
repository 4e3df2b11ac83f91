//! Orders given with no connection, by a client that then ends.

use std::fs;
use std::path::PathBuf;

use brink_protocol::Request;
use brink_remote::OpenTable;

use super::desk::Desk;
use super::server::{Player, TestServer};
use super::years::Sitting;

fn kept(desk: &Desk) -> Vec<PathBuf> {
    let inside =
        |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path());
    inside(desk.profile_path().join("drafts")).flat_map(inside).collect()
}

/// The order is on disk before the client ends, so how it ends makes no difference. The client
/// that comes back has not connected yet.
fn order_offline(server: &mut TestServer) -> Sitting {
    let mut ada = Sitting::begin(server, "standard", &[]);
    ada.desk.see("Spring 1901 moves");
    server.stop();
    ada.desk.see("Reconnecting");
    ada.desk.enter("Typed orders", "A vie - gal");
    ada.desk.until("a copy on disk", |desk| kept(desk).len() == 1);
    ada.desk = ada.desk.restart();
    server.start_again();
    ada.witness.0.retry(|_| ());
    ada
}

fn submit(elsewhere: &Player, ada: &Sitting, order: &str) {
    let decision = elsewhere.until(ada.table, OpenTable::needs_you).turn.unwrap().decision;
    elsewhere
        .ask(ada.table, Request::Submit { decision, orders: vec![order.into()], ready: false });
}

#[test]
fn they_are_sent_on_the_next_connection() {
    let mut server = TestServer::start();
    let mut ada = order_offline(&mut server);
    ada.desk.click("Connect");
    ada.desk.until("the copy to go", |desk| kept(desk).is_empty());
    ada.witness.until(ada.table, |table| table.draft.orders == ["A vie - gal"]);
}

#[test]
fn they_never_replace_orders_given_since_from_another_computer() {
    let mut server = TestServer::start();
    let mut ada = order_offline(&mut server);
    submit(&ada.witness, &ada, "A vie - boh");
    ada.desk.click("Connect");
    ada.desk.see("you have given newer ones: A vie - gal");
    ada.witness.until(ada.table, |table| table.draft.orders == ["A vie - boh"]);
    assert_eq!(kept(&ada.desk), [] as [PathBuf; 0]);
}

#[test]
fn a_damaged_copy_is_set_aside_with_a_message() {
    let mut server = TestServer::start();
    let mut ada = order_offline(&mut server);
    fs::write(&kept(&ada.desk)[0], "{\"deci").unwrap();
    ada.desk.click("Connect");
    ada.desk.see("Some unsent orders could not be read");
    assert_eq!(fs::read_to_string(&kept(&ada.desk)[0]).unwrap(), "{\"deci");
}
