//! WebSocket's own rules (RFC 6455), and whose connection it is behind a proxy.

use std::time::Duration;

use brink_protocol::{Greeting, Hello};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;

use crate::pages::exchange;
use crate::rig::{Site, Socket, soon};

pub const UPGRADE: &str = "GET /play HTTP/1.1\r\nHost: a\r\nConnection: keep-alive, Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: chat, brink.json\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// A short frame from a client, under a mask of zeros.
fn frame(first: u8, payload: &[u8]) -> Vec<u8> {
    [&[first, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat()
}

fn hello() -> Vec<u8> {
    frame(0x81, &serde_json::to_vec(&Hello::OURS).unwrap())
}

async fn closing_code(socket: &mut Socket) -> u16 {
    loop {
        if let Message::Close(frame) = soon(socket.0.next()).await.unwrap().unwrap() {
            return frame.unwrap().code.into();
        }
    }
}

async fn greeted(site: &Site) -> Socket {
    let mut socket = site.socket("192.0.2.1").await;
    socket.hello().await;
    socket
}

#[tokio::test]
async fn a_close_is_answered_with_its_own_code_before_the_hello_and_after() {
    let site = Site::proxied(|_| {}).await;
    for (mut socket, code) in [(site.socket("192.0.2.1").await, 1000), (greeted(&site).await, 4000)]
    {
        socket.0.close(Some(CloseFrame { code: code.into(), reason: "".into() })).await.unwrap();
        assert_eq!(closing_code(&mut socket).await, code);
    }
}

#[tokio::test]
async fn the_servers_close_has_the_code_for_its_cause() {
    let site = Site::proxied(|_| {}).await;
    let huge = [&[0x82, 0xff][..], &(1_u64 << 40).to_be_bytes(), &[0; 4]].concat();
    for (bytes, code) in [
        (vec![0x81, 1, b'x'], 1002),
        (frame(0x83, b""), 1002),
        (frame(0x81, b"\xff"), 1007),
        (frame(0x81, b"not a call"), 1008),
        (huge, 1009),
    ] {
        let mut socket = greeted(&site).await;
        socket.0.get_mut().write_all(&bytes).await.unwrap();
        assert_eq!(closing_code(&mut socket).await, code, "{bytes:?}");
    }
    let mut refused = site.socket("192.0.2.1").await;
    refused.exchange(r#"{"min_version":0,"max_version":0}"#).await;
    assert_eq!(closing_code(&mut refused).await, 1008);

    let mut socket = greeted(&site).await;
    drop(site);
    assert_eq!(closing_code(&mut socket).await, 1001);
}

#[tokio::test]
async fn a_ping_is_answered_but_does_not_put_off_the_hello() {
    let site = Site::proxied(|_| {}).await;
    let mut socket = greeted(&site).await;
    socket.0.send(Message::Ping("there?".into())).await.unwrap();
    assert_eq!(soon(socket.0.next()).await.unwrap().unwrap(), Message::Pong("there?".into()));

    let site = Site::proxied(|config| config.limits.handshake_seconds = 3).await;
    let mut socket = site.socket("192.0.2.1").await;
    let refusal = soon(async {
        loop {
            socket.0.send(Message::Ping("".into())).await.ok();
            match socket.0.next().await.unwrap().unwrap() {
                Message::Pong(_) => tokio::time::sleep(Duration::from_millis(100)).await,
                other => return other.into_text().unwrap(),
            }
        }
    });
    assert!(refusal.await.contains("must finish in 3 seconds"));
}

#[tokio::test]
async fn a_bad_upgrade_gets_an_http_answer_that_says_why() {
    let site = Site::proxied(|_| {}).await;
    for (right, wrong, status, cause) in [
        ("Upgrade: websocket", "Upgrade: h2c", 400, "Upgrade: websocket"),
        ("keep-alive, Upgrade", "keep-alive", 400, "Connection: upgrade"),
        ("AAAA==", "", 400, "Key"),
        ("HTTP/1.1", "HTTP/1.0", 400, "1.1"),
        ("chat, brink.json", "chat", 400, "brink.bin and brink.json"),
        ("Version: 13", "Version: 8", 426, "13"),
        ("GET", "POST", 501, "GET"),
        ("/play", "/player", 404, "No such page"),
    ] {
        let request = UPGRADE.replace(right, wrong);
        let answer = exchange(site.server.address(), request.as_bytes()).await;
        assert!(answer.status == status && answer.body.contains(cause), "{wrong}: {answer:?}");
        assert_eq!(answer.header("sec-websocket-version") == "13", status == 426);
    }
}

#[tokio::test]
async fn a_request_may_come_a_byte_at_a_time_or_with_its_first_frame_or_after_a_page() {
    let site = Site::proxied(|config| config.limits.handshake_seconds = 3600).await;
    let whole = [UPGRADE.as_bytes(), &hello()].concat();
    let after_a_page = [b"GET / HTTP/1.1\r\nHost: a\r\n\r\n", &whole[..]].concat();
    for (bytes, piece, wanted) in [
        (&b"GET /health HTTP/1.1\r\nHost: a\r\n\r\n"[..], 1, "\r\n\r\nok"),
        (&whole, 1, "welcome"),
        (&whole, 1000, "welcome"),
        (&after_a_page, 1000, "welcome"),
    ] {
        let mut stream = TcpStream::connect(site.server.address()).await.unwrap();
        stream.set_nodelay(true).unwrap();
        for piece in bytes.chunks(piece) {
            stream.write_all(piece).await.unwrap();
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        let mut answer = Vec::new();
        while !String::from_utf8_lossy(&answer).contains(wanted) {
            assert_ne!(soon(stream.read_buf(&mut answer)).await.unwrap(), 0);
        }
    }
}

#[tokio::test]
async fn however_a_proxy_writes_an_address_it_has_its_limit() {
    for proxy in ["127.0.0.1", "::ffff:127.0.0.1"] {
        let site = Site::proxied(|config| {
            config.trusted_proxies = [proxy, "10.0.0.1"].map(|it| it.parse().unwrap()).into();
            config.limits.connections_per_address = 1;
        })
        .await;
        let mut held = Vec::new();
        for (first, same) in [
            ("192.0.2.1", "192.0.2.1:50000"),
            ("192.0.2.2", "::ffff:192.0.2.2"),
            ("192.0.2.3", "192.0.2.3, ::ffff:127.0.0.1"),
            ("192.0.2.4", "192.0.2.4,[::ffff:10.0.0.1]:443, ::1"),
            ("2001:db8:1::1", "[2001:db8:1::1]:50000"),
            ("2001:db8:2::1", "\"[2001:db8:2::1]\""),
            ("fe80::1", "fe80::1%eth0"),
            ("unknown", "192.0.2.6, _hidden"),
        ] {
            held.push(site.socket(first).await);
            let greeting = held.last_mut().unwrap().hello().await;
            assert!(matches!(greeting, Greeting::Welcome { .. }), "{first}");
            let greeting = site.socket(same).await.hello().await;
            assert!(matches!(greeting, Greeting::Refused { .. }), "{same}");
        }
    }
}
