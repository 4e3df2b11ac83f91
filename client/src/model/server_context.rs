//! What a server's screens are given.

use brink_protocol::{Link, Request, TableId, Time};
use brink_remote::{Model, Remote};

use super::command::{Account, Command, Dialog, Then};
use super::place::{Page, Place};
use crate::platform::hosting::Hosting;

/// A server, as the screens that show it need it.
pub(crate) struct ServerContext<'a> {
    pub place: &'a Place,
    pub remote: &'a Remote,
    pub model: &'a Model,
    /// By the server's clock.
    pub now: Time,
    /// The server's link as others should have it.
    pub link: &'a Link,
    /// The player's choice of a site for browsers' links through a relay.
    pub join_page: Option<&'a str>,
    pub hosting: Option<&'a dyn Hosting>,
    /// Whether the page in view is a game against bots, or the form for one.
    pub against_bots: bool,
    pub commands: &'a mut Vec<Command>,
}

impl ServerContext<'_> {
    pub fn queue(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn go(&mut self, page: Page) {
        self.queue(Command::Go(self.place.clone(), page));
    }

    pub fn request(&self, table: TableId, request: Request, then: Then) -> Command {
        Command::Call { place: self.place.clone(), table: Some(table), request, then }
    }

    pub fn call(&mut self, table: TableId, request: Request) {
        self.queue(self.request(table, request, Then::Nothing));
    }

    pub fn show_account(&mut self) {
        let name = self.model.name.clone();
        let record = self.remote.call(None, Request::Profile { name: name.clone() });
        let (place, code) = (self.place.clone(), String::new());
        let account = Account { place, name, record, revealed: false, code };
        self.queue(Command::Dialog(Dialog::Account(account)));
    }

    pub fn show_record(&mut self, name: &str) {
        let record = self.remote.call(None, Request::Profile { name: name.to_owned() });
        self.queue(Command::Dialog(Dialog::Player { name: name.to_owned(), record }));
    }

    pub fn solo(&self) -> bool {
        self.against_bots
    }

    /// Whether another player runs this server, and so could read its secrets.
    pub fn hosted_by_another(&self) -> bool {
        let hosted = self.model.server.as_ref().is_some_and(|server| server.player_hosted);
        hosted && matches!(self.place, Place::Away(_))
    }
}
