//! Keeps one connection's lobby current.

use std::sync::Arc;
use std::time::Duration;

use brink_protocol::{LobbyQuery, Update};
use brink_table::PlayerId;

use crate::hub::Hub;
use crate::peer::Peer;
use crate::store::StoreError;

/// The least time between two refreshes, however busy the server.
const BREATH: Duration = Duration::from_millis(250);

pub(crate) struct LobbyWatch {
    hub: Arc<Hub>,
    peer: Arc<Peer>,
    player: PlayerId,
    query: LobbyQuery,
    changed: tokio::sync::watch::Receiver<()>,
    sent: [Option<Update>; 2],
}

impl LobbyWatch {
    pub fn new(hub: Arc<Hub>, peer: Arc<Peer>, player: PlayerId, query: LobbyQuery) -> Self {
        Self {
            changed: hub.lobby_changed.subscribe(),
            hub,
            peer,
            player,
            query,
            sent: [None, None],
        }
    }

    /// Sends whichever list differs from what was last sent.
    pub async fn refresh(&mut self) -> Result<(), StoreError> {
        let (rows, page, pages) = self.hub.store.lobby(self.query.clone()).await?;
        let games = self.hub.store.my_games(self.player).await?;
        for (update, sent) in [Update::Lobby { rows, page, pages }, Update::MyGames { games }]
            .into_iter()
            .zip(&mut self.sent)
        {
            if sent.as_ref() != Some(&update) {
                self.peer.send_and_wait(sent.insert(update).clone()).await;
            }
        }
        Ok(())
    }

    pub async fn follow(mut self) {
        loop {
            tokio::select! {
                _ = self.changed.changed() => {}
                () = self.peer.my_games_changed.notified() => {}
            }
            if let Err(error) = self.refresh().await {
                tracing::error!(%error, "cannot read the lobby");
            }
            tokio::time::sleep(BREATH).await;
        }
    }
}
