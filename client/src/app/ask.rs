//! What a screen is given, and what it can ask of the application.

use std::path::PathBuf;

use brink_protocol::{Link, Request, SeatId, TableId, Time};
use brink_remote::{Model, Remote};

use super::dialogs::Dialog;
use crate::alerts::Cause;
use crate::files::Download;

/// Which server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Place {
    /// The client's own, for games against bots.
    Solo,
    /// The client's own, for friends.
    Hosted,
    Away(Link),
}

/// Where on a server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    Lobby,
    NewTable,
    Table(TableId),
}

/// What follows a request that was carried out. A refusal is always shown.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Then {
    Nothing,
    Say(&'static str),
    Go(Page),
    /// The reply names a table: sit down there, and show it.
    Sit,
    /// The reply names a table: start it, in this seat.
    Start(Option<SeatId>),
    /// The name is the player's everywhere.
    KeepName,
}

pub(crate) enum Ask {
    Home,
    /// Starts that server if it is the client's own, and connects.
    Visit(Place, Page),
    Join(Link),
    /// Closes the connection, and the server if it is the client's own.
    Disconnect(Place),
    Forget(Link),
    Call {
        place: Place,
        table: Option<TableId>,
        request: Request,
        then: Then,
    },
    Dialog(Dialog),
    Say(String),
    Complain(String),
    Save(Download),
    /// Shows the exported games to choose from.
    ChooseFile,
    OpenFile(PathBuf),
    SetName(String),
    Setting(&'static str, Option<String>),
    /// Asks the router to pass the hosted server's port on, or to stop.
    RouterPort {
        open: bool,
    },
    /// Gives a sample of an alert, under this name.
    TryAlert(Cause, &'static str),
    Password(Link, String),
    Recover(Place, String),
    Quit,
}

impl Ask {
    /// Asks the player first.
    pub fn confirm(
        self,
        title: impl Into<String>,
        body: impl Into<String>,
        button: &'static str,
    ) -> Self {
        let (title, body, ask) = (title.into(), body.into(), Some(Box::new(self)));
        Self::Dialog(Dialog::Confirm { title, body, button, ask })
    }
}

/// A server, as the screens that show it need it.
pub(crate) struct Desk<'a> {
    pub place: &'a Place,
    pub remote: &'a Remote,
    pub model: &'a Model,
    /// By the server's clock.
    pub now: Time,
    /// The server's link as others should have it.
    pub link: &'a Link,
    pub asks: &'a mut Vec<Ask>,
}

impl Desk<'_> {
    pub fn ask(&mut self, ask: Ask) {
        self.asks.push(ask);
    }

    pub fn go(&mut self, page: Page) {
        self.ask(Ask::Visit(self.place.clone(), page));
    }

    pub fn request(&self, table: TableId, request: Request, then: Then) -> Ask {
        Ask::Call { place: self.place.clone(), table: Some(table), request, then }
    }

    pub fn call(&mut self, table: TableId, request: Request) {
        self.ask(self.request(table, request, Then::Nothing));
    }

    pub fn solo(&self) -> bool {
        *self.place == Place::Solo
    }

    /// Whether another player runs this server, and so could read its secrets.
    pub fn hosted_by_another(&self) -> bool {
        let hosted = self.model.server.as_ref().is_some_and(|server| server.player_hosted);
        hosted && matches!(self.place, Place::Away(_))
    }
}
