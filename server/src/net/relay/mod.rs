//! Guests who come by a relay, for a server that has no open port.

mod post;

use std::collections::HashMap;
use std::error::Error;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::Link;
use brink_protocol::codec::Encoding;
use brink_relay::iroh::Endpoint;
use brink_relay::iroh::endpoint::{Connection, Incoming, IncomingAddr};
use tokio::sync::watch;
use tokio::time::{Instant, timeout, timeout_at};

use super::conversation::{Opening, PARTING, handshake_deadline};
use super::framed;
use super::gate::Origin;
use crate::hub::{Hub, lock};
pub(crate) use post::{FILE, Post};

/// How often the relay and the guests' ways are looked at.
const GLANCE: Duration = Duration::from_millis(500);
/// A relay that has not answered by then is called down, though it is still tried.
const PATIENCE: Duration = Duration::from_secs(10);

/// How a server stands with its relay.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RelayState {
    /// Absent until one of several relays has first answered. It then stays the same.
    pub link: Option<Link>,
    /// Whether the relay answers. Absent while it is first being tried.
    pub up: Option<bool>,
    /// Guests who have found a way round the relay.
    pub direct: usize,
    /// Guests whose packets it carries.
    pub relayed: usize,
}

type Guests = Arc<Mutex<HashMap<usize, Connection>>>;

pub(crate) fn serve(hub: &Arc<Hub>, post: Post) -> watch::Receiver<RelayState> {
    let (state, reader) = watch::channel(RelayState { link: post.link(), ..RelayState::default() });
    let hub = hub.clone();
    tokio::spawn(async move {
        let endpoint = tokio::select! {
            endpoint = settle(&hub, post, &state) => endpoint,
            () = hub.stopping() => return,
        };
        match endpoint.map_err(|error| error.to_string()) {
            Ok(endpoint) => accept(hub, endpoint, state).await,
            Err(error) => {
                tracing::error!(%error, "cannot use a relay");
                state.send_modify(|state| state.up = Some(false));
            }
        }
    });
    reader
}

/// An endpoint that keeps to one relay wherever the computer goes, since links name it.
async fn settle(
    hub: &Hub,
    mut post: Post,
    state: &watch::Sender<RelayState>,
) -> Result<Endpoint, Box<dyn Error + Send + Sync>> {
    let only = Some(hub.config.listen.ip()).filter(|ip: &IpAddr| !ip.is_unspecified());
    if post.link().is_none() {
        let scout = brink_relay::bind(post.relays(), None, only).await?;
        let nearest = loop {
            if timeout(PATIENCE, scout.online()).await.is_err() {
                tell(state, false);
            } else if let Some(relay) = brink_relay::waiting_at(&scout) {
                break relay;
            }
        };
        scout.close().await;
        post.choose(&nearest)?;
        state.send_replace(RelayState { link: post.link(), ..RelayState::default() });
    }
    Ok(brink_relay::bind(post.relays(), Some(post.key()), only).await?)
}

fn tell(state: &watch::Sender<RelayState>, up: bool) {
    if state.send_if_modified(|state| state.up.replace(up) != Some(up)) {
        match up {
            true => tracing::info!("the relay answers"),
            false => tracing::warn!("the relay does not answer; trying again"),
        }
    }
}

async fn accept(hub: Arc<Hub>, endpoint: Endpoint, state: watch::Sender<RelayState>) {
    let (guests, mut glances) = (Guests::default(), tokio::time::interval(GLANCE));
    let mut hopeful_until = Instant::now() + PATIENCE;
    glances.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut conversations = tokio::task::JoinSet::new();
    loop {
        tokio::select! {
            Some(incoming) = endpoint.accept() => {
                conversations.spawn(connection(hub.clone(), incoming, guests.clone()));
            }
            Some(_) = conversations.join_next() => {}
            now = glances.tick() => {
                let up = brink_relay::waiting_at(&endpoint).is_some();
                if up || now >= hopeful_until {
                    hopeful_until = now;
                    tell(&state, up);
                }
                let guests = lock(&guests);
                let direct = guests.values().filter(|it| brink_relay::is_direct(it)).count();
                let counts = (direct, guests.len() - direct);
                state.send_if_modified(|state| {
                    let before = (state.direct, state.relayed);
                    (state.direct, state.relayed) = counts;
                    before != counts
                });
            }
            () = hub.stopping() => break,
        }
    }
    timeout(PARTING, conversations.join_all()).await.ok();
    timeout(PARTING, endpoint.close()).await.ok();
}

async fn connection(hub: Arc<Hub>, incoming: Incoming, guests: Guests) -> Option<()> {
    // Every guest begins at the relay. Anything else may have a forged address.
    if !matches!(incoming.remote_addr(), IncomingAddr::Relay { .. }) {
        incoming.ignore();
        return None;
    }
    // Until the handshake has proved a key, it counts only in the total.
    let (unproved, hello_by) = (hub.gate.admit(Origin::Relay)?, handshake_deadline(&hub));
    let handshake = async {
        let connection = incoming.await.ok()?;
        drop(unproved);
        let pass = hub.gate.admit(Origin::Key(*connection.remote_id().as_bytes()))?;
        connection.accept_bi().await.ok().map(|streams| (connection, pass, streams))
    };
    let (connection, pass, (send, receive)) = tokio::select! {
        opened = timeout_at(hello_by, handshake) => opened.ok()??,
        () = hub.stopping() => return None,
    };
    let opening = Opening { pass, encoding: Encoding::Binary, hello_by };
    let _counted = hub.vitals.relay.open();
    lock(&guests).insert(connection.stable_id(), connection.clone());
    let ended = framed::converse(hub, &opening, send, receive).await;
    lock(&guests).remove(&connection.stable_id());
    // Closing discards what the peer has not yet read, so let it close first.
    if ended.is_ok() {
        timeout(PARTING, connection.closed()).await.ok();
    }
    connection.close(0_u8.into(), b"");
    Some(())
}
