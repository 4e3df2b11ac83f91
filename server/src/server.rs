//! Starting and stopping.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::Link;
use tokio::sync::watch;

use crate::addresses::{Reach, own_addresses};
use crate::certificate::Certificate;
use crate::http::{Frontage, WebFolder};
use crate::hub::Hub;
use crate::net::relay::{self, Post, RelayState};
use crate::ops::open_files;
use crate::store::Store;
use crate::{Clock, Config, ConfigError, admin, folder, http, net};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot write to the data folder {}: {cause}", path.display())]
    DataFolder { path: PathBuf, cause: io::Error },
    #[error("another server is using the data folder {}", path.display())]
    DataFolderInUse { path: PathBuf },
    #[error("{transport} port {} is already in use; stop what uses it, or listen on another", address.port())]
    PortInUse { transport: &'static str, address: SocketAddr },
    #[error("cannot listen on {address} ({transport}): {cause}")]
    Listen { transport: &'static str, address: SocketAddr, cause: io::Error },
    #[error("cannot use the certificate or key in {}: {cause}", path.display())]
    Certificate { path: PathBuf, cause: String },
    #[error("cannot get a certificate for {host} from {directory}: {cause}")]
    Acme { host: String, directory: String, cause: String },
    #[error("cannot open the database {}: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
}

/// A running server. Dropping it stops it without waiting.
pub struct Server {
    hub: Arc<Hub>,
    link: Link,
    web_url: Option<String>,
    relay: Option<watch::Receiver<RelayState>>,
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    running: watch::Sender<()>,
}

// A panic leaves nothing in the hub half-changed, though some of its locks cannot say so.
impl std::panic::UnwindSafe for Server {}
impl std::panic::RefUnwindSafe for Server {}

impl Server {
    /// Opens the data folder and listens. Needs a tokio runtime. With ACME and no key of its own,
    /// it waits for as long as the authority takes to give it a first certificate.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::start_with_clock(config, Clock::system()).await
    }

    /// The same, with its tables' deadlines, its limits' rates and its clean-up on that clock.
    pub async fn start_with_clock(config: Config, clock: Clock) -> Result<Self, StartError> {
        config.check()?;
        // Inside a player's client, the limit is the whole program's business.
        if !config.player_hosted {
            open_files::raise_limit();
        }
        let web = WebFolder::find(config.web.as_deref())?;
        let sockets = net::bind(config.listen, !config.plain_websocket)?;
        let address = sockets.address;
        let mut link = link(&config, address)?;
        let lock = folder::claim(&config.data)?;
        let post = config.relays()?.map(|relays| Post::open(&config.data, relays)).transpose()?;
        let metrics = config.metrics_listen.map(|address| net::bind(address, false)).transpose()?;
        let certificate = match config.plain_websocket {
            true => None,
            false => Some(Certificate::load(&config, &link.host).await?),
        };
        link.fingerprint = certificate.as_ref().and_then(Certificate::pin);
        let self_made = config.acme.is_none() && config.certificate.is_none();
        let fingerprint = link.fingerprint.filter(|_| self_made);
        let web_url = web.as_ref().map(|_| Link { fingerprint, ..link.clone() }.web_url());
        let own_key = certificate.as_ref().and_then(Certificate::own_key);

        let path = config.data.join(folder::DATABASE);
        let database = |cause: String| StartError::Database { path: path.clone(), cause };
        let store = Store::open(&path, lock).map_err(|error| database(error.to_string()))?;
        let (running, stopped) = watch::channel(());
        let hub = Hub::start(config, clock, store, stopped)
            .await
            .map_err(|error| database(error.to_string()))?;
        let tls = certificate.map(|certificate| certificate.serve(&hub));
        net::serve(&hub, sockets, tls, Frontage { web, own_key, self_made });
        let relay = post.map(|post| relay::serve(&hub, post));
        admin::serve(&hub, admin::Links { link: link.clone(), relay: relay.clone() });
        let metrics_address = metrics.as_ref().map(|metrics| metrics.address);
        if let Some(metrics) = metrics {
            hub.spawn(http::serve_metrics(hub.clone(), metrics.tcp));
        }
        Ok(Self { hub, link, web_url, relay, address, metrics_address, running })
    }

    /// What players paste to reach this server.
    pub fn link(&self) -> Link {
        self.link.clone()
    }

    /// What players open in a browser, if the server has the browser's client to give them.
    pub fn web_url(&self) -> Option<String> {
        self.web_url.clone()
    }

    /// How it stands with its relay, if it was told to use one. Starting does not wait for that.
    pub fn relay(&self) -> Option<watch::Receiver<RelayState>> {
        self.relay.clone()
    }

    /// Where it listens, which behind a proxy or a router is not where the link points.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where it serves metrics, if anywhere.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// How many games are in play.
    pub fn live_games(&self) -> usize {
        self.hub.live_games()
    }

    /// Tells the clients, and returns once the port and the data folder are free.
    pub async fn stop(self) {
        let closed = self.hub.store.closed();
        drop((self.running, self.hub));
        if tokio::time::timeout(Duration::from_secs(10), closed).await.is_err() {
            tracing::warn!("stopping without waiting for the last connections");
        }
    }
}

fn link(config: &Config, bound: SocketAddr) -> Result<Link, ConfigError> {
    let port = if config.plain_websocket { 443 } else { bound.port() };
    Ok(config.public_link(port)?.unwrap_or_else(|| {
        let ip = if bound.ip().is_unspecified() { own_address(bound.ip()) } else { bound.ip() };
        Link { host: ip.to_string(), port, table: None, fingerprint: None }
    }))
}

/// A public address of this machine, as a rented server has; else loopback.
fn own_address(listen: IpAddr) -> IpAddr {
    let own = own_addresses(listen);
    // Most players cannot reach IPv6, so it is the link only where there is nothing else.
    let has_ipv4 = own.iter().any(|(ip, _)| ip.is_ipv4() && !ip.is_loopback());
    let wanted = if has_ipv4 { Reach::Internet } else { Reach::InternetV6 };
    own.iter().find(|(_, reach)| *reach == wanted).map(|(ip, _)| *ip).unwrap_or_else(|| {
        let others: Vec<_> = own.iter().map(|(ip, _)| ip).filter(|ip| !ip.is_loopback()).collect();
        tracing::info!(
            "the link names this computer only; for others, give --public-address the name or \
             address by which they reach it (its own are {others:?})"
        );
        Ipv4Addr::LOCALHOST.into()
    })
}
