//! What every task shares: the store, the rooms that are awake, and who is connected.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use brink_bots::Level;
use brink_protocol::{Refused, Reply, Stage, TableId, Time, Update};
use brink_table::{House, PlayerId};
use tokio::sync::{Semaphore, mpsc, oneshot, watch};

use crate::clock::Timekeeper;
use crate::net::Gate;
use crate::net::lobby::Lobby;
use crate::net::peer::{Mailing, Peer};
use crate::rooms::{self, Errand, Task};
use crate::store::{Store, StoreError};
use crate::vitals::Vitals;
use crate::{Clock, Config};

/// A retry later than this would act again.
const REQUESTS_REMEMBERED: Duration = Duration::from_secs(7 * 24 * 3600);
/// How long the clock leaves a table alone after it failed.
const REST: Duration = Duration::from_secs(30);

/// Nothing here is left half-changed by a panic, so one table's panic need not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) struct Hub {
    pub config: Config,
    pub house: House,
    pub store: Store,
    pub gate: Arc<Gate>,
    pub vitals: Vitals,
    /// One permit a core: how many tables' bots think at once.
    pub thinkers: Arc<Semaphore>,
    pub lobby: Lobby,
    pub time: Timekeeper,
    stopped: watch::Receiver<()>,
    rooms: Mutex<HashMap<TableId, mpsc::UnboundedSender<Errand>>>,
    resting: Mutex<HashMap<TableId, Instant>>,
    in_play: Mutex<HashSet<TableId>>,
    peers: Mutex<HashMap<PlayerId, Vec<Arc<Peer>>>>,
}

impl Hub {
    pub async fn start(
        config: Config,
        clock: Clock,
        store: Store,
        stopped: watch::Receiver<()>,
    ) -> Result<Arc<Self>, StoreError> {
        let levels = Level::ALL.iter().map(ToString::to_string).collect();
        let mut house = House::new(levels, Level::default().to_string());
        house.adviser = brink_bots::agrees;
        (house.chat_chars, house.name_chars) = (config.limits.chat_chars, config.limits.name_chars);
        house.player_hosted = config.player_hosted;
        let hub = Arc::new(Self {
            house,
            vitals: Vitals::new(),
            gate: Arc::new(Gate::new(&config.limits)),
            thinkers: Arc::new(Semaphore::new(
                std::thread::available_parallelism().map_or(1, usize::from),
            )),
            lobby: Lobby::default(),
            time: Timekeeper::new(clock),
            in_play: Mutex::new(store.tables_in_play().await?.into_iter().collect()),
            config,
            store,
            stopped,
            rooms: Mutex::default(),
            resting: Mutex::default(),
            peers: Mutex::default(),
        });
        hub.spawn(hub.clone().keep_time());
        Ok(hub)
    }

    pub fn now(&self) -> Time {
        self.time.moment().now
    }

    /// Completes when the server is told to stop.
    pub fn stopping(&self) -> impl Future<Output = ()> + use<> {
        let mut stopped = self.stopped.clone();
        async move { while stopped.changed().await.is_ok() {} }
    }

    /// Runs a task until it ends or the server stops.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let stopping = self.stopping();
        tokio::spawn(async move {
            tokio::select! {
                () = stopping => {}
                () = task => {}
            }
        });
    }

    /// Wakes the tables that are not in memory just before they are due, and clears out old records.
    async fn keep_time(self: Arc<Self>) {
        for second in 0_u64.. {
            if second % 3600 == 0 {
                self.gate.forget_old();
                let before =
                    Time(self.now().0.saturating_sub(REQUESTS_REMEMBERED.as_millis() as u64));
                if let Err(error) = self.store.forget_requests(before).await {
                    tracing::error!(%error, "cannot clear old requests");
                }
            }
            lock(&self.resting).retain(|_, since| since.elapsed() < REST);
            match self.store.tables_due(self.now() + Duration::from_secs(2)).await {
                Ok(due) => {
                    for table in
                        due.into_iter().filter(|table| !lock(&self.resting).contains_key(table))
                    {
                        self.send(table, Errand::Wake);
                    }
                }
                Err(error) => tracing::error!(%error, "cannot read which tables are due"),
            }
            let clock = &self.time.clock;
            clock.sleep_until(clock.steady() + Duration::from_secs(1)).await;
        }
    }

    /// Gives a table's room an errand, waking it if need be.
    pub fn send(self: &Arc<Self>, table: TableId, errand: Errand) {
        let mut rooms = lock(&self.rooms);
        let unsent = match rooms.get(&table) {
            Some(room) => room.send(errand).err().map(|unsent| unsent.0),
            None => Some(errand),
        };
        if let Some(errand) = unsent {
            let (room, errands) = mpsc::unbounded_channel();
            room.send(errand).ok();
            rooms.insert(table, room);
            self.spawn(rooms::run(self.clone(), table, errands));
        }
    }

    /// Each connection waits for one answer at a time, which bounds the rooms' queues.
    pub async fn ask(self: &Arc<Self>, table: TableId, task: Task) -> Result<Reply, Refused> {
        let (answer, answered) = oneshot::channel();
        self.send(table, Errand::Ask(Box::new(task), answer));
        answered.await.unwrap_or_else(|_| {
            Err(Refused::new(Refused::UNAVAILABLE, "The table has stopped for a moment"))
        })
    }

    /// Lets a room go, unless an errand has just come for it.
    pub fn retire(&self, table: TableId, errands: &mpsc::UnboundedReceiver<Errand>) -> bool {
        let mut rooms = lock(&self.rooms);
        errands.is_empty() && rooms.remove(&table).is_some()
    }

    pub fn rest(&self, table: TableId) {
        lock(&self.resting).insert(table, Instant::now());
    }

    pub fn note_stage(&self, table: TableId, stage: Stage) {
        let mut in_play = lock(&self.in_play);
        if stage == Stage::Playing {
            in_play.insert(table)
        } else {
            in_play.remove(&table)
        };
    }

    pub fn live_games(&self) -> usize {
        lock(&self.in_play).len()
    }

    pub fn arrive(&self, player: PlayerId, peer: &Arc<Peer>) {
        lock(&self.peers).entry(player).or_default().push(peer.clone());
    }

    pub fn depart(&self, player: PlayerId, peer: &Peer) {
        let mut peers = lock(&self.peers);
        let own = peers.entry(player).or_default();
        own.retain(|other| other.number != peer.number);
        if own.is_empty() {
            peers.remove(&player);
        }
    }

    pub fn each_peer_of(&self, player: PlayerId, act: impl Fn(&Peer)) {
        lock(&self.peers).get(&player).into_iter().flatten().for_each(|peer| act(peer));
    }

    /// Says how many connections it went to.
    pub fn tell_everyone(&self, update: Update) -> usize {
        Mailing::default().add(update, lock(&self.peers).values().flatten())
    }
}
