//! Notes, calling it a night, rematches, and a reaction window that waits.

use brink_protocol::{
    Clock, EndingKind, Motion, NewTable, Options, Request, SeatId, Stage, Subject, Viewer, limits,
};

use crate::rig::{MASTER, Rig, SPECTATOR, Who, wanted};

pub fn note(about: Subject, text: &str) -> Request {
    Request::SetNote { about, text: text.into() }
}

#[test]
fn a_note_is_kept_across_a_restart_replaced_removed_and_never_handed_on() {
    let wanted = NewTable { game_master: true, ..wanted("cities", 3, "delay_seconds=0") };
    let mut rig = Rig::gathering(&wanted).start_with(3);
    let rival = Subject::Seat(SeatId(1));
    for (about, text) in
        [(Subject::Game, "Wait"), (rival.clone(), "Liar"), (rival.clone(), " <b>Liar\u{202e}\n")]
    {
        rig.ok(0, note(about, text));
    }
    rig.ok(0, note(Subject::Game, " "));
    rig.restart(5);
    assert_eq!(rig.screen(0).notes, [(rival, "<b>Liar".to_owned())]);

    rig.ok(MASTER, Request::Vacate { seat: SeatId(0) });
    rig.open(50);
    rig.ok(50, Request::AskForSeat { seat: SeatId(0), password: None });
    rig.ok(MASTER, Request::Approve { applicant: rig.you(MASTER).applicants[0].number, yes: true });
    assert!(rig.you(50).decision.is_some() && rig.screen(50).notes.is_empty());
}

#[test]
fn notes_have_stated_limits_and_a_refusal_loses_nothing() {
    let mut rig = Rig::seated("cities", 7, "");
    let full = "x".repeat(limits::NOTE_CHARS);
    let kept = (0..7).take_while(|&it| rig.ask(0, note(Subject::Seat(SeatId(it)), &full)).is_ok());
    assert_eq!(kept.count(), 6);
    assert!(rig.refused(0, note(Subject::Seat(SeatId(0)), &(full + "x"))).contains("4000"));
    assert_eq!(rig.screen(0).notes.len(), 6);
}

#[test]
fn when_only_bots_refuse_a_draw_the_game_ends_on_the_standings() {
    let mut rig = Rig::gathering(&wanted("cities", 4, "cities=3")).start_with(2);
    rig.submit(0, &["fire 4 at b2"], true);
    rig.submit(1, &[], true);
    rig.table.bot_tasks().iter().for_each(|task| rig.table.bot_orders(task, &[], rig.now));
    rig.flush();
    rig.vote([1], Motion::Draw);
    assert_eq!((rig.info(0).stage, rig.turn(0).votes[0].no.len()), (Stage::Playing, 2));
    rig.vote([0], Motion::Draw);
    let ending = rig.info(0).ending.unwrap();
    assert_eq!((ending.kind, ending.winners), (EndingKind::Limit, [0, 2, 3].map(SeatId).into()));
}

#[test]
fn after_the_end_a_player_chooses_whose_eyes() {
    let mut rig = Rig::seated("cities", 2, "");
    let open = Request::Open { password: None, eyes: Some(Viewer::Everything) };
    assert!(rig.ask(0, open.clone()).is_err());
    rig.vote([0, 1], Motion::Draw);
    rig.ok(0, open);
    assert_eq!(rig.frame(0).viewer, Viewer::Everything);
}

fn scores(rig: &Rig, who: Who) -> Vec<(&str, [u32; 3])> {
    rig.screen(who).scores.iter().map(|it| (&*it.name, [it.played, it.won, it.shared])).collect()
}

#[test]
fn a_rematch_can_be_of_another_game_and_the_score_runs_on() {
    let mut first = Rig::seated("cities", 2, "");
    first.vote([0], Motion::Concede(SeatId(1)));
    let options = Options::parse(["turn_limit=2", "visibility=public"]).unwrap();
    let another = Request::RematchAs { game: "mad".into(), players: Some(7), options };
    let mut second = first.rematch(0, another).start_with(3);
    let info = second.info(0);
    assert_eq!([&*info.name, info.options.text("turn_limit")], ["M.A.D. Diplomacy", "2"]);
    assert!(!second.listing().listed);
    assert_eq!(scores(&second, 0), [("Name1x", [1, 1, 0]), ("Name0x", [1, 0, 0])]);
    // The first game's end may still be held back from them.
    assert!(scores(&second, 2).is_empty() && scores(&second, SPECTATOR).is_empty());

    second.vote(0..3, Motion::Draw);
    let again =
        Request::RematchAs { game: "cities".into(), players: Some(3), options: Options::default() };
    let mut third = second.rematch(0, again).start_with(3);
    third.vote(0..3, Motion::Draw);
    let all = [("Name1x", [3, 1, 1]), ("Name0x", [3, 0, 1]), ("Name2x", [2, 0, 1])];
    assert_eq!(scores(&third, 1), all);
    assert_eq!(scores(&third.rematch(2, Request::Rematch {}), 2), all);
}

/// Nuclear Risk, at the first reaction window that waits for person 0.
pub fn at_a_window(rig: &mut Rig) -> Request {
    rig.stop_reloading();
    loop {
        let turn = rig.turn(0);
        if matches!(turn.clock, Clock::Seconds(_)) && turn.awaited.contains(&SeatId(0)) {
            return Request::TakeAim { decision: turn.decision };
        }
        rig.resolve();
    }
}

fn risk(people: u8, options: &str) -> Rig {
    Rig::gathering(&wanted("nuclear-risk", 7, options)).start_with(people)
}

#[test]
fn a_window_waits_once_a_season_for_someone_who_is_aiming() {
    let mut rig = risk(7, "");
    assert!(
        rig.refused(0, Request::TakeAim { decision: rig.turn(0).decision }).contains("No reaction")
    );
    let aim = at_a_window(&mut rig);
    assert_eq!(rig.time_left(), 5);
    rig.ok(0, aim.clone());
    assert!(rig.refused(0, aim).contains("once a season"));
    assert_eq!(rig.time_left(), 5 + limits::AIM_SECONDS);
    rig.wait(15);
    assert!(!matches!(rig.turn(0).clock, Clock::Seconds(_)));
}

#[test]
fn a_window_waits_without_limit_for_the_only_person() {
    let mut timed = risk(1, "");
    let aim = at_a_window(&mut timed);
    assert_eq!(timed.time_left(), 5);
    timed.ok(0, aim);
    let mut untimed = risk(1, "move_seconds=none");
    at_a_window(&mut untimed);
    for mut rig in [timed, untimed] {
        let decision = rig.turn(0).decision;
        rig.wait(3600);
        assert_eq!((rig.turn(0).decision, rig.turn(0).deadline), (decision, None));
    }
}
