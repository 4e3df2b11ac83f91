//! No refusal depends on a secret. Every one that a table can give is provoked at twin tables that
//! differ in all that the people provoking it may not know.

use std::fs;
use std::path::Path;

use brink_protocol::games::cities::CityId;
use brink_protocol::{
    Audience, Clause, DealId, DecisionId, Duty, MessageId, Motion, NewTable, Profile, Request,
    SeatId, Subject, Terms, Update, Viewer,
};
use brink_table::{Person, PlayerId};

use super::Twins;
use crate::evening::{at_a_window, note};
use crate::pacts;
use crate::rig::{MASTER, Rig, SPECTATOR, STRANGER, Who, person, wanted};

/// The two players who have the secrets.
const KNOWERS: [Who; 2] = [3, 4];

fn to(seat: u8) -> Audience {
    Audience::Seats(vec![SeatId(seat)])
}

fn offer(to: u8, turns: u8) -> Request {
    Request::OfferDeal { to: SeatId(to), terms: Terms::NoFirstStrike, turns }
}

fn vote(motion: Motion) -> Request {
    Request::Vote { motion, yes: true }
}

/// Sealed orders, private talk, a deal, a mute and a report. Gives the secret ids, as if guessed.
fn keep_secrets(rig: &mut Rig) -> (MessageId, DealId) {
    rig.order(3, &["fire 1 at a1"]);
    rig.say(3, to(4), "Let us strike first").unwrap();
    rig.agree(3, 4, Terms::NoFirstStrike, 3);
    let message = rig.screen(4).chat.last().unwrap().id;
    rig.ok(4, Request::Mute { message, muted: true });
    rig.ok(4, Request::ReportMessage { message, reason: String::new() });
    (message, rig.deal(3).id)
}

/// One of everything, sensible or not. It leaves out what would get in the way of the rest.
fn try_everything(rig: &mut Rig, who: Who, (message, deal): (MessageId, DealId)) {
    let screen = rig.has_heard(who).cloned().unwrap_or_default();
    let own_deal = screen.you.and_then(|you| you.deals.last().map(|it| it.id)).unwrap_or(deal);
    let notice =
        screen.chat.first().filter(|_| !rig.master_is_blinkered).map_or(message, |it| it.id);
    let decision = screen.turn.map_or(DecisionId(1), |turn| turn.decision);
    let say = |audience, text: &str| Request::Say { audience, text: text.to_owned() };
    let mut requests = vec![
        Request::Ping {},
        Request::History { from: 0, count: 9, eyes: Some(Viewer::Everything) },
        Request::Join { password: None },
        Request::Join { password: Some("guess".into()) },
        Request::AddBot { level: Some("clever".into()) },
        Request::Rematch {},
        Request::RematchAs { game: "mad".into(), players: None, options: Default::default() },
        Request::TakeAim { decision },
        note(Subject::Group(vec![SeatId(1), SeatId(0)]), "Us"),
        note(Subject::Seat(SeatId(99)), "Who?"),
        Request::LegalOrders {},
        Request::Submit { decision: DecisionId(0), orders: Vec::new(), ready: false },
        Request::Submit { decision, orders: vec![String::new(); 501], ready: false },
        Request::Submit { decision, orders: vec!["fire 99 at d1".into()], ready: false },
        Request::Messages { before: message },
        Request::MarkRead { message },
        Request::Mute { message, muted: true },
        Request::Mute { message: notice, muted: false },
        Request::ReportMessage { message, reason: String::new() },
        Request::AnswerDeal { deal, yes: true },
        Request::AnswerDeal { deal: own_deal, yes: true },
        Request::Approve { applicant: 99, yes: true },
        Request::Decree { motion: Motion::Draw },
        Request::UndoExtension {},
        Request::Vacate { seat: SeatId(99) },
        Request::Remove { guest: 1 },
        Request::Remove { guest: 99 },
        vote(Motion::Resume),
        vote(Motion::Concede(SeatId(who))),
        vote(Motion::Concede(SeatId(99))),
        offer(1, 0),
        say(Audience::Table, " "),
        say(Audience::Table, &"x".repeat(2001)),
        say(Audience::Gallery, " "),
        Request::RankSeats { seats: Vec::new() },
        Request::AssignSeat { guest: 1, seat: None },
        Request::HandOver { to: 99 },
        Request::SetDeadline { decision, at: rig.now },
        Request::SetDeadline {
            decision: DecisionId(0),
            at: rig.now + std::time::Duration::from_secs(99),
        },
        say(Audience::Seats(Vec::new()), " "),
    ];
    for seat in [0, 1, 2, 99] {
        requests.extend([
            offer(seat, 1),
            say(to(seat), " "),
            Request::ChooseSeat { seat: Some(SeatId(seat)) },
        ]);
        for countered in [deal, own_deal] {
            let (to, counters) = (SeatId(seat), Some(countered));
            let clauses = vec![Clause::new(to, pacts::attack(4))];
            requests.push(Request::OfferPact { to, clauses, turns: 1, counters });
        }
        requests.push(Request::AskForSeat { seat: SeatId(seat), password: None });
    }
    requests.extend([0, 99].map(|step| Request::TakeBack { step }));
    for request in requests {
        rig.ask(who, request).ok();
    }
}

/// Twin tables, and every refusal that either has given.
struct Trial {
    twins: Twins,
    secret_ids: (MessageId, DealId),
}

impl Trial {
    fn at(make: impl Fn() -> Rig) -> Self {
        let mut twins = Twins { a: make(), b: make(), masked: None };
        twins.both(Rig::stop_reloading);
        Self { twins, secret_ids: (MessageId(1), DealId(1)) }
    }

    fn in_play(options: &str) -> Self {
        let mut trial = Self::at(|| {
            let wanted = wanted("cities", 5, &format!("delay_seconds=0 {options}"));
            Rig::gathering(&NewTable { game_master: true, ..wanted }).start_with(5)
        });
        if trial.twins.a.info(0).options.text("press") == "full" {
            trial.secret_ids = keep_secrets(&mut trial.twins.a);
        } else {
            trial.twins.a.order(3, &["fire 1 at a1"]);
        }
        trial
    }

    fn everyone_tries_everything(&mut self) {
        for who in [0, 1, SPECTATOR, MASTER, STRANGER] {
            self.twins.both(|rig| try_everything(rig, who, self.secret_ids));
        }
    }

    /// Sends a request until it is refused.
    fn wear_out(&mut self, who: Who, request: impl Fn(&mut Rig, u32) -> Request) {
        self.twins.both(|rig| {
            let refused = (0..25_000).any(|count| {
                let request = request(rig, count);
                rig.ask(who, request).is_err()
            });
            assert!(refused);
        });
    }

    fn ask(&mut self, who: Who, request: Request) {
        self.twins.both(|rig| drop(rig.ask(who, request.clone())));
    }

    /// Gives the reasons of all the refusals.
    #[track_caller]
    fn finish(mut self) -> Vec<String> {
        self.twins.assert_secret_from_all_but(&KNOWERS);
        let heard = (0..=Who::MAX).filter_map(|who| self.twins.a.has_heard(who));
        let refusals =
            heard.flat_map(|screen| &screen.heard).filter_map(|(_, update)| match update {
                Update::Refused { refused, .. } => Some(refused.reason.clone()),
                _ => None,
            });
        refusals.collect()
    }
}

/// Someone outside the rig's numbering opens the table, asks and goes.
fn passer_by(rig: &mut Rig, number: u32, request: Request) {
    let person = Person { id: PlayerId(1000 + i64::from(number)), ..person(STRANGER) };
    for request in [Request::Open { password: None, eyes: None }, request, Request::Close {}] {
        let call = brink_protocol::Uuid::from_u64_pair(7, number.into());
        assert!(rig.table.handle(&person, call, request, rig.now).is_ok());
    }
    rig.flush();
}

fn arranging() -> Vec<String> {
    let mut trial = Trial::at(|| Rig::gathering(&wanted("cities", 3, "anonymous=true")));
    let edit = |players, options| {
        let NewTable { players, options, .. } = wanted("cities", players, options);
        Request::Edit { name: String::new(), description: String::new(), players, options }
    };
    trial.twins.both(|rig| {
        [1, 2].into_iter().for_each(|who| rig.join(who));
        rig.open(SPECTATOR);
        (0..50).for_each(|number| passer_by(rig, number, Request::StandBy { yes: true }));
    });
    trial.ask(SPECTATOR, Request::StandBy { yes: true });
    for request in [edit(2, "anonymous=true"), edit(3, ""), edit(3, "powers=master")] {
        trial.ask(0, request);
    }
    let mut reasons = trial.finish();
    let mut trial = Trial::at(|| {
        Rig::gathering(&NewTable {
            game_master: true,
            ..wanted("cities", 3, "rated=true powers=master")
        })
    });
    trial.twins.both(|rig| rig.open(SPECTATOR));
    trial.ask(MASTER, Request::AddBot { level: None });
    trial.everyone_tries_everything();
    reasons.extend(trial.finish());
    reasons
}

fn before_the_start() -> Vec<String> {
    let mut reasons = Vec::new();
    for (options, game_master) in
        [("", false), ("powers=draw min_games=1 min_reliability=90", true)]
    {
        let mut trial =
            Trial::at(|| Rig::gathering(&NewTable { game_master, ..wanted("cities", 2, options) }));
        trial.twins.both(|rig| {
            rig.open(SPECTATOR);
            rig.profiles.insert(0, Profile { played: 1, ..Profile::default() });
            rig.profiles
                .insert(1, Profile { played: 1, deadlines: 1, missed: 1, ..Profile::default() });
        });
        trial.ask(MASTER, Request::Start {});
        trial.everyone_tries_everything();
        trial.ask(1, Request::ChooseSeat { seat: Some(SeatId(2)) });
        trial.ask(0, Request::Remove { guest: 2 });
        trial.ask(1, Request::Join { password: None });
        trial.ask(if game_master { MASTER } else { 0 }, Request::Leave {});
        trial.everyone_tries_everything();
        reasons.extend(trial.finish());
    }
    let mut trial = Trial::at(|| {
        Rig::gathering(&NewTable { password: Some("pw".into()), ..wanted("cities", 2, "") })
    });
    for who in [SPECTATOR, MASTER] {
        trial.ask(who, Request::Open { password: Some("pw".into()), eyes: None });
    }
    trial.ask(1, Request::Join { password: Some("pw".into()) });
    trial.everyone_tries_everything();
    reasons.into_iter().chain(trial.finish()).collect()
}

fn in_play() -> Vec<String> {
    let mut reasons = Vec::new();
    for options in
        ["pause_seconds=0", "press=none move_seconds=none", "press=public move_seconds=7200"]
    {
        let mut trial = Trial::in_play(options);
        for motion in [Motion::Pause, Motion::Extend, Motion::Slow] {
            trial.ask(0, vote(motion));
        }
        trial.ask(2, Request::Leave {});
        trial.everyone_tries_everything();
        trial.ask(2, Request::Join { password: None });
        trial.twins.both(|rig| {
            let applicant = rig.you(MASTER).applicants[0].number;
            rig.ask(MASTER, Request::Approve { applicant, yes: true }).ok();
        });
        trial.ask(MASTER, Request::Decree { motion: Motion::Pause });
        trial.ask(0, vote(Motion::Pause));
        trial.everyone_tries_everything();
        reasons.extend(trial.finish());
    }
    reasons
}

fn late_in_the_game() -> Vec<String> {
    let mut trial = Trial::in_play("move_seconds=none cities=1");
    trial.twins.both(|rig| {
        rig.order(3, &[]);
        [0, 2].into_iter().for_each(|who| rig.order(who, &["fire 2 at b1"]));
        rig.resolve();
        rig.resolve();
        rig.wait(49 * 3600);
        rig.ask(MASTER, Request::TakeBack { step: rig.frame(MASTER).step }).unwrap_err();
    });
    trial.everyone_tries_everything();
    let reasons = trial.finish();

    let mut trial = Trial::in_play("");
    trial.twins.both(|rig| rig.table.shut(rig.now));
    trial.everyone_tries_everything();
    [reasons, trial.finish()].concat()
}

fn at_the_limits() -> Vec<String> {
    let mut trial = Trial::in_play("");
    trial.wear_out(MASTER, |_, _| Request::Decree { motion: Motion::Extend });
    trial.wear_out(1, |rig, _| {
        rig.ok(2, offer(1, 1));
        let (to, counters) = (SeatId(0), Some(rig.pact(1).id));
        Request::OfferPact {
            to,
            clauses: vec![Clause::new(to, pacts::attack(2))],
            turns: 1,
            counters,
        }
    });
    trial.wear_out(0, |_, _| offer(2, 1));
    trial.wear_out(0, |rig, _| Request::AnswerDeal { deal: rig.deal(0).id, yes: true });
    trial.wear_out(0, |rig, _| Request::AnswerDeal { deal: rig.deal(0).id, yes: false });
    trial.wear_out(0, |rig, count| match count % 2 {
        0 => offer(1, 1),
        _ => Request::AnswerDeal { deal: rig.deal(0).id, yes: false },
    });
    trial.wear_out(1, |rig, count| {
        if count > 0 {
            rig.ok(2, Request::AnswerDeal { deal: rig.pact(2).id, yes: true });
        }
        let city = CityId { nation: SeatId(0), number: 0 };
        pacts::offer(2, &[(1, Duty::Fire { city, nukes: count as u8 + 1 })], 1)
    });
    trial.wear_out(0, |_, count| note(Subject::Seat(SeatId(count as u8)), &"💣".repeat(4000)));
    let flood = |audience| Request::Say { audience, text: "💣".repeat(2000) };
    trial.wear_out(0, |_, _| flood(to(1)));
    trial.twins.both(|rig| {
        (0..500).for_each(|number| passer_by(rig, number, flood(Audience::Gallery)));
        let message = rig.screen(SPECTATOR).chat.last().unwrap().id;
        rig.ok(SPECTATOR, Request::Mute { message, muted: true });
        (1..500).for_each(|number| {
            passer_by(rig, 500 + number, Request::Mute { message, muted: true })
        });
        rig.ask(MASTER, Request::Mute { message, muted: true }).unwrap_err();
        rig.ask(SPECTATOR, flood(Audience::Gallery)).unwrap_err();
    });
    trial.wear_out(SPECTATOR, |rig, count| {
        let stored: serde_json::Value =
            serde_json::from_str(rig.store.messages.iter().nth_back(count as usize).unwrap())
                .unwrap();
        Request::Mute { message: MessageId(stored["id"].as_u64().unwrap()), muted: true }
    });
    trial.wear_out(1, |rig, _| Request::ReportMessage {
        message: rig.screen(1).chat.last().unwrap().id,
        reason: String::new(),
    });
    trial.wear_out(1, |_, count| {
        if count % 2 == 0 { Request::Leave {} } else { Request::Join { password: None } }
    });

    let ask_for_seat = Request::AskForSeat { seat: SeatId(1), password: None };
    trial.twins.both(|rig| (0..50).for_each(|number| passer_by(rig, number, ask_for_seat.clone())));
    trial.ask(SPECTATOR, ask_for_seat.clone());
    trial.wear_out(MASTER, |rig, count| {
        if count > 0 {
            rig.ok(MASTER, Request::Vacate { seat: SeatId(1) });
            passer_by(rig, 50 + count, ask_for_seat.clone());
        }
        Request::Approve { applicant: rig.you(MASTER).applicants[0].number, yes: true }
    });
    trial.finish()
}

fn in_a_reaction_window() -> Vec<String> {
    let mut trial = Trial::at(|| {
        let wanted = wanted("nuclear-risk", 7, "delay_seconds=0");
        Rig::gathering(&NewTable { game_master: true, ..wanted }).start_with(7)
    });
    trial.twins.a.ok(3, note(Subject::Game, "Nuke Vienna"));
    trial.wear_out(0, |rig, _| at_a_window(rig));
    trial.finish()
}

/// The text of each refusal in the source, up to its first gap. A refusal is a string that reads as
/// a sentence with no full stop; the table's notices have one.
fn written_in(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|it| written_in(&it.unwrap().path()))
            .collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let strings = code.flat_map(|line| line.split('"').skip(1).step_by(2));
    let sentences = strings
        .filter(|it| it.starts_with(|c: char| c.is_uppercase() || c == '{') && !it.ends_with('.'));
    let longest_run =
        |it: &str| it.split(['{', '}']).step_by(2).max_by_key(|run| run.len()).unwrap().to_owned();
    sentences.map(longest_run).filter(|run| run.split_whitespace().count() >= 3).collect()
}

#[test]
fn no_refusal_depends_on_a_secret() {
    let given = [
        before_the_start(),
        in_play(),
        late_in_the_game(),
        at_the_limits(),
        in_a_reaction_window(),
        arranging(),
    ]
    .concat();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut untried: Vec<String> = ["table", "seating", "play", "talk", "feed"]
        .iter()
        .flat_map(|it| written_in(&source.join(it)))
        .collect();
    assert!(untried.len() > 60);
    untried.retain(|text| !given.iter().any(|reason| reason.contains(text)));
    // Two verdicts on lines that act at once, which go by what every player knows; a notice; a title.
    let others = ["The game is paused", "that act at once", "webhook has been", "Game master ("];
    untried.retain(|text| !others.iter().any(|other| text.contains(other)));
    assert_eq!(untried, Vec::<String>::new(), "each needs provoking here");
}

/// Whatever the game master orders, the answer is the one that the feed's table would give.
#[test]
fn the_game_masters_refusals_are_no_newer_than_the_delay() {
    let happenings: [fn(&mut Rig); 3] = [
        Rig::resolve,
        |rig| rig.vote(0..3, Motion::Draw),
        |rig| (0..5).for_each(|_| rig.vote(0..3, Motion::Extend)),
    ];
    for happen in happenings {
        let mut trial = Trial::at(|| {
            let mut rig =
                Rig::gathering(&NewTable { game_master: true, ..wanted("cities", 3, "") })
                    .start_with(3);
            rig.resolve();
            rig.wait(120);
            rig.master_is_blinkered = true;
            rig
        });
        happen(&mut trial.twins.a);
        trial.ask(SPECTATOR, Request::AskForSeat { seat: SeatId(1), password: None });
        trial.ask(MASTER, Request::Approve { applicant: 1, yes: true });
        for _ in 0..6 {
            trial.ask(MASTER, Request::Decree { motion: Motion::Extend });
        }
        for request in [
            Request::UndoExtension {},
            Request::TakeBack { step: 1 },
            Request::Vacate { seat: SeatId(2) },
        ] {
            trial.ask(MASTER, request);
        }
        trial.twins.both(|rig| try_everything(rig, MASTER, (MessageId(1), DealId(1))));
        trial.ask(MASTER, Request::Leave {});
        trial.twins.assert_secret_from_all_but(&[0, 1, 2]);
    }
}
