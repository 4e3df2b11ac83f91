//! Starting and stopping.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use brink_protocol::Link;
use tokio::sync::watch;

use crate::hub::Hub;
use crate::store::Store;
use crate::{Config, ConfigError, admin, certificate, net};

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
    #[error("cannot open the database {}: {cause}", path.display())]
    Database { path: PathBuf, cause: String },
}

/// A running server. Dropping it stops it without waiting.
pub struct Server {
    hub: Arc<Hub>,
    link: Link,
    address: SocketAddr,
    running: watch::Sender<()>,
}

impl Server {
    /// Opens the data folder and listens. Needs a tokio runtime.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        config.check()?;
        let sockets = net::bind(config.listen, !config.plain_websocket)?;
        let address = sockets.address;
        let mut link = link(&config, address)?;
        let lock = claim(&config.data)?;
        let tls = (!config.plain_websocket).then(|| certificate::load(&config)).transpose()?;
        link.fingerprint = tls.as_ref().and_then(|(_, pin)| *pin);

        let path = config.data.join("brink.db");
        let database = |cause: String| StartError::Database { path: path.clone(), cause };
        let store = Store::open(&path, lock).map_err(|error| database(error.to_string()))?;
        let (running, stopped) = watch::channel(());
        let hub = Hub::start(config, store, stopped)
            .await
            .map_err(|error| database(error.to_string()))?;
        net::serve(&hub, sockets, tls.map(|(tls, _)| tls))?;
        admin::serve(&hub);
        Ok(Self { hub, link, address, running })
    }

    /// What players paste to reach this server.
    pub fn link(&self) -> Link {
        self.link.clone()
    }

    /// Where it listens, which behind a proxy or a router is not where the link points.
    pub fn address(&self) -> SocketAddr {
        self.address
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

/// Makes the data folder, private to its owner, and locks it for this process.
fn claim(path: &Path) -> Result<File, StartError> {
    let unwritable = |cause| StartError::DataFolder { path: path.into(), cause };
    let mut folder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    folder.recursive(true).create(path).map_err(unwritable)?;
    let lock = File::create(path.join("lock")).map_err(unwritable)?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(StartError::DataFolderInUse { path: path.into() }),
        Err(TryLockError::Error(cause)) => Err(unwritable(cause)),
    }
}

fn link(config: &Config, bound: SocketAddr) -> Result<Link, ConfigError> {
    let port = if config.plain_websocket { 443 } else { bound.port() };
    let at = |ip: IpAddr| Link { host: ip.to_string(), port, table: None, fingerprint: None };
    let Some(address) = &config.public_address else {
        return Ok(at(if bound.ip().is_unspecified() { own_address() } else { bound.ip() }));
    };
    if let Ok(ip) = address.parse() {
        return Ok(at(ip));
    }
    let has_port = address.rsplit_once(':').is_some_and(|(_, port)| !port.ends_with(']'));
    let authority = if has_port {
        address.to_lowercase()
    } else {
        format!("{}:{port}", address.to_lowercase())
    };
    let link = format!("brink://{authority}").parse::<Link>().ok();
    link.filter(|link| link.authority() == authority).ok_or_else(|| {
        ConfigError::Setting(format!("the public address {address:?} must be a host name or an address, with or without a port"))
    })
}

/// A public IPv4 address of this machine, as a rented server has; else loopback.
fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    let shared_by_carrier = |ip: &Ipv4Addr| matches!(ip.octets(), [100, 64..128, ..]);
    let (local, public): (Vec<_>, Vec<_>) =
        addresses.partition(|ip| ip.is_private() || ip.is_documentation() || shared_by_carrier(ip));
    if public.is_empty() {
        tracing::info!(
            "the link names this computer only; for others, give --public-address the name or \
             address by which they reach it (on its own network: {local:?})"
        );
    }
    public.first().copied().unwrap_or(Ipv4Addr::LOCALHOST).into()
}
