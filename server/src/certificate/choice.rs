//! Which key a handshake gets, on a server that has both a real certificate and its own old key.

use std::net::IpAddr;

use brink_protocol::Link;
use brink_protocol::codec::QUIC_ALPN;
use rustls::server::ClientHello;
use rustls::{CipherSuite, NamedGroup};

use super::pair::Pair;

/// `host` is the link's, and `links_pin` whether the links that are out there pin the own key.
pub(super) fn wants_own_key(hello: &ClientHello, real: &Pair, host: &str, links_pin: bool) -> bool {
    let protocols: Vec<_> = hello.alpn().into_iter().flatten().collect();
    if protocols.contains(&Link::OWN_KEY_ALPN) {
        return true;
    }
    if protocols.contains(&Link::VOUCHED_ALPN) {
        return false;
    }
    // Whoever dials a bare address sends no name.
    let name = hello.server_name().or(Some(host).filter(|host| host.parse::<IpAddr>().is_ok()));
    let covered = name.is_some_and(|name| real.is_for(name));
    !covered || (links_pin && is_first_release(hello, &protocols))
}

/// That client cannot say which key it wants, but its hello is fixed, and unlike a browser's.
fn is_first_release(hello: &ClientHello, protocols: &[&[u8]]) -> bool {
    const GROUPS: [NamedGroup; 3] =
        [NamedGroup::X25519, NamedGroup::secp256r1, NamedGroup::secp384r1];
    const SUITES: [CipherSuite; 3] = [
        CipherSuite::TLS13_AES_256_GCM_SHA384,
        CipherSuite::TLS13_AES_128_GCM_SHA256,
        CipherSuite::TLS13_CHACHA20_POLY1305_SHA256,
    ];
    protocols == [QUIC_ALPN]
        || (protocols == [b"http/1.1"]
            && hello.named_groups() == Some(&GROUPS)
            && hello.cipher_suites().starts_with(&SUITES))
}
