//! One of the load's players or spectators, on a bare connection.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use anyhow::{Context, bail, ensure};
use brink_bots::Level;
use brink_protocol::club::Personal;
use brink_protocol::{
    Call, Frame, NewTable, Options, Reply, Request, Secret, TableId, Turn, Update, Uuid, Verdict,
};
use brink_remote::{Connection, PING_AFTER};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::Args;

const GAME: &str = "standard";
/// An answer that takes longer is an error.
const PATIENCE: Duration = Duration::from_secs(30);
const LAST_RESULTS: Duration = Duration::from_secs(1);
const SLOW: Duration = Duration::from_millis(100);

/// When the measured play runs.
#[derive(Clone, Copy)]
pub struct Round {
    pub start: Instant,
    pub end: Instant,
    pub every: Duration,
    /// Whether the players give up their seats afterwards.
    pub leave: bool,
}

/// What a table's players share.
pub struct Party {
    size: usize,
    /// Locked while the first to see a game's end opens the next table.
    table: tokio::sync::Mutex<TableId>,
    /// When any last sent orders.
    last_order: Mutex<Instant>,
}

impl Party {
    pub fn new(size: usize, table: TableId) -> Arc<Self> {
        Arc::new(Self { size, table: table.into(), last_order: Instant::now().into() })
    }
}

#[derive(Default)]
pub struct Figures {
    pub errors: usize,
    /// From sending orders to their receipt.
    pub receipts: Vec<Duration>,
    /// From a table's last orders being sent to this player's next frame.
    pub results: Vec<Duration>,
    /// The slow receipts, each with when its orders were sent.
    pub slow: Vec<(SystemTime, Duration)>,
    /// Tables opened in place of one whose game had ended.
    pub replaced: usize,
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
        self.slow.extend(other.slow);
        self.replaced += other.replaced;
    }
}

pub struct Client {
    /// How far through each round it sends its orders, from 0 to 1.
    pub place: f64,
    connection: Connection,
    frame: Option<Frame>,
    turn: Option<Turn>,
    /// Present for a player while the play is measured.
    party: Option<Arc<Party>>,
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
            party: None,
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
        if args.lobby_talkers.is_some() {
            client.ask(None, Request::WatchHall { on: true }).await?;
        }
        Ok(client)
    }

    /// Talks in the lobby until the process ends. A lobby that is too busy refuses some of it.
    pub async fn chatter(mut self) -> anyhow::Result<()> {
        loop {
            self.idle(tokio::time::sleep(Duration::from_millis(rand::random_range(5000..7000))))
                .await?;
            let act = Personal::Say {
                text: "Anyone for a game of standard? Five minutes a move.".to_owned(),
            };
            self.ask(None, Request::Personal { act }).await.ok();
        }
    }

    /// Its game starts when that many have sat down.
    pub async fn create_table(&mut self, size: usize) -> anyhow::Result<TableId> {
        let options = Options::default()
            .with("start_with", size)
            .with("visibility", "unlisted")
            .with("delay_seconds", 0);
        let table = NewTable { game: GAME.to_owned(), options, ..NewTable::default() };
        match self.ask(None, Request::CreateTable { table }).await? {
            Reply::Table { table } => Ok(table),
            _ => bail!("the server did not name the new table"),
        }
    }

    /// Follows what the window follows while it shows a table.
    pub async fn open(&mut self, table: TableId) -> anyhow::Result<()> {
        self.ask(None, Request::WatchMyGames { besides: Some(table) }).await?;
        self.ask(Some(table), Request::Open { password: None, eyes: None }).await.map(drop)
    }

    pub async fn ask(&mut self, table: Option<TableId>, request: Request) -> anyhow::Result<Reply> {
        self.last_call = Instant::now();
        self.connection.send(&Call { id: Uuid::new_v4(), table, request }).await?;
        let reply = async {
            loop {
                if let Some(reply) = self.hear().await? {
                    return Ok(reply);
                }
            }
        };
        timeout(PATIENCE, reply).await.context("no answer")?
    }

    /// Takes one update. Safe to cancel.
    async fn hear(&mut self) -> anyhow::Result<Option<Reply>> {
        match self.connection.recv().await? {
            Update::Done { reply, .. } => return Ok(Some(reply)),
            Update::Refused { refused, .. } => bail!(refused),
            Update::Goodbye { reason, .. } | Update::Dropped { reason, .. } => bail!(reason),
            Update::Turn { turn, .. } => self.turn = turn,
            Update::Frame { frame, .. } => {
                // A game's first frame is not the result of any orders.
                if frame.as_ref().is_some_and(|frame| frame.step > 0) {
                    let sent = self.party.as_ref().and_then(|party| party.last_order.lock().ok());
                    self.figures.results.extend(sent.map(|sent| sent.elapsed()));
                }
                self.frame = frame;
            }
            _ => {}
        }
        Ok(None)
    }

    /// Listens, and keeps the connection alive, until something else completes.
    async fn idle<T>(&mut self, until: impl Future<Output = T>) -> anyhow::Result<T> {
        let ping_due = sleep_until(self.last_call + PING_AFTER);
        tokio::pin!(until, ping_due);
        loop {
            tokio::select! {
                biased;
                () = &mut ping_due => {
                    self.ask(None, Request::Ping {}).await?;
                    ping_due.as_mut().reset(self.last_call + PING_AFTER);
                }
                heard = self.hear() => drop(heard?),
                done = &mut until => return Ok(done),
            }
        }
    }

    /// A spectator has no party.
    pub async fn play(
        mut self,
        table: TableId,
        party: Option<Arc<Party>>,
        round: watch::Receiver<Option<Round>>,
    ) -> Figures {
        let played = self.play_round(table, party, round).await;
        self.figures.note(played);
        self.connection.close().await;
        self.figures
    }

    async fn play_round(
        &mut self,
        mut table: TableId,
        party: Option<Arc<Party>>,
        mut round: watch::Receiver<Option<Round>>,
    ) -> anyhow::Result<()> {
        let begun = async { round.wait_for(Option::is_some).await.ok().and_then(|round| *round) };
        let Round { start, end, every, leave } =
            self.idle(begun).await?.context("the load never began")?;
        self.party.clone_from(&party);
        self.figures = Figures::default();
        let mut due = start + every.mul_f64(self.place);
        while let Some(party) = party.as_ref().filter(|_| due.max(Instant::now()) < end) {
            self.idle(sleep_until(due)).await?;
            if self.frame.as_ref().is_some_and(|frame| frame.over) {
                table = Box::pin(self.move_on(table, party)).await?;
            }
            self.send_orders(table).await?;
            due += every;
        }
        // The last results come in. After that, frames come from the bots of those who have left.
        self.idle(sleep_until(end + LAST_RESULTS)).await?;
        self.party = None;
        if leave {
            self.idle(tokio::time::sleep(every.min(PING_AFTER).mul_f64(rand::random()))).await?;
            if party.is_some() {
                self.ask(Some(table), Request::Leave {}).await?;
            }
        }
        Ok(())
    }

    /// Goes from a finished game to the party's next table.
    async fn move_on(&mut self, finished: TableId, party: &Party) -> anyhow::Result<TableId> {
        self.ask(Some(finished), Request::Close {}).await?;
        let mut next = party.table.lock().await;
        if *next == finished {
            *next = self.create_table(party.size).await?;
            self.figures.replaced += 1;
        } else {
            self.ask(Some(*next), Request::Join { password: None }).await?;
        }
        self.open(*next).await.map(|()| *next)
    }

    /// Sends nothing unless a game is in play.
    pub async fn send_orders(&mut self, table: TableId) -> anyhow::Result<()> {
        let (Some(frame), Some(turn)) = (&self.frame, &self.turn) else { return Ok(()) };
        let orders = brink_bots::orders(Level::Greedy, &frame.view, rand::random())?;
        let submit = Request::Submit { decision: turn.decision, orders, ready: true };
        let sent = Instant::now();
        if let Some(mut last) = self.party.as_ref().and_then(|party| party.last_order.lock().ok()) {
            *last = sent;
        }
        match self.ask(Some(table), submit).await {
            Ok(Reply::Receipt { receipt }) => {
                let refused = receipt
                    .verdicts
                    .iter()
                    .find(|verdict| matches!(verdict, Verdict::Refused { .. }));
                ensure!(refused.is_none(), "{refused:?}");
                let waited = sent.elapsed();
                self.figures.receipts.push(waited);
                if waited > SLOW {
                    self.figures.slow.push((SystemTime::now() - waited, waited));
                }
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
