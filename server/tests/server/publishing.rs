//! Public pages, posted results, reminders and calendars.

use brink_protocol::club::Personal;
use brink_protocol::{NewTable, Request, TableId};
use brink_server::Config;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

use crate::monitoring::metrics;
use crate::pages::{Answer, get};
use crate::rig::{Client, DAY, SECOND, Site, soon, wanted};

async fn read(site: &Site, path: &str) -> Answer {
    get(site, path, "").await
}

async fn player(site: &Site, name: &str) -> crate::rig::Socket {
    let mut socket = site.socket("192.0.2.1").await;
    socket.hello().await;
    socket.ask(crate::rig::sign_in(name, name, None)).await;
    socket
}

async fn create(socket: &mut crate::rig::Socket, table: NewTable) -> TableId {
    match socket.ask(Request::CreateTable { table }).await {
        brink_protocol::Update::Done { reply: brink_protocol::Reply::Table { table }, .. } => table,
        other => panic!("{other:?}"),
    }
}

/// Moves the clock on a second at a time, until a page has those words.
async fn until_shown(site: &Site, path: &str, words: &str) {
    soon(async {
        while !read(site, path).await.body.contains(words) {
            tokio::time::sleep(SECOND / 20).await;
            site.clock.advance(SECOND);
        }
    })
    .await;
}

/// All that a stranger can fetch of a table's first two steps.
async fn everything(site: &Site, table: TableId) -> Vec<Answer> {
    let mut answers = vec![read(site, &format!("/t/{table}")).await];
    for path in ["", "/map.png", "/0", "/0/map.png", "/1", "/1/map.png"] {
        answers.push(read(site, &format!("/g/{table}{path}")).await);
    }
    answers
}

#[tokio::test]
async fn every_public_route_waits_for_the_delay() {
    let site = Site::proxied(|config| config.limits.pages_per_minute = u32::MAX).await;
    let mut ada = player(&site, "Ada").await;
    let options = "start_with=1 move_seconds=none delay_seconds=20";
    let table =
        create(&mut ada, NewTable { name: "<b>&".into(), ..wanted("cities", 2, options) }).await;
    assert!(everything(&site, table).await[1..].iter().all(|answer| answer.status == 404));
    until_shown(&site, &format!("/g/{table}"), "Turn 1").await;
    let before = everything(&site, table).await;
    assert_eq!(
        before.iter().map(|it| it.status).collect::<Vec<_>>(),
        [200, 200, 200, 200, 200, 404, 404]
    );
    assert!(
        before[0].body.contains(&format!("content=\"https://a:7413/g/{table}/map.png?Turn1\""))
    );
    assert!(before[1].body.contains("<h1>&lt;b&gt;&amp;</h1>") && !before[1].body.contains("Ada"));
    assert!(before[2].body.contains("PNG") && before[2].header("cache-control") == "no-cache");

    ada.updates_for(table, Request::Open { password: None, eyes: None }).await;
    let ready = Request::Submit {
        decision: brink_protocol::DecisionId(1),
        orders: Vec::new(),
        ready: true,
    };
    let mut heard = format!("{:?}", ada.updates_for(table, ready).await);
    while !heard.contains("Turn 2") {
        heard = ada.text().await;
    }
    assert_eq!(everything(&site, table).await, before);
    until_shown(&site, &format!("/g/{table}"), "<b>Turn 2</b>").await;
    assert!(everything(&site, table).await.iter().all(|answer| answer.status == 200));
}

#[tokio::test]
async fn a_table_that_is_unlisted_or_has_a_password_has_no_page() {
    let site = Site::proxied(|_| {}).await;
    let mut ada = player(&site, "Ada").await;
    let unknown = everything(&site, TableId::derive(b"none")).await;
    for (option, password) in [("visibility=unlisted", None), ("", Some("word".to_owned()))] {
        let table = NewTable {
            password,
            ..wanted("cities", 2, &format!("start_with=1 delay_seconds=0 {option}"))
        };
        let answers = everything(&site, create(&mut ada, table).await).await;
        assert_eq!(answers[1..], unknown[1..]);
        assert!(!answers[0].body.contains("og:image"));
    }
}

#[tokio::test]
async fn a_thousand_readers_cost_one_drawing() {
    let site = Site::proxied(|config| config.metrics_listen = Some(config.listen)).await;
    let table = create(
        &mut player(&site, "Ada").await,
        wanted("standard", 7, "start_with=1 delay_seconds=0"),
    )
    .await;
    let paths = [format!("/g/{table}"), format!("/g/{table}/map.png")];
    for _ in 0..5 {
        let readers = paths.iter().cycle().take(200).map(|path| read(&site, path));
        assert!(futures_util::future::join_all(readers).await.iter().all(|it| it.status == 200));
    }
    assert!(metrics(&site).await.contains(&"brink_drawings_total 1".to_owned()));
}

/// The next post, up to some words of it.
async fn posted(hook: &TcpListener, end: &str) -> String {
    let (mut stream, mut request) = (soon(hook.accept()).await.unwrap().0, Vec::new());
    while !String::from_utf8_lossy(&request).contains(end) {
        assert_ne!(
            soon(stream.read_buf(&mut request)).await.unwrap(),
            0,
            "{}",
            String::from_utf8_lossy(&request)
        );
    }
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n").await.unwrap();
    String::from_utf8_lossy(&request).into_owned()
}

async fn with_a_hook() -> (Site, TcpListener, String, Client) {
    let hook = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = hook.local_addr().unwrap().to_string();
    let site = Site::with(|config: &mut Config| config.webhook_hosts = vec![host.clone()]).await;
    let ada = site.in_the_lobby("Ada").await;
    (site, hook, format!("http://{host}"), ada)
}

#[tokio::test]
async fn a_webhook_posts_the_picture_notices_and_the_winner_if_asked() {
    let (_site, hook, host, mut ada) = with_a_hook().await;
    let options = "start_with=1 move_seconds=86400 delay_seconds=0 posts=results turn_limit=1";
    let table = NewTable {
        webhook: Some(format!("{host}/api/webhooks/1/x")),
        ..wanted("cities", 2, options)
    };
    let table = ada.create(table).await;
    let first = posted(&hook, "IEND").await;
    assert!(first.contains("Turn 1 due") && first.contains("filename=\"map.png\""), "{first}");
    ada.ok(table, Request::Vote { motion: brink_protocol::Motion::Extend, yes: true }).await;
    assert!(posted(&hook, "deadline.").await.contains("voted to extend"));
    ada.pass(table).await;
    assert!(posted(&hook, "IEND").await.contains("The game is over."));
}

#[tokio::test]
async fn a_reminder_reaches_a_closed_client_and_only_an_allowed_host() {
    let (site, hook, host, mut ada) = with_a_hook().await;
    let at = |url: &str| Personal::Reminders { url: Some(url.into()) };
    assert!(ada.personal(at("http://127.0.0.1:1/x")).await.unwrap_err().reason.contains("only at"));
    ada.personal(at(&format!("{host}/SECRET"))).await.unwrap();
    assert!(ada.own().reminded && !format!("{:?}", ada.heard).contains("SECRET"));
    let table = ada.create(NewTable { name: "Friday".into(), ..wanted("cities", 2, "") }).await;
    let mut bob = site.client("Bob").await;
    bob.join(table).await;
    ada.ok(table, Request::Start {}).await;
    ada.pass(table).await;
    drop(ada);
    // A restart ends the connection for certain.
    let site = site.restart(|_| {}).await;
    let mut bob = site.client("Bob").await;
    bob.open(table).await;
    bob.pass(table).await;
    assert!(posted(&hook, "Friday").await.ends_with("\r\n\r\nIt is your turn at Friday"));
}

#[tokio::test]
async fn a_calendar_has_deadlines_and_no_way_in_and_can_be_turned_off() {
    let site = Site::proxied(|_| {}).await;
    let mut ada = player(&site, "Ada").await;
    let options = format!("start_with=1 visibility=unlisted move_seconds={}", DAY.as_secs());
    let table =
        create(&mut ada, NewTable { name: "a;b".into(), ..wanted("cities", 2, &options) }).await;
    let mut set = async |on| {
        let updates =
            ada.updates_for(table, Request::Personal { act: Personal::Calendar { on } }).await;
        let own =
            |it| if let brink_protocol::Update::Own { own } = it { own.calendar } else { None };
        updates.into_iter().find_map(own)
    };
    let path = format!("/calendar/{}.ics", set(true).await.unwrap());
    let calendar = read(&site, &path).await.body;
    assert!(
        calendar.contains("SUMMARY:a\\;b: deadline") && !calendar.contains(&table.to_string()),
        "{calendar}"
    );
    assert_eq!(set(false).await, None);
    assert_eq!(read(&site, &path).await.status, 404);
}
