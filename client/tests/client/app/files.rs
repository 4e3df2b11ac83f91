//! Exported games, pictures and calendars.

use std::fs;

use brink_protocol::{Audience, Motion, Record, Request, SeatId, Time, Viewer};

use super::desk::Desk;
use super::server::{TestServer, cities};
use super::talk::Three;

#[test]
fn a_drawn_game_is_exported_reopened_offline_and_followed_by_a_rematch() {
    let Three { mut ada, boris, chen, table, server, .. } = Three::start(&[]);
    for (audience, text) in [(Audience::Table, "Open"), (Audience::Seats(vec![SeatId(1)]), "Hush")]
    {
        boris.ask(table, Request::Say { audience, text: text.into() });
    }
    boris.pass(table);
    chen.pass(table);
    ada.click("Ready");
    ada.see("Turn 2");
    for player in [&boris, &chen] {
        player.ask(table, Request::Vote { motion: Motion::Draw, yes: true });
    }
    ada.see("In favour: Avaria, Caldor");
    for button in ["Agree", "Cast my vote", "Export"] {
        ada.click(button);
    }
    ada.see("Saved as");
    let [file] = &ada.saved_files()[..] else { panic!("one file") };
    let text = fs::read_to_string(file).unwrap();
    let record = Record::from_json(&text).unwrap();
    assert_eq!(record.frames.iter().map(|frame| frame.step).collect::<Vec<_>>(), [0, 1, 2]);
    assert!(record.frames.iter().all(|frame| frame.viewer == Viewer::Everything));
    assert!(text.contains("\"Open\"") && !text.contains("Hush"));

    ada.click("Rematch");
    ada.see("AT THE TABLE · 1 OF 3");
    boris.until(table, |table| table.info.as_ref().is_some_and(|info| info.rematch.is_some()));
    drop((boris, chen, server));

    let mut reader = Desk::new("Reader");
    reader.click("Open an exported game");
    reader.enter("Path", &file.display().to_string());
    reader.see("History · 0 of 2");
    reader.click("Step forward");
    reader.see("Turn 2");
    reader.click("To the end");
    reader.see("The players agreed to a draw");
    for button in ["Save", "This position as SVG", "Save", "This position as SVG"] {
        reader.click(button);
    }
    reader.see("-2.svg");
    assert!(reader.saved_files().iter().all(|it| fs::read(it).unwrap().starts_with(b"<")));

    fs::write(file, &text[..text.len() / 2]).unwrap();
    reader.click("Back to Home");
    reader.click("Open an exported game");
    reader.enter("Path", &file.display().to_string());
    reader.see("the exported game is damaged");
}

#[test]
fn a_calendar_follows_daylight_saving_and_keeps_a_name_as_text() {
    let server = TestServer::start();
    let ada = server.player("Ada");
    let table = ada.create(cities("x", 2, &["time_zone=America/New_York", "moves_at=tue 12:00"]));
    let mut info = ada.until(table, |table| table.info.is_some()).info.unwrap();
    info.name = "a;b,c\r\nEND:VEVENT".into();
    let first_of_march_2027 = Time(1_803_859_200_000);
    let text = brink::calendar(&info, &server.link, None, first_of_march_2027);

    let starts: Vec<&str> = text.lines().filter_map(|it| it.strip_prefix("DTSTART:")).collect();
    assert_eq!(starts[..3], ["20270302T170000Z", "20270309T170000Z", "20270316T160000Z"]);
    assert_eq!(text.lines().filter(|line| *line == "END:VEVENT").count(), starts.len());
    assert!(text.contains("SUMMARY:a\\;b\\,c  END:VEVENT: moves due\r\n"));
    assert!(text.lines().all(|line| line.len() <= 75));
}

#[test]
fn a_slow_game_saves_its_deadline() {
    let Three { mut ada, server: _server, .. } = Three::start(&["move_seconds=86400"]);
    ada.click("Save");
    ada.click("Deadlines as a calendar file");
    ada.see("brink-three.ics");
    let text = fs::read_to_string(&ada.saved_files()[0]).unwrap();
    assert_eq!(text.matches("SUMMARY:Three: deadline").count(), 1);
}

/// The id and the sequence number of the event at a time.
fn event_at(calendar: &str, start: &str) -> (String, u32) {
    let mut events = calendar.split("BEGIN:VEVENT");
    let event = events.find(|it| it.contains(&format!("DTSTART:{start}"))).expect(start);
    let field = |name| event.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    (field("UID:").to_owned(), field("SEQUENCE:").parse().unwrap())
}

#[test]
fn a_deadline_that_is_put_back_keeps_its_id_and_gets_a_higher_sequence_number() {
    const HOUR: u64 = 3_600_000;
    let server = TestServer::start();
    let ada = server.player("Ada");
    let monday = 1_803_859_200_000;
    for clock in ["moves_at=tue 12:00", "move_seconds=86400"] {
        let table = ada.create(cities("x", 2, &[clock]));
        let info = ada.until(table, |table| table.info.is_some()).info.unwrap();
        let calendar = |due: u64, now: u64| {
            let [due, now] = [due, now].map(|hours| Time(monday + hours * HOUR));
            brink::calendar(&info, &server.link, Some(due), now)
        };
        let (id, sequence) = event_at(&calendar(36, 0), "20270302T120000Z");
        // Before the first deadline has passed, and after.
        for later in [calendar(48, 1), calendar(48, 40)] {
            let (moved, higher) = event_at(&later, "20270303T000000Z");
            assert!(moved == id && higher > sequence, "{clock}: {later}");
            assert_eq!(later.matches(&id).count(), 1);
        }
    }
}
