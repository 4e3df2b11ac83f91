//! Asks a home router to pass a port on to this computer, by NAT-PMP or UPnP. Nothing is sent until
//! someone calls [`Forwarding::request`].

mod gateway;
mod nat_pmp;
mod upnp;

use std::net::{IpAddr, Ipv4Addr, SocketAddrV4};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::Reach;
pub use gateway::Gateway;

/// If this program dies without closing the port, the router closes it after this long.
const LEASE: Duration = Duration::from_secs(1800);
/// A router that restarts forgets its rules and tells nobody, so they are made again this often.
const RENEWAL: Duration = Duration::from_secs(60);

/// Why the router does not pass the port on, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouterError {
    #[error(
        "no router answered. Turn on UPnP or NAT-PMP in its settings, or forward the port by hand"
    )]
    Silent,
    #[error(
        "the router refused ({0}). Allow UPnP or NAT-PMP in its settings, or forward the port by hand"
    )]
    Refused(String),
    #[error(
        "the router already passes this port to another computer. Remove that rule, or host from that computer"
    )]
    Taken,
    #[error("the router is not connected to the internet")]
    Offline,
    #[error(
        "the router is itself behind another (its outside address is {0}), often the provider's, \
         so opening a port would not help. Stop hosting, and host for friends on the internet"
    )]
    BehindAnother(Ipv4Addr),
}

impl RouterError {
    /// Whether a rule made in the router's own settings would let friends in.
    pub fn can_be_done_by_hand(&self) -> bool {
        !matches!(self, Self::Offline | Self::BehindAnother(_))
    }
}

/// A port that the router passes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opened {
    /// Where friends connect. The router may have chosen another port number.
    pub outside: SocketAddrV4,
    /// TCP alone is enough to play.
    pub udp: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Protocol {
    Tcp,
    Udp,
}

#[derive(Clone, Copy)]
struct Rule {
    protocol: Protocol,
    inside: u16,
    outside: u16,
}

/// One way of talking to a router.
trait Router {
    fn outside_address(&self) -> Result<Ipv4Addr, RouterError>;
    /// Makes or renews a rule. Gives the outside port, and how long it holds.
    fn add(&self, rule: Rule) -> Result<(u16, Duration), RouterError>;
    fn remove(&self, rule: Rule);
}

/// Keeps the port open until it is dropped. Dropping it waits for the router to be told.
pub struct Forwarding {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Forwarding {
    /// Returns at once. `report` gets the outcome, and that of each renewal, on another thread.
    pub fn request(
        gateway: Gateway,
        port: u16,
        report: impl Fn(Result<Opened, RouterError>) + Send + 'static,
    ) -> Self {
        let (stop, stopped) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            let (mut held, opened) = match Held::take(&gateway, port) {
                Ok(taken) => taken,
                Err(error) => return report(Err(error)),
            };
            report(Ok(opened));
            loop {
                let wait = (held.lease / 2).clamp(Duration::from_secs(1), RENEWAL);
                if stopped.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                report(held.renew().or_else(|error| {
                    // A router that has restarted may now listen elsewhere.
                    let (fresh, opened) = Held::take(&gateway, port).map_err(|_| error)?;
                    // Removing the old rules would remove the new.
                    (held.tcp, held.udp) = (None, None);
                    held = fresh;
                    Ok(opened)
                }));
            }
        });
        Self { stop, thread: Some(thread) }
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

/// The rules that this program made, which it removes when it is dropped.
struct Held {
    router: Box<dyn Router>,
    port: u16,
    tcp: Option<Rule>,
    udp: Option<Rule>,
    lease: Duration,
}

impl Held {
    /// By NAT-PMP, and by UPnP if that fails for any reason.
    fn take(gateway: &Gateway, port: u16) -> Result<(Self, Opened), RouterError> {
        let from = |router: Box<dyn Router>| {
            let mut held = Self { router, port, tcp: None, udp: None, lease: LEASE };
            held.renew().map(|opened| (held, opened))
        };
        let by_nat_pmp = gateway.nat_pmp.ok_or(RouterError::Silent);
        by_nat_pmp
            .and_then(|address| from(Box::new(nat_pmp::NatPmp(address))))
            .or_else(|objection| from(Box::new(upnp::find(gateway).ok_or(objection)?)))
    }

    fn renew(&mut self) -> Result<Opened, RouterError> {
        let address = self.router.outside_address()?;
        match Reach::of(IpAddr::V4(address)) {
            None => return Err(RouterError::Offline),
            Some(reach) if reach == Reach::Internet || address.is_documentation() => {}
            Some(_) => return Err(RouterError::BehindAnother(address)),
        }
        let fresh = Rule { protocol: Protocol::Tcp, inside: self.port, outside: self.port };
        let (outside, lease) = self.router.add(self.tcp.unwrap_or(fresh))?;
        (self.tcp, self.lease) = (Some(Rule { outside, ..fresh }), lease.min(LEASE));

        // A link has one port number, so UDP on any other is of no use.
        let udp = Rule { protocol: Protocol::Udp, outside, ..fresh };
        let granted = self.router.add(udp).ok().map(|(outside, _)| Rule { outside, ..udp });
        self.udp = granted.or(self.udp);
        let udp = granted.is_some_and(|rule| rule.outside == outside);
        Ok(Opened { outside: SocketAddrV4::new(address, outside), udp })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        [self.tcp, self.udp].into_iter().flatten().for_each(|rule| self.router.remove(rule));
    }
}
