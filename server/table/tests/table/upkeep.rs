//! Tables that nobody is playing close, and a wrong clock does no lasting harm.

use std::time::Duration;

use brink_protocol::{EndingKind, Motion, NewTable, Refused, Request, Stage, Time};

use crate::leak::toy::Toy;
use crate::rig::{ENTROPY, EPOCH, MASTER, Rig, SPECTATOR, wanted};

const DAY: u64 = 86_400;

fn stage(rig: &Rig) -> Stage {
    rig.table.stage()
}

#[test]
fn a_game_ends_when_its_game_master_is_the_last_to_leave() {
    let mut rig =
        Rig::gathering(&NewTable { game_master: true, ..wanted("cities", 3, "") }).start_with(2);
    (0..2).for_each(|who| drop(rig.ok(who, Request::Leave {})));
    assert_eq!(stage(&rig), Stage::Playing);
    rig.ok(MASTER, Request::Leave {});
    assert_eq!(rig.info(0).ending.unwrap().kind, EndingKind::Nobody);
}

#[test]
fn with_no_clock_a_vanished_player_is_minded_after_30_days_and_an_empty_game_closes() {
    let mut rig = Rig::seated("cities", 2, "move_seconds=none");
    rig.submit(0, &[], true);
    rig.wait(30 * DAY - 1);
    assert_eq!(rig.frame(0).step, 0);
    rig.wait(1);
    assert_eq!((rig.frame(0).step, rig.info(0).seats[1].minded), (1, true));
    rig.restart(40 * DAY);
    assert_eq!(stage(&rig), Stage::Playing, "the server's absence is nobody's fault");
    rig.wait(DAY + 120);
    assert!(rig.info(SPECTATOR).ending.unwrap().reason.contains("30 days"));
    assert_eq!(rig.store.wake, None);
}

#[test]
fn a_game_on_a_players_own_machine_waits_for_ever() {
    let mut rig = Rig::seated("cities", 2, "move_seconds=none");
    rig.house.player_hosted = true;
    rig.restart(400 * DAY);
    rig.wait(400 * DAY);
    assert_eq!((stage(&rig), rig.frame(0).step), (Stage::Playing, 0));
}

#[test]
fn a_game_with_a_clock_closes_once_everyone_has_long_been_silent() {
    for (seconds, step) in [(1, 152), (604_800, 7)] {
        let options = format!("misses=none grace_seconds=0 move_seconds={seconds}");
        let mut rig =
            Rig::create(&Toy, &wanted("toy", 2, &options), ENTROPY).unwrap().start_with(2);
        rig.wait(400 * DAY);
        assert!(rig.info(0).ending.unwrap().reason.contains("long stopped playing"));
        assert_eq!(rig.frame(0).step, step);
    }
}

#[test]
fn a_start_is_at_most_a_year_away_and_a_stored_one_that_is_further_does_not_keep_its_table() {
    let at = |days| wanted("cities", 2, &format!("start_at={}", EPOCH.0 / 1000 + days * DAY));
    let refused =
        Rig::create(brink_rules::by_id("cities").unwrap(), &at(366), ENTROPY).err().unwrap();
    assert_eq!(
        (refused.code.as_str(), refused.reason.contains("365 days")),
        (Refused::LIMIT, true)
    );

    let mut rig = Rig::gathering(&at(365));
    let start = (EPOCH.0 / 1000 + 365 * DAY).to_string();
    rig.store.snapshot = rig.store.snapshot.replace(&start, "32503680000");
    rig.restart(0);
    rig.wait(366 * DAY);
    assert_eq!(stage(&rig), Stage::Cancelled);
}

#[test]
fn a_stall_across_a_deadline_counts_as_being_away() {
    let mut rig = Rig::seated("cities", 2, "move_seconds=60 grace_seconds=0");
    rig.now = rig.now + Duration::from_secs(65);
    rig.table.come_back(rig.now);
    rig.order(0, &[]);
    assert_eq!((rig.frame(0).step, rig.time_left()), (0, 60));
}

/// One request comes with the clock wrong by this many seconds.
fn blip(rig: &mut Rig, seconds: i64) {
    let right = rig.now;
    rig.now = Time(right.0.checked_add_signed(seconds * 1000).unwrap());
    rig.say(0, brink_protocol::Audience::Table, "What is the time?").unwrap();
    rig.now = right;
}

#[test]
fn a_clock_that_was_a_day_fast_leaves_no_day_on_later_turns_or_on_the_feed() {
    for restart in [false, true] {
        let mut rig =
            Rig::seated("cities", 2, "move_seconds=3 grace_seconds=0 misses=none delay_seconds=5");
        blip(&mut rig, DAY as i64);
        if restart {
            rig.restart(0);
        }
        rig.order(0, &[]);
        assert_eq!(rig.time_left(), 3);
        rig.wait(6);
        assert_eq!((rig.frame(0).step, rig.time_left(), rig.frame(SPECTATOR).step), (3, 3, 1));
    }
}

#[test]
fn a_wrong_clock_takes_nothing_from_a_slow_deadline_or_a_pause() {
    let mut rig = Rig::seated("cities", 2, "move_seconds=259200");
    blip(&mut rig, DAY as i64);
    rig.order(0, &[]);
    assert_eq!(rig.time_left(), 3 * DAY);

    let mut rig = Rig::seated("cities", 2, "move_seconds=259200");
    rig.now = rig.now + Duration::from_secs(DAY);
    rig.vote(0..2, Motion::Pause);
    rig.now = EPOCH;
    rig.order(0, &[]);
    assert_eq!(rig.info(0).pause.unwrap().until.since(EPOCH).as_secs(), 7 * DAY);
}

#[test]
fn a_clock_that_was_a_day_slow_neither_ends_the_turn_nor_opens_the_feed() {
    let mut rig = Rig::seated("cities", 2, "grace_seconds=0");
    rig.wait(200);
    rig.resolve();
    blip(&mut rig, -(DAY as i64));
    rig.order(0, &[]);
    assert_eq!((rig.frame(0).step, rig.time_left(), rig.frame(SPECTATOR).step), (1, 300, 0));
}
