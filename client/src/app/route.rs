//! Keeps a browser's address and the screen in step, so that links, Back and reload work.

use brink_protocol::Link;

use crate::model::{Channel, Command, Dialog, Page, Place};
use crate::platform::address;

/// A screen that has an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    Home,
    /// The file is not in the address, so this leads Home.
    Replay,
    Lesson,
    Sandbox,
    Server(Page),
}

const BROADCAST: &str = "view=broadcast";

/// The pages that are not tables go in the query, since the fragment is the server's fingerprint.
const QUERIES: [(&str, Route); 7] = [
    (BROADCAST, Route::Server(Page::Broadcast(Channel::Best))),
    ("sandbox", Route::Sandbox),
    ("replay", Route::Replay),
    ("learn", Route::Lesson),
    ("lobby", Route::Server(Page::Lobby)),
    ("new", Route::Server(Page::NewTable)),
    ("play", Route::Server(Page::AgainstBots)),
];

impl Route {
    fn address(self) -> String {
        match (self, QUERIES.iter().find(|(_, route)| *route == self)) {
            (Self::Server(Page::Table(id)), _) => format!("/t/{id}"),
            (Self::Server(Page::Broadcast(Channel::Table(id))), _) => {
                format!("/t/{id}?{BROADCAST}")
            }
            (Self::Server(Page::Broadcast(Channel::Tournament(id))), _) => {
                format!("/?{BROADCAST}&tournament={id}")
            }
            (_, Some((query, _))) => format!("/?{query}"),
            (_, None) => "/".to_owned(),
        }
    }

    /// `None` for a table's address with no table's id in it. Other sites add queries of their own.
    fn at(address: &str) -> Option<Self> {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let on_air = query.split('&').any(|part| part == BROADCAST);
        if let Some(id) =
            query.split('&').find_map(|part| part.strip_prefix("tournament=")).filter(|_| on_air)
        {
            return Some(Self::Server(Page::Broadcast(Channel::Tournament(id.parse().ok()?))));
        } else if let Some(id) = path.strip_prefix("/t/") {
            let id = id.trim_end_matches('/').parse().ok()?;
            return Some(Self::Server(if on_air {
                Page::Broadcast(Channel::Table(id))
            } else {
                Page::Table(id)
            }));
        }
        let named = QUERIES.iter().find(|(name, _)| query.split('&').any(|part| part == *name));
        Some(named.map_or(Self::Home, |(_, route)| *route))
    }
}

pub(super) struct Router {
    pub server: Link,
    /// The address as it was last read or set.
    address: String,
    /// The screen that it stands for, once the client has got there.
    route: Option<Route>,
}

impl Router {
    /// `None` where the client has no address.
    pub fn new() -> Option<Self> {
        Some(Self { server: address::own_server()?, address: String::new(), route: None })
    }

    /// What takes the client to an address that the player has gone to.
    pub fn arrivals(&mut self) -> Vec<Command> {
        let Some(now) = address::current().filter(|now| *now != self.address) else {
            return Vec::new();
        };
        (self.address, self.route) = (now, None);
        match Route::at(&self.address) {
            Some(Route::Home | Route::Replay) => vec![Command::Home],
            Some(Route::Sandbox) => vec![Command::Sandbox],
            Some(Route::Lesson) => vec![Command::Learn("")],
            Some(Route::Server(Page::Table(id))) => vec![Command::Join(self.server.to_table(id))],
            Some(Route::Server(Page::Lobby)) => vec![Command::Join(self.server.clone())],
            Some(Route::Server(page)) => vec![Command::Go(Place::Away(self.server.clone()), page)],
            None => {
                let body = "This link was cut short or mistyped. Ask whoever sent it to copy it \
                            again, or look for the table in the lobby.";
                let dialog = Dialog::Message { title: "No such table", body: body.to_owned() };
                vec![Command::Home, Command::Dialog(dialog)]
            }
        }
    }

    /// Gives the screen its address.
    pub fn follow(&mut self, route: Route) {
        let left = self.route.replace(route);
        if left == Some(route) {
            return;
        }
        // A form that has made its table is done with, so Back passes over it.
        let made = matches!(left, Some(Route::Server(Page::NewTable | Page::AgainstBots)))
            && matches!(route, Route::Server(Page::Table(_)));
        address::set(&route.address(), left.is_none() || made);
        // A browser may refuse the change.
        self.address = address::current().unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ID: &str = "7kq2m9x4ab";

    fn table() -> Route {
        Route::Server(Page::Table(ID.parse().unwrap()))
    }

    #[test]
    fn every_screen_is_found_at_its_address() {
        let channels = [Channel::Table, Channel::Tournament]
            .map(|of| Route::Server(Page::Broadcast(of(ID.parse().unwrap()))));
        for route in QUERIES
            .map(|(_, route)| route)
            .into_iter()
            .chain([Route::Home, table()])
            .chain(channels)
        {
            assert_eq!(Route::at(&route.address()), Some(route));
        }
    }

    #[test]
    fn an_address_survives_other_sites_but_not_being_cut() {
        let address = table().address();
        for passed_on in [format!("{address}/?from=chat"), format!("/t/{}", ID.to_uppercase())] {
            assert_eq!(Route::at(&passed_on), Some(table()));
        }
        assert_eq!(Route::at("/?from=chat&lobby"), Some(Route::Server(Page::Lobby)));
        assert_eq!(Route::at("/?from=lobby"), Some(Route::Home));
        assert_eq!(Route::at(&address[..address.len() - 1]), None);
    }
}
