//! Finds out whether a server that is dialled by its name is one that the player knows by its key.
//!
//! Two things are proved, on two connections. The host, under a certificate that the system's roots
//! vouch for, names the key; and a handshake pinned to that key succeeds. The key's secret goes
//! down the pinned connection alone, so a host that names another's key, or relays its handshake,
//! learns nothing.

use std::time::Duration;

use brink_protocol::{Fingerprint, Link};
use tokio::time::timeout;

use super::{Connection, DialError, dial};
use crate::profile::Credentials;
use crate::{Login, ProfileFolder, Transport};

/// QUIC has no header to name a key in, and TCP may be blocked where QUIC is not.
const ASK_OVER_TCP: Duration = Duration::from_secs(5);

/// How a link was last reached. It is asked once, so that a player stays one person for a visit.
#[derive(Clone)]
pub(super) struct Acquaintance {
    link: Link,
    by_key: Option<(Fingerprint, Credentials)>,
}

impl Acquaintance {
    pub(super) fn credentials(&self) -> Option<Credentials> {
        self.by_key.as_ref().map(|(_, credentials)| credentials.clone())
    }
}

pub(super) async fn reach(
    login: Login,
    known: Option<Acquaintance>,
) -> Result<(Connection, Acquaintance), DialError> {
    let (link, transport) = (&login.link, login.transport);
    let pinned = |key| Link { fingerprint: Some(key), ..link.clone() };
    if let Some(known) = known.filter(|known| known.link == *link) {
        let link = known.by_key.as_ref().map_or_else(|| link.clone(), |&(key, _)| pinned(key));
        return Ok((dial(&link, transport).await?, known));
    }

    let named = dial(link, transport).await?;
    let by_name = Acquaintance { link: link.clone(), by_key: None };
    let Some(storage) = login.introduce_to.clone().filter(|_| link.fingerprint.is_none()) else {
        return Ok((named, by_name));
    };
    let proved = match own_key(&named, link).await {
        None => None,
        Some(key) => match dial(&pinned(key), transport).await {
            Ok(connection) => Some((key, connection)),
            // As when a proxy stands in front, and has only the certificate.
            Err(DialError::Fingerprint { .. }) => None,
            Err(error) => return Err(error),
        },
    };
    let key = proved.as_ref().map(|&(key, _)| key);
    let credentials = ProfileFolder::over(storage).and_then(|mut it| it.introduce(&login, key));
    let credentials = credentials.map_err(|cause| DialError::Failed {
        address: link.authority(),
        cause: cause.to_string(),
    })?;
    match (proved, credentials) {
        (Some((key, connection)), Some(credentials)) => {
            named.close().await;
            Ok((connection, Acquaintance { by_key: Some((key, credentials)), ..by_name }))
        }
        (Some((_, spare)), None) => {
            spare.close().await;
            Ok((named, by_name))
        }
        (None, _) => Ok((named, by_name)),
    }
}

async fn own_key(named: &Connection, link: &Link) -> Option<Fingerprint> {
    if named.transport() == Transport::WebSocket {
        return named.own_key;
    }
    let asked = timeout(ASK_OVER_TCP, dial(link, Some(Transport::WebSocket))).await.ok()?.ok()?;
    let key = asked.own_key;
    asked.close().await;
    key
}
