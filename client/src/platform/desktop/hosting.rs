//! A server inside the client. Nothing else in the client names the server's crate.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context as _;
use brink_protocol::Link;
use brink_remote::ProfileFolder;
use brink_server::router::{Forwarding, Gateway};
use brink_server::{Config, Server};
use egui::Context;
use tokio::runtime::Runtime;
use tokio::sync::watch;

use crate::platform::hosting::{Hosting, Port, Purpose, Reach};

/// Folders in the profile. A server locks its folder, so each has its own.
const SOLO: &str = "solo";
const HOSTED: &str = "hosted";

pub(crate) fn has_played_solo(profile: &ProfileFolder) -> bool {
    profile.path().join(SOLO).exists()
}

pub(crate) fn has_hosted(profile: &ProfileFolder) -> bool {
    profile.path().join(HOSTED).exists()
}

pub(crate) fn start(profile: &ProfileFolder, purpose: Purpose) -> anyhow::Result<Box<dyn Hosting>> {
    let folder = |name| profile.path().join(name);
    Ok(Box::new(match purpose {
        Purpose::Solo => OwnServer::start(folder(SOLO), (Ipv4Addr::LOCALHOST, 0).into(), None)
            .context("cannot start a game")?,
        Purpose::Friends { listen } => {
            OwnServer::start(folder(HOSTED), listen, Some(profile.name()))?
        }
    }))
}

fn reach(of_the_server: brink_server::Reach) -> Reach {
    match of_the_server {
        brink_server::Reach::Internet => Reach::Internet,
        brink_server::Reach::Network => Reach::Network,
        brink_server::Reach::Vpn => Reach::Vpn,
        brink_server::Reach::InternetV6 => Reach::InternetV6,
        _ => Reach::ThisComputer,
    }
}

fn own_addresses(listen: IpAddr) -> Vec<(IpAddr, Reach)> {
    let found = brink_server::own_addresses(listen).into_iter();
    found.map(|(address, audience)| (address, reach(audience))).collect()
}

struct OwnServer {
    server: Option<Server>,
    link: Link,
    runtime: Runtime,
    addresses: Vec<(IpAddr, Reach)>,
    addresses_read: Instant,
    router: Option<(Forwarding, watch::Receiver<Port>)>,
}

impl OwnServer {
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
}

impl Hosting for OwnServer {
    fn link(&self) -> &Link {
        &self.link
    }

    fn addresses(&self) -> &[(IpAddr, Reach)] {
        &self.addresses
    }

    fn follow_addresses(&mut self) {
        if let Some(server) = &self.server
            && self.addresses_read.elapsed() > Duration::from_secs(5)
        {
            self.addresses = own_addresses(server.address().ip());
            self.addresses_read = Instant::now();
        }
    }

    fn reach(&self, address: IpAddr) -> Option<Reach> {
        brink_server::Reach::of(address).map(reach)
    }

    fn port(&self) -> Port {
        self.router.as_ref().map_or(Port::Closed, |(_, port)| port.borrow().clone())
    }

    fn open_port(&mut self, ctx: Context, router: Option<Ipv4Addr>) {
        self.close_port();
        let gateway = router.map_or_else(Gateway::of_this_computer, Gateway::at);
        let (report, port) = watch::channel(Port::Asking);
        let forwarding = Forwarding::request(gateway, self.link.port, move |outcome| {
            report.send_replace(match outcome {
                Ok(opened) => Port::Open(opened.outside.into()),
                Err(error) => Port::Failed {
                    reason: error.to_string(),
                    can_be_done_by_hand: error.can_be_done_by_hand(),
                },
            });
            ctx.request_repaint();
        });
        self.router = Some((forwarding, port));
    }

    fn close_port(&mut self) {
        self.router = None;
    }

    fn serves_browsers(&self) -> bool {
        self.server.as_ref().and_then(Server::web_url).is_some()
    }

    fn live_games(&self) -> usize {
        self.server.as_ref().map_or(0, Server::live_games)
    }
}

impl Drop for OwnServer {
    fn drop(&mut self) {
        if let Some(server) = self.server.take() {
            self.runtime.block_on(server.stop());
        }
    }
}
