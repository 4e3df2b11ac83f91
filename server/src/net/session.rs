//! What one connection's requests do.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use brink_protocol::{Call, LobbyQuery, Refused, Reply, Request, Secret, TableId, Uuid};
use brink_table::{Person, text};
use sha2::{Digest, Sha256};
use tokio::task::JoinSet;

use crate::hub::Hub;
use crate::net::lobby::ListWatch;
use crate::net::peer::Peer;
use crate::rooms::{Errand, Task};
use crate::store::Account;

/// Tables that one connection may have open, as a player or a spectator.
const WATCHED_TABLES: usize = 64;

pub(crate) const BANNED: &str = "The operator has banned you from this server";

pub(crate) struct Session {
    hub: Arc<Hub>,
    peer: Arc<Peer>,
    address: IpAddr,
    person: Option<Person>,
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
    pub fn new(hub: Arc<Hub>, peer: Arc<Peer>, address: IpAddr) -> Self {
        Self { hub, peer, address, person: None, watched: BTreeSet::new(), lists: JoinSet::new() }
    }

    pub async fn handle(&mut self, Call { id, table, request }: Call) -> Result<Reply, Refused> {
        let person = self.person.clone().ok_or_else(|| Refused::forbidden("Sign in first"));
        let hub = self.hub.clone();
        match request {
            Request::SignIn { secret, name, password, bot } => {
                self.sign_in(secret, &name, password, bot == Some(true)).await
            }
            Request::Ping {} => Ok(Reply::Pong { now: hub.now() }),
            Request::Rename { name } => self.rename(person?, &name).await,
            Request::WatchLobby { query: None } => {
                person?;
                self.lists.shutdown().await;
                Ok(Reply::Ok {})
            }
            Request::WatchLobby { query } => self.watch_lists(&person?, query, None).await,
            Request::WatchMyGames { besides } => self.watch_lists(&person?, None, besides).await,
            Request::Profile { name } => {
                person?;
                let account =
                    hub.store.account_named(&text::name(&name, hub.house.name_chars)?).await?;
                let account = account.ok_or_else(|| {
                    Refused::new(Refused::NOT_FOUND, "Nobody on this server has that name")
                })?;
                Ok(Reply::Profile { profile: account.person.profile })
            }
            Request::CreateTable { table: wanted } => {
                let person = person?;
                // The request's id is random and known only to its sender, so a retry finds the
                // same table and nobody else can guess it.
                let table =
                    TableId::derive(&[&person.id.0.to_be_bytes()[..], id.as_bytes()].concat());
                let host = self.about_to_sit(person, table).await?;
                hub.ask(table, Task::Create { host, wanted, follows: None }).await
            }
            request => {
                let person = person?;
                let table = table
                    .ok_or_else(|| Refused::invalid("That request needs the id of a table"))?;
                self.ask_table(person, table, id, request).await
            }
        }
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
        if self
            .person
            .as_ref()
            .is_some_and(|person| known.as_ref().is_none_or(|known| known.person.id != person.id))
        {
            return Err(Refused::invalid("This connection is already signed in as someone else"));
        }
        let Account { person, banned } = match known {
            Some(account) => account,
            None => self.enrol(secret, name).await?,
        };
        if banned {
            return Err(Refused::new(Refused::BANNED, BANNED));
        }
        if self.person.is_none() {
            hub.arrive(person.id, &self.peer);
        }
        let (server, player_hosted) = (hub.config.name.clone(), hub.config.player_hosted);
        Ok(Reply::SignedIn {
            name: self.person.insert(Person { bot, ..person }).profile.name.clone(),
            server,
            player_hosted,
            now: hub.now(),
        })
    }

    async fn enrol(&self, secret: Secret, name: &str) -> Result<Account, Refused> {
        let name = text::name(name, self.hub.house.name_chars)?;
        if self.hub.store.account_named(&name).await?.is_some() {
            return Err(name_taken(&name));
        }
        self.hub.gate.admit_identity(self.address)?;
        self.hub
            .store
            .enrol(secret.hash(), name.clone(), self.hub.now())
            .await?
            .ok_or_else(|| name_taken(&name))
    }

    async fn rename(&mut self, mut person: Person, name: &str) -> Result<Reply, Refused> {
        let name = text::name(name, self.hub.house.name_chars)?;
        if !self.hub.store.rename(person.id, name.clone()).await? {
            return Err(name_taken(&name));
        }
        person.profile.name = name;
        self.person = Some(person);
        Ok(Reply::Ok {})
    }

    async fn watch_lists(
        &mut self,
        person: &Person,
        query: Option<LobbyQuery>,
        besides: Option<TableId>,
    ) -> Result<Reply, Refused> {
        self.lists.shutdown().await;
        let (hub, peer) = (self.hub.clone(), self.peer.clone());
        let watch = ListWatch::begin(hub, peer, person.id, query, besides).await?;
        self.lists.spawn(watch.follow());
        Ok(Reply::Ok {})
    }

    /// The person with their record as it now stands, if they have room for one more table.
    async fn about_to_sit(&self, person: Person, table: TableId) -> Result<Person, Refused> {
        let (store, most) = (&self.hub.store, self.hub.config.limits.open_tables);
        if store.other_open_tables(person.id, table).await? as usize >= most {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("One person can be at {most} open tables; finish or leave one first"),
            ));
        }
        let bot = person.bot;
        Ok(store
            .account(person.id)
            .await?
            .map_or(person, |account| Person { bot, ..account.person }))
    }

    async fn ask_table(
        &mut self,
        mut person: Person,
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
            Request::Join { .. } | Request::AskForSeat { .. } | Request::Rematch {} => {
                person = self.about_to_sit(person, table).await?;
            }
            _ => {}
        }
        let answer =
            self.hub.ask(table, Task::Call { peer: self.peer.clone(), person, id, request }).await;
        if newly_watched && answer.is_err() {
            self.watched.remove(&table);
        }
        answer
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(person) = &self.person {
            self.hub.depart(person.id, &self.peer);
            for &table in &self.watched {
                self.hub.send(table, Errand::Left(person.id, self.peer.number));
            }
        }
    }
}
