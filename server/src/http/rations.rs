//! What one address may take of the pages. This is counted apart from its players' connections, so
//! that a room full of browsers loading the client keeps nobody from a table.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::{StatusCode, header};
use axum::response::Response;

use super::sentence;
use crate::Limits;
use crate::hub::lock;
use crate::net::{Gate, Pass, counted_as};

const MINUTE: Duration = Duration::from_secs(60);
/// The most connections that a browser opens to one server.
const PER_BROWSER: usize = 6;

pub(super) struct Rations {
    connections: Arc<Gate>,
    per_minute: u32,
    /// When the minute began, and each address's requests in it.
    requests: Mutex<(Instant, HashMap<IpAddr, u32>)>,
}

impl Rations {
    pub fn new(limits: &Limits) -> Self {
        let connections_per_address = limits.connections_per_address.saturating_mul(2);
        let connections_per_address = connections_per_address.max(4 * PER_BROWSER);
        Self {
            connections: Arc::new(Gate::new(&Limits { connections_per_address, ..limits.clone() })),
            per_minute: limits.pages_per_minute,
            requests: Mutex::new((Instant::now(), HashMap::new())),
        }
    }

    /// A place for a connection that has not become a WebSocket.
    pub fn connection(&self, address: IpAddr) -> Option<Pass> {
        self.connections.admit(address).filter(|pass| pass.refusal.is_none())
    }

    /// Counts a request, and gives the answer if it is one too many.
    pub fn refuse_request(&self, address: IpAddr, now: Instant) -> Option<Response> {
        let key = counted_as(address)?;
        let (began, counts) = &mut *lock(&self.requests);
        if now >= *began + MINUTE {
            (*began, *counts) = (now, HashMap::new());
        }
        let count = counts.entry(key).or_default();
        if *count < self.per_minute {
            *count += 1;
            return None;
        }
        let text = format!(
            "This server gives one address {} pages and files a minute; try again in a minute",
            self.per_minute
        );
        let mut refusal = sentence(StatusCode::TOO_MANY_REQUESTS, &text);
        let wait = (*began + MINUTE - now).as_secs() + 1;
        refusal.headers_mut().insert(header::RETRY_AFTER, wait.into());
        Some(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOME: IpAddr = IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1));

    #[test]
    fn an_address_that_ran_out_is_served_again_the_next_minute() {
        let rations = Rations::new(&Limits { pages_per_minute: 2, ..Limits::default() });
        let start = lock(&rations.requests).0;
        let ask = |second| rations.refuse_request(HOME, start + Duration::from_secs(second));
        assert!(ask(1).is_none() && ask(2).is_none());
        assert_eq!(ask(45).unwrap().headers()[header::RETRY_AFTER], "16");
        assert!(ask(60).is_none());
    }

    #[test]
    fn forty_browsers_at_one_address_load_together_and_a_flood_does_not() {
        let rations = Rations::new(&Limits::default());
        let mut held: Vec<_> = (0..1000).filter_map(|_| rations.connection(HOME)).collect();
        assert_eq!(held.len(), 256);
        assert!(held.len() >= 40 * PER_BROWSER);
        held.pop();
        assert!(rations.connection(HOME).is_some());
    }
}
