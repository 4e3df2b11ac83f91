//! The form for a table's game and options: for a new one, a rematch, a change or a tournament, and
//! its short version for a game against bots.

use brink_bots::Level;
use brink_protocol::tournament::{Format, Step};
use brink_protocol::{
    NewTable, OptionSpec, Options, Reply, Request, SeatId, Stage, TableId, TableInfo,
    TableSettings, Time, limits, table_options,
};
use brink_remote::Ticket;
use brink_rules::Rules;
use egui::{Button, CollapsingHeader, Panel, ScrollArea, Ui};

use super::schedule::Schedule;
use super::{option_form, summary};
use crate::games;
use crate::games::presets::Preset;
use crate::model::{Command, Dialog, Page, ServerContext, Then};
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

const WIDTH: f32 = 760.0;

const ADMISSION: &str = "Who may join, and the start";

/// The table's options by fold. Any that is in none goes in the last.
#[rustfmt::skip]
const FOLDS: &[(&str, &[&str])] = &[
    ("Clocks", &["move_seconds", "retreat_seconds", "build_seconds", "moves_at", "retreats_at",
        "builds_at", "time_zone", "pause_seconds", "grace_seconds", "misses"]),
    ("Talk and spectators", &["press", "anonymous", "delay_seconds", "delay_seasons", "feed", "posts"]),
    ("Scoring", &["scoring", "rated"]),
    (ADMISSION, &[]),
];

const SOLO: [(&str, &str); 7] = [
    ("move_seconds", "none"),
    ("retreat_seconds", "none"),
    ("build_seconds", "none"),
    ("misses", "none"),
    ("visibility", "unlisted"),
    ("delay_seconds", "0"),
    ("bot_pace_ms", "400"),
];

/// A game's own options, with those of a table against bots.
fn solo_options(options: Options, bots: Level) -> Options {
    SOLO.iter().fold(options, |options, (key, value)| options.with(key, value)).with("bots", bots)
}

#[derive(Default)]
pub(crate) struct NewTableForm {
    rules: Option<&'static dyn Rules>,
    players: u8,
    options: Options,
    name: String,
    password: String,
    webhook: String,
    game_master: bool,
    solo: bool,
    /// Against bots.
    seat: Option<SeatId>,
    level: Level,
    purpose: Purpose,
    /// A change or a tournament that has no answer yet.
    sent: Option<Ticket>,
}

#[derive(Default)]
enum Purpose {
    #[default]
    Table,
    /// The finished table that it would follow, and what follows its opening.
    Rematch(TableId, Then),
    /// With the description.
    Change(TableId, String),
    Tournament(Schedule),
}

fn specs(rules: &dyn Rules) -> impl Iterator<Item = &'static OptionSpec> + Clone + use<> {
    rules.info().options.iter().chain(table_options::ALL)
}

/// A preset's options with every default filled in.
fn settled(rules: &dyn Rules, preset: &Preset) -> Options {
    preset.options().settle(specs(rules)).unwrap_or_default()
}

/// The keys that any of a game's presets sets, and so that choosing one resets.
fn preset_keys(game: &str) -> Vec<String> {
    let keys = |options: Options| options.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>();
    games::presets_of(game).iter().flat_map(|preset| keys(preset.options())).collect()
}

/// The number of players that gives a table its seats.
pub(super) fn players_at(table: &TableInfo) -> u8 {
    let Some(rules) = games::playable(&table.game) else { return 0 };
    let own = table.options.only(rules.info().options);
    let has_its_seats =
        |players: &u8| rules.seats(&own, *players).is_ok_and(|it| it.len() == table.seats.len());
    rules.info().players.rfind(has_its_seats).unwrap_or(0)
}

impl NewTableForm {
    /// For a rematch, starting from the finished table's game and options.
    pub fn after(table: &TableInfo, then: Then) -> Self {
        let rules = games::playable(&table.game);
        let players = players_at(table);
        let options = table.options.clone().with("start_at", "none").with("start_with", "none");
        Self {
            rules,
            players,
            options,
            purpose: Purpose::Rematch(table.id, then),
            ..Self::default()
        }
    }

    pub fn to_change(table: &TableInfo, description: &str) -> Self {
        let (name, options) = (table.name.clone(), table.options.clone());
        Self {
            name,
            options,
            purpose: Purpose::Change(table.id, description.to_owned()),
            ..Self::after(table, Then::Nothing)
        }
    }

    pub fn for_a_tournament(now: Time) -> Self {
        Self { purpose: Purpose::Tournament(Schedule::new(now)), ..Self::default() }
    }

    /// The answer to a change or a tournament, once it is made. A refusal is shown, and the form stays.
    pub fn outcome(&mut self, server: &mut ServerContext) -> Option<Reply> {
        let answer = self.sent.take_if(|it| it.answer().is_some())?.answer()?.clone();
        answer.map_err(|refused| server.queue(Command::Complain(refused.reason))).ok()
    }

    /// Starts afresh if it was last the other form.
    pub fn turn_to(&mut self, solo: bool) {
        if self.solo != solo {
            *self = Self { solo, ..Self::default() };
        }
    }

    fn choose(&mut self, rules: &'static dyn Rules, solo: bool) {
        (self.rules, self.players, self.seat) = (Some(rules), rules.info().usual_players, None);
        let first = settled(rules, &games::presets_of(rules.info().id)[0]);
        self.options = if solo { games::for_an_evening(rules) } else { first };
    }

    fn settings(&self, options: &Options) -> TableSettings {
        TableSettings::read(options, self.players.into())
    }

    /// `busy`: an earlier request has no answer yet.
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, busy: bool) {
        let Some(first) = games::playable_games().next() else { return };
        if self.rules.is_none() {
            self.choose(first, server.solo());
        }
        let compact = window::compact(ui);
        let is_fixed = matches!(self.purpose, Purpose::Change(..));
        if !compact && !is_fixed {
            let side = Panel::left("games").exact_size(280.0).resizable(false);
            side.frame(theme::panel(ui)).show(ui, |ui| self.games(ui, server));
        }
        let rules = self.rules.unwrap_or(first);
        self.foot(ui, server, rules, busy);
        layout::page(ui, "new table", WIDTH, |ui| {
            let info = rules.info();
            let asked = if compact && !is_fixed {
                self.game_list(ui, server, rules)
            } else {
                layout::titled(ui, info.name, Button::new("Read the rules"))
            };
            if asked {
                server.queue(Command::Dialog(Dialog::rules(info.id)));
            }
            ui.label(info.summary);
            ui.label(theme::caption(ui, format!("Credit: {}", info.credit)));
            ui.add_space(size::GAP);
            if server.solo() {
                if ui.button("Take the five-minute lesson").clicked() {
                    server.queue(Command::Learn(info.id));
                }
                self.against_bots(ui, server, rules);
            } else {
                self.presets(ui, rules);
                self.details(ui, server, rules);
            }
        });
    }

    fn games(&mut self, ui: &mut Ui, server: &ServerContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            theme::section(ui, "Pick a game");
            for rules in games::playable_games() {
                let info = rules.info();
                let chosen = self.rules.is_some_and(|rules| rules.info().id == info.id);
                if layout::choice(ui, info.name, info.summary, chosen, 0.0).clicked() && !chosen {
                    self.choose(rules, server.solo());
                }
            }
        });
    }

    /// A phone's way to pick a game. True if its rules are asked for.
    fn game_list(&mut self, ui: &mut Ui, server: &ServerContext, rules: &dyn Rules) -> bool {
        theme::section(ui, "Pick a game");
        let row = ui.horizontal(|ui| {
            let names = games::playable_games().map(|it| (it.info().id, it.info().name.to_owned()));
            let (mut game, width) = (rules.info().id, layout::room_beside(ui, "Rules"));
            if layout::pick_wide(ui, "Game", width, &mut game, names)
                && game != rules.info().id
                && let Some(rules) = games::playable(game)
            {
                self.choose(rules, server.solo());
            }
            ui.button("Rules").accessible_name("Read the rules").clicked()
        });
        row.inner
    }

    fn presets(&mut self, ui: &mut Ui, rules: &dyn Rules) {
        let game = rules.info().id;
        let keys = preset_keys(game);
        let all = games::presets_of(game);
        let abreast = if window::upright(ui) {
            1
        } else if window::compact(ui) {
            2
        } else {
            all.len()
        };
        let height = if window::compact(ui) { 0.0 } else { 52.0 };
        for row in all.chunks(abreast) {
            ui.columns(abreast, |columns| {
                for (ui, preset) in columns.iter_mut().zip(row) {
                    let options = settled(rules, preset);
                    let chosen = keys.iter().all(|key| options.text(key) == self.options.text(key));
                    let settings = self.settings(&options);
                    let length = length(game, &options, &settings)
                        .unwrap_or_else(|| "Played to the end".into());
                    let about =
                        format!("{}\n{length}", wording::sentence(&wording::pace(&settings)));
                    if layout::choice(ui, preset.name, &about, chosen, height).clicked() {
                        for key in &keys {
                            self.options.set(key, options.text(key));
                        }
                    }
                }
            });
        }
        ui.add_space(size::GAP);
    }

    /// Where the number changes nothing, it is not asked for.
    fn players(&mut self, ui: &mut Ui, rules: &dyn Rules) {
        let (info, own) = (rules.info(), self.options.only(rules.info().options));
        let seats = |players: u8| rules.seats(&own, players).map(|seats| seats.len()).ok();
        if seats(*info.players.start()) != seats(*info.players.end()) {
            layout::labelled(ui, "Players, bots included", "", |ui| {
                let counts = info.players.map(|count| (count, count.to_string()));
                layout::pick(ui, "Players", &mut self.players, counts);
            });
        }
    }

    fn game_options(&mut self, ui: &mut Ui, server: &ServerContext, rules: &dyn Rules) {
        fold(ui, "Game options", |ui| {
            for spec in rules
                .info()
                .options
                .iter()
                .filter(|it| server.has_a_club() || it.key != OptionSpec::POSITION)
            {
                option_form::row(ui, spec, &mut self.options, server.now);
            }
        });
    }

    fn against_bots(&mut self, ui: &mut Ui, server: &mut ServerContext, rules: &dyn Rules) {
        layout::card(ui, |ui| {
            let seats = rules.seats(&self.options, self.players).unwrap_or_default();
            self.seat = self.seat.filter(|seat| seat.index() < seats.len());
            layout::labelled(ui, "Play as", "", |ui| {
                let ids = SeatId::all(seats.len()).map(Some);
                let mut seats: Vec<_> = ids.zip(seats.into_iter().map(|it| it.name)).collect();
                seats.sort_by(|a, b| a.1.cmp(&b.1));
                let any = (None, "Drawn by lot".to_owned());
                layout::pick(ui, "Seat", &mut self.seat, [any].into_iter().chain(seats));
            });
            layout::labelled(ui, "Bots", "", |ui| {
                let levels =
                    Level::ALL.iter().map(|&level| (level, wording::sentence(level.name())));
                layout::segments(ui, &mut self.level, levels);
            });
            self.players(ui, rules);
        });
        self.game_options(ui, server, rules);

        let games = server.model.my_games.as_deref().unwrap_or_default().iter();
        let earlier: Vec<_> = games.filter(|game| game.row.game == rules.info().id).collect();
        if !earlier.is_empty() {
            theme::section(ui, "Your earlier games");
        }
        for game in earlier {
            let (row, over) = (&game.row, game.row.stage == Stage::Finished);
            let about = format!("Begun {}", wording::moment(row.created, server.now));
            let name = format!("{} · {}", game.seat.as_deref().unwrap_or(&row.name), row.phase);
            let button = |ui: &mut Ui| ui.button(if over { "Replay" } else { "Resume" }).clicked();
            if layout::entry(ui, &name, &about, button) {
                server.go(Page::Table(row.id));
            }
        }
    }

    /// The host's name would give away a player at an anonymous table.
    fn usual_name(&self, server: &ServerContext) -> String {
        let what =
            if matches!(self.purpose, Purpose::Tournament(_)) { "tournament" } else { "table" };
        let own = format!("{}’s {what}", server.model.name);
        let apt = !server.solo()
            && !self.settings(&self.options).anonymous
            && own.chars().count() <= limits::NAME_CHARS;
        if apt { own } else { self.rules.map_or("", |rules| rules.info().name).to_owned() }
    }

    fn details(&mut self, ui: &mut Ui, server: &ServerContext, rules: &dyn Rules) {
        match self.purpose {
            Purpose::Rematch(..) => self.players(ui, rules),
            _ => self.identity(ui, server, rules),
        }
        self.game_options(ui, server, rules);
        self.table_options(ui, server, rules);
        if matches!(self.purpose, Purpose::Table) {
            self.running(ui);
        }
    }

    fn identity(&mut self, ui: &mut Ui, server: &ServerContext, rules: &dyn Rules) {
        layout::card(ui, |ui| {
            layout::labelled(ui, "Name", "", |ui| {
                let usual = self.usual_name(server);
                let field = layout::field(&mut self.name, &usual, 280.0);
                ui.add(field.char_limit(limits::NAME_CHARS)).accessible_name("Table name");
            });
            match &mut self.purpose {
                Purpose::Tournament(schedule) => schedule.show(ui, server.now),
                Purpose::Change(_, description) => layout::labelled(ui, "Description", "", |ui| {
                    let field = egui::TextEdit::multiline(description)
                        .desired_rows(3)
                        .desired_width(f32::INFINITY);
                    ui.add(field.char_limit(limits::LINE_CHARS)).accessible_name("Description");
                }),
                _ => layout::labelled(ui, "Password", "", |ui| {
                    let field = layout::field(&mut self.password, "None: anyone may join", 280.0);
                    ui.add(field.char_limit(64)).accessible_name("Table password");
                }),
            }
            self.players(ui, rules);
        });
    }

    fn table_options(&mut self, ui: &mut Ui, server: &ServerContext, rules: &dyn Rules) {
        let placed = |key: &str| FOLDS.iter().any(|(_, keys)| keys.contains(&key));
        let lacks = |key: &&str| !server.has_a_club() && table_options::OF_THE_CLUB.contains(key);
        for &(name, keys) in FOLDS {
            if keys.first().is_some_and(lacks)
                || (name == ADMISSION && matches!(self.purpose, Purpose::Tournament(_)))
            {
                continue;
            }
            fold(ui, name, |ui| {
                let all = table_options::ALL.iter();
                let listed =
                    keys.iter().filter_map(|&key| all.clone().find(|spec| spec.key == key));
                let rest = all.clone().filter(|spec| keys.is_empty() && !placed(spec.key));
                let idle = rules.info().idle_options;
                for spec in
                    listed.chain(rest).filter(|spec| !idle.contains(&spec.key) && !lacks(&spec.key))
                {
                    option_form::row(ui, spec, &mut self.options, server.now);
                }
            });
        }
    }

    fn running(&mut self, ui: &mut Ui) {
        fold(ui, "Game master and reminders", |ui| {
            let help = "You take no seat and see no secrets. You have the clock and public press live, and can \
                talk to each player, move deadlines, replace a player and take back an adjudication.";
            layout::labelled(ui, "Be game master", help, |ui| {
                layout::switch(ui, "Be game master", &mut self.game_master);
            });
            let help = "A Discord, Slack or ntfy address that is told each deadline, and nothing \
                        else. The server's operator must allow its host.";
            layout::labelled(ui, "Webhook", help, |ui| {
                let field = layout::field(&mut self.webhook, "https://…", 360.0).char_limit(500);
                ui.add(field).accessible_name("Webhook");
            });
        });
    }

    fn foot(&mut self, ui: &mut Ui, server: &mut ServerContext, rules: &dyn Rules, busy: bool) {
        let game = rules.info().id;
        let mut options = self.options.clone();
        if server.solo() {
            options = solo_options(options, self.level);
        }
        for key in table_options::OF_THE_CLUB.iter().filter(|_| !server.has_a_club()) {
            options.remove(key);
        }
        let settings = self.settings(&options);
        let past = settings.start_at.is_some_and(|start| start <= server.now);
        let problem = match rules.seats(&options.only(rules.info().options), self.players) {
            Err(error) => Some(wording::sentence(&error.to_string())),
            Ok(_) => past.then(|| "The scheduled start has already passed.".to_owned()),
        };
        let summary =
            [Some(summary::features(game, &options, &settings)), length(game, &options, &settings)];
        let summary = summary.into_iter().flatten().collect::<Vec<_>>().join(". ");
        let possible = problem.is_none() && !busy && self.sent.is_none();
        let remark = match problem {
            Some(problem) => theme::body(problem, theme::palette(ui).danger),
            None => theme::caption(ui, summary),
        };
        let label = match (server.solo(), &self.purpose) {
            (_, Purpose::Rematch(..)) => "Open the rematch",
            (_, Purpose::Change(..)) => "Save the changes",
            (_, Purpose::Tournament(_)) => "Create tournament",
            (true, _) => "Start",
            (false, _) => "Create table",
        };
        let button = theme::primary_button(ui, label);
        let button = button.min_size([120.0, size::MAIN_CONTROL].into());
        let mut pressed = false;
        layout::foot(ui, WIDTH, remark, |ui| pressed = ui.add_enabled(possible, button).clicked());
        if pressed {
            self.send(server, game.to_owned(), options);
        }
    }

    fn send(&mut self, server: &mut ServerContext, game: String, options: Options) {
        let given = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
        let (name, players) = (
            given(self.name.trim()).unwrap_or_else(|| self.usual_name(server)),
            Some(self.players),
        );
        match &self.purpose {
            Purpose::Rematch(table, then) => server.queue(server.request(
                *table,
                Request::RematchAs { game, players, options },
                *then,
            )),
            Purpose::Change(table, description) => {
                let edit =
                    Request::Edit { name, description: description.clone(), players, options };
                self.sent = Some(server.remote.call(Some(*table), edit));
            }
            Purpose::Tournament(schedule) => {
                let step = Step::Create {
                    format: Format { name, game, players, options, ..schedule.format() },
                };
                self.sent = Some(server.remote.call(None, Request::Tournament { step }));
            }
            Purpose::Table => {
                let (password, webhook) = (given(&self.password), given(self.webhook.trim()));
                let table = NewTable {
                    game,
                    name,
                    players,
                    options,
                    password,
                    webhook,
                    game_master: self.game_master,
                };
                let then = if server.solo() { Then::Start(self.seat) } else { Then::Nothing };
                server.queue(server.of_the_server(Request::CreateTable { table }, then));
            }
        }
    }
}

fn length(game: &str, options: &Options, settings: &TableSettings) -> Option<String> {
    Some(format!("About {}", wording::roughly(games::expected_seconds(game, options, settings)?)))
}

fn fold(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(theme::strong(ui, name))
        .show_unindented(ui, |ui| layout::card(ui, content));
}
