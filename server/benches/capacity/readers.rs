//! Players beside the readers of a public page.

use std::time::{Duration, Instant};

use brink_protocol::{Link, TableId};
use serde_json::{Value, json};
use ureq::tls::TlsConfig;

use crate::caller::Caller;
use crate::servers::{self, Build};
use crate::{disk, percentile};

/// The readers come in so many queues.
const QUEUES: u32 = 20;

#[tokio::main(flavor = "current_thread")]
async fn exhibit(link: &Link) -> TableId {
    let mut host = Caller::sign_in(link, None, 0).await.unwrap();
    host.host("standard", "start_with=1 delay_seconds=0").await.unwrap()
}

/// A new connection, the page and its picture.
fn read(page: &str) -> Duration {
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    // The benchmark started this server itself, on loopback.
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .disable_verification(true);
    let (agent, began) = (
        ureq::Agent::config_builder().tls_config(tls.build()).proxy(None).build().new_agent(),
        Instant::now(),
    );
    for path in ["", "/map.png"] {
        agent.get(format!("{page}{path}")).call().unwrap().body_mut().read_to_vec().unwrap();
    }
    began.elapsed()
}

/// The readers are spread over the first half of the run.
pub fn measure(build: &Build, players: u32, readers: u32, seconds: u64) -> Value {
    let data = disk::folder();
    disk::settle(seconds);
    let (_server, link) = build.serve(data.path());
    let site: Link = link.parse().unwrap();
    let page = format!("https://{}/g/{}", site.authority(), exhibit(&site));
    let mut load = servers::load(&link, players, seconds, "--transport ws");
    load.await_log("playing");
    let queue = || -> Vec<Duration> {
        let pause = Duration::from_secs(seconds) * QUEUES / readers.max(1) / 2;
        let visit = |_| {
            std::thread::sleep(pause.mul_f64(2.0 * rand::random::<f64>()));
            read(&page)
        };
        (0..readers / QUEUES).map(visit).collect()
    };
    let waits: Vec<Duration> = std::thread::scope(|scope| {
        let queues: Vec<_> = (0..QUEUES).map(|_| scope.spawn(queue)).collect();
        queues.into_iter().flat_map(|queue| queue.join().unwrap()).collect()
    });
    let mut figures = load.json();
    figures["readers"] = json!(waits.len());
    figures["page_and_picture_p50_ms"] = json!((!waits.is_empty()).then(|| percentile(waits, 50)));
    figures
}
