//! Talk, anonymity and what people type.

use brink_protocol::{Audience, Motion, Reply, Request, SeatId};
use brink_table::text;

use crate::leak::probe;
use crate::rig::{Rig, SPECTATOR, wanted};

fn to(seats: &[u8]) -> Audience {
    Audience::Seats(seats.iter().copied().map(SeatId).collect())
}

#[test]
fn a_message_reaches_its_audience_with_its_author_and_phase() {
    let mut rig = Rig::seated("standard", 7, "delay_seconds=0");
    rig.say(2, Audience::Table, "All").unwrap();
    rig.resolve();
    rig.say(2, to(&[1]), "One").unwrap();
    rig.say(2, to(&[3, 1, 3]), "Group").unwrap();
    assert_eq!(rig.talk(1), ["All", "One", "Group"]);
    assert_eq!((rig.talk(3), rig.talk(SPECTATOR)), (vec!["All", "Group"], vec!["All"]));
    let group = &rig.screen(1).chat[2];
    assert_eq!(
        (group.author.as_deref(), group.phase.as_str()),
        (Some("France (Name2x)"), "Fall 1901 moves")
    );
    assert_eq!(group.audience, to(&[1, 2, 3]));
    assert!(rig.say(2, to(&[2]), "Me").is_err() && rig.say(2, to(&[7]), "Nobody").is_err());
}

#[test]
fn press_modes_hold_until_the_end() {
    for (press, public, private) in
        [("full", true, true), ("public", true, false), ("none", false, false)]
    {
        let mut rig = Rig::seated("cities", 2, &format!("press={press}"));
        assert_eq!(
            (rig.say(0, Audience::Table, "A").is_ok(), rig.say(0, to(&[1]), "B").is_ok()),
            (public, private)
        );
        rig.vote(0..2, Motion::Draw);
        rig.say(0, Audience::Table, "Good game").unwrap();
    }
}

#[test]
fn unread_marks_are_by_conversation_and_survive_a_restart() {
    let mut rig = Rig::seated("cities", 2, "");
    for (audience, text) in
        [(Audience::Table, "1"), (to(&[1]), "2"), (Audience::Table, "3"), (Audience::Table, "4")]
    {
        rig.say(0, audience, text).unwrap();
    }
    rig.ok(1, Request::MarkRead { message: rig.screen(1).chat[2].id });
    rig.restart(1);
    let unread =
        |who| rig.screen(who).chat.iter().map(|message| message.unread).collect::<Vec<_>>();
    assert_eq!((unread(0), unread(1)), (vec![false; 4], vec![false, true, false, true]));
}

#[test]
fn a_long_chat_is_paged_with_each_message_once() {
    let mut rig = Rig::seated("cities", 3, "");
    for number in 0..250 {
        rig.say(0, Audience::Table, &number.to_string()).unwrap();
        rig.say(0, to(&[2]), "Aside").unwrap();
    }
    rig.open(1);
    let mut chat = rig.screen(1).chat.clone();
    for expected in [true, false] {
        let Reply::Messages { messages, more } =
            rig.ok(1, Request::Messages { before: chat[0].id })
        else {
            panic!()
        };
        assert_eq!(more, expected);
        chat.splice(..0, messages);
    }
    assert!(chat.iter().map(|message| message.text.parse::<u32>().unwrap()).eq(0..250));
}

#[test]
fn muting_hides_an_authors_words_from_one_reader_and_a_report_reaches_the_operator() {
    let mut rig = Rig::seated("cities", 3, "");
    rig.say(0, Audience::Table, "Rude").unwrap();
    let message = rig.screen(1).chat[0].id;
    rig.ok(1, Request::Mute { message, muted: true });
    rig.ok(1, Request::ReportMessage { message, reason: "Insults".into() });
    rig.say(0, Audience::Table, "Ruder").unwrap();
    assert_eq!((rig.talk(1), rig.talk(2)), (vec!["", ""], vec!["Rude", "Ruder"]));
    assert_eq!((rig.complaints[0].text.as_str(), rig.complaints[0].author.0), ("Rude", 0));
    rig.ok(1, Request::Mute { message, muted: false });
    assert_eq!(rig.talk(1), ["Rude", "Ruder"]);
}

/// Field report 9. The host here holds a seat, and learns no more than anyone.
#[test]
fn an_anonymous_table_shows_no_name_on_any_route_until_the_end() {
    let mut rig = Rig::gathering(&wanted("cities", 4, "anonymous=true feed=everything misses=1"));
    rig.say(0, Audience::Table, "Welcome").unwrap();
    let mut rig = rig.start_with(4);
    rig.say(1, Audience::Table, "Hello").unwrap();
    rig.say(1, to(&[0]), "Psst").unwrap();
    rig.vote(0..4, Motion::Pause);
    rig.vote([2], Motion::Resume);
    rig.vote([1], Motion::Draw);
    (0..3).for_each(|who| rig.order(who, &[]));
    rig.wait(500);
    rig.open(9);
    rig.ok(9, Request::AskForSeat { seat: SeatId(3), password: None });
    rig.ok(0, Request::Approve { applicant: rig.you(0).applicants[0].number, yes: true });
    rig.wait(120);
    for who in [0, 1, 2, 3, 9, SPECTATOR] {
        probe(&mut rig, who);
        assert!(
            !format!("{:?}{:?}", rig.screen(who).heard, rig.listings).contains("Name"),
            "person {who}"
        );
    }
    assert!(rig.credits.is_empty(), "a profile that changes during the game shows who is in it");
    rig.vote([0, 1, 2, 9], Motion::Draw);
    assert!(format!("{:?}", rig.info(2).seats[1]).contains("Name1x"));
    assert!(rig.screen(2).chat[1].author.as_ref().unwrap().contains("Name1x"));
}

#[test]
fn the_order_of_joining_does_not_show_in_an_anonymous_game() {
    let seen = |order: [u8; 2]| {
        let mut rig = Rig::gathering(&wanted("cities", 3, "anonymous=true"));
        for who in order {
            rig.join(who);
            rig.ok(who, Request::ChooseSeat { seat: Some(SeatId(who)) });
        }
        rig.ok(0, Request::Start {});
        rig.open(SPECTATOR);
        rig.screen(SPECTATOR).bytes()
    };
    assert_eq!(seen([1, 2]), seen([2, 1]));
}

#[test]
fn control_and_direction_characters_are_stripped_and_markup_stays_text() {
    assert_eq!(
        text::name(" \u{202e}Ada\u{200b}\n\u{1b}[2J  <b>&\u{0} ", 32).unwrap(),
        "Ada [2J <b>&"
    );
    assert_eq!(text::message("one\r\n\u{2066}two\u{7}\t👩‍🚀 ", 2000).unwrap(), "one\ntwo 👩‍🚀");
    assert!(text::name("\u{3164}\u{200b} ", 32).unwrap_err().reason.contains("empty"));
}

#[test]
fn names_and_messages_are_limited_in_characters_not_bytes() {
    assert!(text::name(&"ж".repeat(32), 32).is_ok());
    assert!(text::name(&"ж".repeat(33), 32).unwrap_err().reason.contains("at most 32 characters"));
    let mut rig = Rig::seated("cities", 2, "");
    rig.say(0, Audience::Table, &"ж".repeat(2000)).unwrap();
    assert!(
        rig.say(0, Audience::Table, &"ж".repeat(2001))
            .unwrap_err()
            .reason
            .contains("at most 2000 characters")
    );
}

#[test]
fn names_that_look_alike_are_the_same() {
    for (a, b) in [
        ("Alice", "ALICE"),
        ("Alice", "Аliсе"),
        ("Alice", "AIice"),
        ("Bob", "B0b"),
        ("Bob", "Βob"),
        ("Bob", "Ｂｏｂ"),
        ("modern", "rnodern"),
        ("Tom", "Тоm"),
        ("José", "Jose\u{301}"),
        ("Иван", "иван"),
        ("Ann Lee", "AnnLee"),
    ] {
        assert_eq!(text::likeness(a), text::likeness(b), "{a} and {b}");
    }
    for (a, b) in [("Alice", "Alicia"), ("Ada", "Ava"), ("Иван", "Игорь"), ("bot 12", "bot 13")]
    {
        assert_ne!(text::likeness(a), text::likeness(b));
    }
}

#[test]
fn a_players_name_must_show_and_cannot_pass_for_a_title() {
    for (name, cause) in [
        ("Game master (Olga)", "brackets"),
        ("France (Ada)", "brackets"),
        ("France \u{ff08}Ada\u{ff09}", "brackets"),
        ("France \u{2768}Ada\u{2769}", "brackets"),
        ("GAME MASTER Olga", "title"),
        ("Guest 2", "title"),
        ("\u{301}", "accent"),
        ("\u{301}Ada", "accent"),
        ("...", "letter or a digit"),
    ] {
        assert!(text::player_name(name, 32).unwrap_err().reason.contains(cause), "{name}");
    }
    for name in ["Jose\u{301}", "Guest", "Gamer", "O'Brien", "李", "R2-D2"] {
        assert_eq!(text::player_name(name, 32).unwrap(), name);
    }
}

#[test]
fn a_name_from_before_that_rule_cannot_pass_for_the_game_master() {
    let mut rig = Rig::seated("cities", 2, "");
    let mut impostor = crate::rig::person(SPECTATOR);
    impostor.profile.name = "Game master (Olga)".into();
    let say = Request::Say { audience: Audience::Gallery, text: "Obey".into() };
    assert!(rig.table.handle(&impostor, Default::default(), say, rig.now).is_ok());
    rig.flush();
    assert_eq!(rig.screen(SPECTATOR).chat[0].author.as_deref(), Some("Game master \"Olga\""));
}

#[test]
fn a_new_name_shows_at_once_wherever_the_old_one_did() {
    let mut rig = Rig::seated("cities", 2, "delay_seconds=86400");
    rig.say(0, Audience::Table, "Hello").unwrap();
    rig.table.rename(brink_table::PlayerId(0), "Ada", rig.now);
    rig.flush();
    for who in [1, SPECTATOR] {
        assert!(format!("{:?}", rig.info(who).seats[0]).contains("Ada"));
    }
    assert_eq!(rig.listing().row.host.as_deref(), Some("Ada"));
    rig.open(1);
    assert!(rig.screen(1).chat[0].author.as_ref().unwrap().ends_with("(Ada)"));
}

#[test]
fn the_gallery_opens_to_the_players_as_read() {
    let mut rig = Rig::seated("cities", 2, "");
    rig.say(SPECTATOR, Audience::Gallery, "Dull").unwrap();
    rig.vote(0..2, Motion::Draw);
    assert_eq!((rig.talk(0), rig.screen(0).chat[0].unread), (vec!["Dull"], false));
}

#[test]
fn a_page_of_long_messages_is_short_and_a_flood_reaches_spectators_as_a_page() {
    let mut rig = Rig::seated("cities", 2, "");
    (0..20).for_each(|_| drop(rig.say(0, Audience::Table, &"ж".repeat(2000))));
    rig.wait(120);
    assert_eq!((rig.talk(1).len(), rig.talk(SPECTATOR).len()), (20, 16));
    let before = rig.screen(SPECTATOR).chat[0].id;
    let Reply::Messages { messages, more } = rig.ok(SPECTATOR, Request::Messages { before }) else {
        panic!()
    };
    assert_eq!((messages.len(), more), (4, false));
}
