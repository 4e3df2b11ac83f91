//! The profile in a browser, and one person on a server that is reached in several ways.

use std::io::ErrorKind;

use super::*;
use crate::machine::rig::link as named;
use crate::storage::memory::Memory;

const KEY: Fingerprint = Fingerprint([1; 32]);
const OTHER_KEY: Fingerprint = Fingerprint([2; 32]);

fn pinned(key: Fingerprint) -> Link {
    Link { fingerprint: Some(key), ..named() }
}

fn open(storage: &Arc<Memory>) -> ProfileFolder {
    ProfileFolder::over(storage.clone()).unwrap()
}

fn desktop() -> ProfileFolder {
    open(&Memory::at(Home::Disk))
}

fn secret(profile: &mut ProfileFolder, link: &Link) -> Secret {
    profile.login(link).unwrap().secret
}

/// The secret that signs in by the link with no pin, when its host proves to hold that key.
fn arrive(profile: &mut ProfileFolder, held: Option<Fingerprint>) -> Secret {
    let login = profile.login(&named()).unwrap();
    let by_key = login.introduce_to.as_ref().and_then(|_| profile.introduce(&login, held).unwrap());
    by_key.map_or(login.secret, |credentials| credentials.secret)
}

#[test]
fn a_page_keeps_what_a_folder_would_whether_or_not_its_link_has_a_pin() {
    let storage = Memory::page(Some(KEY));
    let first = secret(&mut open(&storage), &pinned(KEY));
    assert_eq!(secret(&mut open(&storage), &named()), first);

    let folder = tempfile::TempDir::new().unwrap();
    let text = storage.files.lock().unwrap()["profile.json"].clone();
    std::fs::write(folder.path().join("profile.json"), text).unwrap();
    let mut on_disk = ProfileFolder::open(Some(folder.path().into())).unwrap();
    assert_eq!(secret(&mut on_disk, &named()), first);
}

#[test]
fn two_tabs_are_one_person_and_keep_each_others_settings() {
    let storage = Memory::page(None);
    let (mut first, mut second) = (open(&storage), open(&storage));
    assert_eq!(secret(&mut first, &named()), secret(&mut second, &named()));
    first.set_setting("theme", Some("dark")).unwrap();
    first.set_setting("sound", Some("off")).unwrap();
    second.set_setting("sound", None).unwrap();
    first.set_name("Ada").unwrap();
    let reloaded = open(&storage);
    let kept = (reloaded.name(), reloaded.setting("theme"), reloaded.setting("sound"));
    assert_eq!(kept, ("Ada", Some("dark"), None));
}

#[test]
fn an_identity_that_another_tab_wrote_over_in_the_same_instant_is_put_back() {
    let storage = Memory::page(None);
    let mut tab = open(&storage);
    tab.set_name("Ada").unwrap();
    let stale = storage.files.lock().unwrap().clone();
    let ours = secret(&mut tab, &named());
    *storage.files.lock().unwrap() = stale;
    tab.remember(&named(), "Home").unwrap();
    assert_eq!(secret(&mut open(&storage), &named()), ours);
}

#[test]
fn blocked_or_full_storage_is_one_warning_and_the_visit_goes_on() {
    for (fault, words) in [
        (ErrorKind::PermissionDenied, "Allow cookies"),
        (ErrorKind::StorageFull, "Free some space"),
    ] {
        let storage = Memory::page(None);
        open(&storage).set_name("Old").unwrap();
        storage.spoil(Some(fault));
        let mut tab = open(&storage);
        let ours = secret(&mut tab, &named());
        assert!(tab.take_warning().unwrap().contains(words));
        tab.set_name("Ada").unwrap();
        assert_eq!((secret(&mut tab, &named()), tab.name()), (ours, "Ada"));
        assert!(tab.recovery_code(&named()).is_some() && tab.take_warning().is_none());

        storage.spoil(None);
        open(&storage).set_setting("theme", Some("dark")).unwrap();
        tab.remember(&named(), "Home").unwrap();
        let mut reloaded = open(&storage);
        assert_eq!(secret(&mut reloaded, &named()), ours);
        assert_eq!((reloaded.name(), reloaded.setting("theme")), ("Ada", Some("dark")));
    }
}

#[test]
fn a_folder_that_cannot_keep_a_new_secret_is_an_error() {
    let storage = Memory::at(Home::Disk);
    storage.spoil(Some(ErrorKind::StorageFull));
    assert!(matches!(open(&storage).login(&named()), Err(ProfileError::Io { .. })));
}

#[test]
fn a_page_never_writes_over_a_newer_or_a_damaged_profile() {
    for (text, words, place) in [
        ("{\"format\":2}", "Reload the page", "profile.json"),
        ("{\"form", "use a recovery code", "profile.damaged-1.json"),
    ] {
        let storage = Memory::page(None);
        storage.write("profile.json", text).unwrap();
        let mut tab = open(&storage);
        tab.set_name("Ada").unwrap();
        assert!(tab.take_warning().unwrap().contains(words));
        assert_eq!(storage.files.lock().unwrap()[place], text);
    }
}

#[test]
fn a_recovery_code_goes_both_ways_between_a_page_and_a_desktop_with_either_link() {
    for link in [named(), pinned(KEY)] {
        let (mut page, mut desktop) = (open(&Memory::page(Some(KEY))), desktop());
        let person = secret(&mut page, &named());
        desktop.recover(&link, &page.recovery_code(&named()).unwrap()).unwrap();
        assert_eq!(secret(&mut desktop, &link), person);

        let mut phone = open(&Memory::page(Some(KEY)));
        phone.recover(&named(), &desktop.recovery_code(&link).unwrap()).unwrap();
        assert_eq!(secret(&mut phone, &named()), person);
    }
}

#[test]
fn a_pages_code_fits_no_other_server_and_shows_a_slip() {
    let mut page = open(&Memory::page(Some(KEY)));
    secret(&mut page, &named());
    let code = page.recovery_code(&named()).unwrap();
    let elsewhere = Link { host: "b.example".into(), ..named() };
    assert!(desktop().recover(&pinned(OTHER_KEY), &code).is_err());
    assert!(desktop().recover(&elsewhere, &code).is_err());
    assert!(page.recover(&elsewhere, &code).is_err());
    let slip = format!("{}{}", if code.starts_with('0') { 1 } else { 0 }, &code[1..]);
    assert!(page.recover(&named(), &slip).is_err());
}

#[test]
fn a_host_is_given_a_keys_identity_only_while_it_proves_that_key() {
    let mut profile = desktop();
    let (person, elsewhere) =
        (secret(&mut profile, &pinned(KEY)), secret(&mut profile, &pinned(OTHER_KEY)));
    profile.remember(&pinned(KEY), "Home").unwrap();
    assert_eq!(arrive(&mut profile, Some(KEY)), person);
    profile.remember(&named(), "Home").unwrap();
    assert_eq!(profile.recent().count(), 1);
    assert_eq!(profile.recovery_code(&named()), profile.recovery_code(&pinned(KEY)));

    assert_ne!(secret(&mut profile, &named()), person);
    for held in [None, Some(OTHER_KEY)] {
        assert!(![person, elsewhere].contains(&arrive(&mut profile, held)));
    }
    assert_eq!(arrive(&mut profile, Some(KEY)), person);
}

#[test]
fn someone_who_first_came_by_name_stays_who_they_are() {
    for held in [None, Some(KEY)] {
        let mut profile = desktop();
        let person = arrive(&mut profile, held);
        // A host that only claimed the key has seen that secret.
        assert_ne!(secret(&mut profile, &pinned(KEY)), person);
        assert_eq!(arrive(&mut profile, Some(KEY)), person);
    }
}

#[test]
fn a_code_for_a_key_fits_a_link_with_no_pin_once_its_host_has_proved_that_key() {
    let (mut old, mut new) = (desktop(), desktop());
    let person = secret(&mut old, &pinned(KEY));
    let code = old.recovery_code(&pinned(KEY)).unwrap();
    assert!(new.recover(&named(), &code).is_err());
    arrive(&mut new, Some(KEY));
    new.recover(&named(), &code).unwrap();
    assert_eq!(arrive(&mut new, Some(KEY)), person);
    assert_ne!(arrive(&mut new, None), person);
}

#[test]
fn two_hosts_behind_one_relay_never_get_the_same_secret() {
    let through = |relay: &str, key| Link::through(&relay.parse().unwrap(), key);
    for mut profile in [desktop(), open(&Memory::page(Some(KEY)))] {
        let links = [through("a.example", KEY), through("a.example", OTHER_KEY), named()];
        let [one, other, by_name] = links.map(|link| secret(&mut profile, &link));
        assert!(one != other && one != by_name && other != by_name);
        assert_eq!(secret(&mut profile, &through("b.example", KEY)), one);
    }
}
