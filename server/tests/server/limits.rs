//! Each limit, at the line and past it.

use brink_protocol::{Call, Greeting, Refused, Request, Update, Uuid};

use crate::rig::{Site, sign_in, wanted};

#[tokio::test]
async fn a_burst_of_100_requests_passes_and_a_flood_is_told_to_slow_down() {
    // One a second, so that how long the test takes cannot earn the flood much.
    let site = Site::with(|config| config.limits.requests_per_second = 1).await;
    let mut client = site.client("Ada").await;
    for _ in 0..299 {
        client
            .connection
            .send(&Call { id: Uuid::new_v4(), table: None, request: Request::Ping {} })
            .await
            .unwrap();
    }
    let mut answers = Vec::new();
    while answers.len() < 299 {
        answers.extend(client.hear().await.map(|(_, answer)| answer));
    }
    assert!(answers[..99].iter().all(Result::is_ok));
    let refused = answers.into_iter().find_map(Result::err).unwrap();
    assert_eq!(
        (refused.code.as_str(), refused.reason.contains("bursts of 100")),
        (Refused::SLOW_DOWN, true)
    );
}

#[tokio::test]
async fn an_address_gets_128_connections_and_an_ipv6_64_is_one_address() {
    let site = Site::proxied(|_| {}).await;
    let mut held = Vec::new();
    for host in 0..128 {
        // What a client writes at the header's start counts for nothing.
        held.push(site.socket(&format!("192.0.2.{host}, 2001:db8::{host}")).await);
        assert!(matches!(held[host].hello().await, Greeting::Welcome { .. }));
    }
    let Greeting::Refused { reason } = site.socket("2001:db8::ffff").await.hello().await else {
        panic!()
    };
    assert!(reason.contains("128 connections from one address"));
    assert!(matches!(site.socket("2001:db8:0:1::1").await.hello().await, Greeting::Welcome { .. }));
}

#[tokio::test]
async fn loopback_is_exempt_and_an_unlisted_proxy_is_not_believed() {
    let site = Site::proxied(|config| {
        (config.trusted_proxies, config.limits.connections_per_address) = (Vec::new(), 1)
    })
    .await;
    for mut socket in [site.socket("192.0.2.1").await, site.socket("192.0.2.1").await] {
        assert!(matches!(socket.hello().await, Greeting::Welcome { .. }));
    }
}

#[tokio::test]
async fn an_address_gets_64_new_identities_an_hour_and_old_ones_still_sign_in() {
    let site = Site::proxied(|_| {}).await;
    let sign_in_from = async |address: &str, number: u32| {
        let mut socket = site.socket(address).await;
        socket.hello().await;
        let name = format!("Player {number}");
        socket.ask(sign_in(&name, &name, None)).await
    };
    for number in (0..64).chain([0]) {
        assert!(matches!(sign_in_from("192.0.2.1", number).await, Update::Done { .. }));
    }
    let Update::Refused { refused, .. } = sign_in_from("192.0.2.1", 64).await else { panic!() };
    assert!(refused.reason.contains("64 new identities an hour"));
    assert!(matches!(sign_in_from("192.0.2.2", 64).await, Update::Done { .. }));
}

#[tokio::test]
async fn an_identity_gets_20_open_tables() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let mut last = None;
    for _ in 0..20 {
        last = Some(ada.create(wanted("cities", 2, "")).await);
    }
    let bobs = bob.create(wanted("cities", 2, "")).await;
    for request in
        [Request::CreateTable { table: wanted("cities", 2, "") }, Request::Join { password: None }]
    {
        assert!(ada.ask(Some(bobs), request).await.unwrap_err().reason.contains("20 open tables"));
    }
    ada.ok(last.unwrap(), Request::Leave {}).await;
    ada.join(bobs).await;
}
