//! A server inside the client. Nothing else in the client names the server's crate.

use std::net::{IpAddr, Ipv4Addr};
use std::time::{Duration, Instant};

use anyhow::Context as _;
use brink_protocol::Link;
use brink_remote::ProfileFolder;
use brink_server::router::{Forwarding, Gateway};
use brink_server::{Config, RelayState, Server};
use egui::Context;
use tokio::runtime::Runtime;
use tokio::sync::watch;

use crate::platform::hosting::{Guests, Hosting, Port, Purpose, Reach, Relaying};

/// Folders in the profile. A server locks its folder, so each has its own.
const SOLO: &str = "solo";
const HOSTED: &str = "hosted";

pub(crate) fn has_played_solo(profile: &ProfileFolder) -> bool {
    profile.path().join(SOLO).exists()
}

pub(crate) fn has_hosted(profile: &ProfileFolder) -> bool {
    profile.path().join(HOSTED).exists()
}

pub(crate) fn join_site(chosen: Option<&str>) -> Option<String> {
    let mut config = Config::default();
    config.join_page = chosen.map(str::to_owned);
    config.check().ok().and(config.join_site().map(str::to_owned))
}

pub(crate) fn start(
    ctx: &Context,
    profile: &ProfileFolder,
    purpose: Purpose,
) -> anyhow::Result<Box<dyn Hosting>> {
    let mut config = Config::default();
    Ok(Box::new(match purpose {
        Purpose::Solo => {
            config.data = profile.path().join(SOLO);
            config.listen = (Ipv4Addr::LOCALHOST, 0).into();
            OwnServer::start(ctx, config).context("cannot start a game")?
        }
        Purpose::Friends { listen, guests, relay } => {
            config.data = profile.path().join(HOSTED);
            (config.listen, config.player_hosted) = (listen, true);
            config.name = format!("{}’s server", profile.name());
            config.relay = (guests == Guests::Internet)
                .then(|| relay.unwrap_or(Config::PUBLIC_RELAYS).to_owned());
            OwnServer::start(ctx, config)?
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
    has_public_relay: bool,
    addresses: Vec<(IpAddr, Reach)>,
    addresses_read: Instant,
    router: Option<(Forwarding, watch::Receiver<Port>)>,
}

impl OwnServer {
    fn start(ctx: &Context, mut config: Config) -> anyhow::Result<Self> {
        let listen = config.listen.ip();
        let own = if listen.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { listen };
        let has_public_relay = config.relay.as_deref() == Some(Config::PUBLIC_RELAYS);
        config.public_address = Some(own.to_string());
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(2).thread_name("hosting").enable_all().build()?;
        let server = runtime.block_on(Server::start(config))?;
        if let Some((mut relay, ctx)) = server.relay().zip(Some(ctx.clone())) {
            runtime.spawn(async move {
                while relay.changed().await.is_ok() {
                    ctx.request_repaint();
                }
            });
        }
        Ok(Self {
            has_public_relay,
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

    fn relaying(&self) -> Option<Relaying> {
        let RelayState { link, up, direct, relayed, .. } =
            self.server.as_ref()?.relay()?.borrow().clone();
        Some(Relaying { link, up, is_public: self.has_public_relay, direct, relayed })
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
