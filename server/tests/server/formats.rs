//! What each release stored and sent, which every later one must still open. A folder under
//! `fixtures/` never changes once it is released.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use brink_protocol::codec::Encoding;
use brink_protocol::{Link, Reply, Request, Stage, Update};
use brink_remote::ProfileFolder;
use serde_json::Value;

use crate::rig::{Client, Site, TRANSPORTS, sign_in};

/// The server that a recorded profile knows. Nothing connects to it.
pub const PROFILE_LINK: &str = "brink://play.example:7413/";

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures")
}

fn releases() -> Vec<PathBuf> {
    let releases: Vec<PathBuf> =
        fs::read_dir(fixtures()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

/// Each message's binary and JSON forms.
fn transcript(path: &Path) -> Vec<(Vec<u8>, Value)> {
    let line = |line: &str| {
        let (binary, json) = line.split_once(' ').unwrap();
        (hex::decode(binary).unwrap(), serde_json::from_str(json).unwrap())
    };
    fs::read_to_string(path).unwrap().lines().map(line).collect()
}

/// With its views decoded too, so that it can be encoded either way.
pub fn unpacked(mut update: Update) -> Update {
    let frames = match &mut update {
        Update::Frame { frame, .. } => frame.as_mut_slice(),
        Update::Done { reply: Reply::History { frames, .. }, .. } => frames,
        _ => &mut [],
    };
    for frame in frames {
        frame.view = brink_rules::by_id(frame.view.game()).unwrap().unpack(&frame.view).unwrap();
    }
    update
}

#[test]
fn every_released_message_has_the_same_bytes_and_the_same_json() {
    let (mut requests, mut updates, mut replies) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for release in releases() {
        for (binary, json) in transcript(&release.join("calls.txt")) {
            let call = Encoding::Binary.decode_call(&binary).unwrap();
            assert_eq!(Encoding::Json.decode_call(json.to_string().as_bytes()).unwrap(), call);
            assert_eq!(Encoding::Binary.encode_call(&call), binary);
            requests.insert(call.request.kind());
        }
        for (binary, json) in transcript(&release.join("updates.txt")) {
            let update = unpacked(Encoding::Binary.decode_update(&binary).unwrap());
            assert_eq!(Encoding::Binary.encode_update(&update), binary);
            assert_eq!(serde_json::to_value(&update).unwrap(), json);
            updates.insert(update.kind());
            if let Update::Done { reply, .. } = update {
                replies.insert(reply.kind());
            }
        }
    }
    for (recorded, kinds) in
        [(requests, Request::KINDS), (updates, Update::KINDS), (replies, Reply::KINDS)]
    {
        assert_eq!(
            recorded,
            kinds.iter().copied().collect(),
            "a new kind of message needs a new recording"
        );
    }
}

#[tokio::test]
async fn every_released_database_opens_whole_and_its_games_go_on() {
    for release in releases() {
        let site = Site::released(&release, |_| {}).await;
        let mut ada = Client::dial(&site.server.link(), TRANSPORTS[0]).await;
        ada.ask(None, sign_in("Ada", "", None)).await.unwrap();
        ada.ask(None, Request::WatchLobby { query: Some(Default::default()) }).await.unwrap();
        let phases: Value =
            serde_json::from_slice(&fs::read(release.join("phases.json")).unwrap()).unwrap();
        assert_eq!(ada.my_games.len(), phases.as_object().unwrap().len());
        for row in ada.my_games.clone().into_iter().map(|game| game.row) {
            ada.open(row.id).await;
            assert_eq!(ada.talk(row.id), ["Good luck"]);
            let recorded = phases[row.id.to_string()].as_array().unwrap();
            let frames = ada.history(row.id, None).await;
            assert!(
                frames.iter().map(|frame| frame.phase.as_str()).take(recorded.len()).eq(recorded),
                "{}",
                row.game
            );
            if row.stage == Stage::Playing {
                ada.pass(row.id).await;
                ada.until_at(row.id, |seen| {
                    seen.frame.as_ref().unwrap().step as usize >= recorded.len()
                })
                .await;
            }
        }
    }
}

#[test]
fn every_released_export_opens_whole() {
    for release in releases() {
        let text = fs::read_to_string(release.join("export.json")).unwrap();
        let (record, file) = (
            brink_rules::open_record(&text).unwrap(),
            serde_json::from_str::<Value>(&text).unwrap(),
        );
        assert_eq!(
            (record.frames.len(), record.messages.len()),
            (file["frames"].as_array().unwrap().len(), 1)
        );
    }
}

#[test]
fn every_released_profile_keeps_its_identity_and_settings() {
    for release in releases() {
        let folder = tempfile::TempDir::new().unwrap();
        fs::copy(release.join("profile.json"), folder.path().join("profile.json")).unwrap();
        let mut profile = ProfileFolder::open(Some(folder.path().into())).unwrap();
        assert_eq!(
            (profile.take_warning(), profile.name(), profile.setting("theme")),
            (None, "Ada", Some("light"))
        );
        let secret = profile.login(&PROFILE_LINK.parse::<Link>().unwrap()).unwrap().secret;
        assert!(
            fs::read_to_string(release.join("profile.json"))
                .unwrap()
                .contains(&hex::encode(secret.0))
        );
        assert_eq!(profile.recent().count(), 1);
    }
}

#[test]
fn an_export_that_names_what_its_map_or_table_lacks_is_refused() {
    let text = fs::read_to_string(fixtures().join("v1/export.json")).unwrap();
    for (sound, damaged, cause) in [
        (r#""A par""#, r#""A xxx""#, "A xxx"),
        (r#""par":"#, r#""xxx":"#, "not a province of this game's map"),
        (r#""fra""#, r#""usa""#, "not a power of this game's map"),
        (r#""map":"europe""#, r#""map":"world""#, "another game's map"),
        (r#""seat":6"#, r#""seat":7"#, "a seat that the table does not have"),
        (r#""step":1,"#, r#""step":2,"#, "step 1 is missing"),
    ] {
        let error =
            brink_rules::open_record(&text.replace(sound, damaged)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
