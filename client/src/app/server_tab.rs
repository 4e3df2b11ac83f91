//! A connection to one server, and the screens that belong to it.

use std::collections::BTreeMap;

use brink_protocol::club::Personal;
use brink_protocol::{
    LobbyQuery, Occupant, Reply, Request, Role, Stage, TableId, TableSettings, limits,
};
use brink_remote::{
    Login, OpenTable, ProfileError, ProfileFolder, Remote, Status, Ticket, UnsentDrafts,
};
use egui::{Context, Ui};

use super::watch::Watch;
use crate::model::{Channel, Command, OpenServer, Page, Place, ServerContext, Then, setting};
use crate::platform::address;
use crate::platform::alerts::{self, Alert, Cause};
use crate::platform::hosting::Hosting;
use crate::screens::table::TableScreen;
use crate::screens::{Lobby, NewTableForm, SignIn, Studio, club, server_bar};
use crate::ui::{bar, layout, theme, wording};

pub(super) struct ServerTab {
    pub server: OpenServer,
    /// Whether the client came from this server, as a browser's does.
    is_origin: bool,
    page: Page,
    sign_in: SignIn,
    lobby: Lobby,
    form: NewTableForm,
    studio: Studio,
    tables: BTreeMap<TableId, TableScreen>,
    errands: Vec<(Ticket, Then)>,
    greeted: bool,
    was_online: bool,
    dismissed: Vec<String>,
    watch: Watch,
    unsent: UnsentDrafts,
}

fn connect(ctx: &Context, mut login: Login) -> Remote {
    login.inspector = crate::model::inspect;
    let ctx = ctx.clone();
    let remote = Remote::connect(login, move || ctx.request_repaint());
    remote.watch_lobby(Some(LobbyQuery::default()));
    remote
}

/// Whether a table is of the kind that Play now opens.
fn is_against_bots(table: &OpenTable) -> bool {
    let Some((info, own)) = table.info.as_ref().zip(table.seat()) else { return false };
    let mut others = info.seats.iter().enumerate().filter(|(index, _)| *index != own.index());
    !TableSettings::read(&info.options, info.seats.len()).listed
        && others.all(|(_, seat)| matches!(seat.occupant, Some(Occupant::Bot { .. })))
}

impl ServerTab {
    pub fn begin(
        ctx: &Context,
        place: Place,
        login: Login,
        hosting: Option<Box<dyn Hosting>>,
        unsent: UnsentDrafts,
    ) -> Self {
        Self {
            is_origin: address::own_server().is_some(),
            sign_in: SignIn::new(login.name.clone()),
            server: OpenServer {
                place,
                link: login.link.clone(),
                remote: connect(ctx, login),
                hosting,
            },
            page: Page::Lobby,
            lobby: Lobby::default(),
            form: NewTableForm::default(),
            studio: Studio::default(),
            tables: BTreeMap::new(),
            errands: Vec::new(),
            greeted: false,
            was_online: false,
            dismissed: Vec::new(),
            watch: Watch::default(),
            unsent,
        }
    }

    pub fn goes_by_another_name(&self, name: &str) -> bool {
        let own = self.server.hosting.is_some() || self.is_origin;
        own && self.greeted && self.server.remote.model().name != name
    }

    pub fn page(&self) -> Page {
        self.page
    }

    fn against_bots(&self) -> bool {
        match self.page {
            Page::Table(id) if self.is_origin => {
                self.server.remote.model().table(id).is_some_and(is_against_bots)
            }
            page => page == Page::AgainstBots || self.server.place == Place::Solo,
        }
    }

    /// Where things stand on the page in view, in a few words.
    pub fn headline(&self) -> Option<String> {
        let model = self.server.remote.model();
        let table = match self.page {
            _ if matches!(model.status, Status::Stopped(_)) => {
                return Some("Not signed in".to_owned());
            }
            _ if !model.online() => return None,
            Page::Lobby => return Some("Lobby".to_owned()),
            Page::NewTable | Page::AgainstBots => return Some("New table".to_owned()),
            Page::Broadcast(_) => return Some("Broadcast".to_owned()),
            Page::Table(id) => model.table(id)?,
        };
        let info = table.info.as_ref()?;
        Some(match (info.stage, table.frame()) {
            (Stage::Finished | Stage::Cancelled, _) => "Game over".to_owned(),
            (_, Some(frame)) if table.needs_you() => format!("Your turn: {}", frame.title),
            (_, Some(frame)) => frame.title.clone(),
            (Stage::Playing, None) => "Just begun".to_owned(),
            (_, None) => format!("{} of {} seated", info.guests.len(), info.seats.len()),
        })
    }

    pub fn recover(
        &mut self,
        ctx: &Context,
        profile: &mut ProfileFolder,
        code: &str,
    ) -> Result<(), ProfileError> {
        if code.trim().to_lowercase().starts_with(limits::CODE_PREFIX) {
            self.reclaim(code.to_owned());
            return Ok(());
        }
        profile.recover(&self.server.link, code)?;
        self.server.remote = connect(ctx, profile.login(&self.server.link)?);
        (self.tables, self.errands, self.lobby) = Default::default();
        self.greeted = false;
        self.go(self.page);
        Ok(())
    }

    /// Uses the operator's one-time code. Before signing in, it goes where a name would.
    fn reclaim(&mut self, code: String) {
        if self.server.remote.model().online() {
            self.call(None, Request::Personal { act: Personal::Reclaim { code } }, Then::KeepName);
        } else {
            self.server.remote.retry(|login| login.name = code);
        }
    }

    /// A table where the player has a place stays open, for its unread marks.
    pub fn go(&mut self, page: Page) {
        let model = self.server.remote.model();
        let stays = |id| page == Page::Table(id) || page == Page::Broadcast(Channel::Table(id));
        self.studio = Studio::default();
        for (&id, table) in model.tables.iter().filter(|(id, _)| !stays(**id)) {
            let over = matches!(table.stage(), Some(Stage::Finished | Stage::Cancelled));
            if over || table.role() == Role::Spectator {
                self.server.remote.close(id);
                self.tables.remove(&id);
            }
        }
        if let Page::Table(id) = page
            && model.table(id).is_none_or(|table| table.refused.is_some())
        {
            self.server.remote.open(id, None, None);
        }
        // The two forms start from different options.
        if matches!(page, Page::NewTable | Page::AgainstBots) {
            self.form.turn_to(page == Page::AgainstBots);
        }
        self.page = page;
    }

    /// Has the player sit down at a table once it is open, if it has room.
    pub fn seek_seat(&mut self, table: TableId) {
        self.tables.entry(table).or_default().seeks_a_seat = true;
    }

    pub fn call(&mut self, table: Option<TableId>, request: Request, then: Then) {
        self.errands.push((self.server.remote.call(table, request), then));
    }

    /// What has happened here since the last look that the player should be called for.
    pub fn alerts(&mut self, ctx: &Context) -> Vec<Alert> {
        let mut alerts =
            self.watch.look(ctx, &self.server.remote.model(), self.server.remote.now());
        // Against bots, a turn is only the answer to the player's last click.
        if self.against_bots() && alerts::in_front(ctx) {
            alerts.retain(|alert| alert.cause != Cause::Turn);
        }
        alerts
    }

    pub fn tend(
        &mut self,
        profile: &mut ProfileFolder,
        commands: &mut Vec<Command>,
    ) -> Result<(), ProfileError> {
        commands.extend(self.unsent.tend(&self.server.remote).into_iter().map(Command::Complain));
        for (ticket, then) in std::mem::take(&mut self.errands) {
            match ticket.answer() {
                None => self.errands.push((ticket, then)),
                Some(Ok(reply)) => self.follow_up(reply, then, commands),
                Some(Err(refused)) => commands.push(Command::Complain(refused.reason.clone())),
            }
        }

        let model = self.server.remote.model();
        // A server that has been away may have been updated.
        if !std::mem::replace(&mut self.was_online, model.online())
            && model.online()
            && self.greeted
        {
            address::look_for_update();
        }
        if let Some(server) = model.server.as_ref().filter(|_| !self.greeted) {
            self.greeted = true;
            // A browser knows one server, so the name there is the one that Home shows.
            commands.extend(self.is_origin.then(|| Command::SetName(model.name.clone())));
            match self.server.place {
                Place::Away(_) => profile.remember(&self.server.link, &server.name)?,
                Place::Solo | Place::Hosted => {
                    commands.push(Command::SetName(profile.name().to_owned()))
                }
            }
        }
        Ok(())
    }

    fn follow_up(&mut self, reply: &Reply, then: Then, commands: &mut Vec<Command>) {
        match (then, reply) {
            (Then::Say(words), _) => commands.push(Command::Say(words.to_owned())),
            (Then::Go(page), _) => commands.push(Command::Go(self.server.place.clone(), page)),
            (Then::KeepName, _) => {
                let name = self.server.remote.model().name.clone();
                commands
                    .extend([Command::Say(format!("You are now {name}")), Command::SetName(name)]);
            }
            (Then::Sit, &Reply::Table { table }) => {
                self.call(Some(table), Request::Join { password: None }, Then::Nothing);
                commands.push(Command::Go(self.server.place.clone(), Page::Table(table)));
            }
            (Then::Start(seat), &Reply::Table { table }) => {
                self.call(Some(table), Request::ChooseSeat { seat }, Then::Nothing);
                self.call(Some(table), Request::Start {}, Then::Go(Page::Table(table)));
            }
            (_, &Reply::Table { table }) => {
                commands.push(Command::Go(self.server.place.clone(), Page::Table(table)));
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, profile: &ProfileFolder, commands: &mut Vec<Command>) {
        self.server.hosting.iter_mut().for_each(|hosting| hosting.follow_addresses());
        let (model, link) = (self.server.remote.model(), self.server.shared_link(profile));
        let (place, remote) = (&self.server.place, &self.server.remote);
        let hosting = self.server.hosting.as_deref();
        let server = &mut ServerContext {
            hosting,
            join_page: profile.setting(setting::JOIN_PAGE),
            against_bots: self.against_bots(),
            place,
            remote,
            model: &model,
            now: remote.now(),
            link: &link,
            commands,
        };

        let stopped = matches!(model.status, Status::Stopped(_));
        if let (Page::Broadcast(channel), false) = (self.page, stopped) {
            remote.watch_hall(channel == Channel::Best && server.has_a_club());
            return self.studio.show(ui, server, channel);
        }
        let table = match self.page {
            Page::Table(id) if !stopped => Some((id, self.tables.entry(id).or_default())),
            _ => None,
        };
        let mut bar = bar::Bar::across(ui, table.is_some());
        server_bar::show(&mut bar, server, self.page);
        if let Status::Reconnecting(reason) = &model.status {
            let words = match model.server {
                Some(_) => format!("Reconnecting: {reason}. What you do is sent once it is back."),
                None => wording::sentence(&format!("{reason}. Trying again…")),
            };
            if bar::banner(ui, &words, theme::palette(ui).danger, &["Try now"]).is_some() {
                remote.retry(|_| ());
            }
        }
        if let Some(notice) = model.notices.iter().find(|it| !self.dismissed.contains(it)) {
            let words = format!("From the server's operator: {notice}");
            if bar::banner(ui, &words, theme::palette(ui).info, &["Dismiss"]).is_some() {
                self.dismissed.push(notice.clone());
            }
        }

        club::invitations(ui, server, self.page);
        remote.watch_hall(self.page == Page::Lobby && server.has_a_club());
        if self.page != Page::Lobby {
            let playing = |id: &TableId| {
                model.table(*id).is_some_and(|table| table.stage() == Some(Stage::Playing))
            };
            // Home lists this computer's own games, so those stay current.
            let away = matches!(place, Place::Away(_));
            remote
                .watch_my_games(table.as_ref().map(|(id, _)| *id).filter(|id| away && playing(id)));
        }

        let busy = !self.errands.is_empty();
        match (&model.status, table) {
            (Status::Stopped(refused), _) => self.sign_in.show(ui, server, refused),
            _ if model.server.is_none() => {
                let whereabouts = wording::whereabouts(&self.server.link);
                layout::waiting(ui, &format!("Connecting to {whereabouts}…"));
            }
            (_, Some((id, screen))) => screen.show(ui, &mut bar, server, id),
            _ if self.page != Page::Lobby => self.form.show(ui, server, busy),
            _ => self.lobby.show(ui, server),
        }
    }
}
