//! Orders go to the journal, and nothing in it is lost or acts twice.

use brink_protocol::{Call, Receipt, Reply, Request, TableId, Time, Uuid};

use crate::formats::fixtures;
use crate::rig::{Client, DAY, SECOND, Site, soon, wanted};

async fn two_at_a_table(site: &Site) -> (Client, Client, TableId) {
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let table =
        ada.create(wanted("cities", 2, "start_with=2 delay_seconds=0 move_seconds=none")).await;
    bob.join(table).await;
    ada.open(table).await;
    (ada, bob, table)
}

fn orders(client: &mut Client, table: TableId, lines: &[&str], ready: bool) -> Call {
    let decision = client.seen(table).turn.as_ref().unwrap().decision;
    let orders = lines.iter().map(ToString::to_string).collect();
    Call {
        id: Uuid::new_v4(),
        table: Some(table),
        request: Request::Submit { decision, orders, ready },
    }
}

#[tokio::test]
async fn an_order_left_in_the_journal_keeps_its_draft_its_receipt_and_its_place_in_the_list() {
    let site = Site::new().await;
    let (mut ada, _, table) = two_at_a_table(&site).await;
    let calls = [(&["BUILD 2 NUKES", "?"][..], false), (&["build 3 nukes"], true)]
        .map(|(lines, ready)| orders(&mut ada, table, lines, ready));
    let receipts = [ada.call(&calls[0]).await.unwrap(), ada.call(&calls[1]).await.unwrap()];
    assert_eq!(site.count("journal WHERE request NOT NULL AND state LIKE '%nukes%'"), 2);

    let site = site.restart(|_| {}).await;
    let mut ada = site.client("Ada").await;
    ada.ask(None, Request::WatchMyGames { besides: None }).await.unwrap();
    assert!(!ada.my_games[0].needs_you);
    for (call, receipt) in calls.iter().zip(receipts) {
        assert_eq!(ada.call(call).await.unwrap(), receipt);
    }
    ada.open(table).await;
    let you = ada.seen(table).you.clone().unwrap();
    assert_eq!((you.orders, you.version, you.ready), (vec!["build 3 nukes".into()], 2, true));
}

#[tokio::test]
async fn a_step_retires_the_rows_before_it_and_the_journal_is_trimmed() {
    let site = Site::new().await;
    let (mut ada, mut bob, table) = two_at_a_table(&site).await;
    for ready in [false, false, true] {
        ada.submit(table, "T1", &["build 3 nukes"], ready).await;
    }
    soon(async {
        while site.count("journal") > 1 {
            site.clock.advance(SECOND);
            tokio::time::sleep(SECOND / 20).await;
        }
    })
    .await;
    assert_eq!(site.count("table_rows WHERE body LIKE '%nukes%'"), 3);
    bob.submit(table, "T1", &[], true).await;
    assert_eq!(site.count("table_rows"), 0);
}

#[tokio::test]
async fn a_table_remembers_each_persons_latest_requests_in_under_2_kb_each() {
    let site = Site::with(|config| config.limits.request_burst = 1000).await;
    let (mut ada, mut bob, table) = two_at_a_table(&site).await;
    let bobs = orders(&mut bob, table, &["build 3 nukes"], false);
    let receipt = bob.call(&bobs).await.unwrap();
    let mut latest = Vec::new();
    for _ in 0..140 {
        let call = orders(&mut ada, table, &["?"; 500], false);
        latest.push((ada.call(&call).await.unwrap(), call));
    }
    assert_eq!(bob.call(&bobs).await.unwrap(), receipt);
    let (receipt, call) = &latest[140 - 128];
    assert_eq!(&ada.call(call).await.unwrap(), receipt);
    assert_eq!(site.count("requests WHERE player = 1"), 128);
    assert_eq!(site.count("requests WHERE length(reply) > 1000"), 0);
}

#[tokio::test]
async fn a_first_release_game_in_mid_phase_keeps_its_drafts_its_receipts_and_its_clock() {
    const STOPPED: Time = Time(1_798_196_120_639);
    let (table, deadline) = ("s962dwkxay".parse().unwrap(), STOPPED + DAY);
    let site = Site::released(&fixtures().join("v1"), |db| {
        let sql = "UPDATE tables SET wake = ?1, snapshot = json_set(snapshot,
            '$.options.move_seconds', '86400', '$.open.deadline', ?1, '$.open.drafts.1',
            json('{\"orders\": [{\"seat\": 1, \"text\": \"A lvp H\", \"received\": 68}],
                \"version\": 3, \"ready\": false}')) || '   ' WHERE id = 's962dwkxay'";
        assert_eq!(db.execute(sql, [deadline.0 as i64]), Ok(1));
    })
    .await;
    assert_eq!(site.count("pragma_auto_vacuum WHERE auto_vacuum = 2"), 1, "the file can shrink");
    let mut ada = site.client("Ada").await;
    ada.open(table).await;
    let you = ada.seen(table).you.clone().unwrap();
    assert_eq!((you.orders, you.version), (vec!["A lvp H".into()], 3));
    assert_eq!(ada.seen(table).turn.as_ref().unwrap().deadline, Some(deadline));

    let id = "52903b50ebb24493b2bf9483ce94223c".parse().unwrap();
    let retry = Call { id, ..orders(&mut ada, table, &[], true) };
    let Ok(Reply::Receipt { receipt: Receipt { decision, version, .. } }) = ada.call(&retry).await
    else {
        panic!()
    };
    assert_eq!((decision.0, version), (11, 1));

    ada.pass(table).await;
    let resolved = ada.history(table, None).await.remove(12);
    assert!(resolved.report.lines.iter().any(|line| line.order == "A hol - nwy via convoy"));
}

#[tokio::test]
async fn first_release_tables_with_no_time_to_wake_are_woken_once_one_after_another() {
    let site = Site::released(&fixtures().join("v1"), |_| {}).await;
    let soon = (site.clock.wall() + 5 * SECOND).0;
    assert_eq!(site.count("tables WHERE stage = 'playing' AND wake IS NULL"), 0);
    site.clock.advance(5 * SECOND);
    site.until_none(&format!("tables WHERE wake < {soon}")).await;
}
