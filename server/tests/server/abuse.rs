//! One connection or one table going wrong, while the others do not notice.

use brink_protocol::{Refused, Request};
use brink_remote::Transport;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::rig::{Site, say, soon, wanted};

#[tokio::test(flavor = "multi_thread")]
async fn a_reader_that_never_reads_is_dropped_and_slows_nobody() {
    let site = Site::with(|config| config.limits.requests_per_second = 1_000_000).await;
    let (mut ada, mut deaf) =
        (site.client("Ada").await, site.client_by("Deaf", Transport::Quic).await);
    let table = ada.create(wanted("nwo", 42, "")).await;
    ada.ok(table, Request::Close {}).await;
    deaf.open(table).await;
    // More than the transport's window and the outbox hold together, and than one person may say.
    let messages = 1400;
    for number in 0..messages / 100 {
        let mut speaker = site.client(&format!("Speaker {number}")).await;
        speaker.ok(table, Request::Join { password: None }).await;
        for _ in 0..100 {
            speaker.ok(table, say(&"😀".repeat(2000))).await;
        }
    }
    let mut received = 0;
    while soon(deaf.connection.recv()).await.is_ok() {
        received += 1;
    }
    assert!(received < messages / 2, "{received} messages were kept for it");
}

#[tokio::test]
async fn half_open_handshakes_are_closed_and_keep_nobody_out() {
    let site = Site::with(|config| config.limits.handshake_seconds = 5).await;
    let mut silent = Vec::new();
    for _ in 0..200 {
        let mut tcp = TcpStream::connect(site.server.address()).await.unwrap();
        tcp.write_all(&[0x16, 3, 1]).await.unwrap();
        silent.push(tcp);
    }
    site.client("Ada").await.ask(None, Request::Ping {}).await.unwrap();
    for mut tcp in silent {
        assert_eq!(soon(tcp.read(&mut [0])).await.unwrap_or(0), 0);
    }
}

#[tokio::test]
async fn a_huge_length_prefix_is_refused_on_its_word() {
    let site = Site::proxied(|_| {}).await;
    let mut socket = site.socket("192.0.2.1").await;
    socket.hello().await;
    let header = [&[0x82, 0xff][..], &(1_u64 << 40).to_be_bytes(), &[0; 4]].concat();
    socket.0.get_mut().write_all(&header).await.unwrap();
    assert!(socket.text().await.contains("1099511627776 bytes is over the limit"));
}

#[tokio::test]
async fn a_panic_in_one_table_touches_no_other() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    let (broken, sound) = (
        ada.create(wanted("cities", 2, "start_with=1")).await,
        ada.create(wanted("cities", 4, "start_with=1")).await,
    );
    drop(ada);
    // It still parses, and the table then looks for an awaited seat that is not there.
    let damage = "UPDATE steps SET packed = (SELECT packed FROM steps WHERE table_id = ?2) WHERE table_id = ?1";
    let tables = [broken.to_string(), sound.to_string()];
    let site = site.restart(|db| assert_eq!(db.execute(damage, tables), Ok(1))).await;

    let mut ada = site.client("Ada").await;
    ada.open(sound).await;
    for _ in 0..2 {
        let refused =
            ada.ask(Some(broken), Request::Open { password: None, eyes: None }).await.unwrap_err();
        assert_eq!(refused.code, Refused::UNAVAILABLE);
    }
    ada.submit(sound, "T1", &[], true).await;
    ada.submit(sound, "T2", &[], false).await;
}
