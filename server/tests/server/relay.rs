//! Guests who come by a relay. The relay is the test's own, on loopback.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use brink_protocol::{Fingerprint, Link, Request};
use brink_remote::{DialError, Transport, dial};
use brink_server::{RelayState, Server};
use iroh_relay::server::{RelayConfig, ServerConfig};

use crate::rig::{Client, Site, command, config, say, sign_in, soon, wanted};

async fn relay_at(port: u16) -> (iroh_relay::server::Server, SocketAddr) {
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, port)));
    let relay = iroh_relay::server::Server::spawn(config).await.unwrap();
    let address = relay.http_addr().unwrap();
    (relay, address)
}

async fn until(server: &Server, holds: impl FnMut(&RelayState) -> bool) -> RelayState {
    soon(server.relay().unwrap().wait_for(holds)).await.unwrap().clone()
}

async fn link_of(server: &Server) -> Link {
    until(server, |state| state.up == Some(true)).await.link.unwrap()
}

async fn guest(link: &Link, name: &str) -> Client {
    let mut client = Client::dial(link, Transport::Quic).await;
    client.ask(None, sign_in(name, name, None)).await.unwrap();
    client
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guest_plays_by_a_link_that_outlasts_a_restart_and_a_backup() {
    let (_relay, address) = relay_at(0).await;
    let site = Site::with(|config| config.relay = Some(format!("http://{address}"))).await;
    let link = link_of(&site.server).await;
    let (mut ada, mut bo) = (site.client("Ada").await, guest(&link, "Bo").await);
    let table = ada.create(wanted("cities", 2, "start_with=2")).await;
    bo.join(table).await;
    bo.submit(table, "T1", &["build 3 nukes"], false).await;
    bo.ok(table, say("From afar")).await;
    until(&site.server, |state| (state.direct, state.relayed) == (1, 0)).await;
    bo.connection.close().await;
    until(&site.server, |state| state.direct == 0).await;

    let site = site.restart(|_| ()).await;
    assert_eq!(link_of(&site.server).await, link);
    let mut bo = guest(&link, "Bo").await;
    bo.open(table).await;
    assert_eq!(bo.seen(table).you.as_ref().unwrap().orders, ["build 3 nukes"]);
    let data = site.config.data.to_str().unwrap();
    let status = command(&["admin", "status", "--data", data]).await.unwrap();
    assert!(status.contains(&link.to_string()), "{status}");

    let elsewhere = tempfile::TempDir::new().unwrap();
    let (backup, mut moved) = (elsewhere.path().join("backup"), config(&elsewhere));
    brink_server::backup::save(&site.config.data, &backup).unwrap();
    brink_server::backup::restore(&backup, &moved.data).unwrap();
    moved.relay = site.config.relay.clone();
    site.server.stop().await;
    assert_eq!(link_of(&Server::start(moved).await.unwrap()).await, link);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_hosts_secret_key_is_in_nothing_that_it_gives_out() {
    let (_relay, address) = relay_at(0).await;
    let site = Site::with(|config| config.relay = Some(format!("http://{address}"))).await;
    let (link, path) = (link_of(&site.server).await, site.config.data.join("relay.json"));
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let mut bo = guest(&link, "Bo").await;
    bo.ask(None, Request::Ping {}).await.unwrap();
    let status = command(&["admin", "status", "--data", site.config.data.to_str().unwrap()]).await;
    let given = format!("{link} {:?} {}", bo.heard, status.unwrap());
    assert!(!given.contains(stored["key"].as_str().unwrap()));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

#[tokio::test(flavor = "multi_thread")]
async fn guests_with_fresh_keys_meet_the_limits_for_all() {
    let (_relay, address) = relay_at(0).await;
    let site = Site::with(|config| {
        config.relay = Some(format!("http://{address}"));
        (config.limits.relayed_connections, config.limits.relayed_identities_per_hour) = (2, 1);
    })
    .await;
    let link = link_of(&site.server).await;
    let (_ada, mut bo) = (guest(&link, "Ada").await, Client::dial(&link, Transport::Quic).await);
    let refused = bo.ask(None, sign_in("Bo", "Bo", None)).await.unwrap_err();
    assert!(refused.reason.contains("1 new identities an hour through its relay"), "{refused}");
    let error = dial(&link, None).await.unwrap_err().to_string();
    assert!(error.contains("2 connections through its relay"), "{error}");
    site.client("Chen").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dead_relay_an_absent_host_and_a_damaged_key_are_told_apart() {
    let (_relay, alive) = relay_at(0).await;
    // It takes connections and never answers, and no other test can be given its port.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let dead = silent.local_addr().unwrap();
    let site = Site::with(|config| config.relay = Some(format!("http://{dead}"))).await;
    let key = site.server.relay().unwrap().borrow().link.clone().unwrap().fingerprint.unwrap();
    let failure = async |relay: SocketAddr, key| -> DialError {
        let link = Link::through(&format!("http://{relay}").parse().unwrap(), key);
        dial(&link, None).await.unwrap_err()
    };
    // No point of the curve has 2 for its y.
    let no_key = Fingerprint(std::array::from_fn(|index| if index == 0 { 2 } else { 0 }));
    let (down, away, damaged, _) = tokio::join!(
        failure(dead, key),
        failure(alive, key),
        failure(alive, no_key),
        until(&site.server, |state| state.up == Some(false)),
    );
    for (error, words, is_final) in [
        (down, "the relay 127.0.0.1 does not answer", false),
        (away, "the host is offline", false),
        (damaged, "this link is damaged", true),
    ] {
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(error.is_final(), is_final);
    }
}

#[tokio::test]
async fn no_relay_is_used_unless_it_is_chosen() {
    let site = Site::new().await;
    assert!(site.server.relay().is_none() && !site.config.data.join("relay.json").exists());
}
