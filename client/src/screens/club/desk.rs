//! The moderators' desk: reports, bans and mutes, the players, and the audit log.

use std::time::Duration;

use brink_protocol::club::{Account, Logged, Look, Moderation, OpenReport, Restraint};
use brink_protocol::{Reply, Request, Time, limits};
use egui::Ui;

use super::Asking;
use crate::model::{ServerContext, Then};
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

const HOURS: [u32; 5] = [1, 24, 72, 168, 720];

#[derive(Default)]
pub(crate) struct Desk {
    asking: Asking,
    search: String,
    sentence: Option<Sentence>,
}

/// A ban or a mute that is being filled in.
struct Sentence {
    name: String,
    is_ban: bool,
    hours: Option<u32>,
    reason: String,
}

fn act(server: &mut ServerContext, act: Moderation) {
    server.queue(server.of_the_server(Request::Moderate { act }, Then::Nothing));
}

impl Desk {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext) {
        let (at, queued) = (Look::Desk { search: self.search.clone() }, server.commands.len());
        let Some(Reply::Desk { desk }) =
            self.asking.get(ui, server, at, Some(Duration::from_secs(10)))
        else {
            return;
        };
        ui.label(theme::heading(ui, "Reports"));
        ui.label(theme::caption(
            ui,
            "A report of a private or anonymous message arrives only when its game has ended.",
        ));
        if desk.reports.is_empty() {
            ui.label("None is waiting.");
        }
        for it in &desk.reports {
            ui.push_id(it.id, |ui| {
                layout::card(ui, |ui| report(ui, server, it, &mut self.sentence))
            });
        }
        if !desk.restrained.is_empty() {
            theme::section(ui, "Banned and muted");
            desk.restrained.iter().for_each(|it| account(ui, server, it));
        }
        theme::section(ui, "Players");
        let field = layout::field(&mut self.search, "The start of a name", 240.0)
            .char_limit(limits::NAME_CHARS);
        ui.add(field).accessible_name("Find a player");
        layout::card(ui, |ui| {
            for it in &desk.players {
                let who = |ui: &mut Ui| drop(ui.label(theme::strong(ui, &it.name)));
                layout::row(ui, size::CONTROL, who, |ui| match it.moderator {
                    true => drop(theme::chip(ui, "Moderator", theme::palette(ui).info)),
                    false => offer(ui, &it.name, &mut self.sentence),
                });
            }
        });
        theme::section(ui, "Audit log");
        log(ui, &desk.audit, server.now);
        self.sentence.take_if(|sentence| !sentence.show(ui, server));
        if server.commands.len() > queued {
            self.asking.outdate();
        }
    }
}

pub(super) fn log(ui: &mut Ui, entries: &[Logged], now: Time) {
    for Logged { at, by, what } in entries {
        ui.label(format!("{} · {by} · {what}", wording::moment(*at, now)));
    }
}

fn offer(ui: &mut Ui, name: &str, sentence: &mut Option<Sentence>) {
    for (verb, is_ban) in [("Ban", true), ("Mute", false)] {
        if ui.button(format!("{verb}…")).accessible_name(format!("{verb} {name}")).clicked() {
            *sentence = Some(Sentence {
                name: name.to_owned(),
                is_ban,
                hours: Some(24),
                reason: String::new(),
            });
        }
    }
}

fn report(
    ui: &mut Ui,
    server: &mut ServerContext,
    it: &OpenReport,
    sentence: &mut Option<Sentence>,
) {
    ui.label(theme::strong(ui, &it.author));
    ui.label(&it.text);
    let reason = if it.reason.is_empty() { String::new() } else { format!(": {}", it.reason) };
    ui.label(theme::caption(
        ui,
        format!("Reported by {} at {}{reason}", it.reporter, wording::moment(it.at, server.now)),
    ));
    ui.horizontal_wrapped(|ui| {
        if ui.button("Close the report").clicked() {
            act(server, Moderation::CloseReport { report: it.id });
        }
        if ui.button("Remove the message").clicked() {
            act(server, Moderation::RemoveReported { report: it.id });
        }
        offer(ui, &it.author, sentence);
    });
}

fn account(ui: &mut Ui, server: &mut ServerContext, it: &Account) {
    let name = it.name.clone();
    let unmute = Moderation::Mute { name: name.clone(), hours: 0, reason: String::new() };
    for (state, restraint, lift) in
        [("Banned", &it.ban, Moderation::Unban { name }), ("Muted", &it.mute, unmute)]
    {
        let Some(Restraint { until, reason }) = restraint else { continue };
        let until = until.map_or("for good".to_owned(), |it| {
            format!("until {}", wording::moment(it, server.now))
        });
        let about = format!("{state} {until} · {reason}");
        if layout::entry(ui, &it.name, about.trim_end_matches([' ', '·']), |ui| {
            ui.button("Lift it")
        })
        .clicked()
        {
            act(server, lift);
        }
    }
}

impl Sentence {
    /// False once it has closed.
    fn show(&mut self, ui: &Ui, server: &mut ServerContext) -> bool {
        let verb = if self.is_ban { "Ban" } else { "Mute" };
        layout::dialog(ui, &format!("{verb} {}", self.name), 420.0, |ui| {
            ui.label(if self.is_ban {
                "They are disconnected, and their seats open at once."
            } else {
                "They can play, but cannot send messages or invitations."
            });
            let spans = HOURS.map(|hours| {
                (Some(hours), format!("For {}", wording::span(u64::from(hours) * 3600)))
            });
            layout::pick(
                ui,
                "How long",
                &mut self.hours,
                spans.into_iter().chain(self.is_ban.then(|| (None, "For good".to_owned()))),
            );
            let field =
                layout::field(&mut self.reason, "The reason, which they are shown", f32::INFINITY);
            ui.add(field.char_limit(limits::LINE_CHARS)).accessible_name("Reason");
            let agreed = layout::buttons(ui, |ui| {
                ui.add(theme::danger_button(ui, format!("{verb} them"))).clicked()
            });
            let (name, hours, reason) = (self.name.clone(), self.hours, self.reason.clone());
            match (agreed, self.is_ban) {
                (true, true) => act(server, Moderation::Ban { name, hours, reason }),
                (true, false) => {
                    act(server, Moderation::Mute { name, hours: hours.unwrap_or(0), reason })
                }
                _ => {}
            }
            !agreed
        })
    }
}
