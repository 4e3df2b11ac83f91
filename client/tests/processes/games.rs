//! Two `brink bot` processes, one on each transport, finish every game through a server process.

use crate::programs::{Program, ServerProcess};

#[test]
fn a_websocket_bot_and_a_quic_bot_finish_every_game() {
    let server = ServerProcess::start();
    let fog = [("standard", "--option fog=true"), ("nd1", "--option short_table=rulebook")];
    for (game, options) in brink_rules::GAMES.iter().map(|game| (game.info().id, "")).chain(fog) {
        let args = format!(
            "--rules {game} {options} --option turn_limit=2 --seats 2 --level random --transport ws"
        );
        let mut host = Program::bot(&server.link.to_string(), &args);
        let guest = Program::bot(&host.line(), "--level greedy --transport quic");
        let (host, guest) = (host.finish(), guest.finish());
        assert_eq!(host, guest, "{game}");
        let (phases, last) = host;
        assert!(phases.len() >= 2 && last["winners"].is_array(), "{game}: {phases:?} {last}");
        assert_eq!(last["phases"], phases.len(), "{game}: {phases:?}");
    }
}
