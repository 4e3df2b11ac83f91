//! Certificates from an ACME authority (RFC 8555), by its HTTP check.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use http_body_util::BodyExt;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error, HttpClient,
    Identifier, NewAccount, NewOrder, Order, OrderStatus, RetryPolicy,
};
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use sha2::{Digest, Sha256};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::Bytes;
use ureq::http::Request;
use ureq::tls::RootCerts;

use super::pair::{Pair, fault_in, read_certificates};
use super::timing::{Backoff, Contact, renewal_due};
use super::{Current, Fault, new_key, own};
use crate::config::Acme;
use crate::hub::{Hub, lock};
use crate::vitals::unix_seconds;
use crate::{StartError, calling, folder, http, net};

const PATIENCE: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_secs(90));
const HOUR: i64 = 3600;
/// The only profile under which Let's Encrypt certifies a bare address.
const ADDRESS_PROFILE: &str = "shortlived";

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
    /// The file of the key to certify, so that links that pin it keep working. Else each is new.
    own_key: Option<PathBuf>,
    contact: Arc<Mutex<Contact>>,
}

impl Authority {
    pub fn new(
        settings: &Acme,
        host: &str,
        data: &Path,
        own: Option<&Pair>,
    ) -> Result<Self, StartError> {
        let roots = match &settings.roots {
            None => RootCerts::WebPki,
            Some(path) => (read_certificates(path).map_err(fault_in(path))?.iter())
                .map(|root| ureq::tls::Certificate::from_der(root).to_owned())
                .into(),
        };
        // Named for the authority, so that a trial certificate is not kept when the real one is set.
        let stem = format!("acme-{}", hex::encode(&Sha256::digest(&settings.directory)[..4]));
        let pair_file = data.join(&stem).with_extension("pem");
        // A server that already has a certificate for another key has left its pinned links behind.
        let stored = Pair::read(&pair_file, &pair_file).ok();
        let own = own.filter(|own| stored.is_none_or(|it| it.fingerprint == own.fingerprint));
        Ok(Self {
            settings: settings.clone(),
            host: host.to_owned(),
            agent: calling::agent(roots, Duration::from_secs(30)),
            pair_file,
            account_file: data.join(&stem).with_extension("json"),
            own_key: own.map(|_| data.join(own::FILE)),
            contact: Arc::default(),
        })
    }

    pub fn certifies_own_key(&self) -> bool {
        self.own_key.is_some()
    }

    /// A stored certificate that still holds lets the server start while the authority is away.
    pub fn stored(&self) -> Option<Pair> {
        let pair = Pair::read(&self.pair_file, &self.pair_file).ok();
        pair.filter(|pair| pair.is_for(&self.host) && pair.days_left() >= 0)
    }

    pub async fn keep_renewed(self: Box<Self>, hub: Arc<Hub>, current: Arc<Current>) {
        loop {
            let held = current.real();
            let mut wait = held.as_ref().map_or(0, |it| renewal_due(&it.valid) - unix_seconds());
            if wait <= 0 {
                let pair = self.obtain_patiently(held.as_ref()).await;
                // If this machine's clock is ahead, even a new one looks due.
                wait = (pair.valid.end - pair.valid.start) / 30;
                current.replace(pair, &hub);
                tokio::time::sleep(Duration::from_secs(wait.max(1).unsigned_abs())).await;
            } else {
                // Sleeping an hour at most follows a clock that jumps.
                tokio::time::sleep(Duration::from_secs(wait.min(HOUR).unsigned_abs())).await;
            }
        }
    }

    /// Tries until it has one. Exiting instead would have a service manager ask again at once, and
    /// use up the authority's allowance of failures.
    pub async fn obtain_patiently(&self, held: Option<&Pair>) -> Pair {
        let lifetime = held.map(|held| held.valid.end.abs_diff(held.valid.start));
        let mut backoff = Backoff::default();
        loop {
            let error = match self.obtain().await {
                Ok(pair) => return pair,
                Err(error) => error,
            };
            let wait = backoff.after(*lock(&self.contact), lifetime);
            let again_in_seconds = wait.as_secs();
            match held {
                Some(_) => {
                    tracing::error!(%error, again_in_seconds, "cannot renew the certificate yet")
                }
                None => tracing::error!(%error, again_in_seconds, "no certificate yet"),
            }
            tokio::time::sleep(wait).await;
        }
    }

    async fn obtain(&self) -> Result<Pair, StartError> {
        let Self { host, settings, .. } = self;
        tracing::info!(host, directory = settings.directory, "asking for a certificate");
        *lock(&self.contact) = Contact::default();
        self.order().await.map_err(|cause| StartError::Acme {
            host: host.clone(),
            directory: settings.directory.clone(),
            cause: cause.to_string(),
        })?;
        Pair::read(&self.pair_file, &self.pair_file)
    }

    async fn place(&self, account: Account) -> Result<Order, Error> {
        let address = self.host.parse::<IpAddr>().ok();
        let names = [address.map_or_else(|| Identifier::Dns(self.host.clone()), Identifier::Ip)];
        let mut order = NewOrder::new(&names);
        if address.is_some() && account.profiles().any(|profile| profile.name == ADDRESS_PROFILE) {
            order = order.profile(ADDRESS_PROFILE);
        }
        account.new_order(&order).await
    }

    async fn order(&self) -> Result<(), Fault> {
        // First, so that a port that cannot be had costs nothing with the authority.
        let port = net::bind(self.settings.listen, false)?;
        let mut order = match self.place(self.account().await?).await {
            Err(Error::Api(problem))
                if problem
                    .r#type
                    .as_ref()
                    .is_some_and(|it| it.ends_with("accountDoesNotExist")) =>
            {
                self.place(self.new_account().await?).await?
            }
            order => order?,
        };
        self.prove(&mut order, port.tcp).await?;
        let key = match &self.own_key {
            Some(file) => rcgen::KeyPair::try_from(&PrivateKeyDer::from_pem_file(file)?)?,
            None => new_key()?,
        };
        let mut request = rcgen::CertificateParams::new([self.host.clone()])?;
        request.distinguished_name = rcgen::DistinguishedName::new();
        order.finalize_csr(request.serialize_request(&key)?.der()).await?;
        let chain = order.poll_certificate(&PATIENCE).await?;
        let both = format!("{}\n{}", chain.trim_end(), key.serialize_pem());
        Ok(folder::write_private(&self.pair_file, both.as_bytes())?)
    }

    async fn prove(&self, order: &mut Order, port: TcpListener) -> Result<(), Fault> {
        // Dropping the set closes the port.
        let mut answering = JoinSet::new();
        let mut authorizations = order.authorizations();
        let mut authorization = authorizations.next().await.ok_or("it offered no check")??;
        if authorization.status == AuthorizationStatus::Pending {
            let mut check =
                authorization.challenge(ChallengeType::Http01).ok_or("it has no HTTP check")?;
            let proof = check.key_authorization().as_str().to_owned();
            answering.spawn(http::serve_challenge(port, check.token.clone(), proof));
            check.set_ready().await?;
        }
        let said = match order.poll_ready(&PATIENCE).await {
            Ok(OrderStatus::Ready) => return Ok(()),
            Ok(_) => Self::objection(order).await.unwrap_or_else(|| "no reason".to_owned()),
            Err(Error::Api(problem)) => problem.to_string(),
            Err(error) => return Err(error.into()),
        };
        Err(format!(
            "{} must lead to this machine, and TCP port 80 must reach {}, through every firewall. \
             The authority said: {said}",
            self.host, self.settings.listen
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
        Box::new(Client(self.agent.clone(), self.contact.clone()))
    }
}

/// Notes how the authority answers, since the library's errors leave out the headers.
struct Client(ureq::Agent, Arc<Mutex<Contact>>);

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let (agent, contact) = (self.0.clone(), self.1.clone());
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
                lock(&contact).answered = true;
                if !parts.status.is_success() {
                    lock(&contact).asked = calling::retry_after(&parts.headers);
                }
                Ok(BytesResponse { parts, body: Box::new(Bytes::from(body.read_to_vec()?)) })
            };
            let answer = tokio::task::spawn_blocking(exchange).await;
            answer.unwrap_or_else(|stopped| Err(Fault::from(stopped))).map_err(Error::Other)
        })
    }
}
