//! Home: play now, host, join, or carry on.

use brink_protocol::{Link, Request, Stage, limits};
use brink_remote::ProfileFolder;
use egui::{Align, Button, Layout, Ui, vec2};

use super::{backdrop, dialogs};
use crate::model::{Command, Dialog, OpenServer, Page, Place, Then};
use crate::platform::address;
use crate::ui::theme::{self, size, text};
use crate::ui::{layout, window, wording};

const WIDTH: f32 = 940.0;
const RECENT_SHOWN: usize = 6;

pub(crate) struct Home {
    pub name: String,
    link: String,
    problem: Option<String>,
}

impl Home {
    pub fn new(name: String) -> Self {
        Self { name, link: String::new(), problem: None }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        profile: &ProfileFolder,
        servers: &[&OpenServer],
        commands: &mut Vec<Command>,
    ) {
        let (screen, compact) = (ui.content_rect(), window::compact(ui));
        layout::page(ui, "home", WIDTH, |ui| {
            ui.add_space(if compact {
                size::GAP
            } else {
                ((screen.height() - 520.0) * 0.42).clamp(16.0, 320.0)
            });
            backdrop::paint(ui, screen, ui.cursor().top() + 40.0);
            ui.label(theme::title(ui, "Brinkmanship").font(theme::strong_font(text::DISPLAY)));
            let tagline = "Diplomacy, and five games in which somebody has the bomb.";
            ui.label(theme::body(tagline, theme::palette(ui).text_weak).size(text::HEADING));
            ui.add_space(if compact { size::GAP } else { size::SECTION * 2.0 });

            self.toolbar(ui, profile, commands);
            ui.add_space(size::TIGHT);
            let hosting = servers.iter().any(|server| server.place == Place::Hosted);
            let origin = address::own_server();
            let doors = ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = size::PAD;
                match &origin {
                    Some(origin) => doors_of_a_page(ui, origin),
                    None => self.doors(ui, hosting, profile),
                }
            });
            // The name may still be being typed.
            if doors.inner.is_some() && !self.name.trim().is_empty() {
                commands.push(Command::SetName(self.name.trim().to_owned()));
            }
            commands.extend(doors.inner);
            if let Some(problem) = &self.problem {
                layout::problem(ui, problem);
            }
            if window::upright(ui) {
                layout::row(ui, size::CONTROL, |_| (), |ui| extras(ui, commands));
            }
            match (origin, servers.first()) {
                (Some(_), Some(server)) => games_in_play(ui, server, commands),
                (Some(_), None) => {}
                (None, _) => carry_on(ui, profile, servers, commands),
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, profile: &ProfileFolder, commands: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.label("Your name");
            let field = layout::field(
                &mut self.name,
                "",
                if window::upright(ui) {
                    f32::INFINITY
                } else if window::compact(ui) {
                    150.0
                } else {
                    190.0
                },
            )
            .char_limit(limits::NAME_CHARS);
            let field = ui.add(field.background_color(theme::palette(ui).card));
            field.accessible_name("Name to play under");
            if !window::upright(ui) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| extras(ui, commands));
            }
        });
        let name = self.name.trim();
        if !ui.text_edit_focused() && !name.is_empty() && name != profile.name() {
            commands.push(Command::SetName(name.to_owned()));
        }
    }

    fn doors(&mut self, ui: &mut Ui, hosting: bool, profile: &ProfileFolder) -> Option<Command> {
        three_doors(ui, |ui, number| match number {
            0 => against_bots(ui),
            1 => {
                let about = "Run the game on this computer and send your friends one link. Bots fill \
                             any seats that are left.";
                let label = if hosting { "Back to your server" } else { "Host for friends" };
                door(ui, "With friends", about, |ui| main(ui, Button::new(label))).then(|| {
                    match hosting {
                        true => Command::Go(Place::Hosted, Page::Lobby),
                        false => dialogs::ask_host(profile),
                    }
                })
            }
            _ => {
                let about = "Paste the link to a table or a server.";
                door(ui, "By invitation", about, |ui| self.join(ui)).then_some(())?;
                let link = self.link.parse::<Link>();
                self.problem = link.as_ref().err().map(ToString::to_string);
                link.ok().inspect(|_| self.link.clear()).map(Command::Join)
            }
        })
    }

    /// A desktop's door fills from the bottom, and a phone's from the top.
    fn join(&mut self, ui: &mut Ui) -> bool {
        let (compact, button) = (window::compact(ui), |ui: &mut Ui| main(ui, Button::new("Join")));
        let below = !compact && button(ui);
        let field = ui.add(layout::field(&mut self.link, "https://… or brink://…", f32::INFINITY));
        let pressed = below || (compact && button(ui));
        let field = field.accessible_name("Link to join");
        if field.changed() {
            self.problem = None;
        }
        pressed || layout::entered(&field)
    }
}

/// From the right.
fn extras(ui: &mut Ui, commands: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing.x = if window::compact(ui) { 0.0 } else { size::GAP };
    if ui.add(theme::quiet_button(ui, "Settings")).clicked() {
        commands.push(Command::Dialog(Dialog::Settings));
    }
    let open = if window::compact(ui) { "Open" } else { "Open an exported game" };
    if ui.add(theme::quiet_button(ui, open)).accessible_name("Open an exported game").clicked() {
        commands.push(Command::ChooseFile);
    }
    if ui.add(theme::quiet_button(ui, "Sandbox")).clicked() {
        commands.push(Command::Sandbox);
    }
    if ui.add(theme::quiet_button(ui, "Rules")).clicked() {
        commands.push(Command::Dialog(Dialog::rules("")));
    }
}

/// Three doors side by side or, where they would be too narrow, one above another.
fn three_doors(
    ui: &mut Ui,
    mut door: impl FnMut(&mut Ui, usize) -> Option<Command>,
) -> Option<Command> {
    let first = |chosen: [Option<Command>; 3]| chosen.into_iter().flatten().next();
    if window::compact(ui) {
        return first([0, 1, 2].map(|number| door(ui, number)));
    }
    ui.columns(3, |columns| first([0, 1, 2].map(|number| door(&mut columns[number], number))))
}

/// A browser cannot host, and reaches only the server that its page came from.
fn doors_of_a_page(ui: &mut Ui, origin: &Link) -> Option<Command> {
    three_doors(ui, |ui, number| match number {
        0 => against_bots(ui),
        1 => {
            let about =
                "Open a table and send your friends one link. Bots fill any seats that are left.";
            door(ui, "With friends", about, |ui| main(ui, Button::new("New table")))
                .then(|| Command::Go(Place::Away(origin.clone()), Page::NewTable))
        }
        _ => {
            let about = "Join an open table on this server, or watch a game.";
            door(ui, "With anyone", about, |ui| main(ui, Button::new("Go to the lobby")))
                .then(|| Command::Join(origin.clone()))
        }
    })
}

fn against_bots(ui: &mut Ui) -> Option<Command> {
    let about = "Pick a game and play at once, with no clock. Stop when you like: it will be here \
                 when you come back.";
    door(ui, "Against bots", about, play_or_learn)
}

fn play_or_learn(ui: &mut Ui) -> Option<Command> {
    let extent = vec2((ui.available_width() - size::GAP) / 2.0, theme::main_control(ui));
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = size::GAP;
        let play = ui.add_sized(extent, theme::primary_button(ui, "Play now")).clicked();
        let learn = ui.add_sized(extent, Button::new("Learn to play"));
        let learn = learn.on_hover_text("A five-minute lesson, for each game").clicked();
        play.then_some(Command::Go(Place::Solo, Page::AgainstBots))
            .or(learn.then_some(Command::Learn("")))
    };
    let row = vec2(ui.available_width(), theme::main_control(ui));
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), buttons).inner
}

fn main(ui: &mut Ui, button: Button) -> bool {
    ui.add_sized(vec2(ui.available_width(), theme::main_control(ui)), button).clicked()
}

fn door<R>(ui: &mut Ui, name: &str, about: &str, foot: impl FnOnce(&mut Ui) -> R) -> R {
    if window::compact(ui) {
        return layout::card(ui, |ui| {
            ui.label(theme::heading(ui, name));
            ui.label(theme::body(about, theme::palette(ui).text_weak));
            foot(ui)
        });
    }
    let card = theme::card(ui).inner_margin(16).show(ui, |ui| {
        ui.set_height(136.0);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.label(theme::heading(ui, name));
            ui.label(theme::body(about, theme::palette(ui).text_weak));
            ui.with_layout(Layout::bottom_up(Align::Min), foot).inner
        })
    });
    card.inner.inner
}

/// The player's unfinished games on a page's server.
fn games_in_play(ui: &mut Ui, server: &OpenServer, commands: &mut Vec<Command>) {
    server.remote.watch_my_games(None);
    let games = server.remote.model().my_games.clone().unwrap_or_default();
    let unfinished = |stage| !matches!(stage, Stage::Finished | Stage::Cancelled);
    for (index, game) in games.iter().filter(|game| unfinished(game.row.stage)).enumerate() {
        if index == 0 {
            ui.add_space(size::GAP);
            theme::section(ui, "Carry on");
        }
        let row = &game.row;
        let kind = Some(wording::game_name(&row.game)).filter(|kind| *kind != row.name);
        let facts = [kind, game.seat.as_deref(), Some(&row.phase)].into_iter().flatten();
        let about = facts.filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ");
        let resumed = layout::entry(ui, &row.name, &about, |ui| {
            let button = ui.button("Resume").accessible_name(format!("Resume {}", row.name));
            if game.needs_you {
                theme::chip(ui, "Your turn", theme::palette(ui).accent);
            }
            button.clicked()
        });
        commands.extend(resumed.then(|| Command::Go(server.place.clone(), Page::Table(row.id))));
    }
}

/// Unfinished solo games, open connections and recent servers.
fn carry_on(
    ui: &mut Ui,
    profile: &ProfileFolder,
    servers: &[&OpenServer],
    commands: &mut Vec<Command>,
) {
    let solo = servers.iter().find(|server| server.place == Place::Solo);
    let solo = solo.and_then(|server| server.remote.model().my_games.clone()).unwrap_or_default();
    let solo: Vec<_> = solo.iter().filter(|game| game.row.stage == Stage::Playing).collect();
    let hosted = servers.iter().find(|server| server.place == Place::Hosted);
    let recent: Vec<_> = profile.recent().take(RECENT_SHOWN).collect();
    if solo.is_empty() && hosted.is_none() && recent.is_empty() {
        return;
    }
    ui.add_space(size::GAP);
    theme::section(ui, "Carry on");

    if let Some(server) = hosted {
        let games = wording::count(server.live_games() as u64, "game");
        let about =
            format!("{} · {games} in play", wording::whereabouts(&server.shared_link(profile)));
        match offer(ui, "Your server is running", &about, ["Open", "Stop hosting"], 0) {
            Some(true) => commands.push(Command::Go(Place::Hosted, Page::Lobby)),
            Some(false) => commands.push(
                match (Command::Disconnect(Place::Hosted), server.closing_warning()) {
                    (stop, Some(warning)) => stop.confirm("Stop hosting?", warning, "Stop anyway"),
                    (stop, None) => stop,
                },
            ),
            None => {}
        }
    }
    for game in solo {
        let (row, seat) = (&game.row, game.seat.as_deref().unwrap_or_default());
        let about = format!("Against bots · {seat} · {}", row.phase);
        match offer(ui, wording::game_name(&row.game), &about, ["Resume", "Give up"], 0) {
            Some(true) => commands.push(Command::Go(Place::Solo, Page::Table(row.id))),
            Some(false) => {
                let (table, request) = (Some(row.id), Request::Leave {});
                let leave =
                    Command::Call { place: Place::Solo, table, request, then: Then::Nothing };
                commands.push(leave.confirm(
                    "Give up this game?",
                    "It leaves your list.",
                    "Give it up",
                ));
            }
            None => {}
        }
    }
    for known in recent {
        let server = servers.iter().find(|server| server.is_at(&known.link));
        let model = server.map(|server| server.remote.model()).filter(|model| model.online());
        let games = model.as_ref().and_then(|model| model.my_games.clone()).unwrap_or_default();
        let waiting = games.iter().filter(|game| game.needs_you).count();
        let (state, labels) = match model {
            Some(_) => (" · connected", ["Open", "Disconnect"]),
            None => ("", ["Connect", "Forget"]),
        };
        match offer(ui, &known.name, &(wording::whereabouts(&known.link) + state), labels, waiting)
        {
            Some(true) => commands.push(Command::Join(known.link)),
            Some(false) => {
                let away = server.filter(|server| matches!(server.place, Place::Away(_)));
                commands.extend(away.map(|server| Command::Disconnect(server.place.clone())));
                commands.extend(model.is_none().then_some(Command::Forget(known.link)));
            }
            None => {}
        }
    }
}

/// Whether the first button was pressed, or the second.
fn offer(
    ui: &mut Ui,
    name: &str,
    about: &str,
    [yes, no]: [&str; 2],
    waiting: usize,
) -> Option<bool> {
    layout::entry(ui, name, about, |ui| {
        let accepted = ui.button(yes).clicked();
        let declined = ui.add(theme::quiet_button(ui, no)).clicked();
        if waiting > 0 {
            let games = wording::count(waiting as u64, "game");
            theme::chip(ui, format!("Your turn in {games}"), theme::palette(ui).accent);
        }
        (accepted || declined).then_some(accepted)
    })
}
