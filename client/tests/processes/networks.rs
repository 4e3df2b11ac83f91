//! Games finish through loss and delay, with UDP blocked, and after a client's address changes.

use std::time::Duration;

use crate::programs::{Program, ServerProcess};
use crate::relay::{Relay, Weather};

fn finish_through(weather: Weather, transports: [&str; 2], in_mid_game: impl Fn(&Relay)) {
    let server = ServerProcess::start();
    let relay = Relay::to(&server.link, weather);
    let mut host = Program::bot(
        &relay.link.to_string(),
        &format!("--rules mad --option turn_limit=2 --seats 2 {}", transports[0]),
    );
    let guest = Program::bot(&host.line(), transports[1]);
    assert!(host.line().contains("S1901M"));
    in_mid_game(&relay);
    let ((phases, last), (_, guests)) = (host.finish(), guest.finish());
    assert!(phases.iter().any(|phase| phase == "F1902M"));
    assert_eq!(last, guests);
}

const BOTH: [&str; 2] = ["--transport ws", "--transport quic"];

#[test]
fn through_ten_percent_loss_and_300_ms_of_delay() {
    finish_through(Weather { delay: Duration::from_millis(300), udp_loss: 0.1 }, BOTH, |_| {});
}

#[test]
fn with_udp_blocked() {
    finish_through(Weather { udp_loss: 1.0, ..Weather::default() }, ["", ""], |_| {});
}

#[test]
fn after_the_clients_addresses_change() {
    finish_through(
        Weather { delay: Duration::from_millis(100), ..Weather::default() },
        BOTH,
        Relay::change_addresses,
    );
}
