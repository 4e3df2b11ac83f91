//! Misses, minded seats, replacements and the game master.

use brink_protocol::{
    Audience, EndingKind, Motion, NewTable, Profile, Request, Role, SeatId, Stage, Viewer,
};

use crate::rig::{MASTER, Rig, SPECTATOR, wanted};

fn minded(rig: &Rig, seat: usize) -> bool {
    rig.info(0).seats[seat].minded
}

/// Person 0 saves orders, and the deadline passes.
fn only_the_host_plays(rig: &mut Rig) {
    rig.order(0, &[]);
    rig.wait(rig.time_left());
}

fn ask_for(seat: u8) -> Request {
    Request::AskForSeat { seat: SeatId(seat), password: None }
}

#[test]
fn a_first_miss_earns_grace_and_the_second_a_bot_until_the_owner_returns() {
    let mut rig = Rig::seated("cities", 2, "delay_seconds=0");
    only_the_host_plays(&mut rig);
    assert_eq!((rig.frame(0).step, rig.time_left()), (0, 60));
    only_the_host_plays(&mut rig);
    assert_eq!((rig.frame(0).step, minded(&rig, 1)), (1, false));
    only_the_host_plays(&mut rig);
    assert_eq!((rig.frame(0).step, minded(&rig, 1), rig.listing().row.open_seats), (2, true, 1));

    rig.play_bots();
    assert_eq!(rig.turn(0).ready, [SeatId(1)]);
    rig.join(1);
    assert_eq!(
        (minded(&rig, 1), rig.you(1).ready, rig.listing().row.open_seats),
        (false, false, 0)
    );
    rig.vote(0..2, Motion::Draw);
    let records: Vec<_> =
        rig.credits.iter().map(|credit| (credit.deadlines, credit.missed, credit.drawn)).collect();
    assert_eq!(records, [(2, 0, true), (2, 2, true)]);
}

/// Field report 12.
#[test]
fn neither_orders_saved_without_ready_nor_a_phase_with_nothing_to_order_is_a_miss() {
    for options in ["", "fog=true"] {
        let mut rig = Rig::seated("standard", 7, &format!("misses=1 delay_seconds=0 {options}"));
        while rig.frame(0).phase != "S1902M" {
            if rig.frame(0).phase.ends_with('M') {
                (0..7).for_each(|who| rig.order(who, &[]));
                rig.submit(2, &["A mar - spa"], false);
            }
            rig.wait(rig.time_left());
        }
        assert!(rig.screen(0).frames.iter().any(|frame| frame.phase == "W1901A"));
        rig.vote(0..7, Motion::Draw);
        assert_eq!(
            rig.credits.iter().map(|credit| (credit.deadlines, credit.missed)).collect::<Vec<_>>(),
            [(2, 0); 7]
        );
    }
}

#[test]
fn bots_do_not_race_through_a_game_whose_people_are_all_away() {
    let mut rig = Rig::seated("cities", 2, "misses=1 grace_seconds=0");
    rig.wait(300);
    rig.play_bots();
    assert_eq!((rig.frame(0).step, rig.turn(0).ready.len()), (1, 2));
    rig.ok(0, Request::Leave {});
    rig.ok(1, Request::Leave {});
    assert_eq!(rig.info(0).ending.unwrap().kind, EndingKind::Nobody);
}

#[test]
fn a_replacement_needs_approval_gets_no_old_private_press_and_the_old_player_loses_the_view() {
    let mut rig = Rig::seated("cities", 3, "");
    rig.say(0, Audience::Seats(vec![SeatId(1)]), "Old secret").unwrap();
    rig.say(0, Audience::Table, "Old news").unwrap();
    rig.ok(1, Request::Leave {});
    rig.wait(120);
    rig.open(9);
    rig.ok(9, ask_for(1));
    assert_eq!((rig.you(9).role, rig.you(9).applied), (Role::Spectator, Some(SeatId(1))));
    assert!(rig.you(2).applicants.is_empty());
    rig.ok(0, Request::Approve { applicant: rig.you(0).applicants[0].number, yes: true });
    let heard = rig.screen(1).heard.len();
    rig.say(0, Audience::Seats(vec![SeatId(1)]), "New secret").unwrap();
    rig.resolve();

    assert_eq!(
        (rig.you(9).role, rig.frame(9).viewer),
        (Role::Player(SeatId(1)), Viewer::Seat(SeatId(1)))
    );
    assert_eq!(rig.talk(9), ["Old news", "New secret"]);
    assert_eq!(
        (rig.you(1).role, rig.frame(1).viewer, rig.screen(1).heard.len()),
        (Role::Spectator, Viewer::Public, heard)
    );
    assert!(rig.ask(1, Request::Join { password: None }).is_err());
    rig.vote([0, 2, 9], Motion::Draw);
    rig.wait(120);
    assert_eq!(rig.talk(1), ["Old secret", "Old news"]);
    assert!(rig.credits.iter().all(|credit| credit.abandoned == (credit.player.0 == 1)));
}

#[test]
fn the_tables_minimum_record_stands_in_for_approval() {
    let mut rig = Rig::gathering(&wanted("cities", 3, "min_games=5 delay_seconds=0"));
    rig.profiles.extend([1, 2, 9].map(|who| (who, Profile { played: 5, ..Profile::default() })));
    let mut rig = rig.start_with(3);
    rig.ok(1, Request::Leave {});
    for who in [8, 9] {
        rig.open(who);
        rig.ok(who, ask_for(1));
    }
    assert_eq!((rig.you(8).role, rig.you(9).role), (Role::Spectator, Role::Player(SeatId(1))));
}

#[test]
fn an_owner_who_returns_first_keeps_the_seat_and_an_absent_host_is_stood_in_for() {
    let mut rig = Rig::seated("cities", 3, "delay_seconds=0");
    rig.ok(0, Request::Leave {});
    rig.ok(SPECTATOR, ask_for(0));
    let applicant = rig.you(1).applicants[0].number;
    rig.order(0, &[]);
    assert!(rig.refused(0, Request::Approve { applicant, yes: true }).contains("no longer open"));
}

fn mastered() -> Rig {
    let wanted = wanted("standard", 7, "delay_seconds=0 move_seconds=500000");
    Rig::gathering(&NewTable { game_master: true, ..wanted }).start_with(7)
}

#[test]
fn the_game_master_pauses_extends_and_replaces_and_sees_only_the_public_view() {
    let mut rig = mastered();
    rig.ok(MASTER, Request::Decree { motion: Motion::Pause });
    assert!(
        rig.refused(0, Request::Vote { motion: Motion::Resume, yes: true }).contains("game master")
    );
    rig.wait(8 * 86_400);
    rig.ok(MASTER, Request::Decree { motion: Motion::Resume });
    rig.ok(MASTER, Request::Decree { motion: Motion::Extend });
    assert_eq!(rig.time_left(), 1_000_000);
    rig.ok(MASTER, Request::Vacate { seat: SeatId(3) });
    assert_eq!(rig.you(3).role, Role::Spectator);
    rig.ok(SPECTATOR, ask_for(3));
    rig.ok(MASTER, Request::Approve { applicant: rig.you(MASTER).applicants[0].number, yes: true });
    assert_eq!(rig.you(SPECTATOR).role, Role::Player(SeatId(3)));
    assert!(rig.screen(MASTER).frames.iter().all(|frame| frame.viewer == Viewer::Public));
    assert_eq!(rig.screen(MASTER).turn, rig.screen(0).turn);
}

/// New World Order, ruling 23.
#[test]
fn the_last_adjudication_can_be_taken_back_within_48_hours_and_the_record_keeps_both() {
    let mut rig = mastered();
    rig.order(2, &["A par - bur"]);
    let first = rig.turn(2).decision;
    rig.resolve();
    rig.restart(48 * 3600);
    rig.ok(MASTER, Request::TakeBack { step: 1 });
    assert_eq!(
        (rig.frame(2).phase.as_str(), rig.you(2).orders),
        ("S1901M", vec!["A par - bur".to_owned()])
    );
    assert_ne!(rig.turn(2).decision, first);
    assert!(rig.screen(5).chat.last().unwrap().text.contains("taken back Spring 1901"));
    assert!(rig.refused(MASTER, Request::TakeBack { step: 2 }).contains("not an adjudication"));

    rig.order(2, &["A par - pic"]);
    rig.resolve();
    assert!(rig.refused(MASTER, Request::TakeBack { step: 1 }).contains("Only the last"));
    rig.wait(48 * 3600 + 1);
    assert!(rig.refused(MASTER, Request::TakeBack { step: 3 }).contains("48 hours"));
    let record = rig.history(SPECTATOR, None).unwrap();
    let paris = record
        .iter()
        .flat_map(|frame| &frame.report.lines)
        .filter(|line| line.order.starts_with("A par"));
    assert_eq!(
        paris.map(|line| line.order.as_str()).collect::<Vec<_>>(),
        ["A par - bur", "A par - pic"]
    );
    assert_eq!((rig.info(0).stage, rig.frame(0).phases_played), (Stage::Playing, 1));
}

#[test]
fn in_a_slow_game_a_seat_on_offer_is_not_ready_before_the_deadline() {
    let mut rig = mastered();
    (0..6).for_each(|who| drop(rig.submit(who, &[], true)));
    rig.ok(MASTER, Request::Vacate { seat: SeatId(6) });
    rig.play_bots();
    assert_eq!(
        (rig.frame(0).step, rig.turn(0).ready.len(), rig.table.bots_are_due()),
        (0, 6, false)
    );
    rig.wait(500_000);
    let turkish = rig.frame(0).report.lines.iter().filter(|line| line.order.starts_with("A con -"));
    assert_eq!(turkish.count(), 1, "its bot's orders count at the deadline");
}

#[test]
fn a_standby_can_have_a_seat_before_the_feed_shows_it_open() {
    let mut rig = Rig::seated("cities", 3, "delay_seconds=86400");
    rig.ok(1, Request::Leave {});
    for (who, seat) in [(8, 2), (9, 1)] {
        rig.open(who);
        rig.ok(who, ask_for(seat));
    }
    let [applicant] = &rig.you(0).applicants[..] else { panic!("only the open seat's is shown") };
    rig.ok(0, Request::Approve { applicant: applicant.number, yes: true });
    assert_eq!((rig.you(8).role, rig.you(9).role), (Role::Spectator, Role::Player(SeatId(1))));
}

#[test]
fn a_take_back_passes_over_what_only_bots_had_to_order() {
    let wanted =
        NewTable { game_master: true, ..wanted("standard", 7, "delay_seconds=0 bots=random") };
    let mut rig = Rig::gathering(&wanted).start_with(4);
    let hold = |rig: &mut Rig| {
        rig.table.bot_tasks().iter().for_each(|task| rig.table.bot_orders(task, &[], rig.now));
        rig.flush();
    };
    rig.order(0, &["A vie - tyr"]);
    hold(&mut rig);
    rig.resolve();
    rig.agree(0, 3, crate::deals::stay_out("boh"), 1);
    let (deal, attack) = (rig.deal(0), ["A tyr - ven", "F tri S A tyr - ven"]);
    rig.order(0, &attack);
    rig.order(3, &["A mun - boh"]);
    hold(&mut rig);
    rig.resolve();
    assert_eq!(rig.frame(0).phase, "F1901R");
    hold(&mut rig);
    assert_eq!((rig.frame(0).phase.as_str(), rig.frame(0).step), ("W1901A", 3));

    for step in [2, 3] {
        let mut rig = rig.fork();
        rig.ok(MASTER, Request::TakeBack { step });
        assert_eq!((rig.frame(0).phase.as_str(), rig.frame(0).phases_played), ("F1901M", 1));
        assert_eq!(
            (rig.you(0).orders, rig.deal(0)),
            (attack.map(String::from).to_vec(), deal.clone())
        );
    }
}

#[test]
fn the_game_masters_extensions_have_a_cap_and_can_be_undone() {
    let mut rig = mastered();
    let extend = Request::Decree { motion: Motion::Extend };
    (0..5).for_each(|_| drop(rig.ok(MASTER, extend.clone())));
    assert!(rig.refused(MASTER, extend).contains("5 times"));
    (0..4).for_each(|_| drop(rig.ok(MASTER, Request::UndoExtension {})));
    assert_eq!(rig.time_left(), 1_000_000);
    rig.wait(600_000);
    rig.ok(MASTER, Request::UndoExtension {});
    assert_eq!(rig.time_left(), 100_000, "an undo never leaves the players without notice");
    assert!(rig.refused(MASTER, Request::UndoExtension {}).contains("no extension"));
}
