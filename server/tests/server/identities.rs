//! Signing in, names and passwords.

use brink_protocol::{Refused, Reply, Request};

use crate::rig::{Client, DAY, SECOND, Site, TRANSPORTS, say, sign_in, wanted};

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
    let markup = "<b>'; DROP TABLE players;--";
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

fn rename(name: &str) -> Request {
    Request::Rename { name: name.into() }
}

#[tokio::test]
async fn no_new_name_passes_for_a_title_and_an_old_one_that_does_still_works() {
    let site = Site::new().await;
    let mut ada = site.client("Ada").await;
    for name in ["Game master (Olga)", "France (Ada)", "\u{301}"] {
        let refused = signed_in_as(&site, sign_in("other", name, None)).await.unwrap_err();
        assert_eq!(ada.ask(None, rename(name)).await, Err(refused));
    }
    let (old, sql) = ("France (Ada)", "UPDATE players SET name = ?, likeness = ?");
    let likeness = brink_table::text::likeness(old);
    let site = site.restart(|db| assert_eq!(db.execute(sql, [old, &likeness]), Ok(1))).await;
    assert_eq!(signed_in_as(&site, sign_in("Ada", old, None)).await.unwrap(), old);
    site.client("Bob").await.ask(None, Request::Profile { name: old.into() }).await.unwrap();
}

#[tokio::test]
async fn a_name_changes_five_times_an_hour_and_one_shown_at_a_table_stays_its_owners_for_a_month() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    ada.create(wanted("cities", 2, "")).await;
    for name in ["One", "Two", "Ada", "Four", "Five"] {
        ada.ask(None, rename(name)).await.unwrap();
    }
    assert!(ada.ask(None, rename("Six")).await.unwrap_err().reason.contains("5 times an hour"));
    site.clock.advance(12 * 60 * SECOND);
    ada.ask(None, rename("Six")).await.unwrap();

    assert_eq!(bob.ask(None, rename("Ada")).await.unwrap_err().code, Refused::NAME_TAKEN);
    let newcomer = signed_in_as(&site, sign_in("other", "Ada", None)).await;
    assert_eq!(newcomer.unwrap_err().code, Refused::NAME_TAKEN);
    site.clock.advance(31 * DAY);
    bob.ask(None, rename("Ada")).await.unwrap();
    assert_eq!(signed_in_as(&site, sign_in("other", "Bob", None)).await.unwrap(), "Bob");
}

#[tokio::test]
async fn a_new_name_reaches_every_open_table_and_every_connection() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.client("Ada").await, site.client("Bob").await);
    let mut other_window = site.client("Ada").await;
    let waiting = ada.create(wanted("cities", 3, "")).await;
    let playing = ada.create(wanted("cities", 2, "start_with=2")).await;
    bob.join(waiting).await;
    bob.join(playing).await;
    ada.ask(None, rename("Countess")).await.unwrap();
    for table in [waiting, playing] {
        bob.until_at(table, |seen| format!("{:?}", seen.info).contains("Countess")).await;
    }
    other_window.ok(playing, say("Hello")).await;
    bob.open(playing).await;
    let shown = format!("{:?}", (&bob.tables[&playing].info, &bob.tables[&playing].chat));
    assert!(shown.contains("Hello") && !shown.contains("Ada"), "{shown}");
}
