//! The application: which screen is up, the open servers, and carrying out the screens' commands.

mod alerts;
mod route;
mod server_tab;
mod settings;
mod watch;

use std::net::{IpAddr, Ipv6Addr};

use anyhow::{Context as _, Result, bail};
use brink_protocol::{Link, Record, Request};
use brink_remote::ProfileFolder;
use egui::{Context, Ui, ViewportCommand};

use self::alerts::Alerts;
use self::route::{Route, Router};
use self::server_tab::ServerTab;
use crate::model::{Command, Dialog, OpenServer, Page, Place, Then, setting};
use crate::platform::files::{Chosen, Dialogs, Download};
use crate::platform::hosting::{self, Guests, Hosting, Purpose};
use crate::platform::{NAME, address, files};
use crate::play::export::Film;
use crate::screens::{Home, LessonScreen, Replay, Welcome, Workshop, dialogs};
use crate::ui::toasts::Toasts;
use crate::ui::{layout, theme, wording};

enum Screen {
    Home,
    Welcome(Welcome),
    Server(Place),
    Replay(Box<Replay>),
    Lesson(Box<LessonScreen>),
    Sandbox(Box<Workshop>),
}

/// The whole client, apart from its window.
pub struct App {
    ctx: Context,
    profile: ProfileFolder,
    screen: Screen,
    home: Home,
    tabs: Vec<ServerTab>,
    dialog: Option<Dialog>,
    /// The animation that is being drawn.
    film: Option<Film>,
    toasts: Toasts,
    alerts: Alerts,
    /// The system's dialogs for files, where there is a desktop to show them on.
    file_dialogs: Option<Dialogs>,
    commands: Vec<Command>,
    title: String,
    /// Only in a browser.
    router: Option<Router>,
    quitting: bool,
}

impl App {
    pub fn new(ctx: &Context, profile: ProfileFolder) -> Self {
        let mut commands = Vec::new();
        let mut name = profile.name().to_owned();
        if name.is_empty() {
            name = format!("Envoy {}", rand::random_range(1000..10_000));
            commands.push(Command::SetName(name.clone()));
            commands.push(Command::set(setting::MADE_UP_NAME, &name));
        }
        let mut app = Self {
            ctx: ctx.clone(),
            profile,
            screen: Screen::Home,
            home: Home::new(name),
            tabs: Vec::new(),
            dialog: None,
            film: None,
            toasts: Toasts::default(),
            alerts: Alerts::default(),
            file_dialogs: None,
            commands,
            title: String::new(),
            router: Router::new(),
            quitting: false,
        };
        app.commands.extend(app.router.as_mut().map(Router::arrivals).unwrap_or_default());
        app.carry_out();
        // Home lists the unfinished games. A failure is told when the player asks to play.
        let returning = app.router.is_some() && app.profile.recent().next().is_some();
        if returning || hosting::has_played_solo(&app.profile) {
            let _ = app.tab(&Place::Solo);
        }
        app
    }

    /// Lets it use the speaker, and the desktop's notifications and dialogs.
    pub(crate) fn with_devices(self) -> Self {
        Self { alerts: Alerts::with_devices(), file_dialogs: Dialogs::new(), ..self }
    }

    /// Goes to a link's server, and to its table if it names one.
    pub fn join(&mut self, link: Link) {
        self.commands.push(Command::Join(link));
    }

    /// Shows an exported game.
    pub(crate) fn replay(&mut self, record: Record) {
        self.screen = Screen::Replay(Box::new(Replay::new(record)));
    }

    /// For what came from outside the window, and could not be opened.
    #[allow(dead_code, reason = "nothing is handed to a browser's tab")]
    pub(crate) fn refuse(&mut self, cause: &anyhow::Error) {
        let body = wording::sentence(&format!("{cause:#}"));
        self.dialog = Some(Dialog::Message { title: "Cannot open that", body });
    }

    #[allow(dead_code, reason = "a browser keeps its own size")]
    pub(crate) fn profile(&mut self) -> &mut ProfileFolder {
        &mut self.profile
    }

    /// One whole pass.
    pub fn show(&mut self, ui: &mut Ui) {
        self.tend(&ui.ctx().clone());
        self.draw(ui);
    }

    /// The work that goes on while the window is hidden.
    pub fn tend(&mut self, ctx: &Context) {
        for command in self.router.as_mut().map(Router::arrivals).unwrap_or_default() {
            self.dialog = None;
            self.commands.push(command);
        }
        for tab in &mut self.tabs {
            if let Err(error) = tab.tend(&mut self.profile, &mut self.commands) {
                self.toasts.complain(error.to_string());
            }
            self.alerts.raise(ctx, &self.profile, &tab.alerts(ctx));
        }
        if let Some(body) = self.profile.take_warning() {
            let title = match self.router {
                Some(_) => "Your place may not be kept",
                None => "Your profile was damaged",
            };
            self.dialog = Some(Dialog::Message { title, body });
        }
        if ctx.input(|input| input.viewport().close_requested())
            && !self.quitting
            && let Some(warning) = self.tabs.iter().find_map(|tab| tab.server.closing_warning())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.commands.push(Command::Quit.confirm(
                "Close while hosting?",
                warning,
                "Close anyway",
            ));
        }
        self.carry_out();
        self.retitle(ctx);
    }

    /// The title says where the game stands, for a window that is behind others.
    fn retitle(&mut self, ctx: &Context) {
        let shown = |tab: &&ServerTab| matches!(&self.screen, Screen::Server(it) if *it == tab.server.place);
        let headline = self.tabs.iter().find(shown).and_then(ServerTab::headline);
        let title = headline.map_or(NAME.to_owned(), |headline| format!("{headline} - {NAME}"));
        if title != self.title {
            address::set_title(ctx, &title);
            self.title = title;
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        if !theme::installed(ui) {
            return;
        }
        settings::apply(ui, &self.profile, self.is_on_air(), &mut self.commands);
        match files::arrived(ui) {
            Some(Ok(record)) => self.replay(record),
            Some(Err(error)) => self.toasts.complain(format!("{error:#}")),
            None => {}
        }
        let chosen = self.file_dialogs.as_ref().and_then(Dialogs::chosen);
        if let Some(Err(error)) = chosen.map(|chosen| self.use_file(chosen)) {
            self.toasts.complain(format!("{error:#}"));
        }
        let Self { profile, tabs, commands, .. } = self;
        match &mut self.screen {
            Screen::Home => self.home.show(ui, profile, &servers(tabs), commands),
            Screen::Welcome(welcome) => welcome.show(ui, commands),
            Screen::Replay(replay) => replay.show(ui, commands),
            Screen::Lesson(lesson) => lesson.show(ui, commands),
            Screen::Sandbox(workshop) => workshop.show(ui, commands),
            Screen::Server(place) => match tabs.iter_mut().find(|tab| tab.server.place == *place) {
                Some(tab) => tab.show(ui, profile, commands),
                None => commands.push(Command::Home),
            },
        }
        self.dialog.take_if(|dialog| !dialogs::show(dialog, ui, profile, &servers(tabs), commands));
        self.film = self.film.take().and_then(|film| self.shoot(ui, film));
        if !self.is_on_air() {
            self.toasts.show(ui);
        }
        self.carry_out();
    }

    fn is_on_air(&self) -> bool {
        match &self.screen {
            Screen::Replay(replay) => replay.is_on_air(),
            Screen::Server(place) => self
                .tabs
                .iter()
                .any(|tab| tab.server.place == *place && matches!(tab.page(), Page::Broadcast(_))),
            _ => false,
        }
    }

    /// Gives the film back until it is done or given up.
    fn shoot(&mut self, ui: &Ui, mut film: Film) -> Option<Film> {
        let progress = egui::ProgressBar::new(film.progress());
        layout::dialog(ui, "Drawing the animation", 360.0, |ui| {
            ui.add(progress);
            true
        })
        .then_some(())?;
        ui.request_repaint();
        self.commands.push(match film.advance() {
            Ok(None) => return Some(film),
            Ok(Some(bytes)) => {
                Command::Save(Download { title: film.table.name, extension: "gif", bytes })
            }
            Err(error) => Command::Complain(error.to_string()),
        });
        None
    }

    fn carry_out(&mut self) {
        for command in std::mem::take(&mut self.commands) {
            if let Err(error) = self.answer(command) {
                self.toasts.complain(format!("{error:#}"));
            }
            self.ctx.request_repaint();
        }
        let route = match &self.screen {
            Screen::Home => Some(Route::Home),
            Screen::Welcome(_) => None,
            Screen::Replay(_) => Some(Route::Replay),
            Screen::Lesson(_) => Some(Route::Lesson),
            Screen::Sandbox(_) => Some(Route::Sandbox),
            Screen::Server(_) => self.tabs.first().map(|tab| Route::Server(tab.page())),
        };
        if let Some((router, route)) = self.router.as_mut().zip(route) {
            router.follow(route);
        }
    }

    fn answer(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Home | Command::Go(Place::Solo, Page::Lobby) => {
                self.home.name = self.profile.name().to_owned();
                self.screen = Screen::Home;
            }
            Command::Go(place, page) => {
                let tab = self.tab(&place)?;
                tab.go(page);
                self.screen = Screen::Server(tab.server.place.clone());
            }
            Command::Host(guests) => self.host(guests)?,
            Command::Join(link) if self.is_a_newcomer(&link) => {
                self.screen = Screen::Welcome(Welcome::new(link, self.profile.name()));
            }
            Command::Join(link) => drop(self.follow(&link)?),
            Command::Introduce { name, link, play } => {
                self.set_name(name)?;
                self.profile.set_setting(setting::MADE_UP_NAME, None)?;
                let place = self.follow(&link)?;
                if let Some(table) = link.table.filter(|_| play) {
                    self.tab(&place)?.seek_seat(table);
                }
            }
            Command::Disconnect(place) => self.tabs.retain(|tab| tab.server.place != place),
            Command::Forget(link) => self.profile.forget(&link)?,
            Command::Call { place, table, request, then } => {
                self.tab(&place)?.call(table, request, then);
            }
            Command::Dialog(dialog) => self.dialog = Some(dialog),
            Command::Say(words) => self.toasts.say(words),
            Command::Complain(words) => self.toasts.complain(words),
            Command::Save(download) => match &self.file_dialogs {
                Some(dialogs) => dialogs.save(&self.ctx, download, &self.profile),
                None => self.use_file(Chosen::NoDialog(Some(download)))?,
            },
            Command::Learn(game) => {
                let lesson = LessonScreen::new(game).context("that game has no lesson")?;
                self.screen = Screen::Lesson(Box::new(lesson));
            }
            Command::Sandbox => self.screen = Screen::Sandbox(Box::new(Workshop::new())),
            Command::Film(table, frames) => self.film = Some(Film::new(&table, &frames)),
            Command::ChooseFile => match &self.file_dialogs {
                Some(dialogs) => dialogs.open(&self.ctx, &self.profile),
                None => self.use_file(Chosen::NoDialog(None))?,
            },
            Command::OpenFile(path) => self.replay(files::read_record(&path)?),
            Command::SetName(name) => self.set_name(name)?,
            Command::Setting(key, value) => self.profile.set_setting(key, value.as_deref())?,
            Command::RouterPort { open } => self.set_router_port(open)?,
            Command::TryAlert(cause, name) => self.alerts.demonstrate(&self.profile, cause, name),
            Command::Password(link, password) => self.profile.set_password(&link, &password)?,
            Command::Recover(place, code) => {
                let tab = self.tabs.iter_mut().find(|tab| tab.server.place == place);
                tab.context("not connected")?.recover(&self.ctx, &mut self.profile, &code)?;
                self.dialog = None;
            }
            Command::Quit => {
                self.quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    fn use_file(&mut self, chosen: Chosen) -> Result<()> {
        match chosen {
            Chosen::Saved(path) => self.toasts.saved(path?),
            Chosen::Open(path) => self.replay(files::read_record(&path)?),
            Chosen::NoDialog(Some(download)) => match files::save(&download, &self.profile)? {
                Some(path) => self.toasts.saved(path),
                None => self.toasts.say("Saved to your downloads".to_owned()),
            },
            Chosen::NoDialog(None) => {
                let found = files::browse(&self.ctx, &self.profile);
                self.dialog = found.map(|found| Dialog::ChooseFile { found, typed: String::new() });
            }
        }
        Ok(())
    }

    /// Whether the player would arrive under a name that they never chose.
    fn is_a_newcomer(&self, link: &Link) -> bool {
        self.profile.setting(setting::MADE_UP_NAME) == Some(self.profile.name())
            && self.profile.recovery_code(link).is_none()
    }

    /// Goes where a link leads.
    fn follow(&mut self, link: &Link) -> Result<Place> {
        let server = Link { table: None, ..link.clone() };
        // A tab that never got through may have had a wrong address for this key.
        self.tabs.retain(|tab| !(tab.server.is_at(&server) && tab.server.is_stale(&server)));
        let known = self.tabs.iter().find(|tab| tab.server.is_at(&server));
        let place = known.map_or(Place::Away(server), |tab| tab.server.place.clone());
        self.answer(Command::Go(place.clone(), link.table.map_or(Page::Lobby, Page::Table)))?;
        Ok(place)
    }

    /// On the client's own servers the player goes by the profile's name.
    fn set_name(&mut self, name: String) -> Result<()> {
        self.profile.set_name(&name)?;
        self.home.name.clone_from(&name);
        for tab in self.tabs.iter_mut().filter(|tab| tab.goes_by_another_name(&name)) {
            tab.call(None, Request::Rename { name: name.clone() }, Then::Nothing);
        }
        Ok(())
    }

    fn set_router_port(&mut self, open: bool) -> Result<()> {
        let router = self.profile.setting(setting::ROUTER).map(str::parse).transpose();
        let router = router.context("the profile's router setting is not an IPv4 address")?;
        let tab = self.tabs.iter_mut().find(|tab| tab.server.place == Place::Hosted);
        let hosting = tab.and_then(|tab| tab.server.hosting.as_mut()).context("not hosting")?;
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

    fn host(&mut self, guests: Guests) -> Result<()> {
        let page = if hosting::has_hosted(&self.profile) { Page::Lobby } else { Page::NewTable };
        let saved = self.profile.setting(setting::LISTEN).and_then(|it| it.parse().ok());
        let listen = saved.unwrap_or((Ipv6Addr::UNSPECIFIED, Link::DEFAULT_PORT).into());
        let purpose =
            Purpose::Friends { listen, guests, relay: self.profile.setting(setting::RELAY) };
        match hosting::start(&self.ctx, &self.profile, purpose) {
            Ok(hosting) => {
                self.begin(Place::Hosted, &hosting.link().clone(), Some(hosting))?;
                self.answer(Command::Go(Place::Hosted, page))
            }
            Err(error) => {
                self.dialog =
                    Some(Dialog::CannotHost { error: format!("{error:#}"), listen, guests });
                Ok(())
            }
        }
    }

    /// The tab of a place, opened if need be. In a browser, every place is the page's server.
    fn tab(&mut self, place: &Place) -> Result<&mut ServerTab> {
        let origin = self.router.as_ref().map(|router| Place::Away(router.server.clone()));
        let place = origin.as_ref().unwrap_or(place);
        if let Some(index) = self.tabs.iter().position(|tab| tab.server.place == *place) {
            return Ok(&mut self.tabs[index]);
        }
        match place {
            Place::Solo => {
                let hosting = hosting::start(&self.ctx, &self.profile, Purpose::Solo)?;
                self.begin(Place::Solo, &hosting.link().clone(), Some(hosting))
            }
            Place::Hosted => bail!("you have stopped hosting"),
            Place::Away(link) => self.begin(place.clone(), link, None),
        }
    }

    fn begin(
        &mut self,
        place: Place,
        link: &Link,
        hosting: Option<Box<dyn Hosting>>,
    ) -> Result<&mut ServerTab> {
        let (login, unsent) = (self.profile.login(link)?, self.profile.unsent_drafts(link));
        Ok(self.tabs.push_mut(ServerTab::begin(&self.ctx, place, login, hosting, unsent)))
    }
}

fn servers(tabs: &[ServerTab]) -> Vec<&OpenServer> {
    tabs.iter().map(|tab| &tab.server).collect()
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.tend(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.draw(ui);
    }
}
