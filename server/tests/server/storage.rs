//! What is acknowledged is kept, and acts once.

use brink_protocol::{Call, Refused, Request, Uuid};
use brink_server::Server;

use crate::rig::{SECOND, Site, database, say, wanted};

#[tokio::test]
async fn a_retry_acts_once_even_across_a_restart() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    let create = Call {
        id: Uuid::new_v4(),
        table: None,
        request: Request::CreateTable { table: wanted("cities", 4, "") },
    };
    let created = ada.call(&create).await.unwrap();
    let brink_protocol::Reply::Table { table } = created else { panic!() };
    let calls = [say("Once"), Request::AddBot { level: None }].map(|request| Call {
        id: Uuid::new_v4(),
        table: Some(table),
        request,
    });
    for call in &calls {
        ada.call(call).await.unwrap();
    }

    let site = site.restart(|_| {}).await;
    assert_eq!(ada.next_told().await, "The server is stopping");
    let mut ada = site.client("Ada").await;
    assert_eq!(ada.call(&create).await.unwrap(), created);
    for call in &calls {
        ada.call(call).await.unwrap();
    }
    ada.open(table).await;
    assert_eq!(ada.talk(table), ["Once"]);
    assert_eq!(ada.seen(table).info.as_ref().unwrap().guests.len(), 2);
}

/// Field report 13.
#[tokio::test]
async fn after_a_drop_across_a_resolution_a_player_has_the_new_phase_and_each_message_once() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let table = ada.create(wanted("cities", 2, "start_with=2")).await;
    bob.join(table).await;
    ada.ok(table, say("Before")).await;
    bob.submit(table, "T1", &[], true).await;
    drop(bob);
    ada.ok(table, say("While away")).await;
    ada.submit(table, "T1", &[], true).await;

    let mut bob = site.client("Bob").await;
    bob.open(table).await;
    assert_eq!(bob.talk(table), ["Before", "While away"]);
    assert_eq!(bob.seen(table).frame.as_ref().unwrap().phase, "T2");
}

#[tokio::test]
async fn a_table_that_nobody_has_open_wakes_for_its_start_after_a_restart() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    let start = site.clock.wall().0 / 1000 + 600;
    ada.create(wanted("cities", 2, &format!("start_at={start}"))).await;
    drop(ada);
    let site = site.restart(|_| {}).await;
    let mut ada = site.client("Ada").await;
    ada.ask(None, Request::WatchLobby { query: Some(Default::default()) }).await.unwrap();
    assert_eq!(site.server.live_games(), 0);
    site.clock.advance(600 * SECOND);
    ada.until(|ada| ada.my_games[0].needs_you).await;
    assert_eq!(site.server.live_games(), 1);
}

#[tokio::test]
async fn a_write_that_fails_is_refused_and_shown_to_nobody_and_the_table_recovers() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let table = ada.create(wanted("cities", 3, "")).await;
    bob.join(table).await;
    let db = database(&site.config);
    db.execute_batch("CREATE TRIGGER full BEFORE INSERT ON messages BEGIN SELECT RAISE(FAIL, 'disk is full'); END").unwrap();

    let call = Call { id: Uuid::new_v4(), table: Some(table), request: say("Hello") };
    let refused = ada.call(&call).await.unwrap_err();
    assert_eq!(
        (refused.code.as_str(), refused.reason.contains("disk is full")),
        (Refused::UNAVAILABLE, true)
    );
    assert!(bob.next_told().await.contains("could not store"));
    assert!(bob.talk(table).is_empty());

    db.execute_batch("DROP TRIGGER full").unwrap();
    ada.call(&call).await.unwrap();
    bob.open(table).await;
    assert_eq!(bob.talk(table), ["Hello"]);
}

#[tokio::test]
async fn a_damaged_table_is_set_aside_while_the_rest_run() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    let mut tables = Vec::new();
    for _ in 0..4 {
        tables.push(ada.create(wanted("cities", 2, "start_with=1")).await);
    }
    drop(ada);
    let damage = [
        "UPDATE tables SET packed = substr(packed, 1, 99) WHERE id = ?",
        "DELETE FROM steps WHERE table_id = ?",
        "UPDATE tables SET snapshot = json_object('format', 99) WHERE id = ?",
    ];
    let site = site
        .restart(|db| {
            damage
                .iter()
                .zip(&tables)
                .for_each(|(sql, table)| assert!(db.execute(sql, [table.to_string()]).unwrap() > 0))
        })
        .await;
    let mut ada = site.client("Ada").await;
    for (&table, cause) in tables.iter().zip(["damaged", "incomplete", "newer version"]) {
        let refused =
            ada.ask(Some(table), Request::Open { password: None, eyes: None }).await.unwrap_err();
        assert!(refused.reason.contains(cause), "{refused}");
    }
    ada.open(tables[3]).await;
    ada.submit(tables[3], "T1", &[], true).await;
    ada.submit(tables[3], "T2", &[], false).await;
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused_untouched() {
    let folder = tempfile::TempDir::new().unwrap();
    let config = crate::rig::config(&folder);
    let path = config.data.join("brink.db");
    std::fs::create_dir(&config.data).unwrap();
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(
        Server::start(config).await.err().unwrap().to_string().contains("a newer version wrote it")
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
