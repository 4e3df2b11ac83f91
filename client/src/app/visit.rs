//! A connection to one server, and the screens that belong to it.

use std::collections::BTreeMap;

use brink_protocol::{Link, LobbyQuery, Reply, Request, Role, Stage, TableId};
use brink_remote::{Login, ProfileError, ProfileFolder, Remote, Status, Ticket, UnsentDrafts};
use egui::{Context, Ui};

use super::{Ask, Desk, Page, Place, Then, bar, readdress, setting};
use crate::alerts::{self, Alert, Cause, Watch};
use crate::hosting::Hosting;
use crate::screens::{Lobby, NewTableForm, SignIn};
use crate::table::TableScreen;
use crate::{layout, theme, wording};

pub(crate) struct Visit {
    pub place: Place,
    /// Declared before `hosting`, so that its last orders are stored before the server stops.
    pub remote: Remote,
    pub hosting: Option<Hosting>,
    /// How this client reaches the server.
    pub link: Link,
    page: Page,
    sign_in: SignIn,
    lobby: Lobby,
    form: NewTableForm,
    tables: BTreeMap<TableId, TableScreen>,
    errands: Vec<(Ticket, Then)>,
    greeted: bool,
    dismissed: Vec<String>,
    watch: Watch,
    unsent: UnsentDrafts,
}

fn connect(ctx: &Context, login: Login) -> Remote {
    let ctx = ctx.clone();
    let remote = Remote::connect(login, move || ctx.request_repaint());
    remote.watch_lobby(Some(LobbyQuery::default()));
    remote
}

impl Visit {
    pub fn begin(
        ctx: &Context,
        place: Place,
        login: Login,
        hosting: Option<Hosting>,
        unsent: UnsentDrafts,
    ) -> Self {
        Self {
            link: login.link.clone(),
            sign_in: SignIn::new(login.name.clone()),
            remote: connect(ctx, login),
            place,
            hosting,
            page: Page::Lobby,
            lobby: Lobby::default(),
            form: NewTableForm::default(),
            tables: BTreeMap::new(),
            errands: Vec::new(),
            greeted: false,
            dismissed: Vec::new(),
            watch: Watch::default(),
            unsent,
        }
    }

    pub fn has_hosted(profile: &ProfileFolder) -> bool {
        profile.path().join(super::HOSTED).exists()
    }

    pub fn is_at(&self, link: &Link) -> bool {
        self.link.fingerprint == link.fingerprint
            && (link.fingerprint.is_some() || self.link.authority() == link.authority())
    }

    /// Whether a fresh try at `link` is better than this visit.
    pub fn is_stale(&self, link: &Link) -> bool {
        let moved = || self.link.authority() != link.authority();
        self.hosting.is_none()
            && match self.remote.model().status {
                Status::Online(_) => false,
                Status::Stopped(_) => true,
                Status::Connecting | Status::Reconnecting(_) => moved(),
            }
    }

    pub fn goes_by_another_name(&self, name: &str) -> bool {
        self.hosting.is_some() && self.greeted && self.remote.model().name != name
    }

    /// The link for others: the player's own choice of address, or this computer's likeliest.
    pub fn shared_link(&self, profile: &ProfileFolder) -> Link {
        let guess = self.hosting.as_ref().and_then(Hosting::likeliest_address);
        let address = profile.setting(setting::ADDRESS).or(guess.as_deref());
        let address = address.filter(|_| self.place == Place::Hosted);
        address.and_then(|it| readdress(&self.link, it).ok()).unwrap_or_else(|| self.link.clone())
    }

    /// Where things stand on the page in view, in a few words.
    pub fn headline(&self) -> Option<String> {
        let model = self.remote.model();
        let table = match self.page {
            _ if !model.online() => return None,
            Page::Lobby => return Some("Lobby".to_owned()),
            Page::NewTable => return Some("New table".to_owned()),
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

    pub fn live_games(&self) -> usize {
        self.hosting.as_ref().map_or(0, Hosting::live_games)
    }

    /// What closing this visit would do to other people, if anything.
    pub fn closing_warning(&self) -> Option<String> {
        let games = Some(self.live_games()).filter(|&n| n > 0 && self.place == Place::Hosted)?;
        Some(format!(
            "You are hosting {}. Your friends will be cut off. Nothing is lost: host again, and \
             play comes back paused at the same link.",
            wording::count(games as u64, "game")
        ))
    }

    pub fn recover(
        &mut self,
        ctx: &Context,
        profile: &mut ProfileFolder,
        code: &str,
    ) -> Result<(), ProfileError> {
        profile.recover(&self.link, code)?;
        self.remote = connect(ctx, profile.login(&self.link)?);
        (self.tables, self.errands, self.lobby) = Default::default();
        self.go(self.page);
        Ok(())
    }

    /// A table where the player has a place stays open, for its unread marks.
    pub fn go(&mut self, page: Page) {
        let model = self.remote.model();
        for (&id, table) in model.tables.iter().filter(|(id, _)| page != Page::Table(**id)) {
            let over = matches!(table.stage(), Some(Stage::Finished | Stage::Cancelled));
            if over || table.role() == Role::Spectator {
                self.remote.close(id);
                self.tables.remove(&id);
            }
        }
        if let Page::Table(id) = page
            && model.table(id).is_none_or(|table| table.refused.is_some())
        {
            self.remote.open(id, None, None);
        }
        self.page = page;
    }

    pub fn call(&mut self, table: Option<TableId>, request: Request, then: Then) {
        self.errands.push((self.remote.call(table, request), then));
    }

    /// What has happened here since the last look that the player should be called for.
    pub fn alerts(&mut self, ctx: &Context) -> Vec<Alert> {
        let mut alerts = self.watch.look(ctx, &self.remote.model(), self.remote.now());
        // Against bots, a turn is only the answer to the player's last click.
        if self.place == Place::Solo && alerts::in_front(ctx) {
            alerts.retain(|alert| alert.cause != Cause::Turn);
        }
        alerts
    }

    pub fn tend(
        &mut self,
        profile: &mut ProfileFolder,
        asks: &mut Vec<Ask>,
    ) -> Result<(), ProfileError> {
        asks.extend(self.unsent.tend(&self.remote).into_iter().map(Ask::Complain));
        for (ticket, then) in std::mem::take(&mut self.errands) {
            match ticket.answer() {
                None => self.errands.push((ticket, then)),
                Some(Ok(reply)) => self.follow_up(reply, then, asks),
                Some(Err(refused)) => asks.push(Ask::Complain(refused.reason.clone())),
            }
        }

        let model = self.remote.model();
        if let Some(server) = model.server.as_ref().filter(|_| !self.greeted) {
            self.greeted = true;
            match self.place {
                Place::Away(_) => profile.remember(&self.link, &server.name)?,
                Place::Solo | Place::Hosted => asks.push(Ask::SetName(profile.name().to_owned())),
            }
        }
        Ok(())
    }

    fn follow_up(&mut self, reply: &Reply, then: Then, asks: &mut Vec<Ask>) {
        match (then, reply) {
            (Then::Say(words), _) => asks.push(Ask::Say(words.to_owned())),
            (Then::Go(page), _) => asks.push(Ask::Visit(self.place.clone(), page)),
            (Then::KeepName, _) => {
                let name = self.remote.model().name.clone();
                asks.extend([Ask::Say(format!("You are now {name}")), Ask::SetName(name)]);
            }
            (Then::Sit, &Reply::Table { table }) => {
                self.call(Some(table), Request::Join { password: None }, Then::Nothing);
                asks.push(Ask::Visit(self.place.clone(), Page::Table(table)));
            }
            (Then::Start(seat), &Reply::Table { table }) => {
                self.call(Some(table), Request::ChooseSeat { seat }, Then::Nothing);
                self.call(Some(table), Request::Start {}, Then::Go(Page::Table(table)));
            }
            (_, &Reply::Table { table }) => {
                asks.push(Ask::Visit(self.place.clone(), Page::Table(table)));
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, profile: &ProfileFolder, asks: &mut Vec<Ask>) {
        self.hosting.iter_mut().for_each(Hosting::follow_addresses);
        let (model, link) = (self.remote.model(), self.shared_link(profile));
        let (place, remote) = (&self.place, &self.remote);
        let desk = &mut Desk { place, remote, model: &model, now: remote.now(), link: &link, asks };

        let stopped = matches!(model.status, Status::Stopped(_));
        let table = match self.page {
            Page::Table(id) if !stopped => Some((id, self.tables.entry(id).or_default())),
            _ => None,
        };
        let mut bar = bar::Bar::across(ui);
        bar.at_server(ui, desk, self.page);
        if let Status::Reconnecting(reason) = &model.status {
            let words = format!("Reconnecting: {reason}. What you do is sent once it is back.");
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
            (Status::Stopped(refused), _) => self.sign_in.show(ui, desk, refused),
            _ if model.server.is_none() => {
                layout::waiting(ui, &format!("Connecting to {}…", self.link.authority()));
            }
            (_, Some((id, screen))) => screen.show(ui, &mut bar, desk, id),
            _ if self.page == Page::NewTable => self.form.show(ui, desk, busy),
            _ => self.lobby.show(ui, desk),
        }
    }
}
