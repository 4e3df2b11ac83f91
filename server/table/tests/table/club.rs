//! The waiting room's arrangements, the game master's desk, and results.

use std::time::Duration;

use brink_protocol::{Audience, Motion, NewTable, Request, Role, SeatId, Stage, Update};
use brink_table::PlayerId;

use crate::leak::Twins;
use crate::rig::{MASTER, Rig, SPECTATOR, wanted};

pub fn edit(name: &str, options: &str) -> Request {
    let options = wanted("cities", 7, options).options;
    Request::Edit { name: name.into(), description: "Be kind".into(), players: None, options }
}

fn mastered(players: u8, options: &str) -> Rig {
    Rig::gathering(&NewTable { game_master: true, ..wanted("cities", players, options) })
}

#[test]
fn a_change_reaches_everyone_and_clears_the_ready_check() {
    let mut rig = Rig::gathering(&wanted("cities", 3, "ready_check=true"));
    [1, 2].into_iter().for_each(|who| rig.join(who));
    rig.open(SPECTATOR);
    rig.ok(0, Request::Start {});
    rig.ok(1, Request::Confirm { ready: true });
    rig.ok(0, edit("Sunday", "ready_check=true cities=2"));
    rig.restart(1);
    for who in [0, 1, SPECTATOR] {
        let info = rig.info(who);
        assert_eq!(
            (&*info.name, info.options.text("cities"), info.stage),
            ("Sunday", "2", Stage::Gathering)
        );
        assert!(info.guests.iter().all(|guest| !guest.confirmed));
        assert_eq!(rig.screen(who).room.description, "Be kind");
    }
    assert_eq!(rig.listing().row.name, "Sunday");
}

#[test]
fn each_guest_gets_the_best_wish_left_and_nobody_else_reads_a_ranking() {
    let mut rig = Rig::gathering(&wanted("cities", 7, "powers=ranked"));
    [1, 2].into_iter().for_each(|who| rig.join(who));
    for (who, seats) in [(0, [5, 6]), (1, [5, 6]), (2, [3, 5])] {
        rig.ok(who, Request::RankSeats { seats: seats.map(SeatId).to_vec() });
        assert!(rig.last_deliveries.iter().all(|it| it.to == [PlayerId(who.into())]));
    }
    rig.ok(0, Request::Start {});
    let [a, b, c] = [0, 1, 2].map(|who| rig.you(who).role);
    assert!([5, 6].iter().all(|&seat| [a, b].contains(&Role::Player(SeatId(seat)))));
    assert_eq!(c, Role::Player(SeatId(3)));
}

#[test]
fn a_game_master_gives_out_the_powers() {
    let mut rig = mastered(3, "powers=master");
    [0, 1].into_iter().for_each(|who| rig.join(who));
    for (guest, seat) in [(1, 2), (2, 2), (1, 1)] {
        rig.ok(MASTER, Request::AssignSeat { guest, seat: Some(SeatId(seat)) });
    }
    rig.ok(MASTER, Request::Start {});
    assert_eq!([0, 1].map(|who| rig.you(who).role), [1, 2].map(|it| Role::Player(SeatId(it))));
}

#[test]
fn the_list_fills_a_free_seat_and_after_the_start_asks_for_one_when_the_feed_shows_it() {
    let mut rig = mastered(2, "delay_seconds=60");
    [0, 1].into_iter().for_each(|who| rig.join(who));
    for who in [7, 8, 9] {
        rig.open(who);
        rig.ok(who, Request::StandBy { yes: true });
    }
    rig.ok(1, Request::Leave {});
    assert!(matches!(rig.you(7).role, Role::Guest(_)));
    assert_eq!(
        (
            rig.screen(9).room.place,
            rig.screen(MASTER).room.list.len(),
            rig.screen(0).room.list.len()
        ),
        (Some(2), 2, 0)
    );
    rig.ok(MASTER, Request::Start {});
    rig.ok(7, Request::Leave {});
    rig.wait(59);
    assert_eq!(rig.you(8).applied, None);
    rig.wait(1);
    assert!(rig.you(8).applied.is_some());
    rig.ok(MASTER, Request::Approve { applicant: 1, yes: false });
    rig.ok(MASTER, Request::Approve { applicant: 2, yes: true });
    assert!(matches!(rig.you(9).role, Role::Player(_)));
}

#[test]
fn a_latecomer_takes_a_bots_seat_only_where_that_is_allowed() {
    for (options, role) in [("latecomers=true", Role::Player(SeatId(2))), ("", Role::Spectator)] {
        let mut rig = Rig::gathering(&wanted("cities", 3, &format!("delay_seconds=0 {options}")))
            .start_with(1);
        assert_eq!(rig.listing().row.open_seats, if options.is_empty() { 0 } else { 2 });
        rig.ask(SPECTATOR, Request::AskForSeat { seat: SeatId(2), password: None }).ok();
        assert_eq!(rig.you(SPECTATOR).role, role);
    }
}

#[test]
fn the_game_master_has_the_clock_and_public_press_live_and_the_board_late() {
    let mut rig = mastered(3, "press=public delay_seconds=600").start_with(3);
    rig.resolve();
    rig.submit(0, &[], true);
    rig.say(1, Audience::Table, "Peace?").unwrap();
    assert_eq!(rig.turn(MASTER), rig.turn(0));
    assert_eq!(
        (&*rig.screen(MASTER).room.phase, rig.talk(MASTER)),
        (&*rig.frame(0).title, vec!["Peace?"])
    );
    assert!(rig.screen(MASTER).frames.is_empty() && rig.history(MASTER, None).unwrap().is_empty());
    assert!(rig.talk(SPECTATOR).is_empty() && rig.screen(SPECTATOR).turn.is_none());

    rig.ok(MASTER, Request::Nudge {});
    assert_eq!([0, 1, 2].map(|who| rig.talk(who).len()), [1, 2, 2]);
    rig.ok(MASTER, Request::Announce { text: "One more year".into() });
    assert_eq!(
        [0, SPECTATOR].map(|who| &*rig.screen(who).room.announcement),
        ["One more year", ""]
    );
    let (decision, at) = (rig.turn(0).decision, rig.now + Duration::from_secs(86_400));
    rig.ok(MASTER, Request::SetDeadline { decision, at });
    assert_eq!(rig.time_left(), 86_400);

    rig.ok(SPECTATOR, Request::StandBy { yes: true });
    rig.ok(MASTER, Request::HandOver { to: 1 });
    assert_eq!(
        [MASTER, SPECTATOR].map(|who| rig.you(who).role),
        [Role::Spectator, Role::GameMaster]
    );
    assert!(rig.screen(MASTER).turn.is_none() && rig.screen(SPECTATOR).turn.is_some());
    let logged = rig
        .screen(2)
        .chat
        .iter()
        .filter(|it| it.author.is_none() && it.text.starts_with("The game master"));
    assert_eq!(logged.count(), 3);
}

#[test]
fn talk_with_the_game_master_is_for_those_two_alone() {
    let mut twins = Twins::new("cities", 3, "press=none");
    twins.a.say(1, Audience::Seats(vec![SeatId(1)]), "I am away on Tuesday").unwrap();
    twins.a.say(MASTER, Audience::Seats(vec![SeatId(1)]), "Noted").unwrap();
    let message = twins.a.screen(1).chat.last().unwrap().id;
    twins.a.table.remove_message(message, twins.a.now);
    twins.resolve();
    twins.assert_secret_from_all_but(&[1, MASTER]);
    assert_eq!(twins.a.talk(MASTER), ["I am away on Tuesday", ""]);
}

#[test]
fn the_game_masters_live_sight_holds_no_order_and_no_board() {
    let mut twins = Twins::new("cities", 3, "delay_seconds=600 move_seconds=900");
    twins.differ(0, &["fire 5 at b1"], &["defend a1 5"]);
    twins.a.say(1, Audience::Seats(vec![SeatId(2)]), "Between us").unwrap();
    twins.resolve();
    twins.both(|rig| drop(rig.ok(MASTER, Request::Nudge {})));
    twins.assert_secret_from_all_but(&[0, 1, 2]);
}

#[test]
fn a_result_and_its_points_wait_for_the_feed() {
    let mut rig = Rig::seated("cities", 4, "rated=true delay_seconds=60");
    rig.ok(3, Request::Leave {});
    rig.open(9);
    rig.ok(9, Request::AskForSeat { seat: SeatId(3), password: None });
    rig.ok(0, Request::Approve { applicant: 1, yes: true });
    rig.ok(2, Request::Leave {});
    rig.vote([0, 1, 9], Motion::Draw);
    assert_eq!(rig.screen(0).room.points, [25.0; 4]);
    rig.wait(59);
    let told = |rig: &Rig| {
        rig.screen(SPECTATOR).heard.iter().any(|it| matches!(it.1, Update::Room { .. }))
    };
    assert!(rig.results.is_empty() && !told(&rig));
    rig.wait(1);
    let [result] = &rig.results[..] else { panic!() };
    let placings =
        result.placings.iter().map(|it| (it.player.unwrap(), it.points, it.left, it.replacement));
    let expected = [
        (0, 25.0, false, false),
        (1, 25.0, false, false),
        (2, 0.0, true, false),
        (9, 25.0, false, true),
        (3, 0.0, true, false),
    ];
    assert_eq!((result.rated, placings.collect::<Vec<_>>()), (true, expected.to_vec()));
    assert!(told(&rig));
}

#[test]
fn a_rated_table_starts_only_with_a_person_in_every_seat() {
    let mut rig = Rig::gathering(&wanted("cities", 2, "rated=true"));
    for request in [Request::AddBot { level: None }, Request::Start {}] {
        assert!(rig.refused(0, request).contains("a person in every seat"));
    }
    rig.join(1);
    rig.ok(0, Request::Start {});
}

#[test]
fn a_block_mutes_a_person_except_where_that_would_unmask_them() {
    for (options, heard) in [("", ""), ("anonymous=true", "Boo")] {
        let mut rig = Rig::seated("cities", 2, options);
        rig.table.block(PlayerId(0), vec![PlayerId(1)]);
        rig.say(1, Audience::Table, "Boo").unwrap();
        assert_eq!(rig.talk(0), [heard]);
    }
}
