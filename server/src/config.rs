//! What an operator can set. `docs/hosting.md` describes each key.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use brink_protocol::{Link, limits};
use serde::Deserialize;

/// Start from `Config::default()` or [`Config::read`], and set fields: later versions add more.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The folder for the database and the server's key.
    pub data: PathBuf,
    /// TCP for WebSocket and UDP for QUIC. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// The host, or host and port, that the link names.
    pub public_address: Option<String>,
    /// What clients call this server.
    pub name: String,
    /// Needed to sign in.
    pub password: Option<String>,
    /// A PEM chain that the system's roots vouch for, with `key`. The link then has no pin.
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// WebSocket with no TLS, and no QUIC, for a reverse proxy that does the TLS.
    pub plain_websocket: bool,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// The only hosts that webhooks may call.
    pub webhook_hosts: Vec<String>,
    /// The server runs inside a player's client.
    #[serde(skip)]
    pub player_hosted: bool,
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            data: "brink-data".into(),
            listen: (Ipv4Addr::UNSPECIFIED, Link::DEFAULT_PORT).into(),
            public_address: None,
            name: "Brinkmanship".to_owned(),
            password: None,
            certificate: None,
            key: None,
            plain_websocket: false,
            trusted_proxies: Vec::new(),
            webhook_hosts: Vec::new(),
            player_hosted: false,
            limits: Limits::default(),
        }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Can only be lowered.
    pub message_bytes: usize,
    pub chat_chars: usize,
    pub name_chars: usize,
    pub requests_per_second: u32,
    pub request_burst: u32,
    pub handshake_seconds: u64,
    pub connections_per_address: usize,
    pub new_identities_per_hour: usize,
    pub open_tables: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            message_bytes: limits::CALL_BYTES,
            chat_chars: limits::CHAT_CHARS,
            name_chars: limits::NAME_CHARS,
            requests_per_second: limits::REQUESTS_PER_SECOND,
            request_burst: limits::REQUEST_BURST,
            handshake_seconds: 10,
            connections_per_address: 128,
            new_identities_per_hour: 64,
            open_tables: 20,
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    #[error("cannot read the configuration file {}: {cause}", path.display())]
    Read { path: PathBuf, cause: std::io::Error },
    #[error("{}, line {line}: {cause}", path.display())]
    Syntax { path: PathBuf, line: usize, cause: String },
    #[error("{0}")]
    Setting(String),
}

impl Config {
    /// Reads a TOML file. Relative paths that it gives are taken from the file's own folder.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let text = std::fs::read_to_string(path)
            .map_err(|cause| ConfigError::Read { path: path.into(), cause })?;
        // The parser's own display quotes the line, which can hold the password.
        let mut config: Self = toml::from_str(&text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            ConfigError::Syntax { path: path.into(), line, cause: error.message().to_owned() }
        })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for file in [Some(&mut config.data), config.certificate.as_mut(), config.key.as_mut()]
            .into_iter()
            .flatten()
        {
            *file = folder.join(&*file);
        }
        Ok(config)
    }

    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let limits = &self.limits;
        let fault = if self.certificate.is_some() != self.key.is_some() {
            "certificate and key go together: set both or neither"
        } else if (self.plain_websocket || self.certificate.is_some())
            && self.public_address.is_none()
        {
            "with your own certificate or a proxy, set public_address to the name on the certificate"
        } else if !(1024..=limits::CALL_BYTES).contains(&limits.message_bytes) {
            "limits.message_bytes must be from 1024 to 65536"
        } else if limits.requests_per_second == 0 || limits.request_burst == 0 {
            "limits.requests_per_second and limits.request_burst must be at least 1"
        } else if !(1..=3600).contains(&limits.handshake_seconds) {
            "limits.handshake_seconds must be from 1 to 3600"
        } else {
            return Ok(());
        };
        Err(ConfigError::Setting(fault.to_owned()))
    }
}
