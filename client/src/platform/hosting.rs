//! A server inside the client, where the platform can run one.

#![cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser never hosts"))]

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use brink_protocol::Link;
use egui::Context;

/// `start(&Context, &ProfileFolder, Purpose)` gives a running server, or says why not. `has_played_solo` and
/// `has_hosted` say whether the profile holds such a server's data. `join_site` is where browsers
/// follow a link through a relay, given the player's own choice.
pub(crate) use super::this::hosting::{has_hosted, has_played_solo, join_site, start};

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// Games against bots: no other computer can reach it.
    Solo,
    Friends {
        listen: SocketAddr,
        guests: Guests,
        /// The player's own relay, in place of the public ones.
        relay: Option<&'a str>,
    },
}

/// Where a host's friends are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guests {
    /// Anywhere, by way of a relay.
    Internet,
    /// Wherever this computer's port can be reached from. No relay is contacted.
    Network,
}

/// How a server stands with its relay.
pub(crate) struct Relaying {
    /// Absent until a relay has been chosen.
    pub link: Option<Link>,
    /// Absent while it is first being tried.
    pub up: Option<bool>,
    pub is_public: bool,
    /// How many guests have found a way round the relay, and how many go by it.
    pub direct: usize,
    pub relayed: usize,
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

    /// Absent unless it takes guests through a relay.
    fn relaying(&self) -> Option<Relaying>;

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
