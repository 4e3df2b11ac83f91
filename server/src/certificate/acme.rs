//! Certificates from an ACME authority (RFC 8555), by its HTTP check.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::BodyExt;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error, HttpClient,
    Identifier, NewAccount, NewOrder, Order, OrderStatus, RetryPolicy,
};
use sha2::{Digest, Sha256};
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::Bytes;
use ureq::http::Request;
use ureq::tls::RootCerts;

use super::pair::{Pair, fault_in, read_certificates};
use super::{Current, Fault, new_key};
use crate::config::Acme;
use crate::hub::{Hub, lock};
use crate::vitals::unix_seconds;
use crate::web::{self, Page};
use crate::{StartError, folder, net};

const PATIENCE: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));
const HOUR: i64 = 3600;

pub(super) fn is_own_file(name: &str) -> bool {
    let parts = name.strip_prefix("acme-").and_then(|rest| rest.split_once('.'));
    parts.is_some_and(|(id, kind)| hex::decode(id).is_ok() && matches!(kind, "pem" | "json"))
}

pub(super) struct Authority {
    settings: Acme,
    host: String,
    agent: ureq::Agent,
    pair_file: PathBuf,
    account_file: PathBuf,
}

impl Authority {
    pub fn new(settings: &Acme, host: &str, data: &Path) -> Result<Self, StartError> {
        let roots = match &settings.roots {
            None => RootCerts::WebPki,
            Some(path) => (read_certificates(path).map_err(fault_in(path))?.iter())
                .map(|root| ureq::tls::Certificate::from_der(root).to_owned())
                .into(),
        };
        // Named for the authority, so that a trial certificate is not kept when the real one is set.
        let stem = format!("acme-{}", hex::encode(&Sha256::digest(&settings.directory)[..4]));
        Ok(Self {
            settings: settings.clone(),
            host: host.to_owned(),
            agent: web::agent(roots, Duration::from_secs(30)),
            pair_file: data.join(&stem).with_extension("pem"),
            account_file: data.join(&stem).with_extension("json"),
        })
    }

    /// A stored certificate that still holds lets the server start while the authority is away.
    pub async fn stored_or_new(&self) -> Result<Pair, StartError> {
        match Pair::read(&self.pair_file, &self.pair_file) {
            Ok(pair) if pair.is_for(&self.host) && pair.days_left() >= 0 => Ok(pair),
            _ => self.obtain().await,
        }
    }

    pub async fn keep_renewed(self: Box<Self>, hub: Arc<Hub>, current: Arc<Current>) {
        loop {
            let valid = lock(&current.0).valid.clone();
            let lifetime = valid.end - valid.start;
            // Sleeping an hour at most follows a clock that jumps.
            let mut wait = valid.end - lifetime / 3 - unix_seconds();
            if wait <= 0 {
                match self.obtain().await {
                    Ok(pair) => current.replace(pair, &hub, &self.host),
                    Err(error) => tracing::error!(%error, "cannot renew the certificate yet"),
                }
                wait = lifetime / 30;
            }
            tokio::time::sleep(Duration::from_secs(wait.clamp(1, HOUR).unsigned_abs())).await;
        }
    }

    async fn obtain(&self) -> Result<Pair, StartError> {
        let Self { host, settings, .. } = self;
        tracing::info!(host, directory = settings.directory, "asking for a certificate");
        self.order().await.map_err(|cause| StartError::Acme {
            host: host.clone(),
            directory: settings.directory.clone(),
            cause: cause.to_string(),
        })?;
        Pair::read(&self.pair_file, &self.pair_file)
    }

    async fn order(&self) -> Result<(), Fault> {
        let names = [Identifier::Dns(self.host.clone())];
        let mut order = match self.account().await?.new_order(&NewOrder::new(&names)).await {
            Err(Error::Api(problem))
                if problem
                    .r#type
                    .as_ref()
                    .is_some_and(|it| it.ends_with("accountDoesNotExist")) =>
            {
                self.new_account().await?.new_order(&NewOrder::new(&names)).await?
            }
            order => order?,
        };
        self.prove(&mut order).await?;
        let key = new_key()?;
        let mut request = rcgen::CertificateParams::new([self.host.clone()])?;
        request.distinguished_name = rcgen::DistinguishedName::new();
        order.finalize_csr(request.serialize_request(&key)?.der()).await?;
        let chain = order.poll_certificate(&PATIENCE).await?;
        let both = format!("{}\n{}", chain.trim_end(), key.serialize_pem());
        Ok(folder::write_private(&self.pair_file, both.as_bytes())?)
    }

    async fn prove(&self, order: &mut Order) -> Result<(), Fault> {
        // Dropping the set closes the port.
        let mut answering = JoinSet::new();
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await.ok_or("it offered no check")??;
        if authorization.status == AuthorizationStatus::Pending {
            let mut check =
                authorization.challenge(ChallengeType::Http01).ok_or("it has no HTTP check")?;
            let wanted = format!("/.well-known/acme-challenge/{}", check.token);
            let proof = check.key_authorization().as_str().to_owned();
            let route = move |path: String| {
                let page = if path == wanted { Page::ok(&proof) } else { Page::missing() };
                std::future::ready(page)
            };
            let port = net::bind(self.settings.listen, false)?;
            answering.spawn(web::serve(port.tcp, |_| true, route));
            check.set_ready().await?;
        }
        let said = match order.poll_ready(&PATIENCE).await {
            Ok(OrderStatus::Ready) => return Ok(()),
            Ok(_) => Self::objection(order).await.unwrap_or_else(|| "no reason".to_owned()),
            Err(Error::Api(problem)) => problem.to_string(),
            Err(error) => return Err(error.into()),
        };
        Err(format!(
            "the name must point to this machine, and TCP port 80 must reach {}. The authority \
             said: {said}",
            self.settings.listen
        )
        .into())
    }

    async fn objection(order: &mut Order) -> Option<String> {
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await?.ok()?;
        let checks = &authorization.refresh().await.ok()?.challenges;
        checks.iter().find_map(|check| check.error.as_ref()).map(ToString::to_string)
    }

    async fn account(&self) -> Result<Account, Fault> {
        match std::fs::read(&self.account_file) {
            Ok(stored) => {
                let damaged = |_| format!("{} is damaged; delete it", self.account_file.display());
                let credentials = serde_json::from_slice(&stored).map_err(damaged)?;
                Ok(Account::builder_with_http(self.client()).from_credentials(credentials).await?)
            }
            Err(error) if error.kind() == ErrorKind::NotFound => self.new_account().await,
            Err(error) => Err(error.into()),
        }
    }

    async fn new_account(&self) -> Result<Account, Fault> {
        let contact = self.settings.email.as_ref().map(|email| format!("mailto:{email}"));
        let contact = contact.as_deref();
        let wanted = NewAccount {
            contact: contact.as_slice(),
            terms_of_service_agreed: self.settings.agree_to_terms,
            only_return_existing: false,
        };
        let (account, credentials) = Account::builder_with_http(self.client())
            .create(&wanted, self.settings.directory.clone(), None)
            .await?;
        folder::write_private(&self.account_file, &serde_json::to_vec(&credentials)?)?;
        Ok(account)
    }

    fn client(&self) -> Box<dyn HttpClient> {
        Box::new(Client(self.agent.clone()))
    }
}

struct Client(ureq::Agent);

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let agent = self.0.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let body = body.collect().await.unwrap_or_default().to_bytes();
            let exchange = move || {
                let response = if body.is_empty() {
                    agent.run(Request::from_parts(head, ()))
                } else {
                    agent.run(Request::from_parts(head, &body[..]))
                };
                let (parts, mut body) = response?.into_parts();
                Ok(BytesResponse { parts, body: Box::new(Bytes::from(body.read_to_vec()?)) })
            };
            let answer = tokio::task::spawn_blocking(exchange).await;
            answer.unwrap_or_else(|stopped| Err(Fault::from(stopped))).map_err(Error::Other)
        })
    }
}
