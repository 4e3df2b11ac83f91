use brink_protocol::version::Feature;
use brink_protocol::{LobbyQuery, Reply, Secret};

use super::Transmit::{Close, Dial, HangUp};
use super::rig::*;
use super::*;
use crate::outbox::{Purpose, Waiting};
use crate::{OpenTable, Ticket};

const HOUR: Duration = Duration::from_secs(3600);

fn ask(rig: &mut Rig) -> Ticket {
    let ticket = Ticket::default();
    rig.machine.session.push(Waiting::new(None, Request::Start {}, Purpose::Owner(ticket.clone())));
    ticket
}

fn requests(calls: &[Call]) -> Vec<Request> {
    calls.iter().map(|call| call.request.clone()).collect()
}

fn pong(ping: &Call, now: Time) -> Update {
    assert_eq!(ping.request, Request::Ping {});
    done(ping, Reply::Pong { now })
}

#[test]
fn backoff_doubles_to_a_limit_and_starts_again_only_after_a_connection_that_lasted() {
    let mut rig = Rig::online();
    let within =
        |waited: Duration, most: u64| (most / 2..=most).contains(&(waited.as_millis() as u64));
    for most in [250, 500, 1000, 2000, 4000, 8000, 10_000, 10_000] {
        assert!(within(rig.lose(), most), "{most}");
        assert_eq!(rig.model().status, Status::Reconnecting("cut".into()));
    }
    rig.sign_in();
    assert!(within(rig.lose(), 10_000));
    rig.sign_in();
    rig.now += Duration::from_secs(11);
    assert!(within(rig.lose(), 250));
}

#[test]
fn a_new_connection_signs_in_follows_again_and_then_resends_under_the_old_ids() {
    let mut rig = Rig::seated();
    let watch = Request::WatchLobby { query: Some(LobbyQuery::default()) };
    rig.machine.session.watch_lists(watch.clone());
    let (answered, unanswered) = (ask(&mut rig), ask(&mut rig));
    let first = rig.calls();
    rig.hear(done(&first[1], Reply::Ok {}));
    rig.lose();
    ask(&mut rig);
    assert_eq!(rig.sent(), []);

    assert!(matches!(rig.sign_in().request, Request::SignIn { secret: Secret([1, ..]), .. }));
    let again = rig.calls();
    let open = Request::Open { password: None, eyes: None };
    assert_eq!(requests(&again), [watch, open, Request::Start {}, Request::Start {}]);
    assert_eq!(again[2].id, first[2].id);
    assert!(answered.answer().is_some() && unanswered.answer().is_none());
    rig.hear(done(&again[2], Reply::Ok {}));
    assert_eq!(unanswered.answer(), Some(&Ok(Reply::Ok {})));
}

#[test]
fn an_idle_connection_pings_without_waking_its_owner_and_a_silent_one_is_given_up() {
    let mut rig = Rig::online();
    assert!(rig.machine.take_changed());
    for _ in 0..3 {
        assert_eq!(rig.wait(), PING_AFTER);
        let ping = rig.call();
        rig.hear(pong(&ping, SERVER_TIME));
        assert!(!rig.machine.take_changed());
    }
    rig.wait();
    rig.call();
    assert_eq!(rig.wait(), ANSWER_WITHIN);
    assert_eq!(rig.sent(), [HangUp]);
    assert_eq!(rig.model().status, Status::Reconnecting("the server stopped answering".into()));
    assert!(rig.machine.take_changed());
}

#[test]
fn a_slow_answer_is_waited_for_while_anything_else_arrives() {
    let mut rig = Rig::online();
    ask(&mut rig);
    for _ in 0..5 {
        assert!(!rig.sent().contains(&HangUp));
        rig.now += ANSWER_WITHIN / 2;
        rig.hear(Update::Notice { text: "busy".into() });
    }
    assert!(rig.model().online());
}

#[test]
fn a_dial_or_a_sign_in_that_hangs_is_given_up() {
    let mut rig = Rig::online();
    rig.lose();
    assert_eq!((rig.wait(), rig.sent()), (DIAL_WITHIN, vec![HangUp]));
    rig.wait();
    assert_eq!(rig.sent(), [Dial]);
    rig.handle(connected(1));
    rig.call();
    assert_eq!((rig.wait(), rig.sent()), (ANSWER_WITHIN, vec![HangUp]));
}

#[test]
fn a_goodbye_is_obeyed() {
    let mut rig = Rig::online();
    rig.hear(Update::Goodbye { reason: "restarting".into(), retry: true });
    rig.handle(Event::Lost("closed".into()));
    assert_eq!(rig.model().status, Status::Reconnecting("restarting".into()));
    assert_eq!(rig.sent(), [HangUp]);
    rig.wait();
    assert_eq!(rig.sent(), [Dial]);

    rig.sign_in();
    rig.hear(Update::Goodbye { reason: "banned".into(), retry: false });
    rig.handle(Event::Lost("closed".into()));
    rig.now += HOUR;
    rig.handle(Event::Roused);
    assert_eq!(rig.model().status, Status::Stopped(unavailable("banned")));
    assert_eq!((rig.sent(), rig.machine.poll_timeout()), (vec![HangUp], None));
    rig.machine.retry(|_| (), rig.now);
    assert_eq!(rig.sent(), [Dial]);
}

#[test]
fn a_refused_sign_in_stops_unless_the_server_is_only_busy() {
    for (code, stops) in [(Refused::NAME_TAKEN, true), (Refused::SLOW_DOWN, false)] {
        let mut rig = Rig::online();
        rig.lose();
        rig.handle(connected(1));
        let call = rig.call();
        rig.refuse(&call, code);
        assert_eq!(rig.model().status == Status::Stopped(Refused::new(code, "no")), stops);
        assert_eq!(rig.machine.poll_timeout().is_none(), stops);
    }
}

#[test]
fn a_link_that_never_worked_stops_until_the_network_comes_back() {
    for (failure, then) in
        [(Event::Lost("no".into()), vec![Dial]), (Event::TurnedAway("no".into()), vec![])]
    {
        let mut rig = Rig::dialling();
        rig.handle(failure);
        assert_eq!(rig.model().status, Status::Stopped(unavailable("no")));
        assert_eq!(rig.sent(), [HangUp]);
        rig.handle(Event::Roused);
        assert_eq!(rig.sent(), then);
    }
}

#[test]
fn a_secret_never_goes_down_a_connection_that_was_dialled_for_another_link() {
    let mut rig = Rig::dialling();
    rig.machine.retry(|login| login.link.host = "b.example".into(), rig.now);
    rig.handle(connected(1));
    assert_eq!(rig.sent(), [HangUp, Dial]);
}

#[test]
fn a_dropped_table_is_opened_again_after_a_moment_with_nobody_absent() {
    let mut rig = Rig::seated();
    rig.hear(Update::Absent { table: table(), guests: vec![2] });
    rig.hear(Update::Dropped { table: table(), reason: "unloaded".into() });
    assert_eq!((rig.sent(), &rig.table().absent[..]), (vec![], &[2][..]));
    assert_eq!(rig.wait(), Duration::from_millis(500));
    assert!(matches!(rig.call().request, Request::Open { .. }));
    assert!(rig.table().absent.is_empty());
}

#[test]
fn slow_down_sends_the_same_call_later_and_not_for_ever() {
    let mut rig = Rig::online();
    let ticket = ask(&mut rig);
    let call = rig.call();
    for _ in 0..20 {
        rig.refuse(&call, Refused::SLOW_DOWN);
        assert_eq!((rig.sent(), ticket.answer()), (vec![], None));
        assert!(rig.wait() >= Duration::from_millis(750));
        assert_eq!(rig.call(), call);
    }
    rig.refuse(&call, Refused::SLOW_DOWN);
    assert_eq!(ticket.answer(), Some(&Err(Refused::new(Refused::SLOW_DOWN, "no"))));
}

#[test]
fn a_flood_leaves_within_the_servers_limits() {
    let mut rig = Rig::online();
    (0..300).for_each(|_| drop(ask(&mut rig)));
    let (began, mut sent) = (rig.now, 0);
    while sent < 300 {
        for call in rig.calls() {
            rig.hear(done(&call, Reply::Ok {}));
            sent += 1;
        }
        let earned = (rig.now - began).as_secs() as u32 * limits::REQUESTS_PER_SECOND;
        assert!(sent <= limits::REQUEST_BURST + earned);
        rig.wait();
    }
}

#[test]
fn after_a_long_sleep_it_dials_at_once_whatever_it_was_doing() {
    let states: [fn(&mut Rig); 4] = [
        |_| (),
        |rig| rig.handle(Event::Lost("cut".into())),
        |rig| assert!(rig.lose() < HOUR),
        // What was in the socket when the lid closed proves nothing.
        |rig| {
            rig.now += HOUR;
            rig.hear(Update::Notice { text: "old".into() });
        },
    ];
    for state in states {
        let mut rig = Rig::seated();
        state(&mut rig);
        rig.now += HOUR;
        assert_eq!(rig.sent(), [HangUp, Dial]);
        rig.sign_in();
        assert!(matches!(rig.call().request, Request::Open { .. }));
        assert_eq!(rig.machine.session.server_time(rig.now), SERVER_TIME);
    }
}

#[test]
fn after_a_short_sleep_a_sound_connection_is_kept_and_a_dead_one_replaced_with_no_backoff() {
    for sound in [true, false] {
        let mut rig = Rig::online();
        ask(&mut rig);
        rig.call();
        rig.now += Duration::from_secs(70);
        let ping = rig.call();
        if sound {
            rig.hear(pong(&ping, SERVER_TIME));
            assert_eq!(rig.wait(), ANSWER_WITHIN);
            assert!(rig.model().online());
        } else {
            assert_eq!((rig.wait(), rig.sent()), (PROOF_WITHIN, vec![HangUp, Dial]));
        }
    }
}

#[test]
fn coming_back_ends_a_backoff_and_tests_a_connection_once() {
    let mut rig = Rig::online();
    rig.handle(Event::Lost("cut".into()));
    assert_eq!(rig.sent(), [HangUp]);
    rig.handle(Event::Roused);
    assert_eq!(rig.sent(), [Dial]);
    rig.sign_in();
    rig.handle(Event::Roused);
    rig.handle(Event::Roused);
    assert_eq!(rig.call().request, Request::Ping {});
    rig.handle(Event::Lost("cut".into()));
    assert_eq!(rig.sent(), [HangUp, Dial]);
    assert!(rig.lose() >= FIRST_BACKOFF / 2);
}

#[test]
fn features_follow_the_version_of_the_latest_connection() {
    let mut rig = Rig::dialling();
    assert!(!rig.model().has(Feature::Absence));
    rig.sign_in();
    assert!(rig.model().has(Feature::Absence));
    rig.lose();
    rig.handle(connected(1));
    let call = rig.call();
    rig.hear(done(&call, signed_in()));
    assert!(!rig.model().has(Feature::Absence));
}

#[test]
fn a_late_receipt_does_not_hide_orders_given_since_in_another_tab() {
    let mut rig = Rig::seated();
    rig.edit("ours");
    let submit = rig.call();
    rig.lose();
    rig.sign_in();
    assert_eq!(rig.calls()[1], submit);
    rig.hear(you(2, vec!["theirs".into()]));
    rig.hear(done(&submit, receipt(1)));
    assert_eq!((rig.sent(), &rig.table().draft.orders[0][..]), (vec![], "theirs"));
}

#[test]
fn closing_waits_a_moment_for_the_last_edit() {
    for answered in [true, false] {
        let mut rig = Rig::seated();
        rig.edit("last");
        rig.machine.close(rig.now);
        let submit = rig.call();
        if answered {
            rig.hear(done(&submit, receipt(1)));
        } else {
            assert_eq!(rig.wait(), LAST_WORDS);
        }
        assert_eq!(rig.sent(), [Close]);
    }
    let mut rig = Rig::dialling();
    rig.machine.close(rig.now);
    assert_eq!(rig.sent(), [Close]);
}

#[test]
fn a_table_that_fails_inspection_is_emptied_until_it_is_opened_again() {
    let mut rig = Rig::online();
    rig.machine.session.login.inspector = |table, _| match &table.you {
        Some(you) if you.version == 13 => Err("unlucky".to_owned()),
        _ => Ok(()),
    };
    for (version, sound) in [(13, false), (14, true)] {
        rig.machine.session.open(table(), None, None);
        let open = rig.call();
        opening(version, vec![]).into_iter().for_each(|update| rig.hear(update));
        rig.hear(done(&open, Reply::Ok {}));
        let OpenTable { info, you, turn, refused, .. } = rig.table();
        assert_eq!([info.is_some(), you.is_some(), turn.is_some(), refused.is_none()], [sound; 4]);
        assert!(refused.iter().all(|refused| refused.reason.contains("unlucky")));
    }
}
