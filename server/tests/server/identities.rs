//! Signing in, names and passwords.

use brink_protocol::{Refused, Reply, Request};

use crate::rig::{Client, Site, TRANSPORTS, sign_in};

async fn signed_in_as(site: &Site, request: Request) -> Result<String, Refused> {
    let reply = Client::dial(&site.server.link(), TRANSPORTS[0]).await.ask(None, request).await?;
    let Reply::SignedIn { name, .. } = reply else { panic!("{reply:?}") };
    Ok(name)
}

#[tokio::test]
async fn a_secret_is_an_identity_and_a_name_that_looks_the_same_is_taken() {
    let site = Site::new().await;
    let mut alice = site.client("Alice").await;
    assert_eq!(signed_in_as(&site, sign_in("Alice", "Anything", None)).await.unwrap(), "Alice");
    for name in ["ALICE", "Аliсе", "A\u{200b}lice"] {
        assert_eq!(
            signed_in_as(&site, sign_in("other", name, None)).await.unwrap_err().code,
            Refused::NAME_TAKEN
        );
    }
    let markup = "<b>'); DROP TABLE players;--";
    assert_eq!(signed_in_as(&site, sign_in("other", markup, None)).await.unwrap(), markup);
    assert_eq!(
        alice.ask(None, Request::Rename { name: markup.into() }).await.unwrap_err().code,
        Refused::NAME_TAKEN
    );
    alice.ask(None, Request::Rename { name: "alice".into() }).await.unwrap();
    assert!(
        alice
            .ask(None, sign_in("other", "", None))
            .await
            .unwrap_err()
            .reason
            .contains("someone else")
    );

    let (link, site) = (site.server.link(), site.restart(|_| {}).await);
    assert_eq!(site.server.link().fingerprint, link.fingerprint);
    assert_eq!(signed_in_as(&site, sign_in("Alice", "", None)).await.unwrap(), "alice");
}

#[tokio::test]
async fn a_server_can_require_a_password() {
    let site = Site::with(|config| config.password = Some("sesame".into())).await;
    for password in [None, Some("Sesame")] {
        assert_eq!(
            signed_in_as(&site, sign_in("a", "Ada", password)).await.unwrap_err().code,
            Refused::PASSWORD
        );
    }
    signed_in_as(&site, sign_in("a", "Ada", Some("sesame"))).await.unwrap();
}
