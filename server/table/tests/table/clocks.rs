//! Deadlines, weekly schedules, downtime and votes.

use brink_protocol::{EndingKind, Motion, NewTable, Pace, Request, SeatId, Stage, Time};
use brink_table::Weekly;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::rig::{Rig, wanted};

const WEEK: &str =
    "time_zone=America/New_York moves_at=tue_12:00 retreats_at=wed_12:00 builds_at=thu_12:00";

fn time(utc: &str) -> Time {
    Time(utc.parse::<Timestamp>().unwrap().as_millisecond() as u64)
}

#[test]
fn moves_retreats_and_builds_each_have_their_own_time() {
    let mut rig =
        Rig::seated("standard", 7, "move_seconds=600 retreat_seconds=70 build_seconds=80");
    assert_eq!(rig.time_left(), 600);
    rig.order(0, &["A vie - tyr"]);
    rig.order(2, &["A mar - spa"]);
    rig.resolve();
    rig.order(0, &["A tyr - ven", "F tri S A tyr - ven"]);
    rig.resolve();
    assert_eq!((rig.frame(0).phase.as_str(), rig.time_left()), ("F1901R", 70));
    rig.wait(70);
    assert_eq!((rig.frame(0).phase.as_str(), rig.time_left()), ("W1901A", 80));
}

#[test]
fn weekly_deadlines_keep_to_the_wall_clock_across_both_daylight_saving_changes() {
    for (zone, weekly, after, expected) in [
        ("America/New_York", "tue 12:00", "2027-03-09T16:59Z", "2027-03-09T17:00Z"),
        ("America/New_York", "tue 12:00", "2027-03-09T17:00Z", "2027-03-16T16:00Z"),
        ("America/New_York", "tue 12:00", "2027-11-02T16:00Z", "2027-11-09T17:00Z"),
        ("Europe/London", "Thursday 9:30", "2027-03-25T09:30Z", "2027-04-01T08:30Z"),
        ("Australia/Sydney", "mon 0:00", "2027-03-29T00:00Z", "2027-04-04T14:00Z"),
        // The hour that is skipped, and the hour that comes twice but is due once.
        ("America/New_York", "sun 2:30", "2027-03-13T00:00Z", "2027-03-14T07:30Z"),
        ("America/New_York", "sun 1:30", "2027-11-06T00:00Z", "2027-11-07T05:30Z"),
        ("America/New_York", "sun 1:30", "2027-11-07T05:30Z", "2027-11-14T06:30Z"),
    ] {
        let schedule = Weekly::parse(weekly, TimeZone::get(zone).unwrap()).unwrap();
        assert_eq!(
            schedule.next_after(time(after)),
            Some(time(expected)),
            "{weekly} after {after}"
        );
    }
}

/// New World Order, ruling 22.
#[test]
fn a_table_on_the_new_world_order_week_is_due_at_noon_in_new_york_all_year() {
    let mut rig = Rig::seated("cities", 2, &format!("{WEEK} grace_seconds=0 misses=none"));
    assert_eq!(rig.listing().row.pace, Pace::Slow);
    let mut due = Vec::new();
    for _ in 0..2 {
        for _ in 0..2 {
            due.push(rig.turn(0).deadline.unwrap());
            rig.wait_until(due[due.len() - 1]);
        }
        rig.restart(time("2027-03-01T00:00Z").max(rig.now).since(rig.now).as_secs());
        rig.resolve();
    }
    let expected =
        ["2027-01-05T17:00Z", "2027-01-12T17:00Z", "2027-03-09T17:00Z", "2027-03-16T16:00Z"];
    assert_eq!(due, expected.map(time));
}

#[test]
fn a_webhook_is_told_each_slow_deadline_and_nothing_else() {
    let hooked = |options| NewTable {
        webhook: Some("https://hooks.example/token".into()),
        ..wanted("standard", 7, options)
    };
    let mut rig = Rig::gathering(&hooked(WEEK)).start_with(7);
    rig.order(2, &["A par - bur"]);
    rig.wait(120);
    rig.resolve();
    rig.wait(120);
    let texts: Vec<&str> = rig.reminders.iter().map(|(_, text)| text.as_str()).collect();
    assert_eq!(
        texts,
        [
            "Diplomacy: Spring 1901 moves due Tue 5 Jan 2027 12:00 EST",
            "Diplomacy: Fall 1901 moves due Tue 12 Jan 2027 12:00 EST"
        ]
    );
    assert!(!format!("{:?}{:?}", rig.screen(0).heard, rig.listings).contains("token"));

    let mut live = Rig::gathering(&hooked("")).start_with(7);
    live.wait(1000);
    assert!(live.reminders.is_empty());
}

#[test]
fn nobody_misses_a_turn_because_the_server_was_away() {
    for (options, away, left) in [
        ("", 4000, 300),
        ("move_seconds=2", 60, 30),
        ("move_seconds=86400", 90_000, 17_280),
        ("move_seconds=86400", 400, 86_000),
    ] {
        let mut rig = Rig::seated("cities", 2, options);
        rig.restart(away);
        assert_eq!((rig.frame(0).step, rig.time_left()), (0, left), "{options}");
    }
}

#[test]
fn a_game_hosted_from_a_client_comes_back_paused() {
    let mut rig = Rig::seated("cities", 3, "");
    rig.house.player_hosted = true;
    rig.restart(100_000);
    assert!(rig.info(1).pause.unwrap().reason.contains("host was away"));
    rig.wait(4000);
    rig.vote([0], Motion::Resume);
    assert_eq!(
        (rig.frame(0).step, rig.time_left(), rig.turn(0).pause_seconds_left),
        (0, 300, 1800)
    );
}

/// Field report 15.
#[test]
fn a_pause_stops_the_clock_has_a_budget_and_ends_by_itself() {
    let mut rig = Rig::seated("cities", 3, "pause_seconds=1000");
    rig.wait(100);
    rig.vote(0..2, Motion::Pause);
    assert_eq!((rig.info(0).pause, rig.turn(0).votes[0].needed), (None, Some(3)));
    rig.vote([2], Motion::Pause);
    assert_eq!(rig.turn(0).deadline, None);
    rig.wait(400);
    rig.vote([1], Motion::Resume);
    assert_eq!((rig.time_left(), rig.turn(0).pause_seconds_left), (200, 600));

    rig.vote(0..3, Motion::Pause);
    rig.resolve();
    rig.wait(599);
    assert_eq!(rig.frame(0).step, 0, "nothing resolves in a pause");
    rig.wait(1);
    assert_eq!((rig.frame(0).step, rig.info(0).pause), (1, None));
    assert!(rig.refused(0, Request::Vote { motion: Motion::Pause, yes: true }).contains("used up"));
}

/// Field report 15.
#[test]
fn an_absent_player_does_not_block_a_draw() {
    let mut rig = Rig::seated("cities", 3, "grace_seconds=0 misses=1");
    rig.order(0, &[]);
    rig.order(1, &[]);
    rig.wait(300);
    rig.vote(0..2, Motion::Draw);
    let ending = rig.info(0).ending.unwrap();
    assert_eq!((ending.kind, ending.winners.len()), (EndingKind::Draw, 3));
}

#[test]
fn a_vote_can_be_withdrawn_and_lapses_with_the_season() {
    let mut rig = Rig::seated("cities", 2, "");
    rig.vote([0], Motion::Draw);
    rig.ok(0, Request::Vote { motion: Motion::Draw, yes: false });
    rig.vote([1], Motion::Draw);
    rig.resolve();
    rig.vote([0], Motion::Draw);
    assert_eq!(rig.info(0).stage, Stage::Playing);
}

#[test]
fn votes_extend_slow_down_and_concede() {
    let mut rig = Rig::seated("cities", 3, "delay_seconds=0");
    rig.vote(0..3, Motion::Extend);
    assert_eq!(rig.time_left(), 600);
    rig.vote(0..3, Motion::Slow);
    rig.restart(0);
    rig.resolve();
    assert_eq!(rig.time_left(), 86_400);
    assert!(
        rig.refused(1, Request::Vote { motion: Motion::Concede(SeatId(1)), yes: true })
            .contains("yourself")
    );
    assert!(
        rig.refused(1, Request::Vote { motion: Motion::Concede(SeatId(9)), yes: true })
            .contains("not in the game")
    );
    rig.vote([0, 2], Motion::Concede(SeatId(1)));
    assert_eq!(rig.info(0).ending.unwrap().winners, [SeatId(1)]);
    assert_eq!(
        rig.credits.iter().map(|credit| credit.won).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn above_ten_voters_two_thirds_pause_and_extend_and_there_is_no_grace() {
    let mut rig = Rig::gathering(&wanted("nwo", 42, "")).start_with(12);
    rig.vote(0..7, Motion::Extend);
    assert_eq!((rig.time_left(), rig.turn(0).votes[0].needed), (120, Some(8)));
    rig.vote([7], Motion::Extend);
    assert_eq!(rig.time_left(), 240);
    rig.vote(0..8, Motion::Pause);
    rig.vote(0..4, Motion::Resume);
    assert!(rig.info(0).pause.is_some());
    rig.vote([4], Motion::Resume);
    rig.wait(240 + 300);
    assert_eq!(rig.frame(0).phase, "F2011M");
}

#[test]
fn a_phase_that_resolves_early_does_not_leave_the_next_only_hours() {
    let mut rig =
        Rig::seated("standard", 7, "moves_at=mon_3:00 retreats_at=mon_6:00 builds_at=mon_9:00");
    let hours = |rig: &Rig| (rig.frame(0).phase.clone(), rig.time_left() / 3600);
    assert_eq!(hours(&rig), ("S1901M".to_owned(), 3));
    rig.order(0, &["A vie - tyr"]);
    rig.resolve();
    assert_eq!(hours(&rig), ("F1901M".to_owned(), 7 * 24 + 3));
    rig.order(0, &["A tyr - ven", "F tri S A tyr - ven"]);
    rig.resolve();
    assert_eq!(hours(&rig), ("F1901R".to_owned(), 7 * 24 + 6));
    rig.wait(rig.time_left());
    assert_eq!(
        hours(&rig),
        ("W1901A".to_owned(), 3),
        "the schedule itself gives builds three hours"
    );
}

#[test]
fn a_deadline_is_extended_at_most_five_times() {
    let mut rig = Rig::seated("cities", 2, "");
    (0..5).for_each(|_| rig.vote(0..2, Motion::Extend));
    assert!(
        rig.refused(0, Request::Vote { motion: Motion::Extend, yes: true }).contains("5 times")
    );
    assert_eq!(rig.time_left(), 1800);
}
