//! What a server sends is checked before anything indexes by it.

use brink_bots::Level;
use brink_protocol::codec::Encoding;
use brink_protocol::{
    Deal, DealId, DealStanding, Frame, Role, SeatId, TableInfo, Terms, Update, You,
};

use crate::rehearsal::Rehearsal;

fn played(game: &str) -> Rehearsal {
    let mut table = Rehearsal::new(game, &[], "");
    table.bots = Some(Level::Greedy);
    table.resolve(&[]);
    table
}

fn check(table: &TableInfo, you: Option<&You>, frames: &[Frame]) -> Result<(), String> {
    brink_rules::by_id(&table.game).unwrap().check_received(table, you, None, frames)
}

fn over_the_wire(table: &Rehearsal) -> Frame {
    let sent = Update::Frame { table: table.table.id, frame: Some(table.frame().clone()) };
    match Encoding::Binary.decode_update(&Encoding::Binary.encode_update(&sent)) {
        Ok(Update::Frame { frame: Some(frame), .. }) => frame,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_games_frames_pass_but_not_at_a_table_with_a_seat_too_few() {
    for rules in brink_rules::GAMES {
        let mut table = played(rules.info().id);
        let frames = [over_the_wire(&table)];
        assert_eq!(check(&table.table, None, &frames), Ok(()), "{}", table.table.game);
        table.table.seats.pop();
        assert!(check(&table.table, None, &frames).is_err(), "{}", table.table.game);
    }
}

#[test]
fn a_frame_that_names_what_does_not_exist_is_refused_with_the_cause() {
    let (province, power) = ("a province of this game's map", "a power of this game's map");
    let seat = "a seat that the table does not have";
    for (game, sound, damaged, cause) in [
        ("standard", r#""par":"#, r#""xxx":"#, province),
        ("standard", r#""from":""#, r#""from":"xxx","was":""#, "xxx"),
        ("standard", r#""involved":[""#, r#""involved":["xxx",""#, province),
        ("standard", r#""fra""#, r#""usa""#, power),
        ("standard", r#""map":"europe""#, r#""map":"mars""#, "another game's map"),
        ("standard", r#""seat":6"#, r#""seat":7"#, seat),
        ("standard", r#""viewer":{"seat":0}"#, r#""viewer":{"seat":7}"#, seat),
        ("cities", r#""you":0"#, r#""you":200"#, seat),
        ("cities", r#""number":"#, r#""number":99,"was":"#, "other players or cities"),
        ("nuclear-risk", r#""players":["#, r#""players":[],"were":["#, "other players or cities"),
    ] {
        let table = played(game);
        let text = serde_json::to_string(table.frame()).unwrap();
        assert!(text.contains(sound), "{sound}");
        let frame: Frame = serde_json::from_str(&text.replace(sound, damaged)).unwrap();
        let error = check(&table.table, None, &[frame]).unwrap_err();
        assert!(error.contains(cause), "{damaged}: {error}");
    }
}

#[test]
fn a_seat_or_a_deal_that_does_not_exist_is_refused() {
    let table = Rehearsal::new("standard", &[], "").table;
    for (own, asked, province, sound) in
        [(0, 6, "bur", true), (7, 6, "bur", false), (0, 7, "bur", false), (0, 6, "xxx", false)]
    {
        let deal = Deal {
            id: DealId(1),
            proposer: SeatId(0),
            asked: SeatId(asked),
            terms: Terms::StayOut { province: province.parse().unwrap(), both: true },
            words: String::new(),
            turns: 1,
            standing: DealStanding::Agreed,
        };
        let you = You {
            role: Role::Player(SeatId(own)),
            host: false,
            decision: None,
            orders: Vec::new(),
            version: 0,
            ready: false,
            applied: None,
            applicants: Vec::new(),
            deals: vec![deal],
        };
        assert_eq!(check(&table, Some(&you), &[]).is_ok(), sound, "{you:?}");
    }
}
