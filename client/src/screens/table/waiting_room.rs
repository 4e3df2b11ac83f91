//! The waiting room: who has come, who plays what, and the start.

use brink_bots::Level;
use brink_protocol::{Guest, Occupant, Powers, Request, Role, SeatId, Stage};
use egui::{Button, CollapsingHeader, RichText, Ui};

use super::seat_map::SeatMap;
use super::seen::Seen;
use super::{master, settings};
use crate::games;
use crate::model::{Command, Dialog, Page, ServerContext, Then};
use crate::screens::{NewTableForm, invite, summary};
use crate::ui::theme::{self, size};
use crate::ui::tip::Tip;
use crate::ui::{bar, layout, scores, window, wording};

const WIDTH: f32 = 780.0;

/// What anyone must be told before they sit down.
pub(super) fn warnings(server: &ServerContext, seen: Seen) -> Vec<&'static str> {
    let hosted = "A player runs this server from their own client, and could read every order and \
                  message in it.";
    let open_feed = "Spectators here see every secret after the delay. Defences and hidden units \
                     outlive any delay, and a rival can watch under a second name.";
    let all = [(hosted, server.hosted_by_another()), (open_feed, seen.settings.feed_everything)];
    all.into_iter().filter(|(_, applies)| *applies).map(|(words, _)| words).collect()
}

/// For someone who came by a link to play. It waits until they are told what they must know.
pub(super) fn sit_down(server: &mut ServerContext, seen: Seen) {
    let room =
        seen.info.stage == Stage::Gathering && seen.info.guests.len() < seen.info.seats.len();
    if room && seen.open.role() == Role::Spectator {
        let join = server.request(seen.id, Request::Join { password: None }, Then::Nothing);
        let warnings = warnings(server, seen).join("\n\n");
        server.queue(if warnings.is_empty() {
            join
        } else {
            join.confirm("Before you sit down", warnings, "Sit down anyway")
        });
    }
}

/// A name of at most so many letters, which opens that player's record.
pub(super) fn occupant(
    ui: &mut Ui,
    server: &mut ServerContext,
    occupant: &Occupant,
    letters: usize,
) {
    let Occupant::Person { name: Some(name) } = occupant else {
        return drop(
            ui.label(theme::body(wording::occupant(occupant), theme::palette(ui).text_weak)),
        );
    };
    server.name_link(ui, name, letters);
}

#[derive(Default)]
pub(super) struct WaitingRoom {
    map: SeatMap,
    form: Option<NewTableForm>,
}

impl WaitingRoom {
    /// The host's form for changes. Says whether it is up.
    pub fn show_form(&mut self, ui: &mut Ui, server: &mut ServerContext) -> bool {
        let Some(form) = &mut self.form else { return false };
        let words = "The guests are told of a change, and it clears the ready check.";
        let cancelled = bar::banner(ui, words, theme::palette(ui).info, &["Cancel"]).is_some();
        form.show(ui, server, false);
        self.form.take_if(|form| cancelled || form.outcome(server).is_some());
        true
    }

    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, seen: Seen) {
        let Seen { id, info, open, .. } = seen;
        let me = info.guests.iter().find(|guest| open.role() == Role::Guest(guest.number));
        let remark = theme::caption(ui, outlook(server, seen));
        layout::foot(ui, WIDTH, remark, |ui| foot(ui, server, seen, me));
        layout::page(ui, "waiting room", WIDTH, |ui| {
            if layout::titled(ui, &info.name, Button::new("Read the rules")) {
                server.queue(Command::Dialog(Dialog::rules(&info.game)));
            }
            let mut about = summary::features(&info.game, &info.options, seen.settings);
            let length = games::expected_seconds(&info.game, &info.options, seen.settings);
            about.extend(length.map(|seconds| format!(" · about {}", wording::roughly(seconds))));
            about.extend(info.has_game_master.then_some(" · with a game master"));
            ui.label(theme::body(about, theme::palette(ui).text_weak));
            if !open.room.description.is_empty() {
                ui.label(&open.room.description);
            }
            ui.add_space(size::TIGHT);
            if info.stage == Stage::Cancelled {
                return drop(theme::notice(
                    ui,
                    "This table has closed.",
                    theme::palette(ui).warning,
                ));
            }
            for warning in warnings(server, seen) {
                theme::notice(ui, warning, theme::palette(ui).warning);
            }
            let rated = seen.settings.rated.then_some("This table is rated, so it needs a person in every seat. Leaving counts as last place.");
            let sight = (info.has_game_master && server.has_a_club()).then_some(master::SIGHT);
            for note in rated.into_iter().chain(sight) {
                theme::notice(ui, note, theme::palette(ui).info);
            }
            if seen.host()
                && server.has_a_club()
                && ui.button("Change the name, description or options").clicked()
            {
                self.form = Some(NewTableForm::to_change(info, &open.room.description));
            }
            if open.role() != Role::Spectator && !server.solo() {
                invite::card(ui, server, "Invite friends to this table", &server.link.to_table(id));
            }

            scores::show(ui, &open.scores);

            match (me, seen.settings.powers) {
                (Some(me), Powers::Choose) => {
                    theme::section(ui, "Choose your seat");
                    powers(ui, server, seen, me.chosen.as_slice(), &mut self.map);
                }
                (Some(_), Powers::Ranked) => {
                    theme::section(ui, "Rank the seats that you would like");
                    powers(ui, server, seen, &open.room.ranking, &mut self.map);
                    ui.label(theme::caption(
                        ui,
                        "In an order drawn by lot, each guest gets their best wish that is left.",
                    ));
                }
                _ => {}
            }
            theme::section(
                ui,
                &format!("At the table · {} of {}", info.guests.len(), info.seats.len()),
            );
            layout::card(ui, |ui| {
                if info.guests.is_empty() {
                    ui.label(theme::body("Nobody yet.", theme::palette(ui).text_weak));
                }
                info.guests.iter().for_each(|it| guest(ui, server, seen, it));
            });
            master::list(ui, server, seen);
            ui.add_space(size::TIGHT);
            CollapsingHeader::new(theme::strong(ui, "Table options"))
                .show_unindented(ui, |ui| layout::card(ui, |ui| settings::list(ui, info)));
        });
    }
}

/// `wishes` are the seat that is chosen, or those that are ranked.
fn powers(
    ui: &mut Ui,
    server: &mut ServerContext,
    seen: Seen,
    wishes: &[SeatId],
    map: &mut SeatMap,
) {
    let (info, ranked) = (seen.info, seen.settings.powers == Powers::Ranked);
    let mut clicked = map.show(ui, info, wishes.last().copied()).map(Some);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = size::TIGHT;
        if ui.add(Button::new("Any").selected(wishes.is_empty())).clicked() {
            clicked = Some(None);
        }
        for id in wording::seats_by_name(info) {
            let seat = &info.seats[id.index()];
            let place = wishes.iter().position(|&it| it == id);
            let mine = place.is_some();
            let free = mine || info.guests.iter().all(|guest| guest.chosen != Some(id));
            // Drawn towards the text's colour, so that a white power shows on a light theme.
            let ink = theme::palette(ui).text;
            let dot =
                RichText::new("●").color(theme::rgb(seat.title.colour).lerp_to_gamma(ink, 0.25));
            let number =
                place.filter(|_| ranked).map(|at| format!("{}. ", at + 1)).unwrap_or_default();
            let name = RichText::new(number + &seat.title.name);
            let button = Button::new((dot, if free { name } else { name.weak().strikethrough() }));
            let button = button.selected(mine);
            // A disabled scope would not wrap with the row.
            let button = if free {
                button
            } else {
                button.frame_when_inactive(false).sense(egui::Sense::hover())
            };
            let button = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
            let button = Some(map.facts(id))
                .filter(|it| !it.is_empty())
                .map_or(button.clone(), |facts| button.on_hover_text(facts));
            if button.accessible_name(format!("Choose {}", seat.title.name)).clicked() {
                clicked = Some(Some(id));
            }
        }
    });
    let request = match clicked {
        None => return,
        Some(seat) if !ranked => Request::ChooseSeat { seat },
        Some(None) => Request::RankSeats { seats: Vec::new() },
        Some(Some(seat)) => {
            let others = wishes.iter().copied().filter(|&it| it != seat);
            Request::RankSeats {
                seats: others.chain((!wishes.contains(&seat)).then_some(seat)).collect(),
            }
        }
    };
    server.call(seen.id, request);
}

fn guest(ui: &mut Ui, server: &mut ServerContext, seen: Seen, guest: &Guest) {
    let (info, palette) = (seen.info, theme::palette(ui));
    let me = seen.open.role() == Role::Guest(guest.number);
    let name = match &guest.occupant {
        Occupant::Person { name: None } => format!("Guest {}", guest.number),
        occupant => wording::occupant(occupant),
    };
    let mut removed = false;
    let mut given = guest.chosen;
    let who = |ui: &mut Ui| {
        match &guest.occupant {
            Occupant::Person { name: None } => drop(ui.label(theme::strong(ui, &name))),
            named => occupant(ui, server, named, usize::MAX),
        }
        let roles = [me.then_some("you"), guest.host.then_some("the host")];
        ui.label(theme::caption(ui, roles.into_iter().flatten().collect::<Vec<_>>().join(", ")));
    };
    layout::row(ui, size::CONTROL, who, |ui| {
        if seen.host() && !me {
            let button =
                ui.add(theme::quiet_button(ui, if window::upright(ui) { "×" } else { "Remove" }));
            removed = button.accessible_name(format!("Remove {name}")).clicked();
        }
        match (info.stage, guest.confirmed) {
            _ if seen.open.absent.contains(&guest.number) => drop(
                theme::chip(ui, "Away", palette.warning).tip("They do not have this table open."),
            ),
            (Stage::ReadyCheck, true) => drop(theme::chip(ui, "Ready", palette.success)),
            (Stage::ReadyCheck, false) => drop(theme::chip(ui, "Not yet", palette.warning)),
            _ => {}
        }
        if seen.settings.powers == Powers::Master && seen.open.role() == Role::GameMaster {
            let seats = wording::seats_by_name(info)
                .into_iter()
                .map(|it| (Some(it), wording::seat_name(info, it).to_owned()));
            layout::pick_wide(
                ui,
                &format!("Seat for {name}"),
                130.0,
                &mut given,
                [(None, "By lot".to_owned())].into_iter().chain(seats),
            );
        } else if let Some(seat) = guest.chosen.and_then(|seat| info.seats.get(seat.index())) {
            ui.label(wording::shortened(
                &seat.title.name,
                if window::upright(ui) { 9 } else { usize::MAX },
            ));
            theme::swatch(ui, theme::rgb(seat.title.colour));
        }
    });
    if given != guest.chosen {
        server.call(seen.id, Request::AssignSeat { guest: guest.number, seat: given });
    }
    if removed {
        let remove =
            server.request(seen.id, Request::Remove { guest: guest.number }, Then::Nothing);
        server.queue(match guest.occupant {
            Occupant::Bot { .. } => remove,
            Occupant::Person { .. } | Occupant::NetworkBot { .. } => {
                remove.confirm(format!("Remove {name}?"), "They cannot join again.", "Remove")
            }
        });
    }
}

fn foot(ui: &mut Ui, server: &mut ServerContext, seen: Seen, me: Option<&Guest>) {
    let Seen { id, info, open, .. } = seen;
    let free = info.seats.len().saturating_sub(info.guests.len());
    let checking = info.stage == Stage::ReadyCheck;
    let main = |ui: &mut Ui, label: &str| ui.add(theme::primary_button(ui, label)).clicked();
    if info.stage == Stage::Cancelled {
        return if main(ui, "Go to the lobby") {
            server.go(Page::Lobby)
        };
    }

    if checking && me.is_some_and(|me| !me.confirmed) {
        if main(ui, "I am ready") {
            server.call(id, Request::Confirm { ready: true });
        }
        if ui.button("Not yet").clicked() {
            server.call(id, Request::Confirm { ready: false });
        }
    } else if seen.host() && !checking {
        if main(ui, "Start the game") {
            server.call(id, Request::Start {});
        }
        if free > 0 && !seen.settings.rated {
            ui.menu_button("Add a bot", |ui| {
                for level in Level::ALL {
                    if layout::item(ui, Button::new(wording::sentence(level.name()))) {
                        server.call(id, Request::AddBot { level: Some(level.to_string()) });
                    }
                }
            });
        }
    } else if open.role() == Role::Spectator && free > 0 && main(ui, "Sit down") {
        server.call(id, Request::Join { password: None });
    } else if open.role() != Role::Spectator {
        // Otherwise Leave would move under the pointer that has just pressed the main button.
        ui.add_enabled(false, Button::new("Waiting to start"));
    }
    if open.role() != Role::Spectator && ui.button("Leave").clicked() {
        let leave = server.request(id, Request::Leave {}, Then::Go(Page::Lobby));
        server.queue(match open.role() {
            Role::GameMaster => {
                leave.confirm("Close this table?", "It closes for everyone.", "Close it")
            }
            _ => leave,
        });
    }
}

/// What the table is waiting for.
fn outlook(server: &ServerContext, seen: Seen) -> String {
    if seen.info.stage == Stage::Cancelled {
        return String::new();
    }
    let free = seen.info.seats.len().saturating_sub(seen.info.guests.len());
    let host_is_away =
        seen.info.guests.iter().any(|guest| guest.host && seen.open.absent.contains(&guest.number));
    let start = match (seen.settings.start_at, seen.settings.start_with) {
        _ if seen.info.stage == Stage::ReadyCheck => "Starts when everyone is ready.".to_owned(),
        (Some(start), _) => format!("Starts at {}.", wording::moment(start, server.now)),
        (None, Some(people)) => format!("Starts with {}.", wording::count(people as u64, "player")),
        (None, None) if seen.host() => String::new(),
        (None, None) if host_is_away => {
            "The host is away. If they stay away, another guest becomes host.".to_owned()
        }
        (None, None) => "The host starts the game.".to_owned(),
    };
    let awaited = seen.settings.start_with.unwrap_or(0);
    let rest = match free {
        0 if !seen.seated() => "It is full, but you can watch.".to_owned(),
        0 => "Every seat is taken.".to_owned(),
        free if seen.settings.rated => {
            format!("It needs {} more.", wording::count(free as u64, "player"))
        }
        _ if awaited >= seen.info.seats.len() && !seen.host() => String::new(),
        free => format!("Bots would fill {}.", wording::count(free as u64, "empty seat")),
    };
    format!("{start} {rest}").trim().to_owned()
}
