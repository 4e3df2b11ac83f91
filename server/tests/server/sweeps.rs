//! What is cleared out, and what never is.

use brink_protocol::{Audience, Call, Motion, Refused, Request, TableId, Uuid};

use crate::rig::{Client, DAY, SECOND, Site, say, wanted};

async fn exists(client: &mut Client, table: TableId) -> bool {
    let opened = client.ask(Some(table), Request::Open { password: None, eyes: None }).await;
    assert!(opened.as_ref().err().is_none_or(|refused| refused.code == Refused::NOT_FOUND));
    opened.is_ok()
}

async fn finished_game(site: &Site, ada: &mut Client) -> TableId {
    let mut bob = site.client("Bob").await;
    let table = ada.create(wanted("cities", 2, "start_with=2 delay_seconds=0")).await;
    bob.join(table).await;
    for player in [ada, &mut bob] {
        player.ok(table, Request::Vote { motion: Motion::Draw, yes: true }).await;
    }
    table
}

#[tokio::test]
async fn after_a_week_a_cancelled_table_and_old_requests_go_and_the_file_shrinks() {
    let site = Site::with(|config| config.limits.request_burst = 1000).await;
    let mut ada = site.client("Ada").await;
    let finished = finished_game(&site, &mut ada).await;
    let cancelled = ada.create(wanted("cities", 2, "")).await;
    for _ in 0..100 {
        ada.ok(cancelled, Request::Say { audience: Audience::Table, text: "😀".repeat(2000) })
            .await;
    }
    ada.ok(cancelled, Request::Leave {}).await;
    drop(ada);
    let site = site.restart(|_| {}).await;
    let file = site.config.data.join("brink.db");
    let full = file.metadata().unwrap().len();
    assert!(site.count("players WHERE kept > 800000") == 1 && site.count("requests") > 100);

    site.clock.advance(7 * DAY);
    site.until_none("requests").await;
    let site = site.restart(|_| {}).await;
    assert!(file.metadata().unwrap().len() < full - 500_000);
    assert_eq!(site.count("players WHERE kept > 100000"), 0);
    let mut ada = site.client("Ada").await;
    assert_eq!(
        (exists(&mut ada, cancelled).await, exists(&mut ada, finished).await),
        (false, true)
    );
}

#[tokio::test]
async fn a_stopped_server_leaves_everything_in_the_one_file() {
    let mut site = Site::new().await;
    let log = site.config.data.join("brink.db-wal");
    for round in 0..20 {
        drop(site.client(&format!("Ada {round}")).await);
        site = site.restart(|_| assert!(!log.exists())).await;
    }
}

#[tokio::test]
async fn a_sweep_leaves_the_requests_that_can_still_be_retried() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    let table = finished_game(&site, &mut ada).await;
    let week_ends = site.clock.wall().0;
    site.clock.advance(6 * DAY);
    let call = Call { id: Uuid::new_v4(), table: Some(table), request: say("Once") };
    ada.call(&call).await.unwrap();
    site.clock.advance(DAY + SECOND);
    site.until_none(&format!("requests WHERE at <= {week_ends}")).await;
    ada.call(&call).await.unwrap();
    assert_eq!(ada.talk(table), ["Once"]);
}

#[tokio::test]
async fn an_operator_can_have_finished_games_deleted_whole_and_keeps_the_reports() {
    let site = Site::with(|config| config.keep_finished_days = Some(3)).await;
    let mut ada = site.client("Ada").await;
    let old = finished_game(&site, &mut ada).await;
    let mut bob = site.client("Bob").await;
    bob.ok(old, say("Rude")).await;
    ada.open(old).await;
    let message = ada.seen(old).chat.last().unwrap().id;
    ada.ok(old, Request::ReportMessage { message, reason: "Rude".into() }).await;
    site.clock.advance(2 * DAY);
    let recent = finished_game(&site, &mut ada).await;

    site.clock.advance(DAY + SECOND);
    assert_eq!(ada.next_told().await, "This table has been deleted");
    site.until_none(&format!("tables WHERE id = '{old}'")).await;
    for part in
        "steps messages held requests table_rows listings my_games summaries kept".split(' ')
    {
        assert_eq!(site.count(&format!("{part} WHERE table_id = '{old}'")), 0, "{part}");
    }
    assert_eq!(site.count("complaints"), 1);
    ada.ask(None, Request::WatchMyGames { besides: None }).await.unwrap();
    assert!(ada.my_games.iter().map(|game| game.row.id).eq([recent]));
    assert_eq!((exists(&mut ada, old).await, exists(&mut ada, recent).await), (false, true));
}
