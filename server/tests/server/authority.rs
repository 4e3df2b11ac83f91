//! A certificate authority on loopback that speaks just enough ACME (RFC 8555). It checks no
//! signature; `deploy/check/acme.sh` tries a real one.

use std::convert::Infallible;
use std::net::{SocketAddr, TcpListener as PortFinder};
use std::path::Path;
use std::sync::{Arc, Mutex};

use axum::body::Body;
use axum::http::{Request, Response};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use brink_server::{Acme, Config};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use rcgen::{CertificateParams, CertifiedIssuer, KeyPair, PublicKeyData, SignatureAlgorithm};
use rustls::crypto::CryptoProvider;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::rig::page;

pub fn provider() -> CryptoProvider {
    #[allow(deprecated)]
    rustls::crypto::ring::default_provider()
}

pub struct Root(pub CertifiedIssuer<'static, KeyPair>);

impl Root {
    pub fn new() -> Self {
        let mut params = CertificateParams::default();
        params.distinguished_name.push(rcgen::DnType::CommonName, "root");
        params.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
        Self(CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap())
    }

    pub fn certify(&self, host: &str, key: &impl PublicKeyData) -> rcgen::Certificate {
        CertificateParams::new([host.to_owned()]).unwrap().signed_by(key, &self.0).unwrap()
    }
}

/// The P-256 key in a certificate request.
struct Requested(Vec<u8>);

impl PublicKeyData for Requested {
    fn der_bytes(&self) -> &[u8] {
        let point = self.0.windows(4).position(|bytes| bytes == [3, 66, 0, 4]).unwrap() + 3;
        &self.0[point..][..65]
    }

    fn algorithm(&self) -> &'static SignatureAlgorithm {
        &rcgen::PKCS_ECDSA_P256_SHA256
    }
}

#[derive(Default)]
pub struct Ledger {
    /// While this is set, each order is refused with it as `Retry-After`.
    pub busy_for: Option<u64>,
    pub orders: Vec<Value>,
    pub request: Vec<u8>,
    proved: bool,
}

pub struct Authority {
    pub root: Root,
    pub ledger: Mutex<Ledger>,
    url: String,
    /// Where its check goes, in place of port 80.
    check: SocketAddr,
}

impl Authority {
    pub async fn start() -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("https://{}", listener.local_addr().unwrap());
        // Below the range that the system hands out, so that no other test takes it meanwhile.
        let ports = std::iter::repeat_with(|| rand::random_range(20_000..30_000));
        let free = ports.take(100).find_map(|port| PortFinder::bind(("127.0.0.1", port)).ok());
        let check = free.unwrap().local_addr().unwrap();
        let authority = Arc::new(Self { root: Root::new(), ledger: Mutex::default(), url, check });
        let key = KeyPair::generate().unwrap();
        let chain = vec![authority.root.certify("127.0.0.1", &key).der().clone()];
        let tls = rustls::ServerConfig::builder_with_provider(provider().into());
        let tls = tls.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let tls = tls.with_single_cert(chain, key.serialize_der().try_into().unwrap()).unwrap();
        let (tls, shared) = (tokio_rustls::TlsAcceptor::from(Arc::new(tls)), authority.clone());
        tokio::spawn(async move {
            while let Ok((tcp, _)) = listener.accept().await {
                let Ok(stream) = tls.accept(tcp).await else { continue };
                let service = hyper::service::service_fn(|request| shared.answer(request));
                let mut http = hyper::server::conn::http1::Builder::new();
                http.keep_alive(false).serve_connection(TokioIo::new(stream), service).await.ok();
            }
        });
        authority
    }

    /// Has a server ask this authority to certify 127.0.0.1. `folder` takes the root.
    pub fn adopt(&self, config: &mut Config, folder: &Path) {
        std::fs::write(folder.join("root.pem"), self.root.0.pem()).unwrap();
        let mut acme = Acme::default();
        (acme.directory, acme.listen) = (format!("{}/directory", self.url), self.check);
        (acme.agree_to_terms, acme.roots) = (true, Some(folder.join("root.pem")));
        (config.acme, config.public_address) = (Some(acme), Some("127.0.0.1".into()));
    }

    async fn answer(&self, request: Request<Incoming>) -> Result<Response<Body>, Infallible> {
        let path = request.uri().path().to_owned();
        let read = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap_or_default();
        let decode = |text: &Value| BASE64.decode(text.as_str().unwrap_or_default()).unwrap();
        let signed = read(&request.into_body().collect().await.unwrap().to_bytes());
        let payload = read(&decode(&signed["payload"]));
        if path == "/challenge" {
            let proof = page(self.check, "GET /.well-known/acme-challenge/token").await;
            let other = page(self.check, "GET /.well-known/acme-challenge/other").await;
            self.ledger.lock().unwrap().proved =
                proof.contains("\r\n\r\ntoken.") && other.starts_with("HTTP/1.1 404");
        }

        let (ledger, at) =
            (&mut *self.ledger.lock().unwrap(), |path| format!("{}/{path}", self.url));
        let response =
            Response::builder().header("replay-nonce", "n").header("location", at("order"));
        match path.as_str() {
            "/new-order" => ledger.orders.push(payload),
            "/finalize" => ledger.request = decode(&payload["csr"]),
            _ => {}
        }
        let challenge = json!({"type": "http-01", "url": at("challenge"), "token": "token", "status": "pending"});
        let name = ledger.orders.last().map(|order| order["identifiers"][0].clone());
        let body = match (path.as_str(), ledger.busy_for) {
            ("/directory", _) => json!({
                "newNonce": at("nonce"), "newAccount": at("account"), "newOrder": at("new-order"),
                "meta": {"profiles": {"classic": "", "shortlived": ""}},
            }),
            ("/nonce" | "/account", _) => json!({}),
            ("/new-order", Some(seconds)) => {
                let problem =
                    json!({"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many"});
                let response = response.status(429).header("retry-after", seconds);
                return Ok(response.body(problem.to_string().into()).unwrap());
            }
            ("/authorization", _) => {
                json!({"identifier": name, "status": "pending", "challenges": [challenge]})
            }
            ("/challenge", _) => challenge,
            ("/certificate", _) => {
                let host = name.unwrap()["value"].as_str().unwrap().to_owned();
                let issued = self.root.certify(&host, &Requested(ledger.request.clone()));
                return Ok(response.body(issued.pem().into()).unwrap());
            }
            _ => {
                let issued = !ledger.request.is_empty();
                let status = if issued {
                    "valid"
                } else if ledger.proved {
                    "ready"
                } else {
                    "pending"
                };
                json!({
                    "status": status, "authorizations": [at("authorization")],
                    "finalize": at("finalize"), "certificate": issued.then(|| at("certificate")),
                })
            }
        };
        Ok(response.body(body.to_string().into()).unwrap())
    }
}
