//! What comes of a webhook's answer.

use std::time::{Duration, Instant};

use brink_protocol::{NewTable, TableId};
use tokio::net::TcpListener;

use crate::operators::mock_request;
use crate::rig::{Client, Site, wanted};

/// A slow game against a bot, whose first deadline is posted at once.
async fn hooked(path: &str, name: &str) -> (Site, TcpListener, Client, TableId) {
    let hook = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = hook.local_addr().unwrap();
    let site = Site::with(|config| config.webhook_hosts = vec![host.to_string()]).await;
    let mut ada = site.client("Ada").await;
    let table = NewTable {
        name: name.into(),
        webhook: Some(format!("http://{host}{path}")),
        ..wanted("cities", 2, "start_with=1 move_seconds=86400 delay_seconds=0")
    };
    let table = ada.create(table).await;
    (site, hook, ada, table)
}

/// What the table has said about its hook.
async fn complaint(ada: &mut Client, table: TableId) -> String {
    let about = |text: &str| text.contains("the service answered");
    ada.until_at(table, |seen| seen.chat.iter().any(|message| about(&message.text))).await;
    ada.seen(table).chat.iter().find(|message| about(&message.text)).unwrap().text.clone()
}

#[tokio::test]
async fn a_busy_service_gets_the_reminder_again_no_sooner_than_it_asks() {
    let (_site, hook, _ada, _) = hooked("/topic", "Friday").await;
    let began = Instant::now();
    let first = mock_request(&hook, "429 Busy\r\nRetry-After: 3").await;
    assert_eq!(mock_request(&hook, "503 Away\r\nRetry-After: 0").await, first);
    assert!(began.elapsed() >= Duration::from_secs(3));
    assert_eq!(mock_request(&hook, "204 Taken").await, first);
}

#[tokio::test]
async fn a_hook_that_is_gone_is_reported_without_its_address_and_posted_to_no_more() {
    let (_site, hook, mut ada, table) = hooked("/api/webhooks/1/SECRET", "Friday").await;
    mock_request(&hook, "404 SECRET").await;
    let told = complaint(&mut ada, table).await;
    assert!(told.contains("404") && !told.contains("SECRET"), "{told}");
    for (phase, ready) in [("T1", true), ("T2", true), ("T3", false)] {
        ada.submit(table, phase, &[], ready).await;
    }
    assert!(hook.into_std().unwrap().accept().is_err());
}

#[tokio::test]
async fn each_reminder_has_five_tries_and_three_lost_in_a_row_end_the_hook() {
    let (_site, hook, mut ada, table) = hooked("/topic", "Friday").await;
    for turn in 1..=3 {
        for _ in 0..5 {
            let request = mock_request(&hook, "500 Broken\r\nRetry-After: 0").await;
            assert!(request.contains(&format!("Turn {turn} due")), "{request}");
        }
        ada.submit(table, &format!("T{turn}"), &[], turn < 3).await;
    }
    assert!(complaint(&mut ada, table).await.contains("500"));
}

#[tokio::test]
async fn a_name_stays_text_in_each_service() {
    for (path, expected) in [
        ("/triggers/T/1/x", "{\"text\":\"-‹!here› @\u{200b}all a:\u{200b}//b: Turn 1"),
        ("/workflows/T/1/x", "application/json"),
        ("/api/webhooks/1/x", "\\\\-\\\\<!here\\\\> @all a:\u{200b}//b: Turn 1"),
        ("/topic", "-<!here> @all a:\u{200b}//b: Turn 1"),
    ] {
        let (_site, hook, _ada, _) = hooked(path, "-<!here> @all a://b").await;
        let request = mock_request(&hook, "200 OK").await;
        assert!(request.contains(expected), "{request}");
    }
}
