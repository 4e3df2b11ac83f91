//! The server's key: one that it makes and keeps, the operator's own, or one from an authority.

mod acme;
mod pair;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use brink_protocol::Fingerprint;
use rustls::crypto::{CryptoProvider, ring};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

use crate::hub::{Hub, lock};
use crate::{Config, StartError, folder};
use acme::Authority;
use pair::Pair;

/// Holds the certificate and its key together, so that neither can be lost without the other.
const SELF_MADE: &str = "server.pem";
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

type Fault = Box<dyn std::error::Error + Send + Sync>;

/// Whether a file of the data folder holds a key, and so belongs in a backup.
pub(crate) fn is_key_file(name: &str) -> bool {
    name == SELF_MADE || acme::is_own_file(name)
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
struct Current(Mutex<Pair>);

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello) -> Option<Arc<CertifiedKey>> {
        Some(lock(&self.0).certified.clone())
    }
}

impl Current {
    fn replace(&self, pair: Pair, hub: &Hub, host: &str) {
        pair.warn_if_unfit(host);
        hub.vitals.certificate_expires(pair.valid.end);
        tracing::info!(days_left = pair.days_left(), "certificate in use");
        *lock(&self.0) = pair;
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
    host: String,
}

impl Certificate {
    /// `host` is the one in the link.
    pub async fn load(config: &Config, host: &str) -> Result<Self, StartError> {
        let (pair, source) = if let Some(settings) = &config.acme {
            let authority = Authority::new(settings, host, &config.data)?;
            (authority.stored_or_new().await?, Source::Acme(authority.into()))
        } else if let Some((chain, key)) = config.certificate.clone().zip(config.key.clone()) {
            (Pair::read(&chain, &key)?, Source::Files { chain, key })
        } else {
            let path = config.data.join(SELF_MADE);
            if !path.exists() {
                make(&path).map_err(pair::fault_in(&path))?;
            }
            (Pair::read(&path, &path)?, Source::SelfMade)
        };
        Ok(Self { current: Arc::new(Current(Mutex::new(pair))), source, host: host.to_owned() })
    }

    /// For the link, if nobody else vouches for the key.
    pub fn pin(&self) -> Option<Fingerprint> {
        matches!(self.source, Source::SelfMade).then(|| lock(&self.current.0).fingerprint)
    }

    /// TLS settings whose certificate stays up to date for as long as the server runs.
    pub fn serve(self, hub: &Arc<Hub>) -> rustls::ServerConfig {
        let Self { current, source, host } = self;
        let tls = rustls::ServerConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .with_no_client_auth()
            .with_cert_resolver(current.clone());
        if !matches!(source, Source::SelfMade) {
            let first = lock(&current.0).clone();
            current.replace(first, hub, &host);
        }
        match source {
            Source::SelfMade => {}
            Source::Files { chain, key } => {
                hub.spawn(follow_files(hub.clone(), current, host, chain, key));
            }
            Source::Acme(authority) => hub.spawn(authority.keep_renewed(hub.clone(), current)),
        }
        tls
    }
}

async fn follow_files(
    hub: Arc<Hub>,
    current: Arc<Current>,
    host: String,
    chain: PathBuf,
    key: PathBuf,
) {
    let mut last_fault = None;
    loop {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        let (chain, key) = (chain.clone(), key.clone());
        let Ok(read) = tokio::task::spawn_blocking(move || Pair::read(&chain, &key)).await else {
            continue;
        };
        let fault = read.as_ref().err().map(ToString::to_string);
        match read {
            Ok(pair) if pair.certified.cert != lock(&current.0).certified.cert => {
                current.replace(pair, &hub, &host);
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

fn make(path: &Path) -> Result<(), Fault> {
    let key = new_key()?;
    let certificate = rcgen::CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
    Ok(folder::write_private(path, (certificate.pem() + &key.serialize_pem()).as_bytes())?)
}
