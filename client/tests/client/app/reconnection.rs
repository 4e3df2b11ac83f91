//! `Remote` with no window: dialling, lost connections and drafts.

use brink_protocol::{Audience, Fingerprint, Link, Refused, Request, Stage, TableId};
use brink_remote::{DialError, OpenTable, Status, Transport, dial};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use super::server::{PATIENCE, Player, TestServer, cities, login};

const BOTH: [Transport; 2] = [Transport::WebSocket, Transport::Quic];

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Good,
    /// Calls get through, and answers are lost.
    Deaf,
    Cut,
}

/// A player who reaches the server through a line that the test can spoil.
fn on_a_bad_line(server: &TestServer, name: &str) -> (Player, watch::Sender<Line>) {
    let (control, line) = watch::channel(Line::Good);
    let listener = server.runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let link = Link { port: listener.local_addr().unwrap().port(), ..server.link.clone() };
    let address = server.link.authority();
    server.runtime.spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(relay(client, address.clone(), line.clone()));
        }
    });
    let mut login = login(&link, name);
    login.transport = Some(Transport::WebSocket);
    (Player::new(login), control)
}

async fn relay(mut client: TcpStream, to: String, mut line: watch::Receiver<Line>) -> Option<()> {
    let mut server = TcpStream::connect(to).await.ok()?;
    let (mut up, mut down) = ([0; 4096], [0; 4096]);
    while *line.borrow() != Line::Cut {
        tokio::select! {
            read = client.read(&mut up) => {
                server.write_all(&up[..read.ok().filter(|&n| n > 0)?]).await.ok()?;
            }
            read = server.read(&mut down) => {
                let read = read.ok().filter(|&n| n > 0)?;
                if *line.borrow() == Line::Good {
                    client.write_all(&down[..read]).await.ok()?;
                }
            }
            changed = line.changed() => changed.ok()?,
        }
    }
    None
}

fn until_offline(player: &Player) {
    let lost = |model: &brink_remote::Model| matches!(model.status, Status::Reconnecting(_));
    player.0.wait_for(PATIENCE, |model| lost(model).then_some(())).unwrap();
}

fn say(text: impl ToString) -> Request {
    Request::Say { audience: Audience::Table, text: text.to_string() }
}

fn spoken(table: &OpenTable) -> Vec<&str> {
    table.chat.iter().filter(|it| it.author.is_some()).map(|it| it.text.as_str()).collect()
}

fn duel(ada: &Player, boris: &Player) -> TableId {
    let table = ada.create(cities("Duel", 2, &["start_with=2"]));
    boris.join(table);
    ada.until(table, OpenTable::needs_you);
    table
}

#[test]
fn dialling_checks_the_key_on_both_transports_and_cannot_be_told_not_to() {
    let mut server = TestServer::start();
    let link = server.link.clone();
    let wrong = Link { fingerprint: Some(Fingerprint([7; 32])), ..link.clone() };
    let unpinned = Link { fingerprint: None, ..link.clone() };
    for transport in BOTH {
        let try_link = |link| server.runtime.block_on(dial(link, Some(transport)));
        assert_eq!(try_link(&link).unwrap().transport(), transport);
        assert!(matches!(try_link(&wrong), Err(DialError::Fingerprint { .. })));
        assert!(matches!(try_link(&unpinned), Err(DialError::Untrusted { .. })));
    }
    server.stop();
    let refused = server.runtime.block_on(dial(&link, Some(Transport::WebSocket)));
    assert_eq!(refused.unwrap_err(), DialError::Refused { address: link.authority() });
}

#[test]
fn after_a_drop_across_a_resolution_each_message_is_there_exactly_once() {
    let server = TestServer::with(|config| config.limits.request_burst = 1000);
    let ((ada, line), boris) = (on_a_bad_line(&server, "Ada"), server.player("Boris"));
    let table = duel(&ada, &boris);
    boris.ask(table, say("before"));
    ada.pass(table);

    line.send_replace(Line::Deaf);
    let unanswered = ada.0.call(Some(table), say("unanswered"));
    boris.until(table, |table| spoken(table).contains(&"unanswered"));
    line.send_replace(Line::Cut);
    until_offline(&ada);
    boris.pass(table);
    boris.ask(table, say("meanwhile"));
    let queued = ada.0.call(Some(table), say("queued"));
    assert!(unanswered.answer().is_none());

    line.send_replace(Line::Good);
    let seen = ada.until(table, |_| queued.answer().is_some());
    assert!(unanswered.answer().unwrap().is_ok());
    assert_eq!(spoken(&seen), ["before", "unanswered", "meanwhile", "queued"]);
    assert_eq!(seen.frame().unwrap().title, "Turn 2");
    assert!(seen.needs_you());
}

#[test]
fn a_late_draft_never_lands_in_the_next_phase() {
    let server = TestServer::start();
    let ((ada, line), boris) = (on_a_bad_line(&server, "Ada"), server.player("Boris"));
    let table = duel(&ada, &boris);
    let decision = ada.until(table, OpenTable::needs_you).turn.unwrap().decision;
    ada.pass(table);
    line.send_replace(Line::Cut);
    until_offline(&ada);
    ada.0.set_orders(table, decision, vec!["build 1 nuke".into()], true);
    boris.pass(table);

    line.send_replace(Line::Good);
    ada.until(table, |table| table.draft.decision != Some(decision));
    ada.ask(table, say("done"));
    let seen = ada.until(table, OpenTable::needs_you);
    assert!(seen.draft.orders.is_empty() && seen.you.unwrap().orders.is_empty());
}

#[test]
fn edits_made_while_the_server_is_away_are_stored_as_one_set() {
    for transport in BOTH {
        let mut server = TestServer::start();
        let mut login = login(&server.link, "Ada");
        login.transport = Some(transport);
        let (ada, boris) = (Player::new(login.clone()), server.player("Boris"));
        let table = duel(&ada, &boris);
        let decision = ada.until(table, OpenTable::needs_you).turn.unwrap().decision;
        server.stop();
        until_offline(&ada);
        for nukes in [2, 3, 1] {
            ada.0.set_orders(table, decision, vec![format!("build {nukes} nuke")], false);
        }
        assert!(!ada.0.model().table(table).unwrap().draft.saved());

        server.start_again();
        assert_eq!(ada.until(table, |table| table.draft.saved()).you.unwrap().version, 1);
        drop(ada);
        let elsewhere = Player::new(login);
        elsewhere.0.open(table, None, None);
        let seen = elsewhere.until(table, |table| table.turn.is_some());
        assert_eq!(seen.draft.orders, ["build 1 nuke"]);
        assert_eq!(seen.stage(), Some(Stage::Playing));
    }
}

#[test]
fn a_flood_of_calls_is_paced_and_a_long_chat_is_fetched_whole() {
    let server = TestServer::start();
    let (ada, boris, chen) = (server.player("Ada"), server.player("Boris"), server.player("Chen"));
    let table = duel(&ada, &boris);
    chen.0.open(table, None, None);
    boris.0.close(table);
    let lines: Vec<String> = (0..105).map(|number| number.to_string()).collect();
    let tickets: Vec<_> = lines.iter().map(|line| ada.0.call(Some(table), say(line))).collect();
    ada.until(table, |_| tickets.iter().all(|ticket| ticket.answer().is_some()));

    boris.0.open(table, None, None);
    assert_eq!(spoken(&boris.until(table, |it| !it.chat.is_empty() && !it.more_chat)), lines);
    assert_eq!(spoken(&chen.until(table, |table| spoken(table).len() >= lines.len())), lines);
}

#[test]
fn an_oversized_call_is_refused_without_costing_the_connection() {
    let server = TestServer::start();
    let ada = server.player("Ada");
    let ticket = ada.0.call(None, Request::Rename { name: "x".repeat(70_000) });
    assert_eq!(ticket.answer().unwrap().as_ref().unwrap_err().code, Refused::LIMIT);
    ada.ask(None, Request::Ping {});
    assert!(ada.0.model().online());
}
