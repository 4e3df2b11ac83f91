//! `brink-server load`: real clients playing standard Diplomacy at tables of seven.

mod client;

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Context;
use brink_protocol::{Link, Request, TableId};
use brink_remote::Transport;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::Instant;

use client::{Client, Figures, Party, Round};

const SEATS: usize = 7;
/// Tables being set up at once, and likewise spectators connecting.
const AT_ONCE: usize = 16;

#[derive(Clone, clap::Args)]
pub struct Args {
    /// The link of a server of your own
    link: Link,
    /// How many play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// How long they play, once all are seated
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    /// How many watch the first table
    #[arg(long, value_name = "N", default_value_t = 0)]
    spectators: u32,
    /// The transport for all [default: whichever answers first]
    #[arg(long, value_name = "ws|quic")]
    transport: Option<Transport>,
    /// Milliseconds between one player's sets of orders
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(100..=3_600_000))]
    every: u64,
    /// The players also watch the lobby's chat, where this many others each talk every 6 seconds
    #[arg(long, value_name = "N")]
    lobby_talkers: Option<u32>,
    /// The server's password
    #[arg(long)]
    password: Option<String>,
    /// End at once, and leave the games unfinished on the server
    #[arg(long)]
    keep_seats: bool,
    /// Add "slow": [when sent, in ms since 1970, and ms waited] for each receipt over 100 ms
    #[arg(long)]
    list_slow: bool,
}

/// The players share this thread and the spectators another, so that no player's time includes a
/// wait behind spectators in this process.
#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> anyhow::Result<()> {
    // Each client has a socket. If the limit stays too low, those over it are errors.
    rlimit::increase_nofile_limit(u64::MAX).ok();
    Client::connect(&args).await.context("cannot reach the server")?;
    let (begin, round) = watch::channel(None);
    let (mut clients, mut total, mut first_table) = (JoinSet::new(), Figures::default(), None);

    let players = args.players as usize;
    let sizes = (0..players).step_by(SEATS).map(|first| SEATS.min(players - first));
    let mut tables =
        stream::iter(sizes).map(|size| open_table(&args, size)).buffer_unordered(AT_ONCE);
    while let Some(opened) = tables.next().await {
        let Some((table, seated)) = total.note(opened) else { continue };
        first_table.get_or_insert(table);
        let party = Party::new(seated.len(), table);
        for client in seated {
            clients.spawn(client.play(table, Some(party.clone()), round.clone()));
        }
    }
    let mut connected = clients.len();
    if let Some(table) = first_table.filter(|_| args.spectators > 0) {
        let (args, (arrived, count)) = (args.clone(), oneshot::channel());
        clients.spawn_blocking(move || gallery(&args, table, arrived, &round));
        connected += count.await?;
    }

    for _ in 0..args.lobby_talkers.unwrap_or(0) {
        tokio::spawn(Client::connect(&args).await?.chatter());
    }
    tracing::info!(connected, "playing");
    let (start, every) = (Instant::now(), Duration::from_millis(args.every));
    let end = start + Duration::from_secs(args.seconds);
    begin.send_replace(Some(Round { start, end, every, leave: !args.keep_seats }));
    tokio::time::sleep_until(end).await;
    tracing::info!("leaving");
    while let Some(figures) = clients.join_next().await {
        total.add(figures?);
    }
    let Figures { errors, mut receipts, mut results, slow, replaced } = total;
    let (orders, receipt, result) = (receipts.len(), spread(&mut receipts), spread(&mut results));
    let slow = if args.list_slow { format!(r#","slow":{}"#, listed(&slow)) } else { String::new() };
    println!(
        r#"{{"connected":{connected},"errors":{errors},"orders":{orders},"receipt_ms":{receipt},"result_ms":{result},"games_replaced":{replaced}{slow}}}"#
    );
    Ok(())
}

async fn open_table(args: &Args, size: usize) -> anyhow::Result<(TableId, Vec<Client>)> {
    let mut seated = vec![Client::connect(args).await?];
    let table = seated[0].create_table(size).await?;
    while seated.len() < size {
        let mut client = Client::connect(args).await?;
        client.ask(Some(table), Request::Join { password: None }).await?;
        seated.push(client);
    }
    // Real tables are not in step. Were these to begin a phase together, they would all resolve in
    // the same last second of each round, so a random number of the last in line order beforehand.
    seated.sort_by(|a, b| b.place.total_cmp(&a.place));
    let early = rand::random_range(0..size);
    for (index, client) in seated.iter_mut().enumerate() {
        client.open(table).await?;
        if index < early {
            client.send_orders(table).await?;
        }
    }
    Ok((table, seated))
}

/// All the spectators. Says how many have connected, and then watches to the end.
#[tokio::main(flavor = "current_thread")]
async fn gallery(
    args: &Args,
    table: TableId,
    arrived: oneshot::Sender<usize>,
    round: &watch::Receiver<Option<Round>>,
) -> Figures {
    let (mut clients, mut total) = (JoinSet::new(), Figures::default());
    let mut spectators =
        stream::iter(0..args.spectators).map(|_| spectate(args, table)).buffer_unordered(AT_ONCE);
    while let Some(spectator) = spectators.next().await {
        if let Some(client) = total.note(spectator) {
            clients.spawn(client.play(table, None, round.clone()));
        }
    }
    arrived.send(clients.len()).ok();
    clients.join_all().await.into_iter().for_each(|figures| total.add(figures));
    total
}

async fn spectate(args: &Args, table: TableId) -> anyhow::Result<Client> {
    let mut client = Client::connect(args).await?;
    client.open(table).await.map(|()| client)
}

fn listed(slow: &[(SystemTime, Duration)]) -> Value {
    let pair = |(sent, waited): &(SystemTime, Duration)| {
        json!([sent.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis(), waited.as_millis()])
    };
    slow.iter().map(pair).collect()
}

/// The median, the 99th percentile and the longest, in milliseconds; null with no sample.
fn spread(samples: &mut [Duration]) -> Value {
    samples.sort();
    let percentile = |percent: usize| {
        let sample = samples.get((samples.len() * percent).div_ceil(100).checked_sub(1)?)?;
        Some(sample.as_micros() as f64 / 1000.0)
    };
    json!({"p50": percentile(50), "p99": percentile(99), "max": percentile(100)})
}
