//! A server inside the client. Nothing else in the client names the server's crate.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use brink_protocol::Link;
pub(crate) use brink_server::Reach;
use brink_server::router::{Forwarding, Gateway, Opened, RouterError};
use brink_server::{Config, Server, own_addresses};
use egui::Context;
use tokio::runtime::Runtime;
use tokio::sync::watch;

/// The router's port.
#[derive(Clone)]
pub(crate) enum Port {
    Closed,
    Asking,
    Open(Opened),
    Failed(RouterError),
}

/// Runs until it is dropped.
pub(crate) struct Hosting {
    server: Option<Server>,
    link: Link,
    runtime: Runtime,
    addresses: Vec<(IpAddr, Reach)>,
    addresses_read: Instant,
    router: Option<(Forwarding, watch::Receiver<Port>)>,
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
        Ok(Self {
            link: server.link(),
            addresses: own_addresses(server.address().ip()),
            addresses_read: Instant::now(),
            router: None,
            server: Some(server),
            runtime,
        })
    }

    /// How this computer reaches it.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// How others might reach it, the likeliest first.
    pub fn addresses(&self) -> &[(IpAddr, Reach)] {
        &self.addresses
    }

    /// A laptop changes networks.
    pub fn follow_addresses(&mut self) {
        if let Some(server) = &self.server
            && self.addresses_read.elapsed() > Duration::from_secs(5)
        {
            self.addresses = own_addresses(server.address().ip());
            self.addresses_read = Instant::now();
        }
    }

    /// The host, or host and port, for the link when the player has chosen none.
    pub fn likeliest_address(&self) -> Option<String> {
        match self.port() {
            Port::Open(opened) => Some(opened.outside.to_string()),
            _ => self.addresses.first().map(|(address, _)| address.to_string()),
        }
    }

    pub fn port(&self) -> Port {
        self.router.as_ref().map_or(Port::Closed, |(_, port)| port.borrow().clone())
    }

    /// Asks that router, or else the system's default gateway.
    pub fn open_port(&mut self, ctx: Context, router: Option<Ipv4Addr>) {
        self.close_port();
        let gateway = router.map_or_else(Gateway::of_this_computer, Gateway::at);
        let (report, port) = watch::channel(Port::Asking);
        let forwarding = Forwarding::request(gateway, self.link.port, move |outcome| {
            report.send_replace(outcome.map_or_else(Port::Failed, Port::Open));
            ctx.request_repaint();
        });
        self.router = Some((forwarding, port));
    }

    pub fn close_port(&mut self) {
        self.router = None;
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
