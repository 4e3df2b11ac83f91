//! Every request against every role. A new kind of request fails here until it has a row.

use std::collections::BTreeSet;
use std::time::Duration;

use brink_protocol::club::{Look, Moderation, Personal};
use brink_protocol::tournament::Step;
use brink_protocol::{
    Audience, DealId, DecisionId, MessageId, Motion, NewTable, Refused, Request, SeatId, Secret,
    Subject, Terms, Viewer,
};

use crate::evening::note;
use crate::rig::{EPOCH, MASTER, Rig, SPECTATOR, STRANGER, Who, wanted};
use crate::{club, pacts};

const HOST: Who = 0;
const PLAYER: Who = 1;
const REPLACED: Who = 2;
const REPLACEMENT: Who = 50;
const APPLICANT: Who = 51;

/// The columns of [`rows`].
const ROLES: [(&str, Who); 6] = [
    ("stranger", STRANGER),
    ("spectator", SPECTATOR),
    ("other player", PLAYER),
    ("replaced player", REPLACED),
    ("host", HOST),
    ("game master", MASTER),
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum When {
    Before,
    During,
    After,
}

/// What a row's request can refer to.
struct Props {
    decision: DecisionId,
    public: MessageId,
    /// Between the host and person 3.
    private: MessageId,
    applicant: u32,
    /// From person 3 to the host.
    deal: DealId,
}

/// `Y`: carried out. `-`: forbidden. `?`: refused for some other reason.
#[rustfmt::skip]
fn rows(props: &Props) -> Vec<(When, Request, &'static str)> {
    use When::*;
    let &Props { decision, public, private, applicant, deal } = props;
    let say = |audience| Request::Say { audience, text: "Hello".into() };
    let history = |eyes| Request::History { from: 0, count: 9, eyes };
    let hosts_eyes = Some(Viewer::Seat(SeatId(0)));
    let offer = Request::OfferDeal { to: SeatId(3), terms: Terms::NoFirstStrike, turns: 1 };
    let pact = pacts::offer(3, &[(3, pacts::attack(5))], 1);
    let another = Request::RematchAs { game: "mad".into(), players: None, options: Default::default() };
    vec![
        // Stranger, spectator, other player, replaced (or removed) player, host, game master.
        (During, Request::SignIn { secret: Secret([0; 32]), name: "A".into(), password: None, bot: None }, "??????"),
        (During, Request::Ping {},                                            "??????"),
        (During, Request::Rename { name: "A".into() },                        "??????"),
        (During, Request::WatchLobby { query: None },                         "??????"),
        (During, Request::WatchMyGames { besides: None },                     "??????"),
        (During, Request::CreateTable { table: NewTable::default() },         "??????"),
        (During, Request::Profile { name: "A".into() },                       "??????"),
        (During, Request::Open { password: None, eyes: None },                "YYYYYY"),
        (During, Request::Open { password: None, eyes: hosts_eyes },          "----Y-"),
        (During, Request::Open { password: None, eyes: Some(Viewer::Everything) }, "------"),
        (During, Request::Close {},                                           "YYYYYY"),
        (Before, Request::Join { password: None },                            "YYY-Y-"),
        (During, Request::Join { password: None },                            "??Y?Y-"),
        (Before, Request::Leave {},                                           "--Y-YY"),
        (During, Request::Leave {},                                           "--Y-YY"),
        (Before, Request::ChooseSeat { seat: Some(SeatId(6)) },               "--Y-Y-"),
        (During, Request::ChooseSeat { seat: Some(SeatId(6)) },               "------"),
        (Before, Request::Confirm { ready: true },                            "--Y-Y-"),
        (Before, Request::Start {},                                           "----YY"),
        (During, Request::Start {},                                           "----??"),
        (Before, Request::AddBot { level: None },                             "----YY"),
        (During, Request::AddBot { level: None },                             "----??"),
        (Before, Request::Remove { guest: 2 },                                "----YY"),
        (During, Request::Remove { guest: 2 },                                "----??"),
        (During, Request::Rematch {},                                         "--?-??"),
        (After,  Request::Rematch {},                                         "--Y-YY"),
        (During, another.clone(),                                             "--?-??"),
        (After,  another,                                                     "--Y-YY"),
        (During, Request::TakeAim { decision },                               "--?-?-"),
        (Before, note(Subject::Game, "Hm"),                                   "------"),
        (During, note(Subject::Game, "Hm"),                                   "--Y-Y-"),
        (After,  note(Subject::Game, "Hm"),                                   "--Y-Y-"),
        (During, pact.clone(),                                                "--Y-Y-"),
        (After,  pact,                                                        "--?-?-"),
        (Before, Request::Submit { decision, orders: vec![], ready: true },   "------"),
        (During, Request::Submit { decision, orders: vec![], ready: true },   "--Y-Y-"),
        (After,  Request::Submit { decision, orders: vec![], ready: true },   "--?-?-"),
        (During, Request::LegalOrders {},                                     "--Y-Y-"),
        (During, Request::Vote { motion: Motion::Draw, yes: true },           "--Y-Y-"),
        (During, history(None),                                               "-YYYYY"),
        (During, history(hosts_eyes),                                         "----Y-"),
        (During, history(Some(Viewer::Seat(SeatId(2)))),                      "------"),
        (During, history(Some(Viewer::Everything)),                           "------"),
        (After,  history(Some(Viewer::Everything)),                           "-YYYYY"),
        (Before, say(Audience::Table),                                        "--Y-YY"),
        (During, say(Audience::Table),                                        "--Y-YY"),
        (During, say(Audience::Seats(vec![SeatId(3)])),                       "--Y-YY"),
        (During, say(Audience::Gallery),                                      "-Y-Y-Y"),
        (During, Request::Messages { before: public },                        "-YYYYY"),
        (During, Request::Messages { before: private },                       "-???Y?"),
        (After,  Request::Messages { before: private },                       "-???Y?"),
        (During, Request::MarkRead { message: public },                       "-YYYYY"),
        (During, Request::MarkRead { message: private },                      "-???Y?"),
        (During, Request::Mute { message: public, muted: true },              "-YYYYY"),
        (During, Request::Mute { message: private, muted: true },             "-???Y?"),
        (During, Request::ReportMessage { message: public, reason: "".into() },  "-YYYYY"),
        (During, Request::ReportMessage { message: private, reason: "".into() }, "-???Y?"),
        (Before, offer.clone(),                                               "------"),
        (During, offer.clone(),                                               "--Y-Y-"),
        (After,  offer,                                                       "--?-?-"),
        (During, Request::AnswerDeal { deal, yes: true },                     "--?-Y-"),
        (After,  Request::AnswerDeal { deal, yes: true },                     "--?-?-"),
        (During, Request::AskForSeat { seat: SeatId(4), password: None },     "YY----"),
        (During, Request::AskForSeat { seat: SeatId(3), password: None },     "??----"),
        (During, Request::Approve { applicant, yes: true },                   "----YY"),
        (During, Request::Decree { motion: Motion::Pause },                   "-----Y"),
        (During, Request::Decree { motion: Motion::Draw },                    "------"),
        (During, Request::Vacate { seat: SeatId(3) },                         "-----Y"),
        (During, Request::TakeBack { step: 1 },                               "-----Y"),
        (During, Request::UndoExtension {},                                   "-----?"),
        (During, Request::WatchHall { on: true },                             "??????"),
        (During, Request::Personal { act: Personal::Hide { hidden: true } },  "??????"),
        (During, Request::Look { at: Look::Tournaments },                     "??????"),
        (During, Request::Tournament { step: Step::Create { format: Default::default() } }, "??????"),
        (During, Request::Moderate { act: Moderation::CloseReport { report: 1 } }, "??????"),
        (Before, club::edit("Another", ""),                                   "----YY"),
        (During, club::edit("Another", ""),                                   "----??"),
        (Before, Request::RankSeats { seats: vec![SeatId(1)] },               "--?-?-"),
        (During, Request::RankSeats { seats: vec![SeatId(1)] },               "------"),
        (Before, Request::AssignSeat { guest: 2, seat: None },                "-----?"),
        (Before, Request::StandBy { yes: true },                              "-Y----"),
        (During, Request::StandBy { yes: true },                              "-Y----"),
        (After,  Request::StandBy { yes: true },                              "-?----"),
        (During, Request::Announce { text: "Hear this".into() },              "-----Y"),
        (During, Request::Nudge {},                                           "-----Y"),
        (After,  Request::Nudge {},                                           "-----?"),
        (During, Request::SetDeadline { decision, at: EPOCH + Duration::from_secs(999) }, "-----Y"),
        (During, Request::HandOver { to: 1 },                                 "-----?"),
    ]
}

/// A table with someone in every role. A table has a seated host or a game master, not both.
fn stage(when: When, mastered: bool) -> (Rig, Props) {
    let host = if mastered { MASTER } else { HOST };
    let mut rig = Rig::gathering(&NewTable {
        game_master: mastered,
        ..wanted("cities", 7, "delay_seconds=0")
    });
    if when == When::Before {
        [HOST, PLAYER, REPLACED].into_iter().for_each(|who| rig.join(who));
        rig.open(SPECTATOR);
        rig.ok(host, Request::Remove { guest: 3 });
        return (
            rig,
            Props {
                decision: DecisionId(1),
                public: MessageId(0),
                private: MessageId(0),
                applicant: 0,
                deal: DealId(0),
            },
        );
    }
    let mut rig = rig.start_with(5);
    rig.resolve();
    for (leaver, asker) in [(REPLACED, REPLACEMENT), (4, APPLICANT)] {
        rig.ok(leaver, Request::Leave {});
        rig.ok(asker, Request::AskForSeat { seat: SeatId(leaver), password: None });
    }
    let applicants = rig.you(host).applicants;
    rig.ok(host, Request::Approve { applicant: applicants[0].number, yes: true });
    rig.say(3, Audience::Table, "To all").unwrap();
    rig.say(3, Audience::Seats(vec![SeatId(0)]), "To you").unwrap();
    rig.offer(3, HOST, Terms::NoFirstStrike, 1).unwrap();
    let [.., public, private] = &rig.screen(3).chat[..] else { panic!() };
    let props = Props {
        decision: rig.turn(3).decision,
        public: public.id,
        private: private.id,
        applicant: applicants[1].number,
        deal: rig.deal(3).id,
    };
    if when == When::After {
        rig.vote([HOST, PLAYER, REPLACEMENT, 3], Motion::Draw);
        rig.play_bots();
        rig.table.shut(rig.now);
        rig.flush();
    }
    (rig, props)
}

#[test]
fn every_kind_of_request_has_a_row() {
    let listed: BTreeSet<u16> =
        rows(&stage(When::Before, false).1).iter().map(|(_, request, _)| request.kind()).collect();
    assert_eq!(listed, Request::KINDS.iter().copied().collect());
}

#[test]
fn each_role_can_do_exactly_what_its_column_says() {
    let mut wrong = Vec::new();
    let stages = [When::Before, When::During, When::After]
        .map(|when| [false, true].map(|mastered| stage(when, mastered)));
    for (row, (when, request, expected)) in
        rows(&stage(When::Before, false).1).into_iter().enumerate()
    {
        for ((role, who), expected) in ROLES.into_iter().zip(expected.chars()) {
            let (rig, props) = &stages[when as usize][usize::from(who == MASTER)];
            let mut rig = rig.fork();
            let answer = rig.ask(who, rows(props).swap_remove(row).1);
            let got = match &answer {
                Ok(_) => 'Y',
                Err(refused) if refused.code == Refused::FORBIDDEN => '-',
                Err(_) => '?',
            };
            if got != expected {
                wrong
                    .push(format!("{when:?}, the {role}: {request:?} gave {:?}", answer.map(drop)));
            }
            assert!(
                got == 'Y' || rig.last_deliveries.is_empty(),
                "a refused {request:?} changed something"
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
