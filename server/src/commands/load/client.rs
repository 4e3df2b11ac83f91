//! One of the load's players or spectators, on a bare connection.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use brink_bots::Level;
use brink_protocol::{Call, Frame, Reply, Request, Secret, TableId, Turn, Update, Uuid, Verdict};
use brink_remote::{Connection, PING_AFTER};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::Args;

/// An answer that takes longer is an error.
const PATIENCE: Duration = Duration::from_secs(30);
const LAST_RESULTS: Duration = Duration::from_secs(1);

/// When the measured play runs.
#[derive(Clone, Copy)]
pub struct Round {
    pub start: Instant,
    pub end: Instant,
    pub every: Duration,
}

#[derive(Default)]
pub struct Figures {
    pub errors: usize,
    /// From sending orders to their receipt.
    pub receipts: Vec<Duration>,
    /// From a table's last orders being sent to this player's next frame.
    pub results: Vec<Duration>,
}

impl Figures {
    pub fn note<T>(&mut self, outcome: anyhow::Result<T>) -> Option<T> {
        self.errors += usize::from(outcome.is_err());
        outcome.inspect_err(|error| tracing::warn!("{error:#}")).ok()
    }

    pub fn add(&mut self, other: Figures) {
        self.errors += other.errors;
        self.receipts.extend(other.receipts);
        self.results.extend(other.results);
    }
}

pub struct Client {
    /// How far through each round it sends its orders, from 0 to 1.
    pub place: f64,
    connection: Connection,
    frame: Option<Frame>,
    turn: Option<Turn>,
    /// Shared by a table's players: when any last sent orders.
    last_order: Option<Arc<Mutex<Instant>>>,
    last_call: Instant,
    figures: Figures,
}

impl Client {
    pub async fn connect(args: &Args) -> anyhow::Result<Self> {
        let connection = Box::pin(brink_remote::dial(&args.link, args.transport)).await?;
        let mut client = Self {
            place: rand::random(),
            connection,
            frame: None,
            turn: None,
            last_order: None,
            last_call: Instant::now(),
            figures: Figures::default(),
        };
        let (secret, name) = (Secret(rand::random()), format!("Load {}", rand::random::<u64>()));
        client
            .ask(
                None,
                Request::SignIn { secret, name, password: args.password.clone(), bot: Some(true) },
            )
            .await?;
        Ok(client)
    }

    /// Follows what the window follows while it shows a table.
    pub async fn open(&mut self, table: TableId) -> anyhow::Result<()> {
        self.ask(None, Request::WatchMyGames { besides: Some(table) }).await?;
        self.ask(Some(table), Request::Open { password: None, eyes: None }).await.map(drop)
    }

    pub async fn ask(&mut self, table: Option<TableId>, request: Request) -> anyhow::Result<Reply> {
        self.last_call = Instant::now();
        self.connection.send(&Call { id: Uuid::new_v4(), table, request }).await?;
        loop {
            if let Some(reply) = timeout(PATIENCE, self.hear()).await.context("no answer")?? {
                return Ok(reply);
            }
        }
    }

    /// Takes one update. Safe to cancel.
    async fn hear(&mut self) -> anyhow::Result<Option<Reply>> {
        match self.connection.recv().await? {
            Update::Done { reply, .. } => return Ok(Some(reply)),
            Update::Refused { refused, .. } => bail!(refused),
            Update::Goodbye { reason, .. } | Update::Dropped { reason, .. } => bail!(reason),
            Update::Turn { turn, .. } => self.turn = turn,
            Update::Frame { frame, .. } => {
                let sent = self.last_order.as_ref().and_then(|sent| sent.lock().ok());
                self.figures.results.extend(sent.map(|sent| sent.elapsed()));
                self.frame = frame;
            }
            _ => {}
        }
        Ok(None)
    }

    /// Listens, and keeps the connection alive, until something else completes.
    async fn idle<T>(&mut self, until: impl Future<Output = T>) -> anyhow::Result<T> {
        tokio::pin!(until);
        loop {
            tokio::select! {
                biased;
                () = sleep_until(self.last_call + PING_AFTER) => drop(self.ask(None, Request::Ping {}).await?),
                heard = self.hear() => drop(heard?),
                done = &mut until => return Ok(done),
            }
        }
    }

    /// A spectator has no `last_order`.
    pub async fn play(
        mut self,
        table: TableId,
        last_order: Option<Arc<Mutex<Instant>>>,
        round: watch::Receiver<Option<Round>>,
    ) -> Figures {
        let played = self.play_round(table, last_order, round).await;
        self.figures.note(played);
        self.connection.close().await;
        self.figures
    }

    async fn play_round(
        &mut self,
        table: TableId,
        last_order: Option<Arc<Mutex<Instant>>>,
        mut round: watch::Receiver<Option<Round>>,
    ) -> anyhow::Result<()> {
        let begun = async { round.wait_for(Option::is_some).await.ok().and_then(|round| *round) };
        let Round { start, end, every } =
            self.idle(begun).await?.context("the load never began")?;
        let seated = last_order.is_some();
        self.last_order = last_order;
        self.figures.receipts.clear();
        let mut due = start + every.mul_f64(self.place);
        while seated && due < end {
            self.idle(sleep_until(due)).await?;
            self.send_orders(table).await?;
            due += every;
        }
        // The last results come in. After that, frames come from the bots of those who have left.
        self.idle(sleep_until(end + LAST_RESULTS)).await?;
        self.last_order = None;
        self.idle(tokio::time::sleep(every.min(PING_AFTER).mul_f64(rand::random()))).await?;
        if seated {
            self.ask(Some(table), Request::Leave {}).await?;
        }
        Ok(())
    }

    /// A player whose game has ended sends no more.
    pub async fn send_orders(&mut self, table: TableId) -> anyhow::Result<()> {
        let (Some(frame), Some(turn)) = (&self.frame, &self.turn) else { return Ok(()) };
        let orders = brink_bots::orders(Level::Greedy, &frame.view, rand::random())?;
        let submit = Request::Submit { decision: turn.decision, orders, ready: true };
        let sent = Instant::now();
        if let Some(mut last) = self.last_order.as_ref().and_then(|last| last.lock().ok()) {
            *last = sent;
        }
        match self.ask(Some(table), submit).await {
            Ok(Reply::Receipt { receipt }) => {
                let refused = receipt
                    .verdicts
                    .iter()
                    .find(|verdict| matches!(verdict, Verdict::Refused { .. }));
                ensure!(refused.is_none(), "{refused:?}");
                self.figures.receipts.push(sent.elapsed());
                Ok(())
            }
            // Another player's orders ended the phase while these were on their way.
            Err(error)
                if error.downcast_ref().is_some_and(|refused: &brink_protocol::Refused| {
                    refused.code == brink_protocol::Refused::LATE
                }) =>
            {
                Ok(())
            }
            other => other.and_then(|_| bail!("the server gave no receipt")),
        }
    }
}
