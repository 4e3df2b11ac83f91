//! What one connection's requests do.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{
    Call, LobbyQuery, Refused, Reply, Request, Secret, TableId, Update, Uuid, limits,
};
use brink_table::{Person, text};
use sha2::{Digest, Sha256};
use tokio::task::JoinSet;

use crate::club::{self, Caller};
use crate::hub::Hub;
use crate::net::gate::Origin;
use crate::net::lobby::ListWatch;
use crate::net::peer::{Dialect, Outgoing, Peer};
use crate::rooms::{Errand, Task, only_reads};
use crate::shares::Share;
use crate::store::Account;

/// Tables that one connection may have open, as a player or a spectator.
const WATCHED_TABLES: usize = 64;

/// What it costs the network threads to encrypt and send a kilobyte.
const KILOBYTE_COST: Duration = Duration::from_micros(3);

pub(crate) struct Session {
    hub: Arc<Hub>,
    peer: Arc<Peer>,
    origin: Origin,
    signed_in: Option<(Person, Arc<Share>)>,
    /// The hash of the secret that it signed in with.
    secret: [u8; 32],
    watched: BTreeSet<TableId>,
    /// At most one task; dropping the set ends it.
    lists: JoinSet<()>,
}

fn name_taken(name: &str) -> Refused {
    Refused::new(
        Refused::NAME_TAKEN,
        format!("Someone on this server has the name {name}, or one that looks like it"),
    )
}

impl Session {
    pub fn new(hub: Arc<Hub>, peer: Arc<Peer>, origin: Origin) -> Self {
        Self {
            hub,
            peer,
            origin,
            signed_in: None,
            secret: [0; 32],
            watched: BTreeSet::new(),
            lists: JoinSet::new(),
        }
    }

    pub async fn handle(&mut self, call: Call) -> Result<Reply, Refused> {
        let hub = self.hub.clone();
        let _admitted = match (&call.request, &self.signed_in) {
            (Request::Ping {}, _) => return Ok(Reply::Pong { now: hub.now() }),
            (_, None) => None,
            (request, Some((_, share))) => {
                hub.shares.admit(share, matches!(request, Request::Submit { .. })).await?
            }
        };
        if let Request::SignIn { secret, name, password, bot } = call.request {
            return Box::pin(self.sign_in(secret, &name, password, bot == Some(true))).await;
        }
        let (mut person, share) =
            self.signed_in.clone().ok_or_else(|| Refused::forbidden("Sign in first"))?;
        person.profile.name = share.new_name().unwrap_or(person.profile.name);
        self.perform(person, share, call).await
    }

    async fn perform(
        &mut self,
        person: Person,
        share: Arc<Share>,
        Call { id, table, request }: Call,
    ) -> Result<Reply, Refused> {
        let hub = self.hub.clone();
        match request {
            Request::Rename { name } => self.rename(&person, &share, &name).await,
            Request::WatchLobby { query: None } => {
                self.lists.shutdown().await;
                Ok(Reply::Ok {})
            }
            Request::WatchLobby { query } => self.watch_lists(&share, query, None).await,
            Request::WatchMyGames { besides } => self.watch_lists(&share, None, besides).await,
            Request::Profile { name } => {
                let account =
                    hub.store.account_named(&text::name(&name, hub.house.name_chars)?).await?;
                let account = account.ok_or_else(|| {
                    Refused::new(Refused::NOT_FOUND, "Nobody on this server has that name")
                })?;
                Ok(Reply::Profile { profile: account.person.profile })
            }
            Request::WatchHall { .. }
            | Request::Personal { .. }
            | Request::Look { .. }
            | Request::Tournament { .. }
            | Request::Moderate { .. } => {
                let caller = Caller {
                    hub: &hub,
                    peer: &self.peer,
                    person,
                    share,
                    secret: self.secret,
                    call: id,
                };
                Box::pin(caller.perform(request)).await
            }
            request => {
                if matches!(
                    request,
                    Request::Say { .. } | Request::Announce { .. } | Request::Edit { .. }
                ) {
                    hub.club.people.may_speak(person.id, hub.now())?;
                }
                self.check_disk(&share, &request).await?;
                let Request::CreateTable { table: wanted } = request else {
                    let table = table
                        .ok_or_else(|| Refused::invalid("That request needs the id of a table"))?;
                    return self.ask_table(person, share, table, id, request).await;
                };
                // The request's id is random and known only to its sender, so a retry finds the
                // same table and nobody else can guess it.
                let table =
                    TableId::derive(&[&person.id.0.to_be_bytes()[..], id.as_bytes()].concat());
                let host = self.about_to_sit(person, table).await?;
                hub.ask(
                    table,
                    Task::Create { share, host, wanted, follows: None, seated: Vec::new() },
                )
                .await
            }
        }
    }

    /// Encodes an answer that can be large off the network threads, and charges for its size.
    pub async fn encode(&self, answer: &Arc<Outgoing>, dialect: Dialect) {
        let (Update::Done { reply, .. }, Some((_, share))) = (&answer.update, &self.signed_in)
        else {
            return;
        };
        if matches!(
            reply,
            Reply::History { .. }
                | Reply::LegalOrders { .. }
                | Reply::Messages { .. }
                | Reply::Tournament { .. }
                | Reply::Tournaments { .. }
                | Reply::Data { .. }
        ) {
            let (answer, payer) = (answer.clone(), share.for_requests());
            let size = move || answer.bytes(dialect).map_or(0, |bytes| bytes.len());
            let (size, _) = self.hub.workers.run(&payer, payer.is_busy(), size).await;
            payer.charge(KILOBYTE_COST * (size / 1000) as u32);
        }
    }

    /// Anyone can always look, and leave.
    async fn check_disk(&self, share: &Share, request: &Request) -> Result<(), Refused> {
        if only_reads(request) || matches!(request, Request::Leave {}) {
            return Ok(());
        }
        share.may_write()?;
        let in_play = !matches!(
            request,
            Request::CreateTable { .. }
                | Request::Rematch {}
                | Request::RematchAs { .. }
                | Request::SetNote { .. }
                | Request::Join { .. }
                | Request::AskForSeat { .. }
                | Request::Say { .. }
                | Request::ReportMessage { .. }
        );
        // Some of their tables may have been deleted since.
        if share.may_store(in_play).is_err()
            && let Some(account) = self.hub.store.account(share.player).await?
        {
            share.now_stores(account.stored_bytes);
        }
        share.may_store(in_play)
    }

    async fn sign_in(
        &mut self,
        secret: Secret,
        name: &str,
        password: Option<String>,
        bot: bool,
    ) -> Result<Reply, Refused> {
        let hub = &self.hub;
        match (&hub.config.password, password) {
            (Some(_), None) => {
                return Err(Refused::new(Refused::PASSWORD, "This server needs a password"));
            }
            // Comparing hashes keeps the time taken from telling how much was right.
            (Some(wanted), Some(given)) if Sha256::digest(wanted) != Sha256::digest(&given) => {
                return Err(Refused::new(Refused::PASSWORD, "That is not this server's password"));
            }
            _ => {}
        }
        let known = hub.store.account_with_secret(secret.hash()).await?;
        if self.signed_in.as_ref().is_some_and(|(person, _)| {
            known.as_ref().is_none_or(|known| known.person.id != person.id)
        }) {
            return Err(Refused::invalid("This connection is already signed in as someone else"));
        }
        let Account { person, papers, stored_bytes } = match known {
            Some(account) => account,
            None => self.enrol(secret, name).await?,
        };
        if let Some(ban) = papers.ban(hub.now()) {
            return Err(Refused::new(Refused::BANNED, club::banned(ban, hub.now())));
        }
        if self.signed_in.is_none() {
            hub.arrive(person.id, &self.peer)?;
        }
        hub.club.people.arrive(person.id, papers);
        self.secret = secret.hash();
        let (name, share) = (person.profile.name.clone(), hub.shares.of(person.id));
        share.now_stores(stored_bytes);
        self.signed_in = Some((Person { bot, ..person }, share));
        let (server, player_hosted) = (hub.config.name.clone(), hub.config.player_hosted);
        Ok(Reply::SignedIn { name, server, player_hosted, now: hub.now() })
    }

    async fn enrol(&self, secret: Secret, name: &str) -> Result<Account, Refused> {
        if name.trim().to_lowercase().starts_with(limits::CODE_PREFIX) {
            let player = club::reclaim(&self.hub, name, secret.hash(), None).await?;
            return self.hub.store.account(player).await?.ok_or_else(|| name_taken(name));
        }
        let name = text::player_name(name, self.hub.house.name_chars)?;
        if self.hub.store.account_named(&name).await?.is_some() {
            return Err(name_taken(&name));
        }
        self.hub.gate.admit_identity(self.origin)?;
        self.hub
            .store
            .enrol(secret.hash(), name.clone(), self.hub.now())
            .await?
            .ok_or_else(|| name_taken(&name))
    }

    async fn rename(
        &self,
        person: &Person,
        share: &Arc<Share>,
        name: &str,
    ) -> Result<Reply, Refused> {
        let hub = &self.hub;
        // A retry, or a client that saves its settings, is no change.
        if name == person.profile.name {
            return Ok(Reply::Ok {});
        }
        let name = text::player_name(name, hub.house.name_chars)?;
        share.may_rename()?;
        if !hub.store.rename(person.id, name.clone(), hub.now()).await? {
            return Err(name_taken(&name));
        }
        share.renamed(name.clone());
        hub.club.people.rename(hub, person.id, &name);
        for table in hub.store.open_tables(person.id).await? {
            // A table that misses this takes the name when it is next loaded.
            let (player, name) = (person.id, name.clone());
            hub.change(table, move |table, now| table.rename(player, &name, now)).await.ok();
        }
        Ok(Reply::Ok {})
    }

    async fn watch_lists(
        &mut self,
        share: &Arc<Share>,
        query: Option<LobbyQuery>,
        besides: Option<TableId>,
    ) -> Result<Reply, Refused> {
        self.lists.shutdown().await;
        let (hub, peer) = (self.hub.clone(), self.peer.clone());
        let watch = ListWatch::begin(hub, peer, share.for_requests(), query, besides).await?;
        self.lists.spawn(watch.follow());
        Ok(Reply::Ok {})
    }

    /// The person with their record as it now stands, if they have room for one more table.
    async fn about_to_sit(&self, person: Person, table: TableId) -> Result<Person, Refused> {
        self.hub.room_for_a_table(person.id, Some(table)).await?;
        let bot = person.bot;
        Ok(self
            .hub
            .store
            .account(person.id)
            .await?
            .map_or(person, |account| Person { bot, ..account.person }))
    }

    async fn ask_table(
        &mut self,
        mut person: Person,
        share: Arc<Share>,
        table: TableId,
        id: Uuid,
        request: Request,
    ) -> Result<Reply, Refused> {
        let mut newly_watched = false;
        match request {
            Request::Open { .. }
                if self.watched.len() >= WATCHED_TABLES && !self.watched.contains(&table) =>
            {
                return Err(Refused::new(
                    Refused::LIMIT,
                    format!("One connection can watch {WATCHED_TABLES} tables; close one first"),
                ));
            }
            // Noted before asking, so that the room hears of a connection that ends meanwhile.
            Request::Open { .. } => newly_watched = self.watched.insert(table),
            Request::Close {} => drop(self.watched.remove(&table)),
            Request::Join { .. }
            | Request::AskForSeat { .. }
            | Request::StandBy { yes: true }
            | Request::Rematch {}
            | Request::RematchAs { .. } => {
                person = self.about_to_sit(person, table).await?;
            }
            _ => {}
        }
        let answer = self
            .hub
            .ask(table, Task::Call { peer: self.peer.clone(), share, person, id, request })
            .await;
        if newly_watched && answer.is_err() {
            self.watched.remove(&table);
        }
        answer
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some((person, _)) = &self.signed_in {
            self.hub.depart(person.id, &self.peer);
            for &table in &self.watched {
                self.hub.send(table, Errand::Left(person.id, self.peer.number));
            }
        }
    }
}
