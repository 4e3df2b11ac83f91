//! A server inside the client, where the platform can run one.

#![cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser never hosts"))]

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use brink_protocol::Link;
use egui::Context;

/// `start(&ProfileFolder, Purpose)` gives a running server, or says why not. `has_played_solo` and
/// `has_hosted` say whether the profile holds such a server's data.
pub(crate) use super::this::hosting::{has_hosted, has_played_solo, start};

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// Games against bots: no other computer can reach it.
    Solo,
    Friends {
        listen: SocketAddr,
    },
}

/// Who can use an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Internet,
    Network,
    Vpn,
    InternetV6,
    ThisComputer,
}

/// The router's port.
#[derive(Clone)]
pub(crate) enum Port {
    Closed,
    Asking,
    /// Friends connect here.
    Open(SocketAddr),
    Failed {
        reason: String,
        can_be_done_by_hand: bool,
    },
}

/// Runs until it is dropped.
pub(crate) trait Hosting {
    /// How this computer reaches it.
    fn link(&self) -> &Link;

    /// How others might reach it, the likeliest first.
    fn addresses(&self) -> &[(IpAddr, Reach)];

    /// A laptop changes networks.
    fn follow_addresses(&mut self);

    fn reach(&self, address: IpAddr) -> Option<Reach>;

    fn port(&self) -> Port;

    /// Asks that router, or else the system's default gateway.
    fn open_port(&mut self, ctx: Context, router: Option<Ipv4Addr>);

    fn close_port(&mut self);

    fn live_games(&self) -> usize;

    /// Whether it has found the browser's client to give to friends.
    fn serves_browsers(&self) -> bool;

    /// The host, or host and port, for the link when the player has chosen none.
    fn likeliest_address(&self) -> Option<String> {
        match self.port() {
            Port::Open(outside) => Some(outside.to_string()),
            _ => self.addresses().first().map(|(address, _)| address.to_string()),
        }
    }
}
