//! `brink://host:port/TABLE#FINGERPRINT`, or `https://host:port/t/TABLE#FINGERPRINT` for a browser
//! too: where a server is, and how to know it.

mod relayed;

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use crate::{Fingerprint, TableId};
pub use relayed::{JOIN_PAGE, Relay, RelayError};

const SCHEME: &str = "brink://";
const WEB_SCHEME: &str = "https://";
const WEB_PORT: u16 = 443;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Link {
    /// A name or an address; IPv6 has no brackets here. In a link that goes [through a
    /// relay](Link::through), it is the relay's, after `https://` or `http://`.
    pub host: String,
    pub port: u16,
    pub table: Option<TableId>,
    /// The pinned key. With none, the system's roots must vouch for `host`.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "a link starts with {WEB_SCHEME} or {SCHEME}; paste the whole of what the host sent you"
    )]
    Scheme,
    #[error("the link has no usable host name or address after the ://")]
    Host,
    #[error("the link's port must be a number from 1 to 65535")]
    Port,
    #[error("the link's table must be ten letters and digits; it may have been cut short")]
    Table,
    #[error(
        "the link's fingerprint must be 64 hex digits but has {0} characters; \
         it may have been cut short"
    )]
    Fingerprint(usize),
}

impl Link {
    /// The port of a server that was given none, and of a link that names none.
    pub const DEFAULT_PORT: u16 = 7413;

    /// Offered in a TLS handshake, after the real protocol's name, to ask for the key that the
    /// server made for itself. A server that also has a real certificate must choose between them.
    pub const OWN_KEY_ALPN: &[u8] = b"brink-own-key";

    /// Offered likewise to ask for the certificate that an authority vouches for.
    pub const VOUCHED_ALPN: &[u8] = b"brink-vouched";

    /// Which of those two a client with this link offers.
    pub fn key_alpn(&self) -> &'static [u8] {
        if self.fingerprint.is_some() { Self::OWN_KEY_ALPN } else { Self::VOUCHED_ALPN }
    }

    /// The same server, at that table.
    #[must_use]
    pub fn to_table(&self, table: TableId) -> Link {
        Link { table: Some(table), ..self.clone() }
    }

    /// `host:port`, with brackets round an IPv6 address.
    pub fn authority(&self) -> String {
        let host = self.host.rsplit('/').next().unwrap_or_default();
        if host.contains(':') {
            format!("[{host}]:{}", self.port)
        } else {
            format!("{host}:{}", self.port)
        }
    }

    /// The form that a browser opens. The desktop client reads it back as this same link. A relay
    /// has no page, so its links need [`Link::on_page`] and stay as they are here.
    pub fn web_url(&self) -> String {
        if self.relay().is_some() {
            return self.to_string();
        }
        let authority = self.authority();
        // Punctuation at a link's end is read as the sentence's, so such a host keeps its port.
        let short = authority.strip_suffix(&format!(":{WEB_PORT}"));
        let authority = short.filter(|host| !host.ends_with(['.', '-', '_'])).unwrap_or(&authority);
        let table = self.table.map(|table| format!("t/{table}")).unwrap_or_default();
        let pin = self.fingerprint.map(|pin| format!("#{pin}")).unwrap_or_default();
        format!("{WEB_SCHEME}{authority}/{table}{pin}")
    }
}

impl FromStr for Link {
    type Err = LinkError;

    /// Finds the link in pasted text, whatever words or punctuation a chat put round it.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.to_ascii_lowercase();
        if let Some((_, rest)) = text.split_once(SCHEME) {
            let rest = unwrapped(rest);
            return relayed::read(rest)
                .unwrap_or_else(|| read(rest, Link::DEFAULT_PORT, |path| Some(path)));
        }
        if let Some(rest) = relayed::after_page(&text) {
            return relayed::read(unwrapped(rest)).unwrap_or(Err(LinkError::Fingerprint(0)));
        }
        // A message can hold other web addresses beside the table's.
        let found = text.split(WEB_SCHEME).skip(1).map(|rest| (rest, read_web(rest)));
        let likeliest = found.min_by_key(|(rest, link)| match link {
            Ok(Link { table: Some(_), .. }) => 0,
            Err(_) if unwrapped(rest).contains("/t/") => 1,
            Ok(Link { fingerprint: Some(_), .. }) => 2,
            Ok(_) => 3,
            Err(_) => 4,
        });
        likeliest.ok_or(LinkError::Scheme)?.1
    }
}

/// The start of `text`, as far as it can be part of a link.
fn unwrapped(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && !".-_:/#[]".contains(c));
    let text = &text[..end.unwrap_or(text.len())];
    text.trim_end_matches(|c| {
        ".-_:/[".contains(c)
            || (c == ']' && !(text.starts_with('[') && text.find(']') == text.rfind(']')))
    })
}

fn read_web(text: &str) -> Result<Link, LinkError> {
    let mut text = text.split(char::is_whitespace).next().unwrap_or_default().replace("%23", "#");
    // To a browser, what comes before an @ is not the host.
    if text.split('/').next().is_some_and(|authority| authority.contains('@')) {
        return Err(LinkError::Host);
    }
    // Sites add a query to the links that pass through them, in front of the fingerprint.
    if let Some((query, pin)) = text.find('?').zip(text.find('#')).filter(|(a, b)| a < b) {
        text.replace_range(query..pin, "");
    }
    read(unwrapped(&text).trim_end_matches('#'), WEB_PORT, |path| path.strip_prefix("t/"))
}

/// Reads what follows the scheme. `table_in` finds the table's id in a path.
fn read(
    text: &str,
    default_port: u16,
    table_in: fn(&str) -> Option<&str>,
) -> Result<Link, LinkError> {
    let (rest, pin) = text.split_once('#').map_or((text, None), |(rest, pin)| (rest, Some(pin)));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (host, port) = split_authority(authority, default_port)?;
    let table = match path.trim_end_matches('/') {
        "" => None,
        path => Some(table_in(path).and_then(|id| id.parse().ok()).ok_or(LinkError::Table)?),
    };
    let fingerprint = pin.map(read_fingerprint).transpose()?;
    Ok(Link { host: host.to_owned(), port, table, fingerprint })
}

fn read_fingerprint(text: &str) -> Result<Fingerprint, LinkError> {
    let bytes = hex::FromHex::from_hex(text);
    bytes.map(Fingerprint).map_err(|_| LinkError::Fingerprint(text.chars().count()))
}

fn split_authority(authority: &str, default_port: u16) -> Result<(&str, u16), LinkError> {
    let (host, port) = if let Some(inside) = authority.strip_prefix('[') {
        inside.split_once(']').filter(|(host, _)| host.parse::<Ipv6Addr>().is_ok())
    } else {
        let name = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
        Some(authority.split_at(authority.find(':').unwrap_or(authority.len())))
            .filter(|(host, _)| !host.is_empty() && host.chars().all(name))
    }
    .ok_or(LinkError::Host)?;
    if port.is_empty() {
        return Ok((host, default_port));
    }
    let port = port.strip_prefix(':').and_then(|port| port.parse().ok());
    Ok((host, port.filter(|&port| port != 0).ok_or(LinkError::Port)?))
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rest) = relayed::write(self) {
            return write!(f, "{SCHEME}{rest}");
        }
        write!(f, "{SCHEME}{}/", self.authority())?;
        if let Some(table) = self.table {
            write!(f, "{table}")?;
        }
        self.fingerprint.map_or(Ok(()), |fingerprint| write!(f, "#{fingerprint}"))
    }
}
