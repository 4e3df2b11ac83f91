//! A certificate chain with the key that fits it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use brink_protocol::Fingerprint;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::ParsedCertificate;
use rustls::sign::CertifiedKey;
use yasna::tags::TAG_UTCTIME;
use yasna::{ASN1Result, BERReader, Tag};

use super::{Fault, provider};
use crate::StartError;
use crate::vitals::unix_seconds;

#[derive(Debug, Clone)]
pub(super) struct Pair {
    pub certified: Arc<CertifiedKey>,
    pub fingerprint: Fingerprint,
    /// In seconds since 1970.
    pub valid: Range<i64>,
}

pub(super) fn fault_in(path: &Path) -> impl FnOnce(Fault) -> StartError {
    move |cause| StartError::Certificate { path: path.into(), cause: cause.to_string() }
}

/// The parser's own errors can quote a line of the key.
fn unreadable(wanted: &'static str) -> impl Fn(pem::Error) -> Fault {
    move |error| match error {
        pem::Error::Io(cause) => cause.into(),
        pem::Error::NoItemsFound => format!("it holds no {wanted} in PEM form").into(),
        _ => "its PEM text is damaged or cut short".into(),
    }
}

pub(super) fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, Fault> {
    CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
        .map_err(unreadable("certificate"))
}

impl Pair {
    pub fn read(chain: &Path, key: &Path) -> Result<Self, StartError> {
        let private = PrivateKeyDer::from_pem_file(key)
            .map_err(unreadable("unencrypted private key"))
            .map_err(fault_in(key))?;
        read_certificates(chain).and_then(|all| Self::new(all, private)).map_err(fault_in(chain))
    }

    fn new(
        chain: Vec<CertificateDer<'static>>,
        key: PrivateKeyDer<'static>,
    ) -> Result<Self, Fault> {
        let certified = CertifiedKey::from_der(chain, key, &provider()).map_err(|error| {
            if matches!(error, rustls::Error::InconsistentKeys(_)) {
                Fault::from("the key does not belong to the first certificate")
            } else {
                error.into()
            }
        })?;
        let first = certified.end_entity_cert()?;
        let public = ParsedCertificate::try_from(first)?.subject_public_key_info();
        let (fingerprint, valid) = (Fingerprint::of_public_key(&public), validity(first)?);
        Ok(Self { certified: Arc::new(certified), fingerprint, valid })
    }

    pub fn is_for(&self, host: &str) -> bool {
        let first = self.certified.end_entity_cert().and_then(ParsedCertificate::try_from);
        first
            .ok()
            .zip(ServerName::try_from(host).ok())
            .is_some_and(|(first, name)| rustls::client::verify_server_name(&first, &name).is_ok())
    }

    pub fn days_left(&self) -> i64 {
        (self.valid.end - unix_seconds()).div_euclid(24 * 3600)
    }

    pub fn warn_if_unfit(&self, host: &str) {
        if !self.is_for(host) {
            tracing::warn!(
                host,
                "the certificate is not for the link's host; clients will refuse it"
            );
        }
        if self.days_left() < 0 {
            tracing::warn!("the certificate has expired; clients will refuse it");
        }
    }
}

/// RFC 5280, section 4.1.
fn validity(certificate: &[u8]) -> ASN1Result<Range<i64>> {
    let fields = |sequence: &[u8]| {
        yasna::parse_der(sequence, |reader| reader.collect_sequence_of(|field| field.read_der()))
    };
    let signed = fields(&fields(certificate)?.into_iter().next().unwrap_or_default())?;
    let is_version = |field: &Vec<u8>| {
        yasna::parse_der(field, |reader| reader.read_tagged_der())
            .is_ok_and(|value| value.tag() == Tag::context(0))
    };
    // After the serial number, the algorithm and the issuer.
    let period = signed.into_iter().skip_while(is_version).nth(3).unwrap_or_default();
    let time = |reader: BERReader| {
        Ok(if reader.lookahead_tag()? == TAG_UTCTIME {
            reader.read_utctime()?.datetime().unix_timestamp()
        } else {
            reader.read_generalized_time()?.datetime().unix_timestamp()
        })
    };
    yasna::parse_der(&period, |reader| {
        reader.read_sequence(|times| Ok(time(times.next())?..time(times.next())?))
    })
}
