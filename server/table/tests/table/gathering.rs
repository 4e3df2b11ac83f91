//! Before the start.

use brink_protocol::{NewTable, Occupant, Profile, Refused, Request, Role, SeatId, Stage};
use brink_table::Entropy;

use crate::rig::{ENTROPY, EPOCH, Rig, SPECTATOR, wanted};

fn join(password: Option<&str>) -> Request {
    Request::Join { password: password.map(Into::into) }
}

#[test]
fn bad_settings_are_refused_by_name() {
    for (players, options, cause) in [
        (7, "colour=blue", "no option \"colour\""),
        (7, "move_seconds=0", "move_seconds cannot be \"0\""),
        (7, "time_zone=Mars/Olympus", "America/New_York"),
        (7, "moves_at=someday_12:00", "tue 12:00"),
        (7, "moves_at=tue_25:00", "tue 12:00"),
        (7, "bots=clever", "one of random, greedy"),
        (3, "start_with=4", "3 seats"),
        (3, "start_at=5", "already passed"),
        (11, "", "2 to 10 players"),
    ] {
        let refused = Rig::create(
            brink_rules::by_id("cities").unwrap(),
            &wanted("cities", players, options),
            ENTROPY,
        );
        let reason = refused.err().unwrap().reason;
        assert!(reason.contains(cause), "{options}: {reason}");
    }
}

#[test]
fn two_people_taking_the_last_seat_get_one_seat_and_one_answer() {
    let mut rig = Rig::gathering(&wanted("cities", 2, ""));
    rig.join(1);
    assert_eq!(rig.refused(2, join(None)), "Every seat at this table is taken");
    rig.ok(1, join(None));
    assert_eq!((rig.info(0).guests.len(), rig.listing().row.open_seats), (2, 0));
}

#[test]
fn a_password_guards_both_sitting_and_watching() {
    let mut rig =
        Rig::gathering(&NewTable { password: Some("swordfish".into()), ..wanted("cities", 3, "") });
    for request in [join(None), join(Some("tuna")), Request::Open { password: None, eyes: None }] {
        assert_eq!(rig.ask(1, request).unwrap_err().code, Refused::PASSWORD);
    }
    rig.ok(1, join(Some("swordfish")));
    rig.restart(1);
    rig.open(1);
    assert!(rig.listing().row.has_password);
    assert!(!format!("{:?}", rig.screen(1).heard).contains("swordfish"));
}

#[test]
fn chosen_powers_are_kept_and_the_rest_are_drawn() {
    let mut drawn = std::collections::BTreeSet::new();
    for seed in 0..20 {
        let (rules, entropy) =
            (brink_rules::by_id("standard").unwrap(), Entropy { table: [seed; 32], ..ENTROPY });
        let mut rig = Rig::create(rules, &wanted("standard", 7, ""), entropy).unwrap();
        rig.join(1);
        rig.ok(1, Request::ChooseSeat { seat: Some(SeatId(2)) });
        assert_eq!(
            rig.refused(0, Request::ChooseSeat { seat: Some(SeatId(2)) }),
            "Someone else has chosen France"
        );
        rig.ok(0, Request::Start {});
        assert_eq!(rig.you(1).role, Role::Player(SeatId(2)));
        drawn.insert(format!("{:?}", rig.you(0).role));
    }
    assert!(drawn.len() >= 5, "{drawn:?}");
    let mut rig = Rig::gathering(&wanted("standard", 7, "powers=draw"));
    assert!(rig.refused(0, Request::ChooseSeat { seat: Some(SeatId(2)) }).contains("drawn"));
}

#[test]
fn the_ready_check_waits_for_everyone_and_a_no_calls_it_off() {
    let mut rig = Rig::gathering(&wanted("cities", 4, "ready_check=true"));
    (1..3).for_each(|who| rig.join(who));
    rig.ok(1, Request::Confirm { ready: true });
    rig.ok(0, Request::Start {});
    assert!(rig.screen(1).my_game.as_ref().unwrap().needs_you, "an earlier yes must not count");
    rig.ok(2, Request::Confirm { ready: false });
    assert_eq!(rig.info(0).stage, Stage::Gathering);
    rig.ok(0, Request::Start {});
    rig.ok(1, Request::Confirm { ready: true });
    assert_eq!(rig.info(0).stage, Stage::ReadyCheck);
    rig.ok(2, Request::Confirm { ready: true });
    assert_eq!(rig.info(0).stage, Stage::Playing);
}

#[test]
fn the_host_adds_bots_and_removes_people_and_is_succeeded_on_leaving() {
    let mut rig = Rig::gathering(&wanted("cities", 4, ""));
    (1..3).for_each(|who| rig.join(who));
    rig.ok(0, Request::AddBot { level: Some("Random".into()) });
    rig.ok(0, Request::Remove { guest: 2 });
    assert!(rig.refused(1, join(None)).contains("removed"));
    assert_eq!(rig.screen(1).my_game, None);
    rig.ok(0, Request::Leave {});
    assert!(rig.you(2).host);
    rig.ok(2, Request::Start {});
    let bots = |level: &str| {
        rig.info(2)
            .seats
            .iter()
            .filter(|seat| seat.occupant == Some(Occupant::Bot { level: level.into() }))
            .count()
    };
    assert_eq!((bots("random"), bots("greedy")), (1, 2));
}

#[test]
fn a_table_starts_by_itself_on_schedule_or_when_enough_have_come() {
    let mut rig =
        Rig::gathering(&wanted("cities", 4, &format!("start_at={}", EPOCH.0 / 1000 + 100_000)));
    rig.wait(99_999);
    assert_eq!(rig.info(0).stage, Stage::Gathering);
    rig.wait(1);
    assert_eq!(rig.info(0).stage, Stage::Playing);

    let mut rig = Rig::gathering(&wanted("cities", 4, "start_with=2"));
    assert_eq!(rig.info(0).stage, Stage::Gathering);
    rig.join(1);
    assert_eq!(rig.info(0).stage, Stage::Playing);
}

#[test]
fn stale_and_empty_tables_leave_the_lobby_and_unlisted_ones_are_never_in_it() {
    let mut rig = Rig::gathering(&wanted("cities", 4, ""));
    rig.wait(5 * 3600);
    rig.join(1);
    rig.wait(6 * 3600 - 1);
    assert!(rig.listing().listed);
    rig.wait(1);
    assert_eq!((rig.listing().listed, rig.info(1).stage), (false, Stage::Cancelled));
    assert_eq!(rig.refused(SPECTATOR, join(None)), "This table has closed");

    let mut rig = Rig::gathering(&wanted("cities", 4, ""));
    rig.ok(0, Request::Leave {});
    assert!(!rig.listing().listed);
    assert!(!Rig::gathering(&wanted("cities", 4, "visibility=unlisted")).listing().listed);
}

#[test]
fn a_table_can_ask_for_a_record() {
    let mut rig = Rig::gathering(&wanted("cities", 4, "min_games=3 min_reliability=90"));
    let record = |played, missed| Profile { played, deadlines: 100, missed, ..Profile::default() };
    rig.profiles.extend([(1, record(2, 0)), (2, record(3, 11)), (3, record(3, 10))]);
    assert!(rig.refused(1, join(None)).contains("3 finished games, and you have 2"));
    assert!(rig.refused(2, join(None)).contains("90%, and yours is 89%"));
    rig.join(3);
}

#[test]
fn an_absent_host_is_marked_and_passes_the_role_on() {
    for (options, patience) in [("", 60), ("move_seconds=86400", 2 * 86_400)] {
        let mut rig = Rig::gathering(&wanted("cities", 4, options));
        (1..3).for_each(|who| rig.join(who));
        rig.ok(1, Request::Close {});
        rig.table.unwatch(brink_table::PlayerId(0));
        rig.wait(patience - 1);
        assert_eq!((&rig.screen(2).absent, rig.you(2).host), (&vec![1, 2], false));
        rig.wait(1);
        rig.open(0);
        assert_eq!((&rig.screen(2).absent, rig.you(0).host), (&vec![2], false));
        rig.ok(2, Request::Start {});
    }
}

#[test]
fn a_host_who_is_back_in_time_or_was_kept_away_by_the_server_stays_host() {
    let mut rig = Rig::gathering(&wanted("cities", 4, ""));
    rig.join(1);
    rig.ok(0, Request::Close {});
    rig.restart(600);
    rig.wait(59);
    rig.open(0);
    rig.wait(600);
    assert!(rig.you(0).host && rig.screen(1).absent.is_empty());
}
