//! The profile on disk.

use std::fs;

use brink_protocol::{Fingerprint, Link};
use brink_remote::{ProfileError, ProfileFolder};
use tempfile::TempDir;

use super::desk::Desk;

fn open(folder: &TempDir) -> ProfileFolder {
    ProfileFolder::open(Some(folder.path().into())).unwrap()
}

fn link(host: &str, key: Option<u8>) -> Link {
    let fingerprint = key.map(|byte| Fingerprint([byte; 32]));
    Link { host: host.into(), port: 1, table: None, fingerprint }
}

#[test]
fn a_secret_belongs_to_what_the_handshake_proves() {
    let folder = TempDir::new().unwrap();
    let secret = |host, key| open(&folder).login(&link(host, key)).unwrap().secret;
    assert_eq!(secret("a.example", Some(1)), secret("moved.example", Some(1)));
    assert_ne!(secret("a.example", Some(1)), secret("a.example", Some(2)));
    assert_ne!(secret("a.example", Some(1)), secret("a.example", None));
    assert_ne!(secret("a.example", None), secret("b.example", None));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(folder.path().join("profile.json")).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn two_clients_sharing_a_profile_lose_no_identity() {
    let folder = TempDir::new().unwrap();
    let (mut first, mut second) = (open(&folder), open(&folder));
    let secret = first.login(&link("a.example", Some(1))).unwrap().secret;
    second.set_name("Ada").unwrap();
    assert_eq!(open(&folder).login(&link("a.example", Some(1))).unwrap().secret, secret);
}

#[test]
fn a_recovery_code_works_as_people_copy_it_and_only_for_its_server() {
    let (here, there) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (server, other) = (link("a.example", Some(1)), link("a.example", Some(2)));
    let secret = open(&here).login(&server).unwrap().secret;
    let code = open(&here).recovery_code(&server).unwrap();

    let mut profile = open(&there);
    let fault = |result: Result<(), ProfileError>| result.unwrap_err().to_string();
    assert!(fault(profile.recover(&other, &code)).contains("for another server"));
    assert!(fault(profile.recover(&server, &code[1..])).contains("this has 69"));
    profile
        .recover(&server, &format!(" \"{}\"\r\n", code.to_uppercase().replace('-', " ")))
        .unwrap();
    assert_eq!(profile.login(&server).unwrap().secret, secret);
}

#[test]
fn a_damaged_profile_is_set_aside_with_a_message() {
    let folder = TempDir::new().unwrap();
    let [file, first, second] =
        ["profile.json", "profile.damaged-1.json", "profile.damaged-2.json"]
            .map(|name| folder.path().join(name));
    fs::write(&first, "earlier").unwrap();
    fs::write(&file, "{\"format\":1,\"identi").unwrap();
    let mut ada = Desk::with_profile(folder);
    ada.see("profile.damaged-2.json");
    assert_eq!(fs::read_to_string(first).unwrap(), "earlier");
    assert_eq!(fs::read_to_string(second).unwrap(), "{\"format\":1,\"identi");
}

#[test]
fn what_a_later_version_wrote_is_kept() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("profile.json");
    fs::write(&file, "\u{feff}{\"format\":1,\"identities\":{},\"sounds\":false}\r\n").unwrap();
    open(&folder).set_name("Ada").unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains("\"sounds\": false"));

    fs::write(&file, "{\"format\":2}").unwrap();
    let refused = ProfileFolder::open(Some(folder.path().into()));
    assert!(matches!(refused, Err(ProfileError::Newer(_))));
    assert_eq!(fs::read_to_string(&file).unwrap(), "{\"format\":2}");
}
