//! The operator's own certificate.

use std::fs;
use std::path::Path;
use std::time::Duration;

use brink_protocol::{Fingerprint, Link, Request};
use brink_server::Server;
use rcgen::PublicKeyData;
use tempfile::TempDir;

use crate::program::Program;
use crate::rig::{Client, Site, TRANSPORTS, config, page, sign_in, soon};

/// Writes a new pair that expires as the year begins.
fn issue(chain: &Path, key_file: &Path, year: i32) -> Fingerprint {
    let key = rcgen::KeyPair::generate().unwrap();
    let mut params = rcgen::CertificateParams::new(["localhost".to_owned()]).unwrap();
    params.not_after = rcgen::date_time_ymd(year, 1, 1);
    fs::write(chain, params.self_signed(&key).unwrap().pem()).unwrap();
    fs::write(key_file, key.serialize_pem()).unwrap();
    Fingerprint::of_public_key(&key.subject_public_key_info())
}

#[tokio::test]
async fn changed_files_reach_both_transports() {
    let files = TempDir::new().unwrap();
    let (chain, key) = (files.path().join("chain.pem"), files.path().join("key.pem"));
    let first = issue(&chain, &key, 2040);
    let site = Site::with(|config| {
        (config.certificate, config.key) = (Some(chain.clone()), Some(key.clone()));
        config.public_address = Some("127.0.0.1".into());
        config.metrics_listen = Some(config.listen);
    })
    .await;
    assert_eq!(site.server.link().fingerprint, None);
    // A pin tells which key answers.
    let pinned = |pin| Link { fingerprint: Some(pin), ..site.server.link() };
    let expires = async |at: &str| {
        let metrics = page(site.server.metrics_address().unwrap(), "GET /metrics").await;
        metrics.contains(&format!("\nbrink_certificate_expiry_timestamp_seconds {at}\n"))
    };
    assert!(expires("2208988800").await);

    let mut early = Vec::new();
    for transport in TRANSPORTS {
        early.push(Client::dial(&pinned(first), transport).await);
    }

    let second = issue(&chain, &key, 2060);
    soon(async {
        while !expires("2840140800").await {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    })
    .await;
    for (transport, mut early) in TRANSPORTS.into_iter().zip(early) {
        let mut late = Client::dial(&pinned(second), transport).await;
        late.ask(None, sign_in("Ada", "Ada", None)).await.unwrap();
        early.ask(None, Request::Ping {}).await.unwrap();
    }
}

#[tokio::test]
async fn files_that_break_are_logged_and_change_nothing() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    let first = issue(&at("chain"), &at("key"), 2040);
    let settings = "listen = '127.0.0.1:0'\npublic_address = '127.0.0.1'\ncertificate = 'chain'";
    fs::write(at("brink.toml"), format!("{settings}\nkey = 'key'")).unwrap();
    let mut server = Program::serve(&at("brink.toml"));
    let link = server.link().await;

    issue(&at("chain"), &at("another key"), 2050);
    server.until_logged("keeping the old certificate", 1).await;
    for transport in TRANSPORTS {
        let pinned = Link { fingerprint: Some(first), ..link.clone() };
        Client::dial(&pinned, transport).await.ask(None, Request::Ping {}).await.unwrap();
    }
}

#[tokio::test]
async fn unusable_files_stop_the_start_with_the_cause() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    issue(&at("chain"), &at("key"), 2040);
    issue(&at("other chain"), &at("other key"), 2040);
    fs::write(at("cut"), &fs::read(at("key")).unwrap()[..100]).unwrap();
    for (chain, key, cause) in [
        ("chain", "other key", "does not belong"),
        ("key", "chain", "no unencrypted private key"),
        ("key", "key", "no certificate"),
        ("chain", "cut", "cut short"),
        ("chain", "absent", "absent"),
    ] {
        let mut config = config(&folder);
        (config.certificate, config.key) = (Some(at(chain)), Some(at(key)));
        config.public_address = Some("localhost".into());
        let error = Server::start(config).await.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
