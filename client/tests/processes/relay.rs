//! A bad network between the clients and a server, on loopback.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::Link;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream, UdpSocket};
use tokio::runtime::Runtime;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until};

#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// Each way.
    pub delay: Duration,
    /// The share of UDP packets lost each way. TCP's loss cannot be made above the kernel.
    pub udp_loss: f64,
}

pub struct Relay {
    pub link: Link,
    moved: watch::Sender<()>,
    _runtime: Runtime,
}

impl Relay {
    pub fn to(server: &Link, weather: Weather) -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let target: SocketAddr = server.authority().parse().unwrap();
        let (tcp, udp) = runtime.block_on(async {
            loop {
                let tcp = TcpListener::bind("127.0.0.1:0").await.unwrap();
                if let Ok(udp) = UdpSocket::bind(tcp.local_addr().unwrap()).await {
                    return (tcp, udp);
                }
            }
        });
        let (link, moved) = (
            Link { port: tcp.local_addr().unwrap().port(), ..server.clone() },
            watch::Sender::new(()),
        );
        runtime.spawn(relay_tcp(tcp, target, weather, moved.subscribe()));
        runtime.spawn(relay_udp(Arc::new(udp), target, weather, moved.subscribe()));
        Self { link, moved, _runtime: runtime }
    }

    /// Every client gets a new address. Its TCP connection goes silent, with no reset, and its UDP
    /// packets come from somewhere new.
    pub fn change_addresses(&self) {
        self.moved.send_replace(());
    }
}

async fn relay_tcp(
    listener: TcpListener,
    target: SocketAddr,
    weather: Weather,
    moved: watch::Receiver<()>,
) {
    while let Ok((near, _)) = listener.accept().await {
        let ((near_in, near_out), (far_in, far_out)) =
            (near.into_split(), TcpStream::connect(target).await.unwrap().into_split());
        for (from, to) in [(near_in, far_out), (far_in, near_out)] {
            let mut moved = moved.clone();
            moved.mark_unchanged();
            tokio::spawn(pipe(from, to, weather.delay, moved));
        }
    }
}

async fn pipe(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    delay: Duration,
    moved: watch::Receiver<()>,
) {
    let (line, mut in_flight) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, bytes)) = in_flight.recv().await {
            sleep_until(due).await;
            to.write_all(&bytes).await.ok();
        }
    });
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        if moved.has_changed().unwrap_or(true) {
            return std::future::pending().await;
        }
        line.send((Instant::now() + delay, buffer[..length].to_vec())).ok();
    }
}

async fn relay_udp(
    near: Arc<UdpSocket>,
    target: SocketAddr,
    weather: Weather,
    mut moved: watch::Receiver<()>,
) {
    let mut routes: HashMap<SocketAddr, (Arc<UdpSocket>, tokio::task::JoinHandle<()>)> =
        HashMap::new();
    let (mut buffer, mut dice) = (vec![0; 1 << 16], StdRng::seed_from_u64(1));
    while let Ok((length, client)) = near.recv_from(&mut buffer).await {
        if moved.has_changed().unwrap_or(false) {
            moved.mark_unchanged();
            routes.drain().for_each(|(_, (_, returns))| returns.abort());
        }
        let (far, _) = routes.entry(client).or_insert_with(|| {
            let far = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
            far.set_nonblocking(true).unwrap();
            let (far, near, mut dice) = (
                Arc::new(UdpSocket::from_std(far).unwrap()),
                near.clone(),
                StdRng::from_rng(&mut dice),
            );
            (
                far.clone(),
                tokio::spawn(async move {
                    let mut buffer = vec![0; 1 << 16];
                    while let Ok(length) = far.recv(&mut buffer).await {
                        forward(&near, &buffer[..length], client, weather, &mut dice);
                    }
                }),
            )
        });
        forward(far, &buffer[..length], target, weather, &mut dice);
    }
}

fn forward(
    socket: &Arc<UdpSocket>,
    packet: &[u8],
    to: SocketAddr,
    weather: Weather,
    dice: &mut StdRng,
) {
    let (socket, packet) = (socket.clone(), packet.to_vec());
    if !dice.random_bool(weather.udp_loss) {
        tokio::spawn(async move {
            sleep(weather.delay).await;
            socket.send_to(&packet, to).await
        });
    }
}
