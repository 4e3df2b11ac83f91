//! `brink://relay:port/relay/KEY/TABLE`, or `https://any/page/join.html#relay:port/relay/KEY/TABLE`
//! for a browser too: a server with no open port, found by its key at a relay.
//!
//! The first release reads neither: the one's path is no table, and the other lacks its scheme.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use super::{Link, LinkError, WEB_PORT, WEB_SCHEME, read_fingerprint, split_authority};
use crate::Fingerprint;

/// The page of the browser's client that follows a link through a relay.
pub const JOIN_PAGE: &str = "join.html";

/// How a relay is spoken to: its scheme, its usual port, and the word for it in a link.
const KINDS: [(&str, u16, &str); 2] =
    [(WEB_SCHEME, WEB_PORT, "relay"), ("http://", 80, "plain-relay")];

/// A relay's address, such as `https://relay.example.org`. It passes on packets that it cannot read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relay(Link);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a relay's address is like https://relay.example.org, with a port if need be and no path")]
#[non_exhaustive]
pub struct RelayError;

impl Relay {
    fn at(scheme: &str, authority: &str, usual_port: u16) -> Result<Self, LinkError> {
        let (host, port) = split_authority(authority, usual_port)?;
        Ok(Self(Link { host: format!("{scheme}{host}"), port, table: None, fingerprint: None }))
    }

    /// Its name or address alone.
    pub fn host(&self) -> &str {
        self.0.host.rsplit('/').next().unwrap_or_default()
    }

    pub fn has_tls(&self) -> bool {
        self.0.host.starts_with(WEB_SCHEME)
    }

    pub fn is_on_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    fn kind(&self) -> (&'static str, u16, &'static str) {
        KINDS[usize::from(!self.has_tls())]
    }
}

impl FromStr for Relay {
    type Err = RelayError;

    /// With no scheme, it is taken to have TLS.
    fn from_str(text: &str) -> Result<Self, RelayError> {
        let text = text.trim().to_ascii_lowercase();
        let (scheme, port, _) = KINDS[usize::from(text.starts_with(KINDS[1].0))];
        let authority = text.strip_prefix(scheme).unwrap_or(&text).trim_end_matches(['/', '.']);
        Self::at(scheme, authority, port).map_err(|_| RelayError)
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind().0, self.0.authority())
    }
}

impl Link {
    /// The server that holds this Ed25519 key, and waits at that relay.
    pub fn through(relay: &Relay, key: Fingerprint) -> Self {
        Self { fingerprint: Some(key), ..relay.0.clone() }
    }

    /// The relay that it goes through, if any. Its `fingerprint` is then the server's key.
    pub fn relay(&self) -> Option<Relay> {
        let relayed = KINDS.iter().any(|(scheme, ..)| self.host.starts_with(scheme));
        relayed.then(|| Relay(Self { table: None, fingerprint: None, ..self.clone() }))
    }

    /// A link through a relay, as a browser opens it. `site` is where the browser's client is, with
    /// or without its [`JOIN_PAGE`]. The site is not told what follows the `#`.
    pub fn on_page(&self, site: &str) -> Option<String> {
        let site = site.trim().trim_end_matches(JOIN_PAGE).trim_end_matches('/');
        Some(format!("{site}/{JOIN_PAGE}#{}", write(self)?))
    }
}

/// What follows the scheme or the page.
pub(super) fn write(link: &Link) -> Option<String> {
    let (_, _, word) = link.relay()?.kind();
    let key = link.fingerprint.map(|key| key.to_string()).unwrap_or_default();
    let table = link.table.map(|table| format!("/{table}")).unwrap_or_default();
    Some(format!("{}/{word}/{key}{table}", link.authority()))
}

/// Sites add a query to the links that pass through them, and some escape the `#`.
pub(super) fn after_page(text: &str) -> Option<&str> {
    let rest = text.split_once(&format!("/{JOIN_PAGE}"))?.1.split(char::is_whitespace).next()?;
    Some(rest.split_once('#').or_else(|| rest.split_once("%23")).map_or("", |(_, rest)| rest))
}

/// `None` if it names no relay.
pub(super) fn read(text: &str) -> Option<Result<Link, LinkError>> {
    let mut parts = text.splitn(4, '/');
    let (authority, word) = (parts.next()?, parts.next()?);
    let (scheme, port, _) = KINDS.into_iter().find(|kind| kind.2 == word)?;
    Some(Relay::at(scheme, authority, port).and_then(|relay| {
        let server = Link::through(&relay, read_fingerprint(parts.next().unwrap_or_default())?);
        let table = parts.next().map(|id| id.parse().map_err(|_| LinkError::Table));
        Ok(Link { table: table.transpose()?, ..server })
    }))
}
