//! `brink://host:port/TABLE#FINGERPRINT`: where a server is, and how to know it.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use crate::{Fingerprint, TableId};

const SCHEME: &str = "brink://";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Link {
    /// A name or an address; IPv6 has no brackets here.
    pub host: String,
    pub port: u16,
    pub table: Option<TableId>,
    /// The pinned key. With none, the system's roots must vouch for `host`.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("a link starts with {SCHEME}; paste the whole of what the host sent you")]
    Scheme,
    #[error("the link has no usable host name or address after {SCHEME}")]
    Host,
    #[error("the link's port must be a number from 1 to 65535")]
    Port,
    #[error("the link's table must be ten letters and digits; it may have been cut short")]
    Table,
    #[error(
        "the link's fingerprint, after the #, must be 64 hex digits but has {0} characters; \
         it may have been cut short"
    )]
    Fingerprint(usize),
}

impl Link {
    /// The port of a server that was given none, and of a link that names none.
    pub const DEFAULT_PORT: u16 = 7413;

    /// The same server, at that table.
    #[must_use]
    pub fn to_table(&self, table: TableId) -> Link {
        Link { table: Some(table), ..self.clone() }
    }

    /// `host:port`, with brackets round an IPv6 address.
    pub fn authority(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

impl FromStr for Link {
    type Err = LinkError;

    /// Finds the link in pasted text, whatever words or punctuation a chat put round it.
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let text = text.to_ascii_lowercase();
        let (_, rest) = text.split_once(SCHEME).ok_or(LinkError::Scheme)?;
        let end = rest.find(|c: char| !c.is_alphanumeric() && !".-_:/#[]".contains(c));
        let rest = &rest[..end.unwrap_or(rest.len())];
        let rest = rest.trim_end_matches(|c| {
            ".-_:/[".contains(c)
                || (c == ']' && !(rest.starts_with('[') && rest.find(']') == rest.rfind(']')))
        });

        let (rest, pin) =
            rest.split_once('#').map_or((rest, None), |(rest, pin)| (rest, Some(pin)));
        let (authority, table) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) = split_authority(authority)?;
        let table = match table.trim_end_matches('/') {
            "" => None,
            id => Some(id.parse().map_err(|_| LinkError::Table)?),
        };
        let fingerprint = pin.map(|pin| {
            let bytes = hex::FromHex::from_hex(pin);
            bytes.map(Fingerprint).map_err(|_| LinkError::Fingerprint(pin.chars().count()))
        });
        Ok(Link { host: host.to_owned(), port, table, fingerprint: fingerprint.transpose()? })
    }
}

fn split_authority(authority: &str) -> Result<(&str, u16), LinkError> {
    let (host, port) = if let Some(inside) = authority.strip_prefix('[') {
        inside.split_once(']').filter(|(host, _)| host.parse::<Ipv6Addr>().is_ok())
    } else {
        let name = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
        Some(authority.split_at(authority.find(':').unwrap_or(authority.len())))
            .filter(|(host, _)| !host.is_empty() && host.chars().all(name))
    }
    .ok_or(LinkError::Host)?;
    if port.is_empty() {
        return Ok((host, Link::DEFAULT_PORT));
    }
    let port = port.strip_prefix(':').and_then(|port| port.parse().ok());
    Ok((host, port.filter(|&port| port != 0).ok_or(LinkError::Port)?))
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{SCHEME}{}/", self.authority())?;
        if let Some(table) = self.table {
            write!(f, "{table}")?;
        }
        self.fingerprint.map_or(Ok(()), |fingerprint| write!(f, "#{fingerprint}"))
    }
}
