//! Each limit, at the line and past it.

use brink_protocol::{Call, Greeting, Refused, Request, TableId, Update, Uuid};

use crate::rig::{Client, DAY, SECOND, Site, TRANSPORTS, say, sign_in, wanted};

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

/// Asks until it is refused, and says how many times it was not.
async fn until_refused(client: &mut Client, table: TableId, request: Request) -> (usize, Refused) {
    for done in 0..10_000 {
        if let Err(refused) = client.ask(Some(table), request.clone()).await {
            return (done, refused);
        }
    }
    panic!("it was never refused");
}

#[tokio::test]
async fn an_identity_gets_its_share_of_work_over_all_its_connections_and_can_still_order() {
    let site = Site::with(|config| {
        (config.limits.work_ms_per_second, config.limits.request_burst) = (1, 100_000)
    })
    .await;
    let (mut ada, mut again) = (site.client("Ada").await, site.client("Ada").await);
    let table = ada.create(wanted("standard", 7, "start_with=2")).await;
    let mut bob = site.client("Bob").await;
    bob.join(table).await;
    let (_, refused) = until_refused(&mut ada, table, Request::LegalOrders {}).await;
    assert_eq!(refused.code, Refused::SLOW_DOWN);
    assert!(refused.reason.contains("1 ms of work a second"), "{refused}");
    assert_eq!(again.ask(Some(table), Request::LegalOrders {}).await, Err(refused));

    bob.ok(table, Request::LegalOrders {}).await;
    ada.submit(table, "S1901M", &[], false).await;
    site.clock.advance(50 * SECOND);
    again.ok(table, Request::LegalOrders {}).await;
}

#[tokio::test]
async fn an_identity_writes_only_so_much_a_day_and_can_still_look_and_leave() {
    let site = Site::with(|config| {
        (config.limits.written_megabytes_per_day, config.limits.request_burst) = (1, 1000)
    })
    .await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let tables =
        [ada.create(wanted("cities", 3, "")).await, ada.create(wanted("cities", 3, "")).await];
    let long = say(&"😀".repeat(2000));
    for _ in 0..60 {
        ada.ok(tables[0], long.clone()).await;
    }
    let (more, refused) = until_refused(&mut ada, tables[1], long.clone()).await;
    assert!((40..65).contains(&more) && refused.reason.contains("1 MB a day"), "{more} {refused}");
    let mut again = site.client("Ada").await;
    assert_eq!(again.ask(Some(tables[0]), say("More")).await, Err(refused));
    again.open(tables[0]).await;
    again.ok(tables[0], Request::Leave {}).await;
    bob.join(tables[1]).await;
    bob.ok(tables[1], long).await;
    site.clock.advance(3600 * SECOND);
    again.ask(None, Request::CreateTable { table: wanted("cities", 2, "") }).await.unwrap();
}

#[tokio::test]
async fn an_identity_keeps_only_so_much_and_gets_back_what_is_deleted() {
    let site = Site::with(|config| {
        (config.limits.stored_megabytes, config.limits.request_burst) = (1, 1000)
    })
    .await;
    let mut ada = site.client("Ada").await;
    let game = ada.create(wanted("cities", 2, "start_with=1")).await;
    let (create, mut made) = (Request::CreateTable { table: wanted("cities", 2, "") }, 0);
    while let Ok(brink_protocol::Reply::Table { table }) = ada.ask(None, create.clone()).await {
        ada.ok(table, Request::Leave {}).await;
        made += 1;
        assert!(made < 70);
    }
    let site = site.restart(|_| {}).await;
    let mut ada = site.client("Ada").await;
    for request in [create.clone(), say("Hello")] {
        let refused = ada.ask(Some(game), request).await.unwrap_err();
        assert!(refused.reason.contains("keeps 1 MB"), "{refused}");
    }
    ada.open(game).await;
    ada.submit(game, "T1", &[], false).await;

    site.clock.advance(7 * DAY);
    site.until_none("tables WHERE stage IN ('cancelled', 'deleted')").await;
    ada.ask(None, create).await.unwrap();
}

#[tokio::test]
async fn an_identity_gets_32_connections() {
    let site = Site::new().await;
    let mut held = Vec::new();
    for _ in 0..32 {
        held.push(site.client("Ada").await);
    }
    let mut last = Client::dial(&site.server.link(), TRANSPORTS[0]).await;
    let refused = last.ask(None, sign_in("Ada", "", None)).await.unwrap_err();
    assert!(refused.reason.contains("32 connections"), "{refused}");
}
