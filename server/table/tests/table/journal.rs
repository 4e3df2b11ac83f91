//! What a table stores: small rows, bounded snapshots, and older formats.

use brink_protocol::{Audience, NewTable, Request, Time, Update, Viewer};
use brink_table::{LoadError, Snapshot, Table};
use serde_json::{Value, json};

use crate::rig::{ENTROPY, EPOCH, MASTER, Rig, SPECTATOR, Who, house, person, wanted};
use crate::store::Store;

/// The bytes that something makes the table write, steps aside.
fn cost(rig: &mut Rig, act: impl FnOnce(&mut Rig)) -> usize {
    let before = rig.store.written;
    act(rig);
    rig.store.written - before
}

#[test]
fn an_order_a_vote_and_a_message_each_append_a_small_row_and_a_step_retires_them() {
    let mut rig = Rig::seated("standard", 7, "");
    let snapshot = rig.store.snapshot.clone();
    assert!(
        cost(&mut rig, |rig| rig.order(2, &["A par - bur", "A mar - spa", "F bre - mao"])) < 500
    );
    assert!(cost(&mut rig, |rig| rig.vote([1], brink_protocol::Motion::Draw)) < 100);
    assert!(cost(&mut rig, |rig| drop(rig.say(1, Audience::Table, "Hello"))) < 300);
    assert_eq!((rig.store.journal.len(), &rig.store.snapshot), (3, &snapshot));
    rig.resolve();
    assert_eq!(rig.store.journal.len(), 0);
}

#[test]
fn a_journal_that_grows_long_is_replaced_by_a_snapshot() {
    let mut rig = Rig::seated("cities", 2, "");
    let lengths = (0..300).map(|_| {
        rig.order(0, &[]);
        rig.store.journal.len()
    });
    assert!((100..=256).contains(&lengths.max().unwrap()));
}

#[test]
fn leaving_and_returning_costs_the_same_however_often_and_the_feed_shows_each_time() {
    let mut rig = Rig::seated("cities", 10, "delay_seconds=2592000 move_seconds=none");
    rig.stop_reloading();
    let costs: Vec<usize> = (0..3)
        .map(|_| {
            cost(&mut rig, |rig| {
                for _ in 0..90 {
                    rig.ok(1, Request::Leave {});
                    rig.ok(1, Request::Join { password: None });
                    rig.wait(1);
                }
            })
        })
        .collect();
    assert!(costs.iter().all(|cost| *cost < 90 * 1500), "{costs:?}");
    rig.ok(1, Request::Leave {});
    rig.resolve();
    assert!(rig.store.snapshot.len() < 5000);
    rig.house.player_hosted = true;
    rig.restart(0);
    rig.wait(2_592_000 - 1);
    assert!(!rig.info(SPECTATOR).seats[1].minded);
    rig.wait(1);
    assert!(rig.info(SPECTATOR).seats[1].minded && rig.store.held.is_empty());
}

#[test]
fn a_long_game_under_a_long_delay_is_loaded_and_shown_from_a_few_steps() {
    let options = "delay_seconds=86400 move_seconds=60 grace_seconds=0 misses=none turn_limit=9";
    let mut rig = Rig::seated("standard", 7, options);
    rig.wait(18 * 60);
    rig.wait(86_400 - 12 * 60);
    let snapshot = Snapshot::with_journal(&rig.store.snapshot, &rig.store.journal).unwrap();
    assert_eq!(snapshot.recent_step(), 17);
    let mut table = rig.store.load(rig.rules, house(), Time(0));
    assert_eq!(table.wanted_steps(), None);
    let open = Request::Open { password: None, eyes: None };
    assert!(table.handle(&person(SPECTATOR), Default::default(), open, rig.now).is_ok());
    assert_eq!(table.wanted_steps(), Some(5..7));

    rig.restart(4 * 60);
    rig.wait(8 * 60);
    let shown = rig.screen(SPECTATOR).frames.clone();
    let record = rig.history(SPECTATOR, Some(Viewer::Public)).unwrap();
    assert_eq!(shown, [&record[..=6], &record[10..]].concat());
}

#[test]
fn a_store_with_no_journal_still_works() {
    let rules = brink_rules::by_id("cities").unwrap();
    let wanted =
        wanted("cities", 2, "start_with=1 move_seconds=10 delay_seconds=45 grace_seconds=0");
    let id = brink_protocol::TableId::derive(b"whole");
    let mut table = Table::create(id, rules, &wanted, &person(0), house(), ENTROPY, EPOCH).unwrap();
    let (mut snapshot, mut steps, mut messages) = (String::new(), Vec::new(), Vec::new());
    let mut shown = Vec::new();
    for turn in 0..10 {
        let open = Request::Open { password: None, eyes: None };
        let now = Time(EPOCH.0 + turn * 10_000);
        assert!(table.handle(&person(SPECTATOR), Default::default(), open, now).is_ok());
        let output = table.flush();
        shown.extend(output.deliveries.into_iter().filter_map(|it| match it.update {
            Update::Frame { frame, .. } => {
                Some((frame.as_ref()?.step, frame?.report.title.is_empty()))
            }
            _ => None,
        }));
        if let Some(commit) = output.commit {
            snapshot = commit.snapshot;
            steps.extend(commit.steps.into_iter().map(|(_, json)| json));
            messages.extend(commit.messages.into_iter().map(|(_, json)| json));
        }
        let stored = Snapshot::parse(&snapshot).unwrap();
        let steps = &steps[stored.first_step() as usize..];
        let loaded = Table::load(rules, stored, steps, &messages, house(), Time(0)).unwrap();
        assert_eq!(table.difference(&loaded), None);
        table = loaded;
    }
    assert_eq!(shown, [(0, true), (1, false), (2, false), (3, false), (4, false)]);
}

#[test]
fn a_damaged_or_newer_table_is_refused_with_its_cause() {
    let mut rig =
        Rig::gathering(&NewTable { game_master: true, ..wanted("cities", 2, "") }).start_with(2);
    rig.resolve();
    let Store { snapshot, steps, .. } = &rig.store;
    let newer = snapshot.replacen(r#""format":2"#, r#""format":3"#, 1);
    assert!(matches!(Snapshot::parse(&newer), Err(LoadError::Newer(3))));
    for (json, row) in [
        (r#"{"format":1}"#, "[]"),
        ("[]", "[]"),
        (snapshot, r#"[["/no/such",1]]"#),
        (snapshot, "[[]]"),
    ] {
        assert!(matches!(
            Snapshot::with_journal(json, &[row.to_owned()]),
            Err(LoadError::Damaged(_))
        ));
    }
    let held: Vec<String> = rig.store.held.values().cloned().collect();
    for (steps, held) in [(&steps[..1], &held[..]), (&steps[..], &held[1..])] {
        let stored = brink_table::Stored::new(steps.to_vec(), Vec::new(), held.to_vec());
        let loaded =
            Table::restore(rig.rules, Snapshot::parse(snapshot).unwrap(), stored, house(), EPOCH);
        assert!(matches!(loaded, Err(LoadError::MissingSteps)));
    }
}

/// What someone sees on opening the table.
fn sight(rig: &mut Rig, who: Who) -> Value {
    rig.open(who);
    let screen = rig.screen(who);
    let step = screen.frames.last().map(|frame| frame.step);
    json!({"info": screen.info, "you": screen.you, "turn": screen.turn, "chat": screen.chat, "step": step})
}

/// The file holds tables as the first release stored them, in mid-phase and with news held back,
/// and what that release showed each person then and as time went on.
#[test]
fn a_table_in_the_first_format_shows_everyone_what_it_did_and_plays_on() {
    let tables: Vec<Value> = serde_json::from_str(include_str!("first_format.json")).unwrap();
    assert_eq!(tables.len(), 2);
    for stored in tables {
        let rows =
            |key: &str| stored[key].as_array().unwrap().iter().map(Value::to_string).collect();
        let snapshot = stored["snapshot"].to_string();
        let store = Store {
            snapshot,
            steps: rows("steps"),
            messages: rows("messages"),
            ..Store::default()
        };
        let rules = brink_rules::by_id(stored["snapshot"]["game"].as_str().unwrap()).unwrap();
        let mut rig =
            Rig::resume(rules, store, Time(stored["snapshot"]["updated"].as_u64().unwrap()));
        assert!(rig.store.snapshot.starts_with(r#"{"format":2"#));
        for seen in stored["seen"].as_array().unwrap() {
            rig.wait_until(Time(seen["at"].as_u64().unwrap()));
            let who = seen["who"].as_u64().unwrap() as Who;
            let (mut is, mut was) = (sight(&mut rig, who), seen["sight"].clone());
            // The game master now has these two live.
            for key in ["turn", "chat"].into_iter().filter(|_| who == MASTER) {
                (is[key], was[key]) = Default::default();
            }
            assert_eq!(is, was, "person {who} at {}", seen["at"]);
        }
        if rig.screen(0).turn.is_none() {
            rig.ok(0, Request::Start {});
        } else {
            rig.open(MASTER);
            rig.ok(MASTER, Request::TakeBack { step: rig.frame(MASTER).step });
        }
        let step = rig.frame(0).step;
        rig.wait(2 * rig.time_left());
        assert!(rig.frame(0).step > step);
    }
}
