//! Stored orders that today's rules refuse.

use brink_protocol::{Options, SeatId, Viewer};
use brink_rules::{GAMES, Seeds, Setup, StoredOrder};

#[test]
fn a_stored_order_that_fails_its_check_is_reported_to_its_seat_alone() {
    for rules in GAMES {
        let players = rules.info().usual_players;
        let setup = Setup { options: Options::default(), players, seeds: Seeds::from_number(0) };
        let (before, seat) = (rules.start(&setup).unwrap(), SeatId(1));
        let stale = StoredOrder { seat, text: "A par - nowhere".into(), received: 0 };
        let (silent, live) = (before.resolve(&[]), before.resolve(&[stale]));
        assert!(silent.events_json().is_array(), "other steps keep their stored form");
        let stored = rules.load_step(&before, &live.after, &live.events_json()).unwrap();
        for step in [live, stored] {
            let mut lines = step.report(Viewer::Seat(seat)).lines;
            let news = lines.remove(0);
            assert_eq!((&*news.kind, &*news.order), ("order_dropped", "A par - nowhere"));
            assert!(news.text.starts_with("Not carried out"), "{}", news.text);
            assert_eq!(lines, silent.report(Viewer::Seat(seat)).lines);
            for viewer in [Viewer::Seat(SeatId(0)), Viewer::Public, Viewer::Everything] {
                assert_eq!(step.report(viewer), silent.report(viewer));
            }
        }
    }
}
