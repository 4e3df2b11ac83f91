//! Hosting for friends on the internet, by a relay of the test's own on loopback.

use std::net::Ipv4Addr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};

use super::desk::Desk;

fn ask_to_host(desk: &mut Desk, settings: &[(&str, &str)]) {
    desk.click("Host for friends");
    if !settings.is_empty() {
        desk.click("Use your own relay or page");
    }
    settings.iter().for_each(|(field, text)| desk.write(field, text));
}

#[test]
fn a_guest_waits_for_a_host_who_comes_back_at_the_same_link() {
    let (runtime, mut config) = (tokio::runtime::Runtime::new().unwrap(), ServerConfig::default());
    config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
    let relay = runtime.block_on(Server::spawn(config)).unwrap();
    let address = format!("http://{}", relay.http_addr().unwrap());

    let mut ada = Desk::new("Ada");
    ask_to_host(&mut ada, &[("Relay", &address)]);
    for button in ["Friends on the internet", "Cities", "Create table"] {
        ada.click(button);
    }
    ada.see("your relay, 127.0.0.1, which cannot read the game");
    ada.see("Guests need the desktop client");
    let link = ada.copy_link();
    assert!(link.relay().is_some() && link.table.is_some(), "{link}");

    let mut ada = ada.restart();
    let mut boris = Desk::joining("Boris", &link);
    boris.see("The host is offline");
    ask_to_host(&mut ada, &[("Page for guests in a browser", "https://pages.example/brink/")]);
    ada.click("Friends on the internet");
    boris.click("Sit down");
    boris.see("Direct");
    ada.see("1 guest: 1 direct, 0 relayed");
    assert_eq!(ada.copy_link().to_table(link.table.unwrap()), link);
    assert!(ada.clipboard.starts_with("https://pages.example/brink/join.html#127.0.0.1:"));
}

#[test]
fn a_client_on_loopback_uses_no_public_relay_and_a_bad_relay_is_named() {
    let mut ada = Desk::new("Ada");
    ask_to_host(&mut ada, &[]);
    ada.see("a public relay run by n0");
    ada.click("Friends on the internet");
    ada.see("uses no public relay");
    ada.click("Cancel");
    ask_to_host(&mut ada, &[("Relay", "ftp://a.example")]);
    ada.see("address is like https://relay.example.org");
    assert!(ada.control("Friends on the internet").is_none());
}
