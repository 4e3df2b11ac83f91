//! What a screen can ask of the application.

use std::net::SocketAddr;
use std::path::PathBuf;

use brink_protocol::{Frame, Link, MessageId, Report, Request, SeatId, TableId, TableInfo};
use brink_remote::Ticket;
use brink_rules::telling::Markup;

use super::place::{Page, Place};
use crate::platform::alerts::Cause;
use crate::platform::files::Download;
use crate::platform::hosting::Guests;
use crate::ui::markdown;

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

pub(crate) enum Command {
    Home,
    /// Connects. The server for games against bots is started if need be.
    Go(Place, Page),
    Join(Link),
    /// Starts the server for friends, and goes there.
    Host(Guests),
    /// A newcomer has said who they are, and whether they want a seat at the link's table.
    Introduce {
        name: String,
        link: Link,
        play: bool,
    },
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
    /// Begins the lesson for this game, or for the first.
    Learn(&'static str),
    /// Shows the exported games to choose from.
    ChooseFile,
    /// Opens the sandbox that needs no table.
    Sandbox,
    /// Saves these steps as an animation.
    Film(Box<TableInfo>, Vec<Frame>),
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

impl Command {
    pub fn set(key: &'static str, value: impl ToString) -> Self {
        Self::Setting(key, Some(value.to_string()))
    }

    /// Asks the player first.
    pub fn confirm(
        self,
        title: impl Into<String>,
        body: impl Into<String>,
        button: &'static str,
    ) -> Self {
        let (title, body, command) = (title.into(), body.into(), Some(Box::new(self)));
        Self::Dialog(Dialog::Confirm { title, body, button, command })
    }
}

/// One is open at a time.
pub(crate) enum Dialog {
    Message {
        title: &'static str,
        body: String,
    },
    Confirm {
        title: String,
        body: String,
        button: &'static str,
        command: Option<Box<Command>>,
    },
    Account(Account),
    Settings,
    Season(SeasonReport),
    Player {
        place: Place,
        name: String,
        record: Ticket,
    },
    /// With no table, the message is in the lobby.
    Report {
        place: Place,
        table: Option<TableId>,
        message: MessageId,
        quote: String,
        reason: String,
    },
    Rules {
        game: &'static str,
        page: markdown::Page,
    },
    Address {
        typed: String,
    },
    Invitation {
        link: String,
        warning: Option<&'static str>,
    },
    Host(HostForm),
    CannotHost {
        error: String,
        listen: SocketAddr,
        guests: Guests,
    },
    ChooseFile {
        found: Vec<PathBuf>,
        typed: String,
    },
}

impl Dialog {
    /// That game's page, or the first game's.
    pub fn rules(game: &str) -> Self {
        let info = brink_rules::by_id(game).unwrap_or(brink_rules::GAMES[0]).info();
        Self::Rules { game: info.id, page: markdown::Page::parse(info.rules_page) }
    }
}

/// The dialog of the player's own name, record and recovery code on a server.
pub(crate) struct Account {
    pub place: Place,
    pub name: String,
    pub record: Ticket,
    pub revealed: bool,
    pub code: String,
    pub reminders: String,
    /// Their data so far, and the page that has been asked for.
    pub download: Option<(String, u32, Ticket)>,
}

/// The dialog that asks where a host's friends are, with its two settings as typed.
pub(crate) struct HostForm {
    pub relay: String,
    pub join_page: String,
}

/// The dialog of one season's reports.
pub(crate) struct SeasonReport {
    pub name: String,
    pub map: Option<&'static brink_maps::Map>,
    pub reports: Vec<Report>,
    /// They were made for one seat's eyes.
    pub is_private: bool,
    pub markup: Markup,
}
