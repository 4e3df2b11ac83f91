//! Who a server must prove to be: the holder of a pinned key, or a name that the system's roots
//! vouch for. There is no third way.

use std::sync::{Arc, OnceLock};

use brink_protocol::{Fingerprint, Link};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, SignatureScheme};

use super::DialError;

#[derive(Debug)]
enum Anchor {
    Pin(Fingerprint),
    Roots(Arc<WebPkiServerVerifier>),
}

/// Checks one dialling's handshakes, and remembers why it turned a server down: QUIC reports that
/// only as an alert's number.
#[derive(Debug)]
pub(crate) struct Trust {
    anchor: Anchor,
    host: String,
    /// Tells a server that has both a key of its own and a certificate which to show.
    key_alpn: &'static [u8],
    provider: Arc<CryptoProvider>,
    objection: OnceLock<DialError>,
}

impl Trust {
    pub(crate) fn of(link: &Link) -> Result<Arc<Self>, DialError> {
        // Deprecated only for lacking post-quantum key exchange.
        #[allow(deprecated)]
        let mut provider = ring::default_provider();
        provider.kx_groups =
            vec![ring::kx_group::X25519, ring::kx_group::SECP256R1, ring::kx_group::SECP384R1];
        let provider = Arc::new(provider);
        let anchor = match link.fingerprint {
            Some(pin) => Anchor::Pin(pin),
            None => {
                let mut roots = rustls::RootCertStore::empty();
                // Windows fetches most roots only once a program of its own has needed them.
                if cfg!(windows) {
                    roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
                }
                roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
                let verifier =
                    WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone());
                Anchor::Roots(verifier.build().map_err(|_| DialError::Untrusted {
                    host: link.host.clone(),
                    cause: "this computer has no root certificates".to_owned(),
                })?)
            }
        };
        let (host, key_alpn) = (link.host.clone(), link.key_alpn());
        Ok(Arc::new(Self { anchor, host, key_alpn, provider, objection: OnceLock::new() }))
    }

    pub(crate) fn config(self: &Arc<Self>, alpn: &[u8]) -> Arc<ClientConfig> {
        let mut config = ClientConfig::builder_with_provider(self.provider.clone())
            .with_safe_default_protocol_versions()
            .expect("ring supports the default versions")
            .dangerous()
            .with_custom_certificate_verifier(self.clone())
            .with_no_client_auth();
        config.alpn_protocols = vec![alpn.to_vec(), self.key_alpn.to_vec()];
        Arc::new(config)
    }

    pub(crate) fn objection(&self) -> Option<DialError> {
        self.objection.get().cloned()
    }
}

impl ServerCertVerifier for Trust {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match &self.anchor {
            Anchor::Pin(pin) => {
                let key = ParsedCertificate::try_from(certificate)?.subject_public_key_info();
                if Fingerprint::of_public_key(&key) == *pin {
                    return Ok(ServerCertVerified::assertion());
                }
                self.objection.get_or_init(|| DialError::Fingerprint { host: self.host.clone() });
                Err(CertificateError::ApplicationVerificationFailure.into())
            }
            Anchor::Roots(roots) => roots
                .verify_server_cert(certificate, intermediates, name, ocsp, now)
                .inspect_err(|cause| {
                    let (host, cause) = (self.host.clone(), cause.to_string());
                    self.objection.get_or_init(|| DialError::Untrusted { host, cause });
                }),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        rustls::crypto::verify_tls12_signature(message, certificate, signature, algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        rustls::crypto::verify_tls13_signature(message, certificate, signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
