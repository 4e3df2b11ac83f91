//! The application: which screen is up, the servers being visited, and carrying out what the
//! screens ask for.

mod account;
mod address;
mod ask;
pub(crate) mod bar;
mod dialogs;
mod settings;
mod toasts;
mod visit;

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use anyhow::{Context as _, Result};
use brink_protocol::{Link, Record, Request};
use brink_remote::ProfileFolder;
use egui::{Context, Ui, ViewportCommand};

pub(crate) use self::account::recovery_field;
pub(crate) use self::ask::{Ask, Desk, Page, Place, Then};
pub(crate) use self::dialogs::Dialog;
pub(crate) use self::settings::SMALLEST_WINDOW;
use self::toasts::Toasts;
pub(crate) use self::visit::Visit;
use crate::alerts::Alerts;
use crate::hosting::Hosting;
use crate::screens::{Home, Replay};
use crate::{files, theme, wording};

/// The keys of the profile's settings.
pub(crate) mod setting {
    /// Where a server for friends listens.
    pub const LISTEN: &str = "listen";
    /// The host, or `host:port`, in its links.
    pub const ADDRESS: &str = "address";
    /// The router's address, where it is not the system's default gateway.
    pub const ROUTER: &str = "router";
    pub const THEME: &str = "theme";
    /// In per cent.
    pub const SCALE: &str = "scale";
    pub const MOTION: &str = "motion";
}

pub(crate) const NAME: &str = "Brinkmanship";

/// Folders in the profile. A server locks its folder, so each has its own.
const SOLO: &str = "solo";
const HOSTED: &str = "hosted";

enum Screen {
    Home,
    Visit(Place),
    Replay(Box<Replay>),
}

/// The whole client, apart from its window.
pub struct App {
    ctx: Context,
    profile: ProfileFolder,
    screen: Screen,
    home: Home,
    visits: Vec<Visit>,
    dialog: Option<Dialog>,
    toasts: Toasts,
    alerts: Alerts,
    asks: Vec<Ask>,
    title: String,
    quitting: bool,
}

impl App {
    pub fn new(ctx: &Context, profile: ProfileFolder) -> Self {
        let mut asks = Vec::new();
        let mut name = profile.name().to_owned();
        if name.is_empty() {
            name = format!("Envoy {}", rand::random_range(1000..10_000));
            asks.push(Ask::SetName(name.clone()));
        }
        let mut app = Self {
            ctx: ctx.clone(),
            profile,
            screen: Screen::Home,
            home: Home::new(name),
            visits: Vec::new(),
            dialog: None,
            toasts: Toasts::default(),
            alerts: Alerts::default(),
            asks,
            title: String::new(),
            quitting: false,
        };
        app.carry_out();
        // Home lists the unfinished games. A failure is told when the player asks to play.
        if app.profile.path().join(SOLO).exists() {
            let _ = app.visit(&Place::Solo);
        }
        app
    }

    /// Lets alerts reach the speaker and the desktop's notifications.
    pub(crate) fn with_devices(self) -> Self {
        Self { alerts: Alerts::with_devices(), ..self }
    }

    /// Goes to a link's server, and to its table if it names one.
    pub fn join(&mut self, link: Link) {
        self.asks.push(Ask::Join(link));
    }

    /// Shows an exported game.
    pub(crate) fn replay(&mut self, record: Record) {
        self.screen = Screen::Replay(Box::new(Replay::new(record)));
    }

    /// One whole pass.
    pub fn show(&mut self, ui: &mut Ui) {
        self.tend(&ui.ctx().clone());
        self.draw(ui);
    }

    /// The work that goes on while the window is hidden.
    pub fn tend(&mut self, ctx: &Context) {
        for visit in &mut self.visits {
            if let Err(error) = visit.tend(&mut self.profile, &mut self.asks) {
                self.toasts.complain(error.to_string());
            }
            self.alerts.raise(ctx, &self.profile, &visit.alerts(ctx));
        }
        if let Some(body) = self.profile.take_warning() {
            self.dialog = Some(Dialog::Message { title: "Your profile was damaged", body });
        }
        if ctx.input(|input| input.viewport().close_requested())
            && !self.quitting
            && let Some(warning) = self.visits.iter().find_map(Visit::closing_warning)
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.asks.push(Ask::Quit.confirm("Close while hosting?", warning, "Close anyway"));
        }
        self.carry_out();
        self.retitle(ctx);
    }

    /// The title says where the game stands, for a window that is behind others.
    fn retitle(&mut self, ctx: &Context) {
        let shown =
            |visit: &&Visit| matches!(&self.screen, Screen::Visit(it) if *it == visit.place);
        let headline = self.visits.iter().find(shown).and_then(Visit::headline);
        let title = headline.map_or(NAME.to_owned(), |headline| format!("{headline} - {NAME}"));
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    pub(crate) fn draw(&mut self, ui: &mut Ui) {
        if !theme::installed(ui) {
            return;
        }
        settings::apply(ui, &self.profile, &mut self.asks);
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        self.asks.extend(dropped.map(Ask::OpenFile));

        let Self { profile, visits, asks, .. } = self;
        match &mut self.screen {
            Screen::Home => self.home.show(ui, profile, visits, asks),
            Screen::Replay(replay) => replay.show(ui, asks),
            Screen::Visit(place) => match visits.iter_mut().find(|visit| visit.place == *place) {
                Some(visit) => visit.show(ui, profile, asks),
                None => asks.push(Ask::Home),
            },
        }
        self.dialog.take_if(|dialog| !dialog.show(ui, profile, visits, asks));
        self.toasts.show(ui);
        self.carry_out();
    }

    fn carry_out(&mut self) {
        for ask in std::mem::take(&mut self.asks) {
            if let Err(error) = self.answer(ask) {
                self.toasts.complain(format!("{error:#}"));
            }
            self.ctx.request_repaint();
        }
    }

    fn answer(&mut self, ask: Ask) -> Result<()> {
        match ask {
            Ask::Home | Ask::Visit(Place::Solo, Page::Lobby) => {
                self.home.name = self.profile.name().to_owned();
                self.screen = Screen::Home;
            }
            Ask::Visit(place, page) => match self.visit(&place) {
                Ok(visit) => {
                    visit.go(page);
                    self.screen = Screen::Visit(place);
                }
                Err(error) if place == Place::Hosted => {
                    let (error, listen) = (format!("{error:#}"), self.listen());
                    self.dialog = Some(Dialog::CannotHost { error, listen });
                }
                Err(error) => return Err(error),
            },
            Ask::Join(link) => {
                let server = Link { table: None, ..link.clone() };
                // A visit that never got through may have had a wrong address for this key.
                self.visits.retain(|visit| !(visit.is_at(&server) && visit.is_stale(&server)));
                let known = self.visits.iter().find(|visit| visit.is_at(&server));
                let place = known.map_or(Place::Away(server), |visit| visit.place.clone());
                self.answer(Ask::Visit(place, link.table.map_or(Page::Lobby, Page::Table)))?;
            }
            Ask::Disconnect(place) => self.visits.retain(|visit| visit.place != place),
            Ask::Forget(link) => self.profile.forget(&link)?,
            Ask::Call { place, table, request, then } => {
                self.visit(&place)?.call(table, request, then);
            }
            Ask::Dialog(dialog) => self.dialog = Some(dialog),
            Ask::Say(words) => self.toasts.say(words),
            Ask::Complain(words) => self.toasts.complain(words),
            Ask::Save(download) => self.toasts.saved(download.save(self.profile.exports())?),
            Ask::ChooseFile => self.dialog = Some(Dialog::choose_file(self.profile.exports())),
            Ask::OpenFile(path) => self.replay(files::read_record(&path)?),
            Ask::SetName(name) => self.set_name(name)?,
            Ask::Setting(key, value) => self.profile.set_setting(key, value.as_deref())?,
            Ask::RouterPort { open } => self.set_router_port(open)?,
            Ask::TryAlert(cause, name) => self.alerts.demonstrate(&self.profile, cause, name),
            Ask::Password(link, password) => self.profile.set_password(&link, &password)?,
            Ask::Recover(place, code) => {
                let visit = self.visits.iter_mut().find(|visit| visit.place == place);
                visit.context("not connected")?.recover(&self.ctx, &mut self.profile, &code)?;
                self.dialog = None;
            }
            Ask::Quit => {
                self.quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    /// On the client's own servers the player goes by the profile's name.
    fn set_name(&mut self, name: String) -> Result<()> {
        self.profile.set_name(&name)?;
        for visit in self.visits.iter_mut().filter(|visit| visit.goes_by_another_name(&name)) {
            visit.call(None, Request::Rename { name: name.clone() }, Then::Nothing);
        }
        Ok(())
    }

    fn set_router_port(&mut self, open: bool) -> Result<()> {
        let router = self.profile.setting(setting::ROUTER).map(str::parse).transpose();
        let router = router.context("the profile's router setting is not an IPv4 address")?;
        let visit = self.visits.iter_mut().find(|visit| visit.place == Place::Hosted);
        let hosting = visit.and_then(|visit| visit.hosting.as_mut()).context("not hosting")?;
        if !open {
            hosting.close_port();
            return Ok(());
        }
        hosting.open_port(self.ctx.clone(), router);
        // The link is to follow the router now, unless the player has given it a name.
        if self.profile.setting(setting::ADDRESS).is_some_and(|it| it.parse::<IpAddr>().is_ok()) {
            self.profile.set_setting(setting::ADDRESS, None)?;
        }
        Ok(())
    }

    fn listen(&self) -> SocketAddr {
        let saved = self.profile.setting(setting::LISTEN).and_then(|it| it.parse().ok());
        saved.unwrap_or((Ipv6Addr::UNSPECIFIED, Link::DEFAULT_PORT).into())
    }

    /// The visit to a place, begun if need be.
    fn visit(&mut self, place: &Place) -> Result<&mut Visit> {
        if let Some(index) = self.visits.iter().position(|visit| visit.place == *place) {
            return Ok(&mut self.visits[index]);
        }
        let folder = |name| self.profile.path().join(name);
        let own = |hosting: Hosting| (hosting.link().clone(), Some(hosting));
        let (link, hosting) = match place {
            Place::Solo => own(Hosting::solo(folder(SOLO)).context("cannot start a game")?),
            Place::Hosted => {
                own(Hosting::for_friends(folder(HOSTED), self.listen(), self.profile.name())?)
            }
            Place::Away(link) => (link.clone(), None),
        };
        let login = self.profile.login(&link)?;
        let unsent = self.profile.unsent_drafts(&link);
        Ok(self.visits.push_mut(Visit::begin(&self.ctx, place.clone(), login, hosting, unsent)))
    }
}

/// The link with the host, or `host:port`, that a player typed.
pub(crate) fn readdress(link: &Link, address: &str) -> Result<Link, String> {
    let address = address.trim();
    let address = match address.parse::<std::net::Ipv6Addr>() {
        Ok(bare) => format!("[{bare}]"),
        Err(_) => address.to_owned(),
    };
    let typed = format!("brink://{address}").parse::<Link>().ok();
    let whole = |typed: &Link| {
        let with_port = typed.authority().eq_ignore_ascii_case(&address);
        let alone = typed.host.eq_ignore_ascii_case(address.trim_matches(['[', ']']));
        let port = if with_port { typed.port } else { link.port };
        (with_port || alone).then(|| Link { host: typed.host.clone(), port, ..link.clone() })
    };
    typed.as_ref().and_then(whole).ok_or_else(|| {
        wording::sentence(
            "write a host name or an address, with :PORT if a router changes the port",
        )
    })
}
