//! What an operator can set. `docs/hosting.md` describes each key.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};

use brink_protocol::{Link, Relay, limits};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::addresses::is_private;

/// Start from `Config::default()` or [`Config::read`], and set fields: later versions add more.
#[derive(Clone, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// The folder for the database and the server's key.
    pub data: PathBuf,
    /// TCP for WebSocket and UDP for QUIC. `[::]` is IPv6 and IPv4. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// The host, or host and port, that the link names.
    pub public_address: Option<String>,
    /// What clients call this server.
    pub name: String,
    /// Shown at the top of the lobby.
    pub welcome: Option<String>,
    /// The house rules, which the lobby offers.
    pub rules: Option<String>,
    /// Needed to sign in.
    #[serde(deserialize_with = "unquoted_in_errors", serialize_with = "withheld")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub password: Option<String>,
    /// The folder of the browser's client. With none, a `web` installed with the program is used.
    pub web: Option<PathBuf>,
    /// Also takes guests through a relay: [`Config::PUBLIC_RELAYS`], or the address of one.
    pub relay: Option<String>,
    /// A site with the browser's client, for links through the relay.
    pub join_page: Option<String>,
    /// A PEM chain that the system's roots vouch for, with `key`.
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// WebSocket with no TLS, and no QUIC, for a reverse proxy that does the TLS.
    pub plain_websocket: bool,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// The only hosts that webhooks may call.
    pub webhook_hosts: Vec<String>,
    /// A private address at which to serve Prometheus.
    pub metrics_listen: Option<SocketAddr>,
    pub log_format: LogFormat,
    /// Finished games are deleted this long after their end. With none, they are kept for ever.
    pub keep_finished_days: Option<u32>,
    /// Gets the certificate from an authority.
    pub acme: Option<Acme>,
    /// The server runs inside a player's client.
    #[serde(skip)]
    pub player_hosted: bool,
    pub limits: Limits,
}

/// The usual error would repeat a password that is all digits.
fn unquoted_in_errors<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Option::deserialize(from).map_err(|_| serde::de::Error::custom("put the password in quotes"))
}

fn withheld<S: Serializer>(_: &Option<String>, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str("(set)")
}

impl Default for Config {
    fn default() -> Self {
        Self {
            data: "brink-data".into(),
            listen: (Ipv6Addr::UNSPECIFIED, Link::DEFAULT_PORT).into(),
            public_address: None,
            name: "Brinkmanship".to_owned(),
            welcome: None,
            rules: None,
            password: None,
            web: None,
            relay: None,
            join_page: None,
            certificate: None,
            key: None,
            plain_websocket: false,
            trusted_proxies: Vec::new(),
            webhook_hosts: Vec::new(),
            metrics_listen: None,
            log_format: LogFormat::default(),
            keep_finished_days: None,
            acme: None,
            player_hosted: false,
            limits: Limits::default(),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LogFormat {
    #[default]
    #[serde(alias = "TEXT", alias = "Text")]
    Text,
    #[serde(alias = "JSON", alias = "Json")]
    Json,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Acme {
    /// The operator accepts the authority's subscriber agreement.
    pub agree_to_terms: bool,
    pub email: Option<String>,
    pub directory: String,
    /// Where the authority's check arrives: port 80, unless something forwards it.
    pub listen: SocketAddr,
    /// A PEM file that vouches for a private authority's own HTTPS.
    pub roots: Option<PathBuf>,
}

impl Default for Acme {
    fn default() -> Self {
        Self {
            agree_to_terms: false,
            email: None,
            directory: instant_acme::LetsEncrypt::Production.url().to_owned(),
            listen: (Ipv6Addr::UNSPECIFIED, 80).into(),
            roots: None,
        }
    }
}

#[derive(Debug, Clone, Deserialize, Serialize)]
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
    /// Requests from one address for the browser's client.
    pub pages_per_minute: u32,
    pub new_identities_per_hour: usize,
    /// For all who come by the relay together, since they have no addresses.
    pub relayed_connections: usize,
    pub relayed_identities_per_hour: usize,
    pub open_tables: usize,
    /// Processor time that one identity's requests may take, over all its connections.
    pub work_ms_per_second: u32,
    /// What one identity's requests may write to disk.
    pub written_megabytes_per_day: u32,
    /// The tables, games and messages that one identity may keep on disk.
    pub stored_megabytes: u32,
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
            pages_per_minute: 1200,
            new_identities_per_hour: 64,
            relayed_connections: 256,
            relayed_identities_per_hour: 256,
            open_tables: 20,
            work_ms_per_second: 20,
            written_megabytes_per_day: 100,
            stored_megabytes: 1000,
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

/// The parser's own display quotes the whole line, which can hold the password.
fn syntax_error(path: &Path, text: &str, error: &toml::de::Error) -> ConfigError {
    let before = text.bytes().take(error.span().map_or(0, |span| span.start));
    let line = before.filter(|&byte| byte == b'\n').count() + 1;
    let written = text.lines().nth(line - 1).unwrap_or_default();
    let hint = if written.contains('\u{a0}') {
        " (the line has a no-break space, as text from a web page can; type it again)"
    } else if written.contains(['“', '”']) {
        " (the line has curly quotes; use straight ones)"
    } else if error.message().starts_with("invalid type: string") {
        " (numbers, true and false take no quotes, and a list goes in [brackets])"
    } else {
        ""
    };
    ConfigError::Syntax { path: path.into(), line, cause: format!("{}{hint}", error.message()) }
}

impl Config {
    /// The value of `relay` that means the nearest of iroh's public relays.
    pub const PUBLIC_RELAYS: &str = "public";

    /// Reads a TOML file. Relative paths that it gives are taken from the file's own folder.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let text = std::fs::read_to_string(path)
            .map_err(|cause| ConfigError::Read { path: path.into(), cause })?;
        let mut config: Self =
            toml::from_str(&text).map_err(|error| syntax_error(path, &text, &error))?;
        // Either would quietly start a new server, with a new key and no password.
        if text.trim().is_empty() || config.data.as_os_str().is_empty() {
            let what = if text.trim().is_empty() { "" } else { "data in " };
            return Err(ConfigError::Setting(format!("{what}{} is empty", path.display())));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let roots = config.acme.as_mut().and_then(|acme| acme.roots.as_mut());
        for file in [
            Some(&mut config.data),
            config.certificate.as_mut(),
            config.key.as_mut(),
            config.web.as_mut(),
            roots,
        ]
        .into_iter()
        .flatten()
        {
            *file = folder.join(&*file);
        }
        Ok(config)
    }

    /// Whether the settings fit together. It opens no file and no socket.
    pub fn check(&self) -> Result<(), ConfigError> {
        let link = self.public_link(Link::DEFAULT_PORT)?;
        self.relays()?;
        let fault = (self.certificate_fault(link).or_else(|| self.limits.fault()))
            .or_else(|| self.other_fault());
        fault.map_or(Ok(()), |fault| Err(ConfigError::Setting(fault.to_owned())))
    }

    fn certificate_fault(&self, link: Option<Link>) -> Option<&'static str> {
        let sources = [self.certificate.is_some(), self.acme.is_some(), self.plain_websocket];
        let sources = sources.into_iter().filter(|&chosen| chosen).count();
        Some(match (&self.acme, link) {
            _ if self.certificate.is_some() != self.key.is_some() => {
                "certificate and key go together: set both or neither"
            }
            _ if sources > 1 => "set only one of certificate, [acme] and plain_websocket",
            (_, None) if sources == 1 => {
                "with your own certificate, ACME or a proxy, set public_address to the name on the certificate"
            }
            (Some(acme), Some(link))
                if acme.directory == Acme::default().directory
                    && link.host.parse().is_ok_and(is_private) =>
            {
                "Let's Encrypt certifies only a name or a public address; change public_address"
            }
            (Some(acme), _) if !acme.directory.starts_with("https://") => {
                "acme.directory must start with https://"
            }
            (Some(acme), _) if !acme.agree_to_terms => {
                "read the certificate authority's subscriber agreement, then set acme.agree_to_terms = true"
            }
            _ => return None,
        })
    }

    fn other_fault(&self) -> Option<&'static str> {
        let is_host = |host: &String| {
            !host.contains(['@', '*']) && host.parse::<ureq::http::uri::Authority>().is_ok()
        };
        let is_site = |site: &str| {
            let uri = site.parse::<ureq::http::Uri>().ok().filter(|_| !site.contains(['?', '#']));
            uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("https" | "http")))
        };
        Some(if self.password.as_ref().is_some_and(|password| password.trim().is_empty()) {
            "password is empty; for none, leave the line out"
        } else if self.name.trim().is_empty() {
            "name is empty; for the default, leave the line out"
        } else if [&self.welcome, &self.rules]
            .into_iter()
            .flatten()
            .any(|text| text.chars().count() > 2000)
        {
            "welcome and rules are at most 2000 characters each"
        } else if self.keep_finished_days == Some(0) {
            "keep_finished_days must be at least 1; to keep games for ever, leave the line out"
        } else if self.join_page.as_deref().is_some_and(|site| !is_site(site.trim())) {
            "join_page must be a web address, such as \"https://play.example.org\", with no ? or #"
        } else if !self.webhook_hosts.iter().all(is_host) {
            "each of webhook_hosts must be one bare host, such as \"discord.com\""
        } else if self.metrics_listen.is_some_and(|address| !is_private(address.ip())) {
            "metrics_listen must be a loopback or private address"
        } else {
            return None;
        })
    }

    /// The relays to choose from, if it is to use one.
    pub(crate) fn relays(&self) -> Result<Option<Vec<Relay>>, ConfigError> {
        let Some(relay) = self.relay.as_deref().map(str::trim) else { return Ok(None) };
        let relays = if !relay.eq_ignore_ascii_case(Self::PUBLIC_RELAYS) {
            let named = relay.parse::<Relay>().map(|relay| vec![relay]);
            named.map_err(|error| format!("relay must be \"public\" or an address: {error}"))
        } else if self.listen.ip().to_canonical().is_loopback() {
            Err("a server that listens on loopback uses no public relay; set relay to the address \
                 of one, or change listen"
                .to_owned())
        } else {
            Ok(brink_relay::public_relays())
        };
        relays.map(Some).map_err(ConfigError::Setting)
    }

    /// The site for browsers' links through a relay: the setting, or else the one built in.
    pub fn join_site(&self) -> Option<&str> {
        self.join_page.as_deref().or(option_env!("BRINK_JOIN_PAGE")).filter(|it| !it.is_empty())
    }

    /// The link that `public_address` gives, at `port` unless it names its own.
    pub(crate) fn public_link(&self, port: u16) -> Result<Option<Link>, ConfigError> {
        let Some(address) = &self.public_address else { return Ok(None) };
        let host = address.trim().to_lowercase();
        if let Ok(ip) = host.parse::<IpAddr>() {
            return Ok(Some(Link { host: ip.to_string(), port, table: None, fingerprint: None }));
        }
        let has_port = host.rsplit_once(':').is_some_and(|(_, port)| !port.ends_with(']'));
        let authority = if has_port { host } else { format!("{host}:{port}") };
        let link = format!("brink://{authority}").parse::<Link>().ok();
        link.filter(|link| link.authority() == authority).map(Some).ok_or_else(|| {
            ConfigError::Setting(format!(
                "the public address {address:?} must be a host name or an address, with or without a port"
            ))
        })
    }
}

impl Limits {
    fn fault(&self) -> Option<&'static str> {
        Some(if !(1024..=limits::CALL_BYTES).contains(&self.message_bytes) {
            "limits.message_bytes must be from 1024 to 65536"
        } else if self.requests_per_second == 0 || self.request_burst == 0 {
            "limits.requests_per_second and limits.request_burst must be at least 1"
        } else if self.pages_per_minute == 0 || self.relayed_connections == 0 {
            "limits.pages_per_minute and limits.relayed_connections must be at least 1"
        } else if !(1..=3600).contains(&self.handshake_seconds) {
            "limits.handshake_seconds must be from 1 to 3600"
        } else if [self.chat_chars, self.name_chars, self.connections_per_address].contains(&0) {
            "limits.chat_chars, limits.name_chars and limits.connections_per_address must be at least 1"
        } else if [self.work_ms_per_second, self.written_megabytes_per_day, self.stored_megabytes]
            .contains(&0)
        {
            "limits.work_ms_per_second, limits.written_megabytes_per_day and limits.stored_megabytes must be at least 1"
        } else {
            return None;
        })
    }
}
