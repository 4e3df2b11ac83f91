//! The server's key: one that it makes and keeps, the operator's own, or one from an authority.

mod acme;
mod choice;
mod own;
mod pair;
mod timing;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::Fingerprint;
use rustls::crypto::{CryptoProvider, ring};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::hub::{Hub, lock};
use crate::{Config, StartError};
use acme::Authority;
use own::OwnKey;
use pair::Pair;

const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Whether a file of the data folder holds a key, and so belongs in a backup.
pub(crate) fn is_key_file(name: &str) -> bool {
    name == own::FILE || acme::is_own_file(name)
}

pub(crate) fn provider() -> Arc<CryptoProvider> {
    // Deprecated for having no post-quantum exchange, but it builds with a C compiler alone.
    #[allow(deprecated)]
    let mut provider = ring::default_provider();
    provider.kx_groups = vec![ring::kx_group::X25519, ring::kx_group::SECP256R1];
    Arc::new(provider)
}

/// What the next handshake gets, on either transport.
#[derive(Debug)]
struct Current {
    /// The certificate that an authority vouches for, once there is one.
    real: Mutex<Option<Pair>>,
    own: Option<Pair>,
    /// Whether the server's links pin `own`.
    links_pin: bool,
    /// The one in the link.
    host: String,
}

impl ResolvesServerCert for Current {
    fn resolve(&self, hello: ClientHello) -> Option<Arc<CertifiedKey>> {
        let real = lock(&self.real).clone();
        let chosen = match (&real, &self.own) {
            (Some(real), Some(own))
                if real.fingerprint != own.fingerprint
                    && choice::wants_own_key(&hello, real, &self.host, self.links_pin) =>
            {
                own
            }
            (Some(only), _) | (None, Some(only)) => only,
            (None, None) => return None,
        };
        Some(chosen.certified.clone())
    }
}

impl Current {
    fn real(&self) -> Option<Pair> {
        lock(&self.real).clone()
    }

    fn replace(&self, pair: Pair, hub: &Hub) {
        pair.warn_if_unfit(&self.host);
        hub.vitals.certificate_expires(pair.valid.end);
        tracing::info!(days_left = pair.days_left(), "certificate in use");
        *lock(&self.real) = Some(pair);
    }
}

enum Source {
    SelfMade,
    Files { chain: PathBuf, key: PathBuf },
    Acme(Box<Authority>),
}

pub(crate) struct Certificate {
    current: Arc<Current>,
    source: Source,
}

impl Certificate {
    /// `host` is the one in the link. With no key at all to serve, it waits for the authority.
    pub async fn load(config: &Config, host: &str) -> Result<Self, StartError> {
        let found = OwnKey::find(&config.data)?;
        let (real, own, links_pin, source) = if let Some(settings) = &config.acme {
            let own = found.map(|found| found.pair);
            let authority = Authority::new(settings, host, &config.data, own.as_ref())?;
            let links_pin = authority.certifies_own_key();
            let real = match authority.stored() {
                None if !links_pin => Some(authority.obtain_patiently(None).await),
                stored => stored,
            };
            (real, own, links_pin, Source::Acme(authority.into()))
        } else if let Some((chain, key)) = config.certificate.clone().zip(config.key.clone()) {
            let (real, in_use) = (Pair::read(&chain, &key)?, found.iter().any(|it| it.in_use));
            (Some(real), found.map(|found| found.pair), in_use, Source::Files { chain, key })
        } else {
            (None, Some(OwnKey::put_to_use(&config.data)?), true, Source::SelfMade)
        };
        let current = Current { real: Mutex::new(real), own, links_pin, host: host.to_owned() };
        Ok(Self { current: Arc::new(current), source })
    }

    /// For the link. A server that has had pinned links keeps them, since players' identities go by
    /// the pin.
    pub fn pin(&self) -> Option<Fingerprint> {
        self.own_key().filter(|_| self.current.links_pin)
    }

    /// The key that a handshake gets if it asks for the server's own.
    pub fn own_key(&self) -> Option<Fingerprint> {
        self.current.own.as_ref().map(|own| own.fingerprint)
    }

    /// TLS settings whose certificate stays up to date for as long as the server runs.
    pub fn serve(self, hub: &Arc<Hub>) -> rustls::ServerConfig {
        let Self { current, source } = self;
        let mut tls = rustls::ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .with_no_client_auth()
            .with_cert_resolver(current.clone());
        // Python's threaded WebSocket client can lose its request while it takes in a ticket.
        tls.send_tls13_tickets = 0;
        if let Some(first) = current.real() {
            current.replace(first, hub);
        }
        match source {
            Source::SelfMade => {}
            Source::Files { chain, key } => {
                hub.spawn(follow_files(hub.clone(), current, chain, key));
            }
            Source::Acme(authority) => hub.spawn(authority.keep_renewed(hub.clone(), current)),
        }
        tls
    }
}

async fn follow_files(hub: Arc<Hub>, current: Arc<Current>, chain: PathBuf, key: PathBuf) {
    let mut last_fault = None;
    loop {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        let (chain, key) = (chain.clone(), key.clone());
        let Ok(read) = tokio::task::spawn_blocking(move || Pair::read(&chain, &key)).await else {
            continue;
        };
        let fault = read.as_ref().err().map(ToString::to_string);
        match read {
            Ok(pair)
                if current.real().is_none_or(|it| it.certified.cert != pair.certified.cert) =>
            {
                current.replace(pair, &hub);
            }
            Err(error) if fault != last_fault => {
                tracing::warn!(%error, "keeping the old certificate");
            }
            _ => {}
        }
        last_fault = fault;
    }
}

/// P-256 costs a fifth of the default P-384 in each handshake.
fn new_key() -> Result<rcgen::KeyPair, rcgen::Error> {
    rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
}
