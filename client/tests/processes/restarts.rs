//! `kill -9` in mid-game: clients return by themselves, and nothing acknowledged is lost.

use brink_protocol::{Link, Reply, Request, SeatId, Secret};
use brink_remote::{Login, OpenTable, Remote, Transport};

use crate::programs::{PATIENCE, Program, ServerProcess};

#[test]
fn an_acknowledged_order_survives_a_kill_and_both_transports_come_back() {
    let mut server = ServerProcess::start();
    let mut host = Program::bot(
        &server.link.to_string(),
        "--rules mad --option turn_limit=2 --option ready_check=true --seats 3 --transport ws",
    );
    let link: Link = host.line().parse().unwrap();
    let table = link.table.unwrap();

    let mut login = Login::new(link.clone(), Secret([1; 32]), "France");
    login.transport = Some(Transport::Quic);
    let france = Remote::connect(login, || ());
    let ask = |request| {
        let ticket = france.call(Some(table), request);
        france.wait_for(PATIENCE, |_| ticket.answer().cloned()).unwrap().unwrap()
    };
    let wait = |done: &dyn Fn(&OpenTable) -> bool| {
        france
            .wait_for(PATIENCE, |model| model.table(table).filter(|open| done(open)).cloned())
            .unwrap()
    };
    ask(Request::Join { password: None });
    ask(Request::ChooseSeat { seat: Some(SeatId(2)) });
    ask(Request::Confirm { ready: true });
    france.open(table, None, None);
    let guest = Program::bot(&link.to_string(), "--transport quic");
    let decision = wait(&|open| open.turn.is_some()).turn.unwrap().decision;

    let orders = vec!["A par - gas".to_owned(), "F bre - pic".to_owned()];
    assert!(matches!(
        ask(Request::Submit { decision, orders: orders.clone(), ready: false }),
        Reply::Receipt { .. }
    ));
    server.kill_and_restart();

    ask(Request::Open { password: None, eyes: None });
    assert_eq!(wait(&|open| open.you.is_some()).you.unwrap().orders, orders);
    france.set_ready(table, decision, true);
    let report = wait(&|open| open.frame_at(1).is_some()).frame_at(1).unwrap().report.clone();
    assert!(orders.iter().all(|order| report.lines.iter().any(|line| line.order == *order)));

    ask(Request::Leave {});
    assert_eq!(host.finish(), guest.finish());
}

#[test]
fn forty_two_networked_bots_finish_new_world_order_across_a_kill() {
    let mut server = ServerProcess::start();
    let args =
        "--rules nwo --option first_vote_year=2011 --option turn_limit=3 --seats 42 --level greedy";
    let mut host = Program::bot(&server.link.to_string(), args);
    let link = host.line();
    let transports = ["ws", "quic"].into_iter().cycle().take(41);
    let guests: Vec<Program> = transports
        .map(|transport| Program::bot(&link, &format!("--level greedy --transport {transport}")))
        .collect();
    while !host.line().contains("S2011M") {}
    server.kill_and_restart();

    let (after_the_kill, last) = host.finish();
    assert!(!after_the_kill.is_empty() && !last["winners"].as_array().unwrap().is_empty());
    for guest in guests {
        assert_eq!(guest.finish().1, last);
    }
}
