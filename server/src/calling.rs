//! Calls to other people's servers: a certificate authority, and webhooks.

use std::time::{Duration, SystemTime};

use ureq::http::HeaderMap;
use ureq::http::header::RETRY_AFTER;
use ureq::tls::{RootCerts, TlsConfig};

/// Reaches only the host that it is given: it follows no redirect, and no proxy from the
/// environment.
pub(crate) fn agent(roots: RootCerts, timeout: Duration) -> ureq::Agent {
    // Other people's servers may need any of the provider's key exchanges.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(roots);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .max_redirects(0)
        .proxy(None)
        .http_status_as_error(false)
        .timeout_global(Some(timeout))
        .build()
        .new_agent()
}

/// How long an answer asks to be left alone, in seconds or until a date (RFC 9110, 10.2.3).
pub(crate) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds.min(f64::from(u32::MAX))).ok(),
        Err(_) => httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let read =
            |text: &str| retry_after(&HeaderMap::from_iter([(RETRY_AFTER, text.parse().unwrap())]));
        assert_eq!(read("120"), Some(Duration::from_secs(120)));
        assert_eq!(read("0.5"), Some(Duration::from_millis(500)));
        assert_eq!(read("1e99"), Some(Duration::from_secs(u32::MAX.into())));
        assert!(read("Tue, 31 Dec 2999 23:59:59 GMT") > Some(Duration::from_secs(1 << 30)));
        for useless in ["-1", "soon", "", "Sun, 06 Nov 1994 08:49:37 GMT"] {
            assert_eq!(read(useless), None, "{useless}");
        }
    }
}
