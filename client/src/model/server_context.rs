//! What a server's screens are given.

use brink_protocol::club::{Look, Personal};
use brink_protocol::version::Feature;
use brink_protocol::{Link, Request, TableId, Time};
use brink_remote::{Model, Remote, Ticket};

use super::command::{Account, Command, Dialog, Then};
use super::place::{Page, Place};
use crate::platform::hosting::Hosting;
use crate::ui::{layout, theme, wording};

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

    /// A request that names no table.
    pub fn of_the_server(&self, request: Request, then: Then) -> Command {
        Command::Call { place: self.place.clone(), table: None, request, then }
    }

    pub fn personal(&mut self, act: Personal) {
        self.queue(self.of_the_server(Request::Personal { act }, Then::Nothing));
    }

    pub fn has_a_club(&self) -> bool {
        self.model.has(Feature::Club)
    }

    fn record(&self, name: String) -> Ticket {
        let request = if self.has_a_club() {
            Request::Look { at: Look::Career { name } }
        } else {
            Request::Profile { name }
        };
        self.remote.call(None, request)
    }

    pub fn show_account(&mut self) {
        let (place, name, code) = (self.place.clone(), self.model.name.clone(), String::new());
        let account = Account {
            place,
            record: self.record(name.clone()),
            name,
            revealed: false,
            code,
            reminders: String::new(),
            download: None,
        };
        self.queue(Command::Dialog(Dialog::Account(account)));
    }

    pub fn show_record(&mut self, name: &str) {
        let (place, name) = (self.place.clone(), name.to_owned());
        self.queue(Command::Dialog(Dialog::Player {
            place,
            record: self.record(name.clone()),
            name,
        }));
    }

    /// A name of at most so many letters, which opens that player's record.
    pub fn name_link(&mut self, ui: &mut egui::Ui, name: &str, letters: usize) {
        let short = theme::strong(ui, wording::shortened(name, letters));
        if layout::link(ui, short).on_hover_text("Show their record").clicked() {
            self.show_record(name);
        }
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
