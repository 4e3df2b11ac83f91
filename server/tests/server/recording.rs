//! Makes a release's folder under `fixtures/`, from a real server.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use brink_protocol::codec::Encoding;
use brink_protocol::{Audience, Call, Record, Request, Stage, TableId, Update, Uuid, Viewer};
use brink_remote::ProfileFolder;
use serde_json::json;

use crate::formats::{PROFILE_LINK, fixtures, unpacked};
use crate::rig::{Client, Site, sign_in, wanted};

/// One of every kind. Those that are refused here still fix their own bytes.
fn every_request(finished: TableId, start: brink_protocol::Time) -> Vec<Request> {
    let of_the_first_release = json!([
        sign_in("Ada", "Ada", Some("unused")),
        {"ping": {}}, {"rename": {"name": "Ada"}}, {"profile": {"name": "Ada"}},
        {"watch_lobby": {"query": {"game": "mad", "pace": "live"}}}, {"watch_my_games": {"besides": "0123456789"}},
        {"create_table": {"table": {"game": "chess", "password": "p", "webhook": "w", "options": {"a": "b"}}}},
        {"open": {"eyes": {"seat": 1}}}, {"join": {}}, {"choose_seat": {"seat": 2}}, {"confirm": {"ready": true}},
        {"start": {}}, {"add_bot": {"level": "easy"}}, {"remove": {"guest": 2}}, {"rematch": {}},
        {"submit": {"decision": 0, "orders": ["A par - bur"], "ready": true}}, {"legal_orders": {}},
        {"vote": {"motion": "slow", "yes": false}}, {"history": {"from": 1, "count": 1, "eyes": "public"}},
        {"say": {"audience": {"seats": [99]}, "text": "Psst"}}, {"messages": {"before": 1}},
        {"mark_read": {"message": 1}}, {"mute": {"message": 1, "muted": true}},
        {"report_message": {"message": 1, "reason": "Rude"}},
        {"offer_deal": {"to": 0, "terms": "peace", "turns": 2}}, {"offer_deal": {"to": 1, "terms": "peace", "turns": 2}},
        {"answer_deal": {"deal": 1, "yes": true}}, {"ask_for_seat": {"seat": 1}},
        {"approve": {"applicant": 1, "yes": true}}, {"decree": {"motion": {"concede": 1}}},
        {"vacate": {"seat": 1}}, {"take_back": {"step": 1}}, {"undo_extension": {}}
    ]);
    let of_the_evening = json!([
        {"rematch_as": {"game": "mad", "players": 7, "options": {"fog": "true"}}}, {"take_aim": {"decision": 1}},
        {"offer_pact": {"to": 1, "turns": 2, "counters": 1, "clauses": [
            {"by": 0, "duty": "peace"}, {"by": 0, "duty": "no_first_strike"}, {"by": 0, "duty": {"stay_out": {"province": "bur"}}},
            {"by": 0, "duty": {"support": {"by": "mar", "from": "mun", "to": "bur"}}}, {"by": 1, "duty": {"attack": {"seat": 2}}},
            {"by": 1, "duty": {"fire": {"city": {"nation": 2, "number": 1}, "nukes": 3}}}, {"by": 1, "duty": {"lend": {"credits": 2}}},
            {"by": 0, "duty": {"repay": {"credits": 3}}}, {"by": 1, "duty": {"vote": {"members": ["cub", "fra", "ken"]}}},
            {"by": 1, "duty": "give_technology"}, {"by": 1, "duty": {"give_credits": {"credits": 1}}}]}},
        {"set_note": {"about": {"group": [0, 1, 2]}, "text": "The north"}}, {"set_note": {"about": "sandbox", "text": "[]"}},
        {"close": {}}
    ]);
    let of_the_club = json!([
        {"watch_hall": {"on": true}}, {"personal": {"act": {"say": {"text": "Hello"}}}},
        {"personal": {"act": {"report": {"message": 1, "reason": "Rude"}}}}, {"personal": {"act": {"hide": {"hidden": false}}}},
        {"personal": {"act": {"block": {"name": "Bob", "blocked": true}}}}, {"personal": {"act": {"seek": {"seek": {"game": "mad", "pace": "slow"}}}}},
        {"personal": {"act": {"delete_account": {"name": "Nobody"}}}}, {"moderate": {"act": {"remove_name": {"table": "0123456789"}}}},
        {"tournament": {"step": {"create": {"format": {"name": "Cup", "game": "mad", "rounds": [start]}}}}},
        {"tournament": {"step": {"call_off": {"id": "0123456789"}}}},
        {"look": {"at": {"leaders": {"game": "mad"}}}}, {"look": {"at": {"career": {"name": "Ada"}}}},
        {"look": {"at": {"results": {"tables": [finished]}}}}, {"look": {"at": "tournaments"}},
        {"look": {"at": {"desk": {"search": "A"}}}}, {"look": {"at": {"my_data": {"page": 0}}}},
        {"edit": {"name": "New", "description": "Be kind", "players": 3, "options": {"fog": "true"}}},
        {"rank_seats": {"seats": [2, 0]}}, {"assign_seat": {"guest": 1, "seat": 2}}, {"stand_by": {"yes": true}},
        {"announce": {"text": "Hear this"}}, {"nudge": {}}, {"set_deadline": {"decision": 1, "at": 2}}, {"hand_over": {"to": 1}}
    ]);
    let lists = [of_the_first_release, of_the_evening, of_the_club];
    lists
        .into_iter()
        .flat_map(|list| serde_json::from_value::<Vec<Request>>(list).unwrap())
        .collect()
}

fn write_transcript(path: &Path, messages: impl Iterator<Item = [Vec<u8>; 2]>) {
    let line = |[binary, json]: [Vec<u8>; 2]| {
        format!("{} {}\n", hex::encode(binary), String::from_utf8(json).unwrap())
    };
    fs::write(path, messages.map(line).collect::<String>()).unwrap();
}

async fn play(ada: &mut Client, game: &str, options: &str, decisions: usize) -> TableId {
    let clocks = "move_seconds=none retreat_seconds=none build_seconds=none delay_seconds=0";
    let table =
        ada.create(wanted(game, 3, &format!("start_with=1 bots=random {clocks} {options}"))).await;
    ada.ok(table, Request::Say { audience: Audience::Table, text: "Good luck".into() }).await;
    for _ in 0..decisions {
        ada.pass(table).await;
    }
    table
}

#[tokio::test]
#[ignore = "writes fixtures/$RELEASE"]
async fn record_a_release() {
    let folder = fixtures().join(std::env::var("RELEASE").unwrap());
    fs::create_dir(&folder).expect("a released folder never changes");
    let site = Site::with(|config| config.limits.request_burst = 10_000).await;
    let mut ada = site.client("Ada").await;
    crate::operators::admin(&site, &["moderator", "Ada"]).await.unwrap();
    let mut tables = vec![play(&mut ada, "mad", "turn_limit=2 fog=true", 10).await];
    for game in brink_rules::GAMES {
        tables.push(
            play(&mut ada, game.info().id, "", if game.info().id == "cities" { 1 } else { 7 })
                .await,
        );
    }

    let (frames, seen) =
        (ada.history(tables[0], Some(Viewer::Everything)).await, ada.seen(tables[0]));
    let (table, messages) = (seen.info.clone().unwrap(), seen.chat.clone());
    assert_eq!(table.stage, Stage::Finished);
    let before = messages[0].id;
    fs::write(folder.join("export.json"), Record { table, frames, messages }.to_json().unwrap())
        .unwrap();

    ada.ok(tables[0], Request::Messages { before }).await;
    let mut calls: Vec<Call> = every_request(tables[0], site.clock.wall() + crate::rig::DAY)
        .into_iter()
        .map(|request| Call { id: Uuid::new_v4(), table: Some(tables[1]), request })
        .collect();
    for call in &calls {
        ada.call(call).await.ok();
    }
    calls.push(Call { id: Uuid::nil(), table: None, request: Request::Leave {} });
    let encodings = [Encoding::Binary, Encoding::Json];
    write_transcript(
        &folder.join("calls.txt"),
        calls.iter().map(|call| encodings.map(|encoding| encoding.encode_call(call))),
    );

    // The last update of each kind, and the last frame of each table.
    let mut heard = std::mem::take(&mut ada.heard);
    heard.push(Update::Notice { text: "Back in five".into() });
    heard.push(Update::Goodbye { reason: "The server is stopping".into(), retry: true });
    heard.push(Update::Dropped { table: tables[0], reason: "A fault".into() });
    heard.push(Update::Absent { table: tables[0], guests: vec![1] });
    heard.push(Update::Scores { table: tables[0], scores: vec![Default::default()] });
    let key = |update: &Update| match update {
        Update::Done { reply, .. } => (update.kind(), reply.kind(), None),
        Update::Frame { table, .. } => (update.kind(), 0, Some(*table)),
        _ => (update.kind(), 0, None),
    };
    let last: BTreeMap<_, _> = heard.into_iter().map(|update| (key(&update), update)).collect();
    let updates = last.into_values().map(unpacked);
    write_transcript(
        &folder.join("updates.txt"),
        updates.map(|update| encodings.map(|encoding| encoding.encode_update(&update))),
    );

    let mut phases = BTreeMap::new();
    for table in tables {
        phases.insert(
            table,
            ada.history(table, None).await.into_iter().map(|frame| frame.phase).collect::<Vec<_>>(),
        );
    }
    fs::write(folder.join("phases.json"), json!(phases).to_string()).unwrap();
    drop(ada);
    site.restart(|db| {
        assert!(db.execute("VACUUM INTO ?", [folder.join("brink.db").to_str()]).is_ok())
    })
    .await;

    let scratch = tempfile::TempDir::new().unwrap();
    let (mut profile, link) =
        (ProfileFolder::open(Some(scratch.path().into())).unwrap(), PROFILE_LINK.parse().unwrap());
    profile.set_name("Ada").unwrap();
    profile.set_setting("theme", Some("light")).unwrap();
    profile.login(&link).unwrap();
    profile.remember(&link, "Example").unwrap();
    fs::copy(scratch.path().join("profile.json"), folder.join("profile.json")).unwrap();
}
