//! What every task shares: the store, the rooms that are awake, and who is connected.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use brink_bots::Level;
use brink_protocol::{Refused, Reply, TableId, Time, Update};
use brink_table::{House, PlayerId, Table};
use tokio::sync::{oneshot, watch};

use crate::clock::Timekeeper;
use crate::club::{self, Club};
use crate::net::Gate;
use crate::net::lobby::Lobby;
use crate::net::peer::{Mailing, Peer};
use crate::ops::upkeep;
use crate::rooms::{Errand, Rooms, Task};
use crate::shares::{Shares, Workers};
use crate::showcase::Showcase;
use crate::store::{Store, StoreError};
use crate::vitals::Vitals;
use crate::webhook::Webhooks;
use crate::{Clock, Config};

/// Open at once, for one identity.
const CONNECTIONS: usize = 32;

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
    pub shares: Shares,
    pub workers: Workers,
    pub rooms: Rooms,
    pub lobby: Lobby,
    pub club: Club,
    pub webhooks: Webhooks,
    pub showcase: Showcase,
    pub time: Timekeeper,
    stopped: watch::Receiver<()>,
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
            shares: Shares::new(&config, clock.clone()),
            workers: Workers::new(config.player_hosted),
            lobby: Lobby::default(),
            club: Club::default(),
            webhooks: Webhooks::default(),
            showcase: Showcase::default(),
            time: Timekeeper::new(clock),
            rooms: Rooms::new(store.tables_in_play().await?),
            config,
            store,
            stopped,
            peers: Mutex::default(),
        });
        hub.store.stagger_marked_tables(hub.now()).await?;
        upkeep::start(&hub);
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

    pub fn send(self: &Arc<Self>, table: TableId, errand: Errand) {
        self.rooms.send(self, table, errand);
    }

    /// Each connection waits for one answer at a time, which bounds the rooms' queues.
    pub async fn ask(self: &Arc<Self>, table: TableId, task: Task) -> Result<Reply, Refused> {
        let (answer, answered) = oneshot::channel();
        self.send(table, Errand::Ask(Box::new(task), answer));
        answered.await.unwrap_or_else(|_| {
            Err(Refused::new(Refused::UNAVAILABLE, "The table has stopped for a moment"))
        })
    }

    /// Does something to a table that no player has asked for.
    pub async fn change(
        self: &Arc<Self>,
        table: TableId,
        act: impl FnOnce(&mut Table, Time) + Send + 'static,
    ) -> Result<(), Refused> {
        self.ask(table, Task::Change(Box::new(act))).await.map(drop)
    }

    /// Whether someone may be at one more table, `besides` one that they may be at already.
    pub async fn room_for_a_table(
        &self,
        player: PlayerId,
        besides: Option<TableId>,
    ) -> Result<(), Refused> {
        let (open, most) = (self.store.open_tables(player).await?, self.config.limits.open_tables);
        if open.into_iter().filter(|&it| Some(it) != besides).count() >= most {
            let reason =
                format!("One person can be at {most} open tables; finish or leave one first");
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        Ok(())
    }

    pub fn note_lobby_change(&self) {
        self.lobby.note_change();
        self.club.hall.note_change();
    }

    pub fn live_games(&self) -> usize {
        self.rooms.live_games()
    }

    pub fn arrive(&self, player: PlayerId, peer: &Arc<Peer>) -> Result<(), Refused> {
        let mut peers = lock(&self.peers);
        let own = peers.entry(player).or_default();
        if own.len() >= CONNECTIONS {
            let reason = format!("One person can have {CONNECTIONS} connections; close one first");
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        own.push(peer.clone());
        Ok(())
    }

    pub fn depart(&self, player: PlayerId, peer: &Peer) {
        self.club.hall.leave(peer);
        let mut peers = lock(&self.peers);
        let own = peers.entry(player).or_default();
        own.retain(|other| other.number != peer.number);
        if own.is_empty() {
            peers.remove(&player);
            club::departed(self, player);
        }
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        lock(&self.peers).contains_key(&player)
    }

    pub fn each_peer_of(&self, player: PlayerId, act: impl Fn(&Peer)) {
        lock(&self.peers).get(&player).into_iter().flatten().for_each(|peer| act(peer));
    }

    pub fn tell(&self, player: PlayerId, update: Update) {
        Mailing::default().add(update, lock(&self.peers).get(&player).into_iter().flatten());
    }

    /// Says how many connections it went to.
    pub fn tell_everyone(&self, update: Update) -> usize {
        Mailing::default().add(update, lock(&self.peers).values().flatten())
    }
}
