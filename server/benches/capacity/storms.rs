//! Misbehaving connections beside real players, and everyone reconnecting at once.

use std::time::{Duration, Instant};

use brink_protocol::codec::Encoding;
use brink_protocol::{Call, Link, Request, Secret, Uuid};
use brink_remote::{Connection, Login, Remote, Transport};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::servers::{self, Build};
use crate::{disk, percentile};

/// Of each of the four kinds. Together they are as many as one address may have.
const PESTS: usize = 32;
/// Between one pest's connections.
const AGAIN: Duration = Duration::from_secs(1);

/// The players' figures, and the server's memory at the end of each third of their play.
#[tokio::main(flavor = "current_thread")]
pub async fn abuse(build: &Build, players: u32, seconds: u64, pests: bool) -> Value {
    let data = disk::folder();
    disk::settle(seconds);
    let (server, link) = build.serve(data.path());
    let mut load = servers::load(&link, players, seconds, "--transport ws");
    load.await_log("playing");
    let mut tasks = tokio::task::JoinSet::new();
    for number in 0..if pests { 4 * PESTS } else { 0 } {
        let link: Link = link.parse().unwrap();
        let transport = [Transport::WebSocket, Transport::Quic][number / 4 % 2];
        tasks.spawn(async move {
            loop {
                sleep(AGAIN.mul_f64(2.0 * rand::random::<f64>())).await;
                match number % 4 {
                    0 => flood(&link, transport).await,
                    1 => never_read(&link, transport).await,
                    2 => half_open(&link).await,
                    _ => oversize(&link, transport).await,
                };
            }
        });
    }
    let mut resident = Vec::new();
    for _ in 0..3 {
        sleep(Duration::from_secs(seconds / 3)).await;
        resident.push(server.usage().resident_mib());
    }
    let pests = tasks.len();
    tasks.shutdown().await;
    let mut figures = load.json();
    (figures["pests"], figures["resident_mib"]) = (json!(pests), json!(resident));
    figures
}

fn ping() -> Call {
    Call { id: Uuid::new_v4(), table: None, request: Request::Ping {} }
}

/// Asks again as soon as it is answered, with fifty calls always on their way.
async fn flood(link: &Link, transport: Transport) -> Option<()> {
    let mut connection = brink_remote::dial(link, Some(transport)).await.ok()?;
    for waiting in 0_u64.. {
        connection.send(&ping()).await.ok()?;
        if waiting >= 50 {
            connection.recv().await.ok()?;
        }
    }
    None
}

async fn never_read(link: &Link, transport: Transport) -> Option<()> {
    let mut connection = brink_remote::dial(link, Some(transport)).await.ok()?;
    let name = "x".repeat(30_000);
    let call = Encoding::Binary.encode_call(&Call { request: Request::Rename { name }, ..ping() });
    loop {
        connection.send_bytes(call.clone()).await.ok()?;
    }
}

async fn half_open(link: &Link) -> Option<()> {
    let mut tcp = TcpStream::connect(link.authority()).await.ok()?;
    tcp.write_all(&[0x16, 3, 1]).await.ok()?;
    tcp.read_u8().await.ok().map(drop)
}

async fn oversize(link: &Link, transport: Transport) -> Option<()> {
    let mut connection: Connection = brink_remote::dial(link, Some(transport)).await.ok()?;
    connection.send_bytes(vec![0; 1 << 18]).await.ok()?;
    connection.recv().await.ok().map(drop)
}

/// Kills the server under the window's own connections, starts it again after two seconds, and
/// times each one's return from there.
pub fn reconnection(build: &Build, clients: u32) -> Value {
    let data = disk::folder();
    // A port of the system's choosing could go to one of the clients while the server is down.
    let free = |address: &String| std::net::TcpListener::bind(address).is_ok();
    let address = (17413..17513).map(|port| format!("127.0.0.1:{port}")).find(free).unwrap();
    let (server, link) = build.serve_at(data.path(), &address);
    let link: Link = link.parse().unwrap();
    let connect = |number| {
        let login = Login::new(link.clone(), Secret(rand::random()), format!("Player {number}"));
        let remote = Remote::connect(login, || ());
        remote.wait_for(Duration::from_secs(30), |model| model.online().then_some(())).unwrap();
        remote
    };
    let remotes: Vec<Remote> = (0..clients).map(connect).collect();
    drop(server);
    std::thread::sleep(Duration::from_secs(2));
    let _server = build.serve_at(data.path(), &address);

    let (start, mut returns) = (Instant::now(), Vec::new());
    // Over QUIC a dead server is only silent, so a client may not yet know that it was away.
    let mut away: Vec<_> = remotes.iter().map(|it| it.call(None, Request::Ping {})).collect();
    while !away.is_empty() && start.elapsed() < Duration::from_secs(120) {
        std::thread::sleep(Duration::from_millis(100));
        let back = away.extract_if(.., |ticket| ticket.answer().is_some_and(Result::is_ok));
        returns.extend(back.map(|_| start.elapsed()));
    }
    let [half, all] = [50, 100].map(|percent| percentile(returns.clone(), percent));
    json!({"clients": clients, "returned": returns.len(), "half_ms": half, "all_ms": all})
}
