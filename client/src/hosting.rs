//! A server inside the client. Nothing else in the client names the server's crate.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use brink_protocol::Link;
use brink_server::{Config, Server};
use tokio::runtime::Runtime;

/// Runs until it is dropped.
pub(crate) struct Hosting {
    server: Option<Server>,
    link: Link,
    runtime: Runtime,
}

impl Hosting {
    /// For games against bots: no other computer can reach it.
    pub fn solo(data: PathBuf) -> anyhow::Result<Self> {
        Self::start(data, (Ipv4Addr::LOCALHOST, 0).into(), None)
    }

    pub fn for_friends(data: PathBuf, listen: SocketAddr, host: &str) -> anyhow::Result<Self> {
        Self::start(data, listen, Some(host))
    }

    fn start(data: PathBuf, listen: SocketAddr, host: Option<&str>) -> anyhow::Result<Self> {
        let own =
            if listen.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { listen.ip() };
        let mut config = Config::default();
        (config.data, config.listen, config.player_hosted) = (data, listen, host.is_some());
        if let Some(host) = host {
            config.name = format!("{host}’s server");
        }
        config.public_address = Some(own.to_string());
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(2).thread_name("hosting").enable_all().build()?;
        let server = runtime.block_on(Server::start(config))?;
        Ok(Self { link: server.link(), server: Some(server), runtime })
    }

    /// How this computer reaches it.
    pub fn link(&self) -> &Link {
        &self.link
    }

    pub fn live_games(&self) -> usize {
        self.server.as_ref().map_or(0, Server::live_games)
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if let Some(server) = self.server.take() {
            self.runtime.block_on(server.stop());
        }
    }
}

/// This computer's addresses, with those that friends are likeliest to reach first.
pub(crate) fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|it| it.ip().is_ipv4() && !it.is_link_local());
    let mut addresses: Vec<IpAddr> = usable.map(|it| it.ip()).collect();
    addresses.sort_by_key(|address| match address {
        IpAddr::V4(address) if address.is_loopback() => 3,
        // Container and virtual-machine bridges usually live here.
        IpAddr::V4(address) if address.is_private() && address.octets()[0] == 172 => 2,
        IpAddr::V4(address) if address.is_private() => 1,
        _ => 0,
    });
    addresses
}
