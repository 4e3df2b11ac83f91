//! A table in memory: the task that feeds it requests, time and bots' orders, commits what comes
//! of them, and only then tells anyone. It leaves memory when nobody needs it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{NewTable, Refused, Reply, Request, Stage, TableId, Update, Uuid};
use brink_table::{Answer, Entropy, LoadError, Person, PlayerId, Rematch, Snapshot, Table};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until};

use crate::hub::Hub;
use crate::net::peer::{Mailing, Peer};
use crate::rooms::thinking::{Thoughts, think};
use crate::store::{Answered, Heard};
use crate::webhook;

/// How long a table that nobody has open stays in memory.
const LINGER: Duration = Duration::from_secs(30);

pub(crate) enum Errand {
    Ask(Box<Task>, oneshot::Sender<Result<Reply, Refused>>),
    /// A connection that had the table open has ended.
    Left(PlayerId, u64),
    Wake,
}

pub(crate) enum Task {
    Call {
        peer: Arc<Peer>,
        person: Person,
        id: Uuid,
        request: Request,
    },
    /// Does nothing if the table exists, so a retry opens one table.
    Create {
        host: Person,
        wanted: NewTable,
        follows: Option<Box<Rematch>>,
    },
    Shut,
}

#[derive(Default)]
enum Bots {
    #[default]
    Idle,
    Thinking(JoinHandle<Thoughts>),
    /// Done, and held back for the table's pace.
    Waiting(Instant, Thoughts),
}

struct Room {
    hub: Arc<Hub>,
    id: TableId,
    table: Option<Table>,
    heard: Heard,
    watchers: HashMap<PlayerId, Vec<Arc<Peer>>>,
    bots: Bots,
}

pub(crate) async fn run(hub: Arc<Hub>, id: TableId, mut errands: mpsc::UnboundedReceiver<Errand>) {
    let mut room = Room {
        hub,
        id,
        table: None,
        heard: Heard::default(),
        watchers: HashMap::new(),
        bots: Bots::Idle,
    };
    loop {
        if room.table.is_none() && room.hub.retire(id, &errands) {
            return;
        }
        room.consult_bots();
        let wake =
            room.table.as_ref().and_then(Table::next_wake).map(|wake| wake.since(room.hub.now()));
        let unneeded = room.watchers.is_empty()
            && matches!(room.bots, Bots::Idle)
            && wake.is_none_or(|wake| wake > 2 * LINGER);
        tokio::select! {
            errand = errands.recv() => match errand {
                Some(errand) => Box::pin(room.attend(errand)).await,
                None => return,
            },
            thoughts = room.bots.ready(room.table.as_ref()) => room.take_thoughts(thoughts).await,
            // Waking at least this often also follows a wall clock that jumps, as a laptop's does.
            () = sleep(wake.unwrap_or(LINGER).min(LINGER)) => {
                room.tick().await;
                if unneeded {
                    room.table = None;
                }
            }
        }
    }
}

impl Bots {
    /// Completes when there are orders to give. Safe to cancel.
    async fn ready(&mut self, table: Option<&Table>) -> Thoughts {
        if let (Bots::Thinking(thinking), Some(table)) = (&mut *self, table) {
            let thoughts = thinking.await.unwrap_or_default();
            let pace = thoughts
                .iter()
                .map(|(task, lines)| table.bot_pace(task, lines))
                .max()
                .unwrap_or_default();
            *self = Bots::Waiting(Instant::now() + pace, thoughts);
        }
        match self {
            Bots::Waiting(until, _) if *until > Instant::now() => sleep_until(*until).await,
            Bots::Waiting(..) => {}
            _ => std::future::pending().await,
        }
        match std::mem::take(self) {
            Bots::Waiting(_, thoughts) => thoughts,
            _ => Vec::new(),
        }
    }
}

impl Room {
    async fn attend(&mut self, errand: Errand) {
        match errand {
            Errand::Ask(task, answer) => drop(answer.send(self.perform(*task).await)),
            Errand::Left(player, peer) => self.unwatch(player, peer),
            Errand::Wake => {
                if self.table.is_none() && self.load().await.is_ok() {
                    self.tick().await;
                }
            }
        }
    }

    async fn tick(&mut self) {
        if let Some(table) = &mut self.table {
            table.tick(self.hub.now());
            self.settle(None).await.ok();
        }
    }

    fn consult_bots(&mut self) {
        let (Some(table), Bots::Idle) = (&self.table, &self.bots) else { return };
        let tasks = table.bot_tasks();
        if !tasks.is_empty() {
            let thinkers = self.hub.thinkers.clone();
            self.bots = Bots::Thinking(tokio::spawn(think(thinkers, tasks)));
        }
    }

    async fn take_thoughts(&mut self, thoughts: Thoughts) {
        let Some(table) = &mut self.table else { return };
        for (task, lines) in thoughts {
            table.bot_orders(&task, &lines, self.hub.now());
        }
        self.settle(None).await.ok();
    }

    async fn perform(&mut self, task: Task) -> Result<Reply, Refused> {
        match task {
            Task::Call { peer, person, id, request } => {
                self.call(&peer, &person, id, request).await
            }
            Task::Create { host, wanted, follows } => {
                match self.load().await {
                    Err(refused) if refused.code == Refused::NOT_FOUND => {
                        self.create(&host, &wanted, follows.as_deref()).await?
                    }
                    found => drop(found?),
                }
                Ok(Reply::Table { table: self.id })
            }
            Task::Shut => {
                let now = self.hub.now();
                self.load().await?.shut(now);
                self.settle(None).await.map(|()| Reply::Ok {})
            }
        }
    }

    async fn create(
        &mut self,
        host: &Person,
        wanted: &NewTable,
        follows: Option<&Rematch>,
    ) -> Result<(), Refused> {
        let rules = brink_rules::by_id(&wanted.game).map_err(Refused::invalid)?;
        if let Some(url) = &wanted.webhook {
            webhook::permitted(url, &self.hub.config.webhook_hosts)?;
        }
        let entropy =
            Entropy { dice: rand::random(), draws: rand::random(), table: rand::random() };
        let table = Table::create(
            self.id,
            rules,
            wanted,
            host,
            self.hub.house.clone(),
            entropy,
            self.hub.now(),
        )?;
        let table = self.table.insert(table);
        if let Some(rematch) = follows {
            table.follow(rematch);
        }
        self.settle(None).await?;
        tracing::info!(table = %self.id, game = rules.info().id, "table opened");
        Ok(())
    }

    async fn call(
        &mut self,
        peer: &Arc<Peer>,
        person: &Person,
        id: Uuid,
        request: Request,
    ) -> Result<Reply, Refused> {
        let (player, hub) = (person.id, self.hub.clone());
        let opens = matches!(request, Request::Open { .. });
        let only_reads = opens
            || matches!(
                request,
                Request::History { .. } | Request::Messages { .. } | Request::LegalOrders {}
            );
        if matches!(request, Request::Close {}) {
            self.unwatch(player, peer.number);
            return Ok(Reply::Ok {});
        }
        self.load().await?;
        if !only_reads
            && self.heard.may_have(id)
            && let Some(reply) = hub.store.earlier_reply(self.id, player, id).await?
        {
            return Ok(reply);
        }

        let answer = self.load().await?.handle(person, id, request, hub.now());
        if opens && answer.is_ok() {
            let peers = self.watchers.entry(player).or_default();
            peers.retain(|other| other.number != peer.number);
            peers.push(peer.clone());
        }
        let answered = match &answer {
            Ok(Answer::Reply(reply)) if !only_reads => {
                self.heard.note(id);
                Some(Answered { player, id, reply: reply.clone() })
            }
            _ => None,
        };
        // Even a refused request may have found a deadline passed.
        self.settle(answered).await?;
        match answer? {
            Answer::Reply(reply) => Ok(reply),
            Answer::History(grant) => {
                let steps = hub.store.steps(self.id, grant.steps()).await?;
                let rendered = tokio::task::spawn_blocking(move || grant.render(&steps)).await;
                rendered
                    .unwrap_or(Err(LoadError::MissingSteps))
                    .map_err(|error| self.damaged(&error))
            }
            Answer::Rematch(rematch) => {
                let next = rematch.id;
                let create = Task::Create {
                    host: person.clone(),
                    wanted: rematch.wanted.clone(),
                    follows: Some(rematch),
                };
                let reply = hub.ask(next, create).await?;
                self.load().await?.rematch_opened(next);
                self.settle(None).await.map(|()| reply)
            }
        }
    }

    fn unwatch(&mut self, player: PlayerId, peer: u64) {
        let peers = self.watchers.entry(player).or_default();
        peers.retain(|other| other.number != peer);
        if peers.is_empty() {
            self.watchers.remove(&player);
            if let Some(table) = &mut self.table {
                table.unwatch(player);
            }
        }
    }

    async fn load(&mut self) -> Result<&mut Table, Refused> {
        let table = match self.table.take() {
            Some(table) => table,
            None => self.read().await?,
        };
        Ok(self.table.insert(table))
    }

    async fn read(&mut self) -> Result<Table, Refused> {
        let hub = &self.hub;
        let missing = || {
            Refused::new(
                Refused::NOT_FOUND,
                format!("This server has no table {}; check the link", self.id),
            )
        };
        let snapshot = hub.store.snapshot(self.id).await?.ok_or_else(missing)?;
        let snapshot = Snapshot::parse(&snapshot).map_err(|error| self.damaged(&error))?;
        let rules = brink_rules::by_id(snapshot.game()).map_err(|error| self.damaged(&error))?;
        let steps = hub.store.steps(self.id, snapshot.first_step()..u32::MAX).await?;
        let messages = hub.store.messages(self.id).await?;
        self.heard = hub.store.heard(self.id).await?;
        let serving_since = hub.time.moment().serving_since;
        Table::load(rules, snapshot, &steps, &messages, hub.house.clone(), serving_since)
            .map_err(|error| self.damaged(&error))
    }

    fn damaged(&self, cause: &dyn std::error::Error) -> Refused {
        tracing::error!(table = %self.id, %cause, "table set aside");
        self.hub.vitals.table_faults.add();
        self.hub.rest(self.id);
        Refused::invalid(format!(
            "This table cannot be opened: {cause}. Tell the server's operator"
        ))
    }

    /// Commits what the table has done, then shows it. If the commit fails, none of it happened.
    async fn settle(&mut self, answered: Option<Answered>) -> Result<(), Refused> {
        let Some(output) = self.table.as_mut().map(Table::flush) else { return Ok(()) };
        let hub = self.hub.clone();
        if let Some(commit) = output.commit {
            let stage = commit.stage;
            // A cancelled table is not listed, but may have been until now.
            let in_lobby =
                commit.listing.as_ref().is_some_and(|it| it.listed || stage == Stage::Cancelled);
            let members: Vec<PlayerId> =
                commit.my_games.iter().map(|&(player, _)| player).collect();
            if let Err(error) = hub.store.commit(commit, answered).await {
                hub.time.was_away();
                hub.vitals.write_failed();
                self.forget("The server could not store this table's last change");
                return Err(error.into());
            }
            hub.note_stage(self.id, stage);
            if in_lobby {
                hub.lobby.note_change();
            }
            for player in members {
                hub.each_peer_of(player, |peer| peer.note_game_changed(self.id));
            }
        }
        let mut mailing = Mailing::default();
        for delivery in output.deliveries {
            let peers = delivery.to.iter().filter_map(|player| self.watchers.get(player)).flatten();
            mailing.add(delivery.update, peers);
        }
        if let Some(reminder) = output.reminder {
            webhook::post(reminder, &hub.config.webhook_hosts);
        }
        Ok(())
    }

    /// Drops the table as it is in memory. The next errand loads it as it was last stored.
    fn forget(&mut self, reason: &str) {
        (self.table, self.bots) = (None, Bots::Idle);
        self.hub.rest(self.id);
        let dropped = Update::Dropped { table: self.id, reason: reason.to_owned() };
        Mailing::default().add(dropped, std::mem::take(&mut self.watchers).values().flatten());
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.hub.vitals.table_faults.add();
            self.forget("The table met a fault in the server");
        }
    }
}
