//! An iroh endpoint, as both host and guest set it up.

use std::net::IpAddr;

use brink_protocol::Relay;
use brink_protocol::codec::QUIC_ALPN;
use iroh::endpoint::{BindError, Builder, Connection, QuicTransportConfig, presets};
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, RelayUrl, SecretKey, Watcher};

/// Those that iroh's makers run, free and with no guarantee.
pub fn public_relays() -> Vec<Relay> {
    let urls: Vec<RelayUrl> = iroh::defaults::prod::default_relay_map().urls();
    urls.iter().filter_map(|url| url.to_string().parse().ok()).collect()
}

pub(crate) fn url(relay: &Relay) -> Option<RelayUrl> {
    relay.to_string().parse().ok()
}

/// Waits at the nearest of `relays`. With a key it takes guests, and with none it is a new guest.
/// It sends its own packets from the address `only`, or else from all.
pub async fn bind(
    relays: &[Relay],
    key: Option<SecretKey>,
    only: Option<IpAddr>,
) -> Result<Endpoint, BindError> {
    let builder = || builder(relays, key.clone());
    #[cfg(not(target_arch = "wasm32"))]
    let builder = {
        let local = relays.iter().all(Relay::is_on_loopback);
        let only = only.or(local.then_some(std::net::Ipv4Addr::LOCALHOST.into()));
        // The built-in roots, and the system's for a relay under a private authority.
        let roots = rustls_native_certs::load_native_certs().certs;
        let roots = iroh::tls::CaTlsConfig::embedded().with_extra_roots(roots);
        let builder = move || builder().ca_tls_config(roots.clone());
        let with_udp = match only {
            Some(ip) => builder().clear_ip_transports().bind_addr((ip, 0)).ok(),
            None => Some(builder()),
        };
        if let Some(with_udp) = with_udp {
            match with_udp.bind().await {
                Ok(endpoint) => return Ok(endpoint),
                Err(error) => tracing::warn!(%error, "no UDP, so everything goes by the relay"),
            }
        }
        move || builder().clear_ip_transports()
    };
    #[cfg(target_arch = "wasm32")]
    let _ = only;
    builder().bind().await
}

fn builder(relays: &[Relay], key: Option<SecretKey>) -> Builder {
    let relays = relays.iter().filter_map(|relay| match relay.has_tls() {
        true => url(relay).map(RelayConfig::from),
        // A relay tells an endpoint its outside address over QUIC, which needs a certificate.
        false => url(relay).map(|url| RelayConfig::new(url, None)),
    });
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    // The defaults would let one peer hold 250 MB.
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(u8::from(key.is_some()).into())
        .max_concurrent_uni_streams(0_u8.into())
        .stream_receive_window((256_u32 << 10).into())
        .receive_window((256_u32 << 10).into())
        .send_window(1 << 20)
        .datagram_receive_buffer_size(None);
    let builder = Endpoint::builder(presets::Minimal)
        .relay_mode(RelayMode::Custom(relays.collect()))
        .net_report_config(probes)
        .transport_config(transport.build());
    match key {
        Some(key) => builder.secret_key(key).alpns(vec![QUIC_ALPN.to_vec()]),
        None => builder,
    }
}

/// The relay that has answered, and is still there.
pub fn waiting_at(endpoint: &Endpoint) -> Option<Relay> {
    let homes = endpoint.home_relay_status().get();
    homes.iter().find(|home| home.is_connected())?.url().to_string().parse().ok()
}

/// Whether its packets go straight to the other end just now.
pub fn is_direct(connection: &Connection) -> bool {
    connection.paths().iter().any(|path| path.is_selected() && path.is_ip())
}
