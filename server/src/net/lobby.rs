//! Keeps connections' lists current: a page of the lobby, and the player's own games.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::{LobbyQuery, MyGame, TableId, Update};
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use crate::hub::{Hub, lock};
use crate::net::peer::{Outgoing, Peer};
use crate::shares::Payer;
use crate::store::StoreError;

/// The least time between two refreshes, however busy the server.
const BREATH: Duration = Duration::from_millis(500);

/// A page as last read, and how many changes the lobby had had by then.
type Page = tokio::sync::Mutex<Option<(u64, Arc<Outgoing>)>>;

/// The pages that anyone is watching. Each is read and encoded once for all who watch it.
#[derive(Default)]
pub(crate) struct Lobby {
    changes: watch::Sender<u64>,
    pages: Mutex<HashMap<LobbyQuery, Arc<Page>>>,
}

impl Lobby {
    pub fn note_change(&self) {
        self.changes.send_modify(|changes| *changes += 1);
    }
}

struct PageWatch {
    hub: Arc<Hub>,
    query: LobbyQuery,
    changes: watch::Receiver<u64>,
    page: Arc<Page>,
    sent: Option<Arc<Outgoing>>,
}

impl PageWatch {
    fn new(hub: Arc<Hub>, query: LobbyQuery) -> Self {
        let page = lock(&hub.lobby.pages).entry(query.clone()).or_default().clone();
        Self { changes: hub.lobby.changes.subscribe(), hub, query, page, sent: None }
    }

    async fn current(&mut self, payer: &Payer) -> Result<Arc<Outgoing>, StoreError> {
        let changes = *self.changes.borrow_and_update();
        let mut known = self.page.lock().await;
        if let Some((_, page)) = known.as_ref().filter(|(read_at, _)| *read_at >= changes) {
            return Ok(page.clone());
        }
        let (rows, page, pages) = self.hub.store.lobby(self.query.clone(), payer).await?;
        let update = Update::Lobby { rows, page, pages };
        let unchanged = known.take().map(|(_, page)| page).filter(|page| page.update == update);
        let page = unchanged.unwrap_or_else(|| Outgoing::new(update));
        *known = Some((changes, page.clone()));
        Ok(page)
    }

    async fn refresh(&mut self, peer: &Peer, payer: &Payer) -> Result<(), StoreError> {
        let page = self.current(payer).await?;
        if self.sent.replace(page.clone()).is_none_or(|sent| !Arc::ptr_eq(&sent, &page)) {
            peer.send_and_wait(page).await;
        }
        Ok(())
    }
}

impl Drop for PageWatch {
    fn drop(&mut self) {
        let mut pages = lock(&self.hub.lobby.pages);
        // Let go under the lock, so that the last to leave knows that it is the last.
        drop(std::mem::take(&mut self.page));
        if pages.get(&self.query).is_some_and(|page| Arc::strong_count(page) == 1) {
            pages.remove(&self.query);
        }
    }
}

pub(crate) struct ListWatch {
    hub: Arc<Hub>,
    peer: Arc<Peer>,
    payer: Payer,
    page: Option<PageWatch>,
    /// A hash of the games last sent, which is far smaller than they are.
    sent: Option<[u8; 32]>,
}

impl ListWatch {
    /// Sends the lists as they now stand.
    pub async fn begin(
        hub: Arc<Hub>,
        peer: Arc<Peer>,
        payer: Payer,
        query: Option<LobbyQuery>,
        besides: Option<TableId>,
    ) -> Result<Self, StoreError> {
        peer.follow_games_besides(besides);
        let mut page = query.map(|query| PageWatch::new(hub.clone(), query));
        if let Some(page) = &mut page {
            page.refresh(&peer, &payer).await?;
        }
        let mut watch = Self { hub, peer, payer, page, sent: None };
        watch.refresh_games().await.map(|()| watch)
    }

    async fn refresh_games(&mut self) -> Result<(), StoreError> {
        let games: Vec<MyGame> = self.hub.store.my_games(&self.payer).await?;
        let hash = Sha256::digest(serde_json::to_vec(&games).unwrap_or_default()).into();
        if self.sent.replace(hash) != Some(hash) {
            self.peer.send_and_wait(Outgoing::new(Update::MyGames { games })).await;
        }
        Ok(())
    }

    pub async fn follow(mut self) {
        loop {
            let lobby_changed = async {
                match &mut self.page {
                    Some(page) => page.changes.changed().await.is_ok(),
                    None => std::future::pending().await,
                }
            };
            let games_changed = tokio::select! {
                biased;
                () = self.peer.games_changed() => true,
                _ = lobby_changed => false,
            };
            // Boxed, so that an idle watch is small.
            Box::pin(async {
                self.hub.shares.take_turn(&self.payer, false).await;
                if let Err(error) = self.refresh(games_changed).await {
                    tracing::error!(%error, "cannot read the lobby");
                }
                tokio::time::sleep(BREATH + self.payer.share.work_overdrawn(false)).await;
            })
            .await;
        }
    }

    async fn refresh(&mut self, games_too: bool) -> Result<(), StoreError> {
        if games_too {
            self.refresh_games().await?;
        }
        match &mut self.page {
            Some(page) => page.refresh(&self.peer, &self.payer).await,
            None => Ok(()),
        }
    }
}
