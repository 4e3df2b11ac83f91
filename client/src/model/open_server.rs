//! A server that the client is connected to, or is trying to reach.

use brink_protocol::Link;
use brink_remote::{ProfileFolder, Remote, Status};

use super::place::Place;
use super::setting;
use crate::platform::hosting::Hosting;
use crate::ui::wording;

pub(crate) struct OpenServer {
    pub place: Place,
    /// Declared before `hosting`, so that its last orders are stored before the server stops.
    pub remote: Remote,
    pub hosting: Option<Box<dyn Hosting>>,
    /// How this client reaches the server.
    pub link: Link,
}

impl OpenServer {
    fn relayed_link(&self) -> Option<Link> {
        self.hosting.as_ref()?.relaying()?.link
    }

    pub fn is_at(&self, link: &Link) -> bool {
        [Some(self.link.clone()), self.relayed_link()].into_iter().flatten().any(|own| {
            own.fingerprint == link.fingerprint
                && (link.fingerprint.is_some() || own.authority() == link.authority())
        })
    }

    /// Whether a fresh try at `link` is better than this connection.
    pub fn is_stale(&self, link: &Link) -> bool {
        let moved = || self.link.authority() != link.authority();
        self.hosting.is_none()
            && match self.remote.model().status {
                Status::Online(_) => false,
                Status::Stopped(_) => true,
                Status::Connecting | Status::Reconnecting(_) => moved(),
            }
    }

    /// The link for others: the relay's, the player's own choice of address, or this computer's
    /// likeliest.
    pub fn shared_link(&self, profile: &ProfileFolder) -> Link {
        if let Some(link) = self.relayed_link() {
            return link;
        }
        let guess = self.hosting.as_deref().and_then(Hosting::likeliest_address);
        let address = profile.setting(setting::ADDRESS).or(guess.as_deref());
        let address = address.filter(|_| self.place == Place::Hosted);
        address.and_then(|it| readdress(&self.link, it).ok()).unwrap_or_else(|| self.link.clone())
    }

    pub fn live_games(&self) -> usize {
        self.hosting.as_deref().map_or(0, Hosting::live_games)
    }

    /// What closing this connection would do to other people, if anything.
    pub fn closing_warning(&self) -> Option<String> {
        let games = Some(self.live_games()).filter(|&n| n > 0 && self.place == Place::Hosted)?;
        Some(format!(
            "You are hosting {}. Your friends will be cut off. Nothing is lost: host again, and \
             play comes back paused at the same link.",
            wording::count(games as u64, "game")
        ))
    }
}

/// The link with the host, or `host:port`, that a player typed.
pub(crate) fn readdress(link: &Link, address: &str) -> Result<Link, String> {
    let address = address.trim();
    let address = match address.parse::<std::net::Ipv6Addr>() {
        Ok(bare) => format!("[{bare}]"),
        Err(_) => address.to_owned(),
    };
    let typed = format!("brink://{address}").parse::<Link>().ok();
    let whole = |typed: &Link| {
        let with_port = typed.authority().eq_ignore_ascii_case(&address);
        let alone = typed.host.eq_ignore_ascii_case(address.trim_matches(['[', ']']));
        let port = if with_port { typed.port } else { link.port };
        (with_port || alone).then(|| Link { host: typed.host.clone(), port, ..link.clone() })
    };
    typed.as_ref().and_then(whole).ok_or_else(|| {
        wording::sentence(
            "write a host name or an address, with :PORT if a router changes the port",
        )
    })
}
