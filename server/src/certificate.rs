//! The server's key: the operator's own, or one that it makes and keeps.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use brink_protocol::Fingerprint;
use rustls::crypto::ring;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::ParsedCertificate;

use crate::{Config, StartError};

/// Holds the certificate and its key together, so that neither can be lost without the other.
const FILE: &str = "server.pem";

type Fault = Box<dyn std::error::Error>;

/// The TLS settings, and the pin for the link if the key is self-made.
pub(crate) fn load(
    config: &Config,
) -> Result<(rustls::ServerConfig, Option<Fingerprint>), StartError> {
    let own = config.data.join(FILE);
    let (chain, key) = config.certificate.as_ref().zip(config.key.as_ref()).unwrap_or((&own, &own));
    let fail = |path: &Path| {
        let path = path.to_owned();
        move |cause: Fault| StartError::Certificate { path, cause: cause.to_string() }
    };
    let pinned = config.certificate.is_none();
    if pinned && !own.exists() {
        make(&own).map_err(fail(&own))?;
    }
    let private = PrivateKeyDer::from_pem_file(key).map_err(Fault::from).map_err(fail(key))?;
    let (tls, fingerprint) = settings(chain, private).map_err(fail(chain))?;
    Ok((tls, pinned.then_some(fingerprint)))
}

fn make(path: &Path) -> Result<(), Fault> {
    // P-256 costs a fifth of the default P-384 in each handshake.
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
    let certificate = rcgen::CertificateParams::new(["localhost".to_owned()])?.self_signed(&key)?;
    let draft = path.with_extension("new");
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
    file.write_all((certificate.pem() + &key.serialize_pem()).as_bytes())?;
    file.sync_all()?;
    Ok(std::fs::rename(draft, path)?)
}

fn settings(
    chain: &Path,
    key: PrivateKeyDer<'static>,
) -> Result<(rustls::ServerConfig, Fingerprint), Fault> {
    let chain = CertificateDer::pem_file_iter(chain)?.collect::<Result<Vec<_>, _>>()?;
    let first = ParsedCertificate::try_from(chain.first().ok_or("it holds no certificate")?)?;
    let fingerprint = Fingerprint::of_public_key(&first.subject_public_key_info());

    // Deprecated for having no post-quantum exchange, but it builds with a C compiler alone.
    #[allow(deprecated)]
    let mut provider = ring::default_provider();
    provider.kx_groups = vec![ring::kx_group::X25519, ring::kx_group::SECP256R1];
    let tls = rustls::ServerConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)?;
    Ok((tls, fingerprint))
}
